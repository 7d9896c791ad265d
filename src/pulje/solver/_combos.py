"""The order of a vector's 1,326 entries."""

from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from pulje._cards.card import CARDS_OF, combination_index
from pulje._cards.reading import Cards
from pulje._core._compiled import card_bytes
from pulje.solver._arguments import check_width, read_deals

# Over bytes, so that nobody can make it writable again.
COMBOS: NDArray[np.uint8] = np.frombuffer(b"".join(map(bytes, CARDS_OF)), np.uint8).reshape(-1, 2)

_STEP = 1 << 16  # rows at a time, which keeps the temporary arrays small


def _has_rows(cards: object) -> bool:
    if isinstance(cards, list | tuple):
        return bool(cards) and isinstance(cards[0], list | tuple | np.ndarray) and np.ndim(cards[0]) > 0
    return getattr(cards, "ndim", 1) > 1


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
    hands = read_deals(cards, (2,))
    indices = np.empty(hands.shape, np.intp).reshape(-1)
    for start in range(0, len(indices), _STEP):
        one, other = hands.rows(start, start + _STEP).astype(np.int64).T
        high, low = np.maximum(one, other), np.minimum(one, other)
        if (bad := (low < 0) | (high > 51) | (high == low)).any():
            hands.refuse(start + int(bad.argmax()))
        indices[start : start + _STEP] = (high * (high - 1) >> 1) + low
    return indices.reshape(hands.shape)
