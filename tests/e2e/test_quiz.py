"""Quizzes and inline questions in a browser."""

import re

import pytest
from helpers.book import NOTEBOOKS, get_cell_outputs, read_page_source
from helpers.prose import strip_markup
from playwright.sync_api import expect

from lloydlab.formatting.mathml import LINE_SEPARATOR
from lloydlab.practice.views.quiz import Question, Quiz

PAGES_WITH_QUESTIONS = [page for page in NOTEBOOKS if "figures.ask" in read_page_source(page)]
PHONE_WIDTH = 360
SCROLL_INTO_VIEW = "(element, block) => element.scrollIntoView({block, behavior: 'instant'})"


def create_text_pattern(text):
    """Return a regex that matches `text` with a wildcard for each formula."""
    prose_segments = text.split("$")[::2]
    patterns = [re.escape(segment).replace(r"\ ", r"\s+") for segment in prose_segments]
    return re.compile(".*".join(patterns))


def submit_by_keyboard(form, part, response):
    if part.choices:
        form.get_by_role("button").nth(part.choices.index(response)).focus()
    else:
        form.get_by_role("textbox", name=re.compile(r"\w")).fill(str(response))
    form.page.keyboard.press("Enter")


def assert_part_feedback(form, part):
    status = form.get_by_role("status")
    for response, feedback in part.mistakes.items():
        submit_by_keyboard(form, part, response)
        expect(status).to_have_text(create_text_pattern(f"Not right. {feedback}"))
    submit_by_keyboard(form, part, part.answer)
    expect(status).to_have_text(create_text_pattern("Right."))


def assert_solution_expands(component, problem):
    last_paragraph = component.locator("details p").nth(len(problem.solution) - 1)
    expect(last_paragraph).to_be_hidden()
    component.locator("summary").press("Enter")
    expect(last_paragraph).to_have_text(create_text_pattern(problem.solution[-1]))
    expect(last_paragraph).to_be_visible()


def test_quiz_grades_answers_and_known_mistakes_by_keyboard(open_chapter):
    components = open_chapter("practice").locator(".lloydlab-quiz").all()
    for component, quiz in zip(components, get_cell_outputs("practice", Quiz), strict=True):
        for problem in quiz.problems[:2]:
            statement = problem.statement.replace(LINE_SEPARATOR, "")
            expect(component).to_contain_text(create_text_pattern(statement))
            for form, part in zip(component.locator("form").all(), problem.parts, strict=True):
                assert_part_feedback(form, part)
            assert_solution_expands(component, problem)
            component.get_by_role("button", name="Another one").press("Enter")
            expect(component.locator(".question")).to_be_focused()


@pytest.mark.parametrize("page_name", PAGES_WITH_QUESTIONS)
def test_question_shows_distinct_feedback_for_each_tapped_option(open_chapter, page_name):
    page = open_chapter(page_name, width=PHONE_WIDTH, has_touch=True)
    components = page.locator(".inline-question").all()
    for component, question in zip(components, get_cell_outputs(page_name, Question), strict=True):
        part = question.part
        component.evaluate(SCROLL_INTO_VIEW, "center")
        messages = set()
        for button, option in zip(component.get_by_role("button").all(), part.choices, strict=True):
            button.tap()
            message = component.get_by_role("status").text_content()
            messages.add(message)
            assert message.startswith("Right. " if option == part.answer else "Not right. ")
            expected_feedback = part.mistakes.get(option, question.explanation)
            text_before_math = expected_feedback.split("$")[0]
            assert strip_markup(text_before_math) in message
        assert len(messages) == len(part.choices)


def test_statement_never_wraps_inside_coordinates(open_chapter):
    page = open_chapter("practice", width=PHONE_WIDTH)
    spans = page.locator(".lloydlab-quiz .problem > p > span")
    line_counts = spans.evaluate_all("spans => spans.map(span => span.getClientRects().length)")
    assert set(line_counts) == {1}


def test_feedback_below_the_viewport_scrolls_into_view(open_chapter):
    page = open_chapter("sandwich", width=PHONE_WIDTH, has_touch=True)
    component = page.locator(".inline-question").nth(2)
    last_option = component.get_by_role("button").last
    last_option.evaluate(SCROLL_INTO_VIEW, "end")
    last_option.tap()
    expect(component.get_by_role("status")).to_be_in_viewport(ratio=1)
