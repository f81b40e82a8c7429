"""Kind "round": compute R, I and L for one round on a line."""

import random

import numpy as np

from ...formatting.text import format_conjunction, format_sum
from ...playground.link import encode_link
from ..questions import Problem, number
from .line_partitions import compute_run_key, format_line_clusters, sample_single_move_run


def generate_round_costs_problem(rng: random.Random) -> Problem:
    """Ask for the three costs of a round in which one point moves."""
    run = sample_single_move_run(rng)
    first_round = run.rounds[0]
    points = run.points[:, 0]
    (moved_point,) = points[first_round.moved]
    old_labels = run.start.labels
    new_labels = run.labels
    old_means = run.start.centres.positions[:, 0]
    new_means = run.centres[:, 0]
    costs = {"R": first_round.R, "I": first_round.I, "L": first_round.L}
    residuals = {
        "R": points - old_means[old_labels],
        "I": points - old_means[new_labels],
        "L": points - new_means[new_labels],
    }
    mismatched_cost = ((points - new_means[old_labels]) ** 2).sum()

    parts = []
    for symbol, cost in costs.items():
        # `number` drops the distractor that equals the answer.
        distractors = [
            (costs["R"], f"You used the old labels and the old means, so that is R, not {symbol}."),
            (
                costs["I"],
                f"You used the new labels with the old means, so that is I, not {symbol}.",
            ),
            (costs["L"], f"You used the new means, so that is L, not {symbol}."),
            (mismatched_cost, "You paired the old labels with the new means. No step does that."),
            (np.abs(residuals[symbol]).sum(), "You added the distances without squaring them."),
        ]
        parts.append(number(f"{symbol} =", cost, distractors))

    old_clusters_text = format_line_clusters(run, old_labels)
    new_clusters_text = format_line_clusters(run, new_labels)
    sum_texts = {symbol: format_sum(residuals[symbol] ** 2) for symbol in costs}
    return Problem(
        statement=f"Points on a line start as {old_clusters_text}. Run one round.",
        parts=parts,
        solution=[
            f"The means are {format_conjunction(old_means)}. In the order of the points on the "
            f"line, R = {sum_texts['R']}.",
            f"Reassignment moves the point {moved_point}, giving {new_clusters_text}.",
            f"With the means still at {format_conjunction(old_means)}, I = {sum_texts['I']}.",
            f"The new means are {format_conjunction(new_means)}, so L = {sum_texts['L']}.",
        ],
        link=encode_link(run),
        canonical_key=compute_run_key(run),
    )
