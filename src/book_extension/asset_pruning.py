"""Remove duplicate and unused scripts, style sheets and static files from the site."""

import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from lloydlab.display.assets import deduplicate_assets

# Globs within `_static`. icons.css replaces Font Awesome, and search.js replaces Sphinx's search.
UNUSED_STATIC_PATTERNS = [
    "vendor/fontawesome",
    "scripts/fontawesome.js",
    "searchtools.js",
    "locales",
    "**/*.map",
]
# myst-nb puts this on "Show the code", where it overrides the visible text as the accessible name.
TOGGLE_ARIA_LABEL = ' aria-label="Toggle hidden content"'


def relocate_sphinx_search_index(app: Sphinx) -> None:
    """Keep searchindex.js out of the site. No page reads it, but an incremental build does."""
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.searchindex_filename = str(Path(app.doctreedir, "searchindex.js"))


def prune_page_assets(
    app: Sphinx, pagename: str, templatename: str, context: dict[str, Any], doctree: Any
) -> None:
    """Deduplicate the page's inline assets, and remove Thebe's assets and TOGGLE_ARIA_LABEL."""
    if "body" in context:
        context["body"] = deduplicate_assets(context["body"]).replace(TOGGLE_ARIA_LABEL, "")
    # The book does not use Thebe, whose configuration script throws an error.
    for assets in (context["script_files"], context["css_files"]):
        assets[:] = [asset for asset in assets if not _is_thebe_asset(asset)]


def remove_unused_static_files(static_directory: Path) -> None:
    for pattern in UNUSED_STATIC_PATTERNS:
        for path in list(static_directory.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _is_thebe_asset(asset: Any) -> bool:
    inline_source = asset.attributes.get("body", "")
    return "thebe" in f"{asset.filename} {inline_source}".lower()
