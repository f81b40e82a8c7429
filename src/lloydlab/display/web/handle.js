// A figure's drag handle. It snaps to the positions that have a pre-rendered frame.
import { createElement, queryElement } from "./dom.js";
import { bindPointerTracking } from "./pointer.js";

/**
 * @typedef {object} SnapPoint
 * @property {number[]} valueIndices The index of a value of each of the handle's controls.
 * @property {number[]} position [x, y] in the panel's SVG coordinates.
 */

/**
 * @typedef {object} HandleData
 * @property {string} label
 * @property {number[]} controlIndices The one or two controls that the handle sets.
 * @property {SnapPoint[]} snapPoints
 */

/** @type {Record<string, number>} */
const HANDLE_KEY_DIRECTIONS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/**
 * @param {SnapPoint[]} snapPoints
 * @param {number[]} valueIndices
 * @returns {number} The index in `snapPoints`, or -1.
 */
function findSnapPointIndex(snapPoints, valueIndices) {
  return snapPoints.findIndex((point) => String(point.valueIndices) === String(valueIndices));
}

/**
 * Return the snap point that `key` moves to, or null if the handle does not use that key.
 * @param {SnapPoint[]} snapPoints
 * @param {SnapPoint} currentPoint
 * @param {string} key
 */
function findSnapPointForKey(snapPoints, currentPoint, key) {
  if (key === "Home") return snapPoints[0];
  if (key === "End") return snapPoints[snapPoints.length - 1];
  const direction = HANDLE_KEY_DIRECTIONS[key];
  if (!direction) return null;
  const valueIndices = [...currentPoint.valueIndices];
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  const axis = isVertical ? valueIndices.length - 1 : 0;
  valueIndices[axis] += direction;
  return snapPoints[findSnapPointIndex(snapPoints, valueIndices)] ?? currentPoint;
}

/**
 * Add a drag handle to `panel`.
 * @param {HTMLElement} panel
 * @param {HandleData} handleData
 * @param {(valueIndices: number[]) => void} onMove Receives an index for each of its controls.
 * @returns {(setting: number[], valueTexts: string[]) => void} A function that moves the handle,
 *   given the value index and the accessible text of every control of the figure.
 */
export function createDragHandle(panel, { label, controlIndices, snapPoints }, onMove) {
  const svg = queryElement(panel, "svg");
  const handle = createElement("span", {
    class: "drag-handle",
    role: "slider",
    tabindex: 0,
    "aria-label": label,
    "aria-valuemin": 0,
    "aria-valuemax": snapPoints.length - 1,
  });
  let currentPoint = snapPoints[0];

  /** @param {SnapPoint} snapPoint */
  function getViewportPosition({ position: [x, y] }) {
    return new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined);
  }

  function updatePosition() {
    const { x, y } = getViewportPosition(currentPoint);
    const panelBounds = panel.getBoundingClientRect();
    handle.style.translate = `${x - panelBounds.x}px ${y - panelBounds.y}px`;
  }

  /** @param {PointerEvent} event */
  function snapToPointer(event) {
    const positions = snapPoints.map(getViewportPosition);
    const distances = positions.map(({ x, y }) => Math.hypot(x - event.x, y - event.y));
    const nearestIndex = distances.indexOf(Math.min(...distances));
    onMove(snapPoints[nearestIndex].valueIndices);
  }

  bindPointerTracking(panel, snapToPointer, handle);
  handle.addEventListener("keydown", (event) => {
    const nextPoint = findSnapPointForKey(snapPoints, currentPoint, event.key);
    if (!nextPoint) return;
    event.preventDefault();
    onMove(nextPoint.valueIndices);
  });
  const isHorizontal = snapPoints.every(({ position }) => position[1] === currentPoint.position[1]);
  if (isHorizontal) handle.append("↔");
  panel.classList.add("has-drag-handle");
  panel.append(handle);
  new ResizeObserver(updatePosition).observe(panel);

  return function updateHandle(setting, valueTexts) {
    const valueIndices = controlIndices.map((controlIndex) => setting[controlIndex]);
    const pointIndex = findSnapPointIndex(snapPoints, valueIndices);
    currentPoint = snapPoints[pointIndex];
    handle.ariaValueNow = String(pointIndex);
    handle.ariaValueText = controlIndices.map((index) => valueTexts[index]).join(", ");
    updatePosition();
  };
}
