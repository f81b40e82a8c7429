// The grammar of the Points box: tuples, or one list of numbers. Any other text is a table.
import { pluralizeCount, quoteText } from "../text.js";
import { catchValidationError, ValidationError, withErrorLocation } from "../validation.js";
import {
  isPlainNumber,
  normalizeCharacters,
  normalizeNotation,
  parseNumber,
  parseTuple,
  splitItems,
  splitLabel,
  TUPLE_PATTERN,
  validateTextLength,
} from "./lexer.js";

const STRAY_NUMBER_PATTERN = /(?:^|[^\p{L}\p{N}\\])(\p{N}\S*)/u; // not the 1 of A1
const BULLET_PATTERN = /^ ?(?:\d{1,3}[.):]|[-*]) /gm;
const NAME_BOUNDARY_PATTERN = /[,;\n{}[\]()]|(?:^| )and(?= |$)/;
const NAME_PATTERN = /^[^\s\d.+:=-][^\s:=]*(?: [^\s:=]+)?$/; // one or two words

/**
 * @typedef {{points: string[][], names: string[]}} PointSet
 * @typedef {{text: string} | {tuples: PointSet}} TableSource
 */

/**
 * Reject a number in the text around the points.
 * @param {string} text
 */
function rejectStrayNumber(text) {
  const number = text.match(STRAY_NUMBER_PATTERN)?.[1];
  if (!number) return;
  throw new ValidationError(
    `${quoteText(number)} is outside the points. Expected only words around them, and each ` +
      "tuple in a pair of brackets, as in A(1, 2)",
  );
}

/**
 * Split the text before a tuple into its last phrase, which may be a name, and the rest.
 * @param {string} gap
 */
function splitGap(gap) {
  const phrases = gap.split(NAME_BOUNDARY_PATTERN);
  const phrase = (phrases.pop() ?? "").trim().replace(/ ?[:=]$/, "");
  return { rest: phrases.join(" "), phrase, isAttached: /\S$/.test(gap) && !/[:=]$/.test(gap) };
}

/**
 * Read the name of the first tuple, which can end a sentence. It has as many words as the second.
 * @type {(gap: string, secondGap?: string) => string}
 */
function parseFirstName(gap, secondGap = "") {
  const { rest, phrase, isAttached } = splitGap(gap);
  const words = phrase.split(/[ :=]+/);
  const secondWordCount = splitGap(secondGap).phrase.split(" ").filter(Boolean).length;
  const wordCount = Math.max(secondWordCount, Number(isAttached));
  const name = words.slice(Math.max(words.length - wordCount, 0)).join(" ");
  const isName = NAME_PATTERN.test(name);
  rejectStrayNumber(`${rest} ${isName ? words.slice(0, -wordCount).join(" ") : phrase}`);
  return isName ? name : "";
}

/**
 * Read the name of a later tuple. Other words there could replace a point or introduce centres.
 * @type {(gap: string, areAllNamed: boolean) => string}
 */
function parseLaterName(gap, areAllNamed) {
  const { rest, phrase, isAttached } = splitGap(gap);
  const isName = NAME_PATTERN.test(phrase) && (isAttached || areAllNamed);
  const unusedText = isName ? rest : `${rest} ${phrase}`;
  rejectStrayNumber(unusedText);
  if (/[^\s.&\\]/.test(unusedText)) {
    throw new ValidationError(
      `${quoteText(unusedText)} is between two points. Expected a name for every point or for ` +
        "none. Centres go in the Start box",
    );
  }
  return isName ? phrase : "";
}

/** @param {string} name Decoded if `normalizeNotation` has escaped it. */
function unquoteName(name) {
  return name.replace(/"(?:\\u[\da-f]{4})+"/g, (json) => JSON.parse(json));
}

/** @type {(text: string) => PointSet} */
function parseTuples(text) {
  const tuples = text.match(TUPLE_PATTERN) ?? [];
  const gaps = text.split(TUPLE_PATTERN);
  const areAllNamed = gaps.slice(0, -1).every((gap) => splitGap(gap).phrase);
  /** @type {PointSet} */
  const result = { points: [], names: [] };
  let line = 1;
  for (const [i, tuple] of tuples.entries()) {
    line += gaps[i].split("\n").length - 1;
    withErrorLocation(`line ${line}, point ${i + 1}`, () => {
      const name = i > 0 ? parseLaterName(gaps[i], areAllNamed) : parseFirstName(gaps[0], gaps[1]);
      const point = parseTuple(tuple);
      const d = (result.points[0] ?? point).length;
      if (point.length !== d) {
        const count = pluralizeCount(point.length, "coordinate");
        throw new ValidationError(`${quoteText(tuple)} has ${count}. Expected ${d}, as in point 1`);
      }
      result.points.push(point);
      result.names.push(unquoteName(name));
    });
    line += tuple.split("\n").length - 1;
  }
  const location = tuples.length > 0 ? `after point ${tuples.length}` : "point 1";
  withErrorLocation(location, () => rejectStrayNumber(gaps[tuples.length]));
  if (tuples.length === 0) throw new ValidationError(`${quoteText(text)} has no closing bracket`);
  return result;
}

/**
 * Parse numbers on one line. Either each has a name, as in "a = 2", or none has.
 * @type {(text: string) => PointSet}
 */
function parseList(text) {
  const withoutWords = text.replace(/^[\p{L} ]+ (?=[-+.\d])|(\d) (?!and\b)[\p{L} ]+\.?$/gu, "$1");
  const items = splitItems(text.includes(", ") ? withoutWords : text);
  if (items.length === 0) throw new ValidationError("there must be at least one point");
  const pairs = items.map(splitLabel);
  const areAllNamed = pairs.every(({ label }) => NAME_PATTERN.test(label));
  const values = areAllNamed ? pairs.map(({ value }) => value) : items;
  return {
    points: values.map((value, i) => [
      withErrorLocation(`item ${i + 1}`, () => parseNumber(value)),
    ]),
    names: pairs.map(({ label }) => (areAllNamed ? label : "")),
  };
}

/**
 * Test for a tuple of several numbers, or for any tuple that cannot be in a table's header row.
 * @type {(notation: string, hasTabs: boolean) => boolean}
 */
function containsTuples(notation, hasTabs) {
  const textAfterHeader = notation.trim().replace(/^.*\n/, "");
  if (!hasTabs && /[([] ?[-+]?\.?\p{N}/u.test(textAfterHeader)) return true;
  return (notation.match(TUPLE_PATTERN) ?? []).some(
    (tuple) =>
      /\d[,;| ]/.test(tuple) && catchValidationError(() => parseTuple(tuple)) === undefined,
  );
}

/**
 * Return the content of the only pair of braces or square brackets, or else undefined.
 * @param {string} notation
 */
function extractEnclosedText(notation) {
  const match =
    notation.match(/^([^{}()[\]]*)\{([^{}()[\]]*)\}([^{}()[\]]*)$/) ??
    notation.match(/^([^[\]]*)\[([^()[\]]*)\]([^[\]]*)$/);
  if (!match) return undefined;
  const [, before, content, after] = match;
  const isHeading = /\p{L}/u.test(content) && after.includes("\n"); // such as "mass [kg]"
  if (isHeading) return undefined;
  withErrorLocation("outside the brackets", () => rejectStrayNumber(`${before} ${after}`));
  return content.trim();
}

/**
 * Parse the Points box.
 * @param {string} text
 * @returns {PointSet | TableSource} A table, if the reader has to confirm how the text is read.
 * @throws {ValidationError}
 */
export function parsePoints(text) {
  validateTextLength(text);
  const notation = normalizeNotation(text);
  const hasTabs = text.trim().includes("\t");
  const enclosedText = hasTabs ? undefined : extractEnclosedText(notation);
  if (enclosedText === undefined && containsTuples(notation, hasTabs)) {
    const tuples = parseTuples(notation.replace(BULLET_PATTERN, ""));
    return tuples.points.length > tuples.points[0].length ? tuples : { tuples };
  }

  const body = enclosedText ?? notation.replace(/^[^:=\d]*[:=](?=[^:=]*$)/, "").trim();
  // Without brackets or a final "and", lines that end in commas could be the rows of a table.
  const unwrappedBody = body.replace(/(,| and) ?\n/g, "$1 ");
  const isWrappedList = /\sand\s/.test(body) || notation.includes("{");
  const list = isWrappedList ? unwrappedBody : body;
  const isOneLine = !hasTabs && !list.includes("\n");
  const rows = list.replace(/;$/, "").split(";");
  const isMatrix = rows.length > 1 && !rows.every((row) => isPlainNumber(row.trim()));
  if (isOneLine && !isMatrix) return parseList(list);
  if (isOneLine || enclosedText !== undefined) return { text: list.replace(/; ?\n?/g, "\n") };
  return { text: normalizeCharacters(text) };
}

/**
 * Format points so that `parsePoints` reads them back. A name that is not one word is quoted.
 * @type {(points: string[][], names?: string[]) => string}
 */
export function formatPoints(points, names = []) {
  if (points[0].length === 1 && !names.some(Boolean)) return points.join(", ");
  const tuples = points.map((point, i) => {
    const name = names[i] ?? "";
    const isWord = /^(?!and$)(?:\p{L}[\p{L}\p{N}]*)?$/u.test(name);
    const needsQuotes = !isWord || normalizeNotation(name) !== name;
    return `${needsQuotes ? JSON.stringify(name) : name}(${point.join(", ")})`;
  });
  return tuples.join(", ");
}
