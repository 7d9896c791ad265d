"""A play and its settlement in a notebook."""

from typing import Any

from pulje._base.markup import Html, block, cards, joined, table, tag
from pulje._play.wording import seat_note, table_heading, what_is_legal


def table_html(view: Any) -> Html:
    """`view` is a play or a view."""
    seats = enumerate(zip(view.holes, view.stacks, strict=True))
    rows = [(f"Seat {seat}", cards(hole), stack, seat_note(view, seat)) for seat, (hole, stack) in seats]
    heading = [tag("b", table_heading(view)), cards(view.board), "" if view.done else f"Pot {view.pot}"]
    ending = str(view.settlement) if view.done else f"Seat {view.actor} may {what_is_legal(view)}."
    return block(joined(heading, " "), table(["", "Cards", "Stack", ""], rows, "<<>"), *ending.splitlines())


def settlement_html(settlement: Any) -> Html:
    columns = {f"Side pot {n}" if n else "Main pot": pot.shares for n, pot in enumerate(settlement.pots)}
    if any(settlement.returned):
        columns["Returned"] = settlement.returned
    columns["Payout"] = settlement.payouts
    rows = [(f"Seat {seat}", *amounts) for seat, amounts in enumerate(zip(*columns.values(), strict=True))]
    return block(table(["", *columns], rows, "<" + ">" * len(columns)), *str(settlement).splitlines())
