"""Reads the players and the prizes, for the core and the reference alike."""

from collections.abc import Iterable
from typing import Any, SupportsFloat, TypeAlias

from pulje._base.arguments import bounded_list, is_integer
from pulje._base.errors import CountError, RulesError, short_repr, type_name

Amounts: TypeAlias = Iterable[SupportsFloat]

MAX_FIELD = 10_000
SMALLEST, LARGEST = 1e-18, 1e18  # of an amount but 0, so that no chance that counts is too small for a float


def read_amount(value: Any, name: str) -> float:
    if type(value) is not float and not is_integer(value):
        from decimal import Decimal
        from numbers import Real

        if isinstance(value, bool) or not isinstance(value, Real | Decimal):
            raise TypeError(f"{name} must be a number, not {type_name(value)}")
    try:
        amount = float(value)
        if SMALLEST <= amount <= LARGEST or value == 0:
            return abs(amount)  # -0.0 too
    except (OverflowError, ValueError):
        pass
    raise RulesError(f"{name} must be 0, or {SMALLEST:g} to {LARGEST:g}, got {short_repr(value)}")


def _read_amounts(values: object, name: str) -> list[float]:
    listed: list[Any] = bounded_list(values, name, MAX_FIELD)
    return [
        float(value)
        if type(value) in (int, float) and SMALLEST <= value <= LARGEST
        else read_amount(value, f"{name}[{place}]")
        for place, value in enumerate(listed)
    ]


def read_field(stacks: object, payouts: object) -> tuple[list[float], list[float]]:
    """The stacks, and the prizes down to the last that is not 0."""
    chips, prizes = _read_amounts(stacks, "stacks"), _read_amounts(payouts, "payouts")
    if not chips or not prizes:
        raise CountError(f"{'payouts' if chips else 'stacks'} is empty")
    if not any(chips):
        raise RulesError("nobody has any chips")
    while prizes and not prizes[-1]:
        prizes.pop()
    if len(prizes) > len(chips):
        raise CountError(
            f"there are more prizes than stacks, {len(prizes):,} against {len(chips):,}; "
            "give the stacks first, and then only the prizes that are still to be won"
        )
    return chips, prizes
