"""Export a class set's answers as CSV, with one row for each part of each version."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction
from string import ascii_lowercase

from ..formatting.text import format_value
from ..practice.questions import Part
from .versions import Version

COLUMN_NAMES = ["version", "question", "part", "asked", "answer", "decimal", "marks"]
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not decode the file as UTF-8
DECIMAL_PLACES = 9
# In descending order, with the subtractive forms.
ROMAN_NUMERAL_VALUES = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40,
    "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1,
}  # fmt: skip


def render_answers_csv(versions: Iterable[Version]) -> str:
    """Return the text of ``answers.csv``."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(COLUMN_NAMES)
    for version in versions:
        for question_number, problem in enumerate(version.problems, start=1):
            for part_number, part in enumerate(problem.parts, start=1):
                part_label = _format_roman_numeral(part_number)
                prompt = _escape_cell(part.prompt)
                answer, decimal = _format_answer_cells(part)
                writer.writerow(
                    [version.code, question_number, part_label, prompt, answer, decimal, part.marks]
                )
    return BYTE_ORDER_MARK + buffer.getvalue()


def _format_roman_numeral(number: int) -> str:
    """Format `number` as the sheet's CSS list style, ``lower-roman``, does."""
    numerals = []
    remainder = number
    for numeral, value in ROMAN_NUMERAL_VALUES.items():
        count, remainder = divmod(remainder, value)
        numerals.append(numeral * count)
    return "".join(numerals)


def _format_answer_cells(part: Part) -> tuple[str, str]:
    """Return the cells "answer" and "decimal". The second is empty unless `part` is numeric."""
    answer = part.get_short_answer()
    if not isinstance(answer, Fraction):
        return _escape_cell(answer), ""
    decimal = str(round(float(answer), DECIMAL_PLACES))
    if answer.denominator == 1:
        return str(answer), decimal
    return _escape_cell(format_value(answer)), decimal


def _escape_cell(text: str) -> str:
    """Prefix an apostrophe where a spreadsheet could parse `text` as a date or a formula."""
    if text[:1].lower() in ascii_lowercase:
        return text
    return f"'{text}"
