"""The figure of the chapter in-practice: several clusterings of one dataset, on two columns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from ..display import Caption, Choice, Interactive
from ..formatting.mathml import escape_dollars
from . import marks
from .arguments import validate_planar_points
from .plane import create_fitted_panel
from .scatter_plot import ScatterPlot

MAX_LEGEND_ENTRIES = 3  # one row of the legend; with more groups it is omitted


def clusterings(points: Any, labels: Mapping[str, Any], label: str, title: str) -> Interactive:
    """Compare several labellings of the same points, with each axis on its own scale.

    Args:
        points: The two columns to plot, of shape (n, 2). Column names become the axis labels.
        labels: Maps the name of each labelling to its n labels, which are integers or strings.
            Missing labels form a group of their own.
        label: The name of the control that selects a labelling.
        title: The heading of the figure.

    Returns:
        A scatter plot with a radio button for each key of `labels`.

    Raises:
        ValueError: If `points` is not a numeric table with 2 columns, `labels` is empty, or a
            labelling does not have n labels.
    """
    dataset = validate_planar_points(points)
    n = len(dataset.points)
    string_labels = {}
    for name, values in labels.items():
        # Converted to strings, so that np.unique treats None and NaN as ordinary labels.
        string_labels[name] = np.array([str(value) for value in values])
        label_count = len(string_labels[name])
        if label_count != n:
            raise ValueError(
                f"`labels[{name!r}]` has {label_count} labels for {n} points: "
                "expected one label per row of `points`"
            )
    plot = ScatterPlot(dataset.points, dataset.columns)

    def draw_frame(ax: Axes, name: str) -> Caption:
        group_names, group_indices = _sort_groups(string_labels[name], dataset.points[:, 1])
        marks.members(ax, plot.xy, group_indices[plot.sample_indices])
        if len(group_names) <= MAX_LEGEND_ENTRIES:
            swatches = [marks.swatch(**marks.look(index)) for index in range(len(group_names))]
            marks.key(ax, dict(zip(group_names, swatches, strict=True)))
        group_sizes = dict(zip(group_names, np.bincount(group_indices).tolist(), strict=True))
        return Caption(f"Each number is the size of a group.{plot.sample_note}", group_sizes)

    # A blank title reserves vertical space for the legend.
    panel = create_fitted_panel(
        plot.xy, xlabel=plot.panel.xlabel, ylabel=plot.panel.ylabel, title=" "
    )
    return Interactive(title, draw_frame, [panel], [Choice(label, labels)])


def _sort_groups(string_labels: Array, y: Array) -> tuple[list[str], Array]:
    """Return the display names of the groups in order of mean `y`, and each point's group index.

    This order keeps the colour of a region stable from one labelling to the next.
    """
    unique_labels, group_indices = np.unique(string_labels, return_inverse=True)
    mean_y = np.bincount(group_indices, weights=y) / np.bincount(group_indices)
    order = mean_y.argsort()
    ranks = order.argsort()
    if all(label.isdigit() for label in unique_labels):
        group_names = [f"cluster {rank + 1}" for rank in range(len(order))]
    else:
        group_names = [escape_dollars(label) for label in unique_labels[order]]
    return group_names, ranks[group_indices]
