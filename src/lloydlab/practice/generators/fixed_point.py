"""Kind "fixed-point": decide whether a partition on a line is a fixed point."""

import random
from typing import NamedTuple

from ...formatting.text import format_conjunction
from ...playground.link import encode_link
from ..questions import Problem, choice
from .line_partitions import (
    LinePartition,
    compute_run_key,
    format_line_clusters,
    run_first_round,
    sample_line_partition,
)


class Outcome(NamedTuple):
    """The result of one assignment step."""

    move_count: int
    has_tie: bool


FIXED_POINT_OPTION = "Yes: no point moves."
MOVE_OPTION_COUNT = 2  # options of the form "No: the point x moves."
# Two outcomes for each of the three options, so that each option is equally often correct.
OUTCOMES = [
    Outcome(move_count=0, has_tie=False),
    Outcome(move_count=0, has_tie=True),
    *[Outcome(move_count=1, has_tie=False)] * (2 * MOVE_OPTION_COUNT),
]
# Some point's distances to the two means differ by at most this, so the answer needs calculation.
MAX_SMALLEST_MARGIN = 2


def generate_fixed_point_problem(rng: random.Random) -> Problem:
    """Ask whether any point moves. The options name the two points with the smallest margins."""
    partition = _sample_partition_with_outcome(rng, rng.choice(OUTCOMES))
    run = run_first_round(partition)
    move_options = [f"No: the point {point} moves." for point in partition.points]
    explanations = [_explain_assignment(partition, index) for index in range(len(move_options))]
    margins = partition.other_distances - partition.own_distances  # negative if the point moves
    decisive_explanation = explanations[margins.argmin()]
    answer = move_options[run.rounds[0].moved[0]] if run.rounds else FIXED_POINT_OPTION

    feedback_by_option = {FIXED_POINT_OPTION: decisive_explanation}
    for index in sorted(margins.argsort()[:MOVE_OPTION_COUNT]):
        feedback_by_option[move_options[index]] = explanations[index]

    return Problem(
        statement=f"Points on a line are split as {format_line_clusters(run, run.start.labels)}.",
        parts=[choice("Is this a fixed point?", answer, feedback_by_option)],
        solution=[
            f"The means are {format_conjunction(run.start.centres.positions[:, 0])}.",
            decisive_explanation,
            f"Every other point is at least as close to its own mean. {answer}",
        ],
        link=encode_link(run),
        room=2.5,
        canonical_key=compute_run_key(run),
    )


def _sample_partition_with_outcome(rng: random.Random, target_outcome: Outcome) -> LinePartition:
    while True:
        partition = sample_line_partition(rng)
        margins = partition.other_distances - partition.own_distances
        outcome = Outcome(move_count=(margins < 0).sum(), has_tie=(margins == 0).any())
        if outcome == target_outcome and abs(margins).min() <= MAX_SMALLEST_MARGIN:
            return partition


def _explain_assignment(partition: LinePartition, index: int) -> str:
    """Explain why the point at `index` stays or moves."""
    own_distance = partition.own_distances[index]
    other_distance = partition.other_distances[index]
    comparison = (
        f"The point {partition.points[index]} is {own_distance} from its own mean and "
        f"{other_distance} from the other"
    )
    if own_distance == other_distance:
        return f"{comparison}: a tie, so it stays."
    if own_distance < other_distance:
        return f"{comparison}, so it stays."
    return f"{comparison}, so it moves."
