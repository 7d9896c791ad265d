from typing import Final, Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from pulje._play.arguments import Share
from pulje._play.play import Play
from pulje._play.rules import Rules

@disjoint_base
class Hall:
    rules: Final[Rules]
    raises: Final[tuple[Share, ...]]
    layout: Final[dict[str, slice]]
    count: Final[int]
    seats: Final[int]
    def __new__(cls, rules: Rules, stacks: NDArray[np.int64], raises: object, streams: bytes) -> Self: ...
    def stacks_at(self, table: int) -> tuple[int, ...]: ...
    def play(self, table: int) -> Play: ...
    def save(self) -> tuple[bytes, bytes, bytes, list[bytes]]: ...
    def load(self, decks: bytes, decisions: list[bytes]) -> None: ...
