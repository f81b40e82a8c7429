// Renders a table as a grid with its settings, and converts their events to new settings.
import { createElement, getEventTarget, queryAll } from "../../display/web/dom.js";
import { MAX_TABLE_COLUMNS, TABLE_OPTIONS } from "./parser/table.js";

/**
 * @typedef {import("./parser/table.js").Table} Table
 * @typedef {import("./parser/table.js").TableSettings} TableSettings
 */

/** @type {Record<string, number>} */
const ROW_OFFSETS_BY_KEY = { ArrowUp: -1, ArrowDown: 1 };

/**
 * @param {string} label
 * @param {keyof typeof TABLE_OPTIONS} setting
 * @param {string} value "" if the reader has to choose.
 * @param {number} [index] The column, for a role.
 */
function renderSettingMenu(label, setting, value, index = 0) {
  const options = TABLE_OPTIONS[setting].map((option) =>
    createElement("option", { selected: option === value }, option),
  );
  if (!value) options.unshift(createElement("option", { value: "", selected: true }, "choose…"));
  const attributes = { "data-setting": setting, "data-index": index, "aria-invalid": !value };
  const menu = createElement("select", attributes, ...options);
  return createElement("label", {}, createElement("span", {}, label), menu);
}

/** @type {(setting: string, index: number, checked: boolean) => HTMLElement} */
function renderSettingCheckbox(setting, index, checked) {
  const attributes = { type: "checkbox", "data-setting": setting, "data-index": index, checked };
  return createElement("input", attributes);
}

/** @param {Table} table */
function renderTableSettings(table) {
  const textMenus = [
    renderSettingMenu("Delimiter", "delimiter", table.delimiter),
    renderSettingMenu("Decimal mark", "decimalMark", table.decimalMark),
  ];
  const headerCheckbox = renderSettingCheckbox("hasHeader", 0, table.headerIndex >= 0);
  const roles = table.roles.length > MAX_TABLE_COLUMNS ? [] : table.roles;
  const roleMenus = roles.map((role, j) =>
    renderSettingMenu(`Column ${table.columnTitles[j]}`, "role", role, j),
  );
  const layoutControls = [
    ...(table.isTuples ? [] : textMenus),
    renderSettingMenu("Each point is a", "orientation", table.orientation),
    createElement("label", { class: "checkbox" }, headerCheckbox, "Header row"),
  ];
  return [
    createElement("p", {}, "This is read as a table. Check it, then press the button under it."),
    createElement("div", { class: "table-settings" }, ...layoutControls),
    createElement("div", { class: "table-settings" }, ...roleMenus),
  ];
}

/** @param {Table} table */
function renderGrid({ rows, roles, headerIndex, pointIndices }) {
  const includedIndices = new Set([headerIndex, ...pointIndices]);
  const rowElements = rows.map((cells, i) => {
    const checkbox = renderSettingCheckbox("row", i, includedIndices.has(i));
    checkbox.ariaLabel = `Use row ${i + 1}`;
    checkbox.tabIndex = i === 0 ? 0 : -1; // the arrow keys reach the others
    const label = createElement("label", {}, checkbox, ` ${i + 1}`);
    const cellElements = cells.map((cell, j) => {
      const isUnused = !includedIndices.has(i) || roles[j] === "ignored";
      return createElement("td", { class: isUnused && "unused" }, cell);
    });
    const rowHeader = createElement("th", { scope: "row" }, label);
    const attributes = { class: i === headerIndex && "header-row" };
    return createElement("tr", attributes, rowHeader, ...cellElements);
  });
  const table = createElement("table", { "aria-label": "Your table" });
  table.append(createElement("tbody", {}, ...rowElements));
  return createElement("div", { class: "table-grid" }, table);
}

/**
 * Show `table` in `container`, and keep the focus and the scroll position.
 * @type {(container: HTMLElement, table: Table | undefined) => void}
 */
export function updateTableView(container, table) {
  const focusedControl = /** @type {HTMLElement | null} */ (container.querySelector(":focus"));
  const { scrollTop = 0, scrollLeft = 0 } = container.querySelector(".table-grid") ?? {};
  container.replaceChildren(...(table ? [...renderTableSettings(table), renderGrid(table)] : []));
  container.querySelector(".table-grid")?.scrollTo(scrollLeft, scrollTop);
  if (!focusedControl) return;
  const { setting, index } = focusedControl.dataset;
  const [replacement] = queryAll(container, `[data-setting=${setting}][data-index="${index}"]`);
  replacement?.focus({ preventScroll: true });
}

/**
 * Return the settings after `control` has changed. Those that depend on it return to defaults.
 * @type {(settings: TableSettings, control: HTMLInputElement) => TableSettings}
 */
export function applySettingControl(settings, { dataset, value, checked }) {
  const { delimiter, decimalMark, roles, excludedRows = [] } = settings;
  const index = Number(dataset.index);
  switch (dataset.setting) {
    case "delimiter":
      return { delimiter: value, decimalMark };
    case "orientation":
      return { delimiter, decimalMark, orientation: value };
    case "decimalMark":
      return { ...settings, decimalMark: value };
    case "hasHeader":
      return { ...settings, hasHeader: checked };
    case "role":
      return { ...settings, roles: { ...roles, [index]: value } };
    default: {
      const otherRows = excludedRows.filter((row) => row !== index);
      return { ...settings, excludedRows: checked ? otherRows : [...otherRows, index] };
    }
  }
}

/**
 * Make the rows' checkboxes one tab stop, with the arrow keys moving between them.
 * @param {HTMLElement} container
 */
export function bindGridKeyboard(container) {
  container.addEventListener("keydown", (event) => {
    const { setting, index } = getEventTarget(event).dataset;
    const offset = ROW_OFFSETS_BY_KEY[event.key];
    if (setting !== "row" || !offset) return;
    event.preventDefault();
    queryAll(container, "[data-setting=row]")[Number(index) + offset]?.focus();
  });
  container.addEventListener("focusin", (event) => {
    const target = getEventTarget(event);
    if (target.dataset.setting !== "row") return;
    for (const checkbox of queryAll(container, '[data-setting=row][tabindex="0"]')) {
      checkbox.tabIndex = -1;
    }
    target.tabIndex = 0;
  });
}
