"""What the commands that read hand histories share: their paths, and the hands in batches."""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from typing import Any

from pulje._base.arguments import bounded
from pulje._base.decoding import check_encoding
from pulje._base.errors import OptionError
from pulje._base.threads import Result, Task, map_in_order, usable_cpus
from pulje._cli._console import Console, counted, open_bytes
from pulje._cli._options import add_encoding
from pulje.history._api import with_progress
from pulje.history._records import Unreadable
from pulje.history._sources import EncodingDoubt, HiddenName, Piece, pieces

MAX_JOBS = 61  # the most that Windows can wait for
_USUAL_JOBS = 8  # one process reads for all, and cannot feed more
_BATCH = 1 << 18  # characters: some 500 hands
_BATCHES_ALONE = 24  # starting processes takes about as long as these


def add_hand_files(parser: ArgumentParser) -> None:
    kinds = "a file of hands from a poker site or in PHH, a zip or a folder"
    parser.add_argument("paths", nargs="*", metavar="PATH", help=f"{kinds}; - or none is standard input")
    add_encoding(parser)
    parser.add_argument("--jobs", type=int, metavar="N", help="processes; large inputs use all CPUs")


def pieces_in(path: str, encoding: str | None) -> Iterator[Piece]:
    with open_bytes(path) if path == "-" else nullcontext(path) as source:
        yield from pieces(source, encoding, name=path)


def _pieces(paths: list[str], encoding: str | None) -> Iterator[Piece]:
    """A file with no hands is passed over, as those of `folder/*` must be, unless that is all there is."""
    empty: list[Piece] = []
    is_all_empty = True
    for piece in (piece for path in paths for piece in pieces_in(path, encoding)):
        if isinstance(piece[1], Unreadable) and piece[1].code == "no-hand":
            empty.append(piece)
        else:
            is_all_empty = is_all_empty and isinstance(piece[1], HiddenName | None)
            yield piece
    yield from empty if is_all_empty else [(file, None) for file, _ in empty]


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


class HandFiles:
    """The files that the options of `add_hand_files` name. `example` shows how to give some."""

    def __init__(self, arguments: Namespace, console: Console, example: str) -> None:
        check_encoding(arguments.encoding)
        if not arguments.paths and (sys.stdin is None or sys.stdin.isatty()):
            raise OptionError(f"give a file or a folder, as in: {example}")
        self.paths: list[str] = arguments.paths or ["-"]
        self.unreadable = self._without_hands = self._hidden = 0  # counts of files
        self.encoding, self._jobs, self._console = arguments.encoding, arguments.jobs, console
        bounded(1 if self._jobs is None else self._jobs, "--jobs", 1, MAX_JOBS)

    def map(
        self, work: Callable[[list[Piece]], Result], found: Iterator[Piece] | None = None
    ) -> Generator[Result, None, None]:
        """Yields what `work` returns for each batch of the files, or of `found`, and shows the progress."""
        found, jobs = found or _pieces(self.paths, self.encoding), self._jobs
        with self._console.progress as bar:
            batches = self._batches(with_progress(found, self.paths, bar) if bar.visible else found)
            if jobs is None:
                jobs = min(usable_cpus(), _USUAL_JOBS)
                yield from map(work, islice(batches, _BATCHES_ALONE))
            first = list(islice(batches, 2))
            rest = chain(first, batches)
            yield from map(work, rest) if jobs < 2 or len(first) < 2 else _in_processes(work, rest, jobs)

    def _batches(self, found: Iterator[Piece]) -> Iterator[list[Piece]]:
        batch: list[Piece] = []
        size = 0
        for file, part in found:
            if part is None:
                self._without_hands += 1
            elif isinstance(part, HiddenName):
                self._hidden += 1
            elif isinstance(part, EncodingDoubt):
                self._console.note(f"pulje: {part.message(file, '--encoding')}")
            else:
                batch.append((file, part))
                self.unreadable += isinstance(part, Unreadable)
                size += 0 if isinstance(part, Unreadable) else len(part.text)
            if size + 100 * len(batch) >= _BATCH:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def notes(self) -> list[str]:
        """For the last line of a report."""
        notes = (
            (self.unreadable, f"{counted(self.unreadable, 'file')} could not be read"),
            (self._without_hands, f"passed over {counted(self._without_hands, 'file')} with no hands"),
            (self._hidden, f"passed over {counted(self._hidden, 'name')} starting with a dot"),
        )
        return [note for count, note in notes if count]
