"""Every cost, gain and centre of a float run is the exact value, rounded once."""

import math
from fractions import Fraction

import numpy as np
import pytest
from helpers import reference
from helpers.runs import EMPTY_POLICIES, generate_grid_case, generate_mixed_case, get_label_history

from lloydlab import arrays, lloyd
from lloydlab.arithmetic import accumulator, multiprecision
from lloydlab.arithmetic.clusters import Clusters
from lloydlab.arithmetic.dataset import Dataset
from lloydlab.arithmetic.multiprecision import LimbArray
from lloydlab.arithmetic.ratio_sum import RatioSum


def assert_correctly_rounded(points, k, labels, weights, distance, empty="reseed"):
    exact_points = reference.to_typed_rows(points)
    exact_weights = reference.to_typed_weights(weights)
    expected_history, expected_costs = reference.run_lloyd(
        exact_points, k, labels, empty, exact_weights, distance=distance
    )
    run = lloyd(points, k, labels=labels, weights=weights, distance=distance, empty=empty)
    assert get_label_history(run) == expected_history

    for round_, (R, I, L) in zip(run.rounds, expected_costs, strict=True):
        actual = [round_.R, round_.I, round_.L, round_.reassignment_gain, round_.recentring_gain]
        assert actual == [float(value) for value in (R, I, L, R - I, I - L)]

    compute_distance, compute_centres = reference.DISTANCES[distance]
    for step_index, z in zip(run.round_ends, expected_history, strict=True):
        step = run.steps[step_index]
        centres = compute_centres(exact_points, z, exact_weights)
        cost = reference.compute_cost(exact_points, z, centres, exact_weights, compute_distance)
        assert step.cost == float(cost)
        for cluster, centre in centres.items():
            assert step.centres.positions[cluster].tolist() == list(map(float, centre))


@pytest.fixture(params=[-math.inf, math.inf], ids=["limbs", "Python integers"])
def force_summation_method(request, monkeypatch):
    monkeypatch.setattr(accumulator, "LIMB_SUM_OVERHEAD", request.param)


@pytest.mark.usefixtures("force_summation_method")
@pytest.mark.parametrize("distance", ["squared", "l1"])
def test_lloyd_values_are_correctly_rounded_on_mixed_columns(distance):
    for seed in range(300):
        empty = EMPTY_POLICIES[seed % len(EMPTY_POLICIES)]
        assert_correctly_rounded(*generate_mixed_case(seed), distance, empty)


@pytest.mark.usefixtures("force_summation_method")
def test_lloyd_values_are_correctly_rounded_on_repeated_rows():
    """The copies of a point have their own weights and initial labels."""
    for seed in range(120):
        points, k, _, weights = generate_mixed_case(seed, max_points=6)
        rng = np.random.default_rng(seed)
        points = points[rng.integers(len(points), size=20)]
        if weights is not None:
            weights = rng.choice(weights, 20)
        labels = rng.integers(k, size=20).tolist()
        empty = EMPTY_POLICIES[seed // 6 % len(EMPTY_POLICIES)]
        assert_correctly_rounded(points, k, labels, weights, "squared", empty)


@pytest.mark.usefixtures("force_summation_method")
@pytest.mark.parametrize("distance", ["squared", "l1"])
def test_lloyd_values_are_correctly_rounded_with_small_blocks(monkeypatch, distance):
    monkeypatch.setattr(arrays, "BLOCK_SIZE", 7)
    monkeypatch.setattr(multiprecision, "BLOCK_SIZE", 7)
    for seed in range(40):
        assert_correctly_rounded(*generate_mixed_case(seed, max_points=30), distance)


@pytest.mark.parametrize("exponent_bound", [38, 300])
def test_scaled_integers_match_reference_across_magnitudes(exponent_bound):
    rng = np.random.default_rng(0)
    for case_index in range(200):
        exponent_limit = -330 if case_index % 5 == 0 else -14  # -330 includes the subnormals
        min_exponent, max_exponent = sorted(rng.integers(exponent_limit, exponent_bound, 2))
        samples = rng.normal(size=30) * 10.0 ** rng.integers(min_exponent, max_exponent + 1, 30)
        # Round to between 1 and 17 digits, so that some values count as typed.
        values = np.array([float(f"{sample:.{rng.integers(0, 17)}e}") for sample in samples])
        scaled = multiprecision.ScaledIntegers(values[:, None])
        actual = [(Fraction(integer, scaled.scale),) for integer in scaled[:].to_integers().flat]
        assert actual == reference.to_typed_rows(values)


@pytest.mark.usefixtures("force_summation_method")
@pytest.mark.parametrize(
    "shape, value_count", [((70_000, 1), 2**35), ((70_000, 1), 2), ((3, 70_000), 2**35)]
)
@pytest.mark.parametrize("is_weighted", [False, True])
def test_limb_sums_are_exact_for_many_large_limbs(shape, value_count, is_weighted):
    rng = np.random.default_rng(0)
    points = 2**53 - 1 - rng.integers(value_count, size=shape)
    if is_weighted:
        weights = 2**53 - 1 - rng.integers(2**35, size=len(points))
        exact_weights = weights.astype(object)
    else:
        weights = None
        exact_weights = np.ones(len(points), object)
    exact_points = points.astype(object)
    sum_of_squares = exact_weights @ (exact_points**2).sum(axis=1)
    squared_sum = ((exact_weights @ exact_points) ** 2).sum()
    expected_cost = sum_of_squares - Fraction(squared_sum, exact_weights.sum())
    assert lloyd(points, 1, weights=weights).cost == float(expected_cost)


def test_merged_weights_are_exact_for_many_large_limbs():
    weights = 2**39 - 1 - np.random.default_rng(0).integers(2**20, size=70_000)
    data = Dataset(np.zeros(70_000), weights)
    z = Clusters.from_labels(data, np.zeros(70_000, np.uint8), 1)
    assert z.sizes.tolist() == [sum(weights.tolist())]


def test_round_costs_are_exactly_zero_for_duplicate_decimals():
    (round_,) = lloyd([0.1, 0.2, 0.3, 0.1, 0.3], 3, labels=[0, 1, 1, 1, 2]).rounds
    assert (round_.I, round_.L, round_.recentring_gain) == (0, 0, 0)


def test_recentring_gain_is_exactly_zero_between_equally_good_medians():
    run = lloyd([0.8, 0.9, 1.0, 0.3], 2, labels=[0, 1, 0, 0], distance="l1")
    assert run.rounds[0].recentring_gain == 0


def test_reassignment_gain_is_positive_for_near_tie():
    run = lloyd([7 / 3, 2, 5 / 3, 2 / 3], 2, labels=[0, 0, 1, 1])
    assert run.rounds[0].reassignment_gain > 0


def test_cost_is_correctly_rounded_for_decimals_with_large_offset():
    assert lloyd([1e10 + 0.01, 1e10 + 0.02, 1e10 + 0.04], 1).cost == 14 / 30_000


@pytest.mark.parametrize("distance", ["medoid", "kl"])
def test_irrational_gains_are_non_negative(distance):
    for seed in range(150):
        grid, k, _, weights = generate_grid_case(seed)
        points = 1 + grid / 3
        centres = 1 + 2 * np.random.default_rng(seed).random((k, points.shape[1]))
        run = lloyd(points, k, centres=centres, weights=weights, distance=distance, empty="keep")
        for round_ in run.rounds:
            assert round_.reassignment_gain >= 0
            assert round_.recentring_gain >= 0
            assert round_.L <= round_.I * (1 + 1e-12)


def test_kl_small_gain_is_accurate_beside_large_cost():
    small_run = lloyd([1, 2, 4, 9], 2, labels=[0, 1, 1, 1], distance="kl")
    large_run = lloyd([1, 2, 4, 9, 1e15, 2e15], 3, labels=[0, 1, 1, 1, 2, 2], distance="kl")
    expected_gain = small_run.rounds[0].reassignment_gain
    assert large_run.rounds[0].reassignment_gain == pytest.approx(expected_gain, rel=1e-12)


@pytest.mark.parametrize("offset", [-1, 0, 1])
@pytest.mark.parametrize("midpoint", [2**53 + 1, 2**53 + 3])
def test_ratio_sum_is_correctly_rounded_near_midpoint_of_two_floats(midpoint, offset):
    ratio_sum = RatioSum.from_ratios([(3 * midpoint - 1, 3), (1, 3), (offset, 10**60)], scale=4)
    assert float(ratio_sum) == float((midpoint + Fraction(offset, 10**60)) / 4)


@pytest.mark.parametrize("multipliers", [[3], [3, 3], [6, 3, 9], [1, 2**9, 2**10, 2**70], [2, 3]])
@pytest.mark.parametrize("move_count", [1, 1100])
def test_move_accumulator_is_exact_beyond_int64(multipliers, move_count):
    point_count = multiprecision.MAX_SUM_TERMS
    limbs = np.full((len(multipliers), point_count, 1), float(multiprecision.MAX_LIMB))
    points = LimbArray(limbs, np.array(multipliers, object))
    old_labels = np.zeros(point_count, np.uint8)
    move_accumulator = accumulator.MoveAccumulator(
        np.array([0, 1], object), np.array([[5], [7]], object)
    )
    for _ in range(move_count):
        move_accumulator.move_points(points, None, old_labels, old_labels + 1)
    sizes, sums = move_accumulator.compute_totals()
    expected_change = move_count * 2**53 * sum(multipliers)
    assert sizes.tolist() == [-move_count * point_count, 1 + move_count * point_count]
    assert sums.tolist() == [[5 - expected_change], [7 + expected_change]]


@pytest.mark.parametrize("exact", [None, False])
@pytest.mark.parametrize("name", ["points", "weights"])
def test_lloyd_rejects_long_common_denominator(name, exact):
    arguments = {"points": np.arange(20_000), name: [Fraction(1, i) for i in range(1, 20_001)]}
    with pytest.raises(ValueError, match=f"20,000 numbers in `{name}` must have at most 2,236"):
        lloyd(k=1, exact=exact, **arguments)


def test_lloyd_accepts_long_common_denominator_of_few_points():
    gap = Fraction(1, 3**20_000)
    assert lloyd([0, gap], 1).cost == gap**2 / 2


def test_exchange_of_equal_points_leaves_sums_unchanged():
    run = lloyd([1, 1], 2, labels=[0, 1], ties="move")
    assert run.rounds[0].moved.tolist() == [0, 1]
    assert run.centres.tolist() == [[1], [1]]
