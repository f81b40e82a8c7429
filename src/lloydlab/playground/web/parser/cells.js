// Splits a table's text into cells, and reads a cell as a number.
import { quoteText } from "../text.js";
import { ValidationError } from "../validation.js";
import { isPlainNumber, parseNumber } from "./lexer.js";

/**
 * The keys are stored in saved work.
 * @type {Record<string, string>}
 */
export const DELIMITERS = { tab: "\t", bar: "|", semicolon: ";", comma: ",", space: " ", none: "" };

const MAX_CELL_COUNT = 15_000; // bounds the time to render the grid
const UNIT_PATTERN = /^([+-]?)\p{Sc} ?| ?[\p{Sc}%]$/gu;
const GROUPED_NUMBER_PATTERN =
  /^[+-]?[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ '’]\d{3})+)(?:\.|$)/;
const MARKDOWN_RULE_PATTERN = /^:?-{2,}:?$/;

/**
 * Test whether a cell begins as a number does. It need not be a valid one.
 * @param {string} cell
 */
export function looksNumeric(cell) {
  return /^[^\p{L}\p{N}]{0,3}\p{N}/u.test(cell);
}

/**
 * Remove a cell's unit and thousands marks, and write its decimal mark as a point.
 * @param {string} cell
 * @param {string} decimalMark "point" or "comma".
 */
function toPlainNumber(cell, decimalMark) {
  let text = cell.replace(UNIT_PATTERN, "$1");
  if (decimalMark === "comma") text = text.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));
  if (!GROUPED_NUMBER_PATTERN.test(text)) return text;
  return text.replace(/^[^.]*/, (integerPart) => integerPart.replace(/[, '’]/g, ""));
}

/** @type {(cell: string, decimalMark: string) => boolean} */
export function isNumberCell(cell, decimalMark) {
  return isPlainNumber(toPlainNumber(cell, decimalMark));
}

/**
 * @param {string} cell
 * @param {string} decimalMark
 * @param {string} firstCell The first of the column. A percentage must be matched by a percentage.
 */
export function parseCell(cell, decimalMark, firstCell) {
  if (!isNumberCell(cell, decimalMark)) {
    const cause = cell ? `${quoteText(cell)} is not a number` : "the cell is empty";
    const example = decimalMark === "comma" ? "-0,5" : "-0.5";
    throw new ValidationError(
      `${cause}. Expected a number such as 12 or ${example}. Correct it, or untick the row`,
    );
  }
  if (cell.endsWith("%") !== firstCell.endsWith("%")) {
    throw new ValidationError(`${quoteText(cell)} needs the same unit as ${quoteText(firstCell)}`);
  }
  return parseNumber(toPlainNumber(cell, decimalMark));
}

/**
 * Split `text` into rows, with quotes as in CSV. Without a tab, bar or semicolon as `delimiter`,
 * a label such as "A:" at the start of a line is also a cell.
 * @type {(text: string, delimiter: string) => string[][]}
 */
function splitRows(text, delimiter) {
  // A quoted cell has line breaks or delimiters but not both, so stray quotes cannot hide a row.
  const quoted = `"((?:[^"\\n]|""){0,200}|(?:[^"${delimiter}]|""){0,200})"`;
  const padding = delimiter === " " ? "" : " ?";
  const cellPattern = `(?:${padding}${quoted}${padding}|([^${delimiter}\\n]*))([${delimiter}\\n])`;
  const lines = text.split("\n").map((line) => {
    const trimmedLine = line.replace(/^ | $/g, "");
    if (!/^[, ]$/.test(delimiter)) return trimmedLine;
    return trimmedLine.replace(/^([^:,"]+): /, (_, label) => `"${label}"${delimiter}`);
  });
  /** @type {string[][]} */
  const rows = [[]];
  const matches = `${lines.join("\n")}\n`.matchAll(new RegExp(cellPattern, "gy"));
  for (const [, quotedCell, plainCell, terminator] of matches) {
    const cell = quotedCell?.replaceAll('""', '"').replaceAll("\n", " ") ?? plainCell;
    rows[rows.length - 1].push(cell.trim());
    if (terminator === "\n") rows.push([]);
  }
  return rows;
}

/** @param {string[][]} rows Of equal length. */
export function transposeRows(rows) {
  return (rows[0] ?? []).map((_, column) => rows.map((row) => row[column]));
}

/**
 * Split `text` into a rectangle of cells, without empty columns and rows. In a single column,
 * an empty row between others is kept, because it is a missing value.
 * @param {string} text
 * @param {string} delimiterName A key of DELIMITERS.
 */
export function splitCells(text, delimiterName) {
  const allRows = splitRows(text.replace(/^\s*\n/, "").trimEnd(), DELIMITERS[delimiterName]);
  allRows.pop(); // the row after the last line break
  const width = allRows.reduce((max, row) => Math.max(max, row.length), 0);
  const rows = allRows.filter((row) => {
    const filledCells = row.filter(Boolean);
    const isRule =
      delimiterName === "bar" && filledCells.every((cell) => MARKDOWN_RULE_PATTERN.test(cell));
    return width === 1 || (filledCells.length > 0 && !isRule);
  });
  if (rows.length * width > MAX_CELL_COUNT) {
    throw new ValidationError(
      `the table has ${rows.length * width} cells, and the limit is ${MAX_CELL_COUNT}`,
    );
  }
  // pandas and R print no heading over the row names, and indent the other headings.
  const isIndented = delimiterName === "space" && text.startsWith(" ");
  if (isIndented && rows[0]?.length === width - 1) rows[0].unshift("");
  const paddedRows = rows.map((row) => Array.from({ length: width }, (_, j) => row[j] ?? ""));
  return transposeRows(transposeRows(paddedRows).filter((column) => column.some(Boolean)));
}
