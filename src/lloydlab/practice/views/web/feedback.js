// The status line in which an exercise shows its feedback.
import { queryElement } from "../../../display/web/dom.js";

/**
 * @typedef {object} Feedback
 * @property {"correct" | "incorrect" | "neutral" | ""} verdict Selects the colour of the border.
 *   "neutral" is for hints and for unreadable or incomplete responses. "" has no border.
 * @property {string} messageHtml Must never contain text that the reader typed.
 */

/** @type {Feedback} */
export const EMPTY_FEEDBACK = { verdict: "", messageHtml: "" };

/**
 * Write feedback to the status line.
 * @param {Element} container A part of a problem, or a stage of a proof exercise.
 * @param {Feedback} feedback
 */
export function showFeedback(container, { verdict, messageHtml }) {
  const status = queryElement(container, "[role=status]");
  status.dataset.verdict = verdict;
  status.innerHTML = messageHtml;
}

/**
 * Scroll the status line into the viewport, if it is outside.
 * @param {Element} container A part of a problem, or a stage of a proof exercise.
 */
export function scrollToFeedback(container) {
  queryElement(container, "[role=status]").scrollIntoView({ block: "nearest" });
}
