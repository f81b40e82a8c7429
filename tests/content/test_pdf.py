"""The text of the PDF. These tests are skipped unless `make pdf` has run."""

import re
import shutil
import subprocess

import pytest
from helpers.book import PAGES, ROOT, read_page_source

PDF_PATH = ROOT / "_build/latex/lloydlab.pdf"
SOLUTIONS_HEADING = re.compile(r"\f\s*Solutions\n")  # pdftotext ends each page with a form feed

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not PDF_PATH.exists(), reason="requires make pdf"),
    pytest.mark.skipif(not shutil.which("pdftotext"), reason="requires pdftotext"),
]


@pytest.fixture(scope="module")
def pdf_text():
    return subprocess.check_output(["pdftotext", PDF_PATH, "-"], encoding="utf-8")


@pytest.fixture
def chapters_text(pdf_text):
    """The text before the appendix of solutions."""
    text, _appendix = SOLUTIONS_HEADING.split(pdf_text, maxsplit=1)
    return text


def test_pdf_omits_screen_only_text_and_hidden_code(pdf_text):
    pattern = r"Press |Drag |Tap |playground|lloydlab\.lloyd\(|figures\.step_b"
    assert not re.search(pattern, pdf_text)


def test_pdf_appendix_contains_every_solution(pdf_text):
    _chapters, appendix = SOLUTIONS_HEADING.split(pdf_text, maxsplit=1)
    expected_count = sum(read_page_source(page).count("{solution}") for page in PAGES)
    assert appendix.count("Solution to") == expected_count


def test_pdf_chapters_contain_exercises_without_answers(chapters_text):
    assert "Exercise 9.6" in chapters_text
    assert "Answer:" not in chapters_text


def test_pdf_figures_show_static_frame_without_control_values(chapters_text):
    assert "crossed off = 2 of 31" in " ".join(chapters_text.split())
    assert not re.search(r"start = \d|half-step = ", chapters_text)


def test_pdf_numbering_matches_site(pdf_text, chapters_text):
    contents_page = pdf_text.split("\f")[1]
    assert re.search(r"12\s+The exact drop", contents_page)
    assert "Exercise 12.1" in chapters_text
    assert re.search(r"3\.1\s+Three measurements", chapters_text)


def test_pdf_introduction_follows_one_page_of_contents(pdf_text):
    _title_page, _contents_page, first_text_page, *_ = pdf_text.split("\f")
    assert "Introduction" in first_text_page
