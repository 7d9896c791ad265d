"""What can explain a gap between the recorded winnings and the computed ones: split chips, or rake."""

from __future__ import annotations

from fractions import Fraction
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from pulje.history._amounts import places_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from pulje._play.results import Settlement
    from pulje.history._hand import Hand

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
    is_money = hand.places or any(name in hand.fields for name in ("currency", "currency_symbol", "venue"))
    if is_money and pots >= LEAST_POT_FOR_DROP * unit:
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


def explained_gap(
    hand: Hand, settlement: Settlement, shares: list[int], won: list[Fraction]
) -> Fraction | int | None:
    """The rake that explains the recorded winnings; None if nothing does."""
    if won == shares:
        return 0
    exact = _exact_shares(settlement)
    if "_pulje_odd_chip" not in hand.fields and _is_split_finer(won, exact):
        return 0
    pots = sum(shares)
    gap, most = Fraction(pots - sum(won)), _most_rake(hand, pots)
    if hand.rules.rake is not None or not 0 < gap <= most:
        return None
    if _is_borne_by_all(won, shares, most / pots) or _is_borne_by_all(won, exact, most / pots):
        return gap
    return gap if _is_paid_pot_by_pot(won, settlement, gap) else None
