// Stepping through a sequence, with the Back, Play and Forward buttons or a presenter's keys.
import { queryAll, getEventTarget } from "./dom.js";

/** @type {Record<string, number>} */
const PRESENTER_KEY_DIRECTIONS = {
  PageDown: 1,
  ArrowDown: 1,
  ArrowRight: 1,
  PageUp: -1,
  ArrowUp: -1,
  ArrowLeft: -1,
};

// A sequence with more than `maxSlowSteps` steps plays faster, so that it ends in reasonable time.
const STEPPER_PLAYBACK = { slowIntervalMs: 1000, fastIntervalMs: 300, maxSlowSteps: 40 };

/**
 * Return 1 if the key steps forward, -1 if it steps back, and otherwise 0.
 * @param {KeyboardEvent} event
 * @param {{allowArrows: boolean}} options Even if allowed, arrow keys do not step from an element
 *   that needs them.
 */
export function getPresenterKeyDirection(event, { allowArrows }) {
  if (event.altKey || event.ctrlKey || event.metaKey) return 0;
  if (event.key.startsWith("Arrow")) {
    const needsArrows = getEventTarget(event).matches("textarea, select, [role=application]");
    if (needsArrows || !allowArrows) return 0;
  }
  return PRESENTER_KEY_DIRECTIONS[event.key] ?? 0;
}

/**
 * Add stepping to a component. Pass the result's `actions` to `bindActions`.
 * @param {HTMLElement} component Its step buttons are optional.
 * @param {() => number[]} getIndices Returns [current step index, last step index].
 * @param {(stepIndex: number) => void} showStep
 */
export function createStepper(component, getIndices, showStep) {
  const [backButton, playButton, forwardButton] = queryAll(component, ".steps button");
  let playbackTimer = 0;
  let hasUserInteracted = false;

  function isAtLastStep() {
    const [currentIndex, lastIndex] = getIndices();
    return currentIndex === lastIndex;
  }

  /** @param {number} offset */
  function moveByOffset(offset) {
    const [currentIndex, lastIndex] = getIndices();
    showStep(Math.max(0, Math.min(lastIndex, currentIndex + offset)));
  }

  function stopPlayback() {
    clearInterval(playbackTimer);
    playbackTimer = 0;
    if (playButton) playButton.textContent = "Play";
  }

  function startPlayback() {
    const { slowIntervalMs, fastIntervalMs, maxSlowSteps } = STEPPER_PLAYBACK;
    const [, lastIndex] = getIndices();
    const intervalMs = lastIndex > maxSlowSteps ? fastIntervalMs : slowIntervalMs;
    playButton.textContent = "Pause";
    playbackTimer = setInterval(() => {
      moveByOffset(1);
      if (isAtLastStep()) stopPlayback();
    }, intervalMs);
    if (isAtLastStep()) showStep(0);
    else moveByOffset(1);
    if (isAtLastStep()) stopPlayback();
  }

  function togglePlayback() {
    if (playbackTimer) stopPlayback();
    else startPlayback();
  }

  /** @param {number} direction 1 or -1. */
  function stepManually(direction) {
    stopPlayback();
    moveByOffset(direction);
  }

  /** @param {KeyboardEvent} event */
  function handleKeydown(event) {
    const target = getEventTarget(event);
    const isFullscreen = component.classList.contains("fullscreen");
    if (!isFullscreen && !component.contains(target)) return;
    if (target.matches("textarea")) return;
    const direction = getPresenterKeyDirection(event, { allowArrows: isFullscreen });
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation(); // otherwise the focused control would change as well
    hasUserInteracted = true;
    stepManually(direction);
  }

  for (const type of ["click", "input", "keydown"]) {
    component.addEventListener(type, () => {
      hasUserInteracted = true;
    });
  }
  document.addEventListener("keydown", handleKeydown, { capture: true });

  return {
    actions: { back: () => stepManually(-1), forward: () => stepManually(1), play: togglePlayback },
    stopPlayback,
    /** Autoplay, unless the reader has already interacted with the component. */
    autoplay() {
      if (!hasUserInteracted) togglePlayback();
    },
    /** Mark the buttons that have no effect. The disabled attribute would drop their focus. */
    updateButtons() {
      const [currentIndex, lastIndex] = getIndices();
      backButton?.setAttribute("aria-disabled", String(currentIndex === 0));
      playButton?.setAttribute("aria-disabled", String(lastIndex === 0));
      forwardButton?.setAttribute("aria-disabled", String(currentIndex === lastIndex));
    },
  };
}
