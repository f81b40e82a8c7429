"""The theme's launch buttons, and the paragraph that lists the ways to run a chapter."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.config import Config

from .notebook_export import get_notebook_path
from .repository import Repository, find_repository
from .wheel import WHEEL_FILENAME

RUN_INSTRUCTIONS_MARKER = "<!-- how to run -->"


def configure_repository(app: Sphinx, config: Config) -> None:
    """Set the repository and the base URL. With no repository, disable the launch buttons."""
    theme_options = config.html_theme_options
    # YAML reads a branch such as 2027 as an integer.
    configured_url = str(theme_options.pop("repository_url", "") or "")
    configured_branch = str(theme_options.pop("repository_branch", "") or "")
    repository = find_repository(Path(app.srcdir), configured_url, configured_branch, os.environ)
    if repository:
        theme_options["repository_url"] = repository.url
        theme_options["repository_branch"] = repository.branch
    else:
        theme_options["launch_buttons"] = {}
    config.html_baseurl = config.html_baseurl or os.environ.get("BOOK_URL", "")


def get_configured_repository(config: Config) -> Repository | None:
    """Return the repository that `configure_repository` stored, if any."""
    theme_options = config.html_theme_options
    if not theme_options.get("repository_url"):
        return None
    return Repository(theme_options["repository_url"], theme_options["repository_branch"])


def correct_binder_urls(context: dict[str, Any], repository: Repository) -> None:
    """Rewrite the theme's Binder URL, which mishandles GitLab subgroups and a "/" in a branch."""
    for button in _get_launch_buttons(context):
        if button["text"] == "Binder":
            button["url"] = _build_binder_url(button["url"], repository)


def insert_run_instructions(
    app: Sphinx, pagename: str, context: dict[str, Any], repository: Repository | None
) -> None:
    """Insert the paragraph on how to run the page at its marker, or else at the page's end."""
    get_relative_url = context["pathto"]
    template_context = {
        "launch_buttons": _get_launch_buttons(context),
        "notebook_url": get_relative_url(get_notebook_path(pagename), resource=True),
        "repository": repository,
        "wheel_filename": WHEEL_FILENAME,
        "wheel_url": get_relative_url(f"_static/{WHEEL_FILENAME}", resource=True),
    }
    instructions = app.builder.templates.render("run_instructions.html.jinja", template_context)
    before, _, after = context["body"].partition(RUN_INSTRUCTIONS_MARKER)
    context["body"] = before + instructions + after


def _get_launch_buttons(context: dict[str, Any]) -> list[dict[str, Any]]:
    buttons = []
    for group in context["header_buttons"]:
        if group.get("label") == "launch-buttons":
            buttons += [button for button in group["buttons"] if "url" in button]
    return buttons


def _build_binder_url(theme_url: str, repository: Repository) -> str:
    """Return a Binder URL for `repository`, with the hub and the query of `theme_url`."""
    host, path = repository.url.removeprefix("https://").split("/", 1)
    repository_spec = f"gh/{path}" if host == "github.com" else f"gl/{quote(path, safe='')}"
    hub_url = theme_url.split("/v2/")[0]
    query = theme_url.rsplit("?", 1)[1]
    return f"{hub_url}/v2/{repository_spec}/{quote(repository.branch, safe='')}?{query}"
