// The "Fill in" stage of a proof exercise: choose an option for each blank.
import { bindBlanks, getSelectedOption, selectOption } from "../../../display/web/cloze.js";
import { bindActions, queryAll, queryElement } from "../../../display/web/dom.js";
import { watchSavedState } from "../../../display/web/storage_sync.js";
import { EMPTY_FEEDBACK, scrollToFeedback, showFeedback } from "./feedback.js";
import { loadProofState, saveBlankOption, saveProofField } from "./saved_work.js";

/** @param {HTMLElement} blank */
function isBlankEmpty(blank) {
  return getSelectedOption(blank) === "";
}

/** @param {HTMLElement} blank */
function isBlankIncorrect(blank) {
  return !isBlankEmpty(blank) && getSelectedOption(blank) !== blank.dataset.answer;
}

/** @param {HTMLElement} blank */
function isBlankTooWeak(blank) {
  const weakOptions = JSON.parse(blank.dataset.weak ?? "[]");
  return isBlankIncorrect(blank) && weakOptions.includes(getSelectedOption(blank));
}

/**
 * @param {HTMLElement[]} blanks
 * @returns {import("./feedback.js").Feedback}
 */
function gradeBlanks(blanks) {
  const weakCount = blanks.filter(isBlankTooWeak).length;
  const falseCount = blanks.filter(isBlankIncorrect).length - weakCount;
  const emptyCount = blanks.filter(isBlankEmpty).length;
  const sentences = [];
  if (falseCount > 0) sentences.push(`Wrong: ${falseCount} of ${blanks.length}.`);
  if (weakCount > 0) sentences.push(`True, but too weak: ${weakCount} of ${blanks.length}.`);
  if (emptyCount > 0) sentences.push(`Still empty: ${emptyCount}.`);
  if (sentences.length > 0) {
    return { verdict: falseCount > 0 ? "incorrect" : "neutral", messageHtml: sentences.join(" ") };
  }
  return { verdict: "correct", messageHtml: "Right. Every blank is filled correctly." };
}

/**
 * Show the saved options, and bind the stage's blanks and buttons.
 * @param {HTMLElement} stage
 * @param {string} proofName
 */
export function initClozeStage(stage, proofName) {
  const blanks = queryAll(stage, ".blank");

  function loadClozeState() {
    const { optionByBlankId, isClozeSubmitted } = loadProofState(proofName);
    return { optionByBlankId, isClozeSubmitted };
  }

  /** @param {ReturnType<typeof loadClozeState>} state */
  function render({ optionByBlankId, isClozeSubmitted }) {
    for (const blank of blanks) selectOption(blank, optionByBlankId[blank.dataset.id ?? ""] ?? "");
    showFeedback(stage, isClozeSubmitted ? gradeBlanks(blanks) : EMPTY_FEEDBACK);
    // While the reader edits, the last check's hints stay, so that the layout does not shift.
    const isEditing = !isClozeSubmitted && !blanks.every(isBlankEmpty);
    if (isEditing) return;
    for (const blank of blanks) blank.classList.toggle("wrong", isBlankIncorrect(blank));
    for (const line of queryAll(stage, "li")) {
      queryElement(line, ".cloze-hint").hidden = !line.querySelector(".wrong");
    }
  }

  /** @param {HTMLElement} blank */
  function handleBlankChange(blank) {
    const option = getSelectedOption(blank);
    blank.classList.remove("wrong");
    saveProofField(proofName, "isClozeSubmitted", false);
    saveBlankOption(proofName, blank.dataset.id ?? "", option);
  }

  function checkBlanks() {
    saveProofField(proofName, "isClozeSubmitted", true);
    // Focusing scrolls to the blank, which may be far outside the viewport.
    const firstIncorrectBlank = blanks.find(isBlankIncorrect);
    if (firstIncorrectBlank) firstIncorrectBlank.focus();
    else scrollToFeedback(stage);
  }

  bindBlanks(stage, handleBlankChange);
  bindActions(stage, { checkBlanks });
  watchSavedState(loadClozeState, render);
}
