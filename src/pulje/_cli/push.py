"""`pulje push`."""

from argparse import ArgumentParser, Namespace
from textwrap import fill

from pulje._base.errors import CountError, OptionError, safe
from pulje._base.plots import plot_grids
from pulje._cli import _amounts as amounts
from pulje._cli._console import Console
from pulje._play.positions import position_names
from pulje._play.rules import Rules
from pulje.solver._push_fold import PushFold, push_fold

EXAMPLES = """
pulje push 8bb 12bb 25bb --bb-ante 1bb --payouts 50 30 20 --plot chart.png
pulje push Ida=4,200 Bo=9k Eva=6,500 --blinds 200/400 --ante 50
"""
_BIG_BLIND = 1_000_000  # in the solver's chips, so that no amount is rounded by much
_MOST_BIG_BLINDS = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("stacks", nargs="*", metavar="STACK", help="or NAME=STACK, in the order of action: big blind last")
    add("--blinds", metavar="SMALL/BIG", help="in chips; without them, all amounts are in big blinds")
    add("--ante", default="0", metavar="AMOUNT", help="what each player antes, such as 25, 0.1bb or 10%%")
    add("--bb-ante", default="0", metavar="AMOUNT", help="what the big blind antes for the table")
    amounts.add_payouts(parser)
    add("--others", nargs="+", action="extend", metavar="STACK", help="the stacks at the other tables")
    add("--bounties", nargs="+", action="extend", metavar="PRIZE", help="one for each stack")
    add("--plot", metavar="FILE", help="draw the grids in a .png, .svg, .pdf or .jpg file")
    add("--seed", type=int, default=0, metavar="N", help="sample other deals")


def _print(result: PushFold, names: list[str], unit: str, console: Console) -> None:
    scale, rows = _BIG_BLIND if unit == "bb" else 1, [["", "Stack", "Value", "Exploitability"]]
    for seat in result.order:
        figures = f"{result.values[seat] / scale:,.2f}", f"{result.exploitability[seat] / scale:,.4f}"
        stack = f"{round(result.stacks[seat] / _BIG_BLIND, 2):,g}bb"
        rows.append([names[seat], stack, *(amounts.with_unit(figure, unit) for figure in figures)])
    console.table([*rows, []], "<>>>")
    for choice in result.choices:
        hands = str(result.range(*choice)).replace(",", ", ").replace("random", "any two cards") or "nothing"
        console.line(fill(f"{result._title(choice, names)}: {hands}", 100, subsequent_indent="    "))
    for title, choice in result._drawn(names).items():
        grid = result._grid(choice).text(colour=True) if console.colour else result.range(*choice).grid()
        console.line(f"\n{console.paint(title, 'bold')}\n{grid}")


def run(arguments: Namespace, console: Console) -> None:
    given, stacks = amounts.read_stacks(arguments.stacks, console)
    if not 2 <= (seats := len(stacks)) <= 9:
        raise CountError(f"push needs 2 to 9 stacks first, as in: {EXAMPLES.splitlines()[1]}")
    blinds = [amounts.read_amount(text, "a blind") for text in (arguments.blinds or "0.5/1").split("/")]
    if len(blinds) != 2 or not blinds[1].number or blinds[0].number > blinds[1].number:
        raise OptionError("--blinds must be the small and the big, as in 200/400")

    amounts.common_unit([one for one in stacks + blinds if one.unit != "bb"], "the stacks and blinds")

    def chips(amount: amounts.Amount, name: str, most: int) -> int:
        """A bare number above `most` is surely not in big blinds."""
        if not (arguments.blinds or amount.unit in ("bb", "%")) and (amount.unit or amount.number > most):
            raise OptionError(f"{name} in chips needs --blinds, such as 200/400; or write it as in 8bb")
        big_blinds = amount.number / {"bb": 1, "%": 100}.get(amount.unit, blinds[1].number)
        if big_blinds > _MOST_BIG_BLINDS:
            raise OptionError(f"{name} has {_MOST_BIG_BLINDS:,} big blinds at most")
        return round(big_blinds * _BIG_BLIND)

    def stack_chips(stack: amounts.Amount) -> int:
        if stack.unit == "%" or not (count := chips(stack, "a stack", 200)):
            raise OptionError(f"a stack is some chips or big blinds, not {stack.number}{stack.unit}")
        return count

    small_blind = round(_BIG_BLIND * blinds[0].number / blinds[1].number)
    ante = chips(amounts.read_amount(arguments.ante, "--ante", percent=True), "an ante", 1)
    bb_ante = chips(amounts.read_amount(arguments.bb_ante, "--bb-ante", percent=True), "an ante", 2)
    payouts = amounts.read_payouts(arguments.payouts, console)
    bounties = amounts.read_list(arguments.bounties, "bounty", console)
    unit = amounts.common_unit(payouts + bounties, "the prizes and bounties") if payouts else "bb"
    if payouts and unit == "bb":
        raise OptionError("prizes are not in big blinds; give the stacks before --payouts")
    cut = max(seats - 2, 1)  # where seat 0 is in the order of action
    given, stacks = given[cut:] + given[:cut], stacks[cut:] + stacks[:cut]
    names = [safe(name) or place for name, place in zip(given, position_names(seats), strict=True)]
    if len({*names}) < seats:
        raise OptionError(f"two players are called {max(names, key=names.count)}; give each their own name")
    result = push_fold(
        Rules(blinds=(small_blind, _BIG_BLIND), ante=ante, big_blind_ante=bb_ante),
        map(stack_chips, stacks),
        payouts=[prize.number for prize in payouts] or None,
        others=map(stack_chips, amounts.read_list(arguments.others, "stack", console)),
        bounties=[bounty.number for bounty in bounties[cut:] + bounties[:cut]] or None,
        seed=arguments.seed,
        progress=console.progress,
    )
    for seat in result.order if arguments.json else ():
        figures = {"value": result.values[seat], "exploitability": result.exploitability[seat]}
        figures = {key: figure / (_BIG_BLIND if unit == "bb" else 1) for key, figure in figures.items()}
        own = [all_in for other, all_in in result.choices if other == seat]
        ranges = [{"all_in": [names[n] for n in ins], "range": str(result.range(seat, ins))} for ins in own]
        console.json({"player": names[seat], **figures, "ranges": ranges})
    if not arguments.json:
        _print(result, names, unit, console)
    if not result.choices:
        console.note("pulje: nobody has a choice to make")
    elif arguments.plot is not None:
        grids = {title: result._grid(choice).rows for title, choice in result._drawn(names).items()}
        plot_grids(arguments.plot, "Red shoves, green calls and blue folds.", grids)
