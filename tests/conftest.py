import pytest
from helpers.book import SITE
from helpers.browser import (
    create_page,
    launch_chromium,
    wait_for_fonts,
)
from helpers.server import serve_directory
from playwright.sync_api import expect

expect.set_options(timeout=30_000)  # ms; a kernel or a busy machine can exceed the default of 5 s


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "e2e":
            item.add_marker("slow")


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def site():
    """The URL of the built site."""
    assert (SITE / "index.html").exists(), "build the book first: make book"
    with serve_directory(SITE) as url:
        yield url


@pytest.fixture
def open_chapter(browser, site):
    """A function that opens a chapter. Any script error or outside request fails the test."""
    pages = []

    def open_page(name, base_url=site, url_suffix="", **options):
        page = create_page(browser, **options)
        pages.append(page)
        page.goto(f"{base_url}/chapters/{name}.html{url_suffix}")
        wait_for_fonts(page)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
