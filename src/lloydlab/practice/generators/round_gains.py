"""Kind "gains": compute the reassignment gain and the re-centring gain of one round on a line."""

import random

import numpy as np

from ...formatting.text import format_conjunction
from ...playground.link import encode_link
from ..questions import Problem, number
from .line_partitions import compute_run_key, format_line_clusters, sample_single_move_run


def generate_round_gains_problem(rng: random.Random) -> Problem:
    """Ask for R − I and I − L in a round in which one point moves."""
    run = sample_single_move_run(rng)
    first_round = run.rounds[0]
    reassignment_gain = first_round.reassignment_gain
    recentring_gain = first_round.recentring_gain
    old_labels = run.start.labels
    new_labels = run.labels
    old_means = run.start.centres.positions[:, 0]
    new_means = run.centres[:, 0]

    (moved_index,) = first_round.moved
    moved_point = run.points[moved_index, 0]
    old_distance = abs(moved_point - old_means[old_labels[moved_index]])
    new_distance = abs(moved_point - old_means[new_labels[moved_index]])
    total_gain_distractor = (
        first_round.R - first_round.L,
        "That is the whole drop R − L, both gains together.",
    )
    reassignment_distractors = [
        total_gain_distractor,
        (-reassignment_gain, "Take old minus new: a gain is positive."),
        (recentring_gain, "That is I − L, the re-centring gain."),
        (old_distance - new_distance, "You used distances, not squared distances."),
    ]

    mean_shifts = new_means - old_means
    squared_shifts = mean_shifts**2
    old_sizes = np.bincount(old_labels)
    new_sizes = np.bincount(new_labels)
    recentring_distractors = [
        total_gain_distractor,
        (squared_shifts.sum(), "Multiply each squared shift by the size of its cluster."),
        (old_sizes @ squared_shifts, "You used the old cluster sizes. Use the new ones."),
        (new_sizes @ abs(mean_shifts), "Square the distance that each mean shifts."),
        (reassignment_gain, "That is R − I, the reassignment gain."),
    ]

    old_clusters_text = format_line_clusters(run, old_labels)
    new_clusters_text = format_line_clusters(run, new_labels)
    reassignment_formula = f"({old_distance**2} − {new_distance**2})"
    recentring_formula = " + ".join(f"{new_sizes[k]} × {squared_shifts[k]}" for k in (0, 1))
    return Problem(
        statement=(
            f"Points on a line start as {old_clusters_text}. Find the two gains of the first round."
        ),
        parts=[
            number(
                "The reassignment gain, A = R − I:", reassignment_gain, reassignment_distractors
            ),
            number("The re-centring gain, B = I − L:", recentring_gain, recentring_distractors),
        ],
        solution=[
            f"The means are {format_conjunction(old_means)}. Reassignment moves the point "
            f"{moved_point}.",
            f"Old minus new squared distance gives {reassignment_formula} = {reassignment_gain}.",
            f"The clusters are now {new_clusters_text}, with means "
            f"{format_conjunction(new_means)}.",
            f"New size times squared shift gives {recentring_formula} = {recentring_gain}.",
        ],
        link=encode_link(run),
        canonical_key=compute_run_key(run),
    )
