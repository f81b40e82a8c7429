// Redraws the plot when the store updates or the SVG is resized, and animates the means.
import { queryElement } from "../../display/web/dom.js";
import { getCentrePositions } from "./state.js";
import { renderAxes, renderScene } from "./svg_renderer.js";
import { computeExtent, createViewport, MAX_PLOT_DIMENSIONS } from "./viewport.js";

const MEAN_ANIMATION_MS = 450;
const PLACEHOLDER_PLOT_SIZE = { width: 400, height: 300 }; // pixels, until the SVG has a layout
const MAX_UNZOOMED_PLOT_SIZE = 400; // pixels; a larger plot scales its markers, as for a projector

/** @typedef {ReturnType<typeof initPlot>} Plot */

export function isReducedMotionPreferred() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Interpolate linearly. A mean with no start position is drawn at its end position.
 * @type {(starts: (number[] | null)[], ends: (number[] | null)[], progress: number) => (number[] | null)[]}
 */
function interpolateMeans(starts, ends, progress) {
  return ends.map((end, cluster) => {
    const start = starts[cluster];
    if (!start || !end) return end;
    return end.map((value, axis) => value + (1 - progress) * ((start[axis] ?? value) - value));
  });
}

/**
 * @param {HTMLElement} root The playground's element.
 * @param {import("./store.js").Store} store
 * @param {import("./svg_renderer.js").ClusterStyle[]} clusterStyles
 * @param {boolean} isCompact A compact plot has no axes and no initial centres.
 */
export function initPlot(root, store, clusterStyles, isCompact) {
  const container = queryElement(root, ".plot");
  const svg = queryElement(container, "svg");
  let extent = computeExtent(store.getSnapshot().state);
  let viewport = createViewport(
    extent,
    PLACEHOLDER_PLOT_SIZE.width,
    PLACEHOLDER_PLOT_SIZE.height,
    true,
  );
  let displayedStep = store.getSnapshot().run.steps[0];
  let animationFrameId = 0;
  /** @type {number[] | null} */
  let highlightPixel = null;

  function isPlottable() {
    return store.getSnapshot().state.points[0].length <= MAX_PLOT_DIMENSIONS;
  }

  /** Draw the means at `progress`, from 0 to 1, between `startStep` and the current step. */
  function drawScene(progress = 1, startStep = displayedStep) {
    if (!isPlottable()) return;
    const { state, run, stepIndex } = store.getSnapshot();
    const step = run.steps[stepIndex];
    const startMeans = getCentrePositions(startStep, run.scale);
    const endMeans = getCentrePositions(step, run.scale);
    const hasShift = stepIndex > 0 && step.kind === "recentre";
    const scene = {
      state,
      step,
      means: interpolateMeans(startMeans, endMeans, progress),
      previousMeans: hasShift ? getCentrePositions(run.steps[stepIndex - 1], run.scale) : [],
      showInitialCentres: !isCompact,
      highlightPixel,
    };
    queryElement(svg, ".marks").replaceChildren(...renderScene(scene, viewport, clusterStyles));
  }

  function updateLayout() {
    container.hidden = !isPlottable();
    queryElement(root, ".no-plot").hidden = isPlottable();
    const { width, height } = svg.getBoundingClientRect();
    if (width === 0) return;
    const zoom = Math.max(1, Math.min(width, height) / MAX_UNZOOMED_PLOT_SIZE);
    svg.setAttribute("viewBox", `0 0 ${width / zoom} ${height / zoom}`);
    viewport = createViewport(extent, width / zoom, height / zoom, !isCompact);
    if (!isCompact) queryElement(svg, ".axes").replaceChildren(...renderAxes(viewport));
    drawScene();
  }

  /** @type {(startStep: import("./algorithm.js").Step, startTime: number) => void} */
  function animateMeans(startStep, startTime) {
    const elapsedRatio = Math.min(1, (performance.now() - startTime) / MEAN_ANIMATION_MS);
    const progress = elapsedRatio * (2 - elapsedRatio); // quadratic ease-out
    drawScene(progress, startStep);
    if (elapsedRatio < 1) {
      animationFrameId = requestAnimationFrame(() => animateMeans(startStep, startTime));
    }
  }

  store.onUpdate(({ state, run, stepIndex }, { recomputeRun, refitViewport }) => {
    const startStep = displayedStep;
    displayedStep = run.steps[stepIndex];
    cancelAnimationFrame(animationFrameId);
    if (recomputeRun) highlightPixel = null;
    if (refitViewport) {
      extent = computeExtent(state);
      updateLayout();
    } else if (recomputeRun || isReducedMotionPreferred() || startStep.mu === displayedStep.mu) {
      drawScene();
    } else {
      animateMeans(startStep, performance.now());
    }
  });
  new ResizeObserver(updateLayout).observe(svg);

  return {
    svg,
    getViewport: () => viewport,
    /**
     * Draw a ring around `position`, or remove it if that is null, and announce `description`.
     * @type {(position: string[] | null, kind?: "points" | "centres", description?: string) => void}
     */
    setHighlight(position, kind = "points", description = "") {
      highlightPixel = position ? viewport.toPixel(position, kind) : null;
      queryElement(root, ".selection").textContent = description;
      drawScene();
    },
  };
}
