"""What the equity calls return."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pulje._base.markup import block, table
from pulje._base.pickling import PICKLE_VERSION, pickled_state
from pulje._base.plots import DrawnAsGrid
from pulje._cards.card import NAMES
from pulje._orders.specs import find_spec
from pulje._ranges.grid import Cell, HandGrid, Stripe, hand_of
from pulje._words import language
from pulje._words.table import Language

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# From red to blue, all light enough for black text.
_SHADES = ("#ff5f5f", "#ff875f", "#ffaf87", "#ffd7af", "#ffffd7", "#d7d7ff", "#afd7ff", "#87d7ff", "#5fafff")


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

    def _columns(self, has_low: bool) -> dict[str, tuple[float, ...]]:
        """The shares that a table shows, by the keys of their headings."""
        columns = {"equity": self.equity}
        if has_low and self.high and self.low:
            columns.update(high=self.high, low=self.low)
        if 0 < self.deals < float("inf"):  # extreme weights can pass the limits of a float
            columns["wins"] = tuple(wins / self.deals for wins in self.wins)
            columns["ties"] = tuple(ties / self.deals for ties in self.ties)
        if not self.exact:
            columns["error"] = self.stderr
        return columns

    def _method(self, words: Language) -> str:
        if not self.exact:
            return words.counted("equity.sampled", self.deals, seed=self.seed)
        if isinstance(self.deals, int):
            return words.counted("equity.exact", self.deals)
        return words.say("equity.weighted")

    def _repr_html_(self) -> str:
        words, columns = language("en"), self._columns(any(self.low or ()))
        heading = [words.say(f"equity.{key}") for key in ("player", *columns)]
        shares = enumerate(zip(*columns.values(), strict=True))
        rows = [(seat, *(f"{share:.2%}" for share in own)) for seat, own in shares]
        return block(table(heading, rows, ">" * len(heading)), self._method(words))


@dataclass(frozen=True, eq=False)
class ComboEquity(DrawnAsGrid):
    """One player's equity with each combination that they can hold, from the highest cards down."""

    __module__ = "pulje"

    cards: NDArray[np.uint8]  # (N, 2), the higher card first
    equity: NDArray[np.float64]
    weight: NDArray[np.float64]  # the combination's share of all deals
    stderr: NDArray[np.float64]
    overall: Equity
    game: str

    def _grid(self, lang: str = "en") -> HandGrid:
        def drawn(hand: str) -> Cell:
            figure = "100" if shares[hand] >= 0.9995 else words.number(100 * shares[hand], ".1f")
            shade = _SHADES[min(int(shares[hand] * len(_SHADES)), len(_SHADES) - 1)]
            return Cell(hand, figure, 1, [Stripe("", shade, 0, 1)])

        words, hands, won = language(lang), self.to_columns()["hand"], self.equity * self.weight
        totals = {hand: self.weight[hands == hand].sum() for hand in {*hands.tolist()}}
        shares = {
            hand: float(won[hands == hand].sum() / total) for hand, total in totals.items() if total > 0
        }
        return HandGrid(shares, drawn, find_spec(self.game).deck, words.say("equity.legend"))

    def to_columns(self) -> dict[str, NDArray[Any]]:
        """For pandas or polars: the arrays combo ("AsKs"), hand ("AKs"), equity, weight and stderr."""
        import numpy as np

        cards = self.cards.tolist()
        return {
            "combo": np.array([NAMES[high] + NAMES[low] for high, low in cards]),
            "hand": np.array([*map(hand_of, cards)]),
            **{name: getattr(self, name).copy() for name in ("equity", "weight", "stderr")},
        }

    def _repr_html_(self) -> str:
        return block(self._grid().html(), language("en").say("equity.legend"), self.overall._repr_html_())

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
