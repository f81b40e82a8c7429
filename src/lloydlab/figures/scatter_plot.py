"""A scatter plot of points of any dimension, on which partitions and half-steps are drawn."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from ..display import INK, Panel
from ..formatting.mathml import escape_dollars
from ..trace import Run, Snapshot, Step
from . import marks
from .notation import format_point_names
from .plane import create_fitted_panel, equal_panel
from .voronoi import compute_voronoi_edges

type Segments = tuple[Array, Array]  # starts and ends, each of shape (m, 2)

# Limits that keep a plot legible and its SVG small.
MAX_DRAWN_POINTS = 600  # a larger dataset is drawn as a random sample of this size
SAMPLE_SEED = 0
MAX_NAMED_POINTS = 8
MAX_VORONOI_CENTRES = 20
MAX_COLUMN_NAME_LENGTH = 32

# Two columns have mismatched scales if the ratio of their extents exceeds MAX_EXTENT_RATIO.
MAX_EXTENT_RATIO = 12
NEGLIGIBLE_EXTENT_RATIO = 1e-9  # a relatively smaller extent is treated as a constant column

# The `margin` of equal_panel. Point names need the larger one.
PANEL_MARGIN = 0.1
NAMED_PANEL_MARGIN = 0.32

# For d = 1, the points and the centres are drawn on two horizontal rows.
POINT_ROW_Y = 0
CENTRE_ROW_Y = 1
NUMBER_LINE_YLIM = (-0.6, 1.6)
NUMBER_LINE_HEIGHT = 70  # pt

# The rings around reassigned points, in pt, for the point counts that marks.py defines.
SPARSE_RING_SIZE = 14
MODERATE_RING_SIZE = 10
DENSE_RING_SIZE = 6
CENTRE_ARROW_GAP = 6  # pt; just over the radius of a centre's marker

VORONOI_EDGE_STYLE: marks.Style = {"linestyle": "--", "linewidth": 0.8}


class ScatterPlot:
    """A two-dimensional view of `points`. For d > 2 it shows the first two principal components.

    Args:
        points: The dataset, of shape (n, d).
        column_names: The names of the d columns, if they have any.
        extra_positions: Arrays of shape (m, d) that the panel must also enclose.

    Attributes:
        sample_indices: The row indices of the points that are drawn.
        xy: The projections of those points, of shape (len(sample_indices), 2).
        panel: The axes that enclose them.
        sample_note: Caption text that reports the sampling, or "". It starts with a space.
        caption_note: `sample_note`, followed by any notes on the projection and the scales.
    """

    def __init__(
        self,
        points: Array,
        column_names: Sequence[str] | None = None,
        extra_positions: Sequence[Array] = (),
    ) -> None:
        n, self.d = points.shape
        self.sample_indices = np.arange(n)
        self.sample_note = ""
        if n > MAX_DRAWN_POINTS:
            rng = np.random.default_rng(SAMPLE_SEED)
            self.sample_indices = np.sort(rng.choice(n, MAX_DRAWN_POINTS, replace=False))
            self.sample_note = (
                f" The picture shows a sample of {MAX_DRAWN_POINTS} of the {n:,} points."
            )
        sample = points[self.sample_indices].astype(float)

        if self.d > 2:
            self._origin = sample.mean(axis=0)
            self._principal_axes = _compute_principal_axes(sample - self._origin)
        self.xy = self.project(sample)
        extents = np.ptp(self.xy, axis=0)
        self._has_unequal_axes = _are_scales_mismatched(extents.max(), extents.min())

        self.panel = self._create_panel(column_names, extra_positions)
        self.caption_note = (
            self.sample_note
            + self._describe_projection()
            + _describe_dominant_column(sample, column_names)
        )

    def _create_panel(
        self, column_names: Sequence[str] | None, extra_positions: Sequence[Array]
    ) -> Panel:
        if self.d > 2:
            axis_labels = ["direction of most spread", "second direction"]
        elif column_names:
            axis_labels = [_format_column_name(name) for name in column_names]
        else:
            axis_labels = ["", ""]
        all_xy = np.vstack([self.xy, *map(self.project, extra_positions)])
        if self.d == 1:
            return Panel(
                xlim=equal_panel(all_xy).xlim,
                ylim=NUMBER_LINE_YLIM,
                xlabel=axis_labels[0],
                height=NUMBER_LINE_HEIGHT,
                yticks={POINT_ROW_Y: "points", CENTRE_ROW_Y: "centres"},
            )
        if self._has_unequal_axes:
            return create_fitted_panel(all_xy, xlabel=axis_labels[0], ylabel=axis_labels[1])
        margin = NAMED_PANEL_MARGIN if len(self.xy) <= MAX_NAMED_POINTS else PANEL_MARGIN
        return equal_panel(all_xy, margin, xlabel=axis_labels[0], ylabel=axis_labels[1])

    def _describe_projection(self) -> str:
        note = ""
        if self.d > 2:
            note += f" The picture shows 2 of {self.d} dimensions; the costs use them all."
        if self._has_unequal_axes:
            note += " The two axes have different scales."
        return note

    def project(self, positions: Array, row_y: float = POINT_ROW_Y) -> Array:
        """Project `positions` from shape (m, d) to (m, 2). For d = 1, y is set to `row_y`."""
        positions = positions.astype(float)
        if self.d == 1:
            return np.column_stack([positions, np.full(len(positions), row_y)])
        if self.d == 2:
            return positions
        return (positions - self._origin) @ self._principal_axes

    def draw_partition(
        self, ax: Axes, labels: Array, centres: Array, is_active: Array | None = None
    ) -> Segments:
        """Draw the points and the centres. Return the segment from each point to its centre."""
        sample_labels = labels[self.sample_indices]
        centres_xy = self.project(centres, CENTRE_ROW_Y)
        assigned_centres = centres_xy[sample_labels]
        if len(self.xy) <= marks.MAX_SPARSE_POINTS:
            marks.segments(ax, self.xy, assigned_centres, colour=marks.GREY, linewidth=0.7)
        marks.members(ax, self.xy, sample_labels)
        marks.centres(ax, centres_xy, live=is_active)
        return self.xy, assigned_centres

    def draw_unassigned_points(self, ax: Axes) -> None:
        """Draw the points in grey, as they are before the first assignment step."""
        is_dense = len(self.xy) > marks.MAX_MODERATE_POINTS
        size = marks.DENSE_POINT_SIZE if is_dense else marks.MODERATE_POINT_SIZE
        marks.dots(ax, self.xy, marks.GREY, size=size)

    def draw_point_names(
        self, ax: Axes, obstacles: Sequence[Segments] = (), voronoi_centres: Array | None = None
    ) -> None:
        """Label the points x₁, x₂, …, unless d = 1 or there are more than MAX_NAMED_POINTS."""
        if len(self.xy) <= MAX_NAMED_POINTS and self.d > 1:
            names = format_point_names(len(self.xy))
            marks.labels(ax, self.xy, names, lines=obstacles, sides=voronoi_centres)

    def draw_moved_points(self, ax: Axes, moved_indices: Array) -> None:
        """Draw a ring around each point whose row index is in `moved_indices`."""
        if len(self.xy) <= marks.MAX_SPARSE_POINTS:
            size = SPARSE_RING_SIZE
        elif len(self.xy) <= marks.MAX_MODERATE_POINTS:
            size = MODERATE_RING_SIZE
        else:
            size = DENSE_RING_SIZE
        is_moved = np.isin(self.sample_indices, moved_indices)
        marks.rings(ax, self.xy[is_moved], size=size, markeredgewidth=size / SPARSE_RING_SIZE)

    def draw_centre_shifts(self, ax: Axes, old: Snapshot, new: Snapshot, colour: str = INK) -> None:
        """Draw the `old` centres as hollow markers, with arrows to the `new` centres."""
        old_xy = self.project(old.positions, CENTRE_ROW_Y)
        new_xy = self.project(new.positions, CENTRE_ROW_Y)
        marks.centres(ax, old_xy, live=old.is_active & new.is_active, old=True)
        draw_shift_arrows(ax, old_xy[old.is_active], new_xy[old.is_active], colour)

    def draw_step(
        self,
        ax: Axes,
        labels: Array,
        step: Step,
        previous_step: Step | None,
        show_voronoi: bool = False,
    ) -> None:
        """Draw the state after `step`, and mark what has changed since `previous_step`."""
        centres, is_active = step.centres
        obstacles = [self.draw_partition(ax, labels, centres, is_active)]
        self.draw_moved_points(ax, step.moved)
        if previous_step is not None and step.kind == "recentre":
            old_centres = previous_step.centres
            self.draw_centre_shifts(ax, old_centres, step.centres)
            obstacles.append((self.project(old_centres.positions), self.project(centres)))
        voronoi_centres = None
        if show_voronoi:
            voronoi_centres = self.project(centres[is_active])
            if self.d <= 2 and len(voronoi_centres) <= MAX_VORONOI_CENTRES:
                obstacles.append(self._draw_voronoi_edges(ax, voronoi_centres))
        self.draw_point_names(ax, obstacles, voronoi_centres)

    def _draw_voronoi_edges(self, ax: Axes, centres_xy: Array) -> Segments:
        panel_diagonal = np.hypot(np.ptp(self.panel.xlim), np.ptp(self.panel.ylim))
        starts, ends = compute_voronoi_edges(centres_xy, panel_diagonal)
        marks.segments(ax, starts, ends, colour=marks.GREY, **VORONOI_EDGE_STYLE)
        return starts, ends


def create_run_plot(*runs: Run) -> ScatterPlot:
    """Create a plot of the points that `runs` share, enclosing their centres at every step."""
    centres = []
    for run in runs:
        for step in [*run.start.steps, *run.steps]:
            centres.append(step.centres.positions[step.centres.is_active])
    return ScatterPlot(runs[0].points, runs[0].columns, extra_positions=[np.vstack(centres)])


def draw_shift_arrows(ax: Axes, old_xy: Array, new_xy: Array, colour: str = INK) -> None:
    """Draw an arrow from each old centre to the edge of its new centre's marker."""
    marks.arrows(ax, old_xy, new_xy, colour, gap=CENTRE_ARROW_GAP, zorder=marks.FOREGROUND_ZORDER)


def _compute_principal_axes(centred_points: Array) -> Array:
    """Return the first two principal axes (PCA) as the columns of a (d, 2) array."""
    components = np.linalg.svd(centred_points, full_matrices=False).Vh[:2]
    principal_axes = np.zeros((centred_points.shape[1], 2))
    principal_axes[:, : len(components)] = components.T  # a single point has only one component
    return principal_axes


def _are_scales_mismatched(larger_extent: float, smaller_extent: float) -> bool:
    threshold = MAX_EXTENT_RATIO * smaller_extent
    return larger_extent > threshold > NEGLIGIBLE_EXTENT_RATIO * larger_extent


def _describe_dominant_column(points: Array, column_names: Sequence[str] | None) -> str:
    """Return caption text if one column's extent dominates the distances, or else ""."""
    extents = np.ptp(points, axis=0)
    if len(extents) == 1:
        return ""
    second_largest, largest = np.sort(extents)[-2:]
    if not _are_scales_mismatched(largest, second_largest):
        return ""
    column_index = int(extents.argmax())
    if column_names:
        name = _format_column_name(column_names[column_index])
    else:
        name = f"number {column_index + 1}"
    return (
        f" The column {name} spans {largest / second_largest:,.0f} times as much as any other, so "
        "it decides nearly every distance. To give the columns equal weight, scale them first."
    )


def _format_column_name(name: str) -> str:
    """Collapse whitespace, truncate, and escape dollar signs so that they are not read as TeX."""
    name = " ".join(name.split())
    if len(name) > MAX_COLUMN_NAME_LENGTH:
        name = name[: MAX_COLUMN_NAME_LENGTH - 1] + "…"
    return escape_dollars(name)
