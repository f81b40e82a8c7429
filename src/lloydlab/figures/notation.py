"""Format subscripts and powers of ten as Unicode text, for labels and ticks."""

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MAX_DECIMAL_EXPONENT = 3  # 1 to 1000 are written as decimals


def format_symbol(letter: str, index: int) -> str:
    """Format a 0-based `index` as a 1-based subscript: ``("x", 0)`` gives x₁."""
    return letter + str(index + 1).translate(SUBSCRIPTS)


def format_point_names(point_count: int) -> list[str]:
    """Return x₁, x₂, … for `point_count` points."""
    return [format_symbol("x", index) for index in range(point_count)]


def format_power_of_ten(exponent: int) -> str:
    """Format 10 to the power `exponent`, such as 100 or 10⁻⁴."""
    if 0 <= exponent <= MAX_DECIMAL_EXPONENT:
        return str(10**exponent)
    return "10" + str(exponent).translate(SUPERSCRIPTS)


def format_scientific(value: float) -> str:
    """Format `value` in scientific notation with two significant figures, such as 2.5 × 10⁻⁴."""
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.1e}".split("e")
    power = format_power_of_ten(int(exponent))
    if mantissa == "1.0":
        return power
    return f"{float(mantissa):g} × {power}"
