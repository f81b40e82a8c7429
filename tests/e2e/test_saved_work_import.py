"""Export and import of saved work, between two browser contexts that stand for two devices."""

import json

import pytest
from helpers.book import ROOT
from helpers.saved_work import (
    FILL_STORAGE,
    STORAGE_KEY,
    export_work,
    navigate_to_chapter,
    read_saved_work,
    write_storage_item,
)
from playwright.sync_api import expect

SAMPLE_PATH = ROOT / "tests/fixtures/export-1.json"
SAMPLE_WORK = json.loads(SAMPLE_PATH.read_text("utf-8"))["work"]
LOCAL_WORK = {"proof:step-b": {"text": "my own text"}, "proof:exam": {"text": "only here"}}


def import_work(page, path):
    """Choose `path` for import, and return the locator of the result."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import my work").press("Enter")
    chooser.value.set_files(path)
    return page.locator(".lloydlab-progress").get_by_role("status")


@pytest.fixture
def page(open_chapter):
    """The front page, on a device that already has work."""
    page = open_chapter("index", width=360)
    write_storage_item(page, STORAGE_KEY, json.dumps(LOCAL_WORK))
    page.reload()
    return page


def test_exported_work_opens_on_a_new_device_as_text(open_chapter):
    text = '<img src="x" onerror="alert(1)"> μ ≤ 😀\n</textarea>'
    phone = open_chapter("exam", width=360)
    phone.get_by_role("textbox").fill(text)
    navigate_to_chapter(phone, "index")
    path = export_work(phone.locator(".lloydlab-progress"))

    laptop = open_chapter("index")
    expect(import_work(laptop, path)).to_have_text("Your work was imported.")
    assert read_saved_work(laptop) == read_saved_work(phone)
    laptop.locator(".resume-link a").click()
    expect(laptop.get_by_role("textbox")).to_have_value(text)


@pytest.mark.parametrize(
    "button_name, expected_text",
    [("Keep this device’s", "my own text"), ("Keep the file’s", "<b>Group</b> by cluster")],
)
def test_import_asks_before_replacing_work_and_merges_the_rest(page, button_name, expected_text):
    expect(import_work(page, SAMPLE_PATH)).to_contain_text("differ in 1 written proof")
    page.get_by_role("button", name="Cancel").click()
    assert read_saved_work(page) == LOCAL_WORK

    import_work(page, SAMPLE_PATH)
    page.get_by_role("button", name=button_name).click()
    expected_proof = SAMPLE_WORK["proof:step-b"] | {"text": expected_text}
    assert read_saved_work(page) == SAMPLE_WORK | LOCAL_WORK | {"proof:step-b": expected_proof}


def test_import_of_damaged_file_quotes_it_as_text_and_changes_nothing(page, tmp_path):
    work = {"challenges": ["empty"], "proof:<b>x</b>": {"order": 1}}
    path = tmp_path / "work.json"
    path.write_text(json.dumps({"format": "lloydlab-saved-work", "version": 1, "work": work}))
    expect(import_work(page, path)).to_contain_text("the entry “proof:<b>x</b>” has an invalid")
    assert read_saved_work(page) == LOCAL_WORK


def test_import_into_full_storage_changes_nothing(page):
    page.evaluate(FILL_STORAGE)
    status = import_work(page, SAMPLE_PATH)
    page.get_by_role("button", name="Keep the file’s").click()
    expect(status).to_contain_text("Nothing was imported")
    assert read_saved_work(page) == LOCAL_WORK
