"""Select the definitions that a student needs, for both the sheets and Moodle."""

import re
from collections.abc import Iterable

from ..practice.questions import Problem

# A definition is needed if its regular expression matches the text of a problem.
DEFINITIONS_BY_PATTERN = {
    r"\bF\b": "$F$ is the sum of squared distances from the points to their own cluster means.",
    # "I" alone is also a pronoun, and "{R}" is the argument of \mathbb.
    r"(?<!\{)\b[RL]\b|\bI [=<−]|\$I\b": (
        "In a round, $R$ is the cost at the start, $I$ after the points move, and $L$ after the "
        "means shift."
    ),
    r"\b(?:[Mm]ov(?:e|ing)|[Rr]ounds?\b|[Ff]ixed point|stuck|changes cluster)": (
        "Unless we say otherwise, a point moves only to a strictly closer mean."
    ),
}


def select_definitions(problems: Iterable[Problem]) -> list[str]:
    """Return the definitions that the statements, prompts and options of `problems` use."""
    texts = []
    for problem in problems:
        texts.append(problem.statement)
        for part in problem.parts:
            texts.append(part.prompt)
            texts.extend(part.choices)
    combined_text = " ".join(texts)
    return [
        definition
        for pattern, definition in DEFINITIONS_BY_PATTERN.items()
        if re.search(pattern, combined_text)
    ]
