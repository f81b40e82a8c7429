"""The checker: test a learner's function, and report a failing input and its likely cause."""

import copy
import io
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..validation.arguments import validate_choice
from .exercise import Case, CaseResult, Exercise, convert_to_numbers, is_close
from .lab_exercises import LAB_EXERCISES
from .round_cases import RoundCase, generate_round_cases
from .round_diagnosis import diagnose_round_failure

NO_CAUSE_ADVICE = "Work this input by hand, and compare."
# It completes the sentence "The cause is …".
MUTATED_INPUTS = "changing its inputs: work on a copy"


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """The result of :func:`~lloydlab.check_exercise` or :func:`~lloydlab.check_round`.

    It prints as a short explanation, and its truth value is `passed`.

    Attributes:
        passed: Whether the function was correct on every input.
        cause: The likely cause of the failure, or ``""`` if the results do not identify one.
        case: The smallest failing input, or ``None`` if the function passed. It has ``arguments``
            by name, and the ``expected`` value. For a round it also has ``points`` of shape
            (n, d), ``labels`` of shape (n,) and ``k``.
        actual: The value that the function returned, or the exception that it raised, on `case`.
        case_count: The number of inputs that were tried.
        function_name: The name of the function that was tested.
    """

    passed: bool
    cause: str = ""
    case: Any = None
    actual: Any = None
    case_count: int = 0
    function_name: str = ""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if self.case is None:
            return f"Passed: right on all {self.case_count} inputs."
        values = self.case.arguments | {"expected": self.case.expected}
        if isinstance(self.actual, NotImplementedError):
            summary = f"Still to be written: {self.function_name}. For example:"
        else:
            values["actual"] = self.actual
            advice = f"The cause is {self.cause}." if self.cause else NO_CAUSE_ADVICE
            summary = f"Not passed. {advice}"
        lines = [f"{name:8} = {_format_argument(value)}" for name, value in values.items()]
        return "\n".join([summary, *lines])


def check_exercise(function: Callable[..., Any], name: str | None = None) -> Report:
    """Test the function that a chapter's lab asks for, on some hundreds of small inputs.

    What `function` prints is shown only for the reported input. If it raises
    ``NotImplementedError``, the report says that it is still to be written.

    Args:
        function: It must not modify its arguments.
        name: The exercise: ``"assign_labels"``, ``"update_means"``, ``"compute_cluster_cost"``,
            ``"compute_intermediate_cost"``, ``"canonicalize_partition"`` or ``"is_fixed_point"``.
            By default, the name of `function`.

    Returns:
        A report of whether `function` passed. If it failed or raised an exception, the report has
        the smallest failing input, and the cause if it is a known mistake.

    Raises:
        TypeError: If `function` is not callable.
        ValueError: If there is no exercise of that name.
    """
    if not callable(function):
        raise TypeError(
            f"`function` must be a function, as in check_exercise(update_means), got {function!r}"
        )
    name = name or _get_function_name(function)
    validate_choice(name, "name", LAB_EXERCISES)
    return _run_exercise(LAB_EXERCISES[name], function)


def check_round(fn: Callable[[Array, Array, int], Any]) -> Report:
    """Test an implementation of one round of Lloyd's algorithm on several hundred inputs.

    A point moves only to a strictly closer mean. If several of those are nearest, it takes the
    lowest label. No cluster is empty before or after the round, and every tie is exact in
    floating point. What `fn` prints is shown only for the reported input.

    Args:
        fn: A function ``fn(points, labels, k)`` that returns the n labels after one round,
            without modifying its arguments. ``points`` is an array of integers or floats of
            shape (n, d), and ``labels`` is an array of shape (n,) with integers from 0 to k - 1.

    Returns:
        A report of whether `fn` passed. If it failed or raised an exception, the report has a
        small failing input, and the cause if one can be identified.

    Raises:
        TypeError: If `fn` is not callable.
    """
    if not callable(fn):
        raise TypeError(f"`fn` must be a function, as in check_round(my_round), got {fn!r}")
    exercise = Exercise(
        generate_round_cases,
        _convert_to_labels,
        "one label, from 0 to k - 1, for each point",
        diagnose_round_failure,
    )
    return _run_exercise(exercise, fn)


def _convert_to_labels(value: Any, case: RoundCase) -> Array | None:
    labels = convert_to_numbers(value, case)
    if labels is None or not np.isin(labels, range(case.k)).all():
        return None
    return labels.astype(int)


def _run_exercise[C: Case](exercise: Exercise[C], function: Callable[..., Any]) -> Report:
    with redirect_stdout(io.StringIO()):
        results = [_run_case(exercise, function, case) for case in exercise.generate_cases()]
    name = _get_function_name(function)
    failure = next((result for result in results if not result.passed), None)
    if failure is None:
        return Report(passed=True, case_count=len(results), function_name=name)
    _run_case(exercise, function, failure.case)  # again, to show the learner's print calls
    cause = exercise.diagnose_failure(failure, results)
    return Report(False, cause, failure.case, failure.actual, len(results), name)


def _run_case[C: Case](
    exercise: Exercise[C], function: Callable[..., Any], case: C
) -> CaseResult[C]:
    originals = list(case.arguments.values())
    arguments = list(map(copy.copy, originals))
    try:
        return_value = function(*arguments)
    except Exception as exception:
        return CaseResult(case, passed=False, actual=exception, error=_format_exception(exception))
    if not all(map(np.array_equal, arguments, originals)):
        return CaseResult(case, passed=False, actual=return_value, error=MUTATED_INPUTS)
    actual = exercise.convert_result(return_value, case)
    if actual is None:
        error = f"returning the wrong thing: return {exercise.result_description}"
        return CaseResult(case, passed=False, actual=return_value, error=error)
    return CaseResult(case, passed=is_close(actual, case.expected), actual=actual)


def _get_function_name(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", repr(function))


def _format_argument(value: Any) -> str:
    return repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)


def _format_exception(exception: Exception) -> str:
    """Describe `exception`, with the innermost line of its traceback in the learner's file."""
    frames = traceback.extract_tb(exception.__traceback__)[1:]  # the first frame is `_run_case`
    learner_frames = [frame for frame in frames if frame.filename == frames[0].filename]
    location = ""
    if learner_frames:
        innermost_frame = learner_frames[-1]
        location = f" on line {innermost_frame.lineno}"
        if innermost_frame.line:
            location += f" ({innermost_frame.line})"
    return f"raising an error: {type(exception).__name__}{location}: {exception}"
