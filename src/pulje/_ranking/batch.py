"""The batch calls: check the arguments, cut the rows into chunks, and hand those to the core."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import CardError
from pulje._base.threads import check_threads, run_chunks
from pulje._core._compiled import Ranker, card_bytes, classify_rows
from pulje._orders.classes import CLASSES
from pulje._orders.made import HOLDEM
from pulje._ranking import arrays
from pulje._ranking._compiled import Batch, rank_small
from pulje._ranking.arrays import ANY_ROW, Hands, Holdings, Ranks, Rows

# Starting a thread costs about as much as ranking this many rows.
CHUNK = 1 << 18
_ANY_ROW = Ranker(ANY_ROW)


def _batch(ranker: Ranker, holdings: Holdings, low: bool = False) -> Batch:
    own, shared = holdings
    return Batch(ranker, own.cells, shared.cells, low, own.pad, shared.pad)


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
    arrays.run_rows(
        lambda start, stop: batch.rank(ranks, start, stop),
        ranks.size,
        CHUNK,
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
        arrays.run_rows(
            lambda start, stop: mine.compare(theirs, results, start, stop),
            results.size,
            CHUNK,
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


_NO_CARD, _PAD = 52, 255


def _bytes_of(rows: Rows, start: int, stop: int) -> NDArray[np.uint8]:
    whole = len(rows.shape) == 1
    cells = (
        rows.cells[start:stop] if whole else rows.cells[np.unravel_index(np.arange(start, stop), rows.shape)]
    )
    cards: NDArray[np.uint8] = np.minimum(cells.astype(np.uint64), _NO_CARD).astype(np.uint8, order="C")
    if rows.pad is not None:
        cards[cells == rows.pad] = _PAD
    return cards


def _classify(holes: object, boards: object, pad: object, threads: object, *, drawing: bool) -> NDArray[Any]:
    workers = check_threads(threads)
    own, shared = arrays.holdings(HOLDEM, holes, boards, card_bytes, arrays.read_pad(pad))
    classes = np.empty(own.shape, np.uint16)

    def work(chunk: int) -> int:
        start, stop = chunk * CHUNK, min((chunk + 1) * CHUNK, classes.size)
        cards = _bytes_of(own, start, stop), _bytes_of(shared, start, stop)
        bad_row = classify_rows(*cards, drawing, classes.reshape(-1)[start:stop])
        return bad_row if bad_row < 0 else start + bad_row

    def check(bad_row: int) -> None:
        if bad_row >= 0:
            arrays.read_row(HOLDEM, own, shared, bad_row)  # raises, with the cause
            raise CardError(f"row {bad_row}: the cards changed while they were being read")

    run_chunks(work, -(-classes.size // CHUNK), workers, check)
    return classes


def made_many(
    holes: Hands, boards: object, *, pad: int | None = None, threads: int | None = None
) -> NDArray[np.uint8]:
    """The `Made` of each row of `holes`. `boards` has a row for each, or is one board for all.

    Raises as `rank_many` does.
    """
    return _classify(holes, boards, pad, threads, drawing=False).astype(np.uint8)


def draws_many(
    holes: Hands, boards: object, *, pad: int | None = None, threads: int | None = None
) -> NDArray[np.uint16]:
    """The `Draw` flags of each row of `holes`. `boards` has a row for each, or is one board for all.

    Raises as `rank_many` does.
    """
    return _classify(holes, boards, pad, threads, drawing=True)
