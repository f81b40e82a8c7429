"""Generated problems, checked against independent solutions of their statements."""

import random
from collections import Counter
from functools import cache

import pytest
from helpers.solver import solve_problem

from lloydlab.practice.generators.canonical_key import compute_canonical_key
from lloydlab.practice.problems import (
    KINDS,
    PROOF_KINDS,
    generate_problems,
    get_problem_key,
    get_site_problems,
)

SEED_COUNT = 5
VARIANT_COUNT = 12
MAX_ANSWER = 600  # small enough to compute by hand
MAX_COUNTING_ANSWER = 3**7  # the largest number of labellings
ANSWER_TOLERANCE = 0.01  # answers may be rounded to two decimal places

MULTIPLE_CHOICE_KINDS = ["fixed-point", "plane", "table", "mend", "justify", "flaw", "change"]
BIAS_SAMPLE_COUNT = 300
MAX_BIAS = 0.09  # above chance; about three standard errors for 300 samples


@cache
def generate_batches(kind):
    """Generate one list of variants for each seed."""
    _, generator = KINDS[kind]
    return [generate_problems(generator, VARIANT_COUNT, str(seed)) for seed in range(SEED_COUNT)]


def iterate_problems(kind):
    for batch in generate_batches(kind):
        yield from batch


def iterate_parts(kind):
    for problem in iterate_problems(kind):
        yield from problem.parts


@cache
def sample_choice_parts(kind):
    """For each multiple-choice part of `kind`, sample `BIAS_SAMPLE_COUNT` variants."""
    if kind in PROOF_KINDS:
        generator = PROOF_KINDS[kind]
    else:
        _, generator = KINDS[kind]
    rng = random.Random(0)
    parts_by_problem = [generator(rng).parts for _ in range(BIAS_SAMPLE_COUNT)]
    return [variants for variants in zip(*parts_by_problem, strict=True) if variants[0].choices]


def compute_guess_probability(part, select_length):
    """Compute the chance of success when guessing among the longest (or shortest) options."""
    length = select_length(map(len, part.choices))
    candidates = [option for option in part.choices if len(option) == length]
    return candidates.count(part.answer) / len(candidates)


@pytest.mark.parametrize("kind", KINDS)
def test_generate_problems_returns_distinct_statements(kind):
    for batch in generate_batches(kind):
        assert len({problem.statement for problem in batch}) == VARIANT_COUNT


@pytest.mark.parametrize("kind", KINDS)
def test_generator_answers_match_independent_solver(kind):
    for problem in iterate_problems(kind):
        assert [part.answer for part in problem.parts] == solve_problem(kind, problem.statement)


@pytest.mark.parametrize("kind", KINDS)
def test_generator_solution_contains_every_answer(kind):
    for problem in iterate_problems(kind):
        for part in problem.parts:
            assert str(part.answer) in " ".join(problem.solution)


@pytest.mark.parametrize("kind", KINDS)
def test_generator_numeric_answers_are_small_positive_integers(kind):
    max_answer = MAX_COUNTING_ANSWER if kind == "counting" else MAX_ANSWER
    for part in iterate_parts(kind):
        if not part.choices:
            assert part.answer.denominator == 1
            assert 0 < part.answer <= max_answer


@pytest.mark.parametrize("kind", KINDS)
def test_generator_distractors_exist_and_differ_from_answer(kind):
    for part in iterate_parts(kind):
        assert part.mistakes
        if part.choices:
            assert sorted([part.answer, *part.mistakes]) == sorted(part.choices)
        else:
            assert all(abs(value - part.answer) > ANSWER_TOLERANCE for value in part.mistakes)


@pytest.mark.parametrize("kind", MULTIPLE_CHOICE_KINDS)
def test_generator_correct_option_index_is_uniform(kind):
    for variants in sample_choice_parts(kind):
        option_count = len(variants[0].choices)
        index_counts = Counter(part.choices.index(part.answer) for part in variants)
        assert len(index_counts) == option_count
        assert max(index_counts.values()) / BIAS_SAMPLE_COUNT < 1 / option_count + MAX_BIAS


@pytest.mark.parametrize("select_length", [max, min])
@pytest.mark.parametrize("kind", MULTIPLE_CHOICE_KINDS)
def test_generator_option_length_does_not_reveal_answer(kind, select_length):
    for variants in sample_choice_parts(kind):
        option_count = len(variants[0].choices)
        expected_score = sum(compute_guess_probability(part, select_length) for part in variants)
        assert expected_score / BIAS_SAMPLE_COUNT < 1 / option_count + MAX_BIAS


def test_get_site_problems_keys_are_unique_across_kinds():
    keys = []
    for _, generator in KINDS.values():
        keys.extend(map(get_problem_key, get_site_problems(generator)))
    assert len(keys) == len(set(keys))


def test_compute_canonical_key_ignores_translation_reflection_and_order():
    assert compute_canonical_key([0, 1, 5], [7, 9]) == compute_canonical_key([11, 13], [20, 19, 15])


def test_compute_canonical_key_ignores_axis_order():
    key = compute_canonical_key([(0, 0), (1, 3)], [(2, 2)])
    assert key == compute_canonical_key([(5, 5), (8, 4)], [(7, 3)])


def test_compute_canonical_key_distinguishes_partitions_of_same_points():
    assert compute_canonical_key([0, 1, 5], [7, 9]) != compute_canonical_key([0, 1], [5, 7, 9])
