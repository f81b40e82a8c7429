"""Autoescape and whitespace in the Jinja2 templates."""

import pytest
from jinja2 import Environment, UndefinedError

from lloydlab import Table
from lloydlab.formatting.templating import WhitespaceExtension, render_template


@pytest.mark.parametrize(
    "source, expected",
    [
        ("<p>\n  <b>a</b>\n  <i>b</i>\n</p>\n", "<p><b>a</b><i>b</i></p>"),
        ("<p>one\n  two</p>", "<p>one two</p>"),
        ('<a id="x"\n  href="y"\n>z</a>', '<a id="x" href="y">z</a>'),
        ("<p\n  {% if true %} hidden{% endif %}\n>", "<p hidden>"),
        ("{# note #}\n{{ 1 }}\n{{ 2 }}", "1 2"),
    ],
)
def test_whitespace_extension_removes_layout_and_keeps_word_breaks(source, expected):
    environment = Environment(extensions=[WhitespaceExtension])
    assert environment.from_string(source).render() == expected


def test_table_html_escapes_headings_cells_and_caption():
    html = Table(["<a>"], [["<b>"]], "<c>")._repr_html_()
    assert all(f"&lt;{letter}&gt;" in html for letter in "abc")


def test_render_template_rejects_missing_variable():
    with pytest.raises(UndefinedError, match="rows"):
        render_template("formatting/templates/table.html.jinja")
