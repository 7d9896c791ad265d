"""Amounts as a history writes them, and as whole chips. Nothing here depends on the decimal context."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from functools import partial
from typing import TypeAlias

Amount: TypeAlias = int | Decimal
Chips: TypeAlias = int | Fraction  # a recorded result can split a chip
UNKNOWN = Decimal("inf")  # a stack
MAX_PLACES = 8  # decimals in a stake, a stack or a bet
MAX_AMOUNT = 10**12  # chips in a site's amount, so that no hand has enough lines to overflow a sum
from_cents = partial(Context(prec=40, Emin=-99, Emax=99, clamp=0, traps=[]).multiply, Decimal("0.01"))
_FLOAT_DIGITS = 16  # a float that prints with more has been rounded
_FEWEST_DIGITS = 13  # a number with fewer was meant as it stands
_PRINTED = r"(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?"


def without_float_error(amount: Decimal) -> Decimal:
    """9.7 for 9.700000000000001. An amount that a table can take as it stands is never changed."""
    _, digits, exponent = amount.as_tuple()
    if not isinstance(exponent, int) or exponent >= 0 or len(digits) < _FEWEST_DIGITS:
        return amount
    if exponent >= -MAX_PLACES and len(digits) <= _FLOAT_DIGITS:
        return amount
    number = float(amount)
    for places in range(MAX_PLACES + 1):
        # Sums of floats are off by a share of their largest term, which may be far above the result.
        if abs(number - round(number, places)) < min(max(1e-10, abs(number) * 1e-15), 1e-4):
            return Decimal(f"{round(number, places) + 0:.{places}f}") if abs(number) < 1e12 else amount
    return amount


def plain_number(text: str) -> str:
    """A number as programs print it, such as 2E+1, in plain digits. Other text stays as it is."""
    return f"{without_float_error(Decimal(text)):f}" if re.fullmatch(_PRINTED, text) else text


def places_of(amount: Amount | Fraction) -> int:
    """The decimals that it needs: 2 for 0.25, and 0 for 3.00."""
    denominator, places = amount.as_integer_ratio()[1], 0
    while 10**places % denominator:
        places += 1
    return places


def to_chips(amount: Amount, places: int) -> Chips:
    numerator, denominator = amount.as_integer_ratio()
    numerator *= 10**places
    return Fraction(numerator, denominator) if numerator % denominator else numerator // denominator


def from_chips(chips: Chips, places: int) -> Amount:
    """A part of a chip can only come from a recorded decimal, and so has an end."""
    if type(chips) is int and places in (0, 2):  # nearly all, and quicker so
        return from_cents(chips) if places else chips
    more = places_of(chips)
    more += places + more == 1  # money reads as 2.50, not 2.5
    digits = int(chips * 10**more)
    return Decimal(f"{digits}E-{places + more}") if places + more else digits


def max_rake(pots: int, places: int, is_money: bool) -> Fraction:
    """Where a history does not state it: 10%, or from a pot of 5 in money, 5% and a jackpot drop of 0.50."""
    unit: int = 10**places
    with_drop = pots + 10 * unit if is_money and pots >= 5 * unit else 0
    return Fraction(max(2 * pots, with_drop), 20)


def amount_text(amount: Amount | None, unknown: str = "unknown") -> str:
    return unknown if amount is None else str(amount) if type(amount) is int else f"{amount:f}"


def amounts_text(amounts: Iterable[Amount | None], unknown: str = "unknown") -> str:
    return f"[{', '.join([amount_text(amount, unknown) for amount in amounts])}]"
