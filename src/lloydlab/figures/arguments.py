"""Argument validation that several figures share."""

import itertools
from collections.abc import Mapping
from typing import Any

from ..arithmetic.dataset import Dataset
from ..trace import Run


def validate_planar_points(points: Any) -> Dataset:
    """Convert `points` to a floating-point dataset, and check that its shape is (n, 2)."""
    dataset = Dataset(points, exact=False)
    if dataset.points.shape[1] != 2:
        raise ValueError(
            f"`points` must have 2 columns: expected shape (n, 2), got {dataset.points.shape}"
        )
    return dataset


def check_is_run(run: object) -> None:
    """Raise TypeError unless `run` is a `Run`."""
    if not isinstance(run, Run):
        raise TypeError(f"`run` must be a Run returned by lloyd(), got {type(run).__name__}")


def check_has_rounds(run: Run) -> None:
    """Raise an error unless `run` is a `Run` with at least one round."""
    check_is_run(run)
    if not run.rounds:
        raise ValueError(f"`run` has no rounds: expected at least 1. {run.describe_outcome()}")


def validate_size_grid(rounds: Mapping[tuple[int, int], object]) -> tuple[list[int], list[int]]:
    """Check that the keys (n, K) form a complete grid, and return its sorted values of n and K.

    The values are converted to Python integers, so that Kⁿ cannot overflow.
    """
    if not rounds:
        raise ValueError("`rounds` is empty: expected at least one key (n, K)")
    n_values = sorted({int(n) for n, _ in rounds})
    k_values = sorted({int(k) for _, k in rounds})
    missing_keys = [key for key in itertools.product(n_values, k_values) if key not in rounds]
    if missing_keys:
        raise ValueError(f"`rounds` must have a key for every pair (n, K); missing: {missing_keys}")
    return n_values, k_values
