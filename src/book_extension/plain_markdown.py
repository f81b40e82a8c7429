"""Convert a chapter's MyST to plain Markdown, which every notebook front end can render."""

import re
from collections import Counter
from collections.abc import Callable

from .playground_links import expand_playground_comments

# Maps a linked page's name and its anchor ("#..." or "") to a URL, or to None if it has none.
type LinkResolver = Callable[[str, str], str | None]

DIRECTIVE = re.compile(
    r"^:::\{(?:prf:)?(?P<name>\w+)\} *(?P<argument>.*)\n"
    r"(?P<options>(?::\w+:.*\n)*)"
    r"(?P<body>(?s:.*?))^:::$",
    re.MULTILINE,
)
LABEL_OPTION = re.compile(r":label: *(\S+)")
CHAPTER_LINK = re.compile(r"\[(?P<text>[^\]]*)\]\((?P<page>[\w-]+)\.md(?P<anchor>#[^)]*)?\)")
SPAN_TAG = re.compile(r"</?span[^>]*>")
# Temporarily marks a removed link, so that the full stop after it can be removed too.
REMOVED_LINK_MARKER = "\0"


def is_playground_anchor(anchor: str) -> bool:
    return anchor.startswith("#v=")


class MarkdownConverter:
    """Converts the Markdown cells of one chapter. Call it in order, because it numbers directives.

    Args:
        number_prefix: The start of each directive's number, such as "3." in chapter 3.
        resolve_link: Returns the URL for a link to another chapter.
    """

    def __init__(self, number_prefix: str, resolve_link: LinkResolver) -> None:
        self._number_prefix = number_prefix
        self._resolve_link = resolve_link
        self._directive_counts: Counter[str] = Counter()
        self._titles_by_label: dict[str, str] = {}

    def convert_cell(self, source: str) -> str:
        text = expand_playground_comments(source)
        text = DIRECTIVE.sub(self._convert_directive, text)
        text = CHAPTER_LINK.sub(self._convert_link, text)
        text = re.sub(rf"{REMOVED_LINK_MARKER}\.?", "", text)
        text = SPAN_TAG.sub("", text)
        return text.replace("\n: ", ": ")  # puts a definition on the same line as its term

    def _convert_directive(self, match: re.Match[str]) -> str:
        name, argument, options, body = (group.strip() for group in match.groups())
        if name == "proof":
            return f"*Proof.* {body}\n\n∎"
        if name == "solution":
            exercise_title = self._titles_by_label.get(argument, "the exercise")
            summary = f"<summary>Solution to {exercise_title}</summary>"
            return f"<details>{summary}\n\n{body}\n\n</details>"

        self._directive_counts[name] += 1
        title = name.title()
        if ":label:" in options:
            title += f" {self._number_prefix}{self._directive_counts[name]}"
        for label in LABEL_OPTION.findall(options):
            self._titles_by_label[label] = title
        if argument:
            title += f" ({argument})"
        return f"**{title}.**\n\n{body}"

    def _convert_link(self, match: re.Match[str]) -> str:
        text, page, anchor = match.groups(default="")
        url = self._resolve_link(page, anchor)
        if url:
            return f"[{text}]({url})"
        return REMOVED_LINK_MARKER if is_playground_anchor(anchor) else text
