"""Incorrect implementations of a round. `check_round` compares a learner's results with theirs."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..distances import compute_manhattan_distances, compute_squared_distances

# Each message completes the sentence "The cause is …".
WRONG_CENTRE = (
    "the wrong centre: use each cluster's mean, coordinate by coordinate, under the old labels"
)
ONLINE_UPDATE = WRONG_CENTRE + "; do not update it between moves"
WRONG_DISTANCE = "the wrong distance: find the least sum of squared coordinate differences"
SKIPPED_MOVES = (
    "moving only some points: every point with a strictly closer mean moves in the same round"
)
NOT_NEAREST = "not taking the nearest: when several means are closer, a point joins the nearest"
MULTIPLE_ROUNDS = "more than one round: compute the means once, and reassign once"
INTEGER_DIVISION = (
    "integer division: means are not whole numbers, so avoid // and arrays of integers"
)


class KnownBug(NamedTuple):
    """A message for the learner, and a round with that bug.

    `run_round(points, labels, k)` returns the new labels. Its optional keyword `assign_labels`
    replaces the assignment rule.
    """

    cause: str
    run_round: Callable[..., Array]


# Assignment rules. Each maps distances of shape (k, n) and the old labels to the new labels.


def assign_by_argmin(distances: Array, labels: Array) -> Array:
    """Choose the nearest centre with the lowest label, even in a tie with the point's own."""
    return distances.argmin(axis=0)


def _assign_nearest(distances: Array, labels: Array) -> Array:
    """The correct rule: choose the nearest centre, but keep the label in a tie."""
    is_closer = _find_closer_centres(distances, labels)
    return np.where(is_closer.any(axis=0), distances.argmin(axis=0), labels)


def _assign_first_closer(distances: Array, labels: Array) -> Array:
    is_closer = _find_closer_centres(distances, labels)
    return np.where(is_closer.any(axis=0), is_closer.argmax(axis=0), labels)


def _assign_last_closer(distances: Array, labels: Array) -> Array:
    last_label = len(distances) - 1
    return last_label - _assign_first_closer(distances[::-1], last_label - labels)


def _find_closer_centres(distances: Array, labels: Array) -> Array:
    """Return a (k, n) mask of the centres that are strictly closer than each point's own."""
    own_distances = distances[labels, np.arange(len(labels))]
    return distances < own_distances


def _run_round(
    points: Array,
    labels: Array,
    k: int,
    compute_centre: Callable[[Array], Array] = lambda members: members.mean(axis=0),
    compute_distances: Callable[[Array, Array], Array] = compute_squared_distances,
    assign_labels: Callable[[Array, Array], Array] = _assign_nearest,
    filter_moves: Callable[[Array], Array] = lambda moved_indices: moved_indices,
) -> Array:
    """Run one round. It is correct by default; a bug replaces one of its four steps."""
    if len(np.unique(labels)) < k:  # an earlier call by the same buggy round emptied a cluster
        return labels
    centres = [compute_centre(points[labels == label]) for label in range(k)]
    distances = np.array([compute_distances(points, centre) for centre in centres])
    assigned_labels = assign_labels(distances, labels)
    moved_indices = filter_moves(np.flatnonzero(assigned_labels != labels))
    new_labels = labels.copy()
    new_labels[moved_indices] = assigned_labels[moved_indices]
    return new_labels


def _run_with_online_updates(points: Array, labels: Array, k: int, **steps: Any) -> Array:
    """Recompute the means after each point."""
    labels = labels.copy()
    for point_index in range(len(points)):
        labels[point_index] = _run_round(points, labels, k, **steps)[point_index]
    return labels


def _run_to_convergence(points: Array, labels: Array, k: int, **steps: Any) -> Array:
    while True:
        new_labels = _run_round(points, labels, k, **steps)
        if np.array_equal(new_labels, labels):
            return labels
        labels = new_labels


def _run_dividing_by_n(points: Array, labels: Array, k: int, **steps: Any) -> Array:
    """Divide each cluster's sum by the total number of points, not by the cluster's size."""
    n = len(points)
    return _run_round(
        points, labels, k, compute_centre=lambda members: members.sum(axis=0) / n, **steps
    )


def _run_skipping_last_point(points: Array, labels: Array, k: int, **steps: Any) -> Array:
    last_index = len(points) - 1
    return _run_round(
        points, labels, k, filter_moves=lambda indices: indices[indices < last_index], **steps
    )


def _create_bug(cause: str, **steps: Any) -> KnownBug:
    """Create a bug by replacing `steps` of `_run_round`."""
    return KnownBug(cause, partial(_run_round, **steps))


# If several bugs match a learner's results, their causes are reported in this order.
KNOWN_BUGS = [
    _create_bug(WRONG_CENTRE, compute_centre=lambda members: np.median(members, axis=0)),
    _create_bug(WRONG_CENTRE, compute_centre=lambda members: members[0]),
    _create_bug(WRONG_CENTRE, compute_centre=lambda members: members.sum(axis=0)),
    _create_bug(WRONG_CENTRE, compute_centre=lambda members: members.mean()),
    KnownBug(WRONG_CENTRE, _run_dividing_by_n),
    KnownBug(ONLINE_UPDATE, _run_with_online_updates),
    _create_bug(WRONG_DISTANCE, compute_distances=compute_manhattan_distances),
    _create_bug(WRONG_DISTANCE, compute_distances=lambda x, mu: np.abs(x - mu).max(axis=1)),
    _create_bug(WRONG_DISTANCE, compute_distances=lambda x, mu: (x - mu).sum(axis=1)),
    _create_bug(WRONG_DISTANCE, compute_distances=lambda x, mu: (x - mu).sum(axis=1) ** 2),
    _create_bug(WRONG_DISTANCE, compute_distances=lambda x, mu: -compute_squared_distances(x, mu)),
    _create_bug(SKIPPED_MOVES, filter_moves=lambda indices: indices[:0]),
    _create_bug(SKIPPED_MOVES, filter_moves=lambda indices: indices[:1]),
    _create_bug(SKIPPED_MOVES, filter_moves=lambda indices: indices[-1:]),
    _create_bug(SKIPPED_MOVES, filter_moves=lambda indices: indices[indices > 0]),
    KnownBug(SKIPPED_MOVES, _run_skipping_last_point),
    KnownBug(MULTIPLE_ROUNDS, _run_to_convergence),
    _create_bug(
        INTEGER_DIVISION, compute_centre=lambda members: members.sum(axis=0) // len(members)
    ),
    _create_bug(NOT_NEAREST, assign_labels=_assign_first_closer),
    _create_bug(NOT_NEAREST, assign_labels=_assign_last_closer),
]
