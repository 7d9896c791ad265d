"""`pulje rank`."""

import os
from argparse import ArgumentParser, Namespace

from pulje._base.errors import CardError, OptionError, short_repr
from pulje._cli._console import Console
from pulje._cli._hand_report import HandReport
from pulje._cli._options import add_encoding, add_game
from pulje._orders.ranks import hand_phrase

EXAMPLES = """
pulje rank As Ad Kh Kd 5c 3s 2s
pulje rank 9-10-Kn-D-Ko alle i spar --lang da
pulje rank AsAd3d2s --board 4s8c3sKdQh --game omaha-hilo
pulje rank --file hands.csv --json
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("hand", nargs="*", metavar="HAND", help="the cards, quoted or not")
    parser.add_argument("--file", help="a hand a line, or a card a column; - is standard input")
    add_encoding(parser)
    add_game(parser)


def run(arguments: Namespace, console: Console) -> None:
    report = HandReport(arguments)
    words = report.words
    if bool(arguments.hand) == (arguments.file is not None):
        raise OptionError("give either a hand or --file, as in: pulje rank As Ad Kh Kd 5c")
    if arguments.file is not None:
        from pulje._cli._rank_file import FileRanker

        FileRanker(arguments.file, report, console).read(arguments.encoding)
        return
    if arguments.encoding is not None:
        console.note("pulje: --encoding is not used without --file")
    try:
        high, low = report.ranked(" ".join(arguments.hand))
    except CardError:
        if os.path.isfile(arguments.hand[0]):
            raise OptionError(f"{short_repr(arguments.hand[0])} is a file; give it with --file") from None
        raise
    if arguments.json:
        console.json(report.fields(high, low))
        return
    rank = high.rank
    rows = [
        (words.say("label.category"), hand_phrase("category", rank, words)),
        (words.say("label.cards" if rank._order == "badugi" else "label.five"), high.shown(console, words)),
        (words.say("label.rank"), words.say("label.place", rank=int(rank), count=rank._count)),
    ]
    if report.has_low:
        cards = f" ({low.shown(console, words)})" if low and low.cards else ""
        rows.append((words.say("equity.low"), report.low_name(low.rank if low else None) + cards))
    console.line(console.paint(hand_phrase("name", rank, words), "bold"))
    console.table(rows)
