"""A minimal JavaScript tokenizer, which finds the tokens at a module's top level.

It does not parse. It tells a regular expression from a division by the preceding token, so a
regular expression directly after `)`, as in `if (x) /a/.test(y)`, is read as a division.
"""

import re
from typing import NamedTuple

WHITESPACE_OR_COMMENT = re.compile(r"\s+|//[^\n]*|/\*.*?\*/", re.DOTALL)
# From the opening backtick or the end of a substitution, to the closing backtick or the next `${`.
TEMPLATE_SEGMENT = re.compile(r"[`}](?:\\.|[^\\])*?(?:`|\$\{)", re.DOTALL)
REGEX_LITERAL = re.compile(
    r"""/(?:
        \\.                         # an escape
        | \[(?:\\.|[^\]\\\n])*\]    # a character class, which may contain a slash
        | [^/\\\[\n]
    )+/""",
    re.VERBOSE,
)
OTHER_TOKEN = re.compile(
    r"""
    "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'   # a string
    | [\w$]+                                # a name, a keyword or digits
    | \+\+ | --
    | .                                     # any other punctuation
    """,
    re.VERBOSE | re.DOTALL,
)
OPERAND_ENDING = re.compile(r"""(?:[\w$)\]"'`]|\+\+|--)\Z""")
# The keywords that an expression or a declaration can follow.
PREFIX_KEYWORDS = {
    *("async", "await", "case", "default", "delete", "do", "else", "export", "extends", "in"),
    *("instanceof", "new", "of", "return", "throw", "typeof", "void", "yield"),
}


class Token(NamedTuple):
    text: str
    offset: int  # of its first character in the source


def find_top_level_tokens(source: str) -> list[Token]:
    """Return the tokens outside all brackets, including the outermost brackets themselves.

    Raises:
        ValueError: If the brackets in `source` are unbalanced.
    """
    tokens = []
    opening_tokens: list[str] = []  # a stack of the brackets and substitutions that are open
    previous_text = ""
    offset = 0
    while offset < len(source):
        ignored = WHITESPACE_OR_COMMENT.match(source, offset)
        if ignored:
            offset = ignored.end()
            continue
        text = _read_token(source, offset, previous_text, opening_tokens)
        if text.startswith((")", "]", "}")):
            if not opening_tokens:
                raise ValueError(f"expected balanced brackets, got an unmatched {text!r}")
            opening_tokens.pop()
        if not opening_tokens:
            tokens.append(Token(text, offset))
        if text.endswith(("(", "[", "{")):
            opening_tokens.append(text)
        previous_text = text
        offset += len(text)
    if opening_tokens:
        raise ValueError(f"expected balanced brackets, got an unclosed {opening_tokens[-1]!r}")
    return tokens


def is_operand_end(token_text: str) -> bool:
    """Return whether an expression can end with this token."""
    return token_text not in PREFIX_KEYWORDS and bool(OPERAND_ENDING.search(token_text))


def _read_token(source: str, offset: int, previous_text: str, opening_tokens: list[str]) -> str:
    character = source[offset]
    is_in_substitution = bool(opening_tokens) and opening_tokens[-1].endswith("${")
    match = None
    if character == "`" or (character == "}" and is_in_substitution):
        match = TEMPLATE_SEGMENT.match(source, offset)
    elif character == "/" and not is_operand_end(previous_text):
        match = REGEX_LITERAL.match(source, offset)
    match = match or OTHER_TOKEN.match(source, offset)
    assert match, "OTHER_TOKEN matches any character"
    return match[0]
