import assert from "node:assert/strict";
import test from "node:test";
import { mergeSavedWork } from "../../src/lloydlab/practice/views/web/merge_work.js";

function createQuizEntry(givenByPart) {
  const parts = Object.entries(givenByPart).map(([index, given]) => [
    index,
    { given, checked: true },
  ]);
  return { answers: { question: Object.fromEntries(parts) } };
}

test("mergeSavedWork combines work that does not overlap, without a conflict", () => {
  const local = {
    "proof:exam": { text: "Let F", ticks: ["a"], blanks: { x: "t" }, stage: "fill" },
    "quiz:q": createQuizEntry({ 0: "1" }),
    challenges: ["empty"],
  };
  const imported = {
    "proof:exam": { text: "Let F be", ticks: ["b"], blanks: { y: "<" }, stage: "write" },
    "quiz:q": createQuizEntry({ 1: "2" }),
    challenges: ["slow"],
    unknownEntry: 1,
  };
  assert.deepEqual(mergeSavedWork(local, imported, "local"), {
    work: {
      "proof:exam": {
        text: "Let F be",
        ticks: ["a", "b"],
        blanks: { x: "t", y: "<" },
        stage: "fill",
      },
      "quiz:q": createQuizEntry({ 0: "1", 1: "2" }),
      challenges: ["empty", "slow"],
      unknownEntry: 1,
    },
    conflicts: [],
  });
});

test("mergeSavedWork reports each conflict and takes the preferred side", () => {
  const sides = {
    local: {
      "proof:exam": { text: "one", order: ["a", "b"], blanks: { x: "t" } },
      "quiz:q": createQuizEntry({ 0: "1" }),
    },
    imported: {
      "proof:exam": { text: "two", order: ["b"], blanks: { x: "t+1" } },
      "quiz:q": createQuizEntry({ 0: "2" }),
    },
  };
  for (const side of ["local", "imported"]) {
    assert.deepEqual(mergeSavedWork(sides.local, sides.imported, side), {
      work: sides[side],
      conflicts: ["written proof", "built proof", "blank", "answer"],
    });
  }
});

test("mergeSavedWork keeps the later review, even if its due date is earlier", () => {
  const recalledOnFirst = { "recall:rule": { streak: 4, due: "2027-01-15" } };
  const missedOnThird = { "recall:rule": { streak: 0, due: "2027-01-03" } };
  assert.deepEqual(mergeSavedWork(recalledOnFirst, missedOnThird, "local").work, missedOnThird);
  assert.deepEqual(mergeSavedWork(missedOnThird, recalledOnFirst, "local").work, missedOnThird);
});
