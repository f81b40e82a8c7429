// Expands a collapsed section when it is the target of a link or a search result, and for printing.
(() => {
  const SECTION_SELECTOR = ".folded";
  const EXPANDED_IN_PRINT_SELECTOR = `${SECTION_SELECTOR}, [data-stage=write] details`;

  /** @param {string} selector Matches <details> elements. */
  function findCollapsed(selector) {
    return [...document.querySelectorAll(`:is(${selector}):not([open])`)];
  }

  /** @param {string} hash A URL fragment, including its "#". */
  function revealTarget(hash) {
    const target = document.getElementById(hash.slice(1));
    // A section's id is on the parent of its <details>.
    const sections = findCollapsed(SECTION_SELECTOR).filter(
      (details) => details.contains(target) || details.parentElement === target,
    );
    for (const details of sections) details.setAttribute("open", "");
    if (sections.length > 0) target?.scrollIntoView({ behavior: "instant" });
  }

  function expandUntilPrinted() {
    const elements = findCollapsed(EXPANDED_IN_PRINT_SELECTOR);
    for (const details of elements) details.setAttribute("open", "");
    const collapseElements = () => {
      for (const details of elements) details.removeAttribute("open");
    };
    addEventListener("afterprint", collapseElements, { once: true });
  }

  revealTarget(location.hash);
  addEventListener("hashchange", () => revealTarget(location.hash));
  // A click on a link to the current fragment fires no hashchange event.
  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link?.pathname === location.pathname) revealTarget(link.hash);
  });
  addEventListener("beforeprint", expandUntilPrinted);
})();
