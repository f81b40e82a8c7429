"""The examples in the README and the docs produce what they claim."""

import re

import pytest
from helpers.book import ROOT


def read_code_blocks(path, language):
    text = (ROOT / path).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def evaluate_example(setup, expression):
    namespace = {}
    exec(setup, namespace)
    return eval(expression, namespace)


def test_readme_example_prints_the_documented_output(capsys):
    exec(read_code_blocks("README.md", "python")[0], {})
    assert capsys.readouterr().out == read_code_blocks("README.md", "text")[0]


def test_authoring_question_example_has_the_documented_answer():
    setup, expression = read_code_blocks("docs/authoring.md", "python")[0].split("\n\n")
    assert evaluate_example(setup, expression).part.answer == "It stays."


@pytest.mark.parametrize("block_index, expected_text", [(1, "least cost = 8"), (2, "F = 20")])
def test_authoring_figure_example_renders(block_index, expected_text):
    code = read_code_blocks("docs/authoring.md", "python")[block_index]
    setup, _, expression = code.rstrip().rpartition("\n")
    assert expected_text in evaluate_example(setup, expression).html()
