"""Independent solvers for generated problems. Each reads only the problem's statement."""

import re
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import scipy.special

from helpers.reference import (
    compute_cost,
    compute_means,
    compute_squared_distance,
    reassign_labels,
    run_lloyd,
    to_exact_rows,
)

PLANE_POINT_NAMES = "PQSTUV"
THRESHOLD_SEARCH_STEP = Fraction(1, 2)  # finer than the integer answers
THRESHOLD_SEARCH_STEP_COUNT = 120  # covers x − d < 60; no answer has x − d above 2d ≤ 40

# Copies that are independent of the package's proofs. OLD and NEW stand for round numbers.
STEP_A_PROOF = [
    r"The term of $x_i$ in $I$ is $\|x_i - \mu^OLD_{z_i^NEW}\|^2$.",
    "If $x_i$ stays, its term in $I$ is equal to its term in $R$.",
    "A point moves only to a mean that is strictly closer before re-centring, so its term falls.",
    "In every round, at least one point changes its label.",
    "So adding all the terms gives $I < R$.",
]
STEP_B_PROOF = [
    "Group the terms of $I$ and $L$ by the clusters $C_k^NEW$.",
    r"In group $k$, the terms of $I$ are squared distances to $\mu_k^OLD$.",
    "The terms of $L$ are squared distances to the means of the clusters as they are after "
    "reassignment.",
    "By Fact 1, each group's total in $L$ is at most that in $I$.",
    r"So adding all the terms gives $L \le I$.",
]

# A cost J(z, μ) is identified by the rounds of its labels and its means: 0 for t, and 1 for t + 1.
COST_PATTERN = re.compile(r"J\(z\^(t|\{t\+1\}), \\mu\^(t|\{t\+1\})\) = (\d+)")
ARGUMENTS_BY_COST_IDS = {
    ((0, 0), (1, 0)): "Step A alone.",
    ((1, 0), (1, 1)): "Step B alone.",
    ((0, 0), (1, 1)): "Step A and Step B together.",
    ((0, 0), (0, 1)): "Fact 1, for the old clusters.",
}
# Under some labellings of these points, a round moves points and shifts no mean.
SIMULATED_COORDINATES = [-1, -1, 0, 1, 1]


def parse_numbers(text):
    """Parse every unsigned integer and fraction in `text`."""
    return [Fraction(token) for token in re.findall(r"\d+(?:/\d+)?", text)]


def parse_points(text):
    """Parse every parenthesised point, such as (2, 5)."""
    return [tuple(parse_numbers(point_text)) for point_text in re.findall(r"\((.*?)\)", text)]


def parse_line_partition(statement):
    """Parse sets such as "{0, 2} and {5, 9}" into points and labels."""
    coordinates = []
    labels = []
    for label, cluster_text in enumerate(re.findall(r"{(.*?)}", statement)):
        for coordinate in parse_numbers(cluster_text):
            coordinates.append(coordinate)
            labels.append(label)
    return to_exact_rows(coordinates), labels


def parse_plane_statement(statement):
    """Return the points, the initial centres by label, and the labels of the first assignment."""
    points = parse_points(statement)
    centre_names = re.findall(r"at ([P-V])\b", statement)
    centres = dict(enumerate(points[PLANE_POINT_NAMES.index(name)] for name in centre_names))
    labels = reassign_labels(points, [0] * len(points), centres)
    return points, centres, labels


def parse_penalty_statement(statement):
    """Return the stated cost, and (old_size, new_size, old_mean, new_mean) for each cluster."""
    cost_line, *cluster_lines = statement.splitlines()
    (known_cost,) = parse_numbers(cost_line)
    clusters = []
    for line in cluster_lines:
        _, old_size, new_size, *_ = parse_numbers(line)
        old_mean, new_mean = parse_points(line)
        clusters.append((old_size, new_size, old_mean, new_mean))
    return known_cost, clusters


def find_moving_indices(points, labels):
    """Find the points whose label changes in the next assignment step."""
    new_labels = reassign_labels(points, labels, compute_means(points, labels))
    return [index for index, label in enumerate(labels) if new_labels[index] != label]


def solve_fact_1(statement):
    *points, v = parse_points(statement)
    spread = compute_cost(points, [0] * len(points))
    total_cost = sum(compute_squared_distance(point, v) for point in points)
    return [spread, total_cost]


def solve_round_costs(statement):
    points, labels = parse_line_partition(statement)
    _, round_costs = run_lloyd(points, 2, labels)
    return list(round_costs[0])


def solve_round_gains(statement):
    R, I, L = solve_round_costs(statement)
    return [R - I, I - L]


def solve_fixed_point(statement):
    points, labels = parse_line_partition(statement)
    moving_indices = find_moving_indices(points, labels)
    if not moving_indices:
        return ["Yes: no point moves."]
    return [f"No: the point {points[index][0]} moves." for index in moving_indices]


def solve_counting(statement):
    point_count, k, coincident_count, non_surjective_count, completed_rounds = map(
        int, parse_numbers(statement)
    )
    n = point_count - coincident_count + 1
    labellings = product(range(k), repeat=n)
    assert non_surjective_count == sum(len(set(labels)) < k for labels in labellings)
    partition_count = scipy.special.stirling2(n, k, exact=True)
    return [k**n, partition_count, partition_count - 1 - completed_rounds]


def solve_rectangle(statement):
    width, height = parse_numbers(statement)
    corners = to_exact_rows([(0, 0), (0, height), (width, 0), (width, height)])
    bottom_top_labels = [0, 1, 0, 1]
    left_right_labels = [0, 0, 1, 1]
    _, round_costs = run_lloyd(corners, 2, bottom_top_labels)
    assert round_costs == []
    top_mean = compute_means(corners, bottom_top_labels)[1]
    return [
        compute_cost(corners, bottom_top_labels),
        compute_squared_distance(corners[0], top_mean),
        compute_cost(corners, left_right_labels),
    ]


def solve_plane(statement):
    points, _, labels = parse_plane_statement(statement)
    first_mean = compute_means(points, labels)[0]
    moving_names = [PLANE_POINT_NAMES[index] for index in find_moving_indices(points, labels)]
    return [*first_mean, compute_cost(points, labels), *(moving_names or ["None"])]


def solve_penalty(statement):
    known_cost, clusters = parse_penalty_statement(statement)
    for axis in (0, 1):  # a round does not change the sum of all points
        old_sum = sum(old_size * old_mean[axis] for old_size, _, old_mean, _ in clusters)
        new_sum = sum(new_size * new_mean[axis] for _, new_size, _, new_mean in clusters)
        assert old_sum == new_sum
    penalty = 0
    for _, new_size, old_mean, new_mean in clusters:
        penalty += new_size * compute_squared_distance(old_mean, new_mean)
    if "$I =" in statement:
        return [known_cost - penalty]
    return [known_cost + penalty]


def compute_sign(value):
    return (value > 0) - (value < 0)


@cache
def find_possible_comparisons():
    """Return each (cost_id, other_id, sign of their difference) that occurs in a real round."""
    points = to_exact_rows(SIMULATED_COORDINATES)
    comparisons = set()
    for old_labels in map(list, product(range(3), repeat=len(points))):
        old_means = compute_means(points, old_labels)
        new_labels = reassign_labels(points, old_labels, old_means)
        if new_labels == old_labels or set(new_labels) != set(old_labels):
            continue
        labels = [old_labels, new_labels]
        means = [old_means, compute_means(points, new_labels)]
        costs = {
            (z, mu): compute_cost(points, labels[z], means[mu])
            for z, mu in product(range(2), repeat=2)
        }
        for cost_id, other_id in permutations(costs, 2):
            comparisons.add((cost_id, other_id, compute_sign(costs[cost_id] - costs[other_id])))
    return comparisons


def parse_comparisons(statement):
    """Return (cost_id, other_id, sign of their difference) for each run, in display order."""
    comparisons = []
    for line in statement.splitlines()[1:]:
        (cost_id, cost), (other_id, other_cost) = [
            ((int(z != "t"), int(mu != "t")), int(value))
            for z, mu, value in COST_PATTERN.findall(line)
        ]
        comparisons.append((cost_id, other_id, compute_sign(cost - other_cost)))
    return comparisons


def solve_impossible_round(statement):
    violations = []
    for run_number, comparison in enumerate(parse_comparisons(statement), 1):
        if comparison not in find_possible_comparisons():
            argument = ARGUMENTS_BY_COST_IDS[tuple(sorted(comparison[:2]))]
            violations.append([f"Run {run_number}", argument])
    assert len(violations) == 1
    return violations[0]


def solve_proof_correction(statement):
    introduction, *numbered_lines = statement.splitlines()
    old_round, new_round = parse_numbers(introduction)
    templates = STEP_A_PROOF if "I < R" in introduction else STEP_B_PROOF
    corrections = []
    for line_number, (line, template) in enumerate(zip(numbered_lines, templates, strict=True), 1):
        expected = template.replace("OLD", f"{{{old_round}}}").replace("NEW", f"{{{new_round}}}")
        if line != f"{line_number}. {expected}":
            corrections.append(f"Line {line_number}: {expected}")
    assert len(corrections) == 1
    return corrections


def solve_threshold(statement):
    a, b, c, d, _ = parse_numbers(statement)
    fixed_values = []
    for step in range(1, THRESHOLD_SEARCH_STEP_COUNT):
        x = d + step * THRESHOLD_SEARCH_STEP
        if not find_moving_indices(to_exact_rows([a, b, c, d, x]), [0, 0, 0, 1, 1]):
            fixed_values.append(x)
    return [fixed_values[0], fixed_values[-1]]


SOLVERS = {
    "fact-1": solve_fact_1,
    "round": solve_round_costs,
    "gains": solve_round_gains,
    "fixed-point": solve_fixed_point,
    "counting": solve_counting,
    "rectangle": solve_rectangle,
    "plane": solve_plane,
    "penalty": solve_penalty,
    "table": solve_impossible_round,
    "mend": solve_proof_correction,
    "threshold": solve_threshold,
}


def solve_problem(kind, statement):
    """Return the answer to each part of the problem with this kind and statement."""
    return SOLVERS[kind](statement)
