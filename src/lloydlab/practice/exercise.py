"""What the checker needs to know about a coding exercise."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from inspect import signature
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..arrays import Array

# Far above the rounding error of any sensible formula, and far below that of a wrong one.
RESULT_TOLERANCE = 1e-6


class Case(Protocol):
    """The arguments of one call, by parameter name, and its correct result."""

    @property
    def arguments(self) -> dict[str, Any]: ...

    @property
    def expected(self) -> Any: ...


class ReferenceCase(NamedTuple):
    """A case whose result comes from a reference function."""

    arguments: dict[str, Any]
    expected: Any


@dataclass(frozen=True)
class CaseResult[C: Case]:
    """The outcome of one case. `error` is "" if the function returned a value of the right form."""

    case: C
    passed: bool
    actual: Any
    error: str = ""


@dataclass(frozen=True)
class Exercise[C: Case]:
    """A function for a learner to write. `define_exercise` makes one from a reference function.

    Attributes:
        generate_cases: Returns the cases. The first that fails is reported.
        convert_result: Returns a result in the form of `expected`, or None if it has another form.
        result_description: Completes the sentence "return …".
        diagnose_failure: Takes the reported failure and all results. Returns a cause, or "".
    """

    generate_cases: Callable[[], Sequence[C]]
    convert_result: Callable[[Any, C], Any]
    result_description: str
    diagnose_failure: Callable[[CaseResult[C], list[CaseResult[C]]], str]


def define_exercise(
    reference: Callable[..., Any],
    generate_inputs: Callable[[], Iterable[tuple[Any, ...]]],
    known_bugs: Mapping[str, Callable[..., Any]],
    result_description: str,
) -> Exercise[ReferenceCase]:
    """Define an exercise.

    Args:
        reference: A correct solution. Reports use the names of its parameters.
        generate_inputs: Yields the arguments of each case. The first argument's size orders them.
        known_bugs: Incorrect solutions, by the words that complete "The cause is …".
        result_description: Completes the sentence "return …".
    """

    @cache
    def generate_cases() -> list[ReferenceCase]:
        names = signature(reference).parameters
        cases = []
        for arguments in sorted(generate_inputs(), key=lambda arguments: arguments[0].size):
            named_arguments = dict(zip(names, arguments, strict=True))
            cases.append(ReferenceCase(named_arguments, reference(*arguments)))
        return cases

    diagnose_failure = partial(_match_known_bug, known_bugs)
    return Exercise(generate_cases, convert_to_numbers, result_description, diagnose_failure)


def convert_to_numbers(value: Any, case: Case) -> Array | None:
    """Return `value` as an array, or None unless it is numbers in the shape of `case.expected`."""
    try:
        numbers = np.asarray(value)
        if numbers.dtype.kind not in "biuf":  # such as Fraction objects
            numbers = numbers.astype(float)
    except (TypeError, ValueError):
        return None
    if value is None or numbers.shape != np.shape(case.expected):
        return None
    return numbers


def is_close(actual: Any, expected: Any) -> bool:
    """Compare two results of the same shape."""
    return bool(np.allclose(actual, expected, rtol=RESULT_TOLERANCE, atol=RESULT_TOLERANCE))


def _match_known_bug(
    known_bugs: Mapping[str, Callable[..., Any]],
    failure: CaseResult[ReferenceCase],
    results: list[CaseResult[ReferenceCase]],
) -> str:
    """Return the cause of the first bug that gives the learner's result in every case."""
    if any(result.error for result in results):
        return failure.error
    for cause, bug in known_bugs.items():
        if all(is_close(bug(*result.case.arguments.values()), result.actual) for result in results):
            return cause
    return ""
