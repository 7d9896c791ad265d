"""Vectors over all 1,326 hands: their order, and each hand's rank, equity and value on a board."""

from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pulje._base.arguments import bounded
from pulje._base.threads import check_threads
from pulje._cards.card import CARDS_OF, NAMES, combination_index
from pulje._cards.reading import Cards
from pulje._core._compiled import card_bytes
from pulje._ranges.range import Range
from pulje.solver._checks import MAX_BINS, check_width, map_deals, read_against
from pulje.solver._compiled import Payoffs, count_equities, count_histograms, ranks_on

Against: TypeAlias = Range | str | ArrayLike | None

# Over bytes, so that nobody can make it writable again.
COMBOS: NDArray[np.uint8] = np.frombuffer(b"".join(map(bytes, CARDS_OF)), np.uint8).reshape(-1, 2)


def _has_rows(cards: object) -> bool:
    if isinstance(cards, list | tuple):
        return bool(cards) and isinstance(cards[0], list | tuple | np.ndarray) and np.ndim(cards[0]) > 0
    return getattr(cards, "ndim", 1) > 1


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
    if not _has_rows(cards):
        hand = card_bytes(cards)
        check_width(len(hand), 2)
        return combination_index(*hand)
    return map_deals(_combo_indices, cards, (2,), np.intp, 1)


def ranks(board: Cards) -> NDArray[np.uint16]:
    """Each hand's rank on a board of 3 to 5 cards, and 0 where it shares a card with the board.

    Raises `CardError` or `CountError`.
    """
    return ranks_on(board)


def equities(
    board: Cards | None, against: Against = None, *, threads: int | None = None
) -> NDArray[np.float64]:
    """Each hand's exact equity on 0, 3, 4 or 5 cards, against a range, its text or a vector.

    None is any hand. The equity is NaN for a hand that the board blocks, or that has no opponent left.

    Raises `CardError`, `CountError`, `RangeError` or `OptionError`.
    """
    return count_equities(board, read_against(against), check_threads(threads))


def histograms(
    board: Cards, bins: int = 50, against: Against = None, *, threads: int | None = None
) -> NDArray[np.int32]:
    """For each hand on 3 to 5 cards, how many runouts give it a river equity in each of `bins` equal parts.

    The last bin also has an equity of 1. A runout that leaves no opponent is not counted.

    Raises `CardError`, `CountError`, `RangeError` or `OptionError`.
    """
    bins = bounded(bins, "bins", 1, MAX_BINS)
    return count_histograms(board, bins, read_against(against), check_threads(threads))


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
