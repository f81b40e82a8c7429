"""Read and write the saved work of a page in the browser."""

import json

STORAGE_KEY = "lloydlab:1:/html/"
# Writes ever shorter values, until not one more character fits.
FILL_STORAGE = """() => {
  for (let length = 2 ** 22; length >= 1; length /= 2) {
    try {
      localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(length));
    } catch {}
  }
}"""


def read_saved_work(page):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", STORAGE_KEY))


def write_storage_item(page, key, value):
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, value])


def navigate_to_chapter(page, chapter, fragment=""):
    directory_url = page.url.rsplit("/", 1)[0]
    page.goto(f"{directory_url}/{chapter}.html{fragment}")


def open_second_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def wait_for_storage_sync(tabs):
    """Wait until every tab sees the same storage. A person cannot switch tabs faster than this."""
    first_tab, *other_tabs = tabs
    expected = first_tab.evaluate("key => localStorage.getItem(key)", STORAGE_KEY)
    for tab in other_tabs:
        script = "([key, expected]) => localStorage.getItem(key) === expected"
        tab.wait_for_function(script, arg=[STORAGE_KEY, expected])


def export_work(container):
    """Press the export button in `container`, and return the path of the file."""
    with container.page.expect_download() as download:
        container.get_by_role("button", name="Export my work").click()
    return download.value.path()
