"""Moodle's syntax inside a question: TeX delimiters and embedded answers (cloze fields).

A field is ``{marks:TYPE:=correct~%0%incorrect#feedback}``, where ``%0%`` is the option's credit.
"""

import re
from fractions import Fraction
from functools import lru_cache
from html import escape

from markupsafe import Markup

from ..formatting.mathml import LINE_SEPARATOR, split_math
from ..practice.questions import ROUNDING_TOLERANCE, Part

# A brace that Moodle would parse as the start of a field, "{1:", or of a placeholder, "{#".
FIELD_OPENING_BRACE = re.compile(r"\{(?=#|\d*:)")
# The delimiters inside a field. The "#" of an entity such as "&#x27;" is not one.
FIELD_DELIMITER = re.compile("(?<!&)#|[~}]")
# Most prompts, options and feedback are the same in every version, so their HTML is cached.
TEXT_CACHE_SIZE = 1024


@lru_cache(maxsize=TEXT_CACHE_SIZE)
def render_moodle_text(text: str) -> Markup:
    r"""Convert text with ``$TeX$`` to HTML with ``\(TeX\)``, which Moodle's MathJax typesets."""
    fragments = []
    for index, segment in enumerate(split_math(text)):
        is_math = index % 2 == 1
        if is_math:
            fragments.append(rf"\({escape(segment)}\)")
        else:
            # The empty element keeps a literal backslash from forming a TeX delimiter.
            fragments.append(escape(segment).replace("\\", "\\<span></span>"))
    html = "".join(fragments).replace(LINE_SEPARATOR, "<br>")
    html = FIELD_OPENING_BRACE.sub("&#123;", html)
    html = " ".join(html.split())
    # The class "nolink" disables the filter that would replace "(n)" with an emoticon.
    return Markup(f'<span class="nolink">{html}</span>')


def render_cloze_field(part: Part) -> Markup:
    """Return the field for a numeric or multiple-choice `part`, with feedback on its mistakes."""
    answer_texts: dict[Fraction | str, str]
    if part.choices:
        field_type = "MULTICHOICE_V"  # a vertical list of radio buttons
        answer_texts = {choice: _render_field_text(choice) for choice in part.choices}
    else:
        field_type = "NUMERICAL"
        # Moodle grades by the first match, so the answer precedes the mistakes.
        answers = [part.answer, *part.mistakes]
        answer_texts = {answer: _format_with_tolerance(float(answer)) for answer in answers}

    options = []
    for answer, answer_text in answer_texts.items():
        if answer == part.answer:
            options.append(f"={answer_text}")
        else:
            feedback = _render_field_text(part.mistakes[answer])
            options.append(f"%0%{answer_text}#{feedback}")
    field_body = f"{part.marks}:{field_type}:{'~'.join(options)}"
    return Markup("{" + field_body + "}")


def _format_with_tolerance(value: float) -> str:
    """Return ``value:tolerance``. Moodle itself widens the interval for float error."""
    return f"{value!r}:{float(ROUNDING_TOLERANCE)}"


@lru_cache(maxsize=TEXT_CACHE_SIZE)
def _render_field_text(text: str) -> str:
    """Render `text` for use inside a field, where "#", "~" and "}" are delimiters."""
    html = str(render_moodle_text(text))  # the methods of a Markup would escape their arguments
    html = FIELD_DELIMITER.sub(lambda delimiter: f"&#{ord(delimiter[0])};", html)
    # Moodle decodes a field's entities once, and then removes a backslash before "#" or "}".
    # Encoding them twice preserves TeX's \# and \}.
    return html.replace("&", "&amp;")
