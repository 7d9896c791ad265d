"""A player's best hand, found by trying every choice of cards that the game allows."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

from pulje._base.threads import check_threads
from pulje._cards.card import Card
from pulje._cards.reading import read_cards
from pulje._orders.holdings import read_holding
from pulje._orders.specs import GameSpec
from pulje.reference._orders import SCORERS, Hand, ScoredHand, numbering


def choices(spec: GameSpec, hole: Hand, board: Hand) -> Iterator[Hand]:
    if spec.two_from_hole:
        for two in combinations(hole, 2):
            for three in combinations(board, 3):
                yield two + three
    else:
        for size in (1, 2, 3, 4) if spec.high == "badugi" else (5,):
            yield from combinations([*hole, *board], size)


def best_hand(spec: GameSpec, order: str, hole: Hand, board: Hand) -> ScoredHand | None:
    """The first of the best; None where no low qualifies."""
    hands = filter(None, map(SCORERS[order], choices(spec, hole, board)))
    return max(hands, key=lambda hand: hand.score, default=None)


def best_rank(spec: GameSpec, order: str, hole: Hand, board: Hand) -> Any:
    best = best_hand(spec, order, hole, board)
    return None if best is None else numbering(order)[best.score]


def best_cards(spec: GameSpec, order: str, hole: object, board: object) -> tuple[Card, ...]:
    best = best_hand(spec, order, *read_holding(spec, hole, board))
    return () if best is None else tuple(map(Card, best.cards))


def winning_seats(spec: GameSpec, order: str, hands: list[list[int]], board: Hand) -> tuple[int, ...]:
    ranks = [best_rank(spec, order, hole, board) or 0 for hole in hands]
    return tuple(seat for seat, rank in enumerate(ranks) if rank and rank == max(ranks))


def pot_halves(spec: GameSpec, hands: list[list[int]], board: Hand) -> list[list[Fraction]]:
    """Each player's part of the pot by the high hand, and by the low. With no low, the high takes it all."""
    halves = [winning_seats(spec, order, hands, board) if order else () for order in (spec.high, spec.low)]
    half = Fraction(1, 2 if halves[1] else 1)
    return [
        [half / len(seats) if seat in seats else Fraction(0) for seat in range(len(hands))]
        for seats in halves
    ]


def each_row(
    call: Callable[..., int], spec: GameSpec, holes: Any, boards: Any, pad: Any, out: Any, threads: Any
) -> Any:
    """`call(hole, board)` for each row of the arrays."""
    from pulje._ranking import arrays  # it loads NumPy

    check_threads(threads)
    own, shared = arrays.holdings(spec, holes, boards, read_cards, arrays.read_pad(pad))
    results = arrays.output(out, own.shape)
    results.flat[:] = [call(*arrays.read_row(spec, own, shared, row)) for row in range(results.size)]
    return results


def rank_rows(spec: GameSpec, order: str, holes: Any, boards: Any, pad: Any, out: Any, threads: Any) -> Any:
    return each_row(lambda *row: best_rank(spec, order, *row) or 0, spec, holes, boards, pad, out, threads)
