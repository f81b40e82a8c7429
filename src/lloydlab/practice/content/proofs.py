"""Loads the proof's lines from proofs.toml, and the exam question from exam.toml."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...formatting.cloze import BLANK_PATTERN, OPTION_SEPARATOR
from .toml_table import CONTENT_DIRECTORY, TomlTable, read_toml
from .tracking import TrackedMapping

PROOFS_PATH = CONTENT_DIRECTORY / "proofs.toml"
SETUP_ID = "set-up"


class Line(NamedTuple):
    """One line of a proof. It is a distractor if `error` is set. See proofs.toml for the fields."""

    text: str
    summary: str = ""
    prerequisites: Sequence[str] = ()
    hint: str = ""
    error: str = ""
    weak_options: Sequence[str] = ()


class Proof(NamedTuple):
    """One part of the proof. `lines` is keyed by ID, with the correct lines first and in order."""

    title: str
    goal: str
    lines: dict[str, Line]

    def get_correct_lines(self) -> dict[str, Line]:
        return {line_id: line for line_id, line in self.lines.items() if not line.error}

    def shuffle_line_ids(self, rng: random.Random) -> list[str]:
        """Return the IDs of all lines, including distractors, in random order."""
        return rng.sample(list(self.lines), len(self.lines))


def load_proofs(path: Path) -> tuple[Proof, dict[str, Proof]]:
    """Return the set-up, and the other parts of the proof by ID."""
    document = read_toml(path)
    document.reject_unknown_fields(SETUP_ID, "proofs")
    setup = _parse_proof(document.get_table(SETUP_ID), requires_summaries=False)
    proofs = {}
    for proof_id, entry in document.get_table("proofs").get_entries().items():
        proofs[proof_id] = _parse_proof(entry, requires_summaries=True)
    return setup, proofs


def load_exam(path: Path) -> tuple[str, dict[str, str]]:
    """Return the exam question, and the criterion for each mark by ID."""
    document = read_toml(path)
    document.reject_unknown_fields("question", "marking_scheme")
    scheme = document.get_table("marking_scheme")
    criteria = {criterion_id: scheme.get_text(criterion_id) for criterion_id in scheme.get_ids()}
    return document.get_text("question"), criteria


def _parse_proof(table: TomlTable, requires_summaries: bool) -> Proof:
    table.reject_unknown_fields("title", "goal", "lines")
    lines: dict[str, Line] = {}
    for line_id, entry in table.get_table("lines").get_entries().items():
        if "error" in entry.fields:
            entry.reject_unknown_fields("text", "error")
            lines[line_id] = Line(entry.get_text("text"), error=entry.get_text("error"))
        elif any(line.error for line in lines.values()):
            raise entry.create_error("a line without `error` must precede all lines with `error`")
        else:
            lines[line_id] = _parse_correct_line(entry, list(lines), requires_summaries)
    return Proof(table.get_text("title"), table.get_text("goal"), lines)


def _parse_correct_line(entry: TomlTable, earlier_ids: list[str], requires_summary: bool) -> Line:
    entry.reject_unknown_fields("text", "summary", "prerequisites", "hint", "too_weak")
    text = entry.get_text("text")
    _validate_blanks(entry, text)
    prerequisites = entry.get_optional_list("prerequisites")
    for prerequisite in prerequisites:
        if prerequisite not in earlier_ids:
            raise entry.create_error(
                f"`prerequisites` must be among the earlier lines {earlier_ids}, "
                f"got {prerequisite!r}"
            )
    summary = entry.get_text("summary") if requires_summary else ""
    weak_options = entry.get_optional_list("too_weak")
    distractors = [
        option
        for blank in BLANK_PATTERN.findall(text)
        for option in blank.split(OPTION_SEPARATOR)[1:]
    ]
    if not set(weak_options) <= set(distractors):
        raise entry.create_error(f"`too_weak` must be among {distractors}, got {weak_options}")
    hint = ""
    if BLANK_PATTERN.search(text) or "hint" in entry.fields:
        hint = entry.get_text("hint")
    return Line(text, summary, prerequisites, hint, weak_options=weak_options)


def _validate_blanks(entry: TomlTable, text: str) -> None:
    blanks = BLANK_PATTERN.findall(text)
    if len(blanks) != text.count("[["):
        raise entry.create_error(f"`text` has an unmatched [[, got {text!r}")
    for blank in blanks:
        options = blank.split(OPTION_SEPARATOR)
        if len(options) < 2 or len(set(options)) < len(options) or not all(options):
            raise entry.create_error(
                f"a blank needs two or more distinct options separated by {OPTION_SEPARATOR!r}, "
                f"got [[{blank}]]"
            )


_setup, _proofs = load_proofs(PROOFS_PATH)
PROOFS = TrackedMapping("proofs", PROOFS_PATH, _proofs)
SETUP_AND_PROOFS = TrackedMapping("set-up and proofs", PROOFS_PATH, {SETUP_ID: _setup} | _proofs)
EXAM_QUESTION, MARKING_SCHEME = load_exam(CONTENT_DIRECTORY / "exam.toml")
