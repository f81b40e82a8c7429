"""Kind "mend": correct the one wrong line in the proof of Step A or Step B.

The proofs here are separate from proofs.toml, whose lines repeat each other's formulas. There a
wrong symbol can be found by comparing lines, without understanding them.
"""

import random
import re
from typing import NamedTuple

from ...formatting.cloze import BLANK_PATTERN, OPTION_SEPARATOR, fill_blanks
from ...formatting.mathml import LINE_SEPARATOR
from ..questions import Problem, choice


class ClozeLine(NamedTuple):
    """A line with blanks, [[correct / wrong / ...]], and the reason for its correct options.

    Every wrong option must break the proof: none may be true but too weak. No blank's content may
    be repeated in the claim or in another line.
    """

    text: str
    explanation: str


# Claim -> the lines before the conclusion, which restates the claim and so is never wrong.
LINES_BY_CLAIM = {
    "I < R": [
        ClozeLine(
            r"The term of $x_i$ in $I$ is $\|x_i - "
            r"[[\mu^t_{z_i^{t+1}} / \mu^{t+1}_{z_i^{t+1}} / \mu^{t+1}_{z_i^t}]]\|^2$.",
            "$I$ pairs the new labels with the old means.",
        ),
        ClozeLine(
            "If $x_i$ stays, its term in $I$ is [[equal to / less than]] its term in $R$.",
            "It has the same label, and no mean has shifted yet.",
        ),
        ClozeLine(
            "A point moves only to a mean that is strictly closer [[before / after]] re-centring, "
            "so its term falls.",
            "Reassignment comes first, so it compares the distances to the old means.",
        ),
        ClozeLine(
            "In every round, at least one "
            "[[point changes its label / mean changes its position / cluster changes its size]].",
            "A round moves a point by definition. It need not change any mean or any size.",
        ),
    ],
    r"L \le I": [
        ClozeLine(
            "Group the terms of $I$ and $L$ by the clusters $C_k^{[[t+1 / t]]}$.",
            "Both sums use the new labels, so group by the new clusters.",
        ),
        ClozeLine(
            r"In group $k$, the terms of $I$ are squared distances to $\mu_k^{[[t / t+1]]}$.",
            "$I$ measures each new cluster from its old mean.",
        ),
        ClozeLine(
            "The terms of $L$ are squared distances to the means of the clusters as they are "
            "[[after / before]] reassignment.",
            "$L$ measures each new cluster from its own mean.",
        ),
        ClozeLine(
            "By [[Fact 1 / the rule for moving]], each [[group's total / point's term]] in $L$ is "
            "at most that in $I$.",
            "By Fact 1 a mean gives its cluster the least total. A single term can still rise.",
        ),
    ],
}
ROUND_NUMBER_BOUNDS = (2, 8)  # of t; both t and t + 1 have one digit
ROUND_SUPERSCRIPT_PATTERN = re.compile(r"\^(?:t|\{t(?P<increment>\+1)?\})")  # ^t, ^{t} or ^{t+1}


def generate_proof_correction_problem(rng: random.Random) -> Problem:
    """Show a proof for one numbered round with one blank filled wrongly, and ask for the fix.

    Each line with a blank has one replacement option. All but the answer would introduce an error.
    """
    claim = rng.choice(list(LINES_BY_CLAIM))
    t = rng.randint(*ROUND_NUMBER_BOUNDS)
    lines = LINES_BY_CLAIM[claim]
    error_index = rng.randrange(len(lines))

    statement_lines = [
        f"A round takes $z^{{{t}}}$ to $z^{{{t + 1}}}$. This proof of ${claim}$ has one wrong line."
    ]
    feedback_by_option = {}
    for index, line in enumerate(lines):
        correct_text = _instantiate_text(line.text, t)
        wrong_text = _instantiate_text(_corrupt_blank(rng, line.text), t)
        if index == error_index:
            displayed_text = wrong_text
            replacement_text = correct_text
        else:
            displayed_text = correct_text
            replacement_text = wrong_text
        line_number = index + 1
        statement_lines.append(f"{line_number}. {displayed_text}")
        feedback_by_option[f"Line {line_number}: {replacement_text}"] = (
            f"Line {line_number} needs no change. {line.explanation}"
        )
    statement_lines.append(f"{len(lines) + 1}. So adding all the terms gives ${claim}$.")
    answer = list(feedback_by_option)[error_index]
    return Problem(
        statement=LINE_SEPARATOR.join(statement_lines),
        parts=[choice("Which new line corrects it?", answer, feedback_by_option, marks=2)],
        solution=[answer, lines[error_index].explanation],
        room=0,
    )


def _instantiate_text(text: str, t: int) -> str:
    """Fill the blanks of `text` correctly, and substitute `t` into its superscripts."""

    def format_superscript(match: re.Match[str]) -> str:
        round_number = t + 1 if match["increment"] else t
        return f"^{{{round_number}}}"

    return ROUND_SUPERSCRIPT_PATTERN.sub(format_superscript, fill_blanks(text))


def _corrupt_blank(rng: random.Random, text: str) -> str:
    """Replace one random blank in `text` with one of its wrong options."""
    blank = rng.choice(list(BLANK_PATTERN.finditer(text)))
    _, *wrong_options = blank[1].split(OPTION_SEPARATOR)
    return text[: blank.start()] + rng.choice(wrong_options) + text[blank.end() :]
