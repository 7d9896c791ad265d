"""The batch calls: check the arguments, cut the rows into chunks, and hand those to the core."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import CardError
from pulje._base.threads import check_threads, run_chunks
from pulje._core.batch import Batch
from pulje._core.hands import card_bytes
from pulje._core.ranker import Ranker
from pulje._ranking import arrays
from pulje._ranking.arrays import ANY_ROW, Hands, Ranks

# Starting a thread costs about as much as ranking this many rows.
CHUNK = 1 << 18
_ANY_ROW = Ranker(ANY_ROW)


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
    ranker: Ranker, holes: object, boards: object, out: object, threads: object, *, low: bool = False
) -> Ranks:
    spec = ranker._spec
    spec.order(low)
    workers = check_threads(threads)
    own, shared = arrays.holdings(spec, holes, boards, card_bytes)
    result = ranks = arrays.output(out, len(own))
    if not len(own):
        return result
    if out is not None and (np.may_share_memory(result, own) or np.may_share_memory(result, shared)):
        ranks = np.empty(len(own), np.uint16)  # or early ranks would overwrite later cards
    batch = Batch(ranker, own, shared, low)
    _run(
        lambda start, stop: batch.rank(ranks, start, stop),
        len(own),
        workers,
        lambda row: arrays.read_row(spec, own, shared, row),
    )
    if ranks is not result:
        result[...] = ranks
    return result


def rank_many(
    hands: Hands, board: object = None, *, out: Ranks | None = None, threads: int | None = None
) -> Ranks:
    """The rank of each row of an (N, k) array of cards. With `board`, a row makes 5 to 7 cards.

    Raises `CardError` for the first bad row, `CountError` for a shape, and `OptionError` for a setting.
    """
    return rank_rows(_ANY_ROW, hands, board, out, threads)


def compare_many(a: Hands, b: Hands, *, threads: int | None = None) -> NDArray[np.int8]:
    """Row by row: 1 where the hand in `a` wins, -1 where the one in `b` does, and 0 for a tie.

    Raises `CardError` for the first bad row, `CountError` for a shape, and `OptionError` for a setting.
    """
    workers = check_threads(threads)
    first, second = arrays.two_sides(a, b, card_bytes)
    results = np.empty(len(first[0]), np.int8)
    if len(results):
        mine, theirs = Batch(_ANY_ROW, *first, False), Batch(_ANY_ROW, *second, False)
        _run(
            lambda start, stop: mine.compare(theirs, results, start, stop),
            len(results),
            workers,
            lambda row: arrays.read_two_rows(first, second, row),
        )
    return results
