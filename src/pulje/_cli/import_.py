"""`pulje import`."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice

from pulje import __version__
from pulje._base.errors import OptionError, safe
from pulje._cli._batches import HandFiles, add_hand_files, pieces_in
from pulje._cli._console import Console, counted
from pulje.history._database import ENDING, connected, is_database
from pulje.history._records import Unreadable
from pulje.history._sources import HiddenName, Piece, walk
from pulje.history._stats.batches import Deduplicator, RowBatch
from pulje.history._stats.importing import Importer

EXAMPLES = """
pulje import HandHistory/ --db hands.duckdb
pulje stats hands.duckdb --hero
"""
_BATCHES_AT_A_TIME = 100  # in a transaction: some 20,000 hands


def add_arguments(parser: ArgumentParser) -> None:
    add_hand_files(parser)
    parser.add_argument("--db", required=True, metavar="FILE", help=f"the {ENDING} file to create or add to")


def read_batches(
    files: HandFiles, console: Console, keep: list[str], pieces: Iterator[Piece] | None = None
) -> Iterator[RowBatch]:
    with closing(files.map(partial(RowBatch, keep=keep), pieces)) as batches:
        for batch in batches:
            for verdict in batch.bad_files:
                console.error(f"{verdict.file}: {verdict.reason}")
            yield batch


def summary(start: str, hands: int, counts: Deduplicator, files: HandFiles, console: Console) -> str:
    """A report's last line, which tells what was passed over. It is an error if there are no `hands`."""
    notes = [f"passed over {counted(counts.duplicates, 'duplicate')}"] * bool(counts.duplicates)
    notes += [f"{counts.left_out_text()}, which pulje replay explains"] * bool(counts.left_out)
    first = f"; the first is {counts.first_left_out}" * bool(counts.left_out)
    text = safe("; ".join([start, *notes, *files.notes()]))
    if not hands:
        raise OptionError(f"there is nothing to count: {text}{first}")
    if counts.left_out["unreadable"]:
        console.error(counts.left_out_text() + first)
    return text


def _stamp(path: str, encoding: str | None) -> str:
    """A file is read again if this changes, since another release or encoding may find more hands in it."""
    if path == "-" or not os.path.isfile(path):
        return ""
    return f"{(status := os.stat(path)).st_size} {status.st_mtime_ns} {__version__} {encoding or 'detected'}"


def import_files(connection: object, files: HandFiles, console: Console) -> tuple[Importer, int]:
    """Also gives the number of files that the database had seen as they are."""
    importer, stamps, unchanged = Importer(connection), {}, []

    def pieces() -> Iterator[Piece]:
        for path, obstacle in (found for given in files.paths for found in walk(given)):
            real, stamp = os.path.realpath(path), _stamp(path, files.encoding)  # before it can grow
            if isinstance(obstacle, HiddenName):
                yield path, obstacle
            elif stamp and importer.files.get(real) == stamp:
                unchanged.append(path)
            else:
                stamps[real] = stamp
                for file, part in pieces_in(path, files.encoding):
                    if isinstance(part, Unreadable) and part.code != "no-hand":
                        stamps[real] = ""  # so that it is tried again
                    yield file, None if isinstance(part, Unreadable) and part.code == "no-hand" else part

    batches = read_batches(files, console, ["ev", "actions", "text"], pieces())
    while some := list(islice(batches, _BATCHES_AT_A_TIME)):
        importer.add(some)
    importer.note_files(stamps)
    return importer, len(unchanged)


def run(arguments: Namespace, console: Console) -> None:
    files = HandFiles(arguments, console, "pulje import HandHistory/ --db hands.duckdb")
    if not is_database(arguments.db):
        raise OptionError(f"--db must name a {ENDING} file, as in: --db hands{ENDING}")
    for path in {*files.paths} - {"-"}:
        os.stat(path)  # a mistyped name stops it before anything is written
    own = os.path.realpath(arguments.db)  # `pulje import *` names it too
    files.paths = [path for path in files.paths if os.path.realpath(path).removesuffix(".wal") != own]
    with connected(arguments.db, writing=True) as connection:
        importer, unchanged = import_files(connection, files, console)
    added, hands = importer.counts.hands, importer.before + importer.counts.hands
    start = f"added {counted(added, 'hand')} to {arguments.db}, which now has {hands:,}"
    start += f"; skipped {counted(unchanged, 'unchanged file')}" * bool(unchanged)
    console.summary(summary(start, hands, importer.counts, files, console))
    if arguments.json:
        console.json({"added": added, "hands": hands, "unchanged_files": unchanged})
