// The playground's entries in the saved work, which docs/saved-work.md specifies.
// Their stored field names are translated here.
import { loadSavedWork, saveField } from "../../display/web/storage.js";
import { migrateDraft } from "./draft_migration.js";
import { START_PARSERS } from "./parser/start.js";

/**
 * @typedef {object} SavedDraft
 * @property {string} problemLink The problem that was displayed beside the draft.
 * @property {string} resetLink The problem that Reset returns to.
 * @property {import("./parser/draft.js").Draft} draft
 */

/** @returns {string[]} The ids of the completed challenges. */
export function loadCompletedChallenges() {
  return loadSavedWork().challenges ?? [];
}

/** @param {string[]} challengeIds Added to those that are already saved. */
export function saveCompletedChallenges(challengeIds) {
  const allIds = new Set([...loadCompletedChallenges(), ...challengeIds]);
  saveField(["challenges"], [...allIds]);
}

/**
 * @param {string} entryName
 * @returns {SavedDraft | null}
 */
function loadDraftEntry(entryName) {
  const entry = loadSavedWork()[entryName];
  if (!entry) return null;
  const { texts, startKind, table = {} } = entry;
  const draft = Object.hasOwn(START_PARSERS, startKind)
    ? { pointsText: texts[0], startText: texts[1], startKind, table }
    : migrateDraft(texts, entry.choices[0], entry.question);
  return { problemLink: entry.question, resetLink: entry.home, draft };
}

/**
 * @param {string} entryName
 * @param {SavedDraft} savedDraft
 */
function saveDraftEntry(entryName, { problemLink, resetLink, draft }) {
  saveField([entryName], {
    // Version 1 requires these two fields, which only release 0.3 sets.
    choices: [{}, {}],
    leftOver: false,
    ...loadSavedWork()[entryName], // preserves unknown fields
    question: problemLink,
    home: resetLink,
    texts: [draft.pointsText, draft.startText],
    startKind: draft.startKind,
    table: draft.table,
  });
}

/** Return the draft that was last changed, in any tab. */
export function loadLatestDraft() {
  return loadDraftEntry("playground");
}

/** @param {SavedDraft} savedDraft */
export function saveLatestDraft(savedDraft) {
  saveDraftEntry("playground", savedDraft);
}

/**
 * Return the draft beside a problem that has not been accepted. No link can hold such text.
 * @param {string} problemLink
 */
export function loadPendingDraft(problemLink) {
  return loadDraftEntry(`playground:${problemLink}`);
}

/** @param {SavedDraft} savedDraft */
export function savePendingDraft(savedDraft) {
  saveDraftEntry(`playground:${savedDraft.problemLink}`, savedDraft);
}

/** @param {string} problemLink */
export function deletePendingDraft(problemLink) {
  saveField([`playground:${problemLink}`], undefined);
}

/** Return the link of the problem that the reader last worked on, if its draft is pending. */
export function loadUnfinishedLink() {
  const latestDraft = loadLatestDraft();
  return latestDraft ? loadPendingDraft(latestDraft.problemLink)?.problemLink : undefined;
}
