"""The parts of an incremental build: the log of content reads, and the update of the wheel."""

import json
import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from helpers.book import ROOT

from book_extension import wheel
from book_extension.content_reads import load_content
from lloydlab.practice.content.tracking import LOG_PATH_VARIABLE, TRACKED_MAPPINGS

pytestmark = pytest.mark.slow


def test_content_log_has_only_entries_that_were_read(tmp_path):
    log_path = tmp_path / "log.jsonl"
    script = "from lloydlab import figures as f; f.progress(); f.recall('lloyd'); f.quiz('change')"
    script += "; f.build_proof('step-a')"
    environment = os.environ | {LOG_PATH_VARIABLE: str(log_path), "PYTHONPATH": str(ROOT / "src")}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    reads = [json.loads(line) for line in log_path.read_text(encoding="utf-8").splitlines()]
    assert {(name, key) for name, key, _ in reads if key and name != "homework pools"} == {
        ("prompts by chapter", "lloyd"),
        ("logic quizzes", "change"),
        ("proofs", "step-a"),
    }
    load_content(app=None)
    for name, key, digest in reads:  # a digest must not differ between processes
        assert TRACKED_MAPPINGS[name].compute_digest(key) == digest


def test_wheel_update_equals_setuptools_build(tmp_path, monkeypatch):
    shutil.copytree(ROOT / wheel.PACKAGE_PATH, tmp_path / wheel.PACKAGE_PATH)
    for filename in wheel.METADATA_FILENAMES:
        shutil.copy(ROOT / filename, tmp_path)
    monkeypatch.setattr(wheel, "PROJECT_ROOT", tmp_path)
    wheel.build_wheel(tmp_path)
    (tmp_path / wheel.PACKAGE_PATH / "practice/content/recall.toml").write_text("# Edited")
    expected_directory = tmp_path / "expected"
    expected_directory.mkdir()
    wheel.build_wheel(expected_directory)

    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("setuptools ran"))
    wheel.build_wheel(tmp_path)

    assert read_wheel(tmp_path) == read_wheel(expected_directory)


def read_wheel(directory):
    with ZipFile(directory / wheel.WHEEL_FILENAME) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
