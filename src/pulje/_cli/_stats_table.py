"""How `pulje stats` prints its figures."""

from collections.abc import Callable, Iterable, Iterator

from pulje._base.errors import safe
from pulje._base.terminal import column_widths, table_lines
from pulje._cli._console import Console
from pulje.history._stats.batches import CHIPS, TOURNAMENT_CHIPS
from pulje.history._stats.totals import Sums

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


def print_table(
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
