"""Runs a tournament between plays: places and prizes, levels, hand for hand, and who moves where."""

from hashlib import sha256
from itertools import chain, groupby, zip_longest
from typing import Any, Self

from pulje._base.errors import IllegalAction
from pulje._play._compiled import Play
from pulje._play.rules import Rules
from pulje.room._blinds import NOTHING, Player, before_big_blind, clockwise, has_blinds
from pulje.room._events import Event
from pulje.room._seating import Room, Seating, seed_of_play

Places = list[list[str]]  # each inner list shares a place


def next_table(tables: int, start: int = 0) -> int:
    """The first from `start` on, or else the lowest."""
    later = tables >> start << start or tables
    return (later & -later).bit_length() - 1


def table_numbers(tables: int) -> list[int]:
    return [number for number, digit in enumerate(reversed(f"{tables:b}")) if digit == "1"]


class Balance:
    """How full each table is. A set of tables is a bit mask, so that no question scans the field."""

    def __init__(self, seats: int) -> None:
        self.seats, self.players = seats, 0
        self.sizes: dict[int, int] = {}  # of the tables that have players
        self.busy = 0  # in a play whose result has not been counted
        self._by_size = [0] * (seats + 1)

    def add(self, table: int, players: int) -> None:
        before = self.sizes.pop(table, 0)
        self._by_size[before] &= ~(1 << table)
        self.players += players
        if size := before + players:
            self.sizes[table] = size
            self._by_size[size] |= 1 << table

    def with_at_least(self, players: int) -> int:
        return sum(self._by_size[players:])

    def shortest(self, among: int = -1) -> int:
        return next((tables & among for tables in self._by_size if tables & among), 0)

    def donor(self) -> int | None:
        """The fullest table that is between plays, if it has two players more than the shortest."""
        least = self.sizes[next_table(self.shortest())]
        for tables in reversed(self._by_size[least + 2 :]):
            if tables & ~self.busy:
                return next_table(tables & ~self.busy)
        return None

    @property
    def has_spare_table(self) -> bool:
        return self.players <= (len(self.sizes) - 1) * self.seats

    @property
    def final_table_is_due(self) -> bool:
        return self.has_spare_table and self.players <= self.seats


class Director(Room):
    levels: tuple[Rules, ...]
    plays_per_level: int | None
    balance: Balance
    stack: int | None = None  # of a new entry
    level = lots = last_dealt = paid = 0
    payouts: tuple[int, ...] = ()
    round: Places | None = None  # hand for hand: who is out in this round, from the best down
    waiting = 0  # the tables that have yet to deal in it

    def __init__(self) -> None:
        super().__init__()
        self.out: Places = []  # from last place up
        self.results: dict[str, tuple[int, int]] = {}  # their places and prizes, in that order

    @property
    def done(self) -> bool:
        return len(self.results) == len(self.players)

    @property
    def ready(self) -> int:
        if self.round is not None:
            return self.waiting
        return 0 if self.balance.final_table_is_due else self.balance.with_at_least(2) & ~self.balance.busy

    def ready_among(self, wanted: int) -> int:
        """It looks at the other tables only if they may be holding these up."""
        return self.ready & wanted or (wanted & ~self.balance.busy and self.caught_up().ready & wanted)

    def standing(self, name: str | None) -> dict[str, Any]:
        """With several tables only this player's, so that a view does not grow with the field."""
        names = reversed(self.results) if len(self.tables) == 1 else [name]
        shown = {each: self.results[each] for each in names if each in self.results}
        return {key: {each: shown[each][i] for each in shown} for i, key in enumerate(("places", "prizes"))}

    def view(self, seating: Seating, viewer: Player | None) -> dict[str, Any]:
        view = super().view(seating, viewer) | self.standing(viewer.name if viewer else None)
        view |= {"table": seating.number, "level": self.level, "payouts": list(self.payouts)}
        return view | {"done": self.done, "hand_for_hand": self.round is not None}

    def events(self, seating: Seating, viewer: Player | None, since: int) -> list[Event]:
        """What is too much to keep for each player is filled in here."""
        events = super().events(seating, viewer, since)
        for event in events:
            if event["kind"] == "view":
                event["view"]["payouts"] = list(self.payouts)
            elif viewer and event.get("places") == {} and 0 < viewer.left < event["number"]:
                event |= self.standing(viewer.name)
        return events

    def set_payouts(self, payouts: tuple[int, ...]) -> None:
        self.payouts, self.paid = payouts, max((n for n, prize in enumerate(payouts, 1) if prize), default=0)
        self.results = {}
        for names in self.out:
            self._award(names)

    def _award(self, names: list[str]) -> None:
        above = len(self.players) - len(self.results) - len(names)
        share, odd = divmod(sum(self.payouts[above : above + len(names)]), len(names))
        for order, name in reversed(list(enumerate(names))):
            self.results[name] = above + 1, share + (order < odd)

    def _finish(self, places: Places) -> None:
        """They come from the best down."""
        for names in filter(None, reversed(places)):
            self.out.append(names)
            self._award(names)
            for name in names:
                (place, prize), table = self.results[name], self.players[name].table
                self.tables[table].log.add("finish", player=name, place=place, prize=prize)

    def set_level(self, level: int) -> None:
        if self.level < (level := min(level, len(self.levels) - 1)):
            self.level, self.rules = level, self.levels[level]
            self.log.add("level", level=level, rules=self.rules.to_dict())

    def deal(self, table: int | None) -> Play:
        """None is the next in turn that is ready."""
        wanted = 1 << table if table else -1
        self.current(table or self.last_dealt or 1)
        if not (ready := self.ready_among(wanted)):
            if self.running("deal").balance.busy & wanted:
                raise IllegalAction("cannot deal: the last play is not over", code="in-play")
            why = "waits for the other tables" if table in self.balance.sizes else "has been broken"
            raise IllegalAction(f"cannot deal: table {table} {why}", code="not-ready")
        number = self.last_dealt = next_table(ready, self.last_dealt + 1)
        play = self.tables[number].deal(self.rules, self.level)
        self.balance.busy |= 1 << number
        self.waiting &= ~(1 << number)
        self.current(number)
        return play

    def running(self, action: str) -> Self:
        if self.caught_up().done:
            raise IllegalAction(f"cannot {action}: the tournament is over", code="tournament-over")
        return self

    def current(self, table: int | None) -> Seating:
        if table is None and len(self.balance.sizes) > 1:
            fault = "the tournament has several tables; name one, as in game.table(number).actor"
            raise IllegalAction(fault, code="several-tables")
        seating = self.tables[table or min(self.balance.sizes)]
        if (play := seating.play) is not None and play._log_size != seating.log_size:
            seating.catch_up()
        if play is not None and play.done and self.balance.busy >> seating.number & 1:
            self._end_play(seating, play)
        return seating

    def caught_up(self) -> Self:
        for number in table_numbers(self.balance.busy):
            self.current(number)
        return self

    def _end_play(self, seating: Seating, play: Play) -> None:
        """Of those who are out, whoever began the play with more chips places higher."""
        began_with = play.starting_stacks.__getitem__
        busted = [position for position, stack in enumerate(play.stacks) if not stack]
        groups = groupby(sorted(busted, key=began_with, reverse=True), began_with)
        places = [[seating.lineup[position].name for position in equal] for _, equal in groups]
        self.balance.busy &= ~(1 << seating.number)
        self.balance.add(seating.number, -len(busted))
        for position in busted if len(self.tables) > 1 else ():
            self.unseat(seating.lineup[position])
        if self.round is None:
            self._finish(places)
        else:
            self.round = [[*a, *b] for a, b in zip_longest(self.round, places, fillvalue=())]
        if self.balance.players == 1:
            self._finish([[player.name for player, chips in seating.chips().items() if chips]])
            self.log.add("done")
        elif self.plays_per_level:
            self.set_level(seating.plays // self.plays_per_level)
        self.advance()

    def advance(self) -> None:
        """Moves whom it can, and ends or begins a round of hand for hand. Nobody moves within a round."""
        balance, was_on = self.balance, self.round is not None
        if self.round is not None:
            has_begun = self.round or self.waiting != balance.with_at_least(2)
            if balance.busy or (self.waiting and has_begun):
                return
            self._finish(self.round)
        self._arrange()
        is_on = len(balance.sizes) > 1 and balance.players == self.paid + 1
        self.round = [] if is_on else None
        # Plays that are under way make up the first round.
        self.waiting = balance.with_at_least(2) if is_on and not balance.busy else 0
        if is_on != was_on:
            self.log.add("hand-for-hand", hand_for_hand=is_on)

    def _arrange(self) -> None:
        balance = self.balance
        while balance.has_spare_table:
            if balance.final_table_is_due:
                if not balance.busy:
                    self._break(sorted(balance.sizes), self.add_table())
                return
            if not (idle := balance.shortest(~balance.busy)):
                return
            self._break([next_table(idle)], None)
        while (donor := balance.donor()) is not None:
            self._give_player(self.tables[donor], self.tables[next_table(balance.shortest())])

    def lot(self, choices: int) -> int:
        self.lots += 1
        return seed_of_play(self.tables[1].key + b"lot", self.lots) % choices

    def shuffled(self, players: list[Player]) -> list[Player]:
        return sorted(players, key=lambda _: self.lot(2**64))

    def add_table(self) -> Seating:
        """It counts on from the table that has dealt most, so that the levels keep rising."""
        key = sha256(self.tables[1].key + b"table" + (len(self.tables) + 1).to_bytes(8, "little")).digest()
        seating = self.open_table(self.balance.seats, key)
        seating.plays = max(table.plays for table in self.tables.values())
        seating.turn = self.log.turn
        return seating

    def _shortest(self) -> Seating:
        return self.tables[next_table(self.balance.shortest(), self.lot(len(self.tables) + 1))]

    def _free_seat(self, seating: Seating) -> int:
        free = [seat for seat, player in enumerate(seating.seats) if not player]
        return free[self.lot(len(free))]

    def _break(self, numbers: list[int], final: Seating | None) -> None:
        for number in numbers:
            self.balance.add(number, -self.balance.sizes[number])
        for player in self.shuffled([*chain.from_iterable(self.tables[n].seated() for n in numbers)]):
            seating = final or self._shortest()
            self._move(player, seating, self._free_seat(seating))

    def _give_player(self, donor: Seating, short: Seating) -> None:
        players = donor.seated()
        if has_blinds(self.rules):
            player = clockwise(players, before_big_blind(players, donor.blinds))[0]
            after, seats = before_big_blind(short.seated(), short.blinds), len(short.seats)
            seat = next(n % seats for n in range(after + 1, after + seats) if not short.seats[n % seats])
        else:
            player, seat = players[self.lot(len(players))], self._free_seat(short)
        self.balance.add(donor.number, -1)
        self._move(player, short, seat)

    def _move(self, player: Player, seating: Seating, seat: int) -> None:
        chips = self.unseat(player, "move", to_table=seating.number, to_seat=seat)
        self.welcome(Player(player.name, seat, chips, player.status, NOTHING), seating)

    def welcome(self, player: Player, seating: Seating) -> None:
        if before := self.players.get(player.name):
            player.stays, player.hand = before.stays, before.hand
        self.balance.add(seating.number, 1)
        super().welcome(player, seating)

    def enter(self, name: str, chips: int) -> None:
        """A player who enters again gives up their place."""
        has_room = self.balance.players < len(self.balance.sizes) * self.balance.seats
        seating = self._shortest() if has_room else self.add_table()
        for player in seating.seated():  # at a single table, those who are out keep their seats until now
            if player.name in self.results:
                self.unseat(player)
        if all(seating.seats):  # a single table starts with no spare seat
            seating.seats.append(None)
        if name in self.players:
            for names in chain(self.out, self.round or ()):
                names[:] = [other for other in names if other != name]
            self.out = [names for names in self.out if names]
            self.results.pop(name, None)
        self.welcome(Player(name, self._free_seat(seating), chips, owes=NOTHING), seating)
        self.set_payouts(self.payouts)  # which counts the places anew
        self.log.add("enter", player=name, **self.standing(None))
        self.advance()
