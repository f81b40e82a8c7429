// Formats a run's exact values as fractions or decimals.
import { coordinateToFraction } from "./coordinates.js";
import { hasSquaredCost } from "./distances.js";
import { absBigInt, computeGcd, isLessThan } from "./fractions.js";

/** @typedef {import("./fractions.js").Fraction} Fraction */

const MIN_DECIMAL_PLACES = 2;
const MIN_SIGNIFICANT_DIGITS = 5n;
const MAX_INPUT_DECIMAL_PLACES = 13; // LIMITS.digits
const MAX_ROOT_DECIMAL_PLACES = 16; // the precision of a float
const MAX_READOUT_FRACTION_LENGTH = 7; // so that R, I and L fit on one line

/** @param {Fraction} fraction */
function formatReducedFraction({ numerator, denominator }) {
  const divisor = computeGcd(numerator, denominator);
  const numeratorText = String(numerator / divisor).replace("-", "−");
  return denominator === divisor ? numeratorText : `${numeratorText}/${denominator / divisor}`;
}

/**
 * Round to MIN_SIGNIFICANT_DIGITS, or to `minPlaces` decimal places if that is more precise.
 * @type {(fraction: Fraction, minPlaces?: number) => {text: string, isExact: boolean}}
 */
function formatRoundedDecimal({ numerator, denominator }, minPlaces = MIN_DECIMAL_PLACES) {
  const minScaled = 10n ** (MIN_SIGNIFICANT_DIGITS - 1n) * denominator;
  let places = minPlaces;
  let scaled = absBigInt(numerator) * 10n ** BigInt(places);
  while (scaled > 0n && scaled < minScaled) {
    places++;
    scaled *= 10n;
  }
  const rounded = (2n * scaled + denominator) / (2n * denominator); // half away from zero
  const digits = String(rounded).padStart(places + 1, "0");
  const magnitude = `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0+$/, "");
  const sign = numerator < 0n ? "−" : "";
  return { text: sign + magnitude, isExact: scaled % denominator === 0n };
}

/**
 * Format as "= 0.5" or "≈ 0.33333".
 * @param {Fraction} fraction
 * @param {number} [minPlaces]
 */
function formatDecimalWithRelation(fraction, minPlaces) {
  const { text, isExact } = formatRoundedDecimal(fraction, minPlaces);
  return isExact ? `= ${text}` : `≈ ${text}`;
}

/** @type {(rootText: string, square: Fraction) => boolean} */
function isExactRoot(rootText, square) {
  if (rootText.includes("e")) return false; // a float below 10⁻⁶
  const { numerator, denominator } = coordinateToFraction(rootText);
  return numerator ** 2n * square.denominator === square.numerator * denominator ** 2n;
}

/**
 * Format square roots, with enough decimal places to distinguish those that differ.
 * @param {Fraction[]} squares
 */
function formatDistinctRoots(squares) {
  const roots = squares.map(
    (square) => (Number(square.numerator) / Number(square.denominator)) ** 0.5,
  );
  for (let places = MIN_DECIMAL_PLACES; ; places++) {
    const texts = roots.map((root) => String(Number(root.toFixed(places))));
    const isAmbiguous = squares.some((a, i) =>
      squares.some((b, j) => isLessThan(a, b) && texts[i] === texts[j]),
    );
    if (isAmbiguous && places < MAX_ROOT_DECIMAL_PLACES) continue;
    return texts.map((text, i) => (isExactRoot(text, squares[i]) ? text : `≈${text}`));
  }
}

/**
 * Format as "(1, −2)", or without brackets in one dimension.
 * @param {string[]} coordinates
 */
export function formatPosition(coordinates) {
  const text = coordinates.join(", ").replaceAll("-", "−");
  return coordinates.length > 1 ? `(${text})` : text;
}

/**
 * Test whether to show decimals: as the reader chose, or else if the problem contains one.
 * @param {import("./state.js").State} state
 */
export function usesDecimals({ showDecimals, points, centres }) {
  return showDecimals ?? [...points, ...centres].flat().some((value) => value.includes("."));
}

/**
 * Join an expression to its formatted value with =, or with ≈ if the value is rounded.
 * @type {(expression: string, value: string) => string}
 */
export function formatEquation(expression, value) {
  return value.startsWith("≈") ? `${expression} ≈ ${value.slice(1)}` : `${expression} = ${value}`;
}

/**
 * Create functions that convert a run's scaled values to the reader's units, and format them.
 * @param {import("./state.js").State} state
 * @param {import("./state.js").Run} run
 */
export function createRunFormatter(state, { scale }) {
  const { distance } = state;
  const showDecimals = usesDecimals(state);
  const inputPlaces = Math.min(String(scale).length - 1, MAX_INPUT_DECIMAL_PLACES);
  const minPlaces = inputPlaces + MIN_DECIMAL_PLACES;
  const costScale = hasSquaredCost(distance) ? scale * scale : scale;

  /** @param {Fraction} value */
  function formatValue(value) {
    if (!showDecimals) return formatReducedFraction(value);
    const { text, isExact } = formatRoundedDecimal(value, minPlaces);
    return isExact ? text : `≈${text}`;
  }

  /** @param {Fraction} cost */
  function unscaleCost({ numerator, denominator }) {
    return { numerator, denominator: denominator * costScale };
  }

  /** @param {Fraction} cost */
  function formatCost(cost) {
    return formatValue(unscaleCost(cost));
  }

  return {
    formatCost,
    /**
     * Format one point's row of a distance table.
     * @param {Fraction[]} costs
     */
    formatDistanceRow(costs) {
      if (distance === "euclidean") return formatDistinctRoots(costs.map(unscaleCost));
      return costs.map(formatCost);
    },
    /** @param {import("./distances.js").Centre} centre */
    formatCentre({ sum, count }) {
      const denominator = count * scale;
      return formatPosition(sum.map((numerator) => formatValue({ numerator, denominator })));
    },
    /** @param {Fraction} cost */
    approximateCost(cost) {
      return Number(formatRoundedDecimal(unscaleCost(cost)).text);
    },
    /**
     * Format as "= 43/3", or as a decimal if the fraction is long.
     * @param {Fraction} cost
     */
    formatShortCost(cost) {
      const value = unscaleCost(cost);
      const fractionText = formatReducedFraction(value);
      const useDecimal = showDecimals || fractionText.length > MAX_READOUT_FRACTION_LENGTH;
      return useDecimal ? formatDecimalWithRelation(value) : `= ${fractionText}`;
    },
    /**
     * Format as "= 43/3 ≈ 14.333" or "= 14". With decimals, the fraction is omitted.
     * @param {Fraction} cost
     */
    formatCostWithDecimal(cost) {
      const value = unscaleCost(cost);
      if (showDecimals) return formatDecimalWithRelation(value, minPlaces);
      const fractionText = formatReducedFraction(value);
      if (!fractionText.includes("/")) return `= ${fractionText}`;
      return `= ${fractionText} ${formatDecimalWithRelation(value)}`;
    },
  };
}
