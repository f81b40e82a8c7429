"""A progress line on standard error, shown only for slow work."""

import sys
import time
from typing import Self

from .build_flag import is_book_build

INITIAL_DELAY_SECONDS = 2.0  # work that ends sooner prints nothing
REFRESH_INTERVAL_SECONDS = 0.25


class Progress:
    """A context manager to call with the number of completed units. It erases its line on exit.

    Args:
        unit: What is counted, such as ``"round"``.
        total: The final count, if it is known.
    """

    def __init__(self, unit: str, total: int | None = None) -> None:
        self.unit = unit
        self.total = total
        self.next_refresh_time = time.monotonic() + INITIAL_DELAY_SECONDS
        self.line = ""

    def __call__(self, completed_count: int) -> None:
        if time.monotonic() < self.next_refresh_time or is_book_build():
            return
        self.next_refresh_time = time.monotonic() + REFRESH_INTERVAL_SECONDS
        self.line = f"{self.unit} {completed_count:,}"
        if self.total is not None:
            self.line += f" of {self.total:,}"
        print("\r" + self.line, end="", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        if self.line:
            print("\r" + " " * len(self.line), end="\r", file=sys.stderr, flush=True)
