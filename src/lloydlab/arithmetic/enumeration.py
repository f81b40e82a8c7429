"""The cost, and one round, of every partition of a small data set at once.

Everything follows from the pairwise squared distances G. For a cluster C and a point i,

    cost(C) = (Σ G[j, l] over the ordered pairs j, l in C) / (2 |C|),
    ‖x_i - mean(C)‖² = (Σ G[i, j] over j in C) / |C| - cost(C) / |C|.

As in a single run, a floating-point filter with a forward error bound decides most comparisons,
and an exact fallback on integers decides the rest (Shewchuk 1997). The bounds:

- Costs. Each G is rounded once. A term of a cluster of size s then passes through 2 (s - 1)
  additions, a division, and K - 1 additions over the clusters. As s + K - 1 ≤ n, that is at most
  2n roundings of non-negative terms, so the relative error is at most
  e = `bound_relative_error(2n)` (Higham 2002, section 3.1).
- Squared distances. The second line above is A - B with 0 ≤ B ≤ A. Each of A, B and the subtraction
  errs by at most eA, which makes 3eA. The factor 4 also covers the rounding of the bound itself.
- Underflow adds less than SMALLEST_NORMAL to either.

In shapes, B is the number of labellings in a batch.
"""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from ..arrays import Array, iterate_blocks
from ..formatting.progress import Progress
from .clusters import divide_exactly
from .dataset import Dataset
from .error_bounds import SMALLEST_NORMAL, bound_relative_error, find_minimum_candidates
from .multiprecision import LimbArray
from .nearest import break_ties

DISTANCE_ERROR_FACTOR = 4  # derived in the module docstring
MAX_INT64_VALUE = 2**62  # one bit short of overflow
BATCH_BLOCK_FACTOR = 4  # for speed, a batch holds about 4 × BLOCK_SIZE distances


class PartitionSpace:
    """All the partitions of `data` into K clusters.

    Attributes:
        partitions: Shape (S(n, K), n). The canonical labels of each, in lexicographic order.
        pair_distances: Shape (n, n). G as floats. In exact mode it is scaled to at most 1, since
            the exact values may overflow a float.
        integer_pair_distances: G, scaled to integers.
        relative_error: e in the module docstring.
    """

    def __init__(self, data: Dataset, k: int) -> None:
        n = len(data.points)
        self.n = n
        self.k = k
        self.exact = data.exact
        self.partitions = _enumerate_partitions(n, k)
        self.relative_error = bound_relative_error(2 * n)

        integer_distances, length_unit = _compute_integer_pair_distances(data)
        max_distance = integer_distances.max() or 1
        divisor = max_distance if data.exact else length_unit.denominator**2
        self.pair_distances = (integer_distances / divisor).astype(float)
        self._upper_distance_limbs = LimbArray.split_integers(np.triu(integer_distances))

        max_cluster_size = n - k + 1
        self._lcm_of_sizes = math.lcm(*range(1, max_cluster_size + 1))
        self._cost_unit = length_unit**2 / self._lcm_of_sizes
        # The exact methods sum at most n² distances, and multiply by n⁴ or by the lcm.
        max_value = max_distance * n**2 * max(n**4, self._lcm_of_sizes)
        if max_value < MAX_INT64_VALUE:
            integer_distances = integer_distances.astype(np.int64)
        self.integer_pair_distances = integer_distances

    def count_distinct_points(self) -> int:
        is_duplicate = np.tril(self.integer_pair_distances == 0, -1).any(axis=1)
        return int((~is_duplicate).sum())

    def compute_costs(self) -> Array:
        """Compute F of every partition: floats within `relative_error`, or exact Fractions."""
        if self.exact:
            integer_costs = self._map_batches(self._compute_integer_costs, self.partitions)
            return integer_costs.astype(object) * self._cost_unit
        return self._map_batches(self._compute_float_costs, self.partitions)

    def find_optimum_candidates(self, costs: Array) -> Array:
        """Return the indices of the partitions that could have the lowest exact cost."""
        errors = 0 if self.exact else self.relative_error * costs + SMALLEST_NORMAL
        return find_minimum_candidates(costs, errors).nonzero()[0]

    def refine_costs(self, costs: Array, indices: Array) -> Array:
        """Overwrite `costs[indices]` with the exact F, rounded once.

        Returns integers that are proportional to those exact costs.
        """
        integer_costs = self._map_batches(self._compute_integer_costs, self.partitions[indices])
        numerators = integer_costs.astype(object) * self._cost_unit.numerator
        divide = divide_exactly if self.exact else np.divide  # int / int is correctly rounded
        costs[indices] = divide(numerators, np.array(self._cost_unit.denominator, object))
        return integer_costs

    def run_round(self, labels: Array) -> Array:
        """Apply one round, with the default tie rule and re-seeding, to (B, n) `labels`."""

        def run_batch(batch_labels: Array) -> Array:
            return self._reseed_empty_clusters(self._assign_points(batch_labels))

        return self._map_batches(run_batch, labels)

    def find_partition_indices(self, labels: Array) -> Array:
        """Return the index in `partitions` of each row of (B, n) `labels`."""
        first_members = [(labels == cluster).argmax(axis=1) for cluster in range(self.k)]
        cluster_ranks = np.stack(first_members, axis=1).argsort().argsort()
        canonical_labels = np.take_along_axis(cluster_ranks, labels.astype(int), axis=1)
        return _to_byte_strings(self.partitions).searchsorted(_to_byte_strings(canonical_labels))

    def _map_batches(self, function: Callable[[Array], Array], labels: Array) -> Array:
        results = []
        row_width = self.k * self.n // BATCH_BLOCK_FACTOR + 1
        with Progress("partition", len(labels)) as progress:
            for block in iterate_blocks(len(labels), row_width):
                results.append(function(labels[block]))
                progress(block.start)
        return np.concatenate(results)

    def _assign_points(self, labels: Array) -> Array:
        """Apply the assignment step to (B, n) `labels`."""
        is_nearest = find_minimum_candidates(*self._compute_float_distances(labels))
        is_ambiguous = is_nearest.sum(axis=0, dtype=np.uint8) > 1
        cluster_indices, batch_indices, point_indices = (is_nearest & is_ambiguous).nonzero()
        is_member = labels[batch_indices] == cluster_indices[:, None]
        exact_distances = self._compute_integer_distances(is_member, point_indices)
        is_nearest[cluster_indices, batch_indices, point_indices] = _is_group_minimum(
            exact_distances, group_indices=batch_indices * self.n + point_indices
        )
        new_labels = break_ties(is_nearest.reshape(self.k, -1), labels.reshape(-1), "stay")
        return new_labels.astype(np.uint8).reshape(labels.shape)

    def _reseed_empty_clusters(self, labels: Array) -> Array:
        """Move the farthest point into each empty cluster in turn, modifying (B, n) `labels`."""
        for cluster in range(self.k):
            batch_indices = (labels != cluster).all(axis=1).nonzero()[0]
            if len(batch_indices):
                farthest_indices = self._find_farthest_points(labels[batch_indices])
                labels[batch_indices, farthest_indices] = cluster
        return labels

    def _find_farthest_points(self, labels: Array) -> Array:
        """Return the first point that is farthest from its own mean, for each row of `labels`."""
        distances, errors = self._compute_float_distances(labels)
        is_farthest = find_minimum_candidates(
            -_select_assigned_cluster(distances, labels), _select_assigned_cluster(errors, labels)
        )
        is_ambiguous = is_farthest.sum(axis=0) > 1
        point_indices, batch_indices = (is_farthest & is_ambiguous).nonzero()
        is_member = labels[batch_indices] == labels[batch_indices, point_indices, None]
        exact_distances = self._compute_integer_distances(is_member, point_indices)
        is_farthest[point_indices, batch_indices] = _is_group_minimum(
            -exact_distances, group_indices=batch_indices
        )
        return is_farthest.argmax(axis=0)

    def _compute_cluster_statistics(self, labels: Array) -> tuple[Array, Array, Array]:
        """Return each point's sum of G over each cluster (K, B, n), then sizes and costs (K, B)."""
        cluster_indices = np.arange(self.k, dtype=np.uint8)[:, None, None]
        membership = (labels == cluster_indices).astype(float)
        distance_sums = membership @ self.pair_distances
        sizes = np.maximum(membership @ np.ones(self.n), 1)  # 1 avoids a division by zero
        costs = np.einsum("kbi,kbi->kb", membership, distance_sums) / (2 * sizes)
        return distance_sums, sizes, costs

    def _compute_float_costs(self, labels: Array) -> Array:
        _, _, cluster_costs = self._compute_cluster_statistics(labels)
        return cluster_costs.sum(axis=0)

    def _compute_float_distances(self, labels: Array) -> tuple[Array, Array]:
        """Return each point's squared distance to each mean, and its error bound, as (K, B, n)."""
        distance_sums, sizes, costs = self._compute_cluster_statistics(labels)
        mean_distances = distance_sums / sizes[..., None]
        distances = mean_distances - (costs / sizes)[..., None]
        errors = DISTANCE_ERROR_FACTOR * self.relative_error * mean_distances + SMALLEST_NORMAL
        return distances, errors

    def _compute_integer_costs(self, labels: Array) -> Array:
        """Compute the exact F of each row of (B, n) `labels`, in multiples of `_cost_unit`."""
        is_member = (labels == np.arange(self.k)[:, None, None]).reshape(-1, self.n)
        unique_clusters, inverse = find_unique_labellings(is_member)
        sizes = unique_clusters.sum(axis=1).astype(self.integer_pair_distances.dtype)
        cluster_costs = self._sum_pair_distances(unique_clusters) * (self._lcm_of_sizes // sizes)
        return cluster_costs[inverse].reshape(self.k, -1).sum(axis=0)

    def _compute_integer_distances(self, is_member: Array, point_indices: Array) -> Array:
        """Return integers in the order of the exact squared distances from points to means.

        Point `point_indices[i]` is measured to the mean of the set in row i of (m, n) `is_member`.
        """
        queries = np.column_stack([is_member, point_indices]).astype(np.uint8)
        unique_queries, inverse = find_unique_labellings(queries)
        is_member = unique_queries[:, :-1] > 0
        is_point = unique_queries[:, -1:] == np.arange(self.n)
        sums_with_point = self._sum_pair_distances(is_member | is_point)
        sums_without_point = self._sum_pair_distances(is_member & ~is_point)
        distance_sums = sums_with_point - sums_without_point
        sizes = is_member.sum(axis=1)
        numerators = sizes * distance_sums - self._sum_pair_distances(is_member)
        # Unequal fractions over squared sizes differ by at least 1/n⁴, so their floors differ too.
        return (numerators * self.n**4 // sizes**2)[inverse]

    def _sum_pair_distances(self, is_member: Array) -> Array:
        """Sum the integer G over the unordered pairs in each row of (m, n) `is_member`.

        The sums of limbs are exact, since 100 points have fewer than MAX_SUM_TERMS pairs.
        """
        limbs, multipliers = self._upper_distance_limbs
        membership = is_member.astype(float)
        limb_sums = np.vecdot(membership @ limbs, membership).astype(np.int64)
        dtype = self.integer_pair_distances.dtype
        return multipliers.astype(dtype) @ limb_sums.astype(dtype)


def find_unique_labellings(labels: Array) -> tuple[Array, Array]:
    """Return the distinct rows of `labels`, whose values fit in a byte, and the inverse indices."""
    keys = _to_byte_strings(labels)
    _, first_indices, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return labels[first_indices], inverse


def _enumerate_partitions(n: int, k: int) -> Array:
    """List the restricted growth strings of length n with exactly K labels, lexicographically.

    Each point joins a cluster that is in use, or opens the next one.
    """
    prefixes = np.zeros((1, 1), np.uint8)
    cluster_counts = np.ones(1, np.uint8)
    cluster_indices = np.arange(k, dtype=np.uint8)
    for remaining_point_count in reversed(range(n - 1)):
        new_counts = np.maximum(cluster_counts[:, None], cluster_indices + 1)
        is_canonical = cluster_indices <= cluster_counts[:, None]
        can_fill_all_clusters = k - new_counts <= remaining_point_count
        prefix_indices, next_labels = (is_canonical & can_fill_all_clusters).nonzero()
        prefixes = np.column_stack([prefixes[prefix_indices], cluster_indices[next_labels]])
        cluster_counts = new_counts[prefix_indices, next_labels]
    return prefixes


def _compute_integer_pair_distances(data: Dataset) -> tuple[Array, Fraction]:
    """Return G as Python integers, and the length in the input's units that 1 represents."""
    points = data.integer_points[:].to_integers()
    common_factor = math.gcd(data.integer_points.scale, *points.flat)
    points = points // common_factor  # smaller integers may fit in int64
    gram_matrix = points @ points.T
    squared_norms = gram_matrix.diagonal()
    pair_distances = squared_norms + squared_norms[:, None] - 2 * gram_matrix
    return pair_distances, Fraction(common_factor, data.integer_points.scale)


def _is_group_minimum(values: Array, group_indices: Array) -> Array:
    """Return a mask of the `values` that are minimal among those with the same group index."""
    minima = np.full(group_indices.max(initial=0) + 1, values.max(initial=0), values.dtype)
    np.minimum.at(minima, group_indices, values)
    return values == minima[group_indices]


def _select_assigned_cluster(values: Array, labels: Array) -> Array:
    """From (K, B, n) `values`, select each point's own cluster. The result has shape (n, B)."""
    return np.take_along_axis(values, labels[None], axis=0)[0].T


def _to_byte_strings(labels: Array) -> Array:
    """View each row as one byte string, so that rows sort and compare quickly."""
    return np.ascontiguousarray(labels, np.uint8).view(f"S{labels.shape[1]}")[:, 0]
