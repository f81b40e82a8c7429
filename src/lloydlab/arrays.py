"""Array utilities that work on both floats and Fractions."""

from collections.abc import Iterator
from typing import Any

import numpy as np

type Array = np.ndarray[Any, Any]
type Number = Any  # a float, or a Fraction in exact mode

BLOCK_SIZE = 2**15  # elements processed at once: 256 KiB of float64, which fits in the CPU cache
MIN_VECDOT_LENGTH = 24  # for shorter vectors, a matrix product is faster than np.vecdot


def compute_squared_norms(vectors: Array) -> Array:
    """Compute the squared Euclidean norm along the last axis."""
    if vectors.shape[-1] >= MIN_VECDOT_LENGTH:
        return np.vecdot(vectors, vectors)
    return (vectors * vectors) @ np.ones(vectors.shape[-1], vectors.dtype)


def compute_row_dots(left: Array, right: Array) -> Array:
    """Compute the dot product of each row of `left` with the same row of `right`."""
    return (left[:, None] @ right[:, :, None]).ravel()


def to_python_scalar(number: Number) -> Number:
    """Convert a numpy scalar to a Python one, which prints as 1.5 and not as np.float64(1.5)."""
    return number.item() if isinstance(number, np.generic) else number


def iterate_blocks(row_count: int, row_width: int, max_rows: int = BLOCK_SIZE) -> Iterator[slice]:
    """Split `row_count` rows into slices of about BLOCK_SIZE elements and at most `max_rows`."""
    rows_per_block = min(max(1, BLOCK_SIZE // row_width), max_rows)
    for start in range(0, row_count, rows_per_block):
        yield slice(start, start + rows_per_block)
