"""Initialization: explicit labels or centres, k-means++, Forgy, or a random partition."""

import math
from typing import Any

import numpy as np

from .arithmetic.clusters import Centres, Distance
from .arithmetic.dataset import Dataset
from .arrays import Array, iterate_blocks
from .distances import check_domain
from .formatting.progress import Progress
from .validation.arguments import create_rng, validate_centres, validate_choice, validate_labels

INIT_METHODS = ("k-means++", "forgy", "random-partition")
RATE_ITERATION_COUNT = 20  # changing it would change seeded partitions, but not their distribution


def resolve_initialization(
    data: Dataset, k: int, distance: Distance, labels: Any, centres: Any, init: Any, seed: Any
) -> tuple[Array | None, Centres]:
    """Validate `lloyd`'s initialization arguments, and sample if there are no labels or centres.

    Returns initial labels with K inactive centres, or None with the initial centres.
    """
    if np.iterable(init) and not isinstance(init, str):
        raise ValueError(
            f"`init` must be the name of a method, got {type(init).__name__}; "
            "pass initial centres as centres="
        )
    validate_choice(init, "init", INIT_METHODS)
    if labels is not None and centres is not None:
        raise ValueError("initialize from `labels` or from `centres`, not from both")

    n = len(data.points)
    if labels is None and centres is None and init == "random-partition":
        labels = sample_random_partition(n, k, create_rng(seed))
    if labels is not None:
        labels = validate_labels(labels, n, k)
        placeholders = data.input_points[[0] * k]
        return labels, Centres.from_positions(data, distance, placeholders, is_active=False)

    if centres is not None:
        centres = validate_centres(centres, k, data.points, data.columns, data.exact)
        check_domain(distance, centres, "centres", data)
    elif init == "forgy":
        centres = sample_forgy_centres(data, k, create_rng(seed))
    else:
        centres = sample_kmeans_plusplus_centres(data, k, distance, create_rng(seed))
    return None, Centres.from_positions(data, distance, centres)


def sample_forgy_centres(data: Dataset, k: int, rng: np.random.Generator) -> Array:
    """Sample K rows without replacement, in proportion to their weights."""
    weights = _to_sampling_weights(data.weights)
    row_indices = rng.choice(len(weights), k, replace=False, p=weights / weights.sum())
    return data.input_points[row_indices]


def sample_kmeans_plusplus_centres(
    data: Dataset, k: int, distance: Distance, rng: np.random.Generator
) -> Array:
    """Sample K rows, each in proportion to its weight times its cost to the centres so far."""
    points = data.points
    row_indices = [sample_indices(_to_sampling_weights(data.weights), rng, 1)[0]]
    min_costs = np.full(len(points), np.inf, points.dtype)
    with Progress("centre", k) as progress:
        while len(row_indices) < k:
            newest_centre = points[row_indices[-1]]
            for block in iterate_blocks(*points.shape):
                costs = distance.compute_costs(points[block], newest_centre)
                np.minimum(min_costs[block], costs, out=min_costs[block])
            weights = _to_sampling_weights(data.weights * min_costs.clip(min=0))
            row_indices.append(sample_indices(weights, rng, 1)[0])
            progress(len(row_indices))
    return data.input_points[row_indices]


def sample_random_partition(n: int, k: int, rng: np.random.Generator) -> Array:
    """Sample n labels uniformly from the labellings that leave none of K clusters empty.

    Rejection sampling on the labels would almost never accept for K near n. The cluster sizes of
    such a labelling are zero-truncated Poisson counts conditioned on summing to n, so this applies
    rejection sampling to the sizes.
    """
    # Any rate is correct. Acceptance is likeliest if the expected size, rate / (1 - e^-rate), is
    # n / K. Solve that by fixed-point iteration, from an upper bound on the solution.
    mean_size = n / k
    rate = min(mean_size, 2 * (mean_size - 1))
    for _ in range(RATE_ITERATION_COUNT):
        rate = -mean_size * math.expm1(-rate)
    while True:
        # Each count is a Poisson process's first arrival in [0, rate], plus the later arrivals.
        first_arrivals = -np.log1p(rng.random(k) * math.expm1(-rate))
        sizes = 1 + rng.poisson((rate - first_arrivals).clip(min=0))
        if sizes.sum() == n:
            return rng.permutation(np.arange(k).repeat(sizes))


def sample_indices(weights: Array, rng: np.random.Generator, count: int) -> Array:
    """Sample `count` indices with replacement, in proportion to `weights`.

    If every weight is zero, each sample is the last index.
    """
    cumulative_weights = weights.cumsum()
    targets = rng.random(count) * cumulative_weights[-1]
    return cumulative_weights[:-1].searchsorted(targets, side="right")


def _to_sampling_weights(values: Array) -> Array:
    """Convert to floats. Fractions are normalized first, since they may overflow or underflow."""
    if values.dtype != object:
        return values
    return (values / (values.max() or 1)).astype(float)
