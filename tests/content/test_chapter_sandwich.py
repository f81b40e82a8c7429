"""The worked numbers in chapters/sandwich.md, and the figure of R, I and L in summary.md."""

import pytest
from helpers.book import execute_page, get_caption
from helpers.prose import (
    assert_page_contains,
    assert_question_contains,
    format_point,
    format_sum,
    format_terms,
    get_correct_answer,
)
from helpers.reference import run_from_clusters
from helpers.running_example import (
    I_TERMS,
    L_TERMS,
    LABELS,
    MEANS,
    MOVED_INDICES,
    POINTS,
    R_TERMS,
    SQUARED_MEAN_SHIFTS,
    compute_cost_terms,
    format_members,
    get_member_indices,
)

PAGE = "sandwich"
# Indices among the page's figures.
THREE_SUMS_FIGURE = 0
STEP_A_FIGURE = 1
STEP_B_FIGURE = 2
REGROUPING_FIGURE = 3

OLD_MEANS = MEANS[0]
NEW_MEANS = MEANS[1]


def select_cluster_terms(terms, k):
    """Return the terms of the points that are in cluster `k` after the first round."""
    return [terms[index] for index in get_member_indices(t=1, k=k)]


def test_sandwich_cells_compute_reference_labels():
    namespace, _, _ = execute_page(PAGE)
    assert namespace["after"].tolist() == LABELS[1]


@pytest.mark.parametrize(
    "labels_time, means_time, symbol", [(0, 0, "R"), (1, 0, "I"), (1, 1, "L"), (0, 1, "?")]
)
def test_sandwich_three_sums_caption_matches_reference(labels_time, means_time, symbol):
    caption = get_caption(PAGE, THREE_SUMS_FIGURE, labels_time, means_time)
    assert caption.numbers == {symbol: format_sum(compute_cost_terms(labels_time, means_time))}


def test_summary_caption_matches_reference():
    expected = {"R": format_sum(R_TERMS), "I": format_sum(I_TERMS), "L": format_sum(L_TERMS)}
    assert get_caption("summary", 0).numbers == expected


def test_sandwich_step_a_caption_matches_reference():
    for index in range(len(POINTS)):
        caption = get_caption(PAGE, STEP_A_FIGURE, index)
        assert list(caption.numbers.values()) == [R_TERMS[index], I_TERMS[index]]


@pytest.mark.parametrize("k", [0, 1])
def test_sandwich_step_b_caption_and_text_match_reference(k):
    old_mean_cost = sum(select_cluster_terms(I_TERMS, k))
    spread = sum(select_cluster_terms(L_TERMS, k))
    penalty = len(get_member_indices(t=1, k=k)) * SQUARED_MEAN_SHIFTS[k]
    caption = get_caption(PAGE, STEP_B_FIGURE, k)
    assert list(caption.numbers.values()) == [old_mean_cost, spread, penalty]
    assert_page_contains(PAGE, f"luster {k + 1} has {old_mean_cost} = {spread} + {penalty}")


def test_sandwich_regrouping_caption_matches_reference():
    cluster_sums = [f"({format_terms(select_cluster_terms(I_TERMS, k))})" for k in range(2)]
    add_by_cluster = True
    caption = get_caption(PAGE, REGROUPING_FIGURE, add_by_cluster)
    assert caption.numbers == {"I": f"{format_terms(cluster_sums)} = {sum(I_TERMS)}"}


def test_sandwich_text_states_first_round():
    for terms in (R_TERMS, I_TERMS, L_TERMS):
        assert_page_contains(PAGE, f"&& = {sum(terms)}")
    for index in MOVED_INDICES:
        assert_page_contains(PAGE, f"x_{index + 1} falls from {R_TERMS[index]} to {I_TERMS[index]}")
    assert_page_contains(
        PAGE,
        f"x_2 rises from {I_TERMS[1]} to {L_TERMS[1]}",
        f"cluster 1 is {format_members(t=1, k=0)}",
        rf"z_6^{{t+1}} = {LABELS[1][5] + 1}. "
        rf"So it is measured to \mu_1^t = {format_point(OLD_MEANS[0])}",
    )


def test_sandwich_x6_question_matches_reference():
    new_label = LABELS[1][5]
    assert get_correct_answer(PAGE, "x6-in-i") == format_point(OLD_MEANS[new_label])
    assert_question_contains(
        PAGE,
        "x6-in-i",
        f"{format_point(OLD_MEANS[1])} That is the old",
        f"{format_point(NEW_MEANS[0])} That is the new",
    )


def test_sandwich_which_v_question_matches_reference():
    assert get_correct_answer(PAGE, "which-v") == f"the old mean, {format_point(OLD_MEANS[0])}"
    assert_question_contains(
        PAGE,
        "which-v",
        f"the new mean, {format_point(NEW_MEANS[0])}",
        f"{format_point(OLD_MEANS[1])}, which",
    )


def test_sandwich_second_round_exercise_matches_reference():
    r_terms = L_TERMS  # a round starts at the cost with which the previous round ended
    i_terms = compute_cost_terms(labels_time=2, means_time=1)
    l_terms = compute_cost_terms(labels_time=2, means_time=2)
    for means in MEANS[1:]:
        assert_page_contains(
            PAGE, f"means are {format_point(means[0])} and {format_point(means[1])}"
        )
    for index, (r_term, i_term) in enumerate(zip(r_terms, i_terms, strict=True)):
        if r_term != i_term:
            assert_page_contains(PAGE, f"x_{index + 1} falls from {r_term} to {i_term}")
    assert_page_contains(
        PAGE,
        ", ".join(map(format_point, POINTS)),
        f"R = {sum(r_terms)}, the L",
        f"So I = {sum(i_terms)}",
        f"L = {format_sum(l_terms)}",
    )


def test_sandwich_equality_in_step_b_exercise_matches_reference():
    ((R, I, L),) = run_from_clusters([[-1], [-1, 0, 1], [1]]).round_costs
    assert_page_contains(PAGE, f"and R = {R}.", f"its mean: I = {I}", f"so L = {L} too")
