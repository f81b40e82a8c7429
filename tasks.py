"""Set up .venv, and build, run or check the book. Neither make nor bash is required.

python tasks.py book | preview | lab | pdf | test | quick | lint | benchmark [name ...] | clean
"""

# This file keeps to old syntax, so that an old interpreter reaches `check_python_version`.

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VENV_BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
VENV_PYTHON = VENV_BIN / ("python.exe" if os.name == "nt" else "python")
MIN_PYTHON_VERSION = (3, 15)
PLATFORMS_WITHOUT_QUICKJS_WHEEL = [("darwin", "x86_64"), ("win32", "arm64")]
# --all reads every page again, so that an earlier build cannot hide a warning.
BUILD_COMMAND = ["jupyter-book", "build", ".", "--all", "-W", "-n", "--keep-going"]
PREVIEW_CONFIG_COPY = ROOT / "_build/preview/_config.yml"  # the source of the current conf.py
LATEX_ERROR_LINE_COUNT = 14  # enough for TeX's message and the source line that caused it


def run_command(program: str, *arguments: str, directory: Path = ROOT) -> None:
    """Run `program` with .venv first on PATH. Raise CalledProcessError if it fails."""
    search_path = str(VENV_BIN) + os.pathsep + os.environ.get("PATH", "")
    executable = shutil.which(program, path=search_path)
    if executable is None:
        sys.exit(f"This task requires {program}, which is not installed.")
    environment = dict(os.environ, PATH=search_path)
    subprocess.run([executable, *arguments], cwd=directory, env=environment, check=True)


def is_up_to_date(stamp_file: Path, *source_names: str) -> bool:
    """Return whether `stamp_file` exists and is no older than any of the source files."""
    if not stamp_file.exists():
        return False
    stamp_time = stamp_file.stat().st_mtime
    return all((ROOT / name).stat().st_mtime <= stamp_time for name in source_names)


def check_python_version() -> None:
    if sys.version_info[:2] >= MIN_PYTHON_VERSION:
        return
    required = "{}.{}".format(*MIN_PYTHON_VERSION)
    actual = "{}.{}".format(*sys.version_info)
    sys.exit(
        f"The book requires Python {required} or newer, and this is {actual}. Select another "
        f"interpreter, as in `make book PYTHON=python{required}` or `py -{required} tasks.py book`."
    )


def is_venv_from_this_interpreter() -> bool:
    """Return whether .venv runs on the same Python installation and version as this script."""
    script = "import os, sys; print(ascii((os.path.realpath(sys.base_prefix), sys.version)))"
    try:
        actual = subprocess.check_output([str(VENV_PYTHON), "-c", script], text=True)
    except (OSError, subprocess.CalledProcessError):  # no .venv, or its interpreter was removed
        return False
    expected = ascii((os.path.realpath(sys.base_prefix), sys.version))
    return actual.strip() == expected


def create_venv() -> None:
    """Create an empty .venv, replacing any existing one."""
    if VENV.exists():
        print("Rebuilding .venv, which another Python interpreter created.", flush=True)
    if (sys.platform, platform.machine().lower()) in PLATFORMS_WITHOUT_QUICKJS_WHEEL:
        print(
            "On this machine, pip has to compile quickjs-ng. That requires a C compiler: "
            "`xcode-select --install` on a Mac, or Visual Studio's build tools on Windows.",
            flush=True,
        )
    try:
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)
    except BaseException:
        # A partial environment has an interpreter but no pip, and would pass for a complete one.
        shutil.rmtree(VENV, ignore_errors=True)
        raise


def install_requirements(file_name: str) -> None:
    run_command(str(VENV_PYTHON), "-m", "pip", "install", "--quiet", "-r", file_name)


def install_book_tools() -> None:
    if not is_venv_from_this_interpreter():
        create_venv()
    stamp_file = VENV / "book-installed"
    if is_up_to_date(stamp_file, "requirements.txt", "pyproject.toml", "postBuild"):
        return
    install_requirements("requirements.txt")
    run_command(str(VENV_PYTHON), "postBuild")
    stamp_file.touch()


def install_test_tools() -> None:
    install_book_tools()
    stamp_file = VENV / "tests-installed"
    if not is_up_to_date(stamp_file, "tests/requirements.txt"):
        install_requirements("tests/requirements.txt")
        stamp_file.touch()


def install_browser() -> None:
    install_test_tools()
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        run_command("playwright", "install", "--with-deps", "chromium")


def build_book() -> None:
    install_book_tools()
    run_command(*BUILD_COMMAND)
    if not (ROOT / "_build/html/index.html").exists():
        sys.exit("The build did not write _build/html/index.html.")


def update_sphinx_config() -> None:
    """Generate the preview's conf.py, which takes seconds, only if _config.yml has changed."""
    config = (ROOT / "_config.yml").read_bytes()
    if PREVIEW_CONFIG_COPY.exists() and PREVIEW_CONFIG_COPY.read_bytes() == config:
        return
    run_command("jupyter-book", "config", "sphinx", ".")
    PREVIEW_CONFIG_COPY.parent.mkdir(parents=True, exist_ok=True)
    PREVIEW_CONFIG_COPY.write_bytes(config)


def serve_preview(*options: str) -> None:
    install_book_tools()
    PREVIEW_CONFIG_COPY.unlink(missing_ok=True)  # git ignores conf.py, so it may be absent
    ignored_directory = (
        r"[\\/](\.[^\\/]+|_build|node_modules|__pycache__|[^\\/]+\.egg-info)([\\/]|$)"
    )
    ignore_pattern = "^" + re.escape(ROOT.as_posix()) + ".*?" + ignored_directory
    os.environ["LLOYDLAB_PREVIEW"] = "1"  # disables the service worker
    options = options or ("--open-browser",)
    config_command = "python -c 'import tasks; tasks.update_sphinx_config()'"
    config_options = ["--pre-build", config_command, "--ignore", "conf.py"]
    watch_options = [*config_options, "--re-ignore", ignore_pattern]
    run_command("sphinx-autobuild", ".", "_build/preview/html", *watch_options, *options)


def start_jupyterlab() -> None:
    install_book_tools()
    run_command("jupyter-lab", "chapters/index.md")


def build_pdf() -> None:
    if not shutil.which("latexmk"):
        sys.exit("The PDF requires TeX: see docs/publishing.md.")
    install_book_tools()
    run_command(*BUILD_COMMAND, "--builder", "latex")
    latex_directory = ROOT / "_build/latex"
    latex_options = ["-pdf", "-g", "-silent", "-halt-on-error"]
    try:
        run_command("latexmk", *latex_options, "lloydlab.tex", directory=latex_directory)
    except subprocess.CalledProcessError:
        log = (latex_directory / "lloydlab.log").read_text(encoding="utf-8", errors="replace")
        error_lines = log[log.find("\n!") :].splitlines()
        sys.exit("TeX failed:\n" + "\n".join(error_lines[:LATEX_ERROR_LINE_COUNT]))
    print("The book is in _build/latex/lloydlab.pdf")


def run_all_tests(*options: str) -> None:
    build_book()
    install_browser()
    run_command("npm", "test", "--silent")
    run_command("pytest", *options)


def run_quick_tests() -> None:
    install_test_tools()
    run_command("npm", "test", "--silent")
    run_command("pytest", "-m", "not slow")


def run_linters() -> None:
    install_test_tools()
    run_command("ruff", "check", ".")
    run_command("ruff", "format", "--check", ".")
    run_command("mypy")
    if not is_up_to_date(ROOT / "node_modules/.package-lock.json", "package-lock.json"):
        run_command("npm", "ci", "--engine-strict", "--loglevel=error")
    run_command("npm", "run", "--silent", "lint")


def run_benchmarks(*names: str) -> None:
    build_book()
    install_browser()
    run_command("python", "-m", "benchmarks", *names)


def remove_build_directory() -> None:
    shutil.rmtree(ROOT / "_build", ignore_errors=True)


TASKS = {
    "book": build_book,
    "preview": serve_preview,
    "lab": start_jupyterlab,
    "pdf": build_pdf,
    "test": run_all_tests,
    "quick": run_quick_tests,
    "lint": run_linters,
    "benchmark": run_benchmarks,
    "clean": remove_build_directory,
}

if __name__ == "__main__":
    check_python_version()
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    try:
        TASKS[sys.argv[1]](*sys.argv[2:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
