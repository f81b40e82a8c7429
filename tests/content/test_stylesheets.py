"""The style sheets use only syntax that Safari 16.0 and Chrome 109 support."""

import re

from helpers.book import ROOT

UNSUPPORTED_SYNTAX = [
    r"color-mix",
    r'content: "[^"]*" /',  # alternative text
    r"text-decoration: \w+ \d",  # thickness in the shorthand
    r"\(width [<>]",  # media query ranges
    r"\bsubgrid",
    r"& [.:\w]",  # nesting
]


def read_stylesheets():
    return "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.css"))


def test_stylesheets_avoid_syntax_too_new_for_supported_browsers():
    assert re.findall("|".join(UNSUPPORTED_SYNTAX), read_stylesheets()) == []


def test_stylesheets_prefix_every_user_select():
    styles = read_stylesheets()
    assert styles.count(" user-select:") == styles.count("-webkit-user-select:")
