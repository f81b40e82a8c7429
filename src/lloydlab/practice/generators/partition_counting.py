"""Kind "counting": count labellings and partitions, and bound the number of remaining rounds."""

import math
import random
from fractions import Fraction

from ...formatting.text import pluralize
from ...partitions import stirling2
from ..questions import Problem, number

# (n, k) for n distinct positions. Each is small enough to count by hand, and about equally hard.
PROBLEM_SIZES = [(6, 3), (7, 3), (5, 4)]
# Some points coincide, so that the answer cannot be read from the counting chapter's figure.
COINCIDENT_COUNT_BOUNDS = (2, 4)
COMPLETED_ROUND_BOUNDS = (1, 6)  # below the smallest partition count, S(5, 4) = 10


def generate_counting_problem(rng: random.Random) -> Problem:
    """Ask for k^n, the Stirling number S(n, k), and the resulting bound on further rounds."""
    n, k = rng.choice(PROBLEM_SIZES)
    coincident_count = rng.randint(*COINCIDENT_COUNT_BOUNDS)
    completed_rounds = rng.randint(*COMPLETED_ROUND_BOUNDS)
    point_count = n + coincident_count - 1
    labelling_count = k**n
    partition_count = stirling2(n, k)
    permutation_count = math.factorial(k)
    surjective_count = partition_count * permutation_count  # labellings that use every label
    non_surjective_count = labelling_count - surjective_count
    visited_count = completed_rounds + 1
    remaining_rounds = partition_count - visited_count
    power_formula = " × ".join([str(k)] * n)
    factorial_formula = " × ".join(map(str, range(k, 0, -1)))

    labelling_distractors = [
        (k**point_count, "The points at one position have only one label between them."),
        (n**k, f"You swapped the base and the power. We choose {n} times, from {k} labels."),
        (n * k, "The points' choices multiply; they do not add."),
        (
            partition_count,
            "That counts partitions. Labellings name their clusters and may leave some empty.",
        ),
    ]
    partition_distractors = [
        (labelling_count, "That counts labellings, with named and empty clusters."),
        (
            surjective_count,
            f"Now divide by K! = {factorial_formula}, the ways to number one partition.",
        ),
        (
            Fraction(labelling_count, permutation_count),
            "Remove the labellings with an empty cluster before dividing.",
        ),
        (math.comb(n, k), "That picks K of the points. It does not split them into clusters."),
    ]
    round_distractors = [
        (remaining_rounds + 1, "The start uses up one partition before any round."),
        (partition_count - 1, "That is for the whole run. Subtract the rounds that it has made."),
        (
            labelling_count - visited_count,
            "That bound comes from the labellings. Use the number of partitions.",
        ),
    ]
    return Problem(
        statement=(
            f"There are {point_count} points and K = {k} labels. Of the points, {coincident_count} "
            "are at one position and always share a label. Of the labellings that this allows, "
            f"{non_surjective_count} leave a cluster empty. A run has made "
            f"{pluralize(completed_rounds, 'round')}."
        ),
        parts=[
            number(
                "The labellings allowed, with or without an empty cluster:",
                labelling_count,
                labelling_distractors,
            ),
            number(
                f"Partitions into exactly {k} clusters:", partition_count, partition_distractors
            ),
            number(
                "No cluster ever empties. By that count, how many more rounds can it make at most?",
                remaining_rounds,
                round_distractors,
            ),
        ],
        solution=[
            f"The {coincident_count} points at one position count as one. So we choose a label {n} "
            f"times, which gives {power_formula} = {labelling_count} labellings.",
            f"Of those, {labelling_count} − {non_surjective_count} = {surjective_count} use every "
            "label.",
            f"The clusters of one partition can be numbered in {k}! = {factorial_formula} = "
            f"{permutation_count} ways, so there are {surjective_count} ÷ {permutation_count} = "
            f"{partition_count} partitions.",
            f"The run has visited {visited_count}, and each round needs a new one. That leaves "
            f"{remaining_rounds}.",
        ],
    )
