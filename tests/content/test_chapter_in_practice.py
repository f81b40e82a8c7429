"""The numbers, library comparisons and CSV instructions in chapters/in-practice.md."""

import ast
import math
import re
import symtable
from fractions import Fraction

import jupytext
import pytest
from helpers.book import execute_page, get_cell_outputs, read_page_source
from helpers.prose import assert_page_contains
from helpers.reference import compute_cost, reassign_labels, to_exact_rows

from lloydlab import Run, Table, linear_instance, lloyd

PAGE = "in-practice"
# Indices among the page's tables. The last three have a row (function, final centres, warned)
# for each of KMeans, kmeans, kmeans2 and lloyd.
VARIANCE_TABLE = 0
RESTARTS_TABLE = 1
GLOBAL_MINIMUM_TABLE = 2
EMPTY_CLUSTER_TABLE = 3
LINEAR_INSTANCE_TABLE = 4
SCALED_LINEAR_INSTANCE_TABLE = 5


def get_table_rows(table_index):
    return get_cell_outputs(PAGE, Table)[table_index].rows


def compute_purity(labels, species):
    """Return the fraction of the points that belong to their cluster's most common species."""
    majority_counts = [species[labels == k].value_counts().max() for k in range(3)]
    return sum(majority_counts) / len(species)


def test_in_practice_experiment_gains_mostly_from_update_step():
    experiment_run, _ = get_cell_outputs(PAGE, Run)
    first_round = experiment_run.rounds[0]
    assert first_round.recentring_gain > 4 * first_round.reassignment_gain


def test_in_practice_text_states_experiment_costs():
    experiment_run, _ = get_cell_outputs(PAGE, Run)
    costs = [f"{step.cost:.2f}" for step in experiment_run.steps[::2]]
    assert_page_contains(PAGE, " to ".join(costs))


def test_in_practice_missing_value_error_names_row_and_column():
    _, _, stdout = execute_page(PAGE)
    assert "row 3, column 'bill_length_mm'" in stdout


def test_in_practice_text_states_penguin_count():
    namespace, _, _ = execute_page(PAGE)
    assert_page_contains(PAGE, f"are {len(namespace['penguins'])} birds")


def test_in_practice_body_mass_dominates_variance():
    variance_percentages = dict(get_table_rows(VARIANCE_TABLE))
    assert variance_percentages["body_mass_g"] > 99.9


def test_in_practice_scaling_recovers_species():
    namespace, _, _ = execute_page(PAGE)
    labels = namespace["groups"]
    assert compute_purity(labels["raw units"], labels["species"]) < 0.7
    assert compute_purity(labels["scaled"], labels["species"]) > 0.9


def test_in_practice_best_of_is_no_worse_than_independent_restarts():
    for _, _, independent_cost, best_of_cost in get_table_rows(RESTARTS_TABLE):
        assert best_of_cost <= independent_cost * (1 + 1e-12)


def test_in_practice_global_minimum_never_increases_with_k():
    costs = [cost for _, cost in get_table_rows(GLOBAL_MINIMUM_TABLE)]
    assert costs == sorted(costs, reverse=True)


def test_in_practice_libraries_reseed_drop_or_keep_empty_cluster():
    empty_cluster_centre = 7
    library_rows = get_table_rows(EMPTY_CLUSTER_TABLE)[:3]
    outcomes = [
        (len(centres), empty_cluster_centre in centres, warned)
        for _, centres, warned in library_rows
    ]
    assert outcomes == [(3, False, False), (2, False, False), (3, True, True)]


def test_in_practice_both_reseeding_functions_reach_stated_cost():
    points = to_exact_rows([3, 4, 10, 11])
    sklearn_row, _, _, lloyd_row = get_table_rows(EMPTY_CLUSTER_TABLE)
    costs = []
    for _, centres, _ in (sklearn_row, lloyd_row):
        centres_by_label = dict(enumerate(to_exact_rows(centres)))
        labels = reassign_labels(points, [0] * len(points), centres_by_label)
        costs.append(compute_cost(points, labels))
    assert costs[0] == costs[1]
    assert_page_contains(PAGE, f"both reach F = {costs[0]}")


@pytest.mark.parametrize(
    "table_index, expected",
    [
        (LINEAR_INSTANCE_TABLE, [True, True, False, True]),
        (SCALED_LINEAR_INSTANCE_TABLE, [True, False, False, True]),
    ],
)
def test_in_practice_some_libraries_stop_early_on_linear_instance(table_index, expected):
    # At the fixed point, the two centres are symmetric about 0.
    converged = [abs(centres.sum()) < 1e-12 for _, centres, _ in get_table_rows(table_index)]
    assert converged == expected


def test_in_practice_text_states_linear_instance_round_count():
    points, _, labels, k = linear_instance(20)
    round_count = len(lloyd(points, k, labels=labels).rounds)
    assert_page_contains(PAGE, f"with {len(points)} points needs {round_count} rounds")


def test_in_practice_sklearn_stops_after_first_assignment_step():
    _, _, stdout = execute_page(PAGE)
    _, full_run = get_cell_outputs(PAGE, Run)
    assert f"inertia_ = {full_run.rounds[0].I:.3f}" in stdout
    assert len(full_run.rounds) > 1


def test_in_practice_text_states_sklearn_iteration_limit():
    _, _, stdout = execute_page(PAGE)
    max_iterations = re.search("allows (.+) iterations", stdout)[1]
    assert_page_contains(PAGE, f"or {max_iterations} iterations")


def test_in_practice_text_compares_scipy_distortion_with_mean_squared_distance():
    _, _, stdout = execute_page(PAGE)
    distortion = re.search("kmeans reports (.+)", stdout)[1]
    points = to_exact_rows([0, 0, 0, 4])
    mean_squared_distance = compute_cost(points, [0] * len(points)) / len(points)
    assert_page_contains(
        PAGE, f"that is {distortion}", f"squared distance is {mean_squared_distance}"
    )


def test_in_practice_rescaled_rectangle_exercise_matches_reference():
    corners = to_exact_rows([(0, 0), (0, 100), (4, 0), (4, 100)])
    bottom_top_cost = compute_cost(corners, [0, 1, 0, 1])
    left_right_cost = compute_cost(corners, [0, 0, 1, 1])
    assert_page_contains(
        PAGE, f"still costs {bottom_top_cost}", f"costs {math.isqrt(int(left_right_cost))}^2"
    )


def test_in_practice_restarts_exercise_matches_reference():
    failure_probability = Fraction(1, 3)
    start_count = 1
    while failure_probability**start_count >= Fraction(1, 100):
        start_count += 1
    for exponent in (start_count - 1, start_count):
        assert_page_contains(PAGE, f"(1/3)^{exponent} = {failure_probability**exponent}")


def get_code_cells():
    cells = jupytext.reads(read_page_source(PAGE), "md:myst").cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def test_in_practice_imports_only_in_first_cell():
    _, *later_cells = get_code_cells()
    assert not re.search(r"^\s*(import|from) ", "\n".join(later_cells), re.MULTILINE)


def test_in_practice_assigns_each_global_in_one_cell():
    assigned_names = set()
    for source in get_code_cells():
        symbols = symtable.symtable(source, PAGE, "exec").get_symbols()
        names = {symbol.get_name() for symbol in symbols if symbol.is_local()}
        # A comprehension's variable is not a global, although symtable lists it.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.comprehension):
                names.discard(ast.unparse(node.target))
        assert not names & assigned_names
        assigned_names |= names


@pytest.mark.parametrize(
    "csv_text, row_label",
    [
        ("id,a,b\n1,1.5,2000\n2,3,4\n3,,1\n4,7,8\n", None),
        ("a;b\n1,5;2000\n3;4\n;1\n7;8\n", "decimal commas"),
        ("a;b\n1,5;2.000\n3;4\n;1\n7;8\n", "points for thousands"),
        ('a,b\n1.5,"2,000"\n3,4\n,1\n7,8\n', "commas for thousands"),
        ("a b\n1.5 2000\n3 4\nNA 1\n7 8\n", "another separator"),
        ("1.5,2000\n3,4\n,1\n7,8\n", "no headings"),
        ("My data\nJune\na;b\n1.5;2000\n3;4\n;1\n7;8\n", "two title rows"),
        ("a,b\n1.5,2000\n3,4\n,1\n7,8\n11.5,2013\n", "a row of totals"),
        ("a,b\n1.5,2000\n3,4\n-,?\n7,8\n", "another mark"),
        ("a,b,é\n1.5,2000,é\n3,4,é\n,1,é\n7,8,é\n", "letters such as"),
    ],
)
def test_in_practice_own_data_cells_run_after_first_cell(tmp_path, capsys, csv_text, row_label):
    """`row_label` selects a row of the page's table of arguments to `read_columns`."""
    csv_path = tmp_path / "data.csv"
    csv_path.write_text(csv_text, encoding="cp1252")
    first_cell, *_, read_cell, run_cell = get_code_cells()
    columns = [0, 1] if row_label == "no headings" else ["a", "b"]
    read_cell = re.sub("^(path|columns) = .*", "", read_cell, flags=re.MULTILINE)
    if row_label:
        row_pattern = rf"^\| {row_label}.*\| `(.+?)`"
        arguments = re.search(row_pattern, read_page_source(PAGE), re.MULTILINE)[1]
        read_cell = read_cell.replace("(path, columns)", f"(path, columns, {arguments})")
    namespace = {"path": csv_path, "columns": columns}
    exec("\n".join([first_cell, read_cell, run_cell]), namespace)
    assert namespace["my_run"].points.tolist() == [[1.5, 2000], [3, 4], [7, 8]]
    assert "Rows used: 3\nRows left out for a missing value: 1" in capsys.readouterr().out
