"""The worked numbers in chapters/rectangle.md, for a rectangle of width w and height 1."""

from fractions import Fraction

import pytest
from helpers.book import get_caption
from helpers.prose import assert_page_contains, assert_question_contains, format_point
from helpers.reference import (
    compute_cost,
    compute_means,
    compute_squared_distance,
    enumerate_partitions,
    reassign_labels,
    run_from_clusters,
    run_lloyd,
    to_exact_rows,
)

PAGE = "rectangle"
STUCK_AND_BEST_FIGURE = 0  # its controls are the width and K

# Labels for the corners that `create_corners` returns.
LEFT_RIGHT = [0, 0, 1, 1]
BOTTOM_TOP = [0, 1, 0, 1]
THREE_AND_ONE = [0, 0, 0, 1]


def create_corners(width):
    return to_exact_rows([(0, 0), (0, 1), (width, 0), (width, 1)])


def compute_first_corner_distances(corners):
    """Return the squared distances to the corner's own mean and to the other, in BOTTOM_TOP."""
    means = compute_means(corners, BOTTOM_TOP)
    return [compute_squared_distance(corners[0], mean) for mean in means.values()]


# The chapter's main example.
CORNERS = create_corners(4)
LOCAL_MINIMUM = compute_cost(CORNERS, BOTTOM_TOP)
GLOBAL_MINIMUM = compute_cost(CORNERS, LEFT_RIGHT)
OWN_DISTANCE, OTHER_DISTANCE = compute_first_corner_distances(CORNERS)

# The labels, the table's row, the cost that the row states, and its condition for a fixed point.
FIXED_POINT_ROWS = [
    (LEFT_RIGHT, "left, right | 1 | always", lambda w: 1, lambda w: True),
    (BOTTOM_TOP, "bottom, top | w^2 | always", lambda w: w**2, lambda w: True),
    ([0, 1, 1, 0], "diagonals | w^2 + 1 | always", lambda w: w**2 + 1, lambda w: True),
    (
        THREE_AND_ONE,
        r"three and one | \frac{2}{3}(w^2 + 1) | \frac{1}{2} \le w^2 \le 2",
        lambda w: Fraction(2, 3) * (w**2 + 1),
        lambda w: Fraction(1, 2) <= w**2 <= 2,
    ),
    (
        [0, 0, 1, 2],
        r"pair | \frac{1}{2} | w \ge \frac{1}{2}",
        lambda w: Fraction(1, 2),
        lambda w: w >= Fraction(1, 2),
    ),
    ([0, 1, 0, 2], r"pair | \frac{1}{2} w^2 | w \le 2", lambda w: w**2 / 2, lambda w: w <= 2),
    (
        [0, 1, 2, 0],
        r"pair | \frac{1}{2}(w^2 + 1) | \frac{1}{3} \le w^2 \le 3",
        lambda w: (w**2 + 1) / 2,
        lambda w: Fraction(1, 3) <= w**2 <= 3,
    ),
    ([0, 0, 0, 0], "K = 1 the cost is w^2 + 1", lambda w: w**2 + 1, lambda w: True),
]
# Widths on both sides of each threshold in the table: 1/2, 1/√3, 1/√2, √2, √3 and 2.
WIDTHS_IN_HUNDREDTHS = [25, 49, 50, 57, 58, 70, 71, 100, 141, 142, 173, 174, 200, 201, 400]


@pytest.mark.parametrize("labels, row_text, cost_formula, is_fixed_point", FIXED_POINT_ROWS)
def test_rectangle_fixed_point_table_matches_reference(
    labels, row_text, cost_formula, is_fixed_point
):
    assert_page_contains(PAGE, row_text)
    for hundredths in WIDTHS_IN_HUNDREDTHS:
        width = Fraction(hundredths, 100)
        corners = create_corners(width)
        new_labels = reassign_labels(corners, labels, compute_means(corners, labels))
        assert compute_cost(corners, labels) == cost_formula(width)
        assert (new_labels == labels) == is_fixed_point(width)


def test_rectangle_initial_caption_matches_reference():
    caption = get_caption(PAGE, STUCK_AND_BEST_FIGURE)
    assert caption.numbers == {
        "stuck F": LOCAL_MINIMUM,
        "best F": GLOBAL_MINIMUM,
        "ratio": LOCAL_MINIMUM / GLOBAL_MINIMUM,
    }
    assert (
        f"{OWN_DISTANCE} to its own mean and {OTHER_DISTANCE} to the other" in caption.description
    )


@pytest.mark.parametrize(
    "width, phrase", [(1, "three against one"), (0.5, "stop at left against right")]
)
def test_rectangle_caption_names_local_minimum_at_other_widths(width, phrase):
    k = 2
    assert phrase in get_caption(PAGE, STUCK_AND_BEST_FIGURE, width, k).description


def test_rectangle_stuck_question_states_cost_ratio():
    assert_question_contains(PAGE, "stuck", f"costs {LOCAL_MINIMUM / GLOBAL_MINIMUM} times as much")


def test_rectangle_text_states_local_and_global_minimum():
    bottom_mean, top_mean = map(format_point, compute_means(CORNERS, BOTTOM_TOP).values())
    assert_page_contains(
        PAGE,
        f"F = 4 × {GLOBAL_MINIMUM / 4} = {GLOBAL_MINIMUM}",
        f"means are {bottom_mean} and {top_mean}",
        f"F = 4 × {OWN_DISTANCE} = {LOCAL_MINIMUM}",
        f"own mean, {bottom_mean}, is {OWN_DISTANCE}",
        f"other mean, {top_mean}, is {OWN_DISTANCE} + 1 = {OTHER_DISTANCE}",
    )


def test_rectangle_text_states_cost_change_of_single_move():
    new_cost = compute_cost(CORNERS, THREE_AND_ONE)
    assert_page_contains(
        PAGE,
        f"D_a = {OWN_DISTANCE} and D_b = {OTHER_DISTANCE}",
        f"× {OTHER_DISTANCE} - 2 × {OWN_DISTANCE} = {new_cost - LOCAL_MINIMUM}",
        f"from {LOCAL_MINIMUM} to {new_cost}",
    )


def test_rectangle_single_move_formulas_match_reference():
    assert_page_contains(PAGE, r"\tfrac{2 - w^2}{3}", "(2w^2 - 1)/3")
    for w in (Fraction(1, 2), Fraction(3)):
        corners = create_corners(w)
        new_cost = compute_cost(corners, THREE_AND_ONE)
        assert new_cost - compute_cost(corners, BOTTOM_TOP) == (2 - w**2) / 3
        assert new_cost - compute_cost(corners, LEFT_RIGHT) == (2 * w**2 - 1) / 3


def test_rectangle_text_states_probability_of_local_minimum():
    final_costs = []
    for initial_labels in enumerate_partitions(4, 2):
        label_history, _ = run_lloyd(CORNERS, 2, initial_labels)
        final_costs.append(compute_cost(CORNERS, label_history[-1]))
    max_cost = max(final_costs)
    max_cost_probability = Fraction(final_costs.count(max_cost), len(final_costs))

    partition_probability = Fraction(final_costs.count(LOCAL_MINIMUM), len(final_costs))
    # From two corners, the run ends at BOTTOM_TOP if they share a short side, of length 1.
    forgy_probability = Fraction(1, 3)
    total_squared_distance = sum(compute_squared_distance(CORNERS[0], corner) for corner in CORNERS)
    kmeans_plusplus_probability = 1 / total_squared_distance
    assert_page_contains(
        PAGE,
        f"probability {partition_probability} from a random partition, "
        f"{forgy_probability} from Forgy",
        f"about {float(partition_probability):.0%}, {float(forgy_probability):.0%} "
        f"and {float(kmeans_plusplus_probability):.0%}",
        f"further {max_cost_probability} chance",
        f"where F = {max_cost}",
    )


def test_rectangle_ratio_exercise_matches_reference():
    corners = create_corners(10)
    own_distance, other_distance = compute_first_corner_distances(corners)
    assert_page_contains(
        PAGE,
        f"w^2 = {compute_cost(corners, BOTTOM_TOP)}, so w = 10",
        f"are {own_distance} to its own mean and {other_distance} to",
    )


def test_rectangle_three_and_one_distance_formulas_match_reference():
    assert_page_contains(
        PAGE, "short side | (4w^2 + 1)/9", "long side | (w^2 + 4)/9", "no side | (w^2 + 1)/9"
    )
    w = 3
    corners = create_corners(w)
    mean = compute_means(corners, THREE_AND_ONE)[0]
    assert compute_squared_distance(corners[2], mean) == Fraction(4 * w**2 + 1, 9)
    assert compute_squared_distance(corners[1], mean) == Fraction(w**2 + 4, 9)
    assert compute_squared_distance(corners[0], mean) == Fraction(w**2 + 1, 9)


def test_rectangle_tied_fixed_point_matches_reference():
    run = run_from_clusters([[0, 2], [3]])
    assert run.round_costs == []
    means, _ = run.states[0]
    assert_page_contains(PAGE, f"means are {means[0]} and {means[1]}", f"and G = {run.cost}.")
