"""The exercises of the chapters' labs: for each, a reference function, inputs and known bugs.

The names follow the labs: points x of shape (n, d), labels z of shape (n,), centres mu of shape
(K, d). Each key of a table of bugs completes the sentence "The cause is …".
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..arrays import Array
from ..distances import compute_manhattan_distances, compute_squared_distances
from .exercise import define_exercise

type Bugs = dict[str, Callable[..., Any]]

# With sizes that are powers of two, means and distances are exact in floats, and so are ties.
POWER_OF_TWO_SIZES = [(1, 2), (2, 2), (1, 1, 2), (2, 4), (1, 2, 4), (2, 1, 2, 2)]
OTHER_SIZES = [(2,), (1, 3), (3, 2, 5)]
DIMENSIONS = (1, 2, 3)
SAMPLE_COUNT = 12  # for each tuple of sizes and each dimension
COORDINATE_RANGE = (-2, 4)  # narrow, so that ties are common


def generate_partitions(all_sizes: list[tuple[int, ...]]) -> Iterator[tuple[Array, Array, int]]:
    """Yield seeded (x, z, K) with integer points and no empty cluster."""
    rng = np.random.default_rng(0)
    for sizes in all_sizes:
        K = len(sizes)
        for d in DIMENSIONS:
            for _ in range(SAMPLE_COUNT):
                z = rng.permutation(np.arange(K).repeat(sizes))
                yield rng.integers(*COORDINATE_RANGE, (len(z), d)), z, K


def generate_exact_partitions() -> Iterator[tuple[Array, Array, int]]:
    return generate_partitions(POWER_OF_TWO_SIZES)


def generate_any_partitions() -> Iterator[tuple[Array, Array, int]]:
    return generate_partitions(POWER_OF_TWO_SIZES + OTHER_SIZES)


def compute_distance_table(x: Array, mu: Array) -> Array:
    """Return the squared distances, of shape (n, K)."""
    return compute_squared_distances(x[:, None], mu)


def get_own_distances(distances: Array, z: Array) -> Array:
    return distances[np.arange(len(z)), z]


def apply_strict_rule(distances: Array, z: Array) -> Array:
    """Return the new labels, given distances of shape (n, K)."""
    is_moving = distances.min(axis=1) < get_own_distances(distances, z)
    return np.where(is_moving, distances.argmin(axis=1), z)


# Chapter 1: the assignment step.


def assign_labels(x: Array, z: Array, mu: Array) -> Array:
    return apply_strict_rule(compute_distance_table(x, mu), z)


def generate_assignment_inputs() -> Iterator[tuple[Array, Array, Array]]:
    for x, z, K in generate_exact_partitions():
        yield x, z, update_means(x, z, K)


ASSIGNMENT_BUGS: Bugs = {
    "ties: a point must stay unless another mean is strictly closer": (
        lambda x, z, mu: compute_distance_table(x, mu).argmin(axis=1)
    ),
    "taking the farthest mean: use argmin, not argmax": (
        lambda x, z, mu: compute_distance_table(x, mu).argmax(axis=1)
    ),
    "the wrong distance: square each coordinate's difference, and then add": (
        lambda x, z, mu: apply_strict_rule(compute_manhattan_distances(x[:, None], mu), z)
    ),
    "returning the old labels: no point ever moves": lambda x, z, mu: z,
}


# Chapter 1: the update step.


def map_clusters(function: Callable[[Array], Any], x: Array, z: Array, K: int) -> Array:
    return np.array([function(x[z == k]) for k in range(K)])


def update_means(x: Array, z: Array, K: int) -> Array:
    return map_clusters(lambda members: members.mean(axis=0), x, z, K)


UPDATE_BUGS: Bugs = {
    "not dividing: a mean is the cluster's sum over its size": (
        lambda x, z, K: map_clusters(lambda members: members.sum(axis=0), x, z, K)
    ),
    "dividing by n: divide by the size of the cluster": (
        lambda x, z, K: map_clusters(lambda members: members.sum(axis=0) / len(x), x, z, K)
    ),
    "integer division: means are not whole numbers, so use / and not //": (
        lambda x, z, K: np.floor(update_means(x, z, K))
    ),
    "an array of integers, which cuts off the fractions: make it with dtype=float": (
        lambda x, z, K: np.trunc(update_means(x, z, K))
    ),
    "averaging all the coordinates together: use mean(axis=0)": (
        lambda x, z, K: map_clusters(lambda members: np.full(x.shape[1], members.mean()), x, z, K)
    ),
}


# Chapter 2.


def compute_cluster_cost(x: Array, v: Array) -> Any:
    return compute_squared_distances(x, v).sum()


def generate_cluster_cost_inputs() -> Iterator[tuple[Array, Array]]:
    for x, _, _ in generate_any_partitions():
        yield x[1:], x[0] / 2


CLUSTER_COST_BUGS: Bugs = {
    "plain distances: the cost adds squared distances, so take no square root": (
        lambda x, v: np.sqrt(compute_squared_distances(x, v)).sum()
    ),
    "averaging: the cost is a sum over the points": (
        lambda x, v: compute_squared_distances(x, v).mean()
    ),
    "squaring after adding: square each difference first": lambda x, v: (x - v).sum() ** 2,
    "measuring from the mean: measure from v": (
        lambda x, v: compute_cluster_cost(x, x.mean(axis=0))
    ),
    "not squaring the differences": lambda x, v: np.abs(x - v).sum(),
}


# Chapter 3.


def compute_mixed_cost(x: Array, labels: Array, labels_of_means: Array, K: int) -> Any:
    return compute_squared_distances(x, update_means(x, labels_of_means, K)[labels]).sum()


def compute_intermediate_cost(x: Array, old_z: Array, new_z: Array, K: int) -> Any:
    return compute_mixed_cost(x, new_z, old_z, K)


def generate_round_inputs() -> Iterator[tuple[Array, Array, Array, int]]:
    """Yield real rounds: some point moves, and no cluster becomes empty."""
    for x, old_z, K in generate_any_partitions():
        new_z = assign_labels(x, old_z, update_means(x, old_z, K))
        if (new_z != old_z).any() and len(np.unique(new_z)) == K:
            yield x, old_z, new_z, K


INTERMEDIATE_COST_BUGS: Bugs = {
    "the old labels, which give R: in I the points have moved": (
        lambda x, old_z, new_z, K: compute_mixed_cost(x, old_z, old_z, K)
    ),
    "the new means, which give L: in I no mean has shifted yet": (
        lambda x, old_z, new_z, K: compute_mixed_cost(x, new_z, new_z, K)
    ),
    "swapping the two: I has the new labels and the old means": (
        lambda x, old_z, new_z, K: compute_mixed_cost(x, old_z, new_z, K)
    ),
}


# Chapter 4.


def canonicalize_partition(z: Array) -> Array:
    labels_in_order = list(dict.fromkeys(z.tolist()))
    return np.array([labels_in_order.index(label) for label in z])


def generate_labellings() -> Iterator[tuple[Array]]:
    for _, z, _ in generate_any_partitions():
        yield (z,)
        yield (z[1:],)  # this may leave a label unused


CANONICAL_FORM_BUGS: Bugs = {
    "returning the labels unchanged": lambda z: z,
    "sorting the labels, which loses who is with whom: only rename them": np.sort,
    "numbering the clusters in the order of their labels: use the order of first appearance": (
        lambda z: np.unique(z, return_inverse=True)[1]
    ),
    "counting from 1: the first point's cluster is 0": lambda z: canonicalize_partition(z) + 1,
    "naming a cluster by the index of its first point: number the clusters 0, 1, 2, …": (
        lambda z: [z.tolist().index(label) for label in z]
    ),
}


# Chapter 5.


def compute_distances_to_means(x: Array, z: Array, K: int) -> Array:
    return compute_distance_table(x, update_means(x, z, K))


def find_staying_points(x: Array, z: Array, K: int) -> Array:
    return apply_strict_rule(compute_distances_to_means(x, z, K), z) == z


def is_fixed_point(x: Array, z: Array, K: int) -> Any:
    return find_staying_points(x, z, K).all()


def is_fixed_without_ties(x: Array, z: Array, K: int) -> Any:
    distances = compute_distances_to_means(x, z, K)
    is_as_near = distances <= get_own_distances(distances, z)[:, None]
    return (is_as_near.sum(axis=1) == 1).all()


FIXED_POINT_BUGS: Bugs = {
    "ties: argmin takes the lowest label, but a tied point stays": (
        lambda x, z, K: (compute_distances_to_means(x, z, K).argmin(axis=1) == z).all()
    ),
    "ties: a point's own mean need not be strictly the nearest": is_fixed_without_ties,
    "asking whether some point stays: every point must stay": (
        lambda x, z, K: find_staying_points(x, z, K).any()
    ),
    "the opposite answer: return True if no point moves": (
        lambda x, z, K: not is_fixed_point(x, z, K)
    ),
}

LAB_EXERCISES = {
    "assign_labels": define_exercise(
        assign_labels, generate_assignment_inputs, ASSIGNMENT_BUGS, "one label for each point"
    ),
    "update_means": define_exercise(
        update_means, generate_any_partitions, UPDATE_BUGS, "K rows of d numbers"
    ),
    "compute_cluster_cost": define_exercise(
        compute_cluster_cost, generate_cluster_cost_inputs, CLUSTER_COST_BUGS, "one number"
    ),
    "compute_intermediate_cost": define_exercise(
        compute_intermediate_cost, generate_round_inputs, INTERMEDIATE_COST_BUGS, "one number"
    ),
    "canonicalize_partition": define_exercise(
        canonicalize_partition, generate_labellings, CANONICAL_FORM_BUGS, "one label for each point"
    ),
    "is_fixed_point": define_exercise(
        is_fixed_point, generate_exact_partitions, FIXED_POINT_BUGS, "True or False"
    ),
}
