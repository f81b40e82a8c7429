// String helpers for messages and labels.

const MAX_QUOTED_LENGTH = 30;
const SUBSCRIPT_DIGITS = "₀₁₂₃₄₅₆₇₈₉";

/**
 * Quote the beginning of `text` in an error message.
 * @param {string} text
 */
export function quoteText(text) {
  return `“${text.trim().slice(0, MAX_QUOTED_LENGTH)}”`;
}

/**
 * Format a count with its noun, as in "1 point" and "2 points".
 * @param {number} count
 * @param {string} noun
 */
export function pluralizeCount(count, noun) {
  return count === 1 ? `${count} ${noun}` : `${count} ${noun}s`;
}

/**
 * Convert the digits of `text` to subscripts, and discard all other characters.
 * @param {string} text
 */
export function toSubscriptDigits(text) {
  return text.replace(/\D/g, "").replace(/\d/g, (digit) => SUBSCRIPT_DIGITS[Number(digit)]);
}

/**
 * Format a symbol with a one-based subscript: ("x", 0) gives "x₁".
 * @param {string} symbol
 * @param {number} index Zero-based.
 */
export function formatIndexedSymbol(symbol, index) {
  return symbol + toSubscriptDigits(String(index + 1));
}
