"""`Problem`, `number`, `choice`, `written` and `ask` validate their arguments."""

import math
import re
from fractions import Fraction

import pytest

from lloydlab import figures
from lloydlab.practice import Problem, choice, number, written

# Each parameter that takes text, with a function that passes text to it.
TEXT_PARAMETERS = [
    ("statement", lambda text: Problem(text, [], [])),
    ("solution", lambda text: Problem("?", [], text)),
    ("solution[1]", lambda text: Problem("?", [], ["First.", text])),
    ("prompt", lambda text: number(text, 1)),
    ("prompt", lambda text: choice(text, "a", {"a": "", "b": ""})),
    ("prompt", lambda text: written(text, 1)),
    ("mistakes[0][1]", lambda text: number("?", 1, [(2, text)])),
    ("replies['b']", lambda text: choice("?", "a", {"a": "", "b": text})),
    ("question", lambda text: figures.ask("name", text, {"a": "Right.", "b": "No."})),
]


@pytest.mark.parametrize("marks", [-1, 0, 0.5, True, "2", None, math.nan])
@pytest.mark.parametrize(
    "create_part",
    [
        lambda marks: number("?", 7, marks=marks),
        lambda marks: choice("?", "a", {"a": "", "b": ""}, marks),
        lambda marks: written("?", marks),
    ],
)
def test_part_rejects_invalid_marks(create_part, marks):
    with pytest.raises(ValueError, match="`marks` must be an integer of at least 1"):
        create_part(marks)


@pytest.mark.parametrize(
    "name, pass_text",
    [
        *TEXT_PARAMETERS,
        ("replies", lambda text: choice("?", "a", {"a": "", text: ""})),
        (
            "replies['a']",
            lambda text: figures.ask("name", "?", {"a": f"Right. {text}", "b": "No."}),
        ),
    ],
)
def test_text_parameter_suggests_raw_string(name, pass_text):
    pass_text(r"$\bar{x}$")
    with pytest.raises(ValueError, match=f"`{re.escape(name)}` .* raw string"):
        pass_text("$\bar{x}$")


@pytest.mark.parametrize("name, pass_text", TEXT_PARAMETERS)
def test_text_parameter_rejects_none(name, pass_text):
    with pytest.raises(TypeError, match=f"`{re.escape(name)}`"):
        pass_text(None)


@pytest.mark.parametrize(
    "text", ["$\alpha$", "$\frac12$", "$\rho$", "$\theta$", "$\vec v$", "$\nu$", "$$a \neq b$$"]
)
def test_problem_rejects_tex_commands_read_as_escape_sequences(text):
    with pytest.raises(ValueError, match="raw string"):
        Problem(text, [], [])


@pytest.mark.parametrize("text", ["One $x$,\ne.g. $y$.", "$$\nx = 1\n$$", "$a +\nb$"])
def test_problem_accepts_line_breaks(text):
    assert Problem(text, [], []).statement == text


@pytest.mark.parametrize(
    "function, arguments, message",
    [
        (number, ("?", None), "`answer` must be a finite number"),
        (number, ("?", math.inf), "`answer` must be a finite number"),
        (number, ("?", "seven"), "`answer` must be a finite number"),
        (number, ("?", 1, [(math.nan, "No.")]), "`mistakes[0][0]` must be a finite number"),
        (number, ("?", 1, {2: "No."}), "`mistakes` must be a list of pairs"),
        (number, ("?", 1, (2, "No.")), "`mistakes` must be a list of pairs"),
        (number, ("?", 1 / 3, [(0.33, "No.")]), "`mistakes[0][0]` would be marked right"),
        (choice, ("?", "a", ["a", "b"]), "`replies` must be a mapping"),
        (choice, ("?", "a", {"a": ""}), "`replies` must have 2 to 26 options, got 1"),
        (choice, ("?", 0, dict.fromkeys(range(27), "")), "2 to 26 options, got 27"),
        (choice, ("?", 1, {1: "", "1": ""}), "`replies` must be distinct"),
        (choice, ("?", "a b", {"a b": "", "a  b": ""}), "`replies` must be distinct"),
        (choice, ("?", "a", {"a": "", " ": ""}), "`replies` must be distinct and non-empty"),
        (choice, ("?", 1.234561, {1.234562: "", 2: ""}), "`answer` must be one of the options"),
        (Problem, ("?", [], [], "", -1), "`room` must be a non-negative number"),
        (Problem, ("?", [], [], "", "5cm"), "`room` must be a non-negative number"),
        (Problem, ("\uffff", [], []), "`statement` contains an invalid Unicode code point"),
    ],
)
def test_constructor_error_names_invalid_argument(function, arguments, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        function(*arguments)


def test_choice_distinguishes_close_floats():
    part = choice("?", 1.234561, {1.234561: "", 1.234562: "No"})
    assert part.choices == ("1.234561", "1.234562")
    assert part.answer == "1.234561"
    assert part.mistakes == {"1.234562": "No"}


def test_number_keeps_mistakes_close_to_answer_and_to_each_other():
    part = number("?", 1, [(1.01, "High."), (1.011, "Higher.")])
    assert part.mistakes == {Fraction("1.01"): "High.", Fraction("1.011"): "Higher."}


def test_number_omits_mistakes_equal_to_answer_or_earlier_mistake():
    part = number("?", 0.3, [(0.1 + 0.2, "Equal."), (2, "First."), (2.0, "Second.")])
    assert part.mistakes == {2: "First."}
