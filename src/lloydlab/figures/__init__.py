"""The book's figures. Each function returns something to show as the last line of a cell."""

from ..display.slides import presenter
from ..practice.views.proof_builder import build_proof, checklist, fill_proof
from ..practice.views.quiz import ask, quiz
from ..practice.views.recall import progress, recall
from .exact_drop import two_gains
from .fact_1 import head_to_tail, rival_centre
from .how_many_rounds import gadgets, noise, typical_rounds
from .in_practice import clusterings
from .other_distances import hardening, outlier
from .partition_counting import bounds, descent
from .playground import playground
from .rectangle import stuck_and_best
from .sandwich import regrouping, step_a, step_b
from .stepping import step_through
from .three_sums import one_sum, three_pictures, three_sums

__all__ = [
    "ask",
    "bounds",
    "build_proof",
    "checklist",
    "clusterings",
    "descent",
    "fill_proof",
    "gadgets",
    "hardening",
    "head_to_tail",
    "noise",
    "one_sum",
    "outlier",
    "playground",
    "presenter",
    "progress",
    "quiz",
    "recall",
    "regrouping",
    "rival_centre",
    "step_a",
    "step_b",
    "step_through",
    "stuck_and_best",
    "three_pictures",
    "three_sums",
    "two_gains",
    "typical_rounds",
]
