"""The one model of a hand. Each format has a reader that makes one, and all else starts from it."""

from collections.abc import Sequence
from typing import NamedTuple

from pulje._base.limits import MAX_CHIPS
from pulje._play.rules import Rules
from pulje.history._actions import Actions
from pulje.history._amounts import Amount, from_chips
from pulje.history._replay import Replay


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

    @property
    def places(self) -> int:
        """A chip is one unit in the last of so many decimals."""
        return self.actions.places

    def sit_down(self) -> Replay:
        return Replay(self.rules, self.stacks, self.actions, self.play_format)

    def amount(self, chips: int) -> Amount:
        return from_chips(chips, self.places) if self.places else chips

    def open_amount(self, chips: int | None) -> Amount | None:
        """None for a bound that only an unknown stack sets."""
        return None if chips is None or (any(self.unknown) and chips > MAX_CHIPS // 2) else self.amount(chips)

    def stack_amounts(self, stacks: tuple[int, ...]) -> tuple[Amount | None, ...]:
        if not self.places and not any(self.unknown):
            return stacks
        return tuple(
            None if unknown else self.amount(s) for s, unknown in zip(stacks, self.unknown, strict=True)
        )
