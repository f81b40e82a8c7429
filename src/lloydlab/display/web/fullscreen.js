// Full-screen mode for one element.
import { queryElement } from "./dom.js";

/**
 * @param {HTMLElement} element
 * @param {boolean} isFullscreen
 */
function relabelFullscreenButton(element, isFullscreen) {
  const button = queryElement(element, "[data-action=fullscreen]");
  button.title = isFullscreen ? "Leave full screen" : "Full screen";
  button.setAttribute("aria-label", button.title);
}

/**
 * Hide the browser's own interface. A browser denies this unless it follows a user gesture.
 * @param {HTMLElement} element
 */
export function requestNativeFullscreen(element) {
  if (document.fullscreenElement) return;
  element.requestFullscreen?.().catch(() => {}); // if it is denied, the class is sufficient
}

/**
 * Return a function that toggles full screen. The class "fullscreen" makes `element` fill the viewport,
 * so this also works in a browser without the Fullscreen API.
 * @param {HTMLElement} element
 * @param {(isFullscreen: boolean) => void} [onChange] By default, relabels the element's button.
 */
export function createFullscreenToggle(
  element,
  onChange = (isFullscreen) => relabelFullscreenButton(element, isFullscreen),
) {
  const placeholder = document.createElement("div"); // keeps the page's layout from shifting
  let savedScrollY = 0;
  const isFullscreen = () => element.classList.contains("fullscreen");

  function enterFullscreen() {
    savedScrollY = scrollY;
    placeholder.style.height = `${element.offsetHeight}px`;
    element.before(placeholder);
    requestNativeFullscreen(element);
    element.classList.add("fullscreen");
    onChange(true);
  }

  function exitFullscreen() {
    if (!isFullscreen()) return;
    if (document.fullscreenElement) {
      document.exitFullscreen(); // the fullscreenchange listener then calls this function again
      return;
    }
    element.classList.remove("fullscreen");
    placeholder.remove();
    scrollTo({ top: savedScrollY, behavior: "instant" });
    onChange(false);
  }

  element.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) exitFullscreen();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") exitFullscreen();
  });
  return function toggleFullscreen() {
    if (isFullscreen()) exitFullscreen();
    else enterFullscreen();
  };
}
