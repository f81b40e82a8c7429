"""`check_round`, on correct implementations of a round and on mutants of one."""

import math

import numpy as np
import pytest
from helpers import reference
from helpers.book import get_cell_outputs

from lloydlab import check_round
from lloydlab.practice.check import Report

# The tests derive other implementations from this one by replacing substrings.
CORRECT_SOURCE = """
def run_round(x, z, k):
    mu = np.array([x[z == j].mean(axis=0) for j in range(k)])
    new = z.copy()
    for i in range(len(x)):
        d = [((x[i] - c) ** 2).sum() for c in mu]
        if min(d) < d[z[i]]:
            new[i] = np.argmin(d)
    return new
"""
SQUARED_DISTANCE = "((x[i] - c) ** 2).sum()"


def compile_variant(old, new, source=CORRECT_SOURCE):
    """Return the function that `source` defines once `old` is replaced by `new`."""
    assert old in source
    namespace = {"np": np, "math": math}
    exec(source.replace(old, new), namespace)
    return namespace["run_round"]


def run_reference_round(points, labels, k):
    exact_points = reference.to_exact_rows(points)
    old_labels = labels.tolist()
    means = reference.compute_means(exact_points, old_labels)
    return reference.reassign_labels(exact_points, old_labels, means)


def assert_case_matches_reference(case):
    assert case.expected.tolist() == run_reference_round(case.points, case.labels, case.k)


@pytest.mark.parametrize(
    "implementation",
    [
        run_reference_round,
        compile_variant(SQUARED_DISTANCE, SQUARED_DISTANCE),
        compile_variant(SQUARED_DISTANCE, "np.linalg.norm(x[i] - c)"),
        compile_variant(SQUARED_DISTANCE, "math.dist(x[i], c)"),
        compile_variant(SQUARED_DISTANCE, "x[i] @ x[i] - 2 * x[i] @ c + c @ c"),
        compile_variant("z.copy()", "z.astype(float)"),
        compile_variant("z.copy()", "z.astype(object)"),
        compile_variant("z.copy()", "z.astype(np.uint8)"),
        compile_variant("return new", "return new == 1 if k <= 2 else list(new)"),
        compile_variant("x[z == j].mean(axis=0)", "sum(p / (z == j).sum() for p in x[z == j])"),
    ],
)
def test_check_round_passes_correct_implementation(implementation):
    assert check_round(implementation).passed


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("min(d) < d[z[i]]", "True", "ties"),
        ("min(d) < d[z[i]]", "min(d) <= d[z[i]]", "ties"),
        ("x[z == j].mean(axis=0)", "np.median(x[z == j], axis=0)", "the wrong centre:"),
        (".mean(axis=0)", ".sum(axis=0)", "the wrong centre:"),
        (".mean(axis=0)", ".mean()", "the wrong centre:"),
        ("x[z == j].mean(axis=0)", "x[z == j][0]", "the wrong centre:"),
        (SQUARED_DISTANCE, "abs(x[i] - c).sum()", "the wrong distance"),
        (SQUARED_DISTANCE, "(x[i] - c).sum() ** 2", "the wrong distance"),
        ("np.argmin(d)", "np.argmin(d); break", "moving only some"),
        ("range(len(x))", "range(len(x) - 1)", "moving only some"),
        ("min(d) < d[z[i]]", "d.count(min(d)) == 1", "ties between other means"),
        ("np.argmin(d)", "k - 1 - np.argmin(d[::-1])", "ties between other means"),
        ("d[z[i]]", "d[z[i]] - 1e-9", "rounding or a tolerance"),
        ("d[z[i]]", "min(d[z[i]], 1e9)", "assuming small numbers"),
        (SQUARED_DISTANCE, "(x[i, 0] - c[0]) ** 2 + (x[i, 1] - c[1]) ** 2", "assuming two"),
        (SQUARED_DISTANCE, "((x[i, :2] - c[:2]) ** 2).sum()", "assuming two"),
        (".mean(axis=0)", ".sum(axis=0) // (z == j).sum()", "integer division"),
        ("range(k)])", "range(k)], dtype=x.dtype)", "integer division"),
        ("range(k)", "range(2)", "assuming two clusters"),
        ("np.argmin(d)", "np.argmax(np.array(d) < d[z[i]])", "not taking the nearest"),
        ("return new", "return new if (new == z).all() else run_round(x, new, k)", "more than one"),
        ("z.copy()", "z", "changing its inputs"),
        ("    new =", "    x -= x[0].copy(); new =", "changing its inputs"),
        ("range(k)", "range(K)", "raising an error: NameError on line 3"),
        ("return new", "return", "returning the wrong thing"),
        ("return new", "return new, mu", "returning the wrong thing"),
        ("return new", "return new + 1", "returning the wrong thing"),
    ],
)
def test_check_round_reports_cause_and_small_failing_case(old, new, cause):
    report = check_round(compile_variant(old, new))
    assert not report.passed
    assert cause in report.cause
    assert len(report.case.points) <= 7
    assert_case_matches_reference(report.case)
    assert f"expected = {report.case.expected.tolist()}" in repr(report)
    assert "actual" in repr(report)


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (".mean(axis=0)", ".sum(axis=0) // (z == j).sum()", "integer division"),
        ("x[z == j].mean(axis=0)", "np.median(x[z == j], axis=0)", "the wrong centre:"),
        (SQUARED_DISTANCE, "abs(x[i] - c).sum()", "the wrong distance"),
        (
            SQUARED_DISTANCE,
            "(x[i, 0] - c[0]) ** 2 + (x[i, 1] - c[1]) ** 2",
            "assuming two dimensions",
        ),
    ],
)
def test_check_round_reports_other_bug_before_tie_bug(old, new, cause):
    source_with_tie_bug = CORRECT_SOURCE.replace("min(d) < d[z[i]]", "True")
    report = check_round(compile_variant(old, new, source_with_tie_bug))
    assert not report
    assert report.cause.startswith(cause)


def test_check_round_diagnoses_tie_bug_on_practice_page():
    report = get_cell_outputs("practice", Report)[0]
    assert report.cause.startswith("ties")


@pytest.mark.parametrize(
    "old, new",
    [
        ("np.argmin(d)", "np.argmin([d[j] for j in range(k - 1)] or [0])"),
        ("(len(x))", "(0, len(x), 2)"),
    ],
)
def test_check_round_reports_no_cause_for_unknown_bug(old, new):
    report = check_round(compile_variant(old, new))
    assert not report
    assert report.cause == ""
    assert "cause" not in repr(report)


# Each substring of CORRECT_SOURCE, and replacements that make the round incorrect.
MUTATIONS = {
    "min(d) < d[z[i]]": [
        "min(d) > d[z[i]]",
        "min(d) == d[z[i]]",
        "min(d) < d[z[i]] and not np.isclose(min(d), d[z[i]], atol=0)",
        "round(min(d), 9) < round(d[z[i]], 9)",
        "int(min(d)) < int(d[z[i]])",
        "np.float32(min(d)) < np.float32(d[z[i]])",
        "min(d) < 0.999999 * d[z[i]]",
        "0 < min(d) < d[z[i]]",
        "min(d) < d[z[i]] and (z == z[i]).sum() > 2",
        "min(d) < d[z[i]] and np.argmin(d)",
        "min(d) < d[0]",
        "min(d) < d[z[i - 1]]",
        "min(d) < d[z[i]] and i < 20",
        "min(d) < d[z[i]] and d.count(min(d)) < 2",
    ],
    SQUARED_DISTANCE: [
        "((abs(x[i]) - c) ** 2).sum()",
        "((x[i] - c.clip(min=0)) ** 2).sum()",
        "((x[i] + c) ** 2).sum()",
        "((x[i] - c) ** 4).sum()",
        "((x[i] - c) ** 2).max()",
        "((x[i] - c)[:3] ** 2).sum()",
        "((x[i] - c)[-2:] ** 2).sum()",
        "((x[i] - c.round()) ** 2).sum()",
        "((x[i] - c.round(6)) ** 2).sum()",
        "((x[i].astype(int) - c) ** 2).sum()",
        "((x[i].astype('f4') - c.astype('f4')) ** 2).sum()",
        "-x[i] @ c",
    ],
    "x[z == j].mean(axis=0)": [
        "x[z != j].sum(axis=0) / len(x)",
        "x[z >= j].mean(axis=0)",
        "x[z == j][:4].mean(axis=0)",
        "np.unique(x[z == j], axis=0).mean(axis=0)",
        "(x[z == j].min(axis=0) + x[z == j].max(axis=0)) / 2",
        "x[z == j].sum(axis=0) / ((z == j).sum() + 1e-9)",
    ],
    "np.argmin(d)": ["np.argmax(d)", "np.argmin(d[:2])", "np.argmin(d[:8])", "(z[i] + 1) % k"],
    "range(len(x))": ["range(1, len(x))", "range(k)", "range(len(x[0]))"],
    "z.copy()": ["z * 0", "np.sort(z)"],
}


@pytest.mark.parametrize("old, new", [(old, new) for old in MUTATIONS for new in MUTATIONS[old]])
def test_check_round_fails_every_mutant_on_valid_case(old, new):
    report = check_round(compile_variant(old, new))
    assert not report
    assert_case_matches_reference(report.case)


def test_check_round_shows_stdout_only_for_reported_case(capsys):
    def print_points(points, labels, k):
        print(points.tolist())
        return labels

    report = check_round(print_points)
    assert capsys.readouterr().out == f"{report.case.points.tolist()}\n"
