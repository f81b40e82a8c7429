"""The distances other than the squared one, against SciPy and numpy."""

import numpy as np
import pytest
from helpers.runs import generate_grid_case, get_label_history
from scipy.spatial.distance import cdist
from scipy.special import kl_div

from lloydlab import lloyd
from lloydlab.distances import DISTANCES


def compute_reference_costs(distance, points, centres):
    if distance == "kl":
        return kl_div(points[:, None], centres).sum(axis=2)
    return cdist(points, centres, "cityblock" if distance == "l1" else "euclidean")


def compute_reference_centre(distance, members):
    if distance == "l1":
        return np.median(members, axis=0)
    if distance == "medoid":
        return members[cdist(members, members).sum(axis=1).argmin()]
    return members.mean(axis=0)


def compute_weighted_mean(points, weights):
    return np.average(points, axis=0, weights=weights)


@pytest.mark.parametrize("distance", sorted(set(DISTANCES) - {"squared"}))
@pytest.mark.parametrize("seed", range(8))
def test_distance_converges_to_optimal_labels_and_centres(distance, seed):
    rng = np.random.default_rng(seed)
    points = rng.gamma(2, size=(50, 3))
    weights = rng.integers(1, 4, 50)
    run = lloyd(points, 4, distance=distance, weights=weights, init="random-partition", seed=seed)
    assert run.converged
    assert run.rounds
    for round_ in run.rounds:
        assert round_.I < round_.R
        assert round_.L <= round_.I + 1e-12
    costs = compute_reference_costs(distance, points, run.centres)
    assert np.array_equal(run.labels, costs.argmin(axis=1))
    assert run.cost == pytest.approx(weights @ costs.min(axis=1))
    for cluster, centre in enumerate(run.centres):
        is_member = run.labels == cluster
        repeated_members = points[is_member].repeat(weights[is_member], axis=0)
        assert centre == pytest.approx(compute_reference_centre(distance, repeated_members))


def test_l1_matches_exact_mode_after_translation_and_scaling():
    for seed in range(100):
        points, k, labels, weights = generate_grid_case(seed)
        options = {"labels": labels, "weights": weights, "distance": "l1"}
        expected_history = get_label_history(lloyd(points, k, exact=True, **options))
        for transformed_points in points + 1e9, (points + 1000) / 10:
            assert get_label_history(lloyd(transformed_points, k, **options)) == expected_history


def test_kl_assigns_correctly_with_large_offset():
    run = lloyd(1e9 + np.array([0, 7, 10]), 2, labels=[0, 0, 1], distance="kl")
    assert run.labels[1] == 1


def test_kl_cost_is_accurate_across_magnitudes():
    points = [1e-20, 1, 3]
    assert lloyd(points, 1, distance="kl").cost == pytest.approx(kl_div(points, 4 / 3).sum())


def test_medoid_update_keeps_initial_centre_that_beats_every_member():
    ring = [[1, 0], [-1, 0], [0, 1], [0, -1]]
    distant_points = [[0, 9]] * 5
    run = lloyd(ring + distant_points, 2, centres=[[0, 0], [0, 0]], distance="medoid", empty="keep")
    assert run.rounds[0].L == run.rounds[0].I == 4


def test_custom_distance_may_modify_its_arguments():
    def compute_costs_in_place(points, centre):
        points -= centre
        return (points**2).sum(axis=1)

    points = np.random.default_rng(0).normal(size=(40, 2))
    run = lloyd(points, 3, distance=(compute_costs_in_place, compute_weighted_mean))
    assert run.rounds
    assert get_label_history(run) == get_label_history(lloyd(points, 3))


def test_custom_squared_distance_has_same_ties_as_built_in():
    def compute_costs(points, centre):
        return ((points - centre) ** 2).sum(axis=1)

    custom_distance = (compute_costs, compute_weighted_mean)
    assert lloyd([5.3, 5.2, 5.1], 2, labels=[0, 1, 0], distance=custom_distance).rounds == []
    for seed in range(300):
        grid, k, labels, weights = generate_grid_case(seed)
        offset = [51, -2, 1001][seed % 3]
        points = (grid + offset) / 10
        custom_run = lloyd(points, k, labels=labels, weights=weights, distance=custom_distance)
        built_in_run = lloyd(points, k, labels=labels, weights=weights)
        assert get_label_history(custom_run) == get_label_history(built_in_run), seed
