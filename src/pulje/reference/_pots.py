"""The showdown: mucks, returned bets, pots, rake, halves and odd chips."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from pulje._cards.card import DECK
from pulje._play.engine.terms import OddChip
from pulje._play.inputs import Payments, read_payments
from pulje._play.results import Pot, Settlement, with_runs
from pulje._play.rules import Rake, Rules
from pulje.reference._best import best_rank
from pulje.reference._betting import Seat

Ranks = tuple[int | None, ...]


def _pots(play: Payments, called: list[int]) -> list[tuple[int, list[int]]]:
    """Each pot's amount, and who can win it. One ends at each amount that a live seat is in for."""
    live = [seat for seat, rank in enumerate(play.ranks) if rank is not None]
    levels = sorted({called[seat] for seat in live})
    pots, counted = [], 0
    for level in levels:
        # What folded seats put in above every live one joins the last pot.
        so_far = play.dead + sum(paid if level == levels[-1] else min(paid, level) for paid in called)
        if so_far > counted:
            pots.append((so_far - counted, [seat for seat in live if called[seat] >= level]))
        counted = so_far
    return pots


def _rake(play: Payments, total: int) -> int:
    if play.rake is None or (play.rake.no_flop_no_drop and not play.saw_flop):
        return 0
    due = total * Fraction(play.rake.percent) // 100
    return (due if play.rake.cap is None else min(due, play.rake.cap)) // play.chip * play.chip


def _best(ranks: Sequence[int | None], seats: list[int]) -> tuple[int, ...]:
    held = {seat: rank for seat in seats if (rank := ranks[seat]) is not None}
    return tuple(seat for seat, rank in held.items() if rank == max(held.values()))


def _split(play: Payments, amount: int, winners: tuple[int, ...], shares: list[int]) -> None:
    each, odd = divmod(amount // play.chip, len(winners))
    for seat in winners:
        shares[seat] += each * play.chip
    if play.odd_chip == "left-of-button":
        for seat in winners[:odd]:
            shares[seat] += play.chip
    else:
        shares[max(winners, key=lambda seat: (play.paid[seat], play.bets[seat], -seat))] += odd * play.chip


def _share(play: Payments, amount: int, rake: int, eligible: list[int]) -> Pot:
    high, low = _best(play.ranks, eligible), _best(play.lows, eligible)
    shares = [0] * len(play.paid)
    low_half = (amount - rake) // play.chip // 2 * play.chip if low else 0
    _split(play, amount - rake - low_half, high, shares)
    if low:
        _split(play, low_half, low, shares)
    return Pot(
        amount=amount,
        rake=rake,
        eligible=tuple(eligible),
        winners=high,
        low_winners=low,
        shares=tuple(shares),
    )


def _settlement(play: Payments, pots: list[Pot], returned: tuple[int, ...]) -> Settlement:
    payouts = tuple(back + sum(pot.shares[seat] for pot in pots) for seat, back in enumerate(returned))
    rake = sum(pot.rake for pot in pots)
    return Settlement(
        payouts=payouts, pots=tuple(pots), rake=rake, returned=returned, ranks=play.ranks, lows=play.lows
    )


def _pay_pots(play: Payments, rake_totals: list[int] | None = None) -> Settlement:
    """Each pot pays what it adds to the rake of the pots so far."""
    second, seats = sorted(play.paid)[-2], zip(play.paid, play.ranks, strict=True)
    # What a seat that is still in paid beyond every other seat.
    returned = tuple(0 if rank is None else max(0, paid - second) for paid, rank in seats)
    pots = _pots(play, [paid - back for paid, back in zip(play.paid, returned, strict=True)])
    totals = accumulate((amount for amount, _ in pots), initial=0)
    rakes = [after - before for before, after in pairwise(rake_totals or (_rake(play, t) for t in totals))]
    shared = [_share(play, amount, rake, live) for (amount, live), rake in zip(pots, rakes, strict=True)]
    return _settlement(play, shared, returned)


def _pay_run(play: Payments, whole: Sequence[Pot], run: int, runs: int) -> Settlement:
    """Each pot, after rake, is split evenly among the runs, with odd chips to the earliest."""
    chips = [len(range(run, (pot.amount - pot.rake) // play.chip, runs)) for pot in whole]
    pots = [_share(play, n * play.chip, 0, [*pot.eligible]) for n, pot in zip(chips, whole, strict=True)]
    return _settlement(play, pots, (0,) * len(play.paid))


def settle(
    paid: Iterable[int],
    ranks: Iterable[int | None],
    *,
    lows: Iterable[int | None] | None = None,
    bets: Iterable[int] | None = None,
    dead: int = 0,
    rake: Rake | None = None,
    saw_flop: bool = True,
    odd_chip: OddChip = "highest-bet",
    chip: int = 1,
) -> Settlement:
    """Shares out what each seat `paid`, by their `ranks`. Higher wins, and None has folded."""
    return _pay_pots(read_payments(paid, ranks, lows, bets, dead, rake, saw_flop, odd_chip, chip))


class Showdown(NamedTuple):
    rules: Rules
    seats: list[Seat]
    boards: list[list[int]]
    saw_flop: bool
    rake_totals: list[int] | None

    def _ranks(self, order: str | None, board: list[int]) -> Ranks:
        if order is None or sum(not seat.folded for seat in self.seats) == 1:
            return (None,) * len(self.seats)
        spec, seats = self.rules._spec, self.seats
        return tuple(None if seat.folded else best_rank(spec, order, seat.cards, board) for seat in seats)

    def _payments(self, board: list[int]) -> Payments:
        """Where all but one have folded, the last hand is not ranked, and counts as 0."""
        rules, seats = self.rules, self.seats
        ranks = self._ranks(rules._spec.high, board)
        return Payments(
            paid=tuple(seat.paid for seat in seats),
            ranks=tuple(None if seat.folded else ranks[seat.number] or 0 for seat in seats),
            lows=self._ranks(rules._spec.low, board),
            bets=tuple(seat.largest for seat in seats),
            dead=sum(seat.dead for seat in seats),
            rake=rules.rake,
            saw_flop=self.saw_flop,
            odd_chip=rules.odd_chip,
            chip=rules.chip,
        )

    def mucked(self, order: Sequence[int]) -> set[int]:
        """The seats, not all-in, that can neither win nor tie any pot against those shown before them."""
        whole = self.settlement(())
        shown: list[int] = []
        for seat in order:
            fields = [[each for each in (*shown, seat) if each in pot.eligible] for pot in whole.pots]
            winners = [_best(half, field) for field in fields for half in (whole.ranks, whole.lows)]
            if not self.seats[seat].stack or any(seat in best for best in winners):
                shown.append(seat)
        return set(order) - set(shown)

    def settlement(self, mucked: Collection[int]) -> Settlement:
        each = [self._payments(board) for board in self.boards]
        whole = _pay_pots(each[0], self.rake_totals)
        if len(each) > 1:
            runs = [_pay_run(payments, whole.pots, run, len(each)) for run, payments in enumerate(each)]
            return with_runs(whole, runs, [tuple(DECK[card] for card in board) for board in self.boards])
        ranks, lows = (
            tuple(None if seat in mucked else rank or None for seat, rank in enumerate(half))
            for half in (whole.ranks, whole.lows)
        )
        return replace(whole, ranks=ranks, lows=lows)
