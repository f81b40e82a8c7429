"""The worked numbers in chapters/partition-counting.md."""

import math

from helpers.book import get_caption
from helpers.prose import assert_page_contains, assert_question_contains
from helpers.reference import compute_cost, enumerate_partitions
from helpers.running_example import LABELS, POINTS

PAGE = "partition-counting"
# Indices among the page's figures.
DESCENT_FIGURE = 0
BOUNDS_FIGURE = 1

PARTITIONS = enumerate_partitions(6, 2)
VISITED_COSTS = [compute_cost(POINTS, labels) for labels in LABELS]


def test_partition_counting_descent_caption_matches_reference():
    caption = get_caption(PAGE, DESCENT_FIGURE)
    assert caption.numbers == {"F": VISITED_COSTS[0], "crossed off": f"0 of {len(PARTITIONS)}"}


def test_partition_counting_come_back_question_matches_reference():
    assert_question_contains(PAGE, "come-back", f"starts at F = {VISITED_COSTS[0]}.", "as x_1 does")
    x_1_labels = [labels[0] for labels in LABELS]
    assert x_1_labels[1] != x_1_labels[0]
    assert x_1_labels[2] == x_1_labels[0]


def test_partition_counting_text_states_visited_costs_and_global_minimum():
    min_cost = min(compute_cost(POINTS, labels) for labels in PARTITIONS)
    assert_page_contains(
        PAGE,
        r" \to ".join(map(str, VISITED_COSTS)),
        f"stopped at F = {VISITED_COSTS[-1]}, "
        f"but the lowest star, the global minimum, is at {min_cost} = {float(min_cost)}",
    )


def test_partition_counting_text_counts_partitions_of_running_example():
    assert_page_contains(
        PAGE,
        f"only {len(PARTITIONS)} dots",
        f"2^6 = {2**6} labellings",
        f"({2**6} - 2)/2 = {len(PARTITIONS)}",
    )


def test_partition_counting_stirling_number_matches_enumeration():
    partition_count = len(enumerate_partitions(5, 3))
    assert_page_contains(
        PAGE,
        f"3^5 = {3**5}",
        f"3 × 2^5 = {3 * 2**5}",
        f"S(5, 3) = ({3**5} - {3 * 2**5} + 3)/{math.factorial(3)} = {partition_count}",
        f"S(5, 3) = {partition_count} it gives {3**5 / math.factorial(3)}",
    )
    assert get_caption(PAGE, BOUNDS_FIGURE, 5, 3).numbers["S(n, K)"] == str(partition_count)
