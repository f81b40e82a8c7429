"""Saved work and the recall schedule in a browser."""

import json
from datetime import datetime

import pytest
from helpers.book import ROOT
from helpers.saved_work import (
    FILL_STORAGE,
    STORAGE_KEY,
    export_work,
    navigate_to_chapter,
    read_saved_work,
    write_storage_item,
)
from playwright.sync_api import expect

FORK_STORAGE_KEY = "lloydlab:1:/fork/"
# Readers' browsers hold data in this format. Never edit the file; add one for a new version.
VERSION_1_JSON = (ROOT / "tests/fixtures/saved-work-1.json").read_text("utf-8")
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new Error("blocked"); },
})"""
CORRUPT_STORAGE = f"localStorage.setItem('{STORAGE_KEY}', '{{broken')"
SNAPSHOT_EXERCISES = """() => {
  const components = document.querySelectorAll(".lloydlab-quiz, .lloydlab-proof");
  return [...components].map((component) => {
    const selector = "input, textarea, [data-selected], .selected-lines li";
    const fields = component.querySelectorAll(selector);
    const states = [...fields].map(
      (field) => [field.value, field.checked, field.dataset.option, field.dataset.line],
    );
    return {text: component.innerText, states};
  });
}"""


def assert_contains(actual, expected):
    """Migrations may add fields, but must keep each existing one."""
    if not isinstance(expected, dict):
        assert actual == expected
        return
    for key, value in expected.items():
        assert_contains(actual[key], value)


def test_version_1_work_is_fully_restored(open_chapter):
    page = open_chapter("index")
    page.clock.set_fixed_time(datetime(2027, 1, 8, 12))
    write_storage_item(page, STORAGE_KEY, VERSION_1_JSON)
    page.reload()
    expect(page.locator(".lloydlab-progress")).to_contain_text(
        "The sandwich (your turn: Step A). 1 prompt is due"
    )

    page.locator(".resume-link a").click()
    expect(page.get_by_role("heading", name="Write it")).to_be_in_viewport()
    expect(page.locator(".inline-question [role=status]").first).to_contain_text(
        "Its label has changed"
    )
    step_a, step_b = page.locator(".lloydlab-proof").all()
    expect(step_a.locator(".selected-lines li")).to_have_count(2)
    expect(step_a.locator("[role=status]").first).to_contain_text("Right so far")
    expect(step_b.locator(".blank.wrong")).to_be_visible()
    expect(step_b.locator("textarea")).to_have_value("<b>Group</b> by cluster")
    expect(step_b.locator("input:checked")).to_have_value("group")

    navigate_to_chapter(page, "practice")
    quiz = page.get_by_role("group", name="R, I and L")
    expect(quiz.locator(".question")).to_contain_text("2 of 12")
    expect(quiz.get_by_role("textbox").first).to_have_value("6 2/3")
    expect(quiz.get_by_role("status").first).to_contain_text("Not right")

    navigate_to_chapter(page, "playground", "#v=1&points=0;9&centres=0")
    expect(page.locator("[data-challenge=empty]")).to_contain_text("Done")
    expect(page.get_by_label("Points", exact=True)).to_have_value("(1, x)")
    assert_contains(read_saved_work(page), json.loads(VERSION_1_JSON))
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_label("Points", exact=True)).to_have_value("0, 5")


@pytest.mark.parametrize("navigation", ["reload", "back"])
def test_exercise_state_survives_navigation(open_chapter, navigation):
    page = open_chapter("fact-1", url_suffix="#exercises")
    page.get_by_role("button", name="17", exact=True).click()
    proof = page.locator(".lloydlab-proof")
    proof.locator(".available-lines button").first.click()
    proof.get_by_role("button", name="Fill in").click()
    proof.locator(".blank").first.click()
    proof.get_by_role("button", name="3. Write").click()
    proof.get_by_role("textbox").fill("my proof")
    proof.get_by_text("Compare with").click()
    proof.get_by_role("checkbox").nth(1).check()
    quiz = page.locator(".lloydlab-quiz").last
    quiz.get_by_role("button", name="Another one").click()
    quiz.get_by_role("textbox").last.fill("7")
    expected_snapshot = page.evaluate(SNAPSHOT_EXERCISES)
    assert "adds 5 once" in str(expected_snapshot)

    if navigation == "back":
        navigate_to_chapter(page, "lloyd")
        page.go_back()
    else:
        page.reload()
    assert page.evaluate(SNAPSHOT_EXERCISES) == expected_snapshot


def test_recall_requeues_a_missed_prompt_and_schedules_known_ones_for_tomorrow(open_chapter):
    page = open_chapter("lloyd")
    page.clock.set_fixed_time(datetime(2027, 1, 4, 9))
    component = page.locator(".lloydlab-recall")
    answer = component.locator(".current-card .answer")
    questions = []
    button_offsets = set()
    for button_name in "I missed it", "I knew it", "I knew it":
        questions.append(component.locator(".current-card .question").text_content())
        expect(answer).to_be_hidden()
        component.get_by_role("button", name="Show the answer").press("Enter")
        expect(answer).to_be_visible()
        recalled_button = component.get_by_role("button", name="I knew it")
        button_offsets.add(recalled_button.evaluate("button => button.offsetTop"))
        component.get_by_role("button", name=button_name).press("Enter")
    assert questions[0] == questions[2] != questions[1]
    assert len(button_offsets) == 1
    expect(component).to_contain_text("comes back tomorrow")

    page.clock.set_fixed_time(datetime(2027, 1, 5, 0, 5))
    navigate_to_chapter(page, "index")
    page.get_by_role("link", name="2 prompts are due").click()
    page.get_by_role("button", name="Show the answer").dblclick()
    expect(answer).to_contain_text("mean of cluster")


def test_clear_button_removes_only_this_books_work(open_chapter):
    page = open_chapter("index")
    expect(page.get_by_role("button", name="Clear my work")).to_be_hidden()
    write_storage_item(page, FORK_STORAGE_KEY, "{}")
    page.locator(".inline-question button").first.click()
    page.reload()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my work").click()
    expect(page.get_by_role("button", name="Clear my work")).to_be_hidden()
    expect(page.locator(".inline-question [role=status]")).to_be_empty()
    keys = page.evaluate("Object.keys(localStorage)")
    assert [key for key in keys if "lloydlab" in key] == [FORK_STORAGE_KEY]


@pytest.mark.parametrize("script", [BLOCK_STORAGE, CORRUPT_STORAGE], ids=["blocked", "corrupt"])
def test_exercises_work_without_usable_storage(open_chapter, script):
    page = open_chapter("partition-counting")
    page.evaluate(script)
    proof = page.locator(".lloydlab-proof")
    for line_id in "function", "same":
        proof.locator(f".available-lines [data-line={line_id}] button").press("Enter")
    proof.get_by_role("button", name="Check").click()
    expect(proof.get_by_role("status")).to_contain_text("Right so far")

    for _ in range(2):  # the chapter has two prompts
        page.get_by_role("button", name="Show the answer").press("Enter")
        page.get_by_role("button", name="I knew it").press("Enter")
    expect(page.locator(".lloydlab-recall")).to_contain_text("comes back tomorrow")


def test_full_storage_is_reported_and_the_export_holds_the_unsaved_text(open_chapter):
    page = open_chapter("exam")
    page.evaluate(FILL_STORAGE)
    page.get_by_role("textbox").fill("my proof")
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text("cannot save")
    expect(notice).to_be_in_viewport(ratio=1)
    exported = json.loads(export_work(notice).read_text("utf-8"))
    assert exported["work"]["proof:exam"]["text"] == "my proof"

    page.evaluate("localStorage.removeItem('filler')")
    page.get_by_role("textbox").press("!")
    expect(notice).to_be_hidden()
    assert read_saved_work(page)["proof:exam"]["text"] == "my proof!"


@pytest.mark.parametrize("failure", ["blocked", "full"])
def test_menu_opens_and_failure_is_reported_without_usable_storage(open_chapter, failure):
    page = open_chapter("exam", width=360)
    if failure == "blocked":
        page.add_init_script(BLOCK_STORAGE)
    else:
        page.evaluate("localStorage.clear()")
        page.evaluate(FILL_STORAGE)
    page.reload()
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_role("textbox").fill("my proof")
    page.get_by_role("alert").get_by_role("button", name="Dismiss").click()
    page.locator(".primary-toggle:visible").click()
    expect(page.get_by_role("link", name="The rectangle")).to_be_in_viewport()


def test_field_of_wrong_type_starts_afresh_and_the_rest_works(open_chapter):
    page = open_chapter("sandwich")
    work = json.loads(VERSION_1_JSON)
    work["proof:step-a"]["order"] = 5
    work["proof:step-b"]["ticks"] = {}
    work["quiz:x6-in-i"]["answers"] = "text"
    work["recall:signs"] = []
    write_storage_item(page, STORAGE_KEY, json.dumps(work))
    page.reload()
    expect(page.locator("[data-pending-init]")).to_have_count(0)
    step_a, step_b = page.locator(".lloydlab-proof").all()
    expect(step_b.locator("textarea")).to_have_value("<b>Group</b> by cluster")
    step_a.locator("[data-line=rule] button").click()
    assert read_saved_work(page)["proof:step-a"]["order"] == ["rule"]


def test_verdict_is_dropped_when_the_question_is_reworded(open_chapter):
    page = open_chapter("lloyd")
    page.locator(".inline-question .options button").first.click()
    status = page.locator(".inline-question [role=status]").first
    expect(status).not_to_be_empty()

    def serve_reworded_page(route):
        html = route.fetch().text()
        body = html.replace('data-prompt-hash="', 'data-prompt-hash="reworded')
        route.fulfill(body=body, content_type="text/html")

    page.route("**/lloyd.html", serve_reworded_page)
    page.reload()
    expect(status).to_be_empty()


def test_recall_counts_a_held_enter_key_once(open_chapter):
    page = open_chapter("recall")
    page.get_by_role("button", name="Show the answer").press("Enter")
    for _ in range(8):
        page.keyboard.down("Enter")
    assert len(read_saved_work(page)) == 1


def test_recall_updates_at_midnight(open_chapter):
    page = open_chapter("rectangle")
    page.clock.install(time=datetime(2027, 1, 4, 23, 50))
    page.reload()
    component = page.locator(".lloydlab-recall")
    for button_name in "Show the answer", "I knew it":
        component.get_by_role("button", name=button_name).press("Enter")
    expect(component).to_contain_text("comes back tomorrow")
    page.clock.fast_forward("12:00")
    expect(component).to_contain_text("1 to go")


def test_start_again_asks_and_then_erases_only_that_proof(open_chapter):
    page = open_chapter("sandwich")
    write_storage_item(page, STORAGE_KEY, VERSION_1_JSON)
    page.reload()
    step_a, step_b = page.locator(".lloydlab-proof").all()
    restart_button = step_b.get_by_role("button", name="Start again")
    page.once("dialog", lambda dialog: dialog.dismiss())
    restart_button.press("Enter")
    expect(step_b.locator("textarea")).to_have_value("<b>Group</b> by cluster")

    page.once("dialog", lambda dialog: dialog.accept())
    restart_button.press("Enter")
    expect(step_b.locator("textarea")).to_have_value("")
    expect(step_b.locator(".blank.wrong, .cloze-hint:not([hidden]), :checked")).to_have_count(0)
    expect(step_b.locator(".available-lines")).to_be_visible()
    expect(restart_button).to_be_disabled()
    expect(step_a.locator(".selected-lines li")).to_have_count(2)


def test_resume_link_names_the_next_unfinished_exercise(open_chapter):
    page = open_chapter("lloyd")
    for question in page.locator(".inline-question").all():
        question.locator(".options button").first.click()
    navigate_to_chapter(page, "index")
    link = page.locator(".resume-link a")
    expect(link).to_have_text("Lloyd’s algorithm (recall from memory)")

    link.click()
    for button_name in ["Show the answer", "I knew it"] * 2:
        page.get_by_role("button", name=button_name).press("Enter")
    navigate_to_chapter(page, "index")
    expect(link).to_have_text("Fact 1: the mean is best (a question)")
    page.locator(".inline-question .options button").first.click()
    page.reload()
    expect(link).to_have_text("Fact 1: the mean is best (a question)")
