"""The plain data that the readers and the checks pass to each other."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

from pulje._base.errors import safe
from pulje.history._amounts import Chips

MAX_TEXT = 100_000  # characters in a site's hand
# `HandBuilder.action` explains these.
ActionKind: TypeAlias = Literal[
    "ante", "bring-in", "small blind", "big blind", "both blinds", "dead blind", "straddle",
    "fold", "check", "call", "bet", "raise", "put in", "return", "collect", "receive", "pay", "cash out",
]  # fmt: skip
# What a site's text can say against itself. PHH stores these codes in `_pulje_contradiction`.
CONTRADICTIONS = {
    "board": "the summary has another board than the streets",
    "street": "a street repeats another board than the one that was dealt",
    "cards": "the text gives {} two different hands",
    "fold": "the summary says that {} folded, and the hand does not",
    "bet": "the total that {} is said to bet is not that of the actions",
    "cash-out": "the summary has another cash-out for {} than the hand",
    "seat": "the summary pays another player in the seat of {}",
}


class Unreadable(Exception):
    """Why a hand or a file cannot be read. Callers get it as a verdict or a `HistoryError`."""

    def __init__(
        self, reason: str, field: str | None = None, line: int | None = None, code: str = "malformed"
    ) -> None:
        self.reason, self.field, self.line, self.code = reason, field, line, code


NOT_ENGLISH = Unreadable(
    "the hand is not in English; set the poker client to save hand histories in English", code="not-english"
)


class Place(NamedTuple):
    file: str | None = None
    name: str | None = None  # of the hand's table in a .phhs, or its number on a site
    line: int | None = None

    def __str__(self) -> str:
        parts = (self.file, self.name and f"hand {self.name}", self.line and f"line {self.line}")
        return safe(", ".join(part for part in parts if part))


class HandText(NamedTuple):
    """One hand as it stands in its file. It may be sent to another process to be read."""

    text: str
    line: int  # where it starts
    name: str | None  # as its header has it
    site: int | None = None  # an index into SITES; None for PHH
    fault: Unreadable | None = None  # why no reader need try


class HandDetails(NamedTuple):
    """Where and when a hand was played."""

    venue: str | None
    number: str | None
    table: str | None
    currency: str | None  # None for play money
    tournament: str | None
    has_tournament_chips: bool
    time: datetime | None  # local
    zone: str | None  # an abbreviation, such as ET
    zone_name: str = ""  # such as Europe/Paris
    hero: str | None = None  # the name of the player whose file it is
    anonymous: bool = False  # the names are only positions, and so no identity


class RecordedResult(NamedTuple):
    """What a history says of a hand's result, in chips. A tuple by seat is empty if it would be all zeros."""

    stacks: Sequence[Chips | None] | None = None  # at the end, with `outside` and `aside`; None is unknown
    winnings: Sequence[Chips] | None = None  # of the pots
    rake: int | None = None  # with all other fees. Only a site's hand states it, or any of the fields below
    pot: int | None = None  # all of them, before the rake
    pots: tuple[int, ...] = ()  # each, after it
    added: int = 0  # to the main pot, by the house
    outside: tuple[int, ...] = ()  # what cash-outs and insurance gave or cost, beside the pots
    aside: tuple[int, ...] = ()  # what a cap on each player's loss keeps out of play
    payments: tuple[int, ...] = ()  # the winnings as they were paid, seat by seat and then pot by pot
    uneven: bool = False  # any winner may bear the fees, or get an odd chip
    contradiction: tuple[int | None, str] | None = None  # the seat if any, and a key of CONTRADICTIONS
    cut_off: bool = False  # the text stops before the result
