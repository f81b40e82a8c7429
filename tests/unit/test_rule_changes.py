"""The answers to the "change" problems, checked by running each modified rule on two clusters."""

import numpy as np
import pytest

from lloydlab.practice.generators.rule_changes import (
    ASSIGNMENT_RULES,
    STANDARD_ASSIGNMENT_RULE,
    STANDARD_UPDATE_RULE,
    UPDATE_RULES,
    create_rule_change_problem,
)

CASE_COUNT = 500
POINT_COUNT = 6
GRID_SIZE = 7  # small, so that ties are common
LABEL_FLIP_PROBABILITY = 0.1  # low, so that some rounds move only tied points
NEAR_MEAN_PROBABILITY = 0.5  # some update rules raise the cost only from centres near the means
COST_TOLERANCE = 1e-9  # for float64 rounding


def compute_squared_distances(points, centres):
    """Return shape (n, k)."""
    return ((points[:, None] - centres) ** 2).sum(axis=2)


def compute_cost(points, labels, centres):
    return ((points - centres[labels]) ** 2).sum()


def generate_cases(rng):
    """Yield integer (points, labels, centres) in the plane, with no empty cluster."""
    for _ in range(CASE_COUNT):
        points = rng.integers(GRID_SIZE, size=(POINT_COUNT, 2))
        centres = rng.integers(GRID_SIZE, size=(2, 2))
        nearest_labels = compute_squared_distances(points, centres).argmin(axis=1)
        is_flipped = rng.random(POINT_COUNT) < LABEL_FLIP_PROBABILITY
        labels = np.where(is_flipped, 1 - nearest_labels, nearest_labels)
        if len(set(labels)) == 2:
            yield points, labels, centres


def select_by_phrase(rule, values_by_phrase, default):
    """Return the value of the first phrase that occurs in the description `rule`."""
    for phrase, value in values_by_phrase.items():
        if phrase in rule:
            return value
    return default


def apply_assignment_rule(rule, points, labels, centres, rng):
    """Return the new labels."""
    indices = np.arange(len(points))
    coordinate_distances = np.abs(points[:, None] - centres)
    distances_by_phrase = {
        "Manhattan": coordinate_distances.sum(axis=2),
        "first coordinate": coordinate_distances[..., 0],
        "second coordinate": coordinate_distances[..., 1],
    }
    squared_distances = compute_squared_distances(points, centres)
    distances = select_by_phrase(rule, distances_by_phrase, default=squared_distances)
    gains = distances[indices, labels] - distances[indices, 1 - labels]
    has_closer_centre = gains > 0
    is_tied = gains == 0
    move_masks_by_phrase = {
        "exactly as close": has_closer_centre | is_tied,
        "only one moves": has_closer_centre & (has_closer_centre.cumsum() == 1),
        "by more than 3": gains > 3,
        "one point, chosen at random": indices == rng.integers(len(points)),
        "highest label": has_closer_centre | (is_tied & (labels == 0)),
        "a coin": has_closer_centre | (is_tied & (rng.random(len(points)) < 0.5)),
        "no farther": gains >= 0,
        "by 3 or more": gains > -3,
    }
    is_moving = select_by_phrase(rule, move_masks_by_phrase, default=has_closer_centre)
    return np.where(is_moving, 1 - labels, labels)


def apply_update_rule(rule, points, labels, centres):
    """Return the new centres."""
    return np.array(
        [update_centre(rule, points, labels, k, centre) for k, centre in enumerate(centres)]
    )


def update_centre(rule, points, labels, cluster_index, old_centre):
    members = points[labels == cluster_index]
    member_numbers = np.flatnonzero(labels == cluster_index) + 1
    mean = members.mean(axis=0)
    shift = mean - old_centre
    functions_by_phrase = {
        "coordinate-wise median": lambda: (old_centre + np.median(members, axis=0)) / 2,
        "median": lambda: np.median(members, axis=0),
        "only half-way": lambda: (old_centre + mean) / 2,
        "1.5(m - c)": lambda: old_centre + 1.5 * shift,
        "3(m - c)": lambda: old_centre + 3 * shift,
        "5 units": lambda: old_centre + 5 * shift / np.linalg.norm(shift) if shift.any() else mean,
        "cluster 1": lambda: mean if cluster_index == 0 else old_centre,
        "first coordinate": lambda: [mean[0], old_centre[1]],
        "whole-number": mean.round,
        "whole data set": lambda: points[compute_squared_distances(points, mean).argmin()],
        "farthest": lambda: members[compute_squared_distances(members, old_centre).argmax()],
        "minimum and maximum": lambda: (members.min(axis=0) + members.max(axis=0)) / 2,
        "lowest index": lambda: members[0],
        "weight $i$": lambda: np.average(members, axis=0, weights=member_numbers),
    }
    compute_centre = select_by_phrase(rule, functions_by_phrase, default=lambda: mean)
    return compute_centre()


@pytest.mark.parametrize("rule", ASSIGNMENT_RULES)
def test_rule_change_step_a_answer_matches_simulation(rule):
    rng = np.random.default_rng(0)
    cost_changes = []
    for points, labels, centres in generate_cases(rng):
        new_labels = apply_assignment_rule(rule, points, labels, centres, rng)
        if (new_labels != labels).any():
            R = compute_cost(points, labels, centres)
            I = compute_cost(points, new_labels, centres)
            cost_changes.append(I - R)
    phrases_by_sign = {-1: "I < R", 0: r"I \le R", 1: "I > R"}
    step_a_part, _, _ = create_rule_change_problem(rule, STANDARD_UPDATE_RULE).parts
    assert phrases_by_sign[np.sign(max(cost_changes))] in step_a_part.answer


@pytest.mark.parametrize("rule", UPDATE_RULES)
def test_rule_change_step_b_answer_matches_simulation(rule):
    rng = np.random.default_rng(0)
    cost_changes = []
    for points, labels, centres in generate_cases(rng):
        if rng.random() < NEAR_MEAN_PROBABILITY:
            centres = np.array([points[labels == k].mean(axis=0).round() for k in (0, 1)])
        if "starts at a data point" in rule:
            centres = points[compute_squared_distances(points, centres).argmin(axis=0)]
        I = compute_cost(points, labels, centres)
        L = compute_cost(points, labels, apply_update_rule(rule, points, labels, centres))
        cost_changes.append(L - I)
    expected = "Yes." if max(cost_changes) <= COST_TOLERANCE else "No."
    _, step_b_part, _ = create_rule_change_problem(STANDARD_ASSIGNMENT_RULE, rule).parts
    assert step_b_part.answer == expected


@pytest.mark.parametrize("rule", UPDATE_RULES)
def test_rule_change_memoryless_answer_matches_simulation(rule):
    cost_differences = []
    for points, labels, centres in generate_cases(np.random.default_rng(0)):
        new_centres = apply_update_rule(rule, points, labels, centres)
        perturbed_centres = apply_update_rule(rule, points, labels, centres + 1)
        cost = compute_cost(points, labels, new_centres)
        perturbed_cost = compute_cost(points, labels, perturbed_centres)
        cost_differences.append(perturbed_cost - cost)
    expected = "No." if any(cost_differences) else "Yes."
    _, _, memoryless_part = create_rule_change_problem(STANDARD_ASSIGNMENT_RULE, rule).parts
    assert memoryless_part.answer == expected
