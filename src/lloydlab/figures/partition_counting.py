"""The figures of the chapter partition-counting: the bounds on rounds, and the finite descent."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..algorithm import lloyd
from ..arithmetic.dataset import Dataset
from ..arrays import Array
from ..display import Caption, Handle, Interactive, Panel, Slider, Steps
from ..formatting.text import format_partition, pluralize
from ..partitions import Landscape, check_partition_limit, landscape, stirling2
from ..validation.arguments import validate_cluster_count, validate_integer
from . import marks
from .arguments import validate_size_grid
from .notation import format_point_names, format_power_of_ten
from .scatter_plot import create_run_plot

# bounds. The y coordinate is log10 of a count.
MAX_BOUNDS_POINTS = 1000  # the caption prints every digit of Kⁿ
BOUNDS_CHART_HEIGHT = 150  # pt
BOUNDS_Y_MIN = -0.5
BOUNDS_TICK_INTERVALS = 5  # approximately
SERIES_STYLES: dict[str, marks.Style] = {
    "Kⁿ": {"color": marks.BLUE, "linestyle": "--", "marker": "o"},
    "S(n, K)": {"color": marks.ORANGE, "linestyle": "-", "marker": "s"},
    "rounds taken": {"color": marks.GREEN, "linestyle": ":", "marker": "^"},
}

# descent. Each partition has its own integer x coordinate, and y is its F.
MAX_DESCENT_PARTITIONS = 130  # admits S(8, 2) = 127
DESCENT_CHART_HEIGHT = 190  # pt
DESCENT_X_PADDING = 1.5  # columns
DESCENT_Y_PADDING = 0.08  # a fraction of the range of F
DESCENT_LEGEND = {
    "partition": marks.swatch(marks.GREY, "o", size=4),
    "fixed point": marks.swatch(marks.GREEN, "*"),
    "crossed off": marks.swatch(marks.ORANGE, "x", markeredgewidth=2),
    "too high to visit": marks.swatch(marks.GREY, alpha=0.3),
}


def bounds(rounds: Mapping[tuple[int, int], int]) -> Interactive:
    """Compare observed round counts with the upper bounds Kⁿ and S(n, K), on a log scale.

    Args:
        rounds: Maps each pair (n, K) to a round count. Every combination of the values of n and
            K must be present.

    Returns:
        A line chart with sliders over the values of n and K. Each starts at its middle value.

    Raises:
        ValueError: If `rounds` is empty, a pair (n, K) is missing, or n exceeds 1,000.
    """
    n_values, k_values = validate_size_grid(rounds)
    validate_integer(n_values[-1], "n", 1, MAX_BOUNDS_POINTS, " (Kⁿ is too long to display)")
    counts = {
        (n, k): {"Kⁿ": k**n, "S(n, K)": stirling2(n, k), "rounds taken": rounds[n, k]}
        for n, k in itertools.product(n_values, k_values)
    }

    def draw_frame(ax: Axes, n: int, k: int) -> Caption:
        marks.line(ax, [n, n], [0, math.log10(k**n)], marks.GREY, linewidth=0.8)
        for name, style in SERIES_STYLES.items():
            series = [counts[point_count, k][name] for point_count in n_values]
            log_counts = [math.log10(max(count, 1)) for count in series]
            marks.line(ax, n_values, log_counts, style["color"], linestyle=style["linestyle"])
            selected_xy = (n, log_counts[n_values.index(n)])
            marks.dots(ax, selected_xy, style["color"], size=7, marker=style["marker"])
        description = (
            f"{n} points in {k} clusters. Kⁿ counts labellings and S(n, K) counts partitions."
        )
        return Caption(description, {name: f"{count:,}" for name, count in counts[n, k].items()})

    max_exponent = math.ceil(n_values[-1] * math.log10(k_values[-1])) + 1
    tick_exponents = range(0, max_exponent + 1, max(1, max_exponent // BOUNDS_TICK_INTERVALS))
    panel = Panel(
        xlim=(n_values[0] - 1, n_values[-1] + 1),
        ylim=(BOUNDS_Y_MIN, max_exponent),
        xlabel="number of points, n",
        height=BOUNDS_CHART_HEIGHT,
        yticks={exponent: format_power_of_ten(exponent) for exponent in tick_exponents},
        backdrop=lambda ax: marks.key(ax, SERIES_STYLES),
    )
    sliders = [
        Slider("n", n_values, start=n_values[len(n_values) // 2]),
        Slider("K", k_values, start=k_values[len(k_values) // 2]),
    ]
    return Interactive("How much of the bound does a run use?", draw_frame, [panel], sliders)


def descent(points: Any, k: int, labels: Any = None) -> Interactive:
    """Plot the F of every partition, and follow a run down to a fixed point.

    Args:
        points: The points, of shape (n,) or (n, d).
        k: The number of clusters.
        labels: The labels of the initially selected start, of shape (n,). By default it is the
            partition with the highest F.

    Returns:
        A graph of all partitions and a scatter plot of the current one. One control selects the
        starting partition, and another the round.

    Raises:
        ValueError: If there are more than 130 partitions or fewer than `k` distinct points, or
            if :func:`~lloydlab.lloyd` rejects an argument.
    """
    n = len(Dataset(points).points)
    cluster_count = validate_cluster_count(k, n)
    check_partition_limit(n, cluster_count, MAX_DESCENT_PARTITIONS, "for this figure")
    partitions = landscape(points, k, exact=True)
    partition_count = len(partitions.labels)
    point_names = format_point_names(n)
    # format_partition gives the same text for every labelling of one partition.
    index_by_text = {format_partition(z): index for index, z in enumerate(partitions.labels)}

    costs = partitions.costs.astype(float)
    xy = np.column_stack([_compute_tree_layout(partitions), costs])
    y_padding = DESCENT_Y_PADDING * np.ptp(costs) or 1
    y_max = costs.max() + y_padding
    # The start slider holds a rank: 1 is the partition with the highest F.
    ranked_indices = (-costs).argsort(kind="stable").tolist()
    runs = [lloyd(points, k, labels=partitions.labels[index]) for index in ranked_indices]
    plot = create_run_plot(*runs)

    def find_partition_index(z: Array) -> int:
        return index_by_text[format_partition(z)]

    def draw_frame(chart_ax: Axes, points_ax: Axes, rank: int, t: int) -> Caption:
        run = runs[rank - 1]
        path = [find_partition_index(run.labels_at(index)) for index in run.round_ends[: t + 1]]
        _draw_descent_path(chart_ax, xy[path], y_max)

        step_index = run.round_ends[t]
        centres, is_active = run.steps[step_index].centres
        segments = plot.draw_partition(points_ax, run.labels_at(step_index), centres, is_active)
        plot.draw_point_names(points_ax, obstacles=[segments])

        prefix = f"After {pluralize(t, 'round')}" if t > 0 else "At the start"
        partition_text = format_partition(partitions.labels[path[-1]], point_names)
        status = "No point moves." if t == len(run.rounds) else "The next round goes lower."
        numbers = {"F": float(costs[path[-1]]), "crossed off": f"{t} of {partition_count}"}
        return Caption(f"{prefix}: {partition_text}. {status}", numbers)

    chart_panel = Panel(
        xlim=(-DESCENT_X_PADDING, partition_count - 1 + DESCENT_X_PADDING),
        ylim=(costs.min() - y_padding, y_max),
        ylabel="F",
        height=DESCENT_CHART_HEIGHT,
        xticks={},
        backdrop=lambda ax: _draw_partition_graph(ax, partitions, xy),
    )
    initial_rank = 1
    if labels is not None:
        initial_labels = lloyd(points, k, labels=labels).start.labels  # after any re-seeding
        initial_rank = ranked_indices.index(find_partition_index(initial_labels)) + 1
    start_slider = Slider("start", range(1, partition_count + 1), start=initial_rank)
    round_slider = Steps("round", lambda rank: range(len(runs[rank - 1].rounds) + 1))
    return Interactive(
        "Why must every run stop?",
        draw_frame,
        [chart_panel, replace(plot.panel, aside=True)],
        [start_slider, round_slider],
        Handle("starting partition", [start_slider], lambda rank: xy[ranked_indices[rank - 1]]),
    )


def _draw_partition_graph(ax: Axes, partitions: Landscape, xy: Array) -> None:
    """Draw each partition at its row of `xy`, with an arrow to its successor."""
    marks.arrows(ax, xy, xy[partitions.successors], marks.GREY, gap=3, linewidth=0.4)
    marks.dots(ax, xy, marks.GREY, size=4)
    marks.dots(ax, xy[partitions.fixed_points], marks.GREEN, size=11, marker="*")
    marks.key(ax, DESCENT_LEGEND, columns=2)


def _draw_descent_path(ax: Axes, path_xy: Array, y_max: float) -> None:
    """Draw the visited partitions, and shade the costs from the last one's up to `y_max`."""
    previous_xy = path_xy[:-1]
    current_xy = path_xy[-1]
    ax.axhspan(current_xy[1], y_max, color=marks.GREY, alpha=0.16, linewidth=0)
    marks.arrows(ax, previous_xy, path_xy[1:], linewidth=1.6, zorder=marks.HIGHLIGHT_ZORDER)
    marks.dots(
        ax,
        previous_xy,
        marks.ORANGE,
        size=9,
        marker="x",
        markeredgewidth=2,
        zorder=marks.HIGHLIGHT_ZORDER + 1,
    )
    marks.rings(ax, current_xy, size=12, markeredgewidth=1.5)


def _compute_tree_layout(partitions: Landscape) -> Array:
    """Return each partition's x coordinate: its position in an in-order traversal.

    The successor graph is a forest whose roots are the fixed points.
    """

    def traverse_subtree(root: int) -> list[int]:
        children = [
            index for index in np.flatnonzero(partitions.successors == root) if index != root
        ]
        subtrees = [traverse_subtree(int(child)) for child in children]
        subtrees.insert(len(subtrees) // 2, [root])
        return list(itertools.chain.from_iterable(subtrees))

    traversal = []
    for fixed_point in partitions.fixed_points:
        traversal.extend(traverse_subtree(fixed_point))
    return np.argsort(traversal)
