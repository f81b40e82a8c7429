"""Lloyd's algorithm, in the lecture's symbols: labels z, centres mu and the objective J(z, mu).

`lloyd` validates its arguments, and `run_rounds` is the loop. Both z and mu are exact (see
`arithmetic`), so the loop needs no tolerance.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from .arithmetic.clusters import Centres, Clusters, divide_exactly
from .arithmetic.dataset import Dataset
from .arithmetic.nearest import break_ties, find_farthest_point, find_nearest_centres
from .arithmetic.objective import compute_reassignment_gain, compute_recentring_gain
from .arrays import Array, Number
from .distances import resolve_distance
from .formatting.progress import Progress
from .initialization import resolve_initialization
from .trace import (
    Reseeding,
    Round,
    Run,
    Start,
    Step,
    record_round,
    record_run,
    record_start,
    take_snapshot,
)
from .validation.arguments import validate_choice, validate_cluster_count, validate_integer

EMPTY_POLICIES = ("reseed", "drop", "keep")
TIE_RULES = ("stay", "lowest", "move")


def J(z: Clusters, mu: Centres) -> Number:
    """The objective: the weighted sum of each point's cost to its assigned centre."""
    return mu.distance.compute_objective(z, mu)


def assign_points(z: Clusters, mu: Centres, ties: str) -> Clusters:
    """The assignment step: with the centres fixed, assign each point to a nearest centre."""
    labels, tied_indices, is_nearest = find_nearest_centres(z.data, mu)
    if len(tied_indices):
        labels[tied_indices] = break_ties(is_nearest, z.labels[tied_indices], ties)
    return z.with_labels(labels)


def update_centres(z: Clusters, mu: Centres, empty: str) -> Centres:
    """The update step: with the labels fixed, move each centre to its cluster's mean.

    Other distances use their own best centre. An empty cluster keeps its centre, or loses it if
    `empty` is "drop".
    """
    numerators, denominators = mu.distance.compute_centres(z, mu)
    has_points = z.sizes.astype(bool)
    if not has_points.all():
        numerators = np.where(has_points[:, None], numerators, mu.numerators)
        denominators = np.where(has_points, denominators, mu.denominators)
    is_active = has_points if empty == "drop" else has_points | mu.is_active
    return mu.with_ratios(numerators, denominators, is_active)


def run_rounds(
    z: Clusters, mu: Centres, start: Start, empty: str, ties: str, max_rounds: int | None
) -> Run:
    """Alternate the assignment step and the update step until no label changes."""
    rounds: list[Round] = []
    # The convergence proof rules out a cycle in every other case.
    may_cycle = ties == "move" or mu.distance.may_cycle
    cycle_detector = _CycleDetector()
    R = J(z, mu)
    with Progress("round") as progress:
        while True:
            # Assignment step: J falls from R to I.
            new_z = assign_points(z, mu, ties)
            moved_indices = (new_z.labels != z.labels).nonzero()[0]
            converged = len(moved_indices) == 0
            period = None
            if may_cycle:
                period = cycle_detector.record_state(z, mu)
            if converged or period is not None or len(rounds) == max_rounds:
                return record_run(z, mu, start, rounds, R, converged, period)
            I = J(new_z, mu)

            # Update step: J falls from I to L.
            new_mu = update_centres(new_z, mu, empty)
            L = J(new_z, new_mu)

            gains = _compute_gains(z, new_z, mu, new_mu, R, I, L)
            z, mu, reseedings = reseed_empty_clusters(new_z, new_mu, empty)
            rounds.append(record_round(new_z, new_mu, (R, I, L), gains, moved_indices, reseedings))
            progress(len(rounds))
            R = J(z, mu) if reseedings else L


def reseed_empty_clusters(
    z: Clusters, mu: Centres, empty: str
) -> tuple[Clusters, Centres, list[Reseeding]]:
    """If `empty` is "reseed", move the farthest point into each empty cluster in turn."""
    reseedings: list[Reseeding] = []
    if empty != "reseed":
        return z, mu, reseedings
    for cluster in z.find_empty_clusters():
        point_index = find_farthest_point(z, mu)
        if point_index is None:
            continue
        labels = z.labels.copy()
        labels[point_index] = cluster
        z = z.with_labels(labels)
        mu = update_centres(z, mu, empty)
        cost = z.data.round_result(J(z, mu))
        reseedings.append(Reseeding(point_index, cluster, take_snapshot(mu), cost))
    return z, mu, reseedings


def initialize_state(
    data: Dataset, labels: Array | None, mu: Centres, empty: str
) -> tuple[Clusters, Centres, Start]:
    """Compute the state before round 1 from `labels`, or from `mu` if `labels` is None."""
    k = len(mu.is_active)
    steps = []
    if labels is None:
        z = Clusters.from_labels(data, find_nearest_centres(data, mu).labels, k)
        steps.append(Step("assign", 0, data.round_result(J(z, mu)), take_snapshot(mu)))
    else:
        z = Clusters.from_labels(data, labels, k)

    # Keep an initial centre only if its cluster is empty.
    is_active = mu.is_active & (z.sizes == 0)
    mu = replace(mu, is_active=is_active)
    mu = update_centres(z, mu, empty)
    steps.append(Step("recentre", 0, data.round_result(J(z, mu)), take_snapshot(mu)))

    first_labels = z.labels
    z, mu, reseedings = reseed_empty_clusters(z, mu, empty)
    return z, mu, record_start(first_labels, z.labels, steps, reseedings)


def _compute_gains(
    z: Clusters, new_z: Clusters, mu: Centres, new_mu: Centres, R: Number, I: Number, L: Number
) -> tuple[Number, Number]:
    """Return the decrease of J in the assignment step and in the update step."""
    if mu.distance.name == "squared":
        # Each comes from its own definition, so that a reader can check it against R, I and L.
        return compute_reassignment_gain(z, new_z, mu), compute_recentring_gain(new_z, mu, new_mu)
    if mu.distance.is_irrational:
        # The costs are rounded, which must not make a tiny gain negative.
        return max(R - I, 0), max(I - L, 0)
    return R - I, I - L


class _CycleDetector:
    """Detects a repeated state: the labels, and the centres that empty clusters have kept."""

    def __init__(self) -> None:
        self._round_by_hash: dict[int, int] = {}

    def record_state(self, z: Clusters, mu: Centres) -> int | None:
        """Record the next round's state. Return the cycle's period if it repeats, else None."""
        cluster_indices = [index for index in z.find_empty_clusters() if mu.is_active[index]]
        empty_cluster_centres = divide_exactly(
            mu.numerators[cluster_indices], mu.position_denominators[cluster_indices]
        )
        state_hash = hash((z.labels.tobytes(), *empty_cluster_centres.flat))
        round_index = len(self._round_by_hash)
        if state_hash in self._round_by_hash:
            return round_index - self._round_by_hash[state_hash]
        self._round_by_hash[state_hash] = round_index
        return None


def lloyd(
    points: Any,
    k: int,
    *,
    labels: Any = None,
    centres: Any = None,
    init: str = "k-means++",
    seed: int | None = 0,
    weights: Any = None,
    empty: str = "reseed",
    ties: str = "stay",
    distance: Any = "squared",
    exact: bool | None = None,
    max_rounds: int | None = None,
) -> Run:
    """Run Lloyd's algorithm until no label changes, and record every round.

    A round is an assignment step that moves at least one point, and the update step after it.

    Args:
        points: An (n, d) array, list or DataFrame, or n numbers on a line. It is not modified.
        k: The number of clusters, from 1 to n.
        labels: Initial labels, of shape (n,), each from 0 to K - 1.
        centres: Initial centres, of shape (K, d), instead of ``labels``. Each point is assigned
            to the nearest, or to the lowest index on a tie. That first assignment is not a round.
        init: The random initialization, used if there are no ``labels`` or ``centres``. One of
            ``"k-means++"``, ``"forgy"`` (K random points as centres) or ``"random-partition"``
            (random labels that leave no cluster empty).
        seed: The seed of the random initialization. ``None`` gives a different one on each call.
        weights: Positive weights, of shape (n,). Weight 3 means three copies that move together.
        empty: The policy for an empty cluster. ``"reseed"`` gives it the point farthest from its
            own centre, unless every point is at its centre. ``"drop"`` removes it. ``"keep"``
            retains its previous centre, or removes it if it never had one.
        ties: The rule for a point with several nearest centres. With ``"stay"`` it moves only to
            a strictly closer centre, the lowest index among the nearest. ``"lowest"`` always
            takes the lowest index. ``"move"`` changes cluster whenever it can, and may cycle.
        distance: ``"squared"`` (K-means), ``"l1"`` (K-medians), ``"medoid"`` (at most 5,000
            points), ``"kl"`` (positive data), or a pair of functions
            ``(cost(points, centre), centre(points, weights))``. For points of shape (m, d), they
            return shapes (m,) and (d,).
        exact: Whether to compute in fractions, on at most 20,000 numbers (n × d). The default is
            true if ``points`` holds a ``Fraction``. Short decimals are read as typed, so 0.1 is
            1/10.
        max_rounds: Stop after this many rounds, converged or not. ``None`` sets no limit.

    Returns:
        A :class:`Run` with the final labels, centres and cost, and every round.

    Raises:
        ValueError: If an argument is invalid. The message names the argument and, for an array,
            the row and column.
    """
    validate_choice(empty, "empty", EMPTY_POLICIES)
    validate_choice(ties, "ties", TIE_RULES)
    if max_rounds is not None:
        max_rounds = validate_integer(max_rounds, "max_rounds", 0)
    data = Dataset(points, weights, exact)
    k = validate_cluster_count(k, len(data.points))
    distance = resolve_distance(distance, data)
    labels, mu = resolve_initialization(data, k, distance, labels, centres, init, seed)
    z, mu, start = initialize_state(data, labels, mu, empty)
    return run_rounds(z, mu, start, empty, ties, max_rounds)
