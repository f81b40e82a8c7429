"""Classify a problem's parts by the form of their answer."""

from fractions import Fraction
from typing import Literal

from ..practice.questions import Part

type AnswerType = Literal["number", "choice", "ordering", "written"]


def get_answer_type(part: Part) -> AnswerType:
    """Return how `part` is answered. In an "ordering", the student numbers `part.choices`."""
    if part.answer in part.choices:
        return "choice"
    if part.choices:
        return "ordering"
    if isinstance(part.answer, Fraction):
        return "number"
    return "written"
