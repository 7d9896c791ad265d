"""`made` and `draws` for arrays of hands."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import CardError
from pulje._base.threads import check_threads, run_chunks
from pulje._core._compiled import card_bytes, classify_rows
from pulje._orders.made import HOLDEM
from pulje._ranking import arrays
from pulje._ranking.arrays import Hands, Rows

CHUNK = 1 << 16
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
