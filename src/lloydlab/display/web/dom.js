// DOM utilities that all components share: queries, element creation, initialization and actions.
import { guardJupyterLabKeys } from "./jupyterlab_keys.js";

/**
 * @typedef {HTMLElementTagNameMap & {svg: SVGSVGElement} & Record<string, HTMLElement>} ElementTypes
 *   The type of element that each selector matches.
 */

/** @typedef {Record<string, string | number | boolean>} Attributes A false value is omitted. */

const COPY_STATUS_DURATION_MS = 1500;

/**
 * Return the first match. The caller's markup must guarantee that there is one.
 * @template {string} Selector
 * @param {ParentNode} parent
 * @param {Selector} selector
 * @returns {ElementTypes[Selector]}
 */
export function queryElement(parent, selector) {
  return /** @type {any} */ (parent.querySelector(selector));
}

/**
 * Return all matches as an array.
 * @template {string} Selector
 * @param {ParentNode} parent
 * @param {Selector} selector
 * @returns {ElementTypes[Selector][]}
 */
export function queryAll(parent, selector) {
  return /** @type {any} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Return `event.target`, typed as an element.
 * @param {Event} event
 */
export function getEventTarget(event) {
  return /** @type {HTMLElement} */ (event.target);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Create an HTML element.
 * @param {string} tagName
 * @param {Attributes} attributes
 * @param {...(Node | string)} children A string becomes a text node, and is not parsed as HTML.
 * @returns {HTMLElement}
 */
export function createElement(tagName, attributes = {}, ...children) {
  return populateElement(document.createElement(tagName), attributes, children);
}

/**
 * Create an SVG element.
 * @param {string} tagName
 * @param {Attributes} attributes
 * @param {...(Node | string)} children A string becomes a text node.
 * @returns {SVGElement}
 */
export function createSvgElement(tagName, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tagName);
  return populateElement(element, attributes, children);
}

/**
 * Initialize each component of one kind, with the data that `render_component` embedded in it.
 * On the site one script serves the page, and INIT_SCRIPT in assets.py announces later components.
 * @param {string} kind The stem of the component's entry module.
 * @param {(component: HTMLElement, data: any) => void} initComponent
 */
export function initComponents(kind, initComponent) {
  function initPendingComponents() {
    for (const component of queryAll(document, `[data-pending-init=${kind}]`)) {
      // If initialization throws, this value prevents a retry and style.css shows a notice.
      component.dataset.pendingInit = "supported-browser";
      component.classList.add("ready");
      guardJupyterLabKeys();
      const data = JSON.parse(queryElement(component, ":scope > script").innerHTML);
      initComponent(component, data);
      delete component.dataset.pendingInit;
    }
  }
  document.addEventListener("lloydlab-init", initPendingComponents);
  initPendingComponents();
}

/**
 * On a click inside `container`, call the handler that the button's data-action attribute names.
 * @param {HTMLElement} container
 * @param {Record<string, (button: HTMLElement) => unknown>} handlers
 */
export function bindActions(container, handlers) {
  container.addEventListener("click", (event) => {
    const button = getEventTarget(event).closest("[data-action]");
    if (!(button instanceof HTMLElement)) return;
    const handler = handlers[button.dataset.action ?? ""];
    handler?.(button);
  });
}

/**
 * Copy by selecting `text` in a text area, which stays on the page if copying fails.
 * @param {HTMLElement} button
 * @param {string} text
 * @returns {boolean} Whether the text was copied.
 */
function copyViaTextArea(button, text) {
  const textArea = /** @type {HTMLTextAreaElement} */ (
    createElement("textarea", { readonly: "" }, text)
  );
  button.parentElement?.after(textArea);
  textArea.select();
  if (!document.execCommand("copy")) return false;
  textArea.remove();
  button.focus();
  return true;
}

/**
 * Copy `text`, and show the result beside `button`. If copying is not allowed, show the text.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copyToClipboard(button, text) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    isCopied = copyViaTextArea(button, text); // plain HTTP has no Clipboard API
  }
  const message = isCopied ? "Copied" : "Copy the text below";
  const status = createElement("span", { class: "copy-status", role: "status" }, message);
  button.before(status);
  setTimeout(() => status.remove(), COPY_STATUS_DURATION_MS);
}

/**
 * Make the browser download `text` as a file.
 * @param {string} fileName
 * @param {string} text
 * @param {string} mimeType
 */
export function downloadFile(fileName, text, mimeType) {
  const url = URL.createObjectURL(new Blob([text], { type: mimeType }));
  createElement("a", { href: url, download: fileName }).click();
}
