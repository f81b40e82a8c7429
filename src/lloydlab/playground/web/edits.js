// Pure functions from one state to the next. None mutates its argument, which undo may restore.
import { coordinateToFloat } from "./coordinates.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {{kind: "points" | "centres", index: number}} Item Refers to `state[kind][index]`.
 */

const NO_MATCHING_POINT = -1;

/** @type {(a: string[], b: string[]) => number} */
function computeFloatDistance(a, b) {
  const differences = a.map((value, axis) => coordinateToFloat(value) - coordinateToFloat(b[axis]));
  return Math.hypot(...differences);
}

/** @type {(state: State, position: string[]) => number} */
function findNearestPointLabel({ points, labels }, position) {
  const distances = points.map((point) => computeFloatDistance(point, position));
  return labels[distances.indexOf(Math.min(...distances))];
}

/**
 * Move a point or an initial centre.
 * @param {State} state
 * @param {Item} item
 * @param {string[]} position
 * @returns {State}
 */
export function moveStateItem(state, { kind, index }, position) {
  const positions = [...state[kind]];
  if (index < positions.length) positions[index] = position;
  return { ...state, [kind]: positions };
}

/**
 * Append a point. If the run starts from labels, it takes the label of the nearest point.
 * @param {State} state
 * @param {string[]} position
 * @returns {State}
 */
export function addPoint(state, position) {
  const labels = [...state.labels];
  if (labels.length > 0) labels.push(findNearestPointLabel(state, position));
  return { ...state, points: [...state.points, position], names: [...state.names, ""], labels };
}

/**
 * @param {State} state
 * @param {string[][]} centres Their count becomes K.
 * @returns {State}
 */
export function setInitialCentres(state, centres) {
  return { ...state, centres, labels: [], k: centres.length };
}

/**
 * @param {State} state
 * @param {number[]} labels
 * @returns {State}
 */
export function setInitialLabels(state, labels) {
  return { ...state, labels, centres: [] };
}

/**
 * Delete a point or an initial centre. K is reduced if it would exceed the number of points.
 * @param {State} state
 * @param {Item} item
 * @returns {State}
 */
export function deleteStateItem(state, { kind, index }) {
  /** @type {<T>(list: T[]) => T[]} */
  const omitIndex = (list) => list.filter((_, i) => i !== index);
  if (kind === "centres") return setInitialCentres(state, omitIndex(state.centres));
  const points = omitIndex(state.points);
  const names = omitIndex(state.names);
  const labels = omitIndex(state.labels);
  const k = Math.max(1, Math.min(state.k, points.length));
  return setClusterCount({ ...state, points, names, labels }, k);
}

/**
 * Change K. New centres are chosen farthest-first. With initial labels, new clusters are empty.
 * @param {State} state
 * @param {number} k
 * @returns {State}
 */
export function setClusterCount(state, k) {
  if (state.centres.length === 0) {
    return { ...state, k, labels: state.labels.map((label) => Math.min(label, k - 1)) };
  }
  const centres = state.centres.slice(0, k);
  while (centres.length < k) {
    const nearestDistances = state.points.map((point) => {
      const distances = centres.map((centre) => computeFloatDistance(point, centre));
      return Math.min(...distances);
    });
    const farthestIndex = nearestDistances.indexOf(Math.max(...nearestDistances));
    centres.push(state.points[farthestIndex]);
  }
  return setInitialCentres(state, centres);
}

/**
 * Forgy initialization: sample K points without replacement as the initial centres.
 * @param {State} state
 */
export function randomizeCentres(state) {
  const candidates = [...state.points];
  const centres = [];
  for (let cluster = 0; cluster < state.k; cluster++) {
    const index = Math.floor(Math.random() * candidates.length);
    centres.push(candidates[index]);
    candidates.splice(index, 1);
  }
  return setInitialCentres(state, centres);
}

/**
 * For each new point, find the index of an equal old point. Each old point is matched once.
 * @type {(oldPoints: string[][], newPoints: string[][]) => number[]}
 */
function matchEqualPoints(oldPoints, newPoints) {
  /** @type {(string | null)[]} */
  const unmatchedKeys = oldPoints.map(String);
  return newPoints.map((point) => {
    const oldIndex = unmatchedKeys.indexOf(String(point));
    if (oldIndex !== NO_MATCHING_POINT) unmatchedKeys[oldIndex] = null;
    return oldIndex;
  });
}

/**
 * Test whether `newPoints` corrects `oldPoints`: at least half of each list is unchanged.
 * @param {string[][]} oldPoints
 * @param {string[][]} newPoints
 */
export function isCorrection(oldPoints, newPoints) {
  const oldIndices = matchEqualPoints(oldPoints, newPoints);
  const matchCount = oldIndices.filter((index) => index !== NO_MATCHING_POINT).length;
  return 2 * matchCount >= Math.max(oldPoints.length, newPoints.length);
}

/**
 * Label `newPoints`. A modified point keeps its label, and an added one takes the nearest point's.
 * @param {State} state Starts from labels.
 * @param {string[][]} newPoints
 */
export function transferLabels(state, newPoints) {
  const oldIndices = matchEqualPoints(state.points, newPoints);
  return newPoints.map((point, i) => {
    // An unmatched point counts as a modification of the next old point, if that is unmatched too.
    const nextOldIndex = i === 0 ? 0 : oldIndices[i - 1] + 1;
    const isNextUnmatched =
      nextOldIndex < state.points.length && !oldIndices.includes(nextOldIndex);
    if (oldIndices[i] === NO_MATCHING_POINT && isNextUnmatched) oldIndices[i] = nextOldIndex;
    return state.labels[oldIndices[i]] ?? findNearestPointLabel(state, point);
  });
}
