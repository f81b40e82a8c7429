"""Kind "rectangle": compare the two fixed points that split a rectangle's corners into pairs."""

import random

from ...algorithm import lloyd
from ...distances import compute_squared_distances
from ...formatting.text import format_conjunction
from ...playground.link import encode_link
from ..questions import Problem, number

SIDE_LENGTHS = range(2, 21, 2)  # even, so that the means are integers


def generate_rectangle_problem(rng: random.Random) -> Problem:
    """Ask for the cost of each split, and for a corner's squared distance to the other mean.

    The width exceeds the height, so the start is a fixed point that is not the global minimum.
    """
    height, width = sorted(rng.sample(SIDE_LENGTHS, 2))
    corners = [[0, 0], [0, height], [width, 0], [width, height]]
    run = lloyd(corners, 2, labels=[0, 1, 0, 1], exact=True)
    own_cost, other_cost = compute_squared_distances(run.centres, run.points[0])
    left_right_cost = height**2
    distance_distractors = [
        (own_cost, "That is the squared distance to its own mean."),
        (
            width**2 + height**2,
            "That reaches the opposite corner. The other mean is half-way along.",
        ),
        (height**2, "The other mean is not directly above or below the corner."),
    ]
    return Problem(
        statement=(
            f"The corners of a rectangle of width {width} and height {height} start with the "
            "bottom two in one cluster and the top two in the other."
        ),
        parts=[
            number("F =", run.cost, _create_cost_distractors(width, height)),
            number(
                "A corner's squared distance to the other mean:", other_cost, distance_distractors
            ),
            number(
                "F for left against right:",
                left_right_cost,
                _create_cost_distractors(height, width),
            ),
        ],
        solution=[
            f"The means are {format_conjunction(run.centres)}. Each corner is at squared distance "
            f"{own_cost} from its own mean and {other_cost} from the other. So nothing moves.",
            f"Bottom against top costs {run.cost}, and left against right costs {left_right_cost}.",
            "So the run is stuck: its fixed point is not the global minimum.",
        ],
        link=encode_link(run),
    )


def _create_cost_distractors(cluster_side: int, other_side: int) -> list[tuple[int, str]]:
    """Create distractors for the split whose clusters each span a side of length `cluster_side`."""
    return [
        (2 * cluster_side, "You added the distances without squaring them."),
        (cluster_side**2 // 4, "That is one corner. There are four."),
        (cluster_side**2 // 2, "That is one cluster. There are two."),
        (4 * cluster_side**2, "A corner is half a side from its mean, not a whole side."),
        (other_side**2, "That is the cost of the other split."),
    ]
