"""Lists each order's classes of equal hands, worst first. A rank is a place in such a list.

Nothing here compares two hands: the classes are written out in order, category by category.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import combinations


class Category(IntEnum):
    """The kinds of five-card hand, in the standard order."""

    __module__ = "pulje"

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9


Ranks = tuple[int, ...]  # card ranks, the most significant first
HandClass = tuple[int, Ranks]  # the category; in badugi, the number of cards

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL_FLUSH = Category
SUITED = (FLUSH, STRAIGHT_FLUSH, ROYAL_FLUSH)
ACE = 12
ACE_HIGH = tuple(range(13))
ACE_LOW = (ACE, *range(12))
SIX_AND_UP = ACE_HIGH[4:]


def picks(rising: Ranks, count: int, *taken: int) -> list[Ranks]:
    """Every choice of different ranks, each written top down, the lowest choice first."""
    return list(combinations([rank for rank in reversed(rising) if rank not in taken], count))[::-1]


def runs(rising: Ranks) -> list[Ranks]:
    return [rising[low : low + 5][::-1] for low in range(len(rising) - 4)]


def in_order(rising: Ranks, straights: list[Ranks], categories: Sequence[int]) -> list[HandClass]:
    connected = {frozenset(straight) for straight in straights}
    loose = [ranks for ranks in picks(rising, 5) if frozenset(ranks) not in connected]
    members: dict[int, Sequence[Ranks]] = {
        HIGH_CARD: loose,
        PAIR: [(a, a, *kickers) for a in rising for kickers in picks(rising, 3, a)],
        TWO_PAIR: [(a, a, b, b, *kicker) for a, b in picks(rising, 2) for kicker in picks(rising, 1, a, b)],
        TRIPS: [(a, a, a, *kickers) for a in rising for kickers in picks(rising, 2, a)],
        STRAIGHT: straights,
        FLUSH: loose,
        FULL_HOUSE: [(a, a, a, b, b) for a in rising for b in rising if b != a],
        QUADS: [(a, a, a, a, b) for a in rising for b in rising if b != a],
        STRAIGHT_FLUSH: straights[:-1],
        ROYAL_FLUSH: straights[-1:],
    }
    return [(category, ranks) for category in categories for ranks in members[category]]


def standard() -> list[HandClass]:
    return in_order(ACE_HIGH, runs((ACE, *ACE_HIGH)), list(Category))


def short_deck(lower: int = TRIPS, higher: int = STRAIGHT) -> list[HandClass]:
    order = (HIGH_CARD, PAIR, TWO_PAIR, lower, higher, FULL_HOUSE, FLUSH, QUADS, STRAIGHT_FLUSH, ROYAL_FLUSH)
    return in_order(SIX_AND_UP, runs((ACE, *SIX_AND_UP)), order)


def ace_to_five() -> list[HandClass]:
    return in_order(ACE_LOW, [], (HIGH_CARD, PAIR, TWO_PAIR, TRIPS, FULL_HOUSE, QUADS))[::-1]


def deuce_to_seven() -> list[HandClass]:
    return in_order(ACE_HIGH, runs(ACE_HIGH), list(Category))[::-1]


def badugi() -> list[HandClass]:
    return [(count, ranks) for count in range(1, 5) for ranks in picks(ACE_LOW, count)[::-1]]


CLASSES: dict[str, Callable[[], list[HandClass]]] = {
    "standard": standard,
    "short-deck": short_deck,
    "short-deck-trips": lambda: short_deck(STRAIGHT, TRIPS),
    "ace-to-five": ace_to_five,
    "deuce-to-seven": deuce_to_seven,
    "badugi": badugi,
}
