"""Checks the arguments of the batch calls, for the core and the reference alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pulje._base.arguments import integer, is_integer
from pulje._base.errors import (
    CardError,
    CountError,
    OptionError,
    PokerError,
    error_context,
    short_repr,
    type_name,
)
from pulje._base.limits import MAX_PADDED
from pulje._base.threads import run_chunks
from pulje._cards.notation import read_text
from pulje._cards.reading import reusable
from pulje._orders.holdings import check_sizes, read_board, read_holding
from pulje._orders.ranks import AnyRank, Rank
from pulje._orders.specs import ANY_HAND, GameSpec

Hands: TypeAlias = NDArray[Any] | Sequence[Any]
Ranks: TypeAlias = NDArray[np.uint16]
RowReader: TypeAlias = Callable[[object], Iterable[int]]

ANY_ROW = ANY_HAND._replace(hole=range(8), board=range(8))
_OWN_PAD = 255  # in the arrays that are made from lists


class CardRows(NamedTuple):
    """An (..., k) array of integers, whose cards are not yet checked."""

    cells: NDArray[Any]
    pad: int | None

    @property
    def shape(self) -> tuple[int, ...]:
        return self.cells.shape[:-1]

    def broadcast(self, shape: tuple[int, ...]) -> "CardRows":
        if shape == self.shape:
            return self
        return CardRows(np.broadcast_to(self.cells, (*shape, self.cells.shape[-1])), self.pad)

    def cards(self, row: int) -> list[int]:
        return [cell for cell in self.cells[np.unravel_index(row, self.shape)].tolist() if cell != self.pad]


Holdings: TypeAlias = tuple[CardRows, CardRows]  # the hole cards, and a board for each


def index_of(number: int, shape: tuple[int, ...]) -> int | tuple[int, ...]:
    return number if len(shape) == 1 else tuple(map(int, np.unravel_index(number, shape)))


def has_masked(array: object) -> bool:
    """It looks for the attribute first, as `np.ma` is slow to load."""
    return hasattr(array, "mask") and isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array)


def check_unmasked(array: object, name: str, fix: str) -> None:
    if has_masked(array):
        raise TypeError(f"some of {name} are masked; {fix}")


def integers(values: Any, name: str, if_masked: str) -> NDArray[Any]:
    """An array of integers, never a copy of one. A list gives int64, or objects if a number is too large."""
    if _is_list(values):  # NumPy would turn a bool among ints into 1, and a very large int into a float
        items = np.array(values, object)
        for place, item in enumerate(items.flat if set(map(type, items.flat)) - {int} else ()):
            if not is_integer(item):
                raise TypeError(
                    f"{name}[{index_of(place, items.shape)}] must be an integer, not {type_name(item)}"
                )
        try:
            return items.astype(np.int64)
        except OverflowError:
            return items
    if not hasattr(values, "__array__") and not isinstance(values, memoryview):
        raise TypeError(f"{name} must be an array or a list, not {type_name(values)}")
    check_unmasked(values, name, if_masked)
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype.name}")
    return array


def run_rows(
    work: Callable[[int, int], int],
    rows: int,
    chunk: int,
    threads: int | None,
    explain: Callable[[int], object],
) -> None:
    """Calls `work(start, stop)` on ranges of `chunk` to `2 * chunk` rows. It returns a bad row, or -1.

    `explain` reads the first bad row again, and raises the error that names its cause.
    """

    def check(bad_row: int) -> None:
        if bad_row >= 0:
            explain(bad_row)
            raise CardError(f"row {bad_row}: the cards changed while they were being read")

    chunks = rows and max(1, rows // chunk)
    run_chunks(lambda i: work(rows * i // chunks, rows * (i + 1) // chunks), chunks, threads, check)


def read_pad(pad: object) -> int | None:
    if pad is not None and 0 <= integer(pad, "pad") < 52:
        raise OptionError(f"pad must not be a card, got {pad}; -1 is the usual one")
    return None if pad is None else integer(pad, "pad")


def _unpadded(cards: object, pad: int | None) -> object:
    if pad is None or cards is None or isinstance(cards, str):
        return cards
    return [card for card in reusable(cards) if not (is_integer(card) and card == pad)]


def _read_lists(
    hands: Iterable[object], shape: tuple[int, ...], read: RowReader, pad: int | None
) -> CardRows:
    cards = bytearray()
    rows, width = 0, 0 if pad is None else MAX_PADDED
    widest = 0
    for hand in hands:
        try:
            cards.extend(read(_unpadded(hand, pad)))
            size = len(cards) - rows * width
            width, widest = width if rows or pad is not None else size, max(widest, size)
            if pad is None and size != width:
                raise CountError(f"{size} cards, but the rows before it have {width}; for that, give pad=-1")
            if size > width:
                raise CountError(f"a row has {MAX_PADDED} cells at most, got {size}")
            cards.extend([_OWN_PAD] * (width - size))
        except (PokerError, TypeError):
            with error_context(f"row {index_of(rows, shape)}"):
                raise
        rows += 1
    cells = np.frombuffer(cards, np.uint8).reshape(rows, width)[:, :widest]
    return CardRows(cells.reshape(*shape, widest) if shape[1:] else cells, None if pad is None else _OWN_PAD)


def _is_list(items: object) -> bool:
    return isinstance(items, Sequence) and not isinstance(items, str | bytes | bytearray | memoryview)


def _shape_of(hands: Any) -> tuple[int, ...]:
    """The shape of nested lists, without the hands' own length."""
    shape = [len(hands)]
    while shape[-1] and len(shape) < 32 and _holds_rows(hands := hands[0]):
        shape.append(len(hands))
    return tuple(shape)


def _holds_rows(items: Any) -> bool:
    if isinstance(items, np.ndarray):
        return items.ndim > 1
    return type(items) in (list, tuple) and len(items) > 0 and (_is_list(items[0]) or np.ndim(items[0]) > 0)


def _each_hand(hands: Any, shape: tuple[int, ...]) -> Iterator[object]:
    for inner in hands:
        if not hasattr(inner, "__len__") or len(inner) != shape[1]:
            raise CountError(f"the lists must be equally long, as in an array of the shape {shape}")
        yield from _each_hand(inner, shape[1:]) if shape[2:] else inner


def as_rows(hands: Any, name: str, read: RowReader, pad: int | None) -> CardRows:
    """An array that is given is never copied."""
    if _is_list(hands):  # NumPy would turn a bool among ints into a card, and a very large int into a float
        shape = _shape_of(hands)
        return _read_lists(_each_hand(hands, shape) if shape[1:] else hands, shape, read, pad)
    if not hasattr(hands, "__array__") and not isinstance(hands, memoryview):
        raise TypeError(f"{name} must be an array or a list of hands, not {type_name(hands)}")
    check_unmasked(hands, f"the cards of {name}", "fill them with -1, and give pad=-1")
    array = np.asarray(hands)
    if array.dtype.kind in "OUT" and array.ndim:
        shape = array.shape[:-1] or array.shape
        return _read_lists(
            array.reshape(prod(shape), array.shape[-1]) if shape[1:] else array, shape, read, pad
        )
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype.name}")
    if array.ndim < 2:
        raise CountError(f"{name} must have the shape (rows, cards) or (..., rows, cards), got {array.shape}")
    if pad is not None and array.shape[-1] > MAX_PADDED:
        raise CountError(f"a row of {name} has {MAX_PADDED} cells at most, got {array.shape[-1]}")
    return CardRows(array, pad)


def _is_one_board(boards: object) -> bool:
    if isinstance(boards, str) or not isinstance(boards, Sequence | np.ndarray) or not len(boards):
        return getattr(boards, "ndim", 1) == 1
    first = boards[0]
    if isinstance(first, str):
        return len(read_text(first).cards) == 1
    return not hasattr(first, "__len__")


def _common_shape(one: CardRows, other: CardRows, fault: str) -> tuple[int, ...]:
    """Broadcasts as NumPy does, but adds no dimension, since one could be meant at either end."""
    pairs = list(zip(one.shape, other.shape, strict=False))
    if len(one.shape) != len(other.shape) or any(a != b and 1 not in (a, b) for a, b in pairs):
        sizes = (" x ".join(f"{length:,}" for length in rows.shape) for rows in (one, other))
        raise CountError(fault.format(*sizes))
    return tuple(b if a == 1 else a for a, b in pairs)


def holdings(spec: GameSpec, holes: object, boards: object, read: RowReader, pad: int | None) -> Holdings:
    """`boards` is one board for all, or a row each."""
    with error_context(spec.name):
        own = as_rows(holes, "the hands", read, pad)
        if isinstance(boards, np.ndarray) and not boards.ndim:
            boards = boards.item()
        if boards is None or _is_one_board(boards):
            shape = own.shape
            with error_context("board"):
                boards = _unpadded(boards, pad)
            shared = CardRows(np.array(read_board(spec, boards), np.uint8), None)
        else:
            with error_context("board"):
                shared = as_rows(boards, "the boards", read, pad)
            shape = _common_shape(own, shared, "{} hands, but {} boards")
        is_empty_list = own.cells.shape == (0, 0)  # it has no width to check
        if pad is None and not is_empty_list:
            with error_context(f"row {index_of(0, shape)}" if prod(shape) else ""):
                check_sizes(spec, own.cells.shape[-1], shared.cells.shape[-1])
        elif shared.cells.shape[-1] > MAX_PADDED:
            check_sizes(spec, 0, shared.cells.shape[-1])
        return own.broadcast(shape), shared.broadcast(shape)


def two_sides(a: object, b: object, read: RowReader, pad: int | None) -> tuple[Holdings, Holdings]:
    with error_context("first hands"):
        first = holdings(ANY_ROW, a, None, read, pad)
    with error_context("second hands"):
        second = holdings(ANY_ROW, b, None, read, pad)
    shape = _common_shape(first[0], second[0], "cannot compare {} hands with {}")
    first, second = ((own.broadcast(shape), board.broadcast(shape)) for own, board in (first, second))
    return first, second


def read_row(spec: GameSpec, holes: CardRows, boards: CardRows, row: int) -> tuple[list[int], list[int]]:
    with error_context(spec.name), error_context(f"row {index_of(row, holes.shape)}"):
        hole, board = holes.cards(row), boards.cards(row)
        check_sizes(spec, len(hole), len(board))
        return read_holding(spec._replace(name=""), hole, board)  # the name belongs before the row


def read_two_rows(first: Holdings, second: Holdings, row: int) -> tuple[list[int], list[int]]:
    with error_context("first hands"):
        a, _ = read_row(ANY_ROW, *first, row)
    with error_context("second hands"):
        return a, read_row(ANY_ROW, *second, row)[0]


def output(
    out: object, shape: tuple[int, ...], dtype: type = np.uint16, *, any_order: bool = False
) -> NDArray[Any]:
    """The caller's `out`, checked, or a new array. `any_order` allows either byte order."""
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or (out.dtype.newbyteorder("=") if any_order else out.dtype) != dtype:
        kind = f"an array of {out.dtype}" if isinstance(out, np.ndarray) else type_name(out)
        raise TypeError(f"out must be an array of {np.dtype(dtype)}, not {kind}")
    return fitting(out, shape)


def fitting(out: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    if out.shape != shape:
        raise CountError(f"out must have the shape {shape}, got {out.shape}")
    if not out.flags.writeable:
        raise OptionError("out is read-only")
    return out


def read_ranks(ranks: Any) -> NDArray[Any]:
    """An array of the standard order's ranks."""
    check_unmasked(ranks, "the ranks", "give only those that are there")
    is_array = hasattr(ranks, "dtype")
    for rank in () if is_array else np.array(ranks, object).flat if _is_list(ranks) else [ranks]:
        if not is_integer(rank) or (isinstance(rank, AnyRank) and not isinstance(rank, Rank)):
            raise TypeError(f"ranks must be integers of the standard order, not {type_name(rank)}")
    array: NDArray[Any] = np.asarray(ranks, None if is_array else object)
    if is_array and array.dtype.kind not in "iu":
        raise TypeError(f"ranks must hold integers, not {array.dtype.name}")
    if array.size and not 1 <= array.min() <= array.max() <= Rank._count:
        first = int(np.argmax((array < 1) | (array > Rank._count)))
        with error_context(f"entry {index_of(first, array.shape)}" if array.ndim else ""):
            raise OptionError(f"a rank is 1 to {Rank._count:,}, got {short_repr(int(array.flat[first]))}")
    return array.astype(np.uint16) if array.dtype == object else array
