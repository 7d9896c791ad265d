"""Twins of `pulje.solver`'s vectors, an entry at a time: every matchup on every runout, in fractions.

Cards are numbers here, and nothing is checked.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import floor, nan

from pulje._cards.card import CARDS_OF
from pulje.reference import rank

Hand = tuple[int, ...]


def ranks(board: Hand) -> list[int]:
    return [_rank(hand, board) if _apart(hand, board) else 0 for hand in CARDS_OF]


def margin(board: Hand, hand: Hand, other: Hand) -> Fraction:
    """An entry of the matrix: the share of runouts that a hand wins, less the share that it loses."""
    if not _apart(hand, other, board):
        return Fraction(0)
    results = [_result(hand, other, river) for river in _rivers(board, hand + other)]
    return Fraction(sum(results), len(results))


def value(board: Hand, hand: Hand, reach: Sequence[float]) -> Fraction:
    return Fraction(sum(weight * margin(board, hand, other) for other, weight in _met(board, hand, reach)))


def unblocked(board: Hand, hand: Hand, reach: Sequence[float]) -> Fraction:
    return Fraction(sum(weight for _, weight in _met(board, hand, reach)))


def equity(board: Hand, hand: Hand, against: Sequence[float]) -> Fraction | float:
    met = unblocked(board, hand, against)
    return (1 + value(board, hand, against) / met) / 2 if met else nan


def histogram(board: Hand, hand: Hand, bins: int, against: Sequence[float]) -> list[int]:
    counts = [0] * bins
    for river in _rivers(board, hand):
        if unblocked(river, hand, against):
            counts[min(floor(equity(river, hand, against) * bins), bins - 1)] += 1
    return counts


def _apart(*parts: Hand) -> bool:
    cards = [card for part in parts for card in part]
    return len(set(cards)) == len(cards)


def _met(board: Hand, hand: Hand, reach: Sequence[float]) -> Iterator[tuple[Hand, Fraction]]:
    for other, weight in zip(CARDS_OF, reach, strict=True):
        if weight and _apart(hand, other, board):
            yield other, Fraction(float(weight))


def _rivers(board: Hand, held: Hand) -> Iterator[Hand]:
    deck = [card for card in range(52) if card not in board + held]
    return (board + runout for runout in combinations(deck, 5 - len(board)))


@lru_cache(maxsize=1 << 16)
def _rank(hand: Hand, board: Hand) -> int:
    return int(rank(hand + board))


def _result(hand: Hand, other: Hand, river: Hand) -> int:
    own, theirs = _rank(hand, river), _rank(other, river)
    return (own > theirs) - (own < theirs)
