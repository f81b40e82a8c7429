// The exercises' entries in the saved work, whose format is released: see docs/saved-work.md.
// Stored names (`place`, `given`, `ticks`...) are translated here. Each function writes only the
// field that the reader changed.
import { loadSavedWork, saveField } from "../../../display/web/storage.js";

/**
 * @typedef {{pagePath: string, sectionId: string, title: string}} ResumeLocation
 * @typedef {{value: string, isSubmitted: boolean}} QuizResponse
 * @typedef {{streak: number, dueDate: string}} ReviewState
 */

/**
 * @typedef {object} PartAddress Identifies one part of one problem.
 * @property {string} quizName
 * @property {string} problemId
 * @property {number} partIndex
 * @property {string} promptHash Changes when the part's prompt is reworded.
 */

/**
 * @typedef {object} ProofState
 * @property {string} stageId The visible stage, or "" for the first.
 * @property {string[]} selectedLineIds In the reader's order.
 * @property {boolean} isOrderSubmitted
 * @property {Record<string, string>} optionByBlankId
 * @property {boolean} isClozeSubmitted
 * @property {string} draftText
 * @property {string[]} checkedCriterionIds
 */

/** @type {Record<keyof ProofState, string>} */
const STORED_PROOF_FIELD_NAMES = {
  stageId: "stage",
  selectedLineIds: "order",
  isOrderSubmitted: "checked",
  optionByBlankId: "blanks",
  isClozeSubmitted: "marked",
  draftText: "text",
  checkedCriterionIds: "ticks",
};

/**
 * Return the location of the checkpoint that the reader last worked on, if any.
 * @returns {ResumeLocation | null}
 */
export function loadResumeLocation() {
  const entry = loadSavedWork().place;
  if (!entry) return null;
  return { pagePath: entry.page, sectionId: entry.section ?? "", title: entry.title ?? "" };
}

/** @param {ResumeLocation} resumeLocation */
export function saveResumeLocation({ pagePath, sectionId, title }) {
  saveField(["place"], { page: pagePath, section: sectionId, title });
}

/**
 * Return the ID of the problem that a quiz last showed.
 * @param {string} quizName
 * @returns {string | undefined}
 */
export function loadCurrentProblemId(quizName) {
  return loadSavedWork()[`quiz:${quizName}`]?.variant;
}

/**
 * @param {string} quizName
 * @param {string} problemId
 */
export function saveCurrentProblemId(quizName, problemId) {
  saveField([`quiz:${quizName}`, "variant"], problemId);
}

/**
 * Return whether the reader has answered an inline question, or has skipped it.
 * @param {PartAddress} address
 */
export function isQuestionFinished(address) {
  const isSkipped = loadSavedWork()[`quiz:${address.quizName}`]?.skipped ?? false;
  return isSkipped || loadQuizResponse(address) !== null;
}

/** @param {string} quizName */
export function saveQuestionSkipped(quizName) {
  saveField([`quiz:${quizName}`, "skipped"], true);
}

/** @param {PartAddress} address */
function loadStoredResponse({ quizName, problemId, partIndex }) {
  return loadSavedWork()[`quiz:${quizName}`]?.answers?.[problemId]?.[partIndex];
}

/**
 * Return the reader's response to a part, unless it was given to another wording of the prompt.
 * @param {PartAddress} address
 * @returns {QuizResponse | null}
 */
export function loadQuizResponse(address) {
  const response = loadStoredResponse(address);
  if (!response) return null;
  const isReworded = "prompt" in response && response.prompt !== address.promptHash;
  if (isReworded) return null;
  return { value: response.given, isSubmitted: response.checked };
}

/**
 * @param {PartAddress} address
 * @param {QuizResponse} response
 */
export function saveQuizResponse(address, { value, isSubmitted }) {
  const { quizName, problemId, partIndex, promptHash } = address;
  const path = [`quiz:${quizName}`, "answers", problemId, String(partIndex)];
  saveField(path, { given: value, checked: isSubmitted, prompt: promptHash });
}

/**
 * Add the prompt's hash to a response from release 0.3, so that a later rewording is detected.
 * @param {PartAddress} address
 */
export function migrateQuizResponse(address) {
  const response = loadStoredResponse(address);
  if (!response || "prompt" in response) return;
  saveQuizResponse(address, { value: response.given, isSubmitted: response.checked });
}

/**
 * @param {string} proofName
 * @returns {ProofState}
 */
export function loadProofState(proofName) {
  const entry = loadSavedWork()[`proof:${proofName}`] ?? {};
  return {
    stageId: entry.stage ?? "",
    selectedLineIds: entry.order ?? [],
    isOrderSubmitted: entry.checked ?? false,
    optionByBlankId: entry.blanks ?? {},
    isClozeSubmitted: entry.marked ?? false,
    draftText: entry.text ?? "",
    checkedCriterionIds: entry.ticks ?? [],
  };
}

/**
 * @template {keyof ProofState} Field
 * @param {string} proofName
 * @param {Field} fieldName
 * @param {ProofState[Field]} value
 */
export function saveProofField(proofName, fieldName, value) {
  saveField([`proof:${proofName}`, STORED_PROOF_FIELD_NAMES[fieldName]], value);
}

/**
 * @param {string} proofName
 * @param {string} blankId
 * @param {string} option
 */
export function saveBlankOption(proofName, blankId, option) {
  saveField([`proof:${proofName}`, "blanks", blankId], option);
}

/** @param {string} proofName */
export function deleteProofState(proofName) {
  saveField([`proof:${proofName}`], undefined);
}

/**
 * Return the schedule of a recall prompt, or null if it has never been reviewed.
 * @param {string} promptId
 * @returns {ReviewState | null}
 */
export function loadReviewState(promptId) {
  const entry = loadSavedWork()[`recall:${promptId}`];
  if (!entry) return null;
  return { streak: entry.streak, dueDate: entry.due };
}

/**
 * @param {string} promptId
 * @param {ReviewState} reviewState
 */
export function saveReviewState(promptId, { streak, dueDate }) {
  saveField([`recall:${promptId}`], { streak, due: dueDate });
}
