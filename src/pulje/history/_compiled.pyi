from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Final, Self, final

from pulje._base.errors import IllegalAction
from pulje._cards.card import NAMES as NAMES
from pulje._orders.specs import GameSpec
from pulje._play._compiled import BasePlay
from pulje._play.engine.terms import HOUSE_RULES as HOUSE_RULES
from pulje._play.results import Event
from pulje._play.rules import Rules
from pulje.history._records import ActionKind, RecordedResult

MAX_ACTIONS: int
MAX_AMOUNT: int
MAX_PLACES: int

@final
class Actions:
    def __new__(cls, seats: int) -> Self: ...
    seats: Final[int]
    places: Final[int]
    commentary: Final[dict[int, str]]
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> str: ...
    def refine(self, places: int) -> None: ...
    def choose_runs(self, seat: int, times: int) -> None: ...

def read_actions(texts: Iterable[object], seats: int, /) -> Actions: ...

@final
class Replay(BasePlay):
    def __new__(
        cls,
        rules: Rules,
        stacks: Sequence[int],
        actions: Actions,
        result: RecordedResult,
        play_format: int,
        assumed: tuple[str, ...],
    ) -> Self: ...
    taken: Final[int]
    house_rules: Final[tuple[str, ...]]
    def advance(self, count: int) -> IllegalAction | None: ...
    def conclude(self) -> str | None: ...
    def rakes(self, rake: int, main_pot_first: bool) -> list[int]: ...
    def payout(self) -> tuple[int, list[int], list[int], list[int]]: ...
    def events_from(self, first: int) -> tuple[Event, ...]: ...

@final
class SeatedPlayer:
    name: Final[str]
    seat: Final[int]
    stack: int
    bet: Final[int]
    paid: Final[int]
    dead: Final[int]
    hole: Final[bytes]
    collected: Final[int]
    payments: Final[tuple[int, ...]]
    outside: Final[int]
    shown: bytes
    won: int | None
    away: bool
    in_summary: bool
    is_unlisted: bool

@final
class HandBuilder:
    def __new__(cls, places: int = 0) -> Self: ...
    spec: GameSpec
    betting: str
    small: int
    big: int
    button: int | None
    places: int
    loss_cap: int
    venue: str
    number: str
    table: str | None
    currency: str | None
    tournament: str | None
    time: tuple[datetime | None, str | None] | str
    level: int | str
    seat_count: int
    hero: SeatedPlayer | None
    anonymous: bool
    pot: int | None
    pots: tuple[int, ...]
    rake: int
    added: int
    contradiction: tuple[SeatedPlayer | None, str] | None
    begun: bool
    whole: bool
    cancelled: bool
    rake_is_gap: bool
    collects_uncalled: bool
    shuffles_folds: bool
    finds_button: bool
    uneven: bool
    players: Final[dict[str, SeatedPlayer]]
    seating: Final[bool]
    moves: Final[list[object]]
    reruns: Final[dict[int, list[bytes]]]
    board: Final[bytes]
    def sit(self, name: str, seat: int, stack: int) -> SeatedPlayer: ...
    def action(self, player: SeatedPlayer, kind: ActionKind, chips: int = 0) -> None: ...
    def behind(self, player: SeatedPlayer) -> int: ...
    def live(self) -> list[SeatedPlayer]: ...
    def only_seen(self) -> SeatedPlayer | None: ...
    def is_round_over(self) -> bool: ...
    def deal_hole(self, player: SeatedPlayer, cards: bytes) -> None: ...
    def deal_board(self, cards: bytes, run: int = 0, earlier: bytes = b"") -> None: ...
    def is_board(self, cards: bytes, run: int = 0) -> bool: ...
    def deal_stud_street(self) -> None: ...
    def discard(self, player: SeatedPlayer, cards: bytes) -> None: ...
    def show(self, player: SeatedPlayer, cards: bytes, mucked: bool = False) -> None: ...
    def summary_cards(self, player: SeatedPlayer, cards: bytes, mucked: bool) -> None: ...
    def summary_fold(self, player: SeatedPlayer) -> None: ...
    def in_pot(self) -> int: ...
    def paid_out(self) -> int: ...

def plain_cards(text: str) -> bytes | None: ...
def plain_chips(text: str, places: int) -> int | None: ...
def follow(grammar: dict[str, Any], text: str, arguments: tuple[object, ...]) -> bool: ...
def read_phrase(reader: object, player: SeatedPlayer, text: str) -> bool: ...
def read_notice(reader: object, line: str) -> bool: ...
def read_phrases(reader: object, lines: Iterable[str]) -> None: ...
def return_uncalled(hand: HandBuilder) -> None: ...
def assemble(
    hand: HandBuilder,
) -> tuple[list[SeatedPlayer], tuple[tuple[str, Any], ...], Actions, list[int], RecordedResult]: ...

@final
class LineScanner:
    def __new__(cls, text: str, hand: HandBuilder, quick: bool) -> Self: ...
    number: Final[int]
    line: Final[str]
    is_last: Final[bool]
    is_open: Final[bool]
    def __iter__(self) -> Self: ...
    def __next__(self) -> str: ...

@final
class StatsCollector:
    def __new__(cls, replay: Replay, with_rows: bool, late: int, blinds: int) -> Self: ...
    def action_rows(self) -> bytes: ...
    def seat_rows(self) -> bytes: ...
    def digest(self, with_holes: bool) -> bytes: ...
    def all_in(self) -> tuple[Any, ...] | None: ...
