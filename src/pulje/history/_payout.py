"""Holds what a site says it paid against our own showdown. Its rake is known, so every chip must agree."""

from collections.abc import Sequence
from operator import add
from typing import Any

from pulje._base.errors import safe
from pulje.history._amounts import amount_text, amounts_text
from pulje.history._hand import Hand, Stated
from pulje.history._replay import Replay


def _differences(hand: Hand, theirs: Sequence[int], ours: Sequence[int], verb: str) -> str:
    names = hand.players or [f"p{seat + 1}" for seat in range(len(ours))]
    return "; ".join(
        f"{safe(str(name)[:40])} {verb} {amount_text(hand.amount(recorded))}, "
        f"and the rules give {amount_text(hand.amount(computed))}"
        for name, recorded, computed in zip(names, theirs, ours, strict=True)
        if recorded != computed
    )


def _shifts(stated: Stated, table: Replay, shares: list[int]) -> list[int] | None:
    """What each seat won beyond its share, if another spread of the rake explains that.

    Where a site does not say what each pot paid, the main pot may have paid for the side pots.
    """
    settlement = table.settlement
    if stated.pots or not (stated.rake and stated.winnings and settlement) or len(settlement.pots) < 2:
        return None
    main, *sides = settlement.pots
    shifts = [won - share for won, share in zip(stated.winnings, shares, strict=True)]
    for seat, shift in enumerate(shifts):
        rounding = sum(pot.shares[seat] > 0 for pot in settlement.pots)
        least = -sum(pot.rake for pot in sides) * main.shares[seat] / max(1, sum(main.shares))
        most = sum(pot.rake * pot.shares[seat] / max(1, sum(pot.shares)) for pot in sides)
        if not least - rounding <= shift <= most + rounding:
            return None
    return None if sum(shifts) else shifts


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
    if stated.winnings not in (None, shares) and (shifts := _shifts(stated, table, shares)):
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
    if fault:
        found["field"], found["reason"] = fault
    return "mismatch" if fault else "ok", found
