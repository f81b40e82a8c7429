"""Collect the licences of everything that the site distributes into `_static/licences.txt`."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from .wheel import PROJECT_ROOT

LICENCES_FILENAME = "licences.txt"
# The Python distributions whose scripts, style sheets or images are copied into the site.
BUNDLED_DISTRIBUTIONS = [
    "sphinx",
    "pydata-sphinx-theme",
    "myst-nb",
    "pygments",
    "sphinx-book-theme",
    "sphinx-proof",
    "sphinx-exercise",
    "sphinx-copybutton",
    "sphinx-togglebutton",
    "sphinx-design",
    "sphinx-thebe",
]
THIRD_PARTY_NOTICES = """\
MathJax's style rules: Copyright The MathJax Consortium. Apache License 2.0, below.
MathJax's fonts: Copyright (c) 2009-2010, Design Science, Inc., with Reserved Font Names MathJax_*.
SIL Open Font License 1.1, below.
clipboard.js: Copyright Zeno Rocha. MIT licence, with the same terms as the code's above.
"""


def add_footer_link(
    app: Sphinx, pagename: str, templatename: str, context: dict[str, Any], doctree: Any
) -> None:
    url = context["pathto"](f"_static/{LICENCES_FILENAME}", resource=True)
    footer = context.get("theme_extra_footer", "")
    context["theme_extra_footer"] = f'{footer} <a href="{url}">All licences</a>.'


def write_licences(static_directory: Path) -> None:
    paths_by_title = _find_licence_files(static_directory)
    texts_by_title = {title: path.read_text("utf-8") for title, path in paths_by_title.items()}
    texts_by_title["Others"] = THIRD_PARTY_NOTICES
    for path in sorted(Path(__file__).parent.glob("licences/*")):
        texts_by_title[path.stem] = path.read_text("utf-8")

    sections = []
    for title, text in texts_by_title.items():
        underline = "=" * len(title)
        sections.append(f"{title}\n{underline}\n\n{text.strip()}\n")
    # The byte order mark tells a browser the encoding, if the server sends no charset.
    (static_directory / LICENCES_FILENAME).write_text("\n\n".join(sections), encoding="utf-8-sig")


def _find_licence_files(static_directory: Path) -> dict[str, Path]:
    """Return the licence files of the project, the distributions and the theme's scripts."""
    paths_by_title = {
        "The text": PROJECT_ROOT / "chapters/LICENSE",
        "The code": PROJECT_ROOT / "LICENSE",
    }
    for name in BUNDLED_DISTRIBUTIONS:
        for file in distribution(name).files or []:
            if file.name.startswith("LICEN") and ".dist-info" in str(file):
                paths_by_title[name] = Path(file.locate())
    for path in sorted(static_directory.glob("scripts/*.LICENSE.txt")):
        script_name = path.name.split(".")[0]
        paths_by_title[script_name] = path
    return paths_by_title
