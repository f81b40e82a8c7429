"""An invalid content file raises an error that names the file and the entry."""

import pytest

from lloydlab.practice.content.logic import load_logic_questions
from lloydlab.practice.content.proofs import load_exam, load_proofs
from lloydlab.practice.content.recall import Prompt, load_prompts
from lloydlab.practice.content.toml_table import ContentError

VALID_RECALL = """
[first.card]
question = 'Question?'
answer = 'Answer.'
[second.other]
question = 'Other question?'
answer = 'Other answer.'
"""
VALID_EXAM = """
question = 'Prove it.'
[marking_scheme]
mark = 'Proves it.'
"""
VALID_PROOFS = """
[set-up]
title = 'Set-up'
goal = 'Define it.'
lines.only = { text = '[[x / y]]', hint = 'Hint.' }
[proofs.lemma]
title = 'Lemma'
goal = 'Show it.'
[proofs.lemma.lines.start]
text = '[[a / b]]'
summary = 'the start'
hint = 'First hint.'
[proofs.lemma.lines.end]
text = '[[c / d]]'
summary = 'the end'
prerequisites = ['start']
hint = 'Second hint.'
"""
VALID_LOGIC = """
facts.one = { text = 'Fact one.', feedback = 'Not one.' }
facts.two = { text = 'Fact two.', feedback = 'Not two.' }
justify.site.step = { statement = 'Step 1.', fact = 'one', explanation = 'Because.' }
justify.homework.step = { statement = 'Step 2.', fact = 'two', explanation = 'Because.' }
[flaw.site.gap]
argument = 'Argument 1.'
answer = 'Yes.'
explanation = 'Because.'
distractors = { 'No.' = 'Feedback.' }
[flaw.homework.gap]
argument = 'Argument 2.'
answer = 'True.'
explanation = 'Because.'
distractors = { 'False.' = 'Feedback.' }
"""


def assert_edit_raises(directory, load, valid_source, old, new, expected_message):
    path = directory / "content.toml"
    path.write_text(valid_source, encoding="utf-8")
    load(path)
    assert valid_source.count(old) == 1
    path.write_text(valid_source.replace(old, new), encoding="utf-8")
    with pytest.raises(ContentError) as error:
        load(path)
    assert str(error.value).startswith(f"{path}, {expected_message}")


@pytest.mark.parametrize(
    "old, new, expected_message",
    [
        ("answer = 'Answer.'", "", "[first.card]: missing field `answer`"),
        ("answer = 'Answer.'", "anwser = 'Answer.'", "[first.card]: unknown field `anwser`"),
        ("'Answer.'", "14", "[first.card]: `answer` must be a non-empty string, got 14"),
        ("'Answer.'", "' '", "[first.card]: `answer` must be a non-empty string"),
        ("'Answer.'", "'$x'", "[first.card]: `answer` has an unmatched $"),
        ("'Answer.'", r'"$\bar{x}$"', "[first.card]: `answer` contains a control character"),
        ("[first.card]", "[first]", "[first]: `question` must be a non-empty table"),
        ("first.card", "first.'My card'", "[first]: invalid ID 'My card'"),
        ("second.other", "second.card", "[second.card]: duplicate ID: [first.card]"),
    ],
)
def test_load_prompts_names_the_invalid_entry(tmp_path, old, new, expected_message):
    assert_edit_raises(tmp_path, load_prompts, VALID_RECALL, old, new, expected_message)


@pytest.mark.parametrize(
    "old, new, expected_message",
    [
        ("question = 'Prove it.'", "", "top level: missing field `question`"),
        ("'Proves it.'", "1", "[marking_scheme]: `mark` must be a non-empty string"),
    ],
)
def test_load_exam_names_the_invalid_entry(tmp_path, old, new, expected_message):
    assert_edit_raises(tmp_path, load_exam, VALID_EXAM, old, new, expected_message)


@pytest.mark.parametrize(
    "old, new, expected_message",
    [
        ("['start']", "['strat']", "`prerequisites` must be among the earlier lines ['start']"),
        ("['start']", "['end']", "`prerequisites` must be among the earlier lines ['start']"),
        ("['start']", "'start'", "`prerequisites` must be an array"),
        ("summary = 'the end'", "", "missing field `summary`"),
        ("hint = 'Second hint.'", "", "missing field `hint`"),
        ("[[c / d]]", "[[c / d]", "`text` has an unmatched [["),
        ("[[c / d]]", "[[c/d]]", "a blank needs two or more distinct options"),
        ("[[c / d]]", "[[c / c]]", "a blank needs two or more distinct options"),
        ("hint = 'Second hint.'", "error = 'False.'", "unknown field `summary`"),
        ("summary = 'the start'\nhint", "error", "a line without `error` must precede"),
    ],
)
def test_load_proofs_names_the_invalid_line(tmp_path, old, new, expected_message):
    expected_message = f"[proofs.lemma.lines.end]: {expected_message}"
    assert_edit_raises(tmp_path, load_proofs, VALID_PROOFS, old, new, expected_message)


@pytest.mark.parametrize(
    "old, new, expected_message",
    [
        ("'one'", "'three'", "[justify.site.step]: `fact` must be one of ['one', 'two']"),
        ("Fact two.", "Fact one.", "[facts.two]: `text` duplicates an earlier fact"),
        ("Step 2.", "Step 1.", "[justify.homework.step]: duplicate question"),
        ("flaw.homework", "flaw.exam", "[flaw]: unknown field `exam`"),
        ("'No.'", "'Yes.'", "[flaw.site.gap]: `answer` is also in `distractors`"),
        ("'No.' = 'Feedback.'", "", "[flaw.site.gap]: `distractors` must be a non-empty table"),
    ],
)
def test_load_logic_questions_names_the_invalid_entry(tmp_path, old, new, expected_message):
    assert_edit_raises(tmp_path, load_logic_questions, VALID_LOGIC, old, new, expected_message)


@pytest.mark.parametrize("hint_source", ["", "hint = 'Second hint.'"])
def test_load_proofs_accepts_a_line_without_blanks(tmp_path, hint_source):
    source = VALID_PROOFS.replace("[[c / d]]", "c").replace("hint = 'Second hint.'", hint_source)
    path = tmp_path / "proofs.toml"
    path.write_text(source, encoding="utf-8")
    _, proofs = load_proofs(path)
    assert proofs["lemma"].get_correct_lines()["end"].text == "c"


def test_read_toml_names_the_line_of_a_syntax_error(tmp_path):
    path = tmp_path / "recall.toml"
    path.write_text("[first.card]\nquestion = 'What's this?'\n", encoding="utf-8")
    with pytest.raises(ContentError, match=r"recall\.toml: invalid TOML: .*line 2"):
        load_prompts(path)


def test_read_toml_accepts_a_windows_file_with_wrapped_text(tmp_path):
    path = tmp_path / "recall.toml"
    source = "[first.card]\nquestion = '''\nTwo\n  lines?\n'''\nanswer = '$\\bar{x}$'\n"
    path.write_text(source, encoding="utf-8-sig", newline="\r\n")
    assert load_prompts(path) == {"first": {"card": Prompt("Two lines?", r"$\bar{x}$")}}
