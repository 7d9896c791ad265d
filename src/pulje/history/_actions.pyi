from collections.abc import Iterable
from typing import Final, Self, final

MAX_ACTIONS: int
MAX_PLACES: int

@final
class Actions:
    def __new__(cls, seats: int) -> Self: ...
    seats: Final[int]
    places: Final[int]
    texts: Final[list[str]]
    commentary: Final[dict[int, str]]
    def refine(self, places: int) -> None: ...
    def choose_runs(self, seat: int, times: int) -> None: ...
    def add(
        self, kind: str, seat: int = 0, chips: int = 0, cards: Iterable[int | None] = ..., text: str = ""
    ) -> None: ...
