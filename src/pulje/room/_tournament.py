"""A tournament at one table."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, SupportsIndex

from pulje._base.arguments import bounded, bounded_list, is_integer
from pulje._base.errors import CountError, IllegalAction, OptionError, RulesError, error_context, short_repr
from pulje._base.limits import MAX_CHIPS, MAX_SEATS
from pulje._play import amounts
from pulje._play._compiled import Play
from pulje._play.dicts import loading, stored_fields
from pulje._play.rules import Rules
from pulje.room._dealer import Dealer
from pulje.room._felt import Felt
from pulje.room._players import ABSENT, NOTHING, PLAYING, Player, new_name
from pulje.room._seeds import key_of
from pulje.room._storing import check_seal, felt_from_dict, felt_to_dict, require, sealed, stored_list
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
    for number, level in enumerate(
        [levels] if isinstance(levels, Rules) else bounded_list(levels, "levels", MAX_LEVELS)
    ):
        with error_context(f"levels[{number}]"):
            checked.append(rules_for(level, players))
            if checked[-1].rake and checked[-1].rake.percent:
                raise RulesError("a tournament's pots are not raked; take the fee from the payouts")
    if not checked:
        raise CountError("levels is empty")
    return tuple(checked)


class Tournament(Dealer):
    """A freeze-out at one table, with the players seated in order. It is played as a `Table` is.

    `levels` are `Rules`, of which the last stays. `chips` is one stack for all, or a list. `payouts` are
    whole amounts, from first place down.

    Raises `RulesError` for a level or an amount, `CountError`, and `OptionError` for a name or a setting.
    """

    __module__ = "pulje.room"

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
        self._arrange(Felt([*players], key_of(seed)), levels, payouts, plays_per_level)

    def _arrange(self, felt: Felt, levels: object, payouts: object, plays_per_level: object) -> None:
        players = len(felt.seats)
        self._levels = _read_levels(levels, players)
        self._payouts = amounts.amounts(payouts, "payouts")
        if any(self._payouts[players:]):
            raise CountError(f"there are {len(self._payouts)} prizes, and only {players} players to win them")
        if sum(felt.chips().values()) > MAX_CHIPS:
            raise RulesError(f"the winner would have more than {MAX_CHIPS:,} chips")
        self._plays_per_level = bounded(plays_per_level, "plays_per_level", 1, MAX_PLAYS_PER_LEVEL)
        self._out: list[list[str]] = []  # before the latest play, from last place up; a list shares a place
        self._open(felt)

    def _level_of(self, play: int) -> int:
        return min((play - 1) // self._plays_per_level, len(self._levels) - 1)

    @property
    def level(self) -> int:
        """The index in `levels` of the play under way, or else of the next."""
        with self._lock:
            felt = self._now()
            return self._level_of(felt.plays + felt.can_deal())

    @property
    def rules(self) -> Rules:
        """Those of that level."""
        return self._levels[self.level]

    @property
    def done(self) -> bool:
        """Whether one player has every chip."""
        with self._lock:
            return not self._now().in_play() and not self._felt.can_deal()

    def _just_out(self) -> list[list[str]]:
        """Those whom the latest play knocked out. Whoever began it with more chips places higher."""
        felt = self._now()
        if not felt.play or not felt.play.done:
            return []
        began_with = felt.play.starting_stacks.__getitem__
        out = sorted(
            [position for position, stack in enumerate(felt.play.stacks) if not stack], key=began_with
        )
        return [[felt.lineup[position].name for position in equal] for _, equal in groupby(out, began_with)]

    def _results(self) -> dict[str, tuple[int, int]]:
        """The place and the prize of each player who has finished, from the best down."""
        with self._lock:
            finishes = self._out + self._just_out()
            if self.done:
                finishes.append([name for name, chips in self.chips.items() if chips])
        results: dict[str, tuple[int, int]] = {}
        above = len(self._felt.seats) - sum(map(len, finishes))
        for names in reversed(finishes):
            share, odd = divmod(sum(self._payouts[above : above + len(names)]), len(names))
            results |= {name: (above + 1, share + (order < odd)) for order, name in enumerate(names)}
            above += len(names)
        return results

    @property
    def places(self) -> dict[str, int]:
        """Of those who have finished, from the best down. The winner's is 1."""
        return {name: place for name, (place, _) in self._results().items()}

    @property
    def prizes(self) -> dict[str, int]:
        """Of the same players. What a shared place cannot split goes one each from the button's left."""
        return {name: prize for name, (_, prize) in self._results().items()}

    def sit_out(self, name: str) -> None:
        """From now on the player is dealt in, posts, and is folded in turn. Raises `IllegalAction`."""
        with self._lock:
            self._now().set_status(self._felt.player(name), ABSENT)

    def sit_in(self, name: str) -> None:
        """From now on the player acts again. Raises `IllegalAction` for a name."""
        with self._lock:
            self._now().set_status(self._felt.player(name), PLAYING)

    def deal(self) -> Play:
        """Moves the blinds and starts the next play. Raises `IllegalAction` unless `can_deal`."""
        with self._lock:
            if self.done:
                raise IllegalAction("cannot deal: the tournament is over", code="tournament-over")
            just_out = self._just_out()
            play = self._felt.deal(self.rules)
            self._out += just_out
            for player in self._felt.seated():  # the blinds pass only those who are out
                player.owes = NOTHING
            return play

    def view(self, name: str | None) -> dict[str, Any]:
        """As a table's, with `level`, `done`, `payouts`, `places` and `prizes`. Raises `IllegalAction`."""
        with self._lock:
            standing = {field: getattr(self, field) for field in ("level", "done", "places", "prizes")}
            return super().view(name) | standing | {"payouts": list(self._payouts)}

    def _described(self) -> dict[str, Any]:
        return super()._described() | {"level": self._level_of(self._felt.plays) + 1}

    def to_dict(self) -> dict[str, Any]:
        """Everything, ready for JSON. It holds every card to come, so keep it from the players."""
        with self._lock:
            content = {
                "levels": [level.to_dict() for level in self._levels],
                "plays_per_level": self._plays_per_level,
                "payouts": list(self._payouts),
                "out": [list(names) for names in self._out],
                "table": felt_to_dict(self._now()),
            }
        return sealed(content)

    def _load(self, stored: object) -> None:
        with loading("Tournament"):
            keys = ("levels", "plays_per_level", "payouts", "out", "table", "checksum")
            levels, plays_per_level, payouts, out, table, _ = stored_fields(stored, keys)
            felt = felt_from_dict(table, (PLAYING, ABSENT))
            levels = [Rules.from_dict(level) for level in stored_list(levels, "levels", MAX_LEVELS)]
            self._arrange(felt, levels, stored_list(payouts, "payouts", MAX_SEATS), plays_per_level)
            for names in stored_list(out, "out", MAX_SEATS):
                self._out.append([new_name(name) for name in stored_list(names, "a place", MAX_SEATS)])
            self._check_field()
            check_seal(stored)

    def _check_field(self) -> None:
        """That everyone is playing with all their chips, or else is out."""
        felt = self._felt
        require(all(felt.seats) and all(felt.seats[p.seat] is p for p in felt.lineup), "a player has left")
        require(all(bool(p.aside) != bool(felt.play) for p in felt.seated()), "a player's chips are wrong")
        out = [player.name for player in felt.seated() if felt.play and player.position is None]
        placed = [name for names in self._out for name in names]
        require(all(self._out) and sorted(placed) == sorted(out), "the places are not of those who are out")
        require(all(player.owes == NOTHING for player in felt.seated()), "a player owes a blind")
        if felt.play:
            level = self._levels[self._level_of(felt.plays)]
            same = ("_spec", "betting", "rake")
            require(all(getattr(felt.play.rules, n) == getattr(level, n) for n in same), "the level is wrong")
