"""What Numba's calls share about a row of cards."""

from typing import Any

import numpy as np
from numba import carray, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic, register_jitable

from pulje._base.errors import CardError
from pulje._cards.card import NAMES

_ON_STACK = 64
_DUPLICATES = tuple(f"duplicate card {name}" for name in NAMES)


def check_row(row: Any) -> None:
    cards = [row.dtype] if isinstance(row, types.Array) and row.ndim == 1 else row
    if not isinstance(cards, list | types.BaseTuple) or not all(isinstance(c, types.Integer) for c in cards):
        raise TypingError(f"cards must be a one-dimensional array or a tuple of integers, not {row}")


@intrinsic  # type: ignore[untyped-decorator]
def of_one_type(typing_context: Any, row: Any) -> Any:
    """A tuple of mixed integers cannot be looped over."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        context.nrt.incref(builder, row, arguments[0])
        return context.cast(builder, arguments[0], row, signature.return_type)

    return (row if isinstance(row, types.Array) else types.UniTuple(types.int64, len(row)))(row), generate


@intrinsic  # type: ignore[untyped-decorator]
def _stack_bytes(typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, cgutils.int8_t, size=_ON_STACK)

    return types.CPointer(types.uint8)(), generate


@register_jitable(inline="always")  # type: ignore[untyped-decorator]
def as_bytes(row: Any) -> Any:
    """A copy with 52 for each bad card. It is on the caller's stack if it fits, as allocating is slow."""
    cards = carray(_stack_bytes(), len(row)) if len(row) <= _ON_STACK else np.empty(len(row), np.uint8)
    for place, card in enumerate(of_one_type(row)):
        cards[place] = min(types.uint64(card), types.uint64(52))
    return cards


@register_jitable  # type: ignore[untyped-decorator]
def check_card(card: Any, seen: Any) -> Any:
    """Raises as Python would, or returns the mask `seen` with this card."""
    if not 0 <= card < 52:
        # Numba cannot write the lowest int64, which is what a NaN is cast to.
        number = "-" + str(types.uint64(-types.int64(card))) if card < 0 else str(card)
        raise CardError("card index " + number + " is outside 0-51")
    if seen >> types.int64(card) & 1:
        raise CardError(_DUPLICATES[card])
    return seen | 1 << types.int64(card)
