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


# Why a hand is incomplete, by code.
UNFINISHED = {
    "cancelled": "the hand was cancelled",
    "cut-at-start": "the start of the hand is missing",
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
    "tournament-rake": ("_pulje_rake", "a tournament's pot pays no rake"),
    "contradiction": ("_pulje_contradiction", ""),
}
_BY_PLAYER = {"finishing_stacks": "ends with", "winnings": "is said to win"}  # a site's text has no fields


def _verdict(
    place: Place, status: str, code: str, reason: str | None, house_rules: tuple[str, ...] = (),
    stacks: Any = None, recorded: Any = None, rake: Amount | None = None, field: str | None = None,
) -> Verdict:  # fmt: skip
    """Past `__init__`, which would take as long as the replay."""
    verdict, (file, name, line) = object.__new__(Verdict), place
    fields = {
        "file": file, "name": name, "line": line, "status": status, "reason": reason, "stacks": stacks,
        "recorded": recorded, "rake": rake, "field": field, "action_number": None, "action": None,
        "house_rules": house_rules, "_code": code,
    }  # fmt: skip
    object.__setattr__(verdict, "__dict__", fields)
    return verdict


def unfinished(place: Place, code: str, house_rules: tuple[str, ...] = ()) -> Verdict:
    return _verdict(place, "incomplete", code, UNFINISHED[code], house_rules)


def unreadable(place: Place, fault: Unreadable) -> Verdict:
    if fault.code in UNFINISHED:
        return unfinished(place, fault.code)
    place = place._replace(line=fault.line or place.line)
    return _verdict(place, "unreadable", fault.code, fault.reason, field=fault.field)


def why_illegal(hand: ParsedHand, table: Replay, rule: IllegalAction) -> str:
    reason = f"action {table.taken + 1}, {short_repr(hand.actions[table.taken])}: {rule}"
    if table.actor is None:
        return reason
    legal = what_is_legal(table, lambda chips: amount_text(hand.open_amount(chips), "inf"))
    return f"{reason}; p{table.actor + 1} may {legal}"


def _why_mismatch(hand: ParsedHand, mismatch: Mismatch) -> str:
    def text(chips: Any) -> str:
        return amount_text(hand.amount(chips)) if type(chips) is int else amounts_text(hand.amounts(chips))

    (code, recorded, computed), result = mismatch, hand.result
    field, words = MISMATCHES[code]
    names = [safe(str(name)[:40]) for name in hand.players or (f"p{i + 1}" for i in range(len(hand.stacks)))]
    if code == "contradiction" and result.contradiction:
        seat, what = result.contradiction
        return CONTRADICTIONS[what].format("a player" if seat is None else names[seat])
    if result.rake is not None and field in _BY_PLAYER:
        return "; ".join(
            f"{names[seat]} {_BY_PLAYER[field]} {text(theirs)}, and the rules give {text(ours)}"
            for seat, (theirs, ours) in enumerate(zip(recorded, computed, strict=True))
            if theirs not in (ours, None)
        )
    if code == "stacks":
        return words.format(text(recorded), amounts_text(hand.stack_amounts(computed)))
    return words if recorded is None else words.format(text(recorded), text(computed))


def judge(hand: ParsedHand, table: Replay, place: Place) -> tuple[Verdict, Reconciliation | None]:
    """Takes the table as far as the hand goes. If that is the end, it also returns the result in chips."""
    if rule := table.advance(MAX_ACTIONS):
        verdict = _verdict(place, "illegal", rule.code, why_illegal(hand, table, rule), table.house_rules)
        vars(verdict).update(action_number=table.taken + 1, action=hand.actions[table.taken])
        return verdict, None
    lack, record = table.conclude(), hand.result
    if lack or record.cut_off:
        code = "cut-before-result" if record.cut_off else str(lack)
        return unfinished(place, code, table.house_rules), None
    result = Reconciliation(hand, table)
    stacks, field, status, reason, code = hand.stack_amounts(result.stacks), result.field, "ok", None, ""
    if mismatch := result.mismatch:
        code, status, reason = mismatch.code, "mismatch", _why_mismatch(hand, mismatch)
        field = MISMATCHES[code][0]
    chips = record.winnings if field == "winnings" and record.rake is None else record.stacks
    recorded = stacks if chips == result.stacks else chips and hand.amounts(chips)
    rake = hand.amount(result.rake)
    return _verdict(place, status, code, reason, table.house_rules, stacks, recorded, rake, field), result


def with_assumed_rules(hand: ParsedHand) -> ParsedHand:
    """The hand under the house rules for a stack that is short of its forced bets, if it needs them."""
    rules = hand.rules
    all_forced = sum(rules.seat_blinds + rules.seat_antes + rules.seat_posts, rules.ante)
    if hand.play_format or min(hand.stacks) >= all_forced:
        return hand

    def status(assumed: tuple[str, ...]) -> str:
        other = hand._replace(assumed=assumed)
        return judge(other, other.new_replay(), Place())[0].status

    choices: list[tuple[str, ...]] = [("ante-first",)] if any(rules.seat_antes) else []
    if hand.result.rake is None:  # on the sites that pulje reads, a short blind leaves the price as it is
        choices += [(*each, "short-blind-call") for each in ((), *choices)]
    if not choices or status(()) not in ("mismatch", "illegal"):
        return hand
    return hand._replace(assumed=next((each for each in choices if status(each) == "ok"), ()))
