"""A panel of fixed axes, and the matplotlib style that all figures share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.spines import Spine
from matplotlib.ticker import MaxNLocator

# Sentinel colours. They print as black and white, and svg.py replaces them with the page's own.
INK = "#010203"  # the text colour
PAPER = "#fffffe"  # the background colour

POINTS_PER_INCH = 72
AXES_WIDTH = 214  # points; with the axis labels, 9 pt text is still 9 px on a 360 px phone

# Automatic ticks divide an axis into intervals, at least MIN_TICK_SPACING high if there is room.
MIN_TICK_INTERVALS = 2
MAX_TICK_INTERVALS = 5
MIN_TICK_SPACING = 22  # points, which is about two lines of tick labels
TICK_MULTIPLES = [1, 2, 5, 10]

STYLE: dict[Any, Any] = {
    "text.color": INK,
    "lines.color": INK,
    "font.size": 9.5,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.edgecolor": INK,
    "axes.facecolor": "none",
    "axes.labelcolor": INK,
    "axes.labelsize": 9.5,
    "axes.labelpad": 2,
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.limits": (-4, 7),  # scientific notation outside these powers of ten
    "xtick.color": INK,
    "xtick.labelsize": 9,
    "ytick.color": INK,
    "ytick.labelsize": 9,
    "ytick.major.pad": 1,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "svg.fonttype": "none",  # write text as <text>, not as paths
}


@dataclass(frozen=True)
class Panel:
    """Axes that are the same in every frame of a figure.

    Args:
        xlim: The (left, right) limits of the horizontal axis.
        ylim: The (bottom, top) limits of the vertical axis.
        xlabel: The label of the horizontal axis.
        ylabel: The label of the vertical axis.
        title: The title above the axes.
        height: The height of the axes in points. Their width is 214 points.
        xticks: A mapping from horizontal position to tick label. ``{}`` hides the axis, and
            ``None`` selects automatic ticks.
        yticks: The same, for the vertical axis.
        backdrop: A function that takes the ``Axes`` and draws what all frames share.
        wide: Whether the panel fills the column on a large screen.
        aside: Whether the panel follows the caption on a phone, to keep the numbers in view.
    """

    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xlabel: str = ""
    ylabel: str = ""
    title: str = ""
    height: float = 180
    xticks: Mapping[Any, str] | None = None
    yticks: Mapping[Any, str] | None = None
    backdrop: Callable[[Axes], object] | None = None
    wide: bool = False
    aside: bool = False

    def create_axes(self, figure: Figure, left: float = 0) -> Axes:
        """Add the axes to `figure`, centred vertically and `left` points from its left edge."""
        figure_width, figure_height = figure.get_size_inches() * POINTS_PER_INCH
        height_fraction = self.height / figure_height
        bottom_fraction = (1 - height_fraction) / 2
        bounds = (left / figure_width, bottom_fraction, AXES_WIDTH / figure_width, height_fraction)
        ax = figure.add_axes(bounds, xlim=self.xlim, ylim=self.ylim)
        ax.set(xlabel=self.xlabel, ylabel=self.ylabel, title=self.title)

        y_interval_count = int(self.height / MIN_TICK_SPACING)
        y_interval_count = min(MAX_TICK_INTERVALS, max(MIN_TICK_INTERVALS, y_interval_count))
        _configure_ticks(ax.xaxis, ax.spines["bottom"], self.xticks, MAX_TICK_INTERVALS)
        _configure_ticks(ax.yaxis, ax.spines["left"], self.yticks, y_interval_count)
        _move_offset_to_ylabel(ax)
        if self.backdrop:
            self.backdrop(ax)
        return ax


def _configure_ticks(
    axis: Axis, spine: Spine, ticks: Mapping[Any, str] | None, max_intervals: int
) -> None:
    if ticks is None:
        axis.set_major_locator(MaxNLocator(max_intervals, integer=True, steps=TICK_MULTIPLES))
    else:
        axis.set_ticks(list(ticks), list(ticks.values()))
        spine.set_visible(bool(ticks))


def _move_offset_to_ylabel(ax: Axes) -> None:
    """Move an offset text such as 1e9 from above the axis, where it overlaps a title or legend."""
    formatter = ax.yaxis.get_major_formatter()
    formatter.set_locs(list(ax.get_yticks()))
    offset_text = formatter.get_offset()
    if not offset_text:
        return
    if offset_text.startswith("1e"):
        offset_text = f"× {offset_text}"
    ax.set_ylabel(f"{ax.get_ylabel()} ({offset_text})")
    ax.yaxis.get_offset_text().set_visible(False)
