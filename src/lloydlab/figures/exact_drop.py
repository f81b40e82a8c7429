"""The figure of the chapter exact-drop: each round's decrease in F, split into its two gains."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from ..display import INK, Caption, Interactive, Panel, Steps
from ..formatting.text import pluralize
from ..trace import Run
from . import marks
from .arguments import check_has_rounds
from .scatter_plot import create_run_plot

CHART_HEIGHT = 150  # pt
CHART_X_PADDING = 0.6  # rounds
CHART_Y_LIMIT_FACTOR = 1.15  # times the tallest bar, to fit the pointer above it
BAR_WIDTH = 0.6  # rounds
POINTER_OFFSET = (0, 8)  # pt, from the top of the selected bar


def two_gains(run: Run, title: str = "Where does each drop come from?") -> Interactive:
    """Split each round's decrease in F into its reassignment gain A and re-centring gain B.

    Args:
        run: The result of :func:`~lloydlab.lloyd`, in any dimension.
        title: The heading of the figure.

    Returns:
        A stacked bar chart and a scatter plot, with a slider over the rounds of `run`.

    Raises:
        TypeError: If `run` is not a :class:`~lloydlab.Run`.
        ValueError: If `run` has no rounds.
    """
    check_has_rounds(run)
    plot = create_run_plot(run)
    recentre_indices = [index for index, step in enumerate(run.steps) if step.kind == "recentre"]
    round_count = len(run.rounds)
    round_numbers = range(1, round_count + 1)
    reassignment_gains = np.array([record.reassignment_gain for record in run.rounds], float)
    recentring_gains = np.array([record.recentring_gain for record in run.rounds], float)
    total_gains = reassignment_gains + recentring_gains

    def draw_bars(ax: Axes) -> None:
        ax.bar(round_numbers, reassignment_gains, BAR_WIDTH, color=marks.REASSIGNMENT_COLOUR)
        ax.bar(
            round_numbers,
            recentring_gains,
            BAR_WIDTH,
            bottom=reassignment_gains,
            color=marks.RECENTRING_COLOUR,
            edgecolor=INK,
        )
        legend = {
            "A, the points": marks.swatch(marks.REASSIGNMENT_COLOUR),
            "B, the means": marks.swatch(marks.RECENTRING_COLOUR, markeredgecolor=INK),
        }
        marks.key(ax, legend)

    def draw_frame(chart_ax: Axes, points_ax: Axes, t: int) -> Caption:
        record = run.rounds[t - 1]
        step_index = recentre_indices[t - 1]
        labels = run.labels_at(step_index)
        plot.draw_step(points_ax, labels, run.steps[step_index], run.steps[step_index - 1])
        plot.draw_moved_points(points_ax, record.moved)
        marks.text(chart_ax, (t, total_gains[t - 1]), "▼", by=POINTER_OFFSET)
        description = (
            f"Round {t} moves {pluralize(len(record.moved), 'ringed point')}, which gains A. The "
            f"means then shift along the arrows, which gains B.{plot.caption_note}"
        )
        numbers = {
            "A": record.reassignment_gain,
            "B": record.recentring_gain,
            "R − L": record.total_gain,
        }
        return Caption(description, numbers)

    chart_panel = Panel(
        xlim=(1 - CHART_X_PADDING, round_count + CHART_X_PADDING),
        ylim=(0, CHART_Y_LIMIT_FACTOR * total_gains.max() or 1),
        xlabel="round",
        ylabel="drop in F",
        height=CHART_HEIGHT,
        backdrop=draw_bars,
    )
    panels = [chart_panel, replace(plot.panel, aside=True)]
    return Interactive(title, draw_frame, panels, [Steps("round", round_numbers)])
