"""`pulje stats`."""

from argparse import ArgumentParser, Namespace
from operator import itemgetter
from typing import Any

import numpy as np

from pulje._base.errors import OptionError, safe, short_repr, shortened
from pulje._base.plots import plot_winnings
from pulje._cli._console import Console, counted
from pulje._cli._selection import KEYS, RowSource, add_selection, identity
from pulje.history._stats.batches import CHIPS, POSITIONS, TOURNAMENT_CHIPS
from pulje.history._stats.totals import RATIOS, Figures, GroupKey, figures

EXAMPLES = """
pulje stats HandHistory/ --hero --plot winnings.png
pulje stats hands.duckdb --player Ida --game plo --since 2024-03 --by stakes
"""
_COLUMNS = {"position": "position", "stakes": "big_blind", "game": None, "site": "venue", "month": "month"}
# The parts of a group's key: those of KEYS, and then any value of --by.
_GAME, _BY, _TABLE = slice(1, len(KEYS)), slice(len(KEYS), None), slice(1, None)
_SCREEN_LINES, _MOST_PANELS, _LONGEST_NAME = 24, 4, 48
_NORMAL_95 = 1.96  # standard errors
_LEGEND = "Brackets hold the size of each sample. +/- is a win rate's 95% margin of error."
# Each table's headings, by their figures.
_WON = {"net": "Won", "bb_per_100": "bb/100", "bb_per_100_stderr": "+/-"}
_WON |= {"ev": "Adjusted", "ev_bb_per_100": "Adj/100", "ev_bb_per_100_stderr": "+/-"}
_OVERVIEW = {"hands": "Hands", "vpip": "VPIP", "pfr": "PFR", "three_bet": "3-bet", "wtsd": "WTSD"}
_OVERVIEW |= {"wsd": "W$SD"} | {name: heading for name, heading in _WON.items() if heading != "+/-"}
_LEAK_REPORT = (
    {"hands": "Hands", **_WON, "rake": "Rake", "rake_bb_per_100": "Rake/100"},
    {"vpip": "VPIP", "pfr": "PFR", "rfi": "RFI", "steal": "Steal", "fold_to_steal": "Fold to steal"},
    {"three_bet": "3-bet", "squeeze": "Squeeze", "fold_to_three_bet": "Fold to 3-bet", "four_bet": "4-bet"},
    {"cbet": "C-bet", "fold_to_cbet": "Fold to it"}
    | {"turn_cbet": "Turn c-bet", "fold_to_turn_cbet": "Fold to it"},
    {"check_raise": "Check-raise", "aggression": "AF", "wwsf": "WWSF", "wtsd": "WTSD", "wsd": "W$SD"},
)


def add_arguments(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument("--by", choices=_COLUMNS, help="for one player, position by default")
    parser.add_argument("--limit", type=int, metavar="N", help="players to list; by default, one screen")
    parser.add_argument("--plot", metavar="FILE", help="graph the player, or the one with most hands")
    parser.add_argument("--big-blinds", action="store_true", help="give amounts in big blinds")


def game_name(game: str, betting: str, hole_cards: int) -> str:
    return f"{betting} {f'{hole_cards}-card ' * (game.startswith('omaha') and hole_cards != 4)}{game}"


def shown(console: Console, text: str, longest: int = _LONGEST_NAME) -> str:
    text = safe(shortened(text, longest))
    return text if console.can_show(text) else text.encode("ascii", "backslashreplace").decode()


def signed(console: Console, figure: float, places: int) -> str:
    text = console.paint(f"{figure:+,.{places}f}", "green" if figure > 0 else "red")
    return text if round(figure, places) else f"{0:.{places}f}"


def _game(key: GroupKey) -> str:
    return f"{game_name(*key[_GAME][:-1])} in {key[_GAME][-1]}".replace(TOURNAMENT_CHIPS, "tournaments")


def _label(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.2f}".removesuffix(".00") if round(value, 2) == value else str(value)
    return "Unknown" if value in ("", "NaT") else str(value)


def _cells(console: Console, name: str, rows: list[Figures], with_samples: bool) -> list[str]:
    is_whole = all(row["currency"] == CHIPS and row["net"] % 1 == 0 for row in rows)
    places = 0 if name == "hands" else 2 * (not is_whole) if name in ("net", "ev", "rake") else 1
    factor = _NORMAL_95 if name.endswith("stderr") else 100 if name in RATIOS and name != "aggression" else 1
    is_signed = factor == 1 and name.startswith(("net", "ev", "bb"))
    cells = [
        "-" if x is None else signed(console, x, places) if is_signed else f"{factor * x:,.{places}f}"
        for x in (row[name] for row in rows)
    ]
    if not (with_samples and name in RATIOS):
        return cells
    sizes = [f"({size:,})" if (size := row["samples"][name]) else "" for row in rows]
    return [f"{cell} {size:>{max(map(len, sizes))}}" for cell, size in zip(cells, sizes, strict=True)]


class _StatsReport:
    def __init__(self, arguments: Namespace, console: Console, selection: RowSource) -> None:
        self._arguments, self._console, self._selection = arguments, console, selection
        self.is_of_one = bool(arguments.player or arguments.hero)
        self._by = _COLUMNS[arguments.by] if arguments.by else "position" if self.is_of_one else None
        self._totals = selection.totals([*KEYS, self._by] if self._by else KEYS, arguments.plot is not None)
        meant, self.notes = selection.players, [selection.summary]  # an empty name was only a position
        self._keys = [key for key in self._totals.numbers if (key[0] in meant if meant else key[0])]
        if not self._keys:
            raise OptionError(selection.nothing_found())

    def _names(self, keys: list[GroupKey]) -> list[str]:
        return [each[0][0] for each in self._totals.ranked(keys, itemgetter(0))]

    def _row(self, player: str, keys: list[GroupKey], is_split: bool = True) -> Figures:
        row = dict(zip(KEYS, keys[0], strict=False)) | {"player": player, "position": None}
        row |= {self._by: keys[0][-1] if is_split else None} if self._by else {}
        return row | figures(self._totals.total(keys), row["currency"] != TOURNAMENT_CHIPS)

    def _print(self, title: str, labels: list[str], rows: list[Figures], *tables: dict[str, str]) -> None:
        """`labels` are the first column, with its heading."""
        console = self._console
        if self._arguments.json:
            for row in sorted(rows, key=lambda row: row.get(self._by or "") is not None):
                console.json(row)
            return
        console.line(console.paint(shown(console, title, 200), "bold"))
        in_big_blinds = self._arguments.big_blinds or all(row["net"] is None for row in rows)
        for table in tables:
            columns = [[shown(console, label) for label in labels]]
            for name, heading in table.items():
                unit = "bb" if in_big_blinds and f"{name}_bb" in rows[0] else ""
                cells = _cells(console, f"{name}_bb" if unit else name, rows, self.is_of_one)
                columns.append([f"{heading} {unit}".strip(), *cells])
            console.table(list(zip(*columns, strict=True)), "<" + ">" * len(table))
            console.line()

    def print_player(self) -> None:
        games = self._totals.ranked(self._keys, itemgetter(_GAME))
        heading = (self._arguments.by or "position").title()
        if not self._by:
            rows = [self._row(", ".join(self._names(keys)), keys) for keys in games]
            labels = [heading, *(_game(keys[0]) for keys in games)]
            self._print(", ".join(self._names(self._keys)), labels, rows, *_LEAK_REPORT)
        for keys in games if self._by else ():
            name = ", ".join(self._names(keys))
            parts = {each[0][-1]: each for each in self._totals.ranked(keys, itemgetter(_BY))}
            order = sorted(parts, key=POSITIONS.index if self._by == "position" else None)
            order = [] if order == [""] else order  # as in stud, which has no positions
            rows = [*(self._row(name, parts[by]) for by in order), self._row(name, keys, is_split=False)]
            labels = [heading, *map(_label, order), "All"]
            self._print(f"{name}: {_game(keys[0])}", labels, rows, *_LEAK_REPORT)
        if not self._arguments.json:
            self._console.line(_LEGEND)

    def print_players(self) -> None:
        limit, tables = self._arguments.limit, dict[GroupKey, list[list[GroupKey]]]()
        everyone = self._totals.ranked(self._keys, lambda key: (identity(key[0]), key[_TABLE]))
        for count, keys in enumerate(everyone):
            # A table has a title, headings and a gap.
            lines = count + 3 + 3 * (len(tables) + (keys[0][_TABLE] not in tables))
            if count == limit or (lines > _SCREEN_LINES and not (limit or self._arguments.json)):
                self.notes.append(f"--limit shows {counted(len(everyone) - count, 'more row')}")
                break
            tables.setdefault(keys[0][_TABLE], []).append(keys)
        for players in tables.values():
            title = ", ".join([_game(players[0][0]), *map(_label, players[0][0][_BY])])
            rows = [self._row(self._names(keys)[0], keys) for keys in players]
            labels = ["Player", *(row["player"] for row in rows)]
            self._print(title[0].upper() + title[1:], labels, rows, _OVERVIEW)

    def plot(self, path: str) -> None:
        keys, panels = self._keys, {}
        if not self.is_of_one:
            keys = self._totals.ranked(keys, lambda key: identity(key[0]))[0]
            self.notes.append(f"the graph is of {short_repr(keys[0][0])}, who has the most hands")
        games = self._totals.ranked(keys, itemgetter(_GAME))
        for some in games[:_MOST_PANELS]:
            results, currency = self._selection.results(some), some[0][_GAME][-1]
            unit = "big blinds" if self._arguments.big_blinds or currency == TOURNAMENT_CHIPS else currency
            order = ... if np.isnat(results["time"]).any() else results["time"].argsort(kind="stable")
            net, ev = (results[name] / results["big_blind"] ** (unit != currency) for name in ("net", "ev"))
            panels[_game(some[0])] = (unit, net[order], ev[order], results["showdown"][order])
        if len(games) > _MOST_PANELS:
            self.notes.append(f"the graph has the {_MOST_PANELS} most played of {len(games)} games")
        plot_winnings(path, safe(shortened(", ".join(self._names(keys)), 60)), panels)


def run(arguments: Namespace, console: Console) -> None:
    with RowSource(arguments, console, "pulje stats HandHistory/") as selection:
        report = _StatsReport(arguments, console, selection)
        if arguments.plot is not None:  # first, since `head` may end the printing
            report.plot(arguments.plot)
    (report.print_player if report.is_of_one else report.print_players)()
    console.summary("; ".join(report.notes))
