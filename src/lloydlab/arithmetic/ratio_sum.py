"""An unevaluated sum of integer ratios, which is correctly rounded without a common denominator.

The common denominator of K ratios is about K times as long as each of theirs, so adding them as
Fractions takes time quadratic in K. Rounding their sum to a float needs only an enclosure.
"""

from dataclasses import dataclass
from fractions import Fraction

type Ratio = tuple[int, int]  # (numerator, denominator)

FIXED_POINT_BITS = 128  # affects only speed


@dataclass(slots=True)
class RatioSum:
    """The number (Σ numerator / denominator) / `scale`. All divisors are positive integers.

    Attributes:
        ratios: The m terms.
        guard_bits: The shift that gives the result FIXED_POINT_BITS fractional bits or more.
        quotients: The shifted terms after floor division. That lowers each by less than 1, so if
            they total T, the shifted sum is between T and T + m.
    """

    ratios: list[Ratio]
    scale: int
    guard_bits: int
    quotients: list[int]

    @classmethod
    def from_ratios(cls, ratios: list[Ratio], scale: int) -> "RatioSum":
        guard_bits = max(0, FIXED_POINT_BITS - scale.bit_length())
        quotients = [(numerator << guard_bits) // denominator for numerator, denominator in ratios]
        return cls(ratios, scale, guard_bits, quotients)

    def with_ratios(self, ratio_by_index: dict[int, Ratio]) -> "RatioSum":
        """Return this sum with some terms replaced. The other terms are not divided again."""
        ratios = self.ratios.copy()
        quotients = self.quotients.copy()
        for index, (numerator, denominator) in ratio_by_index.items():
            ratios[index] = (numerator, denominator)
            quotients[index] = (numerator << self.guard_bits) // denominator
        return RatioSum(ratios, self.scale, self.guard_bits, quotients)

    def __add__(self, other: "RatioSum") -> "RatioSum":
        assert self.scale == other.scale
        quotients = self.quotients + other.quotients
        return RatioSum(self.ratios + other.ratios, self.scale, self.guard_bits, quotients)

    def __sub__(self, other: "RatioSum") -> "RatioSum":
        negated_ratios = [(-numerator, denominator) for numerator, denominator in other.ratios]
        return self + RatioSum.from_ratios(negated_ratios, other.scale)

    def __float__(self) -> float:
        """Round to the nearest float. If T and T + m round to the same one, the sum does too."""
        fixed_point_scale = self.scale << self.guard_bits
        quotient_total = sum(self.quotients)
        lower_bound = quotient_total / fixed_point_scale
        upper_bound = (quotient_total + len(self.ratios)) / fixed_point_scale
        return upper_bound if lower_bound == upper_bound else float(self.to_fraction())

    def to_fraction(self) -> Fraction:
        """Evaluate the sum. Terms that are integers stay out of the common denominator."""
        total = 0
        common_denominator = 1
        for numerator, denominator in self.ratios:
            quotient, remainder = divmod(numerator, denominator)
            total += quotient * common_denominator
            if remainder:
                total = total * denominator + remainder * common_denominator
                common_denominator *= denominator
        return Fraction(total, common_denominator * self.scale)
