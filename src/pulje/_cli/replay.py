"""`pulje replay`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress

from pulje._base.arguments import bounded
from pulje._base.decoding import text_blocks
from pulje._base.errors import OptionError
from pulje._cards.writing import SYMBOLS
from pulje._cli._console import BAD_INPUT, DISAGREED, FINE, Console, counted
from pulje._cli._lines import open_bytes
from pulje._cli._options import add_language
from pulje._cli._processes import MAX_JOBS, in_order
from pulje._cli._progress import ProgressBar
from pulje._cli._replay_report import BY_HOUSE_RULE, UNCHECKED, Reporter
from pulje._words import language
from pulje.history._sources import Piece, files, pieces, text_pieces
from pulje.history._verdicts import STATUSES

EXAMPLES = """
pulje replay hands.phhs histories/
pulje replay hand.phh --show --lang da
gzip -dc hands.phhs.gz | pulje replay - --json
"""
_EXIT = {"ok": FINE, "incomplete": FINE, "mismatch": DISAGREED, "illegal": DISAGREED, "unreadable": BAD_INPUT}
_BAD_FILES = "bad files"  # counted beside the statuses: unreadable, but no hands
_BATCH = 1 << 18  # characters: some 500 hands
_BATCHES_ALONE = 24  # starting processes takes about as long as these


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="a .phh or .phhs file, or a folder; - or none is standard input",
    )
    parser.add_argument("--show", action="store_true", help="tell each hand street by street")
    add_language(parser)
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="processes; by default, all CPUs for large inputs"
    )


def _pieces(paths: list[str]) -> Iterator[Piece]:
    for path in paths:
        if path == "-":
            with open_bytes(path) as stream:
                yield from text_pieces(path, text_blocks(stream))
        else:
            yield from pieces(path)


def _batches(found: Iterable[Piece], counts: Counter[str]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for piece in found:
        batch.append(piece)
        counts[_BAD_FILES] += isinstance(piece[1], str)
        size += 100 + (0 if isinstance(piece[1], str) else len(piece[1].text))
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _total_size(paths: list[str]) -> int:
    """For the progress bar; 0 where it is not known."""
    if "-" in paths or sys.stderr is None or not sys.stderr.isatty():
        return 0
    total = 0
    for path in paths:
        for file in files(path):
            with suppress(OSError):
                total += os.path.getsize(file) if isinstance(file, str) else 0
    return total


def _summary(counts: Counter[str]) -> str:
    bad = counts[_BAD_FILES]
    counts = counts - Counter(unreadable=bad)
    hands = sum(counts[status] for status in STATUSES)
    tally = ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status])
    unchecked = f" ({counts[UNCHECKED]:,} with no recorded result to compare)" if counts[UNCHECKED] else ""
    parts = [counted(hands, "hand") + (f": {tally}{unchecked}" if hands else "")]
    if counts[BY_HOUSE_RULE]:
        parts.append(f"{counts[BY_HOUSE_RULE]:,} needed a house rule")
    if bad:
        parts.append(f"{counted(bad, 'file')} could not be read")
    return "; ".join(parts)


def run(arguments: Namespace, console: Console) -> int:
    language(arguments.lang)
    jobs = None if arguments.jobs is None else bounded(arguments.jobs, "--jobs", 1, MAX_JOBS)
    if not arguments.paths and (sys.stdin is None or sys.stdin.isatty()):
        raise OptionError("give a file or a folder, as in: pulje replay hands.phhs")
    if arguments.lang != "en" and not arguments.show:
        console.note("pulje: --lang is not used without --show; verdicts are in English")
    paths = arguments.paths or ["-"]
    symbols = console.terminal and console.can_show(SYMBOLS) and not arguments.json
    reporter = Reporter(arguments.json, arguments.show, arguments.lang, symbols)
    counts: Counter[str] = Counter()
    done, total = 0, _total_size(paths)
    batches = _batches(_pieces(paths), counts)
    reports = in_order(reporter.report, batches, jobs, alone=0 if jobs else _BATCHES_ALONE)
    with ProgressBar() as progress, closing(reports):
        for text, statuses, size in reports:
            if text:
                progress.clear()
                console.write(text)
            counts.update(statuses)
            console.status = max(console.status, *(_EXIT.get(status, FINE) for status in statuses))
            done += size
            progress(min(done, total), total)
    (console.note if arguments.json else console.line)(_summary(counts))
    return console.status
