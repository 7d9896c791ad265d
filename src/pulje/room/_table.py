"""A cash table."""

from typing import Any, SupportsIndex

from pulje._base.arguments import bounded, flag, integer, seed_key
from pulje._base.errors import CountError, IllegalAction, RulesError, short_repr
from pulje._base.limits import MAX_CHIPS
from pulje._play import amounts
from pulje._play._compiled import Play
from pulje._play.inputs import check_rules
from pulje._play.rules import Rules
from pulje.room._base_table import StoredTable, locked_property
from pulje.room._blinds import LEAVING, PLAYING, SITTING_OUT, Player
from pulje.room._events import who
from pulje.room._seating import Room, new_name, present

DEFAULT_SEATS, KEPT_LEAVERS = 9, 30


def rules_for(rules: object, seats: int) -> Rules:
    """Checks that the rules suit a table of this size."""
    checked = check_rules(rules)
    for name in ("seat_blinds", "seat_posts", "seat_antes"):
        if getattr(checked, name):
            raise RulesError(f"{name} is for a single play; a table moves the blinds and takes posts itself")
    spec = checked._spec
    if not 2 <= seats <= spec.most_seats:
        raise CountError(f"{spec.name} seats 2 to {spec.most_seats} players, got {short_repr(seats)}")
    return checked


def check_chip(before: Rules, after: Rules) -> None:
    if before.chip % after.chip:
        raise RulesError(f"stacks in chips of {before.chip} cannot be changed into chips of {after.chip}")


class Table(StoredTable):
    """A cash game: players come and go, and the blinds move. Calls from several threads are safe.

    It has nine `seats`, or as many as the game serves. With a `seed` the cards are the same every time.

    Raises `RulesError` for rules that name seats, `CountError` for seats and `OptionError` for a seed.
    """

    __module__ = "pulje.room"
    _SETTINGS = ("rules",)

    def __init__(
        self, rules: Rules, seats: SupportsIndex | None = None, *, seed: SupportsIndex | None = None
    ) -> None:
        default = min(DEFAULT_SEATS, check_rules(rules)._spec.most_seats)
        count = default if seats is None else integer(seats, "seats")
        self._room = Room()
        self._room.rules = rules_for(rules, count)
        self._room.log_view(self._room.open_table(count, seed_key(seed)))

    @locked_property
    def can_deal(self) -> bool:
        """Whether `deal` would succeed."""
        return not self._current().in_play() and len(present(self._current().chips())) > 1

    @property
    def rules(self) -> Rules:
        """The next deal's rules. Set them for a bomb pot or a mixed game; that raises as `Table` does."""
        return self._room.rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        with self._room.lock:
            checked = rules_for(rules, len(self.seats))
            check_chip(self._room.rules if any(self.seats) else checked, checked)
            self._room.rules = checked
            self._current().log.add("rules", rules=checked.to_dict())

    def sit(self, seat: SupportsIndex, name: str, chips: SupportsIndex, *, post: bool = False) -> None:
        """Seats a player, who waits for the big blind, or with `post` pays one to play sooner.

        Raises `IllegalAction` if the seat or the name is taken, `OptionError` for one that cannot be, and
        `RulesError` for chips.
        """
        number = bounded(seat, "seat", 0, len(self.seats) - 1)
        player = Player(new_name(name), number, amounts.chips(chips, "chips"), posts=flag(post, "post"))
        with self._room.lock:
            amounts.check_whole(self._room.rules.chip, chips=player.aside)
            if player.name in self.seats:
                fault = f"{short_repr(name)} already has seat {self.seats.index(player.name)}"
                raise IllegalAction(fault, code="name-taken")
            if sitting := self.seats[number]:
                fault = f"seat {number} is taken by {short_repr(sitting)}"
                raise IllegalAction(fault, code="seat-taken")
            self._room.welcome(player, self._current())

    def leave(self, name: str) -> int | None:
        """Frees the seat, and returns the player's chips. Raises `IllegalAction` for a name.

        For a player who still has a hand it returns None. They are folded in turn, but may yet win, all-in or
        unopposed; call it again once the play is over.
        """
        with self._room.lock:
            seating = self._current()
            player = seating.player(name)
            if seating.must_stay(player):
                seating.set_status(player, LEAVING)
                return None
            chips, players = self._room.unseat(player), self._room.players
            for _, gone in sorted((p.left, p.name) for p in players.values() if p.left)[:-KEPT_LEAVERS]:
                del players[gone]
            return chips

    def sit_out(self, name: str) -> None:
        """Keeps the seat, and deals the player out from the next play. Raises `IllegalAction` for a name."""
        with self._room.lock:
            player = self._current().player(name)
            if player.status != LEAVING:
                self._current().set_status(player, SITTING_OUT)

    def sit_in(self, name: str, *, post: bool | None = None) -> None:
        """Deals the player in again. `post` changes whether they pay for missed blinds or wait.

        Raises `IllegalAction` for a name, or for a player who is leaving.
        """
        with self._room.lock:
            player = self._current().player(name)
            posts = player.posts if post is None else flag(post, "post")
            if player.status == LEAVING:
                fault = f"{short_repr(name)} is leaving, and can then sit down anew"
                raise IllegalAction(fault, code="leaving")
            player.posts = posts
            self._current().set_status(player, PLAYING)

    def add_chips(self, name: str, chips: SupportsIndex) -> None:
        """Adds to a player's stack. The chips count at once, and are in play from the next deal.

        Raises `IllegalAction` for a name, and `RulesError` for chips.
        """
        added = amounts.chips(chips, "chips")
        with self._room.lock:
            player = self._current().player(name)
            if self._current().chips()[player] + added > MAX_CHIPS:
                raise RulesError(f"that would give {short_repr(name)} more than {MAX_CHIPS:,} chips")
            amounts.check_whole(self._room.rules.chip, chips=added)
            player.aside += added
            self._current().log.add("add-chips", **who(player), chips=added)

    def deal(self) -> Play:
        """Moves the blinds and starts the next play. Raises `IllegalAction` unless `can_deal`."""
        with self._room.lock:
            return self._current().deal(self._room.rules)

    def _settings(self) -> tuple[Any, ...]:
        return (self._room.caught_up().rules.to_dict(),)

    def _restore(self, rules: Any) -> None:
        self._room.rules = Rules.from_dict(rules)
