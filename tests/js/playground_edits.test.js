import assert from "node:assert/strict";
import { test } from "node:test";

import { transferLabels } from "../../src/lloydlab/playground/web/edits.js";

function toPoints(values) {
  return values.map((value) => [String(value)]);
}

for (const [change, values, expectedLabels] of [
  ["a deletion", [0, 3, 10, 12], [0, 0, 1, 0]],
  ["two modifications", [0, 21, 30, 10, 12], [0, 1, 0, 1, 0]],
  ["an insertion", [9, 0, 2, 3, 10, 12], [1, 0, 1, 0, 1, 0]],
]) {
  test(`transferLabels keeps each point's label after ${change}`, () => {
    const state = { points: toPoints([0, 2, 3, 10, 12]), labels: [0, 1, 0, 1, 0] };
    assert.deepEqual(transferLabels(state, toPoints(values)), expectedLabels);
  });
}
