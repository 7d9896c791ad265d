"""`Indexer` as a public value, and its batches. The calls for one deal are compiled, in `_numbering`."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pulje._base.errors import PokerError, error_context
from pulje._base.threads import check_threads, run_chunks
from pulje._ranking.arrays import Hands, index_of
from pulje.solver._arguments import read_deals, read_index, read_indices
from pulje.solver._compiled import Numbering

_BLOCK = 1 << 16  # rows: a few milliseconds


def _in_blocks(
    work: Callable[[slice], int], rows: int, threads: object, refuse: Callable[[int], None]
) -> None:
    """`work` says how many of a block's rows were good, and `refuse` raises for the first that was not."""

    def first_bad(chunk: int) -> int | None:
        start, stop = chunk * _BLOCK, min((chunk + 1) * _BLOCK, rows)
        end = start + work(slice(start, stop))
        return end if end < stop else None

    def merge(row: int | None) -> None:
        if row is not None:
            refuse(row)

    run_chunks(first_bad, -(-rows // _BLOCK), check_threads(threads), merge)


class Indexer(Numbering):
    """Numbers the classes of deals from 0, without gaps: `Indexer(2, 3)` is for a hand and a flop.

    The arguments are the sizes of the groups, of nine cards in all at most. Two deals are of one class
    if they differ only in the order within a group, and in the names of the suits. The numbers are the
    same in every release.

    Raises `CountError`.
    """

    __module__ = "pulje.solver"
    __slots__ = ("__weakref__",)

    def index_many(self, rows: Hands, *, threads: int | None = None) -> NDArray[np.uint64]:
        """`index` of each deal along the last axis. Raises `CardError`, `CountError` or `OptionError`."""
        deals = read_deals(rows, self._groups)
        indices = np.empty(deals.shape, np.uint64)
        flat, native = indices.reshape(-1), deals.cells.dtype.newbyteorder("=")

        def work(block: slice) -> int:
            cards = deals.rows(block.start, block.stop).astype(native, copy=False)
            return self._index_block(cards, flat[block])

        _in_blocks(work, len(flat), threads, deals.refuse)
        return indices

    def cards_many(self, indices: ArrayLike, *, threads: int | None = None) -> NDArray[np.uint8]:
        """`cards` of each index, along a new last axis. Raises `OptionError`."""
        return self._each(self._cards_block, indices, (sum(self._groups),), np.uint8, threads)

    def count_many(self, indices: ArrayLike, *, threads: int | None = None) -> NDArray[np.uint64]:
        """`count` of each index. Raises `OptionError`."""
        return self._each(self._count_block, indices, (), np.uint64, threads)

    def _each(
        self,
        work: Callable[[Any, Any], int],
        indices: object,
        item: tuple[int, ...],
        dtype: type,
        threads: object,
    ) -> NDArray[Any]:
        given = read_indices(indices, self.size)
        flat = given.reshape(-1)
        results: NDArray[Any] = np.empty((len(flat), *item), dtype)

        def refuse(number: int) -> None:
            with error_context(f"item {index_of(number, given.shape or (1,))}"):
                read_index(flat[number], self.size)
                raise PokerError("the index changed while it was being read")

        # A copy, which no other thread can change after its check. A negative index becomes a huge one.
        _in_blocks(
            lambda block: work(flat[block].astype(np.uint64), results[block]), len(flat), threads, refuse
        )
        return results.reshape(given.shape + item)

    def __eq__(self, other: object) -> bool:
        return self._groups == other._groups if isinstance(other, Indexer) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._groups)

    def __repr__(self) -> str:
        return f"Indexer({', '.join(map(str, self._groups))})"

    def __reduce__(self) -> tuple[type[Self], tuple[int, ...]]:
        return type(self), self._groups
