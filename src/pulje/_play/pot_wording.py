"""Says who won each pot, and with what."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from pulje._base.errors import safe
from pulje._orders.ranks import AnyRank
from pulje._orders.wording import hand_phrase
from pulje._play.wording import card_text
from pulje._words.table import Language

if TYPE_CHECKING:
    from pulje._play.results import Pot, Settlement


def _title(number: int, pots: int, words: Language) -> str:
    if not number:
        return words.say("pot.only" if pots == 1 else "pot.main")
    return words.say("pot.side" if pots == 2 else "pot.numbered", number=number)


def _hands(settlement: Settlement, pot: Pot, seat: int, words: Language) -> dict[str, str]:
    """What the seat won the pot with. A plain number has no name, and a lone claim needs none."""
    halves = (("high", settlement.ranks[seat], pot.winners), ("low", settlement.lows[seat], pot.low_winners))
    return {
        half: hand_phrase("held", rank, words)
        for half, rank, winners in halves
        if seat in winners and isinstance(rank, AnyRank) and len(pot.eligible) > 1
    }


def settlement_lines(
    settlement: Settlement,
    names: Sequence[str],
    words: Language,
    amount: Callable[[int], str] = str,
    cards: Callable[[Any], str] = card_text,
) -> Iterator[str]:
    for seat, returned in enumerate(settlement.returned):
        if returned:
            yield words.say("pot.returned", who=safe(names[seat]), amount=amount(returned))
    if settlement.runs and settlement.rake:
        yield words.say("story.rake", amount=amount(settlement.rake))
    for number, (run, board) in enumerate(zip(settlement.runs, settlement.boards, strict=True), 1):
        yield words.say("pot.run", number=number, board=cards(board))
        yield from (f"  {line}" for line in settlement_lines(run, names, words, amount))
    for number, pot in enumerate(() if settlement.runs else settlement.pots):
        shares = []
        for seat in dict.fromkeys(pot.winners + pot.low_winners):
            hands = _hands(settlement, pot, seat, words)
            key = "pot.share_both" if len(hands) == 2 else "_".join(["pot.share", *hands])
            shares.append(words.say(key, who=safe(names[seat]), amount=amount(pot.shares[seat]), **hands))
        yield words.say(
            "pot.raked" if pot.rake else "pot.whole",
            pot=_title(number, len(settlement.pots), words),
            amount=amount(pot.amount),
            rake=amount(pot.rake),
            shares="; ".join(shares),
        )
