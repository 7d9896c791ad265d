"""Shows a range's equity as the grid of starting hands: 13x13, or 9x9 in short deck."""

from __future__ import annotations

import io
import os
from typing import TYPE_CHECKING, NamedTuple

from pulje._base.arguments import flag
from pulje._base.errors import OptionError, shown, type_name
from pulje._base.files import replace_file
from pulje._cards.names import RANKS
from pulje._orders.specs import find_spec

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pulje._equity.results import ComboEquity


PICTURE_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
# From red to blue in the terminal's 256 colours, all light enough for black text.
_SHADES = (203, 209, 216, 223, 255, 189, 153, 117, 75)


class Cell(NamedTuple):
    hand: str
    equity: float | None  # None where the player never holds the hand


def cells(result: ComboEquity) -> list[list[Cell]]:
    """Rows from the ace down, with the suited hands above the pairs' diagonal."""
    sums: dict[tuple[int, int], tuple[float, float]] = {}
    for cards, equity, weight in zip(
        result.cards.tolist(), result.equity.tolist(), result.weight.tolist(), strict=True
    ):
        if weight > 0:
            low, high = sorted(cards)
            place = (high >> 2, low >> 2) if high & 3 == low & 3 else (low >> 2, high >> 2)
            won, total = sums.get(place, (0.0, 0.0))
            sums[place] = won + weight * equity, total + weight

    def cell(row: int, column: int) -> Cell:
        kind = "" if row == column else "s" if row > column else "o"
        won, total = sums.get((row, column), (0.0, 0.0))
        return Cell(RANKS[max(row, column)] + RANKS[min(row, column)] + kind, won / total if total else None)

    ranks = sorted({card >> 2 for card in find_spec(result.game).deck}, reverse=True)
    return [[cell(row, column) for column in ranks] for row in ranks]


def _percent(equity: float) -> str:
    return f"{100 * equity:.1f}".replace("100.0", "100")


def grid_text(result: ComboEquity, colour: bool) -> str:
    def written(equity: float | None) -> str:
        if equity is None:
            return "    ."
        text = f"{_percent(equity):>5}"
        shade = _SHADES[min(int(equity * len(_SHADES)), len(_SHADES) - 1)]
        return f"\x1b[30;48;5;{shade}m{text}\x1b[0m" if colour else text

    colour = flag(colour, "colour")
    rows = cells(result)
    ranks = [cell.hand[1] for cell in rows[0]]
    lines = [" " + "".join(f"{rank:>5}" for rank in ranks)]
    lines += [
        rank + "".join(written(cell.equity) for cell in row) for rank, row in zip(ranks, rows, strict=True)
    ]
    return "\n".join([*lines, "Equity in %. Suited hands are above the diagonal, offsuit ones below."])


def picture_format(path: str | os.PathLike[str]) -> str:
    """Also checks for matplotlib, so that the command can fail before its work and not after."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a string or a path, not {type_name(path)}")
    name = os.fsdecode(path)
    ending = os.path.splitext(name)[1][1:].lower()
    if ending not in PICTURE_FORMATS or "\0" in name:
        endings = ", ".join(f".{known}" for known in PICTURE_FORMATS)
        raise OptionError(f"a picture's name ends in one of {endings}; got {shown(os.path.basename(name))}")
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise ImportError("a picture needs matplotlib: pip install matplotlib", name="matplotlib") from error
    return ending


def draw(result: ComboEquity, title: str) -> Figure:
    # A bare Figure needs no display, and leaves pyplot's figures and backend alone.
    from textwrap import fill

    from matplotlib import colormaps
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    rows = cells(result)
    figure = Figure(figsize=(8.6, 7.8), dpi=120, layout="constrained")
    axes = figure.add_subplot(aspect="equal")
    mesh = axes.pcolormesh(
        [[float("nan") if cell.equity is None else cell.equity for cell in row] for row in rows],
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
                label, ink = f"{hand}\n{_percent(equity)}", "black" if 0.15 < equity < 0.85 else "white"
            axes.text(x + 0.5, y + 0.5, label, color=ink, ha="center", va="center", size=125 / len(rows))
    axes.invert_yaxis()
    axes.set_axis_off()
    axes.set_title(fill(title, 70), parse_math=False)
    figure.colorbar(mesh, format=PercentFormatter(1), label="Equity", shrink=0.8, pad=0.02)
    return figure


def write_picture(result: ComboEquity, path: str | os.PathLike[str], title: str) -> None:
    if not isinstance(title, str):
        raise TypeError(f"title must be a string, not {type_name(title)}")
    kind = picture_format(path)
    picture = io.BytesIO()
    draw(result, title).savefig(picture, format=kind)
    replace_file(path, [picture.getvalue()])
