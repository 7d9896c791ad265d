"""`pulje convert`."""

import os
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import count

from pulje._base.errors import HistoryError, OptionError, safe
from pulje._base.files import replace_file
from pulje._cli._batches import HandFiles, add_hand_files
from pulje._cli._console import Console, counted
from pulje._cli.replay import CauseCounts, Finding, add_all, finding, tally, verdict_json
from pulje.history._phh.writing import toml_text
from pulje.history._records import Unreadable
from pulje.history._sources import Piece, files, hands_in
from pulje.history._verdicts import Verdict, unreadable

EXAMPLES = """
pulje convert HandHistory/ --output hands.phhs
pulje convert session.txt more.txt --output hands.phhs --force
"""
_LEFT_OUT = "left out"


def add_arguments(parser: ArgumentParser) -> None:
    add_hand_files(parser)
    parser.add_argument("--output", required=True, metavar="FILE", help="the .phhs file to write")
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    add_all(parser)


def _convert(as_json: bool, batch: list[Piece]) -> tuple[list[bytes], list[Finding], Counter[str]]:
    """Each hand's TOML, the verdicts, and the counts."""
    tables, findings, counts = [], [], Counter[str]()
    for piece in batch:
        for hand in hands_in(piece):
            if isinstance(hand, Verdict):
                verdict = hand
                counts[_LEFT_OUT] += not isinstance(piece[1], Unreadable)
            else:
                try:
                    tables.append(toml_text(hand._fields).encode())
                    verdict = hand.replay()
                    counts[verdict.status] += 1
                except HistoryError as error:  # as PHH, it is too long
                    verdict = unreadable(hand._place, Unreadable(str(error)))
                    counts[_LEFT_OUT] += 1
            text = "" if verdict.status == "ok" else verdict_json(verdict) if as_json else f"{verdict}\n"
            findings.append(finding(piece, verdict, text))
    return tables, findings, counts


def _check_files(output: str, paths: list[str], force: bool) -> None:
    for path in {*paths} - {"-"}:
        os.stat(path)  # a mistyped name stops it before anything is written
    extension = os.path.splitext(output)[1].lower()
    if output == "-" or (extension != ".phhs" and (os.path.isfile(output) or not os.path.exists(output))):
        raise OptionError("--output must name a .phhs file, as in: --output hands.phhs")
    for path in paths if os.path.isfile(output) else ():
        for file in files(path):
            if os.path.exists(file) and os.path.samefile(file, output):
                raise OptionError(f"{output} is among the files to convert; remove it, or write elsewhere")
    if os.path.isfile(output) and not force:
        raise OptionError(f"{output} exists; give --force to replace it, or write elsewhere")


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """By default they end the process on the spot, which would leave the unfinished file behind."""
    is_main = threading.current_thread() is threading.main_thread()
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if is_main and hasattr(signal, name)]
    caught = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]  # not under nohup
    for number in caught:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def run(arguments: Namespace, console: Console) -> None:
    inputs = HandFiles(arguments, console, "pulje convert HandHistory/ --output hands.phhs")
    _check_files(arguments.output, inputs.paths, arguments.force)
    console.ignores_broken_pipe = True
    causes = CauseCounts(console, prints_all=arguments.all)
    results = inputs.map(partial(_convert, arguments.json))

    def parts() -> Iterator[bytes]:
        numbers = count(1)
        for tables, findings, found in results:
            for table, number in zip(tables, numbers, strict=False):
                yield b"%s[%d]\n%s" % (b"\n" * (number > 1), number, table)
            causes.add(findings, found)
        if next(numbers) == 1:
            raise HistoryError(f"there is no hand to write, so {arguments.output} is left alone")

    with closing(results), _exit_on_signals():
        replace_file(arguments.output, parts())
    counts = causes.hands
    written = f"wrote {counted(counts.total() - counts[_LEFT_OUT], 'hand')} to {arguments.output}"
    left_out = [f"{counted(counts[_LEFT_OUT], 'hand')} left out"] if counts[_LEFT_OUT] else []
    causes.close(safe("; ".join([f"{written}: {tally(counts)}", *left_out, *inputs.notes()])))
