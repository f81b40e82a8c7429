"""A figure for a running kernel: ipywidgets controls, and a frame rendered on each change."""

from typing import Any

import ipywidgets
from IPython.core.interactiveshell import InteractiveShell
from markupsafe import Markup

from ..formatting.templating import render_template
from .assets import render_style
from .controls import Choice, Slider, Steps
from .frames import FrameRenderer
from .preview import render_preview

# Colab has ipywidgets 7, where this trait is private.
PLAYING_TRAIT = "playing" if hasattr(ipywidgets.Play, "playing") else "_playing"
PLAY_INTERVAL_MS = 700
LABEL_STYLE = {"description_width": "7em"}
SLIDER_LAYOUT = {"width": "26em", "max_width": "80%"}
VALUE_LAYOUT = {"min_width": "5em"}
BUTTON_LAYOUT = {"width": "6em"}


def create_mime_bundles(title: str, renderer: FrameRenderer) -> list[dict[str, Any]]:
    """Return the display data of a static frame, and of the widget that hides it once rendered.

    They are separate outputs, because JupyterLab never falls back from a widget without a model
    to another MIME type of the same output.
    """
    widget = create_live_widget(title, renderer)
    _keep_comms_registered(widget)
    preview_class = f"preview-{widget.model_id}"
    preview_selector = f".{preview_class}, .jp-OutputArea-child:has(> * > .{preview_class})"
    heading_widget = widget.children[0]
    heading_widget.value += f"<style>{preview_selector} {{ display: none; }}</style>"
    preview_html = render_template(
        "display/templates/widget_preview.html.jinja",
        preview_class=preview_class,
        preview_html=render_preview(title, renderer),
    )
    widget_view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return [
        {"text/html": str(preview_html)},
        {"application/vnd.jupyter.widget-view+json": widget_view},
    ]


def _keep_comms_registered(widget: Any) -> None:
    """Let `widget` and its descendants receive messages after the front end closes their comms.

    A page that was loaded before ipywidgets was installed closes each comm. After a reload it
    shows the widgets, but the kernel would discard their messages.
    """
    comm = widget.comm

    def register_comm(close_message: object) -> None:
        shell: Any = InteractiveShell.instance()
        shell.kernel.comm_manager.register_comm(comm)

    comm.on_close(register_comm)
    for child in getattr(widget, "children", ()):
        _keep_comms_registered(child)


def create_live_widget(title: str, renderer: FrameRenderer) -> Any:
    """Return a VBox whose children are the heading, one row for each control, and the frame."""
    rows = [_ControlRow(control) for control in renderer.controls]
    frame_widget = ipywidgets.HTML(str(renderer.render_static_frame()))

    def get_setting() -> list[int]:
        return [row.input.value for row in rows]

    def update_frame(change: Any) -> None:
        # The browser sends the next value only after this returns, so frames do not queue up.
        try:
            if renderer.dependent_control and change.owner is not rows[-1].input:
                rows[-1].replace_control(renderer.resolve_controls(get_setting())[-1])
            html = renderer.render_html(renderer.render_frame(get_setting()))
        except Exception as error:  # otherwise the previous frame would pass for the new one
            message = f"This frame could not be drawn. {type(error).__name__}: {error}"
            html = Markup('<p class="error-message" role="alert">{}</p>').format(message)
        frame_widget.value = str(html)

    for row in rows:
        row.input.observe(update_frame, "value")
    title_html = Markup('<p class="question">{}</p>').format(title)
    heading_widget = ipywidgets.HTML(str(render_style("display/web/figure.css") + title_html))
    container = ipywidgets.VBox([heading_widget, *(row.widget for row in rows), frame_widget])
    container.add_class("lloydlab")
    container.add_class("lloydlab-figure")
    return container


class _ControlRow:
    """The widgets of one control.

    Attributes:
        input: The widget whose `value` is the index of the control's selected value.
        widget: The entire row.
    """

    def __init__(self, control: Slider) -> None:
        self._control = control
        self._play_widget: Any = None
        if isinstance(control, Choice):
            self._init_radio_buttons()
        else:
            self._init_slider()

    def replace_control(self, control: Slider) -> None:
        """Switch a slider to the values of `control`, and select the first."""
        self._control = control
        self._select_index(0)
        self.input.max = len(control.values) - 1
        self._update_value_label()

    def _init_radio_buttons(self) -> None:
        control = self._control
        self.input = ipywidgets.RadioButtons(
            options=[(text, index) for index, text in enumerate(control.texts)],
            value=control.start_index,
            description=control.label,
            style=LABEL_STYLE,
            layout={"width": "auto"},
        )
        self.widget = self.input

    def _init_slider(self) -> None:
        control = self._control
        self.input = ipywidgets.IntSlider(
            value=control.start_index,
            min=0,
            max=len(control.values) - 1,
            readout=False,  # the built-in readout is editable, and would show the index
            description=control.label,
            style=LABEL_STYLE,
            layout=SLIDER_LAYOUT,
        )
        self._value_label = ipywidgets.Label(
            control.texts[control.start_index], layout=VALUE_LAYOUT
        )
        self.input.observe(self._update_value_label, "value")
        children = [self.input, self._value_label]
        if isinstance(control, Steps):
            children.append(self._create_step_buttons())
        self.widget = ipywidgets.HBox(children, layout={"flex_flow": "row wrap"})

    def _create_step_buttons(self) -> Any:
        self._play_widget = ipywidgets.Play(
            value=self.input.value,
            min=0,
            max=self.input.max,
            interval=PLAY_INTERVAL_MS,
            show_repeat=False,
            layout=BUTTON_LAYOUT,
        )
        ipywidgets.dlink((self.input, "max"), (self._play_widget, "max"))
        ipywidgets.jslink((self.input, "value"), (self._play_widget, "value"))
        back_button = self._create_step_button("Back", -1)
        forward_button = self._create_step_button("Forward", 1)
        return ipywidgets.HBox([back_button, self._play_widget, forward_button])

    def _create_step_button(self, label: str, direction: int) -> Any:
        button = ipywidgets.Button(description=label, layout=BUTTON_LAYOUT)
        button.on_click(lambda _: self._select_index(self.input.value + direction))
        return button

    def _select_index(self, index: int) -> None:
        """Stop playback and move the slider, which clamps `index` to its range."""
        if self._play_widget is not None:
            setattr(self._play_widget, PLAYING_TRAIT, False)
        self.input.value = index

    def _update_value_label(self, change: object = None) -> None:
        self._value_label.value = self._control.texts[self.input.value]
