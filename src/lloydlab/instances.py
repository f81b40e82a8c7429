"""The data sets that the chapters study."""

import math
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from .arrays import Array
from .validation.arguments import create_rng, validate_integer

MAX_GADGET_COUNT = 14  # the largest m whose round count has been checked in float64
MAX_LINEAR_HALF_SIZE = 200  # the largest h whose round count is tested
BLOB_MEANS = np.array([[2.0, 2.5], [6.5, 2.0], [3.5, 6.5], [8.0, 6.0]])

# The constants of the exponential instance, which follows Vattani's construction.
# One gadget, in its own units: each point's name, position and weight.
GADGET = [
    ("P", ("0", "0"), 100),
    ("Q", ("0.00001", "0"), 1),
    ("A", ("1", "-0.5"), 400),
    ("B", ("1", "0.5"), 400),
    ("C", ("1", "0.70224"), 1100),
    ("D", ("1", "1.3574"), 3100),
    ("E", ("0", "1"), 27400),
]
GADGET_SCALE_RATIO = Fraction("49.285")  # the ratio of each gadget's scale to the previous one's
# A gadget's horizontal offset from the previous gadget's anchor, in its own units.
GADGET_SPACING = Fraction("1.025") * (1 - Fraction("0.000005"))
ANCHOR_ROWS = slice(2, 6)  # a gadget's anchor is the weighted mean of A, B, C and D
FIRST_POINT_WEIGHT = 5000  # the first anchor is one point, as heavy as A, B, C and D together


class Instance(NamedTuple):
    """A data set with the weights and the initial labels that produce its behaviour.

    Attributes:
        points: An array of shape (n, d).
        weights: The weight of each point, of shape (n,).
        labels: The initial labels, of shape (n,).
        k: The number of clusters.
    """

    points: Array
    weights: Array
    labels: Array
    k: int


def running_example() -> tuple[Array, Array]:
    """Return the book's running example, for K = 2.

    Returns:
        The points, of shape (6, 2), and their initial labels, of shape (6,).
    """
    points = np.array([[4, 5], [4, 8], [1, 5], [7, 7], [7, 6], [1, 2]])
    labels = np.array([0, 0, 0, 1, 1, 1])
    return points, labels


def rectangle(width: Any) -> Array:
    """Return the corners of a rectangle of height 1.

    Args:
        width: A positive, finite number. A ``Fraction`` stays exact.

    Returns:
        An array of shape (4, 2) with the rows (0, 0), (0, 1), (width, 0) and (width, 1).

    Raises:
        ValueError: If ``width`` is not a positive, finite number.
    """
    if not isinstance(width, Real) or not 0 < float(width) < math.inf:
        raise ValueError(f"`width` must be a positive, finite number, got {width!r}")
    corners = [[0, 0], [0, 1], [width, 0], [width, 1]]
    return np.array(corners, dtype=object if isinstance(width, Fraction) else float)


def blobs(n: int, seed: int = 0) -> Array:
    """Sample points in the plane from four overlapping Gaussians of unit variance.

    Args:
        n: The number of points, at least 1.
        seed: The random seed.

    Returns:
        An array of shape (n, 2). Row i comes from Gaussian i mod 4.

    Raises:
        ValueError: If ``n`` is not a positive integer, or ``seed`` is not a valid seed.
    """
    n = validate_integer(n, "n", 1)
    means = BLOB_MEANS[np.arange(n) % len(BLOB_MEANS)]
    return means + create_rng(seed).normal(size=(n, 2))


def linear_instance(h: int) -> Instance:
    """Build 2h points on a line for which K = 2 takes h - 1 rounds, moving one point in each.

    Args:
        h: Half the number of points, from 1 to 200.

    Returns:
        An :class:`~lloydlab.instances.Instance` whose points are fractions, of shape (2h, 1).

    Raises:
        ValueError: If ``h`` is not an integer from 1 to 200.
    """
    h = validate_integer(h, "h", 1, MAX_LINEAR_HALF_SIZE)
    magnitudes = [Fraction(1)]  # in decreasing order
    for j in range(1, h):
        magnitudes.append(sum(magnitudes) * (h - j + Fraction(1, 2)) / (j * (2 * h - j)))
    negative_half = [-magnitude for magnitude in magnitudes]
    points = np.array(negative_half + magnitudes[::-1])[:, None]
    labels = np.zeros(2 * h, int)
    labels[-1] = 1
    return Instance(points, weights=np.ones(2 * h, int), labels=labels, k=2)


def slow_instance(m: int, *, exact: bool = False) -> Instance:
    """Build 7m + 1 weighted points, after Vattani, that take 2^(m + 3) - 10 rounds.

    Args:
        m: The number of gadgets, from 1 to 14.
        exact: Whether the points are fractions. Otherwise they are the nearest floats.

    Returns:
        An :class:`~lloydlab.instances.Instance` with points of shape (7m + 1, 2) and K = 2m + 1.

    Raises:
        ValueError: If ``m`` is not an integer from 1 to 14.
    """
    m = validate_integer(m, "m", 1, MAX_GADGET_COUNT, " (each gadget doubles the round count)")
    unit_gadget = np.array([[Fraction(x), Fraction(y)] for _, (x, y), _ in GADGET])
    gadget_weights = np.array([weight for _, _, weight in GADGET], dtype=object)
    anchor_weights = gadget_weights[ANCHOR_ROWS]

    anchor = np.array([Fraction(0), Fraction(0)])
    points = [anchor]
    weights = [FIRST_POINT_WEIGHT]
    labels = [0]
    for gadget_index in range(m):
        scale = GADGET_SCALE_RATIO**gadget_index
        gadget_points = anchor + np.array([GADGET_SPACING * scale, 0]) + scale * unit_gadget
        anchor = anchor_weights @ gadget_points[ANCHOR_ROWS] / anchor_weights.sum()
        points.extend(gadget_points)
        weights.extend(gadget_weights)
        # Each gadget starts as two clusters: A, and the other six points.
        label_of_a = 2 * gadget_index + 1
        labels.extend(label_of_a if name == "A" else label_of_a + 1 for name, _, _ in GADGET)
    point_array = np.array(points, dtype=object if exact else float)
    return Instance(point_array, np.array(weights), np.array(labels), k=2 * m + 1)
