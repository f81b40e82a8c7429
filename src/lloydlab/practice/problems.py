"""The registry of problem kinds, and seeded generation of distinct variants of a kind."""

import random
from collections.abc import Callable, Collection
from functools import cache, partial

from .content import logic
from .generators.fact_1 import generate_fact_1_problem
from .generators.fixed_point import generate_fixed_point_problem
from .generators.fixed_point_threshold import generate_threshold_problem
from .generators.impossible_round import generate_impossible_round_problem
from .generators.partition_counting import generate_counting_problem
from .generators.plane_iteration import generate_plane_problem
from .generators.proof_correction import generate_proof_correction_problem
from .generators.proof_exercises import PROOF_WRITING_PROBLEM, generate_ordering_problem
from .generators.recentring_penalty import generate_penalty_problem
from .generators.rectangle import generate_rectangle_problem
from .generators.round_costs import generate_round_costs_problem
from .generators.round_gains import generate_round_gains_problem
from .generators.rule_changes import generate_rule_change_problem
from .questions import Problem

type ProblemGenerator = Callable[[random.Random], Problem]

MAX_VARIANTS = 12  # in one quiz, or of one kind on a sheet
SITE_VARIANT_COUNT = 24  # per kind; quizzes sample from these variants, and sheets exclude them
SITE_SEED = "book"  # saved work refers to the variants that this seed generates
MAX_DUPLICATE_DRAWS = 500  # consecutive duplicates after which a generator counts as exhausted

# Kind name -> (quiz title, generator), for both quizzes and sheets. Append new kinds at the end:
# a kind's site variants exclude those of the kinds before it.
KINDS: dict[str, tuple[str, ProblemGenerator]] = {
    "fact-1": ("Use Fact 1", generate_fact_1_problem),
    "round": ("R, I and L", generate_round_costs_problem),
    "gains": ("The two gains", generate_round_gains_problem),
    "fixed-point": ("Fixed point or not", generate_fixed_point_problem),
    "counting": ("Counting partitions", generate_counting_problem),
    "rectangle": ("Another rectangle", generate_rectangle_problem),
    "plane": ("In the plane, from given centres", generate_plane_problem),
    "penalty": ("From I to L without the points", generate_penalty_problem),
    "table": ("The impossible round", generate_impossible_round_problem),
    "mend": ("Correct the proof", generate_proof_correction_problem),
    "threshold": ("Only just fixed", generate_threshold_problem),
}
# Kind name -> generator or fixed problem, for sheets only. The site's quizzes with the same names
# have their own questions, in `logic.LOGIC_QUIZZES`.
PROOF_KINDS: dict[str, ProblemGenerator | Problem] = {
    "justify": partial(logic.sample_question, logic.HOMEWORK_JUSTIFY_QUESTIONS),
    "flaw": partial(logic.sample_question, logic.HOMEWORK_FLAW_QUESTIONS),
    "change": generate_rule_change_problem,
    "order": generate_ordering_problem,
    "write": PROOF_WRITING_PROBLEM,
}


def get_problem_key(problem: Problem) -> str:
    """Return the key for deduplication. Problems with equal keys are equivalent."""
    return problem.canonical_key or problem.statement


def generate_problems(
    generator: ProblemGenerator, count: int, seed: str, excluded_keys: Collection[str] = ()
) -> list[Problem]:
    """Generate `count` problems with distinct keys, none of which is in `excluded_keys`.

    Fewer are returned if `generator` yields `MAX_DUPLICATE_DRAWS` consecutive duplicates.
    """
    rng = random.Random(seed)
    problems_by_key: dict[str, Problem] = {}
    duplicate_count = 0
    while len(problems_by_key) < count and duplicate_count < MAX_DUPLICATE_DRAWS:
        problem = generator(rng)
        if not isinstance(problem, Problem):
            raise TypeError(f"a generator must return a Problem, got {problem!r}")
        key = get_problem_key(problem)
        if key in problems_by_key or key in excluded_keys:
            duplicate_count += 1
        else:
            problems_by_key[key] = problem
            duplicate_count = 0
    return list(problems_by_key.values())


@cache
def get_site_problems(generator: ProblemGenerator) -> list[Problem]:
    """Return the variants of `generator` that are reserved for the site's quizzes.

    A generator in `KINDS` skips the keys of earlier kinds, so no two kinds show the same run.
    """
    registered_generators = [registered for _, registered in KINDS.values()]
    excluded_keys: set[str] = set()
    if generator in registered_generators:
        for earlier_generator in registered_generators[: registered_generators.index(generator)]:
            excluded_keys.update(map(get_problem_key, get_site_problems(earlier_generator)))
    return generate_problems(generator, SITE_VARIANT_COUNT, SITE_SEED, excluded_keys)


def get_site_problem_keys() -> set[str]:
    """Return the keys of the site's variants of every kind in `KINDS`."""
    keys: set[str] = set()
    for _, generator in KINDS.values():
        keys.update(map(get_problem_key, get_site_problems(generator)))
    return keys


def require_problem_count(problems: list[Problem], count: int, kind: object) -> list[Problem]:
    """Return `problems`, or raise a ValueError that names `kind` if there are under `count`."""
    if len(problems) < count:
        kind_name = getattr(kind, "__name__", kind)
        raise ValueError(
            f"kind {kind_name!r} has only {len(problems)} different statements available, expected "
            f"at least {count}; make its generator produce more variants, or request fewer"
        )
    return problems
