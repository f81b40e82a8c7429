"""Each forward error bound is at least the actual error, measured in higher precision."""

from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from helpers import reference

from lloydlab import lloyd
from lloydlab.arithmetic.clusters import Centres
from lloydlab.arithmetic.dataset import Dataset
from lloydlab.arithmetic.error_bounds import bound_distance_error, bound_kl_error
from lloydlab.distances import (
    DISTANCES,
    compute_euclidean_distances,
    compute_kl_divergences,
    compute_manhattan_distances,
)

POINT_COUNT = 30
# Fewer than half of the rows, and the first ones, lie in a tight group at the median.
GROUP_SPREADS = np.where(np.arange(POINT_COUNT) < 14, 0.03, 1000)[:, None]

# Each maps standard normal samples to points that exercise one term of a bound.
POINT_TRANSFORMS = {
    "computed floats": lambda samples: samples,
    "mixed magnitudes": lambda samples: samples * np.logspace(-6, 6, len(samples))[:, None],
    "typed decimals": lambda samples: (100 + samples).round(2),
    "typed decimals with a large offset": lambda samples: (1e10 + samples / 10).round(2),
    "computed floats with a large offset": lambda samples: 1e12 + samples,
    "tight group with a large offset": lambda samples: (1e10 + GROUP_SPREADS * samples).round(2),
    "integers near 2**51": lambda samples: 2.0**51 + (20 * samples).round(),
    "float32 underflow": lambda samples: np.vstack([1e-22 * samples[:14], samples[14:]]),
}


def generate_points_and_centres(transform, d):
    """Return float points, their exact values, and exact centres that are means of 1 to 4 rows."""
    rng = np.random.default_rng(d)
    points = transform(rng.normal(size=(POINT_COUNT, d)))
    exact_points = np.array(reference.to_typed_rows(points))
    exact_centres = [exact_points[0], exact_points[1:4].sum(axis=0) / 3]
    for size in 1, 2, 3, 4:
        member_indices = rng.choice(len(points), size, replace=False)
        exact_centres.append(exact_points[member_indices].sum(axis=0) / size)
    return points, exact_points, np.array(exact_centres)


def to_decimals(fractions):
    return [Decimal(value.numerator) / value.denominator for value in fractions]


@pytest.mark.parametrize("d", [1, 3, 40])
@pytest.mark.parametrize("transform", POINT_TRANSFORMS.values(), ids=POINT_TRANSFORMS)
def test_float32_filter_threshold_bounds_error_of_score_differences(transform, d):
    points, exact_points, exact_centres = generate_points_and_centres(transform, d)
    data = Dataset(points)
    mu = Centres.from_positions(data, DISTANCES["squared"], exact_centres)
    float32_filter = data.float32_filter
    centres = float32_filter.translate_centres(mu.positions, mu.numerators, mu.denominators)
    scores = float32_filter.build_coefficients(centres) @ float32_filter.augmented_points
    thresholds = float32_filter.compute_thresholds(scores, slice(None))
    exact_scores = np.vectorize(Fraction)(scores.astype(float))
    tolerances = thresholds.astype(float) - scores

    # A score omits ‖p‖², so compare differences between two centres, in which that cancels.
    exact_distances = ((exact_points - exact_centres[:, None]) ** 2).sum(axis=-1)
    offsets = exact_scores - exact_distances * Fraction(float32_filter.scale) ** 2
    for first, second in combinations(range(len(exact_centres)), 2):
        errors = np.abs(offsets[first] - offsets[second])
        # A threshold allows for two errors, so each centre contributes half of its own.
        assert (errors <= (tolerances[first] + tolerances[second]) / 2).all()


def test_float32_filter_defers_near_ties_with_scores_near_zero():
    """The centres are the filter's origin and c, so points on their bisector score 0 for both."""
    rng = np.random.default_rng(0)
    centre = rng.normal(size=3)
    offsets = np.cross(centre, rng.normal(size=(200, 3)))
    bisector_points = centre / 2 + offsets
    points = np.vstack([np.zeros((300, 3)), bisector_points])  # the majority sets the origin
    centres = np.array([np.zeros(3), centre])
    exact_centres = dict(enumerate(reference.to_typed_rows(centres)))
    expected_labels = reference.reassign_labels(
        reference.to_typed_rows(points), [0] * len(points), exact_centres
    )
    run = lloyd(points, 2, centres=centres, max_rounds=0)
    assert run.start.first_labels.tolist() == expected_labels


@pytest.mark.parametrize("d", [1, 3, 40])
@pytest.mark.parametrize("transform", POINT_TRANSFORMS.values(), ids=POINT_TRANSFORMS)
def test_bound_distance_error_covers_euclidean_and_l1_errors(transform, d):
    points, exact_points, exact_centres = generate_points_and_centres(transform, d)
    for exact_centre in exact_centres:
        centre = exact_centre.astype(float)
        differences = exact_points - exact_centre
        exact_l1 = to_decimals(np.abs(differences).sum(axis=1))
        exact_euclidean = [value.sqrt() for value in to_decimals((differences**2).sum(axis=1))]
        for distances, exact_distances in [
            (compute_manhattan_distances(points, centre), exact_l1),
            (compute_euclidean_distances(points, centre), exact_euclidean),
        ]:
            errors = np.abs(np.vectorize(Decimal)(distances) - exact_distances)
            assert (errors.astype(float) <= bound_distance_error(distances, centre)).all()


@pytest.mark.parametrize("magnitude", [1e-250, 1e-3, 1, 1e9, 1e250])
@pytest.mark.parametrize("ratio", [1e-9, 0.5, 0.51, 1, 1 + 1e-15, 1 + 1e-8, 1.49, 1.5, 1e9])
def test_bound_kl_error_covers_both_branches(magnitude, ratio):
    rng = np.random.default_rng(0)
    for _ in range(10):
        exact_centre = np.array([Fraction(magnitude * value) / 3 for value in rng.uniform(1, 9, 2)])
        exact_point = exact_centre * Fraction(ratio)
        centre = exact_centre.astype(float)
        root = np.sqrt(np.abs(compute_kl_divergences(exact_point.astype(float), centre)))
        with localcontext(Context(prec=80)):
            pairs = zip(to_decimals(exact_point), to_decimals(exact_centre), strict=True)
            exact_root = sum(x * (x / c).ln() - (x - c) for x, c in pairs).sqrt()
            error = abs(Decimal(root) - exact_root)
        assert float(error) <= bound_kl_error(root, centre)


@pytest.fixture(params=[255, 0], ids=["all centres", "moved centres"])
def force_scoring_method(request, monkeypatch):
    monkeypatch.setattr("lloydlab.arithmetic.float32_filter.MAX_UNCACHED_CENTRES", request.param)


@pytest.mark.usefixtures("force_scoring_method")
@pytest.mark.parametrize("outlier", [1e15, 9.97e36, -1e150])
def test_float32_filter_decides_other_rows_despite_outlier(outlier):
    points = np.random.default_rng(0).normal(size=(300, 3))
    points[0, 1] = outlier
    float32_filter = Dataset(points).float32_filter
    centres = points[:4] - float32_filter.origin
    labels, ambiguous_indices = float32_filter.find_nearest(centres, np.arange(4, dtype=np.uint8))
    assert set(ambiguous_indices) <= {0}
    expected_labels = compute_euclidean_distances(points, points[:4, None]).argmin(axis=0)
    assert labels[1:].tolist() == expected_labels[1:].tolist()


@pytest.mark.usefixtures("force_scoring_method")
def test_float32_filter_is_exact_across_its_range_limits():
    for seed in range(200):
        rng = np.random.default_rng(seed)
        points = rng.normal(size=(21, 2))
        points[:8] *= 10 ** rng.uniform(14, 24, (8, 1))
        centres = rng.normal(size=(3, 2)) * 10 ** rng.uniform(19, 23, (3, 1))
        exact_centres = dict(enumerate(reference.to_typed_rows(centres)))
        expected_labels = reference.reassign_labels(
            reference.to_typed_rows(points), [0] * len(points), exact_centres
        )
        run = lloyd(points, 3, centres=centres, empty="keep", max_rounds=0)
        assert run.start.first_labels.tolist() == expected_labels, seed
