"""Teaches Numba `Indexer`, `Showdown` and `State`, which compiled code holds as counted references."""

from functools import wraps
from typing import Any

import numpy as np
from numba import extending, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_constant, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr

from pulje import native, solver
from pulje._base.limits import COMBINATIONS
from pulje.native._compiled import STATE_SIZE
from pulje.native._numba_cards import INLINE, FailedCall, call, entry, jitted, of_one_type, teach
from pulje.solver._checks import MAX_INDEXED

_ADDRESS = types.voidptr
_FROZEN: list[object] = []  # the globals that compiled functions point to


class _Reference(types.Type):  # type: ignore[misc]
    """Users' caches hold this class by its name."""


_INDEXER, _SHOWDOWN = _Reference("pulje.solver.Indexer"), _Reference("pulje.solver.Showdown")
_STATE = _Reference("pulje.native.State")


class _Model(extending.models.StructModel):  # type: ignore[misc]
    """The data is what the calls take. A state that compiled code has copied has no object."""

    def __init__(self, manager: Any, kind: Any) -> None:
        owner = types.MemInfoPointer(types.uint8)
        super().__init__(manager, kind, [("owner", owner), ("data", _ADDRESS), ("object", _ADDRESS)])


def _refer_to(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    reference = context.make_helper(builder, kind)
    reference.object = value
    reference.data = call(builder, "state_in", value.type, [value]) if kind == _STATE else value
    return reference


def _unbox(kind: Any, value: Any, unboxing: Any) -> Any:
    reference = _refer_to(unboxing.context, unboxing.builder, kind, value)
    reference.owner = unboxing.pyapi.nrt_meminfo_new_from_pyobject(value, value)
    return extending.NativeValue(reference._getvalue())


def _box(kind: Any, value: Any, boxing: Any) -> Any:
    builder = boxing.builder
    reference = boxing.context.make_helper(builder, kind, value)
    boxing.pyapi.incref(reference.object)
    with builder.if_then(cgutils.is_null(builder, reference.object)):
        reference.object = call(builder, "new_state", reference.object.type, [reference.data])
    boxing.context.nrt.decref(builder, kind, value)
    return reference.object


def _freeze(context: Any, builder: Any, kind: Any, value: object) -> Any:
    _FROZEN.append(value)
    address = context.add_dynamic_addr(builder, id(value), info=str(kind))
    return _refer_to(context, builder, kind, address)._getvalue()


def _copy(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    copy, size = context.make_helper(builder, _STATE), cgutils.intp_t(STATE_SIZE)
    copy.owner = context.nrt.meminfo_alloc(builder, size)
    copy.data = context.nrt.meminfo_data(builder, copy.owner)
    cgutils.raw_memcpy(builder, copy.data, context.make_helper(builder, _STATE, arguments[0]).data, size, 1)
    return copy._getvalue()


def _state_member(name: str) -> Any:
    """The type of a method or a property."""
    if not callable(member := getattr(native.State, name)):
        return types.int64
    result = types.boolean if name in ("fold", "check_or_call", "raise_to", "redeal") else None
    how = (_STATE, [_STATE], _copy) if name == "copy" else entry(f"state_{name}", _STATE, result)
    return types.BoundFunction(teach(member, *how), _STATE)


class _StateMembers(AttributeTemplate):  # type: ignore[misc]
    key = _STATE

    def generic_resolve(self, state: Any, name: str) -> Any:
        return _STATE_MEMBERS.get(name)


def _read_property(context: Any, builder: Any, kind: Any, state: Any, name: str) -> Any:
    result, wanted, generate = entry(f"state_{name}", _STATE)
    return generate(context, builder, result(*wanted), [state])


_STATE_MEMBERS = {name: _state_member(name) for name in dir(native.State) if name[0] != "_"}
_size, _count, _cards = (jitted(f"indexer_{name}", _INDEXER) for name in ("size", "count", "cards"))


def _native_payoffs(name: str) -> Any:
    """`native.values` or `native.unblocked`."""
    by_width = {types.float32: jitted(f"{name}_float"), types.float64: jitted(f"{name}_double")}

    def typer(showdown: Any, reach: Any, out: Any) -> Any:
        def compiled(showdown: Any, reach: Any, out: Any) -> Any:
            if len(reach) != COMBINATIONS or len(out) != COMBINATIONS:
                return -1
            result = np.ascontiguousarray(out)
            status = pay(showdown, np.ascontiguousarray(reach), result)
            if not status and not out.flags.c_contiguous:
                for hand in range(COMBINATIONS):  # assigning a slice takes seconds to compile
                    out[hand] = result[hand]
            return status

        vectors = all(isinstance(v, types.Array) and v.ndim == 1 and v.aligned for v in (reach, out))
        pay: Any = by_width.get(reach.dtype) if vectors else None
        if showdown != _SHOWDOWN or pay is None or reach.dtype != out.dtype or not out.mutable:
            raise TypingError(f"{name} takes a Showdown and two float32 or float64 vectors: {reach}, {out}")
        return compiled

    return typer


def _index_method(indexer: Any, cards: Any) -> Any:
    index = native.index(indexer, cards)
    if index < 0:
        raise FailedCall("index", indexer, cards)
    return index


def _cards_method(indexer: Any, index: Any) -> Any:
    if not 0 <= index < _size(indexer):
        raise FailedCall("cards", indexer, index)
    cards = np.empty(MAX_INDEXED, np.uint8)
    return cards[: _cards(indexer, index, cards)]


def _count_method(indexer: Any, index: Any) -> Any:
    if not 0 <= index < _size(indexer):
        raise FailedCall("count", indexer, index)
    return _count(indexer, index)


def _combo_index(cards: Any) -> Any:
    row = of_one_type(cards)
    one, other = (types.int64(row[0]), types.int64(row[-1])) if len(row) == 2 else (0, 0)
    high, low = max(one, other), min(one, other)
    if not 0 <= low < high < 52:
        raise FailedCall("combo_index", None, cards)
    return high * (high - 1) // 2 + low


def _payoffs_method(name: str) -> Any:
    pay = getattr(native, name)

    def compiled(showdown: Any, reach: Any, out: Any = None) -> Any:
        result = np.empty(len(reach), reach.dtype) if out is None else out
        if pay(showdown, reach, result):
            raise FailedCall(name, showdown, reach, result)
        return result

    return _always(compiled)


def _always(compiled: Any) -> Any:
    """The overload of a call that has one implementation, whatever its types."""
    return wraps(compiled)(lambda *arguments, **keywords: compiled)


def register() -> None:
    for python_type, kind in (solver.Indexer, _INDEXER), (solver.Showdown, _SHOWDOWN), (native.State, _STATE):
        extending.typeof_impl.register(python_type)(lambda value, context, kind=kind: kind)
    extending.register_model(_Reference)(_Model)
    extending.unbox(_Reference)(_unbox)
    extending.box(_Reference)(_box)
    lower_constant(_Reference)(_freeze)
    infer_getattr(_StateMembers)
    lower_getattr_generic(_STATE)(_read_property)
    teach(native.index, *entry("index", _INDEXER))
    extending.overload(solver.combo_index, **INLINE)(_always(_combo_index))
    extending.overload_attribute(_Reference, "size", **INLINE)(_always(lambda indexer: _size(indexer)))
    for name in "values", "unblocked":
        extending.overload(getattr(native, name), **INLINE)(_native_payoffs(name))
        extending.overload_method(_Reference, name, **INLINE)(_payoffs_method(name))
    for name, method in ("index", _index_method), ("cards", _cards_method), ("count", _count_method):
        extending.overload_method(_Reference, name, **INLINE)(_always(method))
