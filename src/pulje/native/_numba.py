"""Teaches Numba pulje's calls. Numba finds this through an entry point, and nothing else imports it.

Users' caches hold the names of this module and those beside it, and an empty partial hand as two zeros.
"""

from functools import reduce
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload, register_jitable

from pulje import native
from pulje._base.errors import CountError
from pulje._core._compiled import rank
from pulje.native import _numba_guard, _numba_solver
from pulje.native._compiled import NUMBA_SYMBOLS
from pulje.native._numba_cards import as_bytes, check_card, check_row

_WORD, _INT = types.uint64, types.intc
_PARTIAL = types.UniTuple(_WORD, 2)
_MOST = 7  # cards in a row
_rank_packed = types.ExternalFunction("pulje_rank_packed", _INT(_WORD, _INT))
_rank_packed_omaha = types.ExternalFunction("pulje_rank_packed_omaha", _INT(_WORD, _INT, _WORD, _INT))
_key_with = types.ExternalFunction("pulje_key_with", _WORD(_WORD, types.int64))
_mask_with = types.ExternalFunction("pulje_mask_with", _WORD(_WORD, types.int64))
_rank_words = types.ExternalFunction("pulje_rank_words", _INT(_WORD, _WORD))
_rank_each_words = types.ExternalFunction(
    "pulje_rank_each_words",
    _INT(_WORD, _WORD, types.CPointer(types.uint8), _INT, types.CPointer(types.uint16)),
)


def _pack(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """In LLVM's own terms, so that a row is read in straight code and its references are never counted."""
    (kind,), (row,), word = signature.args, arguments, ir.IntType(64)
    packed, stray = (cgutils.alloca_once_value(builder, word(0)) for _ in range(2))

    def take(place: int, card: Any, card_type: Any) -> None:
        card = context.cast(builder, card, card_type, types.int64)
        fits = builder.icmp_unsigned("<", card, word(52))
        byte = builder.shl(builder.select(fits, card, word(52)), word(8 * place))
        builder.store(builder.or_(builder.load(packed), byte), packed)
        builder.store(builder.select(fits, builder.load(stray), card), stray)

    if isinstance(kind, types.BaseTuple):
        count = word(len(kind))
        for place in range(min(len(kind), _MOST)):
            take(place, builder.extract_value(row, place), kind[place])
    else:
        array = context.make_array(kind)(context, builder, row)
        count = context.cast(builder, array.nitems, types.intp, types.int64)

        def card_at(place: int) -> Any:
            index = context.get_constant(types.intp, place)
            cell = cgutils.get_item_pointer(context, builder, kind, array, [index])
            return context.unpack_value(builder, kind.dtype, cell, align=1)

        done = cgutils.alloca_once_value(builder, cgutils.false_bit)
        with builder.if_then(builder.icmp_signed("==", count, word(_MOST)), likely=True):
            cards = [context.cast(builder, card_at(place), kind.dtype, types.int64) for place in range(_MOST)]
            shifted = [builder.shl(card, word(8 * place)) for place, card in enumerate(cards)]
            fits = builder.icmp_unsigned("<", reduce(builder.or_, cards), word(256))
            builder.store(builder.select(fits, reduce(builder.or_, shifted), word(0)), packed)
            builder.store(fits, done)
        with builder.if_then(builder.not_(builder.load(done)), likely=False):
            for place in range(_MOST):
                with builder.if_then(builder.icmp_signed(">", count, word(place)), likely=True):
                    take(place, card_at(place), kind.dtype)
    return context.make_tuple(
        builder, signature.return_type, [builder.load(packed), count, builder.load(stray)]
    )


@intrinsic  # type: ignore[untyped-decorator]
def _packed(typing_context: Any, row: Any) -> Any:
    """A byte for each card, their count, and a card outside the deck that its byte does not show, or 0."""
    return types.Tuple([_WORD, types.int64, types.int64])(row), _pack


@register_jitable  # type: ignore[untyped-decorator]
def _refuse(packed: Any, count: Any, stray: Any) -> None:
    if stray:
        check_card(stray, 0)
    if not 5 <= count <= _MOST:
        raise CountError("a hand has 5 to 7 cards, got " + str(count))
    seen = 0
    for place in range(count):
        seen = check_card(types.int64(packed) >> 8 * place & 255, seen)


@register_jitable(forceinline=True)  # type: ignore[untyped-decorator]
def _rank_or_refuse(row: Any) -> Any:
    packed, count, stray = row
    number = _rank_packed(packed, min(count, _MOST + 1))
    if not number:
        _refuse(packed, count, stray)
    return types.int64(number)


def _rank(cards: Any) -> Any:
    check_row(cards)
    return lambda cards: _rank_or_refuse(_packed(cards))


def _rank_cards(row: Any) -> Any:
    def compiled(row: Any) -> Any:
        packed, count, _ = _packed(row)
        return types.int64(_rank_packed(packed, min(count, _MOST + 1)))

    check_row(row)
    return compiled


def _rank_omaha(hole: Any, board: Any) -> Any:
    def compiled(hole: Any, board: Any) -> Any:
        (own, own_count, _), (shared, shared_count, _) = _packed(hole), _packed(board)
        return types.int64(_rank_packed_omaha(own, min(own_count, _MOST), shared, min(shared_count, _MOST)))

    check_row(hole)
    check_row(board)
    return compiled


def _no_cards() -> Any:
    return lambda: (_WORD(0), _WORD(0))


def _add_card(hand: Any, card: Any) -> Any:
    if hand != _PARTIAL or not isinstance(card, types.Integer):
        raise TypingError(f"add_card takes a partial hand and an integer, not {hand} and {card}")
    return lambda hand, card: (_key_with(hand[0], types.int64(card)), _mask_with(hand[1], types.int64(card)))


def _rank_partial(hand: Any) -> Any:
    if hand != _PARTIAL:
        raise TypingError(f"a partial hand comes from no_cards or add_card, not {hand}")
    return lambda hand: types.int64(_rank_words(hand[0], hand[1]))


def _rank_each(hand: Any, cards: Any, ranks: Any) -> Any:
    def of_bytes(hand: Any, cards: Any, ranks: Any) -> Any:
        count = len(cards) if len(cards) <= min(len(ranks), 2**31 - 1) else 0
        return types.int64(_rank_each_words(hand[0], hand[1], cards.ctypes, count, ranks.ctypes))

    check_row(cards)
    if hand != _PARTIAL or ranks != types.uint16[::1]:
        raise TypingError(f"rank_each takes a partial hand and a uint16 array, not {hand} and {ranks}")
    if isinstance(cards, types.Array) and (cards.dtype, cards.layout) == (types.uint8, "C"):
        return of_bytes
    return lambda hand, cards, ranks: native.rank_each(hand, as_bytes(cards), ranks)


def register() -> None:
    for name, address in NUMBA_SYMBOLS.items():
        binding.add_symbol(name, address)
    # Not strict: Numba would hold the annotations of the two functions against each other.
    # Inlined early, a row is let go before anything can raise, and its references need no counting.
    overload(rank, strict=False, inline="always")(_rank)
    for typer in (_rank_cards, _rank_omaha, _no_cards, _add_card, _rank_partial, _rank_each):
        overload(getattr(native, typer.__name__[1:]), strict=False, jit_options={"forceinline": True})(typer)
    _numba_solver.register()
    _numba_guard.register()
