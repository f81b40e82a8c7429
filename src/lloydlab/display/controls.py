"""A figure's controls. Each has a finite list of values, so a static page can hold every frame."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..formatting.text import format_value


class Slider:
    """A labelled slider over a list of values.

    Args:
        label: The name shown beside the control.
        values: The values that ``draw`` can receive, in order.
        start: The initial value. The default is the first of ``values``.
        text: A function that formats a value for display.

    Raises:
        ValueError: If ``values`` is empty or does not contain ``start``.
    """

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        start: Any = None,
        *,
        text: Callable[[Any], str] = format_value,
    ) -> None:
        self.label = label
        self.values = list(values)
        if not self.values:
            raise ValueError(f"`values` of the control {label!r} is empty: expected at least one")
        self.texts = [text(value) for value in self.values]
        if start is not None and start not in self.values:
            raise ValueError(
                f"the control {label!r} cannot start at {start!r}: expected `start` to be one of "
                f"`values`, which run from {self.texts[0]} to {self.texts[-1]}"
            )
        self.start_index = (
            0 if start is None else self.values.index(start)
        )  # an index into `values`


class Choice(Slider):
    """Radio buttons, for categorical values.

    Args:
        label: The name shown beside the buttons.
        values: The values that ``draw`` can receive, one for each button.
        start: The initial value. The default is the first of ``values``.
        text: A function that formats a value as its button's label.

    Raises:
        ValueError: If ``values`` is empty or does not contain ``start``.
    """


class Steps(Slider):
    """A slider with Back, Play and Forward buttons.

    Args:
        label: The name shown beside the control.
        values: The values that ``draw`` can receive, in order. For a figure's last control, this
            may be a function that takes the other controls' values and returns the list. The
            slider then returns to its first value whenever another control changes.
        start: The initial value. The default is the first of ``values``.
        text: A function that formats a value for display.

    Raises:
        ValueError: If ``values`` is empty or does not contain ``start``.
    """

    def __init__(
        self,
        label: str,
        values: Iterable[Any] | Callable[..., Iterable[Any]],
        start: Any = None,
        *,
        text: Callable[[Any], str] = format_value,
    ) -> None:
        # `FrameRenderer.resolve_controls` builds a Steps with fixed values from these attributes.
        self.label = label
        self.compute_values = values if callable(values) else None
        self.start_value = start
        self.format_text = text
        if not callable(values):
            super().__init__(label, values, start, text=text)


class Handle(NamedTuple):
    """A draggable point in a figure's first panel, which snaps to the values of its sliders.

    A kernel shows the sliders instead.

    Args:
        label: The name for screen readers, and for the hint under the figure.
        sliders: One or two of the figure's controls. With two, the up and down arrow keys move
            the second.
        at: A function that takes one value for each slider, and returns the (x, y) position in
            the first panel's data coordinates.
        keep_sliders: Whether the site shows the sliders as well as the handle.
    """

    label: str
    sliders: Sequence[Slider]
    at: Callable[..., Any]
    keep_sliders: bool = False

    @property
    def hidden_sliders(self) -> Sequence[Slider]:
        """The sliders that the handle replaces on the site and in print."""
        return () if self.keep_sliders else self.sliders
