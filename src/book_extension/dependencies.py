"""Decide which pages an incremental build executes again, and which it writes again."""

import time
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .cell_errors import find_cell_errors
from .content_reads import get_tracked_paths, has_outdated_content
from .wheel import find_package_files

EXTENSION_MODULE_PATHS = list(Path(__file__).parent.glob("*.py"))
FORMAT_KEY = "output_format"


class RebuildPlanner:
    """Event handlers that share the state of one build."""

    def __init__(self) -> None:
        self.start_time_us = time.time_ns() // 1000
        self.is_content_only_edit = False

    def find_outdated_pages(
        self,
        app: Sphinx,
        env: BuildEnvironment,
        added: set[str],
        changed: set[str],
        removed: set[str],
    ) -> set[str]:
        """Return the pages that have a failed cell, outdated content or another output format."""
        unchanged = env.found_docs - added - changed
        if any(env.metadata[docname][FORMAT_KEY] != app.builder.format for docname in unchanged):
            return unchanged
        failed = unchanged & find_cell_errors(env).keys()
        outdated = {docname for docname in unchanged if has_outdated_content(env, docname)}
        self.is_content_only_edit = bool(outdated) and not (added or changed or removed)
        return failed | outdated

    def backdate_read_times(self, app: Sphinx, env: BuildEnvironment) -> None:
        """Sphinx stores when a read ended, and so would miss a file saved during the execution."""
        for docname, read_time_us in env.all_docs.items():
            env.all_docs[docname] = min(read_time_us, self.start_time_us)

    def find_pages_to_write(self, app: Sphinx, env: BuildEnvironment) -> set[str]:
        """Return every page, unless only content changed: pages show others' titles and numbers."""
        return set() if self.is_content_only_edit else env.found_docs


def note_dependencies(app: Sphinx, docname: str, source: list[str]) -> None:
    """Register the source files, and the chapter's data files. Content is tracked by entry."""
    package_paths = {path.resolve() for path in find_package_files()} - get_tracked_paths()
    for path in [*package_paths, *EXTENSION_MODULE_PATHS, *_find_data_files(app, docname)]:
        app.env.note_dependency(str(path))


def note_output_format(app: Sphinx, doctree: nodes.document) -> None:
    """Record the format that the cells rendered for. All builders share the stored doctrees."""
    app.env.metadata[app.env.docname][FORMAT_KEY] = app.builder.format


def _find_data_files(app: Sphinx, docname: str) -> list[Path]:
    """Return the files in the document's directory that are neither hidden nor documents."""
    directory = Path(app.env.doc2path(docname)).parent
    # Do not recurse from the project's root, which also contains the build's output.
    pattern = "*" if directory == app.srcdir else "**/*"
    data_files = []
    for path in directory.glob(pattern):
        is_hidden = any(name.startswith((".", "__")) for name in path.relative_to(directory).parts)
        if path.is_file() and path.suffix not in app.config.source_suffix and not is_hidden:
            data_files.append(path)
    return data_files
