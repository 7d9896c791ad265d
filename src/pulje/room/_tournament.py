"""A tournament, at one table or many."""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from typing import Any, SupportsIndex

from pulje._base.arguments import bounded, bounded_list, integer, is_integer, seed_key
from pulje._base.errors import CountError, IllegalAction, OptionError, RulesError, error_context, short_repr
from pulje._base.limits import MAX_CHIPS
from pulje._play import amounts
from pulje._play._compiled import Play
from pulje._play.rules import Rules
from pulje.room._base_table import BaseTable, StoredTable, locked_property
from pulje.room._blinds import ABSENT, NOTHING, PLAYING, Player
from pulje.room._director import Balance, Director, table_numbers
from pulje.room._seating import new_name
from pulje.room._table import DEFAULT_SEATS, check_chip, rules_for

MAX_PLAYERS, MAX_LEVELS, MAX_PLAYS_PER_LEVEL = 10_000, 1000, 10**18
_PROGRESS = ("stack", "level", "lots", "last_dealt", "round")  # what the director stores as it is


def _read_names(names: object) -> list[str]:
    listed = [new_name(name) for name in bounded_list(names, "names", MAX_PLAYERS)]
    if len(listed) < 2:
        raise CountError(f"a tournament needs 2 to {MAX_PLAYERS:,} players, got {len(listed)}")
    if twice := [name for name, count in Counter(listed).items() if count > 1]:
        raise OptionError(f"two players are called {short_repr(twice[0])}")
    return listed


def _read_levels(levels: object, seats: int) -> tuple[Rules, ...]:
    checked: list[Rules] = []
    listed = [levels] if isinstance(levels, Rules) else bounded_list(levels, "levels", MAX_LEVELS)
    for number, level in enumerate(listed):
        with error_context(f"levels[{number}]"):
            checked.append(rules_for(level, seats))
            check_chip(checked[max(0, number - 1)], checked[-1])
            if checked[-1].rake and checked[-1].rake.percent:
                raise RulesError("a tournament's pots are not raked; take the fee from the payouts")
    if not checked:
        raise CountError("levels is empty")
    return tuple(checked)


class TournamentTable(BaseTable):
    """One table of a tournament, with a `Table`'s attributes. None is a spectator at this table."""

    def __init__(self, game: "Tournament", number: int) -> None:
        self._game, self._room, self._number = game, game._room, number

    @locked_property
    def can_deal(self) -> bool:
        """Whether the tournament can deal here."""
        return bool(self._game._room.ready_among(1 << self._current().number))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tournament.table, (self._game, self._number)


class Tournament(StoredTable):
    """Players are seated in order where one table holds them, and else by lot. It is played as a `Table` is.

    `levels` are `Rules`, of which the last stays. `chips` is one stack for all, or a list. `payouts` are
    whole amounts, from first place down. With `plays_per_level=None`, only `next_level` changes the level.

    Raises `RulesError` for a level or an amount, `CountError`, and `OptionError` for a name or a setting.
    """

    __module__ = "pulje.room"
    _SETTINGS, _LATER = ("levels", "plays_per_level", "payouts", "out"), ("seats", "waiting", "progress")
    _ROOM = Director
    _room: Director

    def __init__(
        self,
        levels: Rules | Iterable[Rules],
        names: Iterable[str],
        chips: SupportsIndex | Iterable[SupportsIndex],
        payouts: Iterable[SupportsIndex],
        *,
        seats: SupportsIndex | None = None,
        plays_per_level: SupportsIndex | None = 10,
        seed: SupportsIndex | None = None,
    ) -> None:
        listed, room = _read_names(names), Director()
        if is_integer(chips) or not isinstance(chips, Iterable):
            room.stack = amounts.chips(chips, "chips", 1)
            chips = [room.stack] * len(listed)
        stacks = amounts.amounts(chips, "chips", 1, MAX_PLAYERS)
        if len(stacks) != len(listed):
            raise CountError(f"chips needs a stack for each of the {len(listed)} players, got {len(stacks)}")
        room.players = {n: Player(n, 0, stack, owes=NOTHING) for n, stack in zip(listed, stacks, strict=True)}
        self._room = room
        self._set_up(levels, payouts, seats, plays_per_level)
        self._add_chips(stacks)
        count, players = -(-len(listed) // room.balance.seats), list(room.players.values())
        room.open_table(len(listed) if count == 1 and seats is None else room.balance.seats, seed_key(seed))
        for _ in range(1, count):
            room.add_table()
        for place, player in enumerate(room.shuffled(players) if count > 1 else players):
            player.seat = place // count
            room.seat(player, room.tables[place % count + 1])
            room.balance.add(player.table, 1)
        for seating in room.tables.values():
            room.log_view(seating)
        room.advance()

    def _set_up(self, levels: object, payouts: object, seats: object, plays_per_level: object) -> None:
        room, players = self._room, len(self._room.players)
        size = 2 if seats is None else integer(seats, "seats")
        room.levels, room.plays_per_level = _read_levels(levels, size), None
        most = min(level._spec.most_seats for level in room.levels)
        usual = max(min(DEFAULT_SEATS, most), players if players <= most else 0)
        room.rules, room.balance, self._chips = room.levels[0], Balance(usual if seats is None else size), 0
        if plays_per_level is not None:
            room.plays_per_level = bounded(plays_per_level, "plays_per_level", 1, MAX_PLAYS_PER_LEVEL)
        room.set_payouts(self._read_payouts(payouts))

    def _add_chips(self, stacks: tuple[int, ...]) -> None:
        amounts.check_whole(self._room.rules.chip, chips=stacks)
        if self._chips + sum(stacks) > MAX_CHIPS:
            raise RulesError(f"the winner would have more than {MAX_CHIPS:,} chips")
        self._chips += sum(stacks)

    def _read_payouts(self, payouts: object) -> tuple[int, ...]:
        prizes, players = amounts.amounts(payouts, "payouts", most=MAX_PLAYERS), len(self._room.players)
        if any(prizes[players:]):
            raise CountError(f"there are {len(prizes)} prizes, and only {players} players to win them")
        return prizes

    def table(self, number: SupportsIndex) -> TournamentTable:
        """One of the tables, also one that has been broken. Raises `OptionError`."""
        return TournamentTable(self, bounded(number, "table", 1, len(self._room.tables)))

    @locked_property
    def tables(self) -> dict[int, tuple[str | None, ...]]:
        """For each table's number, who is still playing in each seat."""
        out, numbers = self._room.caught_up().results, sorted(self._room.balance.sizes)
        return {n: tuple([None if name in out else name for name in self.table(n).seats]) for n in numbers}

    @locked_property
    def ready(self) -> list[int]:
        """The numbers of the tables that can deal."""
        return table_numbers(self._room.caught_up().ready)

    @locked_property
    def can_deal(self) -> bool:
        """Whether any table can deal."""
        return bool(self._room.ready or self.ready)

    @locked_property
    def actors(self) -> dict[int, str]:
        """Whose turn it is, by the number of each table that is in a play."""
        busy = table_numbers(self._room.balance.busy)
        return {number: actor.name for number in busy if (actor := self._room.current(number).actor)}

    @locked_property
    def chips(self) -> dict[str, int]:
        """Each player's chips behind, at whatever table."""
        owned = [self._room.tables[number].chips() for number in self._room.caught_up().balance.sizes]
        return dict.fromkeys(self._room.players, 0) | {p.name: chips[p] for chips in owned for p in chips}

    @locked_property
    def level(self) -> int:
        """The index in `levels` that the next deal uses."""
        return self._room.caught_up().level

    @locked_property
    def hand_for_hand(self) -> bool:
        """Whether no table deals again until all have finished, as one place before the prizes."""
        return self._room.caught_up().round is not None

    @locked_property
    def done(self) -> bool:
        """Whether one player has every chip."""
        return len(self._room.balance.sizes) == 1 and self._room.caught_up().done

    @locked_property
    def places(self) -> dict[str, int]:
        """The place of each player who has finished, from the best down. The winner's is 1."""
        return {name: place for name, (place, _) in reversed(self._room.caught_up().results.items())}

    @locked_property
    def prizes(self) -> dict[str, int]:
        """The prize of each player who has finished. In a tie, odd units go from the button's left."""
        return {name: prize for name, (_, prize) in reversed(self._room.caught_up().results.items())}

    @property
    def payouts(self) -> list[int]:
        """The prizes from first place down. Set them as the pool grows; that raises as `Tournament` does."""
        return list(self._room.payouts)

    @payouts.setter
    def payouts(self, payouts: Iterable[SupportsIndex]) -> None:
        with self._room.lock:
            self._room.running("change the payouts").set_payouts(self._read_payouts(payouts))
            self._room.log.add("payouts", payouts=self.payouts, **self._room.standing(None))
            self._room.advance()

    def next_level(self) -> None:
        """Each table's next deal uses the next level, but the last stays. Raises `IllegalAction` if done."""
        with self._room.lock:
            self._room.running("change the level").set_level(self._room.level + 1)

    def enter(self, name: str, chips: SupportsIndex | None = None) -> None:
        """Seats a new player, or one who is out, with a starting stack or with `chips`.

        Raises `IllegalAction` for a player who is still in, and else as `Tournament` does.
        """
        name, room = new_name(name), self._room
        if not (stack := room.stack if chips is None else amounts.chips(chips, "chips", 1)):
            raise OptionError("give chips, since this tournament has no one starting stack")
        with room.lock:
            player = room.running("enter").players.get(name)
            if player and not (player.left or name in room.results):
                raise IllegalAction(f"{short_repr(name)} is still playing", code="name-taken")
            if not player and len(room.players) == MAX_PLAYERS:
                raise CountError(f"a tournament has {MAX_PLAYERS:,} players at most")
            self._add_chips((stack,))
            room.enter(name, stack)

    def _set_status(self, name: str, status: str) -> None:
        with self._room.lock:
            seating = self._room.find(name)[0]
            seating.set_status(seating.player(name), status)
            self._room.current(seating.number)

    def sit_out(self, name: str) -> None:
        """From now on the player is dealt in, posts, and is folded in turn. Raises `IllegalAction`."""
        self._set_status(name, ABSENT)

    def sit_in(self, name: str) -> None:
        """From now on the player acts again. Raises `IllegalAction` for a name."""
        self._set_status(name, PLAYING)

    def deal(self, table: SupportsIndex | None = None) -> Play:
        """Deals at this table, or at the next that is `ready`. Raises `IllegalAction` or `OptionError`."""
        with self._room.lock:
            return self._room.deal(None if table is None else self.table(table)._number)

    def __repr__(self) -> str:
        left, tables = self._room.balance.players, len(self._room.balance.sizes)
        return super().__repr__() if tables == 1 else f"<Tournament, {left} left at {tables} tables>"

    def _settings(self) -> tuple[Any, ...]:
        room = self._room.caught_up()
        levels, out = [level.to_dict() for level in room.levels], list(map(list, room.out))
        later = room.balance.seats, table_numbers(room.waiting), {n: getattr(room, n) for n in _PROGRESS}
        return levels, room.plays_per_level, self.payouts, out, *deepcopy(later)

    def _restore(self, levels: Any, plays_per_level: Any, payouts: object, out: Any, *later: Any) -> None:
        room, first = self._room, self._room.tables[1]
        room.out, (seats, waiting, progress) = deepcopy(out), later or (None, [], {})
        self._set_up(map(Rules.from_dict, levels), payouts, seats, plays_per_level)
        vars(room).update(deepcopy(progress), waiting=sum(1 << number for number in waiting))
        if not later and first.hand:  # format 1 has no level, and has yet to count its latest play
            first.hand.level = room.level = min((first.plays - 1) // plays_per_level, len(room.levels) - 1)
            room.balance.busy = 1 << first.number
        room.rules = room.levels[room.level]
        for number, seating in room.tables.items():
            room.balance.busy |= seating.in_play() << number
            chips, in_play = seating.chips(), seating.lineup if room.balance.busy >> number & 1 else []
            room.balance.add(number, len([player for player in chips if chips[player] or player in in_play]))
            self._chips += sum(chips.values()) + (seating.play.pot if seating.play else 0)
        room.caught_up()
