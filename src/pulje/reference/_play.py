"""What the seats can do in a play, and how it is stored."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from itertools import accumulate
from typing import Any, Self

from pulje._base.arguments import bounded, integer
from pulje._base.errors import OptionError, short_repr
from pulje._base.limits import MAX_RUNS
from pulje._base.pickling import FIRST_PLAY_FORMAT, PLAY_FORMAT, pickled_state
from pulje._cards.reading import Cards, read_cards
from pulje._play.amounts import any_chips
from pulje._play.engine.terms import Refusal
from pulje._play.rules import Rules
from pulje._play.storing import Origin, action_of, dict_of, play_from
from pulje._play.vocabulary import Answer, read_action
from pulje._play.wording import illegal
from pulje.reference._betting import Seat
from pulje.reference._state import PlayState


class Play(PlayState):
    """The twin of `pulje.Play`, without its log and its views."""

    def _refuse(self, action: str, reason: Refusal | None) -> None:
        if reason:
            raise illegal(self, action, reason)

    @property
    def _wrong_phase(self) -> Refusal:
        if self._to_ask:
            return Refusal.MUST_CHOOSE_RUNS
        if self.drawing:
            return Refusal.MUST_DRAW
        return Refusal.PLAY_OVER if self.done else Refusal.MUST_BET

    def _turn(self, action: str) -> Seat:
        if seat := self._bettor:
            return seat
        raise illegal(self, action, self._wrong_phase)

    def _call(self, seat: Seat) -> None:
        self._decisions.append("c")
        self._round.call(seat)
        self._next_turn()

    def _raise(self, action: str, total: int) -> None:
        seat = self._turn(action)
        self._refuse(action, self._round.total_refusal(seat, total))
        self._decisions.append(total)
        self._round.raise_to(seat, total)
        self._next_turn()

    def _draw(self, action: str, cards: list[int]) -> None:
        self._refuse(action, None if self.drawing else self._wrong_phase)
        seat = self._live[len(self._discards)]
        for card in cards:
            if card not in seat.cards:
                raise illegal(self, action, Refusal.NOT_IN_HAND, card)
        seat.cards = [card for card in seat.cards if card not in cards]
        self._decisions.append(cards)
        self._discards[seat.number] = cards
        if len(self._discards) == len(self._live):
            self.drawing = False
            for number, thrown in self._discards.items():
                self._dealer.replace(self._seats[number], thrown)
            self._discards = {}
            self._open_round()

    def act(self, action: Answer, *arguments: Any) -> None:
        name, arguments = read_action(action, arguments)
        getattr(self, name)(*arguments)

    def check_or_call(self) -> None:
        if self._to_ask:
            return self.run(1)
        return self.stand_pat() if self.drawing else self._call(self._turn("check or call"))

    def check(self) -> None:
        self._refuse("check", Refusal.BET_TO_CALL if self.to_call else None)
        self._call(self._turn("check"))

    def call(self) -> None:
        seat = self._turn("call")
        self._refuse("call", None if self.to_call else Refusal.NO_BET_TO_CALL)
        self._call(seat)

    def fold(self) -> None:
        seat = self._turn("fold")
        self._refuse("fold", Refusal.MUST_BRING_IN if self._round.must_bring_in(seat) else None)
        self._decisions.append("f")
        self._round.fold(seat)
        self._next_turn()

    def raise_to(self, total: int) -> None:
        total = any_chips(total, "total")
        self._raise(f"raise to {short_repr(total)}", total)

    def all_in(self) -> None:
        seat = self._turn("go all-in")
        if seat.all_in_total <= self._round.price:
            return self._call(seat)
        return self._raise("go all-in", seat.all_in_total)

    def discard(self, cards: Cards) -> None:
        self._draw("discard", read_cards(cards))

    def stand_pat(self) -> None:
        self._draw("stand pat", [])

    def run(self, times: int) -> None:
        times = integer(times, "times")
        action = f"run it {short_repr(times)} times"
        self._refuse(action, None if self._to_ask else self._wrong_phase)
        self._refuse(action, None if 1 <= times <= MAX_RUNS else Refusal.BAD_RUN_COUNT)
        self._decisions.append(("run", times))
        self._runs = min(self._runs, times)
        del self._to_ask[0]
        if not self._to_ask:
            self._run_out()

    def show(self, seat: int) -> None:
        seat = bounded(seat, "seat", 0, len(self._seats) - 1)
        action = f"show seat {seat}'s hand"
        self._refuse(action, None if self.done else Refusal.PLAY_NOT_OVER)
        self._refuse(action, Refusal.HAND_FOLDED if self.folded[seat] else None)
        if seat in self._unseen:
            self._decisions.append(("show", seat))
            self._unseen.remove(seat)
            self._settle()

    def copy(self) -> Self:
        return deepcopy(self)

    def _origin(self) -> Origin:
        given = self._dealer.given
        hole = [hand or None for hand in given.holes]
        cards: Any = (given.stub, None, None) if given.in_order else (None, hole, given.board)
        return Origin(self._format, self._seed, cards[0], cards[1], cards[2], self._decisions)

    def _restore(self, rules: Rules, stacks: Iterable[int], origin: Origin) -> Self:
        if origin.dealt is not None:
            raise OptionError("the reference does not play on from a sample or a history")
        super().__init__(
            rules, stacks, seed=origin.seed, deck=origin.deck, hole=origin.hole, board=origin.board
        )
        for name, *arguments in map(action_of, origin.decisions):
            getattr(self, name)(*arguments)
        if origin.play_format == FIRST_PLAY_FORMAT and self.settlement:
            # The main pot paid the side pots' rake, as far as it reached.
            totals = accumulate((pot.amount for pot in self.settlement.pots), initial=0)
            self._format = FIRST_PLAY_FORMAT
            self._rake_totals = [min(total, self.settlement.rake) for total in totals]
            self._settle()
        return self

    def to_dict(self) -> dict[str, Any]:
        return dict_of(self, self._origin())

    @staticmethod
    def from_dict(stored: Mapping[str, Any], /) -> "Play":
        return play_from(stored, Play.__new__(Play)._restore)

    def __getstate__(self) -> tuple[Any, ...]:
        # How the play came about, as in the core, so that a pickle holds nothing private.
        return self._format, self.rules, self.starting_stacks, *self._origin()[1:6]

    def __setstate__(self, state: Any) -> None:
        rules, stacks, *origin = pickled_state(state, Play, 7, PLAY_FORMAT)
        self._restore(rules, stacks, Origin(state[0], *origin))
