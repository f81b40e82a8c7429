// The side panel's worked solution and its list of challenges.
import {
  bindActions,
  copyToClipboard,
  getEventTarget,
  queryAll,
  queryElement,
} from "../../display/web/dom.js";
import { watchSavedState } from "../../display/web/storage_sync.js";
import { findCompletedChallenges } from "./challenges.js";
import { decodeLink, encodeProblemLink } from "./link.js";
import { generatePythonScript } from "./python_export.js";
import { buildSolution, formatSolutionAsText } from "./solution.js";
import { fitDistanceTables, renderSolutionSections } from "./solution_view.js";
import { loadCompletedChallenges, saveCompletedChallenges } from "./storage.js";

/** @typedef {import("./store.js").Store} Store */

/**
 * Render the solution when the store is idle, and bind its copy buttons, hovering and printing.
 * @param {HTMLElement} sidePanel
 * @param {Store} store
 * @param {import("./plot.js").Plot} plot Highlights the point of the hovered table row.
 */
export function initSolutionPanel(sidePanel, store, plot) {
  const container = queryElement(sidePanel, ".solution-sections");
  let renderedKey = "";

  store.onIdle(({ state, run }) => {
    const key = `${encodeProblemLink(state)} ${state.showDecimals}`;
    if (key === renderedKey) return;
    const cellsPerTable = state.points.length * state.k;
    container.replaceChildren(...renderSolutionSections(buildSolution(state, run), cellsPerTable));
    fitDistanceTables(container);
    renderedKey = key;
  });

  // The probe has no height, so that wrapping a table does not notify the observer again.
  const widthObserver = new ResizeObserver(() => fitDistanceTables(container));
  widthObserver.observe(queryElement(sidePanel, ".width-probe"));

  bindActions(sidePanel, {
    copyPython: (button) =>
      copyToClipboard(button, generatePythonScript(store.getSnapshot().state)),
    copySolution(button) {
      const { state, run } = store.getSnapshot();
      copyToClipboard(button, formatSolutionAsText(buildSolution(state, run)));
    },
  });

  /** @param {Event} event */
  function highlightRowPoint(event) {
    const row = getEventTarget(event).closest("[data-point]");
    const { points } = store.getSnapshot().state;
    plot.setHighlight(row ? points[Number(row.getAttribute("data-point"))] : null);
  }
  container.addEventListener("pointerover", highlightRowPoint);
  container.addEventListener("focusin", highlightRowPoint);

  addEventListener("beforeprint", () => {
    for (const details of queryAll(container, "details")) {
      details.open = true;
      details.dispatchEvent(new Event("toggle")); // the browser's own event would come too late
    }
  });
}

/**
 * Save and mark the challenges that the state completes.
 * @param {HTMLElement} sidePanel
 * @param {Store} store
 * @param {string} initialLink An example, as those of the menu are.
 */
export function initChallengeList(sidePanel, store, initialLink) {
  const presetOptions = queryAll(queryElement(sidePanel, "[name=preset]"), "option");
  const presetLinks = presetOptions.map((option) => option.value).filter(Boolean);
  const examples = [initialLink, ...presetLinks].map(decodeLink);
  store.onIdle(({ state, run }) => {
    const completedIds = findCompletedChallenges(state, run, examples);
    if (completedIds.length > 0) saveCompletedChallenges(completedIds);
  });
  watchSavedState(loadCompletedChallenges, (completedIds) => {
    for (const item of queryAll(sidePanel, "[data-challenge]")) {
      const isCompleted = completedIds.includes(item.dataset.challenge ?? "");
      queryElement(item, ".challenge-status").textContent = isCompleted ? "Done. " : "";
    }
  });
}
