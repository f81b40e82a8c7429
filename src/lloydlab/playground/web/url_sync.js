// Synchronizes the URL fragment with the store, in both directions.
import { decodeLink, encodeLink } from "./link.js";
import { catchValidationError } from "./validation.js";

// A fragment with none of these is the anchor of a section. %3D is a percent-encoded =.
const LINK_FRAGMENT_PATTERN = /[=&]|%3D/i;

/**
 * Load the state from the URL now and on `hashchange`, and write it back when the store is idle.
 * @param {import("./store.js").Store} store
 * @param {string} defaultLink The state of a URL that has no link, or an invalid one.
 * @param {string | undefined} unfinishedLink Opened in place of the default when the page loads.
 */
export function initUrlSync(store, defaultLink, unfinishedLink) {
  let linkInUrl = defaultLink;

  function writeUrl() {
    const link = encodeLink(store.getSnapshot().state);
    if (link === linkInUrl) return;
    linkInUrl = link;
    history.replaceState(null, "", `#${link}`);
  }

  /** @param {string} link */
  function loadLink(link) {
    store.loadProblem(decodeLink(link), undefined, { discardDraft: true, isNavigation: true });
  }

  function readUrl() {
    if (!LINK_FRAGMENT_PATTERN.test(location.hash)) {
      // Navigating to a section keeps the state, and writes it back unless it is the default.
      linkInUrl = defaultLink;
      writeUrl();
      return;
    }
    const error = catchValidationError(() => loadLink(location.hash));
    if (error) {
      loadLink(defaultLink);
      store.showNotice(`This link is damaged: ${error}. Here is the default example.`);
    }
    linkInUrl = encodeLink(store.getSnapshot().state);
  }

  store.onIdle(writeUrl);
  addEventListener("hashchange", readUrl);
  if (unfinishedLink && !LINK_FRAGMENT_PATTERN.test(location.hash)) {
    catchValidationError(() => loadLink(unfinishedLink));
  }
  readUrl();
}
