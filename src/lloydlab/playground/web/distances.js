// The distances that the playground offers, each with its rule for computing a centre.
import { absBigInt } from "./fractions.js";

/**
 * @typedef {import("./fractions.js").Fraction} Fraction
 * @typedef {{sum: bigint[], count: bigint}} Centre Its position is sum / count.
 * @typedef {{text: string, reasonUrl?: string}} Note `reasonUrl` is relative to a chapter.
 * @typedef {object} Distance
 * @property {(point: bigint[], centre: Centre) => Fraction} computeCost
 * @property {(members: bigint[][]) => Centre} computeCentre
 * @property {string} tableTitle Introduces each distance table of the solution.
 * @property {Note} [note] Appended to the solution's answer.
 */

/**
 * @param {bigint[]} point
 * @param {Centre} centre
 * @returns {Fraction}
 */
export function computeSquaredDistance(point, { sum, count }) {
  let numerator = 0n;
  for (let axis = 0; axis < point.length; axis++) {
    const difference = count * point[axis] - sum[axis];
    numerator += difference * difference;
  }
  return { numerator, denominator: count * count };
}

/** @type {Distance["computeCost"]} */
function computeManhattanDistance(point, { sum, count }) {
  let numerator = 0n;
  for (let axis = 0; axis < point.length; axis++) {
    numerator += absBigInt(count * point[axis] - sum[axis]);
  }
  return { numerator, denominator: count };
}

/** @type {Distance["computeCentre"]} */
function computeMean(members) {
  const sum = members[0].map((_, axis) =>
    members.reduce((total, point) => total + point[axis], 0n),
  );
  return { sum, count: BigInt(members.length) };
}

/**
 * Average the two middle values on each axis. For an odd count they are the same element.
 * @type {Distance["computeCentre"]}
 */
function computeMedian(members) {
  const lowerIndex = Math.floor((members.length - 1) / 2);
  const upperIndex = Math.floor(members.length / 2);
  const sum = members[0].map((_, axis) => {
    const sorted = members.map((point) => point[axis]).sort((a, b) => Number(a - b));
    return sorted[lowerIndex] + sorted[upperIndex];
  });
  return { sum, count: 2n };
}

/**
 * The keys are stored in links, and are the option values of the Distance menu in page.py.
 * @type {Record<string, Distance>}
 */
export const DISTANCES = {
  squared: {
    computeCost: computeSquaredDistance,
    computeCentre: computeMean,
    tableTitle: "Squared distances",
  },
  euclidean: {
    computeCost: computeSquaredDistance,
    computeCentre: computeMean,
    tableTitle: "Distances",
    note: { text: "≈ marks a rounded distance. F, R, I and L add up the exact squares." },
  },
  manhattan: {
    computeCost: computeManhattanDistance,
    computeCentre: computeMean,
    tableTitle: "Manhattan distances",
    note: {
      text: "The theorem does not apply: the mean is not the best centre for Manhattan distance, so the cost can rise.",
      reasonUrl: "other-distances.html#a-pair-that-does-not-match",
    },
  },
  medians: {
    computeCost: computeManhattanDistance,
    computeCentre: computeMedian,
    tableTitle: "Manhattan distances",
    note: {
      text: "The theorem still applies: each μ is a median, which is the best centre for Manhattan distance.",
      reasonUrl: "other-distances.html#k-medians",
    },
  },
};

/**
 * Test whether the cost is squared Euclidean distance, as the convergence theorem requires.
 * @param {string} distanceName A key of DISTANCES.
 */
export function hasSquaredCost(distanceName) {
  return DISTANCES[distanceName].computeCost === computeSquaredDistance;
}
