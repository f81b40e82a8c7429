"""Presenting the slides page: navigation, layout, speaker notes and print."""

import re

import pytest
from helpers.book import read_page_source
from helpers.browser import (
    extract_printed_pages,
    swipe,
)
from helpers.running_example import ROUND_COSTS
from playwright.sync_api import expect

SLIDE_COUNT = 14
LECTURE_MINUTES = 25
MIN_FONT_SIZE_PX = 20  # at 1280 × 720
MIN_PHONE_FONT_SIZE_PX = 9
SAVED_WORK_KEY = "lloydlab:1:/html/"
CAPTURE_SLIDE_STATE = """() => {
  const slide = document.querySelector(".current-slide");
  const getScale = (matrix) => (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
  const getFontSize = (element) =>
    parseFloat(getComputedStyle(element).fontSize) * getScale(element.getScreenCTM?.());
  const textElements = [...slide.querySelectorAll("p, li, small, svg text")];
  const visibleElements = textElements.filter((element) => element.checkVisibility());
  const formulas = [...slide.querySelectorAll("div.math")];
  const toolbar = document.querySelector(".lloydlab-slides").getBoundingClientRect();
  const isObscured = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isOffScreen = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    return isOffScreen || (bottom > toolbar.top && right > toolbar.left && left < toolbar.right);
  };
  return {
    id: slide.id,
    html: slide.innerHTML.replaceAll(' class="nohighlight"', ""),
    minFontSize: Math.min(...visibleElements.map(getFontSize)),
    overflows:
      visibleElements.some(isObscured) ||
      slide.scrollHeight > slide.clientHeight ||
      slide.scrollWidth > slide.clientWidth ||
      formulas.some((formula) => formula.scrollWidth > formula.clientWidth + 1),
  };
}"""


def capture_states_to_end(page):
    """Press Page Down until it has no effect, and return each state of the presentation."""
    states = [page.evaluate(CAPTURE_SLIDE_STATE)]
    while True:
        page.keyboard.press("PageDown")
        state = page.evaluate(CAPTURE_SLIDE_STATE)
        if state == states[-1]:
            return states
        states.append(state)


def test_speaker_notes_durations_sum_to_lecture_length():
    source = read_page_source("slides")
    durations = re.findall(r"^> (\d) min\. \w", source, re.MULTILINE)
    assert len(durations) == source.count("\n## ") == SLIDE_COUNT
    assert sum(map(int, durations)) == LECTURE_MINUTES


def test_slides_state_their_count_and_the_costs_of_the_first_round():
    source = read_page_source("slides")
    R, I, L = ROUND_COSTS[0]
    assert rf"$${L} \le {I} < {R}$$" in source
    assert f"assignment step lowers the cost from {R} to {I}." in source
    assert f"update step lowers it from {I} to {L}." in source
    count_phrase = {14: "fourteen screens"}[source.count("\n## ")]
    assert count_phrase in source
    assert count_phrase in read_page_source("index")


def test_presenter_page_down_visits_every_state_and_page_up_reverses(open_chapter):
    page = open_chapter("slides")
    page.get_by_role("button", name="Present", exact=True).click()
    states = capture_states_to_end(page)
    assert len({state["id"] for state in states}) == SLIDE_COUNT
    assert len(states) > 50
    assert {state["id"] for state in states if state["overflows"]} == set()
    assert {state["id"] for state in states if state["minFontSize"] < MIN_FONT_SIZE_PX} == set()
    for expected_text in "penalty = 0", "L = 5 + 13", "2 of 31", "Right. The numbers":
        assert any(expected_text in state["html"] for state in states), expected_text
    for expected_state in reversed(states[:-1]):
        page.keyboard.press("PageUp")
        assert page.evaluate(CAPTURE_SLIDE_STATE) == expected_state


@pytest.mark.parametrize(("width", "height"), [(360, 740), (390, 664), (740, 360), (664, 340)])
def test_presenter_fits_every_state_on_phone(open_chapter, width, height):
    page = open_chapter("slides", width=width, has_touch=True, is_mobile=True)
    page.set_viewport_size({"width": width, "height": height})
    page.get_by_role("button", name="Present", exact=True).tap()
    states = capture_states_to_end(page)
    assert len({state["id"] for state in states}) == SLIDE_COUNT
    assert {state["id"] for state in states if state["overflows"]} == set()
    assert min(state["minFontSize"] for state in states) >= MIN_PHONE_FONT_SIZE_PX


def test_presenter_resumes_after_reload_and_next_press_restores_full_screen(open_chapter):
    page = open_chapter("slides", url_suffix="#fact-1-the-mean-is-best")
    page.get_by_role("button", name="Present", exact=True).click()
    numbers = page.locator(".current-slide .numbers")
    for _ in range(3):
        page.keyboard.press("PageDown")
    expect(numbers).to_contain_text("penalty = 0")
    page.reload()
    expect(numbers).to_contain_text("penalty = 0")
    page.keyboard.press("PageDown")
    page.wait_for_function("document.fullscreenElement !== null")
    page.evaluate("location.hash = 'recap'")
    expect(page.locator(".current-slide h2")).to_contain_text("Recap")
    page.go_back()
    expect(numbers).to_contain_text("penalty = 0")


def test_vote_options_have_letters(open_chapter):
    page = open_chapter("slides", url_suffix="?press=0#vote-are-we-finished")
    session = page.context.new_cdp_session(page)  # a counter's text is in no DOM property
    snapshot = session.send("DOMSnapshot.captureSnapshot", {"computedStyles": []})
    texts = [snapshot["strings"][i] for i in snapshot["documents"][0]["layout"]["text"] if i >= 0]
    assert [text for text in texts if re.fullmatch("[A-Z]", text)][-3:] == ["A", "B", "C"]


def test_presenter_reveals_vote_answer_and_restores_it_from_url_without_saving(open_chapter):
    page = open_chapter("slides", url_suffix="#vote-are-we-finished")
    page.get_by_role("button", name="Present", exact=True).click()
    status = page.locator(".current-slide [role=status]")
    expect(status).to_be_empty()
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(status).to_contain_text("Right. The numbers")
    page.keyboard.press("Escape")
    expect(page.get_by_text("the most common mistake")).to_be_in_viewport()
    assert "press" not in page.url
    assert page.evaluate("key => localStorage.getItem(key)", SAVED_WORK_KEY) is None


def test_presenter_on_phone_hides_notes_and_navigates_by_swipe(open_chapter):
    page = open_chapter("index", width=360, has_touch=True, is_mobile=True)
    page.locator("article").get_by_role("link", name="slides").tap()
    expect(page.get_by_text("2 min.").first).to_be_hidden()
    page.get_by_role("button", name="Present", exact=True).tap()
    for start_x, end_x, expected_press_count in (300, 60, 1), (300, 60, 2), (60, 300, 1):
        swipe(page, (start_x, 300), (end_x, 305))
        page.wait_for_url(f"**press={expected_press_count}#**")


def test_slides_print_one_per_page_after_the_title_page(open_chapter):
    page_texts = extract_printed_pages(open_chapter("slides"), prefer_css_page_size=True)
    note_counts = [len(re.findall(r"\d min\.", text)) for text in page_texts]
    assert note_counts == [0] + [1] * SLIDE_COUNT
