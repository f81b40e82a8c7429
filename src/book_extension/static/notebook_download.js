// Downloads a notebook from a file: URL, where the browser would otherwise display it as text.
(() => {
  /**
   * Load the notebook from the script that notebook_export.py writes next to it, and save it.
   * @param {string} notebookUrl
   */
  function downloadNotebook(notebookUrl) {
    const script = document.createElement("script");
    script.src = `${notebookUrl}.js`;
    script.onload = () => {
      const blob = new Blob([script.dataset.notebook ?? ""], { type: "application/x-ipynb+json" });
      const link = document.createElement("a");
      link.href = URL.createObjectURL(blob);
      link.download = notebookUrl.slice(notebookUrl.lastIndexOf("/") + 1);
      link.click();
    };
    document.head.append(script);
  }

  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link?.protocol === "file:" && link.href.endsWith(".ipynb")) {
      event.preventDefault();
      downloadNotebook(link.href);
    }
  });
})();
