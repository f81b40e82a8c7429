import assert from "node:assert/strict";
import { test } from "node:test";

import { findCompletedChallenges } from "../../src/lloydlab/playground/web/challenges.js";
import { decodeLink } from "../../src/lloydlab/playground/web/link.js";
import { computeRun } from "../../src/lloydlab/playground/web/state.js";
import "./playground_helpers.js";

const SEVEN_POINTS_FIVE_ROUNDS = "points=8;11;12;16;19;24;39&centres=8;11;12";

function findChallengesForLink(parameters, examples = []) {
  const state = decodeLink(`v=1&${parameters}`);
  return findCompletedChallenges(state, computeRun(state), examples);
}

for (const [challengeId, parameters] of [
  ["empty", "points=3;4;10;11&centres=0;7;14"],
  ["equal", "points=-1;-1;0;1;1&labels=1,2,2,2,3"],
  ["slow", "points=1,2;2,3;7,4;6,2;5,2;3,2;8,10;10,0&centres=1,2;2,3;7,4"],
]) {
  test(`findCompletedChallenges detects "${challengeId}"`, () => {
    assert.deepEqual(findChallengesForLink(parameters), [challengeId]);
  });
}

test('findCompletedChallenges detects "costs" at the second final cost', () => {
  const rectangle = "points=0,0;0,1;3,0;3,1";
  assert.deepEqual(findChallengesForLink(`${rectangle}&labels=1,2,1,2`), []);
  assert.deepEqual(findChallengesForLink(`${rectangle}&labels=1,1,2,2`), ["costs"]);
});

test("findCompletedChallenges compares costs only for equal K, counting empty clusters", () => {
  const problem = "points=0;1;7;9&empty=drop";
  assert.deepEqual(findChallengesForLink(`${problem}&labels=1,1,2,2`), []);
  assert.deepEqual(findChallengesForLink(`${problem}&labels=1,1,1,1&k=3`), []);
  assert.deepEqual(findChallengesForLink(`${problem}&labels=1,2,3,3`), ["costs"]);
});

test('findCompletedChallenges requires exactly eight points for "slow"', () => {
  const state = decodeLink(`v=1&${SEVEN_POINTS_FIVE_ROUNDS}`);
  const run = computeRun(state);
  assert.equal(run.steps.at(-1).round, 5);
  assert.ok(!findCompletedChallenges(state, run, []).includes("slow"));
});

test("findCompletedChallenges excludes an example until its points or start change", () => {
  const example = "points=3;4;10;21&centres=0;7;14";
  const examples = [decodeLink(`v=1&${example}`)];
  const emptying = "points=3;4;10;11&centres=0;7;14";
  assert.ok(findChallengesForLink(emptying, examples).includes("empty"));
  examples.push(decodeLink(`v=1&${emptying}`));
  assert.deepEqual(findChallengesForLink(emptying, examples), []);
  assert.deepEqual(findChallengesForLink(`${emptying}&empty=drop&names=a;b;c;d`, examples), []);
});
