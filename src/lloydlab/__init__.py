"""Lloyd's algorithm with its whole trace, for a book on why it converges.

This level is the mathematics and needs only numpy. The pictures are in ``lloydlab.figures``.
"""

# Python 3.15 defers these imports until first use. Older versions ignore the list.
__lazy_modules__ = ["lloydlab.homework.sheets", "lloydlab.practice.check"]

from .algorithm import lloyd
from .formatting.table import Table
from .homework.sheets import write_class_set, write_sheet
from .instances import blobs, linear_instance, rectangle, running_example, slow_instance
from .partitions import landscape, optimum, stirling2
from .practice.check import check_exercise, check_round
from .restarts import best_of
from .trace import Round, Run

__all__ = [
    "Round",
    "Run",
    "Table",
    "best_of",
    "blobs",
    "check_exercise",
    "check_round",
    "landscape",
    "linear_instance",
    "lloyd",
    "optimum",
    "rectangle",
    "running_example",
    "slow_instance",
    "stirling2",
    "write_class_set",
    "write_sheet",
]
