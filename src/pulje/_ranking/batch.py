"""The batch calls: check the arguments, cut the rows into chunks, and hand those to the core."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import CardError
from pulje._base.threads import check_threads, run_chunks
from pulje._core._compiled import Ranker, card_bytes
from pulje._orders.classes import CLASSES
from pulje._ranking import arrays
from pulje._ranking._compiled import Batch, rank_small
from pulje._ranking.arrays import ANY_ROW, Hands, Holdings, Ranks

# Starting a thread costs about as much as ranking this many rows.
CHUNK = 1 << 18
_ANY_ROW = Ranker(ANY_ROW)


def _batch(ranker: Ranker, holdings: Holdings, low: bool = False) -> Batch:
    own, shared = holdings
    return Batch(ranker, own.cells, shared.cells, low, own.pad, shared.pad)


def _run(
    work: Callable[[int, int], int], rows: int, threads: int | None, reread: Callable[[int], object]
) -> None:
    def check(bad_row: int) -> None:
        if bad_row >= 0:
            reread(bad_row)  # raises, with the cause
            raise CardError(f"row {bad_row}: the cards changed while they were being ranked")

    chunks = max(1, rows // CHUNK)
    run_chunks(lambda i: work(rows * i // chunks, rows * (i + 1) // chunks), chunks, threads, check)


def rank_rows(
    ranker: Ranker, holes: object, boards: object, low: bool, pad: object, out: object, threads: object
) -> Ranks:
    if (small := rank_small(ranker, holes, boards, low, pad, out, threads, CHUNK)) is not None:
        return small
    spec = ranker._spec
    spec.order(low)
    workers = check_threads(threads)
    own, shared = arrays.holdings(spec, holes, boards, card_bytes, arrays.read_pad(pad))
    result = ranks = arrays.output(out, own.shape)
    if not result.size:
        return result
    if out is not None and (
        np.may_share_memory(result, own.cells) or np.may_share_memory(result, shared.cells)
    ):
        ranks = np.empty(own.shape, np.uint16)  # or early ranks would overwrite later cards
    batch = _batch(ranker, (own, shared), low)
    _run(
        lambda start, stop: batch.rank(ranks, start, stop),
        ranks.size,
        workers,
        lambda row: arrays.read_row(spec, own, shared, row),
    )
    if ranks is not result:
        result[...] = ranks
    return result


def rank_many(
    hands: Hands,
    board: object = None,
    *,
    pad: int | None = None,
    out: Ranks | None = None,
    threads: int | None = None,
) -> Ranks:
    """The rank of each row of an (..., k) array. With `board` and less any `pad`, a row makes 5 to 7 cards.

    Raises `CardError` or `CountError` for the first bad row or a shape, and `OptionError` for a setting.
    """
    return rank_rows(_ANY_ROW, hands, board, False, pad, out, threads)


def compare_many(
    a: Hands, b: Hands, *, pad: int | None = None, threads: int | None = None
) -> NDArray[np.int8]:
    """Row by row: 1 where the hand in `a` wins, -1 where the one in `b` does, and 0 for a tie.

    Raises as `rank_many` does.
    """
    workers = check_threads(threads)
    first, second = arrays.two_sides(a, b, card_bytes, arrays.read_pad(pad))
    results = np.empty(first[0].shape, np.int8)
    if results.size:
        mine, theirs = _batch(_ANY_ROW, first), _batch(_ANY_ROW, second)
        _run(
            lambda start, stop: mine.compare(theirs, results, start, stop),
            results.size,
            workers,
            lambda row: arrays.read_two_rows(first, second, row),
        )
    return results


@cache
def _category_by_rank() -> NDArray[np.uint8]:
    return np.array([0, *(category for category, _ in CLASSES["standard"]())], np.uint8)


def category_many(ranks: Any) -> NDArray[np.uint8]:
    """The `Category` of each rank of the standard order. Raises `OptionError` for one outside 1 to 7462."""
    array = arrays.read_ranks(ranks)
    categories = np.empty(array.shape, np.uint8)
    if array.size <= CHUNK:
        return _category_by_rank().take(array.astype(np.intp, copy=False), out=categories)
    # In pieces, since an index is eight bytes.
    options: Any = {
        "op_flags": [["readonly"], ["writeonly"]],
        "op_dtypes": [np.intp, None],
        "casting": "unsafe",
    }
    with np.nditer([array, categories], ["external_loop", "buffered"], **options) as pieces:
        for indices, results in pieces:
            _category_by_rank().take(indices, out=results)
    return categories
