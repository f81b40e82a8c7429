// Cloze blanks in a formula or a sentence. A click or an arrow key cycles through the options.
import { queryAll, queryElement } from "./dom.js";

/** @type {Record<string, number>} */
const BLANK_KEY_DIRECTIONS = { ArrowUp: 1, ArrowDown: -1 };

/** @param {Element} blank */
function getBlankOptionNames(blank) {
  return queryAll(blank, "[data-option]").map((option) => option.dataset.option ?? "");
}

/**
 * Return the name of the selected option, or "" if the placeholder is selected.
 * @param {Element} blank
 */
export function getSelectedOption(blank) {
  return queryElement(blank, "[data-selected]").dataset.option ?? "";
}

/**
 * Select an option and update the blank's accessible name.
 * @param {HTMLElement} blank
 * @param {string} optionName An unknown name selects the first option.
 */
export function selectOption(blank, optionName) {
  const selectedIndex = Math.max(0, getBlankOptionNames(blank).indexOf(optionName));
  const options = queryAll(blank, "[data-option]");
  options.forEach((option, index) =>
    option.toggleAttribute("data-selected", index === selectedIndex),
  );
  blank.setAttribute("aria-label", `${blank.dataset.label}: ${options[selectedIndex].textContent}`);
}

/**
 * Select the next or previous option, wrapping around and skipping the placeholder.
 * @param {HTMLElement} blank
 * @param {number} direction 1 or -1.
 */
function cycleBlankOption(blank, direction) {
  const optionNames = getBlankOptionNames(blank).filter((name) => name !== "");
  const nextIndex = optionNames.indexOf(getSelectedOption(blank)) + direction;
  selectOption(blank, optionNames.at(nextIndex % optionNames.length) ?? "");
}

/**
 * Make each blank in `container` respond to clicks and arrow keys.
 * @param {HTMLElement} container
 * @param {(blank: HTMLElement) => void} onChange
 */
export function bindBlanks(container, onChange) {
  for (const blank of queryAll(container, ".blank")) {
    selectOption(blank, getSelectedOption(blank)); // sets the initial accessible name
    blank.addEventListener("click", () => {
      cycleBlankOption(blank, 1);
      onChange(blank);
    });
    blank.addEventListener("keydown", (event) => {
      const direction = BLANK_KEY_DIRECTIONS[event.key];
      if (!direction) return;
      event.preventDefault();
      cycleBlankOption(blank, direction);
      onChange(blank);
    });
  }
}
