"""The built site in Chromium: content, size, layout, accessibility and navigation."""

from urllib.parse import unquote, urldefrag, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers.book import NOTEBOOKS, PAGES, ROOT, SITE, read_page_source
from helpers.browser import (
    create_page,
    measure_gzipped_bytes,
    skip_questions,
)
from playwright.sync_api import expect

PHONE_WIDTH = 360
DESKTOP_WIDTH = 1280
SCREEN_HEIGHT = 900
MAX_PAGE_GZIPPED_BYTES = 350_000
MAX_SITE_BYTES = 15_000_000
UNRENDERED_MARKUP = ["$", ":::", "\\mu", "{prf", "np.float64"]
MAIN_PROOF_PAGES = ["index", "lloyd", "fact-1", "sandwich", "partition-counting", "rectangle"]


def expand_all_details(page):
    skip_questions(page)
    page.locator("article details").evaluate_all(
        "elements => elements.forEach(details => { details.open = true; })"
    )


def get_after_content(locator):
    """Return the CSS `content` of the element's ::after pseudo-element."""
    return locator.evaluate("element => getComputedStyle(element, '::after').content")


def assert_link_resolves(url, site_url):
    page_url, fragment = urldefrag(url)
    assert page_url.startswith(site_url)
    target_path = SITE / unquote(page_url.removeprefix(f"{site_url}/"))
    target_text = target_path.read_text("utf-8", errors="ignore")
    is_playground_state = fragment.startswith("v=1&")
    if fragment and not is_playground_state:
        assert f'id="{fragment}"' in target_text, url


@pytest.mark.parametrize("name", PAGES)
def test_page_has_rendered_markup_unique_ids_and_valid_links(open_chapter, site, name):
    page = open_chapter(name)
    assert page.locator("article .math:not(:has(mjx-container)), mjx-merror").count() == 0
    has_math = "$" in read_page_source(name)
    assert (page.locator("mjx-container").count() > 0) == has_math
    text = page.locator("article").inner_text()
    assert [markup for markup in UNRENDERED_MARKUP if markup in text] == []

    ids = page.locator("article [id]:not(svg *)").evaluate_all(
        "elements => elements.map(element => element.id)"
    )
    assert len(ids) == len(set(ids))

    urls = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
    for url in set(urls):
        if urlsplit(url).hostname == "127.0.0.1":
            assert_link_resolves(url, site)


@pytest.mark.parametrize("name", PAGES)
def test_page_is_within_size_budget(open_chapter, name):
    assert measure_gzipped_bytes(open_chapter(name)) <= MAX_PAGE_GZIPPED_BYTES


def get_top_offsets(page, selector):
    script = "elements => elements.map(element => element.getBoundingClientRect().top)"
    return page.locator(selector).evaluate_all(script)


def test_text_does_not_move_when_math_fonts_load(open_chapter):
    page = open_chapter("rectangle", width=PHONE_WIDTH)
    expected_offsets = get_top_offsets(page, "article h2")

    page.route("**/*.woff", lambda route: route.abort("aborted"))
    page.reload()

    assert get_top_offsets(page, "article h2") == pytest.approx(expected_offsets, abs=1)


@pytest.mark.parametrize("name", ["slides", "rectangle"])
def test_first_figure_does_not_move_when_its_script_runs(open_chapter, name):
    page = open_chapter(name, width=PHONE_WIDTH)
    expected_offset = get_top_offsets(page, ".lloydlab-figure .panel")[0]

    page.locator(".lloydlab-figure").first.evaluate("figure => figure.classList.remove('ready')")

    assert get_top_offsets(page, ".lloydlab-figure .panel")[0] == expected_offset


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_page_inlines_each_script_and_stylesheet_once(site, name):
    html = (SITE / f"chapters/{name}.html").read_text("utf-8")
    asset_paths = (ROOT / "src/lloydlab").glob("**/web/**/*.*")
    first_lines = [path.read_text("utf-8").splitlines()[0] for path in asset_paths]
    assert max(html.count(line) for line in first_lines) == 1


@pytest.mark.parametrize("name", PAGES)
def test_page_has_no_horizontal_overflow_on_phone(open_chapter, name):
    page = open_chapter(name, width=PHONE_WIDTH)
    expand_all_details(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH
    containers = page.locator(
        "article, article div.math, article div.math mjx-container, .admonition, .lloydlab"
    )
    overflowing_texts = containers.evaluate_all(
        """elements => elements
             .filter(element => element.scrollWidth > element.clientWidth + 1)
             .map(element => element.textContent.slice(0, 80))"""
    )
    assert overflowing_texts == []


@pytest.mark.parametrize("scheme, width", [("light", DESKTOP_WIDTH), ("dark", PHONE_WIDTH)])
@pytest.mark.parametrize("name", PAGES)
def test_page_has_no_serious_accessibility_violations(open_chapter, name, scheme, width):
    page = open_chapter(name, scheme=scheme, width=width, reduced_motion="reduce")
    expand_all_details(page)
    serious_violations = []
    for violation in Axe().run(page, "article", {"preload": 0}).response["violations"]:
        if violation["impact"] in ("serious", "critical"):
            node = violation["nodes"][0]
            serious_violations.append((violation["id"], node["html"], node["failureSummary"]))
    assert serious_violations == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_run_instructions_link_to_notebook(open_chapter, name):
    instructions = open_chapter(name).locator(".run-instructions")
    expect(instructions).to_contain_text("make lab")
    download_link = instructions.locator("a", has_text="download the")
    assert download_link.get_attribute("href").endswith(f"{name}.ipynb")


def test_notebook_downloads_from_file_url(open_chapter):
    page = open_chapter("exam", SITE.as_uri())
    with page.expect_download() as download_event:
        page.get_by_role("link", name="download the notebook").click()
    download = download_event.value
    assert download.suggested_filename == "exam.ipynb"
    assert download.path().read_bytes() == (SITE / "_sources/chapters/exam.ipynb").read_bytes()


def test_site_is_within_size_budget(site):
    site_bytes = sum(path.stat().st_size for path in SITE.rglob("*") if path.is_file())
    assert site_bytes <= MAX_SITE_BYTES


def test_site_includes_licences(site):
    licences = (SITE / "_static/licences.txt").read_text("utf-8")
    expected = ["CC BY", "SIL OPEN FONT", "Apache License", "Bootstrap", "pydata-sphinx-theme"]
    assert [phrase for phrase in expected if phrase not in licences] == []


def test_figure_text_uses_page_colour_in_dark_mode(open_chapter):
    page = open_chapter("sandwich", scheme="dark")
    label = page.locator(".panels text").first
    paragraph = page.locator("article p").first
    label_colour = label.evaluate("element => getComputedStyle(element).fill")
    assert label_colour == paragraph.evaluate("element => getComputedStyle(element).color")


def test_figure_shows_initial_frame_without_javascript(browser, site):
    page = create_page(browser, java_script_enabled=False)
    page.goto(f"{site}/chapters/rectangle.html")
    expect(page.locator(".numbers")).to_contain_text("stuck F = 16")
    expect(page.locator(".marks use").first).to_be_visible()
    page.context.close()


def test_math_and_solutions_work_without_javascript(browser, site):
    page = create_page(browser, PHONE_WIDTH, java_script_enabled=False)
    page.goto(f"{site}/chapters/sandwich.html")
    assert "\\" not in page.locator("article").inner_text()
    formula = page.locator("div.math").first
    assert formula.locator("mjx-math").bounding_box()["width"] > 150
    assert formula.locator("mjx-assistive-mml math").count() == 1
    page.get_by_role("heading", name="Exercises").click()
    page.get_by_text("Solution to Exercise 3.1").click()
    expect(page.get_by_text("Two points have a closer mean")).to_be_visible()
    page.context.close()


def test_playground_shows_fallback_message_without_javascript(browser, site):
    page = create_page(browser, java_script_enabled=False)
    page.goto(f"{site}/chapters/playground.html#v=1&points=1&centres=1")
    assert "could not start" in get_after_content(page.locator(".lloydlab-playground"))
    page.context.close()


def test_code_toggle_has_no_overriding_aria_label(open_chapter):
    toggles = open_chapter("lloyd").locator("details.hide > summary")
    assert toggles.count() > 0
    assert [toggle.get_attribute("aria-label") for toggle in toggles.all()] == [
        None
    ] * toggles.count()


def test_primary_sidebar_navigates_on_phone(open_chapter):
    page = open_chapter("sandwich", width=PHONE_WIDTH)
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="5. The rectangle").click(timeout=3000)
    page.wait_for_url("**/rectangle.html", wait_until="networkidle")


def test_secondary_sidebar_closes_after_link_click(open_chapter):
    page = open_chapter("sandwich", width=PHONE_WIDTH)
    page.locator(".secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="A larger run").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.get_by_role("heading", name="A larger run")).to_be_in_viewport()


def test_overflowing_table_shows_scroll_hint(open_chapter):
    page = open_chapter("in-practice", width=PHONE_WIDTH)
    assert "sideways" in get_after_content(page.locator(".lloydlab-table > .is-scrollable").first)


def test_collapsed_section_expands_on_hash_change(open_chapter):
    page = open_chapter("fact-1")
    heading = page.get_by_role("heading", name="By the gradient")
    expect(heading).to_be_hidden()
    page.evaluate("location.hash = 'by-the-gradient'")
    expect(heading).to_be_in_viewport()


def test_collapsed_section_expands_on_load_only_if_targeted(open_chapter):
    page = open_chapter("partition-counting", url_suffix="#how-much-of-the-bound-does-a-run-use")
    expect(page.locator(":target .numbers")).to_be_in_viewport()
    expect(page.locator("details.folded[open]")).to_have_count(1)


@pytest.mark.parametrize("width, max_screen_count", [(DESKTOP_WIDTH, 28), (PHONE_WIDTH, 36)])
def test_main_proof_is_short_and_has_frequent_exercises(open_chapter, width, max_screen_count):
    """Distances are in screens. A proof builder or a set of recall prompts is one exercise."""
    screen_count = 0
    exercise_offsets = []
    for name in MAIN_PROOF_PAGES:
        page = open_chapter(name, width=width)
        exercises = page.locator(".lloydlab-quiz, .lloydlab-proof, .lloydlab-recall")
        pixel_offsets = exercises.evaluate_all(
            """elements => elements
                 .filter(element => !element.closest("details"))
                 .map(element => element.getBoundingClientRect().top + scrollY)"""
        )
        exercise_offsets += [screen_count + offset / SCREEN_HEIGHT for offset in pixel_offsets]
        screen_count += page.evaluate("document.documentElement.scrollHeight") / SCREEN_HEIGHT

    gaps = np.diff([0, *exercise_offsets, screen_count])
    assert screen_count <= max_screen_count
    assert len(exercise_offsets) >= 15
    assert gaps.max() < 3


def test_lab_is_collapsed_and_links_to_its_notebook(open_chapter):
    lab = open_chapter("sandwich").locator("section[id^=lab-]")
    expect(lab.locator(".run-instructions")).to_be_hidden()
    lab.get_by_role("heading").click()
    expect(lab.get_by_role("link", name="download the notebook")).to_be_visible()
    expect(lab.locator(".solution pre")).to_be_hidden()
