"""The worked numbers in chapters/lloyd.md."""

import numpy as np
from helpers.book import execute_page
from helpers.prose import (
    assert_page_contains,
    assert_question_contains,
    format_point,
    format_set,
    format_sum,
    get_correct_answer,
)
from helpers.reference import (
    compute_cost,
    compute_squared_distance,
    run_from_clusters,
    to_exact_rows,
)
from helpers.running_example import (
    I_TERMS,
    LABELS,
    MEANS,
    MOVED_INDICES,
    POINTS,
    R_TERMS,
    ROUND_COSTS,
    format_members,
    format_named_point,
)
from sklearn.cluster import KMeans

from lloydlab import lloyd

PAGE = "lloyd"


def test_lloyd_cells_use_running_example():
    namespace, _, _ = execute_page(PAGE)
    assert to_exact_rows(namespace["x"]) == POINTS


def test_lloyd_text_states_initial_partition_and_cost():
    point = POINTS[0]
    mean = MEANS[0][0]
    assert_page_contains(
        PAGE,
        *(format_named_point(index) for index in range(len(POINTS))),
        rf"its mean, \mu_1 = {format_point(MEANS[0][0])}",
        rf"Its mean is \mu_2 = {format_point(MEANS[0][1])}",
        f"({point[0]} - {mean[0]})^2 + ({point[1]} - {mean[1]})^2 = {R_TERMS[0]}",
        f"add up to F = {sum(R_TERMS)}",
        format_point(label + 1 for label in LABELS[0]),
    )


def test_lloyd_table_lists_distances_to_initial_means():
    for k, mean in MEANS[0].items():
        cells = [str(compute_squared_distance(point, mean)) for point in POINTS]
        assert_page_contains(PAGE, rf"| \mu_{k + 1} | " + " | ".join(cells))


def test_lloyd_text_states_first_round_and_final_cost():
    assert len(ROUND_COSTS) == 2
    assert_page_contains(
        PAGE,
        f"now {format_members(t=1, k=0)}, and cluster 2 is {format_members(t=1, k=1)}",
        f"get {format_point(MEANS[1][0])} and {format_point(MEANS[1][1])}",
        f"stops, at F = {compute_cost(POINTS, LABELS[-1])}",
    )


def test_lloyd_squared_distance_question_matches_reference():
    dx = POINTS[3][0] - MEANS[0][0][0]
    dy = POINTS[3][1] - MEANS[0][0][1]
    assert get_correct_answer(PAGE, "squared-distance") == str(dx**2 + dy**2)
    assert_question_contains(PAGE, "squared-distance", f"That is {dx} + {dy}.")


def test_lloyd_who_moves_question_matches_reference():
    moved_names = [f"x_{index + 1}" for index in MOVED_INDICES]
    assert get_correct_answer(PAGE, "who-moves") == " and ".join(moved_names)
    feedback = f"x_1 has {R_TERMS[0]} to its own mean, and only {I_TERMS[0]} to"
    assert_question_contains(PAGE, "who-moves", feedback)


def test_lloyd_double_subscript_question_matches_reference():
    assert get_correct_answer(PAGE, "double-subscript") == rf"\mu_{LABELS[0][5] + 1}"


def test_lloyd_one_dimensional_exercise_matches_reference():
    run = run_from_clusters([[0], [2, 3, 10, 12]])
    assert len(run.round_costs) == 1
    (old_means, _), (new_means, cluster_costs) = run.states
    assert_page_contains(
        PAGE,
        f"means are {old_means[0]} and {old_means[1]}",
        f"between them, at {sum(old_means) / 2}",
        f"with means {new_means[0]} and {new_means[1]}",
        f"F = {format_sum(cluster_costs)}",
    )


def test_lloyd_example_from_centres_matches_reference():
    points = [1, 3, 8, 10]
    centres = [1, 3]
    nearest_centres = [min(centres, key=lambda centre: abs(centre - point)) for point in points]
    clusters = [np.compress(np.equal(nearest_centres, centre), points) for centre in centres]
    run = run_from_clusters([cluster.tolist() for cluster in clusters])
    (first_means, _), (second_means, _) = run.states
    assert_page_contains(
        PAGE,
        f"For {str(points)[1:-1]} with the centres {centres[0]} and {centres[1]}",
        f"{format_set(clusters[0])}, {format_set(clusters[1])}, with means "
        f"{first_means[0]} and {first_means[1]}",
        f"shift to {second_means[0]} and {second_means[1]}",
        f"stops, at F = {run.cost}",
    )


def test_lloyd_text_compares_round_count_with_scikit_learn():
    namespace = execute_page("playground").namespace
    points = np.array(namespace["points"], float)
    centres = np.array(namespace["centres"], float)
    round_count = len(lloyd(points, len(centres), centres=centres).rounds)
    iteration_count = KMeans(len(centres), init=centres).fit(points).n_iter_
    assert iteration_count == round_count + 2
    assert_page_contains(PAGE, f"we count {round_count} rounds and `n_iter_` is {iteration_count}")
