"""Equal points are processed once, which does not change the run."""

import numpy as np
import pytest
from helpers.runs import COLUMN_TRANSFORMS, generate_grid_case, get_label_history

from lloydlab import lloyd
from lloydlab.arithmetic import duplicates
from lloydlab.arithmetic.duplicates import find_distinct_rows


def test_find_distinct_rows_merges_one_hot_rows():
    distinct = find_distinct_rows(np.tile(np.eye(50), (3, 1)))
    assert distinct.row_indices.tolist() == list(range(50))
    assert distinct.inverse.tolist() == 3 * list(range(50))


@pytest.mark.parametrize("fill_value", [9.97e36, -1.7e308])
def test_find_distinct_rows_distinguishes_rows_that_share_fill_value(fill_value):
    table = np.random.default_rng(0).integers(3, size=(200, 3)).astype(float)
    table[:, 1] = fill_value
    distinct = find_distinct_rows(table)
    assert len(distinct.values) == 9
    assert distinct.values[distinct.inverse].tolist() == table.tolist()


def test_find_distinct_rows_separates_hash_collisions(monkeypatch):
    monkeypatch.setattr(duplicates, "HASH_MULTIPLIER", 0)
    table = np.random.default_rng(0).integers(2, size=(40, 2)).astype(float)
    distinct = find_distinct_rows(table)
    assert distinct.values[distinct.inverse].tolist() == table.tolist()


def test_find_distinct_rows_preserves_each_row_of_mixed_columns():
    rng = np.random.default_rng(0)
    for _ in range(200):
        transforms = rng.choice(COLUMN_TRANSFORMS, rng.integers(1, 4))
        columns = [transform(rng.integers(5, size=300)) for transform in transforms]
        table = np.column_stack(columns).astype(float)
        distinct = find_distinct_rows(table)
        assert distinct.is_merged
        assert distinct.values[distinct.inverse].tolist() == table.tolist()
        assert distinct.values.tolist() == table[distinct.row_indices].tolist()


@pytest.mark.parametrize("constant", [1, 9.97e36])
def test_find_distinct_rows_does_not_copy_mostly_distinct_table(constant):
    table = np.random.default_rng(0).normal(size=(100, 2))
    table[:, 0] = constant
    table[0] = table[1]
    assert find_distinct_rows(table).values is table


@pytest.mark.parametrize("distance", ["squared", "l1", "medoid", "kl"])
@pytest.mark.parametrize("ties", ["stay", "lowest", "move"])
def test_lloyd_is_unchanged_by_merging_duplicates(monkeypatch, distance, ties):
    for seed in range(30):
        grid, k, _, _ = generate_grid_case(seed)
        rng = np.random.default_rng(seed)
        points = 1 + grid[rng.integers(len(grid), size=40)]
        labels = rng.integers(k, size=40)
        runs = []
        for max_distinct_fraction in 0, 1:
            monkeypatch.setattr(duplicates, "MAX_DISTINCT_FRACTION", max_distinct_fraction)
            runs.append(lloyd(points, k, labels=labels, distance=distance, ties=ties))
        expected_run, merged_run = runs
        assert get_label_history(merged_run) == get_label_history(expected_run), seed
        assert merged_run.cost == expected_run.cost, seed


def test_overflow_error_names_row_of_table_with_duplicates():
    with pytest.raises(ValueError, match="row 9, column 0 is 1e\\+200"):
        lloyd([0] * 9 + [1e200], 2)
