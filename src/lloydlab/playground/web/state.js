// The playground's state, its validation, and the run that it defines.
import { runLloyd } from "./algorithm.js";
import { computeCommonDenominator, coordinateToFraction } from "./coordinates.js";
import { DISTANCES } from "./distances.js";
import { formatIndexedSymbol, pluralizeCount } from "./text.js";
import { LIMITS, ValidationError } from "./validation.js";

/**
 * @typedef {object} State Never mutated. All but its last two fields define the *problem*.
 * @property {string[][]} points
 * @property {string[]} names "" for an unnamed point.
 * @property {string[][]} centres The initial centres. Empty if the run starts from labels.
 * @property {number[]} labels The initial labels, zero-based. Empty if the run starts from centres.
 * @property {number} k
 * @property {string} emptyPolicy One of EMPTY_POLICIES.
 * @property {string} distance A key of DISTANCES.
 * @property {boolean | null} showDecimals null until the reader chooses; see `usesDecimals`.
 * @property {number} step The index of the displayed step. Any larger index means the last step.
 *
 * @typedef {object} Run
 * @property {bigint[][]} x The points, multiplied by `scale`.
 * @property {bigint} scale The common denominator of the points and the initial centres.
 * @property {import("./algorithm.js").Step[]} steps
 */

const EMPTY_POLICIES = ["reseed", "keep", "drop"];
const MAX_SCALE_DIGITS = 60; // bounds the size, and so the running time, of the BigInt arithmetic

/**
 * Get a point's own name, or else x₁, x₂, …
 * @param {State} state
 * @param {number} index
 */
export function getPointName(state, index) {
  return state.names[index] || formatIndexedSymbol("x", index);
}

/** @param {State} state */
function validateShapes({ points, centres }) {
  const n = points.length;
  if (n === 0) throw new ValidationError("there must be at least one point");
  if (n > LIMITS.points) {
    throw new ValidationError(`there are ${n} points, and the limit is ${LIMITS.points}`);
  }
  const d = points[0].length;
  if (d > LIMITS.dimensions) {
    throw new ValidationError(
      `the points have ${d} coordinates, and the limit is ${LIMITS.dimensions}`,
    );
  }
  const expected = pluralizeCount(d, "coordinate");
  const invalidIndex = points.findIndex((point) => point.length !== d);
  if (invalidIndex >= 0) {
    throw new ValidationError(
      `point ${invalidIndex + 1} does not have ${expected}, as the first does`,
    );
  }
  const invalidCentre = centres.find((centre) => centre.length !== d);
  if (invalidCentre) {
    throw new ValidationError(
      `the points have ${expected}, but a centre has ${invalidCentre.length}`,
    );
  }
}

/** @param {State} state */
function validateStart({ points, centres, labels, k }) {
  const n = points.length;
  if (!(k >= 1 && k <= LIMITS.clusters)) {
    throw new ValidationError(`K is ${k}, and must be from 1 to ${LIMITS.clusters}`);
  }
  if (k > n) {
    throw new ValidationError(`K is ${k}, which is more than the ${pluralizeCount(n, "point")}`);
  }
  const hasOnlyCentres = centres.length === k && labels.length === 0;
  const hasOnlyLabels = centres.length === 0 && labels.length === n;
  if (!hasOnlyCentres && !hasOnlyLabels) {
    throw new ValidationError("the start must be either K centres or a label for each point");
  }
  if (!labels.every((label) => label >= 0 && label < k)) {
    throw new ValidationError(`the labels must be from 1 to ${k}`);
  }
}

/** @param {State} state */
function validateNames({ points, names }) {
  if (names.length !== points.length) {
    throw new ValidationError("there must be a name for each point");
  }
  if (names.some((name) => name.length > LIMITS.nameLength)) {
    throw new ValidationError(`a name is longer than ${LIMITS.nameLength} letters`);
  }
}

/** @param {State} state */
function validateOptions({ emptyPolicy, distance }) {
  if (!EMPTY_POLICIES.includes(emptyPolicy)) {
    throw new ValidationError(`an empty cluster must ${EMPTY_POLICIES.join(", or ")}`);
  }
  if (!Object.hasOwn(DISTANCES, distance)) {
    throw new ValidationError(`the distance must be ${Object.keys(DISTANCES).join(", or ")}`);
  }
}

/** @param {State} state */
function validateScale({ points, centres }) {
  if (computeCommonDenominator([...points, ...centres]) > 10n ** BigInt(MAX_SCALE_DIGITS)) {
    throw new ValidationError(
      `the fractions need a common denominator of more than ${MAX_SCALE_DIGITS} digits`,
    );
  }
}

/**
 * Return `state` unchanged if it is consistent and within LIMITS.
 * @param {State} state
 * @throws {ValidationError} For the first violation.
 */
export function validateState(state) {
  validateShapes(state);
  validateStart(state);
  validateNames(state);
  validateOptions(state);
  validateScale(state);
  return state;
}

/**
 * Scale the coordinates to integers, and run Lloyd's algorithm on them.
 * @param {State} state
 * @returns {Run}
 */
export function computeRun({ points, centres, labels, k, emptyPolicy, distance }) {
  const scale = computeCommonDenominator([...points, ...centres]);

  /** @param {string[]} point */
  function scalePoint(point) {
    const fractions = point.map(coordinateToFraction);
    return fractions.map(({ numerator, denominator }) => (numerator * scale) / denominator);
  }

  const x = points.map(scalePoint);
  const mu =
    centres.length > 0
      ? centres.map((centre) => ({ sum: scalePoint(centre), count: 1n }))
      : Array(k).fill(null);
  return { x, scale, steps: runLloyd(x, labels, mu, emptyPolicy, DISTANCES[distance]) };
}

/**
 * Convert a step's centres to floats in the reader's units.
 * @param {import("./algorithm.js").Step} step
 * @param {bigint} scale
 * @returns {(number[] | null)[]}
 */
export function getCentrePositions({ mu }, scale) {
  return mu.map((centre) => {
    if (!centre) return null;
    return centre.sum.map((numerator) => Number(numerator) / Number(centre.count * scale));
  });
}
