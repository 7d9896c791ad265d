"""Checks the arguments of the batch calls, for the core and the reference alike."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import CountError, OptionError, PokerError, at, type_name
from pulje._cards.notation import read_text
from pulje._orders.holdings import check_sizes, read_board, read_holding
from pulje._orders.specs import ANY_HAND, GameSpec

Rows: TypeAlias = NDArray[Any]
Hands: TypeAlias = NDArray[Any] | Sequence[Any]
Ranks: TypeAlias = NDArray[np.uint16]
RowReader: TypeAlias = Callable[[object], Iterable[int]]

ANY_ROW = ANY_HAND._replace(hole=range(8), board=range(8))


def _packed(hands: Iterable[object], read: RowReader) -> Rows:
    cards = bytearray()
    rows = width = 0
    for hand in hands:
        try:
            cards.extend(read(hand))
            width = width if rows else len(cards)
            if len(cards) != (rows + 1) * width:
                raise CountError(f"{len(cards) - rows * width} cards, but the rows before it have {width}")
        except (PokerError, TypeError):
            with at(f"row {rows}"):
                raise
        rows += 1
    return np.frombuffer(cards, np.uint8).reshape(rows, width) if cards else np.empty((rows, 0), np.uint8)


def as_rows(hands: object, name: str, read: RowReader) -> Rows:
    """An (N, k) array of integers. One that is given is never copied, and its cards are not yet checked."""
    if isinstance(hands, Sequence) and not isinstance(hands, str | bytes | bytearray | memoryview):
        # NumPy would turn a bool among ints into a card, and a very large int into a float.
        return _packed(hands, read)
    if not hasattr(hands, "__array__") and not isinstance(hands, memoryview):
        raise TypeError(f"{name} must be an array or a list of hands, not {type_name(hands)}")
    if hasattr(hands, "mask") and isinstance(hands, np.ma.MaskedArray) and np.ma.is_masked(hands):
        raise TypeError(f"some cards of {name} are masked; give every card")
    array = np.asarray(hands)
    if array.dtype.kind in "OUT" and array.ndim:
        return _packed(array, read)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype.name}")
    if array.ndim != 2:
        raise CountError(f"{name} must have the shape (rows, cards), got {array.shape}")
    return array


def _is_one_board(boards: object) -> bool:
    if isinstance(boards, str) or not isinstance(boards, Sequence | np.ndarray):
        return getattr(boards, "ndim", 1) == 1
    if not len(boards):
        return getattr(boards, "ndim", 1) == 1
    first = boards[0]
    if isinstance(first, str):
        return len(read_text(first).cards) < 2
    return not hasattr(first, "__len__")


def holdings(spec: GameSpec, holes: object, boards: object, read: RowReader) -> tuple[Rows, Rows]:
    """The hole cards and a board for each row. `boards` is one board for all, or a row each."""
    with at(spec.name):
        own = as_rows(holes, "the hands", read)
        if isinstance(boards, np.ndarray) and not boards.ndim:
            boards = boards.item()
        if boards is None or _is_one_board(boards):
            board = np.array(read_board(spec, boards), np.uint8)
            shared = np.broadcast_to(board, (len(own), len(board)))
        else:
            with at("board"):
                shared = as_rows(boards, "the boards", read)
            if len(shared) != len(own):
                raise CountError(f"{len(own):,} hands, but {len(shared):,} boards")
        if own.shape != (0, 0):  # an empty list has no width to check
            with at("row 0" if len(own) else ""):
                check_sizes(spec, own.shape[1], shared.shape[1])
        return own, shared


def two_sides(a: object, b: object, read: RowReader) -> tuple[tuple[Rows, Rows], tuple[Rows, Rows]]:
    with at("first hands"):
        first = holdings(ANY_ROW, a, None, read)
    with at("second hands"):
        second = holdings(ANY_ROW, b, None, read)
    if len(first[0]) != len(second[0]):
        raise CountError(f"cannot compare {len(first[0]):,} hands with {len(second[0]):,}")
    return first, second


def read_row(spec: GameSpec, holes: Rows, boards: Rows, row: int) -> tuple[list[int], list[int]]:
    with at(spec.name), at(f"row {row}"):
        # Without the name, which belongs before the row.
        return read_holding(spec._replace(name=""), holes[row].tolist(), boards[row].tolist())


def read_two_rows(
    first: tuple[Rows, Rows], second: tuple[Rows, Rows], row: int
) -> tuple[list[int], list[int]]:
    with at("first hands"):
        a, _ = read_row(ANY_ROW, *first, row)
    with at("second hands"):
        return a, read_row(ANY_ROW, *second, row)[0]


def output(out: object, rows: int) -> Ranks:
    if out is None:
        return np.empty(rows, np.uint16)
    if not isinstance(out, np.ndarray) or out.dtype != np.uint16:
        kind = f"an array of {out.dtype}" if isinstance(out, np.ndarray) else type_name(out)
        raise TypeError(f"out must be an array of uint16, not {kind}")
    if out.shape != (rows,):
        raise CountError(f"out must have the shape ({rows},), got {out.shape}")
    if not out.flags.writeable:
        raise OptionError("out is read-only")
    return out
