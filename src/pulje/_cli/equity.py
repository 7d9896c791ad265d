"""`pulje equity`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from pulje._base.arguments import bounded
from pulje._base.errors import OptionError, short_repr, shortened
from pulje._cards.card import CARDS_OF, NAMES
from pulje._cli._console import Console
from pulje._cli._options import add_game, chosen_game
from pulje._equity.equity import combo_equity, equity
from pulje._equity.players import has_two_cards
from pulje._equity.results import Equity
from pulje._equity.spots import Player, Spot, read_spot
from pulje._orders.specs import SPECS, find_spec
from pulje._ranges.range import Range
from pulje._ranking.games import game_of, leader, outs
from pulje._words import language
from pulje._words.table import Language

EXAMPLES = """
pulje equity AhKh "QQ+,AKs" --board 2c7dJh
pulje equity AsAhKsKh JdTd9c8c --game omaha
pulje equity 'AA$ds' 9c8c7d6d --game omaha-hilo
pulje equity AhKh random random --trials 1e6 --seed 1
pulje equity "22+,A2s+,KTs+,ATo+" QsQc --board 2c7dJh --grid
"""
_LONGEST_NAME = 36
# By an error's code: in place of the library's advice, which names its own arguments.
ADVICE = {"long-hand": "see --board and --game", "too-many-deals": "sample it instead, with --trials N"}


def _count(text: str) -> int:
    match = re.fullmatch(r"(\d{1,30}|\d{1,3}(?:[,_]\d{3}){1,9})(?:(?:\.(\d{1,30}))?[eE]\+?(\d\d?))?", text)
    if not match or len(decimals := (match[2] or "").rstrip("0")) > (exponent := int(match[3] or 0)):
        raise ArgumentTypeError(f"expected a whole number such as 500000 or 1e6, got {short_repr(text)}")
    return int(match[1].replace(",", "") + decimals + "0" * (exponent - len(decimals)))


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="*", metavar="PLAYER", help="cards, a range or random; quote one that has spaces")
    add_game(parser)
    add("--dead", metavar="CARDS", help="cards that are out of the deck; if repeated, they add up")
    add("--exact", action="store_true", help="count every deal, even in a long job")
    add("--trials", type=_count, metavar="N", help="sample this many deals")
    add("--seed", type=int, metavar="N", help="repeat a sampled result")
    add("--threads", type=int, metavar="N", help="use this many threads at most")
    add("--grid", action="store_true", help="show one player's equity with each starting hand")
    add("--plot", metavar="FILE", help="draw that grid in a .png, .svg, .pdf or .jpg file")
    add("--player", type=int, metavar="N", help="whose grid, from 1; by default the first with a range")


def run(arguments: Namespace, console: Console) -> None:
    if arguments.exact and arguments.trials is not None:
        raise OptionError("--trials means sampling; give either it or --exact")
    words = language(arguments.lang)
    game = game_of(chosen_game(arguments) or SPECS["holdem"])
    spot = read_spot(arguments.players, arguments.board, arguments.dead, game, first_number=1)
    seat = _seat_of_grid(arguments, spot)
    if _looks_split(arguments.players, spot):
        console.note(f"pulje: read as {len(spot.players)} players; quote a hand or a range that has spaces")
    for text in arguments.players if spot.has_omaha_ranges else ():
        note_omaha_slang(text, console)
    options: dict[str, Any] = {name: vars(arguments)[name] for name in ("dead", "trials", "seed", "threads")}
    options.update(game=game, method="exact" if arguments.exact else "auto", progress=True)
    if seat is None:
        result, grid = equity(arguments.players, arguments.board, **options), None
    else:
        combinations = combo_equity(arguments.players, arguments.board, player=seat, **options)
        result, grid = combinations.overall, combinations._grid(arguments.lang)
    if result.exact and arguments.seed is not None:
        console.note("pulje: --seed is not used, as every deal was counted; --trials N samples")

    report = EquityReport(arguments.players, spot, result, words)
    if arguments.json:
        fields = report.fields()
        if grid and arguments.grid:
            fields.update(grid_player=seat, grid=grid.shares)
        console.json(fields)
    else:
        report.show(console)
    if grid and seat is not None:
        title = report.title(seat)
        if arguments.grid and not arguments.json:
            console.line(f"\n{console.paint(title, 'bold')}\n{grid.text(console.colour)}")
        if arguments.plot is not None:
            console.flush()
            grid.plot(arguments.plot, title)


def _looks_split(texts: list[str], spot: Spot) -> bool:
    """As the shell leaves `Ah Kh` or `QQ+, AKs`. Both are also valid as they stand."""
    single = [isinstance(hand, list) and len(hand) == 1 for hand in spot.players]
    return any(
        one.endswith((",", ";", "-")) or other.startswith((",", ";")) for one, other in pairwise(texts)
    ) or (len(texts) > 2 and (True, True) in pairwise(single))


def _seat_of_grid(arguments: Namespace, spot: Spot) -> int | None:
    if not arguments.grid and arguments.plot is None:
        if arguments.player is not None:
            raise OptionError("--player needs --grid or --plot")
        return None
    if not has_two_cards(spot.spec):
        raise OptionError(f"--grid and --plot are for holdem and short-deck, not {spot.spec.name}")
    if arguments.player is not None:
        return bounded(arguments.player, "--player", 1, len(spot.players)) - 1
    ranges = [seat for seat, hand in enumerate(spot.players) if isinstance(hand, dict) and len(hand) > 1]
    unknown = [seat for seat, hand in enumerate(spot.players) if isinstance(hand, list) and len(hand) < 2]
    return [*ranges, *unknown, 0][0]


def note_omaha_slang(text: str, console: Console) -> None:
    """Players say AAxx and AAds, and in the syntax of Omaha ranges those are something else."""
    if match := re.search(r"(?<![^ ,:!(])([2-9TJQKA]{2,5})(x{2,4}|ds|ss)(?![^ ,:!)$@])", text, re.I):
        ranks, ending = match.groups()
        any_cards = f"x is a suit; for any other cards, write {ranks}"
        advice = any_cards if ending[0] in "xX" else f"{ending} is two suits; the macro is {ranks}${ending}"
        console.note(f"pulje: in {short_repr(match[0])}, {advice}")


def card_names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]


def on_board(what: str, board: list[int], words: Language) -> str:
    return words.say("equity.on", what=what, board=" ".join(card_names(board))) if board else what


def _only_hand(player: Player) -> list[int]:
    """The cards that a player is sure to hold. In hold'em, text such as A♥K♥ is a range of one hand."""
    if isinstance(player, list):
        return player
    if len(player) > 1:
        return []
    return [*(CARDS_OF[min(player)] if isinstance(player, dict) else next(iter(player))[0])]


class EquityReport:
    def __init__(self, texts: list[str], spot: Spot, result: Equity, words: Language) -> None:
        self.texts, self.spot, self.result, self.words = texts, spot, result, words
        self.game = game_of(find_spec(spot.spec, spot.hole_size))
        self.known = [hand for hand in map(_only_hand, spot.players) if len(hand) == spot.hole_size]
        has_outs = len(self.known) == len(spot.players) and len(spot.board) in (3, 4)
        self.outs = outs(self.known, spot.board, dead=spot.dead, game=self.game) if has_outs else ()

    def name(self, seat: int, console: Console | None = None) -> str:
        """A player as they were understood, so that a hand which the shell split in two is seen as such."""
        hand = self.spot.players[seat]
        if not isinstance(hand, list):
            game = self.game if self.spot.spec.two_from_hole else "holdem"
            return shortened(str(Range(self.texts[seat], game=game)), _LONGEST_NAME)
        if not hand:
            return self.words.say("equity.random")
        cards = console.cards(hand, self.words) if console else " ".join(card_names(hand))
        return cards + " ??" * (self.spot.hole_size - len(hand))

    def title(self, seat: int) -> str:
        say, names = self.words.say, [self.name(other) for other in range(len(self.texts))]
        own = names.pop(seat)
        others = say("equity.others", count=len(names)) if names[1:] else names[0]
        return on_board(say("equity.against", own=own, others=others), self.spot.board, self.words)

    def show(self, console: Console) -> None:
        spot, result, words = self.spot, self.result, self.words
        columns = result._columns(bool(self.spot.spec.low))
        rows = [["", words.say("equity.player"), *(f"{words.say(f'equity.{key}'):>7}" for key in columns)]]
        for seat, share in enumerate(result.equity):
            shares = [
                words.number(column[seat], "7.3%" if key == "error" else "7.2%")
                for key, column in columns.items()
            ]
            if share == max(result.equity):
                shares[0] = console.paint(shares[0], "green")
            rows.append([str(seat + 1), self.name(seat, console), *shares])
        console.table(rows)
        for key, cards in (("equity.board", spot.board), ("equity.dead", spot.dead)):
            if cards:
                console.line(words.say(key, cards=console.cards(cards, words)))
        console.line(result._method(words))
        for seat, own in enumerate(self.outs):
            if own:
                line = words.counted("outs", len(own), number=seat + 1, cards=console.cards(own, words))
            else:
                leads = seat == leader(self.game, self.known, spot.board)
                line = words.say("outs.leads" if leads else "outs.none", number=seat + 1)
            console.line(line)

    def fields(self) -> dict[str, object]:
        spot, halves = self.spot, ("high", "low") if self.spot.spec.low else ()
        names = ("equity", *halves, "wins", "ties", "deals", "exact", "stderr", "seed")
        fields: dict[str, object] = {name: getattr(self.result, name) for name in names}
        if not 0 < self.result.deals < float("inf"):  # by extreme weights; JSON has no infinity
            fields.update(wins=None, ties=None, deals=None)
        fields.update(players=self.texts, board=card_names(spot.board), dead=card_names(spot.dead))
        fields["game"] = spot.spec.name
        if self.outs:
            fields["outs"] = [card_names(own) for own in self.outs]
        return fields
