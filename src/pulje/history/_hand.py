"""The one model of a hand. Each format has a reader that makes one, and all else starts from it."""

from collections.abc import Sequence
from datetime import datetime
from operator import add
from typing import NamedTuple

from pulje._base.limits import MAX_CHIPS
from pulje._play.rules import Rules
from pulje.history._amounts import Amount, all_from_chips, from_chips
from pulje.history._compiled import Actions, Replay
from pulje.history._stated import Stated

# What a summary can tell otherwise than its hand.
CONTRADICTIONS = {
    "board": "the summary has another board than the streets",
    "cards": "the text gives {} two different hands",
    "fold": "the summary says that {} folded, and the hand does not",
    "cash-out": "the summary has another cash-out for {} than the hand",
    "seat": "the summary pays another player in the seat of {}",
}


class About(NamedTuple):
    """Where and when a hand was played."""

    venue: str | None
    number: str | None
    table: str | None
    currency: str | None  # None for tournament chips and play money
    tournament: str | None
    time: datetime | None
    seats: Sequence[int] | None


class Hand(NamedTuple):
    """The rules, stacks and actions are in chips, and the record is in the history's own amounts."""

    rules: Rules
    stacks: Sequence[int]
    actions: Actions
    unknown: Sequence[bool]  # for each stack; such a one is MAX_CHIPS
    finishing_stacks: Sequence[Amount] | None = None
    winnings: Sequence[Amount] | None = None
    players: Sequence[object] | None = None
    is_money: bool = False  # and not tournament chips
    whole_chips: bool = False  # it states who gets an odd chip, so none is split
    play_format: int = 0  # 0 unless a Play wrote it
    stated: Stated | None = None  # in place of `finishing_stacks` and `winnings`
    is_tournament: bool = False  # so no gap in its result is rake
    ante_first: bool = False  # the house rule

    @property
    def places(self) -> int:
        """A chip is one unit in the last of so many decimals."""
        return self.actions.places

    def sit_down(self) -> Replay:
        table = Replay(self.rules, self.stacks, self.actions, self.play_format, self.ante_first)
        if stated := self.stated:
            table.state(stated.added, stated.rake, stated.pots)
        return table

    def amount(self, chips: int) -> Amount:
        return from_chips(chips, self.places) if self.places else chips

    def amounts(self, chips: Sequence[int]) -> tuple[Amount, ...]:
        return all_from_chips(chips, self.actions.places)

    def open_amount(self, chips: int | None) -> Amount | None:
        """None for a bound that only an unknown stack sets."""
        return None if chips is None or (any(self.unknown) and chips > MAX_CHIPS // 2) else self.amount(chips)

    def stack_amounts(self, stacks: tuple[int, ...]) -> tuple[Amount | None, ...]:
        if self.stated and self.stated.aside:
            stacks = tuple(map(add, stacks, self.stated.aside))
        if not any(self.unknown):
            return self.amounts(stacks)
        return tuple(
            None if unknown else self.amount(s) for s, unknown in zip(stacks, self.unknown, strict=True)
        )
