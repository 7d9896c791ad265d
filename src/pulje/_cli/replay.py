"""`pulje replay`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing

from pulje._cards.writing import SYMBOLS
from pulje._cli._batches import HandFiles, add_hand_files
from pulje._cli._console import Console, counted
from pulje._cli._options import add_language
from pulje._cli._replay_report import BY_HOUSE_RULE, UNCHECKED, CauseCounts, Reporter, add_all, tally
from pulje._words import language
from pulje.history._verdicts import STATUSES

EXAMPLES = """
pulje replay hands.phhs HandHistory/
pulje replay hand.phh --show --lang da
pulje replay download.zip --json
"""


def add_arguments(parser: ArgumentParser) -> None:
    add_hand_files(parser)
    parser.add_argument("--show", action="store_true", help="tell each hand street by street")
    add_all(parser)
    add_language(parser)


def _summary(counts: Counter[str], files: HandFiles) -> str:
    counts = counts - Counter(unreadable=files.unreadable)
    hands = sum(counts[status] for status in STATUSES)
    unchecked = f" ({counts[UNCHECKED]:,} with no recorded result to compare)" if counts[UNCHECKED] else ""
    parts = [counted(hands, "hand") + (f": {tally(counts)}{unchecked}" if hands else "")]
    if counts[BY_HOUSE_RULE]:
        parts.append(f"{counts[BY_HOUSE_RULE]:,} needed a house rule")
    return "; ".join([*parts, *files.notes()])


def run(arguments: Namespace, console: Console) -> int:
    language(arguments.lang)
    files = HandFiles(arguments, console, "pulje replay hands.phhs")
    if arguments.lang != "en" and not arguments.show:
        console.note("pulje: --lang is not used without --show; verdicts are in English")
    symbols = console.terminal and console.can_show(SYMBOLS) and not arguments.json
    reporter = Reporter(arguments.json, arguments.show, arguments.lang, symbols)
    counts: Counter[str] = Counter()
    causes = CauseCounts(arguments, console, prints_all=arguments.json or arguments.show)
    with closing(files.map(reporter.report)) as reports:
        for findings, statuses in reports:
            counts.update(statuses)
            causes.add(findings)
    causes.close(_summary(counts, files))
    return console.status
