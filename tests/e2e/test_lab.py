"""The chapters as notebooks in JupyterLab."""

import re
import shutil

import jupytext
import pytest
from helpers.book import NOTEBOOKS, ROOT, get_cell_outputs, read_page_source
from helpers.browser import (
    create_page,
)
from helpers.jupyterlab import (
    close_notebook,
    open_and_run_notebook,
    run_lab_command,
    start_jupyterlab,
)
from playwright.sync_api import expect

from lloydlab.display import Choice, Interactive
from lloydlab.practice.views.quiz import Quiz

FIGURE_SELECTOR = ".lloydlab-figure"
UNRENDERED_MARKUP = re.compile(r":::|\{prf|\$|:label:|folded|Unknown|\b(ex|thm|lem|prop|def)-[a-z]")
LAB_SHORTCUT_KEYS = "mdd"  # in command mode, "m" converts a cell to Markdown and "dd" deletes it
KERNEL_TIMEOUT_MS = 30_000
MATH = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
SCREEN_ONLY_TEXT = re.compile(r'<span class="screen"></span>(.*?)(?:\n\n|\n- )', re.DOTALL)
CONTROL_NAME = re.compile(r"(?:Press|Choose) \*\*(.+?)\*\*")
DRAG_HANDLE_INSTRUCTION = re.compile(r"\b(drag|ring|dot)\b", re.IGNORECASE)  # a kernel has sliders

DOUBLE_POINTS_IN_FIRST_CELL = """() => {
  const cells = jupyterapp.shell.currentWidget.content.widgets;
  const cellModel = cells.find((cell) => cell.model.type === "code").model.sharedModel;
  cellModel.setSource(cellModel.getSource().replace("[:3]", "[:3] * 2"));
}"""
GET_ACTIVE_CELL_INDEX = "jupyterapp.shell.currentWidget.content.activeCellIndex"
DRAG_SLIDER_AND_COUNT_RENDERS = """figure => {
  window.renderCount = 0;
  const observer = new MutationObserver(() => window.renderCount++);
  observer.observe(figure.querySelector(".panels").parentNode, {childList: true});

  const handle = figure.querySelector(".noUi-handle");
  const {x, y} = handle.getBoundingClientRect();
  const dispatchMouseEvent = (type, offset) => handle.dispatchEvent(
    new MouseEvent(type, {bubbles: true, clientX: x + offset, clientY: y, buttons: 1}));
  const dragDistance = 400;
  dispatchMouseEvent("mousedown", 0);
  for (let offset = 0; offset < dragDistance; offset++) dispatchMouseEvent("mousemove", offset);
  dispatchMouseEvent("mouseup", dragDistance);
}"""

expect.set_options(timeout=KERNEL_TIMEOUT_MS)


@pytest.fixture(scope="module")
def lab_directory(tmp_path_factory):
    """A directory with a copy of the chapters, because JupyterLab autosaves."""
    directory = tmp_path_factory.mktemp("book")
    shutil.copytree(ROOT / "chapters", directory / "chapters")
    return directory


@pytest.fixture(scope="module")
def get_lab_url(lab_directory, tmp_path_factory):
    with start_jupyterlab(lab_directory, tmp_path_factory.mktemp("home")) as get_url:
        yield get_url


@pytest.fixture
def run_chapter(browser, get_lab_url):
    """Open a chapter at the path that Binder uses, and run it. An external request is an error."""
    page = create_page(browser)

    def open_and_run_chapter(name):
        open_and_run_notebook(page, get_lab_url(f"lab/tree/chapters/{name}.md"))
        return page

    yield open_and_run_chapter
    external_requests = [error for error in page.errors if error.startswith("outside")]
    close_notebook(page)
    assert external_requests == []


def assert_last_control_updates_figure(figure, renderer):
    """Move the last control of the locator `figure` by one step, and compare with `renderer`."""
    setting = list(renderer.initial_setting)
    if setting[-1] > 0:
        arrow_key = "ArrowLeft"
        setting[-1] -= 1
    else:
        arrow_key = "ArrowRight"
        setting[-1] += 1
    initial_html = figure.locator(".panels").first.inner_html()

    if figure.locator(".blank").count():
        figure.locator(".blank").last.press("Enter")
    elif isinstance(renderer.controls[-1], Choice):
        figure.get_by_role("radio").nth(setting[-1]).click()
    else:
        figure.locator(".noUi-handle").last.press(arrow_key)

    caption = renderer.render_frame(setting).caption
    expect(figure.locator(".numbers").first.locator("> span")).to_have_text(
        caption.format_equations()
    )
    expect(figure.locator(".description").first).to_have_text(caption.description)
    assert figure.locator(".panels").first.inner_html() != initial_html


def assert_markdown_is_rendered(page, name):
    source = read_page_source(name)
    prose = " ".join(page.locator(".jp-MarkdownCell .myst").all_text_contents())
    assert not UNRENDERED_MARKUP.search(prose)
    assert page.locator(".katex-error").count() == 0
    assert (page.locator(".katex").count() > 0) == ("$" in source)
    assert prose.count("Theorem") >= source.count("{prf:theorem}")
    assert prose.count("Solution to") >= source.count("{solution}")


def assert_math_and_numbers_match_source(page, name):
    source = read_page_source(name)
    cells = jupytext.reads(source, "md:myst").cells
    markdown = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    expect(page.locator(".jp-MarkdownCell .katex")).to_have_count(len(MATH.findall(markdown)))
    prose = " ".join(page.locator(".jp-MarkdownCell .myst").all_text_contents())
    for kind, number in re.findall(r"(\w+)\}.*\n:label:.*\n:enumerator: (\S+)", source):
        assert re.search(rf"{kind.title()}\s{re.escape(number)}", prose)


def assert_chapter_links_are_handled(page):
    """JupyterLab points a link that it handles at /files/. Any other reloads the page."""
    expect(page.locator(".myst a[href*='.md']:not([href*='/files/'])")).to_have_count(0)


def assert_instructions_name_visible_controls(page, name):
    for instruction in SCREEN_ONLY_TEXT.findall(read_page_source(name)):
        assert not DRAG_HANDLE_INSTRUCTION.search(instruction)
        for control_name in CONTROL_NAME.findall(instruction):
            controls = page.locator(".jupyter-widgets :is(button, label)", has_text=control_name)
            expect(controls.first).to_be_visible()


def assert_collapsed_questions_show_no_code(page):
    for text in page.locator(".jp-InputPlaceholder").all_text_contents():
        assert "figures.ask" not in text
        assert "import" not in text


def is_save_request(request, name):
    return request.method == "PUT" and f"/contents/chapters/{name}.md" in request.url


def assert_save_preserves_source(page, lab_directory, name):
    path = lab_directory / "chapters" / f"{name}.md"
    previous_mtime = path.stat().st_mtime_ns
    run_lab_command(page, "docmanager:save")
    assert path.stat().st_mtime_ns > previous_mtime
    assert path.read_text("utf-8") == read_page_source(name)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_chapter_runs_renders_and_responds_to_controls(run_chapter, lab_directory, name):
    page = run_chapter(name)
    outputs = get_cell_outputs(name, Interactive)
    expect(page.locator(f"{FIGURE_SELECTOR} .panels:not(.print-only *)")).to_have_count(
        len(outputs)
    )
    # On a slow machine, a long run prints a progress line and erases it, which leaves only spaces.
    stderr_outputs = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    assert "".join(stderr_outputs.all_text_contents()).strip() == ""
    for figure, output in zip(page.locator(FIGURE_SELECTOR).all(), outputs, strict=True):
        if output.renderer.controls:
            assert_last_control_updates_figure(figure, output.renderer)
    expect(page.locator(":is(.lloydlab-preview, .lloydlab-untrusted):visible")).to_have_count(0)
    assert_markdown_is_rendered(page, name)
    assert_math_and_numbers_match_source(page, name)
    assert_chapter_links_are_handled(page)
    assert_instructions_name_visible_controls(page, name)
    assert_collapsed_questions_show_no_code(page)
    assert_save_preserves_source(page, lab_directory, name)


def test_chapter_without_code_opens_without_kernel_dialog(run_chapter, lab_directory):
    page = run_chapter("references")
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    assert_save_preserves_source(page, lab_directory, "references")


def test_chapter_link_opens_target_in_new_tab_without_reload(run_chapter):
    page = run_chapter("index")
    page.evaluate("window.isOriginalPage = true")
    page.get_by_role("link", name="slides").click()
    expect(page.locator(".jp-Notebook h1:visible")).to_contain_text("Slides")
    assert page.evaluate("window.isOriginalPage")
    expect(page.locator(".jp-NotebookPanel")).to_have_count(2)


def test_figure_updates_after_data_edit(run_chapter):
    page = run_chapter("fact-1")
    numbers = page.locator(f"{FIGURE_SELECTOR} .numbers").first
    expect(numbers).to_contain_text("spread = 12")
    page.evaluate(DOUBLE_POINTS_IN_FIRST_CELL)
    run_lab_command(page, "notebook:run-all-cells")
    expect(numbers).to_contain_text("spread = 48")


def test_figure_responds_to_step_buttons_and_dark_theme(run_chapter):
    page = run_chapter("lloyd")
    figure = page.locator(FIGURE_SELECTOR).last
    description = figure.locator(".description")
    figure.locator(".noUi-handle").last.press("Home")
    expect(description).to_contain_text("starting centres")
    figure.get_by_role("button", name="Forward").click()
    expect(description).to_contain_text("The first pass")
    figure.get_by_role("button", name="Back").click()
    expect(description).to_contain_text("starting centres")
    figure.locator(".widget-play button").first.click()
    expect(description).to_contain_text("Converged")
    run_lab_command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator(".panels text").first).to_have_css("fill", "rgb(255, 255, 255)")


def test_figure_skips_stale_frames_during_fast_drag(run_chapter):
    page = run_chapter("how-many-rounds")
    figure = page.locator(FIGURE_SELECTOR).nth(2)
    expect(figure.locator(".numbers")).to_have_text("rounds left = 54")
    figure.evaluate(DRAG_SLIDER_AND_COUNT_RENDERS)
    expect(figure.locator(".numbers")).to_have_text("rounds left = 0")
    assert page.evaluate("renderCount") <= 5


def test_quiz_grades_keyboard_input_and_passes_on_save_and_run_shortcuts(run_chapter):
    page = run_chapter("rectangle")
    quiz = get_cell_outputs("rectangle", Quiz)[0]
    first_part, _, last_part = quiz.problems[0].parts
    forms = page.locator(".lloydlab-quiz:not(.inline-question) form")
    forms.first.get_by_role("textbox").press_sequentially(str(first_part.answer))
    page.keyboard.press("Enter")
    expect(forms.first.get_by_role("status")).to_have_text("Right.")

    distractor, feedback = next(iter(last_part.mistakes.items()))
    forms.last.get_by_role("textbox").press_sequentially(str(distractor))
    forms.last.get_by_role("button").press("Enter")
    page.keyboard.type(LAB_SHORTCUT_KEYS)
    expect(forms.last.get_by_role("status")).to_contain_text(feedback)

    page.get_by_role("button", name="Another one").press("Enter")
    expect(page.locator(".lloydlab-quiz").last).to_contain_text(quiz.problems[1].statement)

    option_button = page.locator(".inline-question .options button").first
    for control in (forms.first.get_by_role("textbox"), option_button):
        control.click()
        with page.expect_request(lambda request: is_save_request(request, "rectangle")):
            page.keyboard.press("ControlOrMeta+s")
        expect(control).to_be_focused()
        cell_index = page.evaluate(GET_ACTIVE_CELL_INDEX)
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"{GET_ACTIVE_CELL_INDEX} === {cell_index + 1}")


def test_playground_accepts_keyboard_input(run_chapter):
    page = run_chapter("playground")
    plot = page.get_by_role("application", name="The points")
    plot.press("n")
    plot.press("ArrowDown")
    expect(page.locator(".selection")).to_have_text("x₁ at (2, 9)")
    plot.click(position={"x": 40, "y": 20})
    page.keyboard.type(LAB_SHORTCUT_KEYS)
    expect(plot).to_be_focused()

    page.get_by_label("Start", exact=True).fill("")
    page.get_by_label("Points", exact=True).fill("")
    page.get_by_label("Points", exact=True).press_sequentially("a 0 0\nb 0 1\nc 9 0\nd 9 9")
    page.get_by_role("button", name="Use these points").press("Enter")
    page.get_by_label("Start", exact=True).press_sequentially("a, d")
    expect(page.locator(".problem-summary")).to_contain_text("4 points with 2 coordinates, a(0, 0)")
    assert "points=" not in page.url


def test_proof_builder_accepts_keyboard_input(run_chapter):
    page = run_chapter("partition-counting")
    builder = page.locator(".lloydlab-proof").last
    builder.get_by_role("button", name="depends only on").press("Enter")
    builder.get_by_role("button", name="Check").press("Enter")
    expect(builder.get_by_role("status")).to_contain_text("Right so far")
    builder.get_by_role("button", name="Fill in").press("Enter")
    builder.locator(".blank").first.press("ArrowUp")
    expect(builder.locator("[data-selected]").first).to_have_text("the number of rounds")
    unused_feedback = page.get_by_text("It can get closer and closer")
    expect(unused_feedback).to_be_hidden()
