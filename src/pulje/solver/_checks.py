"""Reads and checks the arguments of the solver's calls."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.arguments import bounded
from pulje._base.errors import CountError, error_context
from pulje._base.limits import COMBINATIONS
from pulje._cards.reading import read_cards
from pulje._ranges.range import Range
from pulje._ranges.vectors import Vector, as_vectors, check_vector, converted, read_vector
from pulje._ranking.arrays import as_rows, index_of, output, run_rows

MAX_INDEXED = 9  # cards
CHUNK_ROWS = 1 << 15  # a few milliseconds, and small temporary arrays
_BLOCK = 256  # vectors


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


def map_deals(
    work: Callable[[NDArray[Any], NDArray[Any]], int],
    deals: object,
    groups: tuple[int, ...],
    dtype: type,
    threads: int | None,
) -> NDArray[Any]:
    """A number for each deal. `work(cards, numbers)` does a chunk, and returns its first bad row or -1."""
    rows = as_rows(deals, "rows", lambda row: read_deal(row, groups), None)
    cells = rows.cells
    if cells.shape != (0, 0):  # an empty list has no width to check
        check_width(cells.shape[-1], sum(groups))
    numbers: NDArray[Any] = np.empty(prod(rows.shape), dtype)

    def chunk(start: int, stop: int) -> int:
        if cells.ndim == 2 or cells.flags.c_contiguous:
            cards = cells.reshape(-1, cells.shape[-1])[start:stop]
        else:  # to reshape this would copy all of it
            cards = cells[np.unravel_index(np.arange(start, stop), rows.shape)]
        bad_row = work(cards.astype(cells.dtype.newbyteorder("="), copy=False), numbers[start:stop])
        return bad_row if bad_row < 0 else start + bad_row

    def explain(row: int) -> None:
        with error_context(f"row {index_of(row, rows.shape)}"):
            read_cards(rows.cards(row))

    run_rows(chunk, len(numbers), CHUNK_ROWS, threads, explain)
    return numbers.reshape(rows.shape)


def read_index(index: object, size: int) -> int:
    return bounded(index, "an index", 0, size - 1)


def in_blocks(pay: Callable[[NDArray[Any]], NDArray[Any]], reach: object, out: object) -> NDArray[Any]:
    """Converts vectors of any type and stride for `pay`. All are checked before anything is written."""
    vectors = as_vectors(reach, "reach")
    dtype = np.float32 if vectors.dtype.kind == "f" and vectors.itemsize <= 4 else np.float64
    result = output(out, vectors.shape, dtype, any_order=True)
    # Indices into `vectors[None]`, which has rows even if there is one vector.
    numbers, shape = np.arange(vectors.size // COMBINATIONS), (1, *vectors.shape[:-1])
    blocks = [np.unravel_index(numbers[start : start + _BLOCK], shape) for start in numbers[::_BLOCK]]
    for rows in blocks:
        block = converted(vectors[None][rows], dtype)
        if not (block.min() >= 0 and block.max() < np.inf):
            for vector, (_, *row) in zip(block, zip(*rows, strict=True), strict=True):
                check_vector(vector, "reach", tuple(row))
    if result is not vectors and np.may_share_memory(vectors, result, max_work=10_000):  # type: ignore[arg-type]
        vectors = vectors.copy()
    for rows in blocks:
        np.asarray(result)[None][rows] = pay(converted(vectors[None][rows], dtype))
    return result
