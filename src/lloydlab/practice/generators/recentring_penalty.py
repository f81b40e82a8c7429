"""Kind "penalty": compute L from I, or I from L, using only cluster sizes and means."""

import random
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...distances import compute_squared_distances
from ...formatting.mathml import LINE_SEPARATOR
from ...formatting.text import format_value
from ..questions import Problem, number
from .plane_sampling import sample_integer_point, sample_points_with_mean

# Sizes after the round and shifts of the means, small enough to multiply by hand.
FIRST_SIZE_BOUNDS = (6, 9)
SECOND_SIZE_BOUNDS = (3, 5)
SHIFT_COMPONENTS = (-2, -1, 1, 2)
MEAN_SHIFTS = [(dx, dy) for dx in SHIFT_COMPONENTS for dy in SHIFT_COMPONENTS]
# A mean is at most 2 × (9 + 1) from the moved point per coordinate, so no mean is negative.
MOVED_POINT_COORDINATE_BOUNDS = (20, 30)


class RoundSummary(NamedTuple):
    """A round in the plane in which one point moves from the first cluster to the second."""

    old_sizes: Array  # shape (2,)
    new_sizes: Array  # shape (2,)
    old_means: Array  # shape (2, 2)
    new_means: Array  # shape (2, 2)
    squared_shifts: Array  # of the means, shape (2,)
    I: int


def generate_penalty_problem(rng: random.Random) -> Problem:
    """State one of I and L for a real round, and ask for the other."""
    old_sizes, new_sizes, old_means, new_means, squared_shifts, I = _sample_round(rng)
    penalty = new_sizes @ squared_shifts
    costs = {"I": I, "L": I - penalty}
    known_symbol, unknown_symbol = rng.sample(list(costs), 2)
    known_cost = costs[known_symbol]
    answer = costs[unknown_symbol]
    sign = 1 if unknown_symbol == "I" else -1  # answer = known_cost + sign * penalty
    distractors = [
        (known_cost - sign * penalty, "Re-centring cannot raise the cost, so $L$ is the smaller."),
        (
            known_cost + sign * squared_shifts.sum(),
            "Multiply each squared shift by the size of its cluster.",
        ),
        (
            known_cost + sign * (old_sizes @ squared_shifts),
            "You used the old sizes. Step B groups by the new clusters.",
        ),
    ]

    statement_lines = [f"In one round with two clusters, ${known_symbol} = {known_cost}$."]
    for k in (0, 1):
        statement_lines.append(
            f"Cluster {k + 1} goes from {old_sizes[k]} points to {new_sizes[k]}, and its mean from "
            f"{format_value(old_means[k])} to {format_value(new_means[k])}."
        )
    penalty_formula = " + ".join(f"{new_sizes[k]} × {squared_shifts[k]}" for k in (0, 1))
    return Problem(
        statement=LINE_SEPARATOR.join(statement_lines),
        parts=[number(f"${unknown_symbol} =$", answer, distractors, marks=3)],
        solution=[
            "In each new cluster, $I$ measures from the old mean and $L$ from the new one. The "
            "difference is the penalty: the new size times the squared shift of the mean.",
            f"So $I - L$ is {penalty_formula} = {penalty}, and ${unknown_symbol} = {answer}$.",
        ],
    )


def _sample_round(rng: random.Random) -> RoundSummary:
    """Sample a round with integer means, no ties and two different squared shifts."""
    while True:
        first_size = rng.randint(*FIRST_SIZE_BOUNDS)
        second_size = rng.randint(*SECOND_SIZE_BOUNDS)
        new_sizes = np.array([first_size, second_size])
        shifts = np.array(rng.sample(MEAN_SHIFTS, 2))
        moved_point = np.array(sample_integer_point(rng, *MOVED_POINT_COORDINATE_BOUNDS))
        # Removing x shifts a mean by (mean − x) / new size, and adding x by (x − mean) / new size.
        old_means = np.array(
            [moved_point + first_size * shifts[0], moved_point - second_size * shifts[1]]
        )
        new_means = old_means + shifts

        new_first_cluster = sample_points_with_mean(rng, new_means[0], first_size)
        old_second_cluster = sample_points_with_mean(rng, old_means[1], second_size - 1)
        points = np.vstack([new_first_cluster, old_second_cluster, moved_point])
        new_labels = np.repeat([0, 1], new_sizes)
        point_indices = np.arange(len(points))
        costs = compute_squared_distances(points, old_means[:, None])
        own_costs = costs[new_labels, point_indices]
        other_costs = costs[1 - new_labels, point_indices]
        squared_shifts = compute_squared_distances(old_means, new_means)
        # With equal squared shifts, the old sizes would also give the correct penalty.
        if (own_costs < other_costs).all() and squared_shifts[0] != squared_shifts[1]:
            old_sizes = np.array([first_size + 1, second_size - 1])
            I = own_costs.sum()
            return RoundSummary(old_sizes, new_sizes, old_means, new_means, squared_shifts, I)
