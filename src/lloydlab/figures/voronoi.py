"""The Voronoi diagram of a few centres in the plane: the decision boundaries of K-means."""

import itertools

import numpy as np

from ..arrays import Array


def compute_voronoi_edges(centres: Array, max_distance: float) -> tuple[Array, Array]:
    """Return the start and end of each Voronoi edge, as two arrays of shape (m, 2).

    Each edge is the perpendicular bisector of two rows of `centres`, clipped to where no other
    centre is nearer. It extends at most `max_distance` from the midpoint of the two centres.
    """
    edges = []
    for first_index, second_index in itertools.combinations(range(len(centres)), 2):
        dx, dy = centres[second_index] - centres[first_index]
        if dx == dy == 0:
            continue
        midpoint = (centres[first_index] + centres[second_index]) / 2
        direction = np.array([-dy, dx]) / np.hypot(dx, dy)
        other_centres = np.delete(centres, [first_index, second_index], axis=0) - midpoint
        # Expanding the squared distances shows that midpoint + t * direction is at least as near
        # to this pair as to other_centres[j] if and only if t * slopes[j] <= bounds[j].
        slopes = 2 * other_centres @ direction
        bounds = (other_centres**2).sum(axis=1) - (dx * dx + dy * dy) / 4
        t_min = (bounds[slopes < 0] / slopes[slopes < 0]).max(initial=-max_distance)
        t_max = (bounds[slopes > 0] / slopes[slopes > 0]).min(initial=max_distance)
        if t_min < t_max and (bounds[slopes == 0] >= 0).all():
            edges.append([midpoint + t_min * direction, midpoint + t_max * direction])
    endpoints = np.reshape(edges, (-1, 2, 2))
    return endpoints[:, 0], endpoints[:, 1]
