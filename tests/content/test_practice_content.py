"""The TOML content is correct: it agrees with real rounds and with independent answer keys."""

import re
from functools import cache

import pytest
from helpers import reference
from helpers.book import read_page_source
from helpers.prose import assert_page_contains
from helpers.runs import generate_grid_case

from lloydlab.formatting.cloze import BLANK_PATTERN, fill_blanks
from lloydlab.formatting.mathml import render_math_html
from lloydlab.practice.content.logic import (
    HOMEWORK_FLAW_QUESTIONS,
    HOMEWORK_JUSTIFY_QUESTIONS,
    LOGIC_QUIZZES,
)
from lloydlab.practice.content.proofs import EXAM_QUESTION, MARKING_SCHEME, PROOFS
from lloydlab.practice.content.recall import ALL_PROMPTS
from lloydlab.practice.content.toml_table import CONTENT_DIRECTORY, read_toml

TOML_PATHS = sorted(CONTENT_DIRECTORY.glob("*.toml"))
_, SITE_JUSTIFY_QUESTIONS = LOGIC_QUIZZES["justify"]
_, SITE_FLAW_QUESTIONS = LOGIC_QUIZZES["flaw"]

# In this round two points move and no mean shifts, so L = I.
UNCHANGED_MEANS_CLUSTERS = [[-1], [-1, 0, 1], [1]]
RANDOM_RUN_COUNT = 40
# The values of sign(left - right) that each operator allows.
SIGNS_BY_OPERATOR = {"<": {-1}, "≤": {-1, 0}, "=": {0}, "≥": {0, 1}, ">": {1}}
# A lookahead, so that the chain "L ≤ I < R" yields both of its relations.
RELATION_PATTERN = re.compile(r"(?=\b([RIL]) ?([<≤=≥>]) ?([RIL])\b)")

# Independent answer keys. Each maps a pattern that identifies a question to a pattern that only its
# correct option matches. A justify question is identified by the subject of its claim.
JUSTIFY_KEY = {
    r"\bI\b.*\bR\b|\bR\b.*\bI\b|reassignment": "strictly closer",
    r"\bL\b.*\bI\b|\bI\b.*\bL\b|re-centring": "mean minimises",
    r"never returns|partitions .* are different": "depends only on the partition",
    r"run stops|go on for ever|greatest possible length": "finitely many",
}
FLAW_KEY = {
    "is never negative": "fall for ever",
    "I is F of the new partition": "from the old means",
    "a mean shifted": "means may all stay",
    "as low as it can be": "never change together",
    "the term of every point": "about totals",
    "by the old clusters": "belong to the new clusters",
    "never rises": "cycle at equal cost",
    "never moves again": "can move back",
    "very small": "before a large one",
    "all starts end at the same": "several fixed points",
}


def iterate_texts(fields, keys=()):
    """Yield the keys and the value of every string in a parsed TOML table."""
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from iterate_texts(value, (*keys, name))
        elif isinstance(value, str):
            yield (*keys, name), " ".join(value.split())


def iterate_asserted_texts(path):
    """Yield the location and text of everything that a file presents as true."""
    texts = dict(iterate_texts(read_toml(path).fields))
    for keys, text in texts.items():
        *entry_keys, field_name = keys
        is_distractor_line = field_name == "text" and (*entry_keys, "error") in texts
        if field_name != "argument" and not is_distractor_line:
            yield ".".join(keys), fill_blanks(text)


def iterate_distractor_variants(text):
    """Yield `text` with one blank filled incorrectly, in every possible way."""
    for blank in BLANK_PATTERN.finditer(text):
        _, *distractors = blank[1].split(" / ")
        for distractor in distractors:
            yield fill_blanks(text[: blank.start()] + distractor + text[blank.end() :])


@cache
def compute_reference_rounds():
    """Return R, I and L by name, for each round of several runs of the reference algorithm."""
    costs = list(reference.run_from_clusters(UNCHANGED_MEANS_CLUSTERS).round_costs)
    for seed in range(RANDOM_RUN_COUNT):
        points, k, labels, _ = generate_grid_case(seed)
        _, run_costs = reference.run_lloyd(reference.to_exact_rows(points), k, labels)
        costs.extend(run_costs)
    return [dict(zip("RIL", round_costs, strict=True)) for round_costs in costs]


def compute_observed_signs(left, right):
    differences = [costs[left] - costs[right] for costs in compute_reference_rounds()]
    return {(difference > 0) - (difference < 0) for difference in differences}


def find_relations(text):
    """Return each relation between R, I and L as (left, operator, right, is_negated)."""
    text = text.replace("F(z^{t+1})", "L").replace("F(z^t)", "R").replace("{}", "")
    text = re.sub(r"\\leq?\b", "≤", text)
    text = re.sub(r"\\geq?\b", "≥", text)
    text = " ".join(text.replace("$", "").split())
    relations = []
    for match in RELATION_PATTERN.finditer(text):
        is_negated = text[: match.start()].endswith("not ")
        relations.append((*match.groups(), is_negated))
    return relations


def is_sharp(left, operator, right):
    """Return whether the relation always holds, and no stronger one does."""
    return compute_observed_signs(left, right) == SIGNS_BY_OPERATOR[operator]


def is_valid_claim(left, operator, right, is_negated):
    """An inequality must be sharp. An equality describes a special case, so it must occur."""
    if operator == "=":
        holds = 0 in compute_observed_signs(left, right)
    else:
        holds = is_sharp(left, operator, right)
    return holds != is_negated


def get_question_id(problem):
    return problem.statement.removeprefix("A step of the proof says that ")


def find_correct_options(problem, answer_key):
    patterns = [answer_key[topic] for topic in answer_key if re.search(topic, problem.statement)]
    assert len(patterns) == 1, "exactly one entry of this file's answer key must match the question"
    (part,) = problem.parts
    return [option for option in part.choices if re.search(patterns[0], option)]


def test_reference_rounds_include_strict_and_equal_step_b():
    assert compute_observed_signs("L", "I") == {-1, 0}
    assert compute_observed_signs("I", "R") == {-1}


@pytest.mark.parametrize("path", TOML_PATHS, ids=lambda path: path.name)
def test_asserted_relations_hold_in_reference_rounds(path):
    relation_count = 0
    for location, text in iterate_asserted_texts(path):
        for relation in find_relations(text):
            assert is_valid_claim(*relation), f"{path.name}, {location}: {text}"
            relation_count += 1
    assert relation_count > 0


def test_signs_prompt_states_both_relations():
    assert find_relations(ALL_PROMPTS["signs"].answer) == [
        ("L", "≤", "I", False),
        ("I", "<", "R", False),
    ]


@pytest.mark.parametrize("proof_id", ["step-a", "step-b", "finite"])
def test_distractor_options_give_no_sharp_relation(proof_id):
    distractor_relations = set()
    for line in PROOFS[proof_id].get_correct_lines().values():
        correct_relations = set(find_relations(fill_blanks(line.text)))
        for text in iterate_distractor_variants(line.text):
            distractor_relations |= set(find_relations(text)) - correct_relations
    assert distractor_relations
    for left, operator, right, _ in distractor_relations:
        assert not is_sharp(left, operator, right), f"{left} {operator} {right}"


@pytest.mark.parametrize(
    "problem", SITE_JUSTIFY_QUESTIONS + HOMEWORK_JUSTIFY_QUESTIONS, ids=get_question_id
)
def test_justify_answer_is_the_only_correct_option(problem):
    assert find_correct_options(problem, JUSTIFY_KEY) == [problem.parts[0].answer]


@pytest.mark.parametrize(
    "problem", SITE_FLAW_QUESTIONS + HOMEWORK_FLAW_QUESTIONS, ids=get_question_id
)
def test_flaw_answer_is_the_only_correct_option(problem):
    assert find_correct_options(problem, FLAW_KEY) == [problem.parts[0].answer]


@pytest.mark.parametrize("path", TOML_PATHS, ids=lambda path: path.name)
def test_content_tex_converts_to_mathml(path):
    for keys, text in iterate_texts(read_toml(path).fields):
        for variant in [fill_blanks(text), *iterate_distractor_variants(text)]:
            try:
                render_math_html(variant)
            except ValueError as error:
                pytest.fail(f"{path.name}, {'.'.join(keys)}: {error}")


def test_exam_chapter_has_the_marks_of_the_marking_scheme():
    assert read_page_source("exam").count("(1 mark)") == len(MARKING_SCHEME)
    assert_page_contains("exam", f"out of {len(MARKING_SCHEME)}")


def test_exam_chapter_quotes_the_exam_question():
    introduction = read_page_source("exam").split("##")[0]
    unquoted_text = introduction.replace("\n>", "")
    assert EXAM_QUESTION in " ".join(unquoted_text.split())
