"""`pulje range`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import combinations
from math import comb, isfinite

from pulje._base.errors import CountError, OptionError, RangeError, short_repr
from pulje._base.plots import PlotPath, check_plot, plot_range
from pulje._cards.card import NAMES
from pulje._cli._console import FINE, Console
from pulje._cli._options import add_game, add_language, chosen_game
from pulje._cli._range_text import note_omaha_slang, short_name
from pulje._equity.grid import Cell, Grid, grid_lines, grid_of, hand_of, shaded, shares_by_hand
from pulje._orders.holdings import check_board_size, read_board
from pulje._orders.made import Draw, Made
from pulje._orders.specs import SPECS
from pulje._ranges.range import Range
from pulje._ranges.two_cards import TwoCardHands
from pulje._ranking.games import game_of
from pulje._words import language

EXAMPLES = """
pulje range 15%
pulje range "22+,A2s+,KTs+,ATo+" --board Kh9h4c --plot range.png
pulje range 'AA$ds' --game omaha
"""
_LONGEST_NAME = 70
_LONGEST_BAR = 30
_WHOLE, _PART = 114, 229  # green and yellow, in the terminal's 256 colours


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("terms", nargs="+", metavar="RANGE", help="such as QQ+,AKs or 15%%")
    add_game(parser)
    add_language(parser)
    parser.add_argument("--plot", metavar="FILE", help="draw it in a .png, .svg, .pdf or .jpg file")


def run(arguments: Namespace, console: Console) -> int:
    spec, text = chosen_game(arguments) or SPECS["holdem"], " ".join(arguments.terms)
    try:
        hands = Range(text, game=game_of(spec))
    except RangeError as error:
        if arguments.game is None and error.code == "not-two-cards":
            raise CountError(f"{error}; see --board and --game") from None
        raise
    if not hands:
        raise RangeError(f"the range {short_repr(text)} is empty")
    board = read_board(spec, arguments.board)
    if board:
        check_board_size(spec, len(board))
    if spec.two_from_hole:
        note_omaha_slang(text, console)
    if arguments.plot is not None:
        if spec.two_from_hole:
            raise OptionError(f"--plot is for holdem and short-deck, not {spec.name}")
        check_plot(arguments.plot)
    report = RangeReport(hands, board, arguments.lang)
    if board and spec.name != "holdem":
        console.note(f"pulje: made hands and draws are for holdem, so in {spec.name} the board only blocks")
    if arguments.json:
        console.json(report.fields())
    else:
        report.show(console)
    if arguments.plot is not None:
        console.flush()
        report.plot(arguments.plot)
    return FINE


def _total_weight(hands: Range) -> float:
    held = hands._hands
    if isinstance(held, TwoCardHands):
        return sum(held.weights.values())
    return sum(weight * len(part) for weight, part in held.sets.items())


def _grid(hands: Range, board: list[int]) -> Grid:
    """Each hand's mean weight, over the combinations that the board leaves."""
    deck = hands._spec.deck
    possible = Counter(map(hand_of, combinations([card for card in deck if card not in board], 2)))
    weights: dict[str, list[float]] = {}
    for cards, weight in hands:
        weights.setdefault(hand_of(cards), []).append(weight)
    return grid_of(
        {
            hand: max(held) * (sum(one / max(held) for one in held) / possible[hand])
            for hand, held in weights.items()
        },
        deck,
    )


def percent_held(share: float) -> str:
    """Rounding must not make a part look like none of a hand, or all of it."""
    if share > 9.99:
        return "999+"
    return "<1" if share < 0.01 else ">99" if 0.99 < share < 1 else f"{100 * share:.0f}"


class RangeReport:
    def __init__(self, hands: Range, board: list[int], lang: str) -> None:
        self.hands, self.board, self.spec = hands, board, hands._spec
        self.lang, self.words = lang, language(lang)
        self.live = hands.without(board)
        self.grid = [] if self.spec.two_from_hole else _grid(self.live, board)
        self.shares = hands.breakdown(board) if board and self.spec.name == "holdem" else {}
        self.all_hands = comb(len(self.spec.deck), self.spec.hole_cards)

    @property
    def name(self) -> str:
        return short_name(self.hands, _LONGEST_NAME)

    def _count(self, hands: Range) -> str:
        words, weight = self.words, _total_weight(hands)
        if weight == len(hands):
            return words.counted("range.hands", len(hands))
        written = words.number(round(weight, 2), ",.10g") if weight >= 1 else words.number(weight, ".2g")
        combos = words.say(f"range.hands.{'one' if written == '1' else 'many'}", count=written)
        return words.say("range.weighted", hands=combos, count=words.number(len(hands)))

    def counts(self) -> list[str]:
        words, share = self.words, 100 * _total_weight(self.hands) / self.all_hands
        percent = words.number(share, ".1f" if 1 <= share < 1e6 else ".2g")
        lines = [words.say("range.share", hands=self._count(self.hands), share=f"{percent}%")]
        return [*lines, words.say("range.left", hands=self._count(self.live))] if self.board else lines

    def bars(self) -> dict[str, dict[str, float]]:
        """Under each heading, the classes that some hand has."""
        groups = {
            self.words.say(heading): {
                kind.describe(self.lang): share
                for kind, share in self.shares.items()
                if isinstance(kind, group) and share
            }
            for heading, group in (("range.made", Made), ("range.draws", Draw))
        }
        return {heading: shares for heading, shares in groups.items() if shares}

    def show(self, console: Console) -> None:
        def written(cell: Cell) -> str:
            if cell.share is None:
                return "    ."
            text = f"{cell.hand if cell.share == 1 else percent_held(cell.share) + '%':>5}"
            return shaded(text, _WHOLE if cell.share >= 1 else _PART) if console.colour else text

        words = self.words
        console.line(console.paint(self.name, "bold"))
        if self.grid:
            console.line("\n".join([*grid_lines(self.grid, written, 5), words.say("range.legend")]))
        whole, *left = self.counts()
        console.line(whole)
        if self.board:
            console.line(f"\n{words.say('equity.board', cards=console.cards(self.board, words))}\n{left[0]}")
        block, rows = "█" if console.can_show("█") else "#", []
        for heading, shares in self.bars().items():
            rows += [["", "", ""], [console.paint(heading, "bold"), "", ""]]
            for name, share in shares.items():
                rows.append(
                    [f"  {name}", words.number(share, "6.1%"), block * max(round(share * _LONGEST_BAR), 1)]
                )
        console.table(rows)

    def plot(self, path: PlotPath) -> None:
        words, board = self.words, " ".join(NAMES[card] for card in self.board)
        title = words.say("equity.on", what=self.name, board=board) if board else self.name
        cells = [
            [
                (hand if not share or share == 1 else f"{hand}\n{percent_held(share)}%", share)
                for hand, share in row
            ]
            for row in self.grid
        ]
        plot_range(
            path, f"{title}\n{' '.join(self.counts())}", cells, self.bars(), lambda x: words.number(x, ".1%")
        )

    def fields(self) -> dict[str, object]:
        def count(hands: Range) -> dict[str, object]:
            weight = _total_weight(hands)
            return {"combinations": len(hands), "weight": weight if isfinite(weight) else None}

        fields = {"range": str(self.hands), "game": self.spec.name, **count(self.hands)}
        fields["board"] = [NAMES[card] for card in self.board]
        if self.board:
            fields["left"] = count(self.live)
        if self.grid:
            fields["grid"] = shares_by_hand(self.grid)
        for field, group in (("made", Made), ("draws", Draw)) if self.shares else ():
            kinds = [kind for kind in self.shares if isinstance(kind, group)]
            fields[field] = {str(kind.name).lower(): self.shares[kind] for kind in kinds}
        return fields
