// Updates a figure's controls and frame to match a setting.
import { selectOption } from "./cloze.js";
import { queryAll, queryElement } from "./dom.js";
import { getControlTexts, getFrameMarkups } from "./figure_data.js";

/**
 * @param {HTMLElement} row The element of a slider or a radio group.
 * @param {string[]} texts The text of each value.
 * @param {number} valueIndex
 */
function updateFigureControl(row, texts, valueIndex) {
  const inputs = queryAll(row, "input");
  if (inputs[0].type === "radio") {
    inputs[valueIndex].checked = true;
    return;
  }
  const slider = inputs[0];
  slider.max = String(texts.length - 1);
  slider.valueAsNumber = valueIndex;
  slider.ariaValueText = texts[valueIndex];
  queryElement(row, ".value").textContent = texts[valueIndex];
}

/**
 * Return a function that shows a setting in `figure`.
 * @param {HTMLElement} figure
 * @param {import("./figure_data.js").FigureData} data
 * @returns {(setting: import("./figure_data.js").Setting) => void}
 */
export function createFigureView(figure, data) {
  const controlRows = queryAll(figure, ".control");
  const blanks = queryAll(figure, ".blank");
  const frameContainers = queryAll(figure, ":scope > .panels .marks, :scope > .frame-caption");
  /** @type {string[]} */
  let currentMarkups = [];

  return function updateView(setting) {
    controlRows.forEach((row, index) => {
      updateFigureControl(row, getControlTexts(data, index, setting), setting[index]);
    });
    blanks.forEach((blank, index) => selectOption(blank, String(setting[index])));
    const markups = getFrameMarkups(data, setting);
    markups.forEach((markup, index) => {
      if (markup !== currentMarkups[index]) frameContainers[index].innerHTML = markup;
    });
    currentMarkups = markups;
  };
}
