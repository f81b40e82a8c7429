import assert from "node:assert/strict";
import { test } from "node:test";

import { computeVoronoiSpans } from "../../src/lloydlab/playground/web/voronoi.js";
import { createRandom } from "./playground_helpers.js";

const BOUNDS = { left: 0, top: 0, right: 150, bottom: 40 };
const TRIAL_COUNT = 20;

function findNearestCentre(centres, x, y, power) {
  const distances = centres.map(
    ([cx, cy]) => Math.abs(x - cx) ** power + Math.abs(y - cy) ** power,
  );
  return distances.indexOf(Math.min(...distances));
}

for (const [distanceName, power] of [
  ["Manhattan", 1],
  ["Euclidean", 2],
]) {
  test(`computeVoronoiSpans assigns each pixel once to its nearest centre: ${distanceName}`, () => {
    const { drawFloat } = createRandom(0);
    for (let trial = 0; trial < TRIAL_COUNT; trial++) {
      const drawCentre = () => [BOUNDS.right * drawFloat(), BOUNDS.bottom * drawFloat()];
      const centres = Array.from({ length: 2 + (trial % 5) }, drawCentre);
      const coverCounts = Array(BOUNDS.right * BOUNDS.bottom).fill(0);
      for (const [cluster, spans] of computeVoronoiSpans(centres, BOUNDS, power === 1).entries()) {
        for (const { left, right, y } of spans) {
          for (let x = left; x < right; x++) {
            assert.equal(cluster, findNearestCentre(centres, x, y, power));
            coverCounts[y * BOUNDS.right + x]++;
          }
        }
      }
      assert.deepEqual(new Set(coverCounts), new Set([1]));
    }
  });
}
