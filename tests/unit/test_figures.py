"""The book's figures, without a browser."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from helpers.reference import assert_voronoi_edges
from matplotlib.colors import same_color

from lloydlab import blobs, figures, lloyd, running_example
from lloydlab.figures import marks


def parse_marker_x_coordinates(svg):
    """Return the x coordinate of each marker, whether it is a polyline vertex or a <use>."""
    root = ElementTree.fromstring(f"<g>{svg}</g>")
    x_coordinates = []
    for polyline in root.iter("polyline"):
        for vertex in polyline.get("points").split():
            x_coordinates.append(float(vertex.split(",")[0]))
    for use in root.iter("use"):
        if use.get("x"):
            x_coordinates.append(float(use.get("x")))
    return x_coordinates


def draw_first_panel(figure, setting):
    """Draw the frame for `setting`, and return the axes of its first panel."""
    matplotlib_figure, _ = figure.renderer.create_figure(setting)
    return matplotlib_figure.axes[0]


@pytest.fixture
def example_run():
    points, labels = running_example()
    return lloyd(points, 2, labels=labels)


def test_look_gives_nine_distinct_markers():
    assert len({marks.look(cluster)["marker"] for cluster in range(9)}) == 9


def test_look_gives_ninety_distinct_styles():
    assert len({tuple(marks.look(cluster).values()) for cluster in range(90)}) == 90


@pytest.mark.parametrize(
    "create_figure, message",
    [
        (lambda: figures.descent(blobs(10_000), 3), "the limit is 130"),
        (lambda: figures.bounds({(5, 2): 1, (6, 3): 1}), r"missing: \[\(5, 3\)"),
        (lambda: figures.outlier(blobs(4), [0, 0, 1, 1], [9]), "on a line"),
        (lambda: figures.outlier([1, 2], [0, 1], range(10**18)), "1,000,000 values, got more"),
        (lambda: figures.outlier([1, 2], [0, 1], []), "`positions` .* got none"),
        (lambda: figures.head_to_tail(blobs(101)), "at most 100 points, got 101"),
        (lambda: figures.noise({0.1: []}), "at least one run for each"),
        (lambda: figures.rival_centre([1, 2]), "2 columns"),
        (lambda: figures.clusterings(blobs(4), {"a": [0, 1]}, "", ""), "2 labels for 4 points"),
        (lambda: figures.step_a(lloyd(blobs(60), 4, init="random-partition")), "at most 8"),
        (lambda: figures.one_sum(lloyd([[0, 0], [0, 2]], 1, weights=[1, 3]), "R"), "unweighted"),
        (lambda: figures.two_gains(lloyd([1, 2], 2)), "no rounds"),
    ],
)
def test_figure_rejects_unsupported_input(create_figure, message):
    with pytest.raises(ValueError, match=message):
        create_figure()


def test_noise_and_hardening_reject_points_in_place_of_run():
    with pytest.raises(TypeError, match="must be a Run"):
        figures.noise({0.1: [blobs(4)]})
    with pytest.raises(TypeError, match="must be a Run"):
        figures.hardening(blobs(4), em=None, sigmas=[1])


@pytest.mark.parametrize(
    "points, k",
    [
        pytest.param([5], 1, id="single_point"),
        pytest.param([[1, 1]] * 3, 2, id="coincident_points"),
        pytest.param([[0, 1, 2], [3, 4, 6]], 2, id="fewer_points_than_dimensions"),
        pytest.param(blobs(40)[:, 0], 3, id="one_dimension"),
        pytest.param(blobs(40) + 1e9, 4, id="large_offset"),
        pytest.param(blobs(90) * 1e-9, 30, id="small_scale"),
        pytest.param(np.random.default_rng(0).normal(size=(50, 64)), 3, id="high_dimension"),
    ],
)
def test_step_through_shows_cost_and_all_points_at_every_step(points, k):
    run = lloyd(points, k, init="random-partition")
    renderer = figures.step_through(run).renderer
    left, _, width, _ = renderer.canvases[0].view_box
    first_step_position = renderer.controls[0].values.index(0)
    for slider_position, step in enumerate(run.steps, start=first_step_position):
        frame = renderer.render_frame([slider_position])
        assert list(frame.caption.numbers.values())[-1] == step.cost
        x_coordinates = parse_marker_x_coordinates(frame.marks[0])
        assert len(x_coordinates) >= len(points)
        assert all(left <= x <= left + width for x in x_coordinates)


def test_step_through_samples_large_dataset():
    frame = figures.step_through(lloyd(blobs(100_000), 4)).renderer.render_frame([1])
    assert "a sample of 600 of the 100,000 points" in frame.caption.description
    assert 600 < len(parse_marker_x_coordinates(frame.marks[0])) < 1300


def test_step_through_shows_initialization_stages():
    renderer = figures.step_through(lloyd([0, 1, 5, 20], 3, centres=[0, 100, 200])).renderer
    assert renderer.controls[0].texts == ["centres", "assign", "means", "seed 1", "0"]
    expected_texts = ["3 starting centres", "first pass", "its own mean", "cluster 2", "cluster 3"]
    for slider_position, expected_text in enumerate(expected_texts):
        assert expected_text in renderer.render_frame([slider_position]).caption.description


def test_step_through_scales_axes_independently_for_mismatched_columns():
    table = pd.DataFrame({"income": [2e4, 9e4, 5e4, 3e4], "age": [20, 35, 60, 41]})
    renderer = figures.step_through(lloyd(table, 2)).renderer
    y_min, y_max = renderer.panels[0].ylim
    assert 15 < y_min < 20
    assert 60 < y_max < 65
    assert renderer.canvases[1].ax.get_ylabel().startswith("cost (× 1e")
    assert "income spans 1,750 times as much" in renderer.render_frame([0]).caption.description


def test_step_through_names_dominant_column_in_three_dimensions():
    table = pd.DataFrame({"age": [20, 35, 60], "income": [2e4, 9e4, 5e4], "pets": [0, 2, 1]})
    html = figures.step_through(lloyd(table, 2)).renderer.render_static_frame()
    assert "column income spans 1,750" in html


def test_step_through_does_not_typeset_column_names():
    table = pd.DataFrame({"$a$": [2e4, 9e4, 5e4], "$b_$": [20, 35, 60]})
    html = figures.step_through(lloyd(table, 2)).renderer.render_static_frame()
    assert "$a$ spans" in html
    assert ">$b_$<" in html


@pytest.mark.parametrize("k", range(2, 7))
def test_step_through_voronoi_edges_are_equidistant_from_nearest_centres(k):
    run = lloyd(blobs(40), k, init="random-partition")
    ax = draw_first_panel(figures.step_through(run, staircase=False), [len(run.steps) - 1])
    (dashed_line,) = [line for line in ax.get_lines() if line.get_linestyle() == "--"]
    edges = dashed_line.get_xydata().reshape(-1, 3, 2)  # a start, an end and a NaN separator
    assert_voronoi_edges(edges.transpose(1, 0, 2), run.centres)


def test_bounds_does_not_overflow_numpy_integers():
    figure = figures.bounds({(n, np.int64(5)): 3 for n in np.array([10, 30])})
    assert figure.renderer.render_frame([1, 0]).caption.numbers["Kⁿ"] == f"{5**30:,}"


@pytest.mark.parametrize("args, kwargs", [([7], {}), ([], {"start": 7}), ([[1, 2], 7], {})])
def test_stuck_and_best_starts_at_width_outside_slider_values(args, kwargs):
    renderer = figures.stuck_and_best(*args, **kwargs).renderer
    assert renderer.render_frame(renderer.initial_setting).caption.numbers["stuck F"] == 49


def test_hardening_calls_em_eagerly():
    mutable_state = {"responsibilities": np.eye(2)}

    def fit_em(sigma):
        return np.array([0.0, 4.0]), mutable_state["responsibilities"]

    figure = figures.hardening(lloyd([0, 4], 2), fit_em, [1])
    mutable_state.clear()
    assert "0 of 2" in figure.renderer.render_frame([0]).caption.description


def test_two_gains_bar_colours_match_legend(example_run):
    ax = draw_first_panel(figures.two_gains(example_run), [0])
    legend = ax.get_legend()
    first_round_bars = [bar for bar in ax.patches if bar.get_x() < 1]
    gains = []
    for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=True):
        colour = handle.get_markerfacecolor()
        (bar,) = [bar for bar in first_round_bars if same_color(bar.get_facecolor(), colour)]
        gains.append((text.get_text(), bar.get_height()))
    assert gains == [("A, the points", 6), ("B, the means", 12)]


@pytest.mark.parametrize(
    "create_figure, expected_before, expected_after",
    [
        (figures.step_a, [2, 5, 5, 8, 5, 25], [1, 5, 5, 8, 5, 20]),
        (figures.step_b, [5, 5, 20, 30], [13, 1, 10, 24]),
    ],
)
def test_sandwich_step_bar_heights_equal_cost_terms(
    example_run, create_figure, expected_before, expected_after
):
    bars_before, bars_after = draw_first_panel(create_figure(example_run), [0]).containers
    assert list(bars_before.datavalues) == expected_before
    assert list(bars_after.datavalues) == expected_after
    assert bars_before[0].get_x() < bars_after[0].get_x()


def test_one_sum_draws_start_of_run_without_rounds():
    figure = figures.one_sum(lloyd([[0, 0], [0, 2], [9, 9]], 2, labels=[0, 0, 1]), "R")
    assert figure.renderer.render_frame([]).caption.numbers == {"R": "1 + 1 + 0 = 2"}


def test_outlier_axis_encloses_every_position():
    figure = figures.outlier([1, 2, 3, 9], [0, 0, 1, 1], [*range(9, 5000), 10**9])
    x_min, x_max = draw_first_panel(figure, (0,)).get_xlim()
    assert x_min < 1
    assert x_max > 10**9


def get_initial_caption(figure):
    return figure.renderer.create_figure(figure.renderer.initial_setting)[1]


def test_two_gains_shows_exact_drop_beside_large_cost():
    small_run = lloyd([0, 0.1, 0.2, 1.1], 2, labels=[0, 1, 1, 1], exact=True)
    large_run = lloyd([0, 0.1, 0.2, 1.1, 1e10, 1.1e10], 3, labels=[0, 1, 1, 1, 2, 2])
    expected_drop = float(small_run.rounds[0].R - small_run.rounds[0].L)
    assert get_initial_caption(figures.two_gains(large_run)).numbers["R − L"] == expected_drop


@pytest.mark.parametrize(
    "create_figure",
    [
        lambda run: figures.three_pictures(run),
        lambda run: figures.step_a(run),
        lambda run: figures.regrouping(run),
        lambda run: figures.step_b(run),
        lambda run: figures.rival_centre(run.points),
        lambda run: figures.head_to_tail(run.points),
    ],
)
def test_caption_numbers_are_invariant_to_large_offset(create_figure):
    points = np.array([[0, 0], [1, 0], [1, 2], [7, 1], [8, 3], [9, 3], [6, 4]])
    runs = [lloyd(points + offset, 2, labels=[0, 0, 1, 0, 1, 1, 1]) for offset in (0, 10**14)]
    expected, actual = [get_initial_caption(create_figure(run)).numbers for run in runs]
    np.testing.assert_equal(actual, expected)
