from collections.abc import Sequence
from typing import Self, final

from pulje._cards import NAMES as NAMES
from pulje._play.results import Event
from pulje._play.rules import Rules
from pulje._play.state import TableState

MAX_PLACES: int
MAX_ACTIONS: int
FIRST_PLAY_FORMAT: int

@final
class Script:
    def __new__(cls, texts: Sequence[object], seats: int) -> Self: ...
    @property
    def texts(self) -> tuple[str, ...]: ...
    @property
    def places(self) -> int: ...

@final
class Retelling(TableState):
    def __new__(
        cls, rules: Rules, stacks: Sequence[int], script: Script, places: int, play_format: int
    ) -> Self: ...
    @property
    def told(self) -> int: ...
    @property
    def house_rules(self) -> int: ...
    def tell(self, count: int) -> str | None: ...
    def conclude(self) -> str | None: ...
    def events_from(self, first: int) -> tuple[tuple[Event, ...], int]: ...
