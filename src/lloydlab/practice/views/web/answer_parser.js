// Parses a typed numeric answer as an exact fraction.

/**
 * @typedef {object} NumericResponse
 * @property {bigint} numerator
 * @property {bigint} denominator For a decimal, 10 ** decimalPlaces: it is not reduced.
 * @property {number} decimalPlaces 0 for an integer or a fraction.
 */

const VULGAR_FRACTION_PATTERN = /[¼-¾⅐-⅞]/;
// Superscripts, subscripts, circled digits and so on: Unicode's "other numbers", except ½ and such.
const UNSUPPORTED_NUMERAL_PATTERN = /(?![¼-¾⅐-⅞])\p{No}/u;
// Captures the sign, the optional integer part, the numerator and a non-zero denominator.
const FRACTION_RESPONSE_PATTERN = /^([+-]?) ?(?:(\d+) +)?(\d+) *\/ *(0*[1-9]\d*)$/;
// Captures the sign and the digits on each side of a point or comma. Requires at least one digit.
const DECIMAL_RESPONSE_PATTERN = /^([+-]?)(?=[.,]?\d)(\d*)(?:[.,](\d*))?$/;

/**
 * Parse an integer, a decimal, a fraction or a mixed number. Return null for anything else.
 * @param {string} text
 * @returns {NumericResponse | null}
 */
export function parseNumericResponse(text) {
  // NFKC converts full-width digits and ½ to ASCII. But it would also convert 3² to 32, so that
  // is rejected, and 1½ to 11/2, so a space is inserted first.
  if (UNSUPPORTED_NUMERAL_PATTERN.test(text)) return null;
  const normalized = text.replace(VULGAR_FRACTION_PATTERN, " $&").normalize("NFKC");
  const asciiText = normalized.trim().replace("−", "-").replace("⁄", "/");
  return parseFractionResponse(asciiText) ?? parseDecimalResponse(asciiText);
}

/**
 * @param {string} text
 * @returns {NumericResponse | null}
 */
function parseFractionResponse(text) {
  const match = text.match(FRACTION_RESPONSE_PATTERN);
  if (!match) return null;
  const [, sign, integerDigits = "0", numeratorDigits, denominatorDigits] = match;
  const integerPart = BigInt(integerDigits);
  const numerator = BigInt(numeratorDigits);
  const denominator = BigInt(denominatorDigits);
  // A mixed number needs a proper fraction: "1 250/3" may mean 1250/3.
  if (integerPart > 0n && numerator >= denominator) return null;
  const magnitude = integerPart * denominator + numerator;
  return { numerator: sign === "-" ? -magnitude : magnitude, denominator, decimalPlaces: 0 };
}

/**
 * @param {string} text
 * @returns {NumericResponse | null}
 */
function parseDecimalResponse(text) {
  const match = text.match(DECIMAL_RESPONSE_PATTERN);
  if (!match) return null;
  const [, sign, integerDigits, decimalDigits = ""] = match;
  return {
    numerator: BigInt(sign + integerDigits + decimalDigits),
    denominator: 10n ** BigInt(decimalDigits.length),
    decimalPlaces: decimalDigits.length,
  };
}
