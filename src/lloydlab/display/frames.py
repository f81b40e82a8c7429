"""Render one frame of a figure, as HTML with SVG for the screen or as PDF for print."""

import io
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib
from markupsafe import Markup
from matplotlib.figure import Figure

from ..formatting.templating import render_template
from ..formatting.text import format_distinct
from .canvas import Canvas
from .controls import Slider, Steps
from .panel import AXES_WIDTH, POINTS_PER_INCH, STYLE, Panel
from .svg import BASE_FONT_SIZE

# For each control in order, the index of its selected value. A setting identifies a frame.
type Setting = Sequence[int]

PRINT_PANEL_GAP = 62  # points between adjacent axes, which leaves room for the y-axis labels
MAX_SIGNIFICANT_DIGITS = 12  # floats that differ only beyond this may differ by rounding error


class Caption(NamedTuple):
    """The text that accompanies one frame. A figure's ``draw`` function returns it.

    Args:
        description: What the frame shows. It may contain TeX between dollar signs.
        numbers: A mapping from name to value, each shown as ``name = value``. Names and string
            values may contain TeX between dollar signs.
        formula: TeX without dollar signs, shown in a large font above the numbers.
    """

    description: str
    numbers: Mapping[str, Any] = {}
    formula: str = ""

    def format_equations(self) -> list[str]:
        """Format each entry of `numbers` as "name = value"."""
        texts = format_distinct(list(self.numbers.values()), MAX_SIGNIFICANT_DIGITS)
        return [f"{name} = {text}" for name, text in zip(self.numbers, texts, strict=True)]

    def render_html(self) -> Markup:
        return render_template(
            "display/templates/caption.html.jinja",
            formula=self.formula,
            equations=self.format_equations(),
            description=self.description,
        )


class Frame(NamedTuple):
    marks: list[str]  # for each panel, the SVG of the artists that `draw` added
    caption: Caption


class FrameRenderer:
    """Calls a figure's `draw` function with the control values of a setting.

    Attributes:
        dependent_control: The last control, if its values are a function of the other controls.
        controls: The controls, with a dependent control resolved for the initial setting.
    """

    def __init__(
        self, draw: Callable[..., Caption], panels: Sequence[Panel], controls: Sequence[Slider]
    ) -> None:
        self.draw = draw
        self.panels = panels
        self.controls = list(controls)
        self.dependent_control = _find_dependent_control(self.controls)
        if self.dependent_control:
            leading_setting = [control.start_index for control in self.controls[:-1]]
            start_value = self.dependent_control.start_value
            self.controls = self.resolve_controls(leading_setting, start_value)
        self.initial_setting = [control.start_index for control in self.controls]
        with matplotlib.rc_context(STYLE):
            self.canvases = [Canvas(panel) for panel in panels]

    def resolve_controls(self, setting: Setting, start_value: Any = None) -> list[Slider]:
        """Return the controls, with the values that a dependent control has under `setting`.

        The dependent control starts at `start_value`. Its own index in `setting` is optional.
        """
        dependent = self.dependent_control
        if dependent is None or dependent.compute_values is None:
            return self.controls
        leading_controls = self.controls[:-1]
        leading_values = _select_values(leading_controls, setting[: len(leading_controls)])
        values = dependent.compute_values(*leading_values)
        resolved = Steps(dependent.label, values, start_value, text=dependent.format_text)
        return [*leading_controls, resolved]

    def iterate_leading_settings(self) -> Iterator[tuple[int, ...]]:
        """Iterate over the settings of all controls except the last."""
        index_ranges = [range(len(control.values)) for control in self.controls[:-1]]
        return itertools.product(*index_ranges)

    def iterate_settings(self) -> Iterator[tuple[int, ...]]:
        """Iterate over the setting of every frame, in lexicographic order."""
        if not self.controls:
            yield ()
            return
        for leading_setting in self.iterate_leading_settings():
            last_control = self.resolve_controls(leading_setting)[-1]
            for value_index in range(len(last_control.values)):
                yield (*leading_setting, value_index)

    def get_print_setting(self) -> list[int]:
        """Return the initial setting, with each Steps control at its last value."""
        return [
            len(control.values) - 1 if isinstance(control, Steps) else control.start_index
            for control in self.controls
        ]

    def render_frame(self, setting: Setting) -> Frame:
        """Draw the frame of `setting` on the canvases, and then clear them."""
        with matplotlib.rc_context(STYLE):
            try:
                axes = [canvas.ax for canvas in self.canvases]
                caption = self.draw(*axes, *self._get_values(setting))
                if not isinstance(caption, Caption):
                    raise TypeError(f"`draw` must return a Caption, got {caption!r}")
                return Frame([canvas.render_marks() for canvas in self.canvases], caption)
            finally:
                for canvas in self.canvases:
                    canvas.clear_marks()

    def render_html(self, frame: Frame) -> Markup:
        """Render `frame` as HTML, with the axes and backdrop of each panel."""
        return render_template(
            "display/templates/frame.html.jinja",
            canvases_with_marks=zip(self.canvases, frame.marks, strict=True),
            font_size=BASE_FONT_SIZE,
            caption_html=frame.caption.render_html(),
        )

    def render_static_frame(self) -> Markup:
        """Render the frame of the initial setting as HTML."""
        return self.render_html(self.render_frame(self.initial_setting))

    def create_figure(self, setting: Setting) -> tuple[Figure, Caption]:
        """Draw the panels side by side on a new figure. Save it with ``bbox_inches="tight"``."""
        stride = AXES_WIDTH + PRINT_PANEL_GAP
        width = len(self.panels) * stride
        height = max(panel.height for panel in self.panels)
        figure = Figure((width / POINTS_PER_INCH, height / POINTS_PER_INCH))
        axes = [
            panel.create_axes(figure, left=index * stride)
            for index, panel in enumerate(self.panels)
        ]
        caption = self.draw(*axes, *self._get_values(setting))
        return figure, caption

    def render_pdf(self) -> tuple[bytes, Caption]:
        """Render the frame of the print setting. The PDF has no date, so it is reproducible."""
        buffer = io.BytesIO()
        with matplotlib.rc_context(STYLE):
            figure, caption = self.create_figure(self.get_print_setting())
            metadata = {"CreationDate": None}
            figure.savefig(buffer, format="pdf", bbox_inches="tight", metadata=metadata)
        return buffer.getvalue(), caption

    def _get_values(self, setting: Setting) -> list[Any]:
        return _select_values(self.resolve_controls(setting), setting)


def _select_values(controls: Sequence[Slider], setting: Setting) -> list[Any]:
    return [control.values[index] for control, index in zip(controls, setting, strict=True)]


def _find_dependent_control(controls: Sequence[Slider]) -> Steps | None:
    for index, control in enumerate(controls):
        if isinstance(control, Steps) and control.compute_values:
            if index != len(controls) - 1:
                raise ValueError(
                    f"the values of {control.label!r} depend on other controls: expected it last "
                    f"in `controls`, at index {len(controls) - 1}, got index {index}"
                )
            return control
    return None
