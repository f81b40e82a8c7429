// Parses the content of the Points and Start boxes as one problem.
import { setInitialCentres } from "../edits.js";
import { validateState } from "../state.js";
import { catchValidationError } from "../validation.js";
import { parsePoints } from "./points.js";
import { parseStart } from "./start.js";
import { readTablePoints, resolveTable } from "./table.js";

/**
 * @typedef {import("../state.js").State} State
 * @typedef {object} Draft The content of the boxes and their controls, which need not parse.
 * @property {string} pointsText
 * @property {string} startText
 * @property {string} startKind A key of START_PARSERS.
 * @property {import("./table.js").TableSettings} table
 * @typedef {object} ParsedDraft Parsing stops at the first error, or at a table that is not accepted.
 * @property {import("./table.js").Table} [table]
 * @property {string} [pointsError]
 * @property {import("./points.js").PointSet} [pointSet] Valid, though perhaps not yet accepted.
 * @property {boolean} arePointsAccepted
 * @property {string} [startError]
 * @property {number} [randomK] The K of a random start, which has yet to be drawn.
 * @property {State} [state]
 */

/**
 * @param {Draft} draft
 * @param {State} baseState Supplies the options that the boxes do not hold.
 */
export function parseDraft(draft, baseState) {
  /** @type {ParsedDraft} */
  const result = { arePointsAccepted: false };
  result.pointsError = catchValidationError(() => {
    let parsed = parsePoints(draft.pointsText);
    if (!("points" in parsed)) {
      result.table = resolveTable(parsed, draft.table);
      parsed = readTablePoints(result.table);
    }
    // One centre is a valid start for any points, so that only the points can fail here.
    validateState(setInitialCentres({ ...baseState, ...parsed }, parsed.points.slice(0, 1)));
    result.pointSet = parsed;
  });
  const { pointSet } = result;
  if (!pointSet || (result.table && !draft.table.isAccepted)) return result;

  result.arePointsAccepted = true;
  result.startError = catchValidationError(() => {
    const start = parseStart(draft.startText, draft.startKind, pointSet);
    if (draft.startKind === "random") result.randomK = start.k;
    else result.state = validateState({ ...baseState, ...pointSet, ...start, step: Infinity });
  });
  return result;
}
