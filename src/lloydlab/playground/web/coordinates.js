// A coordinate is stored as a string, a decimal or a fraction, so that it is never rounded.
import { computeGcd } from "./fractions.js";
import { quoteText } from "./text.js";
import { LIMITS, ValidationError } from "./validation.js";

// Groups: the sign, the integer digits, and either the decimal digits or a non-zero denominator.
const COORDINATE_PATTERN = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*)|\/(0*[1-9]\d*))?$/;

/**
 * @param {string} coordinate Normalized.
 * @returns {import("./fractions.js").Fraction}
 */
export function coordinateToFraction(coordinate) {
  const [numerator, denominator] = coordinate.split("/");
  const [integerDigits, decimalDigits = ""] = numerator.split(".");
  return {
    numerator: BigInt(integerDigits + decimalDigits),
    denominator: denominator ? BigInt(denominator) : 10n ** BigInt(decimalDigits.length),
  };
}

/** @param {string | number} coordinate */
export function coordinateToFloat(coordinate) {
  const [numerator, denominator = "1"] = String(coordinate).split("/");
  return Number(numerator) / Number(denominator);
}

/**
 * Compute the least common multiple of the coordinates' denominators.
 * @param {string[][]} points
 */
export function computeCommonDenominator(points) {
  const denominators = points.flat().map((value) => coordinateToFraction(value).denominator);
  return [...new Set(denominators)].reduce((a, b) => (a * b) / computeGcd(a, b));
}

/**
 * Convert a number to its shortest form: "-0.50" gives "-0.5", and "4/6" gives "2/3".
 * @param {string} text
 * @throws {ValidationError} If `text` is not a decimal or a fraction, or has too many digits.
 */
export function normalizeCoordinate(text) {
  const match = text.match(COORDINATE_PATTERN);
  if (!match) throw new ValidationError(`${quoteText(text)} is not a plain decimal or fraction`);
  const [, signText, integerText, decimalText = "", denominatorText = ""] = match;
  const integerDigits = integerText.replace(/^0+/, "");
  const decimalDigits = decimalText.replace(/0+$/, "");
  const digitCount = integerDigits.length + decimalDigits.length;
  if (Math.max(digitCount, denominatorText.length) > LIMITS.digits) {
    throw new ValidationError(`${quoteText(text)} has more than ${LIMITS.digits} digits`);
  }
  const sign = signText === "-" && digitCount > 0 ? "-" : "";
  if (!denominatorText) {
    const integerPart = sign + (integerDigits || "0");
    return decimalDigits ? `${integerPart}.${decimalDigits}` : integerPart;
  }
  const divisor = computeGcd(BigInt(integerText), BigInt(denominatorText));
  const numerator = BigInt(integerText) / divisor;
  const denominator = BigInt(denominatorText) / divisor;
  return denominator === 1n ? `${sign}${numerator}` : `${sign}${numerator}/${denominator}`;
}
