"""Loads the multiple-choice questions on the proof's logic from logic.toml."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..generators.rule_changes import SITE_RULE_CHANGE_PROBLEMS
from ..questions import Problem, choice
from .toml_table import CONTENT_DIRECTORY, TomlTable, read_toml
from .tracking import TrackedMapping

LOGIC_PATH = CONTENT_DIRECTORY / "logic.toml"
JUSTIFY_PROMPT = "Which fact gives it most directly?"
FLAW_PROMPT = "What is wrong with this argument?"


class Fact(NamedTuple):
    """An option of the justify questions, and the feedback for choosing it incorrectly."""

    text: str
    feedback: str


class QuestionPools(NamedTuple):
    """Disjoint sets of questions, so that the site never shows a homework answer."""

    site: list[Problem]
    homework: list[Problem]


def load_logic_questions(path: Path) -> tuple[QuestionPools, QuestionPools]:
    """Return the justify questions and the flaw questions."""
    document = read_toml(path)
    document.reject_unknown_fields("facts", "justify", "flaw")
    facts = _parse_facts(document.get_table("facts"))
    parse_justify_question = partial(_parse_justify_question, facts=facts)
    justify_pools = _parse_pools(document.get_table("justify"), parse_justify_question)
    flaw_pools = _parse_pools(document.get_table("flaw"), _parse_flaw_question)
    return justify_pools, flaw_pools


def sample_question(problems: list[Problem], rng: random.Random) -> Problem:
    """Choose one of `problems` at random, and shuffle the options of its only part."""
    problem = rng.choice(problems)
    (part,) = problem.parts
    options = tuple(rng.sample(part.choices, len(part.choices)))
    return replace(problem, parts=[replace(part, choices=options)])


def _parse_facts(table: TomlTable) -> dict[str, Fact]:
    facts: dict[str, Fact] = {}
    for fact_id, entry in table.get_entries().items():
        entry.reject_unknown_fields("text", "feedback")
        text = entry.get_text("text")
        if any(fact.text == text for fact in facts.values()):
            raise entry.create_error(f"`text` duplicates an earlier fact, got {text!r}")
        facts[fact_id] = Fact(text, entry.get_text("feedback"))
    return facts


def _parse_pools(table: TomlTable, parse_question: Callable[[TomlTable], Problem]) -> QuestionPools:
    table.reject_unknown_fields(*QuestionPools._fields)
    pools: dict[str, list[Problem]] = {}
    statements: set[str] = set()
    for pool_name in QuestionPools._fields:
        pools[pool_name] = []
        for entry in table.get_table(pool_name).get_entries().values():
            problem = parse_question(entry)
            if problem.statement in statements:
                raise entry.create_error(f"duplicate question: {problem.statement!r}")
            statements.add(problem.statement)
            pools[pool_name].append(problem)
    return QuestionPools(**pools)


def _parse_justify_question(entry: TomlTable, facts: dict[str, Fact]) -> Problem:
    entry.reject_unknown_fields("statement", "fact", "explanation")
    fact_id = entry.get_text("fact")
    if fact_id not in facts:
        raise entry.create_error(f"`fact` must be one of {list(facts)}, got {fact_id!r}")
    answer = facts[fact_id].text
    feedback_by_option = {fact.text: fact.feedback for fact in facts.values()}
    part = choice(JUSTIFY_PROMPT, answer, feedback_by_option)
    solution = [answer, entry.get_text("explanation")]
    return Problem(entry.get_text("statement"), [part], solution, room=0)


def _parse_flaw_question(entry: TomlTable) -> Problem:
    entry.reject_unknown_fields("argument", "answer", "explanation", "distractors")
    answer = entry.get_text("answer")
    explanation = entry.get_text("explanation")
    distractors = entry.get_table("distractors")
    if answer in distractors.fields:
        raise entry.create_error(f"`answer` is also in `distractors`, got {answer!r}")
    feedback_by_option = {option: distractors.get_text(option) for option in distractors.fields}
    feedback_by_option[answer] = explanation
    # Sorted, so that an option's position does not reveal the answer.
    part = choice(FLAW_PROMPT, answer, dict(sorted(feedback_by_option.items())))
    return Problem(f"“{entry.get_text('argument')}”", [part], [answer, explanation], room=0)


_justify_pools, _flaw_pools = load_logic_questions(LOGIC_PATH)
_homework_pools = TrackedMapping(
    "homework pools", LOGIC_PATH, {"justify": _justify_pools.homework, "flaw": _flaw_pools.homework}
)
HOMEWORK_JUSTIFY_QUESTIONS = _homework_pools["justify"]
HOMEWORK_FLAW_QUESTIONS = _homework_pools["flaw"]
# The title and problems of each `kind` of figures.quiz that has a fixed list of problems.
_logic_quizzes = {
    "justify": ("Justify the step", _justify_pools.site),
    "flaw": ("Find the flaw", _flaw_pools.site),
    "change": ("Change the algorithm", SITE_RULE_CHANGE_PROBLEMS),
}
LOGIC_QUIZZES = TrackedMapping("logic quizzes", LOGIC_PATH, _logic_quizzes)
