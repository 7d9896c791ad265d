"""The batch calls: check the arguments, cut the rows into chunks, and hand those to the core."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.threads import check_threads
from pulje._core._compiled import Ranker, card_bytes
from pulje._orders.classes import CLASSES
from pulje._orders.made import HOLDEM
from pulje._ranking import arrays
from pulje._ranking._compiled import RowRanker, rank_small
from pulje._ranking.arrays import ANY_ROW, Hands, Holdings, Ranks

# Starting a thread costs about as much as ranking this many rows.
CHUNK = 1 << 18
_ANY_ROW, _HOLDEM = Ranker(ANY_ROW), Ranker(HOLDEM)


def _batch(ranker: Ranker, holdings: Holdings, result: str = "high") -> RowRanker:
    own, shared = holdings
    return RowRanker(ranker, own.cells, shared.cells, result, own.pad, shared.pad)


def rank_rows(
    ranker: Ranker, holes: object, boards: object, low: bool, pad: object, out: object, threads: object
) -> Ranks:
    if (small := rank_small(ranker, holes, boards, low, pad, out, threads, CHUNK)) is not None:
        return small
    ranker._spec.order(low)
    return _fill(ranker, holes, boards, "low" if low else "high", pad, out, threads)


def _fill(
    ranker: Ranker, holes: object, boards: object, kind: str, pad: object, out: object, threads: object
) -> NDArray[np.uint16]:
    """A result for each row. `kind` is as in `RowRanker`."""
    spec, workers = ranker._spec, check_threads(threads)
    own, shared = arrays.holdings(spec, holes, boards, card_bytes, arrays.read_pad(pad))
    result = ranks = arrays.output(out, own.shape)
    if not result.size:
        return result
    if out is not None and (
        np.may_share_memory(result, own.cells) or np.may_share_memory(result, shared.cells)
    ):
        ranks = np.empty(own.shape, np.uint16)  # or early ranks would overwrite later cards
    batch = _batch(ranker, (own, shared), kind)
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
    small = rank_small(_ANY_ROW, hands, board, False, pad, out, threads, CHUNK)
    return _fill(_ANY_ROW, hands, board, "high", pad, out, threads) if small is None else small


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
    return np.asarray(_category_by_rank()[arrays.read_ranks(ranks)])


def made_many(
    holes: Hands, boards: object, *, pad: int | None = None, threads: int | None = None
) -> NDArray[np.uint8]:
    """The `Made` of each row of `holes`. `boards` has a row for each, or is one board for all.

    Raises as `rank_many` does.
    """
    return _fill(_HOLDEM, holes, boards, "made", pad, None, threads).astype(np.uint8)


def draws_many(
    holes: Hands, boards: object, *, pad: int | None = None, threads: int | None = None
) -> NDArray[np.uint16]:
    """The `Draw` flags of each row of `holes`. `boards` has a row for each, or is one board for all.

    Raises as `rank_many` does.
    """
    return _fill(_HOLDEM, holes, boards, "draws", pad, None, threads)
