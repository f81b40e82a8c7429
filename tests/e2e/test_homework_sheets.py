"""Homework sheets in a browser: page breaks and MathML."""

import re

import pytest
from helpers.book import ROOT
from helpers.browser import (
    create_page,
)

from lloydlab import figures, write_sheet
from lloydlab.practice import Problem


@pytest.fixture
def page(browser):
    page = create_page(browser)
    yield page
    page.context.close()


def count_printed_pages(page):
    return page.pdf(format="A4").count(b"/Type /Page\n")


def test_documented_class_set_renders_math_and_starts_each_version_on_new_page(
    page, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.randbelow", lambda limit: 1)  # fix the default seed
    documentation = (ROOT / "docs/homework.md").read_text("utf-8")
    custom_question_example = re.findall("```python\n(.*?)```", documentation, re.DOTALL)[1]
    namespace = {}
    exec(custom_question_example, namespace)  # writes 30 versions to week-5/
    assert len(figures.quiz(namespace["penalty"]).problems) == 12

    page.goto((tmp_path / "week-5/sheets.html").as_uri())
    assert page.locator("section").first.locator("math").count() == 3
    assert "$" not in page.locator("body").inner_text()

    total_page_count = count_printed_pages(page)
    page.add_style_tag(content="article + article { display: none }")
    first_version_page_count = count_printed_pages(page)
    assert total_page_count == 30 * first_version_page_count
    assert page.errors == []


def test_sheet_renders_display_math_with_operator_and_matrix(page, tmp_path):
    tex = r"$$ \operatorname*{arg\,min}_v \begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix} $$"
    sheet_path = tmp_path / "sheet.html"
    write_sheet(sheet_path, tmp_path / "key.html", kinds=[Problem(f"Find {tex}.", [], [])])

    page.goto(sheet_path.as_uri())
    text = page.locator("section").text_content()
    assert not re.search(r"[$*∗(\\]", text)
    assert "min" in text
    # A matrix's brackets are drawn as CSS borders.
    matrix = page.locator("mtable")
    assert matrix.evaluate("element => getComputedStyle(element).borderLeftWidth") == "1px"
