"""Export a class set as Moodle XML.

Each question has its own category, which contains its versions, so that a quiz can draw one
version at random for each student.
"""

from collections.abc import Sequence
from html import escape
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..formatting.templating import render_template
from ..practice.questions import Part, Problem
from .answer_types import get_answer_type
from .definitions import select_definitions
from .moodle_markup import render_cloze_field, render_moodle_text
from .versions import Version

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
AUTO_GRADED_ANSWER_TYPES = ("number", "choice")


class MoodleQuestion(NamedTuple):
    """Moodle grades a "cloze" question, and a person grades an "essay"."""

    question_type: Literal["cloze", "essay"]
    marks: int
    text_html: str
    solution_html: str
    grader_info_html: str = ""


def render_moodle_xml(title: str, instructions: str, versions: Sequence[Version]) -> str:
    """Return the text of ``moodle.xml``. Every question begins with `instructions`."""
    quiz = Element("quiz")
    parent_category = _format_parent_category(title, versions[0])
    for problem_index in range(len(versions[0].problems)):
        categories = _group_by_category(versions, problem_index, instructions)
        for category, question_names in categories.items():
            _append_category(quiz, f"{parent_category}/{category}")
            for question, name in question_names.items():
                _append_question(quiz, question, name)
    indent(quiz)
    return f"{XML_DECLARATION}\n{tostring(quiz, encoding='unicode')}\n"


def _format_parent_category(title: str, first_version: Version) -> str:
    """Return the set's category path. The checksum separates two sets with the same `title`."""
    escaped_title = escape(title, quote=False).replace("/", "//")  # "//" is a literal slash
    return f"$course$/top/{escaped_title} {first_version.checksum}"


def _group_by_category(
    versions: Sequence[Version], problem_index: int, instructions: str
) -> dict[str, dict[MoodleQuestion, str]]:
    """Map each category of one problem to its distinct questions, and those to their names."""
    label = f"Question {problem_index + 1}"
    categories: dict[str, dict[MoodleQuestion, str]] = {}
    for version in versions:
        for question in _convert_problem(version.problems[problem_index], instructions):
            if question.question_type == "essay":
                category = f"{label}, written (marks: {question.marks})"
            else:
                category = f"{label} (marks: {question.marks})"
            question_names = categories.setdefault(category, {})
            question_names.setdefault(question, f"{label} {version.code}")
    return categories


def _convert_problem(problem: Problem, instructions: str) -> list[MoodleQuestion]:
    """Return a cloze question for any auto-graded parts, and an essay for any others."""
    cloze_parts = []
    essay_parts = []
    for part in problem.parts:
        if get_answer_type(part) in AUTO_GRADED_ANSWER_TYPES:
            cloze_parts.append(part)
        else:
            essay_parts.append(part)

    # A quiz can show each question on its own page, so each repeats the text at a sheet's top.
    definitions = " ".join(select_definitions([problem]))
    paragraphs = [text for text in (instructions, definitions, problem.statement) if text]
    questions = []
    if cloze_parts:
        questions.append(_create_cloze_question(paragraphs, cloze_parts, problem.solution))
    if essay_parts:
        questions.append(_create_essay_question(paragraphs, essay_parts, problem.solution))
    return questions


def _create_cloze_question(
    paragraphs: list[str], parts: list[Part], solution: list[str]
) -> MoodleQuestion:
    text_html = render_template(
        "homework/templates/moodle_cloze.html.jinja",
        paragraphs=paragraphs,
        parts=parts,
        has_numeric_part=any(get_answer_type(part) == "number" for part in parts),
        render_moodle_text=render_moodle_text,
        render_cloze_field=render_cloze_field,
    )
    return MoodleQuestion(
        question_type="cloze",
        marks=sum(part.marks for part in parts),
        text_html=text_html,
        solution_html=_render_paragraphs(solution),
    )


def _create_essay_question(
    paragraphs: list[str], parts: list[Part], solution: list[str]
) -> MoodleQuestion:
    text_html = render_template(
        "homework/templates/moodle_essay.html.jinja",
        paragraphs=paragraphs,
        parts=parts,
        render_moodle_text=render_moodle_text,
    )
    orderings = [str(part.answer) for part in parts if get_answer_type(part) == "ordering"]
    return MoodleQuestion(
        question_type="essay",
        marks=sum(part.marks for part in parts),
        text_html=text_html,
        solution_html=_render_paragraphs(solution),
        grader_info_html=_render_paragraphs([*orderings, *solution]),
    )


def _render_paragraphs(paragraphs: Sequence[str]) -> str:
    return "".join(f"<p>{render_moodle_text(paragraph)}</p>" for paragraph in paragraphs)


def _append_category(quiz: Element, category_path: str) -> None:
    """Append the marker that assigns all following questions to `category_path`."""
    element = SubElement(quiz, "question", type="category")
    _append_text_element(element, "category", category_path)


def _append_question(quiz: Element, question: MoodleQuestion, name: str) -> None:
    element = SubElement(quiz, "question", type=question.question_type)
    _append_text_element(element, "questiontext", question.text_html, format="html")
    _append_text_element(element, "generalfeedback", question.solution_html, format="html")
    SubElement(element, "defaultgrade").text = str(question.marks)
    if question.question_type == "essay":
        _append_text_element(element, "graderinfo", question.grader_info_html, format="html")
        SubElement(element, "responseformat").text = "editor"
    _append_text_element(element, "name", name)


def _append_text_element(parent: Element, tag: str, text: str, **attributes: str) -> None:
    """Append ``<tag><text>…</text></tag>`` to `parent`."""
    element = SubElement(parent, tag, attributes)
    # ElementTree escapes with `str.replace`, which on a Markup would escape a second time.
    SubElement(element, "text").text = str(text)
