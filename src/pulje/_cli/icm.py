"""`pulje icm`."""

import re
from argparse import ArgumentParser, Namespace
from decimal import Decimal

from pulje._base.errors import CountError, OptionError, safe, short_repr
from pulje._cli._console import FINE, Console
from pulje._icm.icm import icm, read_amount

EXAMPLES = """
pulje icm 5000 3000 2000 --payouts 50 30 20
pulje icm 5000,3000,2000 --payouts 65,35 --json
pulje icm Ida=1.2m Bo=450k Eva=85,000 --payouts 1,500 900
"""
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+"
_AMOUNT = re.compile(
    rf"[$€£]?(?P<number>(?:{_GROUPED}|\d+(?:_\d+)*)(?:\.\d*)?|\.\d+)"
    r"(?:e(?P<exponent>[-+]?\d{1,3})|(?P<unit>[km]))?[$€£%]?",
    re.IGNORECASE | re.ASCII,
)
# As in 2,500,1,500 and Ida=125,500,Bo=900. Whoever writes four digits in a row marks no thousands.
_MAYBE_GROUPED = re.compile(r"(?!.*\d{4}).*(?:=\d{3}|(?<![\d.])\d{1,2}),\d{3}\b")
_EXPONENTS = {"k": "3", "m": "6"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("stacks", nargs="*", metavar="STACK", help="each player's chips, or NAME=CHIPS")
    parser.add_argument(
        "--payouts",
        "--prizes",
        nargs="+",
        action="extend",
        metavar="PRIZE",
        help="the prizes that are still to be won, from first place down; if repeated, they add up",
    )


def _items(words: list[str], console: Console, *, may_be_one: bool) -> list[str]:
    """Commas separate the items of a list that is one word. Among several words they mark thousands."""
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
                f"pulje: {short_repr(items[0])} is read as {len(listed)} prizes; for one, omit the commas"
            )
    elif any(re.match(r"0\d", item) for item in listed[1:]):
        raise OptionError(f"the commas of {short_repr(items[0])} do two jobs; put spaces between the amounts")
    if _MAYBE_GROUPED.match(items[0]):
        advice = "put spaces between the amounts"
        raise OptionError(f"the commas of {short_repr(items[0])} may mark thousands; {advice}")
    return listed


def _amount(text: str, name: str) -> float:
    match = _AMOUNT.fullmatch(text.strip())
    if not match:
        raise OptionError(f"{name} must be an amount such as 5000, 5,000, 12.5 or 5k, got {short_repr(text)}")
    number, exponent = match["number"], match["exponent"] or _EXPONENTS.get((match["unit"] or "").lower())
    if not exponent and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number):
        readings = f"write {number.replace('.', '')}, or {number}0"
        raise OptionError(f"in {name}, {short_repr(text)}, the point could mark thousands; {readings}")
    return read_amount(float(Decimal(f"{number.replace(',', '')}e{exponent or 0}")), name)


def _plain(amount: float) -> str:
    return f"{amount:,.0f}" if amount.is_integer() else f"{amount:,}"


def run(arguments: Namespace, console: Console) -> int:
    if not arguments.stacks or not arguments.payouts:
        raise CountError(f"icm needs the stacks and then the prizes, as in: {EXAMPLES.splitlines()[1]}")
    players = [item.rpartition("=") for item in _items(arguments.stacks, console, may_be_one=False)]
    names = [name.strip() or f"Player {number}" for number, (name, _, _) in enumerate(players, 1)]
    stacks = [_amount(text, f"stack {number}") for number, (_, _, text) in enumerate(players, 1)]
    prizes = _items(arguments.payouts, console, may_be_one=True)
    payouts = [_amount(text, f"prize {place}") for place, text in enumerate(prizes, 1)]
    equities = icm(stacks, payouts)
    if payouts != sorted(payouts, reverse=True):
        console.note("pulje: a later place is paid more than an earlier one; --payouts starts at first place")
    if arguments.json:
        console.json({"players": names, "stacks": stacks, "payouts": payouts, "equity": equities})
        return FINE
    chips, pool = sum(stacks), sum(payouts)
    decimals = 2 if pool >= 100 else 4
    figures = [("Stack", "Chips", "Equity", "Prizes")] + [
        (_plain(stack), f"{stack / chips:.2%}", f"{equity:,.{decimals}f}", f"{equity / (pool or 1):.2%}")
        for stack, equity in zip(stacks, equities, strict=True)
    ]
    console.table([[safe(name), *cells] for name, cells in zip(["", *names], figures, strict=True)], "<>>>>")
    return FINE
