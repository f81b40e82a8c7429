"""`moodle.xml`, parsed and graded by a model of Moodle's own rules."""

import html
import re
from decimal import Decimal
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from helpers.solver import solve_problem

from lloydlab import write_class_set
from lloydlab.practice import Problem, choice, number, written
from lloydlab.practice.problems import KINDS

FIELD_PATTERN = re.compile(r"\{(\d+):(?:NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}")
OPTION_PATTERN = re.compile(r"(=|%0%)(.*?)(?:(?<!&)(?<!&amp;)#(.*))?")
# Every delimiter of a cloze field, with HTML and TeX.
SPECIAL_TEXT = r"=a~b#c}d it's & &#35; <i>x</i> {1:SA:=y} $\#\{x_{1}\} < 2$ %50%"


class Option(NamedTuple):
    is_correct: bool
    text: str
    feedback: str


class ClozeField(NamedTuple):
    marks: int
    options: list[Option]


def export_categories(directory, count, **options):
    """Write a class set, and return its question elements by category path."""
    write_class_set(directory / "set", count, seed=1, **options)
    categories = {}
    for element in ElementTree.parse(directory / "set/moodle.xml").getroot():
        if element.get("type") == "category":
            category_path = element.findtext("category/text")
            categories[category_path] = []
        else:
            categories[category_path].append(element)
    return categories


def convert_to_source_text(markup):
    """Convert Moodle's HTML back to plain text with dollar signs around the TeX."""
    text = markup.replace("<br>", "\u2028")
    text = re.sub(r"\\[()]", "$", text)
    return html.unescape(re.sub("<[^>]*>", "", text))


def decode_field_text(text):
    return convert_to_source_text(html.unescape(text).replace("\\}", "}").replace("\\#", "#"))


def extract_paragraphs(question):
    paragraphs = re.findall("<p>(.*?)</p>", question.findtext("questiontext/text"))
    return [convert_to_source_text(paragraph) for paragraph in paragraphs]


def extract_statement(question):
    """Return the paragraph before the first part of a cloze question."""
    text_before_field = FIELD_PATTERN.split(question.findtext("questiontext/text"))[0]
    return convert_to_source_text(re.findall("<p>(.*?)</p>", text_before_field)[-1])


def parse_option(source):
    credit, text, feedback = OPTION_PATTERN.fullmatch(source).groups(default="")
    return Option(credit == "=", decode_field_text(text), decode_field_text(feedback))


def parse_fields(question):
    fields = []
    for marks, body in FIELD_PATTERN.findall(question.findtext("questiontext/text")):
        options = [parse_option(source) for source in body.split("~")]
        fields.append(ClozeField(int(marks), options))
    return fields


def matches_option(option, response):
    if isinstance(response, str):
        return option.text == response
    value, tolerance = option.text.split(":")
    return abs(Decimal(value) - Decimal(str(float(response)))) <= Decimal(tolerance)


def is_graded_correct(field, response):
    """Moodle grades a response by the first option that matches it."""
    for option in field.options:
        if matches_option(option, response):
            return option.is_correct
    return False


def assert_field_grades_answer(field, expected):
    assert is_graded_correct(field, expected)
    if not isinstance(expected, str):
        assert not is_graded_correct(field, expected + 0.01)
    assert sum(option.is_correct for option in field.options) == 1
    assert all(option.feedback for option in field.options if not option.is_correct)


def test_moodle_xml_accepts_reference_answers_and_has_feedback_for_distractors(tmp_path):
    categories = export_categories(tmp_path, 8, kinds=list(KINDS))
    for kind, (category_path, questions) in zip(KINDS, categories.items(), strict=True):
        assert len(questions) >= 7  # identical versions are exported once
        for question in questions:
            fields = parse_fields(question)
            total_marks = sum(field.marks for field in fields)
            assert category_path.endswith(f"(marks: {total_marks})")

            solution = convert_to_source_text(question.findtext("generalfeedback/text"))
            expected_answers = solve_problem(kind, extract_statement(question))
            for field, expected in zip(fields, expected_answers, strict=True):
                assert_field_grades_answer(field, expected)
                assert str(expected) in solution


def test_moodle_xml_default_kinds_have_documented_marks(tmp_path):
    category_paths = export_categories(tmp_path, 2)
    marks = [int(re.search(r"\(marks: (\d+)\)$", path)[1]) for path in category_paths]
    assert marks == [3, 3, 3, 2, 2]  # docs/homework.md: the site cannot solve the first three


@pytest.fixture
def custom_categories(tmp_path):
    """Three versions of one fixed problem, with a choice, a number and a written part."""
    parts = [
        choice(SPECIAL_TEXT, SPECIAL_TEXT, {SPECIAL_TEXT: "", "b": SPECIAL_TEXT}),
        number("third", 1 / 3),
        written("Why?", 4),
    ]
    problem = Problem(SPECIAL_TEXT, parts, SPECIAL_TEXT)
    return export_categories(tmp_path, 3, kinds=[problem], title="a/b")


def test_moodle_xml_escapes_slash_in_category(custom_categories):
    assert all(path.startswith("$course$/top/a//b ") for path in custom_categories)


def test_moodle_xml_escapes_special_characters(custom_categories):
    (cloze_question,), _ = custom_categories.values()
    assert extract_statement(cloze_question) == SPECIAL_TEXT
    assert "<i>" not in cloze_question.findtext("questiontext/text")
    choice_field, _ = parse_fields(cloze_question)
    assert choice_field.options == [
        Option(is_correct=True, text=SPECIAL_TEXT, feedback=""),
        Option(is_correct=False, text="b", feedback=SPECIAL_TEXT),
    ]


def export_number_field(directory, part):
    ((question,),) = export_categories(directory, 1, kinds=Problem("?", [part], [])).values()
    (field,) = parse_fields(question)
    return field


@pytest.mark.parametrize(
    "answer, correct_response, incorrect_response",
    [(1 / 3, 0.33, 0.34), (0.006, 0.01, 0), (-0.001, 0, -0.01), (0.125, 0.13, 0.14), (0, 0, 0.01)],
)
def test_moodle_xml_accepts_number_rounded_to_two_places(
    tmp_path, answer, correct_response, incorrect_response
):
    field = export_number_field(tmp_path, number("?", answer))
    assert is_graded_correct(field, correct_response)
    assert not is_graded_correct(field, incorrect_response)


def test_moodle_xml_close_mistake_does_not_shadow_rounded_answer(tmp_path):
    field = export_number_field(tmp_path, number("?", 0.006, [(0.012, "Doubled.")]))
    assert is_graded_correct(field, 0.01)
    assert [option.feedback for option in field.options if matches_option(option, 0.012)] == [
        "Doubled."
    ]


def test_moodle_xml_writes_marks_as_integer(tmp_path):
    assert export_number_field(tmp_path, number("?", 7, marks=2.0)).marks == 2


def test_moodle_xml_cloze_and_essay_begin_with_instructions_and_definitions(tmp_path):
    problem = Problem("Run one round.", [number("Find L.", 1), written("Why?", 1)], [])
    categories = export_categories(tmp_path, 1, kinds=problem, instructions="Use <b> & $x$.")
    assert len(categories) == 2
    for (question,) in categories.values():
        instructions, definitions, statement, *_ = extract_paragraphs(question)
        assert instructions == "Use <b> & $x$."
        assert "$R$ is the cost at the start" in definitions
        assert "strictly closer" in definitions
        assert statement == "Run one round."


def test_moodle_xml_states_tie_rule_for_each_kind_that_moves_points(tmp_path):
    kinds = ["round", "gains", "fixed-point", "plane", "threshold", "table"]
    categories = export_categories(tmp_path, 3, kinds=kinds)
    assert len(categories) == len(kinds)
    for questions in categories.values():
        for question in questions:
            assert "strictly closer" in extract_paragraphs(question)[0]


def test_moodle_xml_exports_written_part_as_essay(custom_categories):
    _, (essay_question,) = custom_categories.values()
    assert essay_question.get("type") == "essay"
    assert essay_question.findtext("defaultgrade") == "4"
    assert convert_to_source_text(essay_question.findtext("graderinfo/text")) == SPECIAL_TEXT
