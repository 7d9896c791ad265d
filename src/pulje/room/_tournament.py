"""A tournament at one table."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, SupportsIndex

from pulje._base.arguments import bounded, bounded_list, is_integer, seed_key
from pulje._base.errors import CountError, IllegalAction, OptionError, RulesError, error_context, short_repr
from pulje._base.limits import MAX_CHIPS, MAX_SEATS
from pulje._play import amounts
from pulje._play._compiled import Play
from pulje._play.rules import Rules
from pulje.room._base_table import BaseTable
from pulje.room._blinds import ABSENT, NOTHING, PLAYING, Player
from pulje.room._seating import Seating, new_name
from pulje.room._storing import require
from pulje.room._table import rules_for

MAX_LEVELS = 1000
MAX_PLAYS_PER_LEVEL = 10**18


def _read_names(names: object) -> list[str]:
    listed = [new_name(name) for name in bounded_list(names, "names", MAX_SEATS)]
    if len(listed) < 2:
        raise CountError(f"a tournament needs 2 to {MAX_SEATS} players, got {len(listed)}")
    for name in listed:
        if listed.count(name) > 1:
            raise OptionError(f"two players are called {short_repr(name)}")
    return listed


def _read_stacks(chips: Any, players: int) -> tuple[int, ...]:
    """One stack for all, or one for each."""
    if is_integer(chips) or not isinstance(chips, Iterable):
        return (amounts.chips(chips, "chips", 1),) * players
    stacks = amounts.amounts(chips, "chips", 1)
    if len(stacks) != players:
        raise CountError(f"chips needs a stack for each of the {players} players, got {len(stacks)}")
    return stacks


def _read_levels(levels: object, players: int) -> tuple[Rules, ...]:
    checked = []
    listed = [levels] if isinstance(levels, Rules) else bounded_list(levels, "levels", MAX_LEVELS)
    for number, level in enumerate(listed):
        with error_context(f"levels[{number}]"):
            checked.append(rules_for(level, players))
            if checked[-1].rake and checked[-1].rake.percent:
                raise RulesError("a tournament's pots are not raked; take the fee from the payouts")
    if not checked:
        raise CountError("levels is empty")
    return tuple(checked)


class Tournament(BaseTable):
    """A freeze-out at one table, with the players seated in order. It is played as a `Table` is.

    `levels` are `Rules`, of which the last stays. `chips` is one stack for all, or a list. `payouts` are
    whole amounts, from first place down.

    Raises `RulesError` for a level or an amount, `CountError`, and `OptionError` for a name or a setting.
    """

    __module__ = "pulje.room"
    _SETTINGS, _STATUSES = ("levels", "plays_per_level", "payouts", "out"), (PLAYING, ABSENT)

    def __init__(
        self,
        levels: Rules | Iterable[Rules],
        names: Iterable[str],
        chips: SupportsIndex | Iterable[SupportsIndex],
        payouts: Iterable[SupportsIndex],
        *,
        plays_per_level: SupportsIndex = 10,
        seed: SupportsIndex | None = None,
    ) -> None:
        listed = _read_names(names)
        stacks = _read_stacks(chips, len(listed))
        players = [Player(name, seat, stacks[seat], owes=NOTHING) for seat, name in enumerate(listed)]
        super().__init__(Seating([*players], seed_key(seed)))
        self._set_up(levels, payouts, plays_per_level)

    def _set_up(self, levels: object, payouts: object, plays_per_level: object) -> None:
        players = len(self._seating.seats)
        self._levels = _read_levels(levels, players)
        self._payouts = amounts.amounts(payouts, "payouts")
        if any(self._payouts[players:]):
            raise CountError(f"there are {len(self._payouts)} prizes, and only {players} players to win them")
        if sum(self._seating.chips().values()) > MAX_CHIPS:
            raise RulesError(f"the winner would have more than {MAX_CHIPS:,} chips")
        self._plays_per_level = bounded(plays_per_level, "plays_per_level", 1, MAX_PLAYS_PER_LEVEL)
        self._out: list[list[str]] = []  # before the latest play, from last place up; a list shares a place

    def _level_of(self, play: int) -> int:
        return min((play - 1) // self._plays_per_level, len(self._levels) - 1)

    @property
    def level(self) -> int:
        """The index in `levels` of the play under way, or else of the next."""
        with self._lock:
            seating = self._current()
            return self._level_of(seating.plays + seating.can_deal())

    @property
    def rules(self) -> Rules:
        """The rules of the current level."""
        return self._levels[self.level]

    @property
    def done(self) -> bool:
        """Whether one player has every chip."""
        with self._lock:
            return not self._current().in_play() and not self._seating.can_deal()

    def _just_out(self) -> list[list[str]]:
        """Those whom the latest play knocked out. Whoever began it with more chips places higher."""
        seating = self._current()
        if not seating.play or not seating.play.done:
            return []
        began_with = seating.play.starting_stacks.__getitem__
        busted = [position for position, stack in enumerate(seating.play.stacks) if not stack]
        places = groupby(sorted(busted, key=began_with), began_with)
        return [[seating.lineup[position].name for position in equal] for _, equal in places]

    def _results(self) -> dict[str, tuple[int, int]]:
        """The place and the prize of each player who has finished, from the best down."""
        with self._lock:
            finishes = self._out + self._just_out()
            if self.done:
                finishes.append([name for name, chips in self.chips.items() if chips])
        results: dict[str, tuple[int, int]] = {}
        above = len(self._seating.seats) - sum(map(len, finishes))
        for names in reversed(finishes):
            share, odd = divmod(sum(self._payouts[above : above + len(names)]), len(names))
            results |= {name: (above + 1, share + (order < odd)) for order, name in enumerate(names)}
            above += len(names)
        return results

    @property
    def places(self) -> dict[str, int]:
        """The place of each player who has finished, from the best down. The winner's is 1."""
        return {name: place for name, (place, _) in self._results().items()}

    @property
    def prizes(self) -> dict[str, int]:
        """The prize of each player who has finished. In a tie, odd units go from the button's left."""
        return {name: prize for name, (_, prize) in self._results().items()}

    def sit_out(self, name: str) -> None:
        """From now on the player is dealt in, posts, and is folded in turn. Raises `IllegalAction`."""
        with self._lock:
            self._current().set_status(self._seating.player(name), ABSENT)

    def sit_in(self, name: str) -> None:
        """From now on the player acts again. Raises `IllegalAction` for a name."""
        with self._lock:
            self._current().set_status(self._seating.player(name), PLAYING)

    def deal(self) -> Play:
        """Moves the blinds and starts the next play. Raises `IllegalAction` unless `can_deal`."""
        with self._lock:
            if self.done:
                raise IllegalAction("cannot deal: the tournament is over", code="tournament-over")
            just_out = self._just_out()
            play = self._seating.deal(self.rules)
            self._out += just_out
            for player in self._seating.seated():  # the blinds pass only those who are out
                player.owes = NOTHING
            return play

    def view(self, name: str | None) -> dict[str, Any]:
        """A table's view, plus `level`, `done`, `payouts`, `places` and `prizes`. Raises `IllegalAction`."""
        with self._lock:
            standing = {field: getattr(self, field) for field in ("level", "done", "places", "prizes")}
            return super().view(name) | standing | {"payouts": list(self._payouts)}

    def _history(self, seen: Callable[[Play], Any], **fields: Any) -> Any:
        return super()._history(seen, level=self._level_of(self._seating.plays) + 1, **fields)

    def _settings(self) -> tuple[Any, ...]:
        levels = [level.to_dict() for level in self._levels]
        return levels, self._plays_per_level, list(self._payouts), [list(names) for names in self._out]

    def _restore(self, levels: Any, plays_per_level: object, payouts: object, out: object) -> None:
        stored: list[Any] = bounded_list(levels, "levels", MAX_LEVELS)
        self._set_up([Rules.from_dict(level) for level in stored], payouts, plays_per_level)
        for names in bounded_list(out, "out", MAX_SEATS):
            self._out.append([new_name(name) for name in bounded_list(names, "a place", MAX_SEATS)])
        self._check_players()

    def _check_players(self) -> None:
        """Checks that everyone is playing with all their chips, or else is out."""
        seating = self._seating
        require(
            all(seating.seats) and all(seating.seats[p.seat] is p for p in seating.lineup),
            "a player has left",
        )
        require(
            all(bool(p.aside) != bool(seating.play) for p in seating.seated()), "a player's chips are wrong"
        )
        out = [player.name for player in seating.seated() if seating.play and player.position is None]
        placed = [name for names in self._out for name in names]
        require(all(self._out) and sorted(placed) == sorted(out), "the places are not of those who are out")
        require(all(player.owes == NOTHING for player in seating.seated()), "a player owes a blind")
        if seating.play:
            level = self._levels[self._level_of(seating.plays)]
            same = ("_spec", "betting", "rake")
            require(
                all(getattr(seating.play.rules, n) == getattr(level, n) for n in same), "the level is wrong"
            )
