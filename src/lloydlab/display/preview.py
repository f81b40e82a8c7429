"""A static frame, for a saved notebook that has lost its kernel or is not trusted.

JupyterLab sanitizes an untrusted output. That removes <style>, <script> and every SVG tag, but
keeps the text inside the SVG tags, and an <img> with a data URL.
"""

import base64

from markupsafe import Markup

from ..formatting.templating import render_template
from .canvas import Canvas
from .frames import FrameRenderer
from .svg import BASE_FONT_SIZE


def render_preview(title: str, renderer: FrameRenderer) -> Markup:
    """Render the initial frame with an <img> for each panel, which the sanitizer keeps."""
    frame = renderer.render_frame(renderer.initial_setting)
    image_urls = [
        _encode_panel_image(canvas, marks)
        for canvas, marks in zip(renderer.canvases, frame.marks, strict=True)
    ]
    return render_template(
        "display/templates/preview.html.jinja",
        title=title,
        image_urls=image_urls,
        caption=frame.caption,
    )


def _encode_panel_image(canvas: Canvas, marks: str) -> str:
    svg = render_template(
        "display/templates/panel_image.svg.jinja",
        canvas=canvas,
        marks=marks,
        font_size=BASE_FONT_SIZE,
    )
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
