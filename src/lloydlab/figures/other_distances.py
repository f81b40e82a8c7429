"""The figures of the chapter other-distances: K-medians with an outlier, and EM as σ shrinks."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..algorithm import lloyd
from ..arrays import Array
from ..display import Caption, Interactive, Panel, Slider
from ..formatting.text import format_conjunction, pluralize
from ..trace import Run
from . import marks
from .arguments import check_is_run
from .scatter_plot import ScatterPlot

OUTLIER_PANEL_HEIGHT = 50  # pt
MAX_OUTLIER_POSITIONS = 1_000_000  # the slider formats every position in advance

# hardening. The y axis shows responsibilities from 0 to 1, with two rows of means below them.
EM_MEANS_Y = -0.2
K_MEANS_MEANS_Y = -0.38
RESPONSIBILITY_YLIM = (-0.5, 1.08)
RESPONSIBILITY_YTICKS = {
    K_MEANS_MEANS_Y: "K-means",
    EM_MEANS_Y: "EM means",
    0: "0",
    0.5: "0.5",
    1: "1",
}
HARD_ASSIGNMENT_THRESHOLD = 0.99  # a point with no responsibility this high is soft-assigned
MEAN_DECIMALS = 3


def outlier(points: Any, labels: Any, positions: Iterable[float]) -> Interactive:
    """Compare K-means with K-medians on a line, as the last point becomes an outlier.

    Args:
        points: The points, of shape (n,) or (n, 1). The last is replaced by the slider's value.
        labels: The initial labels of both algorithms, of shape (n,). K is the largest plus 1.
        positions: The slider's values, which are the positions of the last point. It starts at
            the last value.

    Returns:
        A plot of each algorithm's final partition, with a slider over `positions`.

    Raises:
        ValueError: If `points` has more than one column, or `positions` is empty or has more than
            1,000,000 values.
    """
    if np.size(points) != len(points):
        raise ValueError(
            f"`points` must be on a line: expected shape (n,) or (n, 1), got {np.shape(points)}"
        )
    positions = list(itertools.islice(positions, MAX_OUTLIER_POSITIONS + 1))
    if not 1 <= len(positions) <= MAX_OUTLIER_POSITIONS:
        raise ValueError(
            f"`positions` must have from 1 to {MAX_OUTLIER_POSITIONS:,} values, got "
            f"{'more' if positions else 'none'}"
        )
    k = int(max(labels)) + 1
    inliers = np.ravel(points)[:-1]

    def draw_frame(means_ax: Axes, medians_ax: Axes, position: float) -> Caption:
        frame_points = np.array([*inliers, position], float)[:, None]
        plot = ScatterPlot(frame_points)
        means_run = lloyd(frame_points, k, labels=labels, distance="squared")
        medians_run = lloyd(frame_points, k, labels=labels, distance="l1")
        plot.draw_partition(means_ax, means_run.labels, means_run.centres)
        plot.draw_partition(medians_ax, medians_run.labels, medians_run.centres)
        description = (
            f"The outlier's cluster has {pluralize(_count_outlier_cluster(means_run), 'point')} "
            f"under K-means and {_count_outlier_cluster(medians_run)} under K-medians."
        )
        numbers = {
            "means": format_conjunction(means_run.centres[:, 0]),
            "medians": format_conjunction(medians_run.centres[:, 0]),
        }
        return Caption(description, numbers)

    all_values = np.array([*inliers, *positions], float)
    extremes = np.array([[all_values.min()], [all_values.max()]])
    panel = replace(ScatterPlot(extremes).panel, height=OUTLIER_PANEL_HEIGHT)
    panels = [replace(panel, title="K-means"), replace(panel, title="K-medians")]
    slider = Slider("outlier", positions, start=positions[-1])
    return Interactive("How far can one point pull a centre?", draw_frame, panels, [slider])


def _count_outlier_cluster(run: Run) -> int:
    """Count the points in the final cluster of the last point."""
    return int(np.count_nonzero(run.labels == run.labels[-1]))


def hardening(
    run: Run, em: Callable[[float], tuple[Array, Array]], sigmas: Iterable[float]
) -> Interactive:
    """Show the soft assignments of EM approaching the hard assignments of K-means as σ shrinks.

    Args:
        run: The result of :func:`~lloydlab.lloyd` with K = 2, on n points on a line.
        em: Takes σ, and fits a mixture of two Gaussians to the same points. It returns the means,
            of shape (2,), and the responsibilities, of shape (n, 2). It is called immediately for
            each value in `sigmas`.
        sigmas: The slider's values. It starts at the middle value.

    Returns:
        A plot of each point's responsibility for cluster 2, with a slider over `sigmas`.

    Raises:
        ValueError: If ``run.centres`` does not have shape (2, 1).
        TypeError: If `run` is not a :class:`~lloydlab.Run`.
    """
    check_is_run(run)
    if run.centres.shape != (2, 1):
        raise ValueError(
            "`run` must have K = 2 and points on a line: expected centres of shape (2, 1), "
            f"got {run.centres.shape}"
        )
    x = run.points[:, 0].astype(float)
    order = x.argsort()
    k_means_centres = run.centres[:, 0].astype(float)
    sigmas = list(sigmas)
    # Fitted eagerly: a later notebook cell may rebind the variables that `em` reads.
    fits = {sigma: em(sigma) for sigma in sigmas}

    def draw_k_means(ax: Axes) -> None:
        boundary = k_means_centres.mean()
        left_label = run.labels[order[0]]
        right_label = run.labels[order[-1]]
        step_x = [x.min(), boundary, boundary, x.max()]
        step_y = [left_label, left_label, right_label, right_label]
        marks.line(ax, step_x, step_y, marks.GREY, linestyle="--")
        marks.centres(ax, np.column_stack([k_means_centres, np.full(2, K_MEANS_MEANS_Y)]), old=True)

    def draw_frame(ax: Axes, sigma: float) -> Caption:
        em_means, responsibilities = fits[sigma]
        y = responsibilities[:, 1]
        marks.line(ax, x[order], y[order], linewidth=0.8)
        marks.members(ax, np.column_stack([x, y]), responsibilities.argmax(axis=1))
        marks.centres(ax, np.column_stack([em_means, np.full(2, EM_MEANS_Y)]))
        soft_count = np.count_nonzero(responsibilities.max(axis=1) < HARD_ASSIGNMENT_THRESHOLD)
        description = (
            f"Points with less than {HARD_ASSIGNMENT_THRESHOLD:.0%} of their weight in one "
            f"cluster: {soft_count} of {len(x)}."
        )
        numbers = {
            "EM means": format_conjunction(em_means.round(MEAN_DECIMALS)),
            "K-means means": format_conjunction(k_means_centres.round(MEAN_DECIMALS)),
        }
        return Caption(description, numbers)

    panel = Panel(
        xlim=ScatterPlot(run.points).panel.xlim,
        ylim=RESPONSIBILITY_YLIM,
        xlabel="x",
        title="share given to cluster 2",
        yticks=RESPONSIBILITY_YTICKS,
        backdrop=draw_k_means,
    )
    sigma_slider = Slider("σ", sigmas, start=sigmas[len(sigmas) // 2])
    return Interactive("When does EM become K-means?", draw_frame, [panel], [sigma_slider])
