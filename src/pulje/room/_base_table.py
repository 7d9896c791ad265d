"""What a cash table and a tournament have in common: actions by name, views, events and histories."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsIndex

from pulje._base.arguments import bounded, integer
from pulje._base.errors import HistoryError, IllegalAction, OptionError, PokerError, short_repr
from pulje._base.pickling import PICKLE_VERSION, pickled_state
from pulje._play._compiled import Play
from pulje._play.dicts import loading, stored_fields
from pulje._play.rules import Rules
from pulje._play.vocabulary import ARGUMENT_COUNTS, Answer, read_action
from pulje._play.wording import illegal_action
from pulje.room._blinds import Hand, Player
from pulje.room._seating import Room, Seating, not_seated
from pulje.room._storing import read_room, room_to_dict, with_checksum

if TYPE_CHECKING:
    from builtins import property as locked_property

    from pulje.history import History
else:

    def locked_property(read):
        def locked(self):
            with self._room.lock:
                return read(self)

        return property(locked, doc=read.__doc__)


__all__ = ["BaseTable", "StoredTable", "locked_property"]
_ARGUMENT_COUNTS = ARGUMENT_COUNTS | {"show": 0}  # the player's name says whose hand
_METHODS: dict[object, Callable[..., None]] = {name: getattr(Play, name) for name in _ARGUMENT_COUNTS}


def _out_of_turn(seating: Seating, name: str) -> IllegalAction:
    start = f"{short_repr(seating.player(name).name)} cannot act"
    if actor := seating.actor:
        return IllegalAction(f"{start}: {short_repr(actor.name)} is next", code="out-of-turn")
    fault = "the play is over" if seating.play else "no play has been dealt"
    return IllegalAction(f"{start}: {fault}", code="play-over")


class BaseTable:
    _room: Room
    _number: int | None = None

    def _current(self) -> Seating:
        return self._room.current(self._number)

    def _find(self, name: str | None) -> tuple[Seating, Player | None]:
        return (self._current(), None) if name is None else self._room.find(name)

    @locked_property
    def rules(self) -> Rules:
        """The next deal's rules."""
        return self._room.caught_up().rules

    @locked_property
    def play(self) -> Play | None:
        """The latest play, with every card; None before the first."""
        return self._current().play

    @locked_property
    def plays(self) -> int:
        """How many plays have been dealt."""
        return self._current().plays

    @property
    def actor(self) -> str | None:
        """Whose turn it is; None between plays."""
        with (room := self._room).lock:
            return player.name if (player := room.current(self._number).actor) else None

    @locked_property
    def turn(self) -> int:
        """A counter that goes up with every action and every deal."""
        return self._current().turn

    @locked_property
    def chips(self) -> dict[str, int]:
        """Each player's chips behind, with any that wait for the next play."""
        return {player.name: chips for player, chips in self._current().chips().items()}

    @locked_property
    def seats(self) -> tuple[str | None, ...]:
        """Who sits in each seat."""
        return tuple([player.name if player else None for player in self._current().seats])

    @locked_property
    def lineup(self) -> tuple[str, ...]:
        """Who was dealt into the latest play, in the order of that play's own seats."""
        return tuple([player.name for player in self._current().lineup])

    @locked_property
    def button(self) -> int | None:
        """The button's seat in the latest play, which may be empty. None before any play, and in stud."""
        return self._current().positions()["button"]

    @locked_property
    def small_blind(self) -> int | None:
        """The small blind's seat in the latest play, which may be empty. None unless that play has blinds."""
        return self._current().positions()["small_blind"]

    @locked_property
    def big_blind(self) -> int | None:
        """The big blind's seat in the latest play. None unless that play has blinds."""
        return self._current().positions()["big_blind"]

    def act(self, name: str, action: Answer, *arguments: Any, turn: SupportsIndex | None = None) -> None:
        """Takes one of `Play`'s actions for this player, as in `act("Ida", "raise_to", 30, turn=7)`.

        With `turn`, it is taken only if that is still the turn. Raises `IllegalAction`, or `CardError` for a
        discard, and then changes nothing.
        """
        if type(action) is not str or _ARGUMENT_COUNTS.get(action) != len(arguments):  # it saves a call
            action, arguments = read_action(action, arguments, _ARGUMENT_COUNTS)  # type: ignore[assignment]
        with (room := self._room).lock:
            player = room.players.get(name) if type(name) is str else None
            seating = room.tables[player.table if player else 1]
            play, actor = seating.play, seating.actor
            if not (play and actor and actor is player and play._log_size == seating.log_size):
                seating = room.find(name)[0]  # which is slower, and catches up
                play, actor = seating.play, seating.actor
            if turn is not None and integer(turn, "turn") != seating.turn:
                fault = f"that action is for turn {short_repr(turn)}, and this is turn {seating.turn}"
                raise IllegalAction(fault, code="stale-turn")
            if action == "show" and play:
                if (position := seating.player(name).position) is None:
                    fault = f"cannot show: {short_repr(name)} was not dealt in"
                    raise IllegalAction(fault, code="not-dealt-in")
                arguments = (position,)
            elif not actor or actor.name != name:
                raise _out_of_turn(seating, name)
            try:
                _METHODS[action](play, arguments[0]) if arguments else _METHODS[action](play)
            except IllegalAction as error:  # the play's seats are not the table's
                fields = error._details | {"actor": short_repr(actor and actor.name)}
                if action == "show":
                    fields["action"] = f"show the hand of {short_repr(name)}"
                raise illegal_action(error.code, **fields) from None
            seating.catch_up()
            if not seating.actor:
                room.current(seating.number)  # a tournament counts the result

    def view(self, name: str | None) -> dict[str, Any]:
        """What this player may see, or with None a spectator, ready for JSON. Raises `IllegalAction`."""
        with self._room.lock:
            seating, player = self._find(name)
            if player and player.left and type(self._room) is Room:  # in a tournament, they go on watching
                raise not_seated(name)
            return self._room.view(seating, player)

    def events(self, name: str | None, since: SupportsIndex = 0) -> list[dict[str, Any]]:
        """The events after number `since`, as this player or with None a spectator saw them, ready for JSON.

        Raises `IllegalAction` for a name, and with the code "fetch-view" where they are no longer kept.
        """
        with self._room.lock:
            return self._room.events(*self._find(name), bounded(since, "since", 0, 2**63))

    def history(self, name: str | None) -> "History":
        """The latest play so far, as this player saw it, or with None a spectator.

        For a player who has left or just moved, it is the last that they played. Raises `HistoryError` before
        the first play, and `IllegalAction` for a name.
        """
        with self._room.lock:
            seating, player = self._find(name)
            own = player and player.hand
            if player and own and (own is seating.hand or player.left or own.table != seating.number):
                return self._history(own, lambda play: play.view(own.position_of(player.name)))
            return self._history(seating.hand, lambda play: play.view(None))

    def full_history(self) -> "History":
        """The latest play so far with every card, so keep it from the players. Raises `HistoryError`."""
        with self._room.lock:
            return self._history(self._current().hand, lambda play: play)

    def _history(self, hand: Hand | None, seen: Callable[[Play], Any]) -> "History":
        from pulje.history import History  # it is slow to start

        if not hand:
            raise HistoryError("no play has been dealt")
        return History.from_play(
            seen(hand.play),
            hand=hand.number,
            players=[player.name for player in hand.lineup],
            seats=[player.seat + 1 for player in hand.lineup],  # PHH counts from 1
            seat_count=len(self._room.tables[hand.table].seats),
            **({} if hand.level is None else {"level": hand.level + 1}),
            **({"table": hand.table} if len(self._room.tables) > 1 else {}),
        )

    def __repr__(self) -> str:
        with self._room.lock:
            taken, plays, actor = len(self._current().seated()), self.plays, self.actor
            turn = f"play {plays}, {short_repr(actor)} to act" if actor else f"{plays} dealt"
            return f"<{type(self).__name__} of {self.rules._spec.name}, {taken} seated, {turn}>"


class StoredTable(BaseTable):
    _SETTINGS: ClassVar[tuple[str, ...]]  # the keys of `_settings`
    _LATER: ClassVar[tuple[str, ...]] = ()  # and those that format 2 adds
    _ROOM: ClassVar[type[Room]] = Room
    _settings: Callable[[], tuple[Any, ...]]  # catches up, and returns what is stored beside the tables
    _restore: Callable[..., None]  # takes what `_settings` returned

    def to_dict(self) -> dict[str, Any]:
        """Returns the whole state, ready for JSON. It holds every card to come: keep it from the players."""
        with self._room.lock:
            settings = dict(zip(self._SETTINGS + self._LATER, self._settings(), strict=True))
            return with_checksum({"format": 2, **settings, "room": room_to_dict(self._room)})

    @classmethod
    def from_dict(cls, stored: dict[str, Any], /) -> Self:
        """Restores what `to_dict` returned, with the same cards to come. Raises a `PokerError` for damage."""
        table, keys = cls.__new__(cls), (*cls._SETTINGS, "checksum")
        table._room = cls._ROOM()
        with loading(cls.__name__):
            stored_fields(stored, (*keys, "table"), (*keys, *cls._LATER, "room"))
            try:
                if with_checksum(stored) != stored:
                    raise OptionError("it has changed since to_dict gave it")
                read_room(table._room, stored)
                table._restore(*[stored[key] for key in cls._SETTINGS + cls._LATER if key in stored])
            except PokerError:
                raise
            except (LookupError, ValueError, AttributeError, OverflowError, RecursionError):
                raise OptionError("it is damaged") from None
        return table

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, self.to_dict()

    def __setstate__(self, state: object) -> None:
        vars(self).update(vars(self.from_dict(*pickled_state(state, type(self), 1))))
