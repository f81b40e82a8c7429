"""Each random initialization samples from its stated distribution."""

from collections import Counter

import numpy as np
import pytest
from helpers.runs import get_label_history

from lloydlab import blobs, lloyd, rectangle
from lloydlab.initialization import sample_random_partition


@pytest.mark.parametrize(
    "init, probability", [("forgy", 1 / 3), ("k-means++", 1 / 10), ("random-partition", 1 / 7)]
)
def test_init_reaches_suboptimal_fixed_point_with_expected_probability(init, probability):
    suboptimal_cost = 4
    costs = np.array([lloyd(rectangle(2), 2, init=init, seed=seed).cost for seed in range(3000)])
    assert np.mean(costs == suboptimal_cost) == pytest.approx(probability, abs=0.02)


@pytest.mark.parametrize("init", ["forgy", "k-means++"])
def test_init_applies_weights_to_every_sample(init):
    points = np.array([0, 1, 3])
    weights = np.array([20, 9, 1])
    run_count = 1500
    centre_counts = Counter()
    for seed in range(run_count):
        run = lloyd(points, 2, weights=weights, init=init, seed=seed, max_rounds=0)
        centre_counts[tuple(run.start.steps[0].centres.positions.flat)] += 1

    for first, second in (0, 1), (0, 2), (1, 0), (1, 2):
        if init == "k-means++":
            second_weights = weights * (points - points[first]) ** 2
        else:
            second_weights = np.where(points == points[first], 0, weights)
        probability = weights[first] / weights.sum() * second_weights[second] / second_weights.sum()
        frequency = centre_counts[points[first], points[second]] / run_count
        assert frequency == pytest.approx(probability, abs=0.035)


def test_sample_random_partition_is_uniform():
    labelling_count = 150  # 3! × S(5, 3)
    expected_count = 100
    max_chi_squared = 210  # about the 99.9th percentile for 149 degrees of freedom
    rng = np.random.default_rng(0)
    sample_count = labelling_count * expected_count
    counts = Counter(tuple(sample_random_partition(5, 3, rng)) for _ in range(sample_count))
    chi_squared = sum((count - expected_count) ** 2 / expected_count for count in counts.values())
    assert len(counts) == labelling_count
    assert chi_squared < max_chi_squared


@pytest.mark.parametrize("k", [1, 1999, 2000])
def test_sample_random_partition_fills_every_cluster_for_extreme_k(k):
    labels = sample_random_partition(2000, k, np.random.default_rng(0))
    assert len(set(labels)) == k


@pytest.mark.parametrize("init", ["forgy", "k-means++", "random-partition"])
def test_seed_determines_init_in_float_and_exact_mode(init):
    points = blobs(30).round(1)
    history = get_label_history(lloyd(points, 4, init=init, seed=5, exact=False))
    assert get_label_history(lloyd(points, 4, init=init, seed=5, exact=True)) == history
    assert get_label_history(lloyd(points, 4, init=init, seed=6)) != history
