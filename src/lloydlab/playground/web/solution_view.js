// Renders the worked solution as collapsible sections.
import { createElement, queryAll } from "../../display/web/dom.js";
import { getBookRoot } from "../../display/web/storage.js";

/** @typedef {import("./solution.js").TableCell} TableCell */

const MAX_EXPANDED_CELLS = 3000; // a solution with more distances than this starts collapsed

// A short tuple, a fraction, or "μ₁ =".
const NO_WRAP_PATTERN = /(\([-−≈\d./, ]{1,28}\)|−?\d+\/\d+|μ\S* [=≈])/;

/**
 * Split `text` into nodes, so that a tuple or a fraction wraps only if it is longer than a line.
 * @param {string} text
 */
export function preventLineBreaks(text) {
  return text.split(NO_WRAP_PATTERN).map((segment, index) => {
    const isMatch = index % 2 === 1; // `split` puts the captured groups at the odd indices
    return isMatch ? createElement("span", { class: "inline-value" }, segment) : segment;
  });
}

/** @type {(scope: "row" | "col", cell: TableCell) => HTMLElement} */
function renderHeaderCell(scope, { text, position = "" }) {
  return createElement("th", { scope }, text, " ", createElement("small", {}, position));
}

/** @type {(cell: TableCell, columnTitle: string) => HTMLElement} */
function renderDataCell({ text, isNearest }, columnTitle) {
  const content = isNearest ? createElement("strong", {}, text) : text;
  return createElement("td", { "data-column": columnTitle }, content);
}

/** @param {import("./solution.js").DistanceTable} table */
function renderDistanceTable({ header, rows }) {
  const headerCells = header.map((cell) => renderHeaderCell("col", cell));
  const bodyRows = rows.map(([pointCell, ...dataCells], pointIndex) =>
    createElement(
      "tr",
      { "data-point": pointIndex, tabindex: -1 },
      renderHeaderCell("row", pointCell),
      ...dataCells.map((cell, index) => renderDataCell(cell, header[index + 1].text)),
    ),
  );
  const head = createElement("thead", {}, createElement("tr", {}, ...headerCells));
  const body = createElement("tbody", {}, ...bodyRows);
  const table = createElement("table", {}, head, body);
  return createElement("div", { class: "distance-table" }, table);
}

/**
 * Wrap the rows of each table that is wider than `container`. Scrolling would cut values short.
 * @param {HTMLElement} container
 */
export function fitDistanceTables(container) {
  const tables = queryAll(container, ".distance-table");
  for (const table of tables) table.classList.remove("wrapped");
  const wideTables = tables.filter((table) => table.scrollWidth > table.clientWidth);
  for (const table of wideTables) table.classList.add("wrapped");
}

/** @param {import("./distances.js").Note} note */
function renderNote({ text, reasonUrl }) {
  const paragraph = createElement("p", {}, text);
  // A notebook cannot link to the other chapters.
  if (reasonUrl && getBookRoot()) {
    paragraph.append(" ", createElement("a", { href: reasonUrl }, "See why"));
  }
  return paragraph;
}

/** @param {import("./solution.js").SolutionLine} line */
function renderSolutionLine(line) {
  if (typeof line === "string") return createElement("p", {}, ...preventLineBreaks(line));
  return "text" in line ? renderNote(line) : renderDistanceTable(line);
}

/**
 * Render each section as a <details>, whose content is created when it is first opened.
 * @param {import("./solution.js").SolutionSection[]} sections The first is the answer.
 * @param {number} cellsPerTable n × K.
 */
export function renderSolutionSections(sections, cellsPerTable) {
  const expandAll = sections.length * cellsPerTable <= MAX_EXPANDED_CELLS;
  return sections.map(({ title, buildLines }, index) => {
    const isAnswer = index === 0;
    const open = isAnswer || expandAll;
    const details = createElement("details", { open }, createElement("summary", {}, title));
    if (isAnswer) details.classList.add("solution-answer");

    function renderContent() {
      const hasOnlySummary = details.childElementCount === 1;
      if (hasOnlySummary) details.append(...buildLines().map(renderSolutionLine));
    }

    details.addEventListener("toggle", () => {
      renderContent();
      fitDistanceTables(details);
    });
    if (open) renderContent();
    return details;
  });
}
