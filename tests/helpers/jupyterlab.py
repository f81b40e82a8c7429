"""A real JupyterLab on loopback, and commands to drive it from a browser page."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import time
from pathlib import Path

SERVER_TIMEOUT_SECONDS = 60
POLL_INTERVAL_SECONDS = 0.2
KERNEL_TIMEOUT_MS = 90_000


@contextlib.contextmanager
def start_jupyterlab(root_directory, home_directory, python=sys.executable):
    """Serve `root_directory`, with all settings in `home_directory`.

    Yields a function that takes a path, such as "lab/tree/a.md", and returns its URL.
    """
    settings_directory = Path(home_directory, "settings", "@jupyterlab", "notebook-extension")
    settings_directory.mkdir(parents=True)
    # Keep every cell in the DOM, so that tests can find those outside the viewport.
    (settings_directory / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    token = secrets.token_hex(16)
    runtime_directory = Path(home_directory, "runtime")
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "PATH": f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}",
        "JUPYTER_CONFIG_DIR": str(Path(home_directory, "config")),
        "JUPYTER_RUNTIME_DIR": str(runtime_directory),
        "JUPYTERLAB_SETTINGS_DIR": str(Path(home_directory, "settings")),
        "JUPYTERLAB_WORKSPACES_DIR": str(Path(home_directory, "workspaces")),
    }
    command = [
        *(python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    log_path = Path(home_directory, "log")
    with log_path.open("w") as log:
        server = subprocess.Popen(
            command, cwd=root_directory, env=environment, stdout=log, stderr=log
        )
    try:
        wait_for_server(server, log_path)
        server_info_path = next(runtime_directory.glob("jpserver-*.json"))
        port = json.loads(server_info_path.read_text())["port"]
        yield lambda path: f"http://127.0.0.1:{port}/{path}?token={token}&reset"
    finally:
        server.terminate()
        server.wait(SERVER_TIMEOUT_SECONDS)


def wait_for_server(server, log_path):
    deadline = time.monotonic() + SERVER_TIMEOUT_SECONDS
    while "is running at" not in log_path.read_text():
        assert server.poll() is None, log_path.read_text()
        assert time.monotonic() < deadline, log_path.read_text()
        time.sleep(POLL_INTERVAL_SECONDS)


def run_lab_command(page, name, **arguments):
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
    page.evaluate(script, [name, arguments])


def open_notebook(page, url):
    page.goto(url)
    page.wait_for_function(
        """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status
                 === "idle" && jupyterapp.commands.isEnabled("notebook:run-all-cells")""",
        timeout=KERNEL_TIMEOUT_MS,
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def open_and_run_notebook(page, url):
    open_notebook(page, url)
    run_lab_command(page, "notebook:run-all-cells")


def shut_down_kernels(page):
    page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")


def close_notebook(page):
    shut_down_kernels(page)
    page.context.close()
