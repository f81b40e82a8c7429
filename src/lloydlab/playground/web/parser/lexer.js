// The lexical rules that the grammars share: characters, numbers, tuples and separators.
import { normalizeCoordinate } from "../coordinates.js";
import { quoteText, toSubscriptDigits } from "../text.js";
import { ValidationError } from "../validation.js";

/** An innermost pair of round or square brackets. */
export const TUPLE_PATTERN = /\([^()[\]]*\)|\[[^()[\]]*\]/g;

const MAX_TEXT_LENGTH = 200_000; // more than any problem within LIMITS needs
// Three digits with a leading zero are the end of a number such as 35 000, so they are rejected.
const PLAIN_NUMBER_PATTERN = /^(?!0\d\d(?!\d))[+-]?(?:\d+(?:\.\d*|\/0*[1-9]\d*)?|\.\d+|[¼-¾⅐-⅞])$/;
const MIXED_NUMBER_PATTERN = /^(-?)(\d{1,6})(?: ?([¼-¾⅐-⅞])| (\d{1,6}\/[1-9]\d{0,5}))$/;
const QUOTED_NAME_PATTERN = /"(?:[^"\\\p{Cc}]|\\["\\bfnrt]|\\u[\da-f]{4}){1,99}"(?=:? ?[([])/gu;
const AND_MARKER = "\0";

/**
 * Replace the variants of digits, spaces, signs and line breaks. Line numbers do not change.
 * @param {string} text
 */
export function normalizeCharacters(text) {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/[\ufeff\u200b\u200e\u200f]/g, "")
    .replace(/(\d)[\u2009\u202f](?=\d{3}(?!\d))/g, "$1") // a narrow space groups digits
    .replace(/[\uff01-\uff5e]/g, (character) => character.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(/[^\S\t\n]+/g, " ");
}

/** @param {string} text */
export function validateTextLength(text) {
  if (text.length <= MAX_TEXT_LENGTH) return;
  throw new ValidationError(
    `the text has ${text.length} characters, and the limit is ${MAX_TEXT_LENGTH}`,
  );
}

/**
 * Escape every character of a JSON string, so that no other rule matches inside it.
 * @param {string} json
 */
function escapeQuotedName(json) {
  const codeUnits = String(JSON.parse(json)).split("");
  const escapes = codeUnits.map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `"${escapes.join("")}"`;
}

/**
 * Normalize the characters, and remove the markup of TeX, R and bulleted lists.
 * @param {string} text
 */
export function normalizeNotation(text) {
  return normalizeCharacters(text.replace(QUOTED_NAME_PATTERN, escapeQuotedName))
    .replace(/\\[dt]?frac\{(-?\d+)\}\{(\d+)\}/g, "$1/$2")
    .replace(/_\{\d+\}|_\d+|\^\{?\(\d+\)\}?/g, toSubscriptDigits)
    .replace(/([)\]]) ?(?:\^\{?(?:T|\\top)\}?|[ᵀ'′])/g, "$1")
    .replace(/\\(?:mathbf|boldsymbol|vec)\{\\?(\w+)\}/g, "$1")
    .replace(/\\(?:left|right|q?quad|[,; ()[\]]|(?=[{}]))|[$•▪◦]/g, "")
    .replace(/(?:<-|=) ?c(?=\()|<-/g, "=")
    .replace(/[ \t]+/g, " ");
}

/** @param {string} text */
export function isPlainNumber(text) {
  return PLAIN_NUMBER_PATTERN.test(text);
}

/** @param {string} text Such as "½". */
function expandVulgarFraction(text) {
  return text.normalize("NFKC").replace("⁄", "/");
}

/**
 * Describe the form that was expected in place of `text`, which is not a plain number.
 * @param {string} text
 */
function describeExpectedNumber(text) {
  if (/\d,\d/.test(text)) {
    return "a decimal point, no thousands mark, and a space after each comma between numbers";
  }
  const match = text.match(MIXED_NUMBER_PATTERN);
  if (!match) return "a number such as 12, -0.5 or 1/3";
  const [, sign, integer, vulgarFraction, fraction] = match;
  const [top, denominator] = expandVulgarFraction(vulgarFraction ?? fraction)
    .split("/")
    .map(Number);
  const numerator = Number(integer) * denominator + top;
  const isShortDecimal = 1000 % denominator === 0;
  const decimalHint = isShortDecimal ? `${sign}${numerator / denominator} or ` : "";
  return `${decimalHint}${sign}${numerator}/${denominator}`;
}

/**
 * Convert a decimal with a point, or a fraction, to a normalized coordinate.
 * @param {string} text
 * @throws {ValidationError}
 */
export function parseNumber(text) {
  if (isPlainNumber(text)) return normalizeCoordinate(expandVulgarFraction(text));
  const cause = text ? `${quoteText(text)} is not a number` : "a number is missing";
  throw new ValidationError(`${cause}. Expected ${describeExpectedNumber(text)}`);
}

/**
 * Choose the one separator of a sequence. A weaker one stays inside an item, which then fails.
 * @param {string} text
 */
function selectSeparator(text) {
  if (text.includes("\n")) return /\n\s*/;
  if (/[;|]/.test(text)) return /[;|]/;
  if (text.includes(", ")) return /,(?!\d)/; // so that 1,5 in "1,5, 2" is one item
  if (text.includes(",") || text.includes(AND_MARKER)) return /,/;
  return / /;
}

/**
 * Split a sequence at "and" and at its separator, but not inside a tuple or a mixed number.
 * @param {string} text The result of `normalizeNotation`.
 */
export function splitItems(text) {
  const sequence = text
    .trim()
    .replace(/[,;.]$/, "")
    .replace(/ ?([:=]) ?/g, "$1")
    .replace(/([,;]) ?\n/g, "$1 ")
    .replace(/([)\]]) ?(?=[([])/g, "$1, ")
    .replace(/,?\sand\s/g, AND_MARKER);
  if (!sequence) return [];
  const mask = sequence
    .replace(TUPLE_PATTERN, (tuple) => "#".repeat(tuple.length))
    .replace(/\d (?=\d+\/|[¼-¾⅐-⅞])/g, "##");
  const separator = new RegExp(`${selectSeparator(mask).source}|${AND_MARKER}`, "g");
  const items = [];
  let itemStart = 0;
  for (const { 0: match, index } of mask.matchAll(separator)) {
    items.push(sequence.slice(itemStart, index).trim());
    itemStart = index + match.length;
  }
  items.push(sequence.slice(itemStart).trim());
  return items;
}

/**
 * Parse a tuple with its brackets. Between semicolons or bars, a comma is a decimal mark, unless
 * it could also group thousands.
 * @param {string} tuple
 */
export function parseTuple(tuple) {
  const content = tuple.slice(1, -1).replaceAll("\n", " ");
  const items = splitItems(content);
  if (items.length === 0) return [parseNumber("")];
  const allowsDecimalComma = /[;|]/.test(content);
  return items.map((item) => {
    const hasDecimalComma = allowsDecimalComma && /^[+-]?(?![1-9]\d?\d?,\d{3}$)\d+,\d+$/.test(item);
    return parseNumber(hasDecimalComma ? item.replace(",", ".") : item);
  });
}

/**
 * Split an item into the label before its last colon or equals sign, if any, and its value.
 * @param {string} item
 */
export function splitLabel(item) {
  const markIndex = Math.max(item.lastIndexOf(":"), item.lastIndexOf("="));
  const label = item.slice(0, Math.max(markIndex, 0)).trim();
  return { label, value: item.slice(markIndex + 1).trim() };
}
