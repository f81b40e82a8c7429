// Greedy placement of the points' name labels. All lengths are in pixels, and y points down.
import { getPointName } from "./state.js";

// Candidate directions from a point to its label, in order of preference.
const LABEL_DIRECTIONS_2D = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
];
const LABEL_DIRECTIONS_1D = [
  [0, 1],
  [0, 1.9],
]; // two rows below the points

const LABEL_OFFSET = 16;
const LABEL_OFFSET_FROM_MEAN = 22; // a mean's marker is larger than a point's
const MEAN_OVERLAP_RADIUS = 8;
const DIAGONAL_OFFSET_DIVISOR = 1.3; // about √2
const LABEL_CHARACTER_WIDTH = 7;
const LABEL_SIDE_INSET = 6; // the part of a label's half-width that the offset already allows for
const SUFFICIENT_LABEL_CLEARANCE = 34; // candidates with at least this clearance are tied

/** @type {(a: number[], b: number[]) => number} */
export function computePixelDistance([x0, y0], [x1, y1]) {
  return Math.hypot(x0 - x1, y0 - y1);
}

/** @type {(a: number[], b: number[]) => boolean} */
function isSamePixel([x0, y0], [x1, y1]) {
  return x0 === x1 && y0 === y1;
}

/** @type {(pixel: number[], direction: number[], offset: number, text: string) => number[]} */
function computeLabelPosition([x, y], [dx, dy], offset, text) {
  const isDiagonal = dx !== 0 && dy !== 0;
  const axisOffset = isDiagonal ? offset / DIAGONAL_OFFSET_DIVISOR : offset;
  const halfWidth = (LABEL_CHARACTER_WIDTH / 2) * text.length;
  return [x + dx * (axisOffset + halfWidth - LABEL_SIDE_INSET), y + dy * axisOffset];
}

/**
 * Place each label where it is farthest from other markers and labels. Equal points share a label.
 * @param {import("./state.js").State} state
 * @param {number[][]} pointPixels
 * @param {number[][]} meanPixels
 * @returns {{text: string, pixel: number[]}[]}
 */
export function placePointLabels(state, pointPixels, meanPixels) {
  const directions = state.points[0].length > 1 ? LABEL_DIRECTIONS_2D : LABEL_DIRECTIONS_1D;
  const occupiedPixels = [...pointPixels, ...meanPixels];
  const labels = [];
  for (const [index, pixel] of pointPixels.entries()) {
    const coincidentIndices = [...pointPixels.keys()].filter((i) =>
      isSamePixel(pointPixels[i], pixel),
    );
    if (coincidentIndices[0] !== index) continue;
    const text = coincidentIndices.map((i) => getPointName(state, i)).join(", ");
    const overlapsMean = meanPixels.some(
      (mean) => computePixelDistance(mean, pixel) < MEAN_OVERLAP_RADIUS,
    );
    const offset = overlapsMean ? LABEL_OFFSET_FROM_MEAN : LABEL_OFFSET;
    const candidates = directions.map((direction) =>
      computeLabelPosition(pixel, direction, offset, text),
    );
    const obstacles = occupiedPixels.filter((other) => !isSamePixel(other, pixel));
    const clearances = candidates.map((candidate) => {
      const distances = obstacles.map((obstacle) => computePixelDistance(candidate, obstacle));
      return Math.min(SUFFICIENT_LABEL_CLEARANCE, ...distances);
    });
    const bestCandidate = candidates[clearances.indexOf(Math.max(...clearances))];
    occupiedPixels.push(bestCandidate);
    labels.push({ text, pixel: bestCandidate });
  }
  return labels;
}
