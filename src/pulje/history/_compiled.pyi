from collections.abc import Iterable, Sequence
from typing import Any, Final, Self, final

from pulje._base.errors import IllegalAction
from pulje._cards.card import NAMES as NAMES
from pulje._orders.specs import GameSpec
from pulje._play._compiled import BasePlay
from pulje._play.engine.terms import HOUSE_RULES as HOUSE_RULES
from pulje._play.results import Event
from pulje._play.rules import Rules
from pulje.history._sites.header import Title
from pulje.history._stated import Stated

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

def read_actions(texts: Iterable[object], seats: int, /) -> Actions: ...

@final
class Replay(BasePlay):
    def __new__(
        cls, rules: Rules, stacks: Sequence[int], actions: Actions, play_format: int, ante_first: bool = False
    ) -> Self: ...
    taken: Final[int]
    house_rules: Final[tuple[str, ...]]
    def advance(self, count: int) -> IllegalAction | None: ...
    def conclude(self) -> str | None: ...
    def state(self, added: int, rake: int, pots: tuple[int, ...]) -> None: ...
    def payout(self) -> tuple[int, list[int], list[int], list[int]]: ...
    def events_from(self, first: int) -> tuple[Event, ...]: ...

@final
class Player:
    name: Final[str]
    seat: Final[int]
    stack: Final[int]
    ante: Final[int]
    dead: Final[int]
    posted: Final[int]
    bet: Final[int]
    paid: Final[int]
    folded: Final[bool]
    payments: Final[tuple[int, ...]]
    collected: int
    outside: int
    won: int | None
    hole: str
    shown: str
    away: bool
    dealt_in: bool
    mucked: bool
    cashed_out: bool
    in_summary: bool
    def collect(self, chips: int) -> None: ...

@final
class Transcript:
    spec: GameSpec
    betting: str
    small: int
    big: int
    venue: str
    number: str
    table: str | None
    currency: str | None
    tournament: str | None
    level: str
    time: str
    seat_count: int
    button: int | None
    places: int
    loss_cap: int
    added: int
    rake: int
    pot: int | None
    pots: tuple[int, ...]
    begun: bool
    cancelled: bool
    whole: bool
    uneven: bool
    contradiction: tuple[Player | None, str] | None
    players: Final[dict[str, Player]]
    moves: Final[list[object]]
    reruns: Final[dict[int, list[tuple[None, str]]]]
    deal: Final[dict[Player, str]]
    board: Final[str]
    seating: Final[bool]
    def entitle(self, title: Title) -> None: ...
    def sit(self, name: str, seat: int, stack: int) -> Player: ...
    def behind(self, player: Player) -> int: ...
    def post_ante(self, player: Player, chips: int) -> None: ...
    def post(self, player: Player, kind: str, chips: int) -> None: ...
    def act(self, player: Player, move: str, chips: int = 0) -> None: ...
    def fold(self, player: Player) -> None: ...
    def bring_in_for(self, player: Player, chips: int) -> None: ...
    def call(self, player: Player, chips: int) -> None: ...
    def raise_to(self, player: Player, total: int) -> None: ...
    def give_back(self, player: Player, chips: int) -> None: ...
    def turn_up(self, cards: str, run: int) -> None: ...
    def live(self) -> list[Player]: ...
    def next_deal(self, unknown: str) -> None: ...
    def draw(self, player: Player, cards: str) -> None: ...
    def show(self, player: Player, cards: str) -> None: ...
    def sum_up_cards(self, player: Player, cards: str, mucked: bool) -> None: ...
    def sum_up_fold(self, player: Player) -> None: ...
    def in_pot(self) -> int: ...
    def square_up(self) -> None: ...

@final
class Lines:
    def __new__(cls, text: str, hand: Transcript, quick: bool) -> Self: ...
    number: Final[int]
    line: Final[str]
    is_last: Final[bool]
    is_open: Final[bool]
    def __iter__(self) -> Self: ...
    def __next__(self) -> str: ...

def dealt_in(hand: Transcript) -> list[Player]: ...
def stakes_of(hand: Transcript, players: list[Player]) -> tuple[tuple[str, Any], ...]: ...
def actions_of(hand: Transcript, players: list[Player]) -> list[str]: ...
def money_of(hand: Transcript, players: list[Player]) -> tuple[list[int], Stated]: ...
