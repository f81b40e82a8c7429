"""The loop against independent references, and the theorems as properties."""

import subprocess
import sys
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from helpers import reference
from helpers.book import execute_page
from helpers.runs import EMPTY_POLICIES, generate_grid_case, get_label_history
from sklearn.cluster import KMeans

from lloydlab import blobs, lloyd, rectangle
from lloydlab.formatting import progress


def assert_round_obeys_theorems(round_, ties):
    assert round_.L <= round_.I
    if ties == "lowest":  # a tied point can move without a gain
        assert round_.I <= round_.R
    else:
        assert round_.I < round_.R
    assert round_.reassignment_gain == round_.R - round_.I
    assert round_.recentring_gain == round_.I - round_.L
    assert all(reseeding.cost < round_.L for reseeding in round_.reseeded)


@pytest.mark.parametrize("ties", ["stay", "lowest"])
@pytest.mark.parametrize("empty", EMPTY_POLICIES)
def test_lloyd_exact_mode_matches_reference_and_obeys_theorems(empty, ties):
    empty_cluster_run_count = 0
    for seed in range(150):
        points, k, labels, weights = generate_grid_case(seed)
        run = lloyd(points, k, labels=labels, weights=weights, empty=empty, ties=ties, exact=True)
        exact_points = reference.to_exact_rows(points)
        expected_history, expected_costs = reference.run_lloyd(
            exact_points, k, labels, empty, weights, ties
        )
        final_labels = expected_history[-1]
        means = reference.compute_means(exact_points, final_labels, weights)

        assert get_label_history(run) == expected_history
        assert [(round_.R, round_.I, round_.L) for round_ in run.rounds] == expected_costs
        assert run.converged
        assert run.cost == reference.compute_cost(exact_points, final_labels, weights=weights)
        assert list(map(tuple, run.centres[run.labels])) == [means[label] for label in final_labels]
        for round_ in run.rounds:
            assert_round_obeys_theorems(round_, ties)
        if run.empty or any(round_.reseeded for round_ in run.rounds):
            empty_cluster_run_count += 1
    assert empty_cluster_run_count > 20


@pytest.mark.parametrize("seed", range(10))
def test_lloyd_matches_chapter_implementation(seed):
    plain_lloyd = execute_page("lloyd")[0]["plain_lloyd"]
    points = blobs(200, seed)
    k = 2 + seed % 4
    run = lloyd(points, k, init="forgy", seed=seed)
    states = list(plain_lloyd(points, run.labels_at(0), k))
    run_costs = [run.start.cost, *(round_.L for round_ in run.rounds)]
    assert [labels.tolist() for labels, _ in states] == get_label_history(run)
    assert [cost for _, cost in states] == pytest.approx(run_costs)


@pytest.mark.parametrize("n, d, k", [(50, 1, 3), (400, 2, 7), (3000, 12, 5), (9000, 3, 300)])
@pytest.mark.parametrize("is_weighted", [False, True])
def test_lloyd_matches_scikit_learn_from_same_centres(n, d, k, is_weighted):
    rng = np.random.default_rng(n)
    points = rng.normal(size=(n, d))
    weights = rng.uniform(1, 3, n) if is_weighted else None
    run = lloyd(points, k, centres=points[:k], weights=weights)
    model = KMeans(k, init=points[:k], tol=0, max_iter=10_000).fit(points, sample_weight=weights)
    assert np.array_equal(run.labels, model.labels_)
    assert run.centres == pytest.approx(model.cluster_centers_)
    assert run.cost == pytest.approx(model.inertia_)
    for round_ in run.rounds:
        tolerance = 1e-11 * round_.R
        assert round_.reassignment_gain == pytest.approx(round_.R - round_.I, abs=tolerance)
        assert round_.recentring_gain == pytest.approx(round_.I - round_.L, abs=tolerance)


def test_lloyd_max_rounds_reports_convergence_and_cost_of_final_labels():
    points = blobs(80)
    exact_points = reference.to_exact_rows(points)
    full_round_count = len(lloyd(points, 5, init="random-partition").rounds)
    for max_rounds in range(full_round_count + 1):
        run = lloyd(points, 5, init="random-partition", max_rounds=max_rounds)
        assert len(run.rounds) == max_rounds
        assert run.converged == (max_rounds == full_round_count)
        assert run.converged == ("Not converged" not in repr(run))
        assert run.cost == pytest.approx(reference.compute_cost(exact_points, list(run.labels)))


def test_lloyd_first_assignment_takes_lowest_index_and_is_not_a_round():
    run = lloyd([0, 1, 2], 2, centres=[2, 0])
    assert run.labels.tolist() == [1, 0, 0]
    assert run.rounds == []


@pytest.mark.parametrize(
    "empty, expected_centres, is_active",
    [("drop", [0.5, 4.5], False), ("keep", [0.5, 2.5, 4.5], True)],
)
def test_lloyd_empty_policy_drops_or_keeps_centre(empty, expected_centres, is_active):
    run = lloyd([0, 1, 4, 5], 3, labels=[0, 1, 1, 2], empty=empty)
    assert run.centres.ravel().tolist() == expected_centres
    assert run.steps[-1].centres.is_active[1] == is_active
    assert run.empty == [1]


def test_lloyd_fraction_input_enables_exact_mode():
    assert lloyd(rectangle(Fraction(1, 3)), 2, labels=[0, 1, 0, 1]).cost == Fraction(1, 9)


def test_lloyd_exact_mode_reads_decimals_as_typed():
    assert lloyd([0.1, 0.3], 1, exact=True).cost == Fraction(1, 50)


def test_lloyd_allocates_less_than_three_times_the_input():
    points = np.random.default_rng(0).normal(size=(200_000, 10))
    tracemalloc.start()
    run = lloyd(points, 20, max_rounds=60)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(run.rounds) == 60
    assert peak_bytes < 3 * points.nbytes


def test_lloyd_prints_progress_only_after_delay(capsys, monkeypatch):
    lloyd(blobs(60), 4, init="random-partition")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "INITIAL_DELAY_SECONDS", 0)
    lloyd(blobs(60), 4, init="random-partition")
    assert "round 1" in capsys.readouterr().err


def test_import_lloydlab_loads_no_third_party_package_but_numpy():
    script = """
import sys, numpy.random
initial_modules = set(sys.modules)
import lloydlab
packages = {name.split(".")[0] for name in set(sys.modules) - initial_modules}
print(*packages - sys.stdlib_module_names)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["lloydlab"]
