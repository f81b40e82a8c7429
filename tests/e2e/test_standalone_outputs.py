"""Cell outputs on a blank page, without the site's scripts and style sheets."""

import io

import numpy as np
import pandas as pd
import pytest
from helpers.browser import (
    create_page,
)
from matplotlib.image import imread
from playwright.sync_api import expect

from lloydlab import figures, lloyd
from lloydlab.display import Caption, Interactive, Panel

# VS Code inserts an output's HTML, and then runs copies of its scripts in <head>.
INSERT_OUTPUT_LIKE_VS_CODE = """html => {
  const output = document.createElement("div");
  output.innerHTML = html;
  document.body.append(output);
  for (const script of output.querySelectorAll("script:not([type])")) {
    const scriptCopy = document.createElement("script");
    scriptCopy.text = script.text;
    document.head.append(scriptCopy);
  }
}"""
RECORD_COPIED_TEXT = """() => addEventListener("copy", () => {
  window.copiedText = document.activeElement.value;
})"""


@pytest.fixture
def page(browser):
    page = create_page(browser)
    yield page
    page.context.close()


def test_figure_renders_each_marker_separately(page):
    marker_count = 8

    def draw_markers(ax):
        ax.plot(range(1, marker_count + 1), [1] * marker_count, "s", color="#ff0000", markersize=12)
        return Caption("")

    panel = Panel((0, marker_count + 1), (0, 2))
    page.set_content(Interactive("Eight", draw_markers, [panel], []).html())
    rgb_pixels = imread(io.BytesIO(page.locator(".panel").screenshot()))[..., :3]
    is_red = (rgb_pixels == (1, 0, 0)).all(axis=2)
    edge_count = np.count_nonzero(np.diff(is_red.any(axis=0)))
    assert edge_count == 2 * marker_count


def test_figure_and_table_escape_column_names(page):
    html_name = "</script><img src=x>"
    tex_name = "$a_$ &lt; #010203 1.2345"
    column_names = [html_name, tex_name]
    run = lloyd(pd.DataFrame([[0, 0], [1, 5], [7, 7]], columns=column_names), 2)
    figure = figures.step_through({html_name: run}, tex_name, title=html_name)
    page.set_content(figure.html() + run.centre_table()._repr_html_())
    assert set(column_names) <= set(page.locator("svg text").all_text_contents())
    assert page.locator("th").all_text_contents()[2:] == column_names
    assert page.locator("img").count() == 0
    assert page.errors == []


def test_components_initialize_when_scripts_run_outside_their_output(page):
    outputs = [figures.build_proof("finite"), figures.quiz("flaw"), figures.playground([0, 5], 2)]
    for output in outputs:
        page.evaluate(INSERT_OUTPUT_LIKE_VS_CODE, output._repr_html_())
    expect(page.locator(".lloydlab.ready:not([data-pending-init])")).to_have_count(len(outputs))
    page.get_by_role("button", name="Hint").click()
    expect(page.get_by_text("As line 1, you need")).to_be_visible()

    # A blank page is not a secure context, so this uses the fallback for the Clipboard API.
    page.evaluate(RECORD_COPIED_TEXT)
    page.get_by_role("button", name="Copy as Python").click()
    assert page.evaluate("copiedText").count("\n") > 4
    assert page.errors == []
    assert page.locator("a[href]").count() == 0
