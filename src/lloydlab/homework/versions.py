"""Generate the versions of a sheet: one list of problems for each student."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..formatting.progress import Progress
from ..practice.problems import (
    KINDS,
    MAX_VARIANTS,
    PROOF_KINDS,
    ProblemGenerator,
    generate_problems,
    get_problem_key,
    get_site_problem_keys,
    require_problem_count,
)
from ..practice.questions import Problem
from ..validation.arguments import validate_choice, validate_integer

type Kind = str | Problem | ProblemGenerator

DEFAULT_SEED_LIMIT = 10**15  # too many seeds for a student to find the key by exhaustive search
CHECKSUM_ALPHABET = "BCDFGHJKMNPRSTWX"  # consonants only, so that no checksum spells a word
CHECKSUM_LENGTH = 4


@dataclass(frozen=True)
class Version:
    """One version of a sheet. `number` counts from 1."""

    number: int
    problems: list[Problem]

    @cached_property
    def checksum(self) -> str:
        """A hash of the statements only, so that it reveals neither the seed nor an answer."""
        statements = "".join(problem.statement for problem in self.problems)
        digest = hashlib.sha256(statements.encode()).digest()
        return "".join(
            CHECKSUM_ALPHABET[byte % len(CHECKSUM_ALPHABET)] for byte in digest[:CHECKSUM_LENGTH]
        )

    @property
    def code(self) -> str:
        """The identifier that matches a sheet to its key, such as ``V017-KRXT``."""
        return f"V{self.number:03}-{self.checksum}"


def resolve_seed(seed: int | None) -> int:
    """Validate `seed`, or draw an unpredictable one if it is None."""
    if seed is None:
        return secrets.randbelow(DEFAULT_SEED_LIMIT)
    return validate_integer(seed, "seed", 0)


def generate_versions(version_count: int, seed: int, kinds: Any, each: Any) -> list[Version]:
    """Generate `version_count` versions. `kinds` and `each` are as in `write_sheet`."""
    problems_per_kind = validate_integer(each, "each", 1, MAX_VARIANTS)
    sources = [(kind, _resolve_kind(kind)) for kind in _list_distinct_kinds(kinds)]
    site_keys = get_site_problem_keys()
    versions = []
    with Progress("version", version_count) as report_progress:
        for number in range(1, version_count + 1):
            version_seed = f"{seed} {number}"
            problems = _sample_problems(sources, problems_per_kind, version_seed, site_keys)
            versions.append(Version(number, problems))
            report_progress(number)
    return versions


def _list_distinct_kinds(kinds: Any) -> list[Kind]:
    """Remove duplicates from `kinds`, which may also be a single kind."""
    if isinstance(kinds, str) or not isinstance(kinds, Iterable):
        return [kinds]
    distinct_kinds: list[Kind] = []  # not a set, because a Problem is unhashable
    for kind in kinds:
        if kind not in distinct_kinds:
            distinct_kinds.append(kind)
    if not distinct_kinds:
        raise ValueError("`kinds` is empty: expected at least one kind of problem")
    return distinct_kinds


def _resolve_kind(kind: Kind) -> Problem | ProblemGenerator:
    """Look up a built-in kind by name. A Problem or a generator is returned unchanged."""
    if callable(kind) or isinstance(kind, Problem):
        return kind
    built_in_kinds = {name: generator for name, (_, generator) in KINDS.items()} | PROOF_KINDS
    validate_choice(kind, "each name in kinds", built_in_kinds)
    return built_in_kinds[kind]


def _sample_problems(
    sources: list[tuple[Kind, Problem | ProblemGenerator]],
    problems_per_kind: int,
    version_seed: str,
    site_keys: set[str],
) -> list[Problem]:
    """Sample one version's problems. None repeats another, or has its key in `site_keys`."""
    problems: list[Problem] = []
    for kind_index, (kind, source) in enumerate(sources):
        if isinstance(source, Problem):
            problems.append(source)
            continue
        excluded_keys = site_keys | {get_problem_key(problem) for problem in problems}
        kind_seed = f"{version_seed} {kind_index}"
        new_problems = generate_problems(source, problems_per_kind, kind_seed, excluded_keys)
        problems += require_problem_count(new_problems, problems_per_kind, kind)
    return problems
