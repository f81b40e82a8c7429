"""A reader who does not know the answers cannot do better than chance from the options' form."""

import re
from collections import Counter

import numpy as np
import pytest
from helpers.book import NOTEBOOKS, get_cell_outputs

from lloydlab.practice.content.logic import LOGIC_QUIZZES
from lloydlab.practice.views.quiz import Question

MAX_ADVANTAGE = 0.12  # over chance; about three questions of the book


def get_verdict(option):
    match = re.match(r"(Yes|No)\b", option)
    return match[1] if match else None


def list_parts():
    parts = [question.part for page in NOTEBOOKS for question in get_cell_outputs(page, Question)]
    _, flaw_problems = LOGIC_QUIZZES["flaw"]
    return parts + [problem.parts[0] for problem in flaw_problems]


def count_same_verdict(option, options):
    return Counter(map(get_verdict, options))[get_verdict(option)]


# Each strategy scores an option. The guess is one of the options with the highest score.
STRATEGIES = {
    "first": lambda option, options: option == options[0],
    "middle": lambda option, options: option in options[1:-1],
    "last": lambda option, options: option == options[-1],
    "longest": lambda option, options: len(option),
    "shortest": lambda option, options: -len(option),
    "yes": lambda option, options: get_verdict(option) == "Yes",
    "no": lambda option, options: get_verdict(option) == "No",
    "commonest verdict": count_same_verdict,
    "rarest verdict": lambda option, options: -count_same_verdict(option, options),
    "with maths": lambda option, options: "$" in option,
    "without maths": lambda option, options: "$" not in option,
}


@pytest.mark.parametrize("score_option", STRATEGIES.values(), ids=STRATEGIES)
@pytest.mark.parametrize("only_yes_or_no", [False, True], ids=["all", "yes or no"])
def test_no_form_of_option_predicts_the_answer(score_option, only_yes_or_no):
    advantages = []
    for part in list_parts():
        if only_yes_or_no and not get_verdict(part.answer):
            continue
        scores = {option: score_option(option, part.choices) for option in part.choices}
        guesses = [option for option in scores if scores[option] == max(scores.values())]
        advantages.append((part.answer in guesses) / len(guesses) - 1 / len(part.choices))
    assert np.mean(advantages) <= MAX_ADVANTAGE


def test_every_yes_or_no_option_gives_a_reason():
    options = [option for part in list_parts() for option in part.choices if get_verdict(option)]
    assert options
    assert [option for option in options if len(option.split()) < 4] == []


def test_no_flaw_option_depends_on_a_pronoun():
    _, problems = LOGIC_QUIZZES["flaw"]
    options = [option for problem in problems for option in problem.parts[0].choices]
    assert [option for option in options if re.search(r"\b(It|both)\b", option)] == []
