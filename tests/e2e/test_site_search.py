"""The site's search page, opened from a file: URL."""

import re
from urllib.parse import quote

import pytest
from helpers.book import SITE
from playwright.sync_api import expect

NON_PROSE_TEXT = re.compile(r"\\|Full screen|Show the code|Open this in")
COUNT_MID_WORD_HIGHLIGHTS = r"""highlights => highlights.filter(
  highlight => /\p{L}$/u.test(highlight.previousSibling?.textContent ?? "")
).length"""


def open_search(open_chapter, query):
    return open_chapter("../search", SITE.as_uri(), f"?q={quote(query)}")


@pytest.mark.parametrize(
    "query, expected_url_pattern",
    [
        ("Stirling", "partition-counting.html.*#optional-the-exact-number"),
        ("empty cluster", "edge-cases.html.*#a-cluster-empties"),
        ("lloyd", "lloyd.html"),
        ("centroid", "summary.html.*#glossary"),
        ("inertia", "summary.html.*#glossary"),
        ("WCSS", "summary.html.*#glossary"),
        ("iteration", "summary.html.*#glossary"),
        ("objective function", "lloyd.html"),
        ("local minima", "rectangle.html"),
        ("tie-breaking", "edge-cases.html"),
        ("Manhattan", "other-distances.html.*#k-medians"),
        ("intermediate quantity", "sandwich.html.*#three-measurements"),
    ],
)
def test_search_ranks_defining_section_first(open_chapter, query, expected_url_pattern):
    page = open_search(open_chapter, query)
    form = page.locator(".bd-search-container form")
    icon_bounds = form.locator("i").bounding_box()
    input_bounds = form.locator("input").bounding_box()
    assert icon_bounds["x"] + icon_bounds["width"] <= input_bounds["x"]
    assert not NON_PROSE_TEXT.search(page.locator("#search-results").inner_text())

    page.locator("#search-results a").first.click()
    expect(page).to_have_url(re.compile(expected_url_pattern))
    expect(page.locator("article span.highlighted").first).to_be_visible()
    assert page.locator("style *, script *").count() == 0  # the highlighter skipped them


@pytest.mark.parametrize(
    "query, expected_page_pattern",
    [
        ("kmeans++", "rectangle"),
        ("EM", "other-distances"),
        ("exam", "(exam|summary)"),
        ("center", "[a-z]"),
        ("minimize", "[a-z]"),
    ],
)
def test_search_accepts_variant_spellings_and_highlights_no_substrings(
    open_chapter, query, expected_page_pattern
):
    page = open_search(open_chapter, query)
    page.locator("#search-results a").first.click()
    expect(page).to_have_url(re.compile(f"chapters/{expected_page_pattern}"))
    assert page.locator("article span.highlighted").evaluate_all(COUNT_MID_WORD_HIGHLIGHTS) == 0


def test_search_limits_results_and_marks_no_stop_words(open_chapter):
    page = open_search(open_chapter, "why does the algorithm stop")
    results = page.locator("#search-results")
    expect(results).to_contain_text(re.compile(r"The best 20 of \d+ sections"))
    expect(results.locator("li")).to_have_count(20)
    marked_words = results.locator("mark").all_inner_texts()
    assert marked_words
    assert all(re.search("algorithm|stop", word.lower()) for word in marked_words)


@pytest.mark.parametrize("query", ["xyzzy", "what is the", "<xyzzy>"])
def test_search_reports_no_results(open_chapter, query):
    page = open_search(open_chapter, query)
    expect(page.locator("#search-results")).to_have_text("Found in 0 sections.")
    expect(page.locator(".bd-search-container input")).to_have_value(query)
