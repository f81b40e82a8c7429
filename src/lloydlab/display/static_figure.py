"""A figure for a static page: every frame is pre-rendered, and figure.js swaps them.

`FigureData` in web/figure_data.js describes the JSON that this module writes.
"""

import itertools
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from ..formatting.cloze import render_cloze
from ..formatting.progress import Progress
from ..formatting.templating import render_template
from .components import render_component
from .controls import Choice, Handle, Slider, Steps
from .frames import FrameRenderer, Setting

# Frames share most of their markup, so it is split into fragments, each of which is stored once.
FRAGMENT_BOUNDARY = re.compile("(?=<g|<text|<p )")


class ControlRow(NamedTuple):
    """One control, as static_figure.html.jinja needs it."""

    control: Slider
    is_choice: bool
    has_step_buttons: bool
    is_hidden: bool
    min_value_length: int  # in characters


def render_static_figure(
    title: str,
    renderer: FrameRenderer,
    handle: Handle | None,
    formula: str,
    tour: list[list[int]],
    print_html: Markup | None,
) -> str:
    """Render a figure with all its frames. The arguments are those of `Interactive`, except:

    Args:
        tour: The settings that a presenter steps through, or an empty list for the default.
        print_html: A frame that replaces the figure when the browser prints the page.
    """
    controls = renderer.controls
    fragments, frames = _render_frames(renderer)
    dependent_texts = _collect_dependent_texts(renderer)
    if not controls:
        tour = [[]]  # the only frame has the empty setting
    data = {
        "fragments": fragments,
        "frames": frames,
        "controls": [{"label": control.label, "texts": control.texts} for control in controls],
        "dependentTexts": dependent_texts or None,
        "initialSetting": renderer.initial_setting,
        "printSetting": renderer.get_print_setting(),
        "stepControlIndex": _find_step_control_index(controls),
        "tour": tour or None,
        "handle": _serialize_handle(renderer, handle) if handle else None,
    }
    content = render_template(
        "display/templates/static_figure.html.jinja",
        title=title,
        control_rows=_create_control_rows(controls, handle, formula, dependent_texts),
        formula_html=_render_formula(formula, controls) if formula else None,
        frame_html=renderer.render_static_frame(),
        handle=handle,
        print_html=print_html,
    )
    return render_component(
        "display/web/figure.js",
        "display/web/figure.css",
        title,
        content,
        data,
        classes="formula-controlled" if formula else "",
        id=_slugify_title(title),
        role="figure",
    )


def _render_frames(renderer: FrameRenderer) -> tuple[list[str], dict[str, list[list[int]]]]:
    """Return the distinct fragments, and each frame's fragment indices by setting key.

    A frame has one list of indices for each panel, then one for its caption.
    """
    fragment_indices: dict[str, int] = {}

    def intern_fragments(markup: str) -> list[int]:
        fragments = FRAGMENT_BOUNDARY.split(markup)
        for fragment in fragments:
            fragment_indices.setdefault(fragment, len(fragment_indices))
        return [fragment_indices[fragment] for fragment in fragments]

    frames = {}
    settings = list(renderer.iterate_settings())
    with Progress("frame", len(settings)) as report_progress:
        for setting in settings:
            frame = renderer.render_frame(setting)
            markups = [*frame.marks, frame.caption.render_html()]
            frames[_format_setting_key(setting)] = [intern_fragments(markup) for markup in markups]
            report_progress(len(frames))
    return list(fragment_indices), frames


def _collect_dependent_texts(renderer: FrameRenderer) -> dict[str, list[str]]:
    """Return the dependent control's value texts, by the setting key of the other controls."""
    if not renderer.dependent_control:
        return {}
    return {
        _format_setting_key(setting): renderer.resolve_controls(setting)[-1].texts
        for setting in renderer.iterate_leading_settings()
    }


def _format_setting_key(setting: Setting) -> str:
    """Format `setting` as JavaScript's `String(array)` does."""
    return ",".join(map(str, setting))


def _find_step_control_index(controls: list[Slider]) -> int:
    """Return the index of the control that Page Down advances: the first Steps, or else 0."""
    for index, control in enumerate(controls):
        if isinstance(control, Steps):
            return index
    return 0


def _serialize_handle(renderer: FrameRenderer, handle: Handle) -> dict[str, Any]:
    snap_points = []
    index_ranges = [range(len(slider.values)) for slider in handle.sliders]
    for value_indices in itertools.product(*index_ranges):
        values = [
            slider.values[index]
            for slider, index in zip(handle.sliders, value_indices, strict=True)
        ]
        position = renderer.canvases[0].transform_to_svg(handle.at(*values))
        snap_points.append({"valueIndices": value_indices, "position": position})
    return {
        "label": handle.label,
        "controlIndices": [renderer.controls.index(slider) for slider in handle.sliders],
        "snapPoints": snap_points,
    }


def _create_control_rows(
    controls: list[Slider],
    handle: Handle | None,
    formula: str,
    dependent_texts: dict[str, list[str]],
) -> list[ControlRow]:
    hidden_sliders = handle.hidden_sliders if handle else ()
    all_dependent_texts = itertools.chain.from_iterable(dependent_texts.values())
    max_dependent_length = max(map(len, all_dependent_texts), default=0)
    return [
        ControlRow(
            control,
            is_choice=isinstance(control, Choice),
            has_step_buttons=isinstance(control, Steps),
            is_hidden=bool(formula) or control in hidden_sliders,
            min_value_length=max_dependent_length if control is controls[-1] else 0,
        )
        for control in controls
    ]


def _render_formula(formula: str, controls: list[Slider]) -> Markup:
    """Render the TeX `formula`, with a blank for each control."""

    def render_blank(control_index: int, options: Mapping[str, Markup]) -> Markup:
        control = controls[control_index]
        labelled_options = {}
        for value_index, option_html in enumerate(options.values()):
            label = f"{control.texts[value_index]} {control.label}"
            labelled_options[value_index] = option_html + Markup(" <small>{}</small>").format(label)
        return render_template(
            "display/templates/formula_blank.html.jinja", control=control, options=labelled_options
        )

    return render_cloze(f"${formula}$", render_blank)


def _slugify_title(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower())) or "figure"
