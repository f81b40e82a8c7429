"""The trace of a run. Each round stores only the points that moved, not every label."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .arithmetic.clusters import Centres, Clusters
from .arrays import Array, Number
from .formatting.table import Table, Tabular
from .formatting.text import format_indices, format_value, pluralize

COST_HEADINGS = ["R", "I", "L"]
ROUND_HEADINGS = ["moved", *COST_HEADINGS, "reassignment gain", "re-centring gain"]
MAX_DISPLAYED_COORDINATES = 4
NO_INDICES = np.zeros(0, int)


class Snapshot(NamedTuple):
    """The centres at one step.

    Attributes:
        positions: Shape (K, d).
        is_active: Shape (K,). False for a cluster that has no centre, whose row is meaningless.
    """

    positions: Array
    is_active: Array


class Reseeding(NamedTuple):
    """The move of row `point` into the empty `cluster`, with the centres and cost afterwards."""

    point: int
    cluster: int
    centres: Snapshot
    cost: Number


class Step(NamedTuple):
    """The state after one half-step.

    Attributes:
        kind: "start", "reassign" (the assignment step), "recentre" (the update step) or "reseed".
            In `Start.steps` it can also be "assign", the first assignment to initial centres.
        round: The round's number, from 1. It is 0 before the first round.
        cost: J after the step.
        centres: The centres after the step.
        moved: The row indices of the points that the step moved.
        to: Their new labels.
    """

    kind: str
    round: int
    cost: Number
    centres: Snapshot
    moved: Array = NO_INDICES
    to: Array = NO_INDICES


@dataclass(frozen=True, repr=False, eq=False)
class Start(Tabular):
    """The state before the first round, and how it was reached. It prints as a table.

    Attributes:
        labels: The labels, of shape (n,), after any initial re-seeding.
        centres: Their centres, as ``positions`` of shape (K, d) and ``is_active`` of shape (K,).
        cost: F of those labels.
        reseeded: The initial re-seedings, in the same form as in a :class:`~lloydlab.Round`.
        first_labels: The labels before re-seeding, from the caller or from the first assignment.
        steps: The first assignment if the run began from centres, the first update step, and
            each re-seeding. The last of these is the state ``run.steps[0]``.
    """

    labels: Array
    centres: Snapshot
    cost: Number
    reseeded: list[Reseeding]
    first_labels: Array
    steps: list[Step]

    def table(self) -> Table:
        """Tabulate each cluster's initial centre, if it had one, its members and its new centre."""
        has_initial_centres = self.steps[0].kind == "assign"
        update_step = self.steps[1] if has_initial_centres else self.steps[0]
        headings = ["cluster", "rows of the data", "new centre"]
        if has_initial_centres:
            headings.insert(1, "starts at")
        rows = []
        for cluster, new_centre in enumerate(update_step.centres.positions):
            member_indices = (self.first_labels == cluster).nonzero()[0]
            row: list[Any] = [cluster]
            if has_initial_centres:
                row.append(_abbreviate_centre(self.steps[0].centres.positions[cluster]))
            row.append(format_indices(member_indices))
            row.append(_abbreviate_centre(new_centre) if len(member_indices) else "none")
            rows.append(row)

        if has_initial_centres:
            caption = "The first pass, which is not a round, gives"
        else:
            caption = "The labels give"
        caption += f" F = {format_value(update_step.cost)}."
        for reseeding in self.reseeded:
            caption += (
                f" Empty cluster {reseeding.cluster} takes row {reseeding.point},"
                f" and F = {format_value(reseeding.cost)}."
            )
        return Table(headings, rows, caption, apart=True)


@dataclass(frozen=True, repr=False, eq=False)
class Round(Tabular):
    """An assignment step that moved at least one point, and the update step after it.

    For K-means and K-medians every value is exact, and a float run rounds it once. For K-means
    each is computed from its own definition, not from the others.

    Attributes:
        R: The cost of the old labels with the old centres.
        I: The cost of the new labels with the old centres.
        L: The cost of the new labels with the new centres, before any re-seeding.
        reassignment_gain: Old cost minus new cost, summed over the points that moved.
        recentring_gain: Each cluster's size times the squared distance that its mean moved,
            summed. For other distances, what each point gains from its new centre, summed.
        total_gain: The sum of the two gains, which is R − L. It is taken before rounding, so it
            is accurate even if R is much larger.
        moved: The row indices of the m points that moved, of shape (m,).
        to: Their new labels, of shape (m,).
        centres: The new centres, as ``positions`` of shape (K, d) and ``is_active`` of shape (K,).
        reseeded: For each empty cluster that was re-seeded, the ``point``, the ``cluster``, and
            the ``centres`` and ``cost`` afterwards.
    """

    R: Number
    I: Number
    L: Number
    reassignment_gain: Number
    recentring_gain: Number
    total_gain: Number
    moved: Array
    to: Array
    centres: Snapshot
    reseeded: list[Reseeding]

    def table(self) -> Table:
        """Tabulate the number of points that moved, the three costs and the two gains."""
        return Table(ROUND_HEADINGS, [_build_round_row(self)], compared=COST_HEADINGS)


@dataclass(frozen=True, repr=False, eq=False)
class Run(Tabular):
    """The result of :func:`lloyd`. It prints as a table with a row for each round.

    If the run began from centres, or had to re-seed an empty cluster first, that is printed above.

    Attributes:
        labels: The final labels, of shape (n,).
        centres: The final centres, of shape (K, d), so ``centres[labels]`` is each point's own.
            Dropped clusters are omitted, and ``labels`` are renumbered to match.
        cost: F of the final labels, also if ``max_rounds`` stopped the run.
        converged: Whether one more assignment step would move no point.
        rounds: A list with one :class:`Round` for each round.
        period: The length of the cycle if the run stopped in one, otherwise ``None``.
        empty: The clusters that ended with no points, numbered as at the start.
        start: The :class:`~lloydlab.trace.Start`, which records the steps before the first round.
        points: A copy of the points, of shape (n, d).
        columns: The column names if the points were a DataFrame, otherwise ``None``.
        distance: The name of the distance, or ``"own"`` for a pair of functions.
    """

    labels: Array
    centres: Array
    cost: Number
    converged: bool
    rounds: list[Round]
    period: int | None
    empty: list[int]
    start: Start
    points: Array
    columns: Sequence[str] | None
    distance: str

    @cached_property
    def steps(self) -> list[Step]:
        """The start, then every half-step in order.

        Each has a ``kind`` (``"start"``, ``"reassign"``, ``"recentre"`` or ``"reseed"``), its
        ``round``, the ``cost`` and ``centres`` after it, the rows that ``moved``, and the labels
        that they moved ``to``.
        """
        steps = [Step("start", 0, self.start.cost, self.start.centres)]
        for number, round_ in enumerate(self.rounds, 1):
            old_centres = steps[-1].centres
            steps.append(Step("reassign", number, round_.I, old_centres, round_.moved, round_.to))
            steps.append(Step("recentre", number, round_.L, round_.centres))
            steps += _build_reseeding_steps(number, round_.reseeded)
        return steps

    @cached_property
    def round_ends(self) -> list[int]:
        """The index in ``steps`` of the start, then of the last half-step of each round."""
        last_index_by_round = {step.round: index for index, step in enumerate(self.steps)}
        return list(last_index_by_round.values())

    def labels_at(self, step: int) -> Array:
        """Reconstruct the labels after one half-step.

        Args:
            step: An index into ``steps``. A negative index counts from the end.

        Returns:
            The labels, of shape (n,), with clusters numbered as at the start.

        Raises:
            IndexError: If ``step`` is out of range.
        """
        last_index = range(len(self.steps))[step]  # checks the range, and resolves a negative index
        labels = self.start.labels.copy()
        for half_step in self.steps[: last_index + 1]:
            labels[half_step.moved] = half_step.to
        return labels

    def describe_outcome(self, first_label: int = 0) -> str:
        """Describe how the run ended, numbering the clusters from `first_label`."""
        if self.converged:
            status = "Converged"
        elif self.period:
            status = f"Not converged: stopped in a cycle of period {self.period}"
        else:
            status = "Not converged: stopped by max_rounds"
        round_count = pluralize(len(self.rounds), "round")
        description = f"{status} after {round_count}, at F = {format_value(self.cost)}."
        if not self.empty:
            return description

        noun = "Cluster" if len(self.empty) == 1 else "Clusters"
        cluster_numbers = ", ".join(str(cluster + first_label) for cluster in self.empty)
        description += f" {noun} {cluster_numbers} ended empty"
        if len(self.centres) < len(self.start.centres.is_active):
            description += "; the rest are renumbered"
        return description + "."

    def table(self) -> Table:
        """Tabulate the rounds, with the outcome as the caption."""
        has_reseeding = any(round_.reseeded for round_ in self.rounds)
        headings = ["round", *ROUND_HEADINGS]
        if has_reseeding:
            headings.append("F after re-seeding")
        rows = []
        for number, round_ in enumerate(self.rounds, 1):
            row = [number, *_build_round_row(round_)]
            if has_reseeding:
                row.append(round_.reseeded[-1].cost if round_.reseeded else "")
            rows.append(row)
        return Table(headings, rows, self.describe_outcome(), compared=COST_HEADINGS)

    def tables(self) -> list[Table]:
        """Return the tables to print. The start is included if it took more than one step."""
        if len(self.start.steps) > 1:
            return [self.start.table(), self.table()]
        return [self.table()]

    def centre_table(self) -> Table:
        """Tabulate the final clusters.

        Returns:
            A :class:`~lloydlab.Table` with each cluster's number of points and its centre, under
            the data's column names.
        """
        columns = self.columns or [f"column {index}" for index in range(self.points.shape[1])]
        sizes = np.bincount(self.labels, minlength=len(self.centres))
        rows = [[cluster, sizes[cluster], *centre] for cluster, centre in enumerate(self.centres)]
        return Table(["cluster", "points", *columns], rows, apart=True)


def take_snapshot(mu: Centres) -> Snapshot:
    return Snapshot(mu.positions, mu.is_active)


def record_start(
    first_labels: Array, labels: Array, steps: list[Step], reseedings: list[Reseeding]
) -> Start:
    """Build a `Start` from the labels before and after `reseedings`, which follow `steps`."""
    steps = steps + _build_reseeding_steps(0, reseedings)
    labels = labels.astype(int)
    return Start(
        labels=labels,
        centres=steps[-1].centres,
        cost=steps[-1].cost,
        reseeded=reseedings,
        first_labels=first_labels.astype(int) if reseedings else labels,
        steps=steps,
    )


def record_round(
    z: Clusters,
    mu: Centres,
    costs: tuple[Number, Number, Number],
    gains: tuple[Number, Number],
    moved_indices: Array,
    reseedings: list[Reseeding],
) -> Round:
    """Build a `Round` from the state after its update step, and its exact costs and gains."""
    R, I, L = map(z.data.round_result, costs)
    reassignment_gain, recentring_gain = map(z.data.round_result, gains)
    return Round(
        R=R,
        I=I,
        L=L,
        reassignment_gain=reassignment_gain,
        recentring_gain=recentring_gain,
        total_gain=z.data.round_result(gains[0] + gains[1]),
        moved=moved_indices.astype(np.int32),
        to=z.labels[moved_indices].astype(np.int32),
        centres=take_snapshot(mu),
        reseeded=reseedings,
    )


def record_run(
    z: Clusters,
    mu: Centres,
    start: Start,
    rounds: list[Round],
    cost: Number,
    converged: bool,
    period: int | None,
) -> Run:
    """Build a `Run` from the final state and its exact `cost`, omitting dropped clusters."""
    renumbered_clusters = mu.is_active.cumsum() - 1
    return Run(
        labels=renumbered_clusters[z.labels],
        centres=mu.positions[mu.is_active],
        cost=z.data.round_result(cost),
        converged=converged,
        rounds=rounds,
        period=period,
        empty=z.find_empty_clusters(),
        start=start,
        points=z.data.points,
        columns=z.data.columns,
        distance=mu.distance.name,
    )


def _build_reseeding_steps(round_number: int, reseedings: list[Reseeding]) -> list[Step]:
    return [
        Step("reseed", round_number, cost, centres, np.array([point]), np.array([cluster]))
        for point, cluster, centres, cost in reseedings
    ]


def _build_round_row(round_: Round) -> list[Any]:
    """Return the values under ROUND_HEADINGS."""
    costs = [round_.R, round_.I, round_.L]
    return [len(round_.moved), *costs, round_.reassignment_gain, round_.recentring_gain]


def _abbreviate_centre(centre: Array) -> Any:
    """Return a table cell: a scalar if d = 1, otherwise the first few coordinates."""
    if len(centre) == 1:
        return centre[0]
    coordinates = list(centre[:MAX_DISPLAYED_COORDINATES])
    if len(centre) > MAX_DISPLAYED_COORDINATES:
        coordinates.append("…")
    return coordinates
