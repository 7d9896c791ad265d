"""The grid of starting hands, 13x13 or in short deck 9x9, as text, HTML and a picture."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from pulje._base.arguments import flag
from pulje._base.markup import Html, block, joined, tag
from pulje._base.plots import NOT_HELD, Bars, PlotPath, plot_grid
from pulje._cards.card import CARDS_OF, RANKS
from pulje._words import language

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WIDTH = 5  # of a cell in a terminal
_BLUE, _GREEN = "#7fb2e5", "#8fd19e"
_PASSIVE = {"fold": ("f", _BLUE), "check": ("x", _GREEN), "call": ("c", _GREEN), "": ("", _GREEN)}
_LIGHT_RED, _DEEP_RED = (255, 185, 165), (215, 50, 45)  # black text can be read on both
_BET_MARKS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Cell(NamedTuple):
    hand: str
    share: float | None  # None where the player never holds the hand
    parts: Sequence[float] = ()  # by action


Grid = list[list[Cell]]


def hand_of(cards: Sequence[int]) -> str:
    low, high = sorted(cards)
    kind = "" if high >> 2 == low >> 2 else "s" if high & 3 == low & 3 else "o"
    return RANKS[high >> 2] + RANKS[low >> 2] + kind


def grid_of(cells: Collection[Cell], deck: range) -> Grid:
    """Rows from the ace down, with the suited hands above the pairs' diagonal."""
    ranks, held = deck[::-4], {cell.hand: cell for cell in cells}
    rows = [[hand_of((row, column - (column >= row))) for column in ranks] for row in ranks]
    return [[held.get(hand, Cell(hand, None)) for hand in row] for row in rows]


def shares_by_hand(rows: Grid) -> dict[str, float]:
    return {cell.hand: cell.share for row in rows for cell in row if cell.share is not None}


def grid_lines(rows: Grid, written: Callable[[Cell], str], gap: str = "") -> list[str]:
    """`written` gives five characters for a hand that is held."""
    ranks = [cell.hand[1] for cell in rows[0]]
    texts = [[f"{'.':>{_WIDTH}}" if cell.share is None else written(cell) for cell in row] for row in rows]
    heading = [f"{rank:>{_WIDTH}}" for rank in ranks]
    return [gap.join([rank, *row]) for rank, row in zip([" ", *ranks], [heading, *texts], strict=True)]


def grid_html(rows: Grid, drawn: Callable[[Cell], tuple[str, str, str]]) -> Html:
    """`drawn` gives the figure, the CSS background and the tooltip of a hand that is held."""
    shape = "display:flex;flex-direction:column;justify-content:center;height:32px"

    def square(cell: Cell) -> Html:
        if cell.share is None:
            return tag("div", cell.hand, style=f"{shape};background:#8882;color:#888")
        figure, background, tip = drawn(cell)
        style = f"{shape};background:{background};color:#000"
        return tag("div", cell.hand, tag("small", figure), style=style, title=f"{cell.hand}: {tip}")

    layout = f"display:grid;grid-template-columns:repeat({len(rows)},minmax(0,38px));gap:1px"
    squares = (square(cell) for row in rows for cell in row)
    return tag("div", *squares, style=f"{layout};font:12px/1.1 sans-serif;text-align:center")


def shaded(text: str, colour: str) -> str:
    """Black on the nearest to "#rrggbb" of a terminal's 256 colours."""
    red, green, blue = (max((part - 35) // 40, 0) for part in bytes.fromhex(colour[1:]))
    return f"\x1b[30;48;5;{16 + 36 * red + 6 * green + blue}m{text}\x1b[0m"


def _percent_held(share: float) -> str:
    """Nothing for all of a hand. Rounding must not make a part look like none of it, or all."""
    if share > 9.99:
        return "999+%"
    if share == 1:
        return ""
    return "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _marks_and_colours(actions: Collection[str]) -> list[tuple[str, str]]:
    kinds = [action.lower().partition(" ")[0] for action in actions]
    bets = [place for place, kind in enumerate(kinds) if kind not in _PASSIVE]

    def bet(place: int) -> tuple[str, str]:
        size = bets.index(place)
        depth = size / (len(bets) - 1) if bets[1:] else 0.6
        red = bytes(round(a + (b - a) * depth) for a, b in zip(_LIGHT_RED, _DEEP_RED, strict=True))
        return _BET_MARKS[size % len(_BET_MARKS)] if bets[1:] else kinds[place][0], f"#{red.hex()}"

    return [_PASSIVE.get(kind) or bet(place) for place, kind in enumerate(kinds)]


class RangeGrid:
    """Each cell is filled as far as its hand is in the range, and divided among the actions.

    `weights` and each action's shares are by combination. An action whose name does not start with fold,
    check or call is a bet, and the bets come from the smallest up. A plain range has no actions.
    """

    def __init__(
        self,
        weights: Sequence[float],
        actions: Mapping[str, Sequence[float]] | None = None,
        *,
        board: Collection[int] = (),
        deck: range = range(52),
        lang: str = "en",
    ) -> None:
        self.words, self.actions = language(lang), [*(actions or ())]
        strategy = [*actions.values()] if actions else [[1.0] * len(CARDS_OF)]
        self.marks, self.colours = zip(*_marks_and_colours(self.actions or [""]), strict=True)
        live, keys_by_hand = {*deck} - {*board}, dict[str, list[int]]()
        for key, cards in enumerate(CARDS_OF):
            if live.issuperset(cards):
                keys_by_hand.setdefault(hand_of(cards), []).append(key)

        def mix(keys: list[int]) -> tuple[float, list[float]]:
            """The mean weight, and each action's part of it."""
            heaviest = float(max(weights[key] for key in keys)) or 1.0  # so that no sum overflows
            scaled = {key: float(weights[key]) / heaviest for key in keys}
            total = sum(scaled.values())
            taken = [sum(scaled[key] * float(shares[key]) for key in keys) for shares in strategy]
            return heaviest * (total / len(keys)), [part / (total or 1) for part in taken]

        cells = [Cell(hand, *mix(keys)) for hand, keys in keys_by_hand.items()]
        self.rows = grid_of([cell for cell in cells if cell.share], deck)
        self.legend = self._named(mix([key for keys in keys_by_hand.values() for key in keys])[1])

    def _named(self, parts: Sequence[float]) -> list[str]:
        return [
            f"{name} ({self.words.number(part, '.1%')})"
            for name, part in zip(self.actions, parts, strict=False)
        ]

    def text(self, colour: bool = False) -> str:
        """Without colour, a row of marks under each row of hands shows the actions."""

        def label(cell: Cell) -> str:
            return f"{_percent_held(cell.share or 0) or cell.hand:>{_WIDTH}}"

        def spans(cell: Cell) -> list[tuple[int, int]]:
            ends = [round(_WIDTH * end) for end in accumulate(cell.parts[:-1])]
            return [*pairwise([0, *ends, _WIDTH])]

        def painted(cell: Cell) -> str:
            pieces = zip(spans(cell), self.colours, strict=True)
            return "".join(shaded(label(cell)[a:b], paint) for (a, b), paint in pieces if b > a)

        def marked(cell: Cell) -> str:
            return "".join(mark * (b - a) for (a, b), mark in zip(spans(cell), self.marks, strict=True))

        colour, gap = flag(colour, "colour"), " " if self.actions else ""
        lines = grid_lines(self.rows, painted if colour else label, gap)
        if self.actions and not colour:
            for place, marks in enumerate(grid_lines(self.rows, marked, gap)[1:], 1):
                lines[place] += f"\n {marks[1:].replace('.', ' ')}".rstrip()
        keys = [shaded("  ", paint) for paint in self.colours] if colour else [f"{m}:" for m in self.marks]
        legend = "   ".join(f"{key} {name}" for key, name in zip(keys, self.legend, strict=False))
        return "\n".join(filter(None, [*lines, legend, self.words.say("range.legend")]))

    def html(self, title: str = "") -> Html:
        def drawn(cell: Cell) -> tuple[str, str, str]:
            share, spans = cell.share or 0, pairwise([0, *accumulate(cell.parts)])
            stops = ",".join(f"{c} {a:.1%} {b:.1%}" for c, (a, b) in zip(self.colours, spans, strict=True))
            fill = f"linear-gradient(90deg,{stops}) bottom/100% {min(share, 1):.1%} no-repeat {NOT_HELD}"
            held = _percent_held(share)
            return held, fill, ", ".join([f"{held or '100%'} held", *self._named(cell.parts)])

        keys = (
            tag(
                "span",
                tag("span", "■ ", style=f"color:{paint}"),
                name,
                style="margin-right:1em;white-space:nowrap",
            )
            for paint, name in zip(self.colours, self.legend, strict=False)
        )
        return block(title and tag("b", title), grid_html(self.rows, drawn), joined(keys, " "))

    def plot(self, path: PlotPath = None, title: str = "", bars: Bars | None = None) -> Figure:
        def labelled(cell: Cell) -> Cell:
            return cell._replace(hand=f"{cell.hand}\n{_percent_held(cell.share or 1)}".strip())

        cells = [[*map(labelled, row)] for row in self.rows]
        return plot_grid(path, title, cells, self.colours, self.legend, bars or {})
