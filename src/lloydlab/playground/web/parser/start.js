// The grammars of the Start box: one for each kind of start.
import { formatIndexedSymbol, pluralizeCount, quoteText } from "../text.js";
import { LIMITS, ValidationError, withErrorLocation } from "../validation.js";
import {
  isPlainNumber,
  normalizeNotation,
  parseNumber,
  parseTuple,
  splitItems,
  splitLabel,
  TUPLE_PATTERN,
  validateTextLength,
} from "./lexer.js";
import { formatPoints } from "./points.js";

const CLUSTER_PATTERN = /\{([^{}]*)\}/;
const CLUSTER_COUNT_PATTERN = /\bk ?= ?(\d+)\.?$/i;
const NAMED_TUPLE_PATTERN = /^([^\s\d()[\]{},;][^\s()[\]{},;]*)? ?(\([^()[\]]*\)|\[[^()[\]]*\])$/;

/**
 * @typedef {import("./points.js").PointSet} PointSet
 * @typedef {{centres: string[][], labels: number[], k: number}} Start A random start has only `k`.
 * @typedef {PointSet & {keys: string[]}} NamedPoints Every point has a name, and its folded key.
 */

/** @param {string} name Folded, so that x_1, x₁ and X1 are equal. */
function foldName(name) {
  return normalizeNotation(name).normalize("NFKC").toLowerCase();
}

/**
 * Find the points called `name`. An exact match takes precedence over a folded one.
 * @type {(name: string, known: NamedPoints) => number[]}
 */
function findNamedPoints(name, { names, keys }) {
  const indices = [...names.keys()];
  if (names.includes(name)) return indices.filter((i) => names[i] === name);
  const key = foldName(name);
  return indices.filter((i) => keys[i] === key);
}

/** @type {(text: string, known: NamedPoints) => string[]} */
function splitPointItems(text, known) {
  const isOneName = findNamedPoints(text.trim(), known).length > 0; // which can have spaces
  const items = isOneName ? [text.trim()] : splitItems(text);
  if (items.length > LIMITS.points) {
    throw new ValidationError(`there are ${items.length} items, and the limit is ${LIMITS.points}`);
  }
  return items;
}

/**
 * Parse a tuple, a point's name, or a number if the points are on a line.
 * @type {(text: string, known: NamedPoints) => {position: string[], index?: number}}
 */
function parsePosition(text, known) {
  const d = known.points[0].length;
  const [index, ...otherIndices] = findNamedPoints(text, known);
  if (otherIndices.length > 0) {
    throw new ValidationError(`${quoteText(text)} is the name of several points`);
  }
  if (index !== undefined) {
    const position = known.points[index];
    if (d === 1 && isPlainNumber(text) && parseNumber(text) !== position[0]) {
      throw new ValidationError(
        `${quoteText(text)} is both a number and a name. Write (${text}) for the number, or ` +
          `(${position}) for the point`,
      );
    }
    return { position, index };
  }
  const tuple = text.match(NAMED_TUPLE_PATTERN)?.[2];
  if (tuple) {
    const position = parseTuple(tuple);
    if (position.length === d) return { position };
    const count = pluralizeCount(position.length, "coordinate");
    throw new ValidationError(`${quoteText(tuple)} has ${count}, but the points have ${d}`);
  }
  if (d === 1 && /^[-+.\p{N}]/u.test(text)) return { position: [parseNumber(text)] };
  const alternative = d === 1 ? "a number" : "a tuple in brackets";
  throw new ValidationError(`${quoteText(text)} is not a point’s name or ${alternative}`);
}

/**
 * Remove the brackets around a whole sequence. A matrix such as [1 7; 6 4] becomes its rows.
 * @type {(text: string, d: number) => string}
 */
function unwrapCentres(text, d) {
  const content =
    text.match(/^\{([^{}]*)\}$/)?.[1] ?? text.match(/^\[([^[\]]*|\s*\[.*\]\s*)\]$/s)?.[1];
  if (content === undefined) return text;
  const isMatrix = d > 1 && text.startsWith("[") && !/[([\p{L}]/u.test(content);
  return isMatrix ? `(${content.trim().replace(/; ?\n?|\n/g, "), (")})` : content;
}

/** @type {(text: string, known: NamedPoints) => Start} */
function parseCentres(text, known) {
  const clusterCount = text.match(CLUSTER_COUNT_PATTERN)?.[0];
  if (clusterCount) {
    throw new ValidationError(
      `${quoteText(clusterCount)} is not a centre. To give only K, choose the random start`,
    );
  }
  const items = splitPointItems(unwrapCentres(text, known.points[0].length), known);
  const pairs = items.map(splitLabel);
  const centres = pairs.map(({ label, value }, i) =>
    withErrorLocation(`centre ${i + 1}`, () => {
      const hasSeveralPoints = /[{}]|,\D/.test(items[i].replace(TUPLE_PATTERN, "()"));
      if (hasSeveralPoints || /[,:=]/.test(label)) {
        throw new ValidationError(
          `${quoteText(items[i])} is not one centre. For groups of points, choose clusters`,
        );
      }
      if (Boolean(label) !== Boolean(pairs[0].label)) {
        throw new ValidationError(
          `${quoteText(pairs[0].label || label)} must label one centre, and then each needs a ` +
            "label. For groups of points, choose clusters",
        );
      }
      return parsePosition(value, known).position;
    }),
  );
  return { centres, labels: [], k: centres.length };
}

/**
 * Return the content of each pair of braces, or else of each line, without its label.
 * @param {string} text
 */
function splitClusters(text) {
  if (!/[{}]/.test(text)) {
    const lines = text.split("\n").filter((line) => line.trim());
    return lines.map((line) => line.replace(/^[^,;:=(]*[:=]/, ""));
  }
  const parts = text.split(CLUSTER_PATTERN); // the captured contents are at the odd indices
  const gaps = parts.filter((_, index) => index % 2 === 0);
  for (const [index, gap] of gaps.entries()) {
    const phrases = gap.trim().split(/[,;.\n{}]|\band\b/);
    const hasLabel = index < gaps.length - 1 && /^[^:=]*[:=]$/.test(phrases.at(-1) ?? "");
    const strayText = (hasLabel ? phrases.slice(0, -1) : phrases).join(" ").trim();
    if (strayText) throw new ValidationError(`${quoteText(strayText)} is not in a pair of braces`);
  }
  return parts.filter((_, index) => index % 2 === 1);
}

/** @type {(text: string, known: NamedPoints) => Start} */
function parseClusters(text, known) {
  const { points, names } = known;
  const clusters = splitClusters(text);
  validateClusterCount(clusters.length, points.length);
  const positionKeys = points.map(String);
  const labels = points.map(() => -1);

  /** @type {(item: string, cluster: number) => void} */
  function assignMember(item, cluster) {
    const { position, index } = parsePosition(item, known);
    const matches = [...points.keys()].filter((i) =>
      index === undefined ? positionKeys[i] === String(position) : i === index,
    );
    if (matches.length === 0)
      throw new ValidationError(`${quoteText(item)} is not one of the points`);
    const freeIndex = matches.find((i) => labels[i] < 0);
    if (freeIndex === undefined) throw new ValidationError(`${quoteText(item)} is given twice`);
    labels[freeIndex] = cluster;
  }

  for (const [cluster, members] of clusters.entries()) {
    withErrorLocation(`cluster ${cluster + 1}`, () => {
      for (const item of splitPointItems(members, known)) assignMember(item, cluster);
    });
  }
  const missingIndex = labels.indexOf(-1);
  if (missingIndex >= 0) {
    const position = formatPoints([points[missingIndex]]);
    throw new ValidationError(`${quoteText(names[missingIndex])} at ${position} is in no cluster`);
  }
  return { centres: [], labels, k: clusters.length };
}

/** @type {(k: number, n: number) => void} */
function validateClusterCount(k, n) {
  const maxK = Math.min(LIMITS.clusters, n);
  if (k < 1 || k > maxK) throw new ValidationError(`K is ${k}, and must be from 1 to ${maxK}`);
}

/**
 * Labels count from 1, or from 0 if one is 0. A final "K = 3" adds empty clusters.
 * @type {(text: string, known: NamedPoints) => Start}
 */
function parseLabels(text, { points }) {
  const list = text.replace(CLUSTER_COUNT_PATTERN, "").replace(/^labels\b:?|^\p{L}+ ?[:=]/iu, "");
  const items = splitItems(list.trim().replace(/^[([](.*)[)\]],?$/s, "$1"));
  const invalidIndex = items.findIndex((item) => !/^\d{1,2}$/.test(item));
  if (invalidIndex >= 0) {
    throw new ValidationError(
      `label ${invalidIndex + 1}: ${quoteText(items[invalidIndex])} is not a cluster’s number`,
    );
  }
  if (items.length !== points.length) {
    const counts = `${pluralizeCount(items.length, "label")} for ${pluralizeCount(points.length, "point")}`;
    throw new ValidationError(`${quoteText(text)} has ${counts}`);
  }
  const numbers = items.map(Number);
  const labels = numbers.includes(0) ? numbers : numbers.map((number) => number - 1);
  const k = Number(text.match(CLUSTER_COUNT_PATTERN)?.[1] ?? Math.max(...labels) + 1);
  return { centres: [], labels, k };
}

/** @type {(text: string, known: NamedPoints) => Start} */
function parseRandomStart(text, { points }) {
  const count = text.match(/^(?:k ?= ?)?(\d+)\.?$/i)?.[1];
  if (!count) throw new ValidationError(`${quoteText(text)} is not a number of clusters`);
  validateClusterCount(Number(count), points.length);
  return { centres: [], labels: [], k: Number(count) };
}

/**
 * By kind of start. The keys are the radio buttons' values, and are stored in saved work.
 * @type {Record<string, (text: string, known: NamedPoints) => Start>}
 */
export const START_PARSERS = {
  centres: parseCentres,
  clusters: parseClusters,
  labels: parseLabels,
  random: parseRandomStart,
};

/** @type {(kind: string, known: NamedPoints) => string} */
function describeStartForm(kind, { points, names }) {
  const [first, last] = [names[0], names[names.length - 1]].map((name) => name.normalize("NFKC"));
  const positions = formatPoints([points[0], points[points.length - 1]]);
  /** @type {Record<string, string>} */
  const forms = {
    centres: `centres are written as ${positions} or by name, as in ${first}, ${last}`,
    clusters: `each cluster is one line or one pair of braces, as in {${first}, …}, {…, ${last}}`,
    labels: "labels are one cluster number for each point, as in 1, 1, 2, …",
    random: "a random start takes the number of clusters, as in K = 2",
  };
  return forms[kind];
}

/**
 * Parse the Start box.
 * @param {string} text
 * @param {string} kind A key of START_PARSERS.
 * @param {PointSet} pointSet
 * @throws {ValidationError} Its message ends with the expected form.
 */
export function parseStart(text, kind, pointSet) {
  validateTextLength(text);
  const names = pointSet.names.map((name, i) => name || formatIndexedSymbol("x", i));
  const known = { points: pointSet.points, names, keys: names.map(foldName) };
  const notation = normalizeNotation(text).trim();
  try {
    if (!notation) throw new ValidationError("the Start box is empty");
    return START_PARSERS[kind](notation, known);
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    throw new ValidationError(`${error.message}. Here, ${describeStartForm(kind, known)}`);
  }
}

/**
 * Format a start so that `parseStart` reads it back.
 * @param {Start & {names: string[]}} start With the points' names, which a number must not match.
 */
export function formatStart({ centres, labels, k, names }) {
  if (centres.length > 0) {
    const tuples = centres.map((centre) => `(${centre.join(", ")})`);
    const text = names.some(isPlainNumber) ? tuples.join(", ") : formatPoints(centres);
    return { kind: "centres", text };
  }
  const list = labels.map((label) => label + 1).join(", ");
  const suffix = labels.includes(k - 1) ? "" : `, K = ${k}`;
  return { kind: "labels", text: `labels ${list}${suffix}` };
}
