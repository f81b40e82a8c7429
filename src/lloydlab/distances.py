"""The distances that the loop can minimise, each with its update step.

docs/authoring.md says how to add one.
"""

from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from functools import partial
from typing import Any

import numpy as np

from .arithmetic.clusters import (
    CUSTOM_DISTANCE_NAME,
    Centres,
    Clusters,
    Distance,
    to_integer_ratios,
)
from .arithmetic.dataset import Dataset
from .arithmetic.error_bounds import bound_relative_error
from .arithmetic.objective import (
    compute_manhattan_objective,
    compute_squared_objective,
    sum_point_costs,
)
from .arrays import Array, compute_squared_norms, iterate_blocks

# One centre in the data's integer units: numerators of shape (d,), and their denominator.
type ExactCentre = tuple[Array, int]
# Maps the data, a cluster's row indices, the previous centres and the cluster's index to a centre.
type CentreFunction = Callable[[Dataset, Array, Centres, int], ExactCentre]

MAX_MEDOID_POINTS = 5_000  # finding a medoid takes time quadratic in the cluster's size
MEDOID_ERROR_FACTOR = 4  # derived in compute_medoid
# KL divergences are irrational, so the fallback compares them to 40 digits. The other 80 are guard
# digits for cancellation, so that equal divergences round to the same value.
KL_COMPARISON_DIGITS = 40
KL_WORKING_DIGITS = 120


def compute_squared_distances(points: Array, centre: Array) -> Array:
    """Compute squared Euclidean distances along the last axis, with broadcasting."""
    return compute_squared_norms(points - centre)


def compute_manhattan_distances(points: Array, centre: Array) -> Array:
    """Compute L1 distances along the last axis, with broadcasting."""
    return np.abs(points - centre).sum(axis=-1)


def compute_euclidean_distances(points: Array, centre: Array) -> Array:
    """Compute Euclidean distances along the last axis, with broadcasting."""
    return np.sqrt(compute_squared_distances(points, centre))


def compute_kl_divergences(points: Array, centre: Array) -> Array:
    """Compute generalised Kullback-Leibler divergences along the last axis, with broadcasting."""
    differences = points - centre
    is_near = np.abs(differences) < centre / 2  # here a difference of logarithms would cancel
    near_log_ratios = np.log1p(np.where(is_near, differences, 0) / centre)
    log_ratios = np.where(is_near, near_log_ratios, np.log(points) - np.log(centre))
    return (points * log_ratios - differences).sum(axis=-1)


def _compute_decimal_kl_divergences(points: Array, centre: Array) -> Array:
    """Compute the KL divergences of Python integers, as Decimals of KL_COMPARISON_DIGITS."""

    def compute_term(x: int, c: int) -> Decimal:
        return x * (Decimal(x) / c).ln() - (x - c)

    compute_terms = np.frompyfunc(compute_term, 2, 1)
    round_for_comparison = np.frompyfunc(Context(prec=KL_COMPARISON_DIGITS).plus, 1, 1)
    with localcontext(Context(prec=KL_WORKING_DIGITS)):
        return round_for_comparison(compute_terms(points, centre).sum(axis=-1))


def get_means(z: Clusters, mu: Centres) -> tuple[Array, Array]:
    """Return the means as numerators and denominators, which are the sums and the sizes."""
    return z.sums, z.sizes


def compute_each_centre(
    compute_centre: CentreFunction, z: Clusters, mu: Centres
) -> tuple[Array, Array]:
    """Apply `compute_centre` to each non-empty cluster. Return numerators and denominators."""
    numerators = mu.numerators.copy()
    denominators = mu.denominators.copy()
    for cluster in z.sizes.nonzero()[0].tolist():
        row_indices = (z.labels == cluster).nonzero()[0]
        numerators[cluster], denominators[cluster] = compute_centre(
            z.data, row_indices, mu, cluster
        )
    return numerators, denominators


def compute_median(data: Dataset, row_indices: Array, mu: Centres, cluster: int) -> ExactCentre:
    """Compute the midpoint of the lower and upper weighted medians in each column."""
    if data.integer_weights is None:
        weights = np.ones(len(row_indices), int)
    else:
        weights = data.integer_weights[row_indices].to_integers()[:, 0]
    order = np.argsort(data.input_points[row_indices], axis=0)
    cumulative_weights = np.cumsum(weights[order], axis=0)
    total_weight = cumulative_weights[-1]
    lower_ranks = (2 * cumulative_weights >= total_weight).argmax(axis=0)
    upper_ranks = (2 * cumulative_weights > total_weight).argmax(axis=0)

    column_indices = np.arange(order.shape[1])
    median_ranks = np.array([lower_ranks, upper_ranks])  # (2, d)
    median_rows = row_indices[order[median_ranks, column_indices]]  # (2, d)
    unique_rows, inverse = np.unique(median_rows, return_inverse=True)
    integer_rows = data.integer_points[unique_rows].to_integers()
    lower_and_upper = integer_rows[inverse, column_indices]  # (2, d)
    return lower_and_upper.sum(axis=0), 2


def compute_medoid(data: Dataset, row_indices: Array, mu: Centres, cluster: int) -> ExactCentre:
    """Find the first member with the least weighted total distance T to the m members.

    Sums of square roots cannot be compared in integers, so totals within their error are tied.
    To keep that error relative to T, the points are first translated exactly to the member
    nearest the median, whose own total is at most 2√d T. Rounding the translated points then adds
    at most (4√d + 1) u T, and the arithmetic (m + d + 5) u T, where u is the unit roundoff. Twice
    their sum, for two totals, is below 4 × `bound_relative_error(m d)` × T.
    """
    scale = data.integer_points.scale
    integer_points = data.integer_points[row_indices].to_integers()
    median_numerators, median_denominator = compute_median(data, row_indices, mu, cluster)
    median = (median_numerators / (median_denominator * scale)).astype(float)
    origin = integer_points[compute_manhattan_distances(data.points[row_indices], median).argmin()]
    points = ((integer_points - origin) / scale).astype(float)

    weights = data.weights[row_indices] / data.weights[row_indices].max()
    totals = np.empty(len(points))
    for block in iterate_blocks(len(points), points.size):
        totals[block] = compute_euclidean_distances(points, points[block, None]) @ weights
    tie_factor = 1 + MEDOID_ERROR_FACTOR * bound_relative_error(points.size)

    # An initial centre that an empty cluster kept need not be a point, and may beat every member.
    if mu.is_active[cluster]:
        translated_numerators = mu.numerators[cluster] - origin * mu.denominators[cluster]
        previous_centre = (translated_numerators / mu.position_denominators[cluster]).astype(float)
        previous_total = compute_euclidean_distances(points, previous_centre) @ weights
        if tie_factor * previous_total < totals.min():
            return mu.numerators[cluster], mu.denominators[cluster]
    is_minimal = totals <= totals.min() * tie_factor
    return integer_points[is_minimal.argmax()], 1


DISTANCES = {
    distance.name: distance
    for distance in [
        Distance(
            name="squared",
            compute_costs=compute_squared_distances,
            compute_centres=get_means,
            compute_objective=compute_squared_objective,
            compute_exact_costs=compute_squared_distances,
        ),
        Distance(
            name="l1",
            compute_costs=compute_manhattan_distances,
            compute_centres=partial(compute_each_centre, compute_median),
            compute_objective=compute_manhattan_objective,
            compute_exact_costs=compute_manhattan_distances,
        ),
        Distance(
            name="medoid",
            compute_costs=compute_euclidean_distances,
            compute_centres=partial(compute_each_centre, compute_medoid),
            compute_objective=sum_point_costs,
            compute_exact_costs=compute_squared_distances,
            is_irrational=True,
            may_cycle=True,
        ),
        Distance(
            name="kl",
            compute_costs=compute_kl_divergences,
            compute_centres=get_means,
            compute_objective=sum_point_costs,
            compute_exact_costs=_compute_decimal_kl_divergences,
            is_irrational=True,
        ),
    ]
}


def resolve_distance(option: Any, data: Dataset) -> Distance:
    """Convert `lloyd`'s `distance` argument to a `Distance`, and check `data` against it."""
    if isinstance(option, tuple | list) and len(option) == 2 and all(map(callable, option)):
        return _create_custom_distance(*option)
    if not isinstance(option, str) or option not in DISTANCES:
        raise ValueError(
            f"`distance` must be one of {list(DISTANCES)} or a pair of functions (cost, centre), "
            f"got {option!r}"
        )
    distance = DISTANCES[option]
    if data.exact and distance.is_irrational:
        raise ValueError(f"distance={option!r} has irrational costs; use exact=False")
    if option == "medoid" and len(data.points) > MAX_MEDOID_POINTS:
        raise ValueError(
            f"`points` must have at most {MAX_MEDOID_POINTS:,} rows for distance='medoid', "
            f"got {len(data.points):,}"
        )
    check_domain(distance, data.points, "points", data)
    return distance


def check_domain(distance: Distance, values: Array, parameter_name: str, data: Dataset) -> None:
    """Raise ValueError if `distance` is undefined at a row of `values`."""
    if distance.name == "kl" and (values <= 0).any():
        row, column = np.argwhere(values <= 0)[0]
        column_name = repr(data.columns[column]) if data.columns else column
        raise ValueError(
            f"distance='kl' requires positive {parameter_name}, but row {row}, "
            f"column {column_name} is {float(values[row, column]):g}"
        )


def _create_custom_distance(
    cost_function: Callable[..., Any], centre_function: Callable[..., Any]
) -> Distance:
    """Wrap user-defined functions. They receive copies, so they may modify their arguments."""

    def compute_costs(points: Array, centre: Array) -> Array:
        costs = cost_function(points.copy(), centre.copy())
        return _validate_custom_result(costs, "cost", len(points), points)

    def compute_centre(data: Dataset, row_indices: Array, mu: Centres, cluster: int) -> ExactCentre:
        points = data.points[row_indices]
        centre = centre_function(points.copy(), data.weights[row_indices])
        centre = _validate_custom_result(centre, "centre", points.shape[1], points)
        numerators, denominators = to_integer_ratios(data, centre[None])
        return numerators[0], denominators[0]

    return Distance(
        name=CUSTOM_DISTANCE_NAME,
        compute_costs=compute_costs,
        compute_centres=partial(compute_each_centre, compute_centre),
        compute_objective=sum_point_costs,
        may_cycle=True,
    )


def _validate_custom_result(
    result: Any, function_name: str, expected_length: int, points: Array
) -> Array:
    """Check that the "cost" or "centre" function returned `expected_length` finite numbers."""
    values = np.asarray(result, dtype=points.dtype)
    if values.shape != (expected_length,):
        raise ValueError(
            f"`distance`: the {function_name} function must return shape ({expected_length},) "
            f"for points of shape {points.shape}, got {values.shape}"
        )
    is_finite = np.isfinite(values.astype(float))
    if not is_finite.all():
        index = is_finite.argmin()
        location = f"point {points[index]}" if function_name == "cost" else f"coordinate {index}"
        raise ValueError(
            f"`distance`: the {function_name} function must return finite values, got "
            f"{values[index]} for {location}; the data may be outside its domain"
        )
    return values
