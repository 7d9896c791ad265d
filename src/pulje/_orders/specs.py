"""Each game as data. Ranking, equity and the table all read these descriptions."""

from typing import NamedTuple

from pulje._base.arguments import bounded, choice, flag
from pulje._base.errors import OptionError, type_name
from pulje._base.limits import MAX_SEATS
from pulje._cards.card import DECK, Card


class Street(NamedTuple):
    """What is dealt before one betting round."""

    name: str
    down: int = 0  # face-down cards to each player
    up: int = 0  # face-up cards to each player
    board: int = 0
    draw: bool = False
    big_bet: bool = False  # in limit betting


class GameSpec(NamedTuple):
    name: str
    streets: tuple[Street, ...]
    hole: range  # how many cards of their own a player may bring to a ranking
    board: range = range(1)
    total: range = range(5, 8)
    two_from_hole: bool = False  # exactly two hole cards and three from the board
    high: str = "standard"  # the order that takes the pot, or its high half
    low: str | None = None
    deck: range = range(52)

    @property
    def hole_cards(self) -> int:
        """How many cards a player holds at the showdown."""
        return sum(street.down + street.up for street in self.streets)

    @property
    def board_cards(self) -> int:
        return sum(street.board for street in self.streets)

    @property
    def is_stud(self) -> bool:
        return any(street.up for street in self.streets)

    @property
    def most_seats(self) -> int:
        """How many players the deck has cards for if nobody folds, up to ten."""
        each, spare = self.hole_cards, self.board_cards
        if self.is_stud:
            each, spare = each - 1, 1  # the last card can be a common one
        elif any(street.draw for street in self.streets):
            spare = each  # a whole hand can be replaced without its own discards
        return min(MAX_SEATS, (len(self.deck) - spare) // each)

    @property
    def options(self) -> tuple[int | None, bool]:
        """The `hole_cards` and `trips_beat_straight` that give this game back from its name."""
        fixed = self.hole != SPECS[self.name].hole
        return self.hole_cards if fixed else None, self.high == "short-deck-trips"

    def __repr__(self) -> str:
        hole_cards, trips = self.options if self.name else (None, False)
        options = f", hole_cards={hole_cards}" if hole_cards else ""
        return f"game({self.name!r}{options}{', trips_beat_straight=True' if trips else ''})"

    def order(self, low: bool) -> str:
        if not low:
            return self.high
        if self.low is None:
            raise OptionError(f"{self.name} has no low half")
        return self.low


def _flop_streets(hole_cards: int) -> tuple[Street, ...]:
    return (
        Street("preflop", down=hole_cards),
        Street("flop", board=3),
        Street("turn", board=1, big_bet=True),
        Street("river", board=1, big_bet=True),
    )


def _draw_game(name: str, cards: int, draws: int, high: str) -> GameSpec:
    names = ["draw"] if draws == 1 else ["first draw", "second draw", "third draw"]
    # The big bet starts halfway through the rounds.
    later = [Street(street, draw=True, big_bet=2 * n > draws) for n, street in enumerate(names, 1)]
    size = range(cards, cards + 1)
    return GameSpec(name, (Street("predraw", down=cards), *later), hole=size, total=size, high=high)


_HOLDEM = GameSpec("holdem", _flop_streets(2), hole=range(2, 3), board=range(3, 6))
_OMAHA = GameSpec(
    "omaha", _flop_streets(4), hole=range(4, 7), board=range(3, 6), total=range(7, 12), two_from_hole=True
)
_STUD = GameSpec(
    "stud",
    (
        Street("third street", down=2, up=1),
        Street("fourth street", up=1),
        Street("fifth street", up=1, big_bet=True),
        Street("sixth street", up=1, big_bet=True),
        Street("seventh street", down=1, big_bet=True),
    ),
    hole=range(5, 8),
)

SPECS = {
    spec.name: spec
    for spec in (
        _HOLDEM,
        _HOLDEM._replace(name="short-deck", high="short-deck", deck=range(16, 52)),
        _OMAHA,
        _OMAHA._replace(name="omaha-hilo", low="eight-or-better"),
        _STUD,
        _STUD._replace(name="stud-hilo", low="eight-or-better"),
        _STUD._replace(name="razz", high="ace-to-five"),
        _draw_game("five-card-draw", 5, 1, "standard"),
        _draw_game("2-7-single-draw", 5, 1, "deuce-to-seven"),
        _draw_game("2-7-triple-draw", 5, 3, "deuce-to-seven"),
        _draw_game("badugi", 4, 3, "badugi"),
    )
}

# For the calls that name no game: the best five of any five to seven cards.
ANY_HAND = GameSpec("", (), hole=range(1, 8), board=range(7))


def find_spec(game: object, hole_cards: object = None, trips_beat_straight: object = False) -> GameSpec:
    """The description behind a `game=` argument, which is a name or a game."""
    if isinstance(game, DescribedGame):
        spec = game._spec
    elif isinstance(game, GameSpec):
        spec = game
    elif isinstance(game, str):
        spec = SPECS[choice(game, "game", tuple(SPECS))]
    else:
        raise TypeError(f"game must be a name or a game, not {type_name(game)}")
    if hole_cards is not None:
        sizes = SPECS[spec.name].hole if spec.two_from_hole else range(spec.hole_cards, spec.hole_cards + 1)
        if len(sizes) == 1 and hole_cards != sizes[0]:
            raise OptionError(f"{spec.name} is dealt {sizes[0]} cards; hole_cards is for the Omaha games")
        count = bounded(hole_cards, f"hole_cards in {spec.name}", sizes[0], sizes[-1])
        if spec.two_from_hole:
            spec = spec._replace(hole=range(count, count + 1), streets=_flop_streets(count))
    if flag(trips_beat_straight, "trips_beat_straight"):
        if not spec.high.startswith("short-deck"):
            raise OptionError(f"trips_beat_straight is for short-deck, not {spec.name}")
        spec = spec._replace(high="short-deck-trips")
    return spec


class DescribedGame:
    """The properties that `pulje.Game` and the reference's game share."""

    __slots__ = ()
    _spec: GameSpec

    @property
    def name(self) -> str:
        """The name that `pulje.game` takes, such as "omaha-hilo"."""
        return self._spec.name

    @property
    def deck(self) -> tuple[Card, ...]:
        """The cards that the game is played with, from the lowest up."""
        return tuple(DECK[card] for card in self._spec.deck)

    @property
    def hole_cards(self) -> int:
        """How many cards each player is dealt."""
        return self._spec.hole_cards

    @property
    def board_cards(self) -> int:
        """How many cards a full board has."""
        return self._spec.board_cards

    @property
    def has_low(self) -> bool:
        """Whether a qualifying low takes half the pot."""
        return self._spec.low is not None

    def __eq__(self, other: object) -> bool:
        return self._spec == other._spec if isinstance(other, DescribedGame) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._spec)

    def __repr__(self) -> str:
        return repr(self._spec)

    def __reduce__(self) -> tuple[type, tuple[str, int | None, bool]]:
        return type(self), (self.name, *self._spec.options)
