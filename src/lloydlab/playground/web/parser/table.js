// Applies a table's settings to its cells. A default depends only on where the numbers are, and
// is "" if two readings are plausible.
import { quoteText } from "../text.js";
import { LIMITS, ValidationError, withErrorLocation } from "../validation.js";
import {
  DELIMITERS,
  isNumberCell,
  looksNumeric,
  parseCell,
  splitCells,
  transposeRows,
} from "./cells.js";

/** The values of each setting, which are stored in saved work. */
export const TABLE_OPTIONS = {
  delimiter: Object.keys(DELIMITERS),
  decimalMark: ["point", "comma"],
  orientation: ["row", "column"],
  role: ["coordinate", "name", "ignored"],
};
export const MAX_TABLE_COLUMNS = 40; // each has a menu

/**
 * @typedef {object} TableSettings What the reader has chosen. An absent field has its default.
 * @property {string} [delimiter]
 * @property {string} [decimalMark]
 * @property {string} [orientation] Whether a point is a "row" or a "column" of the text.
 * @property {boolean} [hasHeader] Whether the first included row holds headings.
 * @property {Record<string, string>} [roles] By column index, after any transposition.
 * @property {number[]} [excludedRows] Row indices, after any transposition.
 * @property {boolean} [isAccepted] Whether the reader has pressed "Use these points".
 * @typedef {ReturnType<typeof resolveTable>} Table
 */

/** @type {(value: string | undefined, options: string[]) => string | undefined} */
function getValidOption(value, options) {
  return options.find((option) => option === value);
}

/** @type {(text: string, decimalMark?: string) => string} */
function getDefaultDelimiter(text, decimalMark) {
  const name = ["tab", "bar", "semicolon"].find((key) => text.includes(DELIMITERS[key]));
  if (name) return name;
  /** @param {string} cell */
  const isNumber = (cell) => TABLE_OPTIONS.decimalMark.some((mark) => isNumberCell(cell, mark));
  const numericLines = text.split("\n").filter((line) => line.split(/[ ,]/).some(looksNumeric));
  const words = numericLines.flatMap((line) => line.split(" "));
  const wordsWithComma = words.filter((word) => word.includes(","));
  if (!wordsWithComma.every((word) => /\d,\d/.test(word) && isNumber(word))) return "comma";
  if (wordsWithComma.length > 0 && decimalMark !== "comma") return "";
  const linesWithSpace = numericLines.map((line) => line.trim()).filter((line) => / /.test(line));
  if (linesWithSpace.length === 0) return "none";
  return linesWithSpace.every(isNumber) ? "" : "space"; // 35 000 could be one number
}

/** @param {string[]} cells */
function getDefaultDecimalMark(cells) {
  const numericCells = cells.filter(looksNumeric);
  if (!numericCells.some((cell) => cell.includes(","))) return "point";
  const [pointCount, commaCount] = TABLE_OPTIONS.decimalMark.map(
    (mark) => numericCells.filter((cell) => isNumberCell(cell, mark)).length,
  );
  if (pointCount === commaCount) return "";
  return pointCount > commaCount ? "point" : "comma";
}

/** @param {string[][]} lines Rows or columns. */
function countNumericLines(lines) {
  return lines.filter((cells) => cells.some(looksNumeric)).length;
}

/** @param {string[]} cells */
function holdsConsecutiveIntegers(cells) {
  const integers = cells.filter(looksNumeric).map((cell) => Number(cell.replace(/\)$/, "")));
  const isConsecutive = integers.every((value, i) => value === integers[0] + i);
  return integers.length > 1 && Number.isInteger(integers[0]) && isConsecutive;
}

/**
 * @param {string[][]} columns The cells of the rows that are points.
 * @param {string[][]} fullColumns Also has the excluded rows, so that these break no sequence.
 */
function getDefaultRoles(columns, fullColumns) {
  const hasSeveralNumeric = countNumericLines(columns) > 1;
  const nameIndex = columns.findIndex(
    (cells) =>
      new Set(cells).size === cells.length &&
      cells.every((cell) => !looksNumeric(cell) && cell.length <= LIMITS.nameLength),
  );
  return columns.map((cells, j) => {
    if (!cells.some(looksNumeric)) return j === nameIndex ? "name" : "ignored";
    const couldBeIndex = [cells, fullColumns[j]].some(holdsConsecutiveIntegers);
    return couldBeIndex && hasSeveralNumeric ? "" : "coordinate";
  });
}

/**
 * Split the source into cells, and give each setting its chosen or default value.
 * @param {import("./points.js").TableSource} source
 * @param {TableSettings} settings
 */
export function resolveTable(source, settings) {
  const isTuples = "tuples" in source;
  const hasNames = isTuples && source.tuples.names.some(Boolean);
  const chosenMark = getValidOption(settings.decimalMark, TABLE_OPTIONS.decimalMark);
  let delimiter = "none";
  let cells;
  if (isTuples) {
    const { points, names } = source.tuples;
    cells = hasNames ? points.map((point, i) => [names[i], ...point]) : points;
    if (cells[0].length > LIMITS.points + 1) {
      throw new ValidationError(`a tuple has more than ${LIMITS.points} numbers`);
    }
  } else {
    delimiter =
      getValidOption(settings.delimiter, TABLE_OPTIONS.delimiter) ??
      getDefaultDelimiter(source.text, chosenMark);
    cells = splitCells(source.text, delimiter || "none");
  }
  const isTall = !isTuples && countNumericLines(cells) > countNumericLines(transposeRows(cells));
  const orientation =
    getValidOption(settings.orientation, TABLE_OPTIONS.orientation) ?? (isTall ? "row" : "");
  const isTransposed = orientation === "column";
  const rows = isTransposed ? transposeRows(cells) : cells;

  const excludedRows = new Set(settings.excludedRows);
  const includedIndices = [...rows.keys()].filter((i) => !excludedRows.has(i));
  const firstRow = rows[includedIndices[0]] ?? [];
  const hasHeader =
    settings.hasHeader ?? (isTuples ? hasNames && isTransposed : !firstRow.some(looksNumeric));
  const headerIndex = hasHeader ? (includedIndices[0] ?? -1) : -1;
  const pointIndices = includedIndices.filter((i) => i !== headerIndex);

  const allColumns = transposeRows(rows);
  const columns = allColumns.map((column) => pointIndices.map((i) => column[i]));
  const fullColumns = allColumns.map((column) => column.slice(headerIndex + 1));
  const defaultRoles = isTuples
    ? columns.map((_, j) => (j === 0 && hasNames && !isTransposed ? "name" : "coordinate"))
    : getDefaultRoles(columns, fullColumns);
  const roles = defaultRoles.map(
    (role, j) => getValidOption(settings.roles?.[j], TABLE_OPTIONS.role) ?? role,
  );
  const coordinateCells = columns.filter((_, j) => roles[j] === "coordinate").flat();
  return {
    isTuples,
    rows,
    headerIndex,
    pointIndices,
    roles,
    columnTitles: roles.map((_, j) => rows[headerIndex]?.[j] || String(j + 1)),
    delimiter,
    decimalMark: chosenMark ?? getDefaultDecimalMark(coordinateCells),
    orientation,
  };
}

/** @param {Table} table */
function validateTableSettings({ delimiter, decimalMark, orientation, roles, columnTitles }) {
  if (!delimiter) {
    throw new ValidationError(
      "choose the delimiter. The commas or spaces could separate columns, or be inside numbers",
    );
  }
  if (!orientation) throw new ValidationError("choose whether each point is a row or a column");
  if (roles.length > MAX_TABLE_COLUMNS) {
    throw new ValidationError(
      `the table has ${roles.length} columns, and the limit is ${MAX_TABLE_COLUMNS}`,
    );
  }
  if (roles.includes("")) {
    const title = quoteText(columnTitles[roles.indexOf("")]);
    throw new ValidationError(
      `choose the role of column ${title}. Its consecutive integers could be row numbers`,
    );
  }
  if (!decimalMark) {
    throw new ValidationError("choose the decimal mark. The commas could also mark thousands");
  }
  if (!roles.includes("coordinate")) {
    throw new ValidationError("no column is a coordinate. Expected a column of numbers");
  }
}

/**
 * Read every included row as a point.
 * @param {Table} table
 * @returns {import("./points.js").PointSet}
 * @throws {ValidationError} If a setting has no value, or a coordinate's cell is not a number.
 */
export function readTablePoints(table) {
  validateTableSettings(table);
  const { rows, pointIndices, roles, columnTitles, decimalMark } = table;
  const coordinateColumns = [...roles.keys()].filter((j) => roles[j] === "coordinate");
  const points = [];
  const names = [];
  for (const i of pointIndices) {
    const name = rows[i].filter((_, j) => roles[j] === "name").join(" ");
    const rowTitle = name ? `${i + 1} (${quoteText(name)})` : i + 1;
    const point = coordinateColumns.map((j) =>
      withErrorLocation(`row ${rowTitle}, column ${quoteText(columnTitles[j])}`, () =>
        parseCell(rows[i][j], decimalMark, rows[pointIndices[0]][j]),
      ),
    );
    points.push(point);
    names.push(name);
  }
  return { points, names };
}
