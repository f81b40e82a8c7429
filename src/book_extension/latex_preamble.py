"""The LaTeX preamble: Unicode characters and the author's macros."""

import unicodedata

from sphinx.application import Sphinx
from sphinx.config import Config

from .math_renderer import get_macros

# Each character, and the math-mode TeX that prints it.
SYMBOLS = {
    "−": "-",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "∈": r"\in",
    "‖": r"\|",
    "ℓ": r"\ell",
    "∞": r"\infty",
    "√": r"\surd",
    "∑": r"\sum",
    "▼": r"\blacktriangledown",
    "ς": r"\varsigma",
}
GREEK_LETTERS = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρστυφχψω"
# TeX has no commands for the Greek letters that look like Latin letters.
GREEK_HOMOGLYPHS = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
SUPERSCRIPTS = "⁺⁻ⁿⁱᵗᵈᵏ"
SUBSCRIPTS = "₊₋ᵢⱼₖₙ"


def declare_unicode_characters(app: Sphinx, config: Config) -> None:
    """Prepend a declaration of each character, because pdfLaTeX fails on an undeclared one."""
    tex_by_character = SYMBOLS | GREEK_HOMOGLYPHS
    for letter in GREEK_LETTERS:
        tex_by_character.setdefault(letter, _get_greek_command(letter))
    for character in SUPERSCRIPTS:
        tex_by_character[character] = _format_script("^", character)
    for character in SUBSCRIPTS:
        tex_by_character[character] = _format_script("_", character)

    declarations = "".join(
        rf"\DeclareUnicodeCharacter{{{ord(character):04X}}}{{\ensuremath{{{tex}}}}}" + "\n"
        for character, tex in tex_by_character.items()
    )
    config.latex_elements["preamble"] = declarations + config.latex_elements.get("preamble", "")


def declare_macros(app: Sphinx, config: Config) -> None:
    """Append a definition of each macro in `mathjax3_config`."""
    for name, macro in get_macros(config).items():
        tex, argument_count = (macro, 0) if isinstance(macro, str) else macro[:2]
        parameters = "".join(f"#{number}" for number in range(1, argument_count + 1))
        config.latex_elements["preamble"] += rf"\def\{name}{parameters}{{{tex}}}" + "\n"


def _get_greek_command(letter: str) -> str:
    # Unicode's names have the form "GREEK SMALL LETTER LAMDA", with that spelling.
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    command = name.lower() if letter.islower() else name.title()
    return "\\" + command


def _format_script(operator: str, character: str) -> str:
    """Return TeX for a superscript or subscript `character`, such as `{}^{n}` for "ⁿ"."""
    base_character = unicodedata.normalize("NFKC", character).replace("−", "-")
    return f"{{}}{operator}{{{base_character}}}"
