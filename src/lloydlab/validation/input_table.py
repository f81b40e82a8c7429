"""Convert an array, list or DataFrame to numbers, and locate any cell that is not one."""

import math
from decimal import Decimal
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np

from ..arrays import Array
from .text_cells import get_error_hint, is_numeric_text

MAX_SAFE_INTEGER = 2**53  # float64 represents every integer up to this magnitude
NUMERIC_TYPES = (Real, Decimal, np.bool_)
# How None, pandas.NA, pandas.NaT and numpy.ma.masked print. This avoids importing pandas.
MISSING_VALUE_TEXTS = ("None", "<NA>", "NaT", "--")


class InputTable:
    """A user's table, with the row and column names that error messages require.

    Args:
        table: An array, a nested list, a DataFrame or a Series. A flat one is a single column.
        name: The parameter's name, for error messages.

    Attributes:
        values: The cells, shape (row count, column count). They may not all be numbers yet.
        columns: A DataFrame's column names, otherwise None.
        index: A pandas object's row names, otherwise None.

    Raises:
        ValueError: If `table` is ragged, empty, complex, or has more than two dimensions.
    """

    def __init__(self, table: Any, name: str) -> None:
        self.name = name
        self.columns = list(map(str, table.columns)) if hasattr(table, "columns") else None
        self.index = table.index if hasattr(table, "iloc") else None
        values = self._convert_without_loss(_fill_masked_with_nan(table))
        if values.ndim not in (1, 2):
            actual = f"shape {values.shape}" if values.ndim else f"a {type(table).__name__}"
            raise ValueError(f"`{name}` must be a list of numbers or a table of rows, not {actual}")
        if values.size == 0:
            raise ValueError(
                f"`{name}` is empty: expected at least one row and one column, "
                f"got shape {values.shape}"
            )
        if values.dtype.kind not in "biufO":  # bool, integer, float or object
            raise ValueError(f"`{name}` must hold real numbers, not {values.dtype}")
        self.values = values.reshape(len(values), -1)
        self._check_separator()

    def describe_cell(self, row: Any, column: Any) -> str:
        """Return a location such as "row 1 (index 9), column 'b'"."""
        row_text = f"row {row}"
        if self.index is not None and str(self.index[row]) != str(row):
            row_text += f" (index {self.index[row]})"
        column_text = repr(self.columns[column]) if self.columns else column
        return f"{row_text}, column {column_text}"

    def to_array(self, exact: bool) -> Array:
        """Return a new array of the values: float64, or objects where float64 would round them.

        Raises:
            ValueError: If a cell is missing, infinite or not a number, or, unless `exact`, is an
                integer that float64 cannot represent.
        """
        values = self.values
        if values.dtype == object:
            self._check_no_text()
            self._check_real_numbers()
        if exact and values.dtype.kind != "f":
            return values.astype(object)
        try:
            with np.errstate(over="ignore"):
                floats = np.array(values, dtype=float, order="C")
        except OverflowError:
            raise ValueError(f"`{self.name}` holds a number that overflows float64") from None
        if not np.isfinite(floats).all():
            row, column = np.argwhere(~np.isfinite(floats))[0]
            raise self._create_missing_value_error(row, column)
        if values.dtype.kind in "iuO":
            self._check_integers_preserved(floats)
        if values.dtype == object and _has_exact_number_type(values):
            return values.copy()
        return floats

    def _convert_without_loss(self, table: Any) -> Array:
        """Convert to an array, of objects if a common dtype would change any cell."""
        try:
            values = np.asarray(table)
        except ValueError:
            raise ValueError(f"`{self.name}` is ragged: {_describe_ragged_row(table)}") from None
        became_text = values.dtype.kind in "US"
        became_float = values.dtype.kind == "f" and not isinstance(table, np.ndarray)
        if became_text or (became_float and (abs(values) >= MAX_SAFE_INTEGER).any()):
            if self.index is not None:
                table = table.astype(object)
            return np.asarray(table, object)
        return values

    def _check_separator(self) -> None:
        """Reject a file with semicolons or tabs that pandas has split at its decimal commas.

        pandas then makes the front of each row the index, and the rest can pass for numbers.
        """
        if self.columns is None or self.index is None or len(self.columns) != 1:
            return
        (heading,) = self.columns
        for separator in ";\t":
            if separator in heading and separator in str(self.index[0]):
                raise ValueError(
                    f"`{self.name}`: the only column is {heading!r}. {get_error_hint(separator)}"
                )

    def _check_no_text(self) -> None:
        for column, cells in enumerate(self.values.T):
            text_rows = [row for row, cell in enumerate(cells) if isinstance(cell, str)]
            if not text_rows:
                continue
            # One non-numeric cell makes pandas read its whole column as text, so report that cell.
            non_numeric_rows = (row for row in text_rows if not is_numeric_text(cells[row]))
            row = next(non_numeric_rows, text_rows[0])
            raise ValueError(
                f"`{self.name}`: {self.describe_cell(row, column)} holds text, {cells[row]!r}. "
                + get_error_hint(cells[row])
            )

    def _check_real_numbers(self) -> None:
        for (row, column), cell in np.ndenumerate(self.values):
            if np.ndim(cell):
                raise ValueError(f"`{self.name}` is ragged: row {row} holds a list, not a number")
            if isinstance(cell, NUMERIC_TYPES):
                if not isinstance(cell, Rational) and not math.isfinite(cell):
                    raise self._create_missing_value_error(row, column)
            elif str(cell) in MISSING_VALUE_TEXTS:
                raise self._create_missing_value_error(row, column)
            else:
                location = self.describe_cell(row, column)
                raise ValueError(f"`{self.name}`: {location} holds {cell!r}, not a real number")

    def _check_integers_preserved(self, floats: Array) -> None:
        for row, column in np.argwhere(np.abs(floats) >= MAX_SAFE_INTEGER):
            value = self.values[row, column]
            if isinstance(value, Integral) and int(value) != int(floats[row, column]):
                raise ValueError(
                    f"`{self.name}`: {value} at {self.describe_cell(row, column)} has more digits "
                    "than float64 holds; subtract an offset, convert to float, or use exact=True"
                )

    def _create_missing_value_error(self, row: Any, column: Any) -> ValueError:
        return ValueError(
            f"`{self.name}`: {self.describe_cell(row, column)} is {self.values[row, column]}, "
            "a missing (NaN) or infinite value; remove that row or fill it in"
        )


def _has_exact_number_type(values: Array) -> bool:
    """Return whether any cell has a type, such as Fraction or Decimal, that float64 would round."""
    cell_types = set(map(type, values.flat))
    return not all(issubclass(cell_type, float | Integral | np.generic) for cell_type in cell_types)


def _fill_masked_with_nan(table: Any) -> Any:
    """Replace masked values with NaN, since np.asarray would expose the data under the mask."""
    if isinstance(table, np.ma.MaskedArray) and np.ma.is_masked(table):
        return np.ma.filled(table.astype(float), np.nan)
    if isinstance(table, list | tuple) and any(map(np.ma.isMaskedArray, table)):
        return list(map(_fill_masked_with_nan, table))
    return table


def _describe_ragged_row(rows: Any) -> str:
    shapes = [np.asarray(row, dtype=object).shape for row in rows]
    for index, shape in enumerate(shapes):
        if shape != shapes[0]:
            return f"row {index} has shape {shape}, but row 0 has shape {shapes[0]}"
    return "a row holds a list where a number is expected"
