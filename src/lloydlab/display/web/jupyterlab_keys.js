// Divide the keys between a component and JupyterLab's keyboard shortcuts.

/**
 * Whether `event` saves the notebook or runs the cell. In a text area, Enter always adds a line.
 * @param {KeyboardEvent} event
 */
function isSaveOrRunShortcut(event) {
  const hasAccelerator = event.ctrlKey || event.metaKey;
  if (event.key !== "Enter") return hasAccelerator && event.key.toLowerCase() === "s";
  if (event.target instanceof HTMLTextAreaElement) return false;
  return hasAccelerator || event.shiftKey || event.altKey;
}

/**
 * Opt the focused element out of all other shortcuts, such as M and D D, which destroy the cell.
 * @param {KeyboardEvent} event
 */
function filterJupyterLabShortcuts(event) {
  const target = /** @type {Element} */ (event.target);
  if (!target.closest(".jp-OutputArea .lloydlab.ready")) return;
  const isSuppressed = !isSaveOrRunShortcut(event);
  target.toggleAttribute("data-lm-suppress-shortcuts", isSuppressed);

  // JupyterLab handles Enter and the arrow keys even in such an element, so stop them earlier.
  const isInField = target.matches("input, textarea, summary");
  const isEditingKey = /^(Enter$|Arrow)/.test(event.key);
  if (isSuppressed && isInField && isEditingKey && !event.shiftKey) event.stopPropagation();
}

/** Keep the keys that are pressed inside a component from triggering JupyterLab's shortcuts. */
export function guardJupyterLabKeys() {
  // Adding the same listener again has no effect, so all components of one script share it.
  addEventListener("keydown", filterJupyterLabShortcuts, { capture: true });
}
