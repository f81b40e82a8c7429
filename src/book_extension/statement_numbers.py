"""Accept the option `:enumerator:`, which gives a statement the site's number in JupyterLab.

Sphinx numbers the statements itself, and ignores the option's value.
"""

from docutils.parsers.rst import directives
from sphinx_exercise.directive import ExerciseDirective
from sphinx_proof.directive import ElementDirective  # type: ignore[import-untyped]


def register_enumerator_option() -> None:
    for directive in (ElementDirective, ExerciseDirective):
        directive.option_spec["enumerator"] = directives.unchanged_required
