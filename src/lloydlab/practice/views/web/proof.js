// A proof exercise, with up to three stages: order the lines, fill the blanks, and write it.
import { bindActions, initComponents, queryAll, queryElement } from "../../../display/web/dom.js";
import { watchSavedState } from "../../../display/web/storage_sync.js";
import { recordResumeLocation } from "./checkpoints.js";
import { initClozeStage } from "./cloze_stage.js";
import { initOrderStage } from "./order_stage.js";
import { suppressRepeatedInput } from "./repeated_input.js";
import { deleteProofState, loadProofState, saveProofField } from "./saved_work.js";
import { initWriteStage } from "./write_stage.js";

/** @param {string} proofName */
function hasProofWork(proofName) {
  const { selectedLineIds, optionByBlankId, draftText, checkedCriterionIds } =
    loadProofState(proofName);
  const sequences = [selectedLineIds, Object.keys(optionByBlankId), draftText, checkedCriterionIds];
  return sequences.some((sequence) => sequence.length > 0);
}

/**
 * Delete the work on one proof exercise, if the reader confirms.
 * @param {HTMLElement} component
 * @param {string} proofName
 */
function restartProof(component, proofName) {
  if (!hasProofWork(proofName)) return;
  if (!confirm("Erase your work on this exercise, and start again?")) return;
  deleteProofState(proofName);
  for (const solution of queryAll(component, "details")) solution.open = false;
}

/**
 * Show one stage and hide the others. An unknown `stageId` selects the first.
 * @param {HTMLElement} component
 * @param {string} stageId
 */
function showProofStage(component, stageId) {
  const stages = queryAll(component, ".stage");
  const visibleStage = stages.find((stage) => stage.dataset.stage === stageId) ?? stages[0];
  for (const stage of stages) stage.hidden = stage !== visibleStage;
  for (const button of queryAll(component, "[data-action=selectStage]")) {
    const isCurrent = button.dataset.stage === visibleStage.dataset.stage;
    button.setAttribute("aria-pressed", String(isCurrent));
  }
}

/**
 * @param {HTMLElement} component
 * @param {{name: string, lines: import("./order_grading.js").ProofLines}} data `lines` is present
 *   only if there is an order stage.
 */
function initProofExercise(component, { name, lines }) {
  for (const stage of queryAll(component, ".stage")) {
    if (stage.dataset.stage === "build") initOrderStage(stage, name, lines);
    else if (stage.dataset.stage === "fill") initClozeStage(stage, name);
    else initWriteStage(stage, name);
  }
  suppressRepeatedInput(component);
  for (const eventType of ["click", "input"]) {
    component.addEventListener(eventType, () => {
      if (hasProofWork(name)) recordResumeLocation(component);
    });
  }
  bindActions(component, {
    selectStage(button) {
      saveProofField(name, "stageId", button.dataset.stage ?? "");
      queryElement(component, "[data-action=selectStage][aria-pressed=true]").focus();
    },
    restart: () => restartProof(component, name),
  });
  watchSavedState(
    () => loadProofState(name).stageId,
    (stageId) => showProofStage(component, stageId),
  );
  // The button is not `disabled`, which would lose the focus.
  const restartButton = queryElement(component, "[data-action=restart]");
  watchSavedState(
    () => hasProofWork(name),
    (hasWork) => restartButton.setAttribute("aria-disabled", String(!hasWork)),
  );
}

initComponents("proof", initProofExercise);
