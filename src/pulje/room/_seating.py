"""All that a game remembers of its tables and players, and how it changes. The caller holds the lock."""

from dataclasses import dataclass, field
from hashlib import sha256
from itertools import pairwise
from threading import RLock
from typing import Any, Self

from pulje._base.errors import IllegalAction, OptionError, short_repr, type_name
from pulje._base.limits import MAX_CHIPS
from pulje._play._compiled import Play
from pulje._play.dicts import DICT_FORMAT
from pulje._play.rules import Rules
from pulje.room import _blinds
from pulje.room._blinds import DEALT_IN, FOLDED_IN_TURN, LEAVING, PLAYING, Blinds, Hand, Player
from pulje.room._events import Event, EventLog, as_seen_by, start_events, step_events, who

MAX_NAME = 1000


def check_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a name must be a string, not {type_name(name)}")
    return name


def new_name(name: object) -> str:
    """Checks that JSON and a history can hold the name."""
    text = check_name(name)
    if not 1 <= len(text) <= MAX_NAME:
        raise OptionError(f"a name must have 1 to {MAX_NAME:,} characters, got {len(text):,}")
    try:
        return str.encode(text).decode()
    except UnicodeError:
        raise OptionError(f"the name {short_repr(text)} holds a lone surrogate") from None


def not_seated(name: object) -> IllegalAction:
    return IllegalAction(f"{short_repr(check_name(name))} has no seat at this table", code="not-seated")


def seed_of_play(key: bytes, number: int) -> int:
    """A hash, so that one play's seed says nothing of the next's. It never changes: see docs/room.md."""
    return int.from_bytes(sha256(key + number.to_bytes(8, "little")).digest(), "little")


@dataclass(slots=True, eq=False)
class Seating:
    """A player's chips stay in the latest play until the next is dealt, so there is nothing to pay out."""

    seats: list[Player | None]
    key: bytes = field(repr=False)  # it deals every card, and crash reports print local variables
    log: EventLog = field(repr=False)
    number: int
    plays: int = 0
    turn: int = 0
    button: int | None = None  # of the last play that had one
    blinds: Blinds | None = None  # of the last play that had them
    play: Play | None = None
    lineup: list[Player] = field(default_factory=list)  # by seat in that play; some may have left since
    hand: Hand | None = field(default=None, repr=False)  # both of those, to keep
    actor: Player | None = None  # as of the latest turn
    log_size: int = 0  # of that play, when the turn was last raised

    def seated(self) -> list[Player]:
        return [player for player in self.seats if player]

    def player(self, name: object) -> Player:
        for player in self.seats:
            if player and player.name == name:
                return player
        raise not_seated(name)

    def chips(self) -> dict[Player, int]:
        stacks = self.play.stacks if self.play else ()
        return {p: p.aside if p.position is None else p.aside + stacks[p.position] for p in self.seats if p}

    def positions(self) -> dict[str, int | None]:
        return _blinds.positions(self.play, self.button, self.blinds)

    def in_play(self) -> bool:
        return self.play is not None and not self.play.done

    def must_stay(self, player: Player) -> bool:
        """Whether the player must wait for the play to end. Once leaving, they wait even if folded."""
        if self.play is None or self.play.done or player.position is None:
            return False
        return player.status == LEAVING or player.position in self.play.live

    def deal(self, rules: Rules, level: int | None = None) -> Play:
        """With a level it is a tournament, where nobody comes to owe a blind."""
        if self.in_play():
            raise IllegalAction("cannot deal: the last play is not over", code="in-play")
        chips = self.chips()
        lineup, button, blinds = present(chips), self.button, None
        if len(lineup) < 2:
            needed = "two players who have chips and are not sitting out or leaving"
            raise IllegalAction(f"cannot deal: it takes {needed}, not {len(lineup)}", code="too-few-players")
        if _blinds.has_blinds(rules):
            lineup, rules, blinds = _blinds.next_deal(rules, lineup, self.blinds, level is not None)
            button = blinds.button
        elif not rules._spec.is_stud:
            button = (lineup[-1] if button is None else _blinds.clockwise(lineup, button)[0]).seat
            lineup = _blinds.clockwise(lineup, button)
        most = MAX_CHIPS - MAX_CHIPS % rules.chip  # winnings may pass the limit
        stacks = [chips[player] if chips[player] < most else most for player in lineup]
        play = Play(rules, stacks, seed=seed_of_play(self.key, self.plays + 1))
        self.hand = hand = Hand(play, lineup, self.number, self.plays + 1, level)
        for player, owned in chips.items():
            player.aside, player.position = owned, None
        for position, player in enumerate(lineup):
            player.aside, player.position, player.hand = player.aside - stacks[position], position, hand
        if blinds:
            _blinds.record_missed_blinds(chips, self.blinds if level is None else None, blinds)
            self.blinds = blinds
        self.play, self.lineup, self.button, self.plays = play, lineup, button, self.plays + 1
        log, owes, self.log_size = self.log, [p and p.owes for p in self.seats], 0
        log.whole.count += 1
        log.entries.append((log.whole.count, start_events, hand, button, blinds, owes))
        self.catch_up()
        return play

    def catch_up(self) -> None:
        """With any action, also one that was taken directly on the play. Those who are away are folded."""
        play, whole = self.play, self.log.whole
        while play is not None:
            if (size := play._log_size) != self.log_size:
                self.turn = whole.turn = whole.turn + 1
                whole.count += size - self.log_size + 1
                self.log.entries.append((whole.count, step_events, self.hand, self.log_size, size, self.turn))
                self.log_size = size
            self.actor = actor = None if (position := play.actor) is None else self.lineup[position]
            if actor is None or actor.status not in FOLDED_IN_TURN:
                return
            if "fold" in play.legal_actions:
                play.fold()
            else:  # the bring-in, a draw, or the question of how many runs
                play.check_or_call()

    def set_status(self, player: Player, status: str) -> None:
        if status != player.status:
            player.status = status
            self.log.add("sit-in" if status == PLAYING else "sit-out", **who(player), status=status)
            self.catch_up()


def present(chips: dict[Player, int]) -> list[Player]:
    return [player for player, owned in chips.items() if owned and player.status in DEALT_IN]


class Room:
    """A game's tables, and its players wherever they sit. For a table's number, None is the only one."""

    rules: Rules  # of the next deal

    def __init__(self) -> None:
        self.lock, self.log = RLock(), EventLog(None)  # the events that concern every table
        self.tables: dict[int, Seating] = {}  # by number, from 1; broken ones too
        self.players: dict[str, Player] = {}  # also those who have left

    def open_table(self, seats: int, key: bytes) -> Seating:
        number = len(self.tables) + 1
        self.tables[number] = Seating([None] * seats, key, EventLog(self.log), number)
        return self.tables[number]

    def current(self, table: int | None) -> Seating:
        """Caught up with any action, also one that was taken directly on `play`."""
        if (seating := self.tables[1]).play is not None and seating.play._log_size != seating.log_size:
            seating.catch_up()
        return seating

    def caught_up(self) -> Self:
        """Likewise at every table."""
        self.current(None)
        return self

    def find(self, name: str) -> tuple[Seating, Player]:
        """The player, and where they sit or last sat."""
        if not isinstance(name, str) or (player := self.players.get(name)) is None:
            raise not_seated(name)
        seating = self.current(player.table)
        return (seating, player) if self.players[name] is player else self.find(name)  # they may have moved

    def seat(self, player: Player, seating: Seating) -> None:
        """From the next event on, the player gets this table's."""
        seating.catch_up()
        seating.seats[player.seat] = self.players[player.name] = player
        player.table = seating.number
        player.stays = [*player.stays, [seating.number, self.log.count]]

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
        chips, actor, play = seating.chips(), seating.actor, seating.play
        position = viewer.position if viewer and viewer.hand is seating.hand else None
        return {
            "format": DICT_FORMAT,
            "name": viewer.name if viewer else None,
            "seat": viewer.seat if viewer and not viewer.left else None,
            "rules": self.rules.to_dict(),
            "plays": seating.plays,
            "turn": seating.turn,
            "event": max(seating.log.last, self.log.last),
            "actor": actor.name if actor else None,
            **seating.positions(),
            "seats": [
                {"name": p.name, "chips": chips[p], "status": p.status, "owes": p.owes} if p else None
                for p in seating.seats
            ],
            "lineup": [{"name": player.name, "seat": player.seat} for player in seating.lineup],
            "play": play.view(position).to_dict() if play else None,
        }

    def events(self, seating: Seating, viewer: Player | None, since: int) -> list[Event]:
        """A player who has given up their seat goes on watching."""
        name, stays = (viewer.name, viewer.stays) if viewer else (None, [[seating.number, 0]])
        last = self.log.count
        found = self.log.between(max(since, stays[0][1]), last)
        for (table, after), (_, until) in pairwise([*stays, [0, last]]):
            found += self.tables[table].log.between(max(since, after), until)
        found.sort(key=lambda event: event["number"])
        return [as_seen_by(name, event) for event in found if event.pop("to", name) == name]
