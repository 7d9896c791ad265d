from collections.abc import Sequence
from typing import Final, Self, final

from pulje._cards.names import NAMES as NAMES
from pulje._play.engine.terms import HOUSE_RULES as HOUSE_RULES
from pulje._play.results import Event
from pulje._play.rules import Rules
from pulje._play.state import TableState
from pulje.history._actions import Actions

@final
class Replay(TableState):
    def __new__(
        cls, rules: Rules, stacks: Sequence[int], actions: Actions, play_format: int, ante_first: bool = False
    ) -> Self: ...
    taken: Final[int]
    house_rules: Final[tuple[str, ...]]
    def advance(self, count: int) -> str | None: ...
    def conclude(self) -> str | None: ...
    def state(self, added: int, rake: int, pots: tuple[int, ...]) -> None: ...
    def payout(self) -> tuple[int, list[int], list[int], list[int]]: ...
    def events_from(self, first: int) -> tuple[Event, ...]: ...
