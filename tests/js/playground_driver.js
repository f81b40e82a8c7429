// Runs playground links for tests/unit/test_playground_logic.py.
// stdin: {links, useCyclingCentre?}. stdout: {steps, termination, pythonScript} for each link.
import { json } from "node:stream/consumers";

import { describeTermination } from "../../src/lloydlab/playground/web/descriptions.js";
import { DISTANCES, hasSquaredCost } from "../../src/lloydlab/playground/web/distances.js";
import { decodeLink } from "../../src/lloydlab/playground/web/link.js";
import { generatePythonScript } from "../../src/lloydlab/playground/web/python_export.js";
import { computeRun } from "../../src/lloydlab/playground/web/state.js";
import "./playground_helpers.js";

/** Reflect the first member about 9/2, which makes a run cycle. */
function computeCyclingCentre(members) {
  return { sum: members[0].map((value) => 9n - value), count: 1n };
}

function serializeCentre(centre, scale) {
  if (!centre) return null;
  return centre.sum.map((numerator) => `${numerator}/${centre.count * scale}`);
}

function runLink(link) {
  const state = decodeLink(link);
  const run = computeRun(state);
  const costScale = hasSquaredCost(state.distance) ? run.scale ** 2n : run.scale;
  const labelledSteps = run.steps.filter((step) => step.z.length > 0);
  const steps = labelledSteps.map(({ z, mu, cost }) => ({
    labels: z,
    centres: mu.map((centre) => serializeCentre(centre, run.scale)),
    cost: `${cost.numerator}/${cost.denominator * costScale}`,
  }));
  return {
    steps,
    termination: describeTermination(run),
    pythonScript: generatePythonScript(state),
  };
}

const { links, useCyclingCentre } = await json(process.stdin);
if (useCyclingCentre) DISTANCES.manhattan.computeCentre = computeCyclingCentre;
process.stdout.write(JSON.stringify(links.map(runLink)));
