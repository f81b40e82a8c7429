// "Save SVG": export a figure's current frame as a standalone file.
import { createSvgElement, downloadFile, queryAll, queryElement } from "./dom.js";

/** @typedef {import("./figure_url.js").FigureState} FigureState */

// Lengths are in SVG user units, which are matplotlib's points.
const SVG_EXPORT_LAYOUT = {
  margin: 10,
  gapAbovePanels: 6,
  fontSize: 9.5, // as STYLE in panel.py
  lineHeight: 13,
  characterWidth: 6.6, // an estimate for bold text, since SVG does not wrap text itself
  marginCharacters: 3, // both margins, in characters
};

/**
 * Append word-wrapped text below `top`, and return the baseline of its last line.
 * @param {SVGElement} svg
 * @param {string} text
 * @param {{top: number, width: number, fontWeight?: string}} options
 */
function appendWrappedSvgText(svg, text, { top, width, fontWeight = "normal" }) {
  const { margin, fontSize, lineHeight, characterWidth, marginCharacters } = SVG_EXPORT_LAYOUT;
  const maxLineLength = Math.floor(width / characterWidth) - marginCharacters;
  // As many words as fit, or else one word that is longer than a line.
  const linePattern = new RegExp(`\\S.{0,${maxLineLength - 1}}(?=\\s|$)|\\S+`, "g");
  let y = top;
  for (const line of text.match(linePattern) ?? []) {
    y += lineHeight;
    const attributes = { x: margin, y, "font-size": fontSize, "font-weight": fontWeight };
    svg.append(createSvgElement("text", attributes, line));
  }
  return y;
}

/**
 * Append copies of `panels` side by side below `top`, and return their bottom edge.
 * @param {SVGElement} svg
 * @param {SVGSVGElement[]} panels
 * @param {number} top
 */
function appendPanelCopies(svg, panels, top) {
  const y = top + SVG_EXPORT_LAYOUT.gapAbovePanels;
  let x = SVG_EXPORT_LAYOUT.margin;
  for (const panel of panels) {
    const { width, height } = panel.viewBox.baseVal;
    const copy = /** @type {Element} */ (panel.cloneNode(true));
    for (const [name, value] of Object.entries({ x, y, width, height })) {
      copy.setAttribute(name, String(value));
    }
    svg.append(copy);
    x += width;
  }
  return y + Math.max(...panels.map((panel) => panel.viewBox.baseVal.height));
}

/**
 * Lay out the title, control values, panels, numbers and description on a white background.
 * @param {HTMLElement} figure
 * @param {FigureState} state
 */
function createStandaloneFrameSvg(figure, state) {
  /** @param {string} selector */
  const getTexts = (selector) => queryAll(figure, selector).map((element) => element.textContent);
  const title = getTexts(".question").join();
  const controlValues = state.map(([label, text]) => `${label} = ${text}`).join(";  ");
  const numbers = getTexts(":scope > .frame-caption .numbers > span").join(";  ");
  const description = getTexts(":scope > .frame-caption .description").join();

  const { margin } = SVG_EXPORT_LAYOUT;
  const panels = queryAll(queryElement(figure, ":scope > .panels"), "svg");
  const width = panels.reduce((sum, panel) => sum + panel.viewBox.baseVal.width, 2 * margin);
  const svg = createSvgElement("svg", {
    color: "black",
    "font-family": "DejaVu Sans, Verdana, sans-serif",
  });
  let top = margin;
  top = appendWrappedSvgText(svg, title, { top, width, fontWeight: "bold" });
  top = appendWrappedSvgText(svg, controlValues, { top, width });
  top = appendPanelCopies(svg, panels, top);
  top = appendWrappedSvgText(svg, numbers, { top, width, fontWeight: "bold" });
  top = appendWrappedSvgText(svg, description, { top, width });

  const height = top + margin;
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.prepend(
    createSvgElement("title", {}, title),
    createSvgElement("rect", { width, height, fill: "white" }),
  );
  return svg;
}

/**
 * Download the current frame as an SVG file, named after the figure and its state.
 * @param {HTMLElement} figure
 * @param {FigureState} state
 */
export function downloadFrameSvg(figure, state) {
  const svg = createStandaloneFrameSvg(figure, state);
  const source = new XMLSerializer().serializeToString(svg).replaceAll(": var(--paper)", ": white");
  const fileStem = [figure.id, ...state.flat()].join("-").replace(/[^\p{L}\p{N}.]+/gu, "-");
  downloadFile(`${fileStem}.svg`, source, "image/svg+xml");
}
