// Makes a double tap or a held key count once, since its first click can reveal another button.
import { getEventTarget } from "../../../display/web/dom.js";

// Two clicks within both limits are one double tap. Desktop systems allow about 500 ms.
const DOUBLE_TAP_INTERVAL_MS = 450;
const DOUBLE_TAP_RADIUS_PX = 24;

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isDoubleTap(first, second) {
  const interval = second.timeStamp - first.timeStamp;
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  return interval < DOUBLE_TAP_INTERVAL_MS && distance < DOUBLE_TAP_RADIUS_PX;
}

/**
 * Cancel the second click of a double tap that began on an action button, and Enter's key repeat.
 * @param {HTMLElement} component
 */
export function suppressRepeatedInput(component) {
  /** @type {MouseEvent | null} */
  let lastActionClick = null;

  /** @param {MouseEvent} event */
  function filterClick(event) {
    const isKeyboardClick = event.detail === 0;
    if (isKeyboardClick) return;
    if (lastActionClick && isDoubleTap(lastActionClick, event)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (getEventTarget(event).closest("[data-action]")) {
      lastActionClick = event;
    }
  }

  /** @param {KeyboardEvent} event */
  function filterKey(event) {
    const isOnButton = getEventTarget(event).matches("button");
    if (event.repeat && event.key === "Enter" && isOnButton) event.preventDefault();
  }

  component.addEventListener("click", filterClick, { capture: true });
  component.addEventListener("keydown", filterKey, { capture: true });
}
