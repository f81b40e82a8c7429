// Rasterizes the Voronoi regions of the centres, by scanline.

const VORONOI_TIE_TOLERANCE = 1e-6; // so that ties go to the lowest label despite rounding
const SCAN_STRIDES = [32, 4, 1]; // pixels: a coarse-to-fine search for the end of a span

/** @typedef {{left: number, right: number, y: number}} Span One pixel high. `right` is exclusive. */

/**
 * For each centre, list the spans of the pixels that are nearest to it.
 * @param {(number[] | null)[]} centres In pixels. null for a cluster that has no centre.
 * @param {import("./viewport.js").Bounds} bounds
 * @param {boolean} isManhattan Whether to use Manhattan distance instead of Euclidean.
 */
export function computeVoronoiSpans(centres, bounds, isManhattan) {
  /** @type {(x: number, y: number) => number} */
  function findNearestCentre(x, y) {
    let nearestCluster = 0;
    let minDistance = Infinity;
    for (let cluster = 0; cluster < centres.length; cluster++) {
      const centre = centres[cluster];
      if (!centre) continue;
      const dx = x - centre[0];
      const dy = y - centre[1];
      const distance = isManhattan ? Math.abs(dx) + Math.abs(dy) : dx * dx + dy * dy;
      if (distance < minDistance - VORONOI_TIE_TOLERANCE) {
        nearestCluster = cluster;
        minDistance = distance;
      }
    }
    return nearestCluster;
  }

  /** @type {Span[][]} */
  const spansByCluster = centres.map(() => []);
  for (let y = bounds.top; y < bounds.bottom; y++) {
    let left = bounds.left;
    while (left < bounds.right) {
      const cluster = findNearestCentre(left, y);
      let x = left;
      for (const stride of SCAN_STRIDES) {
        while (x + stride < bounds.right && findNearestCentre(x + stride, y) === cluster)
          x += stride;
      }
      const right = x + 1;
      spansByCluster[cluster].push({ left, right, y });
      left = right;
    }
  }
  return spansByCluster;
}
