"""Steps through a hand, an action at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import add

from pulje._base.errors import IllegalAction
from pulje._base.pickling import PickledByName
from pulje._cards.card import Card
from pulje.history._amounts import Amount
from pulje.history._compiled import Replay
from pulje.history._hand import Hand
from pulje.history._payout import shifts_in
from pulje.history._verdicts import why_illegal


@dataclass(frozen=True, kw_only=True)
class Step(PickledByName):
    """The table after one action. Amounts are the history's own; an unknown card or stack is None."""

    __module__ = "pulje.history"
    action: str | None
    commentary: str | None
    street: str
    done: bool
    actor: int | None
    to_call: Amount
    min_raise_to: Amount | None
    max_raise_to: Amount | None
    stacks: tuple[Amount | None, ...]
    bets: tuple[Amount, ...]
    pot: Amount
    folded: tuple[bool, ...]
    board: tuple[Card | None, ...]
    holes: tuple[tuple[Card | None, ...], ...]
    boards: tuple[tuple[Card | None, ...], ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "boards", self.boards or (self.board,))  # an older pickle has only that one


def _step(hand: Hand, table: Replay, place: int | None) -> Step:
    shifts = shifts_in(hand.stated, table)
    return Step(
        action=None if place is None else hand.actions.texts[place],
        commentary=None if place is None else hand.actions.commentary.get(place),
        street=table.street,
        done=table.done,
        actor=table.actor,
        to_call=hand.amount(table.to_call),
        min_raise_to=hand.open_amount(table.min_raise_to),
        max_raise_to=hand.open_amount(table.max_raise_to),
        stacks=hand.stack_amounts(tuple(map(add, table.stacks, shifts)) if shifts else table.stacks),
        bets=tuple(map(hand.amount, table.bets)),
        pot=hand.amount(table.pot),
        folded=table.folded,
        board=table.board,
        holes=table.holes,
        boards=table.boards,
    )


def steps(hand: Hand) -> Iterator[Step]:
    table = hand.sit_down()
    yield _step(hand, table, None)
    for place in range(len(hand.actions.texts)):
        if rule := table.advance(1):
            raise IllegalAction(why_illegal(hand, table, rule), code=rule.code)
        yield _step(hand, table, place)
    if not table.done and not table.conclude():
        yield _step(hand, table, None)
