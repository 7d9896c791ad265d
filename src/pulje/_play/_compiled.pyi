from collections.abc import Iterable, Mapping
from typing import Any, Final, Self, SupportsIndex, final

from typing_extensions import disjoint_base

from pulje._base.pickling import FIRST_PLAY_FORMAT as FIRST_PLAY_FORMAT
from pulje._base.pickling import PLAY_FORMAT as PLAY_FORMAT
from pulje._cards.card import DECK as DECK
from pulje._cards.card import Card
from pulje._cards.reading import Cards
from pulje._play.dicts import DICT_FORMAT as DICT_FORMAT
from pulje._play.engine.terms import BETTINGS as BETTINGS
from pulje._play.engine.terms import EVENTS as EVENTS
from pulje._play.engine.terms import LegalAction, OddChip
from pulje._play.inputs import Hand, PotFraction
from pulje._play.results import Event, Settlement
from pulje._play.rules import Rake, Rules
from pulje._play.storing import Origin
from pulje._play.vocabulary import Answer
from pulje._ranges.range import Range

def settle(
    paid: Iterable[int],
    ranks: Iterable[int | None],
    *,
    lows: Iterable[int | None] | None = None,
    bets: Iterable[int] | None = None,
    dead: int = 0,
    rake: Rake | None = None,
    saw_flop: bool = True,
    odd_chip: OddChip = "highest-bet",
    chip: int = 1,
) -> Settlement: ...

@final
class CompiledRules:
    def __new__(cls, rules: Rules, seats: int) -> Self: ...

@disjoint_base
class BasePlay:
    def _events(self) -> tuple[Event, ...]: ...
    def _repr_html_(self) -> str: ...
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
    legal_actions: Final[tuple[LegalAction, ...]]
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
    log: Final[tuple[Event, ...]]
    showdown_order: Final[tuple[int, ...]]
    settlement: Final[Settlement | None]
    @property
    def holes(self) -> tuple[tuple[Card, ...], ...]: ...

@final
class Play(BasePlay):
    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[SupportsIndex],
        *,
        seed: SupportsIndex | None = None,
        deck: Cards | None = None,
        hole: Iterable[Hand | None] | None = None,
        board: Cards | None = None,
    ) -> None: ...
    def act(self, action: Answer, *arguments: Any) -> None: ...
    def check_or_call(self) -> None: ...
    def check(self) -> None: ...
    def call(self) -> None: ...
    def fold(self) -> None: ...
    def all_in(self) -> None: ...
    def raise_to(self, total: SupportsIndex) -> None: ...
    def discard(self, cards: Cards) -> None: ...
    def stand_pat(self) -> None: ...
    def run(self, times: SupportsIndex) -> None: ...
    def show(self, seat: SupportsIndex) -> None: ...
    def to_dict(self) -> dict[str, Any]: ...
    @staticmethod
    def from_dict(stored: Mapping[str, Any], /) -> Play: ...
    def copy(self) -> Play: ...
    def _shuffled_deck(self) -> bytes: ...
    def view(self, seat: SupportsIndex | None) -> View: ...
    def __copy__(self) -> Play: ...
    def __deepcopy__(self, memo: object) -> Play: ...
    def __setstate__(self, state: object) -> None: ...

@final
class View(BasePlay):
    def __init__(self, **fields: Any) -> None: ...
    seat: Final[int | None]
    hole: Final[tuple[Card, ...]]
    @property
    def holes(self) -> tuple[tuple[Card | None, ...], ...]: ...  # type: ignore[override]
    def sample(
        self, seed: SupportsIndex | None = None, *, holes: Mapping[int, Hand | Range] | None = None
    ) -> Play: ...
    def to_dict(self) -> dict[str, Any]: ...
    @staticmethod
    def from_dict(stored: Mapping[str, Any], /) -> View: ...
    def __copy__(self) -> View: ...
    def __deepcopy__(self, memo: object) -> View: ...
    def __setstate__(self, state: object) -> None: ...

def luck_between(start: Play, end: Play, /) -> list[float]: ...
def restore(rules: Rules, stacks: Iterable[SupportsIndex], origin: Origin, /) -> Play: ...

__pyx_capi__: dict[str, object]
