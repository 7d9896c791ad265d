"""How `pulje stats` prints its figures."""

from collections.abc import Callable, Iterable
from unicodedata import combining, east_asian_width

from pulje._base.errors import safe
from pulje._cli._console import Console
from pulje.history._stats.sheets import CHIPS, TOURNAMENT_CHIPS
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


def _width(text: str) -> int:
    """In a terminal's cells."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def _name(console: Console, name: str) -> str:
    name = safe(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}...")
    return name if console.can_show(name) else name.encode("ascii", "backslashreplace").decode()


def _cells(sums: Sums, decimals: int) -> list[str]:
    figures, cells = sums.figures(), []
    for name in _HEADINGS:
        figure = figures[name]
        if figure is None:
            cells.append("-")
        elif name == "hands":
            cells.append(f"{figure:,}")
        elif name in ("net", "ev", "bb_per_100", "ev_bb_per_100"):
            places = decimals if name in ("net", "ev") else 1
            cells.append(f"{figure:+,.{places}f}" if round(figure, places) else f"{0:.{places}f}")
        else:
            cells.append(f"{100 * figure:.1f}")
    return cells


def print_table(
    console: Console, title: str, heading: str, currency: str, rows: Callable[[], Iterable[tuple[str, Sums]]]
) -> None:
    """It goes through the rows again for each pass, as there may be too many to keep."""
    whole = currency in (CHIPS, TOURNAMENT_CHIPS) and all(round(sums.net, 6) % 1 == 0 for _, sums in rows())
    decimals = 0 if whole else 2
    first, widths = len(heading), list(map(len, _HEADINGS.values()))
    for name, sums in rows():
        first = max(first, _width(_name(console, name)))
        widths = list(map(max, widths, map(len, _cells(sums, decimals))))

    def line(name: str, cells: Iterable[str]) -> str:
        parts = [name + " " * (first - _width(name))]
        for cell, width in zip(cells, widths, strict=True):
            colour = {"+": "green", "-": "red"}.get(cell[0]) if cell[1:] else None
            parts.append(console.paint(cell.rjust(width), colour) if colour else cell.rjust(width))
        return "  ".join(parts)

    console.line(console.paint(safe(title), "bold"))
    console.line(line(heading, _HEADINGS.values()))
    for name, sums in rows():
        console.line(line(_name(console, name), _cells(sums, decimals)))
    console.line()
