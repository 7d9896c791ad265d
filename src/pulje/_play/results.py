"""What the table reports: events, and the settlement with its description."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from pulje._base.arguments import bounded_list
from pulje._base.errors import CountError, safe, type_name
from pulje._base.pickling import PickledByName
from pulje._cards.card import Card
from pulje._orders.ranks import AnyRank, hand_phrase
from pulje._play.dicts import DICT_FORMAT, card_names, with_lists
from pulje._play.wording import card_text, settlement_html
from pulje._words import language

if TYPE_CHECKING:
    from pulje._words.table import Language


@dataclass(frozen=True, kw_only=True)
class Event(PickledByName):
    """One entry in the log. A card that the reader may not see is None."""

    __module__ = "pulje"
    kind: str
    street: str
    seat: int | None
    amount: int
    cards: tuple[Card | None, ...]


@dataclass(frozen=True, kw_only=True)
class Pot(PickledByName):
    """The main pot or a side pot. `amount` is before its `rake`, and `shares` has an entry for each seat."""

    __module__ = "pulje"
    amount: int
    rake: int
    eligible: tuple[int, ...]
    winners: tuple[int, ...]
    low_winners: tuple[int, ...]
    shares: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Settlement(PickledByName):
    """Who gets what. `payouts` includes what is `returned`; the main pot is the first of `pots`.

    Where the board was run more than once, `runs` has a settlement of each run's part of the pots, and
    `boards` their boards. `pots` then adds them up, and `ranks` and `lows` are the first's.
    """

    __module__ = "pulje"
    payouts: tuple[int, ...]
    pots: tuple[Pot, ...]
    rake: int
    returned: tuple[int, ...]
    ranks: tuple[int | None, ...]
    lows: tuple[int | None, ...]
    runs: tuple["Settlement", ...] = ()
    boards: tuple[tuple[Card, ...], ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return {
            "format": DICT_FORMAT,
            **with_lists(vars(self)),
            "pots": [with_lists(vars(pot)) for pot in self.pots],
            "ranks": [None if rank is None else int(rank) for rank in self.ranks],
            "lows": [None if low is None else int(low) for low in self.lows],
            "runs": [run.to_dict() for run in self.runs],
            "boards": list(map(card_names, self.boards)),
        }

    def describe(self, lang: str = "en", *, names: Iterable[str] | None = None) -> str:
        """A line for each pot, in English ("en") or Danish ("da"). `names` has one for each seat.

        Raises `OptionError` or `CountError`.
        """
        words, seats = language(lang), len(self.payouts)
        if names is None:
            names = [words.say("pot.seat", seat=seat) for seat in range(seats)]
        listed: list[Any] = bounded_list(names, "names", seats)
        for name in listed:
            if not isinstance(name, str):
                raise TypeError(f"a name must be a string, not {type_name(name)}")
        if len(listed) != seats:
            raise CountError(f"names needs an entry for each of the {seats} seats, got {len(listed)}")
        return "\n".join(settlement_lines(self, listed, words))

    def __str__(self) -> str:
        return self.describe()

    def _repr_html_(self) -> str:
        return settlement_html(self)


def _added(amounts: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*amounts, strict=True)))


def with_runs(
    whole: Settlement, runs: Sequence[Settlement], boards: Iterable[tuple[Card, ...]]
) -> Settlement:
    """The pots of `whole`, as these runs share them out."""
    pots = [
        replace(
            pot,
            winners=tuple(sorted({seat for part in parts for seat in part.winners})),
            low_winners=tuple(sorted({seat for part in parts for seat in part.low_winners})),
            shares=_added(part.shares for part in parts),
        )
        for pot, *parts in zip(whole.pots, *(run.pots for run in runs), strict=True)
    ]
    payouts = _added([whole.returned, *(run.payouts for run in runs)])
    return replace(whole, payouts=payouts, pots=tuple(pots), runs=tuple(runs), boards=tuple(boards))


def _title(number: int, pots: int, words: "Language") -> str:
    if not number:
        return words.say("pot.only" if pots == 1 else "pot.main")
    return words.say("pot.side" if pots == 2 else "pot.numbered", number=number)


def _hands(settlement: Settlement, pot: Pot, seat: int, words: "Language") -> dict[str, str]:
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
    words: "Language",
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
