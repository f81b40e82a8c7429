"""The numbers and claims in chapters/edge-cases.md."""

import re

import numpy as np
from helpers.book import execute_page, get_cell_outputs, read_page_source
from helpers.prose import assert_page_contains, format_point
from helpers.reference import run_from_clusters

from lloydlab import Run, lloyd, slow_instance

PAGE = "edge-cases"


def test_edge_cases_naive_loop_cycles_after_cluster_empties():
    _, _, stdout = execute_page(PAGE)
    lines = stdout.splitlines()
    assert lines[2:4] == lines[4:6]


def test_edge_cases_text_states_mean_of_emptied_cluster():
    initial_means, _ = run_from_clusters([[0], [1, 4], [5]]).states[0]
    assert_page_contains(PAGE, f"middle mean is {float(initial_means[1])}")


def test_edge_cases_only_moving_on_ties_cycles():
    namespace, _, _ = execute_page(PAGE)
    move_run, lowest_run, stay_run = namespace["tie_runs"].values()
    assert move_run.period == 2
    assert "cycle" in repr(move_run)
    assert lowest_run.converged
    assert stay_run.rounds == []
    first_mean, second_mean = map(format_point, move_run.start.centres.positions)
    assert_page_contains(PAGE, f"means {first_mean} and {second_mean}")


def test_edge_cases_duplicate_points_leave_one_cluster_empty():
    duplicates_run, _, _ = get_cell_outputs(PAGE, Run)
    assert duplicates_run.cost == 0
    assert len(duplicates_run.empty) == 1


def test_edge_cases_expanded_distance_formula_cycles_through_cancellation():
    _, expanded_formula_run, default_run = get_cell_outputs(PAGE, Run)
    assert expanded_formula_run.period == 2
    assert min(round_.I for round_ in expanded_formula_run.rounds) < 0
    assert default_run.converged
    assert_page_contains(PAGE, f"{np.spacing(1e18):g} apart")


def test_edge_cases_tie_rule_exercise_matches_reference():
    clusters = [[0], [2, 6]]
    stay_run = run_from_clusters(clusters, ties="stay")
    lowest_run = run_from_clusters(clusters, ties="lowest")
    means, _ = stay_run.states[0]
    _, I, _ = lowest_run.round_costs[0]
    assert_page_contains(
        PAGE,
        f"means are {means[0]} and {means[1]}",
        f"over at F = {stay_run.cost}",
        f"stop at F = {lowest_run.cost}. That round has I = R = {I}",
    )


def test_edge_cases_rounding_hides_cost_decrease_with_five_gadgets():
    points, weights, labels, k = slow_instance(5)
    run = lloyd(points, k, labels=labels, weights=weights)
    assert any(round_.L >= round_.R for round_ in run.rounds)
    assert_page_contains(PAGE, "with five gadgets")


def test_edge_cases_centring_changes_round_count_with_ten_gadgets():
    m = 10
    exact_round_count = 2 ** (m + 3) - 10  # the formula in how-many-rounds.md
    points, weights, labels, k = slow_instance(m)
    run = lloyd(points - points.mean(axis=0), k, labels=labels, weights=weights)
    assert len(run.rounds) != exact_round_count
    assert_page_contains(PAGE, "With ten gadgets")


def test_edge_cases_moving_third_cloud_empties_a_cluster():
    third_centre = int(re.search(r"third cloud from 8 to (\d+)", read_page_source(PAGE))[1])
    rng = np.random.default_rng(0)
    points = np.vstack([rng.normal(centre, 1.0, (100, 10)) for centre in (0, 4, third_centre)])
    run = lloyd(points, 3, labels=rng.integers(3, size=300))
    assert any(round_.reseeded for round_ in run.rounds)
