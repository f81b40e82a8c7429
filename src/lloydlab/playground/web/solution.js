// Builds the worked solution of a run as data. solution_view.js renders it.
import { computePointCosts, groupRounds } from "./algorithm.js";
import { describeEmptyClusters, describeTermination } from "./descriptions.js";
import { computeSquaredDistance, DISTANCES, hasSquaredCost } from "./distances.js";
import { isLessThan, sumFractions } from "./fractions.js";
import {
  createRunFormatter,
  formatEquation,
  formatPosition,
  usesDecimals,
} from "./number_format.js";
import { getPointName } from "./state.js";
import { formatIndexedSymbol, pluralizeCount } from "./text.js";

const MAX_LISTED_TERMS = 12; // a longer sum shows only its total
const MAX_LISTED_MEMBERS = 40; // a larger cluster shows only its size

/**
 * @typedef {import("./algorithm.js").Step} Step
 * @typedef {import("./fractions.js").Fraction} Fraction
 * @typedef {{text: string, position?: string, isNearest?: boolean}} TableCell
 * @typedef {{header: TableCell[], rows: TableCell[][]}} DistanceTable One row per point.
 * @typedef {string | DistanceTable | import("./distances.js").Note} SolutionLine
 * @typedef {{title: string, buildLines: () => SolutionLine[]}} SolutionSection
 * @typedef {object} SolutionContext
 * @property {import("./state.js").State} state
 * @property {import("./state.js").Run} run
 * @property {import("./distances.js").Distance} distance
 * @property {ReturnType<typeof createRunFormatter>} formatter
 */

/** @type {(context: SolutionContext, label: string, terms: string[], total: Fraction) => string} */
function formatSumLine({ formatter }, label, terms, total) {
  const totalText = formatter.formatCost(total);
  if (terms.length > MAX_LISTED_TERMS) return formatEquation(label, totalText);
  return formatEquation(`${label} = ${terms.join(" + ")}`, totalText);
}

/** @type {(context: SolutionContext, label: string, step: Step) => string} */
function formatCostLine(context, label, step) {
  const costs = computePointCosts(context.run.x, step.z, step.mu, context.distance);
  return formatSumLine(context, label, costs.map(context.formatter.formatCost), step.cost);
}

/**
 * Tabulate the distances to the centres of `previousStep`, and explain each move and each tie.
 * @type {(context: SolutionContext, previousStep: Step, step: Step) => SolutionLine[]}
 */
function buildAssignmentLines({ state, run, distance, formatter }, previousStep, step) {
  const activeClusters = [...previousStep.mu.keys()].filter((cluster) => previousStep.mu[cluster]);
  const centres = previousStep.mu.filter((centre) => centre !== null);
  const centreCells = centres.map((centre, column) => ({
    text: formatIndexedSymbol("μ", activeClusters[column]),
    position: formatter.formatCentre(centre),
  }));
  const header = [{ text: "Point" }, ...centreCells, { text: "Cluster" }];
  const rows = [];
  const explanations = [];

  for (const [i, point] of run.x.entries()) {
    const name = getPointName(state, i);
    const oldLabel = previousStep.z[i];
    const newLabel = step.z[i];
    const newColumn = activeClusters.indexOf(newLabel);
    const costs = centres.map((centre) => distance.computeCost(point, centre));
    const costTexts = formatter.formatDistanceRow(costs);
    const costCells = costs.map((cost, column) => ({
      text: costTexts[column],
      isNearest: !isLessThan(costs[newColumn], cost),
    }));

    const hasMoved = oldLabel !== undefined && oldLabel !== newLabel;
    if (hasMoved) {
      const oldColumn = activeClusters.indexOf(oldLabel);
      explanations.push(
        `${name} moves from cluster ${oldLabel + 1} to cluster ${newLabel + 1}, because ${costTexts[newColumn]} < ${costTexts[oldColumn]}.`,
      );
    }
    const isTied = costCells.filter((cell) => cell.isNearest).length > 1;
    if (isTied) {
      const outcome = oldLabel === newLabel ? "stays" : "takes the lowest of the nearest labels";
      explanations.push(`${name} is tied, so it ${outcome}.`);
    }

    const pointCell = { text: name, position: formatPosition(state.points[i]) };
    const labelCell = { text: hasMoved ? `${oldLabel + 1} → ${newLabel + 1}` : `${newLabel + 1}` };
    rows.push([pointCell, ...costCells, labelCell]);
  }
  return [`${distance.tableTitle}, with the nearest marked:`, { header, rows }, ...explanations];
}

/**
 * List each non-empty cluster with its centre. `showDivision` writes a mean as sum ÷ size.
 * @type {(context: SolutionContext, step: Step, options: {showDivision: boolean}) => string[]}
 */
function buildClusterLines({ state, formatter }, { z, mu }, { showDivision }) {
  const lines = [];
  for (const [cluster, centre] of mu.entries()) {
    const memberIndices = [...z.keys()].filter((i) => z[i] === cluster);
    const size = memberIndices.length;
    if (!centre || size === 0) continue;
    const names = memberIndices.map((i) => getPointName(state, i));
    const members =
      size > MAX_LISTED_MEMBERS ? pluralizeCount(size, "point") : `{${names.join(", ")}}`;
    let centreText = formatter.formatCentre(centre);
    if (showDivision && size > 1 && state.distance !== "medians") {
      const sumText = formatter.formatCentre({ sum: centre.sum, count: 1n });
      centreText = formatEquation(`${sumText} ÷ ${size}`, centreText);
    }
    const symbol = formatIndexedSymbol("μ", cluster);
    lines.push(`Cluster ${cluster + 1}: ${members}, ${formatEquation(symbol, centreText)}`);
  }
  return lines;
}

/**
 * Write A = R − I as a sum, over the moved points, of the old cost minus the new cost.
 * @type {(context: SolutionContext, R: Step, I: Step) => string}
 */
function formatAssignmentGain(context, R, I) {
  const { run, distance, formatter } = context;
  const oldCosts = computePointCosts(run.x, R.z, R.mu, distance);
  const newCosts = computePointCosts(run.x, I.z, I.mu, distance);
  const terms = [];
  const signedCosts = [];
  for (const i of I.movedIndices) {
    terms.push(`(${formatter.formatCost(oldCosts[i])} − ${formatter.formatCost(newCosts[i])})`);
    signedCosts.push(oldCosts[i], { ...newCosts[i], numerator: -newCosts[i].numerator });
  }
  return formatSumLine(context, "Gains: A", terms, sumFractions(signedCosts));
}

/**
 * Write B = I − L as a sum, over the clusters, of the size times the mean's squared shift.
 * @type {(context: SolutionContext, I: Step, L: Step) => string}
 */
function formatUpdateGain(context, I, L) {
  const terms = [];
  const gains = [];
  for (const [cluster, newMean] of L.mu.entries()) {
    const oldMean = I.mu[cluster];
    if (!newMean || !oldMean || !L.z.includes(cluster)) continue;
    // Multiplying both means by `size` turns the new one into an integer point.
    const size = newMean.count;
    const scaledOldMean = { sum: oldMean.sum.map((value) => value * size), count: oldMean.count };
    const { numerator, denominator } = computeSquaredDistance(newMean.sum, scaledOldMean);
    const squaredShift = { numerator, denominator: denominator * size ** 2n };
    terms.push(`${size} × ${context.formatter.formatCost(squaredShift)}`);
    gains.push({ ...squaredShift, numerator: size * numerator });
  }
  return formatSumLine(context, "and B", terms, sumFractions(gains));
}

/** @type {(context: SolutionContext, R: Step, I: Step, L: Step) => string[]} */
function buildRoundCostLines(context, R, I, L) {
  const lines = [
    formatCostLine(context, "R", R),
    formatCostLine(context, "I", I),
    formatCostLine(context, "L", L),
  ];
  if (isLessThan(I.cost, L.cost)) {
    lines.push("Here L > I: re-centring has raised the cost.");
  } else if (hasSquaredCost(context.state.distance)) {
    lines.push(formatAssignmentGain(context, R, I), formatUpdateGain(context, I, L));
  }
  return lines;
}

/** @type {(context: SolutionContext, stepIndex: number) => SolutionLine[]} */
function buildStepLines(context, stepIndex) {
  const { state, run } = context;
  const step = run.steps[stepIndex];
  const previousStep = run.steps[stepIndex - 1];
  if (step.kind === "centres") {
    return ["Many textbooks call this pass iteration 1. Their iteration 2 is our round 1."];
  }
  if (step.kind === "assign" || step.kind === "reassign") {
    return buildAssignmentLines(context, previousStep, step);
  }
  const clusterLines = buildClusterLines(context, step, { showDivision: true });
  if (step.kind === "reseed") {
    const [i] = step.movedIndices;
    const explanation = `${getPointName(state, i)} is farthest from its centre. It fills cluster ${step.z[i] + 1}.`;
    return [explanation, ...clusterLines, formatCostLine(context, "F", step)];
  }
  const costLines =
    step.round === 0
      ? [formatCostLine(context, "F", step)]
      : buildRoundCostLines(context, run.steps[stepIndex - 2], previousStep, step);
  return [...clusterLines, ...costLines, ...describeEmptyClusters(state, run, stepIndex)];
}

/** @type {(context: SolutionContext, round: number) => SolutionSection} */
function buildRoundSection(context, round) {
  const { steps } = context.run;
  const startTitle = context.state.centres.length > 0 ? "First pass" : "The start";
  return {
    title: round === 0 ? startTitle : `Round ${round}`,
    buildLines() {
      const stepIndices = [...steps.keys()].filter((index) => steps[index].round === round);
      return stepIndices.flatMap((index) => buildStepLines(context, index));
    },
  };
}

/** @type {(context: SolutionContext, lastStep: Step) => SolutionLine[]} */
function buildAnswerLines(context, lastStep) {
  const { state, run, distance, formatter } = context;
  /** @type {SolutionLine[]} */
  const lines = [
    `${describeTermination(run)} F ${formatter.formatCostWithDecimal(lastStep.cost)}.`,
    ...buildClusterLines(context, lastStep, { showDivision: false }),
  ];
  if (distance.note) lines.push(distance.note);
  for (const { R, L } of groupRounds(run.steps)) {
    if (isLessThan(R.cost, L.cost)) lines.push(`The cost rises in round ${L.round}.`);
  }
  if (usesDecimals(state))
    lines.push("≈ marks a rounded value. A sum of these can be off in its last digit.");
  return lines;
}

/**
 * Build the sections: the answer, the start, each round and the last check. Their lines are lazy.
 * @param {import("./state.js").State} state
 * @param {import("./state.js").Run} run
 */
export function buildSolution(state, run) {
  const distance = DISTANCES[state.distance];
  const context = { state, run, distance, formatter: createRunFormatter(state, run) };
  const lastStep = run.steps[run.steps.length - 1];
  /** @type {SolutionSection[]} */
  const sections = [{ title: "Answer", buildLines: () => buildAnswerLines(context, lastStep) }];
  for (let round = 0; round <= lastStep.round; round++) {
    sections.push(buildRoundSection(context, round));
  }
  if (!lastStep.isCycle) {
    const buildLines = () => buildAssignmentLines(context, lastStep, lastStep);
    sections.push({ title: "Last check", buildLines });
  }
  return sections;
}

/** @param {TableCell} cell */
function formatCellAsText({ text, position, isNearest }) {
  if (position) return `${text} ${position}`;
  return isNearest ? `${text} *` : text;
}

/** @param {SolutionLine} line */
function formatLineAsText(line) {
  if (typeof line === "string") return line;
  if ("text" in line) return line.text;
  const rows = [line.header, ...line.rows];
  return rows.map((cells) => cells.map(formatCellAsText).join("\t")).join("\n");
}

/**
 * Format for the clipboard. Tables are tab-separated, with an asterisk on each minimum distance.
 * @param {SolutionSection[]} sections
 */
export function formatSolutionAsText(sections) {
  const sectionTexts = sections.map(({ title, buildLines }) => {
    const lines = buildLines().map(formatLineAsText);
    return [title, ...lines].join("\n");
  });
  return sectionTexts.join("\n\n");
}
