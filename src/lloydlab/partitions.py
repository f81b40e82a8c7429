"""Count, enumerate and compare all the partitions of a small data set."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arithmetic.dataset import Dataset
from .arithmetic.enumeration import PartitionSpace, find_unique_labellings
from .arrays import Array, Number, to_python_scalar
from .formatting.table import Table, Tabular
from .formatting.text import format_indices, format_partition, format_value
from .validation.arguments import validate_cluster_count, validate_integer

# Limits on time and memory.
MAX_PARTITIONS = 1_000_000
MAX_EXACT_PARTITIONS = 50_000
MAX_DISTANCES_PER_ROUND = 300_000_000  # partitions × n × K
MAX_POINTS = 100  # with more points, only K = 1, n - 1 or n is within MAX_PARTITIONS
MAX_STIRLING_N = 5_000

# An error message gives the partition count in full only up to these sizes.
MAX_COUNTED_POINTS = 1_000
MAX_DISPLAYED_DIGITS = 40


def stirling2(n: int, k: int) -> int:
    """Count the partitions of n points into exactly k non-empty clusters.

    Args:
        n: The number of points, from 0 to 5,000.
        k: The number of clusters, at least 0.

    Returns:
        The Stirling number of the second kind, S(n, k). It is 0 if k > n.

    Raises:
        ValueError: If ``n`` or ``k`` is not an integer in its range.
    """
    n = validate_integer(n, "n", 0, MAX_STIRLING_N)
    k = validate_integer(k, "k", 0)
    if k > n:
        return 0
    surjection_count = sum((-1) ** j * math.comb(k, j) * (k - j) ** n for j in range(k + 1))
    return surjection_count // math.factorial(k)


@dataclass(frozen=True, repr=False, eq=False)
class SearchResult(Tabular):
    """The best clustering that `optimum` or `best_of` found.

    Attributes:
        cost: Its F.
        labels: Its labels, of shape (n,).
        costs: The F of every partition, or the final F of every start, that was compared.
    """

    cost: Number
    labels: Array
    costs: Array

    def table(self) -> Table:
        """Tabulate the members of each cluster."""
        rows = []
        for cluster in range(self.labels.max() + 1):
            member_indices = (self.labels == cluster).nonzero()[0]
            rows.append([cluster, len(member_indices), format_indices(member_indices)])
        caption = f"F = {format_value(self.cost)}, the lowest of {len(self.costs):,}."
        return Table(["cluster", "points", "rows of the data"], rows, caption)


def optimum(points: Any, k: int, *, exact: bool | None = None) -> SearchResult:
    """Find the global minimum of F by exhaustive search over the partitions into K clusters.

    Args:
        points: An (n, d) array, list or DataFrame, or n numbers on a line. n is at most 100.
        k: The number of clusters, from 1 to n.
        exact: Whether to return fractions. The default is true if ``points`` holds a ``Fraction``.

    Returns:
        A result with the minimum ``cost``, its ``labels`` of shape (n,), and the ``costs`` of all
        S(n, K) partitions. Of several minima, it has the lexicographically first labels.

    Raises:
        ValueError: If an argument is invalid, if there are more than 1,000,000 partitions (50,000
            in exact mode), or if partitions × n × K exceeds 300,000,000.
    """
    space = _create_partition_space(points, k, exact)
    costs = space.compute_costs()
    candidate_indices = space.find_optimum_candidates(costs)
    integer_costs = space.refine_costs(costs, candidate_indices)
    best_index = candidate_indices[integer_costs.argmin()]
    best_labels = space.partitions[best_index].astype(int)
    return SearchResult(to_python_scalar(costs[best_index]), best_labels, costs)


@dataclass(frozen=True, repr=False, eq=False)
class Landscape(Tabular):
    """All P partitions into K clusters, and where Lloyd's algorithm takes each.

    Attributes:
        labels: One row for each partition, of shape (P, n). Clusters are numbered in order of
            first appearance.
        costs: The F of each, of shape (P,). A float is accurate to about 13 digits, and at a
            fixed point it is the exact value, rounded once.
        successors: The row index that one round, with any re-seeding, leads to, of shape (P,).
        ends: The row index at which :func:`~lloydlab.lloyd` stops when started from each row, of
            shape (P,).
    """

    labels: Array
    costs: Array
    successors: Array
    ends: Array

    @property
    def fixed_points(self) -> Array:
        """The row indices of the partitions in which no point moves, by increasing cost."""
        indices = (self.successors == np.arange(len(self.costs))).nonzero()[0]
        return indices[self.costs[indices].argsort(kind="stable")]

    @property
    def basins(self) -> dict[int, Array]:
        """A dictionary from each fixed point's row index to the row indices that end there."""
        order = self.ends.argsort(kind="stable")
        ends, first_indices = np.unique(self.ends[order], return_index=True)
        return dict(zip(ends.tolist(), np.split(order, first_indices[1:]), strict=True))

    def table(self) -> Table:
        """Tabulate each fixed point, its cost and the size of its basin."""
        basins = self.basins
        rows = [
            [format_partition(self.labels[index]), self.costs[index], len(basins[index])]
            for index in self.fixed_points
        ]
        caption = f"Partitions: {len(self.costs):,}. Fixed points: {len(rows):,}."
        return Table(["fixed point", "F", "starts that end here"], rows, caption)


def landscape(points: Any, k: int, *, exact: bool | None = None) -> Landscape:
    """Run Lloyd's algorithm, with its default options, from every partition into K clusters.

    Args:
        points: An (n, d) array, list or DataFrame, or n numbers on a line. n is at most 100.
        k: The number of clusters, from 1 to the number of distinct points.
        exact: Whether to return fractions. The default is true if ``points`` holds a ``Fraction``.

    Returns:
        A :class:`~lloydlab.partitions.Landscape` with each partition's F, successor and end.

    Raises:
        ValueError: If an argument is invalid, if there are fewer than K distinct points, or if a
            limit of :func:`optimum` is exceeded.
    """
    space = _create_partition_space(points, k, exact)
    distinct_point_count = space.count_distinct_points()
    if distinct_point_count < space.k:
        raise ValueError(
            f"`points` must have at least k = {space.k} distinct points, got "
            f"{distinct_point_count}; otherwise an empty cluster cannot always be re-seeded"
        )
    # The run from partition i is at the labels `states[state_indices[i]]`.
    states, state_indices = find_unique_labellings(space.run_round(space.partitions))
    successors = space.find_partition_indices(states)[state_indices]
    # Ties go to the lowest index, so follow each run's own labels and not the canonical ones.
    while True:
        next_states = space.run_round(states)
        if np.array_equal(next_states, states):
            break
        states, inverse = find_unique_labellings(next_states)
        state_indices = inverse[state_indices]
    ends = space.find_partition_indices(states)[state_indices]

    result = Landscape(space.partitions, space.compute_costs(), successors, ends)
    space.refine_costs(result.costs, result.fixed_points)
    return result


def check_partition_limit(n: int, k: int, limit: int, context: str) -> None:
    """Raise ValueError if S(n, k) exceeds `limit` or n exceeds MAX_POINTS.

    `context` ends the message, for example "in exact mode".
    """
    if n <= MAX_COUNTED_POINTS:
        count = stirling2(n, k)
        exceeds_limit = count > limit
        if count < 10**MAX_DISPLAYED_DIGITS:
            count_text = f"{count:,}"
        else:
            count_text = f"about 10^{int(math.log10(count))}"
    else:
        # The exact count is slow to compute, so use S(n, k) ≥ k^(n - k).
        log10_lower_bound = (n - k) * math.log10(k)
        exceeds_limit = log10_lower_bound > math.log10(limit)
        count_text = f"at least 10^{int(log10_lower_bound)}"
    if exceeds_limit:
        raise ValueError(
            f"{n:,} points have {count_text} partitions into k = {k} clusters, and the limit is "
            f"{limit:,} {context}"
        )
    if n > MAX_POINTS:
        raise ValueError(
            f"`points` must have at most {MAX_POINTS} rows to enumerate partitions, got {n:,}"
        )


def _create_partition_space(points: Any, k: Any, exact: bool | None) -> PartitionSpace:
    """Validate the arguments and the limits, then enumerate the partitions."""
    data = Dataset(points, exact=exact)
    n = len(data.points)
    k = validate_cluster_count(k, n)
    if data.exact:
        check_partition_limit(n, k, MAX_EXACT_PARTITIONS, "in exact mode")
    check_partition_limit(n, k, MAX_PARTITIONS, "for enumeration")
    check_partition_limit(n, k, MAX_DISTANCES_PER_ROUND // (n * k), "for this n and K")
    return PartitionSpace(data, k)
