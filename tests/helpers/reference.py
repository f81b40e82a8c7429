"""Naive reference implementations in Fractions. They share no code with lloydlab.

Points are lists of tuples, labels and weights are lists, and centres map each label to a tuple.
"""

from fractions import Fraction
from itertools import product
from types import SimpleNamespace

import numpy as np

# The documented limits of a typed decimal, repeated here so that the reference is independent.
MAX_TYPED_DIGITS = 13
MAX_TYPED_DECIMAL_PLACES = 9


def to_exact_rows(points):
    """Convert each number to the Fraction that it stores."""
    rows = np.asarray(points).reshape(len(points), -1).tolist()
    return [tuple(map(Fraction, row)) for row in rows]


def to_typed_fraction(value):
    """Convert a short decimal as it was typed, and any other number as it is stored."""
    decimal_value = Fraction(repr(value))
    has_few_digits = float(f"{value:.{MAX_TYPED_DIGITS - 1}e}") == value
    has_few_decimal_places = 10**MAX_TYPED_DECIMAL_PLACES % decimal_value.denominator == 0
    return decimal_value if has_few_digits and has_few_decimal_places else Fraction(value)


def to_typed_rows(points):
    rows = np.reshape(points, (len(points), -1)).tolist()
    return [tuple(map(to_typed_fraction, row)) for row in rows]


def to_typed_weights(weights):
    if weights is None:
        return None
    return [weight for (weight,) in to_typed_rows(weights)]


def compute_squared_distance(x, y):
    return sum((a - b) ** 2 for a, b in zip(x, y, strict=True))


def compute_l1_distance(x, y):
    return sum(abs(a - b) for a, b in zip(x, y, strict=True))


def compute_means(points, labels, weights=None):
    return _compute_centres(points, labels, weights, _compute_weighted_mean)


def compute_medians(points, labels, weights=None):
    return _compute_centres(points, labels, weights, _compute_weighted_median)


def _compute_centres(points, labels, weights, compute_coordinate):
    """Apply `compute_coordinate` to each column of each cluster, as (value, weight) pairs."""
    rows = list(zip(points, labels, weights or [1] * len(points), strict=True))
    centres = {}
    for cluster in sorted(set(labels)):
        coordinates = []
        for column in range(len(points[0])):
            pairs = [(point[column], weight) for point, label, weight in rows if label == cluster]
            coordinates.append(compute_coordinate(pairs))
        centres[cluster] = tuple(coordinates)
    return centres


def _compute_weighted_mean(pairs):
    return sum(weight * value for value, weight in pairs) / sum(weight for _, weight in pairs)


def _compute_weighted_median(pairs):
    """Return the midpoint of the values that minimise the weighted L1 cost."""
    costs = {}
    for candidate in {value for value, _ in pairs}:
        costs[candidate] = sum(weight * abs(value - candidate) for value, weight in pairs)
    min_cost = min(costs.values())
    minimisers = [candidate for candidate, cost in costs.items() if cost == min_cost]
    return (min(minimisers) + max(minimisers)) / 2


def compute_cost(points, labels, centres=None, weights=None, distance=compute_squared_distance):
    """Compute J. Without `centres` it uses the means, which gives F."""
    centres = centres or compute_means(points, labels, weights)
    rows = zip(points, labels, weights or [1] * len(points), strict=True)
    return sum(weight * distance(point, centres[label]) for point, label, weight in rows)


def reassign_labels(points, labels, centres, ties="stay", distance=compute_squared_distance):
    """Return the labels after an assignment step."""
    new_labels = []
    for point, label in zip(points, labels, strict=True):
        costs = {cluster: distance(point, centres[cluster]) for cluster in sorted(centres)}
        min_cost = min(costs.values())
        nearest_clusters = [cluster for cluster, cost in costs.items() if cost == min_cost]
        if ties == "stay" and label in nearest_clusters:
            nearest_clusters = [label]
        if ties == "move" and nearest_clusters != [label]:
            nearest_clusters = [cluster for cluster in nearest_clusters if cluster != label]
        new_labels.append(nearest_clusters[0])
    return new_labels


# Each distance's cost function and centre function.
DISTANCES = {
    "squared": (compute_squared_distance, compute_means),
    "l1": (compute_l1_distance, compute_medians),
}


def run_lloyd(points, k, labels, empty="reseed", weights=None, ties="stay", distance="squared"):
    """Return the labels at the start and after each round, and each round's (R, I, L)."""
    compute_distance, compute_centres = DISTANCES[distance]

    def reseed_empty_clusters(labels):
        labels = list(labels)
        for cluster in range(k):
            if cluster not in labels:
                centres = compute_centres(points, labels, weights)
                rows = zip(points, labels, strict=True)
                distances = [compute_distance(point, centres[label]) for point, label in rows]
                if max(distances) > 0:
                    labels[distances.index(max(distances))] = cluster
        return labels

    def compute_objective(labels, centres):
        return compute_cost(points, labels, centres, weights, compute_distance)

    labels = list(labels)
    centres = {}
    label_history = []
    round_costs = []
    while True:
        if empty == "reseed":
            labels = reseed_empty_clusters(labels)
        if empty == "drop":
            centres = {}
        centres = centres | compute_centres(points, labels, weights)
        label_history.append(labels)

        new_labels = reassign_labels(points, labels, centres, ties, compute_distance)
        if new_labels == labels:
            return label_history, round_costs
        R = compute_objective(labels, centres)
        I = compute_objective(new_labels, centres)
        L = compute_objective(new_labels, compute_centres(points, new_labels, weights))
        round_costs.append((R, I, L))
        labels = new_labels


def run_from_clusters(clusters, **options):
    """Run from lists of numbers on a line.

    The result has `round_costs`, each round's (R, I, L); `states`, the means and cluster costs at
    the start and after each round; and `cost`, the final F.
    """
    points = []
    initial_labels = []
    for cluster, members in enumerate(clusters):
        points += [(Fraction(value),) for value in members]
        initial_labels += [cluster] * len(members)
    label_history, round_costs = run_lloyd(points, len(clusters), initial_labels, **options)

    states = []
    for labels in label_history:
        means = []
        cluster_costs = []
        for cluster, (mean,) in compute_means(points, labels).items():
            members = [x for (x,), label in zip(points, labels, strict=True) if label == cluster]
            means.append(mean)
            cluster_costs.append(sum((x - mean) ** 2 for x in members))
        states.append((means, cluster_costs))
    final_cost = compute_cost(points, label_history[-1])
    return SimpleNamespace(round_costs=round_costs, states=states, cost=final_cost)


def canonicalize_labels(labels):
    """Renumber the clusters in order of first appearance."""
    new_labels = {}
    return [new_labels.setdefault(label, len(new_labels)) for label in np.asarray(labels).tolist()]


def enumerate_partitions(n, k):
    """List the canonical labels of every partition of n points into K clusters."""
    labellings = map(list, product(range(k), repeat=n))
    return [z for z in labellings if len(set(z)) == k and canonicalize_labels(z) == z]


def compute_landscape(points, k):
    """Run from every partition. The result has the attributes of a `Landscape`, except `basins`."""
    partitions = enumerate_partitions(len(points), k)
    result = SimpleNamespace(
        labels=partitions, costs=[], successors=[], ends=[], fixed_points=set()
    )
    for index, labels in enumerate(partitions):
        label_history, round_costs = run_lloyd(points, k, labels)
        successor = label_history[1] if round_costs else labels
        result.costs.append(compute_cost(points, labels))
        result.successors.append(partitions.index(canonicalize_labels(successor)))
        result.ends.append(partitions.index(canonicalize_labels(label_history[-1])))
        if not round_costs:
            result.fixed_points.add(index)
    return result


def assert_voronoi_edges(endpoints, centres):
    """Assert that the segments from `endpoints[0]` to `endpoints[1]` are Voronoi edges.

    Every centre must have at least one edge.
    """
    bordered_clusters = set()
    for fraction in 0.01, 0.4, 0.99:
        for position in (1 - fraction) * endpoints[0] + fraction * endpoints[1]:
            distances = np.hypot(*(centres - position).T)
            nearest, second_nearest = distances.argsort()[:2]
            assert np.isclose(distances[nearest], distances[second_nearest])
            bordered_clusters |= {nearest, second_nearest}
    assert len(bordered_clusters) == len(centres)
