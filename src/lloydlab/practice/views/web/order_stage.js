// The "Build" stage of a proof exercise: select lines and put them in order (a Parsons problem).
// A selected line also stays in the list of available lines, so that this list never shifts.
import { bindActions, createElement, queryElement } from "../../../display/web/dom.js";
import { watchSavedState } from "../../../display/web/storage_sync.js";
import { EMPTY_FEEDBACK, scrollToFeedback, showFeedback } from "./feedback.js";
import { getNextLineHint, gradeLineOrder } from "./order_grading.js";
import { loadProofState, saveProofField } from "./saved_work.js";

/**
 * @param {HTMLElement} stage
 * @param {string} lineId
 */
function queryAvailableLine(stage, lineId) {
  return queryElement(stage, `.available-lines [data-line="${lineId}"]`);
}

/** @param {HTMLElement} button */
function getButtonLineId(button) {
  return button.closest("li")?.dataset.line ?? "";
}

/**
 * @param {HTMLElement} stage
 * @param {import("./order_grading.js").ProofLines} lines
 * @param {string[]} selectedIds
 * @param {boolean} isSubmitted Whether to grade the order.
 */
function renderOrderStage(stage, lines, selectedIds, isSubmitted) {
  for (const lineId of Object.keys(lines)) {
    const item = queryAvailableLine(stage, lineId);
    const isSelected = selectedIds.includes(lineId);
    const lineNumber = selectedIds.indexOf(lineId) + 1;
    queryElement(item, ".line-number").textContent = isSelected ? String(lineNumber) : "";
    queryElement(item, "button").setAttribute("aria-pressed", String(isSelected));
  }
  const feedback = isSubmitted ? gradeLineOrder(lines, selectedIds) : null;
  const controlsHtml = queryElement(stage, "template").innerHTML;
  const selectedItems = selectedIds.map((lineId, index) => {
    const textHtml = queryElement(queryAvailableLine(stage, lineId), ".line-text").outerHTML;
    const item = createElement("li", { "data-line": lineId });
    item.classList.toggle("wrong", index === feedback?.errorIndex);
    item.innerHTML = textHtml + controlsHtml;
    return item;
  });
  queryElement(stage, ".selected-lines").replaceChildren(...selectedItems);
  showFeedback(stage, feedback ?? EMPTY_FEEDBACK);
}

/**
 * Show the saved order, and bind the stage's buttons.
 * @param {HTMLElement} stage
 * @param {string} proofName
 * @param {import("./order_grading.js").ProofLines} lines
 */
export function initOrderStage(stage, proofName, lines) {
  /** @type {string | null} */
  let lastHintedId = null;

  function loadOrder() {
    const { selectedLineIds, isOrderSubmitted } = loadProofState(proofName);
    // A saved line may have been removed from proofs.toml since.
    const selectedIds = selectedLineIds.filter((lineId) => Object.hasOwn(lines, lineId));
    return { selectedIds, isSubmitted: isOrderSubmitted };
  }

  function render() {
    const { selectedIds, isSubmitted } = loadOrder();
    renderOrderStage(stage, lines, selectedIds, isSubmitted);
    lastHintedId = null;
  }

  /** @param {string[]} lineIds */
  function setOrder(lineIds) {
    saveProofField(proofName, "isOrderSubmitted", false);
    saveProofField(proofName, "selectedLineIds", lineIds);
  }

  /** @param {HTMLElement} button */
  function toggleLine(button) {
    const { selectedIds } = loadOrder();
    const lineId = getButtonLineId(button);
    if (selectedIds.includes(lineId)) setOrder(selectedIds.filter((id) => id !== lineId));
    else setOrder([...selectedIds, lineId]);
    // Rendering has removed the button if it belonged to a selected line.
    if (!button.isConnected) queryElement(stage, ".selected-lines").focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement} button
   * @param {number} offset
   */
  function moveLine(button, offset) {
    const { selectedIds } = loadOrder();
    const lineId = getButtonLineId(button);
    const newIndex = Math.max(0, selectedIds.indexOf(lineId) + offset);
    const reorderedIds = selectedIds.filter((id) => id !== lineId);
    reorderedIds.splice(newIndex, 0, lineId);
    setOrder(reorderedIds);
    const movedItem = queryElement(stage, `.selected-lines [data-line="${lineId}"]`);
    queryElement(movedItem, `[data-action=${button.dataset.action}]`).focus();
  }

  function checkOrder() {
    saveProofField(proofName, "isOrderSubmitted", true);
    render(); // replaces any hint, even if the state is unchanged
    scrollToFeedback(stage);
  }

  /** The first hint describes the next line. A second hint for the same line quotes it. */
  function showHint() {
    const hint = getNextLineHint(lines, loadOrder().selectedIds);
    let messageHtml = hint.messageHtml;
    if (hint.lineId && hint.lineId === lastHintedId) {
      const lineText = queryElement(queryAvailableLine(stage, hint.lineId), ".line-text");
      messageHtml = `It is this: ${lineText.innerHTML}`;
    }
    lastHintedId = hint.lineId;
    showFeedback(stage, { verdict: "neutral", messageHtml });
    const solution = queryElement(stage, "details");
    solution.hidden = false;
    scrollToFeedback(stage);
  }

  bindActions(stage, {
    toggleLine,
    moveUp: (button) => moveLine(button, -1),
    moveDown: (button) => moveLine(button, 1),
    checkOrder,
    showHint,
  });
  watchSavedState(loadOrder, render);
}
