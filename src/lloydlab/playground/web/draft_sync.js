// Keeps the text areas in the saved work. The URL holds the accepted problem. Text that has not
// been accepted is saved under that problem's link, so that no other tab or problem replaces it.
import { watchSavedState } from "../../display/web/storage_sync.js";
import { decodeLink, encodeProblemLink } from "./link.js";
import {
  deletePendingDraft,
  loadLatestDraft,
  loadPendingDraft,
  saveLatestDraft,
  savePendingDraft,
} from "./storage.js";
import { catchValidationError } from "./validation.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./text_inputs.js").TextInputs} textInputs
 */
export function initDraftSync(store, textInputs) {
  /** @type {string | null} The link under which the displayed draft is saved as pending. */
  let pendingLink = null;
  let lastSavedJson = "";

  function getProblemLink() {
    return encodeProblemLink(store.getSnapshot().state);
  }

  /** @returns {import("./storage.js").SavedDraft} */
  function captureDraft() {
    const resetLink = encodeProblemLink(store.getResetState());
    return { problemLink: getProblemLink(), resetLink, draft: textInputs.getDraft() };
  }

  /** Show the saved draft of the current problem, if it has one. */
  function restoreDraft() {
    const problemLink = getProblemLink();
    const savedDraft = loadPendingDraft(problemLink) ?? loadLatestDraft();
    if (savedDraft?.problemLink === problemLink) {
      catchValidationError(() => store.setResetState(decodeLink(savedDraft.resetLink)));
      textInputs.restoreDraft(savedDraft.draft);
    }
    pendingLink = textInputs.isPending() ? problemLink : null;
    lastSavedJson = JSON.stringify(captureDraft());
    // Release 0.3 saved pending text only as the latest draft.
    if (pendingLink && !loadPendingDraft(pendingLink)) savePendingDraft(captureDraft());
  }

  function saveDraftIfChanged() {
    const savedDraft = captureDraft();
    const json = JSON.stringify(savedDraft);
    if (json === lastSavedJson) return;
    lastSavedJson = json;
    const previousLink = pendingLink;
    pendingLink = textInputs.isPending() ? savedDraft.problemLink : null;
    if (pendingLink) savePendingDraft(savedDraft);
    if (previousLink && previousLink !== pendingLink) deletePendingDraft(previousLink);
    saveLatestDraft(savedDraft);
  }

  store.onUpdate((snapshot, { isNavigation, discardDraft }) => {
    if (isNavigation) {
      restoreDraft();
      return;
    }
    // Opening another example leaves the pending draft saved with its own problem.
    if (discardDraft && pendingLink !== getProblemLink()) pendingLink = null;
    if (pendingLink || textInputs.isPending()) saveDraftIfChanged();
  });
  store.onIdle(saveDraftIfChanged);
  addEventListener("pagehide", () => {
    saveDraftIfChanged();
    // Another tab on the same problem may have replaced what was typed in this one.
    if (pendingLink && textInputs.isEdited()) savePendingDraft(captureDraft());
  });

  restoreDraft();
  watchSavedState(
    () => loadPendingDraft(getProblemLink()),
    (savedDraft) => {
      const isFromAnotherTab = savedDraft && JSON.stringify(savedDraft) !== lastSavedJson;
      if (isFromAnotherTab && !textInputs.isEdited()) restoreDraft();
    },
  );
}
