import assert from "node:assert/strict";
import test from "node:test";
import { gradeAnswer } from "../../src/lloydlab/practice/views/web/answer_grading.js";

function createNumericKey(fraction, mistakes = []) {
  const [numerator, denominator = "1"] = fraction.split("/");
  return { answer: [numerator, denominator], explanation: "", mistakes };
}

// Each case is the answer, the expected verdict, and the responses that must receive it.
const NUMERIC_CASES = [
  ["14", "correct", ["14", "14.0", " 14 ", "+14", "28/2", "14,00", "14.", "１４"]],
  ["14", "correct", ["14.000000000000002"]],
  ["14", "incorrect", ["15", "-14", "14.01", "14.001", "1/14", "14.000000001000"]],
  ["34/3", "correct", [" 34/3 ", "34 / 3", "11.33", "11,33", "11.333", "11.333333333333334"]],
  ["34/3", "incorrect", ["11", "11.3", "11.34", "11.330"]],
  ["1/8", "correct", [".125", "0.13", "0,12", "⅛"]],
  ["-1/1000", "correct", ["0.00", "-0.00", "-0.001"]],
  ["-1/1000", "incorrect", ["0", "0.000", "-0.01"]],
  ["11/2", "neutral", ["", "abc", "1/0", "5 3/2", "1e1", "3+2", "1.2.3", ".", "<b>"]],
  ["20/3", "correct", ["6 2/3", "6  2 / 3", "6⅔", "6 ⅔"]],
  ["-3/2", "correct", ["-1 1/2", "−1½"]],
  ["18", "neutral", ["18,000", "１８，０００"]],
  ["18", "correct", ["18.000", "18,00"]],
  ["32", "neutral", ["3²", "2⁵", "3₂", "③2"]],
  ["2187", "neutral", ["2,187", "2.187", "2 187"]],
];

for (const [answer, expectedVerdict, responses] of NUMERIC_CASES) {
  test(`gradeAnswer for ${answer} returns "${expectedVerdict}" on ${responses.join(" | ")}`, () => {
    for (const response of responses) {
      const { verdict } = gradeAnswer(createNumericKey(answer), response);
      assert.equal(verdict, expectedVerdict, `response "${response}"`);
    }
  });
}

test("gradeAnswer reports an incorrect last digit", () => {
  assert.match(gradeAnswer(createNumericKey("32/3"), "10.66").messageHtml, /last digit is off/);
});

test("gradeAnswer reports too few decimal places", () => {
  assert.match(gradeAnswer(createNumericKey("32/3"), "10.7").messageHtml, /more decimal places/);
});

test("gradeAnswer returns the feedback for a known mistake", () => {
  const answerKey = createNumericKey("14", [[["14", "3"], "That is the mean."]]);
  assert.equal(gradeAnswer(answerKey, "4.67").messageHtml, "Not right. That is the mean.");
});
