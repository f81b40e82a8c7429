"""Forward error bounds for the float64 stage of the floating-point filter.

A float comparison is accepted only if it holds for all values within these bounds. The others go
to the exact fallback (Shewchuk 1997). So a bound must never be too small, and a loose bound costs
only time.

The notation is that of Higham (2002, chapters 2 and 3). u = ε/2 is the unit roundoff, where ε is
EPSILON. Each operation multiplies its result by 1 + δ with |δ| ≤ u, and m such factors give a
relative error of at most γ(m) = mu / (1 - mu). Each stored coordinate of a point or centre is its
exact value rounded once, so it also has a relative error of at most u: its representation error.
"""

import numpy as np

from ..arrays import Array

EPSILON = float(np.finfo(float).eps)
SMALLEST_NORMAL = float(np.finfo(float).tiny)
# A product that underflows loses at most 2⁻¹⁰⁷⁵. A sum of fewer than 2⁵³ of them loses less than
# SMALLEST_NORMAL = 2⁻¹⁰²², which changes its square root by less than this.
ROOT_UNDERFLOW_ERROR = SMALLEST_NORMAL**0.5

EXTRA_ROUNDINGS = 4  # derived in bound_relative_error
KL_LOGARITHM_ROUNDINGS = 2**15  # derived in bound_kl_error
KL_CANCELLATION_FACTOR = 32  # derived in bound_kl_error


def bound_relative_error(term_count: int) -> float:
    """Bound the relative error of a sum of `term_count` non-negative terms, or of its root.

    In a Euclidean distance over m columns, a term passes through a subtraction (which squaring
    counts twice), a product, m - 1 additions and a square root. That is fewer than m + 4
    roundings, and γ(m + 4) ≤ 2 (m + 4) u = (m + 4) ε, with a factor of almost 2 to spare.
    """
    return (term_count + EXTRA_ROUNDINGS) * EPSILON


def bound_distance_error(distances: Array, centres: Array) -> Array:
    """Bound the absolute error of Lp-norm `distances` (p ≥ 1) to `centres`, of shape (..., d).

    The arithmetic adds `bound_relative_error(d)` times the distance. By the triangle inequality,
    the representation errors of a point x and a centre c add at most

        u (‖x‖ + ‖c‖) ≤ u ‖x - c‖ + 2u ‖c‖₁.

    The first term fits in the relative bound's spare factor. The second is ε ‖c‖₁, and is doubled
    to cover the rounding of the bound itself.
    """
    d = centres.shape[-1]
    representation_error = np.abs(centres) @ np.full(d, 2 * EPSILON)
    arithmetic_error = bound_relative_error(d) * distances
    return arithmetic_error + representation_error + ROOT_UNDERFLOW_ERROR


def bound_kl_error(roots: Array, centres: Array) -> Array:
    """Bound the absolute error of `roots`, the square roots of KL divergences to `centres`.

    The divergence D sums t = x ln(x/c) - g over the columns, where g = x - c. An error e in D
    changes √D by at most e / √D. Assume that no coordinate is subnormal and that logarithms are
    within 1 ulp. `compute_kl_divergences` has two branches:

    - |g| < c/2. The two parts of t cancel. The quotient, log1p and product err by at most 3ε |g|
      and the representation errors by 1.2ε |g|. Here t ≥ g² / 3c, so |g| ≤ √(3cD), and √D changes
      by less than 8ε √c for each column. KL_CANCELLATION_FACTOR is 4 times that constant.
    - |g| ≥ c/2. Both logarithms are below 1024 in magnitude, so each errs by at most 512ε, and t
      by about 1024ε x. Here t ≥ 0.072 x, with the minimum at x = 3c/2, so the relative error of t
      is below 2¹⁴ ε. KL_LOGARITHM_ROUNDINGS is twice that constant.
    """
    cancellation_error = KL_CANCELLATION_FACTOR * EPSILON * np.sqrt(centres).sum(axis=-1)
    arithmetic_error = bound_relative_error(centres.shape[-1] + KL_LOGARITHM_ROUNDINGS) * roots
    return arithmetic_error + cancellation_error + ROOT_UNDERFLOW_ERROR


def estimate_custom_cost_error(
    costs: Array, points: Array, centres: Array, median_magnitudes: Array
) -> Array:
    """Estimate the absolute error of `costs` from a user-defined function. This is not a bound.

    The function is unknown, so assume that it grows no faster than a squared distance: an error e
    in a separation s then changes it by the fraction 2e / s, capped at 1. The error e covers the
    point, the centre, and the points of size `median_magnitudes` that the centre was computed from.
    """
    point_errors = EPSILON * np.abs(points)
    centre_errors = EPSILON * (np.abs(centres) + median_magnitudes)
    position_errors = (point_errors + centre_errors).sum(axis=-1)
    separations = np.abs(points - centres).max(axis=-1)
    # A point that coincides with the centre gets the fraction 0.
    divisors = np.where(separations, np.maximum(separations, 2 * position_errors), np.inf)
    relative_errors = bound_relative_error(points.shape[-1]) + 2 * position_errors / divisors
    return relative_errors * np.abs(costs)


def find_minimum_candidates(values: Array, errors: Array | float) -> Array:
    """Return a mask of the `values` that could be the minimum along axis 0, given `errors`."""
    return values - errors <= (values + errors).min(axis=0)
