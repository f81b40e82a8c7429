"""The order of the book's pages, and their sections."""

from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx


def iterate_docnames(app: Sphinx, docname: str) -> Iterator[str]:
    """Yield `docname` and its descendants in toctree order."""
    yield docname
    for child_docname in app.env.toctree_includes.get(docname, []):
        yield from iterate_docnames(app, child_docname)


def is_titled_section(node: nodes.Node) -> bool:
    """The body of a theorem or an exercise is also a section node, but has no title."""
    return isinstance(node, nodes.section) and len(node) > 0 and isinstance(node[0], nodes.title)
