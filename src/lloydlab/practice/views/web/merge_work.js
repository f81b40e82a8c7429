// Merges imported work into this device's work. Both use the stored names of docs/saved-work.md.
import { getEntryType } from "../../../display/web/storage_schema.js";
import { getLastReviewDate } from "./schedule.js";

/**
 * @typedef {import("../../../display/web/storage.js").SavedWork} SavedWork
 * @typedef {(description: string, local: any, imported: any) => any} ConflictResolver
 * @typedef {(local: any, imported: any, resolve: ConflictResolver) => any} Merger
 */

/**
 * Merge two objects. `mergeField` is called only where both have a key, with different values.
 * @param {Record<string, any>} local
 * @param {Record<string, any>} imported
 * @param {(key: string, local: any, imported: any) => any} mergeField
 */
function mergeByKey(local, imported, mergeField) {
  const merged = { ...imported, ...local };
  for (const key of Object.keys(local)) {
    if (!Object.hasOwn(imported, key)) continue;
    if (JSON.stringify(local[key]) === JSON.stringify(imported[key])) continue;
    merged[key] = mergeField(key, local[key], imported[key]);
  }
  return merged;
}

/** @type {(local: string[], imported: string[]) => string[]} */
function mergeSets(local, imported) {
  return [...new Set([...local, ...imported])];
}

/**
 * Merge two strings or arrays. One that continues the other loses nothing, so is no conflict.
 * @type {(description: string, local: any, imported: any, resolve: ConflictResolver) => any}
 */
function mergeSequences(description, local, imported, resolve) {
  const [shorter, longer] = [local, imported].sort((a, b) => a.length - b.length);
  const isPrefix = JSON.stringify(longer.slice(0, shorter.length)) === JSON.stringify(shorter);
  return isPrefix ? longer : resolve(description, local, imported);
}

/** @type {Merger} */
function mergeResponses(local, imported, resolve) {
  if (local.given === imported.given) return local.checked ? local : imported;
  if (local.given === "") return imported;
  if (imported.given === "") return local;
  return resolve("answer", local, imported);
}

/** @type {Merger} */
function mergeQuizEntries(localEntry, importedEntry, resolve) {
  /** @type {(problemId: string, local: any, imported: any) => any} */
  function mergeProblem(problemId, localParts, importedParts) {
    return mergeByKey(localParts, importedParts, (partIndex, local, imported) =>
      mergeResponses(local, imported, resolve),
    );
  }
  return mergeByKey(localEntry, importedEntry, (field, local, imported) =>
    field === "answers" ? mergeByKey(local, imported, mergeProblem) : local,
  );
}

/** @type {Merger} */
function mergeProofEntries(localEntry, importedEntry, resolve) {
  return mergeByKey(localEntry, importedEntry, (field, local, imported) => {
    if (field === "text") return mergeSequences("written proof", local, imported, resolve);
    if (field === "order") return mergeSequences("built proof", local, imported, resolve);
    if (field === "ticks") return mergeSets(local, imported);
    if (field !== "blanks") return local; // the visible stage, and whether feedback is shown
    return mergeByKey(local, imported, (blankId, localOption, importedOption) =>
      resolve("blank", localOption, importedOption),
    );
  });
}

/**
 * The later review supersedes the earlier one.
 * @type {Merger}
 */
function mergeRecallEntries(local, imported) {
  const localDate = getLastReviewDate({ streak: local.streak, dueDate: local.due });
  const importedDate = getLastReviewDate({ streak: imported.streak, dueDate: imported.due });
  return importedDate > localDate ? imported : local;
}

/** @type {Merger} */
function mergePlaygroundEntries(local, imported, resolve) {
  return resolve("playground question", local, imported);
}

/** @type {Record<string, Merger>} By entry type. */
const ENTRY_MERGERS = {
  quiz: mergeQuizEntries,
  proof: mergeProofEntries,
  recall: mergeRecallEntries,
  playground: mergePlaygroundEntries,
  challenges: mergeSets,
  place: (local) => local,
};

/**
 * Merge without modifying either argument.
 * @param {SavedWork} localWork
 * @param {SavedWork} importedWork
 * @param {"local" | "imported"} preferredSide Wins each conflict.
 * @returns {{work: SavedWork, conflicts: string[]}} A noun, such as "answer", for each conflict.
 */
export function mergeSavedWork(localWork, importedWork, preferredSide) {
  /** @type {string[]} */
  const conflicts = [];

  /** @type {ConflictResolver} */
  function resolve(description, local, imported) {
    conflicts.push(description);
    return preferredSide === "local" ? local : imported;
  }

  const work = mergeByKey(localWork, importedWork, (name, local, imported) => {
    const entryType = getEntryType(name);
    if (!Object.hasOwn(ENTRY_MERGERS, entryType)) return resolve("other item", local, imported);
    return ENTRY_MERGERS[entryType](local, imported, resolve);
  });
  return { work, conflicts };
}
