"""The exact value that an input number denotes, by shortest round-trip decimal conversion.

A float whose shortest decimal form is short was probably typed, so it denotes that decimal: 0.1
is 1/10. Any other float denotes its binary value. In both cases the float is the exact value,
correctly rounded, which is what `error_bounds` assumes.
"""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

# A convention, not an error bound. Computed floats have 16 or 17 significant digits, so they
# seldom meet these limits by accident.
MAX_TYPED_DIGITS = 13
MAX_TYPED_DECIMAL_PLACES = 9


def to_fraction(value: Any) -> Fraction:
    """Convert a short decimal as typed, so that 0.1 is 1/10, and any other number as stored."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        decimal = Decimal(str(value))
        _, digits, exponent = decimal.as_tuple()
        if len(digits) <= MAX_TYPED_DIGITS and -int(exponent) <= MAX_TYPED_DECIMAL_PLACES:
            return Fraction(decimal)
    return Fraction(value)


to_fractions = np.frompyfunc(to_fraction, 1, 1)
