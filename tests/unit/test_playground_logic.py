"""The playground's Python, and its JavaScript compared with `lloyd`. See also tests/js."""

import gzip
import json
import re
from fractions import Fraction

import numpy as np
import pytest
from helpers.book import PAGES, ROOT, read_page_source
from helpers.node import run_node_script

from book_extension.playground_links import expand_playground_comments
from lloydlab import blobs, figures, lloyd
from lloydlab.playground.link import LIMITS, encode_link

MAX_GZIPPED_BYTES = 74_000


def load_fixture(file_name):
    return json.loads((ROOT / "tests/fixtures" / file_name).read_text(encoding="utf-8"))


# Version 1 is a stored format: add links to this fixture, but never change or remove one.
VERSION_1_CASES = load_fixture("playground-links-1.json")
VERSION_1_LINKS = [case["link"] for case in VERSION_1_CASES]


def compute_manhattan_distances(points, centre):
    return np.abs(points - centre).sum(axis=1)


def compute_mean(points, weights):
    return points.sum(axis=0) / len(points)


def compute_cycling_centre(points, weights):
    """The same as `computeCyclingCentre` in tests/js/playground_driver.js."""
    return 9 - points[0]


# The `distance` argument of `lloyd`, for each `distance` of a link.
PYTHON_DISTANCES = {
    "squared": "squared",
    "euclidean": "squared",
    "medians": "l1",
    "manhattan": (compute_manhattan_distances, compute_mean),
}


def run_links_in_node(links, use_cycling_centre=False):
    payload = {"links": links, "useCyclingCentre": use_cycling_centre}
    return run_node_script("playground_driver.js", payload)


def get_final_cost(node_result):
    return Fraction(node_result["steps"][-1]["cost"])


def list_python_steps(run):
    """The labels, centres and cost after each half-step. An inactive centre is None."""
    steps = []
    labels = run.start.first_labels.copy()
    for step in [*run.start.steps, *run.steps[1:]]:
        labels[step.moved] = step.to
        centres = [
            list(position) if is_active else None
            for position, is_active in zip(*step.centres, strict=True)
        ]
        steps.append((labels.tolist(), centres, step.cost))
    return steps


def parse_centre(coordinates):
    if coordinates is None:
        return None
    return [Fraction(coordinate) for coordinate in coordinates]


def list_node_steps(node_result):
    steps = []
    for step in node_result["steps"]:
        centres = [parse_centre(centre) for centre in step["centres"]]
        steps.append((step["labels"], centres, Fraction(step["cost"])))
    return steps


def generate_lattice_problem(seed):
    """Arguments for `lloyd` on a small lattice, where ties and empty clusters are common."""
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 12)
    d = rng.integers(1, 4)
    k = int(rng.integers(1, min(n, 6) + 1))
    scale = rng.choice([1, 10, 1000])
    offset = rng.choice([0, -3, 10**12])
    width = rng.integers(2, 8)
    points = (offset + rng.integers(0, width, (n, d))) / scale
    centres = (offset + rng.integers(0, width, (k, d))) / scale
    if seed % 5 == 0:
        to_fractions = np.frompyfunc(Fraction, 2, 1)
        points = to_fractions(rng.integers(0, width, (n, d)), 3)
    if seed % 2 == 1:
        return {"points": points, "k": k, "centres": centres}
    return {"points": points, "k": k, "labels": rng.integers(k, size=n)}


@pytest.mark.parametrize("distance", PYTHON_DISTANCES)
@pytest.mark.parametrize("empty_policy", ["reseed", "keep", "drop"])
def test_javascript_half_steps_match_python(empty_policy, distance):
    run_count = 2000 if distance == "squared" else 300
    options = {"exact": True, "empty": empty_policy, "distance": PYTHON_DISTANCES[distance]}
    runs = [lloyd(**generate_lattice_problem(seed), **options) for seed in range(run_count)]
    runs_with_empty_cluster = [run for run in runs if run.empty or run.start.reseeded]
    assert len(runs_with_empty_cluster) > run_count / 4

    links = [f"{encode_link(run)}&empty={empty_policy}&distance={distance}" for run in runs]
    for link, run, result in zip(links, runs, run_links_in_node(links), strict=True):
        assert list_node_steps(result) == list_python_steps(run), link


def test_javascript_cycle_detection_matches_python():
    """No cycle is known for Manhattan distance with means, so the centre rule is artificial."""
    distance = (compute_manhattan_distances, compute_cycling_centre)
    run = lloyd([0, 1, 8, 9], 2, labels=[0, 0, 1, 1], distance=distance, exact=True)
    link = f"{encode_link(run)}&distance=manhattan"
    [result] = run_links_in_node([link], use_cycling_centre=True)
    assert run.period == 2
    assert "never converges" in result["termination"]
    assert list_node_steps(result) == list_python_steps(run)


def test_limits_fixture_matches_python():
    assert load_fixture("playground-limits.json") == LIMITS


def test_version_1_links_keep_their_final_costs():
    costs = [get_final_cost(result) for result in run_links_in_node(VERSION_1_LINKS)]
    assert costs == [Fraction(case["finalCost"]) for case in VERSION_1_CASES]


def test_chapter_links_all_decode():
    links = []
    for page in PAGES:
        source = expand_playground_comments(read_page_source(page))
        links += re.findall(r"playground.md#(.*?)\)", source)
    assert len(run_links_in_node(links)) > 10


@pytest.mark.parametrize(
    "link", [*VERSION_1_LINKS, "v=1&points=0.0000000001;0.0000000003;1&centres=0;1"]
)
def test_python_export_reproduces_final_cost(link):
    [result] = run_links_in_node([link])
    namespace = {}
    exec(result["pythonScript"], namespace)
    assert namespace["run"].cost == get_final_cost(result)


def test_playground_html_fits_size_budget():
    html = figures.playground(blobs(40).round(1), 3)._repr_html_()
    assert len(gzip.compress(html.encode(), compresslevel=6)) <= MAX_GZIPPED_BYTES


@pytest.mark.parametrize(
    "points, k, message",
    [(range(501), 2, "500 points"), (range(20), 11, "10 clusters"), (blobs(9), 2, r"round\(2\)")],
)
def test_playground_rejects_input_over_limits(points, k, message):
    with pytest.raises(ValueError, match=message):
        figures.playground(points, k)
