import assert from "node:assert/strict";
import test from "node:test";
import {
  describeNextDueDate,
  isReviewDue,
  scheduleNextReview,
} from "../../src/lloydlab/practice/views/web/schedule.js";

/** Just before local midnight, when the UTC date differs in western time zones. */
function createLateEvening(date) {
  return new Date(`${date}T23:30`);
}

test("scheduleNextReview uses intervals of 1, 3, 7 and then always 14 days", () => {
  let state = null;
  let today = "2027-02-27";
  for (const expected of ["2027-02-28", "2027-03-03", "2027-03-10", "2027-03-24", "2027-04-07"]) {
    state = scheduleNextReview(state, true, createLateEvening(today));
    assert.equal(state.dueDate, expected);
    today = state.dueDate;
  }
});

test("scheduleNextReview ignores a recall before the due date", () => {
  const state = { streak: 5, dueDate: "2027-04-07" };
  assert.deepEqual(scheduleNextReview(state, true, createLateEvening("2027-04-01")), state);
});

test("scheduleNextReview restarts the intervals after a miss", () => {
  const now = createLateEvening("2027-04-01");
  const missedState = scheduleNextReview({ streak: 5, dueDate: "2027-04-07" }, false, now);
  assert.equal(missedState.dueDate, "2027-04-01");
  assert.equal(scheduleNextReview(missedState, true, now).dueDate, "2027-04-02");
});

test("isReviewDue includes today and excludes tomorrow", () => {
  const now = createLateEvening("2027-04-01");
  assert.equal(isReviewDue({ streak: 1, dueDate: "2027-04-01" }, now), true);
  assert.equal(isReviewDue({ streak: 1, dueDate: "2027-04-02" }, now), false);
});

test("describeNextDueDate describes the earliest date", () => {
  const now = createLateEvening("2027-04-01");
  const states = ["2027-04-15", "2027-04-04"].map((dueDate) => ({ streak: 4, dueDate }));
  assert.equal(describeNextDueDate(states, now), "in 3 days");
  assert.equal(describeNextDueDate([{ streak: 1, dueDate: "2027-04-02" }], now), "tomorrow");
});

test("a prompt reviewed under a clock that ran ahead is due once the clock is corrected", () => {
  const now = createLateEvening("2027-04-01");
  for (const wrongDate of ["2027-04-08", "2028-04-01"]) {
    const state = scheduleNextReview(null, true, createLateEvening(wrongDate));
    assert.equal(isReviewDue(state, now), true);
    assert.equal(scheduleNextReview(state, true, now).dueDate, "2027-04-04");
  }
});

test("isReviewDue tolerates a change of time zone", () => {
  const state = scheduleNextReview(null, true, createLateEvening("2027-04-02"));
  assert.equal(isReviewDue(state, createLateEvening("2027-04-01")), false);
});
