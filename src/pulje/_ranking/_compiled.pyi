from sys import byteorder as byteorder
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from pulje._base.threads import MAX_THREADS as MAX_THREADS
from pulje._core._compiled import Ranker

@final
class RowRanker:
    def __new__(
        cls,
        ranker: Ranker,
        holes: NDArray[Any],
        boards: NDArray[Any],
        result: str,
        hole_pad: int | None,
        board_pad: int | None,
    ) -> Self: ...
    def rank(self, out: NDArray[np.uint16], start: int, stop: int, /) -> int: ...
    def compare(self, other: RowRanker, out: NDArray[np.int8], start: int, stop: int, /) -> int: ...

def rank_small(
    ranker: Ranker,
    holes: object,
    boards: object,
    low: bool,
    pad: object,
    ranks: object,
    threads: object,
    most: int,
    /,
) -> NDArray[np.uint16] | None: ...
