"""Exported notebooks: their content, and running them where lloydlab is not installed."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from helpers.book import NOTEBOOKS, ROOT, SITE, get_cell_outputs, read_page_source
from helpers.browser import (
    create_page,
)
from helpers.git import BRANCH, init_repository, run_git
from helpers.jupyterlab import (
    close_notebook,
    open_and_run_notebook,
    open_notebook,
    run_lab_command,
    shut_down_kernels,
    start_jupyterlab,
)
from playwright.sync_api import expect

from book_extension.notebook_export import create_standalone_notebook
from book_extension.repository import Repository
from book_extension.wheel import WHEEL_FILENAME
from lloydlab.display import Interactive

pytestmark = pytest.mark.slow

INSTALL_TIMEOUT_MS = 120_000
COLAB_IPYTHON_VERSION = "7.34.0"
COLAB_IPYWIDGETS_VERSION = "7.7.1"
# Runs the notebook that argv[1] names, then clicks Forward on a widget that is playing.
NOTEBOOK_RUNNER_SCRIPT = """
import json, sys
from IPython import InteractiveShell
shell = InteractiveShell.instance()
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        shell.run_cell("".join(cell["source"])).raise_error()

import IPython, ipywidgets
from lloydlab import figures
from lloydlab.display.widgets import create_live_widget
renderer = figures.step_through(shell.user_ns["runs"]).renderer
_heading, _k_control, step_control, frame = create_live_widget("", renderer).children
_back_button, play_button, forward_button = step_control.children[-1].children
play_button._playing = True
forward_button.click()
has_advanced = "first pass" in frame.value
print(IPython.__version__, ipywidgets.__version__, play_button._playing, has_advanced)
"""


def read_exported_notebook(name):
    return nbformat.read(SITE / f"_sources/chapters/{name}.ipynb", as_version=4)


def read_exported_markdown(name):
    cells = read_exported_notebook(name).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def find_colab_python():
    """Return the Python 3.13 that .ci/run names in COLAB_PYTHON, or else this interpreter."""
    return os.environ.get("COLAB_PYTHON", sys.executable)


def create_virtual_environment(directory, *packages, interpreter=sys.executable):
    """Create a virtual environment with only `packages`, and return its interpreter's path."""
    subprocess.run([interpreter, "-m", "venv", directory], check=True)
    python = Path(directory, Path(sys.executable).parent.name, "python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
    return str(python)


def create_sandwich_notebook(repository):
    return create_standalone_notebook(
        source_path=ROOT / "chapters/sandwich.md",
        number_prefix="3.",
        resolve_link=lambda page, anchor: None,
        repository=repository,
    )


def create_package_repository(directory):
    """Commit a copy of lloydlab to a new git repository in `directory`."""
    shutil.copytree(ROOT / "src/lloydlab", directory / "src/lloydlab")
    for filename in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / filename, directory)
    init_repository(directory)
    run_git(directory, "add", ".")
    run_git(directory, "commit", "-m", "book")
    return Repository(directory.as_uri(), BRANCH)


def run_notebook(python, notebook, directory):
    """Run `notebook` with NOTEBOOK_RUNNER_SCRIPT, and return the completed process."""
    nbformat.write(notebook, directory / "chapter.ipynb")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [python, "-c", NOTEBOOK_RUNNER_SCRIPT, "chapter.ipynb"]
    return subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_exported_notebook_is_valid_and_has_code_without_outputs(site, name):
    notebook = read_exported_notebook(name)
    nbformat.validate(notebook)
    _install_cell, *code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert code_cells
    assert not any(cell.outputs for cell in code_cells)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_exported_notebook_installs_imports_but_never_lloydlab_by_name(site, name):
    cells = read_exported_notebook(name).cells
    install_source, *sources = [cell.source for cell in cells if cell.cell_type == "code"]
    modules = set(re.findall(r"^(?:from|import) (\w+)", "\n".join(sources), re.MULTILINE))
    helper_modules = {"lloydlab", "numpy", "IPython", "ipywidgets"}  # pip installs these together
    extra_modules = modules - sys.stdlib_module_names - helper_modules
    assert extra_modules <= set(install_source.replace("scikit-learn", "sklearn").split())
    assert not re.search(r"pip install.* \"?lloydlab", install_source)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_exported_notebook_has_no_myst_syntax_or_relative_links(site, name):
    assert not re.search(r":::|:label:|```\{|\]\((?!http)|<span", read_exported_markdown(name))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_exported_notebook_numbering_matches_page(site, name):
    markdown = read_exported_markdown(name)
    html = (SITE / f"chapters/{name}.html").read_text(encoding="utf-8")
    expected_titles = re.findall(r'caption-number">(.*?) <', html)
    assert re.findall(r"\*\*(\w+ \d+\.\d+)", markdown) == expected_titles
    solution_title = re.compile("<summary>(Solution.*?)<")
    assert solution_title.findall(markdown) == solution_title.findall(html)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_chapter_enumerators_match_page(site, name):
    html = (SITE / f"chapters/{name}.html").read_text(encoding="utf-8")
    expected_numbers = re.findall(r'caption-number">\w+ ([\d.]+) <', html)
    assert re.findall(r":enumerator: (\S+)", read_page_source(name)) == expected_numbers


def count_visible_panels(page):
    """Count the inline SVG panels, and the images that the browser has decoded."""
    images = page.locator(".jp-OutputArea img:visible")
    image_count = images.evaluate_all("images => images.filter(i => i.naturalWidth > 0).length")
    return image_count + page.locator(".panel > svg:visible").count()


def assert_static_frames_are_shown(page):
    """Assert that each figure of the sandwich chapter shows its panels and its caption once."""
    figures = get_cell_outputs("sandwich", Interactive)
    expect(page.locator(".frame-caption:visible, :has(> p > img):visible")).to_have_count(
        len(figures), timeout=INSTALL_TIMEOUT_MS
    )
    assert count_visible_panels(page) == sum(len(figure.renderer.panels) for figure in figures)
    expect(page.get_by_text("Run All Cells").locator("visible=true").first).to_be_visible()


def assert_markdown_is_numbered_and_folded(page):
    expect(page.locator("strong", has_text="Theorem 3.1 (The sandwich).")).to_be_visible()
    solution = page.locator(".jp-RenderedMarkdown details").first
    expect(solution.locator("p").first).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("p").first).to_be_visible()


def assert_widgets_replace_static_frames(page):
    figure = page.locator(".lloydlab-figure.jupyter-widgets", has_text="by cluster")
    caption = figure.locator(".frame-caption")
    initial_text = caption.text_content()
    figure.get_by_role("radio", name="by cluster").click()
    expect(caption).not_to_have_text(initial_text, timeout=INSTALL_TIMEOUT_MS)
    expect(page.locator(".lloydlab-preview:visible")).to_have_count(0)


def test_exported_notebook_installs_wheel_runs_and_reopens_in_clean_jupyterlab(
    browser, site, tmp_path, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python = create_virtual_environment(tmp_path / "clean", "jupyterlab")
    download_directory = tmp_path / "downloads"
    download_directory.mkdir()
    notebook_path = download_directory / "sandwich.ipynb"
    nbformat.write(create_sandwich_notebook(None), notebook_path)
    shutil.copy(SITE / "_static" / WHEEL_FILENAME, download_directory)

    with start_jupyterlab(download_directory, tmp_path, python) as get_lab_url:
        page = create_page(browser)
        notebook_url = get_lab_url("lab/tree/sandwich.ipynb")

        # The page was loaded before the first cell installed ipywidgets.
        open_and_run_notebook(page, notebook_url)
        expect(page.locator(".lloydlab-quiz").last).to_be_visible(timeout=INSTALL_TIMEOUT_MS)
        assert_static_frames_are_shown(page)
        expect(page.get_by_text("reload this page").first).to_be_visible()
        assert_markdown_is_numbered_and_folded(page)

        # After a reload, the controls work even if no cell runs again.
        run_lab_command(page, "docmanager:save")
        open_notebook(page, notebook_url)
        assert_widgets_replace_static_frames(page)

        # A new kernel has no model for the saved widgets.
        run_lab_command(page, "docmanager:save")
        shut_down_kernels(page)
        open_notebook(page, notebook_url)
        widget_error = page.get_by_text("model not found").first
        widget_error.wait_for(state="attached")
        expect(widget_error).to_be_hidden()
        assert_static_frames_are_shown(page)
        expect(page.get_by_text("not trusted").locator("visible=true")).to_have_count(0)

        # Any change to the file invalidates its signature.
        notebook = nbformat.read(notebook_path, as_version=4)
        notebook.metadata["title"] = "Untrusted copy"
        nbformat.write(notebook, download_directory / "untrusted.ipynb")
        open_notebook(page, get_lab_url("lab/tree/untrusted.ipynb"))
        expect(page.get_by_text("not trusted").first).to_be_visible()
        assert_static_frames_are_shown(page)
        expect(page.locator(".jp-OutputArea :is(.panels, button):visible")).to_have_count(0)
        close_notebook(page)


def test_exported_notebook_installs_from_repository_without_upgrading_colab_packages(tmp_path):
    packages = [f"ipython=={COLAB_IPYTHON_VERSION}", f"ipywidgets=={COLAB_IPYWIDGETS_VERSION}"]
    python = create_virtual_environment(
        tmp_path / "colab", *packages, interpreter=find_colab_python()
    )
    repository = create_package_repository(tmp_path / "book")

    result = run_notebook(python, create_sandwich_notebook(None), tmp_path)
    assert f"Download {WHEEL_FILENAME}" in result.stderr

    result = run_notebook(python, create_sandwich_notebook(repository), tmp_path)
    expected_output = f"{COLAB_IPYTHON_VERSION} {COLAB_IPYWIDGETS_VERSION} False True\n"
    assert result.stdout.endswith(expected_output), result.stderr
