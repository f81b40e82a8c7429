"""Assert that a chapter's text states the numbers that a test has derived independently."""

import re

from helpers.book import get_cell_outputs, read_page_source
from lloydlab.practice.views.quiz import Question

TEX_REPLACEMENTS = {r"\times": "×", "{,}": ",", r"\{": "{", r"\}": "}"}
# Lookarounds that stop a phrase from matching part of a longer number, such as 1 in 1/2 or 1.5.
NUMBER_START_BOUNDARY = r"(?<![\d/])"
NUMBER_END_BOUNDARY = r"(?![\d/]|[.,]\d)"


def strip_markup(text):
    """Remove dollar signs and asterisks, replace common TeX, and collapse whitespace."""
    for tex, replacement in TEX_REPLACEMENTS.items():
        text = text.replace(tex, replacement)
    text = re.sub(r"[$*]", "", text)
    return " ".join(text.split())


def assert_page_contains(page, *phrases):
    """Assert that each phrase occurs in the page's source, outside its code blocks."""
    source = re.sub(r"```.*?```", "", read_page_source(page), flags=re.DOTALL)
    prose = strip_markup(source)
    for phrase in phrases:
        pattern = NUMBER_START_BOUNDARY + re.escape(strip_markup(phrase)) + NUMBER_END_BOUNDARY
        assert re.search(pattern, prose), f"page {page!r} should contain {phrase!r}"


def _get_question_part(page, question_name):
    questions = get_cell_outputs(page, Question)
    return next(question.part for question in questions if question.name == question_name)


def get_correct_answer(page, question_name):
    """Return the correct option of a `figures.ask` question, without markup."""
    return strip_markup(_get_question_part(page, question_name).answer)


def assert_question_contains(page, question_name, *phrases):
    """Assert that each phrase occurs in the prompt, or in a distractor followed by its feedback."""
    part = _get_question_part(page, question_name)
    texts = [part.prompt]
    for distractor, feedback in part.mistakes.items():
        texts.append(f"{distractor} {feedback}")
    question_text = strip_markup(" ".join(texts))
    for phrase in phrases:
        assert phrase in question_text, f"question {question_name!r} should contain {phrase!r}"


def format_point(coordinates):
    """Return text such as "(3, 6)"."""
    return "(" + ", ".join(map(str, coordinates)) + ")"


def format_set(members):
    """Return text such as "{1, 4}"."""
    return "{" + ", ".join(map(str, members)) + "}"


def format_terms(terms):
    """Return text such as "1 + 4"."""
    return " + ".join(map(str, terms))


def format_sum(terms):
    """Return text such as "1 + 4 = 5"."""
    return f"{format_terms(terms)} = {sum(terms)}"
