from typing import Final

from typing_extensions import disjoint_base

from pulje._base.pickling import FIRST_PLAY_FORMAT as FIRST_PLAY_FORMAT
from pulje._base.pickling import PLAY_FORMAT as PLAY_FORMAT
from pulje._cards.card import Card
from pulje._play.arguments import PotFraction
from pulje._play.results import Event, Settlement
from pulje._play.rules import Rules

@disjoint_base
class TableState:
    def _events(self) -> tuple[Event, ...]: ...
    def raise_total(self, fraction: PotFraction) -> int | None: ...
    _format: Final[int]
    _log_size: Final[int]
    rules: Final[Rules]
    done: Final[bool]
    drawing: Final[bool]
    actor: Final[int | None]
    to_call: Final[int]
    min_raise_to: Final[int | None]
    max_raise_to: Final[int | None]
    legal_actions: Final[tuple[str, ...]]
    starting_stacks: Final[tuple[int, ...]]
    stacks: Final[tuple[int, ...]]
    bets: Final[tuple[int, ...]]
    paid: Final[tuple[int, ...]]
    payoffs: Final[tuple[int, ...] | None]
    winnable: Final[int]
    live: Final[tuple[int, ...]]
    pot: Final[int]
    folded: Final[tuple[bool, ...]]
    street: Final[str]
    board: Final[tuple[Card, ...]]
    boards: Final[tuple[tuple[Card, ...], ...]]
    holes: Final[tuple[tuple[Card, ...], ...]]
    log: Final[tuple[Event, ...]]
    showdown_order: Final[tuple[int, ...]]
    settlement: Final[Settlement | None]

__pyx_capi__: dict[str, object]
