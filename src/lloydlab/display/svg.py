"""Render matplotlib artists as compact SVG that can be inlined in a page and follows its theme."""

import io
import re
import zlib
from collections.abc import Iterable
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG

from .panel import INK, PAPER

BASE_FONT_SIZE = 10  # px; the default font size of the <svg> element, and so the size of 1em

# Five or more consecutive markers with the same shape and style.
MARKER_SEQUENCE = re.compile(
    r'<use xlink:href="#(?P<shape>\w+)" x="[^"]+" y="[^"]+" style="(?P<style>[^"]*)"/>'
    r'(?:\s*<use xlink:href="#(?P=shape)" x="[^"]+" y="[^"]+" style="(?P=style)"/>){4,}'
)
MARKER_POSITION = re.compile(r' x="([^"]+)" y="([^"]+)"')
TAG = re.compile(r"<[^>]+>")
WHITESPACE_BETWEEN_TAGS = re.compile(r"(?<=>)\s+(?=<)")
PIXEL_FONT_SIZE = re.compile(r"font-size: ([\d.]+)px")
DIGITS_AFTER_TWO_DECIMALS = re.compile(r"(?<=\.\d\d)\d+")
INHERITED_FONT_FAMILY = " font-family: 'DejaVu Sans', 'Verdana', sans-serif;"


class _UngroupedRenderer(RendererSVG):
    """Writes no named groups, whose ids would repeat from one panel to the next."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass


def create_svg_renderer(width: float, height: float, output: io.StringIO) -> Any:
    return _UngroupedRenderer(width, height, output)  # type: ignore[no-untyped-call]


def render_artists(artists: Iterable[Artist], width: float, height: float, id_salt: str) -> str:
    """Return the SVG elements of `artists`, without an enclosing <svg>.

    `width` and `height` are the figure's size in points. `id_salt` is hashed into each element id.
    Call this inside ``matplotlib.rc_context``, since it sets an rcParam.
    """
    matplotlib.rcParams["svg.hashsalt"] = id_salt
    output = io.StringIO()
    renderer = create_svg_renderer(width, height, output)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    # Drop the header, because its style sheet would apply to the entire page.
    svg = output.getvalue().split("</defs>", 1)[1]
    svg = svg.rsplit("</svg>", 1)[0]
    svg = MARKER_SEQUENCE.sub(_merge_markers, svg)
    svg = WHITESPACE_BETWEEN_TAGS.sub("", svg)
    return TAG.sub(_rewrite_tag, svg).strip()


def _merge_markers(match: re.Match[str]) -> str:
    """Replace <use> elements with one polyline with markers, which browsers draw much faster."""
    shape_id = match["shape"]
    style = match["style"]
    marker_id = f"{shape_id}-{zlib.crc32(style.encode()):x}"
    points = " ".join(f"{x},{y}" for x, y in MARKER_POSITION.findall(match[0]))
    return (
        f'<marker id="{marker_id}" markerUnits="userSpaceOnUse" overflow="visible">'
        f'<use href="#{shape_id}" style="{style}"/></marker>'
        f'<polyline points="{points}" style="fill: none; marker: url(#{marker_id})"/>'
    )


def _rewrite_tag(match: re.Match[str]) -> str:
    """Minify one tag, and make its colours and font size relative to the page."""
    tag = " ".join(match[0].split())
    tag = tag.replace("xlink:", "")
    tag = tag.replace(INK, "currentColor")
    tag = tag.replace(PAPER, "var(--paper)")
    tag = tag.replace(INHERITED_FONT_FAMILY, "")
    tag = PIXEL_FONT_SIZE.sub(_convert_font_size_to_em, tag)
    return DIGITS_AFTER_TWO_DECIMALS.sub("", tag)


def _convert_font_size_to_em(match: re.Match[str]) -> str:
    """With sizes in em, a style sheet can enlarge a panel without enlarging its text."""
    return f"font-size: {float(match[1]) / BASE_FONT_SIZE}em"
