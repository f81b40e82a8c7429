"""Kinds "write" and "order": write the proof, or put its shuffled lines in order."""

import itertools
import random
from collections.abc import Sequence
from string import ascii_lowercase

from ...formatting.cloze import fill_blanks
from ..content.proofs import EXAM_QUESTION, MARKING_SCHEME, PROOFS, Proof
from ..questions import Part, Problem, written

PROOF_WRITING_PROBLEM = Problem(
    statement=EXAM_QUESTION,
    parts=[written("Write the proof.", marks=len(MARKING_SCHEME))],
    solution=[f"1 mark: {criterion}" for criterion in MARKING_SCHEME.values()],
    room=19,
)


def generate_ordering_problem(rng: random.Random) -> Problem:
    """Ask for the order of the shuffled lines of a random proof."""
    proof = rng.choice(list(PROOFS.values()))
    return create_ordering_problem(proof, proof.shuffle_line_ids(rng))


def create_ordering_problem(proof: Proof, line_ids: Sequence[str]) -> Problem:
    """Ask for the correct lines of `proof` to be numbered. `line_ids` is the display order."""
    correct_lines = proof.get_correct_lines()
    numberings = [_format_numbering(line_ids, order) for order in _find_topological_orders(proof)]
    ordering_part = Part(
        prompt=f"Number the {len(correct_lines)} right lines in order. The others are wrong.",
        answer=", or ".join(numberings),
        mistakes={},
        choices=tuple(fill_blanks(proof.lines[line_id].text) for line_id in line_ids),
        marks=2,
    )
    solution = [
        "The numbers read from (a) downwards, with a dash for a wrong line. Give 1 mark for "
        "the right lines, and 1 for any of these orders."
    ]
    for index, line_id in enumerate(line_ids):
        if line_id not in correct_lines:
            solution.append(f"({ascii_lowercase[index]}) is wrong. {proof.lines[line_id].error}")
    return Problem(statement=proof.goal, parts=[ordering_part], solution=solution, room=0)


def _find_topological_orders(proof: Proof) -> list[tuple[str, ...]]:
    """Find every order of the correct lines' ids in which each follows its prerequisites."""
    correct_lines = proof.get_correct_lines()

    def is_topological(order: Sequence[str]) -> bool:
        return all(
            set(correct_lines[line_id].prerequisites).issubset(order[:index])
            for index, line_id in enumerate(order)
        )

    return [order for order in itertools.permutations(correct_lines) if is_topological(order)]


def _format_numbering(line_ids: Sequence[str], order: Sequence[str]) -> str:
    """Format the 1-based position in `order` of each of `line_ids`, or a dash if it has none."""
    positions = {line_id: str(position) for position, line_id in enumerate(order, start=1)}
    return " ".join(positions.get(line_id, "–") for line_id in line_ids)
