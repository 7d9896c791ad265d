"""The parts that the sites' headers share: stakes, level and time."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import pairwise

from pulje.history._faults import Unreadable
from pulje.history._sites.phrases import AMOUNT, CURRENCIES, SYMBOL, to_chips
from pulje.history._sites.transcript import Transcript

_PAIR = re.compile(rf"{AMOUNT} ?/ ?{AMOUNT}").search
_ONE = re.compile(AMOUNT).search
_CAP = re.compile(rf"{AMOUNT} Cap\b", re.I).search
_SYMBOL = re.compile(SYMBOL).search
_CODE = re.compile(r" (?!CAP)([A-Z]{3})$").search
_LEVEL = re.compile(r"Level ?(?:([0-9]{1,4})|([IVXLC]{1,12}))\b", re.I).search
_TIME = re.compile(
    r"([0-9]{4})[/-]([0-9]{1,2})[/-]([0-9]{1,2})[ -]+([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?"
    r"(?: \(?([A-Z]{2,5})\b)?"
).search
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


@lru_cache(maxsize=256)  # a file has few stakes
def _stakes(text: str, is_cash: bool, places: int) -> tuple[str | None, int, int, int, int]:
    currency = None
    if is_cash and (found := _CODE(text) or _SYMBOL(text)):
        currency, places = CURRENCIES.get(found[0], found[0].strip()), 2
    if not (found := _PAIR(text) or _ONE(text)):
        raise Unreadable("the header has no stakes")
    *_, small, big = 0, *(to_chips(number, places) for number in found.groups())
    cap = _CAP(text)
    return currency, places, small, big, to_chips(cap[1], places) if cap else 0


def read_stakes(hand: Transcript, text: str) -> None:
    """Such as "$0.25/$0.50 - $10 Cap - USD". A game with a button blind names only that."""
    found = _stakes(text, hand.tournament is None, hand.places)
    hand.currency, hand.places, hand.small, hand.big, hand.loss_cap = found


def level_in(text: str) -> int | None:
    if not (found := _LEVEL(text)):
        return None
    values = [_ROMAN[letter] for letter in (found[2] or "").upper()]
    taken = sum(value for value, later in pairwise(values) if value < later)
    return int(found[1]) if found[1] else sum(values) - 2 * taken


def time_in(text: str) -> tuple[datetime | None, str | None]:
    """With its zone; the first, where the header has it in two."""
    if found := _TIME(text):
        year, month, day, hour, minute, second = map(int, found.groups("0")[:6])
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second), found[7]
    return None, None
