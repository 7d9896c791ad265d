"""Shows a range's equity as the grid of starting hands: 13x13, or 9x9 in short deck."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pulje._base.arguments import flag
from pulje._base.errors import OptionError, short_repr, type_name
from pulje._base.files import replace_file
from pulje._cards.names import RANKS
from pulje._orders.specs import find_spec
from pulje._words.table import Language

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pulje._equity.results import ComboEquity


PICTURE_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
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


def cells(result: ComboEquity) -> Grid:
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


def grid_text(result: ComboEquity, colour: bool, words: Language) -> str:
    def written(cell: Cell) -> str:
        if cell.share is None:
            return "    ."
        text = f"{_percent(cell.share, words):>5}"
        return (
            shaded(text, _SHADES[min(int(cell.share * len(_SHADES)), len(_SHADES) - 1)]) if colour else text
        )

    colour = flag(colour, "colour")
    return "\n".join([*grid_lines(cells(result), written, 5), words.say("equity.legend")])


def picture_format(path: str | os.PathLike[str]) -> str:
    """Also checks for matplotlib, so that the command can fail before its work and not after."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a string or a path, not {type_name(path)}")
    name = os.fsdecode(path)
    ending = os.path.splitext(name)[1][1:].lower()
    if ending not in PICTURE_FORMATS or "\0" in name:
        endings = ", ".join(f".{known}" for known in PICTURE_FORMATS)
        raise OptionError(
            f"a picture's name ends in one of {endings}; got {short_repr(os.path.basename(name))}"
        )
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise ImportError("a picture needs matplotlib: pip install matplotlib", name="matplotlib") from error
    return ending


def draw(result: ComboEquity, title: str, words: Language) -> Figure:
    # A bare Figure needs no display, and leaves pyplot's figures and backend alone.
    from textwrap import fill

    from matplotlib import colormaps
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    rows = cells(result)
    figure = Figure(figsize=(8.6, 7.8), dpi=120, layout="constrained")
    axes = figure.add_subplot(aspect="equal")
    mesh = axes.pcolormesh(
        [[float("nan") if cell.share is None else cell.share for cell in row] for row in rows],
        cmap=colormaps["RdYlBu"].with_extremes(bad="0.93"),
        vmin=0,
        vmax=1,
        edgecolors="white",
        linewidth=1,
    )
    for y, row in enumerate(rows):
        for x, (hand, equity) in enumerate(row):
            if equity is None:
                label, ink = hand, "0.6"
            else:
                label, ink = (
                    f"{hand}\n{_percent(equity, words)}",
                    "black" if 0.15 < equity < 0.85 else "white",
                )
            axes.text(x + 0.5, y + 0.5, label, color=ink, ha="center", va="center", size=125 / len(rows))
    axes.invert_yaxis()
    axes.set_axis_off()
    axes.set_title(fill(title, 70), parse_math=False)
    figure.colorbar(mesh, format=PercentFormatter(1), label=words.say("equity.equity"), shrink=0.8, pad=0.02)
    return figure


def save_figure(figure: Figure, path: str | os.PathLike[str]) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=picture_format(path))
    replace_file(path, [picture.getvalue()])


def write_picture(result: ComboEquity, path: str | os.PathLike[str], title: str, words: Language) -> None:
    if not isinstance(title, str):
        raise TypeError(f"title must be a string, not {type_name(title)}")
    picture_format(path)
    save_figure(draw(result, title, words), path)
