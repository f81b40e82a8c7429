// Flashcards: shows the prompts that are due, then the new ones, one at a time.
import { bindActions, initComponents, queryAll, queryElement } from "../../../display/web/dom.js";
import { watchSavedState } from "../../../display/web/storage_sync.js";
import { recordResumeLocation } from "./checkpoints.js";
import { suppressRepeatedInput } from "./repeated_input.js";
import { loadReviewState, saveReviewState } from "./saved_work.js";
import { describeNextDueDate, isReviewDue, scheduleNextReview } from "./schedule.js";

/**
 * Return the prompts that are due, followed by those that have never been reviewed.
 * @param {string[]} promptIds
 */
function findPromptsToReview(promptIds) {
  const dueIds = [];
  const newIds = [];
  for (const promptId of promptIds) {
    const state = loadReviewState(promptId);
    if (!state) newIds.push(promptId);
    else if (isReviewDue(state)) dueIds.push(promptId);
  }
  return [...dueIds, ...newIds];
}

/** @param {HTMLElement} component */
function initRecall(component) {
  const cards = queryAll(component, ".prompt");
  const promptIds = cards.map((card) => card.dataset.prompt ?? "");
  /** @type {string[]} The first is the visible prompt. */
  let queue = [];
  /** @type {Set<string>} Prompts that the reader has asked for before they are due. */
  let extraIds = new Set();
  /** @type {string | null} The prompt whose answer is visible. */
  let revealedId = null;

  function getPhase() {
    if (queue.length === 0) return "done";
    return queue[0] === revealedId ? "answer" : "question";
  }

  function describeNextReview() {
    const states = promptIds.flatMap((promptId) => loadReviewState(promptId) ?? []);
    return describeNextDueDate(states);
  }

  function formatStatus() {
    if (getPhase() === "question") return `${queue.length} to go. Answer in your head first.`;
    if (getPhase() === "answer") return `${queue.length} to go. `;
    return `That is all for today. The next one comes back ${describeNextReview()}.`;
  }

  /** Bring the queue up to date with the saved work, and preserve the order of what remains. */
  function updateQueue() {
    const expectedIds = new Set([...findPromptsToReview(promptIds), ...extraIds]);
    const remainingIds = queue.filter((promptId) => expectedIds.has(promptId));
    queue = [...new Set([...remainingIds, ...expectedIds])];
  }

  function render() {
    const hadFocus = component.contains(document.activeElement);
    updateQueue();
    component.dataset.phase = getPhase();
    for (const card of cards) {
      card.classList.toggle("current-card", card.dataset.prompt === queue[0]);
    }
    queryElement(component, "[role=status]").textContent = formatStatus();
    const visibleButtons = queryElement(component, `[data-for-phase=${getPhase()}]`);
    if (hadFocus && !visibleButtons.contains(document.activeElement)) {
      queryElement(visibleButtons, ":scope > :last-child").focus();
    }
  }

  /** @param {{wasRecalled: boolean}} result */
  function recordReview({ wasRecalled }) {
    const [promptId, ...remainingIds] = queue;
    queue = remainingIds; // a missed prompt is still due, so it rejoins at the end
    extraIds.delete(promptId);
    revealedId = null;
    saveReviewState(promptId, scheduleNextReview(loadReviewState(promptId), wasRecalled));
    recordResumeLocation(component);
    render();
  }

  suppressRepeatedInput(component);
  bindActions(component, {
    showAnswer() {
      revealedId = queue[0];
      render();
    },
    markMissed: () => recordReview({ wasRecalled: false }),
    markRecalled: () => recordReview({ wasRecalled: true }),
    reviewAll() {
      extraIds = new Set(promptIds);
      render();
    },
  });
  watchSavedState(() => [findPromptsToReview(promptIds), describeNextReview()], render);
}

initComponents("recall", initRecall);
