"""Whether a hand kept the rules, and whether its recorded result is the one they give."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from pulje._base.errors import IllegalAction, safe, short_repr
from pulje._base.pickling import PickledByName
from pulje._play.wording import what_is_legal
from pulje.history._amounts import UNKNOWN, Amount, amount_text
from pulje.history._compiled import MAX_ACTIONS, Replay
from pulje.history._faults import Unreadable
from pulje.history._hand import Hand
from pulje.history._payout import findings

STATUSES = ("ok", "incomplete", "mismatch", "illegal", "unreadable")


class Place(NamedTuple):
    file: str | None = None
    name: str | None = None  # of the hand's table in a .phhs, or its number on a site
    line: int | None = None

    def __str__(self) -> str:
        parts = (self.file, self.name and f"hand {self.name}", self.line and f"line {self.line}")
        return safe(", ".join(part for part in parts if part))


@dataclass(frozen=True, kw_only=True)
class Verdict(PickledByName):
    """What a replay found. Amounts are the history's own, and an unknown stack is None."""

    __module__ = "pulje.history"
    file: str | None
    name: str | None
    line: int | None
    status: str
    reason: str | None
    stacks: tuple[Amount | None, ...] | None
    recorded: tuple[Amount | None, ...] | None
    rake: Amount | None
    field: str | None
    action_number: int | None
    action: str | None
    house_rules: tuple[str, ...] = ()

    def __str__(self) -> str:
        status = self.status + (f" (house rules: {', '.join(self.house_rules)})" if self.house_rules else "")
        parts = (str(Place(self.file, self.name, self.line)), status, self.reason)
        return safe(": ".join(part for part in parts if part))


_NOTHING = dict.fromkeys(Verdict.__dataclass_fields__)


def _verdict(place: Place, status: str, house_rules: tuple[str, ...] = (), **found: Any) -> Verdict:
    """Past `__init__`, which would take as long as the replay."""
    verdict, fields = object.__new__(Verdict), _NOTHING | found
    fields["file"], fields["name"], fields["line"] = place
    fields["status"], fields["house_rules"] = status, house_rules
    object.__setattr__(verdict, "__dict__", fields)
    return verdict


def unreadable(place: Place, fault: Unreadable) -> Verdict:
    place = place._replace(line=fault.line or place.line)
    return _verdict(place, "unreadable", reason=fault.reason, field=fault.field)


def unfinished(place: Place, reason: str) -> Verdict:
    return _verdict(place, "incomplete", reason=reason)


def why_illegal(hand: Hand, table: Replay, rule: IllegalAction) -> str:
    reason = f"action {table.taken + 1}, {short_repr(hand.actions.texts[table.taken])}: {rule}"
    if table.actor is None:
        return reason
    legal = what_is_legal(table, lambda chips: amount_text(hand.open_amount(chips), "inf"))
    return f"{reason}; p{table.actor + 1} may {legal}"


def _recorded_stacks(hand: Hand) -> tuple[Amount | None, ...] | None:
    """None where no seat has a known stack both before and after."""
    stacks = hand.finishing_stacks
    if stacks is None or not (UNKNOWN in stacks or any(hand.unknown)):
        return None if stacks is None else tuple(stacks)
    known = tuple([None if stack == UNKNOWN else stack for stack in stacks])
    return None if all(s is None or hidden for s, hidden in zip(known, hand.unknown, strict=True)) else known


def judge(hand: Hand, place: Place) -> Verdict:
    return verdict_on(hand, hand.sit_down(), place)


def with_ante_order(hand: Hand) -> Hand:
    """The hand under the house rule `ante-first`, if its recorded result needs that."""
    rules = hand.rules
    if hand.play_format or not any(rules.seat_antes):
        return hand
    forced = zip(hand.stacks, *rules._forced(len(hand.stacks)), strict=True)
    if all(stack >= rules.ante + sum(own) for stack, *own in forced):
        return hand
    other = hand._replace(ante_first=True)
    return (
        other if judge(hand, Place()).status == "mismatch" and judge(other, Place()).status == "ok" else hand
    )


def verdict_on(hand: Hand, table: Replay, place: Place) -> Verdict:
    """Takes a table at which the hand has just sat down as far as the hand goes."""
    if rule := table.advance(MAX_ACTIONS):
        reason, text = why_illegal(hand, table, rule), hand.actions.texts[table.taken]
        return _verdict(
            place, "illegal", table.house_rules, reason=reason, action_number=table.taken + 1, action=text
        )
    lack, stated = table.conclude(), hand.stated
    if stated and stated.cut_off:
        lack = "the text stops before the result"
    if lack:
        return _verdict(place, "incomplete", table.house_rules, reason=lack)
    if stated:
        status, found = findings(hand, stated, table)
        return _verdict(place, status, table.house_rules, **found)
    chips = table.stacks
    stacks, recorded = hand.stack_amounts(chips), _recorded_stacks(hand)
    winnings = (
        tuple(hand.winnings) if hand.winnings and any(hand.winnings) else None
    )  # all zeros is "not recorded"
    if winnings or (recorded and recorded != stacks):
        from pulje.history._reconcile import Reconciliation  # `fractions` is slow to start

        return _verdict(
            place, house_rules=table.house_rules, **Reconciliation(hand, table, recorded, winnings).findings()
        )
    rake, field = hand.amount(sum(hand.stacks) - sum(chips)), "finishing_stacks" if recorded else None
    return _verdict(place, "ok", table.house_rules, stacks=stacks, recorded=recorded, rake=rake, field=field)
