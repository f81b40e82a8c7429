"""Write and read a site's service worker without running Sphinx."""

import json
import re
from types import SimpleNamespace

from book_extension.service_worker import write_offline_files

from .book import PAGES


def regenerate_worker(site_directory):
    """Write worker.js for the current files of `site_directory`, as the end of a build does."""
    app = SimpleNamespace(
        outdir=site_directory,
        builder=SimpleNamespace(get_target_uri=lambda docname: f"{docname}.html"),
        config=SimpleNamespace(html_title="Book", root_doc="chapters/index"),
        env=SimpleNamespace(found_docs=[f"chapters/{name}" for name in PAGES]),
    )
    write_offline_files(app)


def read_precache_hashes(site_directory):
    """Return the hash of each file that the site's worker precaches, by relative path."""
    source = (site_directory / "worker.js").read_text("utf-8")
    return json.loads(re.search("const PRECACHE_HASHES = (.*);", source)[1])
