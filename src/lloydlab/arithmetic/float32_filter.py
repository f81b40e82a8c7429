"""Float32 filter for nearest-centre search, with a forward error bound.

This is the first stage of a floating-point filter (Shewchuk 1997). It ranks the centres c for a
point p by the score s = ‖c‖² - 2 c·p, which is one float32 matrix product. A row is decided only if
a single centre scores within the error bound of the minimum. The other rows are returned as
ambiguous, for `nearest` to decide in float64 or exactly.

Derivation of the threshold. Both p and c are measured from a central point and scaled. Write
P = ‖p‖², D = ‖p - c‖² = s + P, and ε for the machine epsilon of float32.

1. Arithmetic. A score is an inner product of d + 1 terms whose two factors were rounded to
   float32. Counting all the earlier float64 work as one more rounding gives d + 4, so the error is
   at most (d + 4) (ε/2) (‖c‖² + 2 ‖c‖ ‖p‖), to first order (Higham 2002, section 3.1). Since
   ‖c‖ ≤ √P + √D, the last factor is at most 3P + 4 √(PD) + D ≤ 5P + 3D.
2. Representation. The float64 point and centre differ from their exact values. That moves p - c by
   at most m/2, where m is `representation_error`, scaled. So D changes by at most m √D + m²/4, and
   for any h in (0, 1] that is at most hD/4 + 1.25 m²/h.
3. Comparison. An exactly nearest centre has no larger D than the centre of minimum score s, so its
   score exceeds s by at most two of each error. With r = (d + 8) ε + h, that is at most

       r (5P + 3D) + 2.5 m²/h = 3r s + 8r P + 2.5 m²/h.

So the threshold is s (1 + 3r) + `row_errors`, where `row_errors` = 8r P + 8 m²/h + underflow.
It uses the computed s in place of the exact one, which multiplies the errors by up to 1 + 1.5r and
is why 2.5 is raised to 8. The spare 4ε in r covers the rounding of the threshold itself, and the
second-order terms, of size (dε)², for d up to about 3,000. For larger d the bound is first-order.

Range. The scale follows the median distance, so that an outlier cannot make the other rows
underflow. The outlier itself may then overflow float32:

- A point with P > MAX_POINT_SQUARED_NORM gets an infinite threshold.
- A centre with ‖c‖² > 2 MAX_SCORE gets the score MAX_SCORE. That is below its true score for every
  other point, so the centre is excluded only by a threshold that excludes its true score too.
- A row whose threshold reaches MAX_SCORE is ambiguous, so such a score never decides a label.
"""

import math
from functools import cached_property

import numpy as np

from ..arrays import Array, compute_squared_norms, iterate_blocks
from .duplicates import DistinctRows
from .error_bounds import EPSILON
from .lowest_scores import LowestScores
from .multiprecision import ScaledIntegers
from .values import MAX_TYPED_DIGITS

FLOAT32_EPSILON = float(np.finfo(np.float32).eps)

# The constants of the threshold, derived in the module docstring.
EXTRA_ROUNDINGS = 8
SCORE_ERROR_FACTOR = 3
NORM_ERROR_FACTOR = 8
REPRESENTATION_ERROR_FACTOR = 8
# A float32 operation that underflows loses at most 2⁻¹⁵⁰ < 10⁻⁴⁵. This covers 10¹⁰ of them.
UNDERFLOW_ERROR = 1e-35
# Above this, m² could overflow float32. The filter then decides no row.
MAX_SCALED_REPRESENTATION_ERROR = 1e9
# With ‖p‖ ≤ 10¹⁰ and ‖c‖² > 2 × 10³⁰, the score is above 0.999 ‖c‖². Smaller scores fit float32.
MAX_POINT_SQUARED_NORM = 1e20
MAX_SCORE = 1e30

# From 10¹³ to 2⁵³ a typed number is an integer that float64 holds, so a float has no
# representation error. The factors of 2 keep the points near the origin in that range too.
MIN_EXACT_MAGNITUDE = 2 * 10**MAX_TYPED_DIGITS
MAX_EXACT_MAGNITUDE = 2**53 // 2

# `_score_all_centres` counts candidates in a byte. With more centres, it is also the slower method.
MAX_UNCACHED_CENTRES = 255

# These affect only speed.
MIN_SCALED_MEDIAN_DISTANCE = 1e-6
ORIGIN_SAMPLE_SIZE = 64
SCORE_BLOCK_FACTOR = 6  # a block holds about 6 × BLOCK_SIZE scores


class Float32Filter:
    """The n distinct points in float32, translated and scaled, with an error bound for each row.

    Attributes:
        origin: A central data point, of shape (d,), from which everything is measured.
        scale: The factor that brings the coordinates into float32's range.
        augmented_points: Shape (d + 1, n). Each column is p, then a 1 that multiplies ‖c‖².
        representation_error: Twice the bound on how far the float64 rounding of a point and a
            centre near `origin` moves their difference, before scaling.
        relative_error: r in the module docstring.
        row_errors: Shape (n,). The part of the threshold that does not depend on the centres.
    """

    def __init__(
        self, distinct_rows: DistinctRows, max_extent: float, integer_points: ScaledIntegers
    ) -> None:
        points = distinct_rows.values.astype(float, copy=False)
        origin_index, median_distance = _find_central_point(points)
        self.origin = points[origin_index]
        typical_distance = median_distance or max_extent or 1.0
        self.scale = 1 / min(max_extent or 1.0, typical_distance / MIN_SCALED_MEDIAN_DISTANCE)
        with np.errstate(over="ignore"):
            self.augmented_points = _build_augmented_points(points, self.origin, self.scale)

        # In an exact column only the centres are rounded, and `translate_centres` avoids that.
        magnitudes = np.abs(self.origin)
        is_exact_column = (magnitudes > MIN_EXACT_MAGNITUDE) & (magnitudes < MAX_EXACT_MAGNITUDE)
        if integer_points.values.dtype == object:  # a Fraction of any size may be rounded
            is_exact_column[:] = False
        self._integer_scale = integer_points.scale
        self._integer_origin = None
        if is_exact_column.any():
            origin_rows = distinct_rows.row_indices[[origin_index]]
            self._integer_origin = integer_points[origin_rows].to_integers()
        self.representation_error = float((2 * EPSILON * magnitudes[~is_exact_column]).sum())
        self._set_error_bounds(typical_distance)

    def _set_error_bounds(self, typical_distance: float) -> None:
        """Set `relative_error` and `row_errors`, in the symbols of the module docstring."""
        coordinates = self.augmented_points[:-1]
        d = len(coordinates)
        m = self.representation_error * self.scale
        if m > MAX_SCALED_REPRESENTATION_ERROR:
            m = math.inf
        # Any h in (0, 1] is valid. This one balances hD against m²/h at a typical distance.
        h = min(max(self.representation_error / typical_distance, FLOAT32_EPSILON), 1)
        self.relative_error = (d + EXTRA_ROUNDINGS) * FLOAT32_EPSILON + h
        self.row_errors = np.einsum("ji,ji->i", coordinates, coordinates)
        self.row_errors[self.row_errors > MAX_POINT_SQUARED_NORM] = np.inf
        self.row_errors *= NORM_ERROR_FACTOR * self.relative_error
        self.row_errors += REPRESENTATION_ERROR_FACTOR * m**2 / h + UNDERFLOW_ERROR

    def translate_centres(self, positions: Array, numerators: Array, denominators: Array) -> Array:
        """Subtract `origin` from (K, d) `positions`.

        In integer units these are exactly (K, d) `numerators` over (K,) `denominators`.
        """
        if self._integer_origin is None:
            return positions - self.origin
        denominators = denominators[:, None]
        translated_numerators = numerators - denominators * self._integer_origin
        return (translated_numerators / (denominators * self._integer_scale)).astype(float)

    def build_coefficients(self, translated_centres: Array) -> Array:
        """Build the (K, d + 1) matrix whose product with `augmented_points` is the scores."""
        centres = translated_centres * self.scale
        squared_norms = compute_squared_norms(centres)
        is_out_of_range = squared_norms > 2 * MAX_SCORE
        centres[is_out_of_range] = 0
        squared_norms[is_out_of_range] = MAX_SCORE
        coefficients = np.empty((len(centres), len(self.augmented_points)), np.float32)
        coefficients[:, :-1] = -2 * centres
        coefficients[:, -1] = squared_norms
        return coefficients

    def compute_thresholds(self, scores: Array, block: slice) -> Array:
        """Compute the highest score of a centre as near as those with `scores`, in rows `block`."""
        return scores * (1 + SCORE_ERROR_FACTOR * self.relative_error) + self.row_errors[block]

    def find_nearest(
        self, translated_centres: Array, cluster_indices: Array
    ) -> tuple[Array, Array]:
        """Return each point's label, one of `cluster_indices`, and the ambiguous rows' indices.

        The label of an ambiguous row is meaningless.
        """
        with np.errstate(over="ignore", invalid="ignore"):  # an outlier can overflow
            coefficients = self.build_coefficients(translated_centres)
            if len(cluster_indices) <= MAX_UNCACHED_CENTRES:
                labels, is_decided = self._score_all_centres(coefficients, cluster_indices)
            else:
                labels, is_decided = self._score_moved_centres(coefficients, cluster_indices)
        return labels, (~is_decided).nonzero()[0]

    def _score_all_centres(
        self, coefficients: Array, cluster_indices: Array
    ) -> tuple[Array, Array]:
        """Return each point's label, and whether it is decided. NaN decides nothing."""
        n = len(self.row_errors)
        labels = np.empty(n, cluster_indices.dtype)
        is_decided = np.empty(n, bool)
        row_width = math.ceil(len(cluster_indices) / SCORE_BLOCK_FACTOR)
        for block in iterate_blocks(n, row_width):
            scores = coefficients @ self.augmented_points[:, block]
            thresholds = self.compute_thresholds(scores.min(axis=0), block)
            is_candidate = (scores <= thresholds).view(np.uint8)
            candidate_counts = is_candidate.sum(axis=0, dtype=np.uint8)
            is_decided[block] = (candidate_counts == 1) & (thresholds < MAX_SCORE)
            # This selects the only candidate, and is faster than argmax along axis 0.
            labels[block] = (is_candidate * cluster_indices[:, None]).max(axis=0)
        return labels, is_decided

    def _score_moved_centres(
        self, coefficients: Array, cluster_indices: Array
    ) -> tuple[Array, Array]:
        """Return the same as `_score_all_centres`, reusing the scores of the previous call."""
        scores = self._lowest_scores
        scores.update_scores(coefficients)
        thresholds = self.compute_thresholds(scores.min_scores, slice(None))
        is_decided = (scores.other_score_bounds > thresholds) & (thresholds < MAX_SCORE)
        return cluster_indices[scores.centre_indices], is_decided

    @cached_property
    def _lowest_scores(self) -> LowestScores:
        return LowestScores(self.augmented_points)


def _find_central_point(points: Array) -> tuple[int, float]:
    """Return the index of a point near a sample's median, and the sample's median distance.

    Unlike the mean, the median is robust to an outlier.
    """
    stride = 1 + len(points) // ORIGIN_SAMPLE_SIZE
    sample = points[::stride]
    median_index = len(sample) // 2
    median = np.sort(sample, axis=0)[median_index]
    squared_distances = compute_squared_norms(sample - median)
    median_distance = math.sqrt(np.sort(squared_distances)[median_index])
    return stride * int(squared_distances.argmin()), median_distance


def _build_augmented_points(points: Array, origin: Array, scale: float) -> Array:
    n, d = points.shape
    augmented_points = np.empty((d + 1, n), np.float32)
    augmented_points[-1] = 1
    for block in iterate_blocks(n, 2 * d):  # a block and its translated copy share the cache
        translated_points = points[block] - origin
        translated_points *= scale
        augmented_points[:-1, block] = translated_points.astype(np.float32).T
    return augmented_points
