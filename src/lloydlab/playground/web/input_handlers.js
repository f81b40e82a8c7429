// Binds the plot's mouse, touch and keyboard events to the commands of plot_editor.js.
import { bindGestures } from "../../display/web/pointer.js";
import { MAX_SPARSE_POINTS } from "./svg_renderer.js";

/**
 * @typedef {import("./plot.js").Plot} Plot
 * @typedef {import("./plot_editor.js").PlotEditor} PlotEditor
 */

/**
 * Convert an event's client coordinates to the SVG's user units.
 * @type {(svg: SVGSVGElement, event: PointerEvent) => number[]}
 */
function getPlotPixel(svg, event) {
  const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(svg.getScreenCTM()?.inverse());
  return [x, y];
}

/**
 * @param {Plot} plot
 * @param {PlotEditor} editor
 * @param {import("./store.js").Store} store
 * @param {boolean} isCompact A compact plot never blocks touch scrolling.
 */
export function bindPlotPointer({ svg, getViewport }, editor, store, isCompact) {
  bindGestures(svg, (pressEvent) => {
    const viewport = getViewport();
    const pressedItem = editor.hitTest(getPlotPixel(svg, pressEvent));
    // A touch on a marker blocks scrolling. Dense points do not, so their drag must begin sideways.
    const isDense = store.getSnapshot().state.points.length > MAX_SPARSE_POINTS;
    const isOnDensePoint = isDense && pressedItem?.kind === "points";
    editor.clearSelection();
    return {
      isOnDraggable: !isCompact && pressedItem !== null && !isOnDensePoint,
      tap() {
        const getPosition = () =>
          viewport.snapToGrid(viewport.toData(getPlotPixel(svg, pressEvent)));
        editor.applyTool(pressedItem?.isMean ? null : pressedItem, getPosition);
      },
      drag(moveEvent) {
        const pixel = getPlotPixel(svg, moveEvent);
        if (editor.isPainting()) {
          const hoveredItem = editor.hitTest(pixel);
          editor.paintItem(pressedItem, pressEvent);
          editor.paintItem(hoveredItem, pressEvent);
        } else if (pressedItem) {
          editor.dragItem(pressedItem, pixel, pressEvent);
        }
      },
    };
  });
  svg.addEventListener("pointermove", (event) => {
    if (event.buttons) return;
    svg.classList.toggle("over-marker", editor.hitTest(getPlotPixel(svg, event)) !== null);
  });
}

/**
 * @param {Plot} plot
 * @param {PlotEditor} editor
 */
export function bindPlotKeyboard({ svg, setHighlight }, editor) {
  /** @type {Record<string, () => void>} */
  const commands = {
    ArrowLeft: () => editor.moveSelection([-1, 0]),
    ArrowRight: () => editor.moveSelection([1, 0]),
    ArrowDown: () => editor.moveSelection([0, -1]),
    ArrowUp: () => editor.moveSelection([0, 1]),
    n: editor.selectNext,
    p: editor.selectPrevious,
    " ": editor.toggleSelection,
    Enter: editor.applyToolAtCursor,
    Delete: editor.deleteSelection,
    Backspace: editor.deleteSelection,
  };
  svg.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = commands[key];
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command();
  });
  svg.addEventListener("blur", () => setHighlight(null));
}
