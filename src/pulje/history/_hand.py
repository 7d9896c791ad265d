"""The one model of a hand. Each format's reader makes one, and all else starts from it."""

from collections.abc import Sequence
from operator import add
from typing import Any, NamedTuple

from pulje._base.limits import MAX_CHIPS
from pulje._play.rules import Rules
from pulje.history._amounts import Amount, Chips, from_cents, from_chips
from pulje.history._compiled import Actions, Replay
from pulje.history._records import RecordedResult


class ParsedHand(NamedTuple):
    """All its amounts are in chips."""

    rules: Rules
    stacks: Sequence[int]  # that are in play
    actions: Actions
    unknown: Sequence[bool]  # for each stack; such a one is MAX_CHIPS
    result: RecordedResult
    players: Sequence[object] | None = None
    is_tournament: bool = False  # so its pots pay no rake
    is_money: bool = False  # and not tournament chips
    whole_chips: bool = False  # it states who gets an odd chip, so none is split
    play_format: int = 0  # 0 unless a Play wrote it
    assumed: tuple[str, ...] = ()  # house rules that change the forced bets

    @property
    def places(self) -> int:
        """A chip is one unit in the last of so many decimals."""
        return self.actions.places

    def new_replay(self) -> Replay:
        return Replay(self.rules, self.stacks, self.actions, self.result, self.play_format, self.assumed)

    def amount(self, chips: Chips) -> Amount:
        return from_chips(chips, self.actions.places)

    def amounts(self, chips: Sequence[Any]) -> tuple[Any, ...]:
        if (places := self.actions.places) in (0, 2) and {int}.issuperset(map(type, chips)):
            return tuple(map(from_cents, chips) if places else chips)
        return tuple([None if each is None else from_chips(each, places) for each in chips])

    def open_amount(self, chips: int | None) -> Amount | None:
        """None for a bound that only an unknown stack sets."""
        return None if chips is None or (any(self.unknown) and chips > MAX_CHIPS // 2) else self.amount(chips)

    def with_aside(self, in_play: Sequence[int]) -> Sequence[int]:
        """The whole stacks, with what a cap on each player's loss keeps out of play."""
        return list(map(add, in_play, self.result.aside)) if self.result.aside else in_play

    def stack_amounts(self, stacks: Sequence[Chips]) -> tuple[Amount | None, ...]:
        if not any(self.unknown):
            return self.amounts(stacks)
        return self.amounts([None if unknown else s for s, unknown in zip(stacks, self.unknown, strict=True)])
