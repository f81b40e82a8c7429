"""Log which content entries a chapter reads, so that the build knows when to execute it again."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

# The build sets this environment variable to the path of a JSON Lines file for each chapter.
LOG_PATH_VARIABLE = "LLOYDLAB_CONTENT_LOG"

TRACKED_MAPPINGS: dict[str, "TrackedMapping[Any]"] = {}


class TrackedMapping[Value](Mapping[str, Value]):
    """A read-only mapping that logs each read as ``[name, key, digest]``.

    Everything that is loaded from `path` must be read through such a mapping. A read at import
    time is attributed to every chapter that imports the module, so read inside a function.

    Args:
        name: The mapping's unique key in `TRACKED_MAPPINGS`.
        path: The content file that `entries` was loaded from.
        entries: The loaded values. The ``repr`` of each must be complete and deterministic.
    """

    def __init__(self, name: str, path: Path, entries: Mapping[str, Value]):
        self.name = name
        self.path = path
        self._entries = entries
        self._logged_keys: set[str | None] = set()
        TRACKED_MAPPINGS[name] = self

    def __getitem__(self, key: str) -> Value:
        if key not in self:
            raise KeyError(key)
        self._log_read(key)
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        self._log_read(None)
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        self._log_read(None)
        return iter(self._entries)

    def __len__(self) -> int:
        self._log_read(None)
        return len(self._entries)

    def compute_digest(self, key: str | None) -> str:
        """Hash the value at `key`, or the list of keys if `key` is None."""
        value = list(self._entries) if key is None else self._entries.get(key)
        return hashlib.sha256(repr(value).encode()).hexdigest()

    def _log_read(self, key: str | None) -> None:
        if key in self._logged_keys or LOG_PATH_VARIABLE not in os.environ:
            return
        self._logged_keys.add(key)
        with open(os.environ[LOG_PATH_VARIABLE], "a", encoding="utf-8") as log:
            print(json.dumps([self.name, key, self.compute_digest(key)]), file=log)
