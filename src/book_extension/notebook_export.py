"""Export a chapter as a standalone notebook, whose first cell installs its dependencies."""

import json
import posixpath
import re
import sys
from collections.abc import Mapping
from functools import cache, partial
from importlib.metadata import packages_distributions
from pathlib import Path
from urllib.parse import quote

import jupytext
import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from .plain_markdown import LinkResolver, MarkdownConverter, is_playground_anchor
from .repository import DEFAULT_BRANCH, Repository
from .wheel import WHEEL_FILENAME

IMPORTED_MODULE = re.compile(r"^\s*(?:from|import) (\w+)", re.MULTILINE)
MODULES_INSTALLED_WITH_LLOYDLAB = {"lloydlab", "numpy", "matplotlib", "ipywidgets", "IPython"}

# Neither cell installs lloydlab by name, because anyone could own that name on a package index.
INSTALL_FROM_REPOSITORY = '''\
# Installs the book's helper from the book's own repository, if it is missing.
import importlib.util

if not importlib.util.find_spec("lloydlab"):
    %pip install --quiet "git+{git_url}"'''
INSTALL_FROM_WHEEL = """\
# Installs the book's helper from the file that comes with the site, if it is missing.
import importlib.util
import os

if not importlib.util.find_spec("lloydlab"):
    if not os.path.exists("{wheel_filename}"):
        raise FileNotFoundError(
            "Download {wheel_filename} from the end of this chapter's web page, "
            "put it beside this notebook, and run this cell again."
        )
    %pip install --quiet ./{wheel_filename}"""


def get_notebook_path(docname: str) -> str:
    """Return the notebook's path within the site, which the theme's download button also uses."""
    return f"_sources/{docname}.ipynb"


def export_notebook(app: Sphinx, docname: str, repository: Repository | None) -> NotebookNode:
    """Write the document's standalone notebook to the output directory, and return it."""
    section_number = app.env.toc_secnumbers.get(docname, {}).get("", ())
    notebook = create_standalone_notebook(
        source_path=Path(app.env.doc2path(docname)),
        number_prefix="".join(f"{number}." for number in section_number),
        resolve_link=partial(_resolve_link, app.config.html_baseurl, repository, docname),
        repository=repository,
    )
    notebook_json = nbformat.writes(notebook)
    output_path = Path(app.outdir, get_notebook_path(docname))
    output_path.parent.mkdir(parents=True, exist_ok=True)
    output_path.write_text(notebook_json, encoding="utf-8")
    # A file: page can load a script but cannot download a file. See static/notebook_download.js.
    script = f"document.currentScript.dataset.notebook = {json.dumps(notebook_json)};"
    output_path.with_suffix(".ipynb.js").write_text(script, encoding="utf-8")
    return notebook


def create_standalone_notebook(
    source_path: Path, number_prefix: str, resolve_link: LinkResolver, repository: Repository | None
) -> NotebookNode:
    """Convert a chapter to a notebook with plain Markdown and an install cell.

    It has no outputs, because the build's outputs contain every frame and no widgets.

    Args:
        source_path: The chapter's MyST file.
        number_prefix: The start of each theorem's and exercise's number, such as "3.".
        resolve_link: Returns the URL for a link to another chapter.
        repository: Where to install lloydlab from. If None, the site's wheel is used.
    """
    notebook = jupytext.read(source_path)
    notebook.metadata.pop("jupytext", None)
    converter = MarkdownConverter(number_prefix, resolve_link)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = converter.convert_cell(cell.source)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    if code:
        install_cell = nbformat.v4.new_code_cell(_format_install_cell(code, repository))
        notebook.cells.insert(0, install_cell)
    return notebook


def _resolve_link(
    base_url: str, repository: Repository | None, source_docname: str, page: str, anchor: str
) -> str | None:
    """Return the URL of `page` on the site, else of its source in the repository, else None."""
    target_docname = posixpath.join(posixpath.dirname(source_docname), page)
    if base_url:
        return f"{base_url.rstrip('/')}/{target_docname}.html{anchor}"
    if repository and not is_playground_anchor(anchor):
        return f"{repository.url}/blob/{quote(repository.branch)}/{target_docname}.md{anchor}"
    return None


def _format_install_cell(code: str, repository: Repository | None) -> str:
    """Return the source of a cell that installs lloydlab and whatever else `code` imports."""
    if repository is None:
        source = INSTALL_FROM_WHEEL.format(wheel_filename=WHEEL_FILENAME)
    elif repository.branch == DEFAULT_BRANCH:
        source = INSTALL_FROM_REPOSITORY.format(git_url=repository.url)
    else:
        source = INSTALL_FROM_REPOSITORY.format(git_url=f"{repository.url}@{repository.branch}")
    distributions = _find_extra_distributions(code)
    if distributions:
        source += f"\n%pip install --quiet {' '.join(distributions)}"
    return source


def _find_extra_distributions(code: str) -> list[str]:
    """Return pip's names for the third-party modules that `code` imports and lloydlab lacks."""
    imported_modules = set(IMPORTED_MODULE.findall(code))
    distributions = set()
    for module in imported_modules - sys.stdlib_module_names - MODULES_INSTALLED_WITH_LLOYDLAB:
        providers = _get_distributions_by_module().get(module)
        if providers:
            distributions.add(providers[0])
    return sorted(distributions)


@cache
def _get_distributions_by_module() -> Mapping[str, list[str]]:
    return packages_distributions()
