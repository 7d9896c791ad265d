"""The rank, the equity and the spread of equities of every hand on a board."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pulje._base.arguments import bounded
from pulje._base.threads import check_threads
from pulje._cards.reading import Cards
from pulje._ranges.range import Range
from pulje.solver._arguments import MAX_BINS, read_against
from pulje.solver._compiled import count_equities, count_histograms, ranks_on

Against: TypeAlias = Range | str | ArrayLike | None


def ranks(board: Cards) -> NDArray[np.uint16]:
    """Each hand's rank on a board of 3 to 5 cards, and 0 where it shares a card with the board.

    Raises `CardError` or `CountError`.
    """
    return ranks_on(board)


def equities(
    board: Cards | None, against: Against = None, *, threads: int | None = None
) -> NDArray[np.float64]:
    """Each hand's exact equity on 0, 3, 4 or 5 cards, against a range, its text or a vector.

    None is any hand. The equity is NaN for a hand that the board blocks, or that has no opponent left.

    Raises `CardError`, `CountError`, `RangeError` or `OptionError`.
    """
    return count_equities(board, read_against(against), check_threads(threads))


def histograms(
    board: Cards, bins: int = 50, against: Against = None, *, threads: int | None = None
) -> NDArray[np.int32]:
    """For each hand on 3 to 5 cards, how many runouts give it a river equity in each of `bins` equal parts.

    The last bin also has an equity of 1. A runout that leaves no opponent is not counted.

    Raises `CardError`, `CountError`, `RangeError` or `OptionError`.
    """
    bins = bounded(bins, "bins", 1, MAX_BINS)
    return count_histograms(board, bins, read_against(against), check_threads(threads))
