"""The container element, script and style sheet of an exercise."""

import json
from typing import Any, Literal, NamedTuple

from ...display.components import render_component
from ...formatting.templating import render_template

VIEWS_PATH = "practice/views"


class Checkpoint(NamedTuple):
    """Makes an exercise a target of the link "Go on with". See web/checkpoints.js.

    Attributes:
        type: Selects the rule that decides whether the exercise is finished.
        target: Identifies the exercise's saved work.
        label: Follows the page's title in the link.
        anchor: The id that the link goes to. By default, that of the exercise's section.
    """

    type: Literal["question", "cloze", "writing", "recall"]
    target: Any
    label: str
    anchor: str = ""


def render_exercise(
    kind: str,
    label: str,
    template_name: str,
    context: dict[str, Any],
    script_data: dict[str, Any],
    css_classes: str = "",
    checkpoint: Checkpoint | None = None,
) -> str:
    """Render an exercise as self-contained HTML.

    Args:
        kind: The stem of its script in web/: "quiz", "proof", "recall" or "progress".
        label: Its accessible name.
        template_name: The stem of its template in templates/.
        context: The template's variables.
        script_data: Passed to the script as JSON.
        css_classes: Extra classes for the container.
        checkpoint: None for an optional exercise.
    """
    content = render_template(f"{VIEWS_PATH}/templates/{template_name}.html.jinja", **context)
    script_path = f"{VIEWS_PATH}/web/{kind}.js"
    stylesheet_path = f"{VIEWS_PATH}/web/exercises.css"
    attributes = {"data-checkpoint": json.dumps(checkpoint._asdict())} if checkpoint else {}
    return render_component(
        script_path, stylesheet_path, label, content, script_data, css_classes, **attributes
    )
