"""`write_sheet` and `write_class_set`: the contents of their files, and their error handling."""

import csv
import html
import os
import re
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest
from helpers.book import NOTEBOOKS, get_cell_outputs
from helpers.solver import solve_problem

from lloydlab import figures, write_class_set, write_sheet
from lloydlab.homework.sheets import DEFAULT_SHEET_KINDS
from lloydlab.practice import Problem, choice, number
from lloydlab.practice.content.proofs import PROOFS
from lloydlab.practice.generators.proof_exercises import create_ordering_problem
from lloydlab.practice.problems import KINDS
from lloydlab.practice.views.quiz import Quiz
from lloydlab.version import VERSION


def write_and_read_sheet(directory, stem="sheet", **options):
    """Write STEM.html and STEM-key.html, and return the HTML of both."""
    sheet_path = directory / f"{stem}.html"
    key_path = directory / f"{stem}-key.html"
    write_sheet(sheet_path, key_path, **options)
    return sheet_path.read_text("utf-8"), key_path.read_text("utf-8")


def write_and_read_class_set(directory, count, **options):
    """Return the text of each file of a new class set, by filename."""
    output_directory = directory / "set"
    write_class_set(output_directory, count, **options)
    return {path.name: path.read_text("utf-8-sig") for path in output_directory.iterdir()}


def extract_statements(document):
    """Return the statement of each question, as plain text."""
    paragraphs = re.findall(r"</h2><p>(.*?)</p>", document)
    return [html.unescape(re.sub("<[^>]*>", "", paragraph)) for paragraph in paragraphs]


def normalize_line_partition(statement, sign=1):
    """Return the statement's clusters, multiplied by `sign` and translated to start at 0."""
    clusters = []
    for members in re.findall("{(.*?)}", statement):
        clusters.append(sorted(sign * int(member) for member in members.split(",")))
    minimum = min(cluster[0] for cluster in clusters)
    return frozenset(tuple(x - minimum for x in cluster) for cluster in clusters)


def create_constant_generator(return_value):
    return lambda rng: return_value


def create_problem(statement="One"):
    return Problem(statement, parts=[], solution=[])


def extract_seed(key):
    return re.search(rf"Seed (\d+). Made by lloydlab {VERSION}", key)[1]


def test_write_sheet_is_reproducible_from_seed_in_key(tmp_path):
    sheet, key = write_and_read_sheet(tmp_path, "original", each=2)
    seed = int(extract_seed(key))
    assert write_and_read_sheet(tmp_path, "copy", each=2, seed=seed) == (sheet, key)


def test_write_sheet_default_seed_is_random(tmp_path):
    first_sheet, _ = write_and_read_sheet(tmp_path, "first", each=2)
    second_sheet, _ = write_and_read_sheet(tmp_path, "second", each=2)
    assert first_sheet != second_sheet


def test_write_sheet_omits_seed_and_answers_from_sheet(tmp_path):
    sheet, key = write_and_read_sheet(tmp_path, each=2)
    assert extract_seed(key) not in sheet
    assert "<b>" not in sheet  # the key's answers are bold
    assert "means are" not in sheet  # a phrase of the worked solutions


def test_write_sheet_key_has_same_statements_as_sheet(tmp_path):
    sheet, key = write_and_read_sheet(tmp_path, each=2)
    assert extract_statements(sheet) == extract_statements(key)
    assert len(extract_statements(sheet)) == 2 * len(DEFAULT_SHEET_KINDS)


def test_write_class_set_key_and_csv_match_reference_solver(tmp_path):
    files = write_and_read_class_set(tmp_path, 20, kinds=DEFAULT_SHEET_KINDS, seed=1)
    csv_rows = csv.DictReader(files["answers.csv"].splitlines())
    key_answers = iter(re.findall("<b>(.*?)</b>", files["key.html"]))
    version_codes = set()
    for sheet in files["sheets.html"].split("<article>")[1:]:
        version_code = re.search("<small>(.*?)<", sheet)[1]
        version_codes.add(version_code)
        questions = sheet.split("<section>")[1:]
        for kind, question in zip(DEFAULT_SHEET_KINDS, questions, strict=True):
            options = re.findall("<li>([^<]*)</li>", question)
            for expected in solve_problem(kind, extract_statements(question)[0]):
                row = next(csv_rows)
                key_answer = next(key_answers)
                assert row["version"] == version_code
                if isinstance(expected, str):
                    option_index = ord(row["answer"]) - ord("a")
                    assert options[option_index] == expected
                    assert key_answer == f"({row['answer']})"
                else:
                    assert Fraction(row["answer"].lstrip("'")) == expected
                    assert Fraction(key_answer) == expected
                    assert float(row["decimal"]) == pytest.approx(expected)
    assert len(version_codes) == 20
    assert next(csv_rows, None) is None


@pytest.mark.slow
def test_homework_excludes_quiz_problems_and_their_translations_and_reflections(tmp_path):
    quizzes = [quiz for page in NOTEBOOKS for quiz in get_cell_outputs(page, Quiz)]
    quizzes += [figures.quiz(kind, seed) for kind in KINDS for seed in range(9)]
    quiz_statements = {problem.statement for quiz in quizzes for problem in quiz.problems}

    # Twelve problems nearly exhaust the kinds with the fewest variants.
    sheet, _ = write_and_read_sheet(tmp_path, each=12, seed=0)
    kinds = ["justify", "flaw", "counting", "rectangle", "round"]
    class_set = write_and_read_class_set(tmp_path, 60, kinds=kinds)
    homework_statements = extract_statements(sheet + class_set["sheets.html"])
    assert len(homework_statements) == 12 * len(DEFAULT_SHEET_KINDS) + 60 * len(kinds)
    assert quiz_statements.isdisjoint(homework_statements)

    quiz_partitions = {
        normalize_line_partition(statement)
        for statement in quiz_statements
        if "on a line" in statement and "$" not in statement
    }
    for statement in homework_statements:
        if "on a line" in statement:
            assert normalize_line_partition(statement) not in quiz_partitions
            assert normalize_line_partition(statement, sign=-1) not in quiz_partitions


def test_write_class_set_escapes_custom_problem_in_html(tmp_path):
    statement = r"<script> costs $5 or $6. $\text{<script>} < x$"
    problem = Problem(statement, [choice("@x", "<i>", {"<i>": "", "b": ""})], "<script>")
    files = write_and_read_class_set(tmp_path, 1, kinds=problem)
    assert not re.search("<script|<i>", files["sheets.html"] + files["key.html"])
    assert "costs $5 or $6" in files["sheets.html"]


def test_write_class_set_escapes_formulas_and_fractions_in_csv(tmp_path):
    problem = Problem("Add.", [number("=1+1", 0.5)], [])
    files = write_and_read_class_set(tmp_path, 1, kinds=problem)
    assert ",'=1+1,'1/2,0.5," in files["answers.csv"]


def test_write_sheet_escapes_title(tmp_path):
    sheet, key = write_and_read_sheet(tmp_path, title="<script>")
    assert "<script>" not in sheet + key


def test_write_sheet_renders_header_fields(tmp_path):
    sheet, _ = write_and_read_sheet(
        tmp_path,
        kinds=[create_problem()],
        title=4,
        course="<ML>",
        due=date(2027, 2, 1),
        instructions="Show $x$.",
    )
    assert "</small>4</h1>" in sheet
    assert "&lt;ML&gt;" in sheet
    assert "Due: 2027-02-01" in sheet
    assert "Show <math" in sheet
    assert "Student number" in sheet


def test_write_sheet_omits_header_fields_that_are_none(tmp_path):
    options = {"kinds": [create_problem()], "course": None, "due": None, "instructions": None}
    sheet, _ = write_and_read_sheet(tmp_path, **options)
    assert not re.search("None|Due", sheet)


def test_write_class_set_csv_labels_parts_with_roman_numerals(tmp_path):
    problem = Problem("Count.", [number("n =", 1)] * 49, [])
    files = write_and_read_class_set(tmp_path, 1, kinds=problem)
    labels = [row["part"] for row in csv.DictReader(files["answers.csv"].splitlines())]
    assert labels[8:14] == ["ix", "x", "xi", "xii", "xiii", "xiv"]
    assert labels[-1] == "xlix"


def test_write_sheet_key_gives_letter_and_text_of_correct_choice(tmp_path):
    problem = Problem("Count.", [choice("K?", 3, {2: "", 3: ""})], [])
    _, key = write_and_read_sheet(tmp_path, kinds=[problem])
    assert "<b>(b)</b> 3" in key


def test_write_sheet_omits_unused_definitions(tmp_path):
    problem = Problem("Count.", [choice("K?", 3, {2: "", 3: ""})], [])
    sheet, _ = write_and_read_sheet(tmp_path, kinds=[problem])
    assert not re.search("squared|closer|fraction", sheet)


def test_write_sheet_includes_used_definitions(tmp_path):
    sheet, _ = write_and_read_sheet(tmp_path, kinds=["round"])
    assert "after the points move" in sheet


def test_ordering_problem_answer_lists_every_valid_order():
    proof = PROOFS["step-b"]
    reversed_line_ids = list(proof.lines)[::-1]
    (part,) = create_ordering_problem(proof, reversed_line_ids).parts
    assert part.answer == "– – – 5 4 3 2 1, or – – – 5 4 2 3 1"


def test_quiz_rejects_generator_with_too_few_variants():
    with pytest.raises(ValueError, match="only 1 different"):
        figures.quiz(create_constant_generator(create_problem()))


@pytest.mark.parametrize(
    "options, message",
    [
        ({"kinds": [create_constant_generator(create_problem())], "each": 2}, "only 1 different"),
        ({"kinds": ["order"], "each": 5}, "'order' has only 4"),
        ({"kinds": [create_constant_generator(7)]}, "must return a Problem"),
        ({"kinds": [create_problem(r"$\oops x$")]}, "unknown command .oops"),
        ({"kinds": [create_problem(r"$x^$")]}, "invalid TeX"),
        ({"title": None}, "`title` must be a string"),
        ({"instructions": ["One.", "Two."]}, "`instructions` must be a string"),
        ({"instructions": "$\bar{x}$"}, "`instructions` .* raw string"),
        ({"count": 2001}, "from 1 to 2,000"),
    ],
)
def test_write_class_set_invalid_argument_writes_nothing(tmp_path, options, message):
    arguments = {"count": 2} | options
    with pytest.raises((ValueError, TypeError), match=message):
        write_class_set(tmp_path / "set", **arguments)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "key_filename, options, message",
    [
        ("sheet.html", {}, "`sheet` and `key` must be different files"),
        ("key.pdf", {}, "`key` must end in .html"),
        ("missing/key.html", {}, "parent directory of `key` does not exist"),
        ("key.html", {"each": 13}, "from 1 to 12"),
        ("key.html", {"kinds": []}, "`kinds` is empty"),
        ("key.html", {"kinds": ["essay"]}, "each name in kinds`? must be one of"),
    ],
)
def test_write_sheet_invalid_argument_writes_nothing(tmp_path, key_filename, options, message):
    with pytest.raises((ValueError, OSError), match=message):
        write_sheet(tmp_path / "sheet.html", tmp_path / key_filename, **options)
    assert list(tmp_path.iterdir()) == []


def test_write_class_set_rejects_existing_directory(tmp_path):
    with pytest.raises(FileExistsError):
        write_class_set(tmp_path, 1)
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def full_disk(monkeypatch):
    """Truncate every written file, and raise an OSError on the students' sheet."""
    original_write_text = Path.write_text

    def write_truncated_text(path, text, **options):
        original_write_text(path, text[:9], **options)
        if "Name:" in text:
            raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_text", write_truncated_text)


def test_write_class_set_on_full_disk_leaves_no_files(tmp_path, full_disk):
    with pytest.raises(OSError, match="No space"):
        write_class_set(tmp_path / "set", 1)
    assert list(tmp_path.iterdir()) == []


def test_write_sheet_on_full_disk_leaves_no_files(tmp_path, full_disk):
    with pytest.raises(OSError, match="No space"):
        write_and_read_sheet(tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("existing_filename", ["sheet.html", "sheet-key.html"])
def test_write_sheet_writes_nothing_if_either_file_exists(tmp_path, existing_filename):
    (tmp_path / existing_filename).write_text("old content")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        write_and_read_sheet(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old content"]


@pytest.mark.parametrize("existing_filename", ["sheet.html", "sheet-key.html"])
def test_write_sheet_overwrite_replaces_existing_file(tmp_path, existing_filename):
    (tmp_path / existing_filename).write_text("old content")
    sheet, key = write_and_read_sheet(tmp_path, overwrite=True)
    assert "old content" not in sheet + key


@pytest.mark.parametrize("existing_filenames", [[], ["sheet.html", "sheet-key.html"]])
def test_write_sheet_failed_rename_restores_both_files(tmp_path, monkeypatch, existing_filenames):
    expected_files = dict.fromkeys(existing_filenames, "old content")
    for filename, text in expected_files.items():
        (tmp_path / filename).write_text(text)
    original_replace = Path.replace

    def replace_unless_sheet(path, target):
        if target.name == "sheet.html":
            raise PermissionError("The file is open in another program")
        return original_replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_unless_sheet)
    with pytest.raises(PermissionError):
        write_and_read_sheet(tmp_path, kinds=[create_problem()], overwrite=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == expected_files


@pytest.fixture
def default_umask():
    """Make new files readable by every user, as most systems do."""
    if os.name == "nt":
        pytest.skip("Windows has no POSIX permission bits")
    original_umask = os.umask(0o022)
    yield
    os.umask(original_umask)


def read_file_modes(directory):
    return {path.name: path.stat().st_mode & 0o777 for path in directory.iterdir()}


def test_write_class_set_answer_files_are_owner_only(tmp_path, default_umask):
    write_class_set(tmp_path / "set", 1, kinds=[create_problem()])
    assert read_file_modes(tmp_path / "set") == {
        "sheets.html": 0o644,
        "key.html": 0o600,
        "answers.csv": 0o600,
        "moodle.xml": 0o600,
    }


def test_write_sheet_key_is_owner_only(tmp_path, default_umask):
    write_and_read_sheet(tmp_path, kinds=[create_problem()])
    assert read_file_modes(tmp_path) == {"sheet.html": 0o644, "sheet-key.html": 0o600}


def test_write_sheet_overwrite_preserves_only_sheet_permissions(tmp_path, default_umask):
    (tmp_path / "sheet.html").touch(mode=0o640)
    (tmp_path / "sheet-key.html").touch(mode=0o644)
    write_and_read_sheet(tmp_path, kinds=[create_problem()], overwrite=True)
    assert read_file_modes(tmp_path) == {"sheet.html": 0o640, "sheet-key.html": 0o600}
