// Renders the axes and one half-step as SVG elements. All lengths are in pixels.
import { createSvgElement } from "../../display/web/dom.js";
import { hasSquaredCost } from "./distances.js";
import { placePointLabels } from "./point_labels.js";
import { computeVoronoiSpans } from "./voronoi.js";

export const MAX_SPARSE_POINTS = 16; // up to this count, points are large and labelled
const MAX_POINT_ELEMENTS = 100; // above this count, one path per cluster keeps dragging fast

const MARKER_SIZES = { sparsePoint: 10, densePoint: 7, mean: 16, previousMean: 15 };
const RING_RADII = { initialCentre: 14, highlight: 17 };
const ARROW_SIZES = { tipGap: 10, headLength: 6, headHalfWidth: 3 };
const UNASSIGNED_COLOUR = "#8a8a8a";
const TEXT_BASELINE_OFFSET = 4; // centres a line of text vertically
const X_TICK_LABEL = { sampleSpacing: 30, gap: 26, characterWidth: 7, offset: 15 };
const Y_TICK_LABEL = { spacing: 34, gap: 4, maxLengthInMargin: 3 };

/**
 * @typedef {import("./viewport.js").Viewport} Viewport
 * @typedef {{colour: string, shape: string}} ClusterStyle `shape` is a relative SVG path of size 1.
 * @typedef {object} Scene
 * @property {import("./state.js").State} state
 * @property {import("./algorithm.js").Step} step
 * @property {(number[] | null)[]} means In data coordinates, interpolated during an animation.
 * @property {(number[] | null)[]} previousMeans Empty unless the step is an update step.
 * @property {boolean} showInitialCentres
 * @property {number[] | null} highlightPixel The position that is selected or hovered.
 */

/** @type {(className: string, polylines: number[][][]) => SVGElement} */
function renderPolylines(className, polylines) {
  const d = polylines.map((vertices) => `M${vertices.join("L")}`).join("");
  return createSvgElement("path", { class: className, d });
}

/** @type {(className: string, pixel: number[], radius: number) => SVGElement} */
function renderRing(className, [cx, cy], radius) {
  return createSvgElement("circle", { class: className, cx, cy, r: radius });
}

/** @type {(className: string, style: ClusterStyle, pixels: number[][], size: number) => SVGElement} */
function renderMarkers(className, { colour, shape }, pixels, size) {
  const d = pixels.map(([x, y]) => `M${x / size} ${y / size}${shape}`).join("");
  return createSvgElement("path", {
    class: className,
    d,
    color: colour,
    transform: `scale(${size})`,
  });
}

/** @param {Viewport} viewport */
function renderGridLines({ bounds, getTicks }) {
  const verticalLines = getTicks(0).map(({ pixel }) => [
    [pixel, bounds.top],
    [pixel, bounds.bottom],
  ]);
  const horizontalLines = getTicks(1).map(({ pixel }) => [
    [bounds.left, pixel],
    [bounds.right, pixel],
  ]);
  return renderPolylines("grid", [...verticalLines, ...horizontalLines]);
}

/** @param {Viewport} viewport */
function renderXTickLabels({ bounds, getTicks }) {
  const sampleTicks = getTicks(0, X_TICK_LABEL.sampleSpacing);
  const maxLength = Math.max(...sampleTicks.map(({ text }) => text.length));
  const spacing = X_TICK_LABEL.gap + X_TICK_LABEL.characterWidth * maxLength;
  const y = bounds.bottom + X_TICK_LABEL.offset;
  return getTicks(0, spacing).map(({ text, pixel }) =>
    createSvgElement("text", { x: pixel, y }, text),
  );
}

/** @param {Viewport} viewport */
function renderYTickLabels({ bounds, getTicks }) {
  return getTicks(1, Y_TICK_LABEL.spacing).map(({ text, pixel }) => {
    // A label that is wider than the margin starts at the left edge and overlaps the plot.
    const fitsMargin = text.length <= Y_TICK_LABEL.maxLengthInMargin;
    const attributes = {
      x: fitsMargin ? bounds.left - Y_TICK_LABEL.gap : 1,
      y: pixel + TEXT_BASELINE_OFFSET,
      "text-anchor": fitsMargin ? "end" : "start",
    };
    return createSvgElement("text", attributes, text);
  });
}

/**
 * Render the grid lines and the tick labels.
 * @param {Viewport} viewport
 */
export function renderAxes(viewport) {
  return [
    renderGridLines(viewport),
    ...renderXTickLabels(viewport),
    ...renderYTickLabels(viewport),
  ];
}

/**
 * Compute the polyline of an arrow that stops short of `end`. A very short arrow is invisible.
 * @type {(start: number[], end: number[]) => number[][]}
 */
function computeArrowVertices(start, [endX, endY]) {
  const { tipGap, headLength, headHalfWidth } = ARROW_SIZES;
  const dx = endX - start[0];
  const dy = endY - start[1];
  const length = Math.hypot(dx, dy);
  const headBase = tipGap + headLength;
  if (length <= headBase) return [start];

  /** @type {(backwards: number, sideways: number) => number[]} */
  const offsetFromEnd = (backwards, sideways) => [
    endX - (backwards * dx + sideways * dy) / length,
    endY - (backwards * dy - sideways * dx) / length,
  ];
  const tip = offsetFromEnd(tipGap, 0);
  return [
    start,
    tip,
    offsetFromEnd(headBase, headHalfWidth),
    tip,
    offsetFromEnd(headBase, -headHalfWidth),
  ];
}

/** @type {(spansByCluster: import("./voronoi.js").Span[][], styles: ClusterStyle[]) => SVGElement[]} */
function renderVoronoiRegions(spansByCluster, styles) {
  return spansByCluster.map((spans, cluster) => {
    const d = spans.map(({ left, right, y }) => `M${left} ${y}H${right}v1H${left}z`).join("");
    return createSvgElement("path", { class: "region", color: styles[cluster].colour, d });
  });
}

/** @type {(pixels: number[][], z: number[], styles: ClusterStyle[], size: number) => SVGElement[]} */
function renderPointMarkers(pixels, z, styles, size) {
  const unassignedStyle = { ...styles[0], colour: UNASSIGNED_COLOUR };
  const pointStyles = pixels.map((_, i) => (z.length > 0 ? styles[z[i]] : unassignedStyle));
  if (pixels.length <= MAX_POINT_ELEMENTS) {
    return pixels.map((pixel, i) => renderMarkers("point", pointStyles[i], [pixel], size));
  }
  return [...new Set(pointStyles)].map((style) => {
    const memberPixels = pixels.filter((_, i) => pointStyles[i] === style);
    return renderMarkers("point", style, memberPixels, size);
  });
}

/** @type {(meanPixels: (number[] | null)[], styles: ClusterStyle[]) => SVGElement[]} */
function renderMeanMarkers(meanPixels, styles) {
  const markers = [];
  for (const [cluster, pixel] of meanPixels.entries()) {
    if (pixel) markers.push(renderMarkers("mean", styles[cluster], [pixel], MARKER_SIZES.mean));
  }
  return markers;
}

/**
 * Render each previous mean as an outline, with an arrow to the current one.
 * @type {(previousPixels: (number[] | null)[], pixels: (number[] | null)[], styles: ClusterStyle[]) => SVGElement[]}
 */
function renderMeanShifts(previousPixels, pixels, styles) {
  const elements = [];
  for (const [cluster, start] of previousPixels.entries()) {
    const end = pixels[cluster];
    if (!start || !end) continue;
    elements.push(
      renderMarkers("previous-mean", styles[cluster], [start], MARKER_SIZES.previousMean),
      renderPolylines("arrow", [computeArrowVertices(start, end)]),
    );
  }
  return elements;
}

/** @type {(state: Scene["state"], pointPixels: number[][], meanPixels: (number[] | null)[]) => SVGElement[]} */
function renderPointLabels(state, pointPixels, meanPixels) {
  const labels = placePointLabels(
    state,
    pointPixels,
    meanPixels.filter((pixel) => pixel !== null),
  );
  return labels.map(({ text, pixel: [x, y] }) =>
    createSvgElement("text", { class: "name", x, y: y + TEXT_BASELINE_OFFSET }, text),
  );
}

/**
 * Render one half-step, in back-to-front order.
 * @param {Scene} scene
 * @param {Viewport} viewport
 * @param {ClusterStyle[]} styles For each cluster.
 */
export function renderScene(scene, viewport, styles) {
  const { state, step } = scene;
  const isSparse = state.points.length <= MAX_SPARSE_POINTS;
  const pointSize = isSparse ? MARKER_SIZES.sparsePoint : MARKER_SIZES.densePoint;
  const pointPixels = state.points.map((point) => viewport.toPixel(point, "points"));
  /** @param {number[] | null} mean */
  const toMeanPixel = (mean) => (mean ? viewport.toPixel(mean, "centres") : null);
  const meanPixels = scene.means.map(toMeanPixel);

  const isManhattan = !hasSquaredCost(state.distance);
  const elements = renderVoronoiRegions(
    computeVoronoiSpans(meanPixels, viewport.bounds, isManhattan),
    styles,
  );

  const assignmentLines = step.z.map((label, i) => [
    pointPixels[i],
    meanPixels[label] ?? pointPixels[i],
  ]);
  elements.push(
    renderPolylines(isSparse ? "assignment-line" : "assignment-line faint", assignmentLines),
  );

  if (scene.showInitialCentres) {
    for (const centre of state.centres) {
      elements.push(
        renderRing("initial-centre", viewport.toPixel(centre, "centres"), RING_RADII.initialCentre),
      );
    }
  }
  elements.push(...renderMeanShifts(scene.previousMeans.map(toMeanPixel), meanPixels, styles));

  const pointMarkers = renderPointMarkers(pointPixels, step.z, styles, pointSize);
  const meanMarkers = renderMeanMarkers(meanPixels, styles);
  if (isSparse && step.z.length > 0) {
    elements.push(...meanMarkers, ...pointMarkers); // so that a mean cannot hide one of its points
  } else {
    elements.push(...pointMarkers, ...meanMarkers);
  }

  for (const i of step.movedIndices) {
    elements.push(renderRing("moved-ring", pointPixels[i], pointSize));
  }
  if (isSparse) elements.push(...renderPointLabels(state, pointPixels, meanPixels));
  if (scene.highlightPixel) {
    elements.push(renderRing("highlight-ring", scene.highlightPixel, RING_RADII.highlight));
  }
  return elements;
}
