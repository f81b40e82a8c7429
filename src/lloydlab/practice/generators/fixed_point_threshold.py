"""Kind "threshold": find every x for which {a, b, c} and {d, x} is a fixed point on a line."""

import random

from ..questions import Problem, number
from .canonical_key import compute_canonical_key

COORDINATES = range(1, 21)  # of a < b < c < d; small enough to solve by hand
TIE_EXPLANATION = "A tied point stays, so the tie itself is still fixed."


def generate_threshold_problem(rng: random.Random) -> Problem:
    """Ask for the minimum and maximum x at which no point moves."""
    while True:
        a, b, c, d = sorted(rng.sample(COORDINATES, 4))
        first_mean, remainder = divmod(a + b + c, 3)
        min_x = 4 * c - 2 * first_mean - d  # c is equidistant from the two means
        max_x = 3 * d - 2 * first_mean  # d is equidistant from the two means
        # The statement's condition x > d must not be what determines the minimum.
        if remainder == 0 and min_x > d + 1:
            break
    min_second_mean = 2 * c - first_mean
    min_distractors = [
        (
            min_second_mean,
            "That is where the second mean must be. Now find the $x$ that puts it there.",
        ),
        (min_x + 1, TIE_EXPLANATION),
    ]
    max_distractors = [(max_x - 1, TIE_EXPLANATION), (min_x, "That is the least.")]
    return Problem(
        statement=(
            f"Points on a line are split as {{{a}, {b}, {c}}} and {{{d}, $x$}}, where $x > {d}$. "
            "For which $x$ does no point move?"
        ),
        parts=[
            number("The least such $x$:", min_x, min_distractors),
            number("The greatest such $x$:", max_x, max_distractors),
        ],
        solution=[
            f"The means are {first_mean} and $({d} + x)/2$. Only {c} and {d} can be near the "
            f"border. {TIE_EXPLANATION}",
            rf"The point {c} stays if ${c} - {first_mean} \le ({d} + x)/2 - {c}$, that is, if "
            rf"$x \ge {min_x}$.",
            rf"The point {d} stays if $(x - {d})/2 \le {d} - {first_mean}$, that is, if "
            rf"$x \le {max_x}$.",
        ],
        canonical_key=compute_canonical_key([a, b, c], [d]),
    )
