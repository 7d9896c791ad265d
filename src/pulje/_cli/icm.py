"""`pulje icm`."""

from argparse import ArgumentParser, Namespace

from pulje._base.errors import CountError, OptionError, safe
from pulje._cli._amounts import add_payouts, common_unit, read_payouts, read_stacks, with_unit
from pulje._cli._console import Console
from pulje._icm.icm import icm, read_amount

EXAMPLES = """
pulje icm 5000 3000 2000 --payouts 50 30 20
pulje icm 25bb,15bb,10bb --payouts 65,35 --json
pulje icm Ida=1.2m Bo=450k Eva=85,000 --payouts €1,500 €900
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("stacks", nargs="*", metavar="STACK", help="each player's chips, or NAME=CHIPS")
    add_payouts(parser)


def run(arguments: Namespace, console: Console) -> None:
    if not arguments.stacks or not arguments.payouts:
        raise CountError(f"icm needs the stacks and then the prizes, as in: {EXAMPLES.splitlines()[1]}")
    names, amounts = read_stacks(arguments.stacks, console)
    names = [name or f"Player {number}" for number, name in enumerate(names, 1)]
    prizes = read_payouts(arguments.payouts, console)
    unit, currency = common_unit(amounts, "the stacks"), common_unit(prizes, "the prizes")
    if unit == "bb" and any(amount.number and not amount.unit for amount in amounts):
        raise OptionError("the stacks mix big blinds and chips; give them all in one unit")
    stacks = [read_amount(amount.number, f"stack {number}") for number, amount in enumerate(amounts, 1)]
    payouts = [read_amount(prize.number, f"prize {place}") for place, prize in enumerate(prizes, 1)]
    equities = icm(stacks, payouts)
    if arguments.json:
        console.json({"players": names, "stacks": stacks, "payouts": payouts, "equity": equities})
        return
    chips, pool = sum(stacks), sum(payouts)
    decimals = 2 if pool >= 100 else 4
    rows = [["", "Stack", "Chips", "Equity", "Prizes"]]
    for name, stack, equity in zip(names, stacks, equities, strict=True):
        held = with_unit(f"{stack:,.0f}" if stack.is_integer() else f"{stack:,}", unit)
        worth = with_unit(f"{equity:,.{decimals}f}", currency)
        rows.append([safe(name), held, f"{stack / chips:.2%}", worth, f"{equity / (pool or 1):.2%}"])
    console.table(rows, "<>>>>")
