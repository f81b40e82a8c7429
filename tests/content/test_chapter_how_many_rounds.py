"""The numbers and claims in chapters/how-many-rounds.md."""

import numpy as np
from helpers.book import execute_page, get_caption
from helpers.prose import assert_page_contains

from lloydlab import lloyd, slow_instance
from lloydlab.instances import GADGET, GADGET_SCALE_RATIO, GADGET_SPACING

PAGE = "how-many-rounds"
NOISE_FIGURE = 3  # index among the page's figures


def get_median_round_count(n, k):
    """Return the median over the page's experiment with `n` points and `k` clusters."""
    namespace, _, _ = execute_page(PAGE)
    return np.median(namespace["rounds"][n, k])


def count_slow_instance_rounds(gadget_count):
    points, weights, labels, k = slow_instance(gadget_count)
    return len(lloyd(points, k, labels=labels, weights=weights).rounds)


def test_how_many_rounds_four_clusters_need_under_half_the_rounds():
    other_medians = [get_median_round_count(3000, k) for k in (6, 8, 12)]
    assert get_median_round_count(3000, 4) < min(other_medians) / 2


def test_how_many_rounds_text_states_median_round_counts():
    assert_page_contains(
        PAGE,
        f"K = 6, the median goes from {get_median_round_count(30, 6):g} round at 30 points",
        f"to {get_median_round_count(3000, 6):g} at 3,000",
    )


def test_how_many_rounds_noise_shortens_slow_instance():
    noise_scale = 1e-5
    assert get_caption(PAGE, NOISE_FIGURE, noise_scale).numbers["rounds"] < 10
    assert_page_contains(PAGE, "the middle run has fewer than 10")


def test_how_many_rounds_slow_instance_is_fixed_point_without_weights():
    points, _, labels, k = slow_instance(3)
    assert lloyd(points, k, labels=labels).rounds == []


def test_how_many_rounds_text_states_slow_instance_constants():
    _, weights, _, _ = slow_instance(3)
    leftmost_weight = weights[0]
    gadget_weight = sum(weight for _, _, weight in GADGET)
    assert weights.sum() == 3 * gadget_weight + leftmost_weight
    assert_page_contains(
        PAGE,
        f"about {float(GADGET_SPACING):.3f} of these units",
        f"{float(GADGET_SCALE_RATIO)} times as large",
        f"{len(GADGET)}m + 1 locations",
        f"with weight {leftmost_weight:,}",
        f"has {gadget_weight:,} points, so n = {gadget_weight:,} m + {leftmost_weight:,}",
        f"m = (n - {leftmost_weight:,})/{gadget_weight:,}",
    )


def test_how_many_rounds_text_states_round_count_recurrence():
    T = {m: count_slow_instance_rounds(m) for m in (1, 2, 5)}  # rounds with m gadgets
    assert_page_contains(
        PAGE,
        f"into 2T + {T[2] - 2 * T[1]}, and that one gadget takes {T[1]}",
        f"starts at {T[1] + 10}, so T = 2^{{m+3}} - {2**4 - T[1]}",
        f"there are {T[5]} rounds",
    )
