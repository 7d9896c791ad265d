"""One play: the forced bets, the streets, and whose turn it is."""

import os
from collections.abc import Iterable, Sequence
from copy import deepcopy
from operator import sub
from typing import Any, Self

from pulje._base.errors import shown
from pulje._base.pickling import FIRST_PLAY_FORMAT, PLAY_FORMAT, pickled_state
from pulje._cards.annotations import Cards
from pulje._cards.card import DECK, Card
from pulje._cards.reading import read_cards
from pulje._play.arguments import (
    Hand,
    Payments,
    PotFraction,
    check_rules,
    read_given,
    read_seed,
    read_share,
    read_stacks,
)
from pulje._play.results import Settlement
from pulje._play.rules import Rules, any_chips
from pulje._play.wording import illegal, not_held
from pulje.reference._best import rank_holding
from pulje.reference._betting import Round, Seat, forced_bets, largest_blind, smallest_bet, stud_opener
from pulje.reference._pots import share_out
from pulje.reference._shuffle import Stub


def _next_given(cards: list[int], given: Sequence[int | None]) -> int | None:
    return given[len(cards)] if len(cards) < len(given) else None


class Play:
    """The twin of `pulje.Play`, without its log and its views."""

    __module__ = "pulje.reference"

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        *,
        seed: int | None = None,
        deck: Cards | None = None,
        hole: Iterable[Hand | None] | None = None,
        board: Cards | None = None,
    ) -> None:
        self.rules, self.starting_stacks = check_rules(rules), read_stacks(stacks)
        self._seats = [Seat(number, stack) for number, stack in enumerate(self.starting_stacks)]
        rules._check_seat_count(len(self._seats))
        self._forced = forced_bets(rules, len(self._seats))
        key = os.urandom(32) if seed is None else read_seed(seed)
        self._given = read_given(rules._spec, len(self._seats), deck, hole, board)
        self._stub = Stub(key, list(self._given.stub), self._given.in_order)
        self._seed = int.from_bytes(key, "little")
        self._decisions: list[str | int | list[int]] = []  # "c", "f", a raise's total, or the discards
        self._board: list[int] = []
        self._discards: list[int] = []
        self._thrown: dict[int, list[int]] = {}  # in this draw, by seat
        self._street = self._first_to_show = 0
        self._betting_over = self.drawing = False
        self.settlement: Settlement | None = None
        self._format = PLAY_FORMAT
        self._post_forced_bets()
        self._deal()
        self._open_round()

    def _post_forced_bets(self) -> None:
        for seat, blind, post, own_ante in zip(self._seats, *self._forced, strict=True):
            if self.rules.trim_antes:
                seat.paid = seat.take(self.rules.ante)
            else:
                seat.dead = seat.take(self.rules.ante)
            seat.wager(blind + post)
            seat.largest = seat.bet
            seat.dead += seat.take(own_ante)  # a short big blind pays the blind first

    @property
    def _live(self) -> list[Seat]:
        return [seat for seat in self._seats if not seat.folded]

    def _deal_to(self, cards: list[int], given: Sequence[int | None]) -> None:
        card = _next_given(cards, given)
        cards.append(self._stub.next_card() if card is None else card)

    def _deal(self) -> None:
        street, given = self.rules._spec.streets[self._street], self._given
        for _ in range(street.down + street.up):
            needed = [_next_given(seat.cards, given.holes[seat.number]) for seat in self._live].count(None)
            if needed > len(self._stub.cards):
                self._deal_to(self._board, [])  # a common card
                return
            for seat in self._live:
                self._deal_to(seat.cards, given.holes[seat.number])
        for _ in range(street.board):
            self._deal_to(self._board, given.board)

    def _replace_discards(self) -> None:
        for number, thrown in self._thrown.items():
            if len(self._stub.cards) < len(thrown):
                self._stub.reshuffle(self._discards)
                self._discards = []
            self._seats[number].cards += [self._stub.next_card() for _ in thrown]
            self._discards += thrown
        self._thrown = {}

    def _open_round(self) -> None:
        rules, first = self.rules, 0
        big = rules._spec.streets[self._street].big_bet
        smallest = smallest_bet(rules, big)
        blinds, posts, bring_in = (*self._forced[:2], rules.bring_in) if self._street == 0 else ((), (), 0)
        if rules._spec.is_stud:
            first = stud_opener(rules, self._live, by_door_card=bring_in > 0)
        elif any(blinds):
            first = (largest_blind(blinds) + 1) % len(blinds)
        self._round = Round(rules, self._seats, first, smallest, blinds, posts, bring_in)
        self._move_on()

    def _move_on(self) -> None:
        if len(self._live) == 1:
            return self._settle()
        if self._round.actor:
            return None
        spec = self.rules._spec
        if not self._betting_over:
            first = stud_opener(self.rules, self._live, by_door_card=False) if spec.is_stud else 0
            self._first_to_show = first if self._round.raiser is None else self._round.raiser
        self._betting_over = sum(seat.can_bet for seat in self._seats) < 2
        if self._street + 1 == len(spec.streets):
            return self._settle()
        self._street += 1
        for seat in self._seats:
            seat.bet = 0
        self.drawing = spec.streets[self._street].draw
        if self.drawing:
            return None
        self._deal()
        return self._open_round()

    def _ranks(self, order: str | None) -> tuple[int | None, ...]:
        if order is None or len(self._live) == 1:
            return (None,) * len(self._seats)
        spec = self.rules._spec
        # A common card in stud is one more card of each hand.
        common, board = (self._board, None) if spec.is_stud else ([], self._board)
        return tuple(
            None if seat.folded else rank_holding(spec, order, seat.cards + common, board)
            for seat in self._seats
        )

    def _settle(self) -> None:
        rules, seats = self.rules, self._seats
        shown_ranks = self._ranks(rules._spec.high)
        payments = Payments(
            paid=tuple(seat.paid for seat in seats),
            ranks=tuple(None if seat.folded else shown_ranks[seat.number] or 0 for seat in seats),
            lows=self._ranks(rules._spec.low),
            bets=tuple(seat.largest for seat in seats),
            dead=sum(seat.dead for seat in seats),
            rake=rules.rake,
            saw_flop=self._street > 0,
            odd_chip=rules.odd_chip,
        )
        self.settlement = share_out(payments, shown_ranks, self._format == FIRST_PLAY_FORMAT)
        for seat, start, payout in zip(seats, self.starting_stacks, self.settlement.payouts, strict=True):
            seat.stack, seat.bet = start - seat.paid - seat.dead + payout, 0

    @property
    def done(self) -> bool:
        return self.settlement is not None

    @property
    def _bettor(self) -> Seat | None:
        return None if self.done or self.drawing else self._round.actor

    @property
    def actor(self) -> int | None:
        if self.drawing:
            return self._live[len(self._thrown)].number
        return self._bettor.number if self._bettor else None

    @property
    def to_call(self) -> int:
        return self._round.to_call(self._bettor) if self._bettor else 0

    @property
    def _bounds(self) -> tuple[int, int] | tuple[None, None]:
        seat = self._bettor
        return (None, None) if not seat or self._round.why_no_raise(seat) else self._round.raise_bounds(seat)

    @property
    def min_raise_to(self) -> int | None:
        return self._bounds[0]

    @property
    def max_raise_to(self) -> int | None:
        return self._bounds[1]

    def raise_total(self, fraction: PotFraction) -> int | None:
        whole, part, parts = read_share(fraction)
        least, most = self._bounds
        if least is None or most is None:
            return None
        total = self._round.price + (self.pot + self.to_call) * (whole * parts + part) // parts
        return min(max(total, least), most)

    @property
    def winnable(self) -> int:
        if self.actor is None:
            return 0
        paid = [seat.paid + (self.to_call if seat.number == self.actor else 0) for seat in self._seats]
        own = paid[self.actor]
        # What folded seats put in above every live one joins the last pot.
        in_last_pot = all(paid[seat] <= own for seat in self.live)
        dead = sum(seat.dead for seat in self._seats)
        return dead + sum(amount if in_last_pot else min(amount, own) for amount in paid)

    @property
    def legal_actions(self) -> tuple[str, ...]:
        if not self._bettor:
            return ("discard", "stand_pat") if self.drawing else ()
        fold = () if self._round.must_bring_in(self._bettor) else ("fold",)
        return (*fold, "call" if self.to_call else "check", *(("raise_to",) if self.min_raise_to else ()))

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(seat.stack for seat in self._seats)

    @property
    def bets(self) -> tuple[int, ...]:
        return tuple(seat.bet for seat in self._seats)

    @property
    def paid(self) -> tuple[int, ...]:
        return tuple(seat.paid + seat.dead for seat in self._seats)

    @property
    def payoffs(self) -> tuple[int, ...] | None:
        return tuple(map(sub, self.stacks, self.starting_stacks)) if self.done else None

    @property
    def live(self) -> tuple[int, ...]:
        return tuple(seat.number for seat in self._live)

    @property
    def pot(self) -> int:
        return 0 if self.done else sum(self.paid)

    @property
    def folded(self) -> tuple[bool, ...]:
        return tuple(seat.folded for seat in self._seats)

    @property
    def street(self) -> str:
        return self.rules._spec.streets[self._street].name

    @property
    def board(self) -> tuple[Card, ...]:
        return tuple(DECK[card] for card in self._board)

    @property
    def holes(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(tuple(DECK[card] for card in seat.cards) for seat in self._seats)

    @property
    def showdown_order(self) -> tuple[int, ...]:
        live = [seat.number for seat in self._live] if self.done and len(self._live) > 1 else []
        return tuple(sorted(live, key=lambda seat: (seat < self._first_to_show, seat)))

    def _refuse(self, action: str, reason: str | None) -> None:
        if reason:
            raise illegal(self, action, reason)

    def _turn(self, action: str) -> Seat:
        if seat := self._bettor:
            return seat
        raise illegal(self, action, "the draw comes first" if self.drawing else "the play is over")

    def _call(self, seat: Seat) -> None:
        self._decisions.append("c")
        self._round.call(seat)
        self._move_on()

    def _raise(self, action: str, total: int) -> None:
        seat = self._turn(action)
        self._refuse(action, self._round.why_not(seat, total))
        self._decisions.append(total)
        self._round.raise_to(seat, total)
        self._move_on()

    def _draw(self, action: str, cards: list[int]) -> None:
        if not self.drawing:
            self._refuse(action, "the play is over" if self.done else "this is a betting round")
        seat = self._live[len(self._thrown)]
        for card in cards:
            self._refuse(action, None if card in seat.cards else not_held(card))
        seat.cards = [card for card in seat.cards if card not in cards]
        self._decisions.append(cards)
        self._thrown[seat.number] = cards
        if len(self._thrown) == len(self._live):
            self.drawing = False
            self._replace_discards()
            self._open_round()

    def check_or_call(self) -> None:
        return self.stand_pat() if self.drawing else self._call(self._turn("check or call"))

    def check(self) -> None:
        self._refuse("check", "there is a bet to call" if self.to_call else None)
        self._call(self._turn("check"))

    def call(self) -> None:
        seat = self._turn("call")
        self._refuse("call", None if self.to_call else "there is no bet to call")
        self._call(seat)

    def fold(self) -> None:
        seat = self._turn("fold")
        self._refuse("fold", "the bring-in is forced" if self._round.must_bring_in(seat) else None)
        self._decisions.append("f")
        self._round.fold(seat)
        self._move_on()

    def raise_to(self, total: int) -> None:
        total = any_chips(total, "total")
        self._raise(f"raise to {shown(total)}", total)

    def all_in(self) -> None:
        seat = self._turn("go all-in")
        return self._raise("go all-in", seat.reach) if seat.reach > self._round.price else self._call(seat)

    def discard(self, cards: Cards) -> None:
        self._draw("discard", read_cards(cards))

    def stand_pat(self) -> None:
        self._draw("stand pat", [])

    def copy(self) -> Self:
        return deepcopy(self)

    def __getstate__(self) -> tuple[Any, ...]:
        # How the play came about, as in the core, so that a pickle holds nothing private.
        given = self._given
        hole = [hand or None for hand in given.holes]
        cards = (given.stub, None, None) if given.in_order else (None, hole, given.board)
        return self._format, self.rules, self.starting_stacks, self._seed, *cards, self._decisions

    def __setstate__(self, state: Any) -> None:
        rules, stacks, seed, deck, hole, board, decisions = pickled_state(state, Play, 7, PLAY_FORMAT)
        Play.__init__(self, rules, stacks, seed=seed, deck=deck, hole=hole, board=board)
        for decision in decisions:
            if isinstance(decision, list):
                self.discard(decision)
            elif decision == "f":
                self.fold()
            elif decision == "c":
                self.check_or_call()
            else:
                self.raise_to(decision)
        if state[0] == FIRST_PLAY_FORMAT and self.done:
            self._format = FIRST_PLAY_FORMAT
            self._settle()
