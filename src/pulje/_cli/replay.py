"""`pulje replay`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing

from pulje._base.terminal import ProgressBar
from pulje._cards.writing import SYMBOLS
from pulje._cli._batches import BAD_FILES, add_jobs, add_paths, file_notes, paths_of, total_size, worked_on
from pulje._cli._console import FINE, Console, counted
from pulje._cli._options import add_language
from pulje._cli._replay_report import BY_HOUSE_RULE, EXIT_STATUS, UNCHECKED, Reporter
from pulje._words import language
from pulje.history._verdicts import STATUSES

EXAMPLES = """
pulje replay hands.phhs HandHistory/
pulje replay hand.phh --show --lang da
pulje replay download.zip --json
"""


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--show", action="store_true", help="tell each hand street by street")
    add_language(parser)
    add_jobs(parser)


def _summary(counts: Counter[str]) -> str:
    counts = counts - Counter(unreadable=counts[BAD_FILES])
    hands = sum(counts[status] for status in STATUSES)
    tally = ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status])
    unchecked = f" ({counts[UNCHECKED]:,} with no recorded result to compare)" if counts[UNCHECKED] else ""
    parts = [counted(hands, "hand") + (f": {tally}{unchecked}" if hands else "")]
    if counts[BY_HOUSE_RULE]:
        parts.append(f"{counts[BY_HOUSE_RULE]:,} needed a house rule")
    return "; ".join([*parts, *file_notes(counts)])


def run(arguments: Namespace, console: Console) -> int:
    language(arguments.lang)
    paths = paths_of(arguments, "pulje replay hands.phhs")
    if arguments.lang != "en" and not arguments.show:
        console.note("pulje: --lang is not used without --show; verdicts are in English")
    symbols = console.terminal and console.can_show(SYMBOLS) and not arguments.json
    reporter = Reporter(arguments.json, arguments.show, arguments.lang, symbols)
    counts: Counter[str] = Counter()
    reports = worked_on(reporter.report, paths, arguments, console, counts)
    done, total = 0, total_size(paths)
    with ProgressBar() as progress, closing(reports):
        for text, statuses, size in reports:
            counts.update(statuses)
            console.status = max(console.status, *(EXIT_STATUS.get(status, FINE) for status in statuses))
            if text:  # after the status, which stands even if `head` ends the printing
                progress.clear()
                console.write(text)
            done += size
            progress(min(done, total), total)
    (console.note if arguments.json else console.line)(_summary(counts))
    return console.status
