"""What a cash table and a tournament have in common: actions by name, views and histories."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsIndex

from pulje._base.arguments import integer
from pulje._base.errors import HistoryError, IllegalAction, short_repr
from pulje._base.pickling import PICKLE_VERSION, pickled_state
from pulje._play._compiled import Play
from pulje._play.dicts import DICT_FORMAT, loading, stored_fields
from pulje._play.rules import Rules
from pulje._play.vocabulary import ARGUMENT_COUNTS, Answer, read_action
from pulje._play.wording import illegal_action
from pulje.room._seating import Seating
from pulje.room._storing import seating_from_dict, seating_to_dict, verify_checksum, with_checksum

if TYPE_CHECKING:
    from pulje.history import History

_ARGUMENT_COUNTS = ARGUMENT_COUNTS | {"show": 0}  # the player's name says whose hand


class BaseTable(ABC):
    _SETTINGS: ClassVar[tuple[str, ...]]  # the keys of `_settings`
    _STATUSES: ClassVar[tuple[str, ...]]  # those that a player can have
    _restore: Callable[..., None]  # takes what `_settings` returned

    def __init__(self, seating: Seating) -> None:
        self._seating, self._lock = seating, RLock()

    def _current(self) -> Seating:
        """Catches up with any action, also one that was taken directly on `play`. Hold the lock."""
        seating = self._seating
        if seating.play is not None and seating.play._log_size != seating.log_size:
            seating.next_turn(seating.play)
        return seating

    @property
    @abstractmethod
    def rules(self) -> Rules: ...

    @property
    def play(self) -> Play | None:
        """The latest play, with every card; None before the first."""
        with self._lock:
            return self._current().play

    @property
    def plays(self) -> int:
        """How many plays have been dealt."""
        with self._lock:
            return self._seating.plays

    @property
    def actor(self) -> str | None:
        """Whose turn it is; None between plays."""
        with self._lock:
            player = self._current().actor()
            return player.name if player else None

    @property
    def turn(self) -> int:
        """A counter that goes up with every action and every deal."""
        with self._lock:
            return self._current().turn

    @property
    def chips(self) -> dict[str, int]:
        """Each player's chips behind, with any that wait for the next play."""
        with self._lock:
            return {player.name: chips for player, chips in self._current().chips().items()}

    @property
    def seats(self) -> tuple[str | None, ...]:
        """Who sits in each seat."""
        with self._lock:
            return tuple([player.name if player else None for player in self._seating.seats])

    @property
    def lineup(self) -> tuple[str, ...]:
        """Who was dealt into the latest play, in the order of that play's own seats."""
        with self._lock:
            return tuple([player.name for player in self._seating.lineup])

    @property
    def can_deal(self) -> bool:
        """Whether `deal` would succeed."""
        with self._lock:
            return self._current().can_deal()

    @property
    def button(self) -> int | None:
        """The button's seat in the latest play, which may be empty. None before any play, and in stud."""
        with self._lock:
            return self._seating.positions()[0]

    @property
    def small_blind(self) -> int | None:
        """The small blind's seat in the latest play, which may be empty. None unless that play has blinds."""
        with self._lock:
            return self._seating.positions()[1]

    @property
    def big_blind(self) -> int | None:
        """The big blind's seat in the latest play. None unless that play has blinds."""
        with self._lock:
            return self._seating.positions()[2]

    def act(self, name: str, action: Answer, *arguments: Any, turn: SupportsIndex | None = None) -> None:
        """Takes one of `Play`'s actions for this player, as in `act("Ida", "raise_to", 30, turn=7)`.

        With `turn`, it is taken only if that is still the turn. Raises `IllegalAction`, or `CardError` for a
        discard, and then changes nothing.
        """
        method, arguments = read_action(action, arguments, _ARGUMENT_COUNTS)
        with self._lock:
            seating = self._current()
            if turn is not None and integer(turn, "turn") != seating.turn:
                fault = f"that action is for turn {short_repr(turn)}, and this is turn {seating.turn}"
                raise IllegalAction(fault, code="stale-turn")
            play = seating.play
            if method == "show" and play:
                if (position := seating.player(name).position) is None:
                    fault = f"cannot show: {short_repr(name)} was not dealt in"
                    raise IllegalAction(fault, code="not-dealt-in")
                arguments = (position,)
            elif not play or (position := play.actor) is None or seating.lineup[position].name != name:
                raise self._out_of_turn(name)
            try:
                getattr(play, method)(*arguments)
            except IllegalAction as error:  # the play's seats are not the table's
                fields = error._details | {"actor": short_repr(self.actor)}
                if method == "show":
                    fields["action"] = f"show the hand of {short_repr(name)}"
                raise illegal_action(error.code, **fields) from None
            self._current()

    def _out_of_turn(self, name: str) -> IllegalAction:
        start = f"{short_repr(self._seating.player(name).name)} cannot act"
        if actor := self.actor:
            return IllegalAction(f"{start}: {short_repr(actor)} is next", code="out-of-turn")
        fault = "the play is over" if self.play else "no play has been dealt"
        return IllegalAction(f"{start}: {fault}", code="play-over")

    def view(self, name: str | None) -> dict[str, Any]:
        """What this player may see, or with None a spectator, ready for JSON. Raises `IllegalAction`."""
        with self._lock:
            seating = self._current()
            viewer = None if name is None else seating.player(name)
            chips = seating.chips()
            return {
                "format": DICT_FORMAT,
                "name": viewer.name if viewer else None,
                "seat": viewer.seat if viewer else None,
                "rules": self.rules.to_dict(),
                "plays": seating.plays,
                "turn": seating.turn,
                "actor": self.actor,
                "button": self.button,
                "small_blind": self.small_blind,
                "big_blind": self.big_blind,
                "seats": [
                    {"name": p.name, "chips": chips[p], "status": p.status, "owes": p.owes} if p else None
                    for p in seating.seats
                ],
                "lineup": [{"name": player.name, "seat": player.seat} for player in seating.lineup],
                "play": seating.play.view(viewer.position if viewer else None).to_dict()
                if seating.play
                else None,
            }

    def history(self, name: str | None) -> "History":
        """The latest play so far, as this player saw it, or with None a spectator.

        Raises `HistoryError` before the first play, and `IllegalAction` for a name.
        """
        with self._lock:
            position = None if name is None else self._seating.player(name).position
            return self._history(lambda play: play.view(position))

    def full_history(self) -> "History":
        """The latest play so far with every card, so keep it from the players. Raises `HistoryError`."""
        with self._lock:
            return self._history(lambda play: play)

    def _history(self, seen: Callable[[Play], Any], **fields: Any) -> "History":
        from pulje.history import History  # it is slow to start

        seating = self._current()
        if not seating.play:
            raise HistoryError("no play has been dealt")
        return History.from_play(
            seen(seating.play),
            hand=seating.plays,
            players=[player.name for player in seating.lineup],
            seats=[player.seat + 1 for player in seating.lineup],  # PHH counts from 1
            seat_count=len(seating.seats),
            **fields,
        )

    @abstractmethod
    def _settings(self) -> tuple[Any, ...]:
        """Returns what is stored beside the seating."""

    def to_dict(self) -> dict[str, Any]:
        """Returns the whole state, ready for JSON. It holds every card to come: keep it from the players."""
        with self._lock:
            settings = dict(zip(self._SETTINGS, self._settings(), strict=True))
            return with_checksum({**settings, "table": seating_to_dict(self._current())})

    @classmethod
    def from_dict(cls, stored: dict[str, Any], /) -> Self:
        """Restores what `to_dict` returned, with the same cards to come. Raises a `PokerError` for damage."""
        table = cls.__new__(cls)
        table._load(stored)
        return table

    def _load(self, stored: object) -> None:
        with loading(type(self).__name__):
            *settings, table, _ = stored_fields(stored, (*self._SETTINGS, "table", "checksum"))
            BaseTable.__init__(self, seating_from_dict(table, self._STATUSES))
            self._restore(*settings)
            verify_checksum(stored)

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, self.to_dict()

    def __setstate__(self, state: object) -> None:
        self._load(*pickled_state(state, type(self), 1))

    def __repr__(self) -> str:
        with self._lock:
            taken, plays, actor = len(self._seating.seated()), self.plays, self.actor
            turn = f"play {plays}, {short_repr(actor)} to act" if actor else f"{plays} dealt"
            return f"<{type(self).__name__} of {self.rules._spec.name}, {taken} seated, {turn}>"
