// Sentences that describe the half-steps of a run.
import { findEmptyClusters } from "./algorithm.js";
import { getPointName } from "./state.js";
import { pluralizeCount } from "./text.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Run} Run
 */

const MAX_NAMED_MOVED_POINTS = 3; // more than this are only counted

/**
 * Describe what the policy does with each cluster that an update step finds empty.
 * @param {State} state
 * @param {Run} run
 * @param {number} stepIndex
 */
export function describeEmptyClusters(state, { steps }, stepIndex) {
  const step = steps[stepIndex];
  const previousStep = steps[stepIndex - 1];
  const reseedSteps = steps.filter(({ kind, round }) => kind === "reseed" && round === step.round);
  const reseededClusters = reseedSteps.map(({ z, movedIndices }) => z[movedIndices[0]]);
  const descriptions = [];
  for (const cluster of findEmptyClusters(step)) {
    const isAlreadyDropped = previousStep && !previousStep.mu[cluster];
    if (isAlreadyDropped) continue;
    const sentences = [`Cluster ${cluster + 1} is empty.`];
    if (reseededClusters.includes(cluster)) {
      sentences.push("It will be re-seeded.");
    } else {
      if (state.emptyPolicy === "reseed") {
        sentences.push("Every point is on its mean, so none can fill it.");
      }
      sentences.push(step.mu[cluster] ? "It keeps its old centre." : "It is dropped.");
    }
    descriptions.push(sentences.join(" "));
  }
  return descriptions;
}

/**
 * Describe whether the run converged or cycled, and after how many rounds.
 * @param {Run} run
 */
export function describeTermination({ steps }) {
  const { round, isCycle } = steps[steps.length - 1];
  const roundCount = pluralizeCount(round, "round");
  return isCycle
    ? `After ${roundCount} the run is in a state that it has been in before, so it never converges.`
    : `No point moves: converged after ${roundCount}.`;
}

/** @type {(state: State, step: import("./algorithm.js").Step) => string} */
function describeStepAction(state, { kind, round, movedIndices, z }) {
  const centreNoun = state.distance === "medians" ? "median" : "mean";
  const movedPoints =
    movedIndices.length > MAX_NAMED_MOVED_POINTS
      ? pluralizeCount(movedIndices.length, "point")
      : movedIndices.map((index) => getPointName(state, index)).join(", ");
  switch (kind) {
    case "centres":
      return "The starting centres. No point has a cluster yet.";
    case "assign":
      return "First pass: each point takes its nearest centre.";
    case "reassign": {
      const verb = movedIndices.length > 1 ? "change" : "changes";
      return `Round ${round}, reassign: ${movedPoints} ${verb} cluster. The ${centreNoun}s stay.`;
    }
    case "recentre":
      if (round === 0) return `Each cluster takes its ${centreNoun}.`;
      return `Round ${round}, re-centre: each cluster takes its new ${centreNoun}.`;
    case "reseed":
      return `Re-seed: ${movedPoints} was farthest from its ${centreNoun}, and fills cluster ${z[movedIndices[0]] + 1}.`;
  }
}

/**
 * Write the caption of one half-step.
 * @param {State} state
 * @param {Run} run
 * @param {number} stepIndex
 */
export function describeStep(state, run, stepIndex) {
  const step = run.steps[stepIndex];
  const sentences = [describeStepAction(state, step)];
  if (step.kind === "recentre") sentences.push(...describeEmptyClusters(state, run, stepIndex));
  if (stepIndex === run.steps.length - 1) sentences.push(describeTermination(run));
  return sentences.join(" ");
}
