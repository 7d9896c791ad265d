"""Holds a hand's `finishing_stacks` and `winnings` against the rules, and against each other.

Only split chips and rake can explain a gap between them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

from pulje._play.results import Settlement
from pulje.history._amounts import Amount, amounts_text, from_chips, places_of
from pulje.history._compiled import Replay
from pulje.history._hand import Hand

Recorded: TypeAlias = tuple[Amount | None, ...]

MAX_RAKE = Fraction(10, 100)  # of the pots, where a history does not state its rake
# Online rooms take a jackpot drop beside their usual rake. These two amounts are in the history's money.
USUAL_RAKE, DROP, LEAST_POT_FOR_DROP = Fraction(5, 100), Fraction(1, 2), 5
FLOAT_ERROR = 1_000_000  # a third that went through a float is this near to one: a millionth of a chip


def _exact_shares(settlement: Settlement) -> list[Fraction]:
    """Each seat's winnings, were chips split without end."""
    shares = [Fraction(0)] * len(settlement.payouts)
    for pot in settlement.pots:
        halves = [winners for winners in (pot.winners, pot.low_winners) if winners]
        for winners in halves:
            for seat in winners:
                shares[seat] += Fraction(pot.amount - pot.rake, len(halves) * len(winners))
    return shares


def _is_split_finer(recorded: list[Fraction], exact: list[Fraction]) -> bool:
    """Whether the record only splits chips: each share is right to the record's last decimal."""
    fineness = min(10 ** max(map(places_of, recorded)), FLOAT_ERROR)
    near = all(abs(ours - theirs) * fineness < 1 for ours, theirs in zip(exact, recorded, strict=True))
    return fineness > 1 and near and (sum(recorded) - sum(exact)) * FLOAT_ERROR < 1


def _most_rake(hand: Hand, pots: int) -> Fraction:
    unit = 10**hand.places
    if hand.is_money and pots >= LEAST_POT_FOR_DROP * unit:
        return max(MAX_RAKE * pots, USUAL_RAKE * pots + DROP * unit)
    return MAX_RAKE * pots


def _is_borne_by_all(recorded: list[Fraction], shares: Sequence[int | Fraction], rate: Fraction) -> bool:
    """Whether each winner is short by at most this rate. One of them may bear an odd chip more."""
    return all(0 <= share - won <= -(-share * rate // 1) for share, won in zip(shares, recorded, strict=True))


def _bounds(settlement: Settlement, rakes: Sequence[Fraction]) -> tuple[list[Fraction], list[Fraction]]:
    """The least and the most that each seat wins if the pots pay these, whoever then gets the odd chips."""
    least, most = [Fraction(0)] * len(settlement.payouts), [Fraction(0)] * len(settlement.payouts)
    for pot, rake in zip(settlement.pots, rakes, strict=True):
        left = pot.amount - rake
        low = left // 2 if pot.low_winners else 0
        for half, winners in ((left - low, pot.winners), (low, pot.low_winners)):
            for seat in winners:
                least[seat] += half // len(winners)
                most[seat] += half // len(winners) + half % len(winners)
    return least, most


def _is_paid_pot_by_pot(recorded: list[Fraction], settlement: Settlement, rake: Fraction) -> bool:
    """Whether each pot paid its share, to within a chip, or else the main pot paid as far as it reached."""
    totals = list(accumulate((Fraction(pot.amount) for pot in settlement.pots), initial=Fraction(0)))
    lower, higher = (
        [min(Fraction(total * (rake + more) // totals[-1]), rake) for total in totals] for more in (0, 1)
    )
    for so_far in (lower, higher, [min(total, rake) for total in totals]):
        least, most = _bounds(settlement, [after - before for before, after in pairwise(so_far)])
        if all(low <= won <= high for low, won, high in zip(least, recorded, most, strict=True)):
            return True
    return False


def _explained_gap(
    hand: Hand, settlement: Settlement, shares: list[int], won: list[Fraction]
) -> Fraction | int | None:
    """The rake that explains the recorded winnings; None if nothing does."""
    if won == shares:
        return 0
    exact = _exact_shares(settlement)
    if not hand.whole_chips and _is_split_finer(won, exact):
        return 0
    pots = sum(shares)
    gap, most = Fraction(pots - sum(won)), _most_rake(hand, pots)
    if hand.rules.rake is not None or hand.is_tournament or not 0 < gap <= most:
        return None
    if _is_borne_by_all(won, shares, most / pots) or _is_borne_by_all(won, exact, most / pots):
        return gap
    return gap if _is_paid_pot_by_pot(won, settlement, gap) else None


class Reconciliation:
    """A finished hand. What a seat "won" is its part of the pots, in chips, without a returned bet."""

    def __init__(
        self, hand: Hand, table: Replay, stacks: Recorded | None, winnings: tuple[Amount, ...] | None
    ) -> None:
        settlement = table.settlement
        assert settlement is not None
        if settlement.runs:  # each run's part of a pot has winners of its own
            settlement = replace(settlement, pots=tuple(pot for run in settlement.runs for pot in run.pots))
        self._hand, self._settlement, self._stacks, self._winnings = hand, settlement, stacks, winnings
        self._computed = table.stacks
        self._shares = [
            paid - back for paid, back in zip(settlement.payouts, settlement.returned, strict=True)
        ]
        self._kept = [stack - share for stack, share in zip(table.stacks, self._shares, strict=True)]
        self._won_by_stacks = {
            seat: self._chips(stack) - self._kept[seat]
            for seat, stack in enumerate(stacks or ())
            if stack is not None and not hand.unknown[seat]
        }

    def _chips(self, amount: Amount) -> Fraction:
        chips: Fraction = Fraction(amount) * 10**self._hand.places
        return chips

    def _readings(self, winnings: tuple[Amount, ...]) -> Iterator[list[Fraction]]:
        """Some rooms count a returned bet among the winnings, and some a winner's own post, as dead."""
        chips, nothing = list(map(self._chips, winnings)), [0] * len(winnings)
        posts = [
            post if won else 0 for post, won in zip(self._hand.rules.seat_posts, self._shares, strict=False)
        ]
        for dead in (nothing, posts) if any(posts) else (nothing,):
            for returned in (nothing, self._settlement.returned):
                yield [each - post - back for each, post, back in zip(chips, dead, returned, strict=True)]

    def _agrees(self, seat: int, won: Fraction) -> bool:
        """Whether a seat's winnings fit its stack. Ongame's leave out the pots that were shared."""
        if abs(won - self._won_by_stacks[seat]) * FLOAT_ERROR < 1:
            return True
        pots = [pot for pot in self._settlement.pots if pot.shares[seat]]
        alone = [pot.amount for pot in pots if {*pot.winners, *pot.low_winners} == {seat}]
        return len(alone) < len(pots) and 0 <= won <= sum(alone)

    def _accepted(self, won: list[Fraction]) -> dict[str, Any] | None:
        hand, won = self._hand, [self._won_by_stacks.get(seat, each) for seat, each in enumerate(won)]
        gap = _explained_gap(hand, self._settlement, self._shares, won)
        if gap is None:
            return None
        stacks = [
            None if unknown else from_chips(kept + each, hand.places)
            for kept, each, unknown in zip(self._kept, won, hand.unknown, strict=True)
        ]
        by_winnings = self._winnings and len(self._won_by_stacks) < len(won)  # the field that says most
        return {
            "status": "ok",
            "stacks": tuple(stacks),
            "rake": from_chips(self._settlement.rake + gap, hand.places),
            "field": "winnings" if by_winnings else "finishing_stacks",
            "recorded": self._winnings if by_winnings else self._stacks,
        }

    def _mismatch(self, field: str, recorded: Recorded, source: str, ours: Recorded) -> dict[str, Any]:
        return {
            "status": "mismatch",
            "reason": f"{field} is {amounts_text(recorded)}, and {source} {amounts_text(ours)}",
            "stacks": self._hand.stack_amounts(self._computed),
            "rake": self._hand.amount(self._settlement.rake),
            "field": field,
            "recorded": recorded,
        }

    def findings(self) -> dict[str, Any]:
        """The fields of its verdict."""
        hand, winnings = self._hand, self._winnings
        for won in self._readings(winnings) if winnings else ():
            agreed = all(self._agrees(seat, won[seat]) for seat in self._won_by_stacks)
            if agreed and (found := self._accepted(won)):
                return found
        found = self._accepted(list(map(Fraction, self._shares)))  # by the stacks alone
        if found is None and self._stacks:
            computed = hand.stack_amounts(self._computed)
            return self._mismatch("finishing_stacks", self._stacks, "the rules give", computed)
        if found and not winnings:
            return found
        ours = [self._won_by_stacks.get(seat, share) for seat, share in enumerate(self._shares)]
        source = "the rules give" if ours == self._shares else "finishing_stacks gives"
        amounts = tuple(from_chips(each, hand.places) for each in ours)
        return self._mismatch("winnings", winnings or (), source, amounts)
