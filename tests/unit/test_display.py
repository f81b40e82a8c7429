"""The display layer without a browser: controls, frame rendering and live widgets."""

import re

import numpy as np
import pytest

from lloydlab.display import Caption, Interactive, Panel, Slider, Steps
from lloydlab.display.widgets import create_live_widget

PANEL = Panel(xlim=(0, 1), ylim=(0, 3))
SHARED_AXES_MUTATIONS = {
    "xlim": lambda ax: ax.set_xlim(0, 9),
    "yscale": lambda ax: ax.set_yscale("log"),
    "inverted_yaxis": lambda ax: ax.invert_yaxis(),
    "title": lambda ax: ax.set_title("t"),
    "left_title": lambda ax: ax.set_title("t", loc="left"),
    "xlabel": lambda ax: ax.set_xlabel("x"),
    "xticks": lambda ax: ax.set_xticks([0.5]),
    "tick_params": lambda ax: ax.tick_params(labelsize=20),
    "grid": lambda ax: ax.grid(True),
    "axis_off": lambda ax: ax.axis("off"),
    "aspect": lambda ax: ax.set_aspect("equal"),
    "facecolor": lambda ax: ax.set_facecolor("red"),
    "spine": lambda ax: ax.spines["left"].set_visible(False),
    "twinx": lambda ax: ax.twinx(),
    "suptitle": lambda ax: ax.figure.suptitle("t"),
}


def create_parabola_figure(*controls):
    def draw_frame(ax, a=1, b=1):
        x = np.linspace(0, 1)
        ax.plot(x, a * x**2)
        ax.scatter([0.5], [b])
        return Caption("A parabola.", {"a": a})

    return Interactive("How steep?", draw_frame, [PANEL], controls)


class ParabolaWidget:
    """A live widget in which the range of b depends on a, and the last value of a raises."""

    def __init__(self):
        a_control = Slider("a", [1, 2, "<b>"])
        b_control = Steps("b", lambda a: range(3 if a == 1 else 2), 2)
        renderer = create_parabola_figure(a_control, b_control).renderer
        _, a_row, b_row, self.output = create_live_widget("", renderer).children
        self.a_slider = a_row.children[0]
        self.b_slider, self.b_readout, buttons = b_row.children
        self.back_button, self.play_button, _ = buttons.children


def test_slider_rejects_start_outside_values():
    with pytest.raises(ValueError, match="cannot start at 9"):
        Slider("a", [1, 2], 9)


def test_interactive_html_rejects_too_many_settings():
    figure = create_parabola_figure(Slider("a", range(1000)), Slider("b", range(1000)))
    with pytest.raises(ValueError, match="1,000,000 settings"):
        figure.html()


def test_interactive_html_accepts_standard_matplotlib_calls():
    def draw_frame(ax):
        ax.hist([0.1, 0.2])
        ax.bar(0.5, 1)
        ax.axvline(0.3)
        ax.fill_between([0, 1], [1, 2])
        ax.annotate("a", (0.5, 1))
        ax.plot([0, 1], label="line")
        ax.legend()
        ax.set_xlim(0, 1)
        return Caption("")

    assert ">line<" in Interactive("", draw_frame, [PANEL]).html()


def test_interactive_typesets_math_in_labels_and_captions():
    def draw_frame(ax):
        ax.plot([0, 1], label="$J(v)$")
        ax.legend()
        ax.annotate(r"$\bar{x}$", (0.5, 1))
        return Caption(r"At $v = \bar{x}$ it costs \$5.", {"$J(v)$": 12})

    figure = Interactive("", draw_frame, [PANEL])
    html = figure.renderer.render_static_frame()
    visible_text = re.sub("<!--.*?-->|<[^>]*>", "", html)
    assert visible_text.count("$") == 1
    assert "bar" not in visible_text
    assert html.count("<math") == 2
    assert r"$v = \bar{x}$" in figure.render_markdown()


def test_render_frame_is_independent_of_previous_frames():
    renderer = create_parabola_figure(Slider("a", [1, 2, 30])).renderer
    first_frame = renderer.render_frame([0])
    assert renderer.render_frame([2]).marks != first_frame.marks
    assert renderer.render_frame([0]) == first_frame
    assert renderer.canvases[0].ax.get_ylim() == (0, 3)


@pytest.mark.parametrize("mutation_name", SHARED_AXES_MUTATIONS)
def test_render_frame_rejects_and_reverts_shared_axes_mutation(mutation_name):
    def draw_frame(ax, should_mutate):
        ax.plot([0, 1], [1, 2])
        if should_mutate:
            SHARED_AXES_MUTATIONS[mutation_name](ax)
        return Caption("")

    panel = Panel(xlim=(0, 1), ylim=(1, 3))  # positive, so that a log scale is valid
    renderer = Interactive("", draw_frame, [panel], [Slider("mutate", [False, True])]).renderer
    expected_html = renderer.render_html(renderer.render_frame([0]))
    with pytest.raises(ValueError, match="which all frames share"):
        renderer.render_frame([1])
    assert renderer.render_html(renderer.render_frame([0])) == expected_html


def test_live_widget_back_button_decrements_step_and_stops_playback():
    widget = ParabolaWidget()
    widget.play_button.playing = True
    widget.back_button.click()
    assert widget.b_slider.value == 1
    assert widget.b_readout.value == "1"
    assert widget.play_button.playing is False


def test_live_widget_resets_dependent_steps_when_another_control_changes():
    widget = ParabolaWidget()
    widget.a_slider.value = 1
    assert widget.b_slider.value == 0
    assert widget.b_slider.max == 1
    assert widget.play_button.max == 1
    assert "a = 2" in widget.output.value


def test_live_widget_replaces_frame_with_error_message():
    widget = ParabolaWidget()
    widget.a_slider.value = 2
    assert "could not be drawn" in widget.output.value
    assert "<svg" not in widget.output.value
