"""The end of a play: which hands are mucked, and what each seat gets."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from pulje._cards.card import DECK
from pulje._play.arguments import Payments
from pulje._play.results import Settlement, with_runs
from pulje._play.rules import Rules
from pulje.reference._best import rank_holding
from pulje.reference._betting import Seat
from pulje.reference._pots import share_out, share_run

Ranks = tuple[int | None, ...]


def _holds_up(ranks: Ranks, seat: int, rivals: list[int]) -> bool:
    own = ranks[seat]
    return own is not None and all(own >= (ranks[rival] or 0) for rival in rivals)


class Showdown(NamedTuple):
    rules: Rules
    seats: list[Seat]
    boards: list[list[int]]
    saw_flop: bool
    main_pot_pays: bool

    def _ranks(self, order: str | None, board: list[int]) -> Ranks:
        if order is None or sum(not seat.folded for seat in self.seats) == 1:
            return (None,) * len(self.seats)
        spec = self.rules._spec
        # A common card in stud is one more card of each hand.
        common, shared = (board, None) if spec.is_stud else ([], board)
        return tuple(
            None if seat.folded else rank_holding(spec, order, seat.cards + common, shared)
            for seat in self.seats
        )

    def _payments(self, board: list[int]) -> tuple[Payments, Ranks]:
        """And the ranks to report: none, where all but one have folded."""
        rules, seats = self.rules, self.seats
        ranks = self._ranks(rules._spec.high, board)
        payments = Payments(
            paid=tuple(seat.paid for seat in seats),
            ranks=tuple(None if seat.folded else ranks[seat.number] or 0 for seat in seats),
            lows=self._ranks(rules._spec.low, board),
            bets=tuple(seat.largest for seat in seats),
            dead=sum(seat.dead for seat in seats),
            rake=rules.rake,
            saw_flop=self.saw_flop,
            odd_chip=rules.odd_chip,
        )
        return payments, ranks

    def mucked(self, order: Sequence[int]) -> set[int]:
        """The seats, not all-in, that can neither win nor tie any pot against those shown before them."""
        whole = self.settlement(())
        shown: list[int] = []
        for seat in order:
            fields = [
                [rival for rival in shown if rival in pot.eligible]
                for pot in whole.pots
                if seat in pot.eligible
            ]
            halves = (whole.ranks, whole.lows)
            if not self.seats[seat].stack or any(
                _holds_up(half, seat, rivals) for rivals in fields for half in halves
            ):
                shown.append(seat)
        return set(order) - set(shown)

    def settlement(self, mucked: Collection[int]) -> Settlement:
        each = [self._payments(board) for board in self.boards]
        whole = share_out(*each[0], self.main_pot_pays)
        if len(each) > 1:
            runs = [share_run(payments, whole.pots, run, len(each)) for run, (payments, _) in enumerate(each)]
            return with_runs(whole, runs, [tuple(DECK[card] for card in board) for board in self.boards])
        ranks, lows = (
            tuple(None if seat in mucked else rank for seat, rank in enumerate(half))
            for half in (whole.ranks, whole.lows)
        )
        return replace(whole, ranks=ranks, lows=lows)
