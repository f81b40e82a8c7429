"""Write the search page's script, and its index with one entry for each section's prose."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from lloydlab.display.bundler import bundle_modules

from .playground_links import is_playground_link
from .reading_order import is_titled_section, iterate_docnames

ENTRY_MODULE = Path(__file__).parent / "web/search_page.js"
# These pages repeat or cite the chapters, so they rank lower.
SECONDARY_DOCNAMES = ("chapters/api", "chapters/references", "chapters/slides")
PROSE_NODE_TYPES = (nodes.paragraph, nodes.term, addnodes.desc_name)
TEX_MARKUP = re.compile(r"[\\^_{]")


def write_search_index(app: Sphinx, exception: Exception | None) -> None:
    if exception or app.builder.format != "html":
        return
    entries = []
    for docname in iterate_docnames(app, app.config.root_doc):
        for section in app.env.get_doctree(docname).findall(is_titled_section):
            entries.append(_create_entry(app, docname, section))
    # The index is a script, because a file: page cannot fetch JSON.
    index_script = f"var searchSections = {json.dumps(entries)};"
    Path(app.outdir, "sections.js").write_text(index_script, encoding="utf-8")
    page_script = bundle_modules(ENTRY_MODULE)
    Path(app.outdir, "_static/search.js").write_text(page_script, encoding="utf-8")


def _create_entry(app: Sphinx, docname: str, section: nodes.section) -> dict[str, Any]:
    """Return the index entry for `section`: a `Section`, as defined in search_ranking.js."""
    is_top_level = isinstance(section.parent, nodes.document)
    elements = list(_iterate_section_elements(section))
    bold_terms = [_extract_prose(node) for node in elements if isinstance(node, nodes.strong)]
    paragraphs = [_extract_prose(node) for node in elements if isinstance(node, PROSE_NODE_TYPES)]
    return {
        "page": app.builder.get_target_uri(docname),
        "anchor": "" if is_top_level else section["ids"][0],
        "chapter": app.env.titles[docname].astext(),
        "title": _extract_prose(section[0]),
        "terms": bold_terms,
        "text": " ".join(paragraphs),
        "isSecondary": docname in SECONDARY_DOCNAMES,
    }


def _iterate_section_elements(parent: nodes.Element) -> Iterator[nodes.Element]:
    """Yield the descendants of `parent`, skipping subsections and code cells."""
    for node in parent.children:
        if not isinstance(node, nodes.Element):
            continue
        if "cell" in node["classes"] or is_titled_section(node):
            continue
        yield node
        yield from _iterate_section_elements(node)


def _extract_prose(node: nodes.Node) -> str:
    """Return the node's text on one line, without the full stop that follows an omitted link."""
    return " ".join(_extract_text(node).split()).removeprefix(".")


def _extract_text(node: nodes.Node) -> str:
    """Return the text without raw HTML or playground links, and with "…" for TeX markup."""
    if isinstance(node, nodes.math):
        return "…" if TEX_MARKUP.search(node.astext()) else node.astext()
    if isinstance(node, nodes.raw) or is_playground_link(node):
        return ""
    if node.children:
        return "".join(_extract_text(child) for child in node.children)
    return node.astext()
