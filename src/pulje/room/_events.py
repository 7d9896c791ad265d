"""What has happened, as events for clients. This is a stored format: see docs/events.md.

An action only notes how far the play's log has come. Its events are worked out when someone asks for them.
"""

import json
from collections import deque
from collections.abc import Sequence
from typing import Any, TypeAlias

from pulje._base.errors import IllegalAction
from pulje._play._compiled import Play
from pulje._play.dicts import card_names
from pulje.room._blinds import Blinds, Hand, Player, positions

KEPT, STORED = 500, 40  # the entries of one log, in memory and in a dict
Event: TypeAlias = dict[str, Any]

_TURN = ("street", "legal_actions", "to_call", "min_raise_to", "max_raise_to", "winnable", "pot", "boards")
_CHIPS, _RESULT = ("stacks", "bets", "paid"), ("showdown_order", "settlement")
_BY_SEAT = (*_CHIPS, "payouts", "returned", "ranks", "lows", "shares")
_SEATS = ("showdown_order", "eligible", "winners", "low_winners")


class EventLog:
    """An entry is the number of its last event, and then the events as JSON, or a function and its arguments.

    The first entry only marks where the log begins.
    """

    def __init__(self, whole: "EventLog | None", entries: Sequence[Sequence[Any]] = ((0, "[]"),)) -> None:
        self.count = self.turn = 0  # kept by the room's own log, so that they mean the same at every table
        self.whole, self.entries = whole or self, deque(map(tuple, entries), KEPT + 1)
        self.whole.count = max(self.whole.count, self.last)

    @property
    def last(self) -> int:
        return int(self.entries[-1][0])

    def add(self, kind: str, **fields: object) -> None:
        """An event with the field `to` is for that player alone."""
        self.whole.count += 1
        self.entries.append((self.whole.count, json.dumps([{"kind": kind, **fields}])))

    def between(self, after: int, last: int) -> list[Event]:
        """Newest first."""
        if after < min(last, self.entries[0][0]) or after > self.whole.count:
            fault = f"the events after number {after} are not kept; fetch a view, and go on from its 'event'"
            raise IllegalAction(fault, code="fetch-view")
        found, place = [], -1
        while after < min(number := self.entries[place][0], last):
            for back, event in enumerate(reversed(json.loads(self._text(place)))):
                if after < number - back <= last:
                    found.append({"format": 1, **event, "number": number - back})
            place -= 1
        return found

    def to_list(self) -> list[list[Any]]:
        first, *places = range(len(self.entries))[-STORED - 1 :]
        return [[self.entries[first][0], "[]"], *([self.entries[p][0], self._text(p)] for p in places)]

    def _text(self, place: int) -> str:
        number, events, *arguments = self.entries[place]
        self.entries[place] = number, (text := json.dumps(events(*arguments)) if arguments else str(events))
        return text


def who(player: Player | None) -> Event:
    return {"player": player and player.name, "seat": player and player.seat}


def start_events(
    hand: Hand, button: int | None, blinds: Blinds | None, owes: list[str | None]
) -> list[Event]:
    play, event = hand.play, positions(hand.play, button, blinds)
    lineup = [who(p) | {"stack": stack} for p, stack in zip(hand.lineup, play.starting_stacks, strict=True)]
    fields = {"plays": hand.number, "lineup": lineup, "owes": owes, "rules": play.rules.to_dict()}
    return [{"kind": "start", **event, **fields}]


def _earlier(play: Play, log_size: int) -> Play:
    """The play as it was when its log had this size."""
    play = play.copy()  # another thread may be acting
    if play._log_size == log_size:
        return play
    stored = play.to_dict()
    play = Play(play.rules, play.starting_stacks, seed=int(stored["seed"], 16))
    for name, *arguments in stored["actions"]:
        if play._log_size < log_size:
            getattr(play, name)(*arguments)
    return play


def _named(fields: Event, names: list[str]) -> Event:
    """With names where a play has the numbers of its own seats."""
    for key, value in fields.items():
        if key in _BY_SEAT:
            fields[key] = dict(zip(names, value, strict=True))
        elif key in _SEATS:
            fields[key] = [names[seat] for seat in value]
        elif key in ("pots", "runs", "settlement"):
            for part in [value] if key == "settlement" else value:
                _named(part, names)
    return fields


def step_events(hand: Hand, first: int, end: int, turn: int) -> list[Event]:
    """These entries of the play's log, and how it then stands. `own` is what only that player may see."""
    play, events = _earlier(hand.play, end), []
    view = play.view(None)
    for seen, real in zip(view._events()[first:], play._events()[first:], strict=True):
        event = {"kind": seen.kind, **who(None if seen.seat is None else hand.lineup[seen.seat])}
        event |= {"street": seen.street, "amount": seen.amount, "cards": card_names(seen.cards)}
        events.append(event | ({"own": card_names(real.cards)} if real.cards != seen.cards else {}))
    state = view.to_dict()
    fields = {key: state[key] for key in _TURN + _CHIPS + _RESULT * view.done}
    actor = who(None if view.actor is None else hand.lineup[view.actor])
    last = {"kind": "result" if view.done else "turn", **actor, "turn": turn}
    return [*events, last | _named(fields, [player.name for player in hand.lineup])]


def as_seen_by(name: str | None, event: Event) -> Event:
    own = event.pop("own", None)
    if own and event["player"] == name:
        event["cards"] = own
    if event["kind"] == "view":  # it is kept as a spectator's, since a newcomer has no cards
        seats = {seat["name"]: number for number, seat in enumerate(event["view"]["seats"]) if seat}
        event["view"] |= {"name": name, "seat": seats.get(name), "event": event["number"]}
    return event
