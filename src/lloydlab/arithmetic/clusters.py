"""The state of a run, without rounding: the labels z, the centres mu and the distance.

A cluster is represented by its sufficient statistics, an integer size and an integer sum, which
are updated incrementally. A centre is an exact ratio of integers. Its float position is that ratio
rounded once, and serves only the floating-point filter and the output.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Number, compute_row_dots
from .accumulator import MoveAccumulator
from .dataset import Dataset
from .multiprecision import ScaledIntegers
from .ratio_sum import RatioSum
from .values import to_fractions

CUSTOM_DISTANCE_NAME = "own"  # the value of `Run.distance` for user-defined functions
MIN_LARGE_MAGNITUDE = 1e12  # affects only speed: a smaller float errs by less than 10⁻⁴

divide_exactly = np.frompyfunc(Fraction, 2, 1)


class Clusters(NamedTuple):
    """The labels z, with each cluster's size and sum in the data's integer units.

    A coordinate in integer units is the coordinate × `data.integer_points.scale`.

    Attributes:
        labels: Shape (n,).
        sizes: Shape (K,). The total weight of each cluster, as Python integers.
        sums: Shape (K, d). The weighted sum of each cluster's points, as Python integers.
    """

    data: Dataset
    labels: Array
    sizes: Array
    sums: Array

    @classmethod
    def from_labels(cls, data: Dataset, labels: Array, k: int) -> "Clusters":
        """Build K clusters by moving every point out of the unused label K."""
        unassigned_labels = np.full_like(labels, k)
        sizes = np.zeros(k, object)
        sums = np.zeros((k, data.points.shape[1]), object)
        return cls(data, unassigned_labels, sizes, sums).with_labels(labels)

    def with_labels(self, labels: Array) -> "Clusters":
        """Return the clusters for new `labels`, in time proportional to the points that moved."""
        data, old_labels, sizes, sums = self
        moved_indices = (labels != old_labels).nonzero()[0]
        if len(moved_indices) == 0:
            return self
        # In the order of their labels, the rows of a block involve fewer clusters.
        moved_indices = moved_indices[labels[moved_indices].argsort(stable=True)]
        accumulator = MoveAccumulator(sizes, sums)
        blocks = data.iterate_weighted_blocks(moved_indices, len(sizes), [old_labels, labels])
        for row_indices, weights in blocks:
            points = data.integer_points[row_indices]
            accumulator.move_points(points, weights, old_labels[row_indices], labels[row_indices])
        new_sizes, new_sums = accumulator.compute_totals()
        return Clusters(data, labels, new_sizes, new_sums)

    def find_empty_clusters(self) -> list[int]:
        return [cluster for cluster, size in enumerate(self.sizes.tolist()) if size == 0]


class Distance(NamedTuple):
    """A cost function and the centres that minimise it. The instances are in `distances.py`.

    Attributes:
        name: The value of the `distance` option.
        compute_costs: Maps points and centres, broadcast to (..., d), to costs of shape (...).
        compute_centres: The update step. Returns the numerators and denominators of `Centres`.
        compute_objective: J(z, mu).
        compute_exact_costs: The exact fallback. Maps points and centres of Python integers to
            an increasing function of the cost. If None, costs within their errors are tied.
        is_irrational: Whether the costs involve roots or logarithms, which rules out exact mode.
        may_cycle: Whether `compute_centres` may fail to minimise the cost. Enables cycle detection.
    """

    name: str
    compute_costs: Callable[[Array, Array], Array]
    compute_centres: Callable[[Clusters, "Centres"], tuple[Array, Array]]
    compute_objective: Callable[[Clusters, "Centres"], Number]
    compute_exact_costs: Callable[[Array, Array], Array] | None = None
    is_irrational: bool = False
    may_cycle: bool = False


@dataclass(frozen=True, eq=False)
class Centres:
    """The centres mu. Centre k is `numerators[k] / denominators[k]` in the data's integer units.

    Attributes:
        numerators: Shape (K, d), Python integers.
        denominators: Shape (K,), Python integers.
        is_active: Shape (K,). False for a cluster that has no centre, whose row is meaningless.
        squared_norms: Shape (K,). The squared norm of each row of `numerators`.
        mean_terms: A sum whose term k is -`squared_norms[k]` / `denominators[k]`. That is cluster
            k's term in `objective` whenever the centre is stored as its sum over its size.
        positions: Shape (K, d), in the input's units. Floats, or Fractions in exact mode.
    """

    data: Dataset
    distance: Distance
    numerators: Array
    denominators: Array
    is_active: Array
    squared_norms: Array
    mean_terms: RatioSum
    positions: Array
    _cached_products: list[tuple[Array, Array, dict[int, int]]] = field(
        default_factory=list, init=False
    )

    @classmethod
    def from_positions(
        cls, data: Dataset, distance: Distance, positions: Array, is_active: bool = True
    ) -> "Centres":
        """Build centres at (K, d) `positions`, which are floats or Fractions."""
        numerators, denominators = to_integer_ratios(data, positions)
        squared_norms = compute_row_dots(numerators, numerators)
        mean_terms = list(zip(-squared_norms, denominators, strict=True))
        return cls(
            data,
            distance,
            numerators,
            denominators,
            is_active=np.full(len(positions), is_active),
            squared_norms=squared_norms,
            mean_terms=data.sum_ratios(mean_terms, degree=2),
            positions=data.to_working_type(positions) + 0,  # a copy, in which -0.0 is 0.0
        )

    def with_ratios(self, numerators: Array, denominators: Array, is_active: Array) -> "Centres":
        """Return new centres. Norms, terms and positions are computed only for those that moved."""
        moved_clusters = list(self.compute_changed_products(numerators, denominators))
        indices = np.array(moved_clusters, int)
        moved_numerators = numerators.take(indices, axis=0)
        squared_norms = self.squared_norms.copy()
        squared_norms[indices] = compute_row_dots(moved_numerators, moved_numerators)
        positions = self.positions.copy()
        positions[indices] = _compute_positions(self.data, moved_numerators, denominators[indices])
        mean_terms = {
            cluster: (-squared_norms[cluster], denominators[cluster]) for cluster in moved_clusters
        }
        return Centres(
            self.data,
            self.distance,
            numerators,
            denominators,
            is_active,
            squared_norms,
            self.mean_terms.with_ratios(mean_terms),
            positions,
        )

    def compute_changed_products(self, numerators: Array, denominators: Array) -> dict[int, int]:
        """Map each changed cluster to the dot product of its given and its own numerators.

        A cluster is changed if its row of (K, d) `numerators` or (K,) `denominators` differs from
        its own. A round's costs, gains and update step all pass the same sums and sizes, so the
        result is cached by the arrays' identity. No array of a `Clusters` or `Centres` is mutated.
        """
        if numerators is self.numerators and denominators is self.denominators:
            return {}
        for cached_numerators, cached_denominators, product_by_cluster in self._cached_products:
            if cached_numerators is numerators and cached_denominators is denominators:
                return product_by_cluster
        is_different = (numerators != self.numerators).any(axis=1)
        is_different |= denominators != self.denominators
        indices = is_different.nonzero()[0]
        products = compute_row_dots(numerators.take(indices, 0), self.numerators.take(indices, 0))
        product_by_cluster = dict(zip(indices.tolist(), products.tolist(), strict=True))
        self._cached_products.append((numerators, denominators, product_by_cluster))
        return product_by_cluster

    @cached_property
    def position_denominators(self) -> Array:
        """Shape (K, 1). The denominators that give the input's units."""
        return self.denominators[:, None] * self.data.integer_points.scale

    @cached_property
    def is_large_input_value(self) -> Array:
        """Shape (K, d). Whether a coordinate is large, and equals an input with the same float.

        A fill value such as 9.97e36 is one, in a cluster whose points all have it.
        """
        is_selected = np.abs(self.positions) >= MIN_LARGE_MAGNITUDE
        if self.data.input_points.dtype == object:  # different inputs may round to the same float
            is_selected[:] = False
        if is_selected.any():
            cluster_indices, _ = is_selected.nonzero()
            denominators = self.position_denominators[cluster_indices, 0]
            input_values = to_fractions(self.positions[is_selected])
            is_selected[is_selected] = input_values * denominators == self.numerators[is_selected]
        return is_selected

    def compute_costs(self, points: Array, labels: Array) -> Array:
        """Compute the cost of each of m `points` to the centre in `labels`.

        `labels` of shape (m,) give costs of shape (m,), and of shape (K, 1) give (K, m).
        """
        if self.distance.name != CUSTOM_DISTANCE_NAME:
            return self.distance.compute_costs(points, self.positions.take(labels, axis=0))
        # A user-defined function takes one centre at a time.
        labels, row_indices = np.broadcast_arrays(labels, np.arange(len(points)))
        costs = np.empty(labels.shape, points.dtype)
        for cluster in np.unique(labels):
            is_selected = labels == cluster
            selected_points = points[row_indices[is_selected]]
            centre = self.positions[cluster]
            costs[is_selected] = self.distance.compute_costs(selected_points, centre)
        return costs


def _compute_positions(data: Dataset, numerators: Array, denominators: Array) -> Array:
    """Divide in the input's units, giving correctly rounded floats, or Fractions in exact mode."""
    position_denominators = denominators[:, None] * data.integer_points.scale
    if data.exact:
        return divide_exactly(numerators, position_denominators)
    return (numerators / position_denominators).astype(float)


def to_integer_ratios(data: Dataset, positions: Array) -> tuple[Array, Array]:
    """Convert (K, d) `positions` to the numerators and denominators of `Centres`."""
    integer_positions = ScaledIntegers(positions, "centres")
    data_scale = data.integer_points.scale
    common_factor = math.gcd(integer_positions.scale, data_scale)
    numerators = integer_positions[:].to_integers() * (data_scale // common_factor)
    denominators = np.full(len(positions), integer_positions.scale // common_factor, object)
    return numerators, denominators
