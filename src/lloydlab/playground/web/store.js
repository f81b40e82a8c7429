// Holds the current state, its run and the undo stack, and notifies listeners of changes.
import { encodeLink } from "./link.js";
import { computeRun, validateState } from "./state.js";
import { catchValidationError } from "./validation.js";
import { computeExtent } from "./viewport.js";

const IDLE_DELAY_MS = 150;

/**
 * @typedef {import("./state.js").State} State
 * @typedef {object} Snapshot
 * @property {State} state
 * @property {import("./state.js").Run} run
 * @property {number} stepIndex `state.step`, clamped to the run's last step.
 * @property {boolean} canUndo
 * @typedef {object} UpdateFlags
 * @property {boolean} [recomputeRun]
 * @property {boolean} [refitViewport]
 * @property {boolean} [discardDraft] Overwrite the text inputs, even if they hold unparsed text.
 * @property {boolean} [isNavigation] The state comes from the URL, as after Back or Forward.
 * @typedef {(snapshot: Snapshot, flags: UpdateFlags) => void} StoreListener
 * @typedef {(state: State, gestureStartState: State) => State} Edit
 * @typedef {ReturnType<typeof createPlaygroundStore>} Store
 */

/**
 * @param {State} state The initial state.
 * @param {(message: string) => void} showNotice Displays why an edit was rejected. "" clears it.
 */
export function createPlaygroundStore(state, showNotice) {
  let run = computeRun(state);
  let resetState = state; // the problem that was last typed, selected or opened
  let idleTimer = 0;
  /** @type {{state: State, resetState: State}[]} */
  const undoStack = [];
  /** @type {object | undefined} */
  let lastGesture;
  /** @type {StoreListener[]} */
  const updateListeners = [];
  /** @type {StoreListener[]} */
  const idleListeners = [];

  /** @returns {Snapshot} */
  function getSnapshot() {
    const stepIndex = Math.min(state.step, run.steps.length - 1);
    return { state, run, stepIndex, canUndo: undoStack.length > 0 };
  }

  function notifyIdle() {
    for (const listener of idleListeners) listener(getSnapshot(), {});
  }

  /** @type {(nextState: State, flags?: UpdateFlags) => void} */
  function setState(nextState, flags = {}) {
    state = nextState;
    if (flags.recomputeRun) run = computeRun(state);
    for (const listener of updateListeners) listener(getSnapshot(), flags);
    clearTimeout(idleTimer);
    idleTimer = setTimeout(notifyIdle, IDLE_DELAY_MS);
  }

  /**
   * Apply `edit`, or show a notice if its result is invalid.
   * @param {Edit} edit
   * @param {object} [gesture] Consecutive edits with the same object share one undo entry.
   * @param {UpdateFlags} [flags]
   */
  function applyEdit(edit, gesture, flags = {}) {
    const error = catchValidationError(() => {
      const continuesGesture = gesture !== undefined && gesture === lastGesture;
      const gestureStartState = continuesGesture ? undoStack[undoStack.length - 1].state : state;
      const nextState = validateState(edit(state, gestureStartState));
      showNotice("");
      if (encodeLink(nextState) === encodeLink(state)) {
        state = nextState; // equal in value, but text_inputs.js compares by identity
        return;
      }
      if (!continuesGesture) undoStack.push({ state, resetState });
      lastGesture = gesture;
      setState(nextState, { recomputeRun: true, ...flags });
    });
    if (error) showNotice(`That cannot be done: ${error}.`);
  }

  /**
   * Replace the state, and make it the one that Reset returns to.
   * @type {(nextState: State, gesture?: object, flags?: UpdateFlags) => void}
   */
  function loadProblem(nextState, gesture, flags = { discardDraft: true }) {
    applyEdit(() => nextState, gesture, { ...flags, refitViewport: true });
    resetState = nextState;
    setState(state, flags);
  }

  function undo() {
    const entry = undoStack.pop();
    if (!entry) return;
    const currentExtent = JSON.stringify(computeExtent(state));
    const restoredExtent = JSON.stringify(computeExtent(entry.state));
    resetState = entry.resetState;
    lastGesture = undefined;
    setState(
      { ...entry.state, showDecimals: state.showDecimals },
      { recomputeRun: true, refitViewport: currentExtent !== restoredExtent },
    );
  }

  return {
    getSnapshot,
    showNotice,
    applyEdit,
    loadProblem,
    undo,
    reset: () => loadProblem(resetState),
    getResetState: () => resetState,
    /** @param {State} nextState */
    setResetState(nextState) {
      resetState = nextState;
    },
    /**
     * Call `listener` synchronously on every update.
     * @param {StoreListener} listener
     */
    onUpdate(listener) {
      updateListeners.push(listener);
    },
    /**
     * Call `listener` once updates have paused. For slow work.
     * @param {StoreListener} listener
     */
    onIdle(listener) {
      idleListeners.push(listener);
    },
    /**
     * Change how the same run is displayed. This adds no undo entry.
     * @param {{step?: number, showDecimals?: boolean}} [options]
     */
    updateDisplay(options) {
      setState({ ...state, ...options });
    },
    /** Clear the undo stack and notify every listener. Call it once, after they have subscribed. */
    start() {
      undoStack.length = 0;
      setState(state, { refitViewport: true });
      notifyIdle();
    },
  };
}
