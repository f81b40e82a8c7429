"""A key that identifies problems whose points differ only by a symmetry."""

import itertools
from typing import Any

import numpy as np


def compute_canonical_key(*groups: Any) -> str:
    """Compute a key for groups of integer points, each of shape (n,) or (n, d).

    The key is invariant under translation, reflection of any axis, reversal of the order of the
    axes, and reordering of the groups or of the points in a group.
    """
    point_groups = [np.reshape(group, (len(group), -1)).astype(int) for group in groups]
    d = point_groups[0].shape[1]
    normal_forms = []
    for axis_signs in itertools.product([1, -1], repeat=d):
        for axis_step in (1, -1):
            transformed_groups = [(points * axis_signs)[:, ::axis_step] for points in point_groups]
            origin = np.vstack(transformed_groups).min(axis=0)
            sorted_groups = [sorted((points - origin).tolist()) for points in transformed_groups]
            normal_forms.append(sorted(sorted_groups))
    return str(min(normal_forms))
