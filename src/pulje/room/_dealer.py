"""What a cash table and a tournament have in common: actions by name, views and histories."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from pulje._base.arguments import integer
from pulje._base.errors import HistoryError, IllegalAction, short_repr, type_name
from pulje._base.pickling import PICKLE_VERSION, pickled_state
from pulje._play._compiled import Play
from pulje._play.dicts import DICT_FORMAT
from pulje._play.rules import Rules
from pulje._play.view import View
from pulje.room._blinds import Blinds, has_blinds
from pulje.room._felt import Felt

if TYPE_CHECKING:
    from pulje.history import History

_SEAT = re.compile(r"\bseat (\d)\b('s hand)?")
# Each action, and how many arguments it takes.
_ACTIONS: dict[str, tuple[Callable[..., None], int]] = {
    **{name: (getattr(Play, name), 0) for name in ("fold", "check", "call", "check_or_call", "all_in")},
    "raise_to": (Play.raise_to, 1),
    "discard": (Play.discard, 1),
    "stand_pat": (Play.stand_pat, 0),
    "run": (Play.run, 1),
    "show": (Play.show, 0),
}


def _wrong_action(action: object, arguments: int) -> Exception:
    if not isinstance(action, str):
        return TypeError(f"action must be a string, not {type_name(action)}")
    if action not in _ACTIONS:
        known = ", ".join(_ACTIONS)
        return IllegalAction(
            f"unknown action {short_repr(action)}; choose from {known}", code="unknown-action"
        )
    wanted = "one argument" if _ACTIONS[action][1] else "no argument"
    return TypeError(f"{action} takes {wanted}, got {arguments}; the turn is given as turn=...")


class Dealer(ABC):
    _felt: Felt
    _lock: RLock

    def _open(self, felt: Felt) -> None:
        self._felt, self._lock = felt, RLock()

    def _now(self) -> Felt:
        """Under the lock. It notices any action, also one that was taken directly on `play`."""
        felt = self._felt
        if felt.play is not None and felt.play._log_size != felt.log_size:
            felt.move_on(felt.play)
        return felt

    @property
    @abstractmethod
    def rules(self) -> Rules: ...

    @property
    def play(self) -> Play | None:
        """The latest play, with every card; None before the first."""
        with self._lock:
            return self._now().play

    @property
    def plays(self) -> int:
        """How many have been dealt."""
        with self._lock:
            return self._felt.plays

    @property
    def actor(self) -> str | None:
        """Whose turn it is; None between plays."""
        with self._lock:
            player = self._now().actor()
            return player.name if player else None

    @property
    def turn(self) -> int:
        """A number that every action and every deal raises."""
        with self._lock:
            return self._now().turn

    @property
    def chips(self) -> dict[str, int]:
        """Each player's chips behind, with any that wait for the next play."""
        with self._lock:
            return {player.name: chips for player, chips in self._now().chips().items()}

    @property
    def seats(self) -> tuple[str | None, ...]:
        """Who sits in each seat."""
        with self._lock:
            return tuple([player.name if player else None for player in self._felt.seats])

    @property
    def lineup(self) -> tuple[str, ...]:
        """Who was dealt into the latest play, in the order of that play's own seats."""
        with self._lock:
            return tuple([player.name for player in self._felt.lineup])

    @property
    def can_deal(self) -> bool:
        """Whether `deal` would succeed."""
        with self._lock:
            return self._now().can_deal()

    @property
    def button(self) -> int | None:
        """Its seat in the latest play, which may be empty. None before the first play, and in stud."""
        with self._lock:
            play = self._felt.play
            return self._felt.button if play and not play.rules._spec.is_stud else None

    def _blinds(self) -> Blinds | None:
        with self._lock:
            play = self._felt.play
            return self._felt.blinds if play and has_blinds(play.rules) else None

    @property
    def small_blind(self) -> int | None:
        """Its seat in the latest play, which may be empty. None unless that play has blinds."""
        return blinds.small if (blinds := self._blinds()) else None

    @property
    def big_blind(self) -> int | None:
        """Its seat in the latest play. None unless that play has blinds."""
        return blinds.big if (blinds := self._blinds()) else None

    def act(self, name: str, action: str, *arguments: Any, turn: SupportsIndex | None = None) -> None:
        """Takes one of `Play`'s actions for this player, as in `act("Ida", "raise_to", 30, turn=7)`.

        With `turn`, it is taken only if that is still the turn. Raises `IllegalAction`, or `CardError` for a
        discard, and then changes nothing.
        """
        method, wanted = _ACTIONS.get(action, (None, 0)) if isinstance(action, str) else (None, 0)
        if method is None or len(arguments) != wanted:
            raise _wrong_action(action, len(arguments))
        with self._lock:
            felt = self._now()
            if turn is not None and integer(turn, "turn") != felt.turn:
                fault = f"that action is for turn {short_repr(turn)}, and this is turn {felt.turn}"
                raise IllegalAction(fault, code="stale-turn")
            play = felt.play
            if action == "show" and play:
                arguments = (self._position(name),)
            elif not play or (position := play.actor) is None or felt.lineup[position].name != name:
                raise self._out_of_turn(name)
            try:
                method(play, *arguments)
            except IllegalAction as error:  # the play's seats are not the table's
                error.args = (_SEAT.sub(self._by_name, str(error)),)
                raise
            self._now()

    def _by_name(self, seat: re.Match[str]) -> str:
        name = short_repr(self._felt.lineup[int(seat[1])].name)
        return f"the hand of {name}" if seat[2] else name

    def _position(self, name: str) -> int:
        position = self._felt.player(name).position
        if position is None:
            raise IllegalAction(f"cannot show: {short_repr(name)} was not dealt in", code="not-dealt-in")
        return position

    def _out_of_turn(self, name: str) -> IllegalAction:
        felt = self._felt
        felt.player(name)
        if actor := felt.actor():
            return IllegalAction(
                f"{short_repr(name)} cannot act: {short_repr(actor.name)} is next", code="out-of-turn"
            )
        fault = "the play is over" if felt.play else "no play has been dealt"
        return IllegalAction(f"{short_repr(name)} cannot act: {fault}", code="play-over")

    def view(self, name: str | None) -> dict[str, Any]:
        """What this player may see, or with None an onlooker, ready for JSON. Raises `IllegalAction`."""
        with self._lock:
            felt = self._now()
            viewer = None if name is None else felt.player(name)
            chips = felt.chips()
            return {
                "format": DICT_FORMAT,
                "name": viewer.name if viewer else None,
                "seat": viewer.seat if viewer else None,
                "rules": self.rules.to_dict(),
                "plays": felt.plays,
                "turn": felt.turn,
                "actor": self.actor,
                "button": self.button,
                "small_blind": self.small_blind,
                "big_blind": self.big_blind,
                "seats": [
                    {"name": p.name, "chips": chips[p], "status": p.status, "owes": p.owes} if p else None
                    for p in felt.seats
                ],
                "lineup": [{"name": player.name, "seat": player.seat} for player in felt.lineup],
                "play": felt.play.view(viewer.position if viewer else None).to_dict() if felt.play else None,
            }

    def history(self, name: str | None) -> "History":
        """The latest play so far, as this player saw it, or with None an onlooker.

        Raises `HistoryError` before the first play, and `IllegalAction` for a name.
        """
        with self._lock:
            position = None if name is None else self._felt.player(name).position
            return self._history_of(self._latest().view(position))

    def full_history(self) -> "History":
        """The latest play so far with every card, so keep it from the players. Raises `HistoryError`."""
        with self._lock:
            return self._history_of(self._latest())

    def _latest(self) -> Play:
        if not (play := self._now().play):
            raise HistoryError("no play has been dealt")
        return play

    def _history_of(self, seen: Play | View) -> "History":
        from pulje.history import History  # it is slow to start

        return History.from_play(seen, **self._described())

    def _described(self) -> dict[str, Any]:
        """PHH's fields for the latest play. It counts seats from 1."""
        felt = self._felt
        return {
            "hand": felt.plays,
            "players": [player.name for player in felt.lineup],
            "seats": [player.seat + 1 for player in felt.lineup],
            "seat_count": len(felt.seats),
        }

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    @abstractmethod
    def _load(self, stored: object) -> None: ...

    @classmethod
    def from_dict(cls, stored: dict[str, Any], /) -> Self:
        """What `to_dict` stored, to go on exactly as it would have. Raises a `PokerError` for damage."""
        table = cls.__new__(cls)
        table._load(stored)
        return table

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, self.to_dict()

    def __setstate__(self, state: object) -> None:
        self._load(*pickled_state(state, type(self), 1))

    def __repr__(self) -> str:
        with self._lock:
            taken, plays, actor = len(self._felt.seated()), self.plays, self.actor
            turn = f"play {plays}, {short_repr(actor)} to act" if actor else f"{plays} dealt"
            return f"<{type(self).__name__} of {self.rules._spec.name}, {taken} seated, {turn}>"
