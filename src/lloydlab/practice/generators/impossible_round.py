"""Kind "table": find the pair of costs that no round can have, and the argument against it."""

import random
from typing import NamedTuple

from ...formatting.mathml import LINE_SEPARATOR
from ..questions import Problem, choice

R = r"J(z^t, \mu^t)"
I = r"J(z^{t+1}, \mu^t)"
L = r"J(z^{t+1}, \mu^{t+1})"
OLD_LABELS_NEW_MEANS = r"J(z^t, \mu^{t+1})"  # at least R, so not every valid cost falls


class Inequality(NamedTuple):
    """`lower` ≤ `upper` in every round. `argument` is its option, if a problem may violate it."""

    lower: str
    upper: str
    is_strict: bool
    explanation: str
    argument: str = ""


INEQUALITIES = [
    Inequality(
        I,
        R,
        is_strict=True,
        explanation="These costs are $I$ and $R$. A point moves, so Step A gives $I < R$.",
        argument="Step A alone.",
    ),
    Inequality(
        L,
        I,
        is_strict=False,
        explanation=(
            r"These costs are $L$ and $I$. Step B gives $L \le I$, with equality if no mean shifts."
        ),
        argument="Step B alone.",
    ),
    Inequality(
        L,
        R,
        is_strict=True,
        explanation=r"These costs are $L$ and $R$. The two steps give $L \le I < R$.",
        argument="Step A and Step B together.",
    ),
    Inequality(
        R,
        OLD_LABELS_NEW_MEANS,
        is_strict=False,
        explanation=(
            "The old means are the best centres for the old labels. "
            rf"So ${R} \le {OLD_LABELS_NEW_MEANS}$, with equality if no mean shifts."
        ),
        argument="Fact 1, for the old clusters.",
    ),
    Inequality(
        I,
        OLD_LABELS_NEW_MEANS,
        is_strict=True,
        explanation=rf"Step A and Fact 1 give ${I} < R \le {OLD_LABELS_NEW_MEANS}$.",
    ),
    Inequality(
        L,
        OLD_LABELS_NEW_MEANS,
        is_strict=True,
        explanation=rf"The two steps and Fact 1 give ${L} < R \le {OLD_LABELS_NEW_MEANS}$.",
    ),
]
VIOLABLE_INEQUALITIES = [inequality for inequality in INEQUALITIES if inequality.argument]

RUN_COUNT = 5  # INTRODUCTION spells this number out
INTRODUCTION = (
    r"Let $J(z, \mu) = \sum_i \|x_i - \mu_{z_i}\|^2$, and let $\mu^t$ be the means under the "
    "labels $z^t$. Five separate runs each report a round from $z^t$ to $z^{t+1}$ in which a point "
    "moves. No cluster is ever empty. Some of these costs are $R$, $I$ or $L$."
)
COST_BOUNDS = (200, 400)
GAP_BOUNDS = (2, 19)  # the same for valid and invalid runs, so that a gap's size reveals nothing


def generate_impossible_round_problem(rng: random.Random) -> Problem:
    """Show two costs from each of five rounds. Ask which round is impossible, and why."""
    violated = rng.choice(VIOLABLE_INEQUALITIES)
    other_inequalities = [inequality for inequality in INEQUALITIES if inequality != violated]
    inequalities = rng.sample(other_inequalities, RUN_COUNT - 1)
    invalid_index = rng.randrange(RUN_COUNT)
    inequalities.insert(invalid_index, violated)

    statement_lines = [INTRODUCTION]
    feedback_by_run = {}
    for run_number, inequality in enumerate(inequalities, start=1):
        costs = _sample_costs(rng, inequality, is_valid=inequality != violated)
        statement_lines.append(f"Run {run_number}: {costs}.")
        feedback_by_run[f"Run {run_number}"] = f"That can happen. {inequality.explanation}"
    invalid_run = list(feedback_by_run)[invalid_index]
    feedback_by_argument = {
        inequality.argument: f"That compares ${inequality.lower}$ with ${inequality.upper}$."
        for inequality in VIOLABLE_INEQUALITIES
    }
    return Problem(
        statement=LINE_SEPARATOR.join(statement_lines),
        parts=[
            choice("Which run reports an impossible round?", invalid_run, feedback_by_run, marks=2),
            choice(
                "Which is the shortest argument that rules it out?",
                violated.argument,
                feedback_by_argument,
            ),
        ],
        solution=[
            f"{invalid_run} is impossible. {violated.explanation}",
            f"The shortest argument: {violated.argument}",
        ],
        room=0,
    )


def _sample_costs(rng: random.Random, inequality: Inequality, is_valid: bool) -> str:
    """Format values for both sides of `inequality`, in random order. It holds if `is_valid`."""
    gap = rng.randint(*GAP_BOUNDS)
    # Equal costs satisfy a non-strict inequality, and violate a strict one.
    if is_valid != inequality.is_strict:
        gap = rng.choice([0, gap])
    lower_cost = rng.randint(*COST_BOUNDS)
    upper_cost = lower_cost + gap if is_valid else lower_cost - gap
    equations = [f"${inequality.lower} = {lower_cost}$", f"${inequality.upper} = {upper_cost}$"]
    rng.shuffle(equations)
    return " and ".join(equations)
