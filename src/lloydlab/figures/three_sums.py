"""The figures of R, I and L: one sum of squared distances, with old or new labels and means."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from ..display import INK, PAPER, Caption, Choice, Interactive, Panel
from ..formatting.text import format_value
from ..trace import Run
from ..validation.arguments import validate_choice
from . import marks
from .notation import format_point_names
from .round_plot import COST_VERSIONS, NEW, OLD, RoundPlot, Versions

VERSION_NAMES = {OLD: "old", NEW: "new"}
COST_NAMES = {versions: name for name, versions in COST_VERSIONS.items()}
DESCRIPTIONS = {
    COST_VERSIONS["R"]: "Each point is joined to the mean of its cluster.",
    COST_VERSIONS["I"]: "The ringed points have moved, but no mean has shifted.",
    COST_VERSIONS["L"]: "The means have shifted along the arrows.",
    Versions(labels=OLD, means=NEW): (
        "Old labels, new means: no round has this sum, because the points move first."
    ),
}
# The first blank is the control for the labels, and the second for the means.
FORMULA = r"\sum_i \| x_i - \mu_{z_i^{[[t / t+1]]}}^{[[t / t+1]]} \|^2"

# The 2 × 2 grid of costs. A cell's coordinates (x, y) are its Versions (labels, means).
GRID_XLIM = (-0.45, 1.45)
GRID_YLIM = (1.35, -0.45)  # inverted, so that the old means are the top row
GRID_HEIGHT = 120  # pt
GRID_ARROW_GAP = 27  # pt; stops an arrow outside the box of its target cell
REASSIGNMENT_TEXT_OFFSET = (0, 17)  # pt, from the midpoint of the arrow
RECENTRING_TEXT_OFFSET = (7, 0)  # pt, from the midpoint of the arrow
CELL_STYLE = {"boxstyle": "round,pad=0.4", "fc": PAPER, "ec": marks.GREY, "lw": 0.5}
SELECTED_CELL_STYLE = CELL_STYLE | {"ec": INK, "lw": 2}


def one_sum(run: Run, name: str, t: int = 0, title: str | None = None) -> Interactive:
    """Draw one of the costs R, I and L, with each point's squared distance to its mean.

    Args:
        run: The result of :func:`~lloydlab.lloyd` for K-means on at most 8 unweighted points in
            the plane.
        name: The cost to draw, which is ``"R"``, ``"I"`` or ``"L"``.
        t: The index of the round, from 0. The round starts from the labels zᵗ. For ``"R"``, `t`
            may also equal the number of rounds, which selects the final state.
        title: The heading of the figure. If it is given, the caption calls the sum F.

    Returns:
        A scatter plot with no controls.

    Raises:
        TypeError: If `run` is not a :class:`~lloydlab.Run`.
        ValueError: If `name` is unknown, `t` is out of range, or `run` is not such a run.
    """
    validate_choice(name, "name", COST_VERSIONS)
    versions = COST_VERSIONS[name]
    plot = RoundPlot(run, t, start_only=(name == "R"))
    sum_name = "F" if title else name

    def draw_frame(ax: Axes) -> Caption:
        plot.draw_cost(ax, versions)
        description = "Each number is the squared length of its line."
        if t == 0:
            description += _describe_initial_reseeding(run)
        return Caption(description, {sum_name: plot.format_sum(versions)})

    return Interactive(title or _format_cost_title(name), draw_frame, [plot.panel])


def _describe_initial_reseeding(run: Run) -> str:
    """Return a sentence for each cluster that the initial labels left empty."""
    point_names = format_point_names(len(run.points))
    return "".join(
        f" Cluster {reseeding.cluster + 1} had no points at the start, so it was given "
        f"{point_names[reseeding.point]}, the point farthest from its own mean."
        for reseeding in run.start.reseeded
    )


def three_pictures(run: Run, t: int = 0) -> Interactive:
    """Draw the costs R, I and L of one round side by side.

    Args:
        run: The result of :func:`~lloydlab.lloyd` for K-means on at most 8 unweighted points in
            the plane.
        t: The index of the round, from 0.

    Returns:
        Three scatter plots with no controls.

    Raises:
        TypeError: If `run` is not a :class:`~lloydlab.Run`.
        ValueError: If `run` has no round `t`, or is not such a run.
    """
    plot = RoundPlot(run, t)

    def draw_frame(*axes: Axes) -> Caption:
        sums = {}
        for ax, (name, versions) in zip(axes, COST_VERSIONS.items(), strict=True):
            plot.draw_cost(ax, versions)
            sums[name] = plot.format_sum(versions)
        return Caption("First the ringed points move. Then the means shift along the arrows.", sums)

    panels = [replace(plot.panel, title=_format_cost_title(name)) for name in COST_VERSIONS]
    return Interactive("One round, measured three times", draw_frame, panels)


def three_sums(run: Run, t: int = 0) -> Interactive:
    """Show R, I and L as one formula, whose superscripts select old or new labels and means.

    In print it is replaced by :func:`three_pictures`.

    Args:
        run: The result of :func:`~lloydlab.lloyd` for K-means on at most 8 unweighted points in
            the plane.
        t: The index of the round, from 0.

    Returns:
        A scatter plot and a grid of the four sums. The formula's superscripts are the controls.

    Raises:
        TypeError: If `run` is not a :class:`~lloydlab.Run`.
        ValueError: If `run` has no round `t`, or is not such a run.
    """
    plot = RoundPlot(run, t)

    def draw_frame(
        points_ax: Axes, grid_ax: Axes, labels_version: int, means_version: int
    ) -> Caption:
        versions = Versions(labels_version, means_version)
        plot.draw_cost(points_ax, versions)
        _draw_grid_cells(grid_ax, plot, selected=versions)
        name = COST_NAMES.get(versions, "?")
        return Caption(DESCRIPTIONS[versions], {name: plot.format_sum(versions)})

    grid_panel = Panel(
        xlim=GRID_XLIM,
        ylim=GRID_YLIM,
        height=GRID_HEIGHT,
        xticks={OLD: "old labels", NEW: "new labels"},
        yticks={OLD: "old\nmeans", NEW: "new\nmeans"},
        backdrop=_draw_grid_arrows,
        aside=True,
    )
    controls = [
        Choice("labels", [OLD, NEW], text=lambda version: VERSION_NAMES[version]),
        Choice("means", [OLD, NEW], text=lambda version: VERSION_NAMES[version]),
    ]
    return Interactive(
        "Which labels? Which means?",
        draw_frame,
        [plot.panel, grid_panel],
        controls,
        formula=FORMULA,
        tour=list(COST_VERSIONS.values()),
        printed=three_pictures(run, t),
    )


def _format_cost_title(name: str) -> str:
    versions = COST_VERSIONS[name]
    return f"{name}: {VERSION_NAMES[versions.labels]} labels, {VERSION_NAMES[versions.means]} means"


def _draw_grid_arrows(ax: Axes) -> None:
    """Draw the two half-steps as arrows from R to I and from I to L."""
    R_xy, I_xy, L_xy = np.array(list(COST_VERSIONS.values()), float)
    marks.arrows(ax, R_xy, I_xy, marks.REASSIGNMENT_COLOUR, gap=GRID_ARROW_GAP, linewidth=2)
    marks.arrows(ax, I_xy, L_xy, marks.RECENTRING_COLOUR, gap=GRID_ARROW_GAP, linewidth=2)
    marks.text(ax, (R_xy + I_xy) / 2, "points move", by=REASSIGNMENT_TEXT_OFFSET)
    marks.text(ax, (I_xy + L_xy) / 2, "means\nshift", by=RECENTRING_TEXT_OFFSET, ha="left")


def _draw_grid_cells(ax: Axes, plot: RoundPlot, selected: Versions) -> None:
    for versions in DESCRIPTIONS:
        prefix = f"{COST_NAMES[versions]} = " if versions in COST_NAMES else "in no\nround: "
        cost = plot.compute_total(versions)
        style = SELECTED_CELL_STYLE if versions == selected else CELL_STYLE
        marks.text(ax, versions, prefix + format_value(cost), bbox=style)
