"""Compares a finished hand with its recorded result. Only rake and odd chips can explain a difference.

Amounts are in chips. A seat's "share" is what the rules give it of the pots, without a returned bet, and
what it "won" is the same by the record.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from operator import add, sub
from typing import Any, NamedTuple

from pulje._play.results import Settlement
from pulje.history._amounts import Chips, max_rake, places_of
from pulje.history._compiled import Replay
from pulje.history._hand import ParsedHand

FLOAT_ERROR = 1_000_000  # a third that went through a float is this near to one: a millionth of a chip


class Mismatch(NamedTuple):
    code: str  # a key of MISMATCHES, which has the field to blame and the words
    recorded: Any = None
    computed: Any = None


def _winners(settlement: Settlement) -> Iterator[list[tuple[int, int]]]:
    """For each pot: the seats that win a part of it, each with the number of such parts in the pot."""
    for parts in zip(*(run.pots for run in settlement.runs or (settlement,)), strict=True):
        yield [
            (seat, len(parts) * (1 + bool(part.low_winners)) * len(half))
            for part in parts
            for half in (part.winners, part.low_winners)
            for seat in half
        ]


def _bounds(settlement: Settlement, rakes: Sequence[Chips]) -> list[tuple[Chips, Chips]]:
    """The least and the most that each seat wins if the pots pay these rakes, whoever gets the odd chips."""
    least: list[Chips] = [0] * len(settlement.payouts)
    odd = least.copy()
    for pot, rake, winners in zip(settlement.pots, rakes, _winners(settlement), strict=True):
        left = amount = pot.amount - rake
        for seat, parts in winners:
            least[seat] += amount // parts
            left -= amount // parts
        for seat in dict(winners):
            odd[seat] += left
    return [(low, low + more) for low, more in zip(least, odd, strict=True)]


def _exact_shares(settlement: Settlement) -> list[Fraction]:
    """Each seat's share, were chips split without end."""
    shares = [Fraction(0)] * len(settlement.payouts)
    for pot, winners in zip(settlement.pots, _winners(settlement), strict=True):
        for seat, parts in winners:
            shares[seat] += Fraction(pot.amount - pot.rake, parts)
    return shares


def _is_split_finer(won: Sequence[Chips], exact: list[Fraction]) -> bool:
    """Whether the record only splits chips: each share is right to the record's last decimal."""
    fineness = min(10 ** max(map(places_of, won)), FLOAT_ERROR)
    near = all(abs(ours - theirs) * fineness < 1 for ours, theirs in zip(exact, won, strict=True))
    return fineness > 1 and near and (sum(won) - sum(exact)) * FLOAT_ERROR < 1


def _is_borne_by_all(won: Sequence[Chips], shares: Sequence[Chips], rate: Fraction) -> bool:
    """Whether each winner is short by at most this rate. One of them may bear an odd chip more."""
    return all(0 <= share - each <= -(-share * rate // 1) for share, each in zip(shares, won, strict=True))


def _is_paid_by_the_pots(won: Sequence[Chips], table: Replay, settlement: Settlement, rake: Chips) -> bool:
    """Whether each pot paid its part, to within a chip, or else the main pot paid as far as it reached."""
    for whole, main_pot_first in ((rake // 1, False), (rake // 1 + 1, False), (rake // 1 + 1, True)):
        so_far = [min(total, rake) for total in accumulate(table.rakes(whole, main_pot_first), initial=0)]
        bounds = _bounds(settlement, [after - before for before, after in pairwise(so_far)])
        if all(least <= each <= most for each, (least, most) in zip(won, bounds, strict=True)):
            return True
    return False


class Reconciliation:
    """The result of a finished hand: as recorded if the rules allow that, or else as they give it."""

    stacks: Sequence[Chips]  # an unknown one started as MAX_CHIPS
    rake: Chips
    field: str | None  # the one of the record that says most; None if there is no result to compare
    mismatch: Mismatch | None = None

    def __init__(self, hand: ParsedHand, table: Replay) -> None:
        record = hand.result
        self.field = "finishing_stacks" if record.stacks else None
        if record.rake is None and not record.winnings and record.stacks in (None, ours := [*table.stacks]):
            self.stacks, self.rake = ours, sum(hand.stacks) - sum(ours)  # most of PHH, with no need for pots
            return
        total, pots, shares, stacks = table.payout()
        for beside in (record.outside, record.aside):
            if beside:
                stacks = list(map(add, stacks, beside))
        self.stacks, self.rake = stacks, total - sum(pots)
        if record.stacks not in (None, stacks) or record.winnings not in (None, shares):
            settlement: Any = table.settlement
            self._hand, self._table, self._settlement, self._shares = hand, table, settlement, shares
            self.mismatch = self._explain()
        elif record.winnings and record.rake is None and not record.stacks:
            self.field = "winnings"
        if record.rake is not None:
            self.rake, self.mismatch = record.rake, self.mismatch or _check_totals(hand, total, pots)

    def _unstated_rake(self, won: Sequence[Chips]) -> Chips | None:
        """The rake, beyond any that the table took, that explains these winnings. None if nothing does."""
        if won == self._shares:
            return 0
        hand, record, settlement, pots = self._hand, self._hand.result, self._settlement, sum(self._shares)
        gap = pots - sum(won)
        if record.rake is not None:  # then only who bore it can be open
            is_open = record.uneven or (record.rake and not record.pots and len(settlement.pots) > 1)
            bounds = zip(won, _bounds(settlement, [0] * len(settlement.pots)), strict=True)
            fits = all(max(low - record.rake, min(low, 1)) <= each <= high for each, (low, high) in bounds)
            return 0 if is_open and fits and not gap else None
        exact, most = _exact_shares(settlement), max_rake(pots, hand.places, hand.is_money)
        if not hand.whole_chips and _is_split_finer(won, exact):
            return 0
        if hand.rules.rake is not None or hand.is_tournament or not 0 < gap <= most:
            return None
        if any(_is_borne_by_all(won, shares, most / pots) for shares in (self._shares, exact)):
            return gap
        return gap if _is_paid_by_the_pots(won, self._table, settlement, gap) else None

    def _readings(self, winnings: Sequence[Chips]) -> Iterator[list[Chips]]:
        """In PHH, some rooms count a returned bet among the winnings, and some a winner's own post."""
        yield list(winnings)
        if (hand := self._hand).result.rake is None:
            yield list(map(sub, winnings, returned := self._settlement.returned))
            posts = [post * (won > 0) for post, won in zip(hand.rules.seat_posts, self._shares, strict=False)]
            if any(posts):
                yield (less_posts := list(map(sub, winnings, posts)))
                yield list(map(sub, less_posts, returned))

    def _agrees(self, seat: int, won: Chips, by_stack: Chips) -> bool:
        """Whether a seat's winnings fit its stack. Ongame's leave out the pots that were shared."""
        if -1 < (won - by_stack) * FLOAT_ERROR < 1:
            return True
        settlement = self._settlement
        pots = [pot for run in settlement.runs or (settlement,) for pot in run.pots if pot.shares[seat]]
        alone = [pot.amount for pot in pots if {*pot.winners, *pot.low_winners} == {seat}]
        return self._hand.result.rake is None and len(alone) < len(pots) and 0 <= won <= sum(alone)

    def _explain(self) -> Mismatch | None:
        """Takes the recorded stacks and their rake, if some reading of the record keeps the rules."""
        hand, record, shares = self._hand, self._hand.result, self._shares
        kept, is_stated = list(map(sub, self.stacks, shares)), record.rake is not None
        by_stacks = {
            seat: stack - kept[seat]
            for seat, stack in enumerate(record.stacks or ())
            if stack is not None and not hand.unknown[seat]
        }

        def with_stacks(won: Sequence[Chips]) -> list[Chips]:
            return [by_stacks.get(seat, each) for seat, each in enumerate(won)]

        for won in self._readings(record.winnings) if record.winnings else [with_stacks(shares)]:
            agreed = all(self._agrees(seat, won[seat], each) for seat, each in by_stacks.items())
            if agreed and (gap := self._unstated_rake(won := with_stacks(won))) is not None:
                self.stacks, self.rake = list(map(add, kept, won)), self.rake + gap
                self.field = "winnings" if record.winnings and len(by_stacks) < len(won) else self.field
                return None
        if is_stated and record.winnings and self._unstated_rake(record.winnings) is not None:
            self.stacks = list(map(add, kept, record.winnings))  # so that only the wrong stack is blamed
        elif self._unstated_rake(ours := with_stacks(shares)) is not None:
            return Mismatch("winnings" if ours == shares else "winnings-and-stacks", record.winnings, ours)
        return Mismatch("stacks", record.stacks, self.stacks)


def _check_totals(hand: ParsedHand, total: int, pots: list[int]) -> Mismatch | None:
    """What a site states beside each player's result."""
    record = hand.result
    if record.pot not in (None, total):
        return Mismatch("pot", record.pot, total)
    if (record.rake or 0) > total:
        return Mismatch("rake")
    if record.rake and hand.is_tournament:
        return Mismatch("tournament-rake")
    stated = list(record.pots)
    if stated and (stated != pots if len(stated) == len(pots) else sum(stated) != sum(pots)):
        return Mismatch("pots", record.pots, pots)
    return Mismatch("contradiction") if record.contradiction else None
