"""Random two-cluster partitions on a line, shared by "round", "gains" and "fixed-point"."""

import random
from typing import NamedTuple

import numpy as np

from ...algorithm import lloyd
from ...arrays import Array
from ...formatting.text import format_partition
from ...trace import Run
from .canonical_key import compute_canonical_key

# Small enough to run a round by hand.
POINT_COUNT = 6
COORDINATES = range(20)
MIN_CLUSTER_SIZE = 2  # so that no cluster is empty after one point moves


class LinePartition(NamedTuple):
    """Sorted integer points in clusters 0 and 1. Every field has shape (POINT_COUNT,)."""

    points: Array
    labels: Array
    own_distances: Array  # to the mean of the point's cluster, not squared
    other_distances: Array  # to the mean of the other cluster, not squared


def sample_line_partition(rng: random.Random) -> LinePartition:
    """Sample a partition whose two means are distinct integers. The leftmost label is 0."""
    while True:
        points = sorted(rng.sample(COORDINATES, POINT_COUNT))
        first_size = rng.randint(MIN_CLUSTER_SIZE, POINT_COUNT - MIN_CLUSTER_SIZE)
        second_size = POINT_COUNT - first_size
        remaining_labels = [0] * (first_size - 1) + [1] * second_size
        labels = [0, *rng.sample(remaining_labels, len(remaining_labels))]
        second_sum = sum(point for point, label in zip(points, labels, strict=True) if label == 1)
        first_mean = (sum(points) - second_sum) / first_size
        second_mean = second_sum / second_size
        if first_mean != second_mean and first_mean.is_integer() and second_mean.is_integer():
            break
    x = np.array(points)
    z = np.array(labels)
    mu = np.array([first_mean, second_mean], dtype=int)
    return LinePartition(x, z, own_distances=abs(x - mu[z]), other_distances=abs(x - mu[1 - z]))


def run_first_round(partition: LinePartition) -> Run:
    """Run at most one round from `partition`, in exact arithmetic."""
    return lloyd(partition.points, 2, labels=partition.labels, exact=True, max_rounds=1)


def sample_single_move_run(rng: random.Random) -> Run:
    """Sample a one-round run in which exactly one point moves and no point is tied.

    All means are integers, so that variants are equally hard. The two gains differ, so that a
    student who confuses them gets a wrong answer.
    """
    while True:
        partition = sample_line_partition(rng)
        has_tie = (partition.own_distances == partition.other_distances).any()
        is_moving = partition.other_distances < partition.own_distances
        if has_tie or is_moving.sum() != 1:
            continue
        new_labels = np.where(is_moving, 1 - partition.labels, partition.labels)
        if not all(partition.points[new_labels == k].mean().is_integer() for k in (0, 1)):
            continue
        run = run_first_round(partition)
        if run.rounds[0].recentring_gain != run.rounds[0].reassignment_gain:
            return run


def compute_run_key(run: Run) -> str:
    """Compute the canonical key of the initial partition of `run`."""
    labels = run.start.labels
    return compute_canonical_key(run.points[labels == 0], run.points[labels == 1])


def format_line_clusters(run: Run, labels: Array) -> str:
    """Format the points of `run` as "{0, 2} and {5, 9}", with cluster 0 first."""
    order = labels.argsort(kind="stable")
    point_names = [str(point) for point in run.points[order, 0]]
    return format_partition(labels[order], point_names).replace("} {", "} and {")
