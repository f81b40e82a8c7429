"""What a run records and prints."""

import re
from fractions import Fraction

import pytest

from lloydlab import blobs, figures, lloyd

TEXTBOOK_POINTS = [(2, 10), (2, 5), (8, 4), (5, 8), (7, 5), (6, 4), (1, 2), (4, 9)]


def get_printed_lines(value):
    """Return the lines of `repr(value)`, with whitespace collapsed."""
    return [" ".join(line.split()) for line in repr(value).splitlines()]


def test_run_repr_shows_first_assignment_from_centres():
    centres = [TEXTBOOK_POINTS[index] for index in (0, 3, 6)]
    run = lloyd(TEXTBOOK_POINTS, 3, centres=centres, exact=True)
    assert get_printed_lines(run)[1:4] == [
        "0 (2, 10) 0 (2, 10)",
        "1 (5, 8) 2, 3, 4, 5, 7 (6, 6)",
        "2 (1, 2) 1, 6 (3/2, 7/2)",
    ]
    assert len(run.rounds) == 2
    assert run.cost == Fraction(43, 3)
    assert run.steps[0].kind == "start"


@pytest.mark.parametrize("initialization", [{"centres": [0, 100, 200]}, {"labels": [0, 0, 0, 0]}])
def test_run_repr_shows_initial_reseeding(initialization):
    run = lloyd([0, 1, 5, 20], 3, **initialization)
    assert run.rounds == []
    assert run.start.first_labels.tolist() == [0, 0, 0, 0]
    assert "Empty cluster 1 takes row 3, and F = 14. Empty cluster 2 takes row 2" in repr(run)


def test_run_labels_are_signed_integers():
    run = lloyd([0, 2, 3, 10], 2, labels=[0, 1, 1, 1])
    for labels in run.start.labels, run.labels, run.labels_at(1), run.rounds[0].to:
        assert (labels - 1).min() == -1


@pytest.mark.parametrize(
    "points, expected_texts",
    [
        ([1_700_000_000_000, 1_700_000_060_000], ["1700000000000", "1700000060000"]),
        ([1.7e18, 1.7e18 + 6e10], ["1.7e+18", "1.7000001e+18"]),
        ([100.00001, 100.00002], ["100.00001", "100.00002"]),
        ([1 / 3, 2], ["0.33333", "2"]),
    ],
)
def test_centre_table_prints_distinct_centres_differently(points, expected_texts):
    table = lloyd(points, 2, labels=[0, 1]).centre_table()
    assert [line.split()[-1] for line in get_printed_lines(table)[1:]] == expected_texts


def test_run_table_prints_enough_digits_for_strict_inequalities():
    table = lloyd(blobs(5000), 6).table()
    rows = [line.split() for line in repr(table).splitlines() if re.match(r" +\d", line)]
    assert len(rows) > 30
    for _, _, R, I, L, _, _ in rows:
        assert float(L) < float(I) < float(R)


def test_step_through_prints_distinct_costs_in_last_frame():
    renderer = figures.step_through(lloyd(blobs(5000), 6)).renderer
    last_index = len(renderer.controls[0].values) - 1
    equations = renderer.render_frame([last_index]).caption.format_equations()
    assert len({equation.split(" = ")[1] for equation in equations}) == 3
