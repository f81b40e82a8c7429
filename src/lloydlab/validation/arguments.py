"""Validate arguments. Each function raises a ValueError that names the parameter and the value."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Array, iterate_blocks
from .input_table import InputTable

MAX_EXACT_SIZE = 20_000  # n × d; arithmetic on Fraction objects is slow
# The square of this, 1e-280, is still well above the smallest normal float64, about 1e-308.
MIN_EXTENT = 1e-140
# Two coordinates differ by at most 2 × extent, whose square is 4 × extent². Another factor of 4
# leaves room for the intermediate sums of an expanded square.
OVERFLOW_SAFETY_FACTOR = 16
EXTENT_BLOCK_DIVISOR = 4  # quarter-size blocks, so that their temporary arrays stay in the cache


def validate_integer(
    value: Any, name: str, minimum: int, maximum: float = math.inf, maximum_note: str = ""
) -> int:
    """Return `value` as an int, if it is within the inclusive bounds.

    3.0 passes; True and "3" fail. `maximum_note` follows the maximum in the error message.
    """
    number: Any = value
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    if is_real and minimum <= number <= maximum and number != math.inf and number % 1 == 0:
        return int(number)
    if maximum == math.inf:
        bounds = f"of at least {minimum}"
    else:
        bounds = f"from {minimum} to {maximum:,}{maximum_note}"
    raise ValueError(f"`{name}` must be an integer {bounds}, not {value!r}")


def validate_choice(value: Any, name: str, options: Collection[str]) -> None:
    """Check that `value` is one of the strings in `options`."""
    if not isinstance(value, str) or value not in options:
        expected = ", ".join(map(repr, options))
        raise ValueError(f"`{name}` must be one of {expected}, not {value!r}")


def validate_cluster_count(k: Any, n: int) -> int:
    """Return `k` as an int from 1 to the number of points `n`."""
    return validate_integer(k, "k", 1, n, " (the number of points)")


def create_rng(seed: Any) -> np.random.Generator:
    """Return a generator for `seed`: a non-negative integer, a generator, or None for entropy."""
    if seed is not None and not isinstance(seed, np.random.Generator):
        seed = validate_integer(seed, "seed", 0)
    return np.random.default_rng(seed)


def validate_points(points: Any, exact: bool | None) -> tuple[InputTable, bool]:
    """Return the table and whether to use exact mode. `exact=None` means if it holds a Fraction."""
    table = InputTable(points, "points")
    values = table.values
    if exact is None:
        exact = values.dtype == object and Fraction in map(type, values.flat)
    if exact and values.size > MAX_EXACT_SIZE:
        raise ValueError(
            f"exact mode takes at most {MAX_EXACT_SIZE:,} numbers (n × d), and `points` holds "
            f"{values.size:,}; use exact=False"
        )
    return table, exact


def validate_centres(
    centres: Any, k: int, points: Array, point_columns: Sequence[str] | None, exact: bool
) -> Array:
    """Return the initial centres, shape (k, d), with named columns in the order of the points'."""
    table = InputTable(centres, "centres")
    expected_shape = (k, points.shape[1])
    if table.values.shape != expected_shape:
        raise ValueError(
            f"`centres` must have shape {expected_shape}, one row for each cluster, "
            f"not {np.shape(centres)}"
        )
    values = _align_columns(table.to_array(exact), table.columns or [], point_columns or [])
    if not exact:
        _compute_finite_extent(table, values.astype(float), points[0], total_weight=1.0)
    return values


def _align_columns(
    centres: Array, centre_columns: Sequence[str], point_columns: Sequence[str]
) -> Array:
    """Reorder the columns of `centres` by name, if a shared name is at a different index."""
    column_pairs = zip(centre_columns, point_columns, strict=False)
    if not any(name != other and name in point_columns for name, other in column_pairs):
        return centres
    if sorted(set(centre_columns)) != sorted(point_columns):
        raise ValueError(
            f"the columns of `centres`, {centre_columns}, cannot be matched by name to those of "
            f"`points`, {point_columns}; put them in the same order"
        )
    return centres[:, [centre_columns.index(name) for name in point_columns]]


def validate_labels(labels: Any, n: int, k: int) -> Array:
    """Return the initial labels, shape (n,), each from 0 to k - 1, in the smallest dtype."""
    first_item = next(iter(labels), None) if np.iterable(labels) else None
    if isinstance(first_item, str) and not hasattr(labels, "columns"):
        raise ValueError("`labels` holds text, not integers from 0; pandas.factorize converts it")
    has_one_group_per_cluster = isinstance(first_item, Collection) and len(labels) == k != n
    if has_one_group_per_cluster and sum(map(len, labels)) == n:
        raise ValueError(
            "`labels` is given as groups; give each point the index of its group instead, "
            "so that [[a, b], [c]] becomes [0, 0, 1]"
        )
    values = _validate_vector(labels, "labels", n, exact=False).astype(float)
    invalid_rows = np.flatnonzero((values != np.floor(values)) | (values < 0) | (values >= k))
    if len(invalid_rows):
        row = invalid_rows[0]
        message = f"`labels` must be integers from 0 to {k - 1}, but row {row} has {values[row]:g}"
        if values.min() >= 1 and values.max() == k:
            message += "; if they count from 1, subtract 1"
        raise ValueError(message)
    return values.astype(np.min_scalar_type(k))


def validate_weights(weights: Any, n: int, exact: bool) -> Array:
    """Return the positive weights, shape (n,)."""
    values = _validate_vector(weights, "weights", n, exact)
    invalid_rows = np.flatnonzero(values <= 0)
    if len(invalid_rows):
        row = invalid_rows[0]
        raise ValueError(f"`weights` must be positive, but row {row} has {values[row]}")
    return values


def _validate_vector(values: Any, name: str, n: int, exact: bool) -> Array:
    table = InputTable(values, name)
    if table.values.shape != (n, 1):
        raise ValueError(
            f"`{name}` must hold one number for each of the {n} points, "
            f"not shape {np.shape(values)}"
        )
    return table.to_array(exact)[:, 0]


def validate_extent(table: InputTable, points: Array, weights: Array) -> float:
    """Return the largest difference in any coordinate between a point and the first point.

    `points` holds the rows of `table` as floats, and may omit duplicates.

    Raises:
        ValueError: If squared distances would overflow or underflow float64.
    """
    with np.errstate(over="ignore"):
        total_weight = max(1.0, float(weights.sum()))
    extent = _compute_finite_extent(table, points, points[0], total_weight)
    if 0 < extent < MIN_EXTENT:
        raise ValueError(
            f"the rows of `points` differ by at most {extent:.3g}, so their squared distances "
            "underflow float64; rescale them"
        )
    return extent


def _compute_finite_extent(
    table: InputTable, values: Array, origin: Array, total_weight: float
) -> float:
    """Return max |values - origin|, or raise if a sum of squared distances could overflow."""
    d = len(origin)
    extent = 0.0
    with np.errstate(over="ignore"):
        for block_slice in iterate_blocks(len(values), EXTENT_BLOCK_DIVISOR * d):
            offsets = values[block_slice] - origin
            np.abs(offsets, out=offsets)
            extent = max(extent, float(offsets.max()))
    if math.isfinite(OVERFLOW_SAFETY_FACTOR * extent * extent * d * total_weight):
        return extent
    cells = table.values.astype(float)
    row, column = np.unravel_index(np.abs(cells).argmax(), cells.shape)
    raise ValueError(
        f"the sum of squared distances would overflow float64: in `{table.name}`, "
        f"{table.describe_cell(row, column)} is {cells[row, column]:.3g}, and the total weight "
        f"is {total_weight:.3g}; rescale the data"
    )
