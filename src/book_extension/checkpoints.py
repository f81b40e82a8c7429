"""Give the progress line the book's checkpoints in reading order, for its link "Go on with".

An exercise declares itself with the attribute `data-checkpoint`. The script that reads the list
is lloydlab/practice/views/web/checkpoints.js.
"""

import json
import re
from html import escape, unescape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from .reading_order import is_titled_section, iterate_docnames

CHECKPOINT_ATTRIBUTE = re.compile(r' data-checkpoint="([^"]*)"')
PROGRESS_ATTRIBUTE = ' data-pending-init="progress"'
SLIDES_ATTRIBUTE = ' data-pending-init="slides"'


def collect_checkpoints(app: Sphinx, doctree: nodes.document) -> None:
    """Store a page's checkpoints in its metadata, which Sphinx keeps between builds."""
    checkpoints = []
    raw_nodes = list(doctree.findall(nodes.raw))
    if _has_checkpoints(app, app.env.docname, "".join(node.astext() for node in raw_nodes)):
        for node in raw_nodes:
            for attribute_value in CHECKPOINT_ATTRIBUTE.findall(node.astext()):
                checkpoint = json.loads(unescape(attribute_value))
                checkpoints.append(checkpoint | {"sectionId": _find_section_id(node)})
    app.env.metadata[app.env.docname]["checkpoints"] = checkpoints


def add_checkpoints_to_page(
    app: Sphinx, pagename: str, templatename: str, context: dict[str, Any], doctree: Any
) -> None:
    """Add the list to any progress line, and unmark exercises that are not in the list."""
    if "body" not in context:
        return
    if not _has_checkpoints(app, pagename, context["body"]):
        context["body"] = CHECKPOINT_ATTRIBUTE.sub("", context["body"])
    if PROGRESS_ATTRIBUTE in context["body"]:
        checkpoints_json = escape(json.dumps(_list_checkpoints(app)))
        attributes = f'{PROGRESS_ATTRIBUTE} data-checkpoints="{checkpoints_json}"'
        context["body"] = context["body"].replace(PROGRESS_ATTRIBUTE, attributes)


def _has_checkpoints(app: Sphinx, docname: str, html: str) -> bool:
    """The front page's question and the votes in slides are not on the way through the book."""
    return docname != app.config.root_doc and SLIDES_ATTRIBUTE not in html


def _find_section_id(node: nodes.Element) -> str:
    while node.parent is not None:
        node = node.parent
        if is_titled_section(node):
            return node["ids"][0]
    return ""


def _list_checkpoints(app: Sphinx) -> list[dict[str, Any]]:
    checkpoints = []
    for docname in iterate_docnames(app, app.config.root_doc):
        page = {
            "pagePath": app.builder.get_target_uri(docname),
            "pageTitle": app.env.titles[docname].astext(),
        }
        for checkpoint in app.env.metadata[docname]["checkpoints"]:
            checkpoints.append(checkpoint | page)
    return checkpoints
