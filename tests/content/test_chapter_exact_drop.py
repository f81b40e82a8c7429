"""The worked numbers in chapters/exact-drop.md, where A = R - I and B = I - L."""

from itertools import pairwise

from helpers.book import execute_page
from helpers.prose import assert_page_contains, format_point
from helpers.reference import run_from_clusters
from helpers.running_example import I_TERMS, L_TERMS, MEANS, R_TERMS, SQUARED_MEAN_SHIFTS

PAGE = "exact-drop"


def test_exact_drop_text_states_both_gains_of_first_round():
    A = sum(R_TERMS) - sum(I_TERMS)
    B = sum(I_TERMS) - sum(L_TERMS)
    assert_page_contains(
        PAGE,
        f"x_1 falls from {R_TERMS[0]} to {I_TERMS[0]}",
        f"x_6 falls from {R_TERMS[5]} to {I_TERMS[5]}",
        f"A = ({R_TERMS[0]} - {I_TERMS[0]}) + ({R_TERMS[5]} - {I_TERMS[5]}) = {A}",
        f"from {format_point(MEANS[0][0])} to {format_point(MEANS[1][0])}",
        f"from {format_point(MEANS[0][1])} to {format_point(MEANS[1][1])}",
        f"B = 3 × {SQUARED_MEAN_SHIFTS[0]} + 3 × {SQUARED_MEAN_SHIFTS[1]} = {B}",
        f"A + B = {A + B}",
        f"R - L = {sum(R_TERMS)} - {sum(L_TERMS)}",
    )


def test_exact_drop_run_has_drop_more_than_twice_the_previous():
    namespace, _, _ = execute_page(PAGE)
    drops = [round_.R - round_.L for round_ in namespace["run"].rounds]
    assert any(later > 2 * earlier for earlier, later in pairwise(drops))


def test_exact_drop_one_dimensional_exercise_matches_reference():
    moved_point = 11
    run = run_from_clusters([[0, 2, 3, moved_point], [13]])
    ((R, I, L),) = run.round_costs
    (old_means, _), (new_means, _) = run.states
    shifts = [abs(old - new) for old, new in zip(old_means, new_means, strict=True)]
    distances = [(moved_point - mean) ** 2 for mean in old_means]
    assert_page_contains(
        PAGE,
        f"means are {old_means[0]} and {old_means[1]}, and R = {R}",
        f"A = {distances[0]} - {distances[1]} = {R - I}",
        f"means are {new_means[0]} and {new_means[1]}, "
        f"so they shift by {shifts[0]} and {shifts[1]}",
        f"B = 3 × {shifts[0] ** 2} + 2 × {shifts[1] ** 2} = {I - L}",
        f"L = {L}, and R - L = {R - L}",
    )
