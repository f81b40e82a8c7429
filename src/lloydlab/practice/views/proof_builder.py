"""Exercises on the proof: order its lines, fill its blanks (cloze), and write it from memory."""

import json
import random
from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from ...display.components import Output
from ...formatting.cloze import fill_blanks, render_cloze
from ...formatting.mathml import render_math_html
from ...formatting.templating import render_template
from ...validation.arguments import validate_choice
from ..content.proofs import EXAM_QUESTION, MARKING_SCHEME, PROOFS, SETUP_AND_PROOFS, Line, Proof
from ..generators.proof_exercises import create_ordering_problem
from .component import VIEWS_PATH, Checkpoint, render_exercise
from .print_markdown import format_cloze_proofs, format_numbered_list, format_problems


class ClozeLine(NamedTuple):
    """A line's HTML, with a button for each blank, and the hint for an incorrect option."""

    html: Markup
    hint: str


def build_proof(part: str) -> Output:
    """Show one part of the proof in three stages: order its lines, fill its blanks, and write it.

    Args:
        part: ``"fact-1"``, ``"step-a"``, ``"step-b"`` or ``"finite"``.

    Returns:
        An exercise to display as the last line of a cell.

    Raises:
        ValueError: If `part` is not one of those values.
    """
    validate_choice(part, "part", PROOFS)
    proof = PROOFS[part]
    shuffled_ids = proof.shuffle_line_ids(random.Random(part))
    line_texts = {line_id: fill_blanks(line.text) for line_id, line in proof.lines.items()}
    context = {
        "goal": proof.goal,
        "shuffled_lines": {line_id: line_texts[line_id] for line_id in shuffled_ids},
        "correct_lines": {line_id: line_texts[line_id] for line_id in proof.get_correct_lines()},
        "cloze_lines": _render_cloze_lines(part, proof),
    }
    return _create_output(
        f"Your turn: {proof.title}",
        "build_proof",
        context,
        script_data={"name": part, "lines": serialize_lines(proof)},
        checkpoint=Checkpoint("writing", part, f"your turn: {proof.title}"),
        markdown=format_problems(proof.title, [create_ordering_problem(proof, shuffled_ids)]),
    )


def fill_proof() -> Output:
    """Show the whole proof with blanks for its superscripts, signs and sets.

    Returns:
        An exercise to display as the last line of a cell.
    """
    title = "The whole proof, with blanks"
    proofs = SETUP_AND_PROOFS
    sections = [(proof, _render_cloze_lines(proof_id, proof)) for proof_id, proof in proofs.items()]
    return _create_output(
        title,
        "fill_proof",
        {"sections": sections},
        script_data={"name": "whole"},
        checkpoint=Checkpoint("cloze", "whole", "fill the blanks"),
        markdown=format_cloze_proofs(title, proofs.values()),
    )


def checklist() -> Output:
    """Show the exam question, a text area for the proof, and a checkbox for each mark.

    Returns:
        An exercise to display as the last line of a cell.
    """
    return _create_output(
        "The blank page",
        "checklist",
        {"question": EXAM_QUESTION, "marking_scheme": MARKING_SCHEME},
        script_data={"name": "exam"},
        checkpoint=Checkpoint("writing", "exam", "the blank page"),
        markdown=format_numbered_list(MARKING_SCHEME.values()),
    )


def serialize_lines(proof: Proof) -> dict[str, dict[str, Any]]:
    """Return the `ProofLines` that order_grading.js grades against. Texts are HTML."""
    return {
        line_id: {
            "summary": render_math_html(line.summary),
            "prerequisites": line.prerequisites,
            "error": render_math_html(line.error),
        }
        for line_id, line in proof.lines.items()
    }


def _create_output(
    title: str,
    template_name: str,
    context: dict[str, Any],
    script_data: dict[str, Any],
    checkpoint: Checkpoint,
    markdown: str,
) -> Output:
    """Render a proof exercise. The reader's work is saved under ``script_data["name"]``."""
    context = context | {"title": title}
    html = render_exercise(
        "proof", title, template_name, context, script_data, checkpoint=checkpoint
    )
    return Output(html, markdown, f"<{title}: show it in a notebook>")


def _render_cloze_lines(proof_id: str, proof: Proof) -> list[ClozeLine]:
    lines = proof.get_correct_lines()
    return [_render_cloze_line(f"{proof_id}.{line_id}", line) for line_id, line in lines.items()]


def _render_cloze_line(blank_id_prefix: str, line: Line) -> ClozeLine:
    def render_blank(blank_index: int, html_by_option: Mapping[str, str]) -> Markup:
        correct_option = next(iter(html_by_option))
        # The empty option is the initial state. Sorting hides which option is correct.
        options = {"": "?"} | dict(sorted(html_by_option.items()))
        return render_template(
            f"{VIEWS_PATH}/templates/cloze_blank.html.jinja",
            blank_id=f"{blank_id_prefix}.{blank_index}",
            options=options,
            correct_option=correct_option,
            weak_options_json=json.dumps(list(line.weak_options)),
        )

    return ClozeLine(render_cloze(line.text, render_blank), line.hint)
