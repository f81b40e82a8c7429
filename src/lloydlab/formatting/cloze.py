"""Cloze text: text and formulas with blanks, each written as [[option / option]]."""

import re
from collections.abc import Callable

from markupsafe import Markup

from .mathml import render_math_html

BLANK_PATTERN = re.compile(r"\[\[(.+?)\]\]")
OPTION_SEPARATOR = " / "
# Stands for a blank while the text around it is rendered. It holds the blank's number, from 1.
PLACEHOLDER_PATTERN = re.compile(r"⬚(\d+)⬚")
ALTTEXT_WITH_PLACEHOLDER = re.compile(' alttext="[^"]*⬚[^"]*"')


def fill_blanks(text: str) -> str:
    """Replace every blank in `text` with its first option."""
    return BLANK_PATTERN.sub(lambda blank: blank[1].split(OPTION_SEPARATOR)[0], text)


def render_cloze(text: str, render_blank: Callable[[int, dict[str, Markup]], str]) -> Markup:
    """Render cloze text as HTML.

    Args:
        text: It may contain ``$TeX$``, with blanks inside or outside it.
        render_blank: Takes a blank's index and a mapping from each option's source to its HTML,
            and returns the blank's HTML.
    """
    rendered_blanks: list[str] = []

    def replace_with_placeholder(blank: re.Match[str]) -> str:
        is_inside_math = text.count("$", 0, blank.start()) % 2 == 1
        options = {}
        for option in blank[1].split(OPTION_SEPARATOR):
            options[option] = render_math_html(f"${option}$" if is_inside_math else option)
        rendered_blanks.append(render_blank(len(rendered_blanks), options))
        placeholder = f"⬚{len(rendered_blanks)}⬚"
        return rf"\text{{{placeholder}}}" if is_inside_math else placeholder

    html: str = render_math_html(BLANK_PATTERN.sub(replace_with_placeholder, text))
    html = ALTTEXT_WITH_PLACEHOLDER.sub(' role="group"', html)
    # Look blanks up by number: MathML puts a subscript before a superscript, whatever the TeX did.
    html = PLACEHOLDER_PATTERN.sub(lambda match: rendered_blanks[int(match[1]) - 1], html)
    return Markup(html)
