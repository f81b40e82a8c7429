"""The toolbar that presents a page as slides."""

from ..formatting.templating import render_template
from .components import Output, render_component


def presenter() -> Output:
    """Create a button that presents each section of the page as a slide, on the site only.

    Put it before the first section. Page Down then steps through each list, figure and question.

    Returns:
        A cell output, which is hidden in a notebook.
    """
    toolbar_html = render_template("display/templates/slide_toolbar.html.jinja")
    html = render_component(
        "display/web/slides.js", "display/web/slides.css", "Slides", toolbar_html, data={}
    )
    return Output(html, None, "<the button that presents this page on the site>")
