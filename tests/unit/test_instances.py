"""The worst-case instances take their stated numbers of rounds."""

from fractions import Fraction

import pytest
from helpers import reference
from helpers.runs import get_label_history

from lloydlab import linear_instance, lloyd, slow_instance


@pytest.mark.parametrize("m", [*range(1, 10), pytest.param(12, marks=pytest.mark.slow)])
def test_slow_instance_takes_exponentially_many_rounds(m):
    points, weights, labels, k = slow_instance(m)
    assert len(points) == 7 * m + 1
    assert k == 2 * m + 1
    assert len(lloyd(points, k, labels=labels, weights=weights).rounds) == 2 ** (m + 3) - 10


def test_slow_instance_float_run_matches_reference():
    points, weights, labels, k = slow_instance(3, exact=True)
    assert tuple(points[8]) == (Fraction("52.541867289375"), Fraction("0.9960808"))
    expected_history, round_costs = reference.run_lloyd(
        reference.to_exact_rows(points), k, labels.tolist(), weights=weights.tolist()
    )
    assert len(round_costs) == 54
    run = lloyd(points.astype(float), k, labels=labels, weights=weights)
    assert get_label_history(run) == expected_history


@pytest.mark.parametrize(
    "h, dtype", [*((h, float) for h in (1, 2, 6, 20, 200)), *((h, object) for h in (1, 2, 6, 20))]
)
def test_linear_instance_moves_one_point_per_round(h, dtype):
    points, _, labels, k = linear_instance(h)
    run = lloyd(points.astype(dtype), k, labels=labels)
    assert [len(round_.moved) for round_ in run.rounds] == [1] * (h - 1)
