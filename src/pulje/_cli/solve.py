"""`pulje solve`. Its chips are hundredths of the amounts given, so that a small pot keeps its bet sizes."""

import re
from argparse import ArgumentParser, Namespace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from pulje._base.errors import CountError, OptionError, short_repr
from pulje._base.files import check_destination
from pulje._base.limits import MAX_CHIPS
from pulje._cards.card import CARDS_OF, NAMES
from pulje._cli._amounts import Amount, common_unit, read_amount, read_list, with_unit
from pulje._cli._console import Console
from pulje._orders.made import Made
from pulje._ranking.batch import made_many
from pulje.solver import COMBOS, Node, Solution, load
from pulje.solver._solve import read_spot, train, untrained

EXAMPLES = """
pulje solve "22+,A2s+,KT+" "55+,A8+,QJs" --board Kd8s4h2c --pot 5.5bb --stack 97.5bb --bets 33% 75%
pulje solve 30% 20% --board QsJh2h --pot 10 --stack 25 --bets 50% --save flop.solution
pulje solve --load flop.solution --line "check, bet 5, call, 9d" --plot turn.png
"""
_SPOT = ("board", "pot", "stack", "bets", "raises", "all_in", "max_raises", "target")
_LARGEST_FRACTION = 10  # a larger bare size is likelier to be a percentage or chips


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="*", metavar="RANGE", help="out of position, and then in position")
    add("--board", metavar="CARDS", help="3, 4 or 5 cards")
    add("--pot", metavar="AMOUNT", help="such as 100, 5.5 or 5.5bb")
    add("--stack", metavar="AMOUNT", help="the effective stack behind")
    add("--bets", nargs="+", action="extend", metavar="SIZE", help="of the pot; by default 50%% 100%%")
    add("--raises", nargs="+", action="extend", metavar="SIZE", help="of the called pot; by default 100%%")
    add("--all-in", action="store_true", default=None, help="add that size everywhere")
    add("--max-raises", type=int, metavar="N", help="on each street, after the bet")
    add("--target", metavar="PERCENT", help="the exploitability to stop at; by default 0.3%% of the pot")
    add("--save", metavar="FILE", help="save the whole solution")
    add("--load", metavar="FILE", help="show a saved solution")
    add("--line", default="", metavar="STEPS", help='the node to show, such as "check, bet 50, call, 9d"')
    add("--plot", metavar="FILE", help="draw the grid in a .png, .svg, .pdf or .jpg file")


def _hundredths(amount: Amount, name: str) -> int:
    if not Decimal("0.01") <= amount.number <= MAX_CHIPS // 100:
        raise OptionError(f"{name} must be 0.01 to {MAX_CHIPS // 100:,}, got {amount.number}")
    if 100 * amount.number != int(100 * amount.number):
        raise OptionError(f"{name} may have two decimals at most, got {amount.number}")
    return int(100 * amount.number)


def _size(amount: Amount, name: str) -> Fraction:
    number, unit = amount
    if unit != "%" and (unit or number > _LARGEST_FRACTION):
        given = short_repr(with_unit(str(number), unit))
        raise OptionError(f"{name} are shares of the pot, such as 75% or 0.75, got {given}")
    return Fraction(number) / (100 if unit else 1)


def _untrained(arguments: Namespace, options: dict[str, Any], console: Console) -> Solution:
    if len(arguments.players) != 2 or None in (arguments.board, arguments.pot, arguments.stack):
        raise CountError("solve needs two ranges, each as one word, --board, --pot and --stack; or --load")
    amounts = {name: read_amount(options[name], f"--{name}") for name in ("pot", "stack")}
    options |= {name: _hundredths(amount, f"--{name}") for name, amount in amounts.items()}
    for name in filter(options.get, ("bets", "raises")):
        options[name] = [_size(size, f"--{name}") for size in read_list(options[name], "size", console)]
    if arguments.target is not None:
        percent, unit = read_amount(arguments.target, "--target", percent=True)
        if unit != "%":
            raise OptionError(f"--target is a percentage, such as 0.3%, got {short_repr(arguments.target)}")
        options["target"] = float(percent / 100)
    solution = untrained(read_spot(players=arguments.players, **options))
    solution._unit = common_unit(amounts.values(), "--pot and --stack")
    return solution


class NodeReport:
    """The node that a line leads to, with its amounts as the user gave them."""

    def __init__(self, solution: Solution, line: str) -> None:
        self.solution, self.scale = solution, 1 if solution._unit is None else 100
        self.node, self.unit = solution.node(), solution._unit or ""
        for step in filter(None, map(str.strip, re.split(r";|,(?!\d{3})", line))):
            self.node = self.node.child(step if self.node.player is None else self._action(self.node, step))
        if self.node.player is None:
            cause = "the hand is over" if self.node.done else "a card comes"
            raise OptionError(f"after that line {cause}; --line must end where a player acts")

    def shown(self, step: str) -> str:
        word, _, chips = step.partition(" ")
        return f"{word} {with_unit(str(Decimal(chips) / self.scale), self.unit)}" if chips else word

    def _action(self, node: Node, step: str) -> str:
        """A bet or a raise needs no amount if there is only one."""
        word, _, amount = step.lower().replace(" to ", " ").partition(" ")
        numbers = [read_amount(amount, short_repr(step)).number * self.scale] if amount else []
        wanted = [word, *(f"{number.normalize():f}" for number in numbers)]
        found = [action for action in node.actions if action.split()[: len(wanted)] == wanted]
        if len(found) != 1:
            place, known = (", ".join(map(self.shown, steps)) for steps in (node.path, node.actions))
            fault = f"{short_repr(step)} is not in the tree after {place or 'the start'}"
            raise OptionError(f"{fault}; choose from {known}")
        return found[0]

    def by_made_hand(self) -> dict[Made, list[float]]:
        """Its share of the range, and then the share of it that takes each action."""
        weights, strategy = self.node.reach[self.node._actor], self.node.strategy
        held = np.flatnonzero(weights)
        kinds, rows = made_many(COMBOS[held], self.node.board), {}
        for kind in np.unique(kinds)[::-1].tolist():
            hands = held[kinds == kind]
            total = weights[hands].sum()
            if total >= 5e-4 * weights.sum():  # it would print as 0.0%
                rows[Made(kind)] = [total / weights.sum(), *strategy[:, hands] @ weights[hands] / total]
        return rows

    def show(self, console: Console, as_json: bool, plot: str | None) -> None:
        node, solution, names = self.node, self.solution, [*map(self.shown, self.node.actions)]
        grid, made, title = node._grid(names), self.by_made_hand(), node._title(self.shown)
        frequencies = dict(zip(names, node.frequencies.values(), strict=True))
        ev = [value / self.scale for value in solution.ev]
        if as_json:
            reach, strategy = node.reach[node._actor].tolist(), node.strategy.T.tolist()
            held = {i: NAMES[high] + NAMES[low] for i, (high, low) in enumerate(CARDS_OF) if reach[i]}
            console.json({
                "ev": ev, "exploitability": solution.exploitability, "iterations": solution.iterations,
                "converged": solution.converged, "line": [*map(self.shown, node.path)],
                "board": [*map(str, node.board)], "pot": node.pot / self.scale, "player": node.player,
                "frequencies": frequencies, "reach": {name: reach[i] for i, name in held.items()},
                "strategy": {name: strategy[i] for i, name in held.items()},
                "made": {kind.name.lower(): row for kind, row in made.items()},
            })  # fmt: skip
        else:
            first, second = (with_unit(f"{value:,.2f}", self.unit) for value in ev)
            accuracy = f"{solution.exploitability:.2%} of the pot after {solution.iterations:,} iterations"
            console.line(f"EV {first} for OOP and {second} for IP. Exploitability {accuracy}.")
            console.line(f"\n{console.paint(title, 'bold')}")
            console.table([[f"  {name}", f"{share:.1%}"] for name, share in frequencies.items()], "<>")
            console.line(f"\n{grid.text(console.colour)}\n")
            rows = [[kind.describe(), *(f"{share:.1%}" for share in row)] for kind, row in made.items()]
            console.table([["Made hand", "Range", *names], *rows], "<" + ">" * (1 + len(names)))
        if plot is not None:
            console.flush()
            grid.plot(plot, title)


def run(arguments: Namespace, console: Console) -> None:
    if arguments.save is not None:
        check_destination(arguments.save)
    options = {name: value for name in _SPOT if (value := getattr(arguments, name)) is not None}
    if arguments.load is not None and (arguments.players or options):
        raise OptionError("--load shows a saved spot, so it takes no ranges, cards, amounts or sizes")
    solution = _untrained(arguments, options, console) if arguments.load is None else load(arguments.load)
    report = NodeReport(solution, arguments.line)  # first, so that a wrong line does not cost a whole solve
    if arguments.load is None:
        with console.progress as progress:
            train(solution, progress)
    if arguments.save is not None:
        solution.save(arguments.save)
    if not solution.converged:
        console.note("pulje: the solve stopped short of its target")
    report.show(console, arguments.json, arguments.plot)
