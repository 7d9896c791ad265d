"""The tables of one game, its players wherever they sit, and the events that each has been there for."""

from itertools import pairwise
from operator import itemgetter
from threading import RLock
from typing import Any, Self

from pulje._play.dicts import DICT_FORMAT
from pulje._play.rules import Rules
from pulje.room._blinds import POSITIONS, Player
from pulje.room._events import Counters, Event, EventLog, as_seen_by, who
from pulje.room._seating import Seating, check_name, not_seated


class Room:
    """A cash game. The caller holds the lock. For a table's number, None is the only table."""

    rules: Rules  # of the next deal

    def __init__(self) -> None:
        self.lock, self.log = RLock(), EventLog(Counters())  # the events that concern every table
        self.tables: dict[int, Seating] = {}  # by number, from 1; broken ones too
        self.players: dict[str, Player] = {}  # also those who have left

    def open_table(self, seats: int, key: bytes) -> Seating:
        number = len(self.tables) + 1
        self.tables[number] = Seating([None] * seats, key, EventLog(self.log.counters), number)
        return self.tables[number]

    def current(self, table: int | None) -> Seating:
        """Caught up with any action, also one that was taken directly on `play`."""
        seating = self.tables[1]
        if seating.play is not None and seating.play._log_size != seating.log_size:
            seating.catch_up()
        return seating

    def caught_up(self) -> Self:
        """Likewise at every table."""
        self.current(None)
        return self

    def find(self, name: str) -> tuple[Seating, Player]:
        """The player, and where they sit or last sat."""
        if check_name(name) not in self.players:
            raise not_seated(name)
        self.current(self.players[name].table)  # which may move them
        player = self.players[name]
        return self.tables[player.table], player

    def seat(self, player: Player, seating: Seating) -> None:
        """From the next event on, the player gets this table's."""
        seating.catch_up()
        seating.seats[player.seat] = self.players[player.name] = player
        player.table = seating.number
        player.stays = [*player.stays, [seating.number, self.log.counters.event]]

    def log_view(self, seating: Seating, **to: str) -> None:
        """Without a tournament's payouts, which are too long to keep for every move."""
        view = {key: value for key, value in self.view(seating, None).items() if key != "payouts"}
        seating.log.add("view", view=view, **to)

    def welcome(self, player: Player, seating: Seating) -> None:
        self.seat(player, seating)
        self.log_view(seating, to=player.name)
        seating.log.add("sit", **who(player), chips=player.aside, status=player.status, owes=player.owes)

    def unseat(self, player: Player, kind: str = "leave", **fields: object) -> int:
        """Returns the player's chips."""
        seating = self.tables[player.table]
        chips, seating.seats[player.seat] = seating.chips()[player], None
        seating.log.add(kind, **who(player), chips=chips, **fields)
        player.left = seating.log.last
        return chips

    def view(self, seating: Seating, viewer: Player | None) -> dict[str, Any]:
        chips, actor, play = seating.chips(), seating.actor(), seating.play
        return {
            "format": DICT_FORMAT,
            "name": viewer.name if viewer else None,
            "seat": viewer.seat if viewer and not viewer.left else None,
            "rules": self.rules.to_dict(),
            "plays": seating.plays,
            "turn": seating.turn,
            "event": max(seating.log.last, self.log.last),
            "actor": actor.name if actor else None,
            **dict(zip(POSITIONS, seating.positions(), strict=True)),
            "seats": [
                {"name": p.name, "chips": chips[p], "status": p.status, "owes": p.owes} if p else None
                for p in seating.seats
            ],
            "lineup": [{"name": player.name, "seat": player.seat} for player in seating.lineup],
            "play": play.view(seating.position_of(viewer)).to_dict() if play else None,
        }

    def events(self, seating: Seating, viewer: Player | None, since: int) -> list[Event]:
        """A player who has given up their seat goes on watching."""
        name, stays = (viewer.name, viewer.stays) if viewer else (None, [[seating.number, 0]])
        last = self.log.counters.event
        found = self.log.between(max(since, stays[0][1]), last)
        for (table, after), (_, until) in pairwise([*stays, [0, last]]):
            found += self.tables[table].log.between(max(since, after), until)
        found.sort(key=itemgetter("number"))
        return [as_seen_by(name, event) for event in found if event.pop("to", name) == name]
