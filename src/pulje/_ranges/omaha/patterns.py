"""What the text of an Omaha range is read into.

A *pattern* stands for one card, and a *row* is some patterns. A hand matches a row if different cards of
it can be given to the patterns.
"""

from collections.abc import Collection
from itertools import groupby
from math import factorial
from typing import NamedTuple, TypeAlias

from pulje._base.errors import RangeError

# What a pattern says of a card's rank, and of its suit. From 0 up, it is a variable.
ANY, NAMED = -2, -1
DECK = (1 << 52) - 1
CLUBS = DECK // 15


class Pattern(NamedTuple):
    cards: int = DECK  # a bit for each card that fits
    rank: int = ANY
    suit: int = ANY
    braces: int = 0  # patterns that share a number other than 0 take different ranks


WILD = Pattern()
Row: TypeAlias = tuple[Pattern, ...]


class Percentages(NamedTuple):
    """The best `most` percent of a game's hands, without the best `least`."""

    game: str
    least: float
    most: float


class AnyOf(NamedTuple):
    rows: list[Row]
    chains: "list[Chain | Percentages]"


class Chain(NamedTuple):
    """The hands that are in all of `wanted`, and in none of `unwanted`."""

    wanted: list[AnyOf]
    unwanted: list[AnyOf]


def any_of(parts: Collection[AnyOf]) -> AnyOf:
    return AnyOf([row for part in parts for row in part.rows], [one for part in parts for one in part.chains])


def _named_ranks(end: list[Row]) -> list[int]:
    named = [pattern.cards for pattern in end[0] if pattern.rank == NAMED and len(end) == 1]
    ranks = [cards.bit_length() - 1 >> 2 for cards in named]
    if not named or any(cards % (1 << 4 * rank) for cards, rank in zip(named, ranks, strict=True)):
        raise RangeError("a span needs plain ranks at its ends, as in KK-TT")
    return ranks


def _slid(row: Row, step: int) -> Row:
    def moved(cards: int) -> int:
        return cards << 4 * step if step > 0 else cards >> -4 * step

    return tuple(one._replace(cards=moved(one.cards)) if one.rank == NAMED else one for one in row)


def _shape(row: Row) -> list[Pattern]:
    return sorted(pattern._replace(braces=pattern.braces > 0) for pattern in row)


def span(first: list[Row], last: list[Row], *, upwards: bool) -> list[Row]:
    """Without a last row, it runs on until a rank reaches the ace or the two."""
    ranks = _named_ranks(first)
    open_end = 12 - max(ranks) if upwards else -min(ranks)
    distance = max(_named_ranks(last)) - max(ranks) if last else open_end
    if last and _shape(_slid(first[0], distance)) != _shape(last[0]):
        raise RangeError("the ends of the span do not line up; all ranks slide together, as in AKQJ-T987")
    return [_slid(first[0], step) for step in range(min(distance, 0), max(distance, 0) + 1)]


def merged(rows: list[Row]) -> list[Row]:
    """The same choice, with single cards of one kind as one pattern."""
    kinds: dict[Pattern, int] = {}
    for (pattern,) in (row for row in rows if len(row) == 1):
        kind = pattern._replace(cards=0, braces=0)
        kinds[kind] = kinds.get(kind, 0) | pattern.cards
    singles = [(kind._replace(cards=cards),) for kind, cards in kinds.items()]
    return [*singles, *dict.fromkeys(row for row in rows if len(row) > 1)]


def trimmed(row: Row) -> Row:
    """Without its wild cards, and with equal patterns side by side."""
    return tuple(sorted(pattern for pattern in row if pattern != WILD))


def ways_to_fill(row: Row) -> float:
    """At most so many choices of cards have to be tried for a trimmed row."""
    ways, ranks, suits = 1.0, set(), set()
    for pattern, equal in groupby(row):
        count = len(list(equal))
        for _ in range(count):
            cards = pattern.cards.bit_count()
            ways *= max(cards / (13 if pattern.rank in ranks else 1) / (4 if pattern.suit in suits else 1), 1)
            ranks |= {pattern.rank} - {ANY, NAMED}
            suits |= {pattern.suit} - {ANY, NAMED}
        ways /= factorial(count)
    return ways
