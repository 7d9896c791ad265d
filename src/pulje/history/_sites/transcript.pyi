from typing import Final, final

from pulje._orders.specs import GameSpec
from pulje.history._sites.header import Title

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
