"""Saved work with two tabs in one browser context, and with Back and Forward."""

import json
import random

import pytest
from helpers.saved_work import (
    STORAGE_KEY,
    open_second_tab,
    read_saved_work,
    wait_for_storage_sync,
    write_storage_item,
)
from playwright.sync_api import expect

EDIT_COUNT = 40
FIRST_PROBLEM = "#v=1&points=0;9&centres=0"
SECOND_PROBLEM = "#v=1&points=1;2;7&centres=1"
REJECTED_TEXT = "(1, 2), (3, x"
# Each function below edits one field of fact-1's saved work, and records it in `expected`.
# They dispatch events, so that they reach every stage whichever one is visible.


def edit_draft(tab, rng, expected):
    expected["text"] = f"draft {rng.random()}"
    script = "(area, text) => { area.value = text; area.dispatchEvent(new Event('input')); }"
    tab.locator(".lloydlab-proof textarea").evaluate(script, expected["text"])


def toggle_checkbox(tab, rng, expected):
    checkbox = rng.choice(tab.locator(".lloydlab-proof input").all())
    checkbox.dispatch_event("click")
    expected["ticks"] ^= {checkbox.get_attribute("value")}


def toggle_line(tab, rng, expected):
    line = rng.choice(tab.locator(".available-lines li").all())
    line.locator("button").dispatch_event("click")
    line_id = line.get_attribute("data-line")
    if line_id in expected["order"]:
        expected["order"].remove(line_id)
    else:
        expected["order"].append(line_id)


def cycle_blank(tab, rng, expected):
    blank = rng.choice(tab.locator(".lloydlab-proof .blank").all())
    blank.dispatch_event("click")
    option = blank.locator("[data-selected]").get_attribute("data-option")
    expected["blanks"][blank.get_attribute("data-id")] = option


def answer_question(tab, rng, expected):
    questions = tab.locator(".inline-question").all()
    index = rng.randrange(len(questions))
    button = rng.choice(questions[index].locator("[data-option]").all())
    button.dispatch_event("click")
    expected["answers"][index] = button.get_attribute("data-option")


def read_displayed_work(tab):
    return tab.evaluate("""() => {
      const select = (selector) => [...document.querySelectorAll(selector)];
      const blanks = select(".lloydlab-proof .blank").map(
        (blank) => [blank.dataset.id, blank.querySelector("[data-selected]").dataset.option],
      );
      return {
        text: select(".lloydlab-proof textarea")[0].value,
        ticks: select(".lloydlab-proof :checked").map((checkbox) => checkbox.value).sort(),
        order: select(".selected-lines li").map((item) => item.dataset.line),
        blanks: Object.fromEntries(blanks.filter(([, option]) => option)),
        answers: select(".inline-question").map(
          (question) => question.querySelector("[aria-pressed=true]")?.dataset.option ?? null,
        ),
      };
    }""")


@pytest.mark.parametrize("seed", range(3))
def test_interleaved_edits_from_two_tabs_lose_no_field(open_chapter, seed):
    first_tab = open_chapter("fact-1")
    tabs = [first_tab, open_second_tab(first_tab, first_tab.url)]
    answers = [None] * first_tab.locator(".inline-question").count()
    expected = {"text": "", "ticks": set(), "order": [], "blanks": {}, "answers": answers}
    rng = random.Random(seed)
    for _ in range(EDIT_COUNT):
        rng.shuffle(tabs)
        edit = rng.choice([edit_draft, toggle_checkbox, toggle_line, cycle_blank, answer_question])
        edit(tabs[0], rng, expected)
        wait_for_storage_sync(tabs)

    expected["ticks"] = sorted(expected["ticks"])
    first_tab.reload()
    assert [read_displayed_work(tab) for tab in tabs] == [expected, expected]


def test_tick_in_a_tab_that_missed_the_storage_event_preserves_the_text(open_chapter):
    first_tab = open_chapter("exam")
    script = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    first_tab.context.add_init_script(script)
    second_tab = open_second_tab(first_tab, first_tab.url)
    first_tab.get_by_role("textbox").fill("my proof")
    wait_for_storage_sync([first_tab, second_tab])
    second_tab.get_by_text("Mark your answer", exact=True).click()
    second_tab.get_by_role("checkbox").first.check()
    assert read_saved_work(second_tab)["proof:exam"] == {"text": "my proof", "ticks": ["objective"]}


def test_recall_queue_follows_a_review_in_another_tab(open_chapter):
    first_tab = open_chapter("lloyd")
    second_tab = open_second_tab(first_tab, first_tab.url)
    for button_name in "Show the answer", "I knew it":
        second_tab.get_by_role("button", name=button_name).press("Enter")
    expect(first_tab.locator(".lloydlab-recall")).to_contain_text("1 to go")
    expect(first_tab.locator(".current-card")).to_contain_text("When does a point move?")


def get_points_input(tab):
    return tab.get_by_label("Points", exact=True)


def test_playground_keeps_rejected_text_through_back_and_forward(open_chapter):
    page = open_chapter("playground", url_suffix=FIRST_PROBLEM)
    page.evaluate("hash => { location.hash = hash }", SECOND_PROBLEM)
    expect(get_points_input(page)).to_have_value("1, 2, 7")
    get_points_input(page).fill(REJECTED_TEXT)
    page.go_back()
    expect(get_points_input(page)).to_have_value("0, 9")
    get_points_input(page).fill("(x")
    page.go_forward()
    expect(get_points_input(page)).to_have_value(REJECTED_TEXT)
    page.go_back()
    expect(get_points_input(page)).to_have_value("(x")


@pytest.mark.parametrize("fragment", ["", FIRST_PROBLEM, SECOND_PROBLEM])
def test_playground_keeps_rejected_text_when_a_second_tab_is_used(open_chapter, fragment):
    first_tab = open_chapter("playground", url_suffix=FIRST_PROBLEM)
    get_points_input(first_tab).fill(REJECTED_TEXT)
    second_tab = open_second_tab(first_tab, first_tab.url.partition("#")[0] + fragment)
    expected_text = "1, 2, 7" if fragment == SECOND_PROBLEM else REJECTED_TEXT
    expect(get_points_input(second_tab)).to_have_value(expected_text)

    get_points_input(second_tab).fill("(y")
    wait_for_storage_sync([second_tab, first_tab])
    expect(get_points_input(first_tab)).to_have_value(REJECTED_TEXT)
    first_tab.reload()
    expect(get_points_input(first_tab)).to_have_value(REJECTED_TEXT)


def test_playground_forgets_rejected_text_once_it_is_corrected(open_chapter):
    page = open_chapter("playground", url_suffix=FIRST_PROBLEM)
    get_points_input(page).fill(REJECTED_TEXT)
    get_points_input(page).fill("0, 9, 4")
    assert [name for name in read_saved_work(page) if name.startswith("playground:")] == []


@pytest.mark.parametrize("navigation", ["reload", "back", "second tab"])
def test_playground_keeps_unaccepted_table_with_its_settings(open_chapter, navigation):
    page = open_chapter("playground", url_suffix=FIRST_PROBLEM)
    table = "ID\tSize\n1\t7\n2\tN/A\n3\t9\n4\t2"
    get_points_input(page).fill(table)
    page.get_by_label("Column ID").select_option("ignored")
    page.get_by_label("Use row 3").uncheck()
    page.get_by_role("radio", name="clusters").check()
    page.get_by_label("Start", exact=True).fill("{7, 9}, {2}")
    if navigation == "reload":
        page.reload()
    elif navigation == "back":
        page.evaluate("hash => { location.hash = hash }", SECOND_PROBLEM)
        expect(get_points_input(page)).to_have_value("1, 2, 7")
        page.go_back()
    else:
        page = open_second_tab(page, page.url)
    expect(get_points_input(page)).to_have_value(table)
    expect(page.locator(".solution-sections")).to_be_hidden()
    page.get_by_role("button", name="Use these points").click()
    page.wait_for_url("**points=7;9;2&labels=1,1,2**")


def test_playground_offers_valid_text_that_release_0_3_had_not_applied(open_chapter):
    page = open_chapter("playground", url_suffix=FIRST_PROBLEM)
    link = FIRST_PROBLEM.removeprefix("#")
    entry = {"question": link, "home": link, "texts": ["3, 4, 8", "0"], "choices": [{}, {}]}
    work = {"playground": entry | {"leftOver": True}}
    write_storage_item(page, STORAGE_KEY, json.dumps(work))
    page.reload()
    expect(get_points_input(page)).to_have_value("3, 4, 8")
    expect(page.locator(".solution-sections")).to_be_hidden()
    page.get_by_role("button", name="Use this saved text").click()
    page.wait_for_url("**points=3;4;8&centres=0**")
