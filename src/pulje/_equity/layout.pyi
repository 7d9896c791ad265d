from collections.abc import Iterable
from typing import Final, Self, final

from pulje._core.ranker import Ranker

@final
class Layout:
    def __new__(
        cls,
        ranker: Ranker,
        hole_size: int,
        players: Iterable[list[int] | dict[int, float] | bytes],
        board: Iterable[int],
        dead: Iterable[int],
        tracked: int,
    ) -> Self: ...
    weight_exponent: Final[int]
    ranges: Final[int]
    known: Final[bool]
    weighted: Final[bool]
    def stop(self) -> None: ...
