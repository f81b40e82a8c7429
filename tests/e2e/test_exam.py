"""The proof exercises in a browser: the order, cloze and write stages."""

import re

from playwright.sync_api import expect

# The correct option of each blank in the whole proof, taken from the model answer in exam.md.
# They are in MathML order, where a subscript precedes its superscript.
EXPECTED_OPTIONS = [
    *("t", "t+1", "no point"),
    *(r"\bar{x}", "2", "0", r"\ell", r"\le"),
    *("z_i^{t+1}", "t", "equal to", "strictly closer", "z_i^{t+1}", "<", "<"),
    *("t+1", "C_k^{t+1}", "t", "C_k^{t+1}", "t+1", r"\mu_k^t", r"\le"),
    *("the partition", "the same", r"\le", "<", "K^n", "no point moves"),
]
MAX_OPTIONS_PER_BLANK = 3
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
# Scrolls the page, then clicks a button as if it had moved under the finger at (x, y).
SCROLL_AND_CLICK = """(button, [clientX, clientY]) => {
  scrollBy({top: -99, behavior: "instant"});
  button.dispatchEvent(new MouseEvent("click", {clientX, clientY, detail: 1, bubbles: true}));
}"""


def get_selected_line_ids(component):
    items = component.locator(".selected-lines li")
    return items.evaluate_all("items => items.map(item => item.dataset.line)")


def get_tap_position(button):
    """Return a viewport position near the left end of `button`."""
    bounds = button.bounding_box()
    return [bounds["x"] + 50, bounds["y"] + 15]


def tap_until_selected(blank, option):
    for _ in range(MAX_OPTIONS_PER_BLANK):
        blank.tap()
        if blank.locator("[data-selected]").get_attribute("data-option") == option:
            return
    raise AssertionError(f"the blank has no option {option!r}")


def test_order_stage_double_tap_selects_one_line_without_layout_shift(open_chapter):
    page = open_chapter("partition-counting", **PHONE)
    component = page.locator(".lloydlab-proof")
    available_lines = component.locator(".available-lines")
    button = available_lines.get_by_role("button", name="no partition comes back")
    button.scroll_into_view_if_needed()
    initial_bounds = button.bounding_box()
    position = get_tap_position(button)
    page.touchscreen.tap(*position)
    page.touchscreen.tap(*position)
    assert get_selected_line_ids(component) == ["no-return"]
    assert button.bounding_box() == initial_bounds
    expect(button.locator(".line-number")).to_have_text("1")
    assert page.get_by_role("button", name="Back to top").count() == 0


def test_next_button_double_tap_advances_one_stage_despite_scrolling(open_chapter):
    page = open_chapter("sandwich", **PHONE)
    component = page.locator(".lloydlab-proof").first
    next_button = component.get_by_role("button", name="Next: the blanks")
    next_button.evaluate("button => button.scrollIntoView({block: 'center', behavior: 'instant'})")
    position = get_tap_position(next_button)
    page.touchscreen.tap(*position)
    component.get_by_role("button", name="3. Write").evaluate(SCROLL_AND_CLICK, position)
    expect(component.locator("[data-stage=fill].stage")).to_be_visible()


def test_order_stage_supports_keyboard_editing_and_hints(open_chapter):
    page = open_chapter("partition-counting")
    component = page.locator(".lloydlab-proof")
    for line_id in "same", "best", "function":
        component.locator(f".available-lines [data-line={line_id}] button").press("Enter")
    component.get_by_role("button", name="Check").click()
    expect(component.locator(".selected-lines .wrong")).to_contain_text("came back")

    component.get_by_role("button", name="Move up").last.press("Enter")
    page.keyboard.press("Enter")  # the focus follows the moved line
    component.get_by_role("button", name="Take out").last.press("Space")
    assert get_selected_line_ids(component) == ["function", "same"]

    expect(component.get_by_text("Show a solution")).to_be_hidden()
    hint_button = component.get_by_role("button", name="Hint")
    status = component.get_by_role("status")
    hint_button.press("Enter")
    expect(status).to_have_text("As line 3, you need the fact that no partition comes back.")
    hint_button.press("Enter")
    expect(status).to_contain_text("It is this: But every round has")
    component.get_by_text("Show a solution").click()
    expect(component.locator("details li").last).to_be_visible()


def test_cloze_stage_accepts_only_the_model_answer(open_chapter):
    component = open_chapter("exam", **PHONE).locator(".lloydlab-proof").first
    check_button = component.get_by_role("button", name="Check")
    status = component.get_by_role("status")
    check_button.tap()
    expect(status).to_contain_text(f"Still empty: {len(EXPECTED_OPTIONS)}")

    for blank, option in zip(component.locator(".blank").all(), EXPECTED_OPTIONS, strict=True):
        tap_until_selected(blank, option)
    check_button.tap()
    expect(status).to_contain_text("Right.")

    component.locator("[data-id='step-b.add.0']").press("ArrowUp")
    check_button.tap()
    expect(component.locator(".blank.wrong")).to_have_count(1)
    expect(component.locator(".cloze-hint:visible")).to_contain_text("if no mean shifts")


def test_checklist_counts_checked_marks(open_chapter):
    page = open_chapter("exam")
    page.get_by_text("Mark your answer", exact=True).click()
    page.get_by_role("checkbox", name="States Fact 1").check()
    expect(page.locator(".lloydlab-proof").last.get_by_role("status")).to_have_text("1 of 10")


def test_cloze_stage_calls_a_non_strict_sign_true_but_too_weak(open_chapter):
    component = open_chapter("exam", **PHONE).locator(".lloydlab-proof").first
    for option, expected_status in (r"\le", "True, but too weak: 1 of"), ("=", "Wrong: 1 of"):
        tap_until_selected(component.locator("[data-id='step-a.add.0']"), option)
        component.get_by_role("button", name="Check").press("Enter")
        expect(component.get_by_role("status")).to_have_text(re.compile(f"^{expected_status}"))
