"""The feedback for each wrong answer describes the error that produces that answer.

Each `compute_*_distractors` function reads a statement and returns one dict per numeric part. The
dict maps a phrase from the feedback to the value that the described error produces.
"""

import math
from fractions import Fraction

import pytest
import scipy.special
from helpers.reference import (
    compute_cost,
    compute_l1_distance,
    compute_means,
    compute_squared_distance,
    reassign_labels,
)
from helpers.solver import (
    parse_line_partition,
    parse_numbers,
    parse_penalty_statement,
    parse_plane_statement,
    parse_points,
    solve_problem,
)

from lloydlab.practice.problems import KINDS, generate_problems

VARIANT_COUNT = 24
CHOICE_ONLY_KINDS = {"fixed-point", "table", "mend"}


def generate_variants(kind):
    _, generator = KINDS[kind]
    return generate_problems(generator, VARIANT_COUNT, seed="distractors")


def compute_fact_1_distractors(statement):
    *points, v = parse_points(statement)
    mean = compute_means(points, [0] * len(points))[0]
    spread, total_cost = solve_problem("fact-1", statement)
    penalty = total_cost - spread
    return [
        {
            "average": spread / len(points),
            "measured to v": total_cost,
            "without squaring": sum(compute_l1_distance(point, mean) for point in points),
        },
        {
            "left out": spread + compute_squared_distance(mean, v),
            "penalty alone": penalty,
            "spread alone": spread,
            "not subtracted": spread - penalty,
        },
    ]


def run_reference_round(statement):
    """Return the points, the old and new labels, and the old and new means of a round on a line."""
    points, old_labels = parse_line_partition(statement)
    old_means = compute_means(points, old_labels)
    new_labels = reassign_labels(points, old_labels, old_means)
    new_means = compute_means(points, new_labels)
    return points, old_labels, new_labels, old_means, new_means


def compute_round_costs_distractors(statement):
    points, old_labels, new_labels, old_means, new_means = run_reference_round(statement)
    R, I, L = solve_problem("round", statement)
    distractors = []
    for labels, means in (old_labels, old_means), (new_labels, old_means), (new_labels, new_means):
        unsquared_cost = compute_cost(points, labels, means, distance=compute_l1_distance)
        distractors.append(
            {
                "that is R": R,
                "that is I": I,
                "that is L": L,
                "No step": compute_cost(points, old_labels, new_means),
                "without squaring": unsquared_cost,
            }
        )
    return distractors


def compute_round_gains_distractors(statement):
    points, old_labels, new_labels, old_means, new_means = run_reference_round(statement)
    R, I, L = solve_problem("round", statement)
    old_unsquared_cost = compute_cost(points, old_labels, old_means, distance=compute_l1_distance)
    new_unsquared_cost = compute_cost(points, new_labels, old_means, distance=compute_l1_distance)
    shifts = [compute_l1_distance(old_means[k], new_means[k]) for k in (0, 1)]
    return [
        {
            "whole drop": R - L,
            "old minus new": I - R,
            "I − L": I - L,
            "not squared": old_unsquared_cost - new_unsquared_cost,
        },
        {
            "whole drop": R - L,
            "R − I": R - I,
            "Multiply each": sum(shift**2 for shift in shifts),
            "old cluster sizes": sum(shifts[label] ** 2 for label in old_labels),
            "Square the": sum(shifts[label] for label in new_labels),
        },
    ]


def compute_counting_distractors(statement):
    point_count, k, coincident_count, _, completed_rounds = map(int, parse_numbers(statement))
    n = point_count - coincident_count + 1
    partition_count = scipy.special.stirling2(n, k, exact=True)
    return [
        {
            "only one label": k**point_count,
            "base and the power": n**k,
            "do not add": n * k,
            "counts partitions": partition_count,
        },
        {
            "counts labellings": k**n,
            "Now divide": partition_count * math.factorial(k),
            "before dividing": Fraction(k**n, math.factorial(k)),
            "picks K": math.comb(n, k),
        },
        {
            "uses up one": partition_count - completed_rounds,
            "whole run": partition_count - 1,
            "the labellings": k**n - 1 - completed_rounds,
        },
    ]


def compute_rectangle_distractors(statement):
    def compute_cost_distractors(cluster_side, other_side):
        return {
            "without squaring": 2 * cluster_side,
            "one corner": cluster_side**2 / 4,
            "one cluster": cluster_side**2 / 2,
            "whole side": 4 * cluster_side**2,
            "other split": other_side**2,
        }

    width, height = parse_numbers(statement)
    return [
        compute_cost_distractors(width, height),
        {"own mean": width**2 / 4, "opposite": width**2 + height**2, "not directly": height**2},
        compute_cost_distractors(height, width),
    ]


def compute_plane_distractors(statement):
    points, centres, labels = parse_plane_statement(statement)
    mean_x, mean_y = compute_means(points, labels)[0]
    return [
        {"Divide the sum": mean_x * labels.count(0)},
        {"Divide the sum": mean_y * labels.count(0)},
        {"starting centres": compute_cost(points, labels, centres)},
    ]


def compute_penalty_distractors(statement):
    known_cost, clusters = parse_penalty_statement(statement)
    (answer,) = solve_problem("penalty", statement)
    sign = -1 if "$I =" in statement else 1
    unweighted_penalty = 0
    old_size_penalty = 0
    for old_size, _, old_mean, new_mean in clusters:
        squared_shift = compute_squared_distance(old_mean, new_mean)
        unweighted_penalty += squared_shift
        old_size_penalty += old_size * squared_shift
    return [
        {
            "cannot raise": 2 * known_cost - answer,
            "Multiply": known_cost + sign * unweighted_penalty,
            "old sizes": known_cost + sign * old_size_penalty,
        }
    ]


def compute_threshold_distractors(statement):
    min_x, max_x = solve_problem("threshold", statement)
    _, _, _, d, _ = parse_numbers(statement)
    return [
        {"second mean": (d + min_x) / 2, "tied": min_x + 1},
        {"tied": max_x - 1, "the least": min_x},
    ]


DISTRACTOR_FUNCTIONS = {
    "fact-1": compute_fact_1_distractors,
    "round": compute_round_costs_distractors,
    "gains": compute_round_gains_distractors,
    "counting": compute_counting_distractors,
    "rectangle": compute_rectangle_distractors,
    "plane": compute_plane_distractors,
    "penalty": compute_penalty_distractors,
    "threshold": compute_threshold_distractors,
}


@pytest.mark.parametrize("kind", sorted(set(KINDS) - CHOICE_ONLY_KINDS))
def test_numeric_feedback_describes_error_that_produces_its_value(kind):
    for problem in generate_variants(kind):
        numeric_parts = [part for part in problem.parts if not part.choices]
        expected_distractors = DISTRACTOR_FUNCTIONS[kind](problem.statement)
        for part, values_by_phrase in zip(numeric_parts, expected_distractors, strict=True):
            for value, feedback in part.mistakes.items():
                phrases = [phrase for phrase in values_by_phrase if phrase in feedback]
                assert [values_by_phrase[phrase] for phrase in phrases] == [value], feedback


@pytest.mark.parametrize("kind", ["fixed-point", "plane"])
def test_choice_feedback_describes_selected_or_moving_point(kind):
    for problem in generate_variants(kind):
        part = problem.parts[-1]
        for option, feedback in part.mistakes.items():
            is_no_move_option = option.startswith(("Yes", "None"))
            point_option = part.answer if is_no_move_option else option
            point_name = point_option.replace("No: the point", "The point").removesuffix(" moves.")
            assert feedback.startswith(f"{point_name} ")
