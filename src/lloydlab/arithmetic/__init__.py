"""Exact arithmetic for K-means, at numpy's speed.

The technique is a floating-point filter with an exact fallback (Shewchuk 1997). A comparison is
first evaluated in floats, together with a forward error bound (Higham 2002). If the bound cannot
change the outcome, the float result stands. Otherwise the comparison is repeated in integers.
Sums and costs are always exact, so a float run is the exact run, rounded once on output.

Each module depends only on those above it:

- `values`: the exact value that an input float denotes.
- `multiprecision`: exact integer sums and products on float64 limbs.
- `accumulator`: the clusters' sizes and sums, updated as points move.
- `ratio_sum`: a sum of ratios, correctly rounded.
- `error_bounds`: forward error bounds for float64 distances.
- `duplicates`: the distinct points, so that equal ones are processed once.
- `lowest_scores`: float32 scores that are cached between rounds, for large K.
- `float32_filter`: the first stage of the nearest-centre search.
- `dataset`, `clusters`: points, labels and centres, each as floats and as integers.
- `nearest`: the nearest centre and the farthest point.
- `objective`: J and the two gains.
- `enumeration`: one round, and the cost, of every partition at once.

References:
    J. R. Shewchuk (1997). Adaptive precision floating-point arithmetic and fast robust geometric
    predicates. Discrete & Computational Geometry 18, 305-363.

    N. J. Higham (2002). Accuracy and Stability of Numerical Algorithms, 2nd edition. SIAM.
"""
