// The costs and the description under the plot.
import { createElement, queryElement } from "../../display/web/dom.js";
import { describeStep } from "./descriptions.js";
import { createRunFormatter } from "./number_format.js";

/** @typedef {import("./store.js").Snapshot} Snapshot */

const COST_BAR_DIGITS = 3; // significant digits; a cost with more integer digits keeps them all

/**
 * Get the symbols for the costs of the round's steps so far, ending with that of `step`.
 * @param {import("./algorithm.js").Step} step
 */
function getCostSymbols({ kind, round }) {
  const symbolsByKind = {
    centres: [],
    assign: ["cost"],
    reassign: ["R", "I"],
    recentre: round > 0 ? ["R", "I", "L"] : ["F"],
    reseed: ["F"],
  };
  return symbolsByKind[kind];
}

/** @param {Snapshot} snapshot */
function renderRoundCosts({ state, run, stepIndex }) {
  const { formatShortCost } = createRunFormatter(state, run);
  const symbols = getCostSymbols(run.steps[stepIndex]);
  const firstIndex = stepIndex + 1 - symbols.length;
  return symbols.map((symbol, offset) => {
    const index = firstIndex + offset;
    const span = createElement("span", {}, `${symbol} ${formatShortCost(run.steps[index].cost)}`);
    if (index === stepIndex) span.classList.add("current");
    return span;
  });
}

/**
 * Render the cost with a bar relative to the first cost, for readers who have not met R, I and L.
 * @param {Snapshot} snapshot
 */
function renderCostBar({ state, run, stepIndex }) {
  const step = run.steps[stepIndex];
  if (step.z.length === 0) return [];
  const { approximateCost } = createRunFormatter(state, run);
  const [firstAssignedStep] = run.steps.filter(({ z }) => z.length > 0);
  const cost = approximateCost(step.cost);
  const firstCost = approximateCost(firstAssignedStep.cost);
  const fill = createElement("i", { style: `width:${(100 * cost) / (firstCost || 1)}%` });
  const isLarge = cost >= 10 ** (COST_BAR_DIGITS - 1);
  const roundedCost = isLarge ? Math.round(cost) : Number(cost.toPrecision(COST_BAR_DIGITS));
  return [
    createElement("span", {}, `cost ${roundedCost}`),
    createElement("span", { class: "bar" }, fill),
  ];
}

/**
 * @param {HTMLElement} root The playground's element.
 * @param {Snapshot} snapshot
 * @param {boolean} isCompact A compact readout shows one cost as a bar.
 */
export function updatePlaygroundReadout(root, snapshot, isCompact) {
  const { state, run, stepIndex } = snapshot;
  const costElements = isCompact ? renderCostBar(snapshot) : renderRoundCosts(snapshot);
  queryElement(root, ".numbers").replaceChildren(...costElements);
  const description = queryElement(root, ".description");
  description.textContent = describeStep(state, run, stepIndex);
  const isLastStep = stepIndex === run.steps.length - 1;
  if (isLastStep && !isCompact) {
    const finalCost = createRunFormatter(state, run).formatCostWithDecimal(
      run.steps[stepIndex].cost,
    );
    description.append(createElement("strong", {}, ` F ${finalCost}`));
  }
}
