// Runs MathJax in QuickJS during the build. math_renderer.py defines the first three globals.
/* global readFile, mathjaxDirectory, macrosJson, MathJax */

/** Run a script in the global scope. A direct `eval` would run it in this function's scope. */
function loadScript(path) {
  return globalThis.eval(readFile(path));
}

globalThis.MathJax = {
  loader: {
    paths: { mathjax: mathjaxDirectory },
    require: loadScript,
    load: ["adaptors/liteDOM", "input/tex-full", "output/chtml", "a11y/assistive-mml"],
  },
  tex: {
    macros: JSON.parse(macrosJson),
    packages: { "[-]": ["noerrors", "noundefined"] }, // these two suppress TeX errors
    formatError: (_inputJax, error) => {
      throw new Error(error.message);
    },
  },
  chtml: { fontURL: "FONTS" }, // a placeholder, which math_renderer.py replaces on each page
  startup: { typeset: false },
};
loadScript(`${mathjaxDirectory}/startup.js`);

/**
 * Convert TeX to HTML.
 * @param {string} tex
 * @param {boolean} isDisplay Whether to use display style, and not inline style.
 * @returns {string}
 */
globalThis.typesetFormula = (tex, isDisplay) =>
  MathJax.startup.adaptor.outerHTML(MathJax.tex2chtml(tex, { display: isDisplay }));

/**
 * Return the CSS for the formulas typeset since the last call, and reset MathJax for the next
 * page. The reset removes the commands, delimiters and environments that this page defined.
 * @returns {string}
 */
globalThis.flushPageStyles = () => {
  const { adaptor, input, output } = MathJax.startup;
  const css = adaptor.textContent(MathJax.chtmlStylesheet());
  output.clearCache();
  MathJax.texReset();
  for (const mapName of ["new-Command", "new-Delimiter", "new-Environment"]) {
    input[0].parseOptions.handlers.retrieve(mapName).map.clear();
  }
  return css;
};
