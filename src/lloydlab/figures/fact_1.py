"""The figures of the chapter fact-1: J(v) = spread + n‖v − mean‖², and why the cross term is 0."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from ..arithmetic.clusters import divide_exactly
from ..arithmetic.dataset import Dataset
from ..arithmetic.values import to_fractions
from ..arrays import Array
from ..display import PAPER, Caption, Handle, Interactive, Panel, Slider
from ..distances import compute_squared_distances
from ..formatting.text import format_value
from . import marks
from .arguments import validate_planar_points
from .notation import format_point_names
from .plane import equal_panel

PANEL_MARGIN = 0.3  # the `margin` of equal_panel, large enough for the labels

# rival_centre. The sliders move v on a square grid, and positions are in grid steps from the mean.
# The step is the smallest power of 2 for which the points span at most MAX_EXTENT_STEPS steps.
MAX_EXTENT_STEPS = 4
V_SLIDER_RADIUS = 3  # each slider runs from -3 to 3 steps
V_SLIDER_START = (-3, 1)
V_TOUR = [V_SLIDER_START, (-2, 1), (-1, 0), (0, 0)]  # the presenter's stops; each is on the grid
CHART_MAX_DISTANCE = 1.5 * V_SLIDER_RADIUS  # steps; a grid corner is at √2 times the radius
CHART_HEIGHT = 170  # pt
BAR_WIDTH = 0.3  # steps
V_MARKER_STYLE: marks.Style = {"size": 8, "marker": "X"}
V_LABEL_GAP = 15  # pt; enough to clear the drag handle
MAX_ITEMIZED_POINTS = 6  # up to this count, each point has its own name, bar segment and term
MAX_SEGMENTS = 200  # from v to the points; more would only merge into a grey area

# head_to_tail. Lengths are in pt.
MAX_VECTORS = 100  # a count; placing their labels takes quadratic time
MAX_VECTOR_PANEL_HEIGHT = 115
VECTOR_ARROW_GAP = 3
RADIAL_LABEL_GAP = 5
POLYGON_LABEL_OFFSET = (30, 16)  # horizontal and vertical; a label is wider than it is high


def rival_centre(points: Any) -> Interactive:
    """Compare J(v), the cost of one cluster with centre v, with its cost at the mean (Fact 1).

    Args:
        points: The points of one cluster, of shape (n, 2).

    Returns:
        A scatter plot in which v can be dragged, and a chart of J(v) as spread plus penalty.

    Raises:
        ValueError: If `points` is not a numeric table with 2 columns.
    """
    data = validate_planar_points(points)
    points = data.points
    n = len(points)
    exact_mean, exact_spread = _compute_mean_and_spread(data)
    mean = exact_mean.astype(float)
    spread = float(exact_spread)
    is_itemized = n <= MAX_ITEMIZED_POINTS

    min_grid_step = np.ptp(points, axis=0).max() / MAX_EXTENT_STEPS or 1
    grid_step = 2.0 ** math.ceil(math.log2(min_grid_step))
    grid = mean + grid_step * np.arange(-V_SLIDER_RADIUS, V_SLIDER_RADIUS + 1)[:, None]
    bar_width = BAR_WIDTH * grid_step
    curve_distances = np.linspace(0, CHART_MAX_DISTANCE * grid_step)
    curve_costs = spread + n * curve_distances**2

    def draw_cluster(ax: Axes) -> None:
        marks.members(ax, points, np.zeros(n, int))
        marks.centres(ax, mean[None])

    def draw_parabola(ax: Axes) -> None:
        marks.line(ax, curve_distances, curve_costs)
        marks.line(ax, curve_distances[[0, -1]], [spread, spread], marks.GREY, linestyle="--")
        marks.key(ax, {"spread": marks.swatch(marks.BLUE), "penalty": marks.swatch(marks.ORANGE)})

    def draw_frame(points_ax: Axes, chart_ax: Axes, v_x: float, v_y: float) -> Caption:
        v = np.array([v_x, v_y])
        # v is a whole number of grid steps from the exact mean.
        offset = np.rint((v - mean) / grid_step).astype(int) * Fraction(grid_step)
        penalty = n * (offset @ offset)
        cost = float(exact_spread + penalty)
        squared_distance = float(offset @ offset)
        distance = math.sqrt(squared_distance)
        _draw_v(points_ax, points, mean, v, distance, show_point_names=is_itemized)

        # Every point adds `squared_distance` to the penalty.
        point_counts = np.arange(n + 1) if is_itemized else np.array([0, n])
        _draw_cost_bar(chart_ax, distance, spread + squared_distance * point_counts, bar_width)
        marks.dots(chart_ax, (distance, cost), **V_MARKER_STYLE)

        description = _describe_penalty(v, squared_distance, n)
        if is_itemized:
            exact_points = to_fractions(data.input_points)
            terms = compute_squared_distances(exact_points, exact_mean + offset).astype(float)
            description += f" The grey lines give J(v) = {' + '.join(map(format_value, terms))}."
        numbers = {"J(v)": cost, "spread": spread, "penalty": float(penalty)}
        return Caption(description, numbers)

    points_panel = equal_panel(np.vstack([points, grid]), PANEL_MARGIN, backdrop=draw_cluster)
    chart_panel = Panel(
        xlim=(-bar_width, curve_distances[-1]),
        ylim=(0, curve_costs[-1]),
        xlabel="distance from v to the mean",
        ylabel="J(v)",
        height=CHART_HEIGHT,
        backdrop=draw_parabola,
        aside=True,
    )
    start_x, start_y = mean + grid_step * np.array(V_SLIDER_START)
    sliders = [Slider("v across", grid[:, 0], start_x), Slider("v up", grid[:, 1], start_y)]
    return Interactive(
        "What does v cost in place of the mean?",
        draw_frame,
        [points_panel, chart_panel],
        sliders,
        Handle("v", sliders, lambda v_x, v_y: (v_x, v_y)),
        tour=(mean + grid_step * np.array(V_TOUR)).tolist(),
    )


def _compute_mean_and_spread(data: Dataset) -> tuple[Array, Fraction]:
    """Return the exact mean, and the exact sum of the squared distances to it."""
    n = len(data.points)
    scale = data.integer_points.scale
    mean = divide_exactly(data.integer_points[:].to_integers().sum(axis=0), n * scale)
    return mean, data.sum_of_squared_norms.to_fraction() - n * (mean @ mean)


def _draw_v(
    ax: Axes, points: Array, mean: Array, v: Array, distance: float, show_point_names: bool
) -> None:
    """Draw v, its segments to `points` and `mean`, and the contour of J at `distance`."""
    ax.add_artist(Circle(tuple(mean), distance, fill=False, color=marks.ORANGE, linestyle=":"))
    segment_ends = points[:: math.ceil(len(points) / MAX_SEGMENTS)]
    marks.segments(ax, segment_ends, v, colour=marks.GREY, linewidth=0.8)
    marks.segments(ax, mean[None], v, colour=marks.ORANGE, linewidth=2.5)
    marks.dots(ax, v, zorder=marks.FOREGROUND_ZORDER, **V_MARKER_STYLE)

    positions = {"v": v, "mean": mean} if distance > 0 else {"v = mean": v}
    if show_point_names:
        positions.update(zip(format_point_names(len(points)), points, strict=True))
    gaps = np.full(len(positions), marks.DEFAULT_LABEL_GAP, float)
    gaps[0] = V_LABEL_GAP
    xy = np.array(list(positions.values()))
    marks.labels(ax, xy, list(positions), lines=[(segment_ends, v), (mean, v)], reach=gaps)


def _draw_cost_bar(ax: Axes, x: float, boundaries: Array, width: float) -> None:
    """Draw a stacked bar: the spread up to `boundaries[0]`, then the segments of the penalty."""
    style: marks.Style = {"width": width, "edgecolor": PAPER}
    ax.bar(x, boundaries[0], color=marks.BLUE, **style)
    ax.bar(x, np.diff(boundaries), bottom=boundaries[:-1], color=marks.ORANGE, **style)


def _describe_penalty(v: Array, squared_distance: float, n: int) -> str:
    if squared_distance == 0:
        return "v is the mean. The penalty is 0, and only the spread is left."
    distance_text = format_value(squared_distance)
    return (
        f"v = {format_value(v)}. The orange line has squared length {distance_text}, so the "
        f"penalty is {n} × {distance_text}."
    )


def head_to_tail(points: Any) -> Interactive:
    """Show that the deviations of the points from their mean sum to the zero vector.

    Args:
        points: The points of one cluster, of shape (n, 2). Each gets a label, so n should be small.

    Returns:
        A figure with no controls. It draws the deviations from the mean, and then head to tail.

    Raises:
        ValueError: If `points` is not a numeric table with 2 columns and at most 100 rows.
    """
    data = validate_planar_points(points)
    if len(data.points) > MAX_VECTORS:
        raise ValueError(
            f"`points` is too large for this figure: expected at most {MAX_VECTORS} points, "
            f"got {len(data.points):,}"
        )
    exact_points = to_fractions(data.input_points)
    exact_deviations = exact_points - exact_points.sum(axis=0) / len(exact_points)
    deviations = exact_deviations.astype(float)
    partial_sums = deviations.cumsum(axis=0)
    origins = np.zeros_like(deviations)
    texts = [format_value(deviation).replace("-", "−") for deviation in deviations]

    def draw_frame(radial_ax: Axes, polygon_ax: Axes) -> Caption:
        _draw_vectors(radial_ax, origins, deviations)
        _draw_vectors(polygon_ax, partial_sums - deviations, deviations)
        marks.labels(
            radial_ax, deviations, texts, lines=[(origins, deviations)], reach=RADIAL_LABEL_GAP
        )
        edge_midpoints = partial_sums - deviations / 2
        _label_polygon_edges(polygon_ax, edge_midpoints, partial_sums.mean(axis=0), texts)
        description = "The dot is the mean. Put head to tail, the arrows come back to it."
        vector_sum = exact_deviations.sum(axis=0).astype(float)
        return Caption(description, {" + ".join(texts): vector_sum})

    panels = [
        _create_vector_panel(deviations, "from the mean"),
        _create_vector_panel(np.vstack([partial_sums, [0, 0]]), "head to tail"),
    ]
    return Interactive("What do the differences from the mean add up to?", draw_frame, panels)


def _create_vector_panel(xy: Array, title: str) -> Panel:
    return equal_panel(
        xy, PANEL_MARGIN, most=MAX_VECTOR_PANEL_HEIGHT, title=title, xticks={}, yticks={}
    )


def _draw_vectors(ax: Axes, tails: Array, vectors: Array) -> None:
    """Draw each vector from its tail in its own colour, and a dot at the origin."""
    for index, (tail, vector) in enumerate(zip(tails, vectors, strict=True)):
        colour = marks.look(index)["colour"]
        marks.arrows(ax, tail, tail + vector, colour, gap=VECTOR_ARROW_GAP, linewidth=2)
    marks.dots(ax, (0, 0), size=6)


def _label_polygon_edges(ax: Axes, midpoints: Array, centroid: Array, texts: Sequence[str]) -> None:
    """Draw each of `texts` beside its edge's midpoint, offset away from `centroid`."""
    for midpoint, text in zip(midpoints, texts, strict=True):
        outward = midpoint - centroid
        direction = outward / (np.hypot(*outward) or 1)
        marks.text(ax, midpoint, text, by=direction * POLYGON_LABEL_OFFSET)
