// Corrections to the behaviour of Sphinx and the theme.
(() => {
  const SCROLL_CONTAINERS =
    "article :is(pre, div.math, .pst-scrollable-table-container, .lloydlab-table > div)";
  const ROUNDING_TOLERANCE_PX = 1; // scrollWidth and clientWidth are rounded to integers

  /** Stop Sphinx's search highlighter from inserting markup where only text is valid. */
  function excludeFromHighlighting() {
    const elements = document.querySelectorAll("body :is(style, script, textarea, svg text)");
    for (const element of elements) element.classList.add("nohighlight");
  }

  /** Mark each formula, table or code block that scrolls horizontally, and make it focusable. */
  function observeScrollContainers() {
    const observer = new ResizeObserver((entries) => {
      for (const { target } of entries) {
        const isScrollable =
          getComputedStyle(target).overflowX !== "visible" &&
          target.scrollWidth > target.clientWidth + ROUNDING_TOLERANCE_PX;
        target.classList.toggle("is-scrollable", isScrollable);
        if (isScrollable) target.setAttribute("tabindex", "0");
      }
    });
    for (const element of document.querySelectorAll(SCROLL_CONTAINERS)) observer.observe(element);
  }

  /** Close a sidebar drawer when one of its links is clicked, or it would cover the target. */
  function closeDrawerOnNavigation() {
    document.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      link?.closest("dialog")?.close();
    });
  }

  function useLightThemeForPrinting() {
    const { dataset } = document.documentElement;
    let screenTheme = dataset.theme;
    addEventListener("beforeprint", () => {
      screenTheme = dataset.theme;
      dataset.theme = "light";
    });
    addEventListener("afterprint", () => {
      dataset.theme = screenTheme;
    });
  }

  excludeFromHighlighting();
  observeScrollContainers();
  closeDrawerOnNavigation();
  useLightThemeForPrinting();
})();
