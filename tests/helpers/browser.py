"""A real Chromium that can reach only this machine."""

import contextlib
import gzip
import shutil
import subprocess
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import sync_playwright

from .server import GZIP_LEVEL

# The headless shell opens a page in less than half the CPU time of the full browser.
CHROMIUM_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
MAX_PHONE_WIDTH = 600
PHONE_HEIGHT = 640
DESKTOP_HEIGHT = 720
SWIPE_MOVE_COUNT = 8


@contextlib.contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        installed_paths = filter(None, map(shutil.which, CHROMIUM_PROGRAMS))
        yield playwright.chromium.launch(executable_path=next(installed_paths, None))


def create_page(browser, width=1280, scheme="light", **options):
    """Return a page in a new context, which blocks every request to another host.

    `page.errors` collects script errors, failed requests and blocked requests.
    """
    viewport = {"width": width, "height": DESKTOP_HEIGHT}
    if width <= MAX_PHONE_WIDTH:
        viewport["height"] = PHONE_HEIGHT
    options = {"service_workers": "block"} | options
    context = browser.new_context(viewport=viewport, color_scheme=scheme, **options)
    errors = []

    def is_external(url):
        return urlsplit(url).hostname not in (None, "127.0.0.1")

    def block_request(route):
        errors.append(f"outside request: {route.request.url}")
        route.abort()

    def record_failed_request(request):
        if request.failure != "net::ERR_ABORTED":  # a navigation away from the page
            errors.append(f"failed: {request.url}")

    def record_error_response(response):
        if response.status >= 400:
            errors.append(f"{response.status}: {response.url}")

    def watch_page(page):
        page.errors = errors
        page.on("pageerror", lambda error: errors.append(f"script error: {error}"))
        page.on("requestfailed", record_failed_request)
        page.on("response", record_error_response)

    context.route(is_external, block_request)
    context.on("page", watch_page)  # also covers a second tab
    return context.new_page()


def wait_for_fonts(page):
    page.evaluate("async () => { await document.fonts.ready }")


def skip_questions(page):
    """Reveal all the text that the page conceals until its questions are answered."""
    page.locator(".skip-question").evaluate_all("buttons => buttons.forEach(b => b.click())")


def swipe(page, start, end):
    """Drag one finger in a straight line between two (x, y) positions."""
    session = page.context.new_cdp_session(page)
    for index in range(SWIPE_MOVE_COUNT + 1):
        fraction = index / SWIPE_MOVE_COUNT
        x = start[0] + (end[0] - start[0]) * fraction
        y = start[1] + (end[1] - start[1]) * fraction
        event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", event)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def measure_gzipped_bytes(page):
    """Return the compressed size of the page and of every resource that it loaded."""
    urls = page.evaluate(
        "performance.getEntriesByType('resource')"
        ".filter(entry => entry.responseStatus === 200).map(entry => entry.name)"
    )
    return sum(len(gzip.compress(urlopen(url).read(), GZIP_LEVEL)) for url in {page.url, *urls})


def extract_printed_pages(page, **options):
    """Return the text of each sheet that the browser would print."""
    if not shutil.which("pdftotext"):
        pytest.skip("requires pdftotext")
    margin = dict.fromkeys(["top", "bottom", "left", "right"], "1cm")
    pdf = page.pdf(margin=margin, **options)
    text = subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()
    return [" ".join(sheet.split()) for sheet in text.split("\f")[:-1]]
