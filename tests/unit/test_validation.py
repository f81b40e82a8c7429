"""Input validation: accepted forms of data, and the error for each kind of bad argument."""

import copy
import io
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lloydlab import (
    Table,
    best_of,
    blobs,
    landscape,
    lloyd,
    optimum,
    read_columns,
    rectangle,
    slow_instance,
)

ROWS = [[0, 1], [1, 1], [0, 0], [1, 0], [1, 1]]
EQUIVALENT_TABLES = [
    ROWS,
    tuple(map(tuple, ROWS)),
    *(
        np.array(ROWS, dtype)
        for dtype in ["bool", "uint8", "int8", "uint64", "float16", ">f4", "longdouble"]
    ),
    np.asfortranarray(ROWS, dtype=float),
    [[Decimal(value) for value in row] for row in ROWS],
    [[Fraction(a), np.int8(b)] for a, b in ROWS],
    pd.DataFrame(ROWS, index=list("vwxyz")),
    pd.DataFrame(ROWS).astype({0: "bool", 1: "float32"}),
    pd.DataFrame(ROWS).astype({0: "Int64", 1: "boolean"}),
]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("table", EQUIVALENT_TABLES)
def test_lloyd_accepts_every_table_type_without_modifying_it(table, exact):
    original = copy.deepcopy(table)
    labels = np.array([0, 0, 0, 0, 1])
    weights = np.ones(5)
    run = lloyd(table, 2, labels=labels, weights=weights, exact=exact)
    assert run.labels.tolist() == [0, 1, 0, 0, 1]
    assert run.cost == pytest.approx(4 / 3)
    assert np.array_equal(table, original)
    assert labels.tolist() == [0, 0, 0, 0, 1]
    assert not np.shares_memory(run.points, np.asarray(table))


@pytest.mark.parametrize("vector", [[0, 1, 8], range(3), np.array([0, 1, 8]), pd.Series([0, 1, 8])])
def test_lloyd_treats_vector_as_one_column(vector):
    assert lloyd(vector, 2.0).centres.shape == (2, 1)


def test_validate_centres_matches_columns_by_name():
    points = pd.DataFrame({"a": [0, 0, 9], "b": [9, 8, 0]})
    assert lloyd(points, 2, centres=points.iloc[[0, 2], ::-1]).labels.tolist() == [0, 0, 1]


def parse_csv(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


LARGE_INTEGER_TABLE = pd.DataFrame({"id": 2**60 + np.array([0, 1, 10, 11]), "share": 0.5})
BAD_POINTS = [
    ([[0, 1], [2, np.nan]], "row 1, column 1 is nan"),
    ([0, -np.inf], "row 1, column 0 is -inf"),
    ([[0, None], [1, 2]], "row 0, column 1 is None"),
    (np.ma.array([1, 2], mask=[0, 1]), "row 1, column 0 is nan"),
    (pd.DataFrame({"a": [1, 2], "b": [1, None]}, index=[7, 9]), r"row 1 \(index 9\), column 'b'"),
    (pd.DataFrame({"a": [1, 2], "b": pd.array([1, None], "Int64")}), "row 1, column 'b'.*missing"),
    (parse_csv("a;b\n1;2\n3;4"), "'a;b'.*separator"),
    (parse_csv("a;b\n1;2,5\n3;4,5", sep=";"), "column 'b' holds text, '2,5'.*decimal commas"),
    (parse_csv("a,b\n1,2\n3,?"), r"row 1, column 'b' holds text, '\?'"),
    (parse_csv("a;b\n1,5;2,5\n3,5;4,5"), "separator"),
    (parse_csv("a,b\n1,2\n3,-"), r"'-'.*na_values=\['-'\]"),
    (parse_csv('a\n"35,017"\n2'), "'35,017'. Read the file with thousands=','"),
    (parse_csv('a\n"1,035,017"\n2'), "thousands=','"),
    (parse_csv("a\tb\n1\t2"), "a tab"),
    (parse_csv("a;b\n1;2,5\n3;4,5"), "'a;b'.*semicolon"),
    (parse_csv("a\n12 kg\n2"), "Remove the unit"),
    (["1", "2"], "stored as text"),
    (list(np.ma.array([[1, 2], [3, 4]], mask=[[0, 0], [0, 1]])), "row 1, column 1 is nan"),
    (list(np.ma.array([1, 2], mask=[0, 1])), "row 1, column 0 is nan"),
    ([[1, "x"], [2, "y"]], "column 1 holds text"),
    (pd.DataFrame({"a": [1, 2], "t": pd.to_datetime(["2020-01-01"] * 2)}), "column 't'"),
    ([[1, 2], [3]], "ragged: row 1"),
    ([], "empty"),
    (np.zeros((3, 0)), "empty"),
    (np.zeros((2, 2, 2)), r"shape \(2, 2, 2\)"),
    ("points.csv", "not a str"),
    ([1j, 2], "real numbers"),
]
BAD_IN_FLOAT_MODE = [
    ([[0, 0], [1, 1e160]], "overflow float64.*row 1, column 1"),
    ([-1e308, 1e308], "overflow float64"),
    ([0, 10**400], "overflows float64"),
    ([0, 1e-200], "underflow"),
    (np.array([2**60, 2**60 + 1]), "row 1, column 0 has more digits"),
    (LARGE_INTEGER_TABLE, "row 1, column 'id' has more digits"),
    (LARGE_INTEGER_TABLE.astype(object).to_numpy().tolist(), "row 1, column 0 has more digits"),
]


@pytest.mark.parametrize("function", [lloyd, optimum, landscape, best_of])
@pytest.mark.parametrize("points, message", BAD_POINTS + BAD_IN_FLOAT_MODE)
def test_invalid_points_error_names_cause(function, points, message):
    with pytest.raises(ValueError, match=message):
        function(points, 1)


@pytest.mark.parametrize("points, message", BAD_POINTS)
def test_invalid_points_error_names_cause_in_exact_mode(points, message):
    with pytest.raises(ValueError, match=message):
        lloyd(points, 1, exact=True)


@pytest.mark.parametrize(
    "options, message",
    [
        *(({"k": k}, "`k` must be an integer from 1 to 3") for k in [0, 4, 1.5, "2", True, np.nan]),
        ({"labels": [0, 1]}, "each of the 3 points"),
        ({"labels": [0, 1, 2]}, "from 0 to 1, but row 2 has 2"),
        ({"labels": [1, 1, 2]}, "count from 1, subtract 1"),
        ({"labels": [[0, 1], [5]]}, "given as groups"),
        ({"labels": [{0, 1}, {2}]}, "given as groups"),
        ({"init": np.array([[0], [5]])}, "centres="),
        ({"labels": [0, -1, 1]}, "row 1 has -1"),
        ({"labels": [0, 0.5, 1]}, "row 1 has 0.5"),
        ({"centres": [1, 2, 3]}, r"shape \(2, 1\)"),
        ({"centres": [1, np.nan]}, "`centres`: row 1"),
        ({"centres": [1, 1e200]}, "overflow"),
        ({"centres": [1, 2], "labels": [0, 0, 1]}, "not from both"),
        ({"weights": [1, 0, 1]}, "positive, but row 1"),
        ({"weights": [1, 1]}, "each of the 3 points"),
        ({"weights": [1e308] * 3}, "overflow"),
        ({"init": "random"}, "`init` must be one of"),
        ({"empty": "ignore"}, "`empty` must be one of"),
        ({"ties": "first"}, "`ties` must be one of"),
        ({"seed": -1}, "seed"),
        ({"max_rounds": -1}, "max_rounds"),
        ({"distance": "cosine"}, "pair of functions"),
        ({"distance": "kl"}, "positive points, but row 0, column 0"),
        ({"distance": "medoid", "exact": True}, "irrational"),
        ({"distance": (lambda x, c: x.sum(), max)}, r"cost function must return shape \(3,\)"),
        ({"distance": (lambda x, c: x[:, 0] * np.nan, max)}, "outside its domain"),
    ],
)
def test_invalid_argument_error_names_cause(options, message):
    with pytest.raises(ValueError, match=message):
        lloyd([0, 1, 5], **({"k": 2} | options))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: lloyd(np.ones((10_001, 2)), 2, exact=True), "at most 20,000"),
        (lambda: lloyd(np.ones(5001), 2, distance="medoid"), "at most 5,000"),
        (lambda: optimum(range(17), 2, exact=True), "50,000 in exact mode"),
        (lambda: landscape(blobs(54), 52), "973,557 partitions.*for this n and K"),
        (lambda: Table(["a", "b"], [[1, 2], [3]]), r"row 1 is \[3\]"),
        (lambda: slow_instance(15), "from 1 to 14"),
        (lambda: rectangle(0), "positive"),
        (lambda: landscape([1, 1, 2], 3), "distinct points"),
    ],
)
def test_size_limit_error_states_limit(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_exact_mode_preserves_large_integers_beside_floats():
    assert lloyd(LARGE_INTEGER_TABLE, 2, labels=[0, 1, 0, 1], exact=True).cost == 1


def test_exact_mode_accepts_and_prints_any_magnitude():
    assert lloyd([1e200, 1, 2], 2, exact=True).cost == Fraction(1, 2)
    assert "F = ≈ 6.6667e+399" in repr(lloyd([1e200, 1, 2], 1, exact=True))
    assert optimum([1e200, 1, 2], 2, exact=True).cost == Fraction(1, 2)
    assert len(landscape([1e200, 1, 2], 2, exact=True).fixed_points) == 1


def test_input_table_accepts_semicolon_in_column_name():
    assert lloyd(pd.DataFrame({"mass; kg": [1, 2, 9]}), 2).cost == 0.5


def test_validate_centres_requires_same_order_for_duplicate_column_names():
    points = pd.DataFrame([[0, 9, 1], [0, 8, 1], [9, 0, 1]], columns=list("aab"))
    run = lloyd(points, 2, centres=points.iloc[[0, 2]])
    assert run.start.steps[0].centres.positions.tolist() == [[0, 9, 1], [9, 0, 1]]
    with pytest.raises(ValueError, match="cannot be matched by name"):
        lloyd(points, 2, centres=points.iloc[[0, 2], ::-1])


def read_points(tmp_path, content, columns=("a", "b"), **options):
    path = tmp_path / "data.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return lloyd(read_columns(path, columns, **options).dropna(), 1).points.tolist()


@pytest.mark.parametrize(
    "content, options",
    [
        ("id,b,year,a\n1,2000,2024,1.5\n2,4,2025,-3\n", {}),
        ("a;b\r\n1.5;2000\r\n-3;4\r\n", {}),
        ("a\tb\tmass, kg\n1.5\t2000\t\n-3\t4\t\n", {}),
        ("\ufeffa , b\n1.5, 2000\n\n-3, 4\n", {}),
        (",,,\n,a,,b\n,1.5,,2000\n,,,\n,-3,,4\n,,,\n", {}),
        ("a,b\n1.5,2000,\n-3,4,\n", {}),
        ("a,b,\n1.5,2000\n-3,4\n", {}),
        ('a,note,b\n1.5,"x,\ny",2000\n-3,,4\n', {}),
        ("a;b\n1,5;2\u00a0000\n-3;4\n", {"decimal": ",", "thousands": " "}),
        ("a;b\n1.500;2000\n-3;4\n", {"decimal": "."}),
        ("a,b\n1.5,2000\n-999.0,1\n-3,4\n", {"na_values": [-999]}),
        ("a,b\n1.5,2000\n-3,4\n-1.5,2004\n,\n\n", {"skipfooter": 1}),
    ],
)
def test_read_columns_parses_each_layout(tmp_path, content, options):
    assert read_points(tmp_path, content, **options) == [[1.5, 2000], [-3, 4]]


@pytest.mark.parametrize("value, options", [("1.5", {}), ("1,5", {"decimal": ","})])
def test_read_columns_reads_one_column(tmp_path, value, options):
    content = f"net income\n{value}\n20\n"
    assert read_points(tmp_path, content, ["net income"], **options) == [[1.5], [20]]


@pytest.mark.parametrize(
    "content, options, message",
    [
        ("A,b\n1,2\n", {}, r"'a' is not in the file, whose headings are \['A', 'b'\]"),
        ("Report\n\na,b\n1,2\n", {}, "skiprows=2"),
        ("a,b,a\n1,2,3\n", {}, "2 columns have the heading 'a'"),
        ("a,b\nkg,cm\n1,2\n", {}, r"\(index 2\), column 'a' holds text, 'kg'.*units"),
        ("a,b\n1,2\n3,#DIV/0!\n", {}, r"\(index 3\), column 'b'.*na_values=\['#DIV/0!'\]"),
        ("a;b\n1;2,5\n", {}, "decimal=','"),
        ("a\n1,5\n2,5\n", {"columns": ["a"]}, "decimal=','"),
        ("a;b\n1;2,5\n3;?\n", {"decimal": ","}, r"'\?'.*na_values"),
        ("a;b\n1;31.505\n2;900\n", {}, "row 2, column 'b' holds '31.505', which is ambiguous"),
        ("a;b\n1;4.62\n", {"decimal": ",", "thousands": "."}, "'4.62'.*decimal mark"),
        ("a;b\n1;2\u00a0000\n", {}, "thousands=' '"),
        ("a,b\n1,(2.5)\n", {}, "negative number"),
        ("a,b\n1,2,000\n3,4,000\n", {}, "row 2 has length 3, expected 2"),
        ("a,b,\n1,2,000\n3,4,000\n", {}, "row 2 has length 3, expected 2"),
        ("a,b,note\n1,2,\n3,4,000,\n", {}, "row 3 has length 4, expected 3"),
        ("a,b\n1,２．５\n", {}, "full-width digits"),
        ("a,b,c\n1,2,3\n5,6\n", {}, "row 3 has length 2, expected 3"),
        ('a,b\n1,"2\n3,4\n', {}, "quotation mark"),
        ("a,b\n1,\n2,\n", {}, "column 'b' has no values"),
        ("a,b\n1,20\n,5\n3,40\n4,65\n", {}, "row 5.*equals the column sums.*skipfooter=1"),
        ("a,b\n1.33,2\n9.33,4\n10.67,6\nSource,\n", {}, "column sums.*skipfooter=2"),
        ("n,a,b\nx,1,2\ny,3,4\nAverage,2,3\n", {}, "labelled 'Average'.*skipfooter=1"),
        ("a,b\n", {}, "no rows of data"),
        ("", {}, "is empty"),
        ("a,b,é\n1,2,3\n".encode("cp1252"), {}, "encoding='cp1252'"),
        ("a,b\n1,2\n", {"columns": "a"}, "list of distinct headings"),
        ("a,b\n1,2\n", {"thousands": "."}, "must differ"),
    ],
)
def test_read_columns_error_names_cause(tmp_path, content, options, message):
    with pytest.raises(ValueError, match=message):
        read_points(tmp_path, content, **options)
