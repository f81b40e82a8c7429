"""Exact integer sums and products on multiprecision limbs that are stored as float64.

This is the exact fallback. Like a floating-point expansion (Shewchuk 1997), a number is an
unevaluated sum of a few components. Here the components, or limbs, are small integers on scales
that a whole array shares, so numpy can add and multiply them without rounding or carries.

The constants follow from float64 holding every integer of magnitude up to 2⁵³:

- Limbs are 40 bits apart and are rounded to nearest, so |limb| ≤ 2³⁹.
- A sum of 2¹⁴ limbs is therefore exact, in any order: 2¹⁴ × 2³⁹ = 2⁵³.
- Before a product, each limb is split at 2²⁰ into two half limbs, each at most 2¹⁹ in magnitude.
- A product of half limbs is at most 2³⁸, so it is a valid limb, and a sum of 2¹⁵ is exact.

The limbs of such a sum are wide: up to 2⁵³. They need `normalize` before another sum or product.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import BLOCK_SIZE, Array, iterate_blocks
from .values import MAX_TYPED_DECIMAL_PLACES, MAX_TYPED_DIGITS, to_fraction

LIMB_BITS = 40
LIMB_BASE = 2**LIMB_BITS
HALF_LIMB_BASE = 2 ** (LIMB_BITS // 2)
MAX_LIMB = LIMB_BASE // 2
MAX_HALF_LIMB = HALF_LIMB_BASE // 2
MAX_SUM_TERMS = 2**14
MAX_DOT_TERMS = 2**15

MAX_EXACT_DECIMAL_EXPONENT = 22  # 10²² is the largest power of ten that float64 holds exactly
MAX_LIMB_INPUT = 1e290  # a larger value could overflow float64 when it is multiplied by 10⁹
# Below this magnitude, a typed number may use all MAX_TYPED_DECIMAL_PLACES.
MIN_DIGIT_LIMITED_MAGNITUDE = 10 ** (MAX_TYPED_DIGITS - MAX_TYPED_DECIMAL_PLACES)
SMALLEST_SUBNORMAL = math.ulp(0.0)
# A limit on n × d × (digits of the common denominator)², to which the time of a pass over Python
# integers is about proportional. At the limit, a pass takes a second or more.
MAX_DENOMINATOR_WORK = 10**11


class LimbArray(NamedTuple):
    """An (n, d) array of integers, equal to the sum over p of `limbs[p] * multipliers[p]`.

    Attributes:
        limbs: Shape (limb count, n, d). Either floats, or Python integers. `to_integers` also
            accepts int64.
        multipliers: One Python integer for each limb.
    """

    limbs: Array
    multipliers: Array

    @classmethod
    def from_integers(cls, integers: Array) -> "LimbArray":
        """Wrap Python integers, or integer-valued floats up to MAX_LIMB, as a single limb."""
        return cls(integers[None], np.ones(1, object))

    @classmethod
    def split_integers(cls, integers: Array) -> "LimbArray":
        """Split an (n, d) array of Python integers into float limbs."""
        limb_count = np.abs(integers).max().bit_length() // LIMB_BITS + 2  # one for the last carry
        limbs = np.empty((limb_count, *integers.shape))
        for limb in limbs:
            carries = (integers + MAX_LIMB) >> LIMB_BITS
            limb[:] = integers - (carries << LIMB_BITS)
            integers = carries
        return cls(limbs, LIMB_BASE ** np.arange(limb_count, dtype=object))._drop_zero_limbs()

    @property
    def has_floats(self) -> bool:
        return self.limbs.dtype.kind == "f"

    def to_integers(self) -> Array:
        """Combine the limbs into an (n, d) array of Python integers."""
        flat_limbs = _to_python_integers(self.limbs).reshape(len(self.multipliers), -1)
        return (self.multipliers @ flat_limbs).reshape(self.limbs.shape[1:])

    def select_rows(self, rows: Array | slice) -> "LimbArray":
        return LimbArray(self.limbs[:, rows], self.multipliers)

    def sum_segments(self, start_indices: Array) -> "LimbArray":
        """Sum the rows from each of `start_indices` up to the next, as wide limbs.

        A segment has at most MAX_SUM_TERMS rows.
        """
        return LimbArray(np.add.reduceat(self.limbs, start_indices, axis=1), self.multipliers)

    def normalize(self) -> "LimbArray":
        """Split each wide limb into two of at most MAX_LIMB."""
        return self._split(LIMB_BASE)._drop_zero_limbs() if self.has_floats else self

    def multiply(self, other: "LimbArray") -> "LimbArray":
        """Multiply elementwise by `other`, of shape (n, d) or (n, 1)."""
        left = self._split_for_product(other)
        right = other._split_for_product(self)
        is_nonzero = right.limbs.any(axis=(1, 2))  # a small integer weight has no high half
        products = left.limbs[:, None] * right.limbs[is_nonzero]
        multipliers = np.outer(left.multipliers, right.multipliers[is_nonzero])
        return LimbArray(products.reshape(-1, *left.limbs.shape[1:]), multipliers.ravel())

    def dot(self, other: "LimbArray") -> int:
        """Sum all the elementwise products with `other`, which has the same shape."""
        left = self._split_for_product(other)
        right = left if other is self else other._split_for_product(self)
        left_limbs = left.limbs.reshape(len(left.limbs), -1)
        right_limbs = right.limbs.reshape(len(right.limbs), -1)
        total = 0
        for block in iterate_blocks(left_limbs.shape[1], 1, MAX_DOT_TERMS):
            limb_products = _to_python_integers(left_limbs[:, block] @ right_limbs[:, block].T)
            total += left.multipliers @ limb_products @ right.multipliers
        return total

    def dot_rows(self, other: "LimbArray") -> "LimbArray":
        """Compute the dot product of each row with that row of `other`, as (n, 1) wide limbs."""
        return self._contract_columns(other, lambda left, right: np.vecdot(left, right)[..., None])

    def dot_all_rows(self, other: "LimbArray") -> "LimbArray":
        """Compute `self @ other.T` for `other` of shape (K, d), as (n, K) wide limbs."""
        return self._contract_columns(other, lambda left, right: left @ right.mT)

    def sum_signed_rows(self, signs: Array, weights: "LimbArray | None" = None) -> "LimbArray":
        """Compute `signs @ (weights * self)`, as (K, d) wide limbs.

        `signs` has shape (K, n) with n ≤ MAX_SUM_TERMS, and holds only -1, 0 and 1. `weights` has
        shape (n, 1).
        """
        if weights is None:
            return LimbArray(_multiply_signs(signs, self.limbs), self.multipliers)
        values = self._split_for_product(weights)
        weights = weights._split_for_product(self)._drop_zero_limbs()
        signed_weights = (signs * weights.limbs.mT).reshape(-1, signs.shape[1])
        sums = _multiply_signs(signed_weights, values.limbs)
        multipliers = np.outer(values.multipliers, weights.multipliers).ravel()
        return LimbArray(sums.reshape(len(multipliers), len(signs), -1), multipliers)

    def _contract_columns(
        self, other: "LimbArray", contract: Callable[[Array, Array], Array]
    ) -> "LimbArray":
        """Apply `contract`, a sum of products over the columns, to every pair of half limbs."""
        left = self._split_for_product(other)
        right = left if other is self else other._split_for_product(self)
        products = [
            contract(left.limbs[:, None, :, block], right.limbs[:, :, block])
            for block in iterate_blocks(left.limbs.shape[2], 1, MAX_DOT_TERMS)
        ]
        limbs = np.reshape(products, (-1, *products[0].shape[2:]))
        multipliers = np.tile(np.outer(left.multipliers, right.multipliers).ravel(), len(products))
        return LimbArray(limbs, multipliers)._drop_zero_limbs()

    def _drop_zero_limbs(self) -> "LimbArray":
        is_kept = self.limbs.any(axis=(1, 2)).astype(bool)
        is_kept[is_kept.argmax()] = True  # an array of zeros keeps one limb
        return LimbArray(self.limbs[is_kept], self.multipliers[is_kept])

    def _split_for_product(self, other: "LimbArray") -> "LimbArray":
        """Split into half limbs, or convert to Python integers if either factor holds those."""
        if not (self.has_floats and other.has_floats):
            return LimbArray.from_integers(self.to_integers())
        if len(self.limbs) == 1 and _compute_max_magnitude(self.limbs) <= MAX_HALF_LIMB:
            return self
        return self._split(HALF_LIMB_BASE)

    def _split(self, base: int) -> "LimbArray":
        """Write each limb as high × `base` + low, with |low| ≤ `base` / 2."""
        parts = np.empty((2, *self.limbs.shape))
        high, low = parts
        np.multiply(self.limbs, 1 / base, out=high)
        np.rint(high, out=high)
        np.multiply(high, base, out=low)
        np.subtract(self.limbs, low, out=low)
        multipliers = np.concatenate([self.multipliers * base, self.multipliers])
        return LimbArray(parts.reshape(-1, *self.limbs.shape[1:]), multipliers)


class ScaledIntegers:
    """The exact values of an (n, d) array, each multiplied by `scale` to make it an integer.

    Indexing by rows gives a `LimbArray`. A large float array is split into limbs on each access,
    so that only the requested rows' limbs are in memory.

    Args:
        values: Shape (n, d).
        name: The parameter's name, for error messages.
        distinct_values: The rows of `values` with any duplicates removed. Affects only speed.

    Raises:
        ValueError: If `scale` would exceed MAX_DENOMINATOR_WORK. The message names `name`.
    """

    scale: int

    def __init__(
        self, values: Array, name: str = "points", distinct_values: Array | None = None
    ) -> None:
        self.values = values
        self._name = name
        self._cached_limbs: LimbArray | None = None
        if values.dtype == object:
            self._convert_to_python_integers()
            return
        if distinct_values is None:
            distinct_values = values
        max_magnitude = _compute_max_magnitude(distinct_values) or 1.0
        if max_magnitude >= MAX_LIMB_INPUT:
            self._convert_to_python_integers()
            return
        self._choose_limb_layout(distinct_values, max_magnitude)
        if values.size <= BLOCK_SIZE:
            limbs, multipliers = self._split_into_limbs(values.copy())
            common_factor = math.gcd(self.scale, *multipliers)  # shorter integers are faster
            self.scale //= common_factor
            self._cached_limbs = LimbArray(limbs, multipliers // common_factor)

    def __getitem__(self, rows: Array | slice) -> LimbArray:
        if isinstance(rows, slice):
            rows = np.arange(*rows.indices(len(self.values)))
        if self._cached_limbs is None:
            return self._split_into_limbs(self.values.take(rows, axis=0))
        limbs, multipliers = self._cached_limbs
        return LimbArray(limbs.take(rows, axis=1), multipliers)

    def convert_integers(self, integers: Array) -> LimbArray:
        """Convert (K, d) Python `integers` to the same type of limb as the rows of this array."""
        if self._cached_limbs is not None and not self._cached_limbs.has_floats:
            return LimbArray.from_integers(integers)
        return LimbArray.split_integers(integers)

    def _convert_to_python_integers(self) -> None:
        """Handle values that float limbs cannot hold, over their least common denominator."""
        ratios = [to_fraction(value).as_integer_ratio() for value in self.values.flat]
        self.scale = self._compute_common_denominator({denominator for _, denominator in ratios})
        integers = [numerator * (self.scale // denominator) for numerator, denominator in ratios]
        integer_array = np.array(integers, object).reshape(self.values.shape)
        self._cached_limbs = LimbArray.from_integers(integer_array)

    def _compute_common_denominator(self, denominators: set[int]) -> int:
        max_digits = math.isqrt(MAX_DENOMINATOR_WORK // self.values.size)
        common_denominator = 1
        for denominator in denominators:
            common_denominator = math.lcm(common_denominator, denominator)
            if math.log10(common_denominator) >= max_digits:
                raise ValueError(
                    f"the common denominator of the {self.values.size:,} numbers in `{self._name}` "
                    f"must have at most {max_digits:,} digits, but has more; convert them to "
                    "floats, or round them to a shared denominator"
                )
        return common_denominator

    def _choose_limb_layout(self, values: Array, max_magnitude: float) -> None:
        """Set `scale`, the top limb's unit and the decimal places to test."""
        blocks = [values[block] for block in iterate_blocks(*values.shape)]
        self._is_single_limb = max_magnitude < MAX_LIMB and all(map(_is_integral, blocks))
        if self._is_single_limb:  # small integers are their own limb
            self.scale = 1
            return

        self._decimal_places: set[int] = set()
        min_magnitude = max_magnitude
        for block in blocks:
            magnitudes = np.abs(block)
            self._decimal_places |= _find_decimal_places(magnitudes)
            magnitudes[magnitudes == 0] = max_magnitude
            min_magnitude = min(min_magnitude, float(magnitudes.min()))
        # Every |value| is below 2^exponent, so the top limb is at most MAX_LIMB.
        _, exponent = math.frexp(max_magnitude)
        self._top_limb_unit = max(2.0 ** (exponent + 1 - LIMB_BITS), SMALLEST_SUBNORMAL)
        if values.size <= BLOCK_SIZE:
            # Python integers then take most of the time. They are shortest if the second limb
            # ends at the lowest bit in use.
            self._top_limb_unit = max(self._top_limb_unit, math.ulp(min_magnitude) * LIMB_BASE)
        bottom_limb_unit = self._top_limb_unit
        while bottom_limb_unit > math.ulp(min_magnitude):
            bottom_limb_unit = _get_next_limb_unit(bottom_limb_unit)
        _, binary_denominator = bottom_limb_unit.as_integer_ratio()
        self.scale = math.lcm(10**MAX_TYPED_DECIMAL_PLACES, binary_denominator)

    def _split_into_limbs(self, remainder: Array) -> LimbArray:
        """Vectorized `to_fraction`: typed decimals first, then binary values. Reuses its input."""
        if self._is_single_limb:
            return LimbArray.from_integers(remainder)
        terms: list[tuple[Array, int]] = []
        for decimal_places in sorted(self._decimal_places):
            terms += self._extract_typed_decimals(remainder, decimal_places)
        terms += _extract_limbs(remainder, self._top_limb_unit, self.scale)
        if not terms:  # every value is zero
            terms.append((remainder, self.scale))
        limbs, multipliers = zip(*terms, strict=True)
        return LimbArray(np.array(limbs), np.array(multipliers, object))

    def _extract_typed_decimals(
        self, remainder: Array, decimal_places: int
    ) -> list[tuple[Array, int]]:
        """Move the values typed with `decimal_places` from `remainder` to (limb, multiplier) pairs.

        A float is such a decimal if rounding it to that many places gives the same float.
        """
        power_of_ten = float(10 ** abs(decimal_places))
        if decimal_places > 0:
            significands = np.rint(remainder * power_of_ten)
            is_typed = significands / power_of_ten == remainder
            scale = self.scale // 10**decimal_places
        else:
            significands = np.rint(remainder / power_of_ten)
            is_typed = _multiply_by_power_of_ten(significands, -decimal_places) == remainder
            scale = self.scale * 10**-decimal_places
        if not is_typed.any():
            return []
        is_typed &= np.abs(significands) <= 10.0**MAX_TYPED_DIGITS
        # Multiplying by a mask is faster than assigning through it.
        remainder *= ~is_typed
        significands *= is_typed
        return list(_extract_limbs(significands, float(LIMB_BASE), scale))


def _to_python_integers(integers: Array) -> Array:
    if integers.dtype == object:
        return integers
    return integers.astype(np.int64, copy=False).astype(object)


def _multiply_signs(signs: Array, limbs: Array) -> Array:
    """Compute `signs @ limbs`, where most of the (K, n) `signs` are zero."""
    if limbs.dtype != object:
        return signs.astype(float, copy=False) @ limbs
    # Python integers are slow, so skip the zeros.
    sum_indices, row_indices = signs.nonzero()
    nonzero_signs = _to_python_integers(signs[sum_indices, row_indices, None])
    sums = np.zeros((1, len(signs), limbs.shape[2]), object)
    np.add.at(sums[0], sum_indices, limbs[0, row_indices] * nonzero_signs)
    return sums


def _is_integral(values: Array) -> bool:
    return bool((np.rint(values) == values).all())


def _compute_max_magnitude(values: Array) -> float:
    return float(max(values.max(), -values.min()))


def _multiply_by_power_of_ten(significands: Array, exponent: int) -> Array:
    """Multiply integer-valued floats by 10^exponent, with correct rounding."""
    if exponent <= MAX_EXACT_DECIMAL_EXPONENT:
        return significands * float(10**exponent)
    products = np.zeros_like(significands)
    is_nonzero = significands != 0
    products[is_nonzero] = [float(int(value) * 10**exponent) for value in significands[is_nonzero]]
    return products


def _find_decimal_places(magnitudes: Array) -> set[int]:
    """Return a superset of `_get_max_decimal_places` of each of `magnitudes`."""
    is_digit_limited = magnitudes >= MIN_DIGIT_LIMITED_MAGNITUDE
    if not is_digit_limited.any():
        return {MAX_TYPED_DECIMAL_PLACES}
    decimal_places = set() if is_digit_limited.all() else {MAX_TYPED_DECIMAL_PLACES}
    _, exponents = np.frexp(magnitudes[is_digit_limited])
    # The interval from 2^(exponent - 1) to 2^exponent contains at most one power of ten.
    for exponent in np.bincount(exponents).nonzero()[0].tolist():
        decimal_places.add(_get_max_decimal_places(2.0 ** (exponent - 1)))
        decimal_places.add(_get_max_decimal_places(2.0**exponent))
    return decimal_places


def _get_max_decimal_places(magnitude: float) -> int:
    """Return the most decimal places of a typed number of this size. -1 means multiples of ten."""
    integer_digit_count = len(str(int(magnitude)))
    return min(MAX_TYPED_DECIMAL_PLACES, MAX_TYPED_DIGITS - integer_digit_count)


def _get_next_limb_unit(limb_unit: float) -> float:
    return max(limb_unit / LIMB_BASE, SMALLEST_SUBNORMAL)


def _extract_limbs(remainder: Array, limb_unit: float, scale: int) -> Iterator[tuple[Array, int]]:
    """Yield (limb, multiplier) pairs that sum to `remainder * scale`, and zero `remainder`.

    `limb_unit`, the value of 1 in the highest possible limb, is a power of two, so nothing is
    rounded. A limb is skipped if the next one can hold the whole remainder.
    """
    while max_magnitude := _compute_max_magnitude(remainder):
        while limb_unit > SMALLEST_SUBNORMAL and max_magnitude <= limb_unit / 2:
            limb_unit = _get_next_limb_unit(limb_unit)
        limb = np.rint(remainder / limb_unit)
        remainder -= limb * limb_unit
        numerator, denominator = limb_unit.as_integer_ratio()
        yield limb, scale * numerator // denominator
        limb_unit = _get_next_limb_unit(limb_unit)
