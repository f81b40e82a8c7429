"""The service worker in a preview build. tests/e2e/test_offline.py runs it in a browser."""

from unittest.mock import Mock

import pytest
from helpers.service_worker import read_precache_hashes, regenerate_worker

from book_extension.service_worker import PREVIEW_FLAG, add_registration_script


@pytest.fixture(autouse=True)
def enable_preview(monkeypatch):
    monkeypatch.setenv(PREVIEW_FLAG, "1")


def test_add_registration_script_adds_nothing_in_preview():
    app = Mock()
    add_registration_script(app)
    app.add_js_file.assert_not_called()


def test_write_offline_files_precaches_nothing_in_preview(tmp_path):
    regenerate_worker(tmp_path)
    assert read_precache_hashes(tmp_path) == {}
