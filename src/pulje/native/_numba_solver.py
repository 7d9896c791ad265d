"""Teaches Numba the solver's `Indexer` and `Showdown`, which compiled code holds as counted references."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_constant

from pulje import native
from pulje._base.errors import CountError, RangeError
from pulje._base.limits import COMBINATIONS
from pulje.native._numba_cards import as_bytes, check_card, check_row, of_one_type
from pulje.solver import Indexer, Showdown
from pulje.solver._checks import MAX_INDEXED

_ADDRESS = types.voidptr
_FROZEN: list[object] = []  # the globals that compiled functions point to


class _Reference(types.Type):  # type: ignore[misc]
    """Users' caches hold this class by its name."""


_INDEXER, _SHOWDOWN = _Reference("pulje.solver.Indexer"), _Reference("pulje.solver.Showdown")


class _Model(extending.models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("owner", types.MemInfoPointer(types.uint8)), ("address", _ADDRESS)])


def _unbox(kind: Any, value: Any, unboxing: Any) -> Any:
    reference = cgutils.create_struct_proxy(kind)(unboxing.context, unboxing.builder)
    reference.owner, reference.address = unboxing.pyapi.nrt_meminfo_new_from_pyobject(value, value), value
    return extending.NativeValue(reference._getvalue())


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

    return extending.intrinsic(lambda typing_context, own, one, other: (result(own, one, other), generate))


_index = _entry("pulje_index", types.int64)
_VALUES = {
    types.float32: _entry("pulje_values_float", types.intc),
    types.float64: _entry("pulje_values_double", types.intc),
}


def _native_index(indexer: Any, row: Any) -> Any:
    if indexer != _INDEXER:
        raise TypingError(f"index takes an Indexer, not {indexer}")
    check_row(row)
    return lambda indexer, row: _index(indexer, as_bytes(row), types.intc(min(len(row), MAX_INDEXED + 1)))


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


@extending.register_jitable  # type: ignore[untyped-decorator]
def _refuse_cards(cards: Any) -> None:
    seen = 0
    for card in cards:
        seen = check_card(card, seen)
    raise CountError("the indexer takes another number of cards than " + str(len(cards)))


@extending.register_jitable  # type: ignore[untyped-decorator]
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
        index = native.index(indexer, cards)
        if index < 0:
            _refuse_cards(of_one_type(cards))
        return index

    return compiled


def _values_method(showdown: Any, reach: Any, out: Any = None) -> Any:
    def into_new(showdown: Any, reach: Any, out: Any = None) -> Any:
        return showdown.values(reach, np.empty(len(reach), reach.dtype))

    def into_given(showdown: Any, reach: Any, out: Any = None) -> Any:
        if native.values(showdown, reach, out):
            _refuse_vectors(reach, out)
        return out

    return into_new if out is None or isinstance(out, types.NoneType | types.Omitted) else into_given


def register() -> None:
    extending.typeof_impl.register(Indexer)(lambda value, context: _INDEXER)
    extending.typeof_impl.register(Showdown)(lambda value, context: _SHOWDOWN)
    extending.register_model(_Reference)(_Model)
    extending.unbox(_Reference)(_unbox)
    extending.box(_Reference)(_box)
    lower_constant(_Reference)(_freeze)
    extending.overload(native.index, strict=False)(_native_index)
    extending.overload(native.values, strict=False)(_native_values)
    extending.overload_method(_Reference, "index", strict=False)(_index_method)
    extending.overload_method(_Reference, "values", strict=False)(_values_method)
