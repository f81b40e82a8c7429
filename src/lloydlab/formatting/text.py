"""Format numbers, lists and partitions as plain text."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from ..arrays import Array

DEFAULT_SIGNIFICANT_DIGITS = 5
FLOAT64_SIGNIFICANT_DIGITS = 17  # enough to distinguish any two float64 values
MIN_DECIMAL_PLACES = 2
# Outside this range a float is shown in scientific notation. Above 1e16, float64 skips integers.
FIXED_POINT_RANGE = (1e-3, 1e16)
# A fraction beyond either limit is too long to read, and is shown as a rounded decimal.
MAX_EXACT_DENOMINATOR = 10**9
MAX_EXACT_MAGNITUDE = 10**30
SAFE_FLOAT_RANGE = (1e-300, 1e300)  # float64 holds these without underflow or overflow
MAX_LISTED_INDICES = 6
ASCII_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def format_value(value: Any, significant_digits: int = DEFAULT_SIGNIFICANT_DIGITS) -> str:
    """Format a short fraction exactly, a float rounded, a bool as yes or no, a vector in ()."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, np.ndarray | tuple | list):
        items = [format_value(item, significant_digits) for item in value]
        return "(" + ", ".join(items) + ")"
    if isinstance(value, Fraction):
        return _format_fraction(value, significant_digits)
    if isinstance(value, float | np.floating):
        return _format_float(float(value), significant_digits)
    return str(value)


def _format_fraction(value: Fraction, significant_digits: int) -> str:
    if value.denominator <= MAX_EXACT_DENOMINATOR and abs(value) <= MAX_EXACT_MAGNITUDE:
        return str(value)
    minimum, maximum = SAFE_FLOAT_RANGE
    if minimum < abs(value) < maximum:
        return f"≈ {_format_float(float(value), significant_digits)}"
    quotient = Decimal(value.numerator) / value.denominator
    return f"≈ {quotient:.{significant_digits}g}"


def _format_float(value: float, significant_digits: int) -> str:
    minimum, maximum = FIXED_POINT_RANGE
    if not minimum <= abs(value) < maximum:
        return f"{value:z.{significant_digits}g}"  # "z" prints -0.0 as 0
    exponent = math.floor(math.log10(abs(value)))
    decimal_places = max(MIN_DECIMAL_PLACES, significant_digits - 1 - exponent)
    return f"{value:.{decimal_places}f}".rstrip("0").rstrip(".")


def format_distinct(
    values: Sequence[Any], max_significant_digits: int = FLOAT64_SIGNIFICANT_DIGITS
) -> list[str]:
    """Format `values` with the fewest significant digits that distinguish the most of them."""
    candidates = []
    for digit_count in range(DEFAULT_SIGNIFICANT_DIGITS, max_significant_digits + 1):
        candidates.append([format_value(value, digit_count) for value in values])
    return max(candidates, key=lambda texts: len(set(texts)))


def pluralize(count: Any, noun: str) -> str:
    """Return text such as "1 round" or "1,200 rounds"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def format_indices(indices: Sequence[int] | Array) -> str:
    """Return text such as "0, 3, 4", truncated if it is long, or "none"."""
    if len(indices) == 0:
        return "none"
    text = ", ".join(map(str, indices[:MAX_LISTED_INDICES]))
    if len(indices) > MAX_LISTED_INDICES:
        text += f", … ({len(indices):,} in all)"
    return text


def format_conjunction(values: Iterable[Any]) -> str:
    """Return text such as "3 and 5/2"."""
    return " and ".join(map(format_value, values))


def format_sum(terms: Array) -> str:
    """Return text such as "1 + 4 = 5"."""
    expression = " + ".join(map(format_value, terms))
    return f"{expression} = {format_value(terms.sum())}"


def format_partition(labels: Sequence[int] | Array, names: Sequence[str] | None = None) -> str:
    """Return text such as "{1, 2} {3}". Points are numbered from 1 unless `names` is given."""
    clusters: dict[int, list[str]] = {}
    for index, label in enumerate(labels):
        name = str(index + 1) if names is None else names[index]
        clusters.setdefault(label, []).append(name)
    return " ".join("{" + ", ".join(members) + "}" for members in clusters.values())


def escape_markdown(text: str) -> str:
    """Collapse whitespace, and escape punctuation so that Markdown shows it literally."""
    single_line = " ".join(text.split())
    return ASCII_PUNCTUATION.sub(r"\\\g<0>", single_line)
