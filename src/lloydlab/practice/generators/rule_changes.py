"""Kind "change": decide which steps of the proof hold under other assignment and update rules."""

import random
from typing import NamedTuple

from ..questions import Problem, choice

STEP_A_STRICT = "Always $I < R$."
STEP_A_NON_STRICT = r"Always $I \le R$, and $I = R$ is possible."
STEP_A_FAILS = "$I > R$ is possible."
STEP_A_EXPLANATIONS = {
    STEP_A_STRICT: "Each point that moves lowers its own term, and no other term changes.",
    STEP_A_NON_STRICT: "No term rises, but a round may move only tied points.",
    STEP_A_FAILS: "A point can move to a centre that is farther away in squared distance.",
}
YES = "Yes."
NO = "No."
STEP_B_EXPLANATIONS = {
    YES: "The new centre is never farther from the mean than the old one, so no penalty rises.",
    NO: "The new centre can be farther from the mean than the old one, so the penalty can rise.",
}
MEMORYLESS_EXPLANATIONS = {
    YES: "The labels determine the distance from each new centre to its cluster's mean.",
    NO: "A new centre also depends on the old one.",
}


class UpdateAnswers(NamedTuple):
    """The answers, YES or NO, to the two questions about an update rule."""

    step_b: str  # whether L ≤ I always holds
    memoryless: str  # whether the labels alone determine the centres


# Rule description -> the form of Step A that holds. The site and homework share no rule.
# Homework has equally many rules for each answer, and no keyword, such as "tie", identifies one.
STANDARD_ASSIGNMENT_RULE = "points move as usual"
MOVE_ON_TIE_RULE = "a point also moves when another centre is exactly as close as its own"
SINGLE_MOVE_RULE = "of the points with a strictly closer centre, only one moves"
RANDOM_MOVE_RULE = "one point, chosen at random, moves to the nearest of the other centres"
SECOND_COORDINATE_RULE = "each point takes the centre whose second coordinate is nearest to its own"
SITE_ASSIGNMENT_RULES = {
    MOVE_ON_TIE_RULE: STEP_A_NON_STRICT,
    SINGLE_MOVE_RULE: STEP_A_STRICT,
    STANDARD_ASSIGNMENT_RULE: STEP_A_STRICT,
    RANDOM_MOVE_RULE: STEP_A_FAILS,
    SECOND_COORDINATE_RULE: STEP_A_FAILS,
}
HOMEWORK_ASSIGNMENT_RULES = {
    "a point moves only if that lowers its squared distance by more than 3": STEP_A_STRICT,
    "a point takes a random one of the strictly closer centres, if it has any": STEP_A_STRICT,
    "a point stays if no centre is nearer than its own, and otherwise takes the nearest, with the "
    "lowest label on a tie": STEP_A_STRICT,
    "each point takes the nearest centre, with the highest label on a tie": STEP_A_NON_STRICT,
    "each point takes the nearest centre, and a coin settles any tie": STEP_A_NON_STRICT,
    "a point takes a random one of the other centres that are no farther than its own, if it has "
    "any": STEP_A_NON_STRICT,
    "a point moves to the nearest other centre, unless that raises its squared distance by 3 or "
    "more": STEP_A_FAILS,
    "a point moves only to a centre that is strictly closer in Manhattan distance": STEP_A_FAILS,
    "each point takes the centre whose first coordinate is nearest to its own, and stays on a "
    "tie": STEP_A_FAILS,
}
ASSIGNMENT_RULES = HOMEWORK_ASSIGNMENT_RULES | SITE_ASSIGNMENT_RULES

STANDARD_UPDATE_RULE = "each centre goes to its cluster's mean"
MEDIAN_RULE = "each centre goes to its cluster's median, coordinate by coordinate"
HALF_WAY_TO_MEAN_RULE = "each centre goes only half-way to its cluster's mean"
HALF_WAY_TO_MEDIAN_RULE = "each centre goes only half-way to its cluster's coordinate-wise median"
SITE_UPDATE_RULES = {
    MEDIAN_RULE: UpdateAnswers(step_b=NO, memoryless=YES),
    HALF_WAY_TO_MEAN_RULE: UpdateAnswers(step_b=YES, memoryless=NO),
    STANDARD_UPDATE_RULE: UpdateAnswers(step_b=YES, memoryless=YES),
    HALF_WAY_TO_MEDIAN_RULE: UpdateAnswers(step_b=NO, memoryless=NO),
}
# Equally many rules for each pair of answers, so that one answer does not reveal the other.
HOMEWORK_UPDATE_RULES = {
    "each centre $c$ goes to $c + 1.5(m - c)$, where $m$ is its cluster's mean": (
        UpdateAnswers(step_b=YES, memoryless=NO)
    ),
    "the centre of cluster 1 goes to that cluster's mean, and the other centres stay": (
        UpdateAnswers(step_b=YES, memoryless=NO)
    ),
    "each centre takes the first coordinate of its cluster's mean, and keeps its own second": (
        UpdateAnswers(step_b=YES, memoryless=NO)
    ),
    "each centre goes as near to its cluster's mean as it can, given that centres have "
    "whole-number coordinates from the start": UpdateAnswers(step_b=YES, memoryless=YES),
    "each centre, which starts at a data point, goes to the point of the whole data set that is "
    "nearest to its cluster's mean": UpdateAnswers(step_b=YES, memoryless=YES),
    "each centre goes to the position with the least average squared distance to its cluster's "
    "members": UpdateAnswers(step_b=YES, memoryless=YES),
    "each centre $c$ goes to $c + 3(m - c)$, where $m$ is its cluster's mean": (
        UpdateAnswers(step_b=NO, memoryless=NO)
    ),
    "each centre that is not at its cluster's mean moves exactly 5 units in the direction of that "
    "mean": UpdateAnswers(step_b=NO, memoryless=NO),
    "each centre goes to the member of its cluster that is farthest from that centre": (
        UpdateAnswers(step_b=NO, memoryless=NO)
    ),
    "each centre goes half-way between its cluster's minimum and maximum, in each coordinate": (
        UpdateAnswers(step_b=NO, memoryless=YES)
    ),
    "each centre, which starts at a data point, goes to its cluster's member $x_i$ with the lowest "
    "index $i$": UpdateAnswers(step_b=NO, memoryless=YES),
    "each centre goes to a weighted mean of its cluster, in which $x_i$ has weight $i$": (
        UpdateAnswers(step_b=NO, memoryless=YES)
    ),
}
UPDATE_RULES = HOMEWORK_UPDATE_RULES | SITE_UPDATE_RULES


def generate_rule_change_problem(rng: random.Random) -> Problem:
    """Ask about a random pair of the rules that are reserved for homework."""
    assignment_rule = rng.choice(list(HOMEWORK_ASSIGNMENT_RULES))
    update_rule = rng.choice(list(HOMEWORK_UPDATE_RULES))
    return create_rule_change_problem(assignment_rule, update_rule)


def create_rule_change_problem(assignment_rule: str, update_rule: str) -> Problem:
    """Create the problem for a key of `ASSIGNMENT_RULES` and a key of `UPDATE_RULES`."""
    update_answers = UPDATE_RULES[update_rule]
    questions = [
        (
            "Which is true of the rounds that move a point?",
            ASSIGNMENT_RULES[assignment_rule],
            STEP_A_EXPLANATIONS,
        ),
        (r"Does Step B, $L \le I$, always hold?", update_answers.step_b, STEP_B_EXPLANATIONS),
        (
            "For fixed data, do the new labels alone determine $L$, wherever the old centres were?",
            update_answers.memoryless,
            MEMORYLESS_EXPLANATIONS,
        ),
    ]
    parts = []
    solution = []
    for prompt, answer, explanations_by_option in questions:
        # The feedback for every wrong option is the explanation of the answer.
        explanation = explanations_by_option[answer]
        parts.append(choice(prompt, answer, dict.fromkeys(explanations_by_option, explanation)))
        solution.append(f"{answer} {explanation}")
    statement = (
        f"Change K-means in the plane. When reassigning, {assignment_rule}. When re-centring, "
        f"{update_rule}. The costs $R$, $I$ and $L$ are still sums of squared distances to the "
        "centres. No cluster empties."
    )
    return Problem(statement, parts, solution, room=0)


# Three problems for each update rule, with the answers on Step A spread over its three options.
SITE_ASSIGNMENT_RULES_BY_UPDATE_RULE = {
    MEDIAN_RULE: [MOVE_ON_TIE_RULE, SINGLE_MOVE_RULE, STANDARD_ASSIGNMENT_RULE],
    HALF_WAY_TO_MEAN_RULE: [MOVE_ON_TIE_RULE, SINGLE_MOVE_RULE, STANDARD_ASSIGNMENT_RULE],
    STANDARD_UPDATE_RULE: [MOVE_ON_TIE_RULE, SINGLE_MOVE_RULE, RANDOM_MOVE_RULE],
    HALF_WAY_TO_MEDIAN_RULE: [SECOND_COORDINATE_RULE, MOVE_ON_TIE_RULE, RANDOM_MOVE_RULE],
}
SITE_RULE_CHANGE_PROBLEMS = [
    create_rule_change_problem(assignment_rule, update_rule)
    for update_rule, assignment_rules in SITE_ASSIGNMENT_RULES_BY_UPDATE_RULE.items()
    for assignment_rule in assignment_rules
]
