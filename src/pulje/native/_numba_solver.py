"""Teaches Numba the solver's `Indexer` and `Showdown`, which compiled code holds as counted references."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_constant
from numba.extending import (
    NativeValue,
    box,
    intrinsic,
    models,
    overload,
    overload_method,
    register_jitable,
    register_model,
    typeof_impl,
    unbox,
)

from pulje._base.errors import CountError, RangeError
from pulje._base.limits import COMBINATIONS
from pulje.native import _calls
from pulje.native._numba_cards import check_row, of_one_type, refuse_duplicate, refuse_stray
from pulje.solver import Indexer, Showdown
from pulje.solver._arguments import MAX_INDEXED

_ADDRESS = types.voidptr
_FROZEN: list[object] = []  # the globals that compiled functions point to


class _Reference(types.Type):  # type: ignore[misc]
    """Users' caches hold this class by its name."""


_INDEXER, _SHOWDOWN = _Reference("pulje.solver.Indexer"), _Reference("pulje.solver.Showdown")


class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("owner", types.MemInfoPointer(types.uint8)), ("address", _ADDRESS)])


def _unbox(kind: Any, value: Any, unboxing: Any) -> Any:
    reference = cgutils.create_struct_proxy(kind)(unboxing.context, unboxing.builder)
    reference.owner, reference.address = unboxing.pyapi.nrt_meminfo_new_from_pyobject(value, value), value
    return NativeValue(reference._getvalue())


def _box(kind: Any, value: Any, boxing: Any) -> Any:
    address = cgutils.create_struct_proxy(kind)(boxing.context, boxing.builder, value).address
    boxing.pyapi.incref(address)
    boxing.context.nrt.decref(boxing.builder, kind, value)
    return address


def _freeze(context: Any, builder: Any, kind: Any, value: object) -> Any:
    _FROZEN.append(value)
    reference = cgutils.create_struct_proxy(kind)(context, builder)
    reference.address = context.add_dynamic_addr(builder, id(value), info=str(kind))
    return reference._getvalue()


def _entry(symbol: str, result: Any) -> Any:
    """A call that passes the object and any arrays by address. As arguments, they live until it returns."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        passed = []
        for kind, value in zip(signature.args, arguments, strict=True):
            if isinstance(kind, _Reference):
                value = cgutils.create_struct_proxy(kind)(context, builder, value).address
            elif isinstance(kind, types.Array):
                value = context.make_array(kind)(context, builder, value).data
            passed.append(value)
        shape = ir.FunctionType(context.get_value_type(result), [value.type for value in passed])
        return builder.call(cgutils.get_or_insert_function(builder.module, shape, symbol), passed)

    return intrinsic(lambda typing_context, own, one, other: (result(own, one, other), generate))


_index = _entry("pulje_index", types.int64)
_VALUES = {
    types.float32: _entry("pulje_values_float", types.intc),
    types.float64: _entry("pulje_values_double", types.intc),
}


@intrinsic  # type: ignore[untyped-decorator]
def _room_for_cards(typing_context: Any) -> Any:
    """On the stack, as a new array would cost more than the index."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, cgutils.int8_t, size=MAX_INDEXED)

    return types.CPointer(types.uint8)(), generate


def _native_index(indexer: Any, row: Any) -> Any:
    def compiled(indexer: Any, row: Any) -> Any:
        if len(row) > MAX_INDEXED:
            return -1
        cards = _room_for_cards()
        for place, card in enumerate(of_one_type(row)):
            cards[place] = min(types.uint64(card), types.uint64(52))
        return _index(indexer, cards, types.intc(len(row)))

    if indexer != _INDEXER:
        raise TypingError(f"index takes an Indexer, not {indexer}")
    check_row(row)
    return compiled


def _native_values(showdown: Any, reach: Any, out: Any) -> Any:
    entry: Any = _VALUES.get(getattr(reach, "dtype", None))

    def compiled(showdown: Any, reach: Any, out: Any) -> Any:
        if len(reach) != COMBINATIONS or len(out) != COMBINATIONS:
            return -1
        result = np.ascontiguousarray(out)
        status = entry(showdown, np.ascontiguousarray(reach), result)
        if not status and not out.flags.c_contiguous:
            out[:] = result
        return types.int64(status)

    vectors = all(
        isinstance(array, types.Array) and array.ndim == 1 and array.aligned for array in (reach, out)
    )
    if showdown != _SHOWDOWN or not vectors or entry is None or reach.dtype != out.dtype or not out.mutable:
        raise TypingError(
            f"values takes a Showdown and two vectors of float32 or float64, not {reach} and {out}"
        )
    return compiled


@register_jitable  # type: ignore[untyped-decorator]
def _refuse_cards(cards: Any) -> None:
    for place, card in enumerate(cards):
        if not 0 <= card < 52:
            refuse_stray(card)
        for earlier in range(place):
            if cards[earlier] == card:
                refuse_duplicate(card)
    raise CountError("the indexer takes another number of cards than " + str(len(cards)))


@register_jitable  # type: ignore[untyped-decorator]
def _refuse_vectors(reach: Any, out: Any) -> None:
    if len(reach) != COMBINATIONS or len(out) != COMBINATIONS:
        raise CountError(
            "reach and out must have 1,326 entries, got " + str(len(reach)) + " and " + str(len(out))
        )
    for index, weight in enumerate(reach):
        if not 0 <= weight < np.inf:
            fault = "NaN" if weight != weight else "infinite" if abs(weight) == np.inf else "negative"
            raise RangeError("reach[" + str(index) + "] is " + fault)
    raise RuntimeError("the preflop matrix could not be counted")


def _index_method(indexer: Any, cards: Any) -> Any:
    def compiled(indexer: Any, cards: Any) -> Any:
        index = _calls.index(indexer, cards)
        if index < 0:
            _refuse_cards(of_one_type(cards))
        return index

    return compiled


def _values_method(showdown: Any, reach: Any, out: Any = None) -> Any:
    def into_new(showdown: Any, reach: Any, out: Any = None) -> Any:
        return showdown.values(reach, np.empty(len(reach), reach.dtype))

    def into_given(showdown: Any, reach: Any, out: Any = None) -> Any:
        if _calls.values(showdown, reach, out):
            _refuse_vectors(reach, out)
        return out

    return into_new if out is None or isinstance(out, types.NoneType | types.Omitted) else into_given


def register() -> None:
    typeof_impl.register(Indexer)(lambda value, context: _INDEXER)
    typeof_impl.register(Showdown)(lambda value, context: _SHOWDOWN)
    register_model(_Reference)(_Model)
    unbox(_Reference)(_unbox)
    box(_Reference)(_box)
    lower_constant(_Reference)(_freeze)
    overload(_calls.index, strict=False)(_native_index)
    overload(_calls.values, strict=False)(_native_values)
    overload_method(_Reference, "index", strict=False)(_index_method)
    overload_method(_Reference, "values", strict=False)(_values_method)
