"""Embed the playground, with the book's cluster styles and a static frame for print."""

from typing import Any

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from ..algorithm import lloyd
from ..arithmetic.dataset import Dataset
from ..display.components import Output
from ..formatting.build_flag import is_print_build
from ..playground.link import LIMITS, check_size
from ..playground.page import render_playground
from ..validation.arguments import validate_cluster_count
from . import marks
from .stepping import step_through

RELATIVE_SVG_COMMANDS = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE4: "c"}


def playground(
    points: Any,
    k: int,
    *,
    centres: Any = None,
    labels: Any = None,
    compact: bool = False,
    address: bool = False,
) -> Output:
    """Embed an editor in which the reader drags or types points and sees the exact solution.

    In print, and without JavaScript, it is a static picture of the start of the run.

    Args:
        points: The initial points, of shape (n,) or (n, d).
        k: The number of clusters.
        centres: The initial centres, of shape (K, d), as for :func:`~lloydlab.lloyd`.
        labels: The initial labels, of shape (n,), as for :func:`~lloydlab.lloyd`.
        compact: Whether to show only the plot and its cost, and play the run once.
        address: Whether the site stores the state in the page's URL. At most one playground on
            a page may set this.

    Returns:
        An object that a notebook displays when it is the last expression of a cell.

    Raises:
        ValueError: If there are more than 500 points, 10 dimensions, 10 clusters or 13 digits in
            a number, or if :func:`~lloydlab.lloyd` rejects an argument.
    """
    n, d = Dataset(points).points.shape
    check_size(n, d, validate_cluster_count(k, n))
    run = lloyd(points, k, centres=centres, labels=labels, exact=True)
    static_figure = step_through(
        run, step=0 if compact else None, staircase=False, title="The start of the run"
    )
    static_frame = static_figure.renderer.render_static_frame()
    cluster_styles = [_create_cluster_style(cluster) for cluster in range(LIMITS["clusters"])]
    html = render_playground(run, static_frame, cluster_styles, compact, address)
    markdown = static_figure.render_markdown() if is_print_build() else None
    return Output(html, markdown, "<playground: for a notebook>")


def _create_cluster_style(cluster: int) -> dict[str, str]:
    """Return a cluster's colour and marker in the format that the playground's script reads."""
    style = marks.look(cluster)
    return {"colour": style["colour"], "shape": _convert_marker_to_svg_path(style["marker"])}


def _convert_marker_to_svg_path(marker_code: str) -> str:
    """Convert a matplotlib marker to relative SVG path data of size 1, around the current point."""
    marker = MarkerStyle(marker_code)
    path = marker.get_path().transformed(marker.get_transform())
    path_data = ""
    current_point = np.zeros(2)
    for vertices, code in path.iter_segments(simplify=False):
        if code in RELATIVE_SVG_COMMANDS:
            offsets = vertices.reshape(-1, 2) - current_point
            coordinates = " ".join(f"{x:.3f} {-y:.3f}" for x, y in offsets)  # SVG's y points down
            path_data += RELATIVE_SVG_COMMANDS[code] + coordinates
            current_point = vertices[-2:]
    return path_data + "z"
