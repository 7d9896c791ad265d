"""How Numba's compiled code reads a row of cards, and calls the functions of `_compiled`."""

import inspect
import re
from collections.abc import Callable
from typing import Any
from zlib import crc32

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.typing.templates import AbstractTemplate, infer_global

from pulje import __version__, solver
from pulje._base.errors import CountError, PokerError
from pulje._core._compiled import rank
from pulje.native._compiled import __pyx_capi__, open_capsule

EXPORTS = {name: open_capsule(capsule) for name, capsule in __pyx_capi__.items()}
# Of every symbol, so that code which was cached with other tables or signatures can be told from today's.
PREFIX = f"pulje_{crc32(str([__version__, *((name, c) for name, (_, c) in EXPORTS.items())]).encode())}_"
WORD, INT, BYTE = ir.IntType(64), ir.IntType(32), ir.IntType(8)
BYTES = types.uint8[::1]
CARDS, OUT = "uint8_t const *, int", "uint8_t *, int"  # in C, each is two arguments
_C_TYPE = re.compile(r"uint8_t(?: const)? \*, int\b|\w+(?: const)?(?: \*)?")
_NUMBERS = {"int": types.intc, "int64_t": types.int64, "uint64_t": types.uint64, "double": types.float64}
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
        self.array: Any = context.make_helper(builder, kind, row) if isinstance(kind, types.Array) else None
        count = context.get_constant(types.intp, len(kind)) if self.array is None else self.array.nitems
        self.count = context.cast(builder, count, types.intp, types.int64)

    def card(self, place: int) -> Any:
        context, builder, kind = self.context, self.builder, self.kind
        if self.array is not None:
            cell = cgutils.get_item_pointer(context, builder, kind, self.array, [cgutils.intp_t(place)])
            card = context.unpack_value(builder, kind.dtype, cell, 1)
            return context.cast(builder, card, kind.dtype, types.int64)
        if place < len(kind):
            return context.cast(builder, builder.extract_value(self.row, place), kind[place], types.int64)
        return WORD(0)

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


def teach(function: Any, result: Any, wanted: list[Any], generate: Callable[..., Any]) -> Any:
    """Compiles a function or a method straight into its caller, which is far quicker to do than an overload.

    Each of `wanted` is CARDS, an integer type for any integer, an exact type, or None for no check.
    """
    shape = inspect.signature(function)

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, given: Any, keywords: Any) -> Any:
            own = [self.this] if hasattr(self, "this") else []
            kinds = shape.bind(*own, *given, **keywords).args
            for want, kind in zip(wanted, kinds, strict=True):
                if want == CARDS:
                    check_row(kind)
                elif want not in (None, kind) and {type(want), type(kind)} != {types.Integer}:
                    raise TypingError(f"{function.__name__} takes {want}, not {kind}")
            return result(*kinds).replace(pysig=shape).as_method() if own else result(*kinds)

    extending.lower_builtin(function, types.VarArg(types.Any))(generate)
    infer_global(function, types.Function(Template))
    return Template


def entry(name: str, own: Any = None, result: Any = None) -> tuple[Any, list[Any], Callable[..., Any]]:
    """What `teach` needs for a function of `_compiled`, from its type in C. `own` is its object's type.

    Objects and arrays go by address. As arguments, they live until the call returns.
    """
    returned, *parameters = _C_TYPE.findall(EXPORTS[name][1])
    result = result or (types.int64 if returned == "int" else _NUMBERS[returned])

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        passed = []
        for parameter, kind, value in zip(parameters, signature.args, arguments, strict=True):
            if parameter in (CARDS, OUT):
                passed += RowReader(context, builder, kind, value).as_arguments()
            elif parameter in _NUMBERS:
                passed.append(context.cast(builder, value, kind, _NUMBERS[parameter]))
            else:
                passed.append(context.make_helper(builder, kind, value).data)
        value = call(builder, name, context.get_value_type(_NUMBERS[returned]), passed)
        return context.cast(builder, value, _NUMBERS[returned], result)

    wanted = [(_NUMBERS | {CARDS: CARDS, OUT: BYTES}).get(parameter) for parameter in parameters]
    return result, [own or wanted[0], *wanted[1:]], generate


def jitted(name: str, own: Any = None) -> Any:
    """A function of `_compiled`, for the overloads to call."""
    teach(function := lambda *arguments: None, *entry(name, own))
    return function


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
