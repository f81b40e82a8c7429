"""The worked numbers in chapters/fact-1.md, and in the exercise on Fact 1 in practice.md."""

from helpers.book import get_caption
from helpers.prose import (
    assert_page_contains,
    assert_question_contains,
    format_point,
    format_sum,
    get_correct_answer,
)
from helpers.reference import compute_means, compute_squared_distance, to_exact_rows
from helpers.running_example import MEANS, POINTS, R_TERMS, format_named_point

PAGE = "fact-1"
# Indices among the page's figures.
RIVAL_CENTRE_FIGURE = 0
HEAD_TO_TAIL_FIGURE = 1

# The chapter uses the running example's first cluster, and compares its mean with the centre V.
CLUSTER = POINTS[:3]
MEAN = MEANS[0][0]
SPREAD_TERMS = R_TERMS[:3]
SPREAD = sum(SPREAD_TERMS)
V = (5, 7)
SQUARED_OFFSET = compute_squared_distance(V, MEAN)
PENALTY = len(CLUSTER) * SQUARED_OFFSET
DIFFERENCES = [(x - MEAN[0], y - MEAN[1]) for x, y in CLUSTER]


def compute_distances(points, centre):
    return [compute_squared_distance(point, centre) for point in points]


def compute_J(centre):
    return sum(compute_distances(CLUSTER, centre))


def test_fact_1_text_states_cluster_and_spread():
    first, second, third = map(format_point, DIFFERENCES)
    assert_page_contains(
        PAGE,
        *(format_named_point(index) for index in range(len(CLUSTER))),
        f"with mean {format_point(MEAN)}",
        f"{first}, {second} and {third}",
        f"spread: {format_sum(SPREAD_TERMS)}",
    )


def test_fact_1_text_decomposes_cost_into_spread_and_penalty():
    squared_offsets = [(V[axis] - MEAN[axis]) ** 2 for axis in range(2)]
    assert_page_contains(
        PAGE,
        f"v = {format_point(V)}.",
        f"J(v) = {format_sum(compute_distances(CLUSTER, V))}",
        f"from {format_point(MEAN)} to {format_point(V)}",
        format_sum(squared_offsets),
        f"3 × {SQUARED_OFFSET} = {PENALTY}",
        format_sum([SPREAD, PENALTY]),
    )


def test_fact_1_rival_centre_caption_matches_reference():
    caption = get_caption(PAGE, RIVAL_CENTRE_FIGURE, *V)
    assert caption.numbers == {"J(v)": compute_J(V), "spread": SPREAD, "penalty": PENALTY}


def test_fact_1_differences_sum_to_zero_in_question_and_caption():
    total = [sum(coordinates) for coordinates in zip(*DIFFERENCES, strict=True)]
    assert get_correct_answer(PAGE, "differences") == format_point(total)
    caption = get_caption(PAGE, HEAD_TO_TAIL_FIGURE)
    assert caption.format_equations() == ["(1, −1) + (1, 2) + (−2, −1) = (0, 0)"]


def test_fact_1_doubling_question_matches_reference():
    farther_v = tuple(2 * V[axis] - MEAN[axis] for axis in range(2))
    assert compute_J(farther_v) - SPREAD == 4 * PENALTY
    assert "four times" in get_correct_answer(PAGE, "twice-as-far")


def test_fact_1_penalty_question_matches_reference():
    assert get_correct_answer(PAGE, "penalty") == str(compute_J(V))
    assert_question_contains(
        PAGE,
        "penalty",
        f"{SPREAD + SQUARED_OFFSET} That adds {SQUARED_OFFSET} once",
        f"{PENALTY} That is the pen",
    )


def test_fact_1_level_set_exercise_matches_reference():
    radius = 2
    cost_on_circle = compute_J((MEAN[0] + radius, MEAN[1]))
    assert_page_contains(
        PAGE,
        f"have J(v) = {cost_on_circle}?",
        f"need {SPREAD} + 3",
        f"radius {radius} around {format_point(MEAN)}",
    )


def test_practice_fact_1_exercise_matches_reference():
    points = to_exact_rows([(0, 0), (2, 0), (1, 3)])
    v = (0, 0)
    mean = compute_means(points, [0, 0, 0])[0]
    distances_to_v = compute_distances(points, v)
    squared_offset = compute_squared_distance(mean, v)
    assert_page_contains(
        "practice",
        f"mean is {format_point(mean)}",
        f"spread is {format_sum(compute_distances(points, mean))}",
        f"3 × {squared_offset} = {3 * squared_offset}, which makes {sum(distances_to_v)}",
        f"Directly, {format_sum(distances_to_v)}",
    )
