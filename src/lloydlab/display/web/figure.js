// The controller of a figure on a static page. It selects among frames that Python pre-rendered.
import { bindBlanks, getSelectedOption } from "./cloze.js";
import { queryAll, copyToClipboard, bindActions, queryElement, initComponents } from "./dom.js";
import {
  areSettingsEqual,
  findSettingByTexts,
  getFigureState,
  getStepSettings,
} from "./figure_data.js";
import { createFigureUrl, readFigureUrlParameter, writeFigureUrl } from "./figure_url.js";
import { createFigureView } from "./figure_view.js";
import { createFullscreenToggle } from "./fullscreen.js";
import { createDragHandle } from "./handle.js";
import { bindSliderTracks } from "./pointer.js";
import { createStepper } from "./stepper.js";
import { downloadFrameSvg } from "./svg_export.js";

/** @typedef {import("./figure_data.js").Setting} Setting */

const FIGURE_URL_DEBOUNCE_MS = 100; // browsers limit the rate of history.replaceState

/**
 * A figure's id comes from its title, so number the figures that share one.
 * @param {HTMLElement} figure
 */
function deduplicateFigureId(figure) {
  const sameTitleFigures = queryAll(document, ".lloydlab-figure").filter(
    (other) => other.ariaLabel === figure.ariaLabel,
  );
  if (sameTitleFigures.length > 1) figure.id += `-${sameTitleFigures.indexOf(figure) + 1}`;
}

/**
 * @param {HTMLElement} figure
 * @param {import("./figure_data.js").FigureData} data
 */
function initFigure(figure, data) {
  let setting = data.initialSetting;
  let urlTimer = 0;

  deduplicateFigureId(figure);
  const updateView = createFigureView(figure, data);
  const stepper = createStepper(figure, getStepIndices, (stepIndex) => {
    setControls([...data.controls.keys()], getStepSettings(data, setting)[stepIndex]);
  });
  const updateHandle = data.handle ? initHandle(data.handle) : null;

  /** Return [current step index, last step index]. The first is -1 if the tour omits this frame. */
  function getStepIndices() {
    const stepSettings = getStepSettings(data, setting);
    const currentIndex = stepSettings.findIndex((other) => areSettingsEqual(other, setting));
    return [currentIndex, stepSettings.length - 1];
  }

  function renderSetting() {
    updateView(setting);
    stepper.updateButtons();
    const valueTexts = getFigureState(data, setting).map(([label, text]) => `${label} ${text}`);
    updateHandle?.(setting, valueTexts);
  }

  /**
   * Apply a change that the reader made, and record it in the URL.
   * @param {number[]} controlIndices
   * @param {number[]} valueIndices The new value index of each of those controls.
   */
  function setControls(controlIndices, valueIndices) {
    const newSetting = setting.map(
      (oldIndex, controlIndex) => valueIndices[controlIndices.indexOf(controlIndex)] ?? oldIndex,
    );
    if (areSettingsEqual(newSetting, setting)) return;
    const lastControlIndex = data.controls.length - 1;
    if (data.dependentTexts && !controlIndices.includes(lastControlIndex)) {
      newSetting[lastControlIndex] = 0; // the dependent control has new values
    }
    setting = newSetting;
    renderSetting();
    clearTimeout(urlTimer);
    urlTimer = setTimeout(() => {
      writeFigureUrl(figure, getFigureState(data, setting));
    }, FIGURE_URL_DEBOUNCE_MS);
  }

  /**
   * Show a setting that the reader did not select, without changing the URL.
   * @param {Setting} newSetting
   */
  function showSetting(newSetting) {
    stepper.stopPlayback();
    setting = newSetting;
    renderSetting();
  }

  function showSettingFromUrl() {
    const urlSetting = findSettingByTexts(data, (label) =>
      readFigureUrlParameter(figure.id, label),
    );
    showSetting(urlSetting ?? data.initialSetting);
  }

  /** @param {import("./handle.js").HandleData} handleData */
  function initHandle(handleData) {
    return createDragHandle(queryElement(figure, ".panel"), handleData, (valueIndices) => {
      stepper.stopPlayback();
      setControls(handleData.controlIndices, valueIndices);
    });
  }

  function bindControls() {
    const controlRows = queryAll(figure, ".control");
    const blanks = queryAll(figure, ".blank");
    bindSliderTracks(figure);
    bindBlanks(figure, (blank) => {
      setControls([blanks.indexOf(blank)], [Number(getSelectedOption(blank))]);
    });
    figure.addEventListener("submit", (event) => event.preventDefault());
    figure.addEventListener("input", (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const controlIndex = controlRows.findIndex((row) => row.contains(input));
      stepper.stopPlayback();
      setControls([controlIndex], [Number(input.value)]);
    });
    bindActions(figure, {
      ...stepper.actions,
      link: (button) =>
        copyToClipboard(button, createFigureUrl(figure.id, getFigureState(data, setting))),
      save: () => downloadFrameSvg(figure, getFigureState(data, setting)),
      fullscreen: createFullscreenToggle(figure),
    });
  }

  /** Print the print setting, unless the reader has selected a frame. */
  function bindPrintEvents() {
    let usesPrintSetting = false;
    addEventListener("beforeprint", () => {
      usesPrintSetting = areSettingsEqual(setting, data.initialSetting);
      if (usesPrintSetting) showSetting(data.printSetting);
    });
    addEventListener("afterprint", () => {
      if (usesPrintSetting) showSetting(data.initialSetting);
    });
  }

  /** Let slides.js step through the frames from the initial setting onwards. */
  function bindSlidePresses() {
    const [initialStepIndex] = getStepIndices();
    const slideSettings = getStepSettings(data, setting).slice(initialStepIndex);
    figure.dataset.pressCount = String(slideSettings.length - 1);
    figure.addEventListener("slidepress", (event) => {
      const pressCount = /** @type {CustomEvent} */ (event).detail;
      showSetting(slideSettings[pressCount]);
    });
  }

  bindControls();
  bindPrintEvents();
  bindSlidePresses();
  addEventListener("popstate", showSettingFromUrl);
  showSettingFromUrl();
}

initComponents("figure", initFigure);
