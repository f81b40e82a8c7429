"""Record the content entries that each chapter reads, and find the chapters with outdated ones."""

import json
import os
from importlib import import_module
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from lloydlab.practice.content.toml_table import ContentError
from lloydlab.practice.content.tracking import LOG_PATH_VARIABLE, TRACKED_MAPPINGS

CONTENT_MODULE_NAMES = ("logic", "proofs", "recall")
METADATA_KEY = "content_reads"


class InvalidContentError(SphinxError):
    category = "Invalid content file"


def load_content(app: Sphinx) -> None:
    """Fill `TRACKED_MAPPINGS`. An error at this stage does not discard Sphinx's cache."""
    try:
        for module_name in CONTENT_MODULE_NAMES:
            import_module(f"lloydlab.practice.content.{module_name}")
    except ContentError as error:
        raise InvalidContentError(str(error)) from None


def get_tracked_paths() -> set[Path]:
    return {mapping.path.resolve() for mapping in TRACKED_MAPPINGS.values()}


def create_logs(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Create an empty log for each page that is about to be read."""
    for docname in docnames:
        log_path = _get_log_path(app, docname)
        log_path.parent.mkdir(parents=True, exist_ok=True)
        log_path.write_bytes(b"")


def get_log_environment(app: Sphinx, docname: str) -> dict[str, str]:
    """Return the environment variable that directs a kernel to the page's log."""
    return {LOG_PATH_VARIABLE: str(_get_log_path(app, docname))}


def select_log(app: Sphinx, docname: str, source: list[str]) -> None:
    """Direct any kernel that myst-nb starts to the page's log."""
    os.environ.update(get_log_environment(app, docname))


def collect_log(app: Sphinx, doctree: nodes.document) -> None:
    """Store the log in the page's metadata, which Sphinx keeps between builds."""
    docname = app.env.docname
    lines = _get_log_path(app, docname).read_text(encoding="utf-8").splitlines()
    app.env.metadata[docname][METADATA_KEY] = [json.loads(line) for line in lines]


def has_outdated_content(env: BuildEnvironment, docname: str) -> bool:
    """Return whether any entry that the page read has changed since it was executed."""
    for name, key, digest in env.metadata[docname][METADATA_KEY]:
        if TRACKED_MAPPINGS[name].compute_digest(key) != digest:
            return True
    return False


def _get_log_path(app: Sphinx, docname: str) -> Path:
    return Path(app.doctreedir, f"{docname}.content.jsonl")
