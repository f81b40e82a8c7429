"""The book's pages, and the results of executing their code cells in this process."""

import ast
import contextlib
import io
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jupytext

from lloydlab.display import Interactive

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
PAGES = sorted(
    path.stem for path in (ROOT / "chapters").iterdir() if path.suffix in (".md", ".rst")
)
NON_FIGURE_FUNCTIONS = (
    "quiz|playground|build_proof|checklist|fill_proof|ask|recall|progress|presenter"
)
FIGURE_CALL_PATTERN = re.compile(rf"figures\.(?!{NON_FIGURE_FUNCTIONS})|Interactive")


def read_page_source(page):
    (path,) = (ROOT / "chapters").glob(f"{page}.*")
    return path.read_text(encoding="utf-8")


NOTEBOOKS = [page for page in PAGES if "{code-cell}" in read_page_source(page)]
PAGES_WITH_FIGURES = [
    page for page in NOTEBOOKS if FIGURE_CALL_PATTERN.search(read_page_source(page))
]


class ExecutedPage(NamedTuple):
    namespace: dict
    outputs: list  # the value of each cell that ends in an expression
    stdout: str


def read_code_cells(page):
    cells = jupytext.reads(read_page_source(page), "md:myst").cells
    return [cell for cell in cells if cell.cell_type == "code"]


@cache
def execute_page(page):
    return execute_sources([cell.source for cell in read_code_cells(page)])


def execute_sources(sources):
    """Execute the sources of some cells in order, in a new namespace."""
    namespace = {}
    outputs = []
    with contextlib.redirect_stdout(io.StringIO()) as stdout:
        for source in sources:
            tree = ast.parse(source)
            final_statement = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, "<cell>", "exec"), namespace)
            if final_statement:
                expression = ast.Expression(final_statement.value)
                outputs.append(eval(compile(expression, "<cell>", "eval"), namespace))
    return ExecutedPage(namespace, outputs, stdout.getvalue())


def get_cell_outputs(page, output_type):
    return [output for output in execute_page(page).outputs if isinstance(output, output_type)]


def get_caption(page, figure_index, *control_values):
    """Return a figure's caption at `control_values`, or by default at its initial setting."""
    renderer = get_cell_outputs(page, Interactive)[figure_index].renderer
    pairs = zip(renderer.controls, control_values, strict=False)
    setting = [control.values.index(value) for control, value in pairs]
    return renderer.render_frame(setting or renderer.initial_setting).caption
