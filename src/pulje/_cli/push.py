"""`pulje push`."""

from argparse import ArgumentParser, Namespace
from decimal import Decimal
from textwrap import fill

from pulje._base.errors import CountError, OptionError, safe, short_repr
from pulje._base.plots import check_plot, plot_grids
from pulje._cli._amounts import (
    Amount,
    add_payouts,
    common_unit,
    plain,
    read_amount,
    read_list,
    read_payouts,
    read_stacks,
    with_unit,
)
from pulje._cli._console import FINE, Console
from pulje._play.positions import position_names
from pulje._play.rules import Rules
from pulje.solver._push_fold import Choice, PushFold, push_fold
from pulje.solver._push_game import MAX_SEATS

EXAMPLES = """
pulje push 10bb 10bb
pulje push 8bb 12bb 25bb --bb-ante 1bb --payouts 50 30 20 --plot chart.png
pulje push Ida=4,200 Bo=9k Eva=6,500 --blinds 200/400 --ante 50 --player Eva
"""
_BIG_BLIND = 1_000_000  # in the solver's chips, so that no amount is rounded by much


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "stacks", nargs="*", metavar="STACK", help="or NAME=STACK; in the order of action, the big blind last"
    )
    add("--blinds", metavar="SMALL/BIG", help="in chips; without them, all amounts are in big blinds")
    add("--ante", default="0", metavar="AMOUNT", help="what each player antes, such as 25, 0.1bb or 10%%")
    add("--bb-ante", default="0", metavar="AMOUNT", help="what the big blind antes for the table")
    add_payouts(parser)
    add("--others", nargs="+", action="extend", metavar="STACK", help="the stacks at the other tables")
    add("--bounties", nargs="+", action="extend", metavar="PRIZE", help="one for each stack, or one for all")
    add("--player", metavar="NAME", help="show every range of this name or position, with its grid")
    add("--plot", metavar="FILE", help="draw the grids in a .png, .svg, .pdf or .jpg file")
    add("--seed", type=int, default=0, metavar="N", help="sample other deals")
    add("--threads", type=int, metavar="N", help="use this many threads at most")


class _Stakes:
    """Turns the amounts of the command line into the solver's chips."""

    def __init__(self, blinds: str | None) -> None:
        self.small, self.big, self.in_chips = Decimal("0.5"), Decimal(1), blinds is not None
        if blinds is not None:
            pair = [read_amount(text, "a blind") for text in blinds.split("/")]
            if len(pair) != 2 or not pair[1].number or pair[0].number > pair[1].number:
                raise OptionError(
                    f"--blinds is the small and the big, as in 200/400; got {short_repr(blinds)}"
                )
            self.small, self.big = pair[0].number, pair[1].number

    def chips(self, amount: Amount, name: str, most_bare: int) -> int:
        """Without blinds, a bare number above `most_bare` is surely in chips."""
        given = short_repr(with_unit(plain(float(amount.number)), amount.unit))
        in_big_blinds = amount.number / {"bb": 1, "%": 100}.get(amount.unit, self.big)
        if (
            not self.in_chips
            and amount.unit not in ("bb", "%")
            and (amount.unit or amount.number > most_bare)
        ):
            raise OptionError(f"{name} of {given} needs --blinds, such as 200/400, or else the unit bb")
        if in_big_blinds > _BIG_BLIND:
            raise OptionError(f"{name} is at most {_BIG_BLIND:,}bb, got {given}")
        return round(in_big_blinds * _BIG_BLIND)

    def stack(self, amount: Amount) -> int:
        if amount.unit == "%" or not (chips := self.chips(amount, "a stack", 200)):
            raise OptionError("a stack must be above 0, in chips or in big blinds")
        return chips

    def rules(self, ante: str, bb_ante: str) -> Rules:
        return Rules(
            blinds=(round(self.small / self.big * _BIG_BLIND), _BIG_BLIND),
            ante=self.chips(read_amount(ante, "--ante", percent=True), "--ante", 1),
            big_blind_ante=self.chips(read_amount(bb_ante, "--bb-ante", percent=True), "--bb-ante", 2),
        )


def _seat_called(name: str, names: list[str], positions: list[str]) -> int:
    for known in (names, positions):
        if seats := [seat for seat, other in enumerate(known) if other.casefold() == name.casefold()]:
            return seats[0]
    raise OptionError(f"nobody is called {short_repr(name)}; choose from {', '.join(names)}")


def _print_json(
    result: PushFold, names: list[str], choices: list[Choice], unit: int, console: Console
) -> None:
    positions = position_names(len(names))
    for seat in result.order:
        ranges = [
            {
                "all_in": [names[other] for other in choice[1]],
                "range": str(result.range(*choice)),
                "share": result._share(choice),
                "gain": {hand: gain / unit for hand, gain in result.gain(*choice).items()},
            }
            for choice in choices
            if choice[0] == seat
        ]
        player = {
            "player": names[seat],
            "position": positions[seat],
            "stack": result.stacks[seat] / _BIG_BLIND,
        }
        figures = {"value": result.values, "stderr": result.stderr, "exploitability": result.exploitability}
        console.json(
            player | {key: by_seat[seat] / unit for key, by_seat in figures.items()} | {"ranges": ranges}
        )


def _print_table(result: PushFold, names: list[str], currency: str | None, console: Console) -> None:
    """Without a `currency`, even an empty one, the values are chips."""

    def written(value: float, decimals: int) -> str:
        if currency is None:
            return f"{value / _BIG_BLIND:,.{decimals}f}bb"
        return with_unit(f"{value:,.{decimals + 2 * (sum(result.values) < 10)}f}", currency)

    rows = [["", "", "Stack", "Value", "Exploitability"]]
    for seat in result.order:
        position, stack = position_names(len(names))[seat], plain(round(result.stacks[seat] / _BIG_BLIND, 2))
        figures = written(result.values[seat], 2), written(result.exploitability[seat], 4)
        rows.append([position, names[seat] * (names[seat] != position), f"{stack}bb", *figures])
    console.table(rows, "<<>>>")


def _print_ranges(
    result: PushFold, names: list[str], choices: list[Choice], drawn: list[Choice], console: Console
) -> None:
    for seat in result.order:
        own = [choice for choice in choices if choice[0] == seat]
        for choice in own:
            hands = result.range(*choice)
            listed = "any two cards" if str(hands) == "random" else str(hands).replace(",", ", ") or "nothing"
            line = f"{result._title(choice, names)}: {listed}"
            console.line(
                "\n" * (choice == own[0]) + fill(line, 100, subsequent_indent="    ", break_on_hyphens=False)
            )
    for choice in drawn:
        console.line(f"\n{console.paint(result._title(choice, names), 'bold')}")
        grid = result._grid(choice) if console.colour else result.range(*choice)._grid()
        console.line(grid.text(console.colour).removesuffix("" if choice == drawn[-1] else f"\n{grid.note}"))


def run(arguments: Namespace, console: Console) -> int:
    given, amounts = read_stacks(arguments.stacks, console)
    seats, stakes = len(amounts), _Stakes(arguments.blinds)
    if not 2 <= seats <= MAX_SEATS:
        raise CountError(f"push needs 2 to {MAX_SEATS} stacks first, as in: {EXAMPLES.splitlines()[1]}")
    # By seat, where each player is in the order of action.
    places = [1, 0] if seats == 2 else [(seat - 2) % seats for seat in range(seats)]
    positions = position_names(seats)
    names = [safe(given[place]) or position for place, position in zip(places, positions, strict=True)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise OptionError(f"two players are called {short_repr(twice[0])}")
    player = None if arguments.player is None else _seat_called(arguments.player, names, positions)
    payouts, bounties = (
        read_payouts(arguments.payouts, console),
        read_list(arguments.bounties, "bounty", console),
    )
    currency = common_unit(payouts + bounties, "the prizes and bounties")
    prizes = [float(bounty.number) for bounty in bounties] * (seats if len(bounties) == 1 else 1)
    if len(prizes) not in (0, seats):
        raise CountError(
            f"--bounties needs one for all, or one for each of the {seats} stacks; got {len(prizes)}"
        )
    if arguments.plot is not None:
        check_plot(arguments.plot)
    result = push_fold(
        stakes.rules(arguments.ante, arguments.bb_ante),
        [stakes.stack(amounts[place]) for place in places],
        payouts=[prize.number for prize in payouts] or None,
        others=[stakes.stack(amount) for amount in read_list(arguments.others, "other stack", console)],
        bounties=[prizes[place] for place in places] if prizes else None,
        seed=arguments.seed,
        threads=arguments.threads,
        progress=console.progress,
    )
    choices = [choice for choice in result.choices if player in (None, choice[0])]
    main = result._main_choices()
    listed = [choice for choice in choices if len(choice[1]) < 2 or choice in main]
    drawn = main if player is None else listed
    if arguments.json:
        _print_json(result, names, choices, 1 if payouts else _BIG_BLIND, console)
    else:
        _print_table(result, names, currency if payouts else None, console)
        _print_ranges(result, names, listed if player is None else choices, drawn, console)
    if not choices:
        console.note(
            f"pulje: {'nobody has a' if player is None else names[player] + ' has no'} choice to make"
        )
    elif arguments.plot is not None:
        grids = {result._title(choice, names): result._grid(choice).rows for choice in drawn}
        plot_grids(arguments.plot, "Red shoves, green calls and blue folds.", grids)
    return FINE
