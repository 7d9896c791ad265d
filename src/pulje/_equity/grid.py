"""Shows a range's equity as the grid of starting hands: 13x13, or 9x9 in short deck."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pulje._base.arguments import flag
from pulje._base.plots import PlotPath, plot_equities
from pulje._cards.card import RANKS
from pulje._orders.specs import find_spec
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


# From red to blue in the terminal's 256 colours, all light enough for black text.
_SHADES = (203, 209, 216, 223, 255, 189, 153, 117, 75)


class Cell(NamedTuple):
    hand: str
    share: float | None  # None where the player never holds the hand


Grid = list[list[Cell]]


def hand_of(cards: Sequence[int]) -> str:
    low, high = sorted(cards)
    kind = "" if high >> 2 == low >> 2 else "s" if high & 3 == low & 3 else "o"
    return RANKS[high >> 2] + RANKS[low >> 2] + kind


def grid_of(shares: Mapping[str, float], deck: range) -> Grid:
    """Rows from the ace down, with the suited hands above the pairs' diagonal."""
    ranks = deck[::-4]
    rows = [[hand_of((row, column - (column >= row))) for column in ranks] for row in ranks]
    return [[Cell(hand, shares.get(hand)) for hand in row] for row in rows]


def cells(result: Combos) -> Grid:
    sums: dict[str, tuple[float, float]] = {}
    for cards, equity, weight in zip(
        result.cards.tolist(), result.equity.tolist(), result.weight.tolist(), strict=True
    ):
        if weight > 0:
            won, total = sums.get(hand_of(cards), (0.0, 0.0))
            sums[hand_of(cards)] = won + weight * equity, total + weight
    return grid_of({hand: won / total for hand, (won, total) in sums.items()}, find_spec(result.game).deck)


def shares_by_hand(rows: Grid) -> dict[str, float]:
    return {hand: share for row in rows for hand, share in row if share is not None}


def _percent(equity: float, words: Language) -> str:
    return "100" if f"{100 * equity:.1f}" == "100.0" else words.number(100 * equity, ".1f")


def grid_lines(rows: Grid, written: Callable[[Cell], str], width: int) -> list[str]:
    ranks = [cell.hand[1] for cell in rows[0]]
    heading = " " + "".join(f"{rank:>{width}}" for rank in ranks)
    return [heading, *(rank + "".join(map(written, row)) for rank, row in zip(ranks, rows, strict=True))]


def shaded(text: str, shade: int) -> str:
    return f"\x1b[30;48;5;{shade}m{text}\x1b[0m"


def grid_text(result: Combos, colour: bool, words: Language) -> str:
    def written(cell: Cell) -> str:
        if cell.share is None:
            return "    ."
        text = f"{_percent(cell.share, words):>5}"
        return (
            shaded(text, _SHADES[min(int(cell.share * len(_SHADES)), len(_SHADES) - 1)]) if colour else text
        )

    colour = flag(colour, "colour")
    return "\n".join([*grid_lines(cells(result), written, 5), words.say("equity.legend")])


def plot_grid(result: Combos, path: PlotPath, title: str, words: Language) -> Figure:
    labelled = [
        [(hand if share is None else f"{hand}\n{_percent(share, words)}", share) for hand, share in row]
        for row in cells(result)
    ]
    return plot_equities(path, title, labelled, words.say("equity.equity"))
