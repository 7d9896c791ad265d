"""`pulje range`."""

from argparse import ArgumentParser, Namespace

from pulje._base.errors import CountError, OptionError, RangeError, short_repr
from pulje._base.plots import check_plot
from pulje._cli._console import FINE, Console
from pulje._cli._options import add_game, add_language, chosen_game
from pulje._cli._range_report import RangeReport
from pulje._cli._range_text import note_table_talk
from pulje._orders.holdings import check_board_size, read_board
from pulje._orders.specs import SPECS
from pulje._ranges.range import Range
from pulje._ranking.games import game_of

EXAMPLES = """
pulje range 15%
pulje range "22+,A2s+,KTs+,ATo+" --board Kh9h4c --plot range.png
pulje range 'AA$ds' --game omaha
"""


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
        if arguments.game is None and str(error).startswith("a combination has two cards"):
            raise CountError(f"{error}; see --board and --game") from None
        raise
    if not hands:
        raise RangeError(f"the range {short_repr(text)} is empty")
    board = read_board(spec, arguments.board)
    if board:
        check_board_size(spec, len(board))
    if spec.two_from_hole:
        note_table_talk(text, console)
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
