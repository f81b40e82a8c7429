"""Self-grading quizzes and inline questions. The same HTML serves the site and a notebook."""

import json
import random
import re
import zlib
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from ...display.components import Output
from ...formatting.build_flag import is_book_build
from ...formatting.mathml import MATH_PATTERN, render_math_html
from ...formatting.templating import render_template
from ...validation.arguments import validate_choice, validate_integer
from ..content.logic import LOGIC_QUIZZES
from ..problems import KINDS, MAX_VARIANTS, get_site_problems, require_problem_count
from ..questions import ROUNDING_RULE, Part, Problem, choice
from ..text_validation import validate_text
from .component import VIEWS_PATH, Checkpoint, render_exercise
from .print_markdown import format_inline_question, format_problems

DEFAULT_TITLE = "Question"
CORRECT_PREFIX = "Right."  # identifies the correct option in the `replies` of `ask`
PRINTED_LOGIC_PROBLEM_COUNT = 4  # the size of the site's justify and flaw pools
TEX_SYNTAX_PATTERN = re.compile(r"[$\\{}]")


class Quiz(Output):
    """Shows `problems` one at a time. The PDF has only the first `printed_count` of them.

    The reader's answers are saved under `name`.
    """

    def __init__(self, name: str, title: str, problems: Sequence[Problem], printed_count: int = 1):
        self.name = name
        self.problems = problems
        variants = {}
        for number, problem in enumerate(problems, 1):
            heading = f"{title} ({number} of {len(problems)})" if len(problems) > 1 else title
            variants[compute_problem_id(problem)] = _render_problem(heading, problem)
        html = render_exercise("quiz", title, "quiz", {"variants": variants}, {"name": name})
        markdown = format_problems(title, problems[:printed_count])
        prompts = [part.prompt for part in problems[0].parts]
        super().__init__(html, markdown, "\n".join([problems[0].statement, *prompts]))


class Question(Output):
    """An inline multiple-choice question. `explanation` is the feedback for the correct option.

    The reader's answer is saved under `name`.
    """

    def __init__(self, name: str, part: Part, explanation: str):
        self.name = name
        self.part = part
        self.explanation = explanation
        # A link to the section would reveal the answer, so "Go on with" links to the question.
        anchor = f"question-{_hash_text(name)}"
        context = {"part_html": _render_part(part, explanation), "anchor": anchor}
        part_address = {
            "quizName": name,
            "problemId": "question",
            "partIndex": 0,
            "promptHash": _hash_text(part.prompt),
        }
        checkpoint = Checkpoint("question", part_address, "a question", anchor)
        html = render_exercise(
            "quiz",
            DEFAULT_TITLE,
            "question",
            context,
            {"name": name},
            "inline-question",
            checkpoint,
        )
        super().__init__(html, format_inline_question(part, explanation), part.prompt)


def ask(name: str, question: str, replies: Mapping[str, str]) -> Question:
    """Show an inline multiple-choice question. Any text may contain maths between dollar signs.

    Args:
        name: The key under which the reader's answer is saved. It must be unique in the book.
        question: The text of the question.
        replies: Maps each option, in display order, to the feedback for choosing it. The feedback
            for the correct option, and no other, begins with ``Right.``

    Returns:
        A question to display as the last line of a cell.

    Raises:
        TypeError: If `replies` is not a mapping, or if any text is empty or not a string.
        ValueError: If there are fewer than two options, or not exactly one correct option; or if a
            text contains a control character, as TeX outside a raw string does.
    """
    _validate_non_empty_text(name, "name")
    _validate_non_empty_text(question, "question")
    if not isinstance(replies, Mapping):
        raise TypeError(f"`replies` must be a mapping from option to feedback, got {replies!r}")
    for option, feedback in replies.items():
        if not isinstance(option, str) or not option:
            raise TypeError(f"each key of `replies` must be a non-empty string, got {option!r}")
        _validate_non_empty_text(feedback, f"replies[{option!r}]")
    correct_options = [option for option in replies if replies[option].startswith(CORRECT_PREFIX)]
    if len(correct_options) != 1:
        raise ValueError(
            f"`replies` of {name!r} must have exactly 1 value that begins with {CORRECT_PREFIX!r}, "
            f"got {len(correct_options)}"
        )
    (answer,) = correct_options
    explanation = replies[answer].removeprefix(CORRECT_PREFIX).strip()
    return Question(name, choice(question, answer, replies), explanation)


def quiz(kind: Any, seed: int = 0) -> Quiz:
    """Show self-grading problems, one at a time.

    Args:
        kind: Any kind of :func:`~lloydlab.write_sheet` except ``"order"`` and ``"write"``, your own
            :class:`~lloydlab.practice.Problem`, or a generator. A generator takes a
            ``random.Random`` and returns a problem. It must be able to make twelve different ones.
        seed: Selects which twelve variants of a generated kind are shown, and their order.

    Returns:
        A quiz to display as the last line of a cell.

    Raises:
        ValueError: If `kind` is unknown, if a generator makes fewer than twelve different
            problems, or if `seed` is not a non-negative integer.
        TypeError: If a generator returns anything but a problem.
    """
    seed = validate_integer(seed, "seed", 0)
    if isinstance(kind, Problem):
        return Quiz(compute_problem_id(kind), DEFAULT_TITLE, [kind])
    if not callable(kind):
        validate_choice(kind, "kind", [*KINDS, *LOGIC_QUIZZES])
    if kind in LOGIC_QUIZZES:
        title, problems = LOGIC_QUIZZES[kind]
        return Quiz(kind, title, problems, PRINTED_LOGIC_PROBLEM_COUNT)
    title, generator = KINDS.get(kind, (DEFAULT_TITLE, kind))
    pool = require_problem_count(get_site_problems(generator), MAX_VARIANTS, kind)
    name_prefix = kind if kind in KINDS else compute_problem_id(pool[0])
    problems = random.Random(seed).sample(pool, MAX_VARIANTS)
    return Quiz(f"{name_prefix}.{seed}", title, problems)


def compute_problem_id(problem: Problem) -> str:
    """Return the key for the problem's saved answers: the CRC-32 of its statement, in hex."""
    return _hash_text(problem.statement)


def _hash_text(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def create_answer_key(part: Part, explanation: str = "") -> dict[str, Any]:
    """Return the `AnswerKey` that answer_grading.js grades against."""
    mistakes = [
        [_serialize_answer(value), render_math_html(feedback)]
        for value, feedback in part.mistakes.items()
    ]
    return {
        "answer": _serialize_answer(part.answer),
        "explanation": render_math_html(explanation),
        "mistakes": mistakes,
    }


def _serialize_answer(value: Fraction | str) -> list[str] | str:
    """Encode a fraction as two strings, because JavaScript rounds JSON integers above 2**53."""
    if isinstance(value, str):
        return value
    return [str(value.numerator), str(value.denominator)]


def _validate_non_empty_text(value: Any, name: str) -> None:
    if not isinstance(value, str) or not value:
        raise TypeError(f"`{name}` must be a non-empty string, got {value!r}")
    validate_text(value, name)


def _render_problem(heading: str, problem: Problem) -> Markup:
    has_numeric_part = any(isinstance(part.answer, Fraction) for part in problem.parts)
    return render_template(
        f"{VIEWS_PATH}/templates/problem.html.jinja",
        problem=problem,
        problem_id=compute_problem_id(problem),
        heading=heading,
        rounding_rule=ROUNDING_RULE if has_numeric_part else "",
        rendered_parts=[_render_part(part) for part in problem.parts],
        # A notebook cannot link to a page of the site.
        playground_fragment=problem.link if is_book_build() else "",
    )


def _render_part(part: Part, explanation: str = "") -> Markup:
    return render_template(
        f"{VIEWS_PATH}/templates/part.html.jinja",
        part=part,
        prompt_hash=_hash_text(part.prompt),
        is_numeric=isinstance(part.answer, Fraction),
        answer_key_json=json.dumps(create_answer_key(part, explanation)),
        get_aria_label=_get_aria_label,
    )


def _get_aria_label(text: str) -> str:
    """Return an accessible name if `text` is only a formula. Other text needs none."""
    if MATH_PATTERN.fullmatch(text):
        return TEX_SYNTAX_PATTERN.sub("", text)
    return ""
