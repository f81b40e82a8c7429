// The "Write" stage of a proof exercise: a text area and a self-assessment checklist.
import { queryAll, queryElement } from "../../../display/web/dom.js";
import { watchSavedState } from "../../../display/web/storage_sync.js";
import { showFeedback } from "./feedback.js";
import { loadProofState, saveProofField } from "./saved_work.js";

/**
 * Show the saved text and checkboxes, and save each change.
 * @param {HTMLElement} stage
 * @param {string} proofName
 */
export function initWriteStage(stage, proofName) {
  const textArea = queryElement(stage, "textarea");
  const checkboxes = queryAll(stage, "input");

  function loadCheckedIds() {
    return loadProofState(proofName).checkedCriterionIds;
  }

  /** @param {string} draftText */
  function renderDraft(draftText) {
    if (textArea.value !== draftText) textArea.value = draftText; // assigning resets the caret
  }

  /** @param {string[]} checkedIds */
  function renderChecklist(checkedIds) {
    for (const checkbox of checkboxes) checkbox.checked = checkedIds.includes(checkbox.value);
    const score = checkboxes.filter((checkbox) => checkbox.checked).length;
    if (score > 0) queryElement(stage, "details").open = true;
    showFeedback(stage, { verdict: "", messageHtml: `${score} of ${checkboxes.length}` });
  }

  /** @param {HTMLInputElement} checkbox */
  function saveCheckbox(checkbox) {
    const checkedIds = new Set(loadCheckedIds());
    if (checkbox.checked) checkedIds.add(checkbox.value);
    else checkedIds.delete(checkbox.value);
    saveProofField(proofName, "checkedCriterionIds", [...checkedIds]);
  }

  textArea.addEventListener("input", () => saveProofField(proofName, "draftText", textArea.value));
  for (const checkbox of checkboxes) {
    checkbox.addEventListener("input", () => saveCheckbox(checkbox));
  }
  watchSavedState(() => loadProofState(proofName).draftText, renderDraft);
  watchSavedState(loadCheckedIds, renderChecklist);
}
