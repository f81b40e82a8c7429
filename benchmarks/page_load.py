"""Page load time on a slow phone, compared with a stock Jupyter Book, and page size."""

import json
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from helpers.book import PAGES, ROOT, SITE, read_page_source
from helpers.browser import (
    create_page,
    launch_chromium,
    measure_gzipped_bytes,
    wait_for_fonts,
)
from helpers.server import serve_directory

from .builds import run_jupyter_book
from .timing import format_speedup

MEASURED_PAGES = ["sandwich", "fact-1", "index", "playground"]
VISIT_COUNT = 3
SAVED_WORK_PATH = ROOT / "tests/fixtures/saved-work-1.json"
PHONE_WIDTH = 360
# These approximate Lighthouse's mobile preset. Latency is in ms, and throughput in bytes a second.
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 100_000,
}
CPU_SLOWDOWN = 4
LOAD_TIMEOUT_MS = 90_000
LAYOUT_SETTLE_MS = 1000

# Sets `layoutShift`, and `loadTimes`: the seconds to the first paint and to readable maths.
# Maths is readable once the page has painted, a formula is typeset and its font has loaded.
OBSERVE_PAGE_LOAD = """
window.layoutShift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) window.layoutShift += entry.value;
}).observe({type: "layout-shift", buffered: true});

window.loadTimes = new Promise((resolve) => {
  const pollIntervalMs = 20;
  const isLoadedMathFont = (font) => font.family.includes("MJXTEX-I") && font.status === "loaded";
  const timer = setInterval(() => {
    const firstPaint = performance.getEntriesByName("first-contentful-paint")[0];
    const isMathReadable =
      document.querySelector("mjx-math") && [...document.fonts].some(isLoadedMathFont);
    if (!firstPaint || !isMathReadable) return;
    clearInterval(timer);
    resolve([firstPaint.startTime / 1000, performance.now() / 1000]);
  }, pollIntervalMs);
});
"""


class LoadMetrics(NamedTuple):
    first_paint_seconds: float
    readable_math_seconds: float
    layout_shift: float
    gzipped_kilobytes: float


def benchmark_page_load():
    yield "page", "first paint, s", "maths readable, s", "sooner", "layout shift", "KB, gzipped"
    with launch_chromium() as browser, tempfile.TemporaryDirectory() as directory:
        stock_site = _build_stock_site(Path(directory), "sandwich")
        baseline = _measure_median_load(browser, stock_site, "page.html")
        yield _format_row("stock, with chapter 3's text", baseline, baseline)
        for name in MEASURED_PAGES:
            metrics = _measure_median_load(browser, SITE, f"chapters/{name}.html")
            yield _format_row(name, metrics, baseline)


def benchmark_layout_shift():
    """Load every page once as a new reader, and once with the sample of saved work."""
    yield "page", "layout shift, first visit", "with saved work"
    saved_work = SAVED_WORK_PATH.read_text(encoding="utf-8")
    with launch_chromium() as browser, serve_directory(SITE, compressed=True) as site_url:
        storage_key = f"lloydlab:1:{urlsplit(site_url).path}/"
        restore_script = f"localStorage.setItem(...{json.dumps([storage_key, saved_work])})"
        for name in PAGES:
            shifts = []
            for init_script in "", restore_script:
                page = _open_throttled(browser, f"{site_url}/chapters/{name}.html", init_script)
                wait_for_fonts(page)
                page.wait_for_timeout(LAYOUT_SETTLE_MS)
                shifts.append(f"{page.evaluate('layoutShift'):.3f}")
                page.context.close()
            yield name, *shifts


def benchmark_page_size():
    yield "what", "size"
    bytes_by_page = {}
    with launch_chromium() as browser, serve_directory(SITE) as site_url:
        for name in PAGES:
            page = create_page(browser)
            page.goto(f"{site_url}/chapters/{name}.html")
            wait_for_fonts(page)
            bytes_by_page[name] = measure_gzipped_bytes(page)
    largest_page = max(bytes_by_page, key=bytes_by_page.get)
    kilobytes = round(bytes_by_page[largest_page] / 1000)
    yield f"the heaviest page ({largest_page}), gzipped", f"{kilobytes} KB"
    site_bytes = sum(path.stat().st_size for path in SITE.rglob("*") if path.is_file())
    yield "the site", f"{site_bytes / 1e6:.1f} MB"


def _format_row(label, metrics, baseline):
    return (
        label,
        f"{metrics.first_paint_seconds:.1f}",
        f"{metrics.readable_math_seconds:.1f}",
        format_speedup(baseline.readable_math_seconds, metrics.readable_math_seconds),
        f"{metrics.layout_shift:.3f}",
        f"{metrics.gzipped_kilobytes:,.0f}",
    )


def _build_stock_site(directory, name):
    """Build the chapter's prose with default settings and a local MathJax. Return the HTML root."""
    _, _front_matter, body = read_page_source(name).split("---\n", maxsplit=2)
    prose = "".join(body.split("```")[::2])  # the odd-numbered pieces are code cells
    (directory / "page.md").write_text(prose, encoding="utf-8")
    (directory / "_toc.yml").write_text("format: jb-book\nroot: page\n")
    extensions = "[sphinx-mathjax-offline, sphinx_proof, sphinx_exercise]"
    (directory / "_config.yml").write_text(f"sphinx: {{extra_extensions: {extensions}}}")
    run_jupyter_book(directory)
    return directory / "_build" / "html"


def _measure_median_load(browser, site_directory, page_path):
    with serve_directory(site_directory, compressed=True) as site_url:
        visits = [_measure_load(browser, f"{site_url}/{page_path}") for _ in range(VISIT_COUNT)]
    medians = [statistics.median(values) for values in zip(*visits, strict=True)]
    return LoadMetrics(*medians)


def _open_throttled(browser, url, init_script=""):
    """Load `url` with an empty cache, a throttled network and a throttled CPU."""
    page = create_page(browser, PHONE_WIDTH)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.add_init_script(OBSERVE_PAGE_LOAD + init_script)
    page.goto(url, timeout=LOAD_TIMEOUT_MS)
    return page


def _measure_load(browser, url):
    page = _open_throttled(browser, url)
    first_paint_seconds, readable_math_seconds = page.evaluate("loadTimes")
    page.wait_for_timeout(LAYOUT_SETTLE_MS)
    metrics = LoadMetrics(
        first_paint_seconds,
        readable_math_seconds,
        layout_shift=page.evaluate("layoutShift"),
        gzipped_kilobytes=measure_gzipped_bytes(page) / 1000,
    )
    page.context.close()
    return metrics
