"""The site's pages, printed from the browser."""

import re

import pytest
from helpers.browser import (
    extract_printed_pages,
)

MAX_DARK_CHANNEL_VALUE = 79  # of 255


def extract_printed_text(page):
    return " ".join(extract_printed_pages(page))


@pytest.mark.parametrize("paper_format", ["A4", "Letter"])
def test_print_fits_summary_on_two_pages(open_chapter, paper_format):
    first_page, second_page = extract_printed_pages(open_chapter("summary"), format=paper_format)
    assert "new labels, old means" in first_page
    assert "Not optimal" in first_page
    assert "Prove that" in second_page


def test_print_includes_collapsed_sections_and_static_frame_but_not_code_toggle(open_chapter):
    text = extract_printed_text(open_chapter("partition-counting"))
    assert "Stirling number" in text
    assert "crossed off = 2 of 31" in text
    assert "Show the code" not in text


def test_print_includes_proof_checklist(open_chapter):
    assert "States Fact 1" in extract_printed_text(open_chapter("exam"))


def test_print_uses_dark_text_in_dark_mode(open_chapter):
    page = open_chapter("sandwich", scheme="dark")
    page.emulate_media(media="print")
    colour = page.locator("article p").first.evaluate("element => getComputedStyle(element).color")
    channel_values = [int(value) for value in re.findall(r"\d+", colour)]
    assert max(channel_values) <= MAX_DARK_CHANNEL_VALUE
