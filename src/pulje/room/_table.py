"""A cash table."""

from typing import Any, SupportsIndex

from pulje._base.arguments import bounded, flag, integer
from pulje._base.errors import CountError, IllegalAction, RulesError, short_repr
from pulje._base.limits import MAX_CHIPS
from pulje._play import amounts
from pulje._play._compiled import Play
from pulje._play.arguments import check_rules
from pulje._play.dicts import loading, stored_fields
from pulje._play.rules import Rules
from pulje.room._blinds import check_movable
from pulje.room._dealer import Dealer
from pulje.room._felt import Felt
from pulje.room._players import LEAVING, PLAYING, SITTING_OUT, Player, new_name
from pulje.room._seeds import key_of
from pulje.room._storing import check_seal, felt_from_dict, felt_to_dict, sealed

_USUAL_SEATS = 9


def rules_for(rules: object, seats: int) -> Rules:
    """Checks that they serve a table of this size."""
    checked = check_movable(check_rules(rules))
    if not 2 <= seats <= checked._spec.most_seats:
        spec = checked._spec
        raise CountError(f"{spec.name} seats 2 to {spec.most_seats} players, got {short_repr(seats)}")
    return checked


class Table(Dealer):
    """A cash game: players come and go, and the blinds move. Calls from several threads are safe.

    It has nine `seats`, or as many as the game serves. With a `seed` the cards are the same every time.

    Raises `RulesError` for rules that name seats, `CountError` for seats and `OptionError` for a seed.
    """

    __module__ = "pulje.room"

    def __init__(
        self, rules: Rules, seats: SupportsIndex | None = None, *, seed: SupportsIndex | None = None
    ) -> None:
        usual = min(_USUAL_SEATS, check_rules(rules)._spec.most_seats)
        count = usual if seats is None else integer(seats, "seats")
        self._rules = rules_for(rules, count)
        self._open(Felt([None] * count, key_of(seed)))

    @property
    def rules(self) -> Rules:
        """Those of the next deal. Set them for a bomb pot or a mixed game; that raises as `Table` does."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        with self._lock:
            self._rules = rules_for(rules, len(self._felt.seats))

    def sit(self, seat: SupportsIndex, name: str, chips: SupportsIndex, *, post: bool = False) -> None:
        """Seats a player, who waits for the big blind, or with `post` pays one to play sooner.

        Raises `IllegalAction` if the seat or the name is taken, `OptionError` for one that cannot be, and
        `RulesError` for chips.
        """
        number = bounded(seat, "seat", 0, len(self._felt.seats) - 1)
        player = Player(new_name(name), number, amounts.chips(chips, "chips"), posts=flag(post, "post"))
        with self._lock:
            seats = self._felt.seats
            if player.name in self.seats:
                fault = f"{short_repr(name)} already has seat {self.seats.index(player.name)}"
                raise IllegalAction(fault, code="name-taken")
            if sitting := seats[number]:
                raise IllegalAction(
                    f"seat {number} is taken by {short_repr(sitting.name)}", code="seat-taken"
                )
            seats[number] = player

    def leave(self, name: str) -> int | None:
        """Frees the seat, and gives the player's chips. Raises `IllegalAction` for a name.

        For a player who still has a hand it gives None. They are folded in turn, but may yet win, all-in or
        unopposed; call it again once the play is over.
        """
        with self._lock:
            felt = self._now()
            player = felt.player(name)
            if felt.must_stay(player):
                felt.set_status(player, LEAVING)
                return None
            chips = felt.chips()[player]
            felt.seats[player.seat] = None
            return chips

    def sit_out(self, name: str) -> None:
        """Keeps the seat, and deals the player out from the next play. Raises `IllegalAction` for a name."""
        with self._lock:
            player = self._felt.player(name)
            if player.status != LEAVING:
                player.status = SITTING_OUT

    def sit_in(self, name: str, *, post: bool | None = None) -> None:
        """Deals the player in again. `post` changes whether they pay for missed blinds or wait.

        Raises `IllegalAction` for a name, or for a player who is leaving.
        """
        with self._lock:
            player = self._felt.player(name)
            posts = player.posts if post is None else flag(post, "post")
            if player.status == LEAVING:
                raise IllegalAction(
                    f"{short_repr(name)} is leaving, and can then sit down anew", code="leaving"
                )
            player.status, player.posts = PLAYING, posts

    def add_chips(self, name: str, chips: SupportsIndex) -> None:
        """They count at once, and play from the next deal.

        Raises `IllegalAction` for a name, and `RulesError` for chips.
        """
        added = amounts.chips(chips, "chips")
        with self._lock:
            player = self._felt.player(name)
            if self._now().chips()[player] + added > MAX_CHIPS:
                raise RulesError(f"that would give {short_repr(name)} more than {MAX_CHIPS:,} chips")
            player.aside += added

    def deal(self) -> Play:
        """Moves the blinds and starts the next play. Raises `IllegalAction` unless `can_deal`."""
        with self._lock:
            return self._now().deal(self._rules)

    def to_dict(self) -> dict[str, Any]:
        """Everything, ready for JSON. It holds every card to come, so keep it from the players."""
        with self._lock:
            return sealed({"rules": self._rules.to_dict(), "table": felt_to_dict(self._now())})

    def _load(self, stored: object) -> None:
        with loading("Table"):
            rules, table, _ = stored_fields(stored, ("rules", "table", "checksum"))
            felt = felt_from_dict(table, (PLAYING, SITTING_OUT, LEAVING))
            checked = rules_for(Rules.from_dict(rules), len(felt.seats))
            check_seal(stored)
        self._rules = checked
        self._open(felt)
