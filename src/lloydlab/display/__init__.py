"""Figures with controls, for a running kernel, a static page and print. Independent of K-means."""

from .controls import Choice, Handle, Slider, Steps
from .figure import Interactive
from .frames import Caption
from .panel import INK, PAPER, Panel

__all__ = [
    "INK",
    "PAPER",
    "Caption",
    "Choice",
    "Handle",
    "Interactive",
    "Panel",
    "Slider",
    "Steps",
]
