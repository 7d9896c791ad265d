"""Twins of the calls that sort a range's hands on a board."""

from fractions import Fraction

from pulje import Draw, Made, Range, RangeError
from pulje._cards.reading import Cards
from pulje._orders.made import CLASSES, read_classes, read_holdem_board
from pulje.reference import draws, made


def where(hands: Range, board: Cards, *classes: Made | Draw) -> Range:
    """The twin of `Range.where`."""
    wanted, shared = read_classes(classes), read_holdem_board(board)
    live = hands.without(shared)
    return Range(
        {hand: weight for hand, weight in live if wanted & {made(hand, shared), *draws(hand, shared)}}
    )


def breakdown(hands: Range, board: Cards) -> dict[Made | Draw, float]:
    """The twin of `Range.breakdown`."""
    shared = read_holdem_board(board)
    weights = dict.fromkeys(CLASSES, Fraction(0))
    for hand, weight in hands.without(shared):
        for kind in (made(hand, shared), *draws(hand, shared)):
            weights[kind] += Fraction(weight)
    if not (total := sum(weights[kind] for kind in Made)):
        raise RangeError("the board leaves no combination of the range")
    return {kind: float(weight / total) for kind, weight in weights.items()}
