// The types of the fields of saved work, version 1. Unknown entries and fields are preserved.

/** @typedef {(value: any) => any} Sanitizer Returns the valid part of a value, or undefined. */

/** @param {unknown} value */
export function isPlainObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {(value: any) => boolean} isValid
 * @returns {Sanitizer}
 */
function createValueSanitizer(isValid) {
  return (value) => (isValid(value) ? value : undefined);
}

/**
 * @param {Sanitizer} sanitizeItem
 * @param {number} [length] The required length, if there is one.
 */
function createArraySanitizer(sanitizeItem, length) {
  return createValueSanitizer((value) => {
    if (!Array.isArray(value)) return false;
    if (length !== undefined && value.length !== length) return false;
    return value.every((item) => sanitizeItem(item) !== undefined);
  });
}

/**
 * An invalid field is removed. If it is required, the whole object is invalid.
 * @param {(key: string) => Sanitizer | undefined} getFieldSanitizer
 * @param {string[]} requiredKeys
 * @returns {Sanitizer}
 */
function createMapSanitizer(getFieldSanitizer, requiredKeys = []) {
  return (object) => {
    if (!isPlainObject(object)) return undefined;
    const validFields = [];
    for (const [key, value] of Object.entries(object)) {
      const sanitizeField = getFieldSanitizer(key);
      const validValue = sanitizeField ? sanitizeField(value) : value;
      if (validValue !== undefined) validFields.push([key, validValue]);
    }
    const result = Object.fromEntries(validFields);
    return requiredKeys.every((key) => key in result) ? result : undefined;
  };
}

/**
 * @param {Record<string, Sanitizer>} requiredFields
 * @param {Record<string, Sanitizer>} optionalFields
 */
function createRecordSanitizer(requiredFields, optionalFields = {}) {
  const sanitizers = new Map(Object.entries({ ...requiredFields, ...optionalFields }));
  return createMapSanitizer((key) => sanitizers.get(key), Object.keys(requiredFields));
}

const sanitizeString = createValueSanitizer((value) => typeof value === "string");
const sanitizeBoolean = createValueSanitizer((value) => typeof value === "boolean");
const sanitizeCount = createValueSanitizer((value) => Number.isInteger(value) && value >= 0);
const sanitizeDate = createValueSanitizer(
  (value) => typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value) && Date.parse(value) >= 0,
);
const sanitizeStringArray = createArraySanitizer(sanitizeString);
const sanitizeStringMap = createMapSanitizer(() => sanitizeString);
const sanitizeResponse = createRecordSanitizer(
  { given: sanitizeString, checked: sanitizeBoolean },
  { prompt: sanitizeString },
);
const sanitizeResponsesByPart = createMapSanitizer(() => sanitizeResponse);
const PLAYGROUND_TEXT_AREA_COUNT = 2;
const sanitizeTableSettings = createRecordSanitizer(
  {},
  {
    delimiter: sanitizeString,
    decimalMark: sanitizeString,
    orientation: sanitizeString,
    hasHeader: sanitizeBoolean,
    roles: sanitizeStringMap,
    excludedRows: createArraySanitizer(sanitizeCount),
    isAccepted: sanitizeBoolean,
  },
);

/** By entry type, which is the part of an entry's name before any colon. */
const ENTRY_SANITIZERS = new Map(
  Object.entries({
    place: createRecordSanitizer(
      { page: sanitizeString },
      { section: sanitizeString, title: sanitizeString },
    ),
    quiz: createRecordSanitizer(
      {},
      {
        variant: sanitizeString,
        skipped: sanitizeBoolean,
        answers: createMapSanitizer(() => sanitizeResponsesByPart),
      },
    ),
    proof: createRecordSanitizer(
      {},
      {
        stage: sanitizeString,
        order: sanitizeStringArray,
        checked: sanitizeBoolean,
        blanks: sanitizeStringMap,
        marked: sanitizeBoolean,
        text: sanitizeString,
        ticks: sanitizeStringArray,
      },
    ),
    recall: createRecordSanitizer({ streak: sanitizeCount, due: sanitizeDate }),
    challenges: sanitizeStringArray,
    playground: createRecordSanitizer(
      {
        question: sanitizeString,
        home: sanitizeString,
        texts: createArraySanitizer(sanitizeString, PLAYGROUND_TEXT_AREA_COUNT),
        choices: createArraySanitizer(
          createValueSanitizer(isPlainObject),
          PLAYGROUND_TEXT_AREA_COUNT,
        ),
        leftOver: sanitizeBoolean,
      },
      { startKind: sanitizeString, table: sanitizeTableSettings },
    ),
  }),
);

/**
 * Return an entry's type, such as "proof" for "proof:step-a".
 * @param {string} entryName
 */
export function getEntryType(entryName) {
  return entryName.split(":")[0];
}

/**
 * Return a copy of the saved work without the entries and fields that have the wrong type.
 * @type {(work: Record<string, any>) => Record<string, any>}
 */
export const removeInvalidFields = createMapSanitizer((name) =>
  ENTRY_SANITIZERS.get(getEntryType(name)),
);
