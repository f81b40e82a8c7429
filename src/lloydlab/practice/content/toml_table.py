"""Validated access to a TOML content file, with errors that name the file and the entry."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CONTENT_DIRECTORY = Path(__file__).parent
# IDs appear in CSS selectors, and JavaScript reorders object keys that look like integers.
ID_PATTERN = re.compile(r"[a-z][a-z0-9-]*")
# Any but a line feed. In double quotes, TOML reads the start of \bar or \text as one of these.
CONTROL_CHARACTER_PATTERN = re.compile(r"[\x00-\x09\x0b-\x1f]")
LINE_BREAK_PATTERN = re.compile(r" *\n[ \n]*")
MATH_DELIMITER_PATTERN = re.compile(r"(?<!\\)\$")


class ContentError(ValueError):
    """A content file is invalid."""


@dataclass(frozen=True)
class TomlTable:
    """One table of a TOML file. Each getter raises `ContentError` for a missing or invalid field.

    Attributes:
        path: The file.
        keys: The keys that lead to this table. Empty for the top level.
        fields: The table's parsed contents.
    """

    path: Path
    keys: tuple[str, ...]
    fields: dict[str, Any]

    def create_error(self, message: str) -> ContentError:
        """Prefix `message` with the file and this table's header."""
        header = f"[{'.'.join(self.keys)}]" if self.keys else "top level"
        return ContentError(f"{self.path}, {header}: {message}")

    def reject_unknown_fields(self, *allowed_names: str) -> None:
        for name in self.fields:
            if name not in allowed_names:
                raise self.create_error(
                    f"unknown field `{name}`: expected one of {list(allowed_names)}"
                )

    def get_text(self, name: str) -> str:
        """Return a non-empty string field, with each line break replaced by a space."""
        value = self._get_field(name)
        if not isinstance(value, str) or not value.strip():
            raise self.create_error(f"`{name}` must be a non-empty string, got {value!r}")
        if CONTROL_CHARACTER_PATTERN.search(value):
            raise self.create_error(
                f"`{name}` contains a control character: put TeX in single quotes, got {value!r}"
            )
        if len(MATH_DELIMITER_PATTERN.findall(value)) % 2:
            raise self.create_error(f"`{name}` has an unmatched $, got {value!r}")
        return LINE_BREAK_PATTERN.sub(" ", value.strip())

    def get_optional_list(self, name: str) -> list[Any]:
        """Return an array field, or an empty list if it is absent."""
        value = self.fields.get(name, [])
        if not isinstance(value, list):
            raise self.create_error(f"`{name}` must be an array, got {value!r}")
        return value

    def get_table(self, name: str) -> "TomlTable":
        """Return a non-empty subtable."""
        value = self._get_field(name)
        if not isinstance(value, dict) or not value:
            raise self.create_error(f"`{name}` must be a non-empty table, got {value!r}")
        return TomlTable(self.path, (*self.keys, name), value)

    def get_ids(self) -> list[str]:
        """Return this table's keys in file order, each validated as an ID."""
        for key in self.fields:
            if not ID_PATTERN.fullmatch(key):
                raise self.create_error(
                    f"invalid ID {key!r}: expected a lower-case letter, followed by lower-case "
                    "letters, digits or hyphens"
                )
        return list(self.fields)

    def get_entries(self) -> dict[str, "TomlTable"]:
        """Return every subtable by ID, in file order."""
        return {entry_id: self.get_table(entry_id) for entry_id in self.get_ids()}

    def _get_field(self, name: str) -> Any:
        if name not in self.fields:
            raise self.create_error(f"missing field `{name}`")
        return self.fields[name]


def read_toml(path: Path) -> TomlTable:
    """Parse a content file. A syntax error is reported with its line and column."""
    try:
        # Some Windows editors write a byte order mark, which tomllib rejects.
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ContentError(f"{path}: invalid TOML: {error}") from None
    return TomlTable(path, (), fields)
