// The playground's entry point: creates the store, and connects the views and inputs to it.
import {
  bindActions,
  copyToClipboard,
  initComponents,
  queryElement,
} from "../../display/web/dom.js";
import { createFullscreenToggle } from "../../display/web/fullscreen.js";
import { bindSliderTracks } from "../../display/web/pointer.js";
import { createStepper } from "../../display/web/stepper.js";
import { bindPlaygroundControls, getSelectedTool, updatePlaygroundControls } from "./controls.js";
import { initDraftSync } from "./draft_sync.js";
import { randomizeCentres } from "./edits.js";
import { bindPlotKeyboard, bindPlotPointer } from "./input_handlers.js";
import { decodeLink, encodeLink } from "./link.js";
import { initPlot, isReducedMotionPreferred } from "./plot.js";
import { createPlotEditor } from "./plot_editor.js";
import { updatePlaygroundReadout } from "./readout.js";
import { initChallengeList, initSolutionPanel } from "./side_panel.js";
import { loadUnfinishedLink } from "./storage.js";
import { createPlaygroundStore } from "./store.js";
import { initTextInputs } from "./text_inputs.js";
import { initUrlSync } from "./url_sync.js";
import { LIMITS } from "./validation.js";

const AUTOPLAY_DELAY_MS = 700;
const AUTOPLAY_VISIBLE_RATIO = 0.6;

/**
 * @typedef {import("./store.js").Store} Store
 * @typedef {object} PlaygroundConfig Written by `render_playground` in page.py.
 * @property {string} initialLink
 * @property {import("./svg_renderer.js").ClusterStyle[]} clusterStyles
 * @property {Record<string, number>} limits
 * @property {string} pageUrl The relative URL that links open, or "" for the current page.
 * @property {boolean} syncUrl Whether this playground keeps its state in the page's URL.
 */

/** @type {(root: HTMLElement, message: string) => void} */
function showPlaygroundNotice(root, message) {
  const notice = queryElement(root, ".notice");
  notice.textContent = message;
  if (message) notice.scrollIntoView({ block: "nearest" });
}

/**
 * Bind the step buttons and all other controls, and keep them and the readout up to date.
 * @param {HTMLElement} root
 * @param {Store} store
 * @param {boolean} isCompact
 */
function initPlaygroundControls(root, store, isCompact) {
  const getLastIndex = () => store.getSnapshot().run.steps.length - 1;

  /** @param {number} stepIndex */
  function goToStep(stepIndex) {
    // Infinity keeps the last step displayed when an edit changes the length of the run.
    const isLastStep = stepIndex > 0 && stepIndex >= getLastIndex();
    store.updateDisplay({ step: isLastStep ? Infinity : stepIndex });
  }

  const stepper = createStepper(
    root,
    () => [store.getSnapshot().stepIndex, getLastIndex()],
    goToStep,
  );
  bindSliderTracks(root);
  bindPlaygroundControls(root, store, (stepIndex) => {
    stepper.stopPlayback();
    goToStep(stepIndex);
  });
  store.onUpdate((snapshot, { recomputeRun }) => {
    if (recomputeRun) stepper.stopPlayback();
    updatePlaygroundReadout(root, snapshot, isCompact);
    updatePlaygroundControls(root, snapshot, isCompact);
    stepper.updateButtons();
  });
  return stepper;
}

/** @type {(root: HTMLElement, store: Store) => void} */
function bindUndoShortcut(root, store) {
  root.addEventListener("keydown", (event) => {
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
    if (!isUndo || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    store.undo();
  });
}

/**
 * Call `play` when the plot first becomes visible, unless the reader has already edited it.
 * @type {(root: HTMLElement, store: Store, play: () => unknown) => void}
 */
function scheduleAutoplay(root, store, play) {
  const observer = new IntersectionObserver(
    ([{ isIntersecting }]) => {
      if (!isIntersecting) return;
      observer.disconnect();
      if (!store.getSnapshot().canUndo) setTimeout(play, AUTOPLAY_DELAY_MS);
    },
    { threshold: AUTOPLAY_VISIBLE_RATIO },
  );
  observer.observe(queryElement(root, ".plot"));
}

/** @type {(root: HTMLElement, config: PlaygroundConfig) => void} */
function initPlayground(root, { initialLink, clusterStyles, limits, pageUrl, syncUrl }) {
  Object.assign(LIMITS, limits);
  const sidePanel = queryElement(root, ".side-panel");
  const isCompact = !sidePanel;
  const store = createPlaygroundStore(decodeLink(initialLink), (message) =>
    showPlaygroundNotice(root, message),
  );

  const plot = initPlot(root, store, clusterStyles, isCompact);
  const editor = createPlotEditor(store, plot, () => getSelectedTool(root), isCompact);
  bindPlotPointer(plot, editor, store, isCompact);
  bindPlotKeyboard(plot, editor);
  const stepper = initPlaygroundControls(root, store, isCompact);

  const getStateUrl = () => `${pageUrl}#${encodeLink(store.getSnapshot().state)}`;
  store.onIdle(() => root.querySelector(".solution-link")?.setAttribute("href", getStateUrl()));
  bindActions(root, {
    ...stepper.actions,
    undo: store.undo,
    reset: store.reset,
    randomize: () => store.applyEdit(randomizeCentres),
    link: (button) => copyToClipboard(button, new URL(getStateUrl(), location.href).href),
    fullscreen: createFullscreenToggle(root),
  });
  bindUndoShortcut(root, store);

  let textInputs = null;
  if (!isCompact) {
    textInputs = initTextInputs(queryElement(sidePanel, ".text-inputs"), store);
    initSolutionPanel(sidePanel, store, plot);
    initChallengeList(sidePanel, store, initialLink);
  }

  // The URL is read first, because a saved draft is restored only for its own problem.
  if (syncUrl) initUrlSync(store, initialLink, loadUnfinishedLink());
  store.start();
  if (syncUrl && textInputs) initDraftSync(store, textInputs);
  if (isCompact && !isReducedMotionPreferred()) scheduleAutoplay(root, store, stepper.autoplay);
}

initComponents("playground", initPlayground);
