"""What the commands that read hand histories share: their paths, and the hands in batches."""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import nullcontext, suppress
from itertools import chain, islice
from typing import Any

from pulje._base.arguments import bounded
from pulje._base.decoding import check_encoding
from pulje._base.errors import OptionError
from pulje._base.threads import Result, Task, map_in_order, usable_cpus
from pulje._cli._console import Console, counted
from pulje._cli._lines import open_bytes
from pulje._cli._options import add_encoding
from pulje.history._sources import NO_HAND, Doubt, Piece, files, is_hidden, pieces

# Counted beside the statuses: files that are unreadable, that hold no hands, and that are hidden.
BAD_FILES, PASSED_OVER, HIDDEN = "bad files", "passed over", "hidden"
MAX_JOBS = 61  # the most that Windows can wait for
_USUAL_JOBS = 8  # one process reads for all, and cannot feed more
_BATCH = 1 << 18  # characters: some 500 hands
_BATCHES_ALONE = 24  # starting processes takes about as long as these


def add_paths(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="a file of PokerStars, GGPoker or PHH hands, a zip or a folder; - or none is standard input",
    )
    add_encoding(parser)


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="processes; by default, all CPUs for large inputs"
    )


def paths_of(arguments: Namespace, example: str) -> list[str]:
    check_encoding(arguments.encoding)
    if not arguments.paths and (sys.stdin is None or sys.stdin.isatty()):
        raise OptionError(f"give a file or a folder, as in: {example}")
    return arguments.paths or ["-"]


def _pieces(paths: list[str], encoding: str | None) -> Iterator[Piece]:
    """A file with no hands is passed over, as those of `folder/*` must be, unless that is all there is."""
    empty: list[Piece] = []
    is_all_empty = True
    for path in paths:
        with open_bytes(path) if path == "-" else nullcontext(path) as source:
            for piece in pieces(source, encoding, name=path):
                if piece[1] == NO_HAND:
                    empty.append(piece)
                else:
                    is_all_empty = is_all_empty and piece[1] is None
                    yield piece
    yield from empty if is_all_empty else [(file, None) for file, _ in empty]


def size_of(batch: list[Piece]) -> int:
    """In characters."""
    return sum(len(part.text) for _, part in batch if isinstance(part, tuple))


def _batches(found: Iterator[Piece], console: Console, counts: Counter[str]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for piece in found:
        part = piece[1]
        if part is None:
            counts[HIDDEN if is_hidden(piece[0]) else PASSED_OVER] += 1
            continue
        if isinstance(part, Doubt):
            console.note(f"pulje: {part.message(piece[0], '--encoding')}")
            continue
        batch.append(piece)
        counts[BAD_FILES] += isinstance(part, str)
        size += 100 + (0 if isinstance(part, str) else len(part.text))
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _start_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    Thread(target=end_with_parent, daemon=True).start()


def _in_processes(work: Callable[[Task], Result], batches: Iterator[Task], jobs: int) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    class Pool(ProcessPoolExecutor):
        def submit(self, /, *args: Any, **kwargs: Any) -> Any:
            """With Ctrl-C put off, or a worker that is still starting would print a traceback."""
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                return super().submit(*args, **kwargs)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, before)

    kind = Pool if hasattr(signal, "pthread_sigmask") else ProcessPoolExecutor
    try:
        pool = kind(jobs, get_context("spawn"), _start_worker)  # not forked: the bar may have a thread
    except (OSError, NotImplementedError):  # a system without semaphores; one process gives the same results
        yield from map(work, batches)
        return
    try:
        yield from map_in_order(work, batches, pool, 2 * jobs + 1)  # so that reading cannot fill the memory
    except BrokenProcessPool:
        raise OptionError("a helper process was killed; --jobs 1 needs none") from None
    finally:
        pool.shutdown(cancel_futures=True)


def worked_on(
    work: Callable[[list[Piece]], Result],
    paths: list[str],
    arguments: Namespace,
    console: Console,
    counts: Counter[str],
) -> Generator[Result, None, None]:
    """What `work` makes of each batch, in as many processes as --jobs asks for."""
    batches = _batches(_pieces(paths, arguments.encoding), console, counts)
    if arguments.jobs is None:
        jobs = min(usable_cpus(), _USUAL_JOBS)
        yield from map(work, islice(batches, _BATCHES_ALONE))
    else:
        jobs = bounded(arguments.jobs, "--jobs", 1, MAX_JOBS)
    first = list(islice(batches, 2))
    batches = chain(first, batches)
    yield from map(work, batches) if jobs < 2 or len(first) < 2 else _in_processes(work, batches, jobs)


def total_size(paths: list[str]) -> int:
    """For the progress bar; 0 where it is not known."""
    if "-" in paths or sys.stderr is None or not sys.stderr.isatty():
        return 0
    total = 0
    for path in paths:
        for file in files(path):
            with suppress(OSError):
                total += os.path.getsize(file) if isinstance(file, str) else 0
    return total


def file_notes(counts: Counter[str]) -> list[str]:
    """For the last line of a report."""
    notes = {
        BAD_FILES: f"{counted(counts[BAD_FILES], 'file')} could not be read",
        PASSED_OVER: f"passed over {counted(counts[PASSED_OVER], 'file')} with no hands",
        HIDDEN: f"passed over {counted(counts[HIDDEN], 'name')} starting with a dot",
    }
    return [note for name, note in notes.items() if counts[name]]
