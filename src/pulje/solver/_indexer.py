"""`Indexer` as a public value, and its batches. The calls for one deal are compiled, in `_numbering`."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pulje._base.errors import error_context
from pulje._base.threads import check_threads
from pulje._ranking.arrays import Hands, index_of, integers, run_rows
from pulje.solver._checks import CHUNK_ROWS, map_deals, read_index
from pulje.solver._compiled import Numbering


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
        return map_deals(self._index_block, rows, self._groups, np.uint64, check_threads(threads))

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
        if isinstance(indices, np.ndarray) and indices.dtype == object:
            indices = indices.tolist()
        given = integers(indices, "indices", "give every index")
        flat = given.reshape(-1)
        results: NDArray[Any] = np.empty((len(flat), *item), dtype)

        def chunk(start: int, stop: int) -> int:
            # A copy, which no other thread can change after its check. A negative index becomes a huge one.
            block = flat[start:stop]
            if block.dtype == object:  # some index is too large for any integer type
                block = block.clip(-1, self.size).astype(np.int64)
            bad_row = work(block.astype(np.uint64), results[start:stop])
            return bad_row if bad_row < 0 else start + bad_row

        def explain(number: int) -> None:
            with error_context(f"item {index_of(number, given.shape or (1,))}"):
                read_index(flat[number], self.size)

        run_rows(chunk, len(flat), CHUNK_ROWS, check_threads(threads), explain)
        return results.reshape(given.shape + item)

    def __eq__(self, other: object) -> bool:
        return self._groups == other._groups if isinstance(other, Indexer) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._groups)

    def __repr__(self) -> str:
        return f"Indexer({', '.join(map(str, self._groups))})"

    def __reduce__(self) -> tuple[type[Self], tuple[int, ...]]:
        return type(self), self._groups
