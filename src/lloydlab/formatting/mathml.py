"""Render text that contains $TeX$ as HTML with MathML, or as Markdown. The rest is escaped."""

import re
from functools import cache, lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from .text import escape_markdown

# Pandoc's rule for inline maths: "$5 and $6" are prices, and \$ is always a dollar sign.
MATH_PATTERN = re.compile(r"(?<!\\)\$(?=\S)([^$]*[^$\s\\])\$(?!\d)")
DISPLAY_MATH_PATTERN = re.compile(r"\$\$\s*([^$]*[^$\s])\s*\$\$")
LINE_SEPARATOR = "\u2028"  # a forced line break, which an author's ordinary newline is not
FORMULA_PLACEHOLDER = "\0"
MATRIX_BORDER_RADII = {"(": "0.7em", "[": "0.2em", "|": "0"}  # by opening bracket
# A line must not break inside a point such as (2, 5), or a value such as F = 1/2.
NO_WRAP_PATTERN = re.compile(r"\w*\([−-]?[\d./]+(, [−-]?[\d./]+){1,2}\)|\bF = [\d./]*\d")


def split_math(text: str) -> list[str]:
    """Split `text` into segments: plain text at the even indices, and TeX at the odd ones."""
    inline_text = DISPLAY_MATH_PATTERN.sub(r"$\\displaystyle \1$", text)
    segments = MATH_PATTERN.split(inline_text)
    segments[::2] = [segment.replace("\\$", "$") for segment in segments[::2]]
    return segments


def escape_dollars(text: str) -> str:
    """Stop both this module and matplotlib from reading `text`, such as a column name, as TeX."""
    return text.replace("$", "\\$")


@lru_cache(maxsize=4096)  # a class set repeats most of its texts in every version
def render_math_html(text: str) -> Markup:
    """Render `text` as HTML. A browser shows its MathML with no script and no network.

    Raises:
        ValueError: If the TeX is malformed or uses an unknown command.
    """
    segments = split_math(text)
    segments[::2] = map(_render_plain_text, segments[::2])
    segments[1::2] = map(_convert_to_mathml, segments[1::2])
    return Markup("".join(segments))


def render_math_markdown(text: str) -> str:
    """Render `text` as Markdown, with a paragraph for each forced line."""
    return "\n\n".join(map(_render_markdown_line, text.split(LINE_SEPARATOR)))


def _render_markdown_line(line: str) -> str:
    segments = split_math(line)
    formulas = iter(segments[1::2])
    # Escaping the line as a whole preserves the spaces on each side of a formula.
    markdown = escape_markdown(FORMULA_PLACEHOLDER.join(segments[::2]))
    return re.sub(FORMULA_PLACEHOLDER, lambda _: f"${next(formulas)}$", markdown)


def _render_plain_text(text: str) -> str:
    html = escape(text).replace(LINE_SEPARATOR, "<br>")
    return NO_WRAP_PATTERN.sub(r'<span style="white-space:nowrap">\g<0></span>', html)


@cache
def _convert_to_mathml(tex: str) -> str:
    try:
        formula = convert_to_element(tex.replace(r"\operatorname*", r"\operatorname"))
    except Exception as error:  # latex2mathml's exceptions have no common base class
        raise ValueError(f"invalid TeX in ${tex}$: {type(error).__name__}") from None
    for element in formula.iter():
        _normalize_element(element)
        if element.tag == "mi" and re.match(r"\\\w", element.text or ""):
            raise ValueError(f"invalid TeX in ${tex}$: unknown command {element.text}")
    for element in formula.iter():
        _replace_matrix_brackets(element)
    formula.attrib = {"alttext": tex}
    return tostring(formula, encoding="unicode")


def _normalize_element(element: Element) -> None:
    """Decode entities, remove links, and match TeX's bracket sizes and operator spacing."""
    if element.text:
        element.text = unescape(element.text)
    element.attrib.pop("href", None)
    if element.text in ("‖", "(", ")"):
        element.attrib.setdefault("stretchy", "false")
    if element.tag in ("msub", "msup", "msubsup"):
        for script in element[1:]:
            for operator in script.iter("mo"):  # TeX sets t+1 without spaces in a script
                operator.attrib |= {"lspace": "0", "rspace": "0"}


def _replace_matrix_brackets(row: Element) -> None:
    """Draw a matrix's brackets as CSS borders, since many devices lack a font that stretches."""
    for opening, matrix, closing in zip(row, row[1:], row[2:], strict=False):
        radius = MATRIX_BORDER_RADII.get(opening.text or "")
        if radius and matrix.tag == "mtable" and closing.tag == "mo":
            matrix.set("style", f"border-inline:1px solid;border-radius:{radius};margin:0 0.2em")
            opening.text = ""
            closing.text = ""
