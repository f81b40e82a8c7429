"""Doctree transforms for the LaTeX builder, whose one doctree contains every chapter."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import solution_node

from .proof_nodes import find_proofs, italicize_proof_label

SCREEN_ONLY_DOCNAMES = ("chapters/api", "chapters/playground", "chapters/slides")
SCREEN_ONLY_START_TAG = '<span class="screen">'
SCREEN_ONLY_END_TAG = "</span>"
QED_SYMBOL = r"\nopagebreak\hspace*{\fill}$\square$"
SOLUTIONS_HEADING = (
    r"\chapter*{Solutions}\markboth{Solutions}{}\addcontentsline{toc}{chapter}{Solutions}"
)


def transform_doctree(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Apply this module's transforms, if the builder writes LaTeX."""
    if app.builder.format != "latex":
        return
    _remove_screen_only_chapters(doctree)
    _remove_screen_only_text(doctree)
    _set_chapter_numbers(app, doctree)
    _flatten_root_document_sections(doctree)
    _remove_hidden_cell_inputs(doctree)
    _unwrap_proofs(doctree)
    _move_solutions_to_appendix(doctree)
    _add_titles_to_section_names(doctree)


def _create_raw_latex(source: str) -> nodes.raw:
    return nodes.raw("", source, format="latex")


def _remove_screen_only_chapters(doctree: nodes.document) -> None:
    """Remove the chapters in SCREEN_ONLY_DOCNAMES, and replace each link to one with its text."""
    for chapter in list(doctree.findall(addnodes.start_of_file)):
        if chapter["docname"] in SCREEN_ONLY_DOCNAMES:
            chapter.parent.remove(chapter)
    for reference in list(doctree.findall(nodes.reference)):
        # The LaTeX builder writes an internal target as "%docname" or "%docname#anchor".
        target = re.search("[%#]([^%#]*)", reference.get("refuri", ""))
        if target and target[1] in SCREEN_ONLY_DOCNAMES:
            reference.parent.replace(reference, reference.children)


def _remove_screen_only_text(doctree: nodes.document) -> None:
    """Remove each screen-only span, and any ancestor that this leaves empty, such as a bullet.

    An empty span stands for the rest of its paragraph. The chapters use that form, because
    JupyterLab renders neither maths nor chapter links inside an HTML element.
    """
    raw_nodes = doctree.findall(nodes.raw)
    start_tags = [node for node in raw_nodes if node.astext() == SCREEN_ONLY_START_TAG]
    for start_tag in start_tags:
        parent: nodes.Element = start_tag.parent
        start_index = parent.index(start_tag)
        end_index = start_index
        while parent[end_index].astext() != SCREEN_ONLY_END_TAG:
            end_index += 1
        if end_index == start_index + 1:
            end_index = len(parent) - 1
        del parent[start_index : end_index + 1]
        while not parent.astext().strip():
            parent.parent.remove(parent)
            parent = parent.parent


def _set_chapter_numbers(app: Sphinx, doctree: nodes.document) -> None:
    """Keep the site's chapter numbers, which exercises use, although some chapters are removed."""
    for chapter in doctree.findall(addnodes.start_of_file):
        section_number = app.env.toc_secnumbers.get(chapter["docname"], {}).get("")
        if section_number:
            previous_number = section_number[0] - 1  # \chapter increments the counter
            chapter.insert(0, _create_raw_latex(rf"\setcounter{{chapter}}{{{previous_number}}}"))


def _flatten_root_document_sections(doctree: nodes.document) -> None:
    """Give the root document's sections rubrics for headings, or LaTeX would make them chapters."""
    root_section = doctree.next_node(nodes.section)
    for child in list(root_section.children):
        if isinstance(child, nodes.section):
            title, *content = child.children
            root_section.replace(child, [nodes.rubric("", title.astext()), *content])


def _remove_hidden_cell_inputs(doctree: nodes.document) -> None:
    for node in list(doctree.findall(nodes.container)):
        if "cell_input" in node["classes"] and "tag_hide-input" in node.parent["classes"]:
            node.parent.remove(node)


def _unwrap_proofs(doctree: nodes.document) -> None:
    """Replace each proof's admonition with its content, followed by a QED symbol."""
    for proof in find_proofs(doctree):
        italicize_proof_label(proof)
        qed_parent = proof[-1] if isinstance(proof[-1], nodes.paragraph) else proof
        qed_parent.append(_create_raw_latex(QED_SYMBOL))
        proof.parent.replace(proof, proof.children)


def _move_solutions_to_appendix(doctree: nodes.document) -> None:
    chapter_solutions = []
    for chapter in list(doctree.findall(addnodes.start_of_file)):
        chapter_solutions += _extract_solutions(chapter)
    root_solutions = _extract_solutions(doctree)  # only the root document's solutions remain
    heading = _create_raw_latex(SOLUTIONS_HEADING)
    doctree.append(nodes.container("", heading, *root_solutions, *chapter_solutions))


def _extract_solutions(chapter: nodes.Element) -> list[nodes.Node]:
    """Remove the solutions from `chapter`, and return their content under the chapter's title."""
    solutions = [
        node
        for node in chapter.findall(nodes.Element)
        if isinstance(node, solution_node) or "printed-solution" in node["classes"]
    ]
    if not solutions:
        return []
    chapter_title = next(chapter.findall(nodes.title))
    extracted_nodes: list[nodes.Node] = [nodes.rubric("", chapter_title.astext())]
    for solution in solutions:
        solution.parent.remove(solution)
        if isinstance(solution, solution_node):
            extracted_nodes += _flatten_solution(solution)
        else:
            extracted_nodes += solution.children
    return extracted_nodes


def _flatten_solution(solution: nodes.Element) -> list[nodes.Node]:
    """Return the solution's title in bold, then its content without the enclosing sections."""
    title, *content = solution.children
    flattened_nodes = [nodes.paragraph("", "", nodes.strong("", title.astext()))]
    for node in content:
        if isinstance(node, nodes.section):
            flattened_nodes += node.children
        else:
            flattened_nodes.append(node)
    return flattened_nodes


def _add_titles_to_section_names(doctree: nodes.document) -> None:
    """sphinx-proof looks a chapter up by its title, and misses a title that has a curly quote."""
    for section in doctree.findall(nodes.section):
        section["names"].append(section[0].astext().lower())
