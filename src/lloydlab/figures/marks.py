"""Drawing primitives that all figures share, so that a mark means the same on every page.

Positions are in data coordinates. Sizes, gaps and offsets are in typographic points (pt).
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend_handler import HandlerTuple
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation

from ..arrays import Array
from ..display import INK, PAPER
from .coordinates import PT_PER_INCH, PtTransform
from .label_placement import compute_label_offsets

type Style = dict[str, Any]  # keyword arguments for matplotlib

# Mid-tones, visible on white and on near-black. Ten colours and nine shapes make 90 pairs.
COLOURS = [
    "#2b7bd6",  # blue
    "#d9660b",  # orange
    "#1a9a62",  # green
    "#c94fae",  # magenta
    "#8a76e0",  # violet
    "#a38600",  # olive
    "#1797a8",  # teal
    "#e0485a",  # red
    "#7d8b8d",  # slate
    "#9c7350",  # brown
]
SHAPES = "os^DvPX<>"  # matplotlib marker codes
BLUE, ORANGE, GREEN, MAGENTA = COLOURS[:4]
GREY = "#8a8a8a"
# The colours of the two half-steps. They differ from the cluster colours only while K ≤ 2.
REASSIGNMENT_COLOUR = MAGENTA
RECENTRING_COLOUR = GREEN

# Markers shrink as the number of points passes each threshold.
MAX_SPARSE_POINTS = 16
MAX_MODERATE_POINTS = 150
SPARSE_POINT_SIZE = 7
MODERATE_POINT_SIZE = 5
DENSE_POINT_SIZE = 3.5
CENTRE_SIZE_PER_EDGE_WIDTH = 8

DEFAULT_LINE_WIDTH = 1.2
DEFAULT_LABEL_GAP = 9
ARROWHEAD_LENGTH = 4
ARROWHEAD_HALF_WIDTH = 2

# The drawing order, from back to front. Lines have matplotlib's default, 2.
TAG_ZORDER = 2.5
DOT_ZORDER = 3
HIGHLIGHT_ZORDER = 4
CENTRE_ZORDER = 5
SPARSE_POINT_ZORDER = 5.5
FOREGROUND_ZORDER = 6

TAG_STYLE: Style = {
    "bbox": {"facecolor": PAPER, "linewidth": 0, "boxstyle": "round,pad=0.08"},
    "size": 9,
    "zorder": TAG_ZORDER,
}
SPARSE_POINT_STYLE: Style = {
    "zorder": SPARSE_POINT_ZORDER,
    "markeredgecolor": PAPER,
    "markeredgewidth": 0.6,
}
# Centred above the axes. Spacings are in units of the font size.
LEGEND_STYLE: Style = {
    "loc": "lower center",
    "bbox_to_anchor": (0.5, 1),
    "borderpad": 0,
    "columnspacing": 1.2,
    "handlelength": 2.2,
    "handletextpad": 0.4,
    "labelspacing": 0.5,
}
LEGEND_MARKER_PADDING = 0.6


def line(ax: Axes, x: Any, y: Any, colour: str = INK, **style: Any) -> None:
    """Draw a polyline. It is faster than ``ax.plot``, because it does not update the axis limits.

    Args:
        ax: The axes to draw on.
        x: The horizontal coordinates, of shape (m,).
        y: The vertical coordinates, of shape (m,). A NaN in `x` or `y` breaks the line.
        colour: A matplotlib colour. The default is the page's text colour.
        **style: Properties of a matplotlib ``Line2D``.
    """
    x = np.atleast_1d(x).astype(float)
    y = np.atleast_1d(y).astype(float)
    style.setdefault("linewidth", DEFAULT_LINE_WIDTH)
    ax.add_artist(Line2D(x, y, color=colour, **style))


def dots(ax: Axes, xy: Any, colour: str = INK, size: float = 5, **style: Any) -> None:
    """Draw filled markers.

    Args:
        ax: The axes to draw on.
        xy: One position of shape (2,), or several of shape (m, 2).
        colour: A matplotlib colour. The default is the page's text colour.
        size: The marker diameter, in pt.
        **style: Properties of a matplotlib ``Line2D``, such as ``marker``.
    """
    defaults = {"marker": "o", "markeredgewidth": 0, "zorder": DOT_ZORDER, "clip_on": False}
    x, y = np.reshape(xy, (-1, 2)).T
    line(ax, x, y, colour, linestyle="none", markersize=size, **(defaults | style))


def rings(ax: Axes, xy: Any, size: float = 11, colour: str = INK, **style: Any) -> None:
    """Draw hollow markers. The book draws them around the points that change cluster.

    Args:
        ax: The axes to draw on.
        xy: One position of shape (2,), or several of shape (m, 2).
        size: The marker diameter, in pt.
        colour: A matplotlib colour. The default is the page's text colour.
        **style: Properties of a matplotlib ``Line2D``, such as ``markeredgewidth``.
    """
    defaults = {"markerfacecolor": "none", "markeredgewidth": 1}
    dots(ax, xy, colour, size, **(defaults | style))


def segments(ax: Axes, *corners: Array, colour: str = INK, **style: Any) -> None:
    """Draw m separate polylines. ``segments(ax, a, b)`` joins each ``a[i]`` to ``b[i]``.

    Args:
        ax: The axes to draw on.
        *corners: One array of shape (m, 2) for each vertex of the polylines. An array of shape
            (2,) is a vertex that they all share.
        colour: A matplotlib colour. The default is the page's text colour.
        **style: Properties of a matplotlib ``Line2D``.

    Raises:
        ValueError: If the arrays in `corners` cannot be broadcast to one shape.
    """
    # A NaN vertex after each polyline lets one Line2D draw them all.
    vertices = np.broadcast_arrays(*corners, np.nan)
    x, y = np.stack(vertices, axis=1).reshape(-1, 2).T
    line(ax, x, y, colour, **style)


def arrows(
    ax: Axes, tails: Array, tips: Array, colour: str = INK, gap: float = 4, **style: Any
) -> None:
    """Draw arrows. An arrow that would be no longer than its head is omitted.

    Args:
        ax: The axes to draw on.
        tails: The start positions, of shape (2,) or (m, 2).
        tips: The target positions, of the same shape.
        colour: A matplotlib colour. The default is the page's text colour.
        gap: The distance between each arrowhead and its target, in pt.
        **style: Properties of a matplotlib ``Line2D``.
    """
    transform = PtTransform(ax)
    tails = transform.convert_to_pt(tails.reshape(-1, 2))
    tips = transform.convert_to_pt(tips.reshape(-1, 2))
    vectors = tips - tails
    lengths = np.hypot(*vectors.T)
    is_visible = lengths > gap + ARROWHEAD_LENGTH

    directions = vectors[is_visible] / lengths[is_visible, None]
    normals = directions[:, ::-1] * [1, -1]
    tails = tails[is_visible]
    tips = tips[is_visible] - gap * directions
    head_bases = tips - ARROWHEAD_LENGTH * directions
    right_corners = head_bases + ARROWHEAD_HALF_WIDTH * normals
    left_corners = head_bases - ARROWHEAD_HALF_WIDTH * normals
    vertices = [tails, tips, right_corners, tips, left_corners]
    segments(ax, *map(transform.convert_to_data, vertices), colour=colour, **style)


def text(ax: Axes, xy: Any, words: str, by: tuple[float, float] = (0, 0), **style: Any) -> None:
    """Draw text, centred on a position by default.

    Args:
        ax: The axes to draw on.
        xy: The position, of shape (2,).
        words: The text.
        by: The offset (right, up) from `xy`, in pt.
        **style: Properties of a matplotlib ``Text``.
    """
    offset = ScaledTranslation(by[0] / PT_PER_INCH, by[1] / PT_PER_INCH, ax.figure.dpi_scale_trans)
    defaults: Style = {"ha": "center", "va": "center", "zorder": FOREGROUND_ZORDER}
    transform = ax.transData + offset
    ax.text(float(xy[0]), float(xy[1]), words, transform=transform, **(defaults | style))


def tag(ax: Axes, xy: Any, words: str, **style: Any) -> None:
    """Draw text on the page's background colour, so that it is legible on top of a line.

    Args:
        ax: The axes to draw on.
        xy: The position, of shape (2,).
        words: The text.
        **style: Keyword arguments of :func:`text`.
    """
    text(ax, xy, words, **(TAG_STYLE | style))


def labels(
    ax: Axes,
    xy: Array,
    words: Sequence[str],
    lines: Sequence[Any] = (),
    reach: Any = DEFAULT_LABEL_GAP,
    sides: Array | None = None,
    **style: Any,
) -> None:
    """Label each position, avoiding the other positions, the other labels, `lines` and the axes.

    Args:
        ax: The axes to draw on.
        xy: The positions to label, of shape (m, 2).
        words: The m texts.
        lines: The segments to avoid, as pairs (starts, ends). Each array has shape (2,) for one
            segment, or (p, 2) for p segments.
        reach: The gap between a position and its label, in pt. It is one number, or m numbers.
        sides: Centres of shape (K, 2). If given, each label stays in the same Voronoi cell as
            its position.
        **style: Properties of a matplotlib ``Text``.

    Raises:
        ValueError: If `words` or `reach` does not have one entry for each row of `xy`.
    """
    offsets = compute_label_offsets(ax, xy, words, lines, gaps=reach, centres=sides)
    for position, label, (dx, dy) in zip(xy, words, offsets, strict=True):
        text(ax, position, label, by=(dx, dy), **style)


def key(ax: Axes, entries: Mapping[str, Any], columns: int = 3) -> None:
    """Draw a legend above the axes.

    Args:
        ax: The axes to draw on.
        entries: Maps each text to a dictionary of ``Line2D`` properties, such as :func:`swatch`
            returns. A list of such dictionaries is drawn side by side.
        columns: The number of columns in the legend.
    """
    handles = []
    for entry in entries.values():
        styles = entry if isinstance(entry, list) else [entry]
        handles.append(tuple(Line2D([], [], **style) for style in styles))
    handler_map: Any = {tuple: HandlerTuple(ndivide=None, pad=LEGEND_MARKER_PADDING)}
    ax.legend(handles, list(entries), ncols=columns, handler_map=handler_map, **LEGEND_STYLE)


def swatch(colour: str, marker: str = "s", size: float = 7, **style: Any) -> dict[str, Any]:
    """Create a legend entry that shows a marker and no line.

    Args:
        colour: A matplotlib colour.
        marker: A matplotlib marker code. The default is a square.
        size: The marker diameter, in pt.
        **style: Further properties of a matplotlib ``Line2D``.

    Returns:
        A dictionary of ``Line2D`` properties, for :func:`key`.
    """
    return {"color": colour, "marker": marker, "markersize": size, "linestyle": "none", **style}


def look(cluster: int) -> dict[str, Any]:
    """Return the style of a cluster. The first 90 clusters all have different styles.

    Args:
        cluster: The cluster index, from 0.

    Returns:
        A dictionary with the keys ``colour`` and ``marker``, to pass as keyword arguments to
        :func:`dots`, :func:`rings` or :func:`swatch`.
    """
    return {"colour": COLOURS[cluster % len(COLOURS)], "marker": SHAPES[cluster % len(SHAPES)]}


def members(ax: Axes, xy: Array, labels: Array, size: float | None = None) -> None:
    """Draw points in the colours and shapes of their clusters.

    Up to 16 points are drawn in front of the centres, and more than that behind them.

    Args:
        ax: The axes to draw on.
        xy: The points, of shape (n, 2).
        labels: The cluster index of each point, as an integer array of shape (n,).
        size: The marker diameter, in pt. By default it decreases with n.
    """
    size = size or _choose_point_size(len(xy))
    style = SPARSE_POINT_STYLE if len(xy) <= MAX_SPARSE_POINTS else {}
    for cluster in np.unique(labels):
        dots(ax, xy[labels == cluster], size=size, **look(cluster), **style)


def _choose_point_size(point_count: int) -> float:
    if point_count <= MAX_SPARSE_POINTS:
        return SPARSE_POINT_SIZE
    if point_count <= MAX_MODERATE_POINTS:
        return MODERATE_POINT_SIZE
    return DENSE_POINT_SIZE


def centres(ax: Axes, xy: Array, live: Any = None, old: bool = False, size: float = 11) -> None:
    """Draw each cluster's centre as a large outlined marker.

    Args:
        ax: The axes to draw on.
        xy: The centres, of shape (K, 2). Row k has the style of cluster k.
        live: A boolean array of shape (K,) that selects the centres to draw. By default, all.
        old: Whether to draw hollow markers, which stand for the centres before an update step.
        size: The marker diameter, in pt.
    """
    clusters = range(len(xy)) if live is None else live.nonzero()[0]
    for cluster in clusters:
        if old:
            rings(
                ax, xy[cluster], size, markeredgewidth=1.2, zorder=HIGHLIGHT_ZORDER, **look(cluster)
            )
        else:
            dots(
                ax,
                xy[cluster],
                size=size,
                zorder=CENTRE_ZORDER,
                markeredgecolor=INK,
                markeredgewidth=size / CENTRE_SIZE_PER_EDGE_WIDTH,
                **look(cluster),
            )
