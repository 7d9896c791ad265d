"""Teaches Numba pulje's calls. Numba finds this through an entry point, and nothing else imports it.

The inline code is that of pulje.h, in LLVM's terms.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import carray, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload, register_jitable

from pulje import native
from pulje._core._compiled import rank
from pulje.native import _numba_guard, _numba_solver
from pulje.native._compiled import NO_CARDS, UNUSUAL
from pulje.native._numba_cards import (
    BYTES,
    CARDS,
    EXPORTS,
    INLINE,
    INT,
    PREFIX,
    WORD,
    FailedCall,
    RowReader,
    at_most,
    call,
    check_row,
    entry,
    jitted,
    of_one_type,
    teach,
)  # fmt: skip

_PARTIAL = types.UniTuple(types.uint64, 2)
_SHORT = ir.IntType(16)
_MOST = 7  # cards in a row
_ON_STACK = 64  # cards, as allocating is slow
_KEYS, _BITS, _OFFSETS, _RANKS = range(4)
_TABLES = (WORD, 256), (WORD, 256), (_SHORT, 8192), (_SHORT, 65536)
_LOOKUPS = ir.LiteralStructType([ir.ArrayType(*table) for table in _TABLES])
_each = jitted("rank_each_words")


def _look_up(builder: Any, table: int, place: Any) -> Any:
    name = PREFIX + "lookups_2"
    lookups = builder.module.globals.get(name) or ir.GlobalVariable(builder.module, _LOOKUPS, name)
    lookups.global_constant = True
    return builder.load(builder.gep(lookups, [INT(0), INT(table), place], inbounds=True))


def _or_invalid(builder: Any, is_valid: Any, key: Any, mask: Any) -> list[Any]:
    """By a branch, which the caller's test of the key then follows for free."""
    valid = builder.block
    with builder.if_then(builder.not_(is_valid), likely=False):
        invalid = builder.block
    hand = [builder.phi(WORD), builder.phi(WORD)]
    for word, value in zip(hand, (key, mask), strict=True):
        word.add_incoming(value, valid)
        word.add_incoming(WORD(-1), invalid)
    return hand


def _with_card(builder: Any, key: Any, mask: Any, card: Any) -> list[Any]:
    own_key, bit = (_look_up(builder, table, at_most(builder, card, 255)) for table in (_KEYS, _BITS))
    return [builder.add(key, own_key), builder.or_(mask, bit)]


def _rank_of(builder: Any, key: Any, mask: Any) -> Any:
    number = cgutils.alloca_once(builder, INT)
    is_unusual = cgutils.is_not_null(builder, builder.and_(key, WORD(UNUSUAL)))
    with builder.if_else(is_unusual, likely=False) as (unusual, usual):
        with unusual:
            builder.store(call(builder, "rank_unusual", INT, [key, mask]), number)
        with usual:
            offset = _look_up(builder, _OFFSETS, builder.lshr(key, WORD(51)))
            slot = builder.add(builder.trunc(key, _SHORT), offset)
            builder.store(builder.zext(_look_up(builder, _RANKS, builder.zext(slot, WORD)), INT), number)
    return builder.zext(builder.load(number), WORD)


def _no_cards(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The key is looked up, as cached code that named no symbol could not be told to be stale."""
    return context.make_tuple(builder, _PARTIAL, [_look_up(builder, _KEYS, WORD(255)), WORD(NO_CARDS[1])])


def _add_card(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    key, mask = cgutils.unpack_tuple(builder, arguments[0])
    number = context.cast(builder, arguments[1], signature.args[1], types.int64)
    clash = builder.and_(mask, _look_up(builder, _BITS, at_most(builder, number, 255)))
    more = _or_invalid(builder, cgutils.is_null(builder, clash), *_with_card(builder, key, mask, number))
    return context.make_tuple(builder, _PARTIAL, more)


def _rank_partial(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _rank_of(builder, *cgutils.unpack_tuple(builder, arguments[0]))


def _rank_cards(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row = RowReader(context, builder, signature.args[0], arguments[0])
    number, is_seven = cgutils.alloca_once(builder, WORD), builder.icmp_signed("==", row.count, WORD(_MOST))
    with builder.if_else(is_seven, likely=True) as (seven, other):
        with seven:
            key, mask = WORD(NO_CARDS[0]), WORD(0)
            for place in range(_MOST):
                key, mask = _with_card(builder, key, mask, row.card(place))
            # Numba compiles for this processor, so one count of bits is the quickest check.
            is_valid = builder.icmp_unsigned("==", builder.ctpop(mask), WORD(_MOST))
            builder.store(_rank_of(builder, *_or_invalid(builder, is_valid, key, mask)), number)
        with other:
            builder.store(builder.zext(call(builder, "rank_row", INT, row.as_arguments()), WORD), number)
    return builder.load(number)


@intrinsic  # type: ignore[untyped-decorator]
def _ranked(typing_context: Any, cards: Any) -> Any:
    """The rank, the count of cards, and where the rank is 0, a copy of the first cards."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = RowReader(context, builder, cards, arguments[0])
        number = _rank_cards(context, builder, signature, arguments)
        copy = cgutils.alloca_once_value(builder, ir.ArrayType(WORD, _MOST)(ir.Undefined))
        with builder.if_then(cgutils.is_null(builder, number), likely=False):
            builder.store(builder.load(builder.bitcast(row.copy(WORD), copy.type)), copy)
        return context.make_tuple(builder, signature.return_type, [number, row.count, builder.load(copy)])

    return types.Tuple([types.int64, types.int64, types.UniTuple(types.int64, _MOST)])(cards), generate


@register_jitable(forceinline=True)  # type: ignore[untyped-decorator]
def _rank_or_refuse(ranked: Any) -> Any:
    number, count, cards = ranked
    if not number:
        raise FailedCall("rank", count, cards)
    return number


def _rank(cards: Any) -> Any:
    check_row(cards)
    return lambda cards: _rank_or_refuse(_ranked(cards))


@intrinsic  # type: ignore[untyped-decorator]
def _stack_bytes(typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, cgutils.int8_t, size=_ON_STACK)

    return types.CPointer(types.uint8)(), generate


def _rank_each(hand: Any, cards: Any, ranks: Any) -> Any:
    def of_bytes(hand: Any, cards: Any, ranks: Any) -> Any:
        count = len(cards) if len(cards) <= min(len(ranks), 2**31 - 1) else 0
        return _each(hand[0], hand[1], count, cards, ranks)

    def of_others(hand: Any, cards: Any, ranks: Any) -> Any:
        count = len(cards)
        copy = carray(_stack_bytes(), count) if count <= _ON_STACK else np.empty(count, np.uint8)
        for place, card in enumerate(of_one_type(cards)):
            copy[place] = min(types.uint64(card), types.uint64(52))
        return native.rank_each(hand, copy, ranks)

    check_row(cards)
    if hand != _PARTIAL or ranks != types.uint16[::1]:
        raise TypingError(f"rank_each takes a partial hand and a uint16 array, not {hand} and {ranks}")
    return of_bytes if cards in (BYTES, BYTES.copy(readonly=True)) else of_others


def register() -> None:
    for name, (address, _) in EXPORTS.items():
        binding.add_symbol(PREFIX + name, address)
    # Inlined early, a row is let go before anything can raise, and its references need no counting.
    overload(rank, strict=False, inline="always")(_rank)
    overload(native.rank_each, **INLINE)(_rank_each)
    teach(native.no_cards, _PARTIAL, [], _no_cards)
    teach(native.add_card, _PARTIAL, [_PARTIAL, types.int64], _add_card)
    teach(native.rank_partial, types.int64, [_PARTIAL], _rank_partial)
    teach(native.rank_cards, types.int64, [CARDS], _rank_cards)
    for name in "rank_omaha", "rank_omaha_low", "made", "draws", "equity":
        teach(getattr(native, name), *entry(name))
    _numba_solver.register()
    _numba_guard.register()
