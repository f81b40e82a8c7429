"""Kind "fact-1": compute a cluster's cost about a centre v as spread plus penalty."""

import random
from fractions import Fraction

import numpy as np

from ...distances import compute_squared_distances
from ...formatting.text import format_sum, format_value
from ..questions import Problem, number
from .canonical_key import compute_canonical_key

# Small enough to compute by hand.
POINT_COUNT = 3
GRID_SIZE = 7  # coordinates are 0 to 6
MAX_SQUARED_OFFSET = 20  # the squared distance from the mean to v
MIN_SQUARED_OFFSET = 2  # at 0 or 1, a distance equals its square


def generate_fact_1_problem(rng: random.Random) -> Problem:
    """Ask for the sum of squared distances to the mean, and then to v."""
    while True:
        cell_indices = rng.sample(range(GRID_SIZE**2), POINT_COUNT + 1)
        *grid_points, v = [divmod(cell_index, GRID_SIZE) for cell_index in cell_indices]
        points = np.array(sorted(grid_points))
        mean, remainders = divmod(points.sum(axis=0), POINT_COUNT)
        if remainders.any():
            continue
        spread_terms = compute_squared_distances(points, mean)
        spread = spread_terms.sum()
        squared_offset = compute_squared_distances(np.array([v]), mean)[0]
        if MIN_SQUARED_OFFSET <= squared_offset <= MAX_SQUARED_OFFSET and squared_offset != spread:
            break
    penalty = POINT_COUNT * squared_offset
    total_cost = spread + penalty
    spread_distractors = [
        (Fraction(int(spread), POINT_COUNT), "That is the average. The spread is the sum."),
        (total_cost, "You measured to v. The spread is measured to the mean."),
        (np.abs(points - mean).sum(), "You added the coordinate gaps without squaring them."),
    ]
    total_cost_distractors = [
        (
            spread + squared_offset,
            f"You left out ℓ: each of the {POINT_COUNT} points adds to the penalty.",
        ),
        (penalty, "That is the penalty alone. Add the spread."),
        (spread, "That is the spread alone. Add the penalty for using v."),
        (spread - penalty, "The penalty is added, not subtracted."),
    ]
    return Problem(
        statement=(
            f"A cluster holds the {POINT_COUNT} points {', '.join(map(format_value, points))}. "
            f"Take the centre v = {format_value(v)}, and use spread plus penalty."
        ),
        parts=[
            number("The sum of squared distances to the mean:", spread, spread_distractors),
            number("The sum of squared distances to v:", total_cost, total_cost_distractors),
        ],
        solution=[
            f"The mean is {format_value(mean)}, so the spread is {format_sum(spread_terms)}.",
            f"The squared distance from the mean to v is {squared_offset}, and ℓ = {POINT_COUNT}.",
            f"So the sum for v is {spread} + {POINT_COUNT} × {squared_offset} = {total_cost}.",
        ],
        canonical_key=compute_canonical_key(points, [v]),
    )
