"""Random clusters in the plane, shared by the kinds "plane" and "penalty"."""

import random

import numpy as np

from ...arrays import Array

MAX_OFFSET = 2  # from the mean, per coordinate; keeps squared distances small


def sample_integer_point(rng: random.Random, low: int, high: int) -> list[int]:
    """Sample two coordinates, each from `low` to `high` inclusive."""
    return [rng.randint(low, high), rng.randint(low, high)]


def sample_points_with_mean(rng: random.Random, mean: Array, point_count: int) -> Array:
    """Sample integer points, shape (point_count, 2), whose mean is exactly `mean`."""
    offsets = np.array(
        [sample_integer_point(rng, -MAX_OFFSET, MAX_OFFSET) for _ in range(point_count - 1)]
    )
    balancing_offset = -offsets.sum(axis=0)
    return mean + np.vstack([offsets, balancing_offset])
