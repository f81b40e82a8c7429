// Binds the sliders, menus and Decimals checkbox to the store, in both directions.
import { queryAll, queryElement } from "../../display/web/dom.js";
import { setClusterCount } from "./edits.js";
import { decodeLink, encodeProblemLink } from "./link.js";
import { usesDecimals } from "./number_format.js";
import { LIMITS } from "./validation.js";

const FIRST_PAINT_TOOL = "0";

/** @type {(root: HTMLElement, name: string) => HTMLInputElement} */
function queryNamedControl(root, name) {
  return /** @type {HTMLInputElement} */ (queryElement(root, `[name=${name}]`));
}

/**
 * Get the value of the "A tap" menu. A compact playground has no menu, and adds points.
 * @param {HTMLElement} root The playground's element.
 */
export function getSelectedTool(root) {
  return queryNamedControl(root, "tool")?.value ?? "point";
}

/** @type {(root: HTMLElement, name: string, range: {min: number, max: number, value: number}) => void} */
function updateNamedSlider(root, name, { min, max, value }) {
  const slider = queryNamedControl(root, name);
  slider.min = String(min);
  slider.max = String(max);
  slider.value = String(value);
  slider.ariaValueText = slider.value;
  queryElement(slider.closest("label") ?? root, ".value").textContent = slider.value;
}

/**
 * Keep an example selected while it is loaded, so that the arrow keys step through the menu.
 * @type {(root: HTMLElement, state: import("./state.js").State) => void}
 */
function updatePresetMenu(root, state) {
  const menu = queryNamedControl(root, "preset");
  const link = encodeProblemLink(state);
  const isPreset = queryAll(menu, "option").some((option) => option.value === link);
  menu.value = isPreset ? link : "";
}

/**
 * Offer to paint only the first `k` clusters.
 * @type {(root: HTMLElement, k: number) => void}
 */
function updateToolMenu(root, k) {
  const menu = queryNamedControl(root, "tool");
  for (const option of queryAll(menu, "option")) {
    const isUnavailable = Number(option.value) >= k; // false for the other tools, which give NaN
    option.disabled = isUnavailable;
    option.hidden = isUnavailable;
    if (isUnavailable && option.selected) menu.value = FIRST_PAINT_TOOL;
  }
}

/**
 * Set every control from the store's snapshot.
 * @param {HTMLElement} root The playground's element.
 * @param {import("./store.js").Snapshot} snapshot
 * @param {boolean} isCompact A compact playground has only the step slider and the buttons.
 */
export function updatePlaygroundControls(root, { state, run, stepIndex, canUndo }, isCompact) {
  updateNamedSlider(root, "step", { min: 0, max: run.steps.length - 1, value: stepIndex });
  queryElement(root, "[data-action=undo]").toggleAttribute("disabled", !canUndo);
  if (isCompact) return;
  const maxK = Math.min(LIMITS.clusters, state.points.length);
  updateNamedSlider(root, "K", { min: 1, max: maxK, value: state.k });
  queryNamedControl(root, "emptyPolicy").value = state.emptyPolicy;
  queryNamedControl(root, "distance").value = state.distance;
  queryNamedControl(root, "showDecimals").checked = usesDecimals(state);
  updatePresetMenu(root, state);
  updateToolMenu(root, state.k);
}

/**
 * Update the store when a control changes.
 * @param {HTMLElement} root The playground's element.
 * @param {import("./store.js").Store} store
 * @param {(stepIndex: number) => void} onStepInput
 */
export function bindPlaygroundControls(root, store, onStepInput) {
  root.addEventListener("input", (event) => {
    const control = /** @type {HTMLInputElement} */ (event.target);
    switch (control.name) {
      case "step":
        onStepInput(control.valueAsNumber);
        break;
      case "K": {
        // Start from the gesture's first state, so that lowering and raising K loses no centre.
        /** @type {import("./store.js").Edit} */
        const edit = ({ step, showDecimals }, gestureStartState) => ({
          ...setClusterCount(gestureStartState, control.valueAsNumber),
          step,
          showDecimals,
        });
        store.applyEdit(edit, control);
        break;
      }
      case "emptyPolicy":
      case "distance":
        store.applyEdit((state) => ({ ...state, [control.name]: control.value }));
        break;
      case "showDecimals":
        store.updateDisplay({ showDecimals: control.checked });
        break;
      case "preset":
        if (control.value) store.loadProblem(decodeLink(control.value));
        break;
    }
  });
}
