"""`pulje.icm`, and the reading of its arguments, which the reference shares."""

from collections.abc import Iterable
from typing import Any, SupportsFloat, TypeAlias

from pulje._base.arguments import bounded_list, is_integer
from pulje._base.errors import CountError, RulesError, short_repr, type_name
from pulje._icm._compiled import MOST_PLAYERS, by_quadrature, by_subsets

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


def read_amounts(values: object, name: str) -> list[float]:
    listed: list[Any] = bounded_list(values, name, MAX_FIELD)
    return [
        float(value)
        if type(value) in (int, float) and SMALLEST <= value <= LARGEST
        else read_amount(value, f"{name}[{place}]")
        for place, value in enumerate(listed)
    ]


def read_field(stacks: object, payouts: object) -> tuple[list[float], list[float]]:
    """The stacks, and the prizes down to the last that is not 0."""
    chips, prizes = read_amounts(stacks, "stacks"), read_amounts(payouts, "payouts")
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


def icm(stacks: Amounts, payouts: Amounts) -> tuple[float, ...]:
    """What each stack is worth in prizes, by the Independent Chip Model. `payouts` starts at first place.

    A player's chance of first place is their share of the chips, and so on among those who remain. Players
    with no chips share the last places.

    Raises `RulesError` for an amount, and `CountError` for too many players or more prizes than players.
    """
    chips, prizes = read_field(stacks, payouts)
    playing = [stack for stack in chips if stack]
    contested, out = prizes[: len(playing)], len(chips) - len(playing)
    method = by_subsets if len(playing) <= MOST_PLAYERS else by_quadrature
    equities = method(playing, contested) if any(contested) else [0.0] * len(playing)
    worth = dict(zip(playing, equities, strict=True))  # so equal stacks are worth the same to the last bit
    if out:
        worth[0] = sum(prizes[len(playing) :]) / out
    return tuple([worth[stack] for stack in chips])
