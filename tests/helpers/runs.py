"""Seeded inputs for `lloyd`, and the label history of its result."""

import numpy as np

EMPTY_POLICIES = ["reseed", "drop", "keep"]
UNIX_TIME = 1_700_000_000
SECONDS_PER_DAY = 86_400

# Each maps small integers to a column that float arithmetic handles badly.
COLUMN_TRANSFORMS = [
    lambda grid: float(UNIX_TIME) + SECONDS_PER_DAY * grid,  # timestamps
    lambda grid: (1001 + grid) / 10,  # typed decimals
    lambda grid: 100 + grid / 3,  # computed floats
    lambda grid: grid * 0.1,  # typed decimals, and the computed 0.30000000000000004
    lambda grid: 2.0**52 + grid,  # adjacent floats
    lambda grid: (10**12 + grid) / 100,  # the most digits of a typed decimal
    lambda grid: grid * 1e-9,  # the most decimal places of a typed decimal
    lambda grid: np.where(grid > 2, 1e15, 0) + grid,  # two groups far apart
    lambda grid: np.full(len(grid), 1 / 3),  # a constant
    lambda grid: np.where(grid > 0, 0.5, 0),  # two values
    lambda grid: (grid + 1) * 1e22,  # typed integers that floats round
]
WEIGHT_CHOICES = [None, None, [0.1, 0.2, 0.3], [1e-30, 1, 1e30], [1, 2**53], [1 / 3, 2 / 3, 1e-300]]


def get_label_history(run):
    """Return the labels at the start and after each round, as `reference.run_lloyd` does."""
    return [run.labels_at(step_index).tolist() for step_index in run.round_ends]


def generate_grid_case(seed):
    """Return points, K, labels and weights. The small integer points have ties and duplicates.

    The labels may leave a cluster empty.
    """
    rng = np.random.default_rng(seed)
    n = rng.integers(3, 16)
    d = rng.integers(1, 4)
    k = int(rng.integers(2, min(n, 6) + 1))
    weights = rng.integers(1, 5, n).tolist() if seed % 3 == 0 else None
    grid_size = rng.integers(2, 7)
    points = rng.integers(0, grid_size, (n, d))
    labels = rng.integers(k, size=n).tolist()
    return points, k, labels, weights


def generate_mixed_case(seed, max_points=12):
    """Return points, K, labels and weights, from COLUMN_TRANSFORMS and WEIGHT_CHOICES."""
    rng = np.random.default_rng(seed)
    n = rng.integers(4, max_points + 1)
    d = rng.integers(1, 4)
    k = int(rng.integers(2, 5))
    transform_indices = rng.integers(len(COLUMN_TRANSFORMS), size=d)
    columns = [COLUMN_TRANSFORMS[index](rng.integers(0, 5, n)) for index in transform_indices]
    labels = rng.integers(k, size=n).tolist()
    weight_choices = WEIGHT_CHOICES[seed % len(WEIGHT_CHOICES)]
    weights = None if weight_choices is None else rng.choice(weight_choices, n)
    return np.column_stack(columns), k, labels, weights
