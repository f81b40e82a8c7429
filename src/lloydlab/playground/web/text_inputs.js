// Binds the Points and Start boxes and their controls to the store. The state changes only when
// both parse.
import { bindActions, getEventTarget, queryAll, queryElement } from "../../display/web/dom.js";
import { isCorrection, randomizeCentres, transferLabels } from "./edits.js";
import { encodeProblemLink } from "./link.js";
import { parseDraft } from "./parser/draft.js";
import { formatPoints } from "./parser/points.js";
import { formatStart } from "./parser/start.js";
import { preventLineBreaks } from "./solution_view.js";
import { applySettingControl, bindGridKeyboard, updateTableView } from "./table_view.js";
import { pluralizeCount } from "./text.js";

const MAX_SUMMARY_POINTS = 20;
const MAX_PREVIEW_POINTS = 3;

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./parser/draft.js").Draft} Draft
 * @typedef {import("./parser/draft.js").ParsedDraft} ParsedDraft
 * @typedef {ReturnType<typeof initTextInputs>} TextInputs
 */

/** @type {(pointSet: import("./parser/points.js").PointSet, maxCount: number) => string} */
function summarizePoints({ points, names }, maxCount) {
  const size = `${pluralizeCount(points.length, "point")} with ${pluralizeCount(points[0].length, "coordinate")}`;
  if (points.length <= maxCount) return `${size}, ${formatPoints(points, names)}`;
  // The last point is shown too, because a table's last row may be a total.
  const firstPoints = formatPoints(points.slice(0, maxCount - 1), names.slice(0, maxCount - 1));
  return `${size}, ${firstPoints}, …, ${formatPoints(points.slice(-1), names.slice(-1))}`;
}

/** @param {State} state */
function summarizeProblem(state) {
  const { kind, text } = formatStart(state);
  const labelsText = state.labels.length > MAX_SUMMARY_POINTS ? "labels above" : text;
  const start = kind === "centres" ? `starting centres ${text}` : labelsText;
  return `In use: ${summarizePoints(state, MAX_SUMMARY_POINTS)}; and the ${start}.`;
}

/** @type {(state: State) => Draft} */
function formatDraft(state) {
  const { kind, text } = formatStart(state);
  const pointsText = formatPoints(state.points, state.names);
  // With no more points than coordinates, the tuples are a table, whose orientation is known here.
  const table = { orientation: "row", isAccepted: true };
  return { pointsText, startText: text, startKind: kind, table };
}

/**
 * Keep a table's settings through a correction, which leaves its first line as it was.
 * @type {(draft: Draft, newText: string) => Draft["table"]}
 */
function retainTableSettings({ pointsText, table }, newText) {
  const oldLines = pointsText.split("\n");
  const newLines = newText.split("\n");
  if (oldLines[0] !== newLines[0]) return {};
  const excludedRows = oldLines.length === newLines.length ? table.excludedRows : [];
  return { ...table, excludedRows, isAccepted: false };
}

/**
 * Show the grid, the errors and the buttons that the draft needs.
 * @type {(container: HTMLElement, parsed: ParsedDraft) => void}
 */
function updateDraftFeedback(container, parsed) {
  const { table, pointSet, arePointsAccepted, pointsError, startError, randomK } = parsed;

  /** @type {(selector: string, text: string) => void} */
  function setMessage(selector, text) {
    const element = queryElement(container, selector);
    // Setting the same text would make a screen reader repeat it.
    if (element.textContent !== text) element.replaceChildren(...preventLineBreaks(text));
  }

  setMessage(".points-error", pointsError ? `Not used yet: ${pointsError}.` : "");
  setMessage(".start-error", startError ? `Not used yet: ${startError}.` : "");
  setMessage(
    ".start-hint",
    randomK ? `Press Random start to draw ${pluralizeCount(randomK, "centre")}.` : "",
  );
  const preview = table && pointSet ? summarizePoints(pointSet, MAX_PREVIEW_POINTS) : "";
  setMessage(
    ".table-preview",
    preview && `${arePointsAccepted ? "Accepted" : "Ready"}: ${preview}`,
  );
  const acceptButton = queryElement(container, "[data-action=acceptTable]");
  acceptButton.hidden = !table;
  // aria-disabled keeps the focus on a button that has just been pressed.
  acceptButton.ariaDisabled = String(!pointSet || arePointsAccepted);
  queryElement(container, "[data-action=drawStart]").ariaDisabled = String(!arePointsAccepted);
}

/**
 * @param {HTMLElement} container Holds the text areas and their feedback.
 * @param {import("./store.js").Store} store
 */
export function initTextInputs(container, store) {
  const [pointsArea, startArea] = queryAll(container, "textarea");
  const kindButtons = queryAll(queryElement(container, ".start-kinds"), "input");
  const tableView = queryElement(container, ".table-view");
  const restoreButton = queryElement(container, "[data-action=applyDraft]");
  const getState = () => store.getSnapshot().state;
  let draft = formatDraft(getState());
  /** @type {State | null} */
  let stateInInputs = null;
  let renderedTableJson = "";
  let isEdited = false;
  let isStartTyped = false; // as opposed to generated from the state

  // A session is a sequence of edits to one box. It is also the gesture for undo.
  /** @type {{box: HTMLElement | null, initialState: State, hasGeneratedLabels: boolean}} */
  let session = { box: null, initialState: getState(), hasGeneratedLabels: false };

  function isPending() {
    return container.classList.contains("input-pending");
  }

  /** @param {boolean} pending Whether the draft differs from the problem that is displayed. */
  function setPending(pending) {
    container.classList.toggle("input-pending", pending);
  }

  /** @param {ParsedDraft} parsed */
  function renderDraft(parsed) {
    // Assigning an unchanged value would move the caret.
    if (pointsArea.value !== draft.pointsText) pointsArea.value = draft.pointsText;
    if (startArea.value !== draft.startText) startArea.value = draft.startText;
    for (const button of kindButtons) button.checked = button.value === draft.startKind;
    const tableJson = JSON.stringify(parsed.table ?? null);
    if (tableJson !== renderedTableJson) updateTableView(tableView, parsed.table);
    renderedTableJson = tableJson;
    restoreButton.hidden = true;
    updateDraftFeedback(container, parsed);
  }

  /**
   * Change the draft, and load its problem if it is complete.
   * @type {(box: HTMLElement, changes: Partial<Draft>) => void}
   */
  function editDraft(box, changes) {
    if (session.box !== box) {
      const initialState = getState();
      const hasGeneratedLabels =
        draft.startKind === "labels" && draft.startText === formatStart(initialState).text;
      session = { box, initialState, hasGeneratedLabels };
    }
    isEdited = true;
    draft = { ...draft, ...changes };
    if (box === pointsArea && session.hasGeneratedLabels) followPointsWithLabels();
    const parsed = parseDraft(draft, getState());
    renderDraft(parsed);
    setPending(!parsed.state);
    if (parsed.state) {
      stateInInputs = parsed.state;
      store.loadProblem(parsed.state, session, {});
    }
    store.updateDisplay(); // notifies the listeners even if only the draft changed, so it is saved
  }

  /** Keep each point's label through a correction to the points. */
  function followPointsWithLabels() {
    const { initialState } = session;
    const points = parseDraft(draft, initialState).pointSet?.points;
    const isCorrected = points && isCorrection(initialState.points, points);
    const labels = isCorrected ? transferLabels(initialState, points) : initialState.labels;
    draft.startText = formatStart({ ...initialState, labels }).text;
  }

  /**
   * Read the reader's text as another kind. Generated text is replaced, as it has no other reading.
   * @param {string} startKind
   */
  function changeStartKind(startKind) {
    const { kind, text } = formatStart(getState());
    /** @type {Record<string, string>} */
    const generatedTexts = { [kind]: text, random: `K = ${getState().k}` };
    const isGenerated = !isStartTyped || draft.startText === "";
    isStartTyped = !isGenerated;
    const startText = isGenerated ? (generatedTexts[startKind] ?? "") : draft.startText;
    editDraft(startArea, { startKind, startText });
  }

  /** Draw K of the points as centres, and write them in the Start box. */
  function drawStart() {
    const { pointSet, arePointsAccepted, state } = parseDraft(draft, getState());
    // K comes from the Start box, unless that holds a valid start of another kind.
    const { randomK } = state ? {} : parseDraft({ ...draft, startKind: "random" }, getState());
    if (!pointSet || !arePointsAccepted || (draft.startKind === "random" && !randomK)) return;
    const k = randomK ?? Math.min(getState().k, pointSet.points.length);
    const { kind, text } = formatStart(randomizeCentres({ ...getState(), ...pointSet, k }));
    session.box = null; // each draw has its own undo entry
    isStartTyped = false;
    editDraft(startArea, { startKind: kind, startText: text });
  }

  function acceptTable() {
    if (!parseDraft(draft, getState()).pointSet) return;
    editDraft(pointsArea, { table: { ...draft.table, isAccepted: true } });
  }

  /** @type {import("./store.js").StoreListener} */
  function updateFromStore({ state }, { discardDraft }) {
    queryElement(container, ".problem-summary").replaceChildren(
      ...preventLineBreaks(summarizeProblem(state)),
    );
    // Keep the reader's own text while it is pending, or while it still matches the state.
    if (isPending() && !discardDraft) return;
    const keepsPoints = !discardDraft && stateInInputs?.points === state.points;
    const isSameStart =
      stateInInputs?.centres === state.centres &&
      stateInInputs.labels === state.labels &&
      stateInInputs.k === state.k;
    if (keepsPoints && isSameStart) return;
    const { pointsText, table } = draft;
    draft = keepsPoints ? { ...formatDraft(state), pointsText, table } : formatDraft(state);
    // Generated text is not parsed, because this runs on every move of a drag.
    const showsTable = keepsPoints && tableView.hasChildNodes();
    renderDraft(showsTable ? parseDraft(draft, state) : { arePointsAccepted: true });
    stateInInputs = state;
    session.box = null;
    isEdited = false;
    isStartTyped = false;
    setPending(false);
  }

  const groupName = `start-kind-${Math.random()}`; // a notebook can hold several playgrounds
  for (const button of kindButtons) {
    button.name = groupName;
    button.addEventListener("input", () => changeStartKind(button.value));
  }
  pointsArea.addEventListener("input", () => {
    const pointsText = pointsArea.value;
    editDraft(pointsArea, { pointsText, table: retainTableSettings(draft, pointsText) });
    // Under a grid, the error is too far from the caret for both to be in view.
    if (tableView.hasChildNodes()) return;
    queryElement(container, ".points-error").scrollIntoView({ block: "nearest" });
  });
  startArea.addEventListener("input", () => {
    isStartTyped = true;
    editDraft(startArea, { startText: startArea.value });
    queryElement(container, ".start-error").scrollIntoView({ block: "nearest" });
  });
  tableView.addEventListener("input", (event) => {
    const control = /** @type {HTMLInputElement} */ (getEventTarget(event));
    const table = { ...applySettingControl(draft.table, control), isAccepted: false };
    editDraft(pointsArea, { table });
  });
  bindGridKeyboard(tableView);
  bindActions(container, { acceptTable, drawStart, applyDraft: () => editDraft(startArea, {}) });
  store.onUpdate(updateFromStore);

  return {
    getDraft: () => draft,
    isPending,
    /** Return whether the reader has edited the draft since the playground last wrote it. */
    isEdited: () => isEdited,
    /**
     * Show a saved draft with its feedback, without changing the state.
     * @param {Draft} savedDraft
     */
    restoreDraft(savedDraft) {
      draft = savedDraft;
      isStartTyped = draft.startText !== formatStart(getState()).text;
      session.box = null;
      const parsed = parseDraft(draft, getState());
      renderDraft(parsed);
      const isInUse =
        parsed.state && encodeProblemLink(parsed.state) === encodeProblemLink(getState());
      setPending(!isInUse);
      // Release 0.3 could save valid text beside another problem.
      restoreButton.hidden = !parsed.state || Boolean(isInUse);
    },
  };
}
