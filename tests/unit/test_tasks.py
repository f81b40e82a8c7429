"""The interpreter check and the .venv management in tasks.py."""

import runpy
import shutil
import subprocess
import sys

import pytest
from helpers.book import ROOT


@pytest.fixture
def tasks_path(tmp_path):
    """A copy of tasks.py, which manages the .venv beside it."""
    return shutil.copy(ROOT / "tasks.py", tmp_path)


def run_task_with_python_version(tasks_path, version, task):
    script = "\n".join(
        [
            "import runpy, sys",
            f"sys.version_info = {version}",
            f"sys.argv[1:] = [{task!r}]",
            f"runpy.run_path({str(tasks_path)!r}, run_name='__main__')",
        ]
    )
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


def test_tasks_rejects_old_python_without_touching_venv(tasks_path, tmp_path):
    result = run_task_with_python_version(tasks_path, (3, 14, 0), "book")
    assert "Python 3.15 or newer, and this is 3.14" in result.stderr
    assert not (tmp_path / ".venv").exists()


def test_tasks_accepts_newer_python(tasks_path):
    result = run_task_with_python_version(tasks_path, (3, 20, 0), "clean")
    assert result.returncode == 0, result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("interpreter_state", ["same", "other_version", "removed"])
def test_install_rebuilds_venv_only_for_another_interpreter(
    tasks_path, tmp_path, monkeypatch, interpreter_state
):
    install_book_tools = runpy.run_path(tasks_path)["install_book_tools"]
    tasks = install_book_tools.__globals__
    monkeypatch.setitem(tasks, "run_command", lambda *arguments: None)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tasks["VENV"]], check=True)
    marker_file = tasks["VENV"] / "marker"
    marker_file.touch()
    if interpreter_state == "other_version":
        monkeypatch.setattr(sys, "version", "3.16.0")
    if interpreter_state == "removed":
        tasks["VENV_PYTHON"].unlink()

    install_book_tools()

    assert marker_file.exists() == (interpreter_state == "same")
    assert tasks["VENV_PYTHON"].exists()
