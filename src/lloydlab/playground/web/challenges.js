// Detects which of the challenges in presets.py a run completes.
import { findEmptyClusters, groupRounds } from "./algorithm.js";
import { hasSquaredCost } from "./distances.js";
import { isLessThan } from "./fractions.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Run} Run
 */

// From the challenge's text: "Make eight points take five rounds or more."
const SLOW_RUN_POINT_COUNT = 8;
const SLOW_RUN_MIN_ROUNDS = 5;

/**
 * The distinct final costs seen since the page loaded, by K, empty-cluster policy and point set.
 * @type {Map<string, import("./fractions.js").Fraction[]>}
 */
const finalCostHistory = new Map();

/**
 * Record the run's final cost, and count the other final costs seen for the same points and K.
 * @type {(state: State, run: Run) => number}
 */
function recordFinalCost(state, { steps, scale }) {
  const { numerator, denominator } = steps[steps.length - 1].cost;
  const finalCost = { numerator, denominator: denominator * scale * scale };
  const sortedPoints = state.points.map(String).sort();
  const key = `${state.k} ${state.emptyPolicy} ${sortedPoints.join(";")}`;
  const knownCosts = finalCostHistory.get(key) ?? [];
  const otherCosts = knownCosts.filter(
    (cost) => isLessThan(cost, finalCost) || isLessThan(finalCost, cost),
  );
  finalCostHistory.set(key, [...otherCosts, finalCost]);
  return otherCosts.length;
}

/** @param {ReturnType<typeof groupRounds>[number]} round */
function isClusterEmptied({ R, I }) {
  return findEmptyClusters(I).some((cluster) => R.z.includes(cluster));
}

/**
 * Serialize the points and the start. Names and options do not make an example a new problem.
 * @param {State} state
 */
function serializePointsAndStart({ points, centres, labels, k }) {
  return JSON.stringify([points, centres, labels, k]);
}

/**
 * List the ids of the challenges that `run` completes. Records its final cost for later calls.
 * @param {State} state
 * @param {Run} run
 * @param {State[]} examples These complete nothing, but their final costs are recorded.
 */
export function findCompletedChallenges(state, run, examples) {
  if (!hasSquaredCost(state.distance)) return []; // the challenges are about the theorem
  const rounds = groupRounds(run.steps);
  const otherCostCount = recordFinalCost(state, run);
  if (examples.map(serializePointsAndStart).includes(serializePointsAndStart(state))) return [];
  // The keys are the ids in presets.py, which are stored in saved work.
  /** @type {Record<string, boolean>} */
  const isCompleted = {
    costs: otherCostCount > 0,
    empty: rounds.some(isClusterEmptied),
    equal: rounds.some(({ I, L }) => !isLessThan(L.cost, I.cost)),
    slow: state.points.length === SLOW_RUN_POINT_COUNT && rounds.length >= SLOW_RUN_MIN_ROUNDS,
    rise: rounds.some(({ R, L }) => isLessThan(R.cost, L.cost)),
  };
  return Object.keys(isCompleted).filter((id) => isCompleted[id]);
}
