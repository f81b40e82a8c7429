"""The text that answers a question is concealed until the reader answers or skips."""

import pytest
from helpers.browser import create_page, extract_printed_pages
from playwright.sync_api import expect

ANSWER_TEXT = "the squared distance from the mean to"  # follows the first question of fact-1
SKIP_BUTTON_NAME = "Skip the question"


def get_answer(page):
    return page.locator(".question-answer p").filter(has_text=ANSWER_TEXT)


@pytest.mark.parametrize("name", ["lloyd", "fact-1", "sandwich", "partition-counting", "rectangle"])
def test_each_answer_is_concealed_and_skipping_shifts_nothing(open_chapter, name):
    page = open_chapter(name, width=360)
    answers = page.locator(".question-answer")
    assert answers.count() >= page.locator(".inline-question").count() - 1
    expect(answers.locator("> :not(.skip-question):visible")).to_have_count(0)
    page_height = page.evaluate("document.documentElement.scrollHeight")
    for answer in answers.all():
        answer.get_by_role("button", name=SKIP_BUTTON_NAME).click()
        expect(answer.locator("> :not(.skip-question)").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") == page_height


@pytest.mark.parametrize("selector", [".inline-question .options button", ".skip-question"])
def test_response_reveals_only_its_own_answer_also_on_a_later_visit(open_chapter, selector):
    page = open_chapter("fact-1")
    concealed_count = page.get_by_role("button", name=SKIP_BUTTON_NAME).count()
    page.locator(selector).first.click()
    expect(get_answer(page)).to_be_visible()
    page.reload()
    expect(get_answer(page)).to_be_visible()
    expect(page.get_by_role("button", name=SKIP_BUTTON_NAME)).to_have_count(concealed_count - 1)


def test_answer_is_in_print(open_chapter):
    page = open_chapter("fact-1")
    expect(get_answer(page)).to_be_hidden()
    text = " ".join(extract_printed_pages(page))
    assert ANSWER_TEXT in text
    assert SKIP_BUTTON_NAME not in text


def test_answer_is_visible_without_scripts(browser, site):
    page = create_page(browser, java_script_enabled=False)
    page.goto(f"{site}/chapters/fact-1.html")
    expect(get_answer(page)).to_be_visible()
    expect(page.get_by_role("button", name=SKIP_BUTTON_NAME)).to_have_count(0)
    page.context.close()


@pytest.mark.parametrize("anchor", ["#any-width", "#thm-rectangle"])
def test_link_to_section_or_theorem_reveals_answer(open_chapter, anchor):
    page = open_chapter("rectangle", url_suffix=anchor)
    expect(page.locator("#thm-rectangle")).to_be_visible()


def test_resume_link_opens_question_with_its_answer_concealed(open_chapter):
    page = open_chapter("fact-1")
    page.locator(".skip-question").first.click()
    page.goto(page.url.replace("fact-1", "index"))
    page.locator(".resume-link a").click()
    expect(page.locator(".inline-question").nth(1)).to_be_in_viewport()
    expect(page.locator(".question-answer").nth(1).locator("p")).to_be_hidden()
