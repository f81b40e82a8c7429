"""The nearest-centre search is exact on near ties, and the exact fallback is what makes it so."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from helpers import reference
from helpers.runs import (
    EMPTY_POLICIES,
    SECONDS_PER_DAY,
    UNIX_TIME,
    generate_grid_case,
    generate_mixed_case,
    get_label_history,
)

from lloydlab import landscape, lloyd, optimum
from lloydlab.arithmetic import float32_filter, nearest
from lloydlab.arithmetic.enumeration import PartitionSpace
from lloydlab.arithmetic.lowest_scores import LowestScores


def find_run_mismatches(seeds, distance="squared", empty="reseed", max_points=12):
    """Return the seeds whose label history differs from the reference's."""
    mismatched_seeds = []
    for seed in seeds:
        points, k, labels, weights = generate_mixed_case(seed, max_points)
        exact_points = reference.to_typed_rows(points)
        exact_weights = reference.to_typed_weights(weights)
        expected_history, _ = reference.run_lloyd(
            exact_points, k, labels, empty, exact_weights, distance=distance
        )
        run = lloyd(
            points, k, labels=labels, weights=weights, empty=empty, distance=distance, max_rounds=50
        )
        if get_label_history(run) != expected_history:
            mismatched_seeds.append(seed)
    return mismatched_seeds


def find_landscape_mismatches(seeds):
    """Return the seeds whose landscape or optimum differs from the reference's."""
    mismatched_seeds = []
    for seed in seeds:
        points, k, _, _ = generate_mixed_case(seed, max_points=6)
        k = min(k, len(np.unique(points, axis=0)))
        expected = reference.compute_landscape(reference.to_typed_rows(points), k)
        expected_optimum = expected.labels[expected.costs.index(min(expected.costs))]
        actual = landscape(points, k)
        is_match = (
            actual.successors.tolist() == expected.successors
            and actual.ends.tolist() == expected.ends
            and actual.costs == pytest.approx(np.array(expected.costs, float), rel=1e-12, abs=0)
            and optimum(points, k).labels.tolist() == expected_optimum
        )
        if not is_match:
            mismatched_seeds.append(seed)
    return mismatched_seeds


@pytest.mark.parametrize("empty", EMPTY_POLICIES)
@pytest.mark.parametrize("distance", ["squared", "l1"])
def test_lloyd_matches_reference_on_mixed_columns(distance, empty):
    assert find_run_mismatches(range(250), distance, empty) == []
    assert find_run_mismatches(range(250, 262), distance, empty, max_points=150) == []


def test_landscape_and_optimum_match_reference_on_mixed_columns():
    assert find_landscape_mismatches(range(60)) == []


def rank_all_as_tied(data, mu, row_indices, cluster_indices):
    return rank_by_float_costs(data, mu, row_indices, cluster_indices) > 0


def rank_by_float_costs(data, mu, row_indices, cluster_indices):
    return mu.compute_costs(data.points[row_indices], cluster_indices)


@pytest.mark.parametrize("distance", ["squared", "l1"])
@pytest.mark.parametrize("inexact_ranking", [rank_all_as_tied, rank_by_float_costs])
def test_lloyd_differs_from_reference_without_exact_fallback(
    monkeypatch, distance, inexact_ranking
):
    monkeypatch.setattr(nearest, "_rank_exact_costs", inexact_ranking)
    assert len(find_run_mismatches(range(100), distance)) >= 3


def test_landscape_differs_from_reference_without_exact_fallback(monkeypatch):
    def compute_tied_distances(self, is_member, point_indices):
        return np.zeros_like(point_indices)

    monkeypatch.setattr(PartitionSpace, "_compute_integer_distances", compute_tied_distances)
    assert find_landscape_mismatches(range(30))


@pytest.mark.parametrize("distance", ["squared", "l1"])
def test_lloyd_from_centres_matches_exact_mode_under_each_tie_rule(distance):
    for seed in range(150):
        points, k, _, weights = generate_mixed_case(seed)
        ties = ["stay", "lowest", "move"][seed % 3]
        options = {"centres": points[:k], "weights": weights, "distance": distance, "ties": ties}
        float_run = lloyd(points, k, exact=False, **options)
        exact_run = lloyd(points, k, exact=True, **options)
        assert get_label_history(float_run) == get_label_history(exact_run), seed
        assert float_run.period == exact_run.period, seed


TIMESTAMPS = [
    [UNIX_TIME, 0],
    [UNIX_TIME + 2 * SECONDS_PER_DAY, 0.5],
    [UNIX_TIME + 3 * SECONDS_PER_DAY, 0.5],
]
TENTHS = [[100.1, 100.6], [100.4, 100.7], [100.7, 100.6], [100.3, 100.4], [100.5, 100.5]]
THIRDS = np.array([1, 1, 3, 2, 3]) / 3 + 100


@pytest.mark.parametrize(
    "points, options, expected_round_count, expected_cost",
    [
        (TIMESTAMPS, {"labels": [0, 0, 1]}, 1, 3_732_480_000),
        ([[100.1, 1 / 3], [100.3, 1 / 3], [100.2, 1 / 3]], {"labels": [0, 0, 1]}, 0, 0.02),
        (THIRDS, {"labels": [0, 1, 0, 0, 1]}, 1, 2 / 27),
        ([0, 1, 2], {"centres": [Fraction(5, 3), Fraction(1, 3)]}, 0, 0.5),
        ([Decimal(0), Decimal("2.00000000000000000001"), 6], {"labels": [0, 1, 1]}, 0, 8),
        ([Decimal(0), Decimal("1.99999999999999999999"), 6], {"labels": [0, 1, 1]}, 1, 2),
        ([[1e308, 0], [1e308, 1], [1e308, 5]], {"labels": [0, 1, 1]}, 1, 0.5),
    ],
)
def test_lloyd_resolves_near_tie(points, options, expected_round_count, expected_cost):
    run = lloyd(points, 2, **options)
    assert len(run.rounds) == expected_round_count
    assert run.cost == pytest.approx(expected_cost, rel=1e-9)


def test_kl_moves_no_point_between_equal_means():
    assert lloyd([10, 17, 8, 6, 19, 10], 2, labels=[0, 0, 0, 1, 1, 1], distance="kl").rounds == []


def test_medoid_resolves_tie_between_typed_decimals():
    run = lloyd(TENTHS, 3, labels=[1, 1, 0, 1, 2], distance="medoid")
    assert run.cost == pytest.approx(0.2**0.5, rel=1e-9)


def test_landscape_resolves_near_ties_between_computed_floats():
    assert len(landscape(THIRDS, 2).fixed_points) == 2


@pytest.mark.parametrize("distance", ["medoid", "kl"])
def test_irrational_distances_are_invariant_to_scaling(distance):
    for seed in range(120):
        points, k, labels, weights = generate_grid_case(seed)
        options = {"labels": labels, "weights": weights, "distance": distance}
        integer_run = lloyd(points + 1001, k, **options)
        decimal_run = lloyd((points + 1001) / 10, k, **options)
        assert get_label_history(integer_run) == get_label_history(decimal_run), seed


def test_kl_distinguishes_centres_about_one_ulp_apart():
    offset = Fraction(2, 10**16)
    centres = [[Fraction(3, 2) + offset, 1.5], [Fraction(3, 2) - offset, 1.5]]
    for seed in range(40):
        points = 1 + np.random.default_rng(seed).random((8, 2))
        run = lloyd(points, 2, centres=centres, distance="kl", max_rounds=0)
        assert run.start.first_labels.tolist() == (points[:, 0] < 1.5).tolist()


def test_kl_ties_diagonal_point_between_permuted_means():
    """Each mean permutes the other's coordinates, so rows 1 and 3 are exactly tied."""
    for seed in range(60):
        a, b, c, d = 1 + np.random.default_rng(seed).integers(90, size=4) / 10
        points = [[a, b, c], [d, d, d], [c, a, b], [d, d, d]]
        run = lloyd(points, 2, labels=[0, 0, 1, 1], distance="kl", max_rounds=1)
        for round_ in run.rounds:
            assert {1, 3}.isdisjoint(round_.moved), seed


def test_assignment_is_exact_when_rounding_of_centres_dwarfs_the_data():
    points = [[1e30, 0], [1e30, 1]]
    offset = Fraction(1e30)
    centres = [[offset + 10**13, 0], [offset, 10**12]]
    run = lloyd(points, 2, centres=centres, empty="keep", max_rounds=0)
    assert run.start.first_labels.tolist() == [1, 1]


@pytest.mark.parametrize("distance", ["squared", "l1"])
@pytest.mark.parametrize("fill_probability", [0.3, 0.6, 1])
def test_shared_fill_value_needs_no_exact_fallback(monkeypatch, fill_probability, distance):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(200, 3))
    points[rng.random(200) < fill_probability, 1] = 9.97e36
    options = {"centres": points[:8], "distance": distance}
    expected_history = get_label_history(lloyd(points, 8, exact=True, **options))

    monkeypatch.setattr(nearest, "_rank_exact_costs", lambda *_: pytest.fail("exact fallback"))

    assert get_label_history(lloyd(points, 8, **options)) == expected_history


def test_centre_that_only_rounds_to_fill_value_is_not_cancelled():
    """In floats, both centres have the points' first coordinate, and the first looks nearer."""
    centres = [[Fraction(10**30 + 5), 0], [Fraction(10**30), 3]]
    points = [[1e30, 0], [1e30, 1]]
    run = lloyd(points, 2, centres=centres, empty="keep", max_rounds=0)
    assert run.start.first_labels.tolist() == [1, 1]


def test_lloyd_matches_reference_with_scores_cached_between_rounds(monkeypatch):
    monkeypatch.setattr(float32_filter, "MAX_UNCACHED_CENTRES", 0)
    for empty in EMPTY_POLICIES:
        assert find_run_mismatches(range(100), empty=empty) == []
    assert find_run_mismatches(range(250, 262), max_points=150) == []


@pytest.mark.parametrize("decimal_places", [1, 17])
def test_lloyd_matches_exact_mode_with_many_clusters(decimal_places):
    points = np.random.default_rng(0).normal(size=(700, 2)).round(decimal_places)
    k = float32_filter.MAX_UNCACHED_CENTRES + 1
    exact_run = lloyd(points, k, centres=points[:k], exact=True)
    float_run = lloyd(points, k, centres=points[:k])
    assert len(exact_run.rounds) > 2
    assert get_label_history(float_run) == get_label_history(exact_run)
    assert float_run.cost == float(exact_run.cost)


@pytest.mark.parametrize("k", [255, 256, 257])
def test_lloyd_detects_tie_between_all_of_many_centres(k):
    points = np.vstack([np.eye(k), np.zeros(k)])
    run = lloyd(points, k, centres=points[:k], max_rounds=0)
    assert run.start.first_labels.tolist() == [*range(k), 0]


def test_lowest_scores_reuse_scores_of_unchanged_centres():
    points = np.float32([[1, -1]])
    scores = LowestScores(points)
    scores.update_scores(np.float32([[1], [-1], [0]]))
    points *= 2  # only a recomputed score reflects this
    scores.update_scores(np.float32([[1], [-3], [0]]))
    assert scores.min_scores.tolist() == [-6, -1]


def test_lowest_scores_match_full_product_after_each_update():
    rng = np.random.default_rng(0)
    points = rng.integers(-99, 99, (3, 200)).astype(np.float32)
    coefficients = rng.integers(-99, 99, (20, 3)).astype(np.float32)
    scores = LowestScores(points)
    for changed_count in [0, 0, 1, 20, 3, 1, 10, 0, 2]:
        coefficients = coefficients.copy()
        changed_rows = rng.permutation(20)[:changed_count]
        coefficients[changed_rows] = rng.integers(-99, 99, (changed_count, 3))
        scores.update_scores(coefficients)
        all_scores = coefficients @ points
        expected_lowest, expected_second_lowest = np.sort(all_scores, axis=0)[:2]
        assert scores.min_scores.tolist() == expected_lowest.tolist()
        assert all_scores[scores.centre_indices, range(200)].tolist() == expected_lowest.tolist()
        assert (scores.other_score_bounds <= expected_second_lowest).all()
        assert (scores.other_score_bounds > scores.min_scores).mean() > 0.9


@pytest.mark.parametrize("d", [7, 40_000])
@pytest.mark.parametrize("value", [1, 0.1, np.pi])
def test_lloyd_resolves_ties_between_one_hot_rows(value, d):
    """Rows 2 and 3 are tied, and row 4 is nearer to centre 1 by a negligible amount."""
    points = np.zeros((5, d))
    points[range(5), [0, -1, 2, 3, 4]] = value
    points[4, -1] = 1e-30
    run = lloyd(points, 2, centres=points[:2], max_rounds=0)
    assert run.start.first_labels.tolist() == [0, 1, 0, 0, 1]
