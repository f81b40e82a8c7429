// The spaced-repetition schedule. A date is a string such as "2027-01-31" in the reader's time
// zone, so dates can be compared and sorted as strings.

/** @typedef {import("./saved_work.js").ReviewState} ReviewState */

// Indexed by the streak after the review. The last interval repeats.
const REVIEW_INTERVALS_DAYS = [0, 1, 3, 7, 14];
const MILLISECONDS_PER_DAY = 24 * 60 * 60 * 1000;
const TIME_ZONE_TOLERANCE_DAYS = 1; // after travelling west, the last review can be "tomorrow"

/** @param {number} timestamp */
function formatUtcDate(timestamp) {
  const [date] = new Date(timestamp).toISOString().split("T");
  return date;
}

/** @param {Date} now */
function getLocalDate(now) {
  return formatUtcDate(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/**
 * @param {string} date
 * @param {number} dayCount
 */
function addDays(date, dayCount) {
  return formatUtcDate(Date.parse(date) + dayCount * MILLISECONDS_PER_DAY);
}

/** @param {number} streak */
function getReviewIntervalDays(streak) {
  return REVIEW_INTERVALS_DAYS[Math.min(streak, REVIEW_INTERVALS_DAYS.length - 1)];
}

/**
 * Return the date of the review that produced `state`.
 * @param {ReviewState} state
 */
export function getLastReviewDate({ streak, dueDate }) {
  return addDays(dueDate, -getReviewIntervalDays(streak));
}

/**
 * Return whether a prompt is due. One whose last review lies in the future was reviewed under a
 * wrong clock, and is also due.
 * @param {ReviewState} state
 * @param {Date} now
 */
export function isReviewDue(state, now = new Date()) {
  const today = getLocalDate(now);
  if (state.dueDate <= today) return true;
  return getLastReviewDate(state) > addDays(today, TIME_ZONE_TOLERANCE_DAYS);
}

/**
 * Return a prompt's state after a review. A miss resets the streak and makes it due today.
 * Recalling it before it is due changes nothing.
 * @param {ReviewState | null} state Null for a prompt that has never been reviewed.
 * @param {boolean} wasRecalled
 * @param {Date} now
 * @returns {ReviewState}
 */
export function scheduleNextReview(state, wasRecalled, now = new Date()) {
  if (wasRecalled && state && !isReviewDue(state, now)) return state;
  const streak = wasRecalled ? (state?.streak ?? 0) + 1 : 0;
  return { streak, dueDate: addDays(getLocalDate(now), getReviewIntervalDays(streak)) };
}

/**
 * Describe the earliest due date of prompts that are not yet due, as "tomorrow" or "in 3 days".
 * @param {ReviewState[]} states
 * @param {Date} now
 */
export function describeNextDueDate(states, now = new Date()) {
  const [earliestDate] = states.map((state) => state.dueDate).sort();
  const milliseconds = Date.parse(earliestDate) - Date.parse(getLocalDate(now));
  const dayCount = milliseconds / MILLISECONDS_PER_DAY;
  return dayCount > 1 ? `in ${dayCount} days` : "tomorrow";
}
