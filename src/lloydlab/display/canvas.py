"""A panel's reusable axes.

Ticks and labels take most of matplotlib's drawing time, and are the same in every frame. So a
canvas renders them once, as the backdrop. Each frame renders only its marks: the artists that the
figure's `draw` function added.
"""

import io
import itertools
import uuid
from typing import Any, NamedTuple

from matplotlib.artist import Artist, setp
from matplotlib.figure import Figure

from ..formatting.build_flag import is_book_build
from .panel import AXES_WIDTH, POINTS_PER_INCH, Panel
from .svg import create_svg_renderer, render_artists

FIGURE_MARGIN = 200  # points around the axes, since matplotlib clips lines to the figure
VIEW_BOX_PADDING = 6  # points around the axes and their labels

_canvas_counter = itertools.count()


class ViewBox(NamedTuple):
    """The visible region of a canvas, in points from its top left corner."""

    left: int
    top: int
    width: int
    height: int


class Canvas:
    """The axes of one panel. Create and use it inside ``matplotlib.rc_context(STYLE)``.

    Attributes:
        ax: The axes that `draw` receives.
        backdrop_svg: The SVG of the axes without marks.
        view: The SVG viewBox, cropped to the axes and their labels.
    """

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self._width = AXES_WIDTH + 2 * FIGURE_MARGIN
        self._height = panel.height + 2 * FIGURE_MARGIN
        # SVG ids must be reproducible in the build, and unique across notebooks in JupyterLab.
        self._id_salt = str(next(_canvas_counter) if is_book_build() else uuid.uuid4())
        self._reset_axes()

    def render_marks(self) -> str:
        """Return the SVG of the marks, or raise ValueError if `draw` changed any shared state."""
        for name, value in self._capture_shared_state().items():
            if value != self._initial_shared_state[name]:
                raise ValueError(
                    f"`draw` changed {name}, which all frames share: set that in the Panel or its "
                    "`backdrop`, and put text that varies in the Caption"
                )
        marks = sorted(self._get_marks(), key=Artist.get_zorder)
        return self._render_layer(marks, "marks")

    def clear_marks(self) -> None:
        """Remove the marks, and undo any change to the shared state."""
        if self._capture_shared_state() != self._initial_shared_state:
            self._reset_axes()
        for mark in self._get_marks():
            mark.remove()
        self.ax.containers.clear()
        self.ax.set_prop_cycle(None)

    def transform_to_svg(self, position: Any) -> list[float]:
        """Convert an (x, y) position from data coordinates to SVG coordinates."""
        x, y = self.ax.transData.transform([float(position[0]), float(position[1])])
        return [round(x, 1), round(self._height - y, 1)]

    def _reset_axes(self) -> None:
        size_in_inches = (self._width / POINTS_PER_INCH, self._height / POINTS_PER_INCH)
        self._figure = Figure(size_in_inches, dpi=POINTS_PER_INCH)
        self.ax = self.panel.create_axes(self._figure, left=FIGURE_MARGIN)
        self._backdrop_artists = set(self.ax.get_children())
        self.backdrop_svg = self._render_backdrop()
        self._latest_backdrop_svg = self.backdrop_svg
        self.view_box = self._compute_view_box()
        self._initial_shared_state = self._capture_shared_state()

    def _compute_view_box(self) -> ViewBox:
        renderer = create_svg_renderer(self._width, self._height, io.StringIO())
        bounds: Any = self.ax.get_tightbbox(renderer)
        bounds = bounds.padded(VIEW_BOX_PADDING)
        top = self._height - bounds.y1  # matplotlib's y axis points up, and SVG's points down
        return ViewBox(round(bounds.x0), round(top), round(bounds.width), round(bounds.height))

    def _get_marks(self) -> list[Artist]:
        return [artist for artist in self.ax.get_children() if artist not in self._backdrop_artists]

    def _capture_shared_state(self) -> dict[str, Any]:
        """Return what `draw` must not change, keyed by its name in the error message."""
        ax = self.ax
        # A stale artist may have changed. Only rendering it again shows whether it has.
        if any(artist.stale for artist in self._backdrop_artists):
            self._latest_backdrop_svg = self._render_backdrop()
        return {
            "the scale": (ax.get_xscale(), ax.get_yscale(), ax.get_aspect()),
            "the limits": (ax.get_xlim(), ax.get_ylim()),
            "the title, labels, ticks or backdrop": (ax.axison, self._latest_backdrop_svg),
            "the figure around the axes": len(self._figure.get_children()),
        }

    def _render_backdrop(self) -> str:
        visible_marks: Any = [mark for mark in self._get_marks() if mark.get_visible()]
        setp(visible_marks, visible=False)
        backdrop_svg = self._render_layer([self.ax], "backdrop")
        setp(visible_marks, visible=True)
        for artist in self._backdrop_artists:
            artist.stale = False
        return backdrop_svg

    def _render_layer(self, artists: list[Artist], layer_name: str) -> str:
        return render_artists(artists, self._width, self._height, self._id_salt + layer_name)
