// Lookups in the data that static_figure.py embeds in a figure.

/** @typedef {number[]} Setting The index of the selected value of each control. */

/**
 * @typedef {object} FigureData
 * @property {string[]} fragments The distinct fragments of markup in all frames.
 * @property {Record<string, number[][]>} frames By `String(setting)`: the fragment indices of each
 *   panel, then of the caption.
 * @property {{label: string, texts: string[]}[]} controls `texts` has one entry for each value.
 * @property {Record<string, string[]> | null} dependentTexts If the last control's values depend on
 *   the other controls: its texts, by their setting.
 * @property {Setting} initialSetting
 * @property {Setting} printSetting
 * @property {number} stepControlIndex The control that stepping advances, if there is no tour.
 * @property {Setting[] | null} tour
 * @property {import("./handle.js").HandleData | null} handle
 */

/**
 * Return the text of each value of a control.
 * @param {FigureData} data
 * @param {number} controlIndex
 * @param {Setting} setting Only the entries before `controlIndex` are read.
 */
export function getControlTexts({ controls, dependentTexts }, controlIndex, setting) {
  if (dependentTexts && controlIndex === controls.length - 1) {
    return dependentTexts[String(setting.slice(0, controlIndex))] ?? [];
  }
  return controls[controlIndex].texts;
}

/**
 * Return the label and the selected value's text of each control.
 * @param {FigureData} data
 * @param {Setting} setting
 * @returns {import("./figure_url.js").FigureState}
 */
export function getFigureState(data, setting) {
  return data.controls.map(({ label }, controlIndex) => {
    const texts = getControlTexts(data, controlIndex, setting);
    return [label, texts[setting[controlIndex]]];
  });
}

/**
 * Return the setting whose values have the specified texts, or null if there is none.
 * @param {FigureData} data
 * @param {(label: string) => string | null} getText Returns the text for a control's label.
 */
export function findSettingByTexts(data, getText) {
  /** @type {Setting} */
  const setting = [];
  for (const [controlIndex, { label }] of data.controls.entries()) {
    const valueIndex = getControlTexts(data, controlIndex, setting).indexOf(getText(label) ?? "");
    if (valueIndex === -1) return null;
    setting.push(valueIndex);
  }
  return setting;
}

/**
 * Return the markup of each panel's marks, then of the caption.
 * @param {FigureData} data
 * @param {Setting} setting
 */
export function getFrameMarkups({ frames, fragments }, setting) {
  /** @param {number[]} indices */
  const joinFragments = (indices) => indices.map((index) => fragments[index]).join("");
  return frames[String(setting)].map(joinFragments);
}

/**
 * Return the settings that stepping visits: the tour, or else each value of the step control.
 * @param {FigureData} data
 * @param {Setting} setting It supplies the values of the other controls.
 */
export function getStepSettings(data, setting) {
  if (data.tour) return data.tour;
  return getControlTexts(data, data.stepControlIndex, setting).map((_, valueIndex) => {
    const stepSetting = [...setting];
    stepSetting[data.stepControlIndex] = valueIndex;
    return stepSetting;
  });
}

/**
 * Return whether two settings select the same frame.
 * @param {Setting} first
 * @param {Setting} second
 */
export function areSettingsEqual(first, second) {
  return String(first) === String(second);
}
