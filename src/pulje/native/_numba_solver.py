"""Teaches Numba `Indexer`, `Showdown` and `State`, which compiled code holds as counted references."""

from typing import Any

import numpy as np
from numba import extending, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_constant

from pulje import native, solver
from pulje._base.limits import COMBINATIONS
from pulje.native._compiled import STATE_SIZE
from pulje.native._numba_cards import INLINE, FailedCall, call, entry, of_one_type, teach
from pulje.solver._checks import MAX_INDEXED

_ADDRESS = types.voidptr
_FROZEN: list[object] = []  # the globals that compiled functions point to


class _Reference(types.Type):  # type: ignore[misc]
    """Users' caches hold this class by its name."""


_INDEXER, _SHOWDOWN = _Reference("pulje.solver.Indexer"), _Reference("pulje.solver.Showdown")
_STATE = _Reference("pulje.native.State")


class _Model(extending.models.StructModel):  # type: ignore[misc]
    """The address is what the calls take. A state that compiled code has copied has no object."""

    def __init__(self, manager: Any, kind: Any) -> None:
        owner = types.MemInfoPointer(types.uint8)
        super().__init__(manager, kind, [("owner", owner), ("address", _ADDRESS), ("object", _ADDRESS)])


def _refer_to(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    reference = cgutils.create_struct_proxy(kind)(context, builder)
    reference.object = value
    reference.address = call(builder, "state_in", value.type, [value]) if kind == _STATE else value
    return reference


def _unbox(kind: Any, value: Any, unboxing: Any) -> Any:
    reference = _refer_to(unboxing.context, unboxing.builder, kind, value)
    reference.owner = unboxing.pyapi.nrt_meminfo_new_from_pyobject(value, value)
    return extending.NativeValue(reference._getvalue())


def _box(kind: Any, value: Any, boxing: Any) -> Any:
    builder = boxing.builder
    reference = cgutils.create_struct_proxy(kind)(boxing.context, builder, value)
    boxing.pyapi.incref(reference.object)
    with builder.if_then(cgutils.is_null(builder, reference.object)):
        reference.object = call(builder, "new_state", reference.object.type, [reference.address])
    boxing.context.nrt.decref(builder, kind, value)
    return reference.object


def _freeze(context: Any, builder: Any, kind: Any, value: object) -> Any:
    _FROZEN.append(value)
    address = context.add_dynamic_addr(builder, id(value), info=str(kind))
    return _refer_to(context, builder, kind, address)._getvalue()


@extending.intrinsic  # type: ignore[untyped-decorator]
def _copy(typing_context: Any, state: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        proxy, size = cgutils.create_struct_proxy(_STATE), cgutils.intp_t(STATE_SIZE)
        copy = proxy(context, builder)
        copy.owner = context.nrt.meminfo_alloc(builder, size)
        copy.address = context.nrt.meminfo_data(builder, copy.owner)
        cgutils.raw_memcpy(builder, copy.address, proxy(context, builder, arguments[0]).address, size, 1)
        return copy._getvalue()

    return (_STATE(state), generate) if state == _STATE else None


_INT, _LONG = types.intc, types.int64
_index = entry("index", _LONG, _INDEXER, "cards")
_size = entry("indexer_size", _LONG, _INDEXER)
_count = entry("indexer_count", _INT, _INDEXER, _LONG)
_cards = entry("indexer_cards", _INT, _INDEXER, _LONG, types.uint8[::1])
_payoff = entry("state_payoff", _LONG, _STATE, _LONG)
_hole = entry("state_hole", _INT, _STATE, _LONG, "out")
_board = entry("state_board", _INT, _STATE, "out")
_fold = entry("state_fold", types.boolean, _STATE)
_check_or_call = entry("state_check_or_call", types.boolean, _STATE)
_raise_to = entry("state_raise_to", types.boolean, _STATE, _LONG)
_redeal = entry("state_redeal", types.boolean, _STATE, types.uint64, _LONG)
_STATE_ATTRIBUTES = dict.fromkeys(["pot", "to_call", "min_raise_to", "max_raise_to"], _LONG)
_STATE_ATTRIBUTES |= {"actor": _INT, "street": _INT}


def _native_payoffs(name: str) -> Any:
    """`native.values` or `native.unblocked`."""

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

        vectors = all(
            isinstance(each, types.Array) and each.ndim == 1 and each.aligned for each in (reach, out)
        )
        width = {types.float32: "float", types.float64: "double"}.get(reach.dtype) if vectors else None
        if showdown != _SHOWDOWN or width is None or reach.dtype != out.dtype or not out.mutable:
            raise TypingError(
                f"{name} takes a Showdown and two vectors of float32 or float64, not {reach} and {out}"
            )
        pay = entry(f"{name}_{width}", _INT, _SHOWDOWN, reach.copy(layout="C"), out.copy(layout="C"))
        return compiled

    return typer


def _index_method(indexer: Any, cards: Any) -> Any:
    index = _index(indexer, cards)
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
    one, other = (_LONG(row[0]), _LONG(row[-1])) if len(row) == 2 else (0, 0)
    high, low = max(one, other), min(one, other)
    if not 0 <= low < high < 52:
        raise FailedCall("combo_index", None, cards)
    return high * (high - 1) // 2 + low


def _payoffs_method(name: str) -> Any:
    pay = getattr(native, name)

    def into_new(showdown: Any, reach: Any, out: Any = None) -> Any:
        result = np.empty(len(reach), reach.dtype)
        if pay(showdown, reach, result):
            raise FailedCall(name, showdown, reach)
        return result

    def into_given(showdown: Any, reach: Any, out: Any = None) -> Any:
        if pay(showdown, reach, out):
            raise FailedCall(name, showdown, reach, out)
        return out

    def typer(showdown: Any, reach: Any, out: Any = None) -> Any:
        return into_new if out is None or isinstance(out, types.NoneType | types.Omitted) else into_given

    return typer


_METHODS: dict[str, Any] = {
    "index": _index_method,
    "cards": _cards_method,
    "count": _count_method,
    "copy": lambda state: _copy(state),
    "payoff": lambda state, seat: _payoff(state, seat),
    "hole": lambda state, seat, out: _hole(state, seat, out),
    "board": lambda state, out: _board(state, out),
    "fold": lambda state: _fold(state),
    "check_or_call": lambda state: _check_or_call(state),
    "raise_to": lambda state, total: _raise_to(state, total),
    "redeal": lambda state, seed, seat: _redeal(state, seed, seat),
}


def _teach_attribute(name: str, read: Any) -> None:
    teach(extending.overload_attribute, _Reference, name, compiled=lambda own: read(own))


def register() -> None:
    for python_type, kind in (solver.Indexer, _INDEXER), (solver.Showdown, _SHOWDOWN), (native.State, _STATE):
        extending.typeof_impl.register(python_type)(lambda value, context, kind=kind: kind)
    extending.register_model(_Reference)(_Model)
    extending.unbox(_Reference)(_unbox)
    extending.box(_Reference)(_box)
    lower_constant(_Reference)(_freeze)
    teach(extending.overload, native.index, compiled=lambda indexer, row: _index(indexer, row))
    teach(extending.overload, solver.combo_index, compiled=_combo_index)
    for name in "values", "unblocked":
        extending.overload(getattr(native, name), **INLINE)(_native_payoffs(name))
        extending.overload_method(_Reference, name, **INLINE)(_payoffs_method(name))
    for name, method in _METHODS.items():
        teach(extending.overload_method, _Reference, name, compiled=method)
    for name, result in _STATE_ATTRIBUTES.items():
        _teach_attribute(name, entry(f"state_{name}", result, _STATE))
    _teach_attribute("size", _size)
