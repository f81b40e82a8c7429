import assert from "node:assert/strict";
import { test } from "node:test";

import { decodeLink } from "../../src/lloydlab/playground/web/link.js";
import { buildSolution, formatSolutionAsText } from "../../src/lloydlab/playground/web/solution.js";
import { computeRun } from "../../src/lloydlab/playground/web/state.js";
import "./playground_helpers.js";

const RISING_PROBLEM = "points=0;5;6;7;9;9&labels=1,1,1,1,2,2";

function getSolutionLines(parameters) {
  const state = decodeLink(`v=1&${parameters}`);
  return formatSolutionAsText(buildSolution(state, computeRun(state))).split("\n");
}

test("buildSolution reports a rising cost in its answer", () => {
  const lines = getSolutionLines(`${RISING_PROBLEM}&distance=manhattan`);
  assert.equal(lines[0], "Answer");
  assert.ok(lines.slice(0, 6).includes("The cost rises in round 1."));
});

test("buildSolution gives a round's distance table, means, R, I and L", () => {
  const lines = getSolutionLines(`${RISING_PROBLEM}&distance=manhattan`);
  const roundLines = lines.slice(lines.indexOf("Round 1"));
  assert.deepEqual(roundLines.slice(2, 4), ["Point\tμ₁ 9/2\tμ₂ 9\tCluster", "x₁ 0\t9/2 *\t9\t1"]);
  const totals = roundLines.slice(12, 15).map((line) => line.split(" = ").at(-1));
  assert.deepEqual(totals, ["9", "17/2", "10"]);
  assert.ok(lines.includes("Cluster 1: {x₁, x₂, x₃}, μ₁ = 11 ÷ 3 = 11/3"));
});

for (const [distance, verdict] of [
  ["medians", "The theorem still applies"],
  ["manhattan", "The theorem does not apply"],
]) {
  test(`buildSolution says once whether the theorem applies to ${distance}`, () => {
    const lines = getSolutionLines(`${RISING_PROBLEM}&distance=${distance}`);
    const verdicts = lines.filter((line) => /theorem/.test(line)).map((line) => line.split(":")[0]);
    assert.deepEqual(verdicts, [verdict]);
  });
}

test("buildSolution shows a decimal problem in decimals, and marks those that are rounded", () => {
  const lines = getSolutionLines("points=0.1;0.2;0.4;7.5&labels=1,1,1,2");
  assert.doesNotMatch(lines.join("\n"), /\//);
  // The mean is 7/30, and F is (16 + 1 + 25) / 900.
  assert.ok(lines[1].endsWith("F ≈ 0.046667."));
  assert.ok(lines.includes("Cluster 1: {x₁, x₂, x₃}, μ₁ = 0.7 ÷ 3 ≈ 0.23333"));
  assert.ok(lines.includes("F = ≈0.017778 + ≈0.0011111 + ≈0.027778 + 0 ≈ 0.046667"));
  assert.ok(lines.includes("Cluster 2: {x₄}, μ₂ = 7.5"));
});

test("buildSolution shows a decimal problem in fractions on request", () => {
  const lines = getSolutionLines("points=0.1;0.2;0.4;7.5&labels=1,1,1,2&show=fractions");
  assert.ok(lines[1].endsWith("F = 7/150 ≈ 0.046667."));
});

test("buildSolution rounds Euclidean distances and marks ties", () => {
  const lines = getSolutionLines("points=0,0;1,1;1000,1&centres=0,0;0,2&distance=euclidean");
  assert.ok(lines.includes("x₁ (0, 0)\t0 *\t2\t1"));
  assert.ok(lines.includes("x₂ (1, 1)\t≈1.41 *\t≈1.41 *\t1"));
});

test("buildSolution adds decimal places to distinguish close Euclidean distances", () => {
  const lines = getSolutionLines("points=1000,0;0,1&centres=0,0;0,1&distance=euclidean");
  assert.ok(lines.includes("x₁ (1000, 0)\t1000 *\t≈1000.0005\t1"));
});
