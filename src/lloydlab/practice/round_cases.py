"""The test cases for `check_round`. Every correct implementation of a round agrees on them."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np

from ..algorithm import lloyd
from ..arrays import Array
from ..distances import compute_squared_distances

# "own_mean": every tied point has its own mean among the nearest. "other_means": some has not.
type TieType = Literal["none", "own_mean", "other_means"]
type CoordinateType = Literal[
    "small", "fractional", "negative", "large", "finely_spaced", "nearly_tied"
]

TIE_TYPE_RANKS: dict[TieType, int] = {"none": 0, "own_mean": 1, "other_means": 2}

# Each tuple lists the cluster sizes of a starting partition. Ties are tested only with sizes that
# are powers of two, for which means and squared distances are exact in floating point.
SIZES_WITH_TIES = [(1, 2), (2, 2), (1, 1, 2), (1, 2, 2)]
SIZES_WITHOUT_TIES = [
    (2, 4),
    (1, 2, 4),
    (2, 2, 2, 2),
    (4, 4, 8),
    (3,),
    (2, 3),
    (3, 3, 5),
    (7, 5, 9, 6, 8, 7),
    (3,) * 12,
]
# The number of cases for each tuple of sizes and each dimension.
UNTIED_CASE_COUNT = 5
CASE_COUNT_PER_TIE_TYPE = 2

# Exclusive upper bounds on the random integer coordinates. A narrow range makes ties likely.
TIED_COORDINATE_LIMIT = 5
MIN_UNTIED_COORDINATE_LIMIT = 8
# With more clusters than this, nearly every round from a random partition empties a cluster.
# The clusters are then translated apart, by CLUSTER_OFFSET for each label.
MAX_OVERLAPPING_CLUSTERS = 4
CLUSTER_OFFSET = 10

# Translations, and scalings by powers of two. They are exact, so the expected labels still hold.
COORDINATE_TRANSFORMS: dict[CoordinateType, Callable[[Array], Array]] = {
    "fractional": lambda points: points / 4,
    "negative": lambda points: points - 9,
    "large": lambda points: points * 2**20,
    "finely_spaced": lambda points: points / 2**24,
}
TRANSFORM_STRIDE = 3  # each transform is applied to every third case

# At this scale, adding 1 to a coordinate is below the 24-bit precision of float32.
NEAR_TIE_SCALE = 2**26
MAX_NEAR_TIES_PER_CASE = 2
# Squared distances count as tied if they differ by at most this, relative to the largest squared
# norm of a point. It is far above the rounding error of any formula in float64.
TIE_TOLERANCE = 1e-12


class RoundCase(NamedTuple):
    """The arguments of one round, and the labels that it should return."""

    points: Array
    labels: Array
    k: int
    expected: Array
    tie_type: TieType
    coordinate_type: CoordinateType = "small"

    @property
    def arguments(self) -> dict[str, Any]:
        return {"points": self.points, "labels": self.labels, "k": self.k}


@cache
def generate_round_cases() -> list[RoundCase]:
    """Return all the test cases, the simplest first. They are the same in every session."""
    base_cases = list(_generate_base_cases())
    cases = list(base_cases)
    for coordinate_type, transform in COORDINATE_TRANSFORMS.items():
        for case in base_cases[::TRANSFORM_STRIDE]:
            points = transform(case.points)
            cases.append(case._replace(points=points, coordinate_type=coordinate_type))
    for case in base_cases:
        if case.tie_type != "none":
            cases.extend(_create_near_ties(case))
    # The first failure is reported, so a tie is reported only if every other case passes.
    return sorted(cases, key=lambda case: TIE_TYPE_RANKS[case.tie_type])


def _generate_base_cases() -> Iterator[RoundCase]:
    """Yield the cases with small integer coordinates."""
    rng = np.random.default_rng(0)
    for cluster_sizes in SIZES_WITH_TIES + SIZES_WITHOUT_TIES:
        dimensions = [2, 1, 3]  # the plane is first, because it is the easiest to check by hand
        if len(cluster_sizes) > 3:
            dimensions.append(5)
        for d in dimensions:
            for tie_type in _list_tie_types(cluster_sizes, d):
                yield _sample_case(rng, cluster_sizes, d, tie_type)


def _list_tie_types(cluster_sizes: tuple[int, ...], d: int) -> list[TieType]:
    """Return the tie type of each case to sample for `cluster_sizes` in `d` dimensions."""
    counts: dict[TieType, int] = {"none": UNTIED_CASE_COUNT}
    if cluster_sizes in SIZES_WITH_TIES and d <= 2:
        counts["own_mean"] = CASE_COUNT_PER_TIE_TYPE
        if len(cluster_sizes) > 2:
            counts["other_means"] = CASE_COUNT_PER_TIE_TYPE
    return [tie_type for tie_type, count in counts.items() for _ in range(count)]


def _sample_case(
    rng: np.random.Generator, cluster_sizes: tuple[int, ...], d: int, tie_type: TieType
) -> RoundCase:
    """Draw a valid case with this `tie_type`, by rejection sampling."""
    k = len(cluster_sizes)
    n = sum(cluster_sizes)
    if tie_type == "none":
        coordinate_limit = max(MIN_UNTIED_COORDINATE_LIMIT, n)
    else:
        coordinate_limit = TIED_COORDINATE_LIMIT
    while True:
        labels = rng.permutation(np.arange(k).repeat(cluster_sizes))
        points = rng.integers(0, coordinate_limit, (n, d))
        if k > MAX_OVERLAPPING_CLUSTERS:
            points += CLUSTER_OFFSET * labels[:, None]
        case = _create_case(points, labels, k)
        if case is not None and case.tie_type == tie_type:
            return case


def _create_near_ties(tied_case: RoundCase) -> list[RoundCase]:
    """Break the tie by a margin that float32, or a comparison with a tolerance, would miss."""
    near_ties = []
    for point_index in range(len(tied_case.points)):
        points = tied_case.points * NEAR_TIE_SCALE
        points[point_index, 0] += 1
        case = _create_case(points, tied_case.labels, tied_case.k)
        if case is not None and case.tie_type == "none":
            near_ties.append(case._replace(coordinate_type="nearly_tied"))
    return near_ties[:MAX_NEAR_TIES_PER_CASE]


def _create_case(points: Array, labels: Array, k: int) -> RoundCase | None:
    """Return None if the round empties a cluster, or if its result could depend on rounding."""
    run = lloyd(points, k, labels=labels, max_rounds=1, empty="keep")
    if run.empty:
        return None

    means = run.start.centres.positions[:, None]  # (k, 1, d)
    distances = compute_squared_distances(points, means)  # (k, n)
    max_squared_norm = compute_squared_distances(points, np.zeros_like(means)).max()
    is_nearest = distances <= distances.min(axis=0) + TIE_TOLERANCE * max_squared_norm
    tied_indices = np.flatnonzero(is_nearest.sum(axis=0) > 1)

    # Accept only symmetric ties, where the absolute differences from the nearest means are equal
    # in each coordinate. Those are exact under every formula for the distance.
    absolute_differences = np.abs(points - means)  # (k, n, d)
    for point_index in tied_indices:
        nearest_differences = absolute_differences[is_nearest[:, point_index], point_index]
        if np.ptp(nearest_differences, axis=0).any():
            return None

    tie_type: TieType
    if len(tied_indices) == 0:
        tie_type = "none"
    elif is_nearest[labels[tied_indices], tied_indices].all():
        tie_type = "own_mean"
    else:
        tie_type = "other_means"
    return RoundCase(points, labels, k, run.labels, tie_type)
