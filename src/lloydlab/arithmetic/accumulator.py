"""The clusters' sizes and sums, updated exactly as points move between them.

An operation on a Python integer takes about a hundred times as long as one on a limb. So a block
of points is summed on limbs, unless it is so small that converting the points to Python integers
is no more work than converting their sums.
"""

import numpy as np

from ..arrays import Array
from .multiprecision import LimbArray

MAX_INT64 = 2**63 - 1
MAX_INT64_TERMS = 2**9  # this many wide limbs sum to at most 2⁶²
# A sum on limbs has a fixed cost, equal to converting this many coordinates. Affects only speed.
LIMB_SUM_OVERHEAD = 400


class MoveAccumulator:
    """A copy of (K,) `sizes` and (K, d) `sums` of Python integers.

    The label K is the sentinel for an unassigned point.
    """

    def __init__(self, sizes: Array, sums: Array) -> None:
        # Row K receives the changes for the sentinel, and is discarded.
        self._sizes = np.concatenate([sizes, sizes[:1]])
        self._sums = np.concatenate([sums, sums[:1]])
        # The part of the sums that is not yet converted, as int64 limbs.
        self._limbs_by_multipliers: dict[tuple[int, ...], Array] = {}
        self._limb_count = 0

    def move_points(
        self, points: LimbArray, weights: LimbArray | None, old_labels: Array, labels: Array
    ) -> None:
        """Move m `points`, with (m, 1) `weights` or all ones, from `old_labels` to `labels`."""
        is_involved = np.zeros(len(self._sizes), bool)
        is_involved[old_labels] = True
        is_involved[labels] = True
        cluster_indices = is_involved[:-1].nonzero()[0]
        saved_conversions = (len(labels) - len(cluster_indices)) * self._sums.shape[1]
        has_floats = points.has_floats and (weights is None or weights.has_floats)
        if has_floats and saved_conversions > LIMB_SUM_OVERHEAD:
            # A point has the sign 1 for the cluster that it joins, and -1 for the one it leaves.
            cluster_labels = cluster_indices.astype(labels.dtype)[:, None]
            is_joining = labels == cluster_labels
            is_leaving = old_labels == cluster_labels
            signs = np.subtract(is_joining, is_leaving, dtype=np.int8)
            self._add_limbs(points, weights, cluster_indices, signs)
        else:
            self._move_integers(points, weights, old_labels, labels)

    def compute_totals(self) -> tuple[Array, Array]:
        """Return the sizes and the sums after all the moves."""
        self._flush_limbs()
        return self._sizes[:-1], self._sums[:-1]

    def _move_integers(
        self, points: LimbArray, weights: LimbArray | None, old_labels: Array, labels: Array
    ) -> None:
        sum_changes = points.to_integers()
        if weights is None:
            size_changes = np.ones(len(labels), object)
        else:
            size_changes = weights.to_integers()[:, 0]
            sum_changes *= size_changes[:, None]
        for totals, changes in (self._sizes, size_changes), (self._sums, sum_changes):
            np.subtract.at(totals, old_labels, changes)
            np.add.at(totals, labels, changes)

    def _add_limbs(
        self, points: LimbArray, weights: LimbArray | None, cluster_indices: Array, signs: Array
    ) -> None:
        if weights is None:
            self._sizes[cluster_indices] += signs.sum(axis=1)
        else:
            self._sizes[cluster_indices] += weights.sum_signed_rows(signs).to_integers()[:, 0]

        changes = points.sum_signed_rows(signs, weights)
        multipliers = tuple(changes.multipliers)
        if multipliers not in self._limbs_by_multipliers:
            shape = (len(multipliers), *self._sums.shape)
            self._limbs_by_multipliers[multipliers] = np.zeros(shape, np.int64)
        limbs = self._limbs_by_multipliers[multipliers]
        limbs[:, cluster_indices] += changes.limbs.astype(np.int64)
        # Each int64 gained one term. Counting every limb also bounds the arrays' total size.
        self._limb_count += len(multipliers)
        if self._limb_count >= MAX_INT64_TERMS:
            self._flush_limbs()

    def _flush_limbs(self) -> None:
        for multipliers, limbs in self._limbs_by_multipliers.items():
            is_changed = limbs.any(axis=0).any(axis=1)
            changes = _merge_limbs(limbs.compress(is_changed, axis=1), multipliers)
            self._sums[is_changed] += changes.to_integers()
        self._limbs_by_multipliers.clear()
        self._limb_count = 0


def _merge_limbs(limbs: Array, multipliers: tuple[int, ...]) -> LimbArray:
    """Return the same integers in as few int64 limbs as fit, which leaves fewer to convert.

    A limb merges into one with a lower multiplier, if that divides its own. `limbs` is modified.
    """
    magnitudes = np.abs(limbs).max(axis=(1, 2), initial=1).tolist()
    indices = sorted(range(len(limbs)), key=lambda index: multipliers[index])
    kept_indices = indices[:1]
    for index in indices[1:]:
        target_index = kept_indices[-1]
        factor, remainder = divmod(multipliers[index], multipliers[target_index])
        merged_magnitude = magnitudes[target_index] + factor * magnitudes[index]
        if remainder == 0 and merged_magnitude <= MAX_INT64:
            limbs[target_index] += factor * limbs[index]
            magnitudes[target_index] = merged_magnitude
        else:
            kept_indices.append(index)
    return LimbArray(limbs[kept_indices], np.array(multipliers, object)[kept_indices])
