import numpy as np
from numpy.typing import NDArray

from pulje._ranges.vectors import Vector

CHUNKS: dict[int, int]

def count_equities(board: object, against: Vector | None, threads: int | None, /) -> Vector: ...
def count_histograms(
    board: object, bins: int, against: Vector | None, threads: int | None, /
) -> NDArray[np.int32]: ...
