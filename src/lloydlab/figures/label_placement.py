"""Greedy point-label placement: each label in turn takes the best of eight candidate positions.

Lengths are in pt. The scoring constants are heuristics for 9.5 pt text on the book's panels.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from .coordinates import PtTransform

# Above, below, left, right, then the diagonals. On a tie, the earliest candidate is chosen.
CANDIDATE_ANGLES = np.array([2, 6, 4, 0, 1, 3, 5, 7]) * np.pi / 4
CANDIDATE_DIRECTIONS = np.column_stack([np.cos(CANDIDATE_ANGLES), np.sin(CANDIDATE_ANGLES)])

# The estimated bounding box of a label.
CHARACTER_HALF_WIDTH = 3.1
TEXT_HALF_HEIGHT = 4.5
# A placed label becomes three obstacles: its left edge, centre and right edge, in half-sizes.
LABEL_OBSTACLE_OFFSETS = np.array([[-1, 0], [0, 0], [1, 0]])
SAMPLES_PER_LINE = 80  # a line becomes this many obstacles

MAX_CLEARANCE = 9.5  # one line of text; further clearance does not raise the score
MAX_SEPARATION = 12  # further separation does not raise the score
SEPARATION_DIVISOR = 3  # 3 pt of separation score as much as 1 pt of clearance
COINCIDENCE_TOLERANCE = 1  # a marker this close to the anchor is the anchor's own
MAX_MARKER_DISTANCE = 99  # also the distance used when there is no other marker
WRONG_CELL_PENALTY = 20  # more than the highest score, 9.5 + 12 / 3


def compute_label_offsets(
    ax: Axes,
    anchors: Array,
    texts: Sequence[str],
    lines: Sequence[Any],
    gaps: Any,
    centres: Array | None,
) -> list[Array]:
    """Return the offset (dx, dy) of each of `texts` from its row of `anchors`, in pt.

    The arguments are those of `marks.labels`, where `gaps` is `reach` and `centres` is `sides`.
    """
    transform = PtTransform(ax)
    obstacles = transform.convert_to_pt(_sample_obstacles(ax, anchors, lines))
    markers = transform.convert_to_pt(_collect_markers(anchors, lines))
    gaps = np.broadcast_to(gaps, len(anchors))

    offsets = []
    for data_anchor, text, gap in zip(anchors, texts, gaps, strict=True):
        anchor = transform.convert_to_pt(data_anchor)
        half_size = np.array([CHARACTER_HALF_WIDTH * len(text), TEXT_HALF_HEIGHT])
        candidate_offsets = CANDIDATE_DIRECTIONS * (half_size + gap)
        candidates = anchor + candidate_offsets

        clearances = _compute_clearances(candidates, half_size, obstacles)
        separations = _compute_separations(anchor, candidate_offsets, markers)
        scores = clearances.clip(max=MAX_CLEARANCE)
        scores += separations.clip(max=MAX_SEPARATION) / SEPARATION_DIVISOR
        if centres is not None:
            is_wrong_cell = _is_in_other_cell(anchor, candidates, transform.convert_to_pt(centres))
            scores[is_wrong_cell] -= WRONG_CELL_PENALTY

        best_index = scores.argmax()
        offsets.append(candidate_offsets[best_index])
        label_obstacles = candidates[best_index] + half_size * LABEL_OBSTACLE_OFFSETS
        obstacles = np.vstack([obstacles, label_obstacles])
    return offsets


def _sample_obstacles(ax: Axes, anchors: Array, lines: Sequence[Any]) -> Array:
    """Return the anchors, and samples along `lines` and both axes, in data coordinates."""
    corners = ax.viewLim.corners()  # lower left, upper left, lower right, upper right
    axis_lines = (corners[0], corners[1:3])
    fractions = np.linspace(0, 1, SAMPLES_PER_LINE)[:, None, None]
    obstacles = [np.reshape(anchors, (-1, 2))]
    for starts, ends in [*lines, axis_lines]:
        samples = (1 - fractions) * starts + fractions * ends
        obstacles.append(samples.reshape(-1, 2))
    return np.vstack(obstacles)


def _collect_markers(anchors: Array, lines: Sequence[Any]) -> Array:
    """Return the positions that a label could be read as naming: anchors and line endpoints."""
    markers = [anchors]
    for line in lines:
        markers.extend(np.reshape(endpoints, (-1, 2)) for endpoints in line)
    return np.vstack(markers)


def _compute_clearances(candidates: Array, half_size: Array, obstacles: Array) -> Array:
    """Return the distance from each candidate's bounding box to the nearest obstacle."""
    axis_gaps = (np.abs(candidates[:, None] - obstacles) - half_size).clip(min=0)
    return _compute_lengths(axis_gaps).min(axis=1)


def _compute_separations(anchor: Array, candidate_offsets: Array, markers: Array) -> Array:
    """Return how much nearer each candidate is to `anchor` than to any other marker."""
    other_markers = markers[_compute_lengths(markers - anchor) > COINCIDENCE_TOLERANCE]
    candidates = anchor + candidate_offsets
    distances = _compute_lengths(candidates[:, None] - other_markers)
    nearest_distances = distances.min(axis=1, initial=MAX_MARKER_DISTANCE)
    return nearest_distances - _compute_lengths(candidate_offsets)


def _is_in_other_cell(anchor: Array, candidates: Array, centres: Array) -> Array:
    """Return whether each candidate lies outside the Voronoi cell that contains `anchor`."""
    anchor_cell = _compute_lengths(anchor - centres).argmin()
    candidate_cells = _compute_lengths(candidates[:, None] - centres).argmin(axis=1)
    return candidate_cells != anchor_cell


def _compute_lengths(vectors: Array) -> Array:
    """Return the Euclidean lengths of `vectors`, whose shape is (..., 2)."""
    return np.hypot(vectors[..., 0], vectors[..., 1])
