"""What Numba's calls share about a row of cards."""

from typing import Any

from numba import types
from numba.core.errors import TypingError
from numba.extending import intrinsic, register_jitable

from pulje._base.errors import CardError
from pulje._cards.card import NAMES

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


@register_jitable  # type: ignore[untyped-decorator]
def refuse_stray(card: Any) -> None:
    # Numba cannot write the lowest int64, which is what a NaN is cast to.
    number = "-" + str(types.uint64(-types.int64(card))) if card < 0 else str(card)
    raise CardError("card index " + number + " is outside 0-51")


@register_jitable  # type: ignore[untyped-decorator]
def refuse_duplicate(card: Any) -> None:
    raise CardError(_DUPLICATES[card])
