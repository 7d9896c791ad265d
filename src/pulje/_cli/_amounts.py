"""Amounts as people type them, such as 5,000, 1.2m, $12.50, 8bb and 5%, and lists of them."""

import re
from argparse import ArgumentParser
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from pulje._base.errors import OptionError, short_repr
from pulje._cli._console import Console

_SIGN = "[$€£¥₹₽₩₺₴₱]"
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+"
_AMOUNT = re.compile(
    rf"(?P<sign>{_SIGN})?(?P<number>(?:{_GROUPED}|\d+(?:_\d+)*)(?:\.\d*)?|\.\d+)"
    rf"(?:e(?P<exponent>[-+]?\d{{1,3}})|(?P<factor>[km]))?(?(sign)|(?P<unit>{_SIGN}|%|bb|kr\.?)?)",
    re.IGNORECASE | re.ASCII,
)
# As in 2,500,1,500 and Ida=125,500,Bo=900. Whoever writes four digits in a row marks no thousands.
_MAYBE_GROUPED = re.compile(r"(?!.*\d{4}).*(?:=\d{3}|(?<![\d.])\d{1,2}),\d{3}\b")
_SPACED_UNIT = re.compile(rf"(?<=\d) +(?=(?:bb|kr|{_SIGN})(?![\w=]))", re.IGNORECASE)
_EXPONENTS = {"k": "3", "m": "6"}


class Amount(NamedTuple):
    number: Decimal
    unit: str  # "bb", "%", a currency's sign, or ""


def read_amount(text: str, name: str, *, percent: bool = False) -> Amount:
    match = _AMOUNT.fullmatch(_SPACED_UNIT.sub("", text.strip()))
    if not match or (match["unit"] == "%" and not percent):
        raise OptionError(f"{name} must be an amount such as 5,000, 12.5, 5k or 8bb, got {short_repr(text)}")
    number, exponent = match["number"], match["exponent"] or _EXPONENTS.get((match["factor"] or "").lower())
    unit = (match["sign"] or match["unit"] or "").lower().rstrip(".")
    if not exponent and unit not in ("bb", "%") and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number):
        readings = f"write {number.replace('.', '')}, or {number}0"
        raise OptionError(f"in {name}, {short_repr(text)}, the point could mark thousands; {readings}")
    return Amount(Decimal(f"{number.replace(',', '')}e{exponent or 0}"), unit)


def common_unit(amounts: Iterable[Amount], name: str) -> str:
    """The unit of those that have one. A bare number takes it too."""
    units = sorted({amount.unit for amount in amounts} - {""})
    if len(units) > 1:
        raise OptionError(f"{name} mix {units[0]} and {units[1]}; give them all in one unit")
    return "".join(units)


def with_unit(figure: str, unit: str) -> str:
    return unit + figure if re.fullmatch(_SIGN, unit) else figure + unit


def list_items(words: list[str], console: Console, *, may_be_one: bool) -> list[str]:
    """Commas separate the items of a list that is one word. Among several words they mark thousands."""
    words = [_SPACED_UNIT.sub("", word) for word in words]
    parts = [part for word in words for part in ([word] if word.count("=") == 1 else word.split())]
    items = [item for part in parts for item in part.strip("[](), ").split(";") if item]
    if len(items) != 1:
        return items
    listed = items[0].split(",")
    amount = _AMOUNT.fullmatch(items[0])
    if amount and len(listed) > 1:
        groups = amount["number"].partition(".")[0].split(",")
        if any(group[0] == "0" for group in groups) or (may_be_one and len(groups[0]) < 3):
            return items
        if may_be_one:
            console.note(
                f"pulje: {short_repr(items[0])} is read as {len(listed)} amounts; for one, omit the commas"
            )
    elif any(re.match(r"0\d", item) for item in listed[1:]):
        raise OptionError(f"the commas of {short_repr(items[0])} do two jobs; put spaces between the amounts")
    if _MAYBE_GROUPED.match(items[0]):
        advice = "put spaces between the amounts"
        raise OptionError(f"the commas of {short_repr(items[0])} may mark thousands; {advice}")
    return listed


def read_stacks(words: list[str], console: Console) -> tuple[list[str], list[Amount]]:
    """The names and the amounts of `Ida=5000 3000`. A player without a name has ""."""
    players = [item.rpartition("=") for item in list_items(words, console, may_be_one=False)]
    stacks = [read_amount(text, f"stack {n}", percent=True) for n, (_, _, text) in enumerate(players, 1)]
    return [name.strip() for name, _, _ in players], stacks


def read_list(words: list[str] | None, noun: str, console: Console) -> list[Amount]:
    items = list_items(words or [], console, may_be_one=True)
    return [read_amount(text, f"{noun} {place}", percent=True) for place, text in enumerate(items, 1)]


def add_payouts(parser: ArgumentParser) -> None:
    meaning = "the prizes that are still to be won, from first place down; if repeated, they add up"
    parser.add_argument("--payouts", "--prizes", nargs="+", action="extend", metavar="PRIZE", help=meaning)


def read_payouts(words: list[str] | None, console: Console) -> list[Amount]:
    prizes = read_list(words, "prize", console)
    if [prize.number for prize in prizes] != sorted((prize.number for prize in prizes), reverse=True):
        console.note("pulje: a later place is paid more than an earlier one; --payouts starts at first place")
    return prizes
