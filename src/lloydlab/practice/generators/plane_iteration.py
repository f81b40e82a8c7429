"""Kind "plane": the usual exam question, with named points in the plane and initial centres."""

import random
from typing import NamedTuple

import numpy as np

from ...algorithm import lloyd
from ...arrays import Array, Number
from ...distances import compute_squared_distances
from ...formatting.text import format_conjunction, format_sum, format_value
from ...playground.link import encode_link
from ..questions import Part, Problem, choice, number
from .canonical_key import compute_canonical_key
from .plane_sampling import sample_integer_point, sample_points_with_mean

POINT_NAMES = "PQSTUV"  # R is the lecture's symbol for a cost
POINT_COUNT = len(POINT_NAMES)
POINT_INDICES = np.arange(POINT_COUNT)
CLUSTER_SIZE = POINT_COUNT // 2
MOVE_OPTIONS = [*POINT_NAMES, "None"]
NO_MOVE_INDEX = MOVE_OPTIONS.index("None")
# A point is at most 4 from its mean in each coordinate, so no coordinate is negative.
MEAN_COORDINATE_BOUNDS = (4, 8)


class PlaneInstance(NamedTuple):
    """Integer points and the two clusters that the first assignment step produces."""

    points: Array  # shape (POINT_COUNT, 2)
    labels: Array  # shape (POINT_COUNT,)
    means: Array  # shape (2, 2)
    centre_indices: list[int]  # the points that are the two initial centres

    def compute_centre_costs(self) -> Array:
        """Compute the squared distances to the initial centres, shape (2, POINT_COUNT)."""
        return compute_squared_distances(self.points, self.points[self.centre_indices, None])

    def compute_mean_costs(self) -> Array:
        """Compute the squared distances to the means, shape (2, POINT_COUNT)."""
        return compute_squared_distances(self.points, self.means[:, None])

    def compute_margins(self, costs: Array) -> Array:
        """Subtract each point's cost in its own cluster from its cost in the other."""
        return costs[1 - self.labels, POINT_INDICES] - costs[self.labels, POINT_INDICES]


def generate_plane_problem(rng: random.Random) -> Problem:
    """Ask for a mean and the cost after the first assignment, and for the point that moves next."""
    # The answer is drawn first, so that each option is equally often correct.
    answer_index = rng.randrange(len(MOVE_OPTIONS))
    if answer_index == NO_MOVE_INDEX:
        instance = _sample_instance(rng, move_count=0)
    else:
        instance = _swap_moving_point(_sample_instance(rng, move_count=1), answer_index)
    points, labels, means, centre_indices = instance
    run = lloyd(points, 2, centres=points[centre_indices], exact=True)

    explanations = _explain_move_options(instance, answer_index)
    answer = MOVE_OPTIONS[answer_index]
    move_part = choice("Which point changes cluster next?", answer, explanations)

    points_text = ", ".join(
        f"{name}{format_value(point)}" for name, point in zip(POINT_NAMES, points, strict=True)
    )
    first_centre_name, second_centre_name = (POINT_NAMES[index] for index in centre_indices)
    centre_costs = instance.compute_centre_costs()
    cost_terms = instance.compute_mean_costs()[labels, POINT_INDICES]
    return Problem(
        statement=(
            f"The points are {points_text}. Cluster 1 starts with its centre at "
            f"{first_centre_name}, and cluster 2 at {second_centre_name}. Give each point to its "
            "nearest centre, and compute the means."
        ),
        parts=[*_create_numeric_parts(instance, run.start.cost), move_part],
        solution=[
            f"In order, the squared distances to {first_centre_name} are "
            f"{format_value(centre_costs[0])}, and those to {second_centre_name} are "
            f"{format_value(centre_costs[1])}.",
            f"So the clusters are {_format_members(labels, 0)} and {_format_members(labels, 1)}, "
            f"with means {format_conjunction(means)}.",
            f"In order, the terms give F = {format_sum(cost_terms)}.",
            f"{explanations[answer]} So the answer is {answer}.",
        ],
        link=encode_link(run, POINT_NAMES),
        room=5.5,
        canonical_key=compute_canonical_key(
            points[centre_indices], np.delete(points, centre_indices, axis=0)
        ),
    )


def _sample_instance(rng: random.Random, move_count: int) -> PlaneInstance:
    """Sample distinct points, with no ties, of which `move_count` move in the second assignment."""
    while True:
        means = np.array([sample_integer_point(rng, *MEAN_COORDINATE_BOUNDS) for _ in range(2)])
        permutation = np.array(rng.sample(range(POINT_COUNT), POINT_COUNT))
        clusters = [sample_points_with_mean(rng, mean, CLUSTER_SIZE) for mean in means]
        points = np.vstack(clusters)[permutation]
        labels = permutation // CLUSTER_SIZE
        centre_indices = [labels.tolist().index(k) for k in (0, 1)]
        instance = PlaneInstance(points, labels, means, centre_indices)

        centre_margins = instance.compute_margins(instance.compute_centre_costs())
        if (centre_margins <= 0).any():  # the first assignment must produce `labels`
            continue
        mean_margins = instance.compute_margins(instance.compute_mean_costs())
        has_tie = (mean_margins == 0).any()
        has_duplicates = len(set(map(tuple, points))) < POINT_COUNT
        if (mean_margins < 0).sum() == move_count and not has_tie and not has_duplicates:
            return instance


def _swap_moving_point(instance: PlaneInstance, target_index: int) -> PlaneInstance:
    """Swap the point that moves with the point at `target_index`."""
    moving_index = int(instance.compute_margins(instance.compute_mean_costs()).argmin())
    permutation = list(range(POINT_COUNT))
    permutation[target_index] = moving_index
    permutation[moving_index] = target_index
    return instance._replace(
        points=instance.points[permutation],
        labels=instance.labels[permutation],
        centre_indices=[permutation.index(index) for index in instance.centre_indices],
    )


def _create_numeric_parts(instance: PlaneInstance, cost: Number) -> list[Part]:
    """Ask for each coordinate of the first cluster's mean, then for `cost`."""
    parts = []
    coordinate_sums = instance.points[instance.labels == 0].sum(axis=0)
    for axis, ordinal in enumerate(["first", "second"]):
        prompt = f"The {ordinal} coordinate of the mean of cluster 1:"
        sum_distractor = (coordinate_sums[axis], "Divide the sum by the size of the cluster.")
        parts.append(number(prompt, instance.means[0, axis], [sum_distractor]))
    initial_cost = instance.compute_centre_costs().min(axis=0).sum()
    cost_distractor = (initial_cost, "You measured to the starting centres. Use the means.")
    parts.append(number("F for these two clusters:", cost, [cost_distractor]))
    return parts


def _explain_move_options(instance: PlaneInstance, answer_index: int) -> dict[str, str]:
    """Return, for each of `MOVE_OPTIONS`, the fact that confirms or refutes it."""
    mean_costs = instance.compute_mean_costs()
    explanations = []
    for index, label in enumerate(instance.labels):
        explanations.append(
            f"{POINT_NAMES[index]} has squared distance {mean_costs[label, index]} to its own mean "
            f"and {mean_costs[1 - label, index]} to the other."
        )
    if answer_index == NO_MOVE_INDEX:
        explanations.append("No point has a closer mean.")
    else:
        explanations.append(explanations[answer_index])
    return dict(zip(MOVE_OPTIONS, explanations, strict=True))


def _format_members(labels: Array, cluster_index: int) -> str:
    """Format one cluster as a set of names, such as "{P, S, T}"."""
    names = [POINT_NAMES[index] for index in np.flatnonzero(labels == cluster_index)]
    return "{" + ", ".join(names) + "}"
