// Checkpoints are the exercises on the way through the book. "Go on with" links to the next one
// that is unfinished. book_extension/checkpoints.py lists them in reading order.
import { queryElement } from "../../../display/web/dom.js";
import { getBookRoot } from "../../../display/web/storage.js";
import {
  isQuestionFinished,
  loadProofState,
  loadResumeLocation,
  loadReviewState,
  saveResumeLocation,
} from "./saved_work.js";

/**
 * @typedef {object} Checkpoint
 * @property {"question" | "cloze" | "writing" | "recall"} type
 * @property {any} target A PartAddress, a proof's name, or a list of prompt IDs.
 * @property {string} label
 * @property {string} pagePath Relative to the book's root.
 * @property {string} sectionId
 * @property {string} [anchor] Replaces `sectionId` in the link.
 * @property {string} pageTitle
 */

// The chapter number and the permalink's "#" that Sphinx adds to a heading.
const HEADING_DECORATION_PATTERN = /^[\d.\s]+|#$/g;

/**
 * Record that the reader is working at `component`, if it is a checkpoint of the site.
 * @param {HTMLElement} component
 */
export function recordResumeLocation(component) {
  const bookRoot = getBookRoot();
  if (!bookRoot || !component.dataset.checkpoint) return;
  const heading = queryElement(document, "article h1").textContent ?? "";
  saveResumeLocation({
    pagePath: location.pathname.slice(bookRoot.pathname.length),
    sectionId: component.closest("section")?.id ?? "",
    title: heading.replace(HEADING_DECORATION_PATTERN, ""),
  });
}

/** @param {Checkpoint} checkpoint */
function isCheckpointFinished({ type, target }) {
  if (type === "question") return isQuestionFinished(target);
  if (type === "cloze") return loadProofState(target).isClozeSubmitted;
  if (type === "writing") return loadProofState(target).checkedCriterionIds.length > 0;
  return target.every(loadReviewState);
}

/**
 * Return the index of the first checkpoint in the section where the reader last worked, or 0.
 * @param {Checkpoint[]} checkpoints
 */
function findResumeIndex(checkpoints) {
  const resumeLocation = loadResumeLocation();
  if (!resumeLocation) return 0;
  // Some hosts serve a page without its extension.
  const pagePaths = [resumeLocation.pagePath, `${resumeLocation.pagePath}.html`];
  const pageCheckpoints = checkpoints.filter(({ pagePath }) => pagePaths.includes(pagePath));
  const inSection = pageCheckpoints.find(({ sectionId }) => sectionId === resumeLocation.sectionId);
  return Math.max(0, checkpoints.indexOf(inSection ?? pageCheckpoints[0]));
}

/**
 * Return the first unfinished checkpoint from where the reader last worked. After the last
 * checkpoint, the search continues with any that they skipped.
 * @param {Checkpoint[]} checkpoints In reading order.
 * @returns {Checkpoint | null}
 */
export function findNextCheckpoint(checkpoints) {
  const resumeIndex = findResumeIndex(checkpoints);
  const candidates = [...checkpoints.slice(resumeIndex), ...checkpoints.slice(0, resumeIndex)];
  return candidates.find((checkpoint) => !isCheckpointFinished(checkpoint)) ?? null;
}
