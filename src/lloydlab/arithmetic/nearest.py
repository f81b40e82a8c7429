"""Nearest-centre and farthest-point search, by a floating-point filter with an exact fallback.

As in Shewchuk (1997), each stage decides what its forward error bound allows, and passes the
remaining candidates to a slower, more precise stage:

1. float32, for the squared distance only. `float32_filter` derives its bound.
2. float64. `error_bounds` derives its bounds.
3. Integers, from `multiprecision`. A user-defined distance has no such stage, so its remaining
   candidates are tied.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, iterate_blocks
from .clusters import CUSTOM_DISTANCE_NAME, Centres, Clusters
from .dataset import Dataset
from .error_bounds import (
    bound_distance_error,
    bound_kl_error,
    estimate_custom_cost_error,
    find_minimum_candidates,
)
from .multiprecision import LimbArray

DIFFERENCE_BLOCK_FACTOR = 4  # for speed, a block holds about 4 × BLOCK_SIZE differences


class NearestCentres(NamedTuple):
    """The result of `find_nearest_centres`.

    Attributes:
        labels: Shape (n,). The lowest index among each point's nearest centres.
        tied_indices: Shape (m,). The rows that have several nearest centres.
        is_nearest: Shape (K, m). All the nearest centres of those rows.
    """

    labels: Array
    tied_indices: Array
    is_nearest: Array


def find_nearest_centres(data: Dataset, mu: Centres) -> NearestCentres:
    """Find the nearest active centres of every point."""
    k = len(mu.is_active)
    active_indices = mu.is_active.nonzero()[0].astype(np.min_scalar_type(k))
    distinct_rows = data.distinct_rows
    # Until the result, `labels` and `ambiguous_indices` refer to the distinct points.
    labels, ambiguous_indices = _filter_in_float32(data, mu, active_indices)
    tied_indices = np.zeros(0, int)
    is_nearest = np.zeros((k, 0), bool)
    if len(ambiguous_indices):
        row_indices = distinct_rows.row_indices[ambiguous_indices]
        is_nearest = _resolve_ambiguous_rows(data, mu, active_indices, row_indices)
        labels[ambiguous_indices] = is_nearest.argmax(axis=0)
        is_tied = is_nearest.sum(axis=0) > 1
        tied_indices, column_indices = distinct_rows.find_occurrences(ambiguous_indices[is_tied])
        is_nearest = is_nearest[:, is_tied]
        is_nearest = is_nearest.take(column_indices, axis=1)  # a column for each tied row
    return NearestCentres(distinct_rows.expand_results(labels), tied_indices, is_nearest)


def break_ties(is_nearest: Array, current_labels: Array, ties: str) -> Array:
    """Choose each point's label by the rule `ties`, from its column of (K, m) `is_nearest`."""
    if ties == "lowest":
        return is_nearest.argmax(axis=0)
    is_current = current_labels == np.arange(len(is_nearest))[:, None]
    is_preferred = is_nearest & (is_current if ties == "stay" else ~is_current)
    has_preferred = is_preferred.any(axis=0)
    is_eligible = np.where(has_preferred, is_preferred, is_nearest)
    return is_eligible.argmax(axis=0)


def find_farthest_point(z: Clusters, mu: Centres) -> int | None:
    """Return the lowest index among the points farthest from their own centre.

    Singleton clusters are skipped. Returns None if every other point is at its centre.
    """
    row_indices = (np.bincount(z.labels)[z.labels] > 1).nonzero()[0]
    distance_blocks = []
    error_blocks = []
    for block_indices in z.data.iterate_row_blocks(row_indices):
        distances, errors = _compute_distances(z.data, mu, block_indices, z.labels[block_indices])
        distance_blocks.append(distances)
        error_blocks.append(errors)
    distances = np.concatenate(distance_blocks)
    errors = np.concatenate(error_blocks)

    is_candidate = find_minimum_candidates(-distances, errors)
    candidate_indices = row_indices[is_candidate]
    if mu.distance.compute_exact_costs is None:
        # The candidates are tied at rank 1. One whose distance may be zero has rank 0.
        is_nonzero = distances > errors
        ranks = is_nonzero[is_candidate].astype(int)
    else:
        distinct_rows = z.data.distinct_rows
        representatives = distinct_rows.row_indices[distinct_rows.inverse[candidate_indices]]
        ranks = _rank_exact_costs(z.data, mu, representatives, z.labels[candidate_indices])
    if not ranks.any():
        return None
    return int(candidate_indices[ranks.argmax()])


def _filter_in_float32(data: Dataset, mu: Centres, active_indices: Array) -> tuple[Array, Array]:
    """Return provisional labels of the distinct points, and the indices of the ambiguous ones."""
    if mu.distance.name != "squared" or data.exact:
        n = len(data.distinct_rows.values)
        return np.zeros(n, active_indices.dtype), np.arange(n)
    float32_filter = data.float32_filter
    centres = float32_filter.translate_centres(mu.positions, mu.numerators, mu.denominators)
    return float32_filter.find_nearest(centres.take(active_indices, axis=0), active_indices)


def _resolve_ambiguous_rows(
    data: Dataset, mu: Centres, active_indices: Array, row_indices: Array
) -> Array:
    """Return a (K, m) mask of the nearest centres of each of m rows."""
    is_nearest = _filter_in_float64(data, mu, active_indices, row_indices)
    is_ambiguous = is_nearest.sum(axis=0) > 1
    if is_ambiguous.any() and mu.distance.compute_exact_costs is not None:
        ambiguous_indices = row_indices[is_ambiguous]
        is_candidate = is_nearest[:, is_ambiguous]
        is_nearest[:, is_ambiguous] = _compare_exactly(data, mu, ambiguous_indices, is_candidate)
    return is_nearest


def _filter_in_float64(
    data: Dataset, mu: Centres, active_indices: Array, row_indices: Array
) -> Array:
    """Return a (K, m) mask of the centres that could be nearest to each of m rows."""
    is_candidate = np.zeros((len(mu.is_active), len(row_indices)), bool)
    if data.exact and mu.distance.compute_exact_costs is not None:
        is_candidate[active_indices] = True  # integers are faster than Fractions
        return is_candidate
    row_width = mu.numerators.size // DIFFERENCE_BLOCK_FACTOR + 1
    for block in iterate_blocks(len(row_indices), row_width):
        distances, errors = _compute_distances(
            data, mu, row_indices[block], active_indices[:, None]
        )
        is_candidate[active_indices, block] = find_minimum_candidates(distances, errors)
    return is_candidate


def _compare_exactly(data: Dataset, mu: Centres, row_indices: Array, is_candidate: Array) -> Array:
    """Narrow the (K, m) mask `is_candidate` to the exactly nearest centres of each of m rows."""
    cluster_indices, column_indices = is_candidate.nonzero()
    ranks = np.full(is_candidate.shape, np.inf)
    ranks[cluster_indices, column_indices] = _rank_exact_costs(
        data, mu, row_indices[column_indices], cluster_indices
    )
    return ranks == ranks.min(axis=0)


def _compute_distances(
    data: Dataset, mu: Centres, row_indices: Array, cluster_indices: Array
) -> tuple[Array, Array]:
    """Return an increasing function of the costs, and its absolute errors.

    A cost that is quadratic near zero is replaced by its square root, whose error is easier to
    bound. The indices broadcast as in `Centres.compute_costs`.
    """
    points = data.points[row_indices]
    centres = mu.positions[cluster_indices]
    costs = mu.compute_costs(points, cluster_indices)
    if data.exact:
        return costs, np.zeros(costs.shape, int)
    if mu.distance.name == CUSTOM_DISTANCE_NAME:
        return costs, estimate_custom_cost_error(costs, points, centres, data.median_magnitudes)
    if mu.distance.name == "kl":
        roots = np.sqrt(np.abs(costs))  # cancellation can make a tiny divergence negative
        return roots, bound_kl_error(roots, centres)
    distances = np.sqrt(costs) if mu.distance.name == "squared" else costs
    if mu.is_large_input_value.any():
        # The representation errors of two equal values cancel, so they need no bound.
        is_cancelled = (points == centres) & mu.is_large_input_value[cluster_indices]
        centres = np.where(is_cancelled, 0, centres)
    return distances, bound_distance_error(distances, centres)


def _rank_exact_costs(
    data: Dataset, mu: Centres, row_indices: Array, cluster_indices: Array
) -> Array:
    """Return the dense rank of each (row, cluster) pair's exact cost. A cost of 0 has rank 0."""
    unique_rows, row_inverse = np.unique(row_indices, return_inverse=True)
    unique_clusters, cluster_inverse = np.unique(cluster_indices, return_inverse=True)
    is_pair = np.zeros((len(unique_rows), len(unique_clusters)), bool)
    is_pair[row_inverse, cluster_inverse] = True

    compute_costs = _expand_squared_costs if mu.distance.name == "squared" else _evaluate_costs
    costs = compute_costs(data, mu, unique_rows, unique_clusters, is_pair)
    _, ranks = np.unique(np.append(costs, 0), return_inverse=True)
    pair_indices = np.ravel_multi_index((row_inverse, cluster_inverse), is_pair.shape)
    return ranks[np.flatnonzero(is_pair).searchsorted(pair_indices)]


def _evaluate_costs(
    data: Dataset, mu: Centres, row_indices: Array, cluster_indices: Array, is_pair: Array
) -> Array:
    """Return the exact cost of each pair in the (rows, clusters) mask, in row-major order.

    All coordinates are multiplied by the centres' common denominator, which preserves the order
    of every built-in cost.
    """
    assert mu.distance.compute_exact_costs is not None
    denominators = mu.denominators[cluster_indices]
    common_denominator = math.lcm(*denominators)
    centres = mu.numerators[cluster_indices] * (common_denominator // denominators[:, None])
    costs = []
    for block in iterate_blocks(len(row_indices), centres.size):
        points = data.integer_points[row_indices[block]].to_integers() * common_denominator
        rows, columns = is_pair[block].nonzero()
        costs.append(mu.distance.compute_exact_costs(points[rows], centres[columns]))
    return np.concatenate(costs)


def _expand_squared_costs(
    data: Dataset, mu: Centres, row_indices: Array, cluster_indices: Array, is_pair: Array
) -> Array:
    """Return `_evaluate_costs` for the squared distance, with the sums over d done on limbs.

    For a centre S / n and the common denominator C = f n, the cost is

        ‖C x - f S‖² = C² ‖x‖² - 2 C f x·S + f² ‖S‖².
    """
    denominators = mu.denominators[cluster_indices]
    common_denominator = math.lcm(*denominators)
    factors = common_denominator // denominators
    product_factors = 2 * common_denominator * factors
    centre_terms = factors**2 * mu.squared_norms[cluster_indices]
    numerators = data.integer_points.convert_integers(mu.numerators[cluster_indices])
    costs = []
    for block in iterate_blocks(len(row_indices), sum(numerators.limbs.shape[1:])):
        points = data.integer_points[row_indices[block]]
        rows, columns = is_pair[block].nonzero()
        point_terms = common_denominator**2 * points.dot_rows(points).to_integers()[rows, 0]
        limbs, multipliers = points.dot_all_rows(numerators)
        products = LimbArray(limbs[:, rows, columns], multipliers).to_integers()
        costs.append(point_terms - product_factors[columns] * products + centre_terms[columns])
    return np.concatenate(costs)
