"""Jinja2 templates with autoescape. Each package keeps its own in a `templates` directory.

A value is escaped unless it is a `Markup`. The filter `math` renders text that may contain
``$TeX$``. Templates can be indented freely: see `WhitespaceExtension`.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from .mathml import render_math_html

PACKAGE_DIRECTORY = Path(__file__).parents[1]
LINE_BREAK_AFTER_TAG = re.compile(r"(>|%\}|#\})\n\s*")
LINE_BREAK_BEFORE_TAG = re.compile(r"\n\s*(?=[<>]|\{%|\{#)")
LINE_BREAK = re.compile(r"\n\s*")


class WhitespaceExtension(Extension):
    """Keep a template's layout out of its output, where it would separate inline elements.

    A line break next to an HTML tag or a Jinja statement is removed with its indentation.
    Any other line break becomes one space.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = LINE_BREAK_AFTER_TAG.sub(r"\1", source.strip())
        source = LINE_BREAK_BEFORE_TAG.sub("", source)
        return LINE_BREAK.sub(" ", source)


@cache
def _create_environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(PACKAGE_DIRECTORY),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=[WhitespaceExtension],
        auto_reload=False,
    )
    environment.filters["math"] = render_math_html
    return environment


def render_template(template_path: str, /, **context: Any) -> Markup:
    """Render a template as HTML.

    Args:
        template_path: Relative to the package, such as ``"formatting/templates/table.html.jinja"``.
        **context: The template's variables.

    Raises:
        jinja2.UndefinedError: If the template uses a variable that `context` lacks.
    """
    template = _create_environment().get_template(template_path)
    return Markup(template.render(context))
