"""The exercises' arguments, and the data that Python passes to their grading scripts."""

import itertools
import re

import pytest
from helpers.node import run_node_script

from lloydlab import figures
from lloydlab.practice import number
from lloydlab.practice.content.proofs import PROOFS
from lloydlab.practice.views.proof_builder import serialize_lines
from lloydlab.practice.views.quiz import create_answer_key

# The number of topological orders of each proof's lines, derived independently of proofs.toml.
EXPECTED_ORDER_COUNTS = {"fact-1": 2, "step-a": 5, "step-b": 2, "finite": 4}


@pytest.mark.parametrize(
    "replies, error_type",
    [
        ({"a": "No.", "b": "No."}, ValueError),
        ({"a": "Right.", "b": "Right."}, ValueError),
        ({"a": "Right."}, ValueError),
        ({1: "Right.", 2: "No."}, TypeError),
        ({"a": "Right.", "b": ""}, TypeError),
        (["a"], TypeError),
    ],
)
def test_ask_rejects_invalid_replies(replies, error_type):
    with pytest.raises(error_type, match="`replies"):
        figures.ask("name", "Which?", replies)


@pytest.mark.parametrize(
    "answer, responses, expected_verdict",
    [
        (0.1, ["0.1", "1/10"], "correct"),
        (1 / 3, ["1/3", "0.33"], "correct"),
        (2**0.5, ["1.41", "1.4142135623730951"], "correct"),
        (0.006, ["0.01", "0.006"], "correct"),
        (0.006, ["0", "0.00", "0.02"], "incorrect"),
        (0.001, ["0.00", "0.001"], "correct"),
        (0.001, ["0", "0.0", "0.000"], "incorrect"),
        (2**53 + 1, [str(2**53)], "incorrect"),
    ],
)
def test_answer_key_preserves_floats_and_large_integers(answer, responses, expected_verdict):
    payload = {"answerKey": create_answer_key(number("x", answer)), "responses": responses}
    verdicts = run_node_script("answer_grading_driver.js", payload)
    assert verdicts == [expected_verdict] * len(responses)


def grade_orders(proof, orders):
    payload = {"lines": serialize_lines(proof), "orders": list(orders)}
    return run_node_script("order_grading_driver.js", payload)


@pytest.mark.parametrize("proof_id", PROOFS)
def test_order_grading_accepts_exactly_the_topological_orders(proof_id):
    proof = PROOFS[proof_id]
    messages = grade_orders(proof, itertools.permutations(proof.get_correct_lines()))
    rejections = [message for message in messages if "complete proof" not in message]
    assert len(messages) - len(rejections) == EXPECTED_ORDER_COUNTS[proof_id]
    for message in rejections:
        assert re.search("uses .+, which comes later", message)


@pytest.mark.parametrize("proof", PROOFS.values(), ids=PROOFS)
def test_order_grading_explains_each_distractor(proof):
    lines = serialize_lines(proof)
    correct_ids = list(proof.get_correct_lines())
    distractor_ids = [line_id for line_id in lines if line_id not in correct_ids]
    messages = grade_orders(proof, [[correct_ids[0], line_id] for line_id in distractor_ids])
    assert messages == [f"Line 2 is wrong. {lines[line_id]['error']}" for line_id in distractor_ids]


@pytest.mark.parametrize("proof", PROOFS.values(), ids=PROOFS)
def test_order_grading_reports_missing_lines(proof):
    first_id, *remaining_ids = proof.get_correct_lines()
    first_summary = serialize_lines(proof)[first_id]["summary"]
    assert grade_orders(proof, [[first_id], remaining_ids]) == [
        "Right so far. The proof needs 4 more lines.",
        f"Line 1 uses {first_summary}, which you have not shown yet.",
    ]
