// Generates the source code for the "Copy as Python" button.

// A fraction, or more decimal places than `to_fraction` in Python recovers from a float literal.
const NEEDS_PYTHON_FRACTION = /\/|\.\d{10}/;

/**
 * The `distance` argument of `lloyd`, for the keys of DISTANCES that need one.
 * @type {Record<string, string>}
 */
const PYTHON_DISTANCES = {
  manhattan: "(lambda x, c: abs(x - c).sum(axis=1), lambda x, w: x.sum(axis=0) / len(x))",
  medians: '"l1"',
};

/** @param {(string | number)[]} items */
function formatPythonList(items) {
  return `[${items.join(", ")}]`;
}

/** @param {string} coordinate */
function formatPythonNumber(coordinate) {
  return NEEDS_PYTHON_FRACTION.test(coordinate) ? `Fraction("${coordinate}")` : coordinate;
}

/** @param {string[][]} points */
function formatPythonPoints(points) {
  return formatPythonList(points.map((point) => formatPythonList(point.map(formatPythonNumber))));
}

/**
 * Generate a Python script that reproduces the run with `lloydlab.lloyd`.
 * @param {import("./state.js").State} state
 */
export function generatePythonScript({ points, centres, labels, k, emptyPolicy, distance }) {
  const lines = ["from lloydlab import lloyd", "", `points = ${formatPythonPoints(points)}`];
  const keywordArguments = [];
  if (centres.length > 0) {
    lines.push(`centres = ${formatPythonPoints(centres)}`);
    keywordArguments.push("centres=centres");
  } else {
    lines.push(`labels = ${formatPythonList(labels)}  # Python counts from 0`);
    keywordArguments.push("labels=labels");
  }
  if (emptyPolicy !== "reseed") keywordArguments.push(`empty="${emptyPolicy}"`);
  if (distance in PYTHON_DISTANCES) keywordArguments.push(`distance=${PYTHON_DISTANCES[distance]}`);
  lines.push(`run = lloyd(points, ${k}, ${keywordArguments.join(", ")}, exact=True)`, "print(run)");
  if (lines.some((line) => line.includes("Fraction"))) {
    lines.unshift("from fractions import Fraction");
  }
  return `${lines.join("\n")}\n`;
}
