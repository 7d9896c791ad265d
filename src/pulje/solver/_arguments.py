"""Reads and checks the arguments of the solver's calls, for the core and the reference alike."""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pulje._base.arguments import bounded
from pulje._base.errors import CountError, PokerError, error_context, type_name
from pulje._cards.reading import read_cards
from pulje._ranges.range import Range
from pulje._ranges.vectors import Vector, read_vector
from pulje._ranking.arrays import as_rows, fitting, has_masked, index_of

MAX_BINS = 10_000
MAX_INDEXED = 9  # cards


def check_board(cards: int, *, preflop: bool) -> None:
    if not (3 <= cards <= 5 or (preflop and not cards)):
        raise CountError(f"the board must have {'0, ' * preflop}3, 4 or 5 cards, got {cards}")


def read_against(against: object) -> Vector | None:
    """None is any hand."""
    if isinstance(against, str):
        if against.strip().lower() == "random":
            return None
        with error_context("against"):
            against = Range(against)
    if isinstance(against, Range):
        return against.to_array()
    return None if against is None else read_vector(against, "against")


def read_out(out: object, shape: tuple[int, ...], dtype: type) -> NDArray[Any]:
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype.newbyteorder("=") != dtype:
        kind = f"an array of {out.dtype}" if isinstance(out, np.ndarray) else type_name(out)
        raise TypeError(f"out must be an array of {np.dtype(dtype)}, to go with reach, not {kind}")
    return fitting(out, shape)


def read_groups(groups: Sequence[object]) -> tuple[int, ...]:
    sizes = tuple(bounded(size, "a group's size", 1, MAX_INDEXED, CountError) for size in groups)
    if not 1 <= sum(sizes) <= MAX_INDEXED:
        raise CountError(f"an indexer takes 1 to {MAX_INDEXED} cards in all, got {sum(sizes)}")
    return sizes


def read_deal(cards: object, groups: tuple[int, ...]) -> list[int]:
    """The cards of each group, one group after another."""
    if len(groups) > 1 and isinstance(cards, set | frozenset):
        raise TypeError("cards must be in the order of their groups, and a set has no order")
    deal = read_cards(cards)
    check_width(len(deal), sum(groups))
    return deal


def check_width(cards: int, expected: int) -> None:
    if cards != expected:
        raise CountError(f"expected {expected} card{'s' * (expected > 1)}, got {cards}")


class Deals(NamedTuple):
    """An (..., cards) array, whose cards are not yet checked."""

    cells: NDArray[Any]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.cells.shape[:-1]

    def rows(self, start: int, stop: int) -> NDArray[Any]:
        if self.cells.ndim == 2 or self.cells.flags.c_contiguous:
            return self.cells.reshape(-1, self.cells.shape[-1])[start:stop]
        # To reshape this would copy all of it.
        return self.cells[np.unravel_index(np.arange(start, min(stop, prod(self.shape))), self.shape)]

    def refuse(self, row: int) -> None:
        with error_context(f"row {index_of(row, self.shape)}"):
            read_cards(self.rows(row, row + 1)[0].tolist())
            raise PokerError("the cards changed while they were being read")


def read_deals(rows: object, groups: tuple[int, ...]) -> Deals:
    cells, _ = as_rows(rows, "rows", lambda row: read_deal(row, groups), None)
    if cells.shape != (0, 0):  # an empty list has no width to check
        check_width(cells.shape[-1], sum(groups))
    return Deals(cells)


def read_index(index: object, size: int) -> int:
    return bounded(index, "an index", 0, size - 1)


def read_indices(indices: object, size: int) -> NDArray[Any]:
    """An array of integers. The values of one that is given are not yet checked."""
    if isinstance(indices, list | tuple | range):
        # NumPy would turn a bool among ints into an index, and a very large int into a float.
        indices = np.array(indices, object)
    if not hasattr(indices, "__array__"):
        raise TypeError(f"indices must be an array or a list of integers, not {type_name(indices)}")
    if has_masked(indices):
        raise TypeError("some of the indices are masked; give every index")
    array = np.asarray(indices)
    if array.dtype.kind == "O":
        for number, index in enumerate(array.flat):
            if type(index) is not int or not 0 <= index < size:
                with error_context(f"item {index_of(number, array.shape or (1,))}"):
                    read_index(index, size)
        return array.astype(np.uint64)
    if array.dtype.kind not in "iu":
        raise TypeError(f"indices must be integers, not {array.dtype.name}")
    return array
