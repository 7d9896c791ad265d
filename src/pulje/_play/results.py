"""What the table reports: events and the settlement."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pulje._base.arguments import bounded_list
from pulje._base.errors import CountError, type_name
from pulje._base.pickling import PickledByName
from pulje._cards.card import Card
from pulje._play.dicts import DICT_FORMAT, card_names
from pulje._words import language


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
            "payouts": list(self.payouts),
            "pots": [
                {name: list(value) if type(value) is tuple else value for name, value in vars(pot).items()}
                for pot in self.pots
            ],
            "rake": self.rake,
            "returned": list(self.returned),
            "ranks": [None if rank is None else int(rank) for rank in self.ranks],
            "lows": [None if low is None else int(low) for low in self.lows],
            "runs": [run.to_dict() for run in self.runs],
            "boards": list(map(card_names, self.boards)),
        }

    def describe(self, lang: str = "en", *, names: Iterable[str] | None = None) -> str:
        """A line for each pot, in English ("en") or Danish ("da"). `names` has one for each seat.

        Raises `OptionError` or `CountError`.
        """
        from pulje._play.pot_wording import settlement_lines  # the words are slow to start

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
