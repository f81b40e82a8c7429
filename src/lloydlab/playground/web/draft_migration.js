// Converts a draft of release 0.3, which stored neither the kind of start nor a table's settings.
import { decodeLink, encodeProblemLink } from "./link.js";
import { parseDraft } from "./parser/draft.js";
import { formatStart, START_PARSERS } from "./parser/start.js";
import { catchValidationError } from "./validation.js";

/** @typedef {import("./parser/draft.js").Draft} Draft */

/**
 * Translate the stored answers to that release's questions about the Points box.
 * @type {(choices: Record<string, unknown>, text: string) => Draft["table"]}
 */
function translateChoices(choices, text) {
  /** @type {Draft["table"]} */
  const table = {};
  if (choices.comma === "decimal") table.decimalMark = "comma";
  if (choices.comma === "thousands") table.decimalMark = "point";
  if (choices.comma === "between" && !/[\t|;]/.test(text)) table.delimiter = "comma";
  if (choices.way) table.orientation = choices.way === "columns" ? "column" : "row";
  if (choices.first) table.hasHeader = choices.first === "heading";
  for (const [key, choice] of Object.entries(choices)) {
    const column = key.match(/^column (\d+)$/)?.[1];
    if (!column) continue;
    const unusedRole = column === "0" ? "name" : "ignored";
    table.roles = { ...table.roles, [column]: choice === "use" ? "coordinate" : unusedRole };
  }
  return table;
}

/**
 * The draft is accepted only under settings with which it gives exactly the saved problem.
 * @param {string[]} texts Of the Points box and the Start box.
 * @param {Record<string, unknown>} pointsChoices
 * @param {string} problemLink
 * @returns {Draft}
 */
export function migrateDraft([pointsText, startText], pointsChoices, problemLink) {
  const table = translateChoices(pointsChoices, pointsText);
  let draft = { pointsText, startText, startKind: "centres", table };
  catchValidationError(() => {
    const state = decodeLink(problemLink);
    draft.startKind = formatStart(state).kind;
    for (const startKind of Object.keys(START_PARSERS)) {
      const acceptedTable = { orientation: "row", ...table, isAccepted: true };
      const candidate = { pointsText, startText, startKind, table: acceptedTable };
      const parsedState = parseDraft(candidate, state).state;
      if (parsedState && encodeProblemLink(parsedState) === problemLink) draft = candidate;
    }
  });
  return draft;
}
