// Maps between data coordinates and pixels, and snaps positions to the grid.
import { computeCommonDenominator, coordinateToFloat, normalizeCoordinate } from "./coordinates.js";

export const MAX_PLOT_DIMENSIONS = 2;

// The extent's span is the data's longest range times SPAN_FACTOR. The ratios are of that span.
const SPAN_FACTOR = 1.3;
const MIN_PADDING_RATIO = 0.12;
const MIN_SHORT_AXIS_RATIO = 0.5;
const MIN_GRID_CELLS = 8; // across the span
const LOG_TOLERANCE = 1e-9; // so that rounding cannot lower the exponent of an exact power of 10

const AXIS_MARGINS = { left: 30, right: 10, top: 10, bottom: 22 }; // pixels, for the tick labels
const NO_MARGINS = { left: 0, right: 0, top: 0, bottom: 0 };
const MIN_GRID_LINE_SPACING = 14; // pixels

// Tick intervals, in grid cells. The fallbacks apply if no interval is wide enough.
const TICK_INTERVALS = [1, 2, 5, 10, 20, 50, 100, 500];
const FALLBACK_LINE_INTERVAL = 100;
const FALLBACK_TICK_INTERVAL = 1000;

// In one dimension, centres and points are drawn on two rows, at these fractions of the height.
const CENTRE_ROW_RATIO = 0.3;
const POINT_ROW_RATIO = 0.72;

/**
 * @typedef {object} Extent A region in data coordinates.
 * @property {number[]} min For each plotted axis.
 * @property {number[]} max
 * @property {number} gridExponent The grid spacing is 10 ** gridExponent.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Bounds In pixels.
 * @typedef {ReturnType<typeof createViewport>} Viewport
 */

/**
 * Compute the bounding box of the points and initial centres, padded to leave room for dragging.
 * @param {import("./state.js").State} state
 * @returns {Extent}
 */
export function computeExtent({ points, centres }) {
  const positions = [...points, ...centres];
  const axes = [...points[0].keys()].slice(0, MAX_PLOT_DIMENSIONS);
  const columns = axes.map((axis) =>
    positions.map((position) => coordinateToFloat(position[axis])),
  );
  const minima = columns.map((column) => Math.min(...column));
  const maxima = columns.map((column) => Math.max(...column));
  const ranges = axes.map((axis) => maxima[axis] - minima[axis]);
  const longestRange = Math.max(...ranges);
  const minSpan = MIN_GRID_CELLS / Number(computeCommonDenominator(positions));
  const span = Math.max(SPAN_FACTOR * longestRange, minSpan);
  const paddings = ranges.map((range) => {
    const axisSpan = range === longestRange ? span : span * MIN_SHORT_AXIS_RATIO;
    return Math.max(MIN_PADDING_RATIO * span, (axisSpan - range) / 2);
  });
  return {
    min: axes.map((axis) => minima[axis] - paddings[axis]),
    max: axes.map((axis) => maxima[axis] + paddings[axis]),
    gridExponent: Math.floor(Math.log10(span / MIN_GRID_CELLS) + LOG_TOLERANCE),
  };
}

/**
 * Fit `extent` into a plot, with equal scales on both axes.
 * @param {Extent} extent
 * @param {number} width In pixels.
 * @param {number} height In pixels.
 * @param {boolean} hasAxes Whether to leave margins for tick labels.
 */
export function createViewport({ min, max, gridExponent }, width, height, hasAxes) {
  const margins = hasAxes ? AXIS_MARGINS : NO_MARGINS;
  const bounds = {
    left: margins.left,
    top: margins.top,
    right: width - margins.right,
    bottom: height - margins.bottom,
  };
  const axes = [...min.keys()];
  const pixelSizes = [bounds.right - bounds.left, bounds.bottom - bounds.top];
  const pixelsPerUnit = Math.min(...axes.map((axis) => pixelSizes[axis] / (max[axis] - min[axis])));
  const axisScales = [pixelsPerUnit, -pixelsPerUnit]; // the y axis of an SVG points down
  const pixelMidpoint = [(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2];
  const dataMidpoint = axes.map((axis) => (min[axis] + max[axis]) / 2);
  const gridSpacing = 10 ** gridExponent;

  /** @type {(value: number, axis: number) => number} */
  function valueToPixel(value, axis) {
    return pixelMidpoint[axis] + axisScales[axis] * (value - dataMidpoint[axis]);
  }

  /** @type {(pixel: number, axis: number) => number} */
  function pixelToValue(pixel, axis) {
    return dataMidpoint[axis] + (pixel - pixelMidpoint[axis]) / axisScales[axis];
  }

  /**
   * Get the lowest and highest visible values, in grid cells.
   * @param {number} axis
   */
  function getVisibleGridRange(axis) {
    const edges = axis === 0 ? [bounds.left, bounds.right] : [bounds.bottom, bounds.top];
    return edges.map((pixel) => pixelToValue(pixel, axis) / gridSpacing);
  }

  /** @param {number} gridIndex */
  function formatGridValue(gridIndex) {
    return (gridIndex * gridSpacing).toFixed(Math.max(0, -gridExponent));
  }

  /**
   * Choose a multiple of the grid lines' interval that is at least `minSpacing` pixels wide.
   * @param {number} minSpacing
   */
  function chooseTickInterval(minSpacing) {
    const getSpacing = (/** @type {number} */ interval) => interval * gridSpacing * pixelsPerUnit;
    const lineInterval =
      TICK_INTERVALS.find((interval) => getSpacing(interval) >= MIN_GRID_LINE_SPACING) ??
      FALLBACK_LINE_INTERVAL;
    const multiples = TICK_INTERVALS.filter((interval) => interval % lineInterval === 0);
    return (
      multiples.find((interval) => getSpacing(interval) >= minSpacing) ?? FALLBACK_TICK_INTERVAL
    );
  }

  return {
    bounds,
    gridSpacing,
    /**
     * @param {(string | number)[]} position In data coordinates.
     * @param {"points" | "centres"} kind Selects the row, in one dimension.
     */
    toPixel(position, kind) {
      const x = valueToPixel(coordinateToFloat(position[0]), 0);
      if (axes.length > 1) return [x, valueToPixel(coordinateToFloat(position[1]), 1)];
      const rowRatio = kind === "centres" ? CENTRE_ROW_RATIO : POINT_ROW_RATIO;
      return [x, bounds.top + pixelSizes[1] * rowRatio];
    },
    /** @param {number[]} pixel */
    toData(pixel) {
      return axes.map((axis) => pixelToValue(pixel[axis], axis));
    },
    /**
     * Round to the nearest visible grid position.
     * @param {number[]} position In data coordinates.
     * @param {string[]} [original] A coordinate that rounds as it does here keeps this exact value.
     */
    snapToGrid(position, original) {
      return position.map((value, axis) => {
        const [lowest, highest] = getVisibleGridRange(axis);
        const nearestIndex = Math.round(value / gridSpacing);
        const gridIndex = Math.min(Math.floor(highest), Math.max(Math.ceil(lowest), nearestIndex));
        if (original && gridIndex === Math.round(coordinateToFloat(original[axis]) / gridSpacing)) {
          return original[axis];
        }
        return normalizeCoordinate(formatGridValue(gridIndex));
      });
    },
    /**
     * List the grid lines of one axis, thinned to at least `minSpacing` pixels apart.
     * @type {(axis: number, minSpacing?: number) => {text: string, pixel: number}[]}
     */
    getTicks(axis, minSpacing = 0) {
      if (axis >= axes.length) return [];
      const interval = chooseTickInterval(minSpacing);
      const [lowest, highest] = getVisibleGridRange(axis);
      const firstIndex = Math.ceil(lowest / interval);
      const tickCount = Math.floor(highest / interval) - firstIndex + 1;
      return Array.from({ length: tickCount }, (_, offset) => {
        const text = formatGridValue((firstIndex + offset) * interval);
        return { text, pixel: valueToPixel(Number(text), axis) };
      });
    },
  };
}
