"""`pulje range`."""

from argparse import ArgumentParser, Namespace
from math import comb, isfinite
from typing import Any

from pulje._base.errors import CountError, OptionError, RangeError, short_repr, shortened
from pulje._base.plots import PlotPath, plot_curves
from pulje._cards.card import NAMES
from pulje._cli._console import Console
from pulje._cli._options import add_game, chosen_game
from pulje._cli.equity import card_names, note_omaha_slang, on_board
from pulje._equity.equity import combo_equity, equity, next_cards
from pulje._orders.holdings import check_board_size, read_board
from pulje._orders.made import Draw, Made
from pulje._orders.specs import SPECS
from pulje._ranges.range import Range
from pulje._ranges.two_cards import TwoCardHands
from pulje._ranking.games import game_of
from pulje._words import language

EXAMPLES = """
pulje range "22+,A2s+,KTs+,ATo+" --board Kh9h4c --plot range.png
pulje range 15% --vs 5%-40% --board Kh9h4c --plot curves.png
pulje range '20%!AA' --game plo
"""
_LONGEST_NAME = 70
_LONGEST_BAR = 30
_OMAHA_TRIALS = 50_000  # for each next card; to count them all can take a minute
_CARDS_NAMED = 6  # of the best, and of the worst


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("terms", nargs="+", metavar="RANGE", help="such as QQ+,AKs or 15%%")
    parser.add_argument("--vs", nargs="+", metavar="RANGE", help="a second range to play it against")
    add_game(parser)
    parser.add_argument("--plot", metavar="FILE", help="draw it in a .png, .svg, .pdf or .jpg file")


def run(arguments: Namespace, console: Console) -> None:
    spec, sides = chosen_game(arguments) or SPECS["holdem"], []
    if board := read_board(spec, arguments.board):
        check_board_size(spec, len(board))
    for text in map(" ".join, filter(None, (arguments.terms, arguments.vs))):
        try:
            hands = Range(text, game=game_of(spec))
        except RangeError as error:
            if arguments.game is None and error.code == "not-two-cards":
                raise CountError(f"{error}; see --board and --game") from None
            raise
        if not hands:
            raise RangeError(f"the range {short_repr(text)} is empty")
        if spec.two_from_hole:
            note_omaha_slang(text, console)
        sides.append(RangeReport(hands, board, arguments.lang))
    if arguments.plot is not None and spec.two_from_hole:
        raise OptionError(f"--plot is for holdem and short-deck, not {spec.name}")
    report = VersusReport(sides) if arguments.vs else sides[0]
    if board and spec.name != "holdem":
        console.note(f"pulje: made hands and draws are for holdem, so in {spec.name} the board only blocks")
    if arguments.json:
        console.json(report.fields())
    else:
        report.show(console)
    if arguments.plot is not None:
        console.flush()
        report.plot(arguments.plot)


def _total_weight(hands: Range) -> float:
    held = hands._hands
    if isinstance(held, TwoCardHands):
        return sum(held.weights.values())
    return sum(weight * len(part) for weight, part in held.sets.items())


class RangeReport:
    def __init__(self, hands: Range, board: list[int], lang: str) -> None:
        self.hands, self.board, self.spec = hands, board, hands._spec
        self.lang, self.words = lang, language(lang)
        self.name, self.live = shortened(str(hands), _LONGEST_NAME), hands.without(board)
        self.grid = None if self.spec.two_from_hole else hands._grid(board, lang)
        self.shares = hands.breakdown(board) if board and self.spec.name == "holdem" else {}

    def _combos(self, weight: float) -> str:
        rounded, form = (round(weight, 2), ",.10g") if weight >= 1 else (weight, ".2g")
        return self.words.number(rounded, form)

    def _count(self, hands: Range) -> str:
        words, weight = self.words, _total_weight(hands)
        if weight == len(hands):
            return words.counted("range.hands", len(hands))
        written = self._combos(weight)
        combos = words.say(f"range.hands.{'one' if written == '1' else 'many'}", count=written)
        return words.say("range.weighted", hands=combos, count=words.number(len(hands)))

    def counts(self) -> list[str]:
        words, all_hands = self.words, comb(len(self.spec.deck), self.spec.hole_cards)
        share = 100 * _total_weight(self.hands) / all_hands
        percent = words.number(share, ".1f" if 1 <= share < 1e6 else ".2g")
        lines = [words.say("range.share", hands=self._count(self.hands), share=f"{percent}%")]
        return [*lines, words.say("range.left", hands=self._count(self.live))] if self.board else lines

    def figures(self, kind: Made | Draw) -> list[str]:
        """The share of the range that has it, and its combos."""
        share = self.shares[kind]
        return [self.words.number(share, "6.1%"), self._combos(share and share * _total_weight(self.live))]

    def kinds(self, sides: "list[RangeReport]") -> dict[str, list[Made | Draw]]:
        """Under each heading, the classes that some hand of these ranges has."""
        held = [kind for kind in self.shares if any(side.shares[kind] for side in sides)]
        groups = {
            self.words.say(heading): [kind for kind in held if isinstance(kind, group)]
            for heading, group in (("range.made", Made), ("range.draws", Draw))
        }
        return {heading: kinds for heading, kinds in groups.items() if kinds}

    def breakdown(self, console: Console, sides: "list[RangeReport]") -> list[list[str]]:
        """Rows with the figures of each of these ranges, and for a single one a bar."""
        block, rows = "█" if console.can_show("█") else "#", []
        for heading, kinds in self.kinds(sides).items():
            rows.append([""])
            rows.append([console.paint(heading, "bold"), *["", self.words.say("range.combos")] * len(sides)])
            for kind in kinds:
                figures = [text for side in sides for text in side.figures(kind)]
                bar = "" if sides[1:] else block * max(round(self.shares[kind] * _LONGEST_BAR), 1)
                rows.append([f"  {kind.describe(self.lang)}", *figures, bar])
        return rows

    def show_grid(self, console: Console, heading: str) -> None:
        console.line(console.paint(heading, "bold"))
        if self.grid:
            console.line(self.grid.text(console.colour))

    def show(self, console: Console) -> None:
        self.show_grid(console, self.name)
        words, (whole, *left) = self.words, self.counts()
        console.line(whole)
        if self.board:
            console.line(f"\n{words.say('equity.board', cards=console.cards(self.board, words))}\n{left[0]}")
        console.table(self.breakdown(console, [self]), "<>>")

    def plot(self, path: PlotPath) -> None:
        bars = {
            heading: {
                kind.describe(self.lang): (self.shares[kind], "{} ({})".format(*self.figures(kind)).lstrip())
                for kind in kinds
            }
            for heading, kinds in self.kinds([self]).items()
        }
        if self.grid:
            title = on_board(self.name, self.board, self.words)
            self.grid.plot(path, f"{title}\n{' '.join(self.counts())}", bars)

    def fields(self) -> dict[str, object]:
        def count(hands: Range) -> dict[str, object]:
            weight = _total_weight(hands)
            return {"combinations": len(hands), "weight": weight if isfinite(weight) else None}

        fields = {"range": str(self.hands), "game": self.spec.name, **count(self.hands)}
        fields["board"] = card_names(self.board)
        if self.board:
            fields["left"] = count(self.live)
        if self.grid:
            fields["grid"] = self.grid.shares
        for field, group in (("made", Made), ("draws", Draw)) if self.shares else ():
            kinds = [kind for kind in self.shares if isinstance(kind, group)]
            fields[field] = {str(kind.name).lower(): self.shares[kind] for kind in kinds}
        return fields


class VersusReport:
    def __init__(self, sides: list[RangeReport]) -> None:
        self.sides, self.first, self.words = sides, sides[0], sides[0].words
        self.titles = [self.words.say("range.number", number=number) for number in (1, 2)]
        board, spec = self.first.board, self.first.spec
        self.spot: dict[str, Any] = {"players": [side.hands for side in sides], "board": board, "game": spec}
        self.overall = equity(**self.spot, seed=1, progress=True)
        self.next, trials = {}, _OMAHA_TRIALS if spec.two_from_hole else None
        if 0 < len(board) < 5:
            self.next = next_cards(**self.spot, trials=trials, seed=1, progress=True)

    def show(self, console: Console) -> None:
        words, (one, other) = self.words, self.titles
        for title, side in zip(self.titles, self.sides, strict=True):
            side.show_grid(console, f"{title}: {side.name}")
            console.line(f"{' '.join(side.counts())}\n")
        equities = [text for share in self.overall.equity for text in (words.number(share, ".1%"), "")]
        heading = [console.cards(self.first.board, words), one, "", other]
        rows = [heading, [console.paint(words.say("equity.equity"), "bold"), *equities]]
        console.table([*rows, *self.first.breakdown(console, self.sides)], "<>>>>")
        console.line(self.overall._method(words))
        if self.next:
            console.line(f"\n{console.paint(words.say('range.next'), 'bold')}")
            shares, rows = {card: result.equity[0] for card, result in self.next.items()}, []
            for key, sign in (("range.best", -1), ("range.worst", 1)):
                cards = sorted(shares, key=lambda card: round(sign * shares[card], 9))[:_CARDS_NAMED]
                named = (
                    f"{console.cards([card], words)} {words.number(shares[card], '.1%')}" for card in cards
                )
                rows.append([words.say(key), *named])
            console.table(rows)
            if not (last := self.next[cards[0]]).exact:
                console.line(last._method(words))

    def plot(self, path: PlotPath) -> None:
        say, curves = self.words.say, {}
        for seat, side in enumerate(self.sides):
            name = f"{self.titles[seat]} ({self.words.number(self.overall.equity[seat], '.1%')}): {side.name}"
            curves[name] = combo_equity(**self.spot, player=seat, seed=1).to_columns()
        title = say("equity.against", own=self.titles[0], others=self.titles[1])
        title = on_board(title, self.first.board, self.words)
        plot_curves(path, title, curves, say("range.curve"), say("equity.equity"))

    def fields(self) -> dict[str, object]:
        return {
            "ranges": [side.fields() for side in self.sides],
            **{name: getattr(self.overall, name) for name in ("equity", "exact", "stderr")},
            "next_cards": {NAMES[card]: result.equity[0] for card, result in self.next.items()},
        }
