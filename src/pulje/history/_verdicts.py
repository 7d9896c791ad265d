"""Whether a hand kept the rules and has the result that they give; and the words for why not."""

from dataclasses import dataclass
from typing import Any

from pulje._base.errors import IllegalAction, safe, short_repr
from pulje._base.pickling import PickledByName
from pulje._play.wording import what_is_legal
from pulje.history._amounts import Amount, amount_text, amounts_text
from pulje.history._compiled import MAX_ACTIONS, Replay
from pulje.history._hand import ParsedHand
from pulje.history._reconcile import Mismatch, Reconciliation
from pulje.history._records import CONTRADICTIONS, Place, Unreadable

STATUSES = ("ok", "incomplete", "mismatch", "illegal", "unreadable")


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
    _code = ""  # of the cause, for a verdict that is not ok. It is not pickled

    def __str__(self) -> str:
        status = self.status + (f" (house rules: {', '.join(self.house_rules)})" if self.house_rules else "")
        parts = (str(Place(self.file, self.name, self.line)), status, self.reason)
        return safe(": ".join(part for part in parts if part))


_NOTHING = dict.fromkeys(Verdict.__dataclass_fields__)
# Why a hand is incomplete, by code.
UNFINISHED = {
    "cancelled": "the hand was cancelled",
    "cut-in-header": "the text stops in a hand's header",
    "cut-before-deal": "the text stops before the deal",
    "cut-before-result": "the text stops before the result",
    "actions-stop": "the actions stop before the end",
    "cards-unknown": "the cards that decide a pot are unknown",
}
# By a mismatch's code: the field to blame, and the words for the recorded and the computed amounts.
MISMATCHES = {
    "stacks": ("finishing_stacks", "finishing_stacks is {}, and the rules give {}"),
    "winnings": ("winnings", "winnings is {}, and the rules give {}"),
    "winnings-and-stacks": ("winnings", "winnings is {}, and finishing_stacks gives {}"),
    "pot": ("_pulje_pot", "the pot is given as {}, and the bets make it {}"),
    "pots": ("_pulje_pots", "the pots are given as {}, and the bets and the rake make them {}"),
    "rake": ("_pulje_rake", "the rake is more than the pot"),
    "contradiction": ("_pulje_contradiction", ""),
}
_BY_PLAYER = {"finishing_stacks": "ends with", "winnings": "is said to win"}  # a site's text has no fields


def _verdict(place: Place, status: str, house_rules: tuple[str, ...] = (), **found: Any) -> Verdict:
    """Past `__init__`, which would take as long as the replay."""
    verdict, fields = object.__new__(Verdict), _NOTHING | found
    fields["file"], fields["name"], fields["line"] = place
    fields["status"], fields["house_rules"] = status, house_rules
    object.__setattr__(verdict, "__dict__", fields)
    return verdict


def unfinished(place: Place, code: str, house_rules: tuple[str, ...] = ()) -> Verdict:
    return _verdict(place, "incomplete", house_rules, reason=UNFINISHED[code], _code=code)


def unreadable(place: Place, fault: Unreadable) -> Verdict:
    if fault.code in UNFINISHED:
        return unfinished(place, fault.code)
    place = place._replace(line=fault.line or place.line)
    return _verdict(place, "unreadable", reason=fault.reason, field=fault.field, _code=fault.code)


def why_illegal(hand: ParsedHand, table: Replay, rule: IllegalAction) -> str:
    reason = f"action {table.taken + 1}, {short_repr(hand.actions[table.taken])}: {rule}"
    if table.actor is None:
        return reason
    legal = what_is_legal(table, lambda chips: amount_text(hand.open_amount(chips), "inf"))
    return f"{reason}; p{table.actor + 1} may {legal}"


def _why_mismatch(hand: ParsedHand, mismatch: Mismatch) -> str:
    def name(seat: int) -> str:
        return safe(str(hand.players[seat])[:40]) if hand.players else f"p{seat + 1}"

    def text(chips: Any) -> str:
        return (
            amount_text(hand.amount(chips)) if isinstance(chips, int) else amounts_text(hand.amounts(chips))
        )

    (code, recorded, computed), result = mismatch, hand.result
    field, words = MISMATCHES[code]
    if code == "contradiction" and result.contradiction:
        seat, what = result.contradiction
        return CONTRADICTIONS[what].format("a player" if seat is None else name(seat))
    if result.rake is not None and field in _BY_PLAYER:
        return "; ".join(
            f"{name(seat)} {_BY_PLAYER[field]} {text(theirs)}, and the rules give {text(ours)}"
            for seat, (theirs, ours) in enumerate(zip(recorded, computed, strict=True))
            if theirs != ours
        )
    if code == "stacks":
        return words.format(text(recorded), amounts_text(hand.stack_amounts(computed)))
    return words if recorded is None else words.format(text(recorded), text(computed))


def judge(hand: ParsedHand, table: Replay, place: Place) -> tuple[Verdict, Reconciliation | None]:
    """Takes the table as far as the hand goes. If that is the end, it also returns the result in chips."""
    if rule := table.advance(MAX_ACTIONS):
        cause = {"reason": why_illegal(hand, table, rule), "_code": rule.code}
        action = {"action_number": table.taken + 1, "action": hand.actions[table.taken]}
        return _verdict(place, "illegal", table.house_rules, **cause, **action), None
    lack, record = table.conclude(), hand.result
    if lack or record.cut_off:
        return unfinished(
            place, "cut-before-result" if record.cut_off else str(lack), table.house_rules
        ), None
    result = Reconciliation(hand, table)
    stacks, field, status, cause = hand.stack_amounts(result.stacks), result.field, "ok", {}
    if mismatch := result.mismatch:
        field, status = MISMATCHES[mismatch.code][0], "mismatch"
        cause = {"reason": _why_mismatch(hand, mismatch), "_code": mismatch.code}
    chips = record.winnings if field == "winnings" and record.rake is None else record.stacks
    recorded = stacks if chips == result.stacks else chips and hand.amounts(chips)
    found = {"stacks": stacks, "recorded": recorded, "rake": hand.amount(result.rake), "field": field}
    return _verdict(place, status, table.house_rules, **found, **cause), result


def with_ante_order(hand: ParsedHand) -> ParsedHand:
    """The hand under the house rule `ante-first`, if its recorded result needs that."""
    rules = hand.rules
    if hand.play_format or not any(rules.seat_antes):
        return hand
    forced = zip(hand.stacks, *rules._forced(len(hand.stacks)), strict=True)
    if all(stack >= rules.ante + sum(own) for stack, *own in forced):
        return hand
    other = hand._replace(ante_first=True)
    statuses = [judge(each, each.new_replay(), Place())[0].status for each in (hand, other)]
    return other if statuses == ["mismatch", "ok"] else hand
