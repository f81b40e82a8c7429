"""A figure with controls, which selects its output format: widgets, static HTML or print."""

import base64
import math
from collections.abc import Callable, Sequence
from typing import Any

from IPython.display import display

from ..formatting.build_flag import is_book_build, is_print_build
from ..formatting.cloze import BLANK_PATTERN, OPTION_SEPARATOR
from ..formatting.mathml import escape_dollars, render_math_markdown
from ..formatting.templating import render_template
from ..formatting.text import escape_markdown
from .assets import render_style
from .components import add_untrusted_fallback
from .controls import Handle, Slider, Steps
from .frames import Caption, FrameRenderer
from .panel import Panel
from .preview import render_preview
from .static_figure import render_static_figure

MAX_FRAMES = 2_000  # bounds the build time and the size of a static page
# Widths in the printed book, as percentages of the text width. Two panels fit side by side.
PRINT_PANEL_WIDTH_PERCENT = 46
MAX_PRINT_WIDTH_PERCENT = 96


class Interactive:
    """A figure with controls: ipywidgets in a kernel, HTML inputs on the site, one frame in print.

    Args:
        title: The question that the figure answers.
        draw: A function that takes one matplotlib ``Axes`` for each panel, then one value for each
            control. It adds artists to the axes and returns a :class:`Caption`. It must not change
            the limits, labels or ticks, which belong to the :class:`Panel`.
        panels: The fixed axes, from left to right.
        controls: :class:`Slider`, :class:`Choice` and :class:`Steps` controls. Each combination
            of their values is one frame.
        handle: A draggable point in the first panel.
        formula: TeX with a blank, such as ``[[t / t+1]]``, for each control in order, and an option
            for each of its values. The blanks replace the controls, in a kernel too.
        tour: The frames that Page Down steps through, each as one value for each control. The
            default is the values of the first :class:`Steps`, or else of the first control.
        printed: Another figure to print instead of this one.

    Raises:
        ValueError: If ``handle``, ``formula`` or ``tour`` does not match ``controls``, or if a
            control whose values depend on the others is not last.
    """

    def __init__(
        self,
        title: str,
        draw: Callable[..., Caption],
        panels: Sequence[Panel],
        controls: Sequence[Slider] = (),
        handle: Handle | None = None,
        *,
        formula: str = "",
        tour: Sequence[Sequence[Any]] = (),
        printed: "Interactive | None" = None,
    ) -> None:
        if handle:
            _validate_handle(handle, controls)
        if formula:
            _validate_formula(formula, controls)
        self.title = title
        self.handle = handle
        self.formula = formula
        self.printed = printed
        self.renderer = FrameRenderer(draw, panels, controls)
        self.tour = [_find_setting(controls, values) for values in tour]

    def html(self) -> str:
        """Render every frame, with the controls that switch between them.

        Returns:
            An HTML fragment that needs no kernel or network.

        Raises:
            ValueError: If there are more than 2,000 frames, or if ``draw`` changes a panel's
                limits, labels or ticks.
            TypeError: If ``draw`` does not return a :class:`Caption`.
        """
        frame_count = self._count_frames()
        if frame_count > MAX_FRAMES:
            raise ValueError(
                f"`controls` of the figure {self.title!r} have too many values for a static page: "
                f"expected at most {MAX_FRAMES:,} settings, got {frame_count:,} settings"
            )
        print_html = self.printed.renderer.render_static_frame() if self.printed else None
        return render_static_figure(
            self.title, self.renderer, self.handle, self.formula, self.tour, print_html
        )

    def render_markdown(self) -> str:
        """Render one frame for the printed book, as MyST Markdown with an embedded PDF."""
        if self.printed:
            return self.printed.render_markdown()
        pdf, caption = self.renderer.render_pdf()
        blocks = [self._format_image_directive(pdf), self._format_print_caption(caption)]
        if caption.formula:
            blocks.append(f"$${caption.formula}$$")
        return "\n\n".join(blocks)

    def _count_frames(self) -> int:
        """Count the frames. With a dependent control, a count above MAX_FRAMES may be estimated."""
        value_counts = [len(control.values) for control in self.renderer.controls]
        if self.renderer.dependent_control and math.prod(value_counts[:-1]) <= MAX_FRAMES:
            return sum(1 for _ in self.renderer.iterate_settings())
        return math.prod(value_counts)

    def _format_image_directive(self, pdf: bytes) -> str:
        width_percent = PRINT_PANEL_WIDTH_PERCENT * len(self.renderer.panels)
        width_percent = min(width_percent, MAX_PRINT_WIDTH_PERCENT)
        return (
            f"```{{image}} data:application/pdf;base64,{base64.b64encode(pdf).decode()}\n"
            f":width: {width_percent}%\n"
            ":align: center\n"
            "```"
        )

    def _format_print_caption(self, caption: Caption) -> str:
        """Format the title and description, then the control values and numbers in parentheses."""
        hidden_sliders = self.handle.hidden_sliders if self.handle else ()
        equations = []
        for control in self.renderer.controls:
            if control not in hidden_sliders and not isinstance(control, Steps):
                value_text = control.texts[control.start_index]
                equations.append(escape_dollars(f"{control.label} = {value_text}"))
        equations += caption.format_equations()

        title = self.title
        if title[-1:].isalnum():
            title += "."
        description = caption.description
        if equations:
            description += f" ({'; '.join(equations)})"
        return f"**{escape_markdown(title)}** {render_math_markdown(description)}"

    def _ipython_display_(self) -> None:
        if is_print_build():
            display({"text/markdown": self.render_markdown()}, raw=True)
        elif is_book_build():
            display({"text/html": self.html()}, raw=True)
        elif self.renderer.controls and not self.formula:
            from .widgets import create_mime_bundles  # deferred: the build never needs ipywidgets

            display(*create_mime_bundles(self.title, self.renderer), raw=True)
        else:
            html = self.html() if self.formula else self._render_plain_figure()
            preview_html = render_preview(self.title, self.renderer)
            display({"text/html": add_untrusted_fallback(html, preview_html)}, raw=True)

    def _render_plain_figure(self) -> str:
        return render_template(
            "display/templates/plain_figure.html.jinja",
            style_element=render_style("display/web/figure.css"),
            title=self.title,
            frame_html=self.renderer.render_static_frame(),
        )

    def __repr__(self) -> str:
        return f"<figure {self.title!r}: show it in a notebook, or save its .html()>"


def _validate_handle(handle: Handle, controls: Sequence[Slider]) -> None:
    if len(handle.sliders) not in (1, 2) or not set(handle.sliders) <= set(controls):
        control_labels = [control.label for control in controls]
        slider_labels = [slider.label for slider in handle.sliders]
        raise ValueError(
            f"`sliders` of the handle {handle.label!r} must be one or two of the objects in "
            f"`controls` {control_labels}, got {slider_labels}"
        )


def _validate_formula(formula: str, controls: Sequence[Slider]) -> None:
    option_counts = [
        len(options.split(OPTION_SEPARATOR)) for options in BLANK_PATTERN.findall(formula)
    ]
    value_counts = [len(control.values) for control in controls]
    if option_counts != value_counts:
        raise ValueError(
            "`formula` needs a blank for each control, with an option for each value: "
            f"expected option counts {value_counts}, got {option_counts}"
        )


def _find_setting(controls: Sequence[Slider], values: Sequence[Any]) -> list[int]:
    return [control.values.index(value) for control, value in zip(controls, values, strict=True)]
