"""The figure that steps through any run, one half-step at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array, Number
from ..display import INK, Caption, Choice, Interactive, Slider, Steps
from ..formatting.text import pluralize
from ..trace import Run
from ..validation.arguments import validate_integer
from . import marks
from .cost_chart import create_cost_panel, draw_cost_chart
from .scatter_plot import CENTRE_ROW_Y, VORONOI_EDGE_STYLE, ScatterPlot, create_run_plot

# A value of the half-step slider: an index into `run.steps`, or an initialization stage's name.
type HalfStep = int | str

INITIAL_CENTRES_STAGE = "centres"
# For each kind of step, the names of the costs that its round has reached, ending with its own.
COST_NAMES_BY_STEP_KIND = {
    "start": ["R"],
    "reassign": ["R", "I"],
    "recentre": ["R", "I", "L"],
    "reseed": ["F"],
}
MEAN_CENTRED_DISTANCES = ("squared", "kl")  # their optimal centre is the mean
EUCLIDEAN_VORONOI_DISTANCES = ("squared", "medoid")  # their decision boundaries are bisectors
LEGEND_CLUSTERS = (0, 1)  # the clusters whose markers the legend shows as examples


def step_through(
    runs: Run | Mapping[Any, Run],
    label: str = "K",
    *,
    start: Any = None,
    step: int | None = None,
    staircase: bool = True,
    title: str = "What does each half-step do to the cost?",
) -> Interactive:
    """Step through a run in any dimension, one half-step at a time.

    The initialization is shown before half-step 0: the initial centres, the first assignment and
    any re-seeding. More than 600 points are drawn as a sample, and more than 2 dimensions as the
    first two principal components. The caption reports both.

    Args:
        runs: One result of :func:`~lloydlab.lloyd`, or a dictionary of runs on the same points.
            String keys are selected with radio buttons, and other keys with a slider.
        label: The name of the control that selects a run.
        start: The key of the initially selected run. By default, the first.
        step: The initially selected index into ``run.steps``, clamped to the last. By default
            the figure starts at the beginning of the initialization.
        staircase: Whether to draw a chart of the costs beside the points.
        title: The heading of the figure.

    Returns:
        A scatter plot and an optional cost chart, with a slider over the half-steps.

    Raises:
        TypeError: If `runs` is neither a :class:`~lloydlab.Run` nor a non-empty dictionary of
            runs.
        ValueError: If the runs have different points, `start` is not a key of `runs`, or `step`
            is not a non-negative integer.
    """
    has_run_control = isinstance(runs, Mapping)
    runs_by_key = _validate_runs(runs)
    all_runs = list(runs_by_key.values())
    plot = create_run_plot(*all_runs)
    costs_by_key, cost_label = _compute_chart_costs(runs_by_key)

    panels = [replace(plot.panel, backdrop=lambda ax: _draw_legend(ax, all_runs, plot))]
    if staircase:
        panels.append(create_cost_panel(list(costs_by_key.values()), cost_label))

    control_class = Choice if all(isinstance(key, str) for key in runs_by_key) else Slider
    run_control = control_class(label, runs_by_key, start)
    if step is not None:
        last_index = len(all_runs[run_control.start_index].steps) - 1
        step = min(validate_integer(step, "step", 0), last_index)

    def list_half_steps(key: Any = None) -> list[HalfStep]:
        run = runs_by_key[key]
        return [*_list_initialization_stages(run), *range(len(run.steps))]

    def draw_frame(points_ax: Axes, *arguments: Any) -> Caption:
        # `arguments` holds the chart's axes if `staircase`, the run's key if `has_run_control`,
        # and then the half-step.
        key = arguments[-2] if has_run_control else None
        half_step = arguments[-1]
        run = runs_by_key[key]
        if isinstance(half_step, str):
            description = _draw_initialization_stage(points_ax, plot, run, half_step)
            reached_count = 0
            numbers = {}
        else:
            description = _draw_half_step(points_ax, plot, run, half_step)
            reached_count = half_step + 1
            if staircase:
                numbers = _get_round_costs(run, half_step)
            else:
                numbers = _get_current_cost(run, half_step)
        if staircase:
            chart_ax = arguments[0]
            draw_cost_chart(chart_ax, costs_by_key[key], reached_count, cost_names=list(numbers))
        return Caption(description + plot.caption_note, numbers)

    controls = [run_control] if has_run_control else []
    controls.append(Steps("half-step", list_half_steps, start=step))
    return Interactive(title, draw_frame, panels, controls)


def _validate_runs(runs: Run | Mapping[Any, Run]) -> dict[Any, Run]:
    """Return `runs` as a dictionary. A single run has the key None."""
    runs_by_key = dict(runs) if isinstance(runs, Mapping) else {None: runs}
    requirement = "`runs` must be a Run returned by lloyd(), or a non-empty dictionary of them"
    if not runs_by_key:
        raise TypeError(f"{requirement}, got an empty dictionary")
    for run in runs_by_key.values():
        if not isinstance(run, Run):
            raise TypeError(f"{requirement}, got {type(run).__name__}")
    first_key, *other_keys = runs_by_key
    for key in other_keys:
        if not np.array_equal(runs_by_key[key].points, runs_by_key[first_key].points):
            raise ValueError(
                f"`runs` must all have the same points, but `runs[{key!r}]` differs from "
                f"`runs[{first_key!r}]`"
            )
    return runs_by_key


def _compute_chart_costs(runs_by_key: Mapping[Any, Run]) -> tuple[dict[Any, Array], str]:
    """Return each run's cost after each half-step, and the label of the chart's y axis.

    Costs under different distances have different units, so they become percentages.
    """
    has_mixed_distances = len({run.distance for run in runs_by_key.values()}) > 1
    costs_by_key = {}
    for key, run in runs_by_key.items():
        costs = np.array([step.cost for step in run.steps], float)
        if has_mixed_distances:
            costs = 100 * costs / (costs[0] or 1)
        costs_by_key[key] = costs
    cost_label = "cost, as % of the start" if has_mixed_distances else "cost"
    return costs_by_key, cost_label


def _get_round_costs(run: Run, step_index: int) -> dict[str, Number]:
    """Return the costs that the current round has reached at `run.steps[step_index]`, by name."""
    names = COST_NAMES_BY_STEP_KIND[run.steps[step_index].kind]
    steps = run.steps[step_index + 1 - len(names) : step_index + 1]
    return {name: step.cost for name, step in zip(names, steps, strict=True)}


def _get_current_cost(run: Run, step_index: int) -> dict[str, Number]:
    """Return the cost at `run.steps[step_index]`, under a name that does not use R, I or L."""
    step = run.steps[step_index]
    name = f"sum to the old {_get_centre_noun(run)}s" if step.kind == "reassign" else "F"
    return {name: step.cost}


def _get_centre_noun(*runs: Run) -> str:
    """Return "mean" if the centres of all `runs` are means, and otherwise "centre"."""
    return "mean" if all(run.distance in MEAN_CENTRED_DISTANCES for run in runs) else "centre"


def _has_voronoi_boundaries(run: Run) -> bool:
    return run.distance in EUCLIDEAN_VORONOI_DISTANCES


def _draw_legend(ax: Axes, runs: Sequence[Run], plot: ScatterPlot) -> None:
    noun = _get_centre_noun(*runs)
    legend = {
        "points": _create_cluster_swatches(size=4.5),
        "moved": marks.swatch(INK, "o", size=10, markerfacecolor="none"),
        f"{noun}s": _create_cluster_swatches(size=8, markeredgecolor=INK),
        f"old {noun}s": _create_cluster_swatches(size=8, markerfacecolor="none"),
    }
    if plot.d <= 2 and all(_has_voronoi_boundaries(run) for run in runs):
        legend["border"] = {"color": marks.GREY, **VORONOI_EDGE_STYLE}
    marks.key(ax, legend)


def _create_cluster_swatches(**style: Any) -> list[marks.Style]:
    return [marks.swatch(**marks.look(cluster), **style) for cluster in LEGEND_CLUSTERS]


def _list_start_step_names(run: Run) -> list[str]:
    """Return the slider's name for each of `run.start.steps`."""
    names = ["assign"] if _starts_from_centres(run) else []
    names.append("means")
    names.extend(f"seed {index + 1}" for index in range(len(run.start.reseeded)))
    return names


def _list_initialization_stages(run: Run) -> list[str]:
    """Return the names of the slider's values before half-step 0."""
    stages = _list_start_step_names(run)[:-1]  # the last start step is half-step 0
    if _starts_from_centres(run):
        stages.insert(0, INITIAL_CENTRES_STAGE)
    return stages


def _starts_from_centres(run: Run) -> bool:
    return run.start.steps[0].kind == "assign"


def _draw_initialization_stage(ax: Axes, plot: ScatterPlot, run: Run, stage: str) -> str:
    """Draw a stage that precedes half-step 0, and return its description."""
    if stage != INITIAL_CENTRES_STAGE:
        return _draw_start_step(ax, plot, run, _list_start_step_names(run).index(stage))
    centres = run.start.steps[0].centres.positions
    plot.draw_unassigned_points(ax)
    marks.centres(ax, plot.project(centres, CENTRE_ROW_Y))
    plot.draw_point_names(ax)
    return f"The {pluralize(len(centres), 'starting centre')}. No point has a cluster yet."


def _draw_start_step(ax: Axes, plot: ScatterPlot, run: Run, step_index: int) -> str:
    """Draw the state after `run.start.steps[step_index]`, and return its description."""
    labels = run.start.first_labels.copy()
    for completed_step in run.start.steps[: step_index + 1]:
        labels[completed_step.moved] = completed_step.to
    step = run.start.steps[step_index]
    previous_step = run.start.steps[step_index - 1] if step_index > 0 else None
    plot.draw_step(ax, labels, step, previous_step, show_voronoi=_has_voronoi_boundaries(run))
    if step.kind == "assign":
        return "The first pass: each point takes its nearest starting centre. This is not a round."
    if step.kind == "reseed":
        return f"Before round 1, the ringed point fills the empty cluster {step.to[0] + 1}."
    return f"Before round 1: each cluster has its own {_get_centre_noun(run)}."


def _draw_half_step(ax: Axes, plot: ScatterPlot, run: Run, step_index: int) -> str:
    """Draw the state after `run.steps[step_index]`, and return its description."""
    if step_index == 0:
        description = _draw_start_step(ax, plot, run, len(run.start.steps) - 1)
    else:
        plot.draw_step(
            ax,
            run.labels_at(step_index),
            run.steps[step_index],
            previous_step=run.steps[step_index - 1],
            show_voronoi=_has_voronoi_boundaries(run),
        )
        description = _describe_half_step(run, step_index)
    if step_index == len(run.steps) - 1:
        description += f" {run.describe_outcome(first_label=1)}"
    return description


def _describe_half_step(run: Run, step_index: int) -> str:
    step = run.steps[step_index]
    noun = _get_centre_noun(run)
    if step.kind == "reassign":
        subject = pluralize(len(step.moved), "ringed point")
        verb = "changes" if len(step.moved) == 1 else "change"
        return f"Round {step.round}, reassign: {subject} {verb} cluster. The {noun}s stay."
    if step.kind == "reseed":
        return f"Round {step.round}, re-seed: the ringed point fills cluster {step.to[0] + 1}."
    previous_centres = run.steps[step_index - 1].centres
    if np.array_equal(step.centres.positions, previous_centres.positions):
        return f"Round {step.round}, re-centre: the {noun}s are already in place."
    return f"Round {step.round}, re-centre: the {noun}s shift. The labels stay."
