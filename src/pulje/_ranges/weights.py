"""Arithmetic on weights as they are written, which floats would round."""


def less(held: float, taken: float) -> float:
    """What is left, or 0. In floats, 1 - 0.7 - 0.3 would leave a crumb."""
    if held <= taken:
        return 0.0
    from fractions import Fraction

    return float(Fraction(repr(held)) - Fraction(repr(taken)))


def as_percentage(weight: float) -> str:
    """Moving the point loses no digit."""
    digits, _, exponent = repr(weight).partition("e")
    if exponent:
        return f"{digits}e{int(exponent) + 2}"
    whole, _, fraction = digits.partition(".")
    return f"{int(f'{whole}{fraction[:2]:0<2}')}.{fraction[2:]}".removesuffix(".")
