"""The validated points and weights: floats for the filter, and integers for the exact fallback."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array, Number, iterate_blocks
from ..validation.arguments import validate_extent, validate_points, validate_weights
from .duplicates import find_distinct_rows
from .float32_filter import Float32Filter
from .multiprecision import MAX_SUM_TERMS, LimbArray, ScaledIntegers
from .ratio_sum import Ratio, RatioSum
from .values import to_fractions

# A row of a block has a sign for each cluster. These two affect only speed and memory.
SIGNS_PER_COORDINATE = 2
MAX_SIGN_WIDTH = 256  # the 128 rows of such a block involve at most 256 clusters, whatever K is


class Dataset:
    """The input of a run. With `exact=None`, exact mode is on if the points hold a Fraction.

    Attributes:
        exact: Whether the run computes in Fractions.
        columns: The column names, or None.
        points: Shape (n, d). Floats, or Fractions in exact mode.
        weights: Shape (n,), of the same type. All ones if there are no weights.
        input_points: The points without loss. An object array if floats would round them.
        distinct_rows: The distinct rows of `input_points`.
        integer_weights: The exact weights, of shape (n, 1), or None if there are no weights.
        max_extent: The largest coordinate difference from the first point. Unset in exact mode.
    """

    def __init__(self, points: Any, weights: Any = None, exact: bool | None = None) -> None:
        table, self.exact = validate_points(points, exact)
        self.columns = table.columns
        self.input_points = table.to_array(self.exact)
        self.points = self.to_working_type(self.input_points)
        self.distinct_rows = find_distinct_rows(self.input_points)
        self.integer_weights: ScaledIntegers | None = None
        if weights is None:
            self.weights = np.broadcast_to(np.ones(1, self.points.dtype), len(self.points))
        else:
            input_weights = validate_weights(weights, len(self.points), self.exact)
            self.weights = self.to_working_type(input_weights)
            self.integer_weights = ScaledIntegers(input_weights[:, None], "weights")
        if not self.exact:
            distinct_points = self.to_working_type(self.distinct_rows.values)
            self.max_extent = validate_extent(table, distinct_points, self.weights)

    def to_working_type(self, values: Array) -> Array:
        """Convert to floats, or to Fractions in exact mode."""
        return to_fractions(values) if self.exact else values.astype(float, copy=False)

    def round_result(self, value: Number) -> Number:
        """Round an exact result to a float, except in exact mode."""
        if not self.exact:
            return float(value)
        return value.to_fraction() if isinstance(value, RatioSum) else value

    def sum_ratios(self, ratios: list[Ratio], degree: int) -> RatioSum:
        """Sum `ratios`, and convert from integer units to the input's weight × length^degree."""
        scale = self.integer_points.scale**degree
        if self.integer_weights is not None:
            scale *= self.integer_weights.scale
        return RatioSum.from_ratios(ratios, scale)

    @cached_property
    def integer_points(self) -> ScaledIntegers:
        """The exact points."""
        return ScaledIntegers(self.input_points, distinct_values=self.distinct_rows.values)

    @cached_property
    def float32_filter(self) -> Float32Filter:
        return Float32Filter(self.distinct_rows, self.max_extent, self.integer_points)

    @cached_property
    def median_magnitudes(self) -> Array:
        """The median absolute value of each column."""
        return np.median(np.abs(self.points), axis=0)

    @cached_property
    def sum_of_squared_norms(self) -> RatioSum:
        """Σ w ‖x‖² over the points."""
        total = 0
        for row_indices, weights in self.iterate_weighted_blocks(np.arange(len(self.points))):
            points = self.integer_points[row_indices]
            if weights is None:
                total += points.dot(points)
            else:
                total += points.dot_rows(points).normalize().dot(weights)
        return self.sum_ratios([(total, 1)], degree=2)

    def apply_weights(self, values: LimbArray, row_indices: Array) -> LimbArray:
        """Multiply each row of `values` by the integer weight of the point in `row_indices`."""
        if self.integer_weights is None:
            return values
        return values.multiply(self.integer_weights[row_indices])

    def iterate_row_blocks(self, row_indices: Array, k: int = 1) -> Iterator[Array]:
        """Split `row_indices` into blocks that sum exactly and fit in the cache for K clusters."""
        for block in self._iterate_slices(len(row_indices), k):
            yield row_indices[block]

    def iterate_weighted_blocks(
        self, row_indices: Array, k: int = 1, labellings: Sequence[Array] = ()
    ) -> Iterator[tuple[Array, LimbArray | None]]:
        """Yield blocks as `iterate_row_blocks` does, each with its integer weights, or None for 1s.

        Equal points that share a label in each of `labellings` become one, with their total weight.
        """
        if self.distinct_rows.is_merged:
            row_indices, weights = self._merge_rows(row_indices, labellings)
        elif self.integer_weights is not None:
            weights = self.integer_weights[row_indices]
        else:
            weights = None
        for block in self._iterate_slices(len(row_indices), k):
            block_weights = None if weights is None else weights.select_rows(block)
            yield row_indices[block], block_weights

    def _merge_rows(
        self, row_indices: Array, labellings: Sequence[Array]
    ) -> tuple[Array, LimbArray]:
        """Return one row of each group of equal points, and each group's total weight."""
        row_indices, start_indices = self.distinct_rows.group_rows(
            row_indices, labellings, MAX_SUM_TERMS
        )
        if self.integer_weights is None:
            weights = LimbArray.from_integers(np.ones((len(row_indices), 1)))
        else:
            weights = self.integer_weights[row_indices]
        total_weights = weights.sum_segments(start_indices).normalize()
        return row_indices[start_indices], total_weights

    def _iterate_slices(self, row_count: int, k: int) -> Iterator[slice]:
        row_width = max(self.points.shape[1], min(k // SIGNS_PER_COORDINATE, MAX_SIGN_WIDTH))
        return iterate_blocks(row_count, row_width, MAX_SUM_TERMS)
