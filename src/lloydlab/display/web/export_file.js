// The file that "Export my work" writes. It is a stored format: see docs/saved-work.md.
import { isPlainObject, removeInvalidFields } from "./storage_schema.js";

const EXPORT_FORMAT_NAME = "lloydlab-saved-work";
const EXPORT_FORMAT_VERSION = 1;
// localStorage holds about 5 million characters, of at most 3 bytes each, so any export fits.
const MAX_IMPORT_MEGABYTES = 20;
const BYTES_PER_MEGABYTE = 1_000_000;

/** Its message completes the sentence "Nothing was imported: …". */
export class ImportError extends Error {}

export function getExportFileName() {
  const [date] = new Date().toISOString().split("T");
  return `k-means-work-${date}.json`;
}

/** @param {import("./storage.js").SavedWork} work */
export function serializeExportFile(work) {
  return JSON.stringify({ format: EXPORT_FORMAT_NAME, version: EXPORT_FORMAT_VERSION, work });
}

/**
 * A reviver for JSON.parse. Assigning to this key would modify an object's prototype.
 * @param {string} key
 * @param {unknown} value
 */
function rejectPrototypeKey(key, value) {
  if (key === "__proto__") throw new SyntaxError(`reserved key ${key}`);
  return value;
}

/** @param {Blob} file */
async function parseJsonFile(file) {
  try {
    return JSON.parse(await file.text(), rejectPrototypeKey);
  } catch {
    throw new ImportError("the file is damaged, or is not a JSON file");
  }
}

/**
 * Return the work in an export file.
 * @param {Blob} file
 * @returns {Promise<import("./storage.js").SavedWork>}
 * @throws {ImportError} If the file is too large, of another format, or damaged.
 */
export async function readExportFile(file) {
  if (file.size > MAX_IMPORT_MEGABYTES * BYTES_PER_MEGABYTE) {
    throw new ImportError(`the file is larger than the limit of ${MAX_IMPORT_MEGABYTES} MB`);
  }
  const content = await parseJsonFile(file);
  if (content?.format !== EXPORT_FORMAT_NAME) {
    throw new ImportError("the file was not made by “Export my work”");
  }
  if (content.version !== EXPORT_FORMAT_VERSION) {
    throw new ImportError(
      `the file has format version ${JSON.stringify(content.version)}, ` +
        `and this edition of the book reads version ${EXPORT_FORMAT_VERSION}`,
    );
  }
  if (!isPlainObject(content.work)) throw new ImportError("the file is damaged: it holds no work");
  const validWork = removeInvalidFields(content.work);
  for (const [name, entry] of Object.entries(content.work)) {
    if (JSON.stringify(entry) !== JSON.stringify(validWork[name])) {
      throw new ImportError(`the file is damaged: the entry “${name}” has an invalid value`);
    }
  }
  return validWork;
}
