"""The cell output and root element that figures, exercises and the playground share."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from markupsafe import Markup

from ..formatting.build_flag import is_book_build
from ..formatting.templating import render_template
from .assets import render_json, render_script, render_style


@dataclass(repr=False, eq=False)
class Output:
    """A cell output: HTML for a browser, Markdown for the printed book, and text for a terminal."""

    html: str
    markdown: str | None
    text: str

    def _repr_html_(self) -> str:
        return self.html if is_book_build() else add_untrusted_fallback(self.html)

    def _repr_markdown_(self) -> str | None:
        return self.markdown

    def __repr__(self) -> str:
        return self.text


def add_untrusted_fallback(html: str, preview_html: str = "") -> str:
    """Wrap `html`, so that an untrusted notebook shows only `preview_html` and how to run it."""
    wrapped_html = render_template(
        "display/templates/untrusted_fallback.html.jinja",
        html=html,
        preview_html=Markup(preview_html),
    )
    return str(wrapped_html)


def render_component(
    script_path: str,
    stylesheet_path: str,
    label: str,
    content: str,
    data: Any,
    classes: str = "",
    **attributes: str,
) -> str:
    """Render a self-contained component: its style sheet, its root element and its script.

    Args:
        script_path: The entry module, relative to the package. Its stem is the component's kind,
            which the module passes to `initComponents` in dom.js.
        stylesheet_path: Relative to the package.
        label: The root element's accessible name.
        content: The root element's inner HTML. It is not escaped.
        data: A JSON-serializable value for the module's initializer.
        classes: Additional CSS classes, separated by spaces.
        **attributes: Additional attributes of the root element, which override the defaults.
    """
    kind = PurePosixPath(script_path).stem
    default_attributes = {
        "class": f"lloydlab lloydlab-{kind} mathjax_ignore {classes}".strip(),
        "role": "group",
        "aria-label": label,
        "data-pending-init": kind,
    }
    html = render_template(
        "display/templates/component.html.jinja",
        style_element=render_style(stylesheet_path),
        attributes=default_attributes | attributes,
        content=Markup(content),
        data_element=render_json(data),
        script_element=render_script(script_path),
    )
    return str(html)
