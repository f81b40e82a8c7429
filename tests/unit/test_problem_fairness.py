"""Each version has one defensible answer, and guessing strategies score little above chance."""

import math
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from statistics import mean

import pytest
from helpers.solver import parse_comparisons, parse_numbers, solve_problem

from lloydlab import write_class_set
from lloydlab.homework.versions import generate_versions
from lloydlab.practice.content.logic import LOGIC_QUIZZES
from lloydlab.practice.content.proofs import PROOFS
from lloydlab.practice.problems import KINDS, get_site_problems

VERSION_COUNT = 600
MAX_ADVANTAGE = 0.1  # of a guessing strategy's success rate over chance
MAX_KEYWORD_ACCURACY = 0.75
SYMBOL_PATTERN = re.compile(r"(\\mu|C|z)(?:_\w)?\^")  # a symbol with a round number


@cache
def generate_class_problems(kind):
    """Generate the problem of `kind` in each version of a class set."""
    return [version.problems[0] for version in generate_versions(VERSION_COUNT, 0, kind, 1)]


def get_answer_index(part):
    return part.choices.index(part.answer)


def compute_max_pattern_advantage(problems):
    """Compute the best advantage over chance of fixed answers to any subset of the parts."""
    parts = problems[0].parts
    advantages = []
    for part_count in range(1, len(parts) + 1):
        for indices in combinations(range(len(parts)), part_count):
            pattern_counts = Counter(
                tuple(get_answer_index(problem.parts[index]) for index in indices)
                for problem in problems
            )
            chance = 1 / math.prod(len(parts[index].choices) for index in indices)
            advantages.append(max(pattern_counts.values()) / len(problems) - chance)
    return max(advantages)


@pytest.mark.parametrize("kind", ["mend", "table", "rectangle"])
def test_class_set_answers_match_independent_solver(kind):
    for problem in generate_class_problems(kind):
        assert [part.answer for part in problem.parts] == solve_problem(kind, problem.statement)


@pytest.mark.parametrize("kind", ["mend", "table", "change", "rectangle"])
def test_kind_supplies_12_sheet_problems(kind):
    (version,) = generate_versions(1, 0, kind, 12)
    assert len({problem.statement for problem in version.problems}) == 12


@pytest.mark.parametrize("kind", KINDS)
def test_kind_supplies_24_site_problems(kind):
    _, generator = KINDS[kind]
    assert len(get_site_problems(generator)) == 24


@pytest.mark.parametrize("kind", ["mend", "table", "change"])
def test_class_set_fixed_answer_pattern_scores_near_chance(kind):
    assert compute_max_pattern_advantage(generate_class_problems(kind)) <= MAX_ADVANTAGE


def test_change_quiz_fixed_answer_pattern_scores_near_chance():
    _, problems = LOGIC_QUIZZES["change"]
    assert compute_max_pattern_advantage(problems) <= MAX_ADVANTAGE


@pytest.mark.parametrize("keyword", ["strictly", "tie", "nearest", "only", "random"])
def test_change_keyword_does_not_identify_step_a_answer(keyword):
    answer_counts = Counter()
    for problem in generate_class_problems("change"):
        assignment_text, _ = problem.statement.split("When re-centring")
        if keyword in assignment_text:
            answer_counts[problem.parts[0].answer] += 1
    assert max(answer_counts.values()) / answer_counts.total() < MAX_KEYWORD_ACCURACY


def test_rectangle_start_is_not_global_minimum():
    _, generator = KINDS["rectangle"]
    for problem in generate_class_problems("rectangle") + get_site_problems(generator):
        start_cost, _, left_right_cost = solve_problem("rectangle", problem.statement)
        assert start_cost > left_right_cost


def get_displayed_sign(cost_id, other_id, sign):
    """Whether the numbers fall, stay or rise from left to right."""
    return sign


def get_chronological_sign(cost_id, other_id, sign):
    """Whether the cost falls, stays or rises as the means, or else the labels, get newer."""
    return sign if cost_id[::-1] < other_id[::-1] else -sign


def get_cost_ids(cost_id, other_id, sign):
    return frozenset([cost_id, other_id])


@pytest.mark.parametrize("get_feature", [get_displayed_sign, get_chronological_sign, get_cost_ids])
def test_table_guessing_by_one_feature_scores_near_chance(get_feature):
    problems = generate_class_problems("table")
    rows_by_problem = [
        [get_feature(*comparison) for comparison in parse_comparisons(problem.statement)]
        for problem in problems
    ]
    for feature in set().union(*rows_by_problem):
        scores = []
        for problem, rows in zip(problems, rows_by_problem, strict=True):
            matching_indices = [index for index, row in enumerate(rows) if row == feature]
            candidates = matching_indices or range(len(rows))
            scores.append(candidates.count(get_answer_index(problem.parts[0])) / len(candidates))
        assert mean(scores) <= 1 / 5 + MAX_ADVANTAGE, feature


def test_mend_only_last_line_states_claim_and_has_no_option():
    for problem in generate_class_problems("mend"):
        introduction, *lines = problem.statement.splitlines()
        claim = re.search(r"proof of (\$.*?\$)", introduction)[1]
        assert [line for line in lines if claim in line] == lines[-1:]
        assert all(parse_numbers(option)[0] < len(lines) for option in problem.parts[0].choices)


def test_mend_no_two_lines_share_a_superscripted_symbol():
    for problem in generate_class_problems("mend"):
        lines_by_symbol = defaultdict(set)
        for line in problem.statement.splitlines()[1:]:
            for symbol in SYMBOL_PATTERN.findall(line):
                lines_by_symbol[symbol].add(line)
        assert {len(lines) for lines in lines_by_symbol.values()} == {1}


def test_mend_wrong_line_has_no_option_that_is_only_too_weak():
    weak_options = {
        option for line in PROOFS["step-a"].lines.values() for option in line.weak_options
    }
    assert weak_options
    for problem in generate_class_problems("mend"):
        wrong_line = problem.statement.splitlines()[get_answer_index(problem.parts[0]) + 1]
        assert not any(option in wrong_line for option in weak_options)


def test_write_class_set_accepts_proof_line_without_blank(tmp_path, monkeypatch):
    lines = PROOFS["step-a"].lines
    monkeypatch.setitem(lines, "stays", lines["stays"]._replace(text="A line with no blank."))
    write_class_set(tmp_path / "class", 20, seed=0, kinds=["mend", "order"])
    assert "A line with no blank." in (tmp_path / "class" / "sheets.html").read_text()
