"""Latency from a pointer move to the playground's repaint, which includes recomputing the run."""

from statistics import median

from helpers.book import SITE
from helpers.browser import (
    create_page,
    launch_chromium,
)
from helpers.server import serve_directory

from lloydlab import blobs, lloyd
from lloydlab.playground.link import encode_link

from .timing import format_milliseconds

PROBLEM_SIZES = [(8, 3), (200, 6), (500, 10)]  # (n, k)
LAST_STEP = 999  # the playground clamps it to the end of the run
MOVE_COUNT = 20
# The pause grows by a fraction of a display frame, so that moves fall at varied phases.
PAUSE_MS = 40
PAUSE_INCREMENT_MS = 3
GRAB_OFFSET_PX = 14  # from the top left corner of a centre's marker to its interior

# For each move of a drag, appends [seconds to the repaint, seconds in handlers] to `dragSamples`.
OBSERVE_DRAG = """() => {
  window.dragSamples = [];
  let handlerStartTime;
  addEventListener("pointermove", () => { handlerStartTime = performance.now(); }, {capture: true});
  addEventListener("pointermove", ({buttons, timeStamp}) => {
    const scriptSeconds = (performance.now() - handlerStartTime) / 1000;
    function recordSample() {
      dragSamples.push([(performance.now() - timeStamp) / 1000, scriptSeconds]);
    }
    if (buttons) requestAnimationFrame(() => setTimeout(recordSample));
  });
}"""


def benchmark_drag_latency():
    yield "points", "K", "rounds", "median, ms", "slowest, ms", "of which script, median"
    with serve_directory(SITE) as site_url, launch_chromium() as browser:
        for n, k in PROBLEM_SIZES:
            run = lloyd(blobs(n, seed=n).round(1), k, init="forgy")
            page = create_page(browser)
            page.goto(f"{site_url}/chapters/playground.html#{encode_link(run)}&step={LAST_STEP}")
            page.evaluate(OBSERVE_DRAG)
            _drag_first_centre(page)
            latencies, script_durations = zip(*page.evaluate("dragSamples"), strict=True)
            page.context.close()
            yield (
                n,
                k,
                len(run.rounds),
                format_milliseconds(median(latencies)),
                format_milliseconds(max(latencies)),
                format_milliseconds(median(script_durations)),
            )


def _drag_first_centre(page):
    """Drag the first initial centre through distinct positions on a 7 × 5 grid, 30 px apart."""
    marker_bounds = page.locator(".plot .initial-centre").first.bounding_box()
    page.mouse.move(marker_bounds["x"] + GRAB_OFFSET_PX, marker_bounds["y"] + GRAB_OFFSET_PX)
    page.mouse.down()
    plot_bounds = page.locator(".plot").bounding_box()
    for move_index in range(MOVE_COUNT):
        page.wait_for_timeout(PAUSE_MS + PAUSE_INCREMENT_MS * move_index)
        x = plot_bounds["x"] + 100 + 30 * (move_index % 7)
        y = plot_bounds["y"] + 50 + 30 * (move_index % 5)
        page.mouse.move(x, y)
