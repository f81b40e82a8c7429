"""The figures of the chapter how-many-rounds: typical data, the exponential instance and noise."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from ..algorithm import lloyd
from ..arrays import Array
from ..display import Caption, Interactive, Panel, Slider, Steps
from ..instances import GADGET, slow_instance
from ..trace import Run
from ..validation.arguments import validate_integer
from . import marks
from .arguments import check_is_run, validate_size_grid
from .notation import format_power_of_ten, format_scientific

# Strip plots of round counts. Horizontal lengths are in units of the distance between strips.
STRIP_HALF_WIDTH = 0.2
STRIP_X_PADDING = 0.5
TYPICAL_Y_LIMIT_FACTOR = 1.05  # times the largest round count
NOISE_Y_LIMIT_FACTOR = 1.1
NOISE_CHART_HEIGHT = 150  # pt

# The schematic of the exponential instance. Lengths are in gadget units, as in GADGET.
MAX_GADGETS = 4  # more do not fit the width of a panel
GADGET_POINT_NAMES = [name for name, _, _ in GADGET]
POINTS_PER_GADGET = len(GADGET)
GADGET_SPACING = 2
GADGET_MIDPOINT_X = 0.5
# Row 0 of the instance belongs to no gadget.
INITIAL_POINT_POSITION = (-0.8, 0)
# At their true positions, the marker of Q would overlap P's, and C's would overlap B's.
SCHEMATIC_DISPLACEMENTS = {"Q": (0.4, 0), "C": (0, 0.15)}
SCHEMATIC_X_MIN = -1.1
SCHEMATIC_RIGHT_TRIM = 0.4  # removed from the gap after the last gadget
SCHEMATIC_YLIM = (-0.8, 1.6)
SCHEMATIC_HEIGHT = 130  # pt
NAME_OFFSETS = {"P": (0, -12), "Q": (0, -12), "E": (0, 12)}  # pt
DEFAULT_NAME_OFFSET = (11, 0)  # pt

# The event plot, which marks the gadgets in which a point moves in each round.
EVENT_PLOT_HEIGHT = 150  # pt
EVENT_PLOT_X_PADDING = 0.02  # a fraction of the round count
EVENT_PLOT_Y_PADDING = 0.6  # rows
EVENT_HALF_HEIGHT = 0.3  # rows


def typical_rounds(rounds: Mapping[tuple[int, int], Sequence[int]]) -> Interactive:
    """Plot the round counts of repeated runs against the number of points n.

    Args:
        rounds: Maps each pair (n, K) to the round counts of its runs. Every combination of the
            values of n and K must be present.

    Returns:
        A strip plot with a slider over the values of K, which starts at the middle value.

    Raises:
        ValueError: If `rounds` is empty, or a pair (n, K) is missing.
    """
    n_values, k_values = validate_size_grid(rounds)

    def draw_frame(ax: Axes, k: int) -> Caption:
        medians = _draw_strip_plot(ax, [rounds[n, k] for n in n_values])
        description = f"K = {k}. Each dot is one run, and the line joins the medians."
        numbers = {
            f"median at {n_values[0]:,} points": medians[0],
            f"median at {n_values[-1]:,} points": medians[-1],
        }
        return Caption(description, numbers)

    max_round_count = max(max(round_counts) for round_counts in rounds.values())
    panel = Panel(
        xlim=_compute_strip_xlim(len(n_values)),
        ylim=(0, TYPICAL_Y_LIMIT_FACTOR * max_round_count + 1),
        xlabel="number of points, n",
        ylabel="rounds",
        xticks={index: f"{n:,}" for index, n in enumerate(n_values)},
    )
    k_slider = Slider("K", k_values, start=k_values[len(k_values) // 2])
    return Interactive("How many rounds does ordinary data take?", draw_frame, [panel], [k_slider])


def gadgets(m: int = 3) -> Interactive:
    """Step through the run on ``slow_instance(m)``, with every gadget drawn at the same size.

    Args:
        m: The number of gadgets, from 1 to 4.

    Returns:
        A schematic of the instance and a plot of the gadgets in which a point moves, with a
        slider over the rounds.

    Raises:
        ValueError: If `m` is not an integer from 1 to 4.
    """
    m = validate_integer(m, "m", 1, MAX_GADGETS, " (more gadgets do not fit the panel)")
    instance = slow_instance(m)
    run = lloyd(instance.points, instance.k, labels=instance.labels, weights=instance.weights)
    round_count = len(run.rounds)
    xy = _compute_schematic_positions(m)

    def draw_point_names(ax: Axes) -> None:
        for row_index in range(1, len(xy)):
            name = _get_point_name(row_index)
            marks.text(ax, xy[row_index], name, by=NAME_OFFSETS.get(name, DEFAULT_NAME_OFFSET))

    def draw_frame(schematic_ax: Axes, events_ax: Axes, t: int) -> Caption:
        labels = run.labels_at(run.round_ends[t])
        moved_indices = run.rounds[t - 1].moved if t > 0 else np.zeros(0, int)
        # Each point is joined to the unweighted centroid of its cluster in the schematic.
        centroids = np.array([xy[labels == label].mean(axis=0) for label in labels])
        marks.segments(schematic_ax, xy, centroids, colour=marks.GREY, linewidth=0.7)
        marks.members(schematic_ax, xy, labels, size=5.5)
        marks.rings(schematic_ax, xy[moved_indices], size=10)
        marks.line(events_ax, [t, t], [0, m + 1])
        return Caption(_describe_round(t, moved_indices), {"rounds left": round_count - t})

    schematic_panel = Panel(
        xlim=(SCHEMATIC_X_MIN, GADGET_SPACING * m - SCHEMATIC_RIGHT_TRIM),
        ylim=SCHEMATIC_YLIM,
        xlabel="gadget",
        height=SCHEMATIC_HEIGHT,
        xticks={GADGET_SPACING * index + GADGET_MIDPOINT_X: str(index + 1) for index in range(m)},
        yticks={},
        backdrop=draw_point_names,
    )
    events_panel = replace(
        _create_event_panel(round_count, m), backdrop=lambda ax: _draw_event_plot(ax, run)
    )
    return Interactive(
        "How can so few locations take so many rounds?",
        draw_frame,
        [schematic_panel, events_panel],
        [Steps("round", range(round_count + 1))],
    )


def noise(runs: Mapping[float, Sequence[Run]]) -> Interactive:
    """Plot the round counts of runs on noisy copies of the exponential instance.

    Args:
        runs: Maps each noise level σ ≥ 0 to a non-empty sequence of runs on perturbed copies of
            one :func:`~lloydlab.slow_instance`.

    Returns:
        A strip plot of the round counts and a plot of the median run's moves, with a slider over
        the values of σ.

    Raises:
        ValueError: If `runs` or one of its sequences is empty.
        TypeError: If a sequence holds anything other than a :class:`~lloydlab.Run`.
    """
    if not runs or min(map(len, runs.values())) == 0:
        raise ValueError("`runs` must have at least one noise level, and at least one run for each")
    for sigma_runs in runs.values():
        for run in sigma_runs:
            check_is_run(run)
    sigmas = sorted(runs)
    round_counts = [[_count_rounds(run) for run in runs[sigma]] for sigma in sigmas]
    max_round_count = max(max(counts) for counts in round_counts)
    gadget_count = len(runs[sigmas[0]][0].points) // POINTS_PER_GADGET

    def draw_frame(chart_ax: Axes, events_ax: Axes, sigma: float) -> Caption:
        run_count = len(runs[sigma])
        median_run = sorted(runs[sigma], key=_count_rounds)[run_count // 2]
        round_count = _count_rounds(median_run)
        marks.rings(chart_ax, (sigmas.index(sigma), round_count), size=14, markeredgewidth=1.5)
        _draw_event_plot(events_ax, median_run)
        description = f"The middle one of {run_count} runs is ringed, and drawn round by round."
        return Caption(description, {"rounds": round_count})

    chart_panel = Panel(
        xlim=_compute_strip_xlim(len(sigmas)),
        ylim=(0, NOISE_Y_LIMIT_FACTOR * max_round_count + 1),
        xlabel="noise σ",
        ylabel="rounds",
        height=NOISE_CHART_HEIGHT,
        xticks=_create_sigma_ticks(sigmas),
        backdrop=lambda ax: _draw_strip_plot(ax, round_counts),
    )
    panels = [chart_panel, _create_event_panel(max_round_count, gadget_count)]
    sigma_slider = Slider("noise σ", sigmas, text=format_scientific)
    return Interactive("How much noise ends the slow run?", draw_frame, panels, [sigma_slider])


def _count_rounds(run: Run) -> int:
    return len(run.rounds)


def _create_sigma_ticks(sigmas: Sequence[float]) -> dict[int, str]:
    """Create a tick at the index of each of `sigmas` that is a power of ten."""
    ticks = {}
    for index, sigma in enumerate(sigmas):
        if sigma != 0 and math.log10(sigma).is_integer():
            ticks[index] = format_power_of_ten(round(math.log10(sigma)))
    return ticks


def _compute_strip_xlim(strip_count: int) -> tuple[float, float]:
    return -STRIP_X_PADDING, strip_count - 1 + STRIP_X_PADDING


def _draw_strip_plot(ax: Axes, samples: Sequence[Sequence[int]]) -> Array:
    """Draw `samples[i]` as dots around x = i, and a line through the medians. Return those."""
    for index, sample in enumerate(samples):
        x = index + np.linspace(-STRIP_HALF_WIDTH, STRIP_HALF_WIDTH, len(sample))
        marks.dots(ax, np.column_stack([x, sample]), marks.BLUE, size=marks.DENSE_POINT_SIZE)
    medians = np.array([np.median(sample) for sample in samples])
    marks.line(ax, np.arange(len(samples)), medians, zorder=marks.HIGHLIGHT_ZORDER)
    return medians


def _compute_schematic_positions(gadget_count: int) -> Array:
    """Return the schematic position of each row of ``slow_instance(gadget_count)``."""
    gadget_xy = np.array([position for _, position, _ in GADGET], float)
    for name, displacement in SCHEMATIC_DISPLACEMENTS.items():
        gadget_xy[GADGET_POINT_NAMES.index(name)] += displacement
    copies = [gadget_xy + [GADGET_SPACING * index, 0] for index in range(gadget_count)]
    return np.vstack([INITIAL_POINT_POSITION, *copies])


def _get_gadget_number(row_index: int) -> int:
    """Return the 1-based number of the gadget that contains a row, or 0 for row 0."""
    return (row_index - 1) // POINTS_PER_GADGET + 1


def _get_point_name(row_index: int) -> str:
    return GADGET_POINT_NAMES[(row_index - 1) % POINTS_PER_GADGET]


def _describe_round(t: int, moved_indices: Array) -> str:
    if t == 0:
        return "The start: in each gadget, A is alone."
    moved_points = [
        f"{_get_point_name(index)} of gadget {_get_gadget_number(index)}" for index in moved_indices
    ]
    return f"Round {t} moves {', '.join(moved_points)}."


def _create_event_panel(round_count: int, gadget_count: int) -> Panel:
    return Panel(
        xlim=(-EVENT_PLOT_X_PADDING * round_count, (1 + EVENT_PLOT_X_PADDING) * round_count + 1),
        ylim=(1 - EVENT_PLOT_Y_PADDING, gadget_count + EVENT_PLOT_Y_PADDING),
        xlabel="round",
        ylabel="gadget where a point moves",
        height=EVENT_PLOT_HEIGHT,
        yticks={number: str(number) for number in range(1, gadget_count + 1)},
        aside=True,
    )


def _draw_event_plot(ax: Axes, run: Run) -> None:
    """Draw a vertical segment at each (round, gadget) in which a point moves."""
    events = set()
    for t, record in enumerate(run.rounds, start=1):
        for row_index in record.moved.tolist():
            events.add((t, _get_gadget_number(row_index)))
    xy = np.reshape(sorted(events), (-1, 2))
    half_segment = [0, EVENT_HALF_HEIGHT]
    marks.segments(ax, xy - half_segment, xy + half_segment, colour=marks.ORANGE, linewidth=1.5)
