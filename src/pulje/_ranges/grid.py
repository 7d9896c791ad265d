"""The grid of starting hands, 13x13 or in short deck 9x9, as text, HTML and a picture."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import accumulate, pairwise
from string import ascii_uppercase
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
_BET_MARKS = "123456789" + ascii_uppercase


class Stripe(NamedTuple):
    mark: str  # for a terminal without colour
    colour: str
    start: float  # from the cell's left edge, where its width is 1
    end: float


class Cell(NamedTuple):
    hand: str
    figure: str = ""
    fill: float = 0  # how far up the stripes reach
    stripes: Sequence[Stripe] = ()  # none where the player never holds the hand
    tooltip: str = ""


def hand_of(cards: Sequence[int]) -> str:
    low, high = sorted(cards)
    kind = "" if high >> 2 == low >> 2 else "s" if high & 3 == low & 3 else "o"
    return RANKS[high >> 2] + RANKS[low >> 2] + kind


def _shaded(text: str, colour: str) -> str:
    """Black on the nearest to "#rrggbb" of a terminal's 256 colours."""
    red, green, blue = (max((part - 35) // 40, 0) for part in bytes.fromhex(colour[1:]))
    return text and f"\x1b[30;48;5;{16 + 36 * red + 6 * green + blue}m{text}\x1b[0m"


def _cell_text(cell: Cell, style: str) -> str:
    """`style` is "plain", "colour" or "marks"."""
    label = f"{cell.figure or cell.hand if cell.stripes else '.':>{_WIDTH}}"
    pieces = [(own, label[round(_WIDTH * own.start) : round(_WIDTH * own.end)]) for own in cell.stripes]
    if style == "marks":
        return "".join(own.mark * len(text) for own, text in pieces).ljust(_WIDTH)
    return (style == "colour" and "".join(_shaded(text, own.colour) for own, text in pieces)) or label


def _cell_html(cell: Cell) -> Html:
    stops = ",".join(f"{own.colour} {own.start:.1%} {own.end:.1%}" for own in cell.stripes)
    paint = f"linear-gradient(90deg,{stops}) bottom/100% {cell.fill:.1%} no-repeat {NOT_HELD};color:#000"
    style = (
        f"display:grid;align-content:center;height:32px;background:{paint if stops else '#8882;color:#888'}"
    )
    return tag("div", cell.hand, tag("small", cell.figure), style=style, title=cell.tooltip)


class HandGrid:
    """Rows from the ace down, with the suited hands above the pairs' diagonal."""

    legend: Sequence[tuple[Stripe, str]] = ()

    def __init__(
        self, shares: dict[str, float], drawn: Callable[[str], Cell], deck: range, note: str
    ) -> None:
        """`shares` has each hand that is held, and `drawn` makes its cell. `note` explains the figures."""
        ranks = deck[::-4]
        hands = [[hand_of((row, column - (column >= row))) for column in ranks] for row in ranks]
        self.rows = [[drawn(hand) if hand in shares else Cell(hand) for hand in row] for row in hands]
        self.shares, self.note = {hand: shares[hand] for row in hands for hand in row if hand in shares}, note

    def text(self, colour: bool = False) -> str:
        """Without colour, a line of marks under each row shows the actions."""
        style, gap = "colour" if flag(colour, "colour") else "plain", " " if self.legend else ""
        lines = [gap.join([" ", *(f"{cell.hand[1]:>{_WIDTH}}" for cell in self.rows[0])])]
        for rank, row in zip(RANKS[::-1], self.rows, strict=False):
            lines.append(gap.join([rank, *(_cell_text(cell, style) for cell in row)]))
            if self.legend and not colour:
                lines.append(gap.join([" ", *(_cell_text(cell, "marks") for cell in row)]).rstrip())
        keys = (
            f"{_shaded('  ', own.colour) if colour else own.mark + ':'} {name}" for own, name in self.legend
        )
        return "\n".join(filter(None, [*lines, "   ".join(keys), self.note]))

    def html(self, title: str = "") -> Html:
        layout = f"display:grid;grid-template-columns:repeat({len(self.rows)},minmax(0,38px));gap:1px"
        cells = (_cell_html(cell) for row in self.rows for cell in row)
        grid = tag("div", *cells, style=f"{layout};font:12px/1.1 sans-serif;text-align:center")
        key = "display:inline-block;margin-right:1em;padding-left:4px;border-left:1em solid"
        keys = joined(tag("span", name, style=f"{key} {own.colour}") for own, name in self.legend)
        return block(title and tag("b", title), grid, keys)

    def plot(self, path: PlotPath = None, title: str = "", bars: Bars | None = None) -> "Figure":
        legend = [(own.colour, name) for own, name in self.legend]
        return plot_grid(path, title, self.rows, legend, self.note, bars or {})


def _percent_held(share: float) -> str:
    """Nothing for all of a hand. Rounding must not make a part look like none of it, or all."""
    if share > 9.99:
        return "999+%"
    return "" if share == 1 else "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _marks_and_colours(actions: Collection[str]) -> list[tuple[str, str]]:
    kinds = [action.lower().partition(" ")[0] for action in actions]
    bets = [place for place, kind in enumerate(kinds) if kind not in _PASSIVE]

    def bet(place: int) -> tuple[str, str]:
        size = bets.index(place)
        depth = size / (len(bets) - 1) if bets[1:] else 0.6
        red = bytes(round(a + (b - a) * depth) for a, b in zip(_LIGHT_RED, _DEEP_RED, strict=True))
        return _BET_MARKS[size % len(_BET_MARKS)] if bets[1:] else kinds[place][0], f"#{red.hex()}"

    return [_PASSIVE.get(kind) or bet(place) for place, kind in enumerate(kinds)]


class RangeGrid(HandGrid):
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
        words, strategy = language(lang), actions or {"": [1.0] * len(CARDS_OF)}
        looks, live, keys_of = _marks_and_colours(strategy), {*deck} - {*board}, dict[str, list[int]]()
        for key, cards in enumerate(CARDS_OF):
            if live.issuperset(cards):
                keys_of.setdefault(hand_of(cards), []).append(key)

        def mix(keys: list[int]) -> tuple[float, list[Stripe], list[str]]:
            """The mean weight, and each action's part of it as a stripe and as text."""
            heaviest = float(max(weights[key] for key in keys)) or 1.0  # so that no sum overflows
            scaled = {key: float(weights[key]) / heaviest for key in keys}
            total = sum(scaled.values())
            parts = [sum(scaled[k] * float(own[k]) for k in keys) / (total or 1) for own in strategy.values()]
            spans = zip(looks, pairwise([0, *accumulate(parts)]), strict=True)
            texts = [
                f"{a} ({words.number(part, '.1%')})" for a, part in zip(strategy, parts, strict=True) if a
            ]
            return heaviest * (total / len(keys)), [Stripe(*look, *span) for look, span in spans], texts

        def drawn(hand: str) -> Cell:
            share, stripes, texts = mixes[hand]
            return Cell(hand, _percent_held(share), min(share, 1), stripes, ", ".join(texts))

        mixes = {hand: mix(keys) for hand, keys in keys_of.items()}
        shares = {hand: share for hand, (share, _, _) in mixes.items() if share}
        super().__init__(shares, drawn, deck, words.say("range.legend"))
        self.legend = [*zip(*mix([key for keys in keys_of.values() for key in keys])[1:], strict=False)]
