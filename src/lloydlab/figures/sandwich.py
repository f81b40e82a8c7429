"""The figures of the chapter sandwich: Step A (I < R) and Step B (L ≤ I), term by term."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array, Number
from ..display import INK, PAPER, Caption, Choice, Interactive, Panel, Steps
from ..formatting.text import format_value, pluralize
from ..trace import Run
from . import marks
from .notation import format_symbol
from .round_plot import COST_VERSIONS, NEW, OLD, RoundPlot, draw_cost_terms
from .scatter_plot import draw_shift_arrows

# The grouped bar charts of step_a and step_b. Group i is centred on x = i.
BAR_FILL_COLOURS = {"R": PAPER, "I": marks.REASSIGNMENT_COLOUR, "L": marks.RECENTRING_COLOUR}
BAR_EDGE_COLOURS = {"R": marks.GREY, "I": marks.REASSIGNMENT_COLOUR, "L": INK}
BAR_X_OFFSETS = (-0.2, 0.2)
BAR_WIDTH = 0.36
BAR_VALUE_OFFSET = (0, 6)  # pt, from the top of the bar
BAR_CHART_HEIGHT = 150  # pt
BAR_CHART_X_PADDING = 0.55
# These y coordinates are multiples of the tallest bar.
BAR_CHART_Y_MIN = -0.15
BAR_CHART_Y_MAX = 1.14
GROUP_NAME_Y = -0.08

# step_b marks the penalty with a bracket to the right of the totals.
PENALTY_X_OFFSET = 0.55
PENALTY_EXTRA_WIDTH = 0.5  # added to the x range for the bracket and its value
PENALTY_VALUE_OFFSET = (5, 0)  # pt
STEP_B_LEGEND = {
    "old mean": marks.swatch(INK, "o", size=9, markerfacecolor="none"),
    "new mean": marks.swatch(INK, "o", size=9),
    "in I": {"color": marks.REASSIGNMENT_COLOUR, "linestyle": "--"},
    "in L": {"color": marks.RECENTRING_COLOUR},
}

# regrouping draws the terms in two rows, one x unit apart within a row.
UNGROUPED_ROW_Y = 1
GROUPED_ROW_Y = 0
CLUSTER_GAP = 0.6  # added between the clusters in the grouped row
REGROUPING_X_PADDING = 0.4
REGROUPING_YLIM = (-0.75, 1.45)
REGROUPING_HEIGHT = 100  # pt
TERM_NAME_OFFSET = 15  # pt; above the upper row and below the lower row
TERM_ARROW_GAP = 11  # pt; stops an arrow outside the box of its term
CLUSTER_TEXT_OFFSET = (0, -28)  # pt
TERM_BOX_STYLE = {"boxstyle": "round,pad=0.3", "fc": PAPER, "lw": 1.5}
SINGLE_SUM_FORMULA = r"I = \sum_{i=1}^{n} \| x_i - \mu^t_{z_i^{t+1}} \|^2"
DOUBLE_SUM_FORMULA = r"I = \sum_{k=1}^{K} \sum_{i \in C_k^{t+1}} \| x_i - \mu^t_k \|^2"


def step_a(run: Run, t: int = 0) -> Interactive:
    """Compare each point's term in R with its term in I, to show that none increases.

    Args:
        run: The result of :func:`~lloydlab.lloyd` for K-means on at most 8 unweighted points in
            the plane.
        t: The index of the round, from 0.

    Returns:
        A bar chart and a scatter plot, with a slider over the points.

    Raises:
        TypeError: If `run` is not a :class:`~lloydlab.Run`.
        ValueError: If `run` has no round `t`, or is not such a run.
    """
    plot = RoundPlot(run, t)
    R_terms = plot.compute_terms(COST_VERSIONS["R"])
    I_terms = plot.compute_terms(COST_VERSIONS["I"])
    R = plot.compute_total(COST_VERSIONS["R"])
    I = plot.compute_total(COST_VERSIONS["I"])
    names = plot.point_names
    max_value = float(R_terms.max())

    def draw_frame(chart_ax: Axes, points_ax: Axes, index: int) -> Caption:
        chart_ax.axvspan(index - 0.5, index + 0.5, color=marks.GREY, alpha=0.15, linewidth=0)
        _draw_grouped_bars(chart_ax, {"R": R_terms, "I": I_terms}, names, max_value)

        selection = [index]  # indexing with a list keeps the leading axis
        point = plot.xy[selection]
        R_mean = plot.means_xy[OLD][plot.labels[OLD][selection]]
        I_mean = plot.means_xy[OLD][plot.labels[NEW][selection]]
        draw_cost_terms(points_ax, point, R_mean, R_terms[selection], marks.GREY)
        if index in plot.moved_indices:
            draw_cost_terms(
                points_ax, point, I_mean, I_terms[selection], marks.REASSIGNMENT_COLOUR, linewidth=2
            )
            description = f"{names[index]} moves to a strictly closer mean, so its term falls."
        else:
            description = f"{names[index]} stays, so it adds the same term to both sums."
        obstacles = [(point, R_mean), (point, I_mean)]
        plot.draw_points_and_means(points_ax, COST_VERSIONS["I"], obstacles)

        description += f" In all, R = {format_value(R)} and I = {format_value(I)}."
        return Caption(description, {"R’s term": R_terms[index], "I’s term": I_terms[index]})

    panels = [_create_bar_panel(len(names), max_value, ["R", "I"]), replace(plot.panel, aside=True)]
    point_slider = Steps("point", range(len(names)), text=lambda index: names[index])
    return Interactive("Step A: can any term rise?", draw_frame, panels, [point_slider])


def regrouping(run: Run, t: int = 0) -> Interactive:
    """Rearrange the terms of I from a sum over points into a double sum over the new clusters.

    Args:
        run: The result of :func:`~lloydlab.lloyd` for K-means on at most 8 unweighted points in
            the plane.
        t: The index of the round, from 0.

    Returns:
        A diagram with a radio button for each order of summation. Print shows the double sum.

    Raises:
        TypeError: If `run` is not a :class:`~lloydlab.Run`.
        ValueError: If `run` has no round `t`, or is not such a run.
    """
    plot = RoundPlot(run, t)
    terms = plot.compute_terms(COST_VERSIONS["I"])
    labels = plot.labels[NEW]
    n = len(labels)
    ranks = labels.argsort(kind="stable").argsort()
    grouped_x = ranks + CLUSTER_GAP * (labels - labels.mean())
    ungrouped_xy = np.column_stack([np.arange(n), np.full(n, UNGROUPED_ROW_Y)])
    grouped_xy = np.column_stack([grouped_x, np.full(n, GROUPED_ROW_Y)])

    def draw_terms(ax: Axes, xy: Array, name_offset: float) -> None:
        for position, term, name, cluster in zip(xy, terms, plot.point_names, labels, strict=True):
            box_style = TERM_BOX_STYLE | {"ec": marks.look(cluster)["colour"]}
            marks.text(ax, position, format_value(term), bbox=box_style)
            marks.text(ax, position, name, by=(0, name_offset))

    def draw_single_sum(ax: Axes) -> Caption:
        draw_terms(ax, ungrouped_xy, TERM_NAME_OFFSET)
        prompt_xy = (grouped_x.mean(), GROUPED_ROW_Y)
        marks.text(ax, prompt_xy, "How can these be grouped?", color=marks.GREY)
        description = "One term for each point. Its colour is the point's new cluster."
        return Caption(description, {"I": plot.format_sum(COST_VERSIONS["I"])}, SINGLE_SUM_FORMULA)

    def draw_double_sum(ax: Axes) -> Caption:
        draw_terms(ax, ungrouped_xy, TERM_NAME_OFFSET)
        draw_terms(ax, grouped_xy, -TERM_NAME_OFFSET)
        inner_sums = []
        for cluster in np.unique(labels):
            is_member = labels == cluster
            colour = marks.look(cluster)["colour"]
            marks.arrows(
                ax, ungrouped_xy[is_member], grouped_xy[is_member], colour, gap=TERM_ARROW_GAP
            )
            text = f"all to old {format_symbol('μ', cluster)}"
            text_xy = (grouped_x[is_member].mean(), GROUPED_ROW_Y)
            marks.text(ax, text_xy, text, by=CLUSTER_TEXT_OFFSET)
            inner_sums.append(f"({' + '.join(map(format_value, terms[is_member]))})")
        description = "The same terms in another order. Each group is measured to just one mean."
        total = plot.compute_total(COST_VERSIONS["I"])
        double_sum = f"{' + '.join(inner_sums)} = {format_value(total)}"
        return Caption(description, {"I": double_sum}, DOUBLE_SUM_FORMULA)

    def draw_frame(ax: Axes, is_grouped: bool) -> Caption:
        return draw_double_sum(ax) if is_grouped else draw_single_sum(ax)

    panel = Panel(
        xlim=(grouped_x.min() - REGROUPING_X_PADDING, grouped_x.max() + REGROUPING_X_PADDING),
        ylim=REGROUPING_YLIM,
        height=REGROUPING_HEIGHT,
        xticks={},
        yticks={},
    )
    order_choice = Choice(
        "add", [False, True], text=lambda is_grouped: "by cluster" if is_grouped else "by point"
    )
    title = "From one sum to two"
    printed_figure = Interactive(title, draw_double_sum, [panel])
    return Interactive(title, draw_frame, [panel], [order_choice], printed=printed_figure)


def step_b(run: Run, t: int = 0) -> Interactive:
    """Compare each new cluster's terms in I and in L, to show that its total does not increase.

    Args:
        run: The result of :func:`~lloydlab.lloyd` for K-means on at most 8 unweighted points in
            the plane.
        t: The index of the round, from 0.

    Returns:
        A bar chart and a scatter plot, with a radio button for each non-empty new cluster.

    Raises:
        TypeError: If `run` is not a :class:`~lloydlab.Run`.
        ValueError: If `run` has no round `t`, or is not such a run.
    """
    plot = RoundPlot(run, t)
    labels = plot.labels[NEW]
    clusters = np.unique(labels).tolist()
    all_I_terms = plot.compute_terms(COST_VERSIONS["I"])
    all_L_terms = plot.compute_terms(COST_VERSIONS["L"])
    max_value = float(max(all_I_terms[labels == cluster].sum() for cluster in clusters)) or 1

    def draw_frame(chart_ax: Axes, points_ax: Axes, cluster: int) -> Caption:
        member_indices = np.flatnonzero(labels == cluster)
        names = [plot.point_names[index] for index in member_indices]
        I_terms = all_I_terms[member_indices]
        L_terms = all_L_terms[member_indices]
        I_total = plot.compute_total(COST_VERSIONS["I"], member_indices)
        L_total = plot.compute_total(COST_VERSIONS["L"], member_indices)
        penalty = plot.compute_squared_shift(cluster, factor=len(member_indices))

        series = {"I": [*I_terms, I_total], "L": [*L_terms, L_total]}
        _draw_grouped_bars(chart_ax, series, [*names, "total"], max_value)
        bracket_x = len(member_indices) + PENALTY_X_OFFSET
        _draw_penalty_bracket(chart_ax, bracket_x, float(L_total), float(I_total), penalty)
        _draw_cluster_update(points_ax, plot, cluster, member_indices, names)

        increased_names = [names[index] for index in np.flatnonzero(L_terms > I_terms)]
        description = _describe_cluster_update(
            increased_names, len(member_indices), plot.compute_squared_shift(cluster)
        )
        return Caption(description, {"I’s part": I_total, "L’s part": L_total, "penalty": penalty})

    max_group_count = int(np.bincount(labels).max()) + 1  # the points, and their total
    chart_panel = _create_bar_panel(max_group_count + PENALTY_EXTRA_WIDTH, max_value, ["I", "L"])
    points_panel = replace(
        plot.panel, aside=True, backdrop=lambda ax: marks.key(ax, STEP_B_LEGEND, columns=2)
    )
    cluster_choice = Choice("new cluster", clusters, text=lambda cluster: str(cluster + 1))
    return Interactive(
        "Step B: can any cluster's total rise?",
        draw_frame,
        [chart_panel, points_panel],
        [cluster_choice],
    )


def _create_bar_panel(group_count: float, max_value: float, cost_names: Sequence[str]) -> Panel:
    legend = {
        f"in {name}": marks.swatch(BAR_EDGE_COLOURS[name], markerfacecolor=BAR_FILL_COLOURS[name])
        for name in cost_names
    }
    return Panel(
        xlim=(-BAR_CHART_X_PADDING, group_count - 1 + BAR_CHART_X_PADDING),
        ylim=(BAR_CHART_Y_MIN * max_value, BAR_CHART_Y_MAX * max_value),
        height=BAR_CHART_HEIGHT,
        xticks={},
        yticks={},
        backdrop=lambda ax: marks.key(ax, legend),
    )


def _draw_grouped_bars(
    ax: Axes, series: Mapping[str, Any], group_names: Sequence[str], max_value: float
) -> None:
    """Draw two bars for each group. `series` maps two cost names to one value per group."""
    for x_offset, (cost_name, values) in zip(BAR_X_OFFSETS, series.items(), strict=True):
        x_positions = np.arange(len(values)) + x_offset
        ax.bar(
            x_positions,
            np.array(values, float),
            BAR_WIDTH,
            color=BAR_FILL_COLOURS[cost_name],
            edgecolor=BAR_EDGE_COLOURS[cost_name],
        )
        for x, value in zip(x_positions, values, strict=True):
            marks.text(ax, (x, value), format_value(value), by=BAR_VALUE_OFFSET, size=9)
    for index, name in enumerate(group_names):
        marks.text(ax, (index, GROUP_NAME_Y * max_value), name)


def _draw_penalty_bracket(ax: Axes, x: float, y_min: float, y_max: float, penalty: Number) -> None:
    marks.line(ax, [x, x], [y_min, y_max], marker="_", markersize=6)
    midpoint = (x, (y_min + y_max) / 2)
    marks.text(
        ax, midpoint, format_value(penalty), by=PENALTY_VALUE_OFFSET, ha="left", weight="bold"
    )


def _draw_cluster_update(
    ax: Axes, plot: RoundPlot, cluster: int, member_indices: Array, names: Sequence[str]
) -> None:
    """Draw the points of one new cluster, joined to its old mean and to its new mean."""
    xy = plot.xy[member_indices]
    old_mean = plot.means_xy[OLD][cluster]
    new_mean = plot.means_xy[NEW][cluster]
    marks.segments(ax, xy, old_mean, colour=marks.REASSIGNMENT_COLOUR, linestyle="--", linewidth=1)
    marks.segments(ax, xy, new_mean, colour=marks.RECENTRING_COLOUR)
    marks.members(ax, xy, plot.labels[NEW][member_indices])
    is_selected = np.arange(len(plot.means_xy[NEW])) == cluster
    marks.centres(ax, plot.means_xy[OLD], live=is_selected, old=True)
    marks.centres(ax, plot.means_xy[NEW], live=is_selected)
    draw_shift_arrows(ax, old_mean, new_mean)
    marks.labels(ax, xy, names, lines=[(xy, old_mean), (xy, new_mean)])


def _describe_cluster_update(
    increased_names: Sequence[str], cluster_size: int, squared_shift: Number
) -> str:
    prefix = "The"
    if increased_names:
        prefix = f"The term of {' and of '.join(increased_names)} rises, but the"
    return (
        f"{prefix} total falls by the penalty: {pluralize(cluster_size, 'point')} × "
        f"{format_value(squared_shift)}, the squared length of the arrow."
    )
