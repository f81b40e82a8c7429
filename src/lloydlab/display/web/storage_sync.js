// Keeps a view in step with the saved work, whichever tab changed it.
import { SAVED_WORK_EVENT } from "./storage.js";
import { updateSaveFailureNotice } from "./storage_notice.js";

// The Back button can restore a page from the cache, and a hidden tab can miss `storage` events.
const SAVED_WORK_SYNC_EVENTS = [SAVED_WORK_EVENT, "storage", "pageshow", "visibilitychange"];
const DATE_POLL_INTERVAL_MS = 60_000; // what is due changes at midnight, which has no event

/**
 * Call `render` now, and again whenever the result of `loadState` has changed.
 * @template State
 * @param {() => State} loadState Selects what the view shows. Its result is compared as JSON.
 * @param {(state: State) => void} render
 */
export function watchSavedState(loadState, render) {
  /** @type {string | null} */
  let renderedJson = null;

  function renderIfChanged() {
    const state = loadState();
    const json = JSON.stringify(state);
    if (json === renderedJson) return;
    renderedJson = json;
    render(state);
  }

  for (const eventType of SAVED_WORK_SYNC_EVENTS) addEventListener(eventType, renderIfChanged);
  addEventListener(SAVED_WORK_EVENT, updateSaveFailureNotice); // repeated calls add it only once
  setInterval(renderIfChanged, DATE_POLL_INTERVAL_MS);
  renderIfChanged();
}
