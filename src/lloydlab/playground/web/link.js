// Serializes the state to and from a link: the URL fragment that docs/playground.md specifies.
// Version 1 is a stored format. Its keys are translated to State's fields here and nowhere else.
import { normalizeCoordinate } from "./coordinates.js";
import { validateState } from "./state.js";
import { quoteText } from "./text.js";
import { ValidationError } from "./validation.js";

/** @typedef {import("./state.js").State} State */

const DEFAULT_EMPTY_POLICY = "reseed";
const DEFAULT_DISTANCE = "squared";
const MAX_LINK_STEP = 99999; // represents Infinity, which means the last step

// Chat programs include the punctuation after a link in it, and some escape & as in HTML.
const TRAILING_PUNCTUATION = /[.,;:!?)]+$/;
const LINK_SEPARATOR = /&(?:amp(?:;|%3B))*/i;

/**
 * Serialize `state`, without the leading # and without default values.
 * @param {State} state
 */
export function encodeLink(state) {
  const { points, names, centres, labels, k, emptyPolicy, distance, showDecimals, step } = state;
  const parameters = ["v=1", `points=${points.join(";")}`];
  if (centres.length > 0) parameters.push(`centres=${centres.join(";")}`);
  if (labels.length > 0) {
    parameters.push(`labels=${labels.map((label) => label + 1).join()}`);
    if (!labels.includes(k - 1)) parameters.push(`k=${k}`);
  }
  if (names.some(Boolean)) parameters.push(`names=${names.map(encodeURIComponent).join(";")}`);
  if (emptyPolicy !== DEFAULT_EMPTY_POLICY) parameters.push(`empty=${emptyPolicy}`);
  if (distance !== DEFAULT_DISTANCE) parameters.push(`distance=${distance}`);
  if (showDecimals !== null) parameters.push(`show=${showDecimals ? "decimals" : "fractions"}`);
  if (step > 0) parameters.push(`step=${Math.min(step, MAX_LINK_STEP)}`);
  return parameters.join("&");
}

/**
 * Serialize only the problem, ignoring the displayed step and the number format.
 * @param {State} state
 */
export function encodeProblemLink(state) {
  return encodeLink({ ...state, step: 0, showDecimals: null });
}

/**
 * Split a link into its keys and their values, which stay percent-encoded.
 * @param {string} link
 */
function splitLinkParameters(link) {
  const endsWithName = /names=[^&]*$/.test(link); // a name may end in punctuation
  const trimmedLink = endsWithName ? link : link.replace(TRAILING_PUNCTUATION, "");
  const pairs = trimmedLink.replace(/^#/, "").split(LINK_SEPARATOR).filter(Boolean);
  /** @type {Map<string, string>} */
  const parameters = new Map();
  for (const pair of pairs) {
    const [key, ...valueParts] = pair.split("=");
    if (parameters.has(key)) throw new ValidationError(`it gives ${quoteText(key)} twice`);
    parameters.set(key, valueParts.join("="));
  }
  return parameters;
}

/** @param {string} text */
function decodePercentEscapes(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new ValidationError("it has a broken % code");
  }
}

/** @param {string} text */
function decodeLinkInteger(text) {
  if (!/^\d+$/.test(text)) throw new ValidationError(`${quoteText(text)} is not a whole number`);
  return Number(text);
}

/** @type {(text: string | undefined, separator: string) => string[]} */
function decodeLinkList(text, separator) {
  return text ? decodePercentEscapes(text).split(separator) : [];
}

/** @param {string | undefined} text */
function decodeLinkPoints(text) {
  return decodeLinkList(text, ";").map((row) => row.split(",").map(normalizeCoordinate));
}

/**
 * @param {string} link With or without the leading #.
 * @returns {State}
 * @throws {ValidationError} If the link is malformed or its state is invalid.
 */
export function decodeLink(link) {
  const parameters = splitLinkParameters(link);
  if (parameters.get("v") !== "1") throw new ValidationError("it is not a link of version 1");

  const points = decodeLinkPoints(parameters.get("points"));
  const centres = decodeLinkPoints(parameters.get("centres"));
  const labelTexts = decodeLinkList(parameters.get("labels"), ",");
  const labels = labelTexts.map((text) => decodeLinkInteger(text) - 1);
  const maxLabel = labels.reduce((max, label) => Math.max(max, label), 0);
  const defaultK = centres.length || maxLabel + 1;
  return validateState({
    points,
    centres,
    labels,
    k: decodeLinkInteger(parameters.get("k") ?? String(defaultK)),
    names: parameters.get("names")?.split(";").map(decodePercentEscapes) ?? points.map(() => ""),
    emptyPolicy: parameters.get("empty") ?? DEFAULT_EMPTY_POLICY,
    distance: parameters.get("distance") ?? DEFAULT_DISTANCE,
    showDecimals: parameters.has("show") ? parameters.get("show") === "decimals" : null,
    step: decodeLinkInteger(parameters.get("step") ?? "0"),
  });
}
