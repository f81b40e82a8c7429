"""The distinct rows of a table, so that a computation runs once for each set of equal points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, iterate_blocks

MAX_DISTINCT_FRACTION = 0.5  # with more distinct rows, merging costs more time than it saves
HASH_MULTIPLIER = 0x9E3779B97F4A7C15  # 2⁶⁴ over the golden ratio, as in Fibonacci hashing
NO_MATCH = -1


class DistinctRows(NamedTuple):
    """The m rows that represent all n rows of a table. Some of the m may still be equal.

    Attributes:
        values: Shape (m, d). `values[inverse]` equals the table.
        row_indices: Shape (m,). The index of each of `values` in the table.
        inverse: Shape (n,).
    """

    values: Array
    row_indices: Array
    inverse: Array

    @property
    def is_merged(self) -> bool:
        return len(self.row_indices) < len(self.inverse)

    def expand_results(self, results: Array) -> Array:
        """Convert (m,) `results`, one for each of `values`, to (n,), one for each row."""
        return results.take(self.inverse) if self.is_merged else results

    def find_occurrences(self, value_indices: Array) -> tuple[Array, Array]:
        """Find the rows of the table that equal any of `values[value_indices]`.

        Returns their indices, and for each the i for which it equals `values[value_indices[i]]`.
        """
        match_indices = np.arange(len(value_indices))
        if not self.is_merged:
            return value_indices, match_indices
        match_by_value = np.full(len(self.values), NO_MATCH)
        match_by_value[value_indices] = match_indices
        match_by_row = self.expand_results(match_by_value)
        row_indices = (match_by_row != NO_MATCH).nonzero()[0]
        return row_indices, match_by_row[row_indices]

    def group_rows(
        self, row_indices: Array, labellings: Sequence[Array], max_group_size: int
    ) -> tuple[Array, Array]:
        """Group the equal rows among `row_indices` that share a label in each of `labellings`.

        Returns `row_indices` in the order of the groups, and the index at which each group starts.
        A group that would have more than `max_group_size` rows is split.
        """
        keys = [values[row_indices] for values in (self.inverse, *labellings)]
        order = np.lexsort(keys)
        is_start = np.zeros(len(order), bool)
        is_start[::max_group_size] = True
        for key in keys:
            is_start[1:] |= np.diff(key[order]) != 0
        return row_indices[order], is_start.nonzero()[0]


def find_distinct_rows(table: Array) -> DistinctRows:
    """Merge the equal rows of `table`, if it holds floats and enough of its rows are equal.

    Rows are grouped by a hash, and then compared. So a collision only leaves a duplicate.
    """
    n = len(table)
    all_indices = np.arange(n)
    unmerged_rows = DistinctRows(table, all_indices, all_indices)
    if table.dtype == object:
        return unmerged_rows
    hashes = _hash_rows(table)
    sorted_hashes = np.sort(hashes)
    hash_count = 1 + np.count_nonzero(sorted_hashes[1:] != sorted_hashes[:-1])
    if hash_count > MAX_DISTINCT_FRACTION * n:
        return unmerged_rows

    # `return_index` would give the first rows too, but needs a slower, stable sort.
    _, hash_indices = np.unique(hashes, return_inverse=True)
    first_row_indices = np.full(hash_count, n)
    np.minimum.at(first_row_indices, hash_indices, all_indices)
    representatives = first_row_indices[hash_indices]
    collision_indices = _find_unequal_rows(table, representatives)
    representatives[collision_indices] = collision_indices

    is_representative = representatives == all_indices
    row_indices = is_representative.nonzero()[0]
    index_type = np.min_scalar_type(len(row_indices))  # small integers sort faster
    value_indices = is_representative.cumsum(dtype=index_type) - 1
    return DistinctRows(table[row_indices], row_indices, value_indices[representatives])


def _hash_rows(table: Array) -> Array:
    """Compute a polynomial hash of the bits of each row of a float `table`."""
    multipliers = np.full(table.shape[1], HASH_MULTIPLIER, np.uint64).cumprod()
    hashes = np.empty(len(table), np.uint64)
    for block in iterate_blocks(*table.shape):
        bits = table[block].view(np.uint64)
        mixed_bits = bits >> 32  # the low bits of a small integer's float are all zero
        mixed_bits ^= bits
        hashes[block] = mixed_bits @ multipliers
    return hashes


def _find_unequal_rows(table: Array, other_indices: Array) -> Array:
    """Return the indices at which `table` differs from `table[other_indices]`."""
    is_unequal = np.zeros(len(table), bool)
    for block in iterate_blocks(*table.shape):
        is_unequal_cell = table[block] != table.take(other_indices[block], axis=0)
        if is_unequal_cell.any():  # much faster than the reduction of each row
            is_unequal[block] = is_unequal_cell.any(axis=1)
    return is_unequal.nonzero()[0]
