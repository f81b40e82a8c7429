// Reads and writes the saved work: one JSON object in localStorage. See docs/saved-work.md.
// Nothing is cached, and a write changes one field, so that tabs never overwrite each other.
import { isPlainObject, removeInvalidFields } from "./storage_schema.js";

/** Dispatched on `window` after this page has changed the saved work, or has failed to. */
export const SAVED_WORK_EVENT = "lloydlab-saved-work";

/** @typedef {Record<string, any>} SavedWork Entries by stored name. */

/**
 * Writes that localStorage has rejected, oldest first, by the JSON of their path.
 * They last until the page is unloaded, and each later write retries them.
 * @type {Map<string, unknown>}
 */
const pendingWrites = new Map();

/**
 * Return the URL of the book's root directory, or null in a notebook.
 * @returns {URL | null}
 */
export function getBookRoot() {
  const relativeRoot = document.documentElement.dataset.content_root; // set by Sphinx
  if (relativeRoot === undefined) return null;
  return new URL(relativeRoot || ".", location.href);
}

/** The key includes the book's path, because forks on one host share a localStorage. */
function getSavedWorkKey() {
  return `lloydlab:1:${getBookRoot()?.pathname ?? "notebook"}`;
}

/** @returns {SavedWork} */
function readPersistedWork() {
  try {
    const work = JSON.parse(localStorage.getItem(getSavedWorkKey()) ?? "{}");
    return isPlainObject(work) ? removeInvalidFields(work) : {};
  } catch {
    return {}; // storage is blocked, or does not hold JSON
  }
}

/**
 * @param {SavedWork} work
 * @returns {boolean} False if storage is blocked or full.
 */
function persistWork(work) {
  const json = JSON.stringify(work);
  try {
    localStorage.setItem(getSavedWorkKey(), json);
    // Where storage is blocked, the site replaces it with a stub that discards every write.
    if (localStorage.getItem(getSavedWorkKey()) === null) return false;
  } catch {
    return false;
  }
  pendingWrites.clear();
  return true;
}

/**
 * @param {SavedWork} work Modified in place.
 * @param {string[]} path
 * @param {unknown} value
 */
function assignAtPath(work, path, value) {
  const [key, ...remainingPath] = path;
  if (remainingPath.length > 0) {
    work[key] ??= {};
    assignAtPath(work[key], remainingPath, value);
  } else if (value === undefined) {
    delete work[key];
  } else {
    work[key] = structuredClone(value);
  }
}

/**
 * Return the saved work, with any pending writes, and without fields of the wrong type.
 * @returns {SavedWork}
 */
export function loadSavedWork() {
  const work = readPersistedWork();
  for (const [pathJson, value] of pendingWrites) assignAtPath(work, JSON.parse(pathJson), value);
  return work;
}

/**
 * Save one field and preserve all others. If that fails, the write stays pending.
 * @param {string[]} path An entry's name, then the keys that lead to the field.
 * @param {unknown} value `undefined` deletes the field.
 */
export function saveField(path, value) {
  const pathJson = JSON.stringify(path);
  pendingWrites.delete(pathJson); // so that it moves to the end of the order
  pendingWrites.set(pathJson, value);
  persistWork(loadSavedWork());
  dispatchEvent(new Event(SAVED_WORK_EVENT));
}

/**
 * Replace all saved work, or change nothing.
 * @param {SavedWork} work
 * @returns {boolean} False if storage is blocked or full.
 */
export function replaceSavedWork(work) {
  const isPersisted = persistWork(work);
  dispatchEvent(new Event(SAVED_WORK_EVENT));
  return isPersisted;
}

/** Delete every entry of this book. */
export function clearSavedWork() {
  pendingWrites.clear();
  localStorage.removeItem(getSavedWorkKey());
  dispatchEvent(new Event(SAVED_WORK_EVENT));
}

/** Return whether some work exists only in this page's memory. */
export function hasPendingWrites() {
  return pendingWrites.size > 0;
}
