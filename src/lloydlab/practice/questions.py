"""The data model of a problem, and a constructor for each type of part."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from string import ascii_lowercase
from typing import Any

from ..arithmetic.values import to_fraction
from ..formatting.text import format_distinct
from ..validation.arguments import validate_integer
from .text_validation import validate_text

ROUNDING_RULE = (
    "Answer with a whole number, a fraction, or a decimal rounded to two or more places."
)
# Rounding to two decimal places changes a value by at most this.
ROUNDING_TOLERANCE = Fraction(5, 1000)
MIN_OPTION_COUNT = 2
MAX_OPTION_COUNT = len(ascii_lowercase)  # each option is labelled with one letter
# A float stands for a fraction with at most this denominator if they agree to within a few
# float64 rounding errors (machine epsilon is 2.2e-16).
MAX_INFERRED_DENOMINATOR = 10_000
FLOAT_RELATIVE_TOLERANCE = 1e-15


@dataclass(frozen=True)
class Part:
    """One sub-question: numeric, multiple-choice, ordering or free-text.

    Attributes:
        prompt: The text of the sub-question.
        answer: A fraction for a numeric part, and text for any other.
        mistakes: The feedback for each distractor (anticipated wrong answer).
        choices: The options. If `answer` is not among them, they are lines to put in order.
        marks: The marks for a correct answer.
    """

    prompt: str
    answer: Fraction | str
    mistakes: dict[Any, str]
    choices: tuple[str, ...] = ()
    marks: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "prompt", validate_text(self.prompt, "prompt"))
        object.__setattr__(self, "marks", validate_integer(self.marks, "marks", 1))

    def get_lettered_choices(self) -> dict[str, str]:
        """Return the options by letter: a, b, c and so on."""
        letters = ascii_lowercase[: len(self.choices)]
        return dict(zip(letters, self.choices, strict=True))

    def get_short_answer(self) -> Fraction | str:
        """Return the letter of the correct option, or `answer` if it is not an option."""
        for letter, option in self.get_lettered_choices().items():
            if option == self.answer:
                return letter
        return self.answer


@dataclass(frozen=True)
class Problem:
    """A question for a quiz or a sheet. Any of its texts may contain TeX between dollar signs.

    Attributes:
        statement: The text that precedes the parts.
        parts: The sub-questions, each created by :func:`number`, :func:`choice` or
            :func:`written`.
        solution: The worked solution or marking scheme, as paragraphs. A single string is
            converted to one paragraph.
        link: The URL fragment, without ``#``, that opens the problem's run in the playground.
            Empty if there is no run.
        room: The height of the blank working area on a sheet, in centimetres.
        canonical_key: Problems with equal keys are duplicates, such as translations or
            reflections of the same points. If it is empty, `statement` is the key.

    Raises:
        TypeError: If `parts` is not a list or tuple of parts, or a text is not a string.
        ValueError: If a text contains a control character, as TeX outside a raw string does, or if
            `room` is not a non-negative number.
    """

    statement: str
    parts: list[Part]
    solution: list[str]
    link: str = ""
    room: float = 3.5
    canonical_key: str = ""

    def __post_init__(self) -> None:
        is_sequence = isinstance(self.parts, list | tuple)
        if not is_sequence or not all(isinstance(part, Part) for part in self.parts):
            raise TypeError(
                f"`parts` must be a list of parts, such as [number('F =', 14)], got {self.parts!r}"
            )
        if not isinstance(self.room, Real) or not 0 <= self.room < math.inf:
            raise ValueError(f"`room` must be a non-negative number, got {self.room!r}")
        object.__setattr__(self, "statement", validate_text(self.statement, "statement"))
        object.__setattr__(self, "solution", _validate_solution(self.solution))
        object.__setattr__(self, "link", validate_text(self.link, "link"))

    @property
    def marks(self) -> int:
        """The total marks of all parts."""
        return sum(part.marks for part in self.parts)


def number(
    prompt: str, answer: Any, mistakes: Iterable[tuple[Any, str]] = (), marks: int = 1
) -> Part:
    """Create a part that is answered by typing a number.

    Args:
        prompt: The text before the input field, such as ``"F ="``.
        answer: The correct value, as an integer, a fraction or a float. A float is converted to
            the fraction that it stands for, so ``1 / 3`` is exactly one third.
        mistakes: Pairs of an anticipated wrong value and its feedback. In some versions of a
            problem, a wrong method gives exactly `answer` or an earlier wrong value. Its pair is
            then omitted.
        marks: The marks for a correct answer, a positive integer.

    Returns:
        A part for the `parts` of a :class:`Problem`.

    Raises:
        TypeError: If `mistakes` does not contain pairs, or if a value or a text has the wrong type.
        ValueError: If a value is not a finite number; if a wrong value differs from `answer` by
            0.005 or less, and so would be marked right; if `marks` is invalid; or if a text
            contains a control character.
    """
    exact_answer = _validate_number(answer, "answer")
    feedback_by_value: dict[Fraction, str] = {}
    for index, (value, feedback) in enumerate(_validate_pairs(mistakes)):
        exact_value = _validate_number(value, f"mistakes[{index}][0]")
        feedback_text = validate_text(feedback, f"mistakes[{index}][1]")
        if exact_value == exact_answer:
            continue
        if abs(exact_value - exact_answer) <= ROUNDING_TOLERANCE:
            raise ValueError(
                f"`mistakes[{index}][0]` would be marked right: expected a value more than "
                f"{float(ROUNDING_TOLERANCE)} from `answer`, {answer}, got {value}"
            )
        feedback_by_value.setdefault(exact_value, feedback_text)
    return Part(prompt, exact_answer, feedback_by_value, marks=marks)


def choice(prompt: str, answer: Any, replies: Mapping[Any, str], marks: int = 1) -> Part:
    """Create a multiple-choice part with one correct option.

    Args:
        prompt: The text above the options.
        answer: The correct option, which is a key of `replies`.
        replies: Every option, in display order, with the feedback for selecting it. Options are
            converted to text, with enough digits to distinguish them. The feedback for `answer` is
            ignored.
        marks: The marks for a correct answer, a positive integer.

    Returns:
        A part for the `parts` of a :class:`Problem`.

    Raises:
        TypeError: If `replies` is not a mapping, or if a text has the wrong type.
        ValueError: If `answer` is not a key of `replies`; if there are not 2 to 26 options, all
            distinct and non-empty as text; if `marks` is invalid; or if a text contains a control
            character.
    """
    if not isinstance(replies, Mapping):
        raise TypeError(f"`replies` must be a mapping from option to feedback, got {replies!r}")
    *options, correct_option = format_distinct([*replies, answer])
    _validate_options(options)
    if correct_option not in options:
        raise ValueError(
            f"`answer` must be one of the options in `replies`, {options}, got {correct_option!r}"
        )
    feedback_by_option = {
        option: validate_text(feedback, f"replies[{option!r}]")
        for option, feedback in zip(options, replies.values(), strict=True)
        if option != correct_option
    }
    return Part(prompt, correct_option, feedback_by_option, tuple(options), marks)


def written(prompt: str, marks: int) -> Part:
    """Create a free-text part, which a person marks against the problem's `solution`.

    Args:
        prompt: The instruction, such as ``"Write the proof."``.
        marks: The marks for a complete answer, a positive integer.

    Returns:
        A part for the `parts` of a :class:`Problem`.

    Raises:
        ValueError: If `marks` is invalid, or if `prompt` contains a control character.
    """
    return Part(prompt, "see the marking scheme", {}, marks=marks)


def _validate_solution(solution: Any) -> list[str]:
    """Return the paragraphs of `solution`, which may also be a single paragraph."""
    if isinstance(solution, str) or not isinstance(solution, Iterable):
        return [validate_text(solution, "solution")]
    return [validate_text(text, f"solution[{index}]") for index, text in enumerate(solution)]


def _validate_pairs(mistakes: Any) -> list[tuple[Any, Any]]:
    """Return `mistakes` as a list of pairs."""
    if isinstance(mistakes, Iterable):
        pairs = list(mistakes)
        if all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            return pairs
    raise TypeError(
        f"`mistakes` must be a list of pairs, such as [(7, 'That is the mean.')], got {mistakes!r}"
    )


def _validate_options(options: list[str]) -> None:
    """Check the keys of `replies`, after their conversion to text."""
    if not MIN_OPTION_COUNT <= len(options) <= MAX_OPTION_COUNT:
        raise ValueError(
            f"`replies` must have {MIN_OPTION_COUNT} to {MAX_OPTION_COUNT} options, "
            f"got {len(options)}"
        )
    for option in options:
        validate_text(option, "replies")
    # HTML collapses whitespace.
    displayed_options = {" ".join(option.split()) for option in options}
    if "" in displayed_options or len(displayed_options) < len(options):
        raise ValueError(
            f"the options in `replies` must be distinct and non-empty as text, got {options}"
        )


def _validate_number(value: Any, name: str) -> Fraction:
    """Return `value` as a fraction. `name` is its parameter, for the error message."""
    message = f"`{name}` must be a finite number, got {value!r}"
    try:
        return _infer_fraction(value)
    except TypeError:
        raise TypeError(message) from None
    except (ValueError, ArithmeticError):
        raise ValueError(message) from None


def _infer_fraction(value: Any) -> Fraction:
    """Convert `value` to the fraction that it stands for: 1/10 for 0.1, and 1/3 for 1 / 3."""
    exact_fraction = to_fraction(value)
    if isinstance(value, float):
        simple_fraction = exact_fraction.limit_denominator(MAX_INFERRED_DENOMINATOR)
        if math.isclose(simple_fraction, exact_fraction, rel_tol=FLOAT_RELATIVE_TOLERANCE):
            return simple_fraction
    return exact_fraction
