"""The entries of the playground's Example menu, and its challenges."""

from typing import NamedTuple

import numpy as np

from ..algorithm import lloyd
from ..arrays import Array
from ..instances import blobs, rectangle, running_example
from ..trace import Run


class Challenge(NamedTuple):
    """A task for the reader. web/challenges.js detects it by `id`, which saved work stores."""

    id: str
    task: str
    chapter_url: str
    link_text: str


CHALLENGES = [
    Challenge(
        "costs",
        "Stop at two different costs on the same points, with the same K.",
        "rectangle.html",
        "The rectangle",
    ),
    Challenge(
        "empty", "Make a round leave a cluster with no points.", "edge-cases.html", "Edge cases"
    ),
    Challenge("equal", "Make a round with L = I.", "sandwich.html", "The sandwich"),
    Challenge(
        "slow",
        "Make eight points take five rounds or more.",
        "how-many-rounds.html",
        "How many rounds?",
    ),
    Challenge(
        "rise", "Make F rise in a round.", "sandwich.html#the-two-steps-together", "Why you cannot"
    ),
]


def create_presets() -> dict[str, Run]:
    """Run each example, keyed by its label in the menu."""
    example_points, example_labels = running_example()
    homework_points = np.array([(2, 10), (2, 5), (8, 4), (5, 8), (7, 5), (6, 4), (1, 2), (4, 9)])
    # Rounding to integers keeps the links and the solutions short.
    cloud_points = (4 * blobs(60)).round()
    inner_ring = _create_ring(radius=4, point_count=12)
    outer_ring = _create_ring(radius=14, point_count=28)
    ring_points = np.vstack([inner_ring, outer_ring]).round()
    return {
        "the running example": lloyd(example_points, 2, labels=example_labels),
        "a homework question": lloyd(homework_points, 3, centres=homework_points[[0, 3, 6]]),
        "the rectangle": lloyd(rectangle(4), 2, centres=[[2, 0], [2, 1]]),
        "an emptying cluster": lloyd([0, 1, 4, 5], 3, labels=[0, 1, 1, 2]),
        "a tie": lloyd([0, 2, 6], 2, labels=[0, 1, 1]),
        "clouds": lloyd(cloud_points, 4, init="forgy", seed=18),
        "rings": lloyd(ring_points, 2, centres=[[0, 0], [9, 5]]),
        "almost nothing": lloyd([[1, 1], [9, 7]], 1, centres=[[5, 4]]),
    }


def _create_ring(radius: float, point_count: int) -> Array:
    angles = np.linspace(0, 2 * np.pi, point_count, endpoint=False)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])
