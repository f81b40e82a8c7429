"""The playground in a browser: typing, dragging, the keyboard, links and printing."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers.book import SITE
from helpers.browser import (
    create_page,
    skip_questions,
    swipe,
)
from playwright.sync_api import expect

PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
SIX_POINTS_LINK = "#v=1&points=4,5;4,8;1,5;7,7;7,6;1,2&labels=1,1,1,2,2,2"
CUSTOMER_TABLE = "Age\tID\tIncome\n25\t101\t40\n45\t102\tN/A\n35\t103\t60\n30\t104\t45"


@pytest.fixture
def open_playground(open_chapter):
    """Open the playground from a file URL, with its plot in view."""

    def open_link(link="", reduced_motion="reduce", **options):
        page = open_chapter(
            "playground", SITE.as_uri(), link, reduced_motion=reduced_motion, **options
        )
        scroll_to_plot(page)
        return page

    return open_link


def scroll_to_plot(page):
    script = "plot => plot.scrollIntoView({block: 'center', behavior: 'instant'})"
    page.locator(".plot").evaluate(script)


def get_marker_position(page, selector, index):
    bounds = page.locator(f".plot {selector}").nth(index).bounding_box()
    return bounds["x"] + bounds["width"] / 2, bounds["y"] + bounds["height"] / 2


def get_points_input(page):
    return page.get_by_label("Points", exact=True)


def get_start_input(page):
    return page.get_by_label("Start", exact=True)


def get_accept_button(page):
    return page.get_by_role("button", name="Use these points")


def drag_without_release(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)


def press_plot_keys(page, *keys):
    for key in keys:
        page.get_by_role("application").press(key)


def test_solution_shows_every_step_of_typed_problem(open_playground):
    page = open_playground(SIX_POINTS_LINK)
    get_points_input(page).fill(
        "A1(2,10), A2(2,5), A3(8,4), A4(5,8), A5(7,5), A6(6,4), A7(1,2), A8(4,9)"
    )
    page.get_by_role("radio", name="centres").check()
    get_start_input(page).fill("A1, A4, A7")
    expect(page.locator(".stage .description")).to_contain_text("F = 43/3 ≈ 14.333")
    for line in [
        "Many textbooks call this pass iteration 1",
        "Cluster 2: {A3, A4, A5, A6, A8}, μ₂ = (30, 30) ÷ 5 = (6, 6)",
        "μ₃ = (3, 7) ÷ 2 = (3/2, 7/2)",
        "A8 moves from cluster 2 to cluster 1, because 5 < 13",
        "R = 0 + 5/2 + 8 + 5 + 2 + 4 + 5/2 + 13 = 37",
        "A = (13 − 5) = 8",
        "B = 2 × 5/4 + 4 × 13/16 + 2 × 0 = 23/4",
    ]:
        expect(page.locator(".solution-sections")).to_contain_text(line)
    row = page.locator(".solution-sections tbody tr").nth(1)
    expect(row.locator("td")).to_have_text(["25", "18", "10", "3"])
    expect(row.locator("strong")).to_have_text("10")
    row.hover()
    assert get_marker_position(page, ".highlight-ring", 0) == pytest.approx(
        get_marker_position(page, ".point", 1), abs=2
    )
    page.get_by_label("Decimals").check()
    expect(page.locator(".solution-sections")).to_contain_text("= (1.5, 3.5)")
    page.wait_for_url("**show=decimals**")
    page.reload()
    expect(get_points_input(page)).to_have_value(re.compile(r"A1\(2,10\), A2"))
    expect(page.locator(".stage .description")).to_contain_text("F ≈ 14.333")


def test_text_input_reports_and_keeps_invalid_text_and_escapes_names(open_playground):
    page = open_playground(SIX_POINTS_LINK)
    get_points_input(page).fill("(1,2)\n(3,x)")
    expect(page.locator(".points-error")).to_contain_text("line 2, point 2: “x”")
    page.get_by_role("button", name="Random centres").click()
    expect(get_points_input(page)).to_have_value("(1,2)\n(3,x)")
    expect(page.locator(".solution-sections")).to_be_hidden()
    page.wait_for_url("**centres=**")
    page.reload()
    expect(get_points_input(page)).to_have_value("(1,2)\n(3,x)")
    get_points_input(page).fill("<img>(1,2) <i>(3,4) <b>(5,9)")
    page.get_by_role("button", name="Random start").click()
    expect(page.locator(".solution-sections")).to_contain_text("<i>")
    assert page.locator(".lloydlab :is(img, i)").count() == 0


def test_plot_is_hidden_above_two_dimensions(open_playground):
    page = open_playground()
    get_start_input(page).fill("(0,0,0)")
    get_points_input(page).fill("(0, 0, 0), (0, 0, 2)")
    page.get_by_label("Each point is a").select_option("row")
    get_accept_button(page).click()
    expect(page.locator(".no-plot")).to_be_visible()
    expect(page.locator(".solution-answer")).to_contain_text("F = 2.")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".plot .point")).to_have_count(8)


def test_centre_drag_updates_final_cost_as_one_undo_entry(open_playground):
    page = open_playground("#v=1&points=0,0;0,1;4,0;4,1&centres=2,0;2,1&step=999")
    description = page.locator(".stage .description")
    expect(description).to_contain_text("F = 16")
    drag_without_release(
        page,
        get_marker_position(page, ".initial-centre", 0),
        get_marker_position(page, ".point", 0),
    )
    expect(description).to_contain_text("F = 1", timeout=500)
    expect(description).not_to_contain_text("F = 16")
    page.mouse.up()
    expect(page.locator("[data-challenge=costs]")).to_contain_text("Done")
    page.get_by_role("button", name="Undo").click()
    expect(description).to_contain_text("F = 16")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_touch_drags_marker_tolerates_tap_movement_and_scrolls_elsewhere(open_playground):
    page = open_playground(SIX_POINTS_LINK, **PHONE)
    left, bottom = get_marker_position(page, ".point", 5)
    right, top = get_marker_position(page, ".point", 4)
    initial_scroll = page.evaluate("scrollY")
    swipe(page, (right, top), (right, bottom))
    page.wait_for_url("**;7,2;1,2&**")

    middle = (left + right) / 2
    swipe(page, (middle, bottom), (middle + 4, bottom + 4))
    page.wait_for_url("**;1,2;4,2&**")
    assert page.evaluate("scrollY") == initial_scroll

    swipe(page, (left - 30, bottom - 40), (left - 30, bottom - 160))
    page.wait_for_function("y => scrollY > y", arg=initial_scroll)
    expect(page.locator(".plot .point")).to_have_count(7)
    description_top = page.locator(".stage .description").bounding_box()["y"]
    stage_top = page.locator(".stage").bounding_box()["y"]
    assert description_top - stage_top < 500


def test_tap_tools_paint_delete_and_add_centres(open_playground):
    page = open_playground(SIX_POINTS_LINK)
    for tool, marker, expected_link in [
        ("paints cluster 2", (".point", 0), "labels=2,1,1,2,2,2"),
        ("deletes", (".point", 1), "points=4,5;1,5;7,7;7,6;1,2&labels=2,1,2,2,2"),
        ("adds a centre", (".point", 4), "centres=1,5;5,5;1,2"),
        ("deletes", (".initial-centre", 1), "centres=1,5;1,2"),
    ]:
        page.get_by_label("A tap").select_option(label=tool)
        page.mouse.click(*get_marker_position(page, *marker))
        page.wait_for_url(f"**{expected_link}")
    page.get_by_role("slider", name="K", exact=True).press("End")
    expect(page.locator(".plot .initial-centre")).to_have_count(5)


def test_mean_drag_makes_means_the_initial_centres(open_playground):
    page = open_playground(SIX_POINTS_LINK)
    drag_without_release(
        page, get_marker_position(page, ".mean", 0), get_marker_position(page, ".point", 5)
    )
    page.wait_for_url("**centres=1,2;5,5&step=1")


def test_keyboard_moves_adds_deletes_and_undoes(open_playground):
    page = open_playground(SIX_POINTS_LINK)
    for keys, expected_points in [
        (["n", "n", "ArrowRight"], "4,5;5,8;1,5;7,7;7,6;1,2&"),
        (["Space", "ArrowDown", "Enter"], "4,5;5,8;1,5;7,7;7,6;1,2;5,7&"),
        (["n", "Delete"], "5,8;1,5;7,7;7,6;1,2;5,7&"),
        (["Control+z", "Control+z"], "4,5;5,8;1,5;7,7;7,6;1,2&"),
    ]:
        press_plot_keys(page, *keys)
        page.wait_for_url(f"**points={expected_points}**")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_means_animate_unless_motion_is_reduced(open_playground, motion):
    page = open_playground(SIX_POINTS_LINK + "&step=1", motion)
    moves_immediately_script = """() => {
      const getX = () => document.querySelector(".mean").getBoundingClientRect().x;
      const initialX = getX();
      document.querySelector("[data-action=forward]").click();
      return Math.abs(getX() - initialX) > 15;
    }"""
    assert page.evaluate(moves_immediately_script) == (motion == "reduce")
    expect(page.locator(".stage .numbers span")).to_have_text(["R = 50", "I = 44", "L = 32"])


@pytest.mark.parametrize(
    "policy, message, cost",
    [
        ("is re-seeded", "It will be re-seeded", "1/2"),
        ("keeps its centre", "It keeps its old centre", "1."),
        ("is dropped", "It is dropped", "1."),
    ],
)
def test_solution_reports_empty_cluster_policy(open_playground, policy, message, cost):
    page = open_playground()
    page.get_by_label("Example").select_option(label="an emptying cluster")
    page.get_by_label("An empty cluster").select_option(label=policy)
    expect(page.locator(".solution-sections")).to_contain_text(f"Cluster 2 is empty. {message}")
    expect(page.locator(".solution-answer")).to_contain_text(f"F = {cost}")


def test_invalid_link_shows_notice_and_default_problem(open_playground):
    page = open_playground("#v=1&points=1,2;3")
    expect(page.get_by_role("alert").filter(has_text="damaged")).to_be_visible()
    expect(page.locator(".solution-answer")).to_contain_text("43/3")


def test_long_solution_is_collapsed_until_printed(open_playground):
    page = open_playground()
    get_points_input(page).fill("\n".join(f"{i % 23} {i * i % 31}" for i in range(500)))
    get_accept_button(page).click()
    expect(page.locator(".problem-summary")).to_contain_text("500 points")
    expect(page.locator(".solution-sections tr")).to_have_count(0)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".solution-sections tr").count() > 1500


def test_front_page_link_opens_its_problem(open_chapter):
    page = open_chapter("index")
    page.get_by_role("link", name="See the working").click()
    expect(page.locator(".problem-summary")).to_contain_text("40 points")


def test_chapter_link_opens_its_problem(open_chapter):
    page = open_chapter("rectangle")
    skip_questions(page)
    page.get_by_role("link", name="Open this in the playground").first.click()
    expect(page.locator(".solution-answer")).to_contain_text("F = 16")


def test_quiz_solution_link_opens_its_problem(open_chapter):
    page = open_chapter("sandwich", url_suffix="#exercises")
    page.get_by_text("Worked solution").click()
    link = page.locator(".lloydlab-quiz").get_by_role("link")
    last_solution_line = link.evaluate("link => link.parentNode.previousSibling.textContent")
    L = last_solution_line.split(" = ")[-1].strip(".")
    link.click()
    expect(page.locator(".solution-sections p", has_text=re.compile("^L =")).first).to_contain_text(
        f"= {L}"
    )


def test_static_frame_is_shown_without_javascript(browser, site):
    page = create_page(browser, java_script_enabled=False)
    page.goto(f"{site}/chapters/playground.html")
    expect(page.locator(".static-frame svg")).to_be_visible()
    expect(get_start_input(page)).to_be_hidden()
    page.context.close()


def test_url_tracks_undo_and_survives_section_anchor(open_playground):
    page = open_playground()
    for keys, expected_points in (
        (["n", "ArrowDown"], "2,9;"),
        (["Control+z"], "2,10;"),
        (["n", "ArrowUp"], "2,10;2,6;"),
    ):
        press_plot_keys(page, *keys)
        page.wait_for_url(f"**points={expected_points}**")
    page.evaluate("location.hash = 'what-you-can-type'")
    page.wait_for_url("**points=2,10;2,6;**")


def test_k_survives_slider_round_trip_and_typing_and_reset_clears_error(open_playground):
    page = open_playground()
    k_slider = page.get_by_role("slider", name="K", exact=True)
    for key in "Home", "ArrowRight", "ArrowRight":
        k_slider.press(key)
    expect(get_start_input(page)).to_have_value("(2, 10), (5, 8), (1, 2)")
    get_start_input(page).fill("")
    get_points_input(page).fill("")
    get_points_input(page).press_sequentially("2, 4, 10, 12, (")
    expect(k_slider).to_have_value("3")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".points-error")).to_be_empty()
    expect(get_start_input(page)).to_have_value("(2, 10), (5, 8), (1, 2)")


def test_text_input_keeps_labels_when_point_is_added(open_playground):
    page = open_playground(SIX_POINTS_LINK)
    get_points_input(page).fill(get_points_input(page).input_value() + ", (8, 8)")
    page.wait_for_url("**;8,8&labels=1,1,1,2,2,2,2&**")


def test_arrow_key_preserves_other_coordinate(open_playground):
    page = open_playground("#v=1&points=25,50000;30,60000;45,150000&labels=1,1,2")
    press_plot_keys(page, "n", "ArrowUp")
    page.wait_for_url("**points=25,60000;**")


def test_table_is_used_only_after_settings_and_acceptance_on_phone(open_playground):
    page = open_playground(**PHONE)
    get_points_input(page).fill(CUSTOMER_TABLE)
    error = page.locator(".points-error")
    expect(error).to_contain_text("choose the role of column “ID”")
    expect(get_accept_button(page)).to_be_disabled()
    for control in page.locator(".table-settings :is(select, input)").all():
        bounds = control.bounding_box()
        assert bounds["x"] + bounds["width"] <= PHONE["width"]
    page.get_by_label("Column ID").select_option("name")
    expect(error).to_contain_text("row 3 (“102”), column “Income”: “N/A” is not a number")
    page.get_by_label("Use row 3").tap()
    get_start_input(page).fill("101, 103")
    expect(page.locator(".solution-sections")).to_be_hidden()
    get_accept_button(page).tap()
    page.wait_for_url("**points=25,40;35,60;30,45&centres=25,40;35,60&names=101;103;104**")
    expect(get_points_input(page)).to_have_value(CUSTOMER_TABLE)

    page.get_by_label("Column Age").select_option("ignored")
    expect(page.locator(".solution-sections")).to_be_hidden()


def test_table_is_operable_by_keyboard(open_playground):
    page = open_playground()
    get_points_input(page).fill(CUSTOMER_TABLE)
    keys_to_id_role = ["Tab"] * 6
    keys_to_exclude_row = ["Tab", "Tab", "ArrowDown", "ArrowDown", "Space"]
    for key in [*keys_to_id_role, "n", *keys_to_exclude_row, "Tab", "Enter"]:
        page.keyboard.press(key)
    page.wait_for_url("**points=25,40;35,60;30,45&**names=101;103;104**")
    expect(get_accept_button(page)).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_table_has_no_accessibility_violations(open_chapter, scheme):
    page = open_chapter("playground", scheme=scheme, width=360)
    get_points_input(page).fill(CUSTOMER_TABLE + "\n1\t2\t3" * 20)
    page.get_by_label("Use row 3", exact=True).uncheck()
    results = Axe().run(page, context=".lloydlab-playground")
    assert results.violations_count == 0, results.generate_report()


def test_start_kind_selects_grammar_for_typed_text(open_playground):
    page = open_playground()
    get_points_input(page).fill("P1(1,2), P2(2,1), P3(8,9), P4(9,8)")
    get_start_input(page).fill("Cluster A: P1, P2\nCluster B: P3, P4")
    expect(page.locator(".start-error")).to_contain_text("choose clusters")
    expect(page.locator(".solution-sections")).to_be_hidden()
    page.get_by_role("radio", name="clusters").check()
    expect(page.locator(".solution-answer")).to_contain_text("F = 2.")
    page.wait_for_url("**labels=1,1,2,2**")
    page.reload()
    expect(page.get_by_role("radio", name="clusters")).to_be_checked()
    expect(page.locator(".solution-answer")).to_be_visible()


def test_start_kind_round_trip_restores_generated_start(open_playground):
    page = open_playground()
    radio = page.get_by_role("radio", name="centres")
    radio.focus()
    for expected_text in ["", "", "K = 3", "(2, 10), (5, 8), (1, 2)"]:
        page.keyboard.press("ArrowRight")
        expect(get_start_input(page)).to_have_value(expected_text)
    expect(page.locator(".solution-sections")).to_be_visible()


@pytest.mark.parametrize("kind", ["centres", "random"])
def test_random_start_draws_typed_number_of_points(open_playground, kind):
    page = open_playground()
    get_points_input(page).fill("2, 4, 9, 12")
    get_start_input(page).fill("k = 2")
    page.get_by_role("radio", name=kind).check()
    expect(page.locator(".solution-sections")).to_be_hidden()
    page.get_by_role("button", name="Random start").click()
    expect(page.locator(".solution-sections")).to_be_visible()
    centres = set(get_start_input(page).input_value().split(", "))
    assert len(centres) == 2
    assert centres < {"2", "4", "9", "12"}


def test_decimal_problem_is_shown_in_decimals_until_unticked(open_playground):
    page = open_playground()
    get_points_input(page).fill("0.1, 0.2, 0.4, 7.5")
    get_start_input(page).fill("0, 7")
    expect(page.locator(".solution-answer")).to_contain_text("F ≈ 0.046667")
    page.get_by_label("Decimals").uncheck()
    page.wait_for_url("**show=fractions**")
    page.reload()
    expect(page.locator(".solution-answer")).to_contain_text("F = 7/150")


@pytest.mark.parametrize("distance", ["medians", "manhattan"])
def test_theorem_note_links_to_existing_section(open_playground, distance):
    page = open_playground(f"{SIX_POINTS_LINK}&distance={distance}")
    page.get_by_role("link", name="See why").click()
    expect(page.locator("section:target")).to_contain_text("Manhattan")


# Returns each text node of the solution that extends beyond its box or the panel.
FIND_CUT_TEXT = """container => {
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  const cutTexts = [];
  while (walker.nextNode()) {
    const range = new Range();
    range.selectNode(walker.currentNode);
    const { left, right, width } = range.getBoundingClientRect();
    const boxes = [container, walker.currentNode.parentElement.closest("p, td, th, summary")];
    const isOutside = boxes
      .map((box) => box.getBoundingClientRect())
      .some((bounds) => left < bounds.left - 1 || right > bounds.right + 1);
    if (width > 0 && isOutside) cutTexts.push(walker.currentNode.data);
  }
  return cutTexts;
}"""


@pytest.mark.parametrize(
    "k, denominators", [(4, [1]), (10, [1]), (3, [9999999967, 9999999943, 9999999929])]
)
def test_solution_values_are_never_cut(open_playground, k, denominators):
    points = [
        f"{i * i % 31}/{denominators[i % len(denominators)]},{i * 7 % 23}" for i in range(1, 13)
    ]
    page = open_playground(f"#v=1&points={';'.join(points)}&centres={';'.join(points[:k])}")
    solution = page.locator(".solution-sections")
    expect(solution.locator("td").first).to_be_visible()
    for width in [1280, 360, 320]:
        page.set_viewport_size({"width": width, "height": 640})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert solution.evaluate(FIND_CUT_TEXT) == []
    positions = solution.locator("td").evaluate_all(
        "cells => cells.map(cell => getComputedStyle(cell).position)"
    )
    assert set(positions) == {"static"}


def test_painting_relabels_one_point_and_survives_corrections(open_playground):
    page = open_playground(SIX_POINTS_LINK + "&step=999")
    page.get_by_label("A tap").select_option(label="paints cluster 2")
    page.mouse.click(*get_marker_position(page, ".point", 2))
    page.wait_for_url("**labels=1,2,2,2,2,1")  # the last step has 1,2,1,2,2,1
    get_points_input(page).fill("(4, 6), (4, 9), (1, 5), (7, 7), (7, 6), (1, 2)")
    page.wait_for_url("**points=4,6;4,9;**labels=1,2,2,2,2,1&**")
    get_points_input(page).fill("(4, 5), (1, 5), (7, 7), (7, 6), (1, 2)")
    page.wait_for_url("**labels=1,2,2,2,1&**")


def test_reset_restores_typed_problem_after_reload(open_playground):
    page = open_playground()
    get_points_input(page).fill("0, 2, 9")
    get_start_input(page).fill("0, 9")
    press_plot_keys(page, "n", "ArrowRight")
    page.wait_for_url("**points=1;2;9**")
    page.reload()
    page.get_by_role("button", name="Reset").click()
    page.wait_for_url("**points=0;2;9&centres=0;9**")


def test_challenge_is_completed_by_any_state_except_unchanged_example(open_playground):
    page = open_playground()
    completed_challenges = page.locator(".challenges li", has_text="Done")
    page.get_by_label("Example").select_option(label="an emptying cluster")
    get_points_input(page).press_sequentially(" ")
    get_points_input(page).blur()
    page.get_by_label("An empty cluster").select_option(label="is dropped")
    page.wait_for_url("**empty=drop**")
    expect(completed_challenges).to_have_count(0)

    page.get_by_role("slider", name="K", exact=True).press("End")
    expect(page.locator("[data-challenge=empty]")).to_contain_text("Done")
    page.reload()
    expect(page.locator("[data-challenge=empty]")).to_contain_text("Done")


def test_preset_menu_advances_with_arrow_key(open_playground):
    page = open_playground(SIX_POINTS_LINK)
    for _ in range(3):
        page.get_by_label("Example").press("ArrowDown")
    expect(page.locator(".problem-summary")).to_contain_text("4 points with 1 coordinate")


def test_solution_fits_phone_copies_and_prints_alone(open_playground):
    page = open_playground(**PHONE)
    cluster_header = page.locator(".solution-sections thead th:last-child").nth(1).bounding_box()
    assert cluster_header["x"] + cluster_header["width"] <= PHONE["width"]
    line_counts = page.locator(".solution-sections .inline-value").evaluate_all(
        "spans => spans.map(span => Math.round("
        "span.offsetHeight / parseFloat(getComputedStyle(span).lineHeight)))"
    )
    assert set(line_counts) == {1}

    page.evaluate("void (navigator.clipboard.writeText = async (text) => (window.copied = text))")
    page.get_by_role("button", name="Copy", exact=True).tap()
    copied_text = page.evaluate("copied")
    assert copied_text.startswith("Answer\nNo point moves: converged after 2 rounds. F = 43/3")

    page.emulate_media(media="print")
    expect(page.get_by_role("heading", name="What you can type")).to_be_hidden()
    expect(page.locator(".solution-answer")).to_be_visible()


def test_compact_playground_autoplays_and_allows_touch_scrolling(open_chapter):
    page = open_chapter("index", **PHONE)
    page.clock.install()
    page.reload()
    page.locator(".plot").scroll_into_view_if_needed()
    page.wait_for_timeout(200)
    costs = []
    for _ in range(25):
        readout = page.locator(".stage .numbers").inner_text()
        costs.append(int(re.fullmatch(r"cost (\d+)\s*", readout)[1]))
        page.clock.run_for(1000)
    assert costs == sorted(costs, reverse=True)
    assert len(set(costs)) > 5
    assert page.locator(".plot .region").count() == 4
    assert page.locator(".plot .grid").count() == 0

    for point_index in range(0, 40, 5):
        scroll_to_plot(page)
        initial_scroll = page.evaluate("scrollY")
        x, y = get_marker_position(page, ".point", point_index)
        swipe(page, (x, y), (x + 10, y - 120))
        page.wait_for_timeout(500)
        assert page.evaluate("scrollY") > initial_scroll
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_quiz_solution_link_keeps_point_names(open_chapter):
    quiz = open_chapter("practice").locator(".lloydlab-quiz", has_text="from given centres")
    quiz.get_by_text("Worked solution").click()
    quiz.get_by_role("link").click()
    expect(quiz.page.locator(".solution-answer")).to_contain_text("{P, ")


def test_default_solution_tables_fit_phone_width(open_chapter):
    tables = open_chapter("playground", width=360).locator(".distance-table:not(.wrapped)")
    overflows = tables.evaluate_all(
        "tables => tables.map(table => table.scrollWidth - table.clientWidth)"
    )
    assert overflows == [0, 0, 0, 0]
