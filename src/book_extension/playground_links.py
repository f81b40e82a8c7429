"""Links such as `playground.md#v=1&points=…`, whose fragment is a state and not a heading's id."""

import re
from functools import cache
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from lloydlab import lloyd, running_example
from lloydlab.playground.link import encode_link

# JupyterLab cannot follow such a link, so a chapter's source contains this comment instead.
PLAYGROUND_COMMENT = re.compile(r"^<!-- playground: (?P<state>\S+) -->$", re.MULTILINE)
VERSION_PREFIX = "v=1&"


def expand_playground_comments(text: str) -> str:
    """Replace each playground comment in `text` with a Markdown link.

    A state that begins with `example` uses the points and labels of `running_example`.
    """
    return PLAYGROUND_COMMENT.sub(_format_link, text)


def expand_source_comments(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = expand_playground_comments(source[0])


def is_playground_link(node: nodes.Node) -> bool:
    return isinstance(node, pending_xref) and (node.get("reftargetid") or "").startswith("v=")


class PlaygroundLinkResolver(SphinxPostTransform):
    """Resolves playground links for HTML, and removes them for other builders."""

    default_priority = 5  # before MyST's resolver (9), which would warn of a missing heading

    def run(self, **options: Any) -> None:
        for link in list(self.document.findall(is_playground_link)):
            if self.app.builder.format == "html":
                self._resolve_link(link)
            else:
                self._remove_link(link)

    def _resolve_link(self, link: pending_xref) -> None:
        page_url = self.app.builder.get_relative_uri(link["refdoc"], link["reftarget"])
        url = f"{page_url}#{link['reftargetid']}"
        link.replace_self(nodes.reference("", "", *link.children, refuri=url))

    def _remove_link(self, link: pending_xref) -> None:
        """Remove the link's paragraph if it has no other text. Otherwise keep the link's text."""
        paragraph = link.parent
        if paragraph.astext().rstrip(".") == link.astext():
            paragraph.parent.remove(paragraph)
        else:
            link.replace_self(link.children)


def _format_link(comment: re.Match[str]) -> str:
    state = re.sub("^example", _encode_running_example(), comment["state"])
    return f"[Open this in the playground](playground.md#{VERSION_PREFIX}{state})."


@cache
def _encode_running_example() -> str:
    points, labels = running_example()
    run = lloyd(points, labels.max() + 1, labels=labels)
    return encode_link(run).removeprefix(VERSION_PREFIX)
