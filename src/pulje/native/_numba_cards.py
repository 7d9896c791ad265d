"""How Numba's compiled code reads a row of cards, and calls the functions of `_compiled`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.errors import TypingError

from pulje import __version__, solver
from pulje._base.errors import CountError, PokerError
from pulje._core._compiled import rank
from pulje.native._compiled import TABLE_VERSION

# Of every symbol, so that code which was cached with other tables can be told from today's.
PREFIX = f"pulje_{__version__.replace('.', '_')}_{TABLE_VERSION}_"
WORD, INT, BYTE = ir.IntType(64), ir.IntType(32), ir.IntType(8)
BYTES = types.uint8[::1]
MOST_CARDS = 10  # one too many for any call
INLINE = {"strict": False, "jit_options": {"forceinline": True}}  # not strict, as the annotations differ


def check_row(row: Any) -> None:
    cards = [row.dtype] if isinstance(row, types.Array) and row.ndim == 1 else row
    if not isinstance(cards, list | types.BaseTuple) or not all(isinstance(c, types.Integer) for c in cards):
        raise TypingError(f"cards must be a one-dimensional array or a tuple of integers, not {row}")


def at_most(builder: Any, number: Any, most: int) -> Any:
    return builder.select(builder.icmp_unsigned("<", number, WORD(most)), number, WORD(most))


class RowReader:
    """In LLVM's own terms, so that a row is read in straight code and its references are never counted."""

    def __init__(self, context: Any, builder: Any, kind: Any, row: Any) -> None:
        self.context, self.builder, self.kind, self.row = context, builder, kind, row
        self.array: Any = (
            context.make_array(kind)(context, builder, row) if isinstance(kind, types.Array) else None
        )
        count = context.get_constant(types.intp, len(kind)) if self.array is None else self.array.nitems
        self.count = context.cast(builder, count, types.intp, types.int64)

    def card(self, place: int) -> Any:
        context, builder, kind = self.context, self.builder, self.kind
        if self.array is None:
            if place >= len(kind):
                return WORD(0)
            return context.cast(builder, builder.extract_value(self.row, place), kind[place], types.int64)
        cell = cgutils.get_item_pointer(context, builder, kind, self.array, [cgutils.intp_t(place)])
        return context.cast(
            builder, context.unpack_value(builder, kind.dtype, cell, 1), kind.dtype, types.int64
        )

    def copy(self, cell: Any) -> Any:
        """The first cards, on the stack. As bytes, all that are outside the deck become 52."""
        builder, cells = self.builder, cgutils.alloca_once(self.builder, cell, size=MOST_CARDS)
        done = builder.append_basic_block()
        for place in range(MOST_CARDS):
            more = builder.append_basic_block()
            builder.cbranch(builder.icmp_signed(">", self.count, WORD(place)), more, done)
            builder.position_at_end(more)
            card = self.card(place)
            card = card if cell == WORD else builder.trunc(at_most(builder, card, 52), cell)
            builder.store(card, builder.gep(cells, [INT(place)]))
        builder.branch(done)
        builder.position_at_end(done)
        return cells

    def as_arguments(self) -> list[Any]:
        cards = self.array.data if self.kind == BYTES else self.copy(BYTE)
        return [cards, self.builder.trunc(at_most(self.builder, self.count, MOST_CARDS), INT)]


def call(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    shape = ir.FunctionType(result, [value.type for value in arguments])
    function = cgutils.get_or_insert_function(builder.module, shape, PREFIX + name)
    return builder.call(function, arguments)


def entry(name: str, result: Any, *wanted: Any) -> Any:
    """A function of `_compiled`. Each of `wanted` is "cards", "out", an integer's C type, or an exact type.

    Objects and arrays go by address. As arguments, they live until the call returns.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        passed = []
        given = cgutils.unpack_tuple(builder, arguments[0])
        for want, kind, value in zip(wanted, signature.args[0], given, strict=True):
            if want in ("cards", "out"):
                passed += RowReader(context, builder, kind, value).as_arguments()
            elif isinstance(kind, types.Array):
                passed.append(context.make_array(kind)(context, builder, value).data)
            elif isinstance(kind, types.Integer):
                passed.append(context.cast(builder, value, kind, want))
            else:
                passed.append(cgutils.create_struct_proxy(kind)(context, builder, value).address)
        returned = types.intc if result == types.boolean else result
        value = call(builder, name, context.get_value_type(returned), passed)
        return context.cast(builder, value, returned, signature.return_type)

    def typer(typing_context: Any, *kinds: Any) -> Any:
        for want, kind in zip(wanted, kinds, strict=True):
            want = BYTES if want == "out" else want
            if want == "cards":
                check_row(kind)
            elif not (isinstance(kind, types.Integer) if isinstance(want, types.Integer) else kind == want):
                raise TypingError(f"{name} takes {want}, not {kind}")
        widened = types.int64 if result == types.intc else result
        return widened(types.StarArgTuple.from_types(kinds)), generate

    return extending.intrinsic(typer)


def teach(overload: Callable[..., Any], *target: Any, compiled: Callable[..., Any]) -> None:
    """For a call that has one implementation, whatever its types."""
    overload(*target, **INLINE)(wraps(compiled)(lambda *arguments, **keywords: compiled))


@extending.intrinsic  # type: ignore[untyped-decorator]
def of_one_type(typing_context: Any, row: Any) -> Any:
    """A tuple of mixed integers cannot be looped over."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        context.nrt.incref(builder, row, arguments[0])
        return context.cast(builder, arguments[0], row, signature.return_type)

    check_row(row)
    return (row if isinstance(row, types.Array) else types.UniTuple(types.int64, len(row)))(row), generate


class FailedCall(Exception):
    """Compiled code raises this with a call's name and arguments, as wording an error there takes seconds to
    compile. Python makes the call again, and its error is raised in place of this one.
    """

    def __new__(cls, name: str, own: Any, *arguments: Any) -> Any:
        try:
            if name == "rank":
                rank(arguments[0][:own])
                raise CountError(f"a hand has 5 to 7 cards, got {own}")
            keywords = {"out": arguments[1]} if arguments[1:] else {}
            getattr(solver if own is None else own, name)(arguments[0], **keywords)
        except PokerError as error:
            return error.with_traceback(None)
        return RuntimeError(f"the arguments of {name} changed while they were being read")
