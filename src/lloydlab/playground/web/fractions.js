// Exact rational arithmetic on BigInt.

/**
 * The denominator is positive. A fraction is not reduced until it is formatted.
 * @typedef {{numerator: bigint, denominator: bigint}} Fraction
 */

/** @param {bigint} value */
export function absBigInt(value) {
  return value < 0n ? -value : value;
}

/**
 * Compute the greatest common divisor, which is never negative.
 * @param {bigint} a
 * @param {bigint} b
 * @returns {bigint}
 */
export function computeGcd(a, b) {
  return b === 0n ? absBigInt(a) : computeGcd(b, a % b);
}

/**
 * Test whether a < b.
 * @param {Fraction} a
 * @param {Fraction} b
 */
export function isLessThan(a, b) {
  return a.numerator * b.denominator < b.numerator * a.denominator;
}

/**
 * @param {Fraction[]} fractions
 * @returns {Fraction}
 */
export function sumFractions(fractions) {
  // A cost has at most one denominator per cluster, so grouping keeps their product small.
  /** @type {Map<bigint, bigint>} */
  const numeratorSums = new Map();
  for (const { numerator, denominator } of fractions) {
    numeratorSums.set(denominator, (numeratorSums.get(denominator) ?? 0n) + numerator);
  }
  let sum = { numerator: 0n, denominator: 1n };
  for (const [denominator, numerator] of numeratorSums) {
    sum = {
      numerator: sum.numerator * denominator + numerator * sum.denominator,
      denominator: sum.denominator * denominator,
    };
  }
  return sum;
}
