"""Shows a range's equity as the grid of starting hands: 13x13, or 9x9 in short deck."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from pulje._base.arguments import flag
from pulje._base.plots import PlotPath, plot_equities
from pulje._orders.specs import find_spec
from pulje._ranges.grid import Cell, Grid, grid_lines, grid_of, hand_of, shaded
from pulje._words.table import Language

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.typing import NDArray


class Combos(Protocol):
    """What a grid needs of a `ComboEquity`."""

    @property
    def cards(self) -> NDArray[Any]: ...
    @property
    def equity(self) -> NDArray[Any]: ...
    @property
    def weight(self) -> NDArray[Any]: ...
    @property
    def game(self) -> Any: ...


# From red to blue, all light enough for black text.
_SHADES = ("#ff5f5f", "#ff875f", "#ffaf87", "#ffd7af", "#ffffd7", "#d7d7ff", "#afd7ff", "#87d7ff", "#5fafff")


def cells(result: Combos) -> Grid:
    sums: dict[str, tuple[float, float]] = {}
    for cards, equity, weight in zip(
        result.cards.tolist(), result.equity.tolist(), result.weight.tolist(), strict=True
    ):
        if weight > 0:
            won, total = sums.get(hand_of(cards), (0.0, 0.0))
            sums[hand_of(cards)] = won + weight * equity, total + weight
    held = [Cell(hand, won / total) for hand, (won, total) in sums.items()]
    return grid_of(held, find_spec(result.game).deck)


def _shade(equity: float) -> str:
    return _SHADES[min(int(equity * len(_SHADES)), len(_SHADES) - 1)]


def _percent(equity: float, words: Language) -> str:
    return "100" if f"{100 * equity:.1f}" == "100.0" else words.number(100 * equity, ".1f")


def grid_text(result: Combos, colour: bool, words: Language) -> str:
    def written(cell: Cell) -> str:
        text = f"{_percent(cell.share or 0, words):>5}"
        return shaded(text, _shade(cell.share or 0)) if colour else text

    colour = flag(colour, "colour")
    return "\n".join([*grid_lines(cells(result), written), words.say("equity.legend")])


def plot_grid(result: Combos, path: PlotPath, title: str, words: Language) -> Figure:
    labelled = [
        [
            (hand if share is None else f"{hand}\n{_percent(share, words)}", share, ())
            for hand, share, _ in row
        ]
        for row in cells(result)
    ]
    return plot_equities(path, title, labelled, words.say("equity.equity"))
