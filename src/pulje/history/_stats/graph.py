"""The graph of a player's winnings, hand by hand."""

from __future__ import annotations

from typing import IO, TYPE_CHECKING

import numpy as np

from pulje._base.errors import safe
from pulje._equity.grid import save_figure
from pulje.history._stats.sheets import Array
from pulje.history._stats.totals import Rows, Sums

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_RESULT = np.dtype([("number", "i4"), ("time", "M8[s]"), ("net", "f8"), ("ev", "f8"), ("showdown", "?")])
_MOST_POINTS = 5_000  # in a line; a picture has fewer pixels across
_LONGEST_NAME = 60
# The colours that trackers use.
_LINES = {
    "Winnings": ("#1a9641", 2.0),
    "All-in adjusted": ("#f0a000", 1.4),
    "With showdown": ("#2166c0", 1.1),
    "Without showdown": ("#d7191c", 1.1),
}


class Results:
    """Every row's result, kept in a file: whose graph to draw may be known only at the end."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def add(self, numbers: Array, rows: Rows) -> None:
        results = np.empty(len(numbers), _RESULT)
        results["number"], results["time"] = numbers, rows.times
        for name in ("net", "ev", "showdown"):
            results[name] = rows.sums[:, Sums._fields.index(name)]
        self._file.write(results.tobytes())

    def of(self, number: int) -> Array:
        """In the order of their times if all have one, and else as they were read."""
        self._file.seek(0)
        blocks = iter(lambda: self._file.read(_RESULT.itemsize << 16), b"")
        parts = (np.frombuffer(block, _RESULT) for block in blocks)
        results = np.concatenate([part[part["number"] == number] for part in parts])
        return results if np.isnat(results["time"]).any() else results[results["time"].argsort(kind="stable")]


def _drawable(text: str) -> str:
    """With an escape for each letter that the font would draw as an empty box."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font = get_font(findfont(FontProperties()))
    return "".join(c if font.get_char_index(ord(c)) else ascii(c)[1:-1] for c in safe(text[:_LONGEST_NAME]))


def draw(player: str, by_currency: dict[str, Array]) -> Figure:
    """A panel for each currency."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, StrMethodFormatter

    figure = Figure(figsize=(10, 1.6 + 4 * len(by_currency) ** 0.75), dpi=120, layout="constrained")
    figure.suptitle(_drawable(player), parse_math=False, usetex=False, size=14)
    for place, (currency, results) in enumerate(by_currency.items(), 1):
        axes, hands = figure.add_subplot(len(by_currency), 1, place), len(results)
        net, shown = results["net"], results["showdown"]
        points = np.unique(np.linspace(0, hands, _MOST_POINTS).round().astype(np.int64))
        for order, (label, each) in enumerate(
            zip(_LINES, (net, results["ev"], net * shown, net * ~shown), strict=True)
        ):
            line, (colour, width) = np.append(0, each.cumsum())[points], _LINES[label]
            label = f"{label}: {round(line[-1], 2) + 0:+,.2f}".removesuffix(".00")
            axes.plot(points, line, color=colour, linewidth=width, label=label, zorder=10 - order)
        axes.axhline(0, color="0.3", linewidth=0.8)
        axes.grid(color="0.9")
        axes.set_xlim(0, hands)
        axes.set_xlabel("Hands")
        axes.set_ylabel(_drawable(currency), parse_math=False, usetex=False)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:,.12g}"))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(_LINES), frameon=False, fontsize=9)
    return figure


def write_graph(path: str, player: str, by_currency: dict[str, Array]) -> None:
    save_figure(draw(player, by_currency), path)
