"""The search's ranking, run under Node.js against the built site's index."""

import json
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import pytest
from helpers.book import PAGES, ROOT, SITE
from helpers.node import run_node_script

QUERY_SETS = json.loads((ROOT / "tests/fixtures/search-queries.json").read_text("utf-8"))
TOP_RESULT_COUNT = 3
TARGET_HIT_RATE = 0.9
EQUIVALENT_QUERIES = [
    ("K-means", "kmeans"),
    ("K-means", "k means"),
    ("K-means", "K\N{EN DASH}means"),
    ("K-means++", "k means ++"),
    ("centre", "center"),
    ("centres", "centered"),
    ("re-centring", "recentering"),
    ("minimisation", "minimize"),
    ("labelling", "labeling"),
    ("colour", "color"),
    ("practise", "practice"),
    ("minimum", "minima"),
    ("optimum", "optimal"),
    ("converges", "convergence"),
    ("Lloyd's", "lloyds"),
    ("Stirling", "Stirling xyzzy"),
    ("Stirling", "why would Stirling"),
]


def rank_sections(queries):
    """Return the ranked result URLs for each query."""
    return run_node_script("search_driver.js", {"site": str(SITE), "queries": list(queries)})


def find_missed_queries(pages_by_query):
    """Return the queries that have no acceptable page in their top results, with those results."""
    top_pages_by_query = {}
    for query, urls in zip(pages_by_query, rank_sections(pages_by_query), strict=True):
        expected_pages = set(pages_by_query[query])
        assert expected_pages <= set(PAGES)
        top_pages = [PurePosixPath(urlsplit(url).path).stem for url in urls[:TOP_RESULT_COUNT]]
        if expected_pages.isdisjoint(top_pages):
            top_pages_by_query[query] = top_pages
    return top_pages_by_query


@pytest.mark.parametrize("set_name", ["tuning", "held_out"])
def test_ranking_meets_hit_rate(set_name):
    missed_queries = find_missed_queries(QUERY_SETS[set_name])
    query_count = len(QUERY_SETS[set_name])
    hit_count = query_count - len(missed_queries)
    assert hit_count / query_count >= TARGET_HIT_RATE, missed_queries


def test_ranking_finds_every_exam_term():
    assert find_missed_queries(QUERY_SETS["exam_terms"]) == {}


def test_ranking_finds_why_kmeans_stops():
    queries = ["why does k-means stop", "why does kmeans converge"]
    assert find_missed_queries({query: QUERY_SETS["tuning"][query] for query in queries}) == {}


@pytest.mark.parametrize("queries", EQUIVALENT_QUERIES, ids=" = ".join)
def test_ranking_is_identical_for_equivalent_queries(queries):
    first_urls, second_urls = rank_sections(queries)
    assert first_urls
    assert first_urls == second_urls


def test_ranking_is_empty_without_matching_keyword():
    assert rank_sections(["xyzzy", "what is the", "?!", "constructor __proto__"]) == [[]] * 4


def test_site_omits_sphinx_search_index():
    assert not (SITE / "searchindex.js").exists()
