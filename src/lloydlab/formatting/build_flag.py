"""The environment variable that tells a kernel that the book's build started it."""

import os

BUILD_FLAG = "LLOYDLAB_BUILD"  # its value is the builder's output format, such as "html"


def is_book_build() -> bool:
    """Return whether output is for the static site or the PDF, and not for a live notebook."""
    return BUILD_FLAG in os.environ


def is_print_build() -> bool:
    """Return whether output is for the book in a format other than HTML, such as the PDF."""
    return is_book_build() and os.environ[BUILD_FLAG] != "html"
