"""Each point's two lowest scores, cached between rounds.

With many clusters, a late round changes few of the centres. A point whose nearest centre is
unchanged needs new scores only for the centres that changed.
"""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import Array, iterate_blocks

FLOAT32_BLOCK_FACTOR = 2  # a float32 is half the size, so a block holds 2 × BLOCK_SIZE of them


class LowestScores:
    """Each point's lowest scores. A score is a row of coefficients times a column of `points`.

    A score that is NaN makes the point's entry in `min_scores` or `other_score_bounds` NaN.

    Attributes:
        centre_indices: Shape (n,). The row of the latest coefficients that gives the lowest score.
        min_scores: Shape (n,). That score.
        other_score_bounds: Shape (n,). A lower bound on the scores from all the other rows.
    """

    def __init__(self, points: Array) -> None:
        n = points.shape[1]
        self._points = points
        self._coefficients = np.zeros((0, len(points)), points.dtype)
        self.centre_indices = np.zeros(n, int)
        self.min_scores = np.zeros(n, points.dtype)
        self.other_score_bounds = np.zeros(n, points.dtype)

    def update_scores(self, coefficients: Array) -> None:
        """Replace the coefficients, and recompute the scores that their changed rows affect."""
        is_stale = np.ones(len(self.centre_indices), bool)
        if coefficients.shape == self._coefficients.shape:
            is_changed = (coefficients != self._coefficients).any(axis=1)
            is_stale = is_changed[self.centre_indices]
            for point_indices, scores in self._iterate_scores(coefficients[is_changed], ~is_stale):
                changed_minima = scores.min(axis=1, initial=np.inf)
                is_stale[point_indices] = changed_minima < self.min_scores[point_indices]
                # The old bound still holds for the unchanged rows.
                np.minimum.at(self.other_score_bounds, point_indices, changed_minima)
        self._coefficients = coefficients

        for point_indices, scores in self._iterate_scores(coefficients, is_stale):
            rows = np.arange(len(scores))
            columns = scores.argmin(axis=1)
            self.centre_indices[point_indices] = columns
            self.min_scores[point_indices] = scores[rows, columns]
            scores[rows, columns] = np.inf
            second_columns = scores.argmin(axis=1)  # faster than min
            self.other_score_bounds[point_indices] = scores[rows, second_columns]

    def _iterate_scores(
        self, coefficients: Array, is_selected: Array
    ) -> Iterator[tuple[Array, Array]]:
        """Yield the indices of m selected points at a time, with their (m, K) scores."""
        selected_indices = is_selected.nonzero()[0]
        row_width = math.ceil((len(coefficients) + len(self._points)) / FLOAT32_BLOCK_FACTOR)
        for block in iterate_blocks(len(selected_indices), row_width):
            point_indices = selected_indices[block]
            points = self._points.take(point_indices, axis=1)
            yield point_indices, points.T @ coefficients.T
