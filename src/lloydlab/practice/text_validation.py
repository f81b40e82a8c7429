"""Validate an author's text, which may contain TeX between dollar signs."""

import re
from collections.abc import Collection
from typing import Any

# Any but a line feed. Outside a raw string, Python reads the start of \bar or \text as one.
CONTROL_CHARACTER_PATTERN = re.compile(r"[\x00-\x09\x0b-\x1f]")
# A line feed is valid text, so only the remainder of a command such as \neq or \nu identifies it.
LINE_FEED_COMMAND_PATTERN = re.compile(
    r"\n(?:abla|e|eg|eq|exists|geq|leq|mid|olimits|ot|otin|subseteq|u)(?![A-Za-z])"
)
MATH_DELIMITER_PATTERN = re.compile(r"(?<!\\)\$+")
# Surrogates and two noncharacters, which XML 1.0 excludes.
INVALID_CODE_POINT_PATTERN = re.compile(r"[\ud800-\udfff\ufffe\uffff]")


def validate_text(value: Any, name: str) -> str:
    """Return `value` as a string. `name` is its parameter, for the error message.

    Raises:
        TypeError: If `value` is None or a collection.
        ValueError: If the text contains a control character or an invalid code point.
    """
    if not isinstance(value, str) and (value is None or isinstance(value, Collection)):
        raise TypeError(f"`{name}` must be a string, got {value!r}")
    text = str(value)
    formulas = MATH_DELIMITER_PATTERN.split(text)[1::2]
    has_line_feed_command = any(map(LINE_FEED_COMMAND_PATTERN.search, formulas))
    if has_line_feed_command or CONTROL_CHARACTER_PATTERN.search(text):
        raise ValueError(
            f"`{name}` contains a control character: write TeX in a raw string, such as "
            rf'r"$\bar{{x}}$", got {text!r}'
        )
    if INVALID_CODE_POINT_PATTERN.search(text):
        raise ValueError(f"`{name}` contains an invalid Unicode code point, got {text!r}")
    return text
