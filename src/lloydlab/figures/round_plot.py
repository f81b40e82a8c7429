"""One round on a few points in the plane, and the terms of its three costs R, I and L."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..arithmetic.values import to_fractions
from ..arrays import Array, Number
from ..distances import compute_squared_distances
from ..formatting.text import format_value
from ..trace import Run
from ..validation.arguments import validate_integer
from . import marks
from .arguments import check_has_rounds, check_is_run
from .notation import format_point_names, format_symbol
from .scatter_plot import MAX_NAMED_POINTS, Segments, create_run_plot

# The version of the labels or the means: the superscript t or t + 1 in the lecture's notation.
OLD = 0
NEW = 1


class Versions(NamedTuple):
    """Which labels and which means a cost uses. Each field is OLD or NEW."""

    labels: int
    means: int


COST_VERSIONS = {
    "R": Versions(labels=OLD, means=OLD),
    "I": Versions(labels=NEW, means=OLD),
    "L": Versions(labels=NEW, means=NEW),
}

# A segment's squared length is drawn this fraction of the way from the point to the mean. On a
# long segment it is nearer to the point, because the segments converge at the mean.
SHORT_SEGMENT_TAG_POSITION = 0.5
LONG_SEGMENT_TAG_POSITION = 0.3
SHORT_SEGMENTS_PER_PANEL = 5  # a segment is short if more than this many fit across the panel


class RoundPlot:
    """The round of `run` that starts from the labels zᵗ.

    With `start_only`, the NEW state equals the OLD one, so `t` may also be the final state.

    Attributes:
        labels: The labels, of shape (n,), indexed by OLD or NEW.
        means: The snapshots of the means, indexed by OLD or NEW.
        means_xy: Their positions as floats, of shape (K, 2), indexed by OLD or NEW.
        moved_indices: The row indices of the points that change cluster.
    """

    def __init__(self, run: Run, t: int, start_only: bool = False) -> None:
        if start_only:
            check_is_run(run)
            start_index = run.round_ends[validate_integer(t, "t", 0, len(run.rounds))]
            reassign_index = start_index
            recentre_index = start_index
        else:
            check_has_rounds(run)
            start_index = run.round_ends[validate_integer(t, "t", 0, len(run.rounds) - 1)]
            reassign_index = start_index + 1
            recentre_index = start_index + 2
        self.points = run.points
        self.moved_indices = run.steps[reassign_index].moved
        self.labels = (run.labels_at(start_index), run.labels_at(reassign_index))
        self.means = (run.steps[start_index].centres, run.steps[recentre_index].centres)
        self._check_shape()
        self._exact_points = to_fractions(run.points)
        self._exact_means = [self._compute_exact_means(version) for version in (OLD, NEW)]
        self._check_unweighted(float(run.steps[start_index].cost))

        self.scatter_plot = create_run_plot(run)
        self.panel = self.scatter_plot.panel
        self.xy = self.scatter_plot.xy
        self.means_xy = [self.scatter_plot.project(means.positions) for means in self.means]
        self.point_names = format_point_names(len(run.points))

    def _check_shape(self) -> None:
        n, d = self.points.shape
        if d != 2 or n > MAX_NAMED_POINTS:
            raise ValueError(
                f"`run` must have at most {MAX_NAMED_POINTS} points in the plane: expected points "
                f"of shape (n, 2) with n ≤ {MAX_NAMED_POINTS}, got {(n, d)}"
            )

    def _check_unweighted(self, start_cost: float) -> None:
        # A Run does not record its weights, so they are detected through the cost.
        unweighted_cost = float(self.compute_total(COST_VERSIONS["R"]))
        if not np.isclose(unweighted_cost, start_cost):
            raise ValueError(
                "`run` must be unweighted K-means: expected its cost to be the sum of squared "
                f"distances, {format_value(unweighted_cost)}, got {format_value(start_cost)}"
            )

    def _compute_exact_means(self, version: int) -> Array:
        """Return the means as Fractions. An empty cluster keeps its recorded centre."""
        means = to_fractions(self.means[version].positions)
        for cluster in np.unique(self.labels[version]):
            members = self._exact_points[self.labels[version] == cluster]
            means[cluster] = members.sum(axis=0) / len(members)
        return means

    def _compute_exact_terms(self, versions: Versions) -> Array:
        assigned_means = self._exact_means[versions.means][self.labels[versions.labels]]
        return compute_squared_distances(self._exact_points, assigned_means)

    def _round_result(self, value: Number) -> Number:
        """Round a Fraction to a float, unless the run is in exact mode."""
        return value if self.points.dtype == object else float(value)

    def compute_terms(self, versions: Versions) -> Array:
        """Return each point's squared distance to its mean, of shape (n,)."""
        return self._compute_exact_terms(versions).astype(self.points.dtype)

    def compute_total(self, versions: Versions, rows: Array | slice = slice(None)) -> Number:
        """Sum the terms of `rows`, before they are rounded."""
        return self._round_result(self._compute_exact_terms(versions)[rows].sum())

    def compute_squared_shift(self, cluster: int, factor: int = 1) -> Number:
        """Return `factor` times the squared distance from the cluster's old mean to its new one."""
        shift = self._exact_means[NEW][cluster] - self._exact_means[OLD][cluster]
        return self._round_result(factor * (shift @ shift))

    def format_sum(self, versions: Versions) -> str:
        """Return the terms and their total, as text such as "1 + 4 = 5"."""
        expression = " + ".join(map(format_value, self.compute_terms(versions)))
        return f"{expression} = {format_value(self.compute_total(versions))}"

    def draw_points_and_means(
        self, ax: Axes, versions: Versions, obstacles: Sequence[Segments]
    ) -> None:
        """Draw the points and the means, with names that avoid `obstacles`."""
        means_xy = self.means_xy[versions.means]
        marks.members(ax, self.xy, self.labels[versions.labels])
        marks.centres(ax, means_xy, live=self.means[versions.means].is_active)
        mean_names = [format_symbol("μ", cluster) for cluster in range(len(means_xy))]
        names = self.point_names + mean_names
        marks.labels(ax, np.vstack([self.xy, means_xy]), names, lines=obstacles)

    def draw_cost(self, ax: Axes, versions: Versions) -> None:
        """Join each point to its mean, and highlight the changes that `versions` includes."""
        assigned_means = self.means_xy[versions.means][self.labels[versions.labels]]
        draw_cost_terms(ax, self.xy, assigned_means, self.compute_terms(versions), marks.GREY)
        obstacles = [(self.xy, assigned_means)]
        if versions.labels == NEW:
            moved_xy = self.xy[self.moved_indices]
            colour = marks.REASSIGNMENT_COLOUR
            marks.segments(
                ax, moved_xy, assigned_means[self.moved_indices], colour=colour, linewidth=2
            )
            marks.rings(ax, moved_xy, size=13, colour=colour, markeredgewidth=1.5)
        if versions.means == NEW:
            self.scatter_plot.draw_centre_shifts(
                ax, self.means[OLD], self.means[NEW], marks.RECENTRING_COLOUR
            )
            obstacles.append((self.means_xy[OLD], self.means_xy[NEW]))
        self.draw_points_and_means(ax, versions, obstacles)


def draw_cost_terms(
    ax: Axes,
    points: Array,
    assigned_means: Array,
    terms: Array,
    colour: str,
    linewidth: float = marks.DEFAULT_LINE_WIDTH,
) -> None:
    """Join each row of `points` to its row of `assigned_means`, labelled with its term."""
    marks.segments(ax, points, assigned_means, colour=colour, linewidth=linewidth)
    max_short_length = np.ptp(ax.get_xlim()) / SHORT_SEGMENTS_PER_PANEL
    for point, mean, term in zip(points, assigned_means, terms, strict=True):
        is_short = np.hypot(*(mean - point)) < max_short_length
        fraction = SHORT_SEGMENT_TAG_POSITION if is_short else LONG_SEGMENT_TAG_POSITION
        marks.tag(ax, point + (mean - point) * fraction, format_value(term))
