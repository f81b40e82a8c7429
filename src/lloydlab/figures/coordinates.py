"""Convert between data coordinates and typographic points (pt), the unit of sizes and offsets."""

from typing import Any

from matplotlib.axes import Axes

from ..arrays import Array

PT_PER_INCH = 72


class PtTransform:
    """The transform between the data coordinates of `ax` and pt, measured on its figure."""

    def __init__(self, ax: Axes) -> None:
        self.data_to_inches = ax.transData + ax.figure.dpi_scale_trans.inverted()

    def convert_to_pt(self, xy: Any) -> Array:
        """Convert data coordinates of shape (2,) or (m, 2) to pt."""
        return self.data_to_inches.transform(xy) * PT_PER_INCH

    def convert_to_data(self, xy: Array) -> Array:
        """Convert pt of shape (2,) or (m, 2) to data coordinates."""
        return self.data_to_inches.inverted().transform(xy / PT_PER_INCH)
