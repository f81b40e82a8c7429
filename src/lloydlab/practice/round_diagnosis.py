"""Infer the bug in a learner's round from its results on all the test cases."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .exercise import CaseResult
from .known_bugs import KNOWN_BUGS, KnownBug, assign_by_argmin
from .round_cases import RoundCase, TieType

# Known bugs are compared only on cases with small integer coordinates and at most this k.
MAX_COMPARED_CLUSTERS = 4
# A known bug must reproduce this fraction of those results. It is below 1 because a bug creates
# ties of its own, which the learner's rounding errors may break differently.
MIN_MATCH_RATE = 0.98
# An assumption is reported only if the pass rate on the cases that violate it is below this.
VIOLATION_PASS_RATE_LIMIT = 0.7


class Assumption(NamedTuple):
    """A property of the input that an implementation may incorrectly rely on."""

    cause: str
    is_violated_by: Callable[[RoundCase], bool]


# Each cause completes the sentence "The cause is …".
TIE_CAUSES: dict[TieType, str] = {
    "own_mean": "ties: a point must stay unless another mean is strictly closer",
    "other_means": (
        "ties between other means: a point that has strictly closer means moves even if two of "
        "them are equally near, and takes the lowest label"
    ),
}
ASSUMPTIONS = [
    Assumption(
        "assuming two dimensions: it fails only where d ≠ 2",
        lambda case: case.points.shape[1] != 2,
    ),
    Assumption(
        "assuming two clusters: it fails only where k ≠ 2",
        lambda case: case.k != 2,
    ),
    Assumption(
        "rounding or a tolerance: it fails only where distances are very close together",
        lambda case: case.coordinate_type in ("finely_spaced", "nearly_tied"),
    ),
    Assumption(
        "assuming small numbers: it fails only where the coordinates are large",
        lambda case: case.coordinate_type in ("large", "nearly_tied"),
    ),
    Assumption(
        "assuming that no coordinate is negative",
        lambda case: case.coordinate_type == "negative",
    ),
]


type RoundResult = CaseResult[RoundCase]


def diagnose_round_failure(failure: RoundResult, results: list[RoundResult]) -> str:
    """Return a cause of `failure` that is consistent with all `results`, or "" if none is."""
    if failure.case.tie_type != "none":
        return failure.error or TIE_CAUSES[failure.case.tie_type]

    untied_results = [result for result in results if result.case.tie_type == "none"]
    bug_causes = _match_known_bugs(failure, untied_results)
    if bug_causes:
        return "; or else ".join(bug_causes)

    assumption = _find_violated_assumption(untied_results)
    if assumption is None:
        return failure.error
    if failure.error:
        return f"{assumption.cause}, and here it is {failure.error}"
    return assumption.cause


def _match_known_bugs(failure: RoundResult, results: list[RoundResult]) -> list[str]:
    """Return the distinct causes of the known bugs that reproduce `failure` and `results`."""
    compared_results = [
        result
        for result in results
        if result.case.coordinate_type == "small" and result.case.k <= MAX_COMPARED_CLUSTERS
    ]
    if any(result.error for result in compared_results):
        return []
    causes = []
    for bug in KNOWN_BUGS:
        if not _reproduces_result(bug, failure):
            continue
        match_rate = np.mean([_reproduces_result(bug, result) for result in compared_results])
        if match_rate >= MIN_MATCH_RATE and bug.cause not in causes:
            causes.append(bug.cause)
    return causes


def _reproduces_result(bug: KnownBug, result: RoundResult) -> bool:
    """Return whether `bug` gives `result.actual`, with its own assignment rule or with argmin."""
    case = result.case
    if np.array_equal(bug.run_round(case.points, case.labels, case.k), result.actual):
        return True
    argmin_labels = bug.run_round(case.points, case.labels, case.k, assign_labels=assign_by_argmin)
    return np.array_equal(argmin_labels, result.actual)


def _find_violated_assumption(results: list[RoundResult]) -> Assumption | None:
    """Return the first assumption that every failure violates, if violations often fail."""
    failed_cases = [result.case for result in results if not result.passed]
    for assumption in ASSUMPTIONS:
        if not all(assumption.is_violated_by(case) for case in failed_cases):
            continue
        violations = [result for result in results if assumption.is_violated_by(result.case)]
        pass_rate = np.mean([result.passed for result in violations])
        if pass_rate < VIOLATION_PASS_RATE_LIMIT:
            return assumption
    return None
