"""Doctree transforms for the HTML builder."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx_exercise.nodes import solution_node

from .proof_nodes import find_proofs, italicize_proof_label

logger = logging.getLogger(__name__)

# sphinx-proof and sphinx-exercise give every node of one type the same id.
DUPLICATE_IDS = [["proof"], ["proof-content"], ["exercise-content"], ["solution-content"]]
# Directly after a heading, this comment makes the section collapsible.
COLLAPSIBLE_MARKER = "<!-- folded -->"
# The content from an inline question to this comment is concealed until the reader responds.
ANSWER_END_MARKER = "<!-- end of answer -->"
INLINE_QUESTION_CLASS = re.compile(r'<div class="lloydlab [^"]*\binline-question\b')
SKIP_BUTTON = (
    '<button type="button" class="skip-question">Skip the question, and show this</button>'
)
LEADING_PUNCTUATION = re.compile(r"[.,:;?)]+")


def transform_doctree(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Apply this module's transforms, if the builder writes HTML."""
    if app.builder.format != "html":
        return
    _unwrap_proofs(doctree)
    _make_solutions_collapsible(doctree)
    _wrap_question_answers(doctree)
    _make_marked_sections_collapsible(doctree)
    _remove_duplicate_ids(doctree)
    _attach_punctuation_to_math(doctree)


def _create_raw_html(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def _unwrap_proofs(doctree: nodes.document) -> None:
    """Replace each proof's admonition with a plain container."""
    for proof in find_proofs(doctree):
        italicize_proof_label(proof)
        proof.parent.replace(proof, nodes.container("", *proof.children, classes=["proof-body"]))


def _make_solutions_collapsible(doctree: nodes.document) -> None:
    """Replace each solution with a <details>, which needs no script and has no title link."""
    for solution in list(doctree.findall(solution_node)):
        title, *content = solution.children
        open_attribute = "" if "dropdown" in solution["classes"] else " open"
        summary = f"<summary>{escape(title.astext())}</summary>"
        start_tag = _create_raw_html(f'<details class="solution"{open_attribute}>{summary}')
        end_tag = _create_raw_html("</details>")
        container = nodes.container("", start_tag, *content, end_tag, ids=solution["ids"])
        solution.parent.replace(solution, container)


def _is_inline_question(node: nodes.Node) -> bool:
    return any(INLINE_QUESTION_CLASS.search(raw.astext()) for raw in node.findall(nodes.raw))


def _wrap_question_answers(doctree: nodes.document) -> None:
    """Wrap the content between each marker and the question before it. book.css conceals it."""
    for marker in list(doctree.findall(nodes.raw)):
        if marker.astext().strip() != ANSWER_END_MARKER:
            continue
        parent = marker.parent
        end_index = parent.index(marker)
        question_indices = [
            index for index in range(end_index) if _is_inline_question(parent[index])
        ]
        if not question_indices:
            message = f"{ANSWER_END_MARKER} must follow a cell with figures.ask in its section"
            logger.warning(message, location=marker, type="lloydlab", subtype="answer")
            continue
        start_index = question_indices[-1] + 1
        content = parent[start_index:end_index]
        answer = nodes.container("", _create_raw_html(SKIP_BUTTON), classes=["question-answer"])
        parent[start_index : end_index + 1] = [answer]
        answer.extend(content)


def _has_collapsible_marker(section: nodes.section) -> bool:
    return any(
        isinstance(node, nodes.raw) and node.astext().strip() == COLLAPSIBLE_MARKER
        for node in section[:2]
    )


def _make_marked_sections_collapsible(doctree: nodes.document) -> None:
    """Wrap each marked section in a <details>, with its heading as the <summary>."""
    for section in list(doctree.findall(nodes.section)):
        if not _has_collapsible_marker(section):
            continue
        title, _marker, *content = section.children
        section[:] = [
            _create_raw_html('<details class="folded"><summary>'),
            title,
            _create_raw_html("</summary>"),
            *content,
            _create_raw_html("</details>"),
        ]


def _remove_duplicate_ids(doctree: nodes.document) -> None:
    for node in doctree.findall(nodes.Element):
        if node["ids"] in DUPLICATE_IDS:
            node["ids"] = []


def _attach_punctuation_to_math(doctree: nodes.document) -> None:
    """Prevent a line break between an inline formula and the punctuation that follows it."""
    for formula in list(doctree.findall(nodes.math)):
        parent = formula.parent
        index = parent.index(formula)
        next_sibling = parent[index + 1] if index + 1 < len(parent) else None
        if not isinstance(next_sibling, nodes.Text):
            continue
        punctuation = LEADING_PUNCTUATION.match(next_sibling)
        if punctuation:
            span = nodes.inline("", "", formula, nodes.Text(punctuation[0]), classes=["no-wrap"])
            remaining_text = nodes.Text(next_sibling[punctuation.end() :])
            parent[index : index + 2] = [span, remaining_text]
