"""Read named columns of a CSV file, and reject any layout that would give wrong numbers."""

import io
import os
import re
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .arguments import validate_choice, validate_integer
from .text_cells import AMBIGUOUS_POINT_PATTERN, parse_cell

# In order of precedence: a heading often holds a comma, seldom a semicolon, and never a tab.
SEPARATORS = "\t;,"
ONE_COLUMN_SEPARATOR = ";"  # not a comma, which would split a decimal comma
MISSING_MARKS = ("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None")
SUMMARY_LABEL_PATTERN = r"(?i)(grand )?(totals?|sum|mean|average):?"
TOTAL_RELATIVE_TOLERANCE = 1e-3  # a spreadsheet saves rounded values, but sums the unrounded ones

type DataFrame = Any  # pandas is optional, and has no type annotations


def read_columns(
    path: str | os.PathLike[str],
    columns: Sequence[Hashable],
    *,
    sep: str | None = None,
    decimal: str | None = None,
    thousands: str | None = None,
    header: int | None = 0,
    skiprows: int = 0,
    skipfooter: int = 0,
    na_values: Sequence[str | float] = (),
    encoding: str = "utf-8-sig",
) -> DataFrame:
    """Return the named columns of a CSV file as a DataFrame. Requires pandas.

    The index is the row number that a spreadsheet shows. A missing value is NaN. Any other cell
    that is not a number stays text, and `lloyd` reports it.

    Args:
        path: The file.
        columns: The headings of the columns to return.
        sep: The separator. The default is the tab, semicolon or comma in the row of headings.
        decimal: The decimal mark, "." or ",". The default is ".", unless that is ambiguous.
        thousands: The thousands separator, if there is one.
        header: None if the file has no headings. The columns are then named 0, 1, 2 and so on.
        skiprows: The number of rows above the headings.
        skipfooter: The number of rows below the data, not counting empty rows at the end.
        na_values: Marks for a missing value, besides an empty cell, NA and the like.
        encoding: The file's encoding.

    Raises:
        ValueError: If a heading is absent or repeated, a row has the wrong length, a column is
            empty or ambiguous, or the last row is a total.
    """
    if isinstance(columns, str) or len(columns) == 0 or len(set(columns)) < len(columns):
        raise ValueError(f"`columns` must be a list of distinct headings, not {columns!r}")
    if header not in (0, None):
        raise ValueError(f"`header` must be 0 or None, not {header!r}; use skiprows={header!r}")
    if isinstance(na_values, str) or not np.iterable(na_values):
        raise ValueError(f"`na_values` must be a list, such as [{na_values!r}]")
    validate_choice(decimal or ".", "decimal", [".", ","])
    if thousands == (decimal or "."):
        raise ValueError(f"`thousands` and `decimal` must differ, but both are {thousands!r}")
    skiprows = validate_integer(skiprows, "skiprows", 0)
    skipfooter = validate_integer(skipfooter, "skipfooter", 0)

    lines = _read_lines(path, encoding)
    nonempty_indices = [index for index, line in enumerate(lines) if line.strip(SEPARATORS + ' "')]
    table_indices = [index for index in nonempty_indices if index >= skiprows]
    if not table_indices:
        raise ValueError(f"{path} is empty, with skiprows={skiprows}")
    start, stop = table_indices[0], table_indices[-1] + 1 - skipfooter
    if stop - start < (1 if header is None else 2):
        raise ValueError(f"{path} has no rows of data, with skipfooter={skipfooter}")
    sep = sep or next((mark for mark in SEPARATORS if mark in lines[start]), ONE_COLUMN_SEPARATOR)
    cells = _split_cells(lines[start:stop], sep, first_row_number=start + 1)

    first_row = cells.iloc[0].dropna()
    headings = list(first_row.index if header is None else first_row)
    _check_headings(columns, headings, lines, start, sep)
    while len(headings) > 1 and headings[-1] == "":
        headings.pop()
    _check_row_lengths(cells, len(headings), sep)
    if header is not None:
        cells = cells.iloc[1:]
    texts = cells[[headings.index(name) for name in columns]].fillna("")
    texts.columns = list(columns)
    if decimal is None and sep != ",":
        _check_decimal_mark(texts)
    missing_values = {*MISSING_MARKS, *na_values}
    table = texts.map(parse_cell, decimal=decimal or ".", thousands=thousands)
    table = table.mask(texts.isin(missing_values) | table.isin(missing_values)).infer_objects()
    for name in columns:
        if table[name].isna().all():
            raise ValueError(f"column {name!r} has no values; remove it from `columns`")
    _check_no_total(table, cells, skipfooter)
    return table


def _read_lines(path: str | os.PathLike[str], encoding: str) -> list[str]:
    try:
        return Path(path).read_text(encoding=encoding).split("\n")
    except UnicodeError:
        raise ValueError(
            f"{path} is not text in the encoding {encoding!r}. Save it as CSV UTF-8, or use "
            "encoding='cp1252' for Excel's CSV and encoding='utf-16' for its Unicode Text"
        ) from None


def _split_cells(lines: list[str], sep: str, first_row_number: int) -> DataFrame:
    """Return every cell as stripped text. A row that ends early is padded with NaN."""
    import pandas as pd  # type: ignore[import-untyped]

    max_row_length = max(line.count(sep) for line in lines) + 1
    try:
        cells = pd.read_csv(
            io.StringIO("\n".join(lines) + "\n"),
            sep=sep,
            names=range(max_row_length),
            dtype=object,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            engine="python",  # the C engine pads with "", which hides a short row
        )
    except pd.errors.ParserError as error:
        raise ValueError(f"the file has a misplaced quotation mark: {error}") from None
    cells.index += first_row_number
    return cells.map(str.strip, na_action="ignore").astype(object)


def _check_headings(
    columns: Sequence[Hashable], headings: list[Any], lines: list[str], start: int, sep: str
) -> None:
    """Check that each of `columns` is in `headings` once. `start` is their index in `lines`."""
    for name in columns:
        if headings.count(name) > 1:
            raise ValueError(
                f"{headings.count(name)} columns have the heading {name!r}; rename one"
            )
        if name in headings:
            continue
        message = f"`columns`: {name!r} is not in the file, whose headings are {headings}."
        for index in range(start + 1, len(lines)):
            fields = [field.strip(' "') for field in re.split(f"[{SEPARATORS}]", lines[index])]
            if name in fields:
                raise ValueError(
                    f"{message} It is in row {index + 1}; to skip the rows above, "
                    f"use skiprows={index}"
                )
        raise ValueError(
            f"{message} Copy one exactly. If those are data, use header=None and column numbers "
            f"from 0. If the separator is not {sep!r}, set `sep`"
        )


def _check_row_lengths(cells: DataFrame, column_count: int, sep: str) -> None:
    """Reject a row whose values may have shifted to other columns."""
    has_value = cells.fillna("").to_numpy() != ""
    row_lengths = cells.notna().sum(axis=1).to_numpy()
    min_length = np.flatnonzero(has_value[0]).max(initial=0) + 1
    is_short = has_value.any(axis=1) & (row_lengths < min_length)
    # A trailing separator is harmless only if the headings or all rows of data have it too.
    data_lengths = row_lengths[1:][has_value[1:].any(axis=1)]
    max_length = max(row_lengths[0], min(data_lengths, default=0))
    is_long = has_value[:, column_count:].any(axis=1)
    is_long |= has_value.any(axis=1) & (row_lengths > max_length)
    for index in np.flatnonzero(is_short | is_long):
        if is_short[index]:
            hint = "Fill it in or, if it is a note, delete it"
        else:
            hint = f"Give each column a heading, and put quotes around a value that holds {sep!r}"
        raise ValueError(
            f"row {cells.index[index]} has length {row_lengths[index]}, expected {column_count}: "
            f"{cells.iloc[index].dropna().tolist()}. {hint}"
        )


def _check_decimal_mark(texts: DataFrame) -> None:
    """Reject a column in which every point could be a thousands separator, as in 31.505."""
    for name, column in texts.items():
        with_point = column[column.str.contains(r"\d\.\d")]
        if len(with_point) and with_point.str.fullmatch(AMBIGUOUS_POINT_PATTERN).all():
            raise ValueError(
                f"row {with_point.index[0]}, column {name!r} holds {with_point.iloc[0]!r}, which "
                "is ambiguous. Use decimal='.' if that is a decimal point, or thousands='.', "
                "decimal=',' if it separates thousands"
            )


def _check_no_total(table: DataFrame, cells: DataFrame, skipfooter: int) -> None:
    """Reject a last row of numbers that equals the column sums, or is labelled as a summary."""
    numbers = table.map(lambda cell: cell if isinstance(cell, float) else np.nan).dropna(how="all")
    if len(numbers) < 3:  # of two rows, equal ones would pass for a total
        return
    row_number = numbers.index[-1]
    last_row = numbers.iloc[-1].dropna()
    sums = numbers.iloc[:-1].sum()[last_row.index]
    labels = [text for text in cells.loc[row_number].dropna() if _is_summary_label(text)]
    if last_row.any() and np.allclose(last_row, sums, rtol=TOTAL_RELATIVE_TOLERANCE, atol=0):
        reason = "equals the column sums"
    elif labels:
        reason = f"is labelled {labels[0]!r}"
    else:
        return
    footer_length = skipfooter + table.index[-1] - row_number + 1
    raise ValueError(
        f"row {row_number}, the last row of numbers, {reason}. To leave it out, use "
        f"skipfooter={footer_length}. If it is a data point, move it up in the file"
    )


def _is_summary_label(text: str) -> bool:
    return re.fullmatch(SUMMARY_LABEL_PATTERN, text) is not None
