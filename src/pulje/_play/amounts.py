"""Reads chips, and the stakes of `Rules`."""

from pulje._base.arguments import bounded, bounded_list, integer
from pulje._base.errors import RulesError, type_name
from pulje._base.limits import MAX_CHIPS, MAX_SEATS
from pulje._cards.card import Card
from pulje._orders.ranks import AnyRank

USUAL_CAP = 4


def any_chips(value: object, name: str) -> int:
    """Ranks and cards are ints, so arguments in the wrong order would otherwise be paid out."""
    if isinstance(value, AnyRank | Card):
        raise TypeError(f"{name} must be a number of chips, not {type_name(value)}")
    return integer(value, name)


def chips(value: object, name: str, least: int = 0) -> int:
    return bounded(
        value if type(value) is int else any_chips(value, name), name, least, MAX_CHIPS, RulesError
    )


def amounts(values: object, name: str, least: int = 0, most: int = MAX_SEATS) -> tuple[int, ...]:
    return tuple(
        chips(value, f"{name}[{i}]", least) for i, value in enumerate(bounded_list(values, name, most))
    )


def check_whole(chip: int, **named: int | tuple[int, ...] | None) -> None:
    """Each amount must be a multiple of the smallest chip."""
    for name, given in named.items():
        for amount in given if isinstance(given, tuple) else (given or 0,):
            if amount % chip:
                raise RulesError(f"{name} must be in whole chips of {chip}, got {amount}")


def _pair(values: object, name: str, least: int) -> tuple[int, int]:
    pair = amounts(values, name, least)
    if len(pair) != 2:
        raise RulesError(f"{name} must be two amounts, the small and the big, got {len(pair)}")
    if pair[0] > pair[1]:
        raise RulesError(f"{name} must be the small and then the big, got {pair}")
    return pair[0], pair[1]


def read_limit_bets(betting: str, bets: object, min_bet: object, cap: object) -> tuple[int, int] | None:
    if betting != "limit":
        if bets is not None:
            raise RulesError(f"bets is for limit betting; {betting} has min_bet")
        if cap not in (None, USUAL_CAP):
            raise RulesError(f"cap is for limit betting, not {betting}")
        return None
    if bets is None:
        raise RulesError("limit betting needs bets=(small bet, big bet)")
    if min_bet is not None:
        raise RulesError("min_bet is for no-limit and pot-limit; limit betting has bets")
    return _pair(bets, "bets", 1)


def read_blinds(blinds: object, has_usual: bool, bets: tuple[int, int] | None, chip: int) -> tuple[int, ...]:
    if blinds is None:
        big = bets[0] if bets else 2 * chip if 5 % chip else 10
        return (big // (2 * chip) * chip, big) if has_usual else ()
    given = amounts(blinds, "blinds")
    return _pair(given, "blinds", 0) if any(given) else ()
