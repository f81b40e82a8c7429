// The progress line: the next unfinished exercise, the due prompts, and export, import and clear.
import { bindActions, initComponents, queryAll, queryElement } from "../../../display/web/dom.js";
import { clearSavedWork, getBookRoot, loadSavedWork } from "../../../display/web/storage.js";
import { exportSavedWork } from "../../../display/web/storage_notice.js";
import { watchSavedState } from "../../../display/web/storage_sync.js";
import { findNextCheckpoint } from "./checkpoints.js";
import { initWorkImport } from "./import_work.js";
import { loadReviewState } from "./saved_work.js";
import { describeNextDueDate, isReviewDue } from "./schedule.js";

/**
 * @param {HTMLElement} container
 * @param {import("./checkpoints.js").Checkpoint | null} checkpoint
 */
function renderResumeLink(container, checkpoint) {
  container.hidden = !checkpoint;
  if (!checkpoint) return;
  const link = queryElement(container, "a");
  link.href = `${getBookRoot()}${checkpoint.pagePath}#${checkpoint.anchor || checkpoint.sectionId}`;
  link.textContent = `${checkpoint.pageTitle} (${checkpoint.label})`;
}

/**
 * Return "" if no prompt has been reviewed.
 * @param {string[]} promptIds
 */
function formatReviewSummary(promptIds) {
  const states = promptIds.flatMap((promptId) => loadReviewState(promptId) ?? []);
  if (states.length === 0) return "";
  const dueCount = states.filter((state) => isReviewDue(state)).length;
  if (dueCount === 0) return `The next prompt is due ${describeNextDueDate(states)}`;
  if (dueCount === 1) return "1 prompt is due";
  return `${dueCount} prompts are due`;
}

/**
 * @param {HTMLElement} component
 * @param {{promptIds: string[]}} data
 */
function initProgressLine(component, { promptIds }) {
  // The build adds this attribute. A notebook has no other pages.
  const checkpoints = JSON.parse(component.dataset.checkpoints ?? "[]");

  function loadProgress() {
    const hasWork = Object.keys(loadSavedWork()).length > 0;
    const nextCheckpoint = hasWork ? findNextCheckpoint(checkpoints) : null;
    return { hasWork, nextCheckpoint, reviewSummary: formatReviewSummary(promptIds) };
  }

  watchSavedState(loadProgress, ({ hasWork, nextCheckpoint, reviewSummary }) => {
    renderResumeLink(queryElement(component, ".resume-link"), nextCheckpoint);
    queryElement(component, ".review-link").hidden = !reviewSummary;
    queryElement(component, ".review-link a").textContent = reviewSummary;
    for (const button of queryAll(component, "[data-action=exportWork], [data-action=clearWork]")) {
      button.hidden = !hasWork;
    }
  });
  bindActions(component, {
    exportWork: exportSavedWork,
    clearWork() {
      if (!confirm("Clear all your answers, proofs and review dates on this device?")) return;
      clearSavedWork();
      queryElement(component, "[role=status]").textContent = "";
      queryElement(component, "[data-action=chooseFile]").focus(); // the focused button is hidden
    },
  });
  initWorkImport(component);
}

initComponents("progress", initProgressLine);
