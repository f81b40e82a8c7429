// "Import my work": reads the chosen file, asks about conflicts, and saves the merged work.
import { bindActions, queryElement } from "../../../display/web/dom.js";
import { ImportError, readExportFile } from "../../../display/web/export_file.js";
import { loadSavedWork, replaceSavedWork } from "../../../display/web/storage.js";
import { mergeSavedWork } from "./merge_work.js";

/**
 * Return text such as "1 written proof, 2 answers".
 * @param {string[]} conflicts
 */
function summarizeConflicts(conflicts) {
  const phrases = [...new Set(conflicts)].map((noun) => {
    const count = conflicts.filter((conflict) => conflict === noun).length;
    return count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
  });
  return phrases.join(", ");
}

/** @param {HTMLElement} component The progress component. */
export function initWorkImport(component) {
  const fileInput = queryElement(component, "input");
  const status = queryElement(component, "[role=status]");
  const conflictButtons = queryElement(component, ".import-conflict");
  /** @type {import("../../../display/web/storage.js").SavedWork} */
  let importedWork = {};

  /**
   * @param {string} message Shown as text, since it can quote the file.
   * @param {import("./feedback.js").Feedback["verdict"]} verdict
   */
  function showResult(message, verdict) {
    if (conflictButtons.contains(document.activeElement)) {
      queryElement(component, "[data-action=chooseFile]").focus();
    }
    status.textContent = message;
    status.dataset.verdict = verdict;
    conflictButtons.hidden = true;
  }

  /** @param {"local" | "imported"} preferredSide */
  function saveMergedWork(preferredSide) {
    const { work } = mergeSavedWork(loadSavedWork(), importedWork, preferredSide);
    if (replaceSavedWork(work)) showResult("Your work was imported.", "correct");
    else
      showResult("Nothing was imported: this browser’s storage is full or blocked.", "incorrect");
  }

  /** @param {File} file */
  async function importFile(file) {
    try {
      importedWork = await readExportFile(file);
    } catch (error) {
      if (!(error instanceof ImportError)) throw error;
      showResult(`Nothing was imported: ${error.message}.`, "incorrect");
      return;
    }
    const { conflicts } = mergeSavedWork(loadSavedWork(), importedWork, "local");
    if (conflicts.length === 0) {
      saveMergedWork("local");
      return;
    }
    const question = "Which version do you want to keep? Everything else is merged.";
    const summary = summarizeConflicts(conflicts);
    showResult(`The file and this device differ in ${summary}. ${question}`, "neutral");
    conflictButtons.hidden = false;
  }

  fileInput.addEventListener("change", async () => {
    const file = fileInput.files?.[0];
    if (file) await importFile(file);
    fileInput.value = ""; // or choosing the same file again would fire no event
  });
  bindActions(component, {
    chooseFile: () => fileInput.click(),
    keepLocal: () => saveMergedWork("local"),
    keepImported: () => saveMergedWork("imported"),
    cancelImport: () => showResult("Nothing was imported.", "neutral"),
  });
}
