// A quiz or an inline question: grades each part of a problem, and cycles through the variants.
import {
  bindActions,
  getEventTarget,
  initComponents,
  queryAll,
  queryElement,
} from "../../../display/web/dom.js";
import { watchSavedState } from "../../../display/web/storage_sync.js";
import { gradeAnswer } from "./answer_grading.js";
import { recordResumeLocation } from "./checkpoints.js";
import { EMPTY_FEEDBACK, scrollToFeedback, showFeedback } from "./feedback.js";
import { suppressRepeatedInput } from "./repeated_input.js";
import {
  isQuestionFinished,
  loadCurrentProblemId,
  loadQuizResponse,
  migrateQuizResponse,
  saveCurrentProblemId,
  saveQuestionSkipped,
  saveQuizResponse,
} from "./saved_work.js";

const EMPTY_QUIZ_RESPONSE = { value: "", isSubmitted: false };

/** @param {HTMLElement} form */
function readAnswerKey(form) {
  return JSON.parse(form.dataset.answerKey ?? "");
}

/**
 * Show a response in the form of one part, with feedback if it has been submitted.
 * @param {HTMLElement} form
 * @param {import("./saved_work.js").QuizResponse} response
 */
function renderQuizResponse(form, { value, isSubmitted }) {
  const input = form.querySelector("input");
  if (input && input.value !== value) input.value = value;
  const optionButtons = queryAll(form, "[data-option]");
  for (const button of optionButtons) {
    button.setAttribute("aria-pressed", String(button.dataset.option === value));
  }
  // A saved option may have been reworded since.
  const isKnownOption = optionButtons.some((button) => button.dataset.option === value);
  const isGradable = isSubmitted && (input !== null || isKnownOption);
  showFeedback(form, isGradable ? gradeAnswer(readAnswerKey(form), value) : EMPTY_FEEDBACK);
}

/**
 * On a slide, an inline question takes one step of slides.js, which reveals the correct option.
 * @param {HTMLElement} component
 */
function bindQuestionToSlideSteps(component) {
  const form = queryElement(component, "form");
  const correctOption = readAnswerKey(form).answer;
  component.dataset.pressCount = "1";
  component.addEventListener("slidepress", (event) => {
    const isRevealed = /** @type {CustomEvent} */ (event).detail > 0;
    renderQuizResponse(form, { value: isRevealed ? correctOption : "", isSubmitted: isRevealed });
  });
}

/**
 * On the site, the element after a question's cell can hold the text that answers it. book.css
 * conceals that text while the question has the attribute `data-unanswered`.
 * @param {HTMLElement} component
 * @param {import("./saved_work.js").PartAddress} address
 */
function bindAnswerConcealment(component, address) {
  watchSavedState(
    () => isQuestionFinished(address),
    (isFinished) => component.toggleAttribute("data-unanswered", !isFinished),
  );
  // The listener is on the document, because the button has not been parsed yet.
  document.addEventListener("click", (event) => {
    const answer = getEventTarget(event).closest(".skip-question")?.parentElement;
    if (!answer?.previousElementSibling?.contains(component)) return;
    saveQuestionSkipped(address.quizName);
    recordResumeLocation(component);
    answer.tabIndex = -1;
    answer.focus({ preventScroll: true }); // the focused button is now hidden
  });
}

/**
 * @param {HTMLElement} component
 * @param {{name: string}} data
 */
function initQuiz(component, { name: quizName }) {
  const variantTemplates = queryAll(component, "template");

  function getProblemId() {
    return queryElement(component, ".problem").dataset.problem ?? "";
  }

  /**
   * @param {HTMLElement} form
   * @returns {import("./saved_work.js").PartAddress}
   */
  function getPartAddress(form) {
    const partIndex = queryAll(component, "form").indexOf(/** @type {HTMLFormElement} */ (form));
    const promptHash = form.dataset.promptHash ?? "";
    return { quizName, problemId: getProblemId(), partIndex, promptHash };
  }

  function loadResponses() {
    return queryAll(component, "form").map((form) => loadQuizResponse(getPartAddress(form)));
  }

  function renderResponses() {
    const responses = loadResponses();
    for (const [partIndex, form] of queryAll(component, "form").entries()) {
      renderQuizResponse(form, responses[partIndex] ?? EMPTY_QUIZ_RESPONSE);
    }
  }

  /** @param {string | undefined} problemId An unknown ID selects the first variant. */
  function renderVariant(problemId) {
    const template =
      variantTemplates.find((variant) => variant.dataset.problem === problemId) ??
      variantTemplates[0];
    if (template && template.dataset.problem !== getProblemId()) {
      queryElement(component, ".problem").outerHTML = template.innerHTML;
    }
    for (const form of queryAll(component, "form")) migrateQuizResponse(getPartAddress(form));
    renderResponses();
  }

  /**
   * @param {HTMLElement} target An option button, a text input or a form.
   * @param {{isSubmitted: boolean}} options
   */
  function handleResponse(target, { isSubmitted }) {
    const form = /** @type {HTMLFormElement} */ (target.closest("form"));
    const value = target.dataset.option ?? form.querySelector("input")?.value ?? "";
    saveQuizResponse(getPartAddress(form), { value, isSubmitted });
    recordResumeLocation(component);
    renderResponses(); // replaces a slide's revealed answer, even if the response is unchanged
    if (isSubmitted) scrollToFeedback(form);
  }

  function showNextVariant() {
    const problemId = getProblemId();
    const index = variantTemplates.findIndex((template) => template.dataset.problem === problemId);
    const nextTemplate = variantTemplates[(index + 1) % variantTemplates.length];
    saveCurrentProblemId(quizName, nextTemplate.dataset.problem ?? "");
    queryElement(component, ".question").focus();
  }

  component.addEventListener("submit", (event) => {
    event.preventDefault();
    handleResponse(getEventTarget(event), { isSubmitted: true });
  });
  component.addEventListener("input", (event) => {
    handleResponse(getEventTarget(event), { isSubmitted: false });
  });
  suppressRepeatedInput(component);
  bindActions(component, {
    selectOption: (button) => handleResponse(button, { isSubmitted: true }),
    nextVariant: showNextVariant,
  });
  if (component.matches(".inline-question")) {
    bindQuestionToSlideSteps(component);
    bindAnswerConcealment(component, getPartAddress(queryElement(component, "form")));
  }

  watchSavedState(() => loadCurrentProblemId(quizName), renderVariant);
  watchSavedState(loadResponses, renderResponses);
}

initComponents("quiz", initQuiz);
