"""The parts that the sites' headers share: stakes, level and time."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pulje._orders.specs import GameSpec
from pulje.history._faults import Unreadable
from pulje.history._sites.phrases import AMOUNT, CURRENCIES, SYMBOL, to_chips
from pulje.history._zones import to_utc

_PAIR = re.compile(rf"{AMOUNT} ?/ ?{AMOUNT}").search
_ONE = re.compile(AMOUNT).search
_CAP = re.compile(rf"{AMOUNT} Cap\b", re.I).search
_SYMBOL = re.compile(SYMBOL).search
_CODE = re.compile(r" (?!CAP)([A-Z]{3})$").search
_LEVEL = re.compile(r"Level ?(?:([0-9]{1,4})|([IVXLC]{1,12}))\b", re.I | re.A).search
_TIME = re.compile(
    r"([0-9]{4})[/-]([0-9]{1,2})[/-]([0-9]{1,2})[ -]+([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?"
    r"(?: \(?([A-Z]{2,5}\b(?:[+-][0-9:]{1,5})?))?"
).search
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class Title(NamedTuple):
    """A header, less the hand's number and time. `Transcript` tells what each part is."""

    venue: str
    tournament: str | None
    spec: GameSpec
    betting: str
    level: str
    currency: str | None
    places: int
    small: int
    big: int
    loss_cap: int


def parts_of(header: str) -> tuple[str, str, str, str]:
    """What stands before the number, the number, the title and the time."""
    start, _, rest = header.partition("#")
    number, _, rest = rest.partition(":")
    end = rest.rfind(" - 20")  # as a year starts
    if end < 0 or rest[end + 7 : end + 8] != "/":
        return start, number, rest, rest
    return start, number, rest[:end].rstrip(), rest[end:]


def title_of(
    venue: str, tournament: str | None, spec: GameSpec, betting: str, level: str, stakes: str, places: int
) -> Title:
    """The stakes are such as "$0.25/$0.50 - $10 Cap - USD". A game with a button blind names only that."""
    currency = None
    if tournament is None and (found := _CODE(stakes) or _SYMBOL(stakes)):
        currency, places = CURRENCIES.get(found[0], found[0].strip()), 2
    if not (found := _PAIR(stakes) or _ONE(stakes)):
        raise Unreadable("the header has no stakes")
    *_, small, big = 0, *(to_chips(number, places) for number in found.groups())
    cap = to_chips(found[1], places) if (found := _CAP(stakes)) else 0
    return Title(venue, tournament, spec, betting, level, currency, places, small, big, cap)


def level_in(text: str) -> int | None:
    if not (found := _LEVEL(text)):
        return None
    values = [_ROMAN[letter] for letter in (found[2] or "").upper()]
    taken = sum(value for value, later in pairwise(values) if value < later)
    return int(found[1]) if found[1] else sum(values) - 2 * taken


def _read_time(found: re.Match[str] | None) -> tuple[datetime | None, str | None]:
    if found:
        year, month, day, hour, minute, second = map(int, found.groups("0")[:6])
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second), found[7]
    return None, None


@lru_cache(maxsize=1)  # a hand is asked for its time, and then for its zone
def time_in(text: str) -> tuple[datetime | None, str | None]:
    """With its zone. Of two, it is the first, unless only the second tells the moment.

    A second time in ET is the server's clock, from which the first was worked out.
    """
    local, zone = _read_time(found := _TIME(text))
    other, other_zone = _read_time(found and _TIME(text, found.end()))
    if other and other_zone:
        moment = to_utc(local, zone) if local and zone else None
        if moment and other_zone != "ET":
            return local, zone
        if moment != to_utc(other, other_zone) and moment != to_utc(other.replace(fold=1), other_zone):
            return other, other_zone
    return local, zone
