"""Latency from a key press to a figure's repaint, compared with `ipywidgets.interact`."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

import jupytext
import nbformat
from helpers.book import PAGES_WITH_FIGURES, SITE, get_cell_outputs, read_page_source
from helpers.browser import (
    create_page,
    launch_chromium,
    skip_questions,
    wait_for_fonts,
)
from helpers.jupyterlab import (
    close_notebook,
    open_and_run_notebook,
    start_jupyterlab,
)
from helpers.server import serve_directory

from lloydlab.display import Choice, Interactive, Slider

from .timing import format_milliseconds, format_speedup

MAX_KEY_PRESSES = 6
# The pause grows by a fraction of a display frame, so that key presses fall at varied phases.
PAUSE_MS = 250
PAUSE_INCREMENT_MS = 7
FIGURE_SELECTOR = ".lloydlab-figure"
INTERACT_FIGURE_SELECTOR = ".interact-baseline"
WIDGET_SLIDER_SELECTOR = ".noUi-handle"

# Sets `paintLatency`: the seconds from the next key press to the first repaint with a new image.
OBSERVE_NEXT_PAINT = """figure => {
  window.paintLatency = new Promise((resolve, reject) => {
    const timeoutMs = 20000;
    setTimeout(() => reject(new Error(`the figure did not change in ${timeoutMs} ms`)), timeoutMs);
    let keyPressTime;
    const recordKeyPress = (event) => { keyPressTime = event.timeStamp; };
    addEventListener("keydown", recordKeyPress, {capture: true, once: true});

    // `interact` shows a PNG in an <img>, and lloydlab shows inline SVG.
    const getImageUrl = () => figure.querySelector("img")?.src;
    const initialImageUrl = getImageUrl();
    function hasChanged(mutations) {
      if (initialImageUrl) return getImageUrl() && getImageUrl() !== initialImageUrl;
      return mutations.some(({target}) => target.closest?.(".marks, .widget-html-content"));
    }
    const observer = new MutationObserver((mutations) => {
      if (!hasChanged(mutations)) return;
      observer.disconnect();
      const resolveLatency = () => resolve((performance.now() - keyPressTime) / 1000);
      requestAnimationFrame(() => setTimeout(resolveLatency));
    });
    const attributes = Boolean(initialImageUrl);
    observer.observe(figure, {childList: true, subtree: true, attributes});
  });
}"""

# The baseline: the same drawing function and axes, with a new PNG figure for each slider value.
INTERACT_BASELINE_CELL = """
import ipywidgets, matplotlib, matplotlib.pyplot
from lloydlab.display import Interactive
from lloydlab.display.panel import STYLE
matplotlib.pyplot.close(matplotlib.pyplot.figure())  # activates the inline backend

def display_with_interact(figure):
    renderer = figure.renderer
    if not renderer.controls:
        return display(ipywidgets.HTML("<img>").add_class("interact-baseline"))
    def draw_frame(index):
        with matplotlib.rc_context(STYLE):
            display(renderer.create_figure([*renderer.initial_setting[:-1], index])[0])
    max_index = len(renderer.controls[-1].values) - 1
    slider = ipywidgets.IntSlider(renderer.initial_setting[-1], 0, max_index)
    display(ipywidgets.interactive(draw_frame, index=slider).add_class("interact-baseline"))
Interactive._ipython_display_ = display_with_interact
"""
LARGE_FIGURE_CELL = """
from lloydlab import blobs, figures, lloyd
figures.step_through(lloyd(blobs(100_000), 7))
"""


def benchmark_figure_latency():
    yield "figure", "`interact`, ms", "site, ms", "ratio", "JupyterLab, ms", "ratio"
    with (
        tempfile.TemporaryDirectory() as lab_directory,
        tempfile.TemporaryDirectory() as home_directory,
        start_jupyterlab(lab_directory, home_directory) as get_lab_url,
        serve_directory(SITE) as site_url,
        launch_chromium() as browser,
    ):

        def measure_in_lab(filename, notebook, measure_page, figure_selector):
            jupytext.write(notebook, Path(lab_directory, filename))
            page = create_page(browser)
            open_and_run_notebook(page, get_lab_url(f"lab/tree/{filename}"))
            result = measure_page(page, figure_selector)
            close_notebook(page)
            return result

        def compare_in_lab(name, notebook, measure_page):
            """Return the results of `measure_page` with lloydlab's widgets and with `interact`."""
            result = measure_in_lab(f"{name}.ipynb", notebook, measure_page, FIGURE_SELECTOR)
            notebook.cells.insert(0, nbformat.v4.new_code_cell(INTERACT_BASELINE_CELL))
            baseline_result = measure_in_lab(
                f"{name}-interact.ipynb", notebook, measure_page, INTERACT_FIGURE_SELECTOR
            )
            return result, baseline_result

        for name in PAGES_WITH_FIGURES:
            site_latencies = _measure_on_site(browser, site_url, name)
            measure_page = partial(_measure_chapter, name, WIDGET_SLIDER_SELECTOR)
            lab_latencies, baselines = compare_in_lab(name, _read_notebook(name), measure_page)
            for number, site_latency in site_latencies.items():
                yield (
                    f"{name} {number}",
                    format_milliseconds(baselines[number]),
                    format_milliseconds(site_latency),
                    format_speedup(baselines[number], site_latency),
                    format_milliseconds(lab_latencies[number]),
                    format_speedup(baselines[number], lab_latencies[number]),
                )

        notebook = _read_notebook("index")  # for its kernel metadata
        notebook.cells = [nbformat.v4.new_code_cell(LARGE_FIGURE_CELL)]
        latency, baseline = compare_in_lab("large", notebook, _measure_large_figure)
        yield (
            "100,000 points",
            format_milliseconds(baseline),
            "",
            "",
            format_milliseconds(latency),
            format_speedup(baseline, latency),
        )


def _read_notebook(name):
    return jupytext.reads(read_page_source(name), "md:myst")


def _wait_for_render(figure):
    figure.locator("svg .marks, img").first.wait_for(state="attached")


def _measure_on_site(browser, site_url, name):
    page = create_page(browser)
    page.goto(f"{site_url}/chapters/{name}.html")
    wait_for_fonts(page)
    page.locator("details").evaluate_all(
        "elements => elements.forEach(details => { details.open = true; })"
    )
    skip_questions(page)
    latencies = _measure_chapter(name, "input", page, FIGURE_SELECTOR)
    page.context.close()
    return latencies


def _measure_chapter(name, slider_selector, page, figure_selector):
    """Return the latency of each figure whose last control is a slider, by figure number."""
    outputs = get_cell_outputs(name, Interactive)
    figures = page.locator(figure_selector)
    _wait_for_render(figures.nth(len(outputs) - 1))
    latencies = {}
    for number, (figure, output) in enumerate(zip(figures.all(), outputs, strict=True), start=1):
        controls = output.renderer.controls
        if not controls or isinstance(controls[-1], Choice) or output.formula:
            continue
        control = controls[-1]
        has_drag_handle = output.handle and control in output.handle.sliders
        if has_drag_handle and figure.locator(".drag-handle").count():
            slider = figure.locator(".drag-handle")
        else:
            slider = figure.locator(slider_selector).locator("visible=true").last
        latencies[number] = _measure_latency(page, figure, slider, control)
    return latencies


def _measure_large_figure(page, figure_selector):
    figure = page.locator(figure_selector)
    _wait_for_render(figure)
    control = Slider("", range(MAX_KEY_PRESSES + 1))
    return _measure_latency(page, figure, figure.locator(WIDGET_SLIDER_SELECTOR), control)


def _measure_latency(page, figure, slider, control):
    """Return the median latency in seconds, over slider values that have not been rendered yet."""
    steps_below = control.start_index
    steps_above = len(control.values) - 1 - control.start_index
    arrow_key = "ArrowDown" if steps_below > steps_above else "ArrowUp"
    press_count = min(max(steps_below, steps_above), MAX_KEY_PRESSES)
    slider.scroll_into_view_if_needed()
    slider.focus()
    latencies = []
    for press_index in range(press_count):
        page.wait_for_timeout(PAUSE_MS + PAUSE_INCREMENT_MS * press_index)
        figure.evaluate(OBSERVE_NEXT_PAINT)
        page.keyboard.press(arrow_key)
        latencies.append(page.evaluate("paintLatency"))
    return statistics.median(latencies)
