"""Build times: the site, a class set, and the figures' prerendered frames."""

import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import matplotlib
from helpers.book import PAGES_WITH_FIGURES, ROOT, get_cell_outputs

from lloydlab import write_class_set
from lloydlab.display import Interactive
from lloydlab.display.panel import STYLE

from .timing import format_milliseconds, format_speedup, measure_seconds

JUPYTER_BOOK = Path(sys.executable).with_name("jupyter-book")
CLASS_SIZE = 300


def run_jupyter_book(source_directory, *options):
    command = [JUPYTER_BOOK, "build", source_directory, *options]
    subprocess.run(command, check=True, capture_output=True)


def benchmark_build_time():
    yield "task", "seconds"
    with tempfile.TemporaryDirectory() as output_directory:
        build_site = partial(run_jupyter_book, ROOT, "--path-output", output_directory)
        yield "a clean build of the site", round(measure_seconds(build_site, repeat_count=1))
        write_sheets = partial(write_class_set, Path(output_directory, "set"), CLASS_SIZE)
        yield (
            f"a class set of {CLASS_SIZE}",
            round(measure_seconds(write_sheets, repeat_count=1), 1),
        )


def benchmark_frame_rendering():
    yield "chapter", "frames", "ours, ms", "a new figure for each"
    for name in PAGES_WITH_FIGURES:
        figures = get_cell_outputs(name, Interactive)
        frame_count = sum(len(list(figure.renderer.iterate_settings())) for figure in figures)
        duration = measure_seconds(partial(_render_with_lloydlab, figures), repeat_count=2)
        baseline = measure_seconds(partial(_render_with_savefig, figures), repeat_count=2)
        yield name, frame_count, format_milliseconds(duration), format_speedup(baseline, duration)


def _render_with_lloydlab(figures):
    """Recreate each figure, so that the time includes its background and its HTML."""
    for figure in figures:
        renderer = figure.renderer
        controls = renderer.controls
        if renderer.dependent_control:
            controls = [*controls[:-1], renderer.dependent_control]
        Interactive(figure.title, renderer.draw, renderer.panels, controls).html()


def _render_with_savefig(figures):
    """The baseline: create and save a new matplotlib figure for each frame."""
    with matplotlib.rc_context(STYLE):
        for figure in figures:
            for setting in figure.renderer.iterate_settings():
                matplotlib_figure = figure.renderer.create_figure(setting)[0]
                matplotlib_figure.savefig(io.StringIO(), format="svg")
