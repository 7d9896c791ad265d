"""`pulje stats`."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from difflib import get_close_matches
from functools import partial
from tempfile import TemporaryFile
from unicodedata import normalize

from pulje._base.errors import OptionError, safe, short_repr
from pulje._base.plots import check_plot, plot_winnings
from pulje._base.terminal import column_widths, table_lines
from pulje._cli._batches import HandFiles, add_hand_files
from pulje._cli._console import Console, counted
from pulje.history._stats.batches import CHIPS, POSITIONS, TOURNAMENT_CHIPS, Array, Deduplicator, RowBatch
from pulje.history._stats.totals import GroupTotals, ResultLog, SeatSums, Sums

EXAMPLES = """
pulje stats HandHistory/
pulje stats HandHistory/ --player Hero --plot winnings.png
pulje stats hands.phhs --json
"""
_NAMES_TO_SUGGEST = 10_000
_LONGEST_NAME = 32
_HEADINGS = {
    "hands": "Hands",
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3-bet",
    "wtsd": "WTSD",
    "wsd": "W$SD",
    "net": "Won",
    "bb_per_100": "bb/100",
    "ev": "Adjusted",
    "ev_bb_per_100": "Adj/100",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_hand_files(parser)
    parser.add_argument("--player", metavar="NAME", help="only this player, by position")
    parser.add_argument(
        "--plot", metavar="FILE", help="draw the winnings of that player, or of the one with most hands"
    )


def _normalized(name: str) -> str:
    return normalize("NFKC", name).casefold().strip()


class _PlayerTotals:
    """The totals of every player, or of those whose name is much like `player`."""

    def __init__(self, player: str | None, results: ResultLog | None) -> None:
        self.deduplicator, self.totals = Deduplicator(), GroupTotals()
        self.results, self._player = results, player
        self.by_position: dict[str, GroupTotals] = defaultdict(GroupTotals)
        self._others: set[str] = set()

    def add(self, batch: RowBatch) -> None:
        wanted = None
        if self._player is not None:
            names, loose = set(batch.players), _normalized(self._player)
            alike = {name for name in names if _normalized(name) == loose}
            wanted = [name in alike for name in batch.players]
            if len(self._others) < _NAMES_TO_SUGGEST:
                self._others |= names
        rows = SeatSums.of(batch, self.deduplicator.admit(batch), wanted)
        numbers = self.totals.add(rows.currencies, rows.players, rows.sums)
        if self.results:
            self.results.add(numbers, rows)
        for name in () if wanted is None else set(rows.players):
            own = [row for row, player in enumerate(rows.players) if player == name]
            currencies, positions = [rows.currencies[i] for i in own], [rows.positions[i] for i in own]
            self.by_position[name].add(currencies, positions, rows.sums[own])

    def player(self, given: str) -> str:
        """As the hands spell the name."""
        alike = sorted(self.by_position)
        if given in alike or len(alike) == 1:
            return given if given in alike else alike[0]
        near = alike or get_close_matches(given, sorted(self._others))
        hint = (
            f"did you mean {' or '.join(map(short_repr, near))}?"
            if near
            else "without --player, all are listed"
        )
        raise OptionError(f"no hand has a player {short_repr(given)}; {hint}")

    def numbers_of(self, player: str) -> dict[str, int]:
        """By currency, with that of most hands first."""
        numbers = {currency: each[player] for currency, each in self.totals.numbers.items() if player in each}
        return dict(sorted(numbers.items(), key=lambda pair: -self.totals.sums(pair[1]).hands))


def _name(console: Console, name: str) -> str:
    name = safe(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}...")
    return name if console.can_show(name) else name.encode("ascii", "backslashreplace").decode()


def _cells(console: Console, sums: Sums, decimals: int) -> list[str]:
    figures, cells = sums.figures(), []
    for name in _HEADINGS:
        figure = figures[name]
        if figure is None:
            cells.append("-")
        elif name == "hands":
            cells.append(f"{figure:,}")
        elif name in ("net", "ev", "bb_per_100", "ev_bb_per_100"):
            places = decimals if name in ("net", "ev") else 1
            signed = console.paint(f"{figure:+,.{places}f}", "green" if figure > 0 else "red")
            cells.append(signed if round(figure, places) else f"{0:.{places}f}")
        else:
            cells.append(f"{100 * figure:.1f}")
    return cells


def _print_table(
    console: Console, title: str, heading: str, currency: str, rows: Callable[[], Iterable[tuple[str, Sums]]]
) -> None:
    """It goes through the rows again for each pass, as there may be too many to keep."""
    whole = currency in (CHIPS, TOURNAMENT_CHIPS) and all(round(sums.net, 6) % 1 == 0 for _, sums in rows())

    def table() -> Iterator[list[str]]:
        yield [heading, *_HEADINGS.values()]
        for name, sums in rows():
            yield [_name(console, name), *_cells(console, sums, 0 if whole else 2)]

    console.line(console.paint(safe(title), "bold"))
    for line in table_lines(table(), "<" + ">" * len(_HEADINGS), column_widths(table())):
        console.line(line)
    console.line()


def _print_players(console: Console, totals: GroupTotals, as_json: bool) -> None:
    for currency in totals.currencies():
        if as_json:
            for player, sums in totals.ranked(currency):
                console.json({"player": player, "position": None, "currency": currency, **sums.figures()})
        else:
            _print_table(console, f"In {currency}", "Player", currency, partial(totals.ranked, currency))


def _print_positions(console: Console, players: _PlayerTotals, player: str, as_json: bool) -> None:
    for currency, number in players.numbers_of(player).items():
        found, total = dict(players.by_position[player].ranked(currency)), players.totals.sums(number)
        rows: list[tuple[str, Sums]] = [(each, found[each]) for each in POSITIONS if each in found]
        if as_json:
            for position, sums in [(None, total), *rows]:
                console.json({"player": player, "position": position, "currency": currency, **sums.figures()})
        else:
            rows = [*((position or "Stud", sums) for position, sums in rows), ("All", total)]
            _print_table(console, f"{player}, in {currency}", "Position", currency, rows.copy)


def _summary(deduplicator: Deduplicator, files: HandFiles) -> str:
    parts = [counted(deduplicator.hands, "hand")]
    if deduplicator.duplicates:
        parts.append(f"passed over {counted(deduplicator.duplicates, 'duplicate')}")
    if deduplicator.left_out:
        parts.append(f"{deduplicator.left_out_text()}, which pulje replay explains")
    return "; ".join(parts + files.notes())


def _read(files: HandFiles, console: Console, players: _PlayerTotals) -> str:
    """Gives the summary."""
    with closing(files.map(RowBatch)) as batches:
        for batch in batches:
            for verdict in batch.bad_files:
                console.error(f"{verdict.file}: {verdict.reason}")
            players.add(batch)
    if players.deduplicator.left_out["unreadable"] and players.deduplicator.hands:
        console.error(
            f"{players.deduplicator.left_out_text()}; the first is {players.deduplicator.first_left_out}"
        )
    return _summary(players.deduplicator, files)


def run(arguments: Namespace, console: Console) -> int:
    files = HandFiles(arguments, console, "pulje stats HandHistory/")
    with ExitStack() as stack:
        results = None
        if arguments.plot is not None:
            check_plot(arguments.plot)
            results = ResultLog(stack.enter_context(TemporaryFile()))
        players = _PlayerTotals(arguments.player, results)
        summary = _read(files, console, players)
        if not players.deduplicator.hands:
            first = players.deduplicator.first_left_out
            raise OptionError(
                f"there is nothing to count: {summary}" + (f"; the first is {first}" if first else "")
            )
        player = None if arguments.player is None else players.player(arguments.player)
        if results:  # first, since `head` may end the printing
            drawn = players.totals.busiest() if player is None else player
            graphs: dict[str, Array] = {each: results.of(n) for each, n in players.numbers_of(drawn).items()}
            plot_winnings(arguments.plot, safe(drawn[:60]), graphs)
            summary += f"; the graph is of {short_repr(drawn)}, who has the most hands" * (player is None)
    if player is None:
        _print_players(console, players.totals, arguments.json)
    else:
        _print_positions(console, players, player, arguments.json)
    (console.note if arguments.json else console.line)(summary)
    return console.status
