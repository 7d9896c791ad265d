"""What the hands of a hold'em range have on a board."""

from math import fsum

from pulje._base.errors import RangeError
from pulje._cards.card import CARDS_OF
from pulje._core._compiled import draws, made
from pulje._orders.made import CLASSES, Draw, Made, read_classes, read_holdem_board


def _classified(weights: dict[int, float], board: object) -> dict[int, tuple[Made, Draw]]:
    cards = read_holdem_board(board)
    taken = set(cards)
    live = [key for key in weights if taken.isdisjoint(CARDS_OF[key])]
    return {key: (made(CARDS_OF[key], cards), draws(CARDS_OF[key], cards)) for key in live}


def breakdown(weights: dict[int, float], board: object) -> dict[Made | Draw, float]:
    classified = _classified(weights, board)
    if not classified:
        raise RangeError("the board leaves no combination of the range")
    heaviest = max(weights[key] for key in classified)  # so that no sum overflows
    found: dict[Made | Draw, list[float]] = {kind: [] for kind in CLASSES}
    for key, (hand, drawn) in classified.items():
        for kind in (hand, *drawn):
            found[kind].append(weights[key] / heaviest)
    total = fsum(weights[key] / heaviest for key in classified)
    return {kind: fsum(shares) / total for kind, shares in found.items()}


def where(weights: dict[int, float], board: object, classes: tuple[object, ...]) -> dict[int, float]:
    wanted = read_classes(classes)
    return {
        key: weights[key]
        for key, (hand, drawn) in _classified(weights, board).items()
        if not wanted.isdisjoint((hand, *drawn))
    }
