"""Inline style sheets, scripts and JSON.

Each cell output embeds its own assets, so that it works in any notebook or page. Asset paths are
relative to the package, such as ``"display/web/figure.js"``.
"""

import json
import re
from typing import Any

from markupsafe import Markup

from ..formatting.templating import PACKAGE_DIRECTORY
from .bundler import bundle_modules

BASE_STYLESHEET_PATH = "display/web/style.css"
ASSET_ELEMENT = re.compile(
    r'<(?P<tag>style|script) data-files="(?P<paths>[^"]*)">.*?</(?P=tag)>', re.DOTALL
)
# `initComponents` in dom.js listens for this event.
INIT_SCRIPT = '<script>document.dispatchEvent(new Event("lloydlab-init"))</script>'


def render_style(*stylesheet_paths: str) -> Markup:
    """Return a <style> element with the base style sheet, followed by `stylesheet_paths`."""
    unique_paths = list(dict.fromkeys([BASE_STYLESHEET_PATH, *stylesheet_paths]))
    css = "".join((PACKAGE_DIRECTORY / path).read_text(encoding="utf-8") for path in unique_paths)
    return Markup(f'<style data-files="{" ".join(unique_paths)}">{css}</style>')


def render_script(*module_paths: str) -> Markup:
    """Return a <script> element that runs the bundled modules in a function scope."""
    unique_paths = list(dict.fromkeys(module_paths))
    bundle = bundle_modules(*(PACKAGE_DIRECTORY / path for path in unique_paths))
    source = f"(() => {{\n{bundle}}})();"
    return Markup(f'<script data-files="{" ".join(unique_paths)}">{source}</script>')


def render_json(value: Any) -> Markup:
    """Return a <script> element that holds `value` as JSON."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    text = text.replace("<", "\\u003c")  # so that a string cannot close the element
    return Markup(f'<script type="application/json">{text}</script>')


def deduplicate_assets(page_html: str) -> str:
    """Merge a page's inline assets into its first style element and its first script element.

    Each later script becomes INIT_SCRIPT, which initializes the component that precedes it.
    """
    paths_by_tag: dict[str, list[str]] = {"style": [], "script": []}
    for match in ASSET_ELEMENT.finditer(page_html):
        paths_by_tag[match["tag"]] += match["paths"].split()
    merged_elements = {
        "style": render_style(*paths_by_tag["style"]),
        "script": render_script(*paths_by_tag["script"]),
    }

    def replace_element(match: re.Match[str]) -> str:
        tag = match["tag"]
        if tag in merged_elements:
            return merged_elements.pop(tag)
        return INIT_SCRIPT if tag == "script" else ""

    return ASSET_ELEMENT.sub(replace_element, page_html)
