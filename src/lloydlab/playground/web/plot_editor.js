// The selection and the editing commands of the plot. input_handlers.js binds them to events.
import {
  addPoint,
  deleteStateItem,
  moveStateItem,
  setInitialCentres,
  setInitialLabels,
} from "./edits.js";
import { coordinateToFloat } from "./coordinates.js";
import { computePixelDistance } from "./point_labels.js";
import { getCentrePositions, getPointName } from "./state.js";

const HIT_RADIUS = 18; // pixels
const HIT_TIE_TOLERANCE = 1e-6; // pixels; markers this close in distance count as coincident

/**
 * @typedef {import("./edits.js").Item & {isMean?: boolean}} PlotItem
 *   A mean has the kind "centres", and the index of its cluster.
 * @typedef {ReturnType<typeof createPlotEditor>} PlotEditor
 */

/**
 * @param {import("./store.js").Store} store
 * @param {import("./plot.js").Plot} plot
 * @param {() => string} getTool Gives "point", "centre", "delete", or the cluster index to paint.
 * @param {boolean} isCompact A compact plot does not draw the initial centres.
 */
export function createPlotEditor(store, plot, getTool, isCompact) {
  /** @type {PlotItem | null} */
  let selectedItem = null;
  /** @type {string[] | null} */
  let cursor = null; // the keyboard's position, in data coordinates

  function isPainting() {
    return /\d/.test(getTool());
  }

  function getDisplayedMeans() {
    const { run, stepIndex } = store.getSnapshot();
    return getCentrePositions(run.steps[stepIndex], run.scale);
  }

  /**
   * Find the nearest marker within HIT_RADIUS that the current tool can act on.
   * @type {(pixel: number[]) => PlotItem | null}
   */
  function hitTest(pixel) {
    const { state } = store.getSnapshot();

    /** @type {(kind: PlotItem["kind"], positions: ((string | number)[] | null)[], isMean?: boolean) => (PlotItem & {distance: number})[]} */
    function measureItems(kind, positions, isMean = false) {
      return positions.map((position, index) => {
        if (!position) return { kind, index, isMean, distance: Infinity };
        const distance = computePixelDistance(plot.getViewport().toPixel(position, kind), pixel);
        return { kind, index, isMean, distance };
      });
    }

    const points = measureItems("points", state.points);
    const centres = isCompact || isPainting() ? [] : measureItems("centres", state.centres);
    const means = measureItems("centres", getDisplayedMeans(), true);
    // Among coincident markers, the first candidate is chosen.
    const prefersPoints = isPainting() || getTool() === "delete";
    const candidates = prefersPoints ? [...points, ...centres] : [...centres, ...points, ...means];
    const minDistance = Math.min(...candidates.map(({ distance }) => distance));
    const threshold = Math.min(HIT_RADIUS, minDistance + HIT_TIE_TOLERANCE);
    return candidates.find(({ distance }) => distance < threshold) ?? null;
  }

  /** Snap the displayed means to the grid. A cluster with no mean gets one of the points. */
  function convertMeansToCentres() {
    const { points } = store.getSnapshot().state;
    return getDisplayedMeans().map((mean, cluster) =>
      mean ? plot.getViewport().snapToGrid(mean) : points[cluster],
    );
  }

  /**
   * Select `item` and move the cursor to it. With null, only the cursor stays highlighted.
   * @param {PlotItem | null} item
   */
  function selectItem(item) {
    const { state } = store.getSnapshot();
    selectedItem = item && state[item.kind][item.index] ? item : null;
    let name = "Cursor";
    if (selectedItem) {
      const { kind, index } = selectedItem;
      cursor = state[kind][index];
      name = kind === "points" ? getPointName(state, index) : `Centre ${index + 1}`;
    }
    const description = cursor ? `${name} at (${cursor.join(", ")})` : "";
    plot.setHighlight(cursor, selectedItem?.kind, description);
  }

  function clearSelection() {
    cursor = null;
    selectItem(null);
  }

  /**
   * Restart from the displayed labels, with one point moved to the tool's cluster.
   * @type {(item: PlotItem | null, gesture?: object) => void}
   */
  function paintItem(item, gesture) {
    if (item?.kind !== "points") return;
    const { run, stepIndex } = store.getSnapshot();
    const displayedStep = run.steps[stepIndex];
    const { z } = displayedStep.kind === "centres" ? run.steps[stepIndex + 1] : displayedStep;
    const labels = z.map((label, i) => (i === item.index ? Number(getTool()) : label));
    store.applyEdit((state) => ({ ...setInitialLabels(state, labels), step: 0 }), gesture);
  }

  /** @param {PlotItem | null} item */
  function deleteItem(item) {
    if (item) store.applyEdit((state) => deleteStateItem(state, item));
    selectItem(null);
  }

  /**
   * Apply the current tool, as a tap or Enter does.
   * @param {PlotItem | null} item
   * @param {() => string[]} getPosition Called inside the edit, which reports its ValidationError.
   */
  function applyTool(item, getPosition) {
    if (isPainting()) {
      paintItem(item);
    } else if (getTool() === "delete") {
      deleteItem(item);
    } else if (getTool() === "centre" && item?.kind !== "centres") {
      store.applyEdit((state) => {
        const centres = state.centres.length > 0 ? state.centres : convertMeansToCentres();
        return setInitialCentres(state, [...centres, getPosition()]);
      });
    } else if (item) {
      selectItem(item);
    } else {
      store.applyEdit((state) => addPoint(state, getPosition()));
    }
  }

  /**
   * Move `item` to `pixel`. Dragging a mean first makes the displayed means the initial centres.
   * @type {(item: PlotItem, pixel: number[], gesture: object) => void}
   */
  function dragItem(item, pixel, gesture) {
    if (item.isMean) {
      // Step 1 is the first assignment, which shows the clusters of the dragged centres.
      store.applyEdit(
        (state) => ({ ...setInitialCentres(state, convertMeansToCentres()), step: 1 }),
        gesture,
      );
      item.isMean = false;
    }
    const viewport = plot.getViewport();
    store.applyEdit((state, gestureStartState) => {
      const original = gestureStartState[item.kind][item.index];
      return moveStateItem(state, item, viewport.snapToGrid(viewport.toData(pixel), original));
    }, gesture);
  }

  /** Get the items in keyboard order, the selected one if it still exists, and its position. */
  function getKeyboardFocus() {
    const { state } = store.getSnapshot();
    /** @type {PlotItem[]} */
    const items = [];
    for (const index of state.points.keys()) items.push({ kind: "points", index });
    for (const index of state.centres.keys()) items.push({ kind: "centres", index });
    const itemIndex = items.findIndex(
      ({ kind, index }) => kind === selectedItem?.kind && index === selectedItem.index,
    );
    /** @type {PlotItem | null} */
    const item = items[itemIndex] ?? null;
    const cursorPosition = cursor?.length === state.points[0].length ? cursor : state.points[0];
    const position = item ? state[item.kind][item.index] : cursorPosition;
    return { items, itemIndex, item, position };
  }

  /**
   * Move the selected item, or else the cursor.
   * @param {number[]} gridOffset In grid cells, for each axis.
   */
  function moveSelection(gridOffset) {
    const { item, position } = getKeyboardFocus();
    const viewport = plot.getViewport();
    const target = position.map(
      (coordinate, axis) => coordinateToFloat(coordinate) + gridOffset[axis] * viewport.gridSpacing,
    );
    if (item) {
      store.applyEdit((state) => moveStateItem(state, item, viewport.snapToGrid(target, position)));
    } else {
      cursor = viewport.snapToGrid(target, position);
    }
    selectItem(item);
  }

  return {
    isPainting,
    hitTest,
    clearSelection,
    paintItem,
    applyTool,
    dragItem,
    moveSelection,
    selectNext() {
      const { items, itemIndex } = getKeyboardFocus();
      selectItem(items[(itemIndex + 1) % items.length]);
    },
    selectPrevious() {
      const { items, itemIndex } = getKeyboardFocus();
      selectItem(items[itemIndex > 0 ? itemIndex - 1 : items.length - 1]);
    },
    /** Deselect the selected item, or else select the item under the cursor. */
    toggleSelection() {
      const { state } = store.getSnapshot();
      const { items, item, position } = getKeyboardFocus();
      const itemAtCursor = items.find(
        ({ kind, index }) => String(state[kind][index]) === String(position),
      );
      selectItem(item ? null : (itemAtCursor ?? null));
    },
    applyToolAtCursor() {
      const { item, position } = getKeyboardFocus();
      applyTool(item, () => position);
    },
    deleteSelection() {
      deleteItem(getKeyboardFocus().item);
    },
  };
}
