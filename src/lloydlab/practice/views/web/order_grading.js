// Grades the order of a proof's lines. Any order that respects the prerequisites is correct.

/**
 * Lines by ID, from `serialize_lines` in proof_builder.py. The correct lines come first, in a
 * valid order. A distractor has a non-empty `error`. `summary` and `error` are HTML.
 * @typedef {Record<string, {summary: string, prerequisites: string[], error: string}>} ProofLines
 */

/**
 * Grade an order. `errorIndex` is the index of the first incorrect line, if there is one.
 * @param {ProofLines} lines
 * @param {string[]} selectedIds
 * @returns {import("./feedback.js").Feedback & {errorIndex?: number}}
 */
export function gradeLineOrder(lines, selectedIds) {
  for (const index of selectedIds.keys()) {
    const messageHtml = describeLineError(lines, selectedIds, index);
    if (messageHtml) return { verdict: "incorrect", messageHtml, errorIndex: index };
  }
  const correctLineCount = Object.values(lines).filter((line) => !line.error).length;
  const missingCount = correctLineCount - selectedIds.length;
  if (missingCount === 0) {
    return { verdict: "correct", messageHtml: "Right. That is a complete proof." };
  }
  const noun = missingCount > 1 ? "lines" : "line";
  if (selectedIds.length === 0) {
    return { verdict: "neutral", messageHtml: `The proof needs ${missingCount} ${noun}.` };
  }
  return {
    verdict: "neutral",
    messageHtml: `Right so far. The proof needs ${missingCount} more ${noun}.`,
  };
}

/**
 * Return why the line at `index` is incorrect, or null if it is correct.
 * @param {ProofLines} lines
 * @param {string[]} selectedIds
 * @param {number} index
 */
function describeLineError(lines, selectedIds, index) {
  const { error, prerequisites } = lines[selectedIds[index]];
  if (error) return `Line ${index + 1} is wrong. ${error}`;
  const earlierIds = selectedIds.slice(0, index);
  const missingId = prerequisites.find((lineId) => !earlierIds.includes(lineId));
  if (!missingId) return null;
  const reason = selectedIds.includes(missingId) ? "comes later" : "you have not shown yet";
  return `Line ${index + 1} uses ${lines[missingId].summary}, which ${reason}.`;
}

/**
 * Suggest the line that follows the correct prefix of an order. `lineId` is null if the prefix is
 * already a complete proof.
 * @param {ProofLines} lines
 * @param {string[]} selectedIds
 * @returns {{lineId: string | null, messageHtml: string}}
 */
export function getNextLineHint(lines, selectedIds) {
  const feedback = gradeLineOrder(lines, selectedIds);
  const correctPrefix = selectedIds.slice(0, feedback.errorIndex ?? selectedIds.length);
  const lineId = Object.keys(lines).find((id) => !lines[id].error && !correctPrefix.includes(id));
  if (!lineId) return { lineId: null, messageHtml: feedback.messageHtml };
  const lineNumber = correctPrefix.length + 1;
  return { lineId, messageHtml: `As line ${lineNumber}, you need ${lines[lineId].summary}.` };
}
