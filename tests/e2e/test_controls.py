"""The site's figure controls, with mouse, touch and keyboard input on a desktop and a phone."""

import re
from xml.etree import ElementTree

import pytest
from helpers.book import PAGES_WITH_FIGURES, SITE, get_cell_outputs
from helpers.browser import (
    skip_questions,
    swipe,
)
from playwright.sync_api import expect

from lloydlab.display import Choice, Interactive

FIGURE_SELECTOR = ".lloydlab-figure"
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
PHONE_CONTENT_HEIGHT_PX = 640 - 50  # the viewport, minus the site's header
MIN_TOUCH_TARGET_PX = 44

APPLY_SETTING = """(figure, setting) => {
  const controls = figure.querySelectorAll(".control");
  setting.forEach((valueIndex, controlIndex) => {
    const inputs = controls[controlIndex].querySelectorAll("input");
    if (inputs[0].type === "radio") {
      inputs[valueIndex].click();
    } else {
      inputs[0].value = valueIndex;
      inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
}"""
FIND_ILLEGIBLE_PHONE_TEXTS = """(elements) => {
  function isIllegible(element) {
    const svg = element.ownerSVGElement;
    const bounds = element.getBoundingClientRect();
    const svgBounds = svg.getBoundingClientRect();
    const fontSize = parseFloat(getComputedStyle(element).fontSize) * svg.getScreenCTM().a;
    const isOffScreen = bounds.left < 10 || bounds.right > 350;
    const isOutsideSvg = bounds.top < svgBounds.top - 4 || bounds.bottom > svgBounds.bottom + 4;
    return fontSize < 9 || isOffScreen || isOutsideSvg;
  }
  const nonEmptyElements = elements.filter((element) => element.textContent.trim());
  return nonEmptyElements.filter(isIllegible).map((element) => element.textContent);
}"""
TAP_TRACK_AFTER_EVENTS = """(slider, precedingEventTypes) => {
  const track = slider.parentElement;
  const { x, y } = track.getBoundingClientRect();
  const eventOptions = { clientX: x, clientY: y, pointerType: "touch", isPrimary: true };
  track.setPointerCapture = () => {}; // a synthetic event has no pointer to capture
  for (const type of [...precedingEventTypes, "pointerdown", "pointerup"]) {
    track.dispatchEvent(new PointerEvent(type, eventOptions));
  }
  return slider.ariaValueText;
}"""


def get_figures_with_renderers(page, chapter):
    """Expand all folded sections, and pair each figure's locator with its Python renderer."""
    page.locator("details.folded").evaluate_all(
        "sections => { for (const section of sections) section.open = true; }"
    )
    renderers = [figure.renderer for figure in get_cell_outputs(chapter, Interactive)]
    figures = page.locator(FIGURE_SELECTOR).all()
    assert len(figures) == len(renderers)
    return zip(figures, renderers, strict=True)


def sample_settings(renderer):
    settings = list(renderer.iterate_settings())
    return {settings[0], settings[len(settings) // 3], settings[len(settings) // 2], settings[-1]}


def open_larger_run_figure(page):
    """Expand the section "A larger run" of the sandwich chapter, and return its figure."""
    page.get_by_role("heading", name="A larger run").click()
    figure = page.locator("#what-does-each-half-step-do-to-the-cost")
    figure.evaluate("element => element.scrollIntoView({behavior: 'instant'})")
    return figure


def get_centre(locator):
    bounds = locator.bounding_box()
    return bounds["x"] + bounds["width"] / 2, bounds["y"] + bounds["height"] / 2


def scroll_to_centre(locator):
    """Centre the element in the viewport, and return the (x, y) position of its centre."""
    locator.evaluate("element => element.scrollIntoView({block: 'center', behavior: 'instant'})")
    return get_centre(locator)


def get_bottom_edge(locator):
    bounds = locator.bounding_box()
    return bounds["y"] + bounds["height"]


def get_svg_scale(svg):
    return svg.evaluate("svg => svg.getScreenCTM().a")


def wait_until_scrolling_stops(page, previous_scroll_y):
    scroll_y = page.evaluate("scrollY")
    while scroll_y != previous_scroll_y:
        page.wait_for_timeout(400)
        previous_scroll_y = scroll_y
        scroll_y = page.evaluate("scrollY")


@pytest.mark.parametrize("chapter", PAGES_WITH_FIGURES)
def test_controls_update_panels_and_caption_to_match_python(open_chapter, chapter):
    page = open_chapter(chapter, base_url=SITE.as_uri())  # a file: URL
    skip_questions(page)
    for figure, renderer in get_figures_with_renderers(page, chapter):
        settings = sample_settings(renderer)
        panel_markups = set()
        for setting in settings:
            figure.evaluate(APPLY_SETTING, list(setting))
            panel_markups.add(figure.locator("> .panels").inner_html())

            caption = renderer.render_frame(setting).caption
            equations = figure.locator("> .frame-caption .numbers > span").all_inner_texts()
            assert equations == caption.format_equations()
            assert (
                figure.locator("> .frame-caption .description").inner_text() == caption.description
            )

            expected_slider_texts = [
                control.texts[index]
                for control, index in zip(renderer.resolve_controls(setting), setting, strict=True)
                if not isinstance(control, Choice)
            ]
            assert figure.locator(".value").all_text_contents() == expected_slider_texts
        assert len(panel_markups) >= min(2, len(settings))


@pytest.mark.parametrize("chapter", PAGES_WITH_FIGURES)
def test_figure_fits_phone_viewport_with_legible_text(open_chapter, chapter):
    page = open_chapter(chapter, **PHONE)
    for figure, renderer in get_figures_with_renderers(page, chapter):
        for setting in sample_settings(renderer):
            figure.evaluate(APPLY_SETTING, list(setting))
            numbers_bottom = get_bottom_edge(figure.locator(".numbers").first)
            panel_bottom = get_bottom_edge(figure.locator(".panel").first)
            height = max(numbers_bottom, panel_bottom) - figure.bounding_box()["y"]
            if len(renderer.panels) <= 2:
                assert height <= PHONE_CONTENT_HEIGHT_PX
            assert figure.locator("> .panels text").evaluate_all(FIND_ILLEGIBLE_PHONE_TEXTS) == []


def test_dependent_steps_reset_and_take_the_selected_runs_range(open_chapter):
    figure = open_larger_run_figure(open_chapter("sandwich"))
    step_slider = figure.get_by_role("slider", name="half-step")
    last_indices = set()
    for key in "Home", "ArrowRight":
        figure.get_by_role("slider", name="K", exact=True).press(key)
        expect(step_slider).to_have_value("0")
        step_slider.press("End")
        expect(figure.locator(".description")).to_contain_text("Converged")
        last_indices.add(step_slider.input_value())
        step_slider.press("ArrowLeft")
        expect(figure.locator(".description")).not_to_contain_text("Converged")
    assert len(last_indices) == 2


def test_step_buttons_step_play_and_pause(open_chapter):
    page = open_chapter("sandwich")
    figure = open_larger_run_figure(page)
    page.clock.install()
    slider = figure.get_by_role("slider", name="half-step")
    for button_name, expected_value in ("Back", "1"), ("Forward", "2"), ("Play", "3"):
        figure.get_by_role("button", name=button_name, exact=True).press("Enter")
        expect(slider).to_have_value(expected_value)
    page.clock.run_for(30_000)
    expect(figure.locator(".description")).to_contain_text("Converged")
    figure.get_by_role("button", name="Play").click()
    figure.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    expect(slider).to_have_value("0")


def test_step_buttons_are_aria_disabled_at_range_ends(open_chapter):
    figure = open_chapter("partition-counting").locator("#why-must-every-run-stop")
    disabled_buttons = figure.locator("[aria-disabled=true]")
    expect(disabled_buttons).to_have_text(["Back"])
    figure.get_by_role("slider", name="round").press("End")
    expect(disabled_buttons).to_have_text(["Forward"])
    figure.get_by_role("slider", name="starting partition").press("End")
    expect(disabled_buttons).to_have_count(3)


def test_slider_follows_horizontal_swipe_and_ignores_vertical_swipe(open_chapter):
    page = open_chapter("rectangle", **PHONE)
    slider = page.locator(FIGURE_SELECTOR).get_by_role("slider", name="width")
    x, y = scroll_to_centre(slider)
    initial_scroll_y = page.evaluate("scrollY")
    swipe(page, (x - 50, y), (x - 46, y - 150))
    page.wait_for_function("y => scrollY > y", arg=initial_scroll_y)
    expect(slider).to_have_attribute("aria-valuetext", "4")
    wait_until_scrolling_stops(page, initial_scroll_y)  # or the next touch would only stop it
    x, y = scroll_to_centre(slider)
    swipe(page, (x, y), (20, y + 5))
    expect(page.locator(f"{FIGURE_SELECTOR} .numbers")).to_contain_text("best F = 1/16")


def test_slider_ignores_tap_during_momentum_scroll(open_chapter):
    page = open_chapter("rectangle", **PHONE)
    slider = page.get_by_role("slider", name="width")
    assert slider.evaluate(TAP_TRACK_AFTER_EVENTS, ["pointercancel", "touchend", "scroll"]) == "4"
    page.wait_for_timeout(200)  # longer than MOMENTUM_SCROLL_TIMEOUT_MS in pointer.js
    assert slider.evaluate(TAP_TRACK_AFTER_EVENTS, ["scroll"]) == "0.25"


@pytest.mark.parametrize(
    "input_method, page_options", [("mouse", {}), ("swipe", PHONE), ("tap", PHONE), ("keys", {})]
)
def test_handle_moves_to_the_mean(open_chapter, input_method, page_options):
    page = open_chapter("fact-1", **page_options)
    handle = page.get_by_role("slider", name="v", exact=True)
    start = scroll_to_centre(handle)
    mean_marker = page.locator(".has-drag-handle use[style*='#2b7bd6; stroke: currentColor']")
    mean_x, mean_y = get_centre(mean_marker)
    target = (mean_x + 3, mean_y - 3)  # off-centre, so that the handle has to snap
    if input_method == "mouse":
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*target, steps=4)
    elif input_method == "swipe":
        swipe(page, start, target)
    elif input_method == "tap":
        page.touchscreen.tap(*target)
    else:
        for key in "ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown":
            handle.press(key)
    expect(page.locator(".numbers", has_text="spread")).to_contain_text("penalty = 0")
    handle_x, _ = scroll_to_centre(handle)
    assert handle_x == pytest.approx(target[0], abs=5)


def test_handle_updates_its_visible_slider(open_chapter):
    page = open_chapter("rectangle")
    x, y = scroll_to_centre(page.get_by_role("slider", name="right side"))
    page.mouse.click(x - 109, y)  # about one unit of the horizontal axis
    expect(page.get_by_role("slider", name="width")).to_have_attribute("aria-valuetext", "3")
    assert page.locator(".panel.wide").bounding_box()["width"] > 600


def test_handle_click_on_rectangle_side_keeps_width(open_chapter):
    page = open_chapter("rectangle")
    handle_x, handle_y = scroll_to_centre(page.get_by_role("slider", name="right side"))
    marker_bounds = page.locator(".marks use").evaluate_all(
        "markers => markers.map(marker => marker.getBoundingClientRect())"
    )
    right_side_x = max(bounds["x"] + bounds["width"] / 2 for bounds in marker_bounds)
    page.mouse.click(right_side_x, handle_y)
    assert handle_x == pytest.approx(right_side_x, abs=2)
    expect(page.get_by_role("slider", name="width")).to_have_attribute("aria-valuetext", "4")


def test_handle_selects_starting_partition_and_updates_round_range(open_chapter):
    figure = open_chapter("partition-counting").locator("#why-must-every-run-stop")
    figure.get_by_role("button", name="Forward").click()
    figure.get_by_role("slider", name="starting partition").press("End")
    expect(figure.locator(".numbers")).to_contain_text("F = 18.5")
    expect(figure.get_by_role("slider", name="round")).to_have_attribute("max", "0")


@pytest.mark.parametrize("page_options, min_enlargement", [({}, 1.5), (PHONE, 1.05)])
def test_fullscreen_enlarges_at_constant_scale_and_restores_scroll(
    open_chapter, page_options, min_enlargement
):
    page = open_chapter("sandwich", **page_options)
    figure = open_larger_run_figure(page)
    svg = figure.locator(".panel > svg").first
    initial_scroll_y = page.evaluate("scrollY")
    initial_scale = get_svg_scale(svg)

    figure.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    figure.get_by_role("slider", name="K", exact=True).press("Home")
    scales = set()
    for _ in range(20):
        page.keyboard.press("PageDown")
        scales.add(get_svg_scale(svg))
    assert len(scales) == 1
    assert scales.pop() > min_enlargement * initial_scale
    expect(figure.locator(".description")).to_contain_text("Converged")
    expect(figure.locator(".value").first).to_have_text("3")

    figure.get_by_role("button", name="Leave full screen").click()
    expect(figure.get_by_role("button", name="Full screen", exact=True)).to_be_visible()
    assert page.evaluate("scrollY") == initial_scroll_y


@pytest.mark.parametrize(
    "chapter, figure_index, expected_text",
    [("fact-1", 0, "penalty = 0"), ("sandwich", 0, "L = "), ("sandwich", 2, "I’s part = 14")],
)
def test_fullscreen_page_down_advances_figure_without_steps(
    open_chapter, chapter, figure_index, expected_text
):
    page = open_chapter(chapter)
    skip_questions(page)
    figure = page.locator(FIGURE_SELECTOR).nth(figure_index)
    figure.get_by_role("button", name="Full screen").click()
    for _ in range(4):
        page.keyboard.press("PageDown")
    expect(figure.locator(".numbers").first).to_contain_text(expected_text)


def test_fullscreen_arrow_key_steps_instead_of_moving_focused_slider(open_chapter):
    page = open_chapter("sandwich")
    figure = open_larger_run_figure(page)
    figure.get_by_role("button", name="Full screen").click()
    figure.get_by_role("slider", name="K", exact=True).focus()
    page.keyboard.press("ArrowRight")
    expect(figure.locator(".value")).to_have_text(["4", "1"])


def test_fullscreen_panel_fills_height_of_landscape_phone(open_chapter):
    page = open_chapter("lloyd", **PHONE)
    page.set_viewport_size({"width": 640, "height": 360})
    figure = page.locator("#who-moves-and-when")
    figure.get_by_role("button", name="Full screen").tap()
    svg = figure.locator(".panel > svg")
    assert svg.evaluate("svg => svg.getScreenCTM().a * svg.viewBox.baseVal.height") > 300
    expect(figure.locator(".description")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("protocol", ["http", "file"])
def test_url_restores_setting_and_invalid_value_gives_initial_setting(open_chapter, site, protocol):
    base_url = SITE.as_uri() if protocol == "file" else site
    page = open_chapter("sandwich", base_url=base_url)
    figure = open_larger_run_figure(page)
    figure.evaluate(APPLY_SETTING, [0, 5])
    page.wait_for_url("**half-step=3#what-does-each-half-step-do-to-the-cost")
    page.reload()
    expect(figure.locator(".value")).to_have_text(["3", "3"])
    page.goto(page.url.replace("half-step=3", "half-step=99"))
    expect(figure.locator(".value")).to_have_text(["4", "0"])
    expect(figure).to_be_in_viewport()


def test_history_back_restores_previous_setting(open_chapter):
    page = open_chapter("rectangle")
    slider = page.get_by_role("slider", name="width")
    slider.press("Home")
    page.wait_for_url("**width=0.25**")
    page.evaluate("location.hash = 'any-width'")
    slider.press("End")
    page.wait_for_url("**width=5**")
    page.go_back()
    expect(slider).to_have_attribute("aria-valuetext", "0.25")


def test_copy_link_copies_url_of_current_setting(open_chapter):
    page = open_chapter("rectangle", permissions=["clipboard-read", "clipboard-write"])
    figure = page.locator(FIGURE_SELECTOR)
    figure.evaluate(APPLY_SETTING, [1, 2])
    figure.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    copied_url = page.evaluate("navigator.clipboard.readText()")
    page.goto("about:blank")
    page.goto(copied_url)
    expect(figure.locator(".value")).to_have_text(["0.5", "3"])


def test_save_svg_downloads_standalone_file(open_chapter):
    page = open_chapter("rectangle", scheme="dark")
    with page.expect_download() as download_info:
        page.get_by_role("button", name="Save SVG").click()
    download = download_info.value
    assert download.suggested_filename == "how-bad-can-a-fixed-point-be-width-4-K-2.svg"

    svg = ElementTree.parse(download.path()).getroot()
    text = re.sub(r"\s+", " ", " ".join(svg.itertext()))
    for expected_text in "How bad can", "width = 4; K = 2", "stuck F = 16":
        assert expected_text in text
    background = svg[1]
    assert background.tag.endswith("rect")
    assert background.get("fill") == "white"
    assert b"var(" not in ElementTree.tostring(svg)


@pytest.mark.parametrize(
    "action, page_options", [("click", {}), ("tap", PHONE), ("Enter", {}), ("ArrowUp", {})]
)
def test_formula_blanks_select_each_of_the_three_sums(open_chapter, action, page_options):
    figure = open_chapter("sandwich", **page_options).locator(".formula-controlled")
    numbers = figure.locator("> .frame-caption .numbers")
    steps = [("labels", "I = .* = 44"), ("means", "L = .* = 32"), ("labels", "= 62")]
    for blank_label, expected_pattern in steps:
        blank = figure.get_by_role("button", name=f"{blank_label}:")
        bounds = blank.bounding_box()
        assert min(bounds["width"], bounds["height"]) >= MIN_TOUCH_TARGET_PX
        if action == "click":
            blank.click()
        elif action == "tap":
            blank.tap()
        else:
            blank.press(action)
        expect(numbers).to_contain_text(re.compile(expected_pattern))
    expect(figure.get_by_role("button", name="t+1 new means")).to_be_visible()


def test_formula_figure_prints_the_three_sums_side_by_side(open_chapter):
    page = open_chapter("sandwich")
    page.emulate_media(media="print")
    panels = page.locator(".formula-controlled .panel:visible").all()
    assert len(panels) == 3
    assert len({round(panel.bounding_box()["y"]) for panel in panels}) == 1
