"""Report each failed cell at the end of the build, with its page, its source and its error."""

import re

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.console import strip_escape_sequences

logger = logging.getLogger(__name__)

# The frames of nbclient itself, which precede its message about the cell.
NBCLIENT_FRAMES = re.compile(r"\A.*?^nbclient\.exceptions\.\w+: ", re.DOTALL | re.MULTILINE)


def suppress_default_warnings(app: Sphinx, config: Config) -> None:
    """myst-nb's warnings name only a log file, and -W would stop at them before the report."""
    config.suppress_warnings = [*config.suppress_warnings, "mystnb.exec"]


def find_cell_errors(env: BuildEnvironment) -> dict[str, str]:
    """Return myst-nb's traceback for each page that has a failed cell, by docname."""
    tracebacks = {}
    for docname, metadata in getattr(env, "nb_metadata", {}).items():
        traceback = metadata.get("exec_data", {}).get("traceback")
        if traceback:
            tracebacks[docname] = traceback
    return tracebacks


def report_cell_errors(app: Sphinx, exception: Exception | None) -> None:
    """Log the errors and set a failing exit status.

    myst-nb's `raise_on_error` would make Sphinx discard its cache, and so execute every page again.
    """
    for docname, traceback in find_cell_errors(app.env).items():
        message = NBCLIENT_FRAMES.sub("", strip_escape_sequences(traceback))
        logger.error("%s", message.strip(), location=docname)
        app.statuscode = 1
