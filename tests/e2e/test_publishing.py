"""Builds of a two-page book: the preview, incremental rebuilds, errors and launch links."""

import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from zipfile import ZipFile

import nbformat
import pytest
from helpers.book import ROOT, read_page_source
from helpers.git import init_repository

pytestmark = pytest.mark.slow

PROJECT_FILES = [
    "_config.yml",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "chapters/LICENSE",
    "tasks.py",
]
FIRST_CHAPTER = """\
# One

[Two](two.md)

```{code-cell}
import lloydlab
lloydlab.lloyd(eval(open("data.txt").read()), 1)
```
"""
SECOND_CHAPTER = "# Two\n\n$x^2 \\ge 0$.\n"
UNCLOSED_FILE_CODE = """\
assert "gc" not in globals()
import gc
reference_cycle = [open("log.txt", "w")]
reference_cycle.append(reference_cycle)
reference_cycle[0].write(str(gc.get_freeze_count() > 10_000))
"""
HANDSHAKE_CELL = """\
```{{code-cell}}
import os, time
open(r"{own_path}", "x").close()
deadline = time.monotonic() + 60
while not os.path.exists(r"{other_path}"):
    assert time.monotonic() < deadline
    time.sleep(0.05)
print(f"output-{{6 * 7}}")
```
"""
PREVIEW_TIMEOUT_SECONDS = 600
WATCHER_STARTUP_SECONDS = 3  # sphinx-autobuild prints nothing when its file watcher is ready
FAILED_CELL_REPORT = (
    r"(?s)one\.md:[^\n]*following cell.*\n1 / 0\n.*ZeroDivisionError: division by zero"
)
TABLE_OF_CONTENTS = "format: jb-book\nroot: chapters/one\nchapters: [{file: chapters/two}]"


@pytest.fixture
def project(tmp_path):
    """A directory with a copy of the source and the config, and a book of two short chapters."""
    directory = tmp_path / "project"
    ignore = shutil.ignore_patterns("__pycache__", "*.egg-info")
    shutil.copytree(ROOT / "src", directory / "src", ignore=ignore)
    (directory / "chapters").mkdir()
    for path in PROJECT_FILES:
        shutil.copy(ROOT / path, directory / path)
    front_matter = read_page_source("summary").split("# Summary")[0]
    write_file(directory / "chapters/one.md", front_matter + FIRST_CHAPTER)
    write_file(directory / "chapters/two.md", SECOND_CHAPTER)
    write_file(directory / "chapters/data.txt", "[1, 2]")
    write_file(directory / "_toc.yml", TABLE_OF_CONTENTS)
    return directory


def write_file(path, text):
    path.write_text(text, encoding="utf-8")


def replace_in_file(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    write_file(path, text.replace(old, new))


def create_environment(project):
    """Return environment variables that use the project's source, and are isolated from CI's."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GITHUB_", "BOOK_URL"))
    }
    environment["PYTHONPATH"] = str(project / "src")
    environment["PATH"] = os.path.dirname(sys.executable) + os.pathsep + environment["PATH"]
    return environment


@contextmanager
def serve_preview(project, monkeypatch):
    """Run the command of `make preview`. Yield a function that returns the next build's output."""
    tasks = runpy.run_path(project / "tasks.py")["serve_preview"].__globals__
    commands = []
    monkeypatch.setenv("LLOYDLAB_PREVIEW", "1")
    monkeypatch.setitem(tasks, "install_book_tools", lambda: None)
    monkeypatch.setitem(tasks, "run_command", lambda *command: commands.append(command))
    tasks["serve_preview"]("--port", "0")
    (command,) = commands
    process = subprocess.Popen(
        command,
        cwd=project,
        env=create_environment(project) | {"PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )

    def read_build_output():
        lines = []
        for line in process.stdout:
            lines.append(line)
            if "Serving on" in line:
                return "".join(lines)
        pytest.fail("the preview exited or timed out:\n" + "".join(lines))

    timer = threading.Timer(PREVIEW_TIMEOUT_SECONDS, os.killpg, [process.pid, signal.SIGKILL])
    timer.start()
    try:
        yield read_build_output
    finally:
        timer.cancel()
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def find_executed_pages(build_output):
    return re.findall(r"(\w+)\.md: Executing notebook using", build_output)


def run_jupyter_book(project, *options, **environment_overrides):
    """Run a build, and return the completed process."""
    environment = create_environment(project) | environment_overrides
    executable = shutil.which("jupyter-book", path=os.path.dirname(sys.executable))
    command = [executable, "build", "-W", ".", *options]
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def build_first_page(project, **environment_overrides):
    """Build the book, and return the HTML of its first chapter."""
    result = run_jupyter_book(project, **environment_overrides)
    assert result.returncode == 0, result.stdout + result.stderr
    return (project / "_build/html/chapters/one.html").read_text(encoding="utf-8")


def assert_build_fails(project, error_pattern):
    result = run_jupyter_book(project)
    assert result.returncode != 0
    assert re.search(error_pattern, result.stdout + result.stderr)


def read_exported_cells(project):
    return nbformat.read(project / "_build/html/_sources/chapters/one.ipynb", as_version=4).cells


def test_rebuild_tracks_dependencies_and_fails_on_tex_error(project):
    html = build_first_page(project)
    assert "at F = 0.5" in html
    assert "make lab" in html
    assert ".whl" in html
    assert "mybinder" not in html
    assert "github.com" not in html

    write_file(project / "chapters/data.txt", "[1, 3]")
    assert "at F = 2" in build_first_page(project)

    replace_in_file(project / "src/lloydlab/trace.py", '"Converged"', '"Rested"')
    assert "Rested after" in build_first_page(project)

    replace_in_file(project / "chapters/two.md", "# Two", "# Second")  # rereads only this chapter
    assert "Rested after" in build_first_page(project)

    replace_in_file(project / "chapters/two.md", "x^2", r"\oops")
    assert_build_fails(project, r"chapters.two\.md: .*Undefined control sequence .oops")


def test_build_fails_and_prints_page_cell_and_error(project):
    replace_in_file(project / "chapters/one.md", "import lloydlab", "import lloydlab\n1 / 0")
    assert_build_fails(project, FAILED_CELL_REPORT)


@pytest.mark.skipif(os.name == "nt", reason="requires process groups")
def test_preview_executes_only_affected_pages_and_leaves_none_stale(project, monkeypatch):
    front_matter = read_page_source("summary").split("# Summary")[0]
    for name, call in ("one", 'recall("lloyd")'), ("two", 'build_proof("step-a")'):
        cell = f"```{{code-cell}}\nfrom lloydlab import figures\nfigures.{call}\n```\n"
        write_file(project / f"chapters/{name}.md", f"{front_matter}# Page {name}\n\n{cell}")
    content_directory = project / "src/lloydlab/practice/content"
    site_directory = project / "_build/preview/html"

    def read_page(name):
        return (site_directory / f"chapters/{name}.html").read_text(encoding="utf-8")

    with serve_preview(project, monkeypatch) as read_build_output:
        assert find_executed_pages(read_build_output()) == ["one", "two"]
        time.sleep(WATCHER_STARTUP_SECONDS)

        replace_in_file(content_directory / "recall.toml", "When does a point", "When may a point")
        assert find_executed_pages(read_build_output()) == ["one"]
        assert "When may a point" in read_page("one")
        with ZipFile(next(site_directory.glob("_static/*.whl"))) as wheel:
            assert b"When may a point" in wheel.read("lloydlab/practice/content/recall.toml")

        replace_in_file(content_directory / "proofs.toml", "stays, its term", "remains, its term")
        assert find_executed_pages(read_build_output()) == ["two"]
        assert "remains, its term" in read_page("two")

        replace_in_file(project / "_config.yml", "Text under", "Prose under")
        assert find_executed_pages(read_build_output()) == []
        assert "Prose under" in read_page("two")

        replace_in_file(project / "chapters/one.md", "figures.recall", "1 / 0\nfigures.recall")
        assert re.search(FAILED_CELL_REPORT, read_build_output())

        corrected_page = f"{front_matter}# New title\n\n```{{code-cell}}\n1 / 1\n```\n"
        write_file(project / "chapters/one.md", corrected_page)
        assert find_executed_pages(read_build_output()) == ["one"]
        assert "New title" in read_page("two")  # in its navigation


def test_launch_links_and_exported_notebook_use_detected_repository(project):
    init_repository(project, origin="https://me:s3cret@gitlab.com/me/maths/book.git")
    replace_in_file(
        project / "_config.yml",
        "  binderhub_url",
        "  jupyterhub_url: https://hub.example\n  binderhub_url",
    )
    html = build_first_page(project)
    binder_url = (
        "https://mybinder.org/v2/gl/me%2Fmaths%2Fbook/term%2F2?urlpath=lab/tree/chapters/one.md"
    )
    assert html.count(binder_url) == 2  # in the theme's button and in the run instructions
    assert 'branch=term/2"' in html
    output_files = [path for path in (project / "_build").rglob("*") if path.is_file()]
    assert [path for path in output_files if b"s3cret" in path.read_bytes()] == []
    install_cell, text_cell, _code_cell = read_exported_cells(project)
    assert '"git+https://gitlab.com/me/maths/book@term/2"' in install_cell.source
    assert "(https://gitlab.com/me/maths/book/blob/term/2/chapters/two.md)" in text_cell.source

    replace_in_file(project / "_config.yml", 'branch: ""', "branch: 2027")
    assert "book/2027?" in build_first_page(project, BOOK_URL="https://me.example/book/")
    _install_cell, text_cell, _code_cell = read_exported_cells(project)
    assert "(https://me.example/book/chapters/two.html)" in text_cell.source


def test_build_creates_font_cache_before_executing_cells(project, tmp_path):
    """Otherwise matplotlib's message about a slow font scan would fail the first build."""
    assertion = (
        "import os\n"
        'assert any("fontlist" in name for name in os.listdir(os.environ["MPLCONFIGDIR"]))\n'
    )
    replace_in_file(project / "chapters/one.md", "import lloydlab", f"{assertion}import lloydlab")
    cache_directory = tmp_path / "matplotlib"
    cache_directory.mkdir()
    assert "at F = 0.5" in build_first_page(project, MPLCONFIGDIR=str(cache_directory))


@pytest.mark.skipif(os.process_cpu_count() < 2, reason="requires two CPUs")
def test_build_executes_chapters_concurrently_and_once(project, tmp_path):
    """Each chapter waits until the other has started, which a serial build would never satisfy."""
    front_matter = read_page_source("summary").split("# Summary")[0]
    for name, other_name in ("one", "two"), ("two", "one"):
        cell = HANDSHAKE_CELL.format(own_path=tmp_path / name, other_path=tmp_path / other_name)
        write_file(project / f"chapters/{name}.md", f"{front_matter}# Page {name}\n\n{cell}")
    assert "output-42" in build_first_page(project)


def test_build_kernel_freezes_its_modules_and_flushes_open_file_at_exit(project):
    replace_in_file(
        project / "chapters/one.md", "import lloydlab", f"{UNCLOSED_FILE_CODE}import lloydlab"
    )
    build_first_page(project)
    assert (project / "chapters/log.txt").read_text(encoding="utf-8") == "True"


def test_build_starts_no_kernel_for_page_without_cells(project):
    front_matter = read_page_source("summary").split("# Summary")[0]
    write_file(project / "chapters/two.md", f"{front_matter}# Two\n")
    output = run_jupyter_book(project).stdout
    assert "two.md: Executed notebook in 0.00 seconds" in output
    assert "one.md: Executed notebook in 0.00 seconds" not in output


def test_build_does_not_execute_chapter_that_turns_execution_off(project):
    replace_in_file(project / "chapters/one.md", "import lloydlab", 'open("executed", "x")')
    options = 'mystnb: {execution_mode: "off"}\n'
    replace_in_file(project / "chapters/one.md", "kernelspec:", f"{options}kernelspec:")
    build_first_page(project)
    assert not (project / "chapters/executed").exists()


def test_build_renders_figures_again_after_change_of_format(project):
    cell = "from lloydlab import figures\nfigures.step_through(lloydlab.lloyd([1, 2, 9], 2))"
    replace_in_file(project / "chapters/one.md", "1)\n```", f"1)\n{cell}\n```")
    assert "lloydlab-figure" in build_first_page(project)

    assert run_jupyter_book(project, "--builder", "latex").returncode == 0
    latex = (project / "_build/latex/lloydlab.tex").read_text(encoding="utf-8")
    assert re.search(r"\\sphinxincludegraphics.*pdf", latex)

    replace_in_file(project / "chapters/two.md", "# Two", "# Second")  # writes every page again
    assert "lloydlab-figure" in build_first_page(project)


def test_build_accepts_chapter_saved_with_another_kernel_name(project):
    replace_in_file(project / "chapters/one.md", "name: python3", "name: my-own-venv")
    assert "at F = 0.5" in build_first_page(project)


def test_math_renderer_shares_macros_scopes_commands_and_rejects_unresolved_references(project):
    macro_config = "    mathjax3_config: {tex: {macros: {norm: ['\\|#1\\|', 1]}}}\n"
    replace_in_file(project / "_config.yml", "    language:", f"{macro_config}    language:")
    formula = r"$\newcommand{\mine}{q} \mine \norm{x}$"
    replace_in_file(project / "chapters/one.md", "# One", f"# One\n\n{formula}")
    assert "<mi>q</mi>" in build_first_page(project)

    expected_errors = {r"\mine": "Undefined control", r"\eqref{no}": "an unresolved reference"}
    for tex, expected_error in expected_errors.items():
        write_file(project / "chapters/two.md", f"# Two\n\n$\\norm{{y}} {tex}$\n")
        (project / "chapters/one.md").touch()  # so that this build also runs its \newcommand
        assert_build_fails(project, rf"two\.md: .*{expected_error}")
