"""Offline support: write the service worker and the web app manifest."""

import hashlib
import json
import os
import re
from pathlib import Path

from sphinx.application import Sphinx

PREVIEW_FLAG = "LLOYDLAB_PREVIEW"  # the environment variable that `tasks.py preview` sets
MANIFEST_FILENAME = "manifest.json"
WORKER_FILENAME = "worker.js"
# Captures the relative URL of a resource that an HTML or CSS file loads, without its query.
RESOURCE_URL = re.compile(
    r'(?:<(?:script|img)[^>]* src="|<link[^>]* href="|url\("|@import ")([^"?#:]+)["?]'
)


def add_registration_script(app: Sphinx) -> None:
    """Make every page register the service worker, except in a preview."""
    if PREVIEW_FLAG not in os.environ:
        app.add_js_file("register_worker.js", loading_method="defer")


def write_offline_files(app: Sphinx) -> None:
    """Write the manifest and the service worker to the root of the site."""
    site_directory = Path(app.outdir).resolve()
    _write_manifest(app, site_directory)
    # A preview's worker caches nothing. It replaces any worker that a full build left at its URL.
    is_preview = PREVIEW_FLAG in os.environ
    precache_files = [] if is_preview else _find_precache_files(app, site_directory)
    _write_worker(site_directory, precache_files)


def _write_manifest(app: Sphinx, site_directory: Path) -> None:
    manifest = {
        "name": app.config.html_title,
        "start_url": app.builder.get_target_uri(app.config.root_doc),
        "scope": ".",
        "display": "standalone",  # Safari exempts a Home Screen app from deleting its storage
        "icons": [{"src": "_static/favicon.svg", "sizes": "any", "type": "image/svg+xml"}],
    }
    (site_directory / MANIFEST_FILENAME).write_text(json.dumps(manifest), encoding="utf-8")


def _write_worker(site_directory: Path, precache_files: list[Path]) -> None:
    """Write worker.js, preceded by the constant that it reads."""
    hashes_by_path = {}
    for path in precache_files:
        relative_path = path.relative_to(site_directory).as_posix()
        hashes_by_path[relative_path] = hashlib.sha256(path.read_bytes()).hexdigest()
    header = f"const PRECACHE_HASHES = {json.dumps(hashes_by_path)};\n"
    source = Path(__file__).with_name(WORKER_FILENAME).read_text(encoding="utf-8")
    (site_directory / WORKER_FILENAME).write_text(header + source, encoding="utf-8")


def _find_precache_files(app: Sphinx, site_directory: Path) -> list[Path]:
    """Return the manifest, the images, every page and the resources that the pages load."""
    paths = {site_directory / MANIFEST_FILENAME, *site_directory.glob("_images/*")}
    for pagename in ("index", "search", *app.env.found_docs):
        page_path = site_directory / f"{pagename}.html"
        paths.add(page_path)
        paths |= _find_resources(page_path)
    return sorted(path for path in paths if path.is_file())


def _find_resources(path: Path) -> set[Path]:
    """Return the files that an HTML or CSS file loads, recursively, excluding other pages."""
    if path.suffix not in (".html", ".css") or not path.is_file():
        return set()
    resource_paths = set()
    for url in RESOURCE_URL.findall(path.read_text("utf-8")):
        resource_path = (path.parent / url).resolve()
        if resource_path.suffix != ".html":
            resource_paths.add(resource_path)
            resource_paths |= _find_resources(resource_path)
    return resource_paths
