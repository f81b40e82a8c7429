"""`stirling2`, `optimum` and `landscape` against independent references."""

from fractions import Fraction

import numpy as np
import pytest
import scipy.special
from helpers import reference

from lloydlab import landscape, lloyd, optimum, stirling2


def test_stirling2_matches_scipy():
    for n in range(40):
        for k in range(n + 2):
            assert stirling2(n, k) == scipy.special.stirling2(n, k, exact=True)


@pytest.mark.parametrize("seed", range(24))
def test_landscape_and_optimum_match_reference(seed):
    grid = np.random.default_rng(seed).integers(0, 5, (6, 1 + seed % 2))
    k = min(1 + seed % 4, len(np.unique(grid, axis=0)))
    exact_grid = reference.to_exact_rows(grid)
    expected = reference.compute_landscape(exact_grid, k)
    for points, cost_scale, expected_costs in [
        (grid + 1e9, 1, pytest.approx(expected.costs)),
        ((grid + 1000) / 10, 100, pytest.approx(expected.costs)),
        (np.array(exact_grid) / 10, 100, expected.costs),
    ]:
        actual = landscape(points, k)
        assert actual.labels.tolist() == expected.labels
        assert list(actual.costs * cost_scale) == expected_costs
        assert actual.successors.tolist() == expected.successors
        assert actual.ends.tolist() == expected.ends
        assert set(actual.fixed_points) == expected.fixed_points
        for end, basin in actual.basins.items():
            assert (actual.ends[basin] == end).all()
        assert sum(map(len, actual.basins.values())) == len(expected.labels)
        optimal_labels = optimum(points, k).labels.tolist()
        assert reference.compute_cost(exact_grid, optimal_labels) == min(expected.costs)


@pytest.mark.parametrize("seed", range(12))
def test_fixed_point_and_optimum_costs_are_correctly_rounded(seed):
    points = np.random.default_rng(seed).normal(size=(7, 2)) + 10.0 ** (seed % 4)
    exact_points = reference.to_exact_rows(points)
    result = landscape(points, 3)
    for index in result.fixed_points:
        exact_cost = reference.compute_cost(exact_points, result.labels[index].tolist())
        assert result.costs[index] == float(exact_cost)
    best = optimum(points, 3)
    assert best.cost == float(reference.compute_cost(exact_points, best.labels.tolist()))


@pytest.mark.slow
def test_landscape_matches_lloyd_near_partition_limit():
    points = np.random.default_rng(0).normal(size=(14, 2))
    result = landscape(points, 3)
    assert len(result.costs) == 788_970
    assert optimum(points, 3).cost == result.costs[result.fixed_points[0]]
    for index in range(0, len(result.costs), 9973):
        run = lloyd(points, 3, labels=result.labels[index])
        end_labels = result.labels[result.ends[index]]
        assert reference.canonicalize_labels(run.labels) == end_labels.tolist()


def test_optimum_returns_first_of_tied_partitions_despite_rounding():
    assert optimum([0.1, 0.2, 0.3], 2).labels.tolist() == [0, 0, 1]


def test_optimum_handles_many_points_with_few_partitions():
    points = np.arange(60.0) ** 2
    assert optimum(points, 1).cost == pytest.approx(60 * points.var())
    assert optimum(points, 59).cost == 0.5
    assert optimum(points, 60).cost == 0
    assert optimum(np.arange(100), 99, exact=True).cost == Fraction(1, 2)


@pytest.mark.parametrize("search", [optimum, landscape])
@pytest.mark.parametrize(
    "n, k, message",
    [(21, 2, "1,048,575 partitions"), (10**6, 500, r"at least 10\^"), (101, 1, "at most 100 rows")],
)
def test_enumeration_over_limit_raises_with_count(search, n, k, message):
    with pytest.raises(ValueError, match=message):
        search(np.arange(n), k)
