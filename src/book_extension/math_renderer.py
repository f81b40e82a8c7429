"""An HTML math renderer that runs MathJax in QuickJS at build time, so pages need no script."""

import json
import re
import shutil
from base64 import b64encode
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import quickjs
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError
from sphinx.util.math import get_node_equation_number

MATHJAX_DIRECTORY = Path(str(files("sphinx-mathjax-offline")), "static", "mathjax")
FONT_DIRECTORY = MATHJAX_DIRECTORY / "output/chtml/fonts/woff-v2"
MAX_STACK_BYTES = 4 * 2**20  # raised from QuickJS's default, because MathJax recurses deeply
# "FONTS" is the placeholder that mathjax.js sets as the fonts' URL.
FONT_FACE_RULE = re.compile(
    r"@font-face[^{]*\{\s*font-family: (?P<family>MJX[\w-]+);"
    r'[^}]*FONTS/(?P<filename>[^"]+)"[^}]*\}'
)
FONT_CLASS = re.compile(r"\bTEX-\w+")  # the class TEX-I selects the font family MJXTEX-I
# This 1 KB font sets the height of every formula. It is embedded, or lines would move as it loads.
METRICS_FONT_FAMILY = "MJXZERO"
BASE_FONT_FAMILIES = {METRICS_FONT_FAMILY, "MJXTEX"}
STRETCHY_FONT_FAMILIES = {"MJXTEX-S1", "MJXTEX-S4"}  # the glyphs that form a stretched delimiter


class TeXError(SphinxError):
    """A formula that MathJax cannot typeset. It stops the build."""

    category = "TeX error"


def get_macros(config: Config) -> dict[str, Any]:
    """Return the macros in `mathjax3_config`. Each value is `tex` or `[tex, argument_count]`."""
    mathjax_config = getattr(config, "mathjax3_config", None) or {}
    return mathjax_config.get("tex", {}).get("macros", {})


def visit_math(translator: Any, node: nodes.math) -> None:
    html = _typeset_formula(translator, node.astext(), is_display=False)
    translator.body.append(f'<span class="math">{html}</span>')
    raise nodes.SkipNode


def visit_math_block(translator: Any, node: nodes.math_block) -> None:
    translator.body.append(translator.starttag(node, "div", CLASS="math"))
    if node.get("number"):
        number = escape(get_node_equation_number(translator, node))
        translator.body.append(f'<span class="eqno">({number})</span>')
    tex = node.astext()
    if r"\\" in tex and not node.get("nowrap"):  # \\ breaks a line only inside an environment
        tex = rf"\begin{{split}}{tex}\end{{split}}"
    translator.body.append(_typeset_formula(translator, tex, is_display=True) + "</div>")
    raise nodes.SkipNode


def add_math_styles(
    app: Sphinx, pagename: str, templatename: str, context: dict[str, Any], doctree: Any
) -> None:
    """Add the page's MathJax CSS to its <head>, and copy the fonts that it uses into the site."""
    body = context.get("body", "")
    if "<mjx-container" not in body:
        return
    used_families = _find_used_font_families(body)

    def rewrite_font_face(rule: re.Match[str]) -> str:
        family, filename = rule.groups()
        if family not in used_families:
            return ""
        if family == METRICS_FONT_FAMILY:
            url = _encode_font_url(filename)
        else:
            _copy_font(app, filename)
            url = context["pathto"](f"_static/fonts/{filename}", resource=True)
        return f'@font-face{{font-family:{family};src:url("{url}");font-display:swap}}'

    css = _get_js_context(app.config).get("flushPageStyles")()
    css = FONT_FACE_RULE.sub(rewrite_font_face, css)
    css = " ".join(css.split())
    context["metatags"] = context.get("metatags", "") + f"<style>{css}</style>"


def _find_used_font_families(html: str) -> set[str]:
    families = BASE_FONT_FAMILIES | {f"MJX{name}" for name in FONT_CLASS.findall(html)}
    if "<mjx-stretchy" in html:
        families |= STRETCHY_FONT_FAMILIES
    return families


def _encode_font_url(filename: str) -> str:
    return "data:font/woff;base64," + b64encode((FONT_DIRECTORY / filename).read_bytes()).decode()


def _copy_font(app: Sphinx, filename: str) -> None:
    output_directory = Path(app.outdir, "_static", "fonts")
    output_directory.mkdir(parents=True, exist_ok=True)
    shutil.copy(FONT_DIRECTORY / filename, output_directory)


def _typeset_formula(translator: Any, tex: str, is_display: bool) -> str:
    """Return the HTML for `tex`, or raise a TeXError that names the source file."""
    try:
        html = _get_js_context(translator.config).get("typesetFormula")(tex, is_display)
    except quickjs.JSException as error:
        raise _create_tex_error(translator, tex, str(error).splitlines()[0]) from None
    # MathJax renders an unresolved \ref or \eqref as "???", and throws no error.
    if "MathJax_ref" in html and "???" in html:
        raise _create_tex_error(translator, tex, "an unresolved reference (try the role {eq})")
    return html


def _create_tex_error(translator: Any, tex: str, reason: str) -> TeXError:
    builder = translator.builder
    source_path = builder.env.doc2path(builder.current_docname, base=False)
    return TeXError(f"{source_path}: {reason}, in {tex.strip()}")


def _get_js_context(config: Config) -> Any:
    return _load_mathjax(json.dumps(get_macros(config)))


@cache
def _load_mathjax(macros_json: str) -> Any:
    """Return a QuickJS context in which mathjax.js has run."""
    js_context = quickjs.Context()
    js_context.set_max_stack_size(MAX_STACK_BYTES)
    js_context.add_callable("readFile", lambda path: Path(path).read_text(encoding="utf-8"))
    js_context.set("macrosJson", macros_json)
    js_context.set("mathjaxDirectory", MATHJAX_DIRECTORY.as_posix())
    js_context.eval(Path(__file__).with_name("mathjax.js").read_text(encoding="utf-8"))
    while js_context.execute_pending_job():  # MathJax loads its components through promises
        pass
    return js_context
