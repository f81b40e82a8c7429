"""Render sheets and answer keys as self-contained HTML documents for printing."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from ..formatting.templating import render_template
from ..formatting.text import format_value
from ..practice.questions import ROUNDING_RULE, Problem
from ..version import VERSION
from .answer_types import get_answer_type
from .definitions import select_definitions
from .versions import Version

STYLESHEET_PATH = Path(__file__).parent / "templates" / "print.css"
# Above this denominator, `format_value` already writes a fraction as a decimal.
MAX_EXACT_DENOMINATOR = 10**9


class SheetHeader(NamedTuple):
    """The instructor's text at the top of every sheet."""

    title: str
    course: str
    due: str
    instructions: str


def render_sheets_html(header: SheetHeader, versions: Sequence[Version]) -> str:
    """Return one document with the students' sheet for each of `versions`."""
    return _render_document(
        "homework/templates/sheets.html.jinja",
        title=header.title,
        header=header,
        versions=versions,
        format_definitions=_format_definitions,
    )


def render_key_html(title: str, seed: int, versions: Sequence[Version]) -> str:
    """Return one document with `seed`, and the answers and solutions for each of `versions`."""
    return _render_document(
        "homework/templates/key.html.jinja",
        title=f"{title}: answers",
        seed=seed,
        package_version=VERSION,
        versions=versions,
        format_value=format_value,
        format_decimal=_format_decimal,
    )


def _render_document(template_path: str, **context: Any) -> str:
    """Render a template that extends ``document.html.jinja``."""
    stylesheet = Markup(STYLESHEET_PATH.read_text(encoding="utf-8"))
    return render_template(
        template_path,
        stylesheet=stylesheet,
        get_answer_type=get_answer_type,
        **context,
    )


def _format_definitions(problems: Sequence[Problem]) -> str:
    """Return the definitions that `problems` use, and the rounding rule if any is numeric."""
    parts = [part for problem in problems for part in problem.parts]
    sentences = select_definitions(problems)
    if any(get_answer_type(part) == "number" for part in parts):
        sentences.append(ROUNDING_RULE)
    return " ".join(sentences)


def _format_decimal(answer: Fraction | str) -> str:
    """Return `answer` as a decimal if the key prints it as a fraction, and otherwise ""."""
    if isinstance(answer, Fraction) and 1 < answer.denominator <= MAX_EXACT_DENOMINATOR:
        return format_value(float(answer))
    return ""
