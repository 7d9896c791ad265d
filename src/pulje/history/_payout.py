"""Holds what a site says it paid against our own showdown. Its rake is known, so every chip must agree."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from operator import add, sub
from typing import Any

from pulje._base.errors import safe
from pulje._play.results import Settlement
from pulje.history._amounts import amount_text, amounts_text
from pulje.history._compiled import Replay
from pulje.history._hand import CONTRADICTIONS, Hand
from pulje.history._stated import Stated


def _name(hand: Hand, seat: int) -> str:
    return safe(str(hand.players[seat])[:40]) if hand.players else f"p{seat + 1}"


def _differences(hand: Hand, theirs: Sequence[int], ours: Sequence[int], verb: str) -> str:
    return "; ".join(
        f"{_name(hand, seat)} {verb} {amount_text(hand.amount(recorded))}, "
        f"and the rules give {amount_text(hand.amount(computed))}"
        for seat, (recorded, computed) in enumerate(zip(theirs, ours, strict=True))
        if recorded != computed
    )


def _before_rake(settlement: Settlement) -> tuple[list[int], list[int]]:
    """The least and the most that each seat wins if there is no rake, whoever gets the odd chips."""
    runs = settlement.runs or (settlement,)
    least, odd = [0] * len(settlement.payouts), [0] * len(settlement.payouts)
    for pot, *parts in zip(settlement.pots, *(run.pots for run in runs), strict=True):
        left = pot.amount
        for part in parts:
            halves = [winners for winners in (part.winners, part.low_winners) if winners]
            for winners in halves:
                for seat in winners:
                    share = pot.amount // (len(parts) * len(halves) * len(winners))
                    least[seat], left = least[seat] + share, left - share
        for seat in {*pot.winners, *pot.low_winners}:
            odd[seat] += left
    return least, list(map(add, least, odd))


def shifts_in(stated: Stated | None, table: Replay) -> list[int] | None:
    """What each seat won beyond its share, if another spread of the fees and odd chips explains that.

    That may be so where a site splits unevenly, or does not say what rake each of several pots paid.
    """
    if not (stated and stated.winnings and (settlement := table.settlement)):
        return None
    if not (stated.uneven or (stated.rake and not stated.pots and len(settlement.pots) > 1)):
        return None
    for won, least, most in zip(stated.winnings, *_before_rake(settlement), strict=True):
        if not max(least - stated.rake, min(least, 1)) <= won <= most:
            return None
    shifts = list(map(sub, stated.winnings, map(sub, settlement.payouts, settlement.returned)))
    return None if sum(shifts) else shifts


def _pot_by_pot(ours: list[int], won: int, payments: list[int], slack: int) -> list[int]:
    """A seat's part of each pot: its payments if they fit the pots, or else in proportion to ours."""
    if len(payments) == len(ours) and all(abs(a - b) <= slack for a, b in zip(ours, payments, strict=True)):
        return payments
    so_far = [won * total // max(1, sum(ours)) for total in accumulate(ours[:-1], initial=0)]
    return [after - before for before, after in pairwise([*so_far, won])]


def as_paid(settlement: Settlement, stated: Stated) -> Settlement:
    """Of a hand that is ok, with the shares that the site paid."""
    runs = settlement.runs or (settlement,)
    pots = [pot for run in runs for pot in run.pots]
    shares, unclaimed = [list(pot.shares) for pot in pots], iter(stated.payments)
    for seat, won in enumerate(stated.winnings or ()):
        payments: list[int] = []
        while stated.payments and sum(payments) < won:
            payments.append(next(unclaimed))
        own = [shares[i] for i, pot in enumerate(pots) if seat in pot.winners + pot.low_winners]
        parts = _pot_by_pot([each[seat] for each in own], won, payments, stated.rake + len(pots))
        for each, part in zip(own, parts, strict=False):
            each[seat] = part
    paid = (
        replace(pot, shares=tuple(each), amount=amount, rake=amount - sum(each))
        for pot, each in zip(pots, shares, strict=True)
        for amount in [sum(each) if settlement.runs else max(pot.amount, sum(each))]  # a run's is after rake
    )
    runs = tuple(replace(run, pots=tuple(islice(paid, len(run.pots)))) for run in runs)
    return replace(settlement, runs=runs) if settlement.runs else runs[0]


def _fault(hand: Hand, stated: Stated, pots: list[int], total: int) -> tuple[str, str] | None:
    if stated.pot not in (None, total):
        amounts = map(amount_text, map(hand.amount, (stated.pot or 0, total)))
        return "_pulje_pot", "the pot is given as {}, and the bets make it {}".format(*amounts)
    if stated.rake > total:
        return "_pulje_rake", "the rake is more than the pot"
    if stated.pots and (
        list(stated.pots) != pots if len(stated.pots) == len(pots) else sum(stated.pots) != sum(pots)
    ):
        listed = (amounts_text(map(hand.amount, each)) for each in (stated.pots, pots))
        return "_pulje_pots", "the pots are given as {}, and the bets and the rake make them {}".format(
            *listed
        )
    return None


def findings(hand: Hand, stated: Stated, table: Replay) -> tuple[str, dict[str, Any]]:
    """The status of a finished hand, and the other fields of its verdict."""
    total, pots, shares, stacks = table.payout()
    if stated.winnings not in (None, shares) and (shifts := shifts_in(stated, table)):
        shares, stacks = list(map(add, shares, shifts)), list(map(add, stacks, shifts))
    if stated.outside:
        stacks = list(map(add, stacks, stated.outside))
    if stated.aside:
        stacks = list(map(add, stacks, stated.aside))
    amounts = hand.amounts(stacks)
    found: dict[str, Any] = {"stacks": amounts, "rake": hand.amount(stated.rake)}
    fault = None
    if stated.stacks is not None:
        found["field"], found["recorded"] = "finishing_stacks", amounts
        if stated.stacks != stacks:
            found["recorded"] = hand.amounts(stated.stacks)
            fault = "finishing_stacks", _differences(hand, stated.stacks, stacks, "ends with")
    if not fault and stated.winnings is not None and stated.winnings != shares:
        fault = "winnings", _differences(hand, stated.winnings, shares, "is said to win")
    if not fault and (stated.pot != total or stated.pots or stated.rake > total):
        fault = _fault(hand, stated, pots, total)
    if not fault and stated.contradiction:
        who, _, what = stated.contradiction.rpartition(" ")
        name = _name(hand, int(who[1:]) - 1) if who else "a player"
        fault = "_pulje_contradiction", CONTRADICTIONS[what].format(name)
    if fault:
        found["field"], found["reason"] = fault
    return "mismatch" if fault else "ok", found
