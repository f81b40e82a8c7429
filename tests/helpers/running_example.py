"""The book's six-point example, worked in exact fractions by the reference implementation.

Point and cluster indices count from 0 here, and from 1 in the chapters.
"""

from helpers.prose import format_point, format_set
from helpers.reference import compute_means, compute_squared_distance, run_lloyd, to_exact_rows
from lloydlab import running_example

_points, _initial_labels = running_example()
POINTS = to_exact_rows(_points)
# LABELS[t] and MEANS[t] are the state after t rounds. ROUND_COSTS has each round's (R, I, L).
LABELS, ROUND_COSTS = run_lloyd(POINTS, 2, _initial_labels.tolist())
MEANS = [compute_means(POINTS, labels) for labels in LABELS]


def compute_cost_terms(labels_time, means_time):
    """Return each point's squared distance under LABELS[labels_time] and MEANS[means_time]."""
    means = MEANS[means_time]
    return [
        compute_squared_distance(point, means[label])
        for point, label in zip(POINTS, LABELS[labels_time], strict=True)
    ]


def get_member_indices(t, k):
    """Return the indices of the points in cluster `k` after `t` rounds."""
    return [index for index, label in enumerate(LABELS[t]) if label == k]


def format_members(t, k):
    """Return cluster `k` after `t` rounds, as text such as "{x_2, x_3, x_6}"."""
    return format_set(f"x_{index + 1}" for index in get_member_indices(t, k))


def format_named_point(index):
    """Return text such as "x_4 = (7, 7)"."""
    return f"x_{index + 1} = {format_point(POINTS[index])}"


# The first round.
R_TERMS = compute_cost_terms(labels_time=0, means_time=0)
I_TERMS = compute_cost_terms(labels_time=1, means_time=0)
L_TERMS = compute_cost_terms(labels_time=1, means_time=1)
MOVED_INDICES = [index for index in range(len(POINTS)) if R_TERMS[index] != I_TERMS[index]]
SQUARED_MEAN_SHIFTS = [compute_squared_distance(MEANS[0][k], MEANS[1][k]) for k in range(2)]
