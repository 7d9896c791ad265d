"""Vectors over all 1,326 hands: their order, and each hand's value on a board."""

from typing import Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from pulje._cards.card import CARDS_OF, NAMES, combination_index
from pulje._cards.reading import Cards
from pulje._core._compiled import card_bytes
from pulje.solver._checks import check_width, map_deals
from pulje.solver._compiled import Payoffs

# Over bytes, so that nobody can make it writable again.
COMBOS: NDArray[np.uint8] = np.frombuffer(b"".join(map(bytes, CARDS_OF)), np.uint8).reshape(-1, 2)


def _combo_indices(hands: NDArray[Any], indices: NDArray[Any]) -> int:
    one, other = hands.astype(np.int64).T
    high, low = np.maximum(one, other), np.minimum(one, other)
    indices[:] = (high * (high - 1) >> 1) + low
    bad = (low < 0) | (high > 51) | (high == low)
    return int(bad.argmax()) if bad.any() else -1


@overload
def combo_index(cards: NDArray[Any]) -> Any: ...
@overload
def combo_index(cards: Cards) -> int: ...
def combo_index(cards: object) -> Any:
    """The row of `COMBOS` that has these two cards, in either order; for a (..., 2) array, an array of rows.

    Raises `CardError` or `CountError`.
    """
    first = cards[0] if isinstance(cards, list | tuple) and cards else None
    is_nested = isinstance(first, list | tuple | np.ndarray) and np.ndim(first) > 0
    if not is_nested and getattr(cards, "ndim", 1) < 2:
        hand = card_bytes(cards)
        check_width(len(hand), 2)
        return combination_index(*hand)
    return map_deals(_combo_indices, cards, (2,), np.intp, 1)


class Showdown(Payoffs):
    """Every hand against every other on a board of 0, 3, 4 or 5 cards: `Showdown("2c7dJh3sKs")`.

    It keeps the order of the hands on each runout, so make it once and use it often. It never changes,
    and threads may share it.

    Raises `CardError` or `CountError`.
    """

    __module__ = "pulje.solver"
    __slots__ = ("__weakref__",)

    def _text(self) -> str:
        return "".join(NAMES[card] for card in self._board)

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Showdown) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._board)

    def __repr__(self) -> str:
        return f"Showdown({self._text()!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._text(),)
