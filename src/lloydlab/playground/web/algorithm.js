// Lloyd's algorithm in exact integer arithmetic. As in the lecture, x is the points, z the labels
// and mu the centres. tests/unit/test_playground_logic.py compares each half-step with algorithm.py.
import { isLessThan, sumFractions } from "./fractions.js";

/**
 * @typedef {import("./distances.js").Centre} Centre
 * @typedef {import("./distances.js").Distance} Distance
 * @typedef {(Centre | null)[]} Centres null for a cluster that has no centre.
 * @typedef {object} Step The state after one half-step.
 * @property {"centres" | "assign" | "recentre" | "reseed" | "reassign"} kind "assign" is the
 *   initial assignment to given centres, and "reassign" is the assignment step of a round.
 * @property {number} round 0 before the first round.
 * @property {number[]} z Empty until the first assignment.
 * @property {Centres} mu
 * @property {number[]} movedIndices The points whose label this step changed.
 * @property {import("./fractions.js").Fraction} cost
 * @property {boolean} [isCycle] Set on the last step if it repeats an earlier state.
 */

/**
 * Compute the cost of each point to the centre of its own cluster.
 * @param {bigint[][]} x
 * @param {number[]} z
 * @param {Centres} mu
 * @param {Distance} distance
 */
export function computePointCosts(x, z, mu, distance) {
  return z.map((label, i) => distance.computeCost(x[i], /** @type {Centre} */ (mu[label])));
}

/**
 * List the indices of the empty clusters. There are none before the first assignment.
 * @param {Step} step
 */
export function findEmptyClusters({ z, mu }) {
  if (z.length === 0) return [];
  return [...mu.keys()].filter((cluster) => !z.includes(cluster));
}

/**
 * List the steps that hold R, I and L, for each round.
 * @param {Step[]} steps
 * @returns {{R: Step, I: Step, L: Step}[]}
 */
export function groupRounds(steps) {
  const rounds = [];
  for (const [index, step] of steps.entries()) {
    if (step.kind !== "reassign") continue;
    rounds.push({ R: steps[index - 1], I: step, L: steps[index + 1] });
  }
  return rounds;
}

/**
 * The assignment step. On a tie a point keeps its label, or else takes the lowest.
 * @type {(x: bigint[][], z: number[], mu: Centres, distance: Distance) => number[]}
 */
function assignLabels(x, z, mu, distance) {
  return x.map((point, i) => {
    let bestLabel = z[i] ?? 0;
    let minCost = distance.computeCost(point, /** @type {Centre} */ (mu[bestLabel]));
    mu.forEach((centre, label) => {
      if (!centre || label === z[i]) return;
      const cost = distance.computeCost(point, centre);
      if (isLessThan(cost, minCost)) {
        bestLabel = label;
        minCost = cost;
      }
    });
    return bestLabel;
  });
}

/**
 * The update step.
 * @type {(x: bigint[][], z: number[], mu: Centres, emptyPolicy: string, distance: Distance) => Centres}
 */
function updateCentres(x, z, mu, emptyPolicy, distance) {
  return mu.map((previousCentre, cluster) => {
    const members = x.filter((_, i) => z[i] === cluster);
    if (members.length > 0) return distance.computeCentre(members);
    return emptyPolicy === "drop" ? null : previousCentre;
  });
}

/**
 * Find the index of the first point of maximum cost, or null if every cost is zero.
 * @type {(x: bigint[][], z: number[], mu: Centres, distance: Distance) => number | null}
 */
function findFarthestPoint(x, z, mu, distance) {
  const costs = computePointCosts(x, z, mu, distance);
  let farthestIndex = 0;
  for (const [index, cost] of costs.entries()) {
    if (isLessThan(costs[farthestIndex], cost)) farthestIndex = index;
  }
  return costs[farthestIndex].numerator === 0n ? null : farthestIndex;
}

/**
 * Serialize a state for cycle detection. The labels determine every centre but an empty cluster's.
 * @type {(z: number[], mu: Centres) => string}
 */
function createCycleKey(z, mu) {
  const emptyClusterCentres = mu.map((centre, cluster) => {
    if (!centre || z.includes(cluster)) return "";
    return centre.sum.map((numerator) => `${numerator}/${centre.count}`).join();
  });
  return `${z} ${emptyClusterCentres}`;
}

/**
 * Run until no point moves or a state repeats, and return every half-step.
 * @param {bigint[][]} x
 * @param {number[]} z The initial labels, or [] to start from `mu`.
 * @param {Centres} mu The initial centres, or K nulls to start from `z`.
 * @param {string} emptyPolicy "reseed", "keep" or "drop".
 * @param {Distance} distance
 */
export function runLloyd(x, z, mu, emptyPolicy, distance) {
  /** @type {Step[]} */
  const steps = [];
  const visitedKeys = new Set();
  let round = 0;

  /** @type {(kind: Step["kind"], movedIndices?: number[]) => void} */
  function recordStep(kind, movedIndices = []) {
    const cost = sumFractions(computePointCosts(x, z, mu, distance));
    steps.push({ kind, round, z, mu, movedIndices, cost });
  }

  function reseedEmptyClusters() {
    for (let cluster = 0; cluster < mu.length; cluster++) {
      if (z.includes(cluster)) continue;
      const farthestIndex = findFarthestPoint(x, z, mu, distance);
      if (farthestIndex === null) continue;
      z = z.map((label, i) => (i === farthestIndex ? cluster : label));
      mu = updateCentres(x, z, mu, emptyPolicy, distance);
      recordStep("reseed", [farthestIndex]);
    }
  }

  if (z.length === 0) {
    recordStep("centres");
    z = assignLabels(x, z, mu, distance);
    recordStep("assign");
  }
  while (true) {
    mu = updateCentres(x, z, mu, emptyPolicy, distance);
    recordStep("recentre");
    if (emptyPolicy === "reseed") reseedEmptyClusters();

    const nextLabels = assignLabels(x, z, mu, distance);
    const movedIndices = [...z.keys()].filter((i) => nextLabels[i] !== z[i]);
    if (movedIndices.length === 0) return steps;

    const cycleKey = createCycleKey(z, mu);
    if (visitedKeys.has(cycleKey)) {
      steps[steps.length - 1].isCycle = true;
      return steps;
    }
    visitedKeys.add(cycleKey);

    z = nextLabels;
    round++;
    recordStep("reassign", movedIndices);
  }
}
