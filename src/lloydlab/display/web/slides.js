// Presents each section of a page as a slide. One key press reveals the next list item, or advances
// a component. A component declares its number of presses in data-press-count, and receives a "slidepress"
// event whose detail is the number that it has had so far.
import { queryAll, initComponents, bindActions, queryElement, getEventTarget } from "./dom.js";
import { createFullscreenToggle, requestNativeFullscreen } from "./fullscreen.js";
import { getPresenterKeyDirection } from "./stepper.js";

const MIN_SLIDE_SWIPE_PX = 60;

/**
 * Return the list items and components that presses advance, in document order.
 * @param {HTMLElement} slide
 */
function querySlideItems(slide) {
  return queryAll(slide, "li, [data-press-count]");
}

/** @param {HTMLElement} item */
function countSlideItemPresses(item) {
  return Number(item.dataset.pressCount ?? 1);
}

/** @param {HTMLElement} slide */
function countSlidePresses(slide) {
  return querySlideItems(slide).reduce((sum, item) => sum + countSlideItemPresses(item), 0);
}

/**
 * Put the items of `slide` in their state after `pressCount` presses.
 * @param {HTMLElement} slide
 * @param {number} pressCount
 */
function revealSlideItems(slide, pressCount) {
  let remainingPresses = pressCount;
  for (const item of querySlideItems(slide)) {
    const maxPresses = countSlideItemPresses(item);
    const itemPresses = Math.max(0, Math.min(remainingPresses, maxPresses));
    if (item.dataset.pressCount) {
      item.dispatchEvent(new CustomEvent("slidepress", { detail: itemPresses }));
    } else {
      item.classList.toggle("unrevealed", !itemPresses);
    }
    remainingPresses -= maxPresses;
  }
}

/**
 * @param {HTMLElement} deck
 * @param {(direction: number) => void} onSwipe Receives 1 for leftwards, and -1 for rightwards.
 */
function bindSlideSwipes(deck, onSwipe) {
  let startX = 0;
  let startY = 0;
  deck.addEventListener("touchstart", (event) => {
    startX = event.touches[0].clientX;
    startY = event.touches[0].clientY;
  });
  deck.addEventListener("touchend", (event) => {
    if (getEventTarget(event).closest(".drag-handle")) return; // the touch dragged a figure's handle
    const deltaX = startX - event.changedTouches[0].clientX;
    const deltaY = startY - event.changedTouches[0].clientY;
    const isSwipe = Math.abs(deltaX) > Math.max(MIN_SLIDE_SWIPE_PX, Math.abs(deltaY));
    if (isSwipe) onSwipe(Math.sign(deltaX));
  });
}

/**
 * @param {HTMLElement} deck The page's top-level section, whose subsections are the slides.
 * @param {HTMLElement} toolbar
 */
function initSlideDeck(deck, toolbar) {
  // The script runs before the browser has parsed the slides, so query them on each use.
  const getSlides = () => queryAll(deck, ":scope > section");
  const isPresenting = () => deck.classList.contains("fullscreen");
  let slideIndex = 0;
  let pressCount = 0;

  const toggleFullscreen = createFullscreenToggle(deck, (isFullscreen) => {
    if (isFullscreen) return;
    const slide = getSlides()[slideIndex];
    history.replaceState(null, "", `${location.pathname}#${slide.id}`);
    slide.scrollIntoView({ behavior: "instant" });
  });

  /**
   * @param {number} newSlideIndex
   * @param {number} newPressCount It is capped at the slide's number of presses.
   */
  function showSlide(newSlideIndex, newPressCount) {
    const slides = getSlides();
    const currentSlide = slides[newSlideIndex];
    pressCount = Math.min(newPressCount, countSlidePresses(currentSlide));
    slideIndex = newSlideIndex;
    for (const slide of slides) slide.classList.toggle("current-slide", slide === currentSlide);
    revealSlideItems(currentSlide, pressCount);
    queryElement(toolbar, "output").textContent = `${slideIndex + 1} of ${slides.length}`;
    history.replaceState(null, "", `?press=${pressCount}#${currentSlide.id}`);
  }

  /** @param {number} direction 1 or -1. */
  function stepPresentation(direction) {
    requestNativeFullscreen(deck); // a reload ends it, and only a user gesture can restore it
    const slides = getSlides();
    const nextPressCount = pressCount + direction;
    if (nextPressCount >= 0 && nextPressCount <= countSlidePresses(slides[slideIndex])) {
      showSlide(slideIndex, nextPressCount);
    } else if (slides[slideIndex + direction]) {
      showSlide(slideIndex + direction, direction > 0 ? 0 : Infinity);
    }
  }

  /** Present the slide and press that the URL names, or else the first. */
  function startPresentation() {
    const linkedElement = document.getElementById(location.hash.slice(1));
    const linkedPressCount = Number(new URLSearchParams(location.search).get("press")) || 0;
    if (!isPresenting()) toggleFullscreen();
    const linkedSlideIndex = getSlides().findIndex((slide) => slide.contains(linkedElement));
    showSlide(Math.max(0, linkedSlideIndex), linkedPressCount);
  }

  /** @param {KeyboardEvent} event */
  function handleKeydown(event) {
    if (!isPresenting()) return;
    const direction = getPresenterKeyDirection(event, { allowArrows: true });
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation();
    stepPresentation(direction);
  }

  bindSlideSwipes(deck, (direction) => {
    if (isPresenting()) stepPresentation(direction);
  });
  bindActions(toolbar, {
    present: startPresentation,
    exit: toggleFullscreen,
    previous: () => stepPresentation(-1),
    next: () => stepPresentation(1),
  });
  addEventListener("keydown", handleKeydown, { capture: true });
  addEventListener("popstate", () => {
    // Defer it until each figure's own listener has reset that figure from the URL.
    if (isPresenting()) setTimeout(startPresentation);
  });
  addEventListener("DOMContentLoaded", () => {
    if (/[?&]press=/.test(location.search)) startPresentation();
  });
  deck.classList.add("slide-deck");
}

initComponents("slides", (toolbar) => {
  const deck = toolbar.closest("article > section");
  if (deck instanceof HTMLElement) initSlideDeck(deck, toolbar);
  else toolbar.hidden = true; // a notebook has no sections
});
