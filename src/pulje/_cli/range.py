"""`pulje range`."""

from argparse import ArgumentParser, Namespace
from math import comb, isfinite

from pulje._base.errors import CountError, OptionError, RangeError, short_repr
from pulje._base.plots import PlotPath, check_plot
from pulje._cards.card import NAMES
from pulje._cli._console import FINE, Console
from pulje._cli._options import add_game, add_language, chosen_game
from pulje._cli._range_text import note_omaha_slang, short_name
from pulje._orders.holdings import check_board_size, read_board
from pulje._orders.made import Draw, Made
from pulje._orders.specs import SPECS
from pulje._ranges.grid import shares_by_hand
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


class RangeReport:
    def __init__(self, hands: Range, board: list[int], lang: str) -> None:
        self.hands, self.board, self.spec = hands, board, hands._spec
        self.lang, self.words = lang, language(lang)
        self.live = hands.without(board)
        self.grid = None if self.spec.two_from_hole else hands._grid(board, lang)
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

    def bars(self) -> dict[str, dict[str, tuple[float, str]]]:
        """Under each heading, the classes that some hand has."""
        groups = {
            self.words.say(heading): {
                kind.describe(self.lang): (share, self.words.number(share, ".1%"))
                for kind, share in self.shares.items()
                if isinstance(kind, group) and share
            }
            for heading, group in (("range.made", Made), ("range.draws", Draw))
        }
        return {heading: shares for heading, shares in groups.items() if shares}

    def show(self, console: Console) -> None:
        words = self.words
        console.line(console.paint(self.name, "bold"))
        if self.grid:
            console.line(self.grid.text(console.colour))
        whole, *left = self.counts()
        console.line(whole)
        if self.board:
            console.line(f"\n{words.say('equity.board', cards=console.cards(self.board, words))}\n{left[0]}")
        block, rows = "█" if console.can_show("█") else "#", []
        for heading, shares in self.bars().items():
            rows += [["", "", ""], [console.paint(heading, "bold"), "", ""]]
            for name, (share, text) in shares.items():
                rows.append([f"  {name}", f"{text:>6}", block * max(round(share * _LONGEST_BAR), 1)])
        console.table(rows)

    def plot(self, path: PlotPath) -> None:
        words, board = self.words, " ".join(NAMES[card] for card in self.board)
        title = words.say("equity.on", what=self.name, board=board) if board else self.name
        self.hands._grid(self.board, self.lang).plot(path, f"{title}\n{' '.join(self.counts())}", self.bars())

    def fields(self) -> dict[str, object]:
        def count(hands: Range) -> dict[str, object]:
            weight = _total_weight(hands)
            return {"combinations": len(hands), "weight": weight if isfinite(weight) else None}

        fields = {"range": str(self.hands), "game": self.spec.name, **count(self.hands)}
        fields["board"] = [NAMES[card] for card in self.board]
        if self.board:
            fields["left"] = count(self.live)
        if self.grid:
            fields["grid"] = shares_by_hand(self.grid.rows)
        for field, group in (("made", Made), ("draws", Draw)) if self.shares else ():
            kinds = [kind for kind in self.shares if isinstance(kind, group)]
            fields[field] = {str(kind.name).lower(): self.shares[kind] for kind in kinds}
        return fields
