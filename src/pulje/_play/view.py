"""A play as one seat knows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, cast

from pulje._base.errors import OptionError, PokerError
from pulje._base.pickling import PLAY_FORMAT, PickledByName, pickled_state
from pulje._cards.card import Card
from pulje._play._compiled import LazyField, Sight, checked_sight, sample
from pulje._play.dicts import DICT_FORMAT, card_names
from pulje._play.results import Event, Settlement
from pulje._play.rules import Rules
from pulje._play.wording import table_text

if TYPE_CHECKING:
    from pulje._play._compiled import Play
    from pulje._play.arguments import Hand, PotFraction


class NoSuchPlay(OptionError, AttributeError):
    """So that `hasattr`, mocks and debuggers can inspect a view that was made by hand."""

    def __reduce__(self) -> tuple[Any, ...]:
        return OptionError, self.args


@dataclass(frozen=True, kw_only=True)
class View(PickledByName):
    """A play as one seat knows it. The fields are those of `Play`, with None for each hidden card.

    For a view that was made by hand and that no play gives, `paid`, `winnable`, `raise_total`,
    `sample` and `to_dict` raise a `PokerError`.
    """

    __module__ = "pulje"
    seat: int | None
    rules: Rules
    street: str
    done: bool
    actor: int | None
    drawing: bool
    legal_actions: tuple[str, ...]
    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None
    starting_stacks: tuple[int, ...]
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    pot: int
    folded: tuple[bool, ...]
    board: tuple[Card, ...]
    holes: tuple[tuple[Card | None, ...], ...]
    log: tuple[Event, ...]
    showdown_order: tuple[int, ...]
    settlement: Settlement | None
    # A play gives only the sight, and the fields follow as they are read.
    __slots__ = ("_sight", "_stored_format")
    if TYPE_CHECKING:
        _stored_format = PLAY_FORMAT
        _sight = cast("Sight | None", None)

    def __new__(cls, *_: Any, **__: Any) -> Self:
        view = super().__new__(cls)
        view._stand_alone(PLAY_FORMAT)
        return view

    def _stand_alone(self, play_format: int) -> None:
        object.__setattr__(self, "_sight", None)
        object.__setattr__(self, "_stored_format", play_format)

    @property
    def _format(self) -> int:
        return cast("int", self._sight.tell("_format")) if self._sight else self._stored_format

    def _told(self, name: str) -> Any:
        try:
            return (self._sight or self._check()).tell(name)
        except (PokerError, TypeError) as error:
            raise NoSuchPlay(*error.args) from None

    def _check(self) -> Sight:
        sight = checked_sight(self, tuple(View.__dataclass_fields__))
        object.__setattr__(self, "_sight", sight)
        return sight

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return self._format, super().__getstate__()[1]

    def __setstate__(self, state: Any) -> None:
        self._restore(*pickled_state(state, View, 1, PLAY_FORMAT))
        self._stand_alone(state[0] if self.done else PLAY_FORMAT)

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """So that `vars` has every field in its order, read or not."""
        own: dict[str, Any] = vars(PickledByName)["__dict__"].__get__(self)
        names = View.__dataclass_fields__
        if self._sight and [name for name in list(own) if name in names] != list(names):
            for name in names:
                value = getattr(self, name)
                own.pop(name, None)
                own[name] = value
        return own

    @property
    def hole(self) -> tuple[Card, ...]:
        """The seat's own cards, which it always sees; none for an onlooker."""
        if self._sight:
            return cast("tuple[Card, ...]", self._sight.tell("hole"))
        return () if self.seat is None else cast("tuple[Card, ...]", self.holes[self.seat])

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded."""
        return tuple([seat for seat, folded in enumerate(self.folded) if not folded])

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """A board for each run."""
        return (self.settlement and self.settlement.boards) or (self.board,)

    @property
    def paid(self) -> tuple[int, ...]:
        """What each seat has put in so far, as in `Play`."""
        return cast("tuple[int, ...]", self._told("paid"))

    @property
    def winnable(self) -> int:
        """What the actor wins by calling with the best hand, as in `Play`."""
        return cast("int", self._told("winnable"))

    def raise_total(self, fraction: "PotFraction") -> int | None:
        """The actor's total for a raise by this fraction of the pot, as in `Play`. Raises `OptionError`."""
        return (self._sight or self._check()).raise_total(fraction)

    def sample(
        self, seed: SupportsIndex | None = None, *, holes: "Mapping[int, Hand] | None" = None
    ) -> "Play":
        """A play that gives this view, with every hidden card and every card to come dealt afresh.

        `holes` maps seats to the hands that they hold, with None for any card to leave open.

        Raises `OptionError` for a seed or a seat, and `CardError` or `CountError` for a hand.
        """
        return sample(self._sight or self._check(), seed, holes)

    def to_dict(self) -> dict[str, Any]:
        """The fields and properties, ready for JSON. A card is its name, and a hidden one is None."""
        told = {
            name: getattr(self, name) for name in (*View.__dataclass_fields__, "live", "paid", "winnable")
        }
        return {
            "format": DICT_FORMAT,
            **{name: list(value) if type(value) is tuple else value for name, value in told.items()},
            "rules": self.rules.to_dict(),
            "hole": card_names(self.hole),
            "holes": list(map(card_names, self.holes)),
            "board": card_names(self.board),
            "boards": list(map(card_names, self.boards)),
            "log": [vars(event) | {"cards": card_names(event.cards)} for event in self.log],
            "settlement": self.settlement and self.settlement.to_dict(),
        }

    def __str__(self) -> str:
        return table_text(self)


for _name in View.__dataclass_fields__:
    setattr(View, _name, LazyField(_name))
