// Tap and drag recognition that still lets a touch scroll the page.
import { queryAll, queryElement } from "./dom.js";

const TAP_TOLERANCE_PX = 8; // a pointer that moves further is dragging
const SLIDER_THUMB_RADIUS_PX = 8; // the thumb's centre stops this far from each end of the track
const MOMENTUM_SCROLL_TIMEOUT_MS = 120; // momentum scrolling has ended after this long with no event

let lastMomentumScrollTime = -Infinity;
let isBrowserPanning = false;

/** @param {Event} event */
function isDuringMomentumScroll(event) {
  return event.timeStamp - lastMomentumScrollTime < MOMENTUM_SCROLL_TIMEOUT_MS;
}

/**
 * The browser cancels a pointer when it starts to pan. Momentum scrolling starts when that touch
 * ends, and lasts while scroll events keep arriving.
 * @param {Event} event
 */
function trackMomentumScroll(event) {
  if (event.type === "pointercancel") {
    isBrowserPanning = true;
  } else if (event.type === "touchend") {
    if (isBrowserPanning) lastMomentumScrollTime = event.timeStamp;
    isBrowserPanning = false;
  } else if (isDuringMomentumScroll(event)) {
    lastMomentumScrollTime = event.timeStamp;
  }
}

/**
 * @typedef {object} Gesture The handlers for one press.
 * @property {boolean} isOnDraggable Whether the press is on a draggable item, so must not scroll.
 * @property {(event: PointerEvent) => void} drag Called on each move, once the press is a drag.
 * @property {() => void} tap Called on release, if the press never became a drag.
 */

/**
 * Classify each press on `element` as a tap or a drag. A touch that scrolls the page, or that stops
 * momentum scrolling, is neither.
 * @param {GlobalEventHandlers & Element} element
 * @param {(downEvent: PointerEvent) => Gesture} createGesture Called at the start of each press.
 */
export function bindGestures(element, createGesture) {
  /** @type {Gesture & {downEvent: PointerEvent, isDragging: boolean} | null} */
  let gesture = null;
  for (const type of ["scroll", "pointercancel", "touchend"]) {
    addEventListener(type, trackMomentumScroll, { capture: true });
  }
  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || event.target instanceof HTMLInputElement) return;
    if (isDuringMomentumScroll(event)) return;
    element.setPointerCapture(event.pointerId);
    gesture = { ...createGesture(event), downEvent: event, isDragging: false };
  });
  element.addEventListener("touchstart", (event) => {
    if (gesture?.isOnDraggable) event.preventDefault();
  });
  element.addEventListener("pointermove", (event) => {
    if (!gesture || !event.isPrimary) return;
    const distanceX = Math.abs(event.x - gesture.downEvent.x);
    const distanceY = Math.abs(event.y - gesture.downEvent.y);
    const canScroll = event.pointerType === "touch" && !gesture.isOnDraggable;
    const isScrolling = canScroll && distanceY > distanceX;
    const hasMoved = Math.hypot(distanceX, distanceY) > TAP_TOLERANCE_PX;
    if (hasMoved && !isScrolling) gesture.isDragging = true;
    if (gesture.isDragging) gesture.drag(event);
  });
  element.addEventListener("pointerup", () => {
    if (gesture && !gesture.isDragging) gesture.tap();
    gesture = null;
  });
  element.addEventListener("pointercancel", () => {
    gesture = null;
  });
}

/**
 * Report the pointer's position: for a mouse from the press, and for a touch on a tap or a drag.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent) => void} onPosition
 * @param {Element} [dragHandle] A touch that starts on it never scrolls the page.
 */
export function bindPointerTracking(element, onPosition, dragHandle) {
  bindGestures(element, (downEvent) => {
    if (downEvent.pointerType === "mouse") onPosition(downEvent);
    return {
      isOnDraggable: downEvent.target === dragHandle,
      drag: onPosition,
      tap: () => onPosition(downEvent),
    };
  });
}

/**
 * Drive each range input from the track behind it. A native input jumps to a touch that only
 * scrolls past it, so on a touch screen style.css turns off the input's own pointer events.
 * @param {HTMLElement} container
 */
export function bindSliderTracks(container) {
  for (const track of queryAll(container, ".track")) {
    const slider = queryElement(track, "input");
    bindPointerTracking(track, (event) => {
      const { left, width } = slider.getBoundingClientRect();
      const thumbOffset = event.x - left - SLIDER_THUMB_RADIUS_PX;
      const fraction = thumbOffset / (width - 2 * SLIDER_THUMB_RADIUS_PX);
      const min = Number(slider.min);
      const max = Number(slider.max);
      const previousValue = slider.value;
      slider.valueAsNumber = min + Math.round(fraction * (max - min));
      if (slider.value !== previousValue) {
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      }
    });
  }
}
