"""Create panels whose axis limits enclose a set of positions in the plane."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..display import Panel
from ..display.panel import AXES_WIDTH

MIN_EQUAL_PANEL_HEIGHT = 60  # pt
# Coincident positions have no extent, so they get 1, or this fraction of their magnitude if that
# is larger. The two limits of an axis then differ in floating point.
MIN_RELATIVE_EXTENT = 1e-6

FITTED_PANEL_HEIGHT = 160  # pt
FITTED_PANEL_PADDING = 0.06  # on each side, as a fraction of the extent on that axis


def equal_panel(xy: Array, margin: float = 0.14, *, most: float = 190, **options: Any) -> Panel:
    """Create a panel around `xy` with an equal aspect ratio, so that distances are undistorted.

    Args:
        xy: The positions to enclose, of shape (m, 2).
        margin: The total padding on each axis, as a fraction of the larger extent of `xy`.
        most: The maximum height of the axes, in typographic points.
        **options: Other fields of :class:`~lloydlab.display.Panel`, except ``xlim``, ``ylim``
            and ``height``.

    Returns:
        A :class:`~lloydlab.display.Panel` centred on the bounding box of `xy`.
    """
    lower = xy.min(axis=0)
    upper = xy.max(axis=0)
    midpoint = lower / 2 + upper / 2  # halved first, to avoid overflow
    extents = upper - lower
    max_extent = extents.max() or max(1, MIN_RELATIVE_EXTENT * abs(midpoint).max())
    padded_extents = extents + margin * max_extent

    natural_height = AXES_WIDTH * padded_extents[1] / padded_extents[0]
    height = float(np.clip(natural_height, MIN_EQUAL_PANEL_HEIGHT, most))
    axes_size = np.array([AXES_WIDTH, height])
    data_units_per_pt = (padded_extents / axes_size).max()
    half_extents = axes_size * data_units_per_pt / 2
    xlim, ylim = zip(midpoint - half_extents, midpoint + half_extents, strict=True)
    return Panel(xlim, ylim, height=height, **options)


def create_fitted_panel(xy: Array, **options: Any) -> Panel:
    """Create a panel around `xy`, of shape (m, 2), with an independent scale on each axis."""
    extents = np.ptp(xy, axis=0)
    padding = FITTED_PANEL_PADDING * np.where(extents > 0, extents, 1)
    xlim, ylim = zip(xy.min(axis=0) - padding, xy.max(axis=0) + padding, strict=True)
    return Panel(xlim, ylim, height=FITTED_PANEL_HEIGHT, **options)
