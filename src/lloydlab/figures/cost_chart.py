"""The step plot of a run's cost after each half-step, which the book calls the staircase."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from ..display import Panel
from . import marks

CHART_HEIGHT = 160  # pt
MIN_X_EXTENT = 2  # half-steps: one round
X_PADDING = 0.1  # a fraction of the x extent
Y_PADDING = 0.14  # a fraction of the range of the costs
MARKER_SIZE = 7  # pt
COST_NAME_OFFSETS = {"R": (-7, -9), "I": (4, 10), "L": (-4, -11), "F": (10, 7)}  # pt


def create_cost_panel(cost_sequences: Sequence[Array], ylabel: str) -> Panel:
    """Create a panel that fits each of `cost_sequences`, which have one cost per half-step."""
    all_costs = np.concatenate(cost_sequences)
    last_index = max(len(costs) for costs in cost_sequences) - 1
    x_extent = max(MIN_X_EXTENT, last_index)
    y_extent = np.ptp(all_costs) or abs(all_costs.max()) or 1
    y_padding = Y_PADDING * y_extent
    return Panel(
        xlim=(-X_PADDING * x_extent, (1 + X_PADDING) * x_extent),
        ylim=(all_costs.min() - y_padding, all_costs.max() + y_padding),
        xlabel="half-step",
        ylabel=ylabel,
        height=CHART_HEIGHT,
        aside=True,
    )


def draw_cost_chart(ax: Axes, costs: Array, reached_count: int, cost_names: Sequence[str]) -> None:
    """Plot `costs`, highlight the first `reached_count`, and label the last of those by name."""
    indices = np.arange(len(costs))
    marks.line(ax, indices, costs, marks.GREY, drawstyle="steps-mid", linewidth=0.8)
    marks.line(
        ax, indices[:reached_count], costs[:reached_count], drawstyle="steps-mid", linewidth=1.6
    )
    for index, name in enumerate(cost_names, start=reached_count - len(cost_names)):
        position = (index, costs[index])
        if name == "I":  # hollow, because I is not the F of any partition
            marks.rings(ax, position, size=MARKER_SIZE, markeredgewidth=1.5)
        else:
            marks.dots(ax, position, size=MARKER_SIZE)
        marks.text(ax, position, name, by=COST_NAME_OFFSETS[name], weight="bold")
