"""The chapters' labs: untouched, with their published solutions, and with each known bug."""

import re

import numpy as np
import pytest
from helpers import reference
from helpers.book import (
    execute_sources,
    get_cell_outputs,
    read_code_cells,
    read_page_source,
)

from lloydlab import check_exercise, lloyd, rectangle
from lloydlab.display import Interactive
from lloydlab.practice import lab_exercises
from lloydlab.practice.check import Report

EXERCISES_BY_PAGE = {
    "lloyd": ["assign_labels", "update_means"],
    "fact-1": ["compute_cluster_cost"],
    "sandwich": ["compute_intermediate_cost"],
    "partition-counting": ["canonicalize_partition"],
    "rectangle": ["is_fixed_point"],
}
BUGS_BY_EXERCISE = {
    "assign_labels": lab_exercises.ASSIGNMENT_BUGS,
    "update_means": lab_exercises.UPDATE_BUGS,
    "compute_cluster_cost": lab_exercises.CLUSTER_COST_BUGS,
    "compute_intermediate_cost": lab_exercises.INTERMEDIATE_COST_BUGS,
    "canonicalize_partition": lab_exercises.CANONICAL_FORM_BUGS,
    "is_fixed_point": lab_exercises.FIXED_POINT_BUGS,
}


def run_solved_lab(page, old="", new=""):
    """Run the first cell and the lab, with the published solution, and `old` replaced by `new`."""
    lab_text = read_page_source(page).partition("## Lab")[2]
    (solution,) = re.findall(r"```python\n(.*?)```", lab_text, re.DOTALL)
    first_cell, *cells = [cell.source for cell in read_code_cells(page)]
    sources = [first_cell]
    for source in cells:
        if source in lab_text:
            sources.append(re.sub(r"(?s)def .*NotImplementedError.*?\n", solution, source))
    assert old in "".join(sources)
    return execute_sources([source.replace(old, new) for source in sources])


@pytest.mark.parametrize("page, names", EXERCISES_BY_PAGE.items())
def test_untouched_lab_says_what_is_still_to_be_written(page, names):
    first_lines = [repr(report).splitlines()[0] for report in get_cell_outputs(page, Report)]
    assert first_lines == [f"Still to be written: {name}. For example:" for name in names]


@pytest.mark.parametrize("page, names", EXERCISES_BY_PAGE.items())
def test_published_solution_passes(page, names):
    reports = [output for output in run_solved_lab(page).outputs if isinstance(output, Report)]
    assert [report.function_name for report in reports if report.passed] == names


@pytest.mark.parametrize(
    "name, cause", [(name, cause) for name, bugs in BUGS_BY_EXERCISE.items() for cause in bugs]
)
def test_check_exercise_names_each_known_bug_on_a_small_input(name, cause):
    report = check_exercise(BUGS_BY_EXERCISE[name][cause], name)
    assert not report.passed
    assert report.cause == cause
    assert len(next(iter(report.case.arguments.values()))) <= 4
    assert "expected = " in repr(report)
    assert "actual   = " in repr(report)


def test_lab_references_agree_with_fractions():
    for case in lab_exercises.LAB_EXERCISES["is_fixed_point"].generate_cases():
        x, z, K = case.arguments.values()
        points = reference.to_exact_rows(x)
        means = reference.compute_means(points, z.tolist())
        new_z = reference.reassign_labels(points, z.tolist(), means)
        mu = lab_exercises.update_means(x, z, K)
        assert reference.to_exact_rows(mu) == [means[k] for k in range(K)]
        assert lab_exercises.assign_labels(x, z, mu).tolist() == new_z
        assert case.expected == (new_z == z.tolist())


def modify_argument(x, v):
    x -= 1
    return ((x + 1 - v) ** 2).sum()


@pytest.mark.parametrize(
    "function, expected_cause",
    [
        (lambda x, v: None, "returning the wrong thing: return one number"),
        (lambda x, v: (x - v) ** 2, "returning the wrong thing: return one number"),
        (lambda x, v: x[5], "raising an error: IndexError"),
        (lambda x: 0, "raising an error: TypeError"),
        (modify_argument, "changing its inputs"),
    ],
)
def test_check_exercise_explains_invalid_function(function, expected_cause):
    assert check_exercise(function, "compute_cluster_cost").cause.startswith(expected_cause)


def test_check_exercise_lists_the_exercises_for_an_unknown_name():
    with pytest.raises(ValueError, match="'update_means'.*not 'modify_argument'"):
        check_exercise(modify_argument)


def test_lloyd_lab_reaches_the_books_cost_after_several_rounds():
    stdout = run_solved_lab("lloyd").stdout
    *costs, book_cost = map(float, re.findall(r"F = (\d+\.\d{3})\b", stdout))
    assert len(costs) >= 3
    assert costs[-1] == pytest.approx(book_cost)


def test_fact_1_lab_columns_agree_only_for_the_mean():
    def read_columns(stdout):
        return np.loadtxt(stdout.splitlines()[-5:]).T

    stdout = run_solved_lab("fact-1").stdout
    assert "spread: 12.0\npenalty: 15.0" in stdout
    assert np.array_equal(*read_columns(stdout))
    median_lab = run_solved_lab("fact-1", "cluster.mean(axis=0)", "np.median(cluster, axis=0)")
    assert not np.isclose(*read_columns(median_lab.stdout)).any()


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("", "", [True, True]),
        ("< own", "<= own", [False, True]),
        ("# rule B", "\n    new_mu = new_mu.round()", [True, False]),
    ],
)
def test_sandwich_lab_step_fails_only_when_its_rule_is_broken(old, new, expected):
    counts = re.findall(r"in (\d+) rounds of 1000", run_solved_lab("sandwich", old, new).stdout)
    assert [count == "1000" for count in counts] == expected


@pytest.mark.parametrize("k", [2, 3])
def test_partition_counting_lab_counts_partitions_and_finds_no_repeat(k):
    stdout = run_solved_lab("partition-counting", "K = 2", f"K = {k}").stdout
    partition_count = len(list(reference.enumerate_partitions(6, k)))
    assert f"{k**6} labellings, {partition_count} partitions" in stdout
    assert "came back: 0" in stdout


@pytest.mark.parametrize("width, k", [(4, 2), (1, 2), (1.25, 2), (0.5, 3), (2, 3), (4, 1), (4, 4)])
def test_rectangle_lab_lists_every_fixed_point(width, k, capsys):
    run_solved_lab("rectangle").namespace["print_fixed_points"](width, k)
    expected = [
        str(np.array(labels))
        for labels in reference.enumerate_partitions(4, k)
        if not lloyd(rectangle(width), k, labels=labels, exact=True).rounds
    ]
    assert re.findall(r"\[.*\]", capsys.readouterr().out) == expected


def test_lloyd_chapter_reports_reseeding_when_k_is_raised():
    sources = [cell.source.replace("K = 2", "K = 3") for cell in read_code_cells("lloyd")]
    outputs = execute_sources(sources).outputs
    first_figure = next(output for output in outputs if isinstance(output, Interactive))
    assert "Cluster 3 had no points at the start" in first_figure.html()
