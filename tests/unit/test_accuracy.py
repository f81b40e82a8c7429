"""A float run has the same label history as the exact run."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import pytest
from helpers import reference
from helpers.runs import EMPTY_POLICIES, generate_grid_case, get_label_history

from lloydlab import lloyd

SIMILARITY_TRANSFORMS = [
    lambda points: points,
    lambda points: points + 1e9,
    lambda points: points - 987_654_321.0,
    lambda points: points * 2.0**30,
    lambda points: points * 2.0**-30,
    lambda points: (points + 1e9) * 2.0**-30,
    lambda points: (points + 1000) / 10,  # typed decimals: 100.1, 100.2
]


@pytest.mark.parametrize("empty", EMPTY_POLICIES)
def test_lloyd_is_invariant_to_translation_and_scaling(empty):
    for seed in range(300):
        points, k, labels, weights = generate_grid_case(seed)
        exact_points = reference.to_exact_rows(points)
        expected_history, _ = reference.run_lloyd(exact_points, k, labels, empty, weights)
        for transform in SIMILARITY_TRANSFORMS:
            run = lloyd(transform(points), k, labels=labels, weights=weights, empty=empty)
            assert get_label_history(run) == expected_history, seed


@pytest.mark.slow
def test_lloyd_matches_exact_mode_on_large_grid_with_offset():
    points = np.random.default_rng(0).integers(0, 9, (9000, 2))
    exact_run = lloyd(points, 4, init="forgy", exact=True)
    float_run = lloyd(points + 1e9, 4, init="forgy")
    assert exact_run.rounds
    assert get_label_history(float_run) == get_label_history(exact_run)
    assert float_run.cost == pytest.approx(exact_run.cost, rel=1e-12)


def test_lloyd_cost_is_zero_when_large_cluster_shrinks_to_duplicates():
    points = np.concatenate([np.full(20_000, 1 / 3), np.full(50, 1e7 / 3)])
    is_last_point = np.arange(len(points)) == len(points) - 1
    run = lloyd(points, 2, labels=is_last_point)
    assert run.cost == 0
    assert len(run.rounds) == 1


@pytest.mark.parametrize("distance", ["squared", "l1"])
def test_lloyd_matches_exact_mode_on_decimal_centres_weights_and_outliers(distance):
    for seed in range(200):
        grid, k, labels, _ = generate_grid_case(seed)
        n, d = grid.shape
        rng = np.random.default_rng(seed)
        decimal_centres = rng.integers(1000, 1050, (k, d)) / 10
        decimal_weights = rng.integers(1, 5, n) / 10
        points_with_outlier = np.vstack([grid / 1000, np.full(d, 9_999_999_999)])
        for arguments in [
            {"points": grid + 100, "k": k, "centres": decimal_centres},
            {"points": grid, "k": k, "labels": labels, "weights": decimal_weights},
            {"points": points_with_outlier, "k": k + 1, "labels": [*labels, k]},
        ]:
            float_run = lloyd(distance=distance, exact=False, **arguments)
            exact_run = lloyd(distance=distance, exact=True, **arguments)
            assert get_label_history(float_run) == get_label_history(exact_run), seed


class EdgeCase(NamedTuple):
    points: Any
    initialization: dict
    expected_labels: str
    expected_cost: Any
    expected_round_count: int


TWO_TRIPLES = np.array([0, 1, 2, 10, 11, 12])
EDGE_CASES = {
    "more clusters than values": EdgeCase([2.0, 2, 2, 9, 9], {"centres": [2, 9, 2]}, "00011", 0, 0),
    "coincident means": EdgeCase([3.0, 7, 4, 6], {"labels": [0, 0, 1, 1]}, "0011", 10, 0),
    "tied point": EdgeCase([0.0, 2, 6], {"labels": [0, 1, 1]}, "011", 8, 0),
    "rounded mean": EdgeCase([0.1] * 4, {"labels": [0, 0, 0, 1]}, "0001", 0, 0),
    "float32 with an offset": EdgeCase(
        np.tile(TWO_TRIPLES[:, None] + 1e6, 5).astype("float32"),
        {"centres": [[1e6] * 5, [1e6 + 12] * 5]},
        expected_labels="000111",
        expected_cost=20,
        expected_round_count=0,
    ),
    "outlier": EdgeCase([0, 1, 4, 5, 1e10], {"centres": [0, 5, 1e10]}, "00112", 1, 0),
    "uint8": EdgeCase(np.uint8([0, 16, 224, 240]), {"centres": [0, 240]}, "0011", 256, 0),
    "integers": EdgeCase([0, 1, 8, 11], {"centres": [0, 11]}, "0011", 5, 0),
    "small centre shifts": EdgeCase(
        [*range(9), 20, 1e4], {"centres": [0, 1, 1e4]}, "00000000012", 60, 6
    ),
    "final cost is F, not I": EdgeCase(
        [0.0, 2, 3, 10, 12], {"centres": [0, 2]}, "00011", Fraction(20, 3), 1
    ),
    "suboptimal fixed point": EdgeCase(
        [[0, 0], [10, 0], [0, 1], [10, 1], [0, 2], [10, 2]],
        {"labels": [0, 0, 1, 1, 2, 2]},
        expected_labels="001122",
        expected_cost=150,
        expected_round_count=0,
    ),
    "cancellation in the expanded distance": EdgeCase(
        1e9 + np.array([0, 7, 10]), {"labels": [0, 0, 1]}, "011", 4.5, 1
    ),
}


@pytest.mark.parametrize("empty", EMPTY_POLICIES)
@pytest.mark.parametrize("case", EDGE_CASES.values(), ids=EDGE_CASES)
def test_lloyd_handles_edge_case(case, empty):
    if "centres" in case.initialization:
        k = len(case.initialization["centres"])
    else:
        k = max(case.initialization["labels"]) + 1
    run = lloyd(case.points, k, empty=empty, **case.initialization)
    assert run.converged
    assert np.isfinite(run.centres).all()
    assert "".join(map(str, reference.canonicalize_labels(run.labels))) == case.expected_labels
    assert run.cost == pytest.approx(case.expected_cost, rel=1e-14, abs=0)
    assert len(run.rounds) == case.expected_round_count


@pytest.mark.parametrize("empty", EMPTY_POLICIES)
def test_lloyd_converges_from_centres_that_overflow_float32(empty):
    run = lloyd([0.0, 1, 5], 2, centres=[-1e100, 1e100], empty=empty)
    assert run.converged
    assert np.isfinite(run.centres).all()


@pytest.mark.parametrize("empty, expected_cost", [("reseed", 0.5), ("drop", 1), ("keep", 1)])
def test_lloyd_handles_cluster_that_empties_during_a_round(empty, expected_cost):
    run = lloyd([3.0, 4, 10, 11], 3, centres=[0, 7, 14], empty=empty)
    assert run.cost == expected_cost
    assert len(run.rounds) == 1
