import assert from "node:assert/strict";
import test from "node:test";
import {
  getNextLineHint,
  gradeLineOrder,
} from "../../src/lloydlab/practice/views/web/order_grading.js";

const LINES = {
  premise: { summary: "the premise", prerequisites: [], error: "" },
  conclusion: { summary: "the conclusion", prerequisites: ["premise"], error: "" },
  distractor: { summary: "", prerequisites: [], error: "It is false." },
};

test("gradeLineOrder counts the missing lines", () => {
  assert.equal(gradeLineOrder(LINES, []).messageHtml, "The proof needs 2 lines.");
  assert.equal(
    gradeLineOrder(LINES, ["premise"]).messageHtml,
    "Right so far. The proof needs 1 more line.",
  );
});

test("gradeLineOrder returns the index of the first incorrect line", () => {
  assert.equal(gradeLineOrder(LINES, ["conclusion", "distractor"]).errorIndex, 0);
  assert.equal(gradeLineOrder(LINES, ["premise", "distractor"]).errorIndex, 1);
});

test("getNextLineHint describes the line after the correct prefix", () => {
  assert.deepEqual(getNextLineHint(LINES, ["premise", "distractor", "conclusion"]), {
    lineId: "conclusion",
    messageHtml: "As line 2, you need the conclusion.",
  });
});

test("getNextLineHint suggests no line for a complete proof", () => {
  assert.deepEqual(getNextLineHint(LINES, ["premise", "conclusion"]), {
    lineId: null,
    messageHtml: "Right. That is a complete proof.",
  });
});
