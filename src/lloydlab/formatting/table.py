"""Tables as plain text, as HTML in a notebook, and as Markdown for the printed book."""

__lazy_modules__ = ["lloydlab.formatting.templating"]  # only HTML output requires Jinja2

from collections.abc import Iterable, Sequence, Sized
from typing import Any

from .templating import render_template
from .text import DEFAULT_SIGNIFICANT_DIGITS, escape_markdown, format_distinct

MAX_ROWS = 40  # a longer table shows its first rows, an ellipsis, and its last rows
TAIL_ROW_COUNT = 10
HEAD_ROW_COUNT = MAX_ROWS - TAIL_ROW_COUNT - 1


class Table:
    """Rows under headings, shown as a table in a notebook, on the site and in print.

    Every value is shown as plain text. Past 40 rows, the middle is left out.

    Args:
        headings: One for each column.
        rows: Each row has one value for each heading.
        caption: A line under the table.
        apart: Whether to show as many significant digits as it takes to distinguish the numbers
            in each column. The default is five.
        compared: The headings of columns whose numbers must all be distinguished from each other.

    Raises:
        ValueError: If a row does not have one value for each heading.
    """

    def __init__(
        self,
        headings: Sequence[str],
        rows: Iterable[Sequence[Any]],
        caption: str = "",
        *,
        apart: bool = False,
        compared: Sequence[str] = (),
    ) -> None:
        self.headings = [str(heading) for heading in headings]
        self.rows = list(rows)
        self.caption = caption
        self.apart = apart
        self.compared = compared
        for index, row in enumerate(self.rows):
            if not isinstance(row, Sized) or len(row) != len(self.headings):
                raise ValueError(
                    f"`rows`: row {index} is {row!r}, "
                    f"expected one value for each of {self.headings}"
                )

    def _get_visible_rows(self) -> list[Sequence[Any]]:
        if len(self.rows) <= MAX_ROWS:
            return self.rows
        ellipsis_row = ["…"] * len(self.headings)
        return [*self.rows[:HEAD_ROW_COUNT], ellipsis_row, *self.rows[-TAIL_ROW_COUNT:]]

    def _format_rows(self) -> list[Sequence[str]]:
        columns = zip(*self._get_visible_rows(), strict=True)
        named_columns = list(zip(self.headings, columns, strict=False))
        compared_values: list[Any] = []
        for heading, column in named_columns:
            if heading in self.compared:
                compared_values.extend(column)

        formatted_columns = []
        for heading, column in named_columns:
            if heading in self.compared:
                texts = format_distinct([*column, *compared_values])[: len(column)]
            elif self.apart:
                texts = format_distinct(column)
            else:
                texts = format_distinct(column, DEFAULT_SIGNIFICANT_DIGITS)
            formatted_columns.append(texts)
        return list(zip(*formatted_columns, strict=True))

    def __repr__(self) -> str:
        rows = [self.headings, *self._format_rows()] if self.rows else []
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([*lines, self.caption]).rstrip()

    def _repr_html_(self) -> str:
        html = render_template(
            "formatting/templates/table.html.jinja",
            headings=self.headings,
            rows=self._format_rows(),
            caption=self.caption,
        )
        return str(html)

    def _repr_markdown_(self) -> str:
        caption = escape_markdown(self.caption)
        if not self.rows:
            return f"\n{caption}"
        rows = [self.headings, *self._format_rows()]
        lines = ["|".join(map(escape_markdown, row)) for row in rows]
        right_alignment = "|".join(["--:"] * len(self.headings))
        lines.insert(1, right_alignment)
        table = "".join(f"|{line}|\n" for line in lines)
        return f"{table}\n{caption}"


class Tabular:
    """Base class for a result that is displayed as one or more tables."""

    def table(self) -> Table:
        """Return the result's main table."""
        raise NotImplementedError

    def tables(self) -> list[Table]:
        """Return every table to display, in order."""
        return [self.table()]

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self.tables())

    def _repr_markdown_(self) -> str:
        return "\n\n".join(table._repr_markdown_() for table in self.tables())
