"""The figure of the chapter rectangle: the worst fixed point above the global minimum.

The rectangle has height 1. Its corners 1 to 4 are lower left, upper left, lower right and upper
right.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..algorithm import lloyd
from ..arithmetic.values import to_fraction
from ..display import Caption, Handle, Interactive, Panel, Slider
from ..display.panel import AXES_WIDTH
from ..distances import compute_squared_distances
from ..formatting.text import format_partition, format_value
from ..instances import rectangle
from ..partitions import landscape
from ..trace import Run
from . import marks

# The sliders' ranges and initial values.
WIDTH_STEP = 0.25
MAX_WIDTH = 5  # the panels are scaled to fit it; the docstring of `stuck_and_best` states it
WIDTH_SLIDER_VALUES = [WIDTH_STEP * step for step in range(1, round(MAX_WIDTH / WIDTH_STEP) + 1)]
INITIAL_WIDTH = 4
K_SLIDER_VALUES = range(1, 5)  # up to the number of corners
INITIAL_K = 2

MIN_X_EXTENT = 3  # data units; caps the scale, and so the panel's height, for narrow rectangles
# The layout, in pt.
LEFT_MARGIN = 6
RIGHT_MARGIN = 24
BOTTOM_MARGIN = 8
TOP_MARGIN = 19
RECTANGLE_GAP = 32  # between the two rectangles; it holds the lower one's heading
HEADING_OFFSET = (-4, 13)  # from the upper left corner
MIN_ANNOTATED_WIDTH = 50  # a narrower rectangle has no space for the squared distances
POINT_SIZE_FRACTION = 0.36  # of the rectangle's shorter side
MIN_POINT_SIZE = 3
MAX_POINT_SIZE = 6
CENTRE_SIZE_FACTOR = 1.4  # times the point size, for K ≤ 2
SINGLETON_CENTRE_SIZE = 9  # for K ≥ 3, where centres lie behind corners and must stay visible

CLOCKWISE_NEIGHBOURS = [1, 3, 0, 2]  # for each corner's row index, the row index of the next
PARTITION_NAMES = {
    "{1, 2} {3, 4}": "left against right",
    "{1, 3} {2, 4}": "bottom against top",
    "{1, 2} {3} {4}": "a vertical side together",
    "{1} {2} {3, 4}": "a vertical side together",
    "{1, 3} {2} {4}": "a horizontal side together",
    "{1} {2, 4} {3}": "a horizontal side together",
    "{1, 4} {2} {3}": "a diagonal together",
    "{1} {2, 3} {4}": "a diagonal together",
    "{1, 2, 3, 4}": "all four together",
    "{1} {2} {3} {4}": "each corner alone",
}
DEFAULT_PARTITION_NAME = "three against one"


def stuck_and_best(widths: Any = WIDTH_SLIDER_VALUES, start: Any = None) -> Interactive:
    """Compare the worst fixed point on a :func:`~lloydlab.rectangle` with the global minimum.

    Fixed points in which two means coincide are excluded.

    Args:
        widths: The values of the width slider. By default they run from 0.25 to 5 in steps of
            0.25. A single number is taken as `start`, with the default values.
        start: The initial width, which is added to `widths` if absent. By default it is 4 if
            `widths` contains 4, and otherwise the smallest width.

    Returns:
        A plot of both partitions, with sliders for the width and for K from 1 to 4.

    Raises:
        ValueError: If a width is not a positive number, or there is no width.
    """
    width_slider = _create_width_slider(widths, start)
    k_slider = Slider("K", K_SLIDER_VALUES, start=INITIAL_K)
    x_extent = max(float(width_slider.values[-1]), MIN_X_EXTENT)
    pt_per_unit = (AXES_WIDTH - LEFT_MARGIN - RIGHT_MARGIN) / x_extent
    upper_y = 1 + RECTANGLE_GAP / pt_per_unit  # the bottom edge of the upper rectangle

    def draw_frame(ax: Axes, width: Any, k: int) -> Caption:
        worst, best = _find_worst_and_best_fixed_points(width, k)
        is_stuck = worst.cost != best.cost
        if not is_stuck:
            worst = best
        worst_name = _get_partition_name(worst)
        best_name = _get_partition_name(best)

        scaled_size = POINT_SIZE_FRACTION * pt_per_unit * min(width, 1)
        point_size = float(np.clip(scaled_size, MIN_POINT_SIZE, MAX_POINT_SIZE))
        status = "stuck" if is_stuck else "not stuck"
        _draw_rectangle(ax, worst, f"{status}: {worst_name}", upper_y, point_size)
        _draw_rectangle(ax, best, f"best: {best_name}", 0, point_size)

        if not is_stuck:
            description = "Here the algorithm is not stuck: both pictures show a best partition."
            return Caption(description, {"best F": best.cost})
        description = f"The algorithm can stop at {worst_name}, but {best_name} is best."
        if k == 2:
            show_values = pt_per_unit * width > MIN_ANNOTATED_WIDTH
            description += _annotate_lower_left_corner(ax, worst, upper_y, show_values)
        numbers = {"stuck F": worst.cost, "best F": best.cost, "ratio": worst.cost / best.cost}
        return Caption(description, numbers)

    ylim = (-BOTTOM_MARGIN / pt_per_unit, upper_y + 1 + TOP_MARGIN / pt_per_unit)
    panel = Panel(
        xlim=(-LEFT_MARGIN / pt_per_unit, x_extent + RIGHT_MARGIN / pt_per_unit),
        ylim=ylim,
        height=np.ptp(ylim) * pt_per_unit,
        xticks={},
        yticks={},
        wide=True,
    )
    handle_y = upper_y + 0.5  # the midpoint of the upper rectangle's side
    return Interactive(
        "How bad can a fixed point be?",
        draw_frame,
        [panel],
        [width_slider, k_slider],
        Handle("right side", [width_slider], lambda width: (width, handle_y), keep_sliders=True),
    )


def _create_width_slider(widths: Any, start: Any) -> Slider:
    if not np.iterable(widths):
        start = widths
        widths = WIDTH_SLIDER_VALUES
    widths = list(widths)
    if start is not None:
        widths.append(start)
    for width in widths:
        rectangle(width)  # validates the width now, before any frame is drawn
    if start is None and INITIAL_WIDTH in widths:
        start = INITIAL_WIDTH
    return Slider("width", sorted(set(widths)), start)


def _find_worst_and_best_fixed_points(width: Any, k: int) -> tuple[Run, Run]:
    """Return runs at the highest-cost fixed point with `k` distinct means, and at the optimum."""
    corners = rectangle(to_fraction(width))
    partitions = landscape(corners, k)
    fixed_points = partitions.fixed_points  # in order of increasing cost
    best = lloyd(corners, k, labels=partitions.labels[fixed_points[0]])
    for index in sorted(fixed_points, key=lambda index: -partitions.costs[index]):
        run = lloyd(corners, k, labels=partitions.labels[index])
        distinct_means = {tuple(mean) for mean in run.centres}
        if len(distinct_means) == k:
            return run, best
    return best, best


def _get_partition_name(run: Run) -> str:
    return PARTITION_NAMES.get(format_partition(run.labels), DEFAULT_PARTITION_NAME)


def _draw_rectangle(ax: Axes, run: Run, heading: str, y_offset: float, point_size: float) -> None:
    """Draw the final partition of `run`, translated up by `y_offset`."""
    corners = run.points.astype(float) + [0, y_offset]
    means = run.centres.astype(float) + [0, y_offset]
    neighbours = corners[CLOCKWISE_NEIGHBOURS]
    marks.segments(ax, corners, neighbours, colour=marks.GREY, linewidth=0.6, linestyle=":")
    marks.segments(ax, corners, means[run.labels], colour=marks.GREY, linewidth=0.9)
    marks.members(ax, corners, run.labels, point_size)
    centre_size = CENTRE_SIZE_FACTOR * point_size if len(means) <= 2 else SINGLETON_CENTRE_SIZE
    marks.centres(ax, means, size=centre_size)
    marks.text(ax, (0, y_offset + 1), heading, by=HEADING_OFFSET, ha="left", weight="bold")


def _annotate_lower_left_corner(ax: Axes, run: Run, y_offset: float, show_values: bool) -> str:
    """Draw the corner's squared distances to both means (K = 2), and return their caption text."""
    own_cluster = run.labels[0]
    means = run.centres[[own_cluster, 1 - own_cluster]]
    own_cost, other_cost = compute_squared_distances(means, run.points[0])
    own_text = format_value(float(own_cost))
    other_text = format_value(float(other_cost))

    corner = np.array([0, y_offset])
    own_mean, other_mean = means.astype(float) + [0, y_offset]
    marks.segments(ax, corner[None], other_mean[None], linestyle="--", linewidth=0.8)
    if show_values:
        marks.tag(ax, (corner + own_mean) / 2, own_text)
        marks.tag(ax, (corner + other_mean) / 2, other_text)
    return (
        f" The lower left corner has squared distance {own_text} to its own mean and "
        f"{other_text} to the other (dashed)."
    )
