"""The numbers and claims in chapters/other-distances.md."""

import numpy as np
import pytest
from helpers.book import get_caption, get_cell_outputs
from helpers.prose import assert_page_contains, format_point, format_sum
from helpers.reference import compute_l1_distance, compute_means, compute_medians, to_exact_rows
from helpers.running_example import POINTS, format_named_point

from lloydlab import Run, lloyd

PAGE = "other-distances"
# Indices among the page's figures.
OUTLIER_FIGURE = 2
HARDENING_FIGURE = 3

OUTLIER_POSITIONS = range(14, 61, 2)  # the values of the figure's slider


def compute_centre_and_l1_distances(points, compute_centres):
    """Treat `points` as one cluster, with the centre that `compute_centres` gives."""
    centre = compute_centres(points, [0] * len(points))[0]
    return centre, [compute_l1_distance(point, centre) for point in points]


def get_outlier_description(position):
    return get_caption(PAGE, OUTLIER_FIGURE, position).description


def get_em_and_kmeans_means(sigma):
    """Parse the two pairs of means in the hardening figure's caption."""
    em_text, kmeans_text = get_caption(PAGE, HARDENING_FIGURE, sigma).numbers.values()
    em_means = [float(mean) for mean in em_text.split(" and ")]
    kmeans_means = [float(mean) for mean in kmeans_text.split(" and ")]
    return em_means, kmeans_means


def test_other_distances_mismatched_centre_increases_cost():
    (run,) = get_cell_outputs(PAGE, Run)
    first_round = run.rounds[0]
    assert first_round.I < first_round.R < first_round.L


def test_other_distances_outlier_is_singleton_from_stated_position():
    singleton_positions = [
        position
        for position in OUTLIER_POSITIONS
        if "has 1 point" in get_outlier_description(position)
    ]
    threshold = singleton_positions[0]
    assert singleton_positions == [
        position for position in OUTLIER_POSITIONS if position >= threshold
    ]
    assert_page_contains(PAGE, f"from {threshold} on")
    assert "1 point under K-means and 5 under" in get_outlier_description(60)


def test_other_distances_k_medians_with_outlier_stops_at_local_minimum():
    points = [0, 1, 2, 3, 10, 11, 12, 13, 60]
    balanced_run = lloyd(points, 2, labels=[0, 0, 0, 0, 1, 1, 1, 1, 1], distance="l1")
    singleton_run = lloyd(points, 2, labels=[0, 0, 0, 0, 0, 0, 0, 0, 1], distance="l1")
    assert balanced_run.rounds == []
    assert balanced_run.cost > singleton_run.cost


def test_other_distances_em_matches_kmeans_at_small_sigma():
    em_means, kmeans_means = get_em_and_kmeans_means(sigma=0.1)
    assert em_means == pytest.approx(kmeans_means, abs=0.02)


def test_other_distances_em_means_coincide_at_large_sigma():
    em_means, _ = get_em_and_kmeans_means(sigma=2.5)
    assert np.ptp(em_means) < 0.01


def test_other_distances_text_compares_median_and_mean_in_plane():
    cluster = POINTS[:3]
    median, median_distances = compute_centre_and_l1_distances(cluster, compute_medians)
    mean, mean_distances = compute_centre_and_l1_distances(cluster, compute_means)
    assert_page_contains(
        PAGE,
        ", ".join(format_named_point(index) for index in range(len(cluster))),
        f"median is {format_point(median)}, which costs {format_sum(median_distances)}",
        f"mean {format_point(mean)} would cost {format_sum(mean_distances)}",
    )


def test_other_distances_text_compares_median_and_mean_on_line():
    cluster = to_exact_rows([0, 0, 0, 1])
    _, median_distances = compute_centre_and_l1_distances(cluster, compute_medians)
    (mean,), mean_distances = compute_centre_and_l1_distances(cluster, compute_means)
    assert_page_contains(
        PAGE,
        f"costs {sum(median_distances)}. The mean {mean}",
        f"costs 3 × {mean} + {mean_distances[3]} = {sum(mean_distances)}",
    )


def test_other_distances_reversed_kl_minimizer_matches_grid_search():
    centres = np.linspace(1, 4, 301)
    costs = sum(centres * np.log(centres / x) - centres + x for x in (1, 4))
    assert_page_contains(PAGE, f"positive at c = {centres[costs.argmin()]:g}")
