"""Encode a run as a playground link: the URL fragment that docs/playground.md specifies."""

from collections.abc import Sequence
from decimal import Context, Decimal
from typing import Any
from urllib.parse import quote

from ..arithmetic.values import MAX_TYPED_DIGITS, to_fraction
from ..arrays import Array
from ..trace import Run

# The maximum size of a problem. page.py passes these to the script, which enforces them too.
LIMITS = {
    "points": 500,
    "clusters": 10,
    "dimensions": 10,
    "digits": MAX_TYPED_DIGITS,
    "nameLength": 30,
}


def encode_link(run: Run, names: Sequence[str] = ()) -> str:
    """Encode the points and initialization of `run` as a version 1 link, without the ``#``.

    Args:
        run: Starts from centres or from labels.
        names: One for each point, or empty for the default names.

    Raises:
        ValueError: If the run's size or a coordinate's digits exceed `LIMITS`.
    """
    n, d = run.points.shape
    first_step = run.start.steps[0]
    k = len(first_step.centres.is_active)
    check_size(n, d, k)

    parameters = ["v=1", f"points={_encode_points(run.points)}"]
    if first_step.kind == "assign":
        parameters.append(f"centres={_encode_points(first_step.centres.positions)}")
    else:
        one_based_labels = run.start.first_labels + 1
        parameters.append("labels=" + ",".join(map(str, one_based_labels)))
        if one_based_labels.max() < k:
            parameters.append(f"k={k}")
    if names:
        parameters.append("names=" + ";".join(quote(name, safe="") for name in names))
    return "&".join(parameters)


def check_size(n: int, d: int, k: int) -> None:
    """Raise ValueError if `n` points, `d` dimensions or `k` clusters exceed `LIMITS`."""
    for parameter, unit, count in [
        ("points", "points", n),
        ("points", "dimensions", d),
        ("k", "clusters", k),
    ]:
        if count > LIMITS[unit]:
            raise ValueError(
                f"`{parameter}` is too large for the playground: "
                f"expected at most {LIMITS[unit]} {unit}, got {count:,}"
            )


def _encode_points(points: Array) -> str:
    rows = [",".join(map(_encode_coordinate, point)) for point in points]
    return ";".join(rows)


def _encode_coordinate(value: Any) -> str:
    """Format `value` exactly: as a decimal if that is short enough, and else as a fraction."""
    fraction = to_fraction(value)
    context = Context(prec=MAX_TYPED_DIGITS)
    decimal = context.divide(Decimal(fraction.numerator), fraction.denominator)
    decimal_text = f"{decimal.normalize():f}"
    digit_count = len(decimal_text.lstrip("-0").replace(".", ""))
    if decimal == fraction and digit_count <= MAX_TYPED_DIGITS:
        return decimal_text
    if max(abs(fraction.numerator), fraction.denominator) < 10**MAX_TYPED_DIGITS:
        return str(fraction)
    raise ValueError(
        "a coordinate of `points` or `centres` is too long for the playground: expected a decimal "
        f"or fraction of at most {MAX_TYPED_DIGITS} digits, got {float(value)}; "
        "round the data first, as with points.round(2)"
    )
