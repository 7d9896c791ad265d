"""A cash table."""

from typing import Any, SupportsIndex

from pulje._base.arguments import bounded, flag, integer, seed_key
from pulje._base.errors import CountError, IllegalAction, RulesError, short_repr
from pulje._base.limits import MAX_CHIPS
from pulje._play import amounts
from pulje._play._compiled import Play
from pulje._play.inputs import check_rules
from pulje._play.rules import Rules
from pulje.room._base_table import BaseTable
from pulje.room._blinds import LEAVING, PLAYING, SITTING_OUT, Player
from pulje.room._seating import Seating, new_name

_DEFAULT_SEATS = 9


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


class Table(BaseTable):
    """A cash game: players come and go, and the blinds move. Calls from several threads are safe.

    It has nine `seats`, or as many as the game serves. With a `seed` the cards are the same every time.

    Raises `RulesError` for rules that name seats, `CountError` for seats and `OptionError` for a seed.
    """

    __module__ = "pulje.room"
    _SETTINGS, _STATUSES = ("rules",), (PLAYING, SITTING_OUT, LEAVING)

    def __init__(
        self, rules: Rules, seats: SupportsIndex | None = None, *, seed: SupportsIndex | None = None
    ) -> None:
        default = min(_DEFAULT_SEATS, check_rules(rules)._spec.most_seats)
        count = default if seats is None else integer(seats, "seats")
        self._rules = rules_for(rules, count)
        super().__init__(Seating([None] * count, seed_key(seed)))

    @property
    def rules(self) -> Rules:
        """The next deal's rules. Set them for a bomb pot or a mixed game; that raises as `Table` does."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        with self._lock:
            self._rules = rules_for(rules, len(self._seating.seats))

    def sit(self, seat: SupportsIndex, name: str, chips: SupportsIndex, *, post: bool = False) -> None:
        """Seats a player, who waits for the big blind, or with `post` pays one to play sooner.

        Raises `IllegalAction` if the seat or the name is taken, `OptionError` for one that cannot be, and
        `RulesError` for chips.
        """
        number = bounded(seat, "seat", 0, len(self._seating.seats) - 1)
        player = Player(new_name(name), number, amounts.chips(chips, "chips"), posts=flag(post, "post"))
        with self._lock:
            seats = self._seating.seats
            if player.name in self.seats:
                fault = f"{short_repr(name)} already has seat {self.seats.index(player.name)}"
                raise IllegalAction(fault, code="name-taken")
            if sitting := seats[number]:
                fault = f"seat {number} is taken by {short_repr(sitting.name)}"
                raise IllegalAction(fault, code="seat-taken")
            seats[number] = player

    def leave(self, name: str) -> int | None:
        """Frees the seat, and returns the player's chips. Raises `IllegalAction` for a name.

        For a player who still has a hand it returns None. They are folded in turn, but may yet win, all-in or
        unopposed; call it again once the play is over.
        """
        with self._lock:
            seating = self._current()
            player = seating.player(name)
            if seating.must_stay(player):
                seating.set_status(player, LEAVING)
                return None
            chips = seating.chips()[player]
            seating.seats[player.seat] = None
            return chips

    def sit_out(self, name: str) -> None:
        """Keeps the seat, and deals the player out from the next play. Raises `IllegalAction` for a name."""
        with self._lock:
            player = self._seating.player(name)
            if player.status != LEAVING:
                player.status = SITTING_OUT

    def sit_in(self, name: str, *, post: bool | None = None) -> None:
        """Deals the player in again. `post` changes whether they pay for missed blinds or wait.

        Raises `IllegalAction` for a name, or for a player who is leaving.
        """
        with self._lock:
            player = self._seating.player(name)
            posts = player.posts if post is None else flag(post, "post")
            if player.status == LEAVING:
                fault = f"{short_repr(name)} is leaving, and can then sit down anew"
                raise IllegalAction(fault, code="leaving")
            player.status, player.posts = PLAYING, posts

    def add_chips(self, name: str, chips: SupportsIndex) -> None:
        """Adds to a player's stack. The chips count at once, and are in play from the next deal.

        Raises `IllegalAction` for a name, and `RulesError` for chips.
        """
        added = amounts.chips(chips, "chips")
        with self._lock:
            player = self._seating.player(name)
            if self._current().chips()[player] + added > MAX_CHIPS:
                raise RulesError(f"that would give {short_repr(name)} more than {MAX_CHIPS:,} chips")
            player.aside += added

    def deal(self) -> Play:
        """Moves the blinds and starts the next play. Raises `IllegalAction` unless `can_deal`."""
        with self._lock:
            return self._current().deal(self._rules)

    def _settings(self) -> tuple[Any, ...]:
        return (self._rules.to_dict(),)

    def _restore(self, rules: Any) -> None:
        self.rules = Rules.from_dict(rules)
