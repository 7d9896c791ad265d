"""A play as text, and what it says to an illegal action."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from pulje._base.errors import IllegalAction
from pulje._cards.names import NAMES

if TYPE_CHECKING:
    from pulje._play.view import View


def card_text(cards: Iterable[object], between: str = " ") -> str:
    return between.join("??" if card is None else str(card) for card in cards)


def what_is_legal(play: Any, amount: Callable[[int], str] = str) -> str:
    """As in "raise to 40-1000, call 20, or fold". `play` is a play or a view, and is not done."""
    if play.drawing:
        return "discard or stand pat"
    options = []
    least, most = play.min_raise_to, play.max_raise_to
    if least is not None:
        verb = "raise to" if play.to_call or any(play.bets) else "bet"
        options.append(f"{verb} {amount(least)}" + (f"-{amount(most)}" if most > least else ""))
    if "fold" not in play.legal_actions:
        return " or ".join([*options, f"call the bring-in of {amount(play.to_call)}"])
    options.append(f"call {amount(play.to_call)}" if play.to_call else "check")
    return ", ".join(options) + (", or fold" if options[1:] else " or fold")


def illegal(play: Any, action: str, reason: str) -> IllegalAction:
    legal = "" if play.done else f"; seat {play.actor} may {what_is_legal(play)}"
    return IllegalAction(f"cannot {action}: {reason}{legal}")


def not_held(card: int) -> str:
    return f"{NAMES[card]} is not in the hand"


def _note(view: View, seat: int) -> str:
    notes = [f"bet {view.bets[seat]}"] if view.bets[seat] else []
    if view.folded[seat]:
        notes.append("folded")
    elif not view.stacks[seat] and not view.done:
        notes.append("all-in")
    return ", ".join(notes)


def table_text(view: View) -> str:
    heading = f"{view.rules.betting.capitalize()} {view.rules._spec.name}, {view.street}"
    lines = [heading + (f": {card_text(view.board)}" if view.board else "")]
    if not view.done:
        lines[0] += f", pot {view.pot}"
    holes, stacks = [card_text(hole) for hole in view.holes], list(map(str, view.stacks))
    for seat, (hole, stack) in enumerate(zip(holes, stacks, strict=True)):
        cells = hole.ljust(max(map(len, holes))), stack.rjust(max(map(len, stacks))), _note(view, seat)
        lines.append("  ".join((f"Seat {seat}", *cells)).rstrip())
    lines.append(str(view.settlement) if view.done else f"Seat {view.actor} may {what_is_legal(view)}.")
    return "\n".join(lines)
