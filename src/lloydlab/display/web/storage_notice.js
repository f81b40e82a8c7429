// The notice that appears when the browser cannot save the reader's work.
import { bindActions, createElement, downloadFile } from "./dom.js";
import { hasPendingWrites, loadSavedWork } from "./storage.js";
import { getExportFileName, serializeExportFile } from "./export_file.js";

const SAVE_FAILURE_MESSAGE =
  "This browser cannot save your work: its storage is full or blocked. " +
  "Export it before you leave this page.";

/** @type {HTMLElement | null} */
let saveFailureNotice = null;

/** Download all the saved work, including what storage has rejected. */
export function exportSavedWork() {
  downloadFile(getExportFileName(), serializeExportFile(loadSavedWork()), "application/json");
}

function createSaveFailureNotice() {
  const notice = createElement(
    "div",
    { class: "lloydlab lloydlab-save-failure", role: "alert" },
    createElement("p", {}, SAVE_FAILURE_MESSAGE),
    createElement("button", { type: "button", "data-action": "export" }, "Export my work"),
    " ",
    createElement("button", { type: "button", "data-action": "dismiss" }, "Dismiss"),
  );
  bindActions(notice, { export: exportSavedWork, dismiss: () => notice.remove() });
  return notice;
}

/** Show the notice once for each period in which saving fails, and remove it when saving works. */
export function updateSaveFailureNotice() {
  if (!hasPendingWrites()) {
    saveFailureNotice?.remove();
    saveFailureNotice = null;
  } else if (!saveFailureNotice) {
    saveFailureNotice = createSaveFailureNotice();
    const container = document.fullscreenElement ?? document.body;
    container.append(saveFailureNotice);
  }
}
