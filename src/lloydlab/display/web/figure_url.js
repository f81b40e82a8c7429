// A figure's state in the URL, as one query parameter per control: `<figure id>.<label>=<text>`.

/** @typedef {[label: string, text: string][]} FigureState The selected value of each control. */

/**
 * Return the page's URL with `state` in the query, and the figure as the fragment.
 * @param {string} figureId
 * @param {FigureState} state
 * @param {string} baseQuery Other query parameters to keep.
 */
export function createFigureUrl(figureId, state, baseQuery = "") {
  const url = new URL(location.href);
  url.search = baseQuery;
  for (const [label, text] of state) url.searchParams.set(`${figureId}.${label}`, text);
  url.hash = figureId;
  return url.href;
}

/**
 * Return the text of a control's value in the page's URL, or null if it is absent.
 * @param {string} figureId
 * @param {string} controlLabel
 */
export function readFigureUrlParameter(figureId, controlLabel) {
  return new URLSearchParams(location.search).get(`${figureId}.${controlLabel}`);
}

/**
 * Write `state` to the current history entry, unless the figure is in a notebook.
 * @param {HTMLElement} figure
 * @param {FigureState} state
 */
export function writeFigureUrl(figure, state) {
  const isOnSite = /^(https?|file):/.test(location.href) && !figure.closest(".jp-Notebook");
  if (isOnSite) history.replaceState(null, "", createFigureUrl(figure.id, state, location.search));
}
