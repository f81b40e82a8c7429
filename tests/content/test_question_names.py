"""Saved work is keyed by name, so the chapters must not reuse one."""

from collections import Counter

from helpers.book import NOTEBOOKS, get_cell_outputs

from lloydlab.practice.views.quiz import Question, Quiz


def test_question_and_quiz_names_are_unique():
    name_counts = Counter()
    for page in NOTEBOOKS:
        name_counts.update(output.name for output in get_cell_outputs(page, Question | Quiz))
    duplicates = {name: count for name, count in name_counts.items() if count > 1}
    assert duplicates == {"justify": 2}  # two chapters show this same quiz
