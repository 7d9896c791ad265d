"""What the equity calls return."""

from __future__ import annotations

from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING

from pulje._base.pickling import PICKLE_VERSION, pickled_state
from pulje._equity.grid import grid_text, plot_grid
from pulje._words import language

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.figure import Figure
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Equity:
    """Each tuple has an entry for each player. The counts are ints unless weights went into them."""

    __module__ = "pulje"

    equity: tuple[float, ...]  # the share of the pot
    wins: tuple[float, ...]  # deals that win the whole pot
    ties: tuple[float, ...]  # deals that win a part of it
    deals: float  # all deals, or the trials
    exact: bool
    stderr: tuple[float, ...]  # of the equity
    seed: int | None  # repeats a sampled result
    # The equity by the half that wins it; a pot with no low is high. None in a result that 0.1 stored.
    high: tuple[float, ...] | None = field(default=None, compare=False)
    low: tuple[float, ...] | None = field(default=None, compare=False)


@dataclass(frozen=True, eq=False)
class ComboEquity:
    """One player's equity with each combination that they can hold, from the highest cards down."""

    __module__ = "pulje"

    cards: NDArray[np.uint8]  # (N, 2), the higher card first
    equity: NDArray[np.float64]
    weight: NDArray[np.float64]  # the combination's share of all deals
    stderr: NDArray[np.float64]
    overall: Equity
    game: str

    def grid(self, *, colour: bool = False) -> str:
        """The equity of each starting hand as lines of text, with a terminal's colour codes if asked."""
        return grid_text(self, colour, language("en"))

    def plot(self, path: str | PathLike[str] | None = None, *, title: str = "") -> Figure:
        """Returns the grid as a matplotlib Figure, and saves it if given a .png, .svg, .pdf or .jpg path.

        Raises `OptionError` for another ending, `ImportError` without the `plot` extra, and `OSError`.
        """
        return plot_grid(self, path, title, language("en"))

    def __len__(self) -> int:
        return len(self.cards)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ComboEquity):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __getstate__(self) -> tuple[object, ...]:
        # As lists: an array pickled by one NumPy does not always load in another.
        arrays = (self.cards, self.equity, self.weight, self.stderr)
        return PICKLE_VERSION, self.overall, self.game, *(array.tolist() for array in arrays)

    def __setstate__(self, state: object) -> None:
        import numpy as np

        overall, game, cards, *figures = pickled_state(state, type(self), 6)
        equity, weight, stderr = (np.array(values, np.float64) for values in figures)
        ComboEquity.__init__(self, np.array(cards, np.uint8), equity, weight, stderr, overall, game)
