"""A smoke test in Firefox and WebKit. A missing browser is skipped, unless ALL_BROWSERS is set."""

import os
import shutil
import socket
from contextlib import suppress
from glob import glob
from urllib.parse import urlsplit

import pytest
from helpers.book import get_cell_outputs
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from urllib3.exceptions import ReadTimeoutError

from lloydlab.practice.views.quiz import Quiz

DRIVER_EXECUTABLES = {"firefox": "geckodriver", "webkit": "WebKitWebDriver"}
TIMEOUT_SECONDS = 10
DRIVER_TIMEOUT_SECONDS = 40
MAX_LAUNCH_RETRIES = 5


def start_firefox(driver_path, proxy):
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.set_capability("proxy", proxy)
    return webdriver.Firefox(options=options, service=webdriver.FirefoxService(driver_path))


def start_webkit(driver_path, proxy):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[-1]
    options.add_argument("--automation")
    options.set_capability("proxy", proxy)
    return webdriver.WebKitGTK(options=options, service=webdriver.WebKitGTKService(driver_path))


def start_with_retry(start_browser, driver_path, proxy):
    """On a busy machine, WebKit's driver sometimes never answers the request for a session."""
    previous_timeout = socket.getdefaulttimeout()
    socket.setdefaulttimeout(DRIVER_TIMEOUT_SECONDS)  # selenium reads it when it connects
    try:
        for _ in range(MAX_LAUNCH_RETRIES):
            with suppress(ReadTimeoutError):
                return start_browser(driver_path, proxy)
        return start_browser(driver_path, proxy)
    finally:
        socket.setdefaulttimeout(previous_timeout)


@pytest.fixture(params=DRIVER_EXECUTABLES)
def driver(request, site):
    browser_name = request.param
    driver_path = shutil.which(DRIVER_EXECUTABLES[browser_name])
    lacks_display = browser_name == "webkit" and "DISPLAY" not in os.environ
    if not driver_path or lacks_display:
        assert "ALL_BROWSERS" not in os.environ, f"{browser_name} cannot be started"
        pytest.skip(f"requires {DRIVER_EXECUTABLES[browser_name]}")

    # With the site's server as the proxy, every external request gets an error response.
    site_host = urlsplit(site).netloc
    proxy = {
        "proxyType": "manual",
        "httpProxy": site_host,
        "sslProxy": site_host,
        "noProxy": ["127.0.0.1"],
    }
    start_browser = start_firefox if browser_name == "firefox" else start_webkit
    with start_with_retry(start_browser, driver_path, proxy) as driver:
        driver.set_window_size(1280, 800)
        yield driver


def scroll_to_element(driver, selector):
    """Scroll the first match of `selector` into view, and return it."""
    element = driver.find_element(By.CSS_SELECTOR, selector)
    script = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
    driver.execute_script(script, element)
    return element


def wait_for_text(driver, selector, expected_text):
    WebDriverWait(driver, TIMEOUT_SECONDS).until(
        lambda _: expected_text in scroll_to_element(driver, selector).text,
        message=f"expected {selector} to contain {expected_text!r}",
    )


def drag_left(driver, element):
    bounds = driver.execute_script("return arguments[0].getBoundingClientRect()", element)
    x = round(bounds["x"] + bounds["width"] / 2)
    y = round(bounds["y"] + bounds["height"] / 2)
    actions = ActionBuilder(driver)
    actions.pointer_action.move_to_location(x, y).pointer_down()
    actions.pointer_action.move_to_location(x - 40, y).move_to_location(x - 90, y).pointer_up()
    actions.perform()


def test_site_math_figures_quiz_and_playground_work(driver, site):
    driver.get(f"{site}/chapters/fact-1.html")
    assert 200 < scroll_to_element(driver, "div.math mjx-math").size["width"] < 500
    scroll_to_element(driver, ".drag-handle").send_keys(Keys.RIGHT * 3 + Keys.DOWN)
    wait_for_text(driver, ".lloydlab-figure .numbers", "penalty = 0")
    assert scroll_to_element(driver, ".panel > svg").size["height"] > 250

    scroll_to_element(driver, "#exercises summary").click()
    answer = get_cell_outputs("fact-1", Quiz)[0].problems[0].parts[0].answer
    scroll_to_element(driver, ".lloydlab-quiz input").send_keys(str(answer) + Keys.ENTER)
    wait_for_text(driver, "#exercises [role=status]", "Right.")

    driver.get(f"{site}/chapters/sandwich.html")
    scroll_to_element(driver, ".formula-controlled .blank").click()
    wait_for_text(driver, ".formula-controlled .numbers", "= 44")
    assert 40 < scroll_to_element(driver, ".formula-controlled .blank").size["height"] < 80

    state = "v=1&points=0,0;0,1;4,0;4,1&centres=2,0;2,1&step=999"
    driver.get(f"{site}/chapters/playground.html#{state}")
    wait_for_text(driver, ".solution-answer", "F = 16")
    drag_left(driver, scroll_to_element(driver, ".plot .initial-centre"))
    wait_for_text(driver, ".solution-answer", "F = 1.")
