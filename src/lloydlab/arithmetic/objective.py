"""The objective J and the two gains, in exact rational arithmetic.

The squared distance needs no pass over the points, because it follows from each cluster's
sufficient statistics, its size n and its sum S:

    J(z, mu) = Σ ‖x‖² + Σ over clusters of (n ‖mu‖² - 2 S·mu).

In floats this expansion cancels catastrophically (Higham 2002, section 1.9). Here every term is an
integer from `multiprecision`, so there is no error to bound.

Where mu is the mean S / n, a cluster's term is -n ‖mu‖², which `Centres.mean_terms` already holds.
So a round computes terms only for the clusters that it changes.
"""

import math
from fractions import Fraction

import numpy as np

from ..arrays import Number, compute_row_dots, iterate_blocks
from .clusters import Centres, Clusters
from .multiprecision import LimbArray
from .ratio_sum import Ratio, RatioSum
from .values import to_fractions


def compute_squared_objective(z: Clusters, mu: Centres) -> RatioSum:
    """Compute J for the squared distance."""
    products = mu.compute_changed_products(z.sums, z.sizes)
    terms = {
        cluster: _compute_centre_term(z.sizes[cluster], product, mu, cluster)
        for cluster, product in products.items()
    }
    return z.data.sum_of_squared_norms + mu.mean_terms.with_ratios(terms)


def compute_reassignment_gain(z: Clusters, new_z: Clusters, mu: Centres) -> RatioSum:
    """Sum the old squared distance minus the new one over the points that moved. ‖x‖² cancels."""
    products = mu.compute_changed_products(z.sums, z.sizes)
    new_products = mu.compute_changed_products(new_z.sums, new_z.sizes)
    terms = []
    for cluster in products.keys() | new_products.keys():
        squared_norm = mu.squared_norms[cluster]  # the product where S equals the numerators
        product = products.get(cluster, squared_norm)
        new_product = new_products.get(cluster, squared_norm)
        size_decrease = z.sizes[cluster] - new_z.sizes[cluster]
        terms.append(_compute_centre_term(size_decrease, product - new_product, mu, cluster))
    return z.data.sum_ratios(terms, degree=2)


def compute_recentring_gain(z: Clusters, mu: Centres, new_mu: Centres) -> RatioSum:
    """Sum n ‖mu - new_mu‖² over the clusters, which is the penalty in Fact 1."""
    products = mu.compute_changed_products(new_mu.numerators, new_mu.denominators)
    terms = []
    for cluster, product in products.items():
        denominator = mu.denominators[cluster]
        new_denominator = new_mu.denominators[cluster]
        common_denominator = denominator * new_denominator
        squared_shift = (
            mu.squared_norms[cluster] * new_denominator**2
            + new_mu.squared_norms[cluster] * denominator**2
            - 2 * product * common_denominator
        )
        terms.append((z.sizes[cluster] * squared_shift, common_denominator**2))
    return z.data.sum_ratios(terms, degree=2)


def compute_manhattan_objective(z: Clusters, mu: Centres) -> RatioSum:
    """Compute J for the L1 distance, as Σ sign × x - Σ sign × mu, with the sign of x - mu."""
    data = z.data
    k = len(mu.is_active)
    cluster_indices = np.arange(k)[:, None]
    # Rounding is monotonic, so floats give the right sign unless the point equals the rounded
    # centre. Then the sign is that of the centre's rounding error.
    rounding_errors = to_fractions(mu.positions) * mu.position_denominators - mu.numerators
    rounding_signs = np.sign(rounding_errors).astype(float)

    point_total = 0
    centre_totals = np.zeros(k, object)
    for row_indices in data.iterate_row_blocks(np.arange(len(z.labels)), k):
        points = data.integer_points[row_indices]
        labels = z.labels[row_indices]
        if data.input_points.dtype == object or data.exact:
            scaled_points = points.to_integers() * mu.denominators[labels, None]
            signs = np.sign(scaled_points - mu.numerators[labels])
        else:
            signs = np.sign(data.points[row_indices] - mu.positions[labels])
            signs = np.where(signs, signs, rounding_signs[labels])
        signed_weights = data.apply_weights(LimbArray.from_integers(signs), row_indices)
        point_total += signed_weights.dot(points)
        signed_sizes = signed_weights.sum_signed_rows(labels == cluster_indices).to_integers()
        centre_totals += compute_row_dots(signed_sizes, mu.numerators)
    centre_terms = zip(-centre_totals, mu.denominators, strict=True)
    return data.sum_ratios([(point_total, 1), *centre_terms], degree=1)


def sum_point_costs(z: Clusters, mu: Centres) -> Number:
    """Compute J term by term, for a distance that has no exact form.

    Float terms are summed to double-double precision, so that a small gain survives in a large J.
    """
    data = z.data
    terms = []
    for block in iterate_blocks(*data.points.shape):
        costs = mu.compute_costs(data.points[block], z.labels[block])
        terms += (data.weights[block] * costs).tolist()
    if data.exact:
        return sum(terms)
    rounded_sum = math.fsum(terms)
    residual = math.fsum([*terms, -rounded_sum])
    return Fraction(rounded_sum) + Fraction(residual)


def _compute_centre_term(size: int, product: int, mu: Centres, cluster: int) -> Ratio:
    """Compute n ‖mu‖² - 2 S·mu for one cluster. `product` is S times its row of numerators."""
    denominator = mu.denominators[cluster]
    return size * mu.squared_norms[cluster] - 2 * denominator * product, denominator**2
