"""A play as text and in a notebook, and what it says to an illegal action."""

from collections.abc import Callable, Iterable
from typing import Any

from pulje._base.errors import IllegalAction
from pulje._base.limits import MAX_RUNS
from pulje._base.markup import Html, block, cards, joined, table, tag
from pulje._base.terminal import table_lines
from pulje._cards.card import NAMES
from pulje._play.engine.terms import Refusal


def card_text(held: Iterable[object], between: str = " ") -> str:
    return between.join("??" if card is None else str(card) for card in held)


def what_is_legal(play: Any, amount: Callable[[int], str] = str) -> str:
    """As in "raise to 40-1000, call 20, or fold". `play` is a play or a view, and is not done."""
    if play.drawing:
        return "discard or stand pat"
    if "run" in play.legal_actions:
        return f"run it 1-{MAX_RUNS} times"
    options = []
    least, most = play.min_raise_to, play.max_raise_to
    if least is not None:
        verb = "raise to" if play.to_call or any(play.bets) else "bet"
        between = " or " if play.rules.open_pair and play.street == "fourth street" else "-"
        options.append(f"{verb} {amount(least)}" + (f"{between}{amount(most)}" if most > least else ""))
        options[0] += f" in chips of {amount(play.rules.chip)}" if play.rules.chip > 1 else ""
    if "fold" not in play.legal_actions:
        return " or ".join([*options, f"call the bring-in of {amount(play.to_call)}"])
    options.append(f"call {amount(play.to_call)}" if play.to_call else "check")
    return ", ".join(options) + (", or fold" if options[1:] else " or fold")


def illegal(play: Any, action: str, refusal: Refusal, card: int = 0) -> IllegalAction:
    reason, legal = refusal.words.format(card=NAMES[card]), "" if play.done else what_is_legal(play)
    return illegal_action(refusal.code, action, reason, f"seat {play.actor}", legal)


def illegal_action(code: str, action: str, reason: str, actor: str, legal: str) -> IllegalAction:
    """The error keeps these fields, so that a table can put a player's name where a play has a seat."""
    message = f"cannot {action}: {reason}" + (f"; {actor} may {legal}" if legal else "")
    return IllegalAction(message, code=code, action=action, reason=reason, actor=actor, legal=legal)


def seat_note(view: Any, seat: int) -> str:
    notes = [f"bet {view.bets[seat]}"] if view.bets[seat] else []
    if view.folded[seat]:
        notes.append("folded")
    elif not view.stacks[seat] and not view.done:
        notes.append("all-in")
    elif view.settlement and seat in view.showdown_order and view.settlement.ranks[seat] is None:
        notes.append("mucked")
    return ", ".join(notes)


def _table_parts(view: Any, show: Callable[[Any], str]) -> tuple[str, list[tuple[str, ...]], str]:
    """The heading, the seats and the ending. `view` is a play or a view."""
    seats = enumerate(zip(view.holes, view.stacks, strict=True))
    return (
        f"{view.rules.betting.capitalize()} {view.rules._spec.name}, {view.street}",
        [(f"Seat {seat}", show(hole), str(stack), seat_note(view, seat)) for seat, (hole, stack) in seats],
        str(view.settlement) if view.done else f"Seat {view.actor} may {what_is_legal(view)}.",
    )


def table_text(view: Any) -> str:
    heading, rows, ending = _table_parts(view, card_text)
    heading += f": {card_text(view.board)}" if view.board else ""
    heading += "" if view.done else f", pot {view.pot}"
    return "\n".join([heading, *table_lines(rows, "<<>"), ending])


def table_html(view: Any) -> Html:
    heading, rows, ending = _table_parts(view, cards)
    top = joined([tag("b", heading), cards(view.board), "" if view.done else f"Pot {view.pot}"], " ")
    return block(top, table(["", "Cards", "Stack", ""], rows, "<<>"), *ending.splitlines())


def settlement_html(settlement: Any) -> Html:
    columns = {f"Side pot {n}" if n else "Main pot": pot.shares for n, pot in enumerate(settlement.pots)}
    if any(settlement.returned):
        columns["Returned"] = settlement.returned
    columns["Payout"] = settlement.payouts
    rows = [(f"Seat {seat}", *amounts) for seat, amounts in enumerate(zip(*columns.values(), strict=True))]
    return block(table(["", *columns], rows, "<" + ">" * len(columns)), *str(settlement).splitlines())
