"""The service worker: offline reading, and updating to a new version of the site."""

import gzip
import json
import os
import shutil
import time

import pytest
from helpers.book import PAGES, SITE
from helpers.browser import (
    create_page,
)
from helpers.server import serve_directory
from helpers.service_worker import read_precache_hashes, regenerate_worker
from playwright.sync_api import expect

MAX_PRECACHE_BYTES = 2_000_000
GZIP_LEVEL = 6  # the usual default of web servers
UPDATE_TIMEOUT_MS = 30_000
REGISTRATION_WAIT_MS = 1500  # longer than REGISTRATION_DELAY_MS in register_worker.js
POLL_INTERVAL_MS = 200
MTIME_OFFSET_SECONDS = 9  # the server's Last-Modified header has a resolution of one second


@pytest.fixture
def page(browser, site):
    """A page with service workers enabled. Only the request for worker.js may fail."""
    page = create_page(browser, service_workers="allow")
    yield page
    assert [error for error in page.errors if "worker.js" not in error] == []
    page.context.close()


def wait_for_worker(page):
    page.wait_for_function("navigator.serviceWorker.controller")


def wait_until_cached(page, url, expected_text=""):
    script = "async url => (await caches.match(url))?.text()"
    deadline = time.monotonic() + UPDATE_TIMEOUT_MS / 1000
    while (text := page.evaluate(script, url)) is None or expected_text not in text:
        assert time.monotonic() < deadline, f"{url} was not cached"
        page.wait_for_timeout(POLL_INTERVAL_MS)


@pytest.fixture
def site_directory(site, tmp_path):
    """A copy of the site, to publish changes to."""
    return shutil.copytree(SITE, tmp_path / "book")


def append_to_heading(html_path, suffix):
    html = html_path.read_text("utf-8")
    html_path.write_text(html.replace("</h1>", f"{suffix}</h1>"), "utf-8")
    modified_time = time.time() + MTIME_OFFSET_SECONDS
    os.utime(html_path, (modified_time, modified_time))


def test_worker_precache_is_within_size_budget(site):
    contents = [(SITE / path).read_bytes() for path in read_precache_hashes(SITE)]
    gzipped_bytes = sum(len(gzip.compress(content, GZIP_LEVEL)) for content in contents)
    assert gzipped_bytes <= MAX_PRECACHE_BYTES


def test_worker_serves_entire_site_offline_after_one_visit(page):
    with serve_directory(SITE) as site_url:
        page.goto(f"{site_url}/chapters/lloyd.html")
        wait_for_worker(page)
        scope = page.evaluate("async () => (await navigator.serviceWorker.ready).scope")
        assert scope == f"{site_url}/"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    for name in PAGES:
        page.goto(f"{site_url}/chapters/{name}.html")
        expect(page.locator("article h1")).to_be_visible()
    page.goto(f"{site_url}/chapters/exam")  # as GitHub Pages also serves it
    expect(page.locator("article h1")).to_contain_text("Write the proof")
    page.goto(f"{site_url}/search.html?q=intermediate+quantity")
    page.locator("#search-results a").first.click()
    page.locator(".formula-controlled .blank").first.click()
    expect(page.locator(".formula-controlled .numbers").first).to_contain_text("44")
    page.goto(f"{site_url}/")
    page.wait_for_url("**/chapters/index.html")


def test_worker_update_replaces_its_cache_and_preserves_saved_work(page, site_directory):
    with serve_directory(site_directory) as site_url:
        page.goto(f"{site_url}/chapters/lloyd.html")
        page.locator(".inline-question button").first.click()
        wait_for_worker(page)
        page.evaluate("caches.open('lloydlab another/ book')")

        append_to_heading(site_directory / "chapters/lloyd.html", "New")
        append_to_heading(site_directory / "chapters/exam.html", "New")
        regenerate_worker(site_directory)
        page.reload()
        expect(page.locator("article h1")).to_contain_text("New", timeout=UPDATE_TIMEOUT_MS)
        wait_until_cached(page, f"{site_url}/chapters/exam.html", "New</h1>")
        expect(page.locator(".inline-question [role=status]").first).to_contain_text("Not right")

    page.goto(f"{site_url}/chapters/exam.html")
    expect(page.locator("article h1")).to_contain_text("New")
    assert len(page.evaluate("caches.keys()")) == 2  # the new version's, and the other book's


def test_worker_is_not_registered_in_save_data_mode(page, site):
    page.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    page.goto(f"{site}/chapters/lloyd.html")
    page.wait_for_timeout(REGISTRATION_WAIT_MS)
    script = "async () => (await navigator.serviceWorker.getRegistrations()).length"
    assert page.evaluate(script) == 0


def test_worker_updates_although_host_rewrites_pages_and_a_file_is_missing(page, site_directory):
    with serve_directory(site_directory) as site_url:
        page.goto(f"{site_url}/chapters/lloyd.html")
        wait_for_worker(page)
        for name in "lloyd", "exam":
            append_to_heading(site_directory / f"chapters/{name}.html", "New")
        regenerate_worker(site_directory)
        append_to_heading(site_directory / "chapters/exam.html", " and rewritten")
        (site_directory / "chapters/references.html").unlink()
        page.reload()
        assert "New" in page.locator("article h1").text_content()  # at once, with no second load
        wait_until_cached(page, f"{site_url}/chapters/exam.html", "New and rewritten")
    page.goto(f"{site_url}/chapters/exam.html")
    expect(page.locator("article h1")).to_contain_text("New and rewritten")


def test_worker_refills_an_evicted_cache(page):
    with serve_directory(SITE) as site_url:
        page.goto(f"{site_url}/chapters/lloyd.html")
        wait_for_worker(page)
        page.evaluate("async () => { for (const name of await caches.keys()) caches.delete(name) }")
        page.reload()
        for path in read_precache_hashes(SITE):
            wait_until_cached(page, f"{site_url}/{path}")
    page.goto(f"{site_url}/chapters/exam.html")
    expect(page.locator("article h1")).to_contain_text("Write the proof")


def test_worker_precaches_images_that_pages_show(site_directory):
    logo_path = "_static/images/logo_binder.svg"
    append_to_heading(site_directory / "chapters/exam.html", f'<img src="../{logo_path}">')
    regenerate_worker(site_directory)
    assert logo_path in read_precache_hashes(site_directory)


def test_manifest_makes_the_site_a_standalone_app(site):
    assert json.loads((SITE / "manifest.json").read_text("utf-8"))["display"] == "standalone"
