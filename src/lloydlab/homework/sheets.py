"""Write one problem sheet or a class set, with the answers in separate files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..practice.text_validation import validate_text
from ..validation.arguments import validate_integer
from .atomic_write import OutputFile, write_directory_atomically, write_files_atomically
from .csv_export import render_answers_csv
from .html_export import SheetHeader, render_key_html, render_sheets_html
from .moodle_export import render_moodle_xml
from .versions import generate_versions, resolve_seed

MAX_VERSIONS = 2_000
DEFAULT_TITLE = "K-means: problem sheet"
# Calculations, for practice.
DEFAULT_SHEET_KINDS = ("fact-1", "round", "gains", "fixed-point", "counting", "rectangle", "plane")
# Questions on the proof, for assessment: the site cannot solve most of them.
DEFAULT_CLASS_SET_KINDS = ("penalty", "table", "change", "threshold", "mend")


def write_sheet(
    sheet: str | Path,
    key: str | Path,
    *,
    seed: int | None = None,
    kinds: Sequence[Any] = DEFAULT_SHEET_KINDS,
    each: int = 1,
    title: str = DEFAULT_TITLE,
    course: str | None = "",
    due: Any = "",
    instructions: str | None = "",
    overwrite: bool = False,
) -> None:
    """Write a problem sheet and a separate answer key. Open each in a browser to print it.

    Args:
        sheet: The path of the ``.html`` file for students. It contains neither the answers nor
            the seed.
        key: The path of the ``.html`` file with the answers, the worked solutions and the seed.
            Only its owner can read it.
        seed: A non-negative integer. With one version of lloydlab, the same seed gives the same
            sheet. The default is an unpredictable random seed.
        kinds: The kinds of problem, in order. ``"fact-1"``, ``"round"``, ``"gains"``,
            ``"fixed-point"``, ``"counting"``, ``"rectangle"`` and ``"plane"`` are calculations.
            ``"penalty"``, ``"table"``, ``"change"``, ``"threshold"``, ``"mend"``, ``"justify"``,
            ``"flaw"``, ``"order"`` and ``"write"`` are on the proof. A kind can also be your own
            :class:`~lloydlab.practice.Problem`, or a function that takes a ``random.Random`` and
            returns one.
        each: The number of problems of each kind, from 1 to 12. A fixed problem appears once.
        title: The heading, as plain text.
        course: A line under the heading, as plain text, or None.
        due: The due date, as text or a ``datetime.date``, or None.
        instructions: A paragraph above the questions, or None. It may contain TeX between dollar
            signs.
        overwrite: Whether to replace existing files. Both are replaced, or neither is.

    Raises:
        ValueError: If `sheet` and `key` are the same file or do not end in ``.html``; if `seed`,
            `kinds` or `each` is invalid; if a kind has fewer than `each` distinct problems; if a
            text contains a control character; or if some TeX cannot be parsed.
        TypeError: If a function in `kinds` does not return a problem, or a text has the wrong type.
        FileExistsError: If either file exists and `overwrite` is false. Neither is written.
        FileNotFoundError: If the parent directory of either file does not exist.
        IsADirectoryError: If either path is a directory.
    """
    sheet_path = Path(sheet).expanduser()
    key_path = Path(key).expanduser()
    _check_distinct_paths(sheet_path, key_path)
    _check_html_path(sheet_path, "sheet", overwrite)
    _check_html_path(key_path, "key", overwrite)
    header = _validate_header(title, course, due, instructions)

    seed = resolve_seed(seed)
    versions = generate_versions(1, seed, kinds, each)
    file_by_path = {
        key_path: OutputFile(render_key_html(header.title, seed, versions), is_private=True),
        sheet_path: OutputFile(render_sheets_html(header, versions), is_private=False),
    }
    write_files_atomically(file_by_path)


def write_class_set(
    folder: str | Path,
    count: int,
    *,
    seed: int | None = None,
    kinds: Sequence[Any] = DEFAULT_CLASS_SET_KINDS,
    each: int = 1,
    title: str = DEFAULT_TITLE,
    course: str | None = "",
    due: Any = "",
    instructions: str | None = "",
) -> None:
    """Create a directory with `count` versions of a problem sheet, and their answers.

    ``sheets.html`` starts each version on a new page, ``key.html`` has the worked solutions and
    the seed, ``answers.csv`` has the answers by version code, and ``moodle.xml`` has the same
    problems for Moodle to set and grade. Only their owner can read the last three. If an error
    occurs, nothing is created.

    Args:
        folder: The path of the output directory, which must not exist.
        count: The number of versions, from 1 to 2,000.
        seed: A non-negative integer. With one version of lloydlab, the same seed gives the same
            set. The default is an unpredictable random seed.
        kinds: The kinds of problem, as in :func:`write_sheet`. The default is five on the proof.
        each: The number of problems of each kind, from 1 to 12. A fixed problem appears once.
        title: The heading, as plain text. It also names the category in Moodle.
        course: A line under the heading, as plain text, or None.
        due: The due date, as text or a ``datetime.date``, or None.
        instructions: A paragraph above the questions, and above each question in Moodle, or None.
            It may contain TeX between dollar signs.

    Raises:
        ValueError: If `count`, `seed`, `kinds` or `each` is invalid; if a kind has fewer than
            `each` distinct problems; if a text contains a control character; or if some TeX cannot
            be parsed.
        TypeError: If a function in `kinds` does not return a problem, or a text has the wrong type.
        FileExistsError: If `folder` exists.
        FileNotFoundError: If the parent directory of `folder` does not exist.
    """
    output_directory = Path(folder).expanduser()
    if output_directory.exists():
        raise FileExistsError(
            f"`folder` already exists: expected the path of a new directory, got {output_directory}"
        )
    _check_parent_directory(output_directory, "folder")
    version_count = validate_integer(count, "count", 1, MAX_VERSIONS)
    header = _validate_header(title, course, due, instructions)

    seed = resolve_seed(seed)
    versions = generate_versions(version_count, seed, kinds, each)
    moodle_xml = render_moodle_xml(header.title, header.instructions, versions)
    file_by_name = {
        "sheets.html": OutputFile(render_sheets_html(header, versions), is_private=False),
        "key.html": OutputFile(render_key_html(header.title, seed, versions), is_private=True),
        "moodle.xml": OutputFile(moodle_xml, is_private=True),
        "answers.csv": OutputFile(render_answers_csv(versions), is_private=True),
    }
    write_directory_atomically(output_directory, file_by_name)


def _validate_header(title: Any, course: Any, due: Any, instructions: Any) -> SheetHeader:
    return SheetHeader(
        title=validate_text(title, "title"),
        course=_validate_optional_text(course, "course"),
        due=_validate_optional_text(due, "due"),
        instructions=_validate_optional_text(instructions, "instructions"),
    )


def _validate_optional_text(value: Any, name: str) -> str:
    return "" if value is None else validate_text(value, name)


def _check_distinct_paths(sheet_path: Path, key_path: Path) -> None:
    # On a case-insensitive file system, paths that differ only in case are the same file.
    if str(sheet_path.resolve()).lower() == str(key_path.resolve()).lower():
        raise ValueError(
            f"`sheet` and `key` must be different files, got {sheet_path} and {key_path}"
        )


def _check_html_path(path: Path, parameter_name: str, overwrite: bool) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"`{parameter_name}` must end in .html, got {path}; "
            "a browser can print that file or save it as PDF"
        )
    _check_parent_directory(path, parameter_name)
    if path.is_dir():
        raise IsADirectoryError(f"`{parameter_name}` must be a file, got the directory {path}")
    if path.exists() and not overwrite:
        raise FileExistsError(
            f"`{parameter_name}` already exists: {path}; choose another path or pass overwrite=True"
        )


def _check_parent_directory(path: Path, parameter_name: str) -> None:
    if not path.parent.is_dir():
        raise FileNotFoundError(
            f"the parent directory of `{parameter_name}` does not exist: {path.parent}"
        )
