"""Multi-start search: greedy k-means++, Lloyd's algorithm, then Hartigan's single-point moves."""

import math
from typing import Any

import numpy as np

from .algorithm import J, assign_points, reseed_empty_clusters, update_centres
from .arithmetic.clusters import Centres, Clusters
from .arithmetic.dataset import Dataset
from .arithmetic.error_bounds import bound_distance_error, bound_relative_error
from .arithmetic.nearest import find_nearest_centres
from .arrays import Array, compute_squared_norms, iterate_blocks
from .distances import DISTANCES, compute_squared_distances
from .formatting.progress import Progress
from .initialization import sample_indices
from .partitions import SearchResult
from .validation.arguments import create_rng, validate_cluster_count, validate_integer

COLD_START_INTERVAL = 4  # a heuristic: every fourth start reuses none of the best centres
# The expansion ‖x‖² - 2 x·c + ‖c‖² errs by at most `bound_relative_error(d)` × (‖x‖² + ‖c‖²), as
# 2 |x·c| ≤ ‖x‖² + ‖c‖². This factor also covers the translation and the rounding of the bound.
EXPANSION_ERROR_FACTOR = 4
# An error e in a distance changes a move's gain or cost by at most 2√2 e √gain, to first order.
# The rest of this factor is a margin, not a bound, for the drift of the centres within a pass.
MOVE_ERROR_FACTOR = 8


def best_of(points: Any, k: int, starts: int = 10, seed: int | None = 0) -> SearchResult:
    """Search for a low F from several starts, in floats. It may miss the global minimum.

    Each start takes greedy k-means++ centres, runs Lloyd's algorithm, then moves single points
    until no such move lowers F (Hartigan's method). Every fourth start is independent. The others
    begin with a random half of the best centres so far.

    Args:
        points: An (n, d) array, list or DataFrame, or n numbers on a line.
        k: The number of clusters, from 1 to n.
        starts: The number of starts, at least 1.
        seed: The random seed. ``None`` gives a different search on each call.

    Returns:
        A result with the lowest ``cost``, its ``labels`` of shape (n,), and the final ``costs`` of
        all the starts, of shape (starts,).

    Raises:
        ValueError: If an argument is invalid.
    """
    starts = validate_integer(starts, "starts", 1)
    data = Dataset(points, exact=False)
    k = validate_cluster_count(k, len(data.points))
    rng = create_rng(seed)
    search = _FloatSearch(data)
    costs = np.full(starts, np.inf)
    best_centres = data.points[:k]  # a placeholder, since the first start reuses none
    with Progress("start", starts) as progress:
        for start_index in range(starts):
            reused_count = 0 if start_index % COLD_START_INTERVAL == 0 else k // 2
            reused_centres = rng.permutation(best_centres)[:reused_count]
            initial_centres = search.sample_greedy_centres(reused_centres, k, rng)
            z, mu = _run_local_search(data, initial_centres, search)
            costs[start_index] = float(J(z, mu))
            if costs.argmin() == start_index:
                best_labels = z.labels.astype(int)
                best_centres = mu.positions
            progress(start_index + 1)
    return SearchResult(float(costs.min()), best_labels, costs)


def _run_local_search(
    data: Dataset, initial_centres: Array, search: "_FloatSearch"
) -> tuple[Clusters, Centres]:
    """Run Lloyd's algorithm without a trace, then Hartigan's method, each to convergence."""
    mu = Centres.from_positions(data, DISTANCES["squared"], initial_centres)
    z = Clusters.from_labels(data, find_nearest_centres(data, mu).labels, len(initial_centres))
    while True:
        mu = update_centres(z, mu, "reseed")
        z, mu, _ = reseed_empty_clusters(z, mu, "reseed")
        new_z = assign_points(z, mu, "stay")
        if np.array_equal(new_z.labels, z.labels):
            break
        z = new_z
    while True:
        labels = search.run_hartigan_pass(z, mu)
        if np.array_equal(labels, z.labels):
            return z, mu
        z = z.with_labels(labels)
        mu = update_centres(z, mu, "keep")


class _FloatSearch:
    """The float64 parts of the search, on points translated to the float32 filter's origin.

    The fast expansion of the squared distance only selects candidates. It never accepts a move.
    """

    def __init__(self, data: Dataset) -> None:
        self.points = data.points
        self.float32_filter = data.float32_filter
        self.translated_points = self.points - self.float32_filter.origin
        self.squared_norms = compute_squared_norms(self.translated_points)
        self.relative_error = EXPANSION_ERROR_FACTOR * bound_relative_error(self.points.shape[1])

    def sample_greedy_centres(
        self, reused_centres: Array, k: int, rng: np.random.Generator
    ) -> Array:
        """Extend `reused_centres` to K by k-means++, taking the best of a few samples each time."""
        n = len(self.points)
        centres = list(reused_centres)
        if not centres:
            centres.append(self.points[rng.integers(n)])
        translated_centres = np.array(centres) - self.float32_filter.origin
        min_costs = np.empty(n)
        for block in iterate_blocks(n, len(centres)):
            min_costs[block] = self._compute_lower_bounds(translated_centres, block).min(axis=0)

        candidate_count = 2 + int(math.log(k))  # as in scikit-learn
        while len(centres) < k:
            candidate_indices = sample_indices(min_costs, rng, candidate_count)
            candidates = self.translated_points[candidate_indices]
            new_min_costs = np.minimum(min_costs, self._compute_lower_bounds(candidates))
            best_index = new_min_costs.sum(axis=1).argmin()
            centres.append(self.points[candidate_indices[best_index]])
            min_costs = new_min_costs[best_index]
        return np.array(centres)

    def run_hartigan_pass(self, z: Clusters, mu: Centres) -> Array:
        """Return the labels after one pass of the moves that lower F by more than their error.

        Removing x from a cluster of size n gains n / (n - 1) × ‖x - mu‖², and inserting it into
        one costs n / (n + 1) × ‖x - mu‖².
        """
        centres = self.float32_filter.translate_centres(
            mu.positions, mu.numerators, mu.denominators
        )
        sizes = z.sizes.astype(float)
        labels = z.labels.copy()
        centre_errors = bound_distance_error(np.zeros(len(centres)), centres)
        centre_errors += self.float32_filter.representation_error
        for row_index in self._find_move_candidates(z.labels, sizes, centres):
            source = labels[row_index]
            if sizes[source] == 1:
                continue
            offsets = self.translated_points[row_index] - centres
            squared_distances = compute_squared_norms(offsets)
            removal_gain = squared_distances[source] * sizes[source] / (sizes[source] - 1)
            insertion_costs = squared_distances * sizes / (sizes + 1)
            insertion_costs[source] = np.inf
            target = insertion_costs.argmin()
            distance_error = centre_errors[source] + centre_errors[target]
            error = MOVE_ERROR_FACTOR * math.sqrt(removal_gain) * distance_error
            error += self.relative_error * removal_gain
            if insertion_costs[target] < removal_gain - error:
                sizes[source] -= 1
                sizes[target] += 1
                centres[source] -= offsets[source] / sizes[source]
                centres[target] += offsets[target] / sizes[target]
                labels[row_index] = target
        return labels

    def _find_move_candidates(self, labels: Array, sizes: Array, centres: Array) -> Array:
        """Return the indices of the rows whose move could lower F, by decreasing gain."""
        removal_factors = sizes / np.maximum(sizes - 1, 1)
        insertion_factors = sizes / (sizes + 1)
        gains = removal_factors[labels]
        for block in iterate_blocks(len(labels), max(centres.shape)):
            block_labels = labels[block]
            block_points = self.translated_points[block]
            gains[block] *= compute_squared_distances(block_points, centres[block_labels])
            insertion_costs = self._compute_lower_bounds(centres, block)
            insertion_costs *= insertion_factors[:, None]
            insertion_costs[block_labels, np.arange(len(block_labels))] = np.inf
            gains[block] -= insertion_costs.min(axis=0)
        row_indices = (gains > 0).nonzero()[0]
        return row_indices[(-gains[row_indices]).argsort()]

    def _compute_lower_bounds(self, centres: Array, block: slice = slice(None)) -> Array:
        """Bound the (K, m) squared distances from translated `centres` to rows `block` below."""
        bounds = (-2 * centres) @ self.translated_points[block].T
        bounds += (1 - self.relative_error) * self.squared_norms[block]
        bounds += (1 - self.relative_error) * compute_squared_norms(centres)[:, None]
        return np.maximum(bounds, 0, out=bounds)
