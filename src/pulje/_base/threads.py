"""Runs a job's chunks on threads that last for one call.

A pool that outlived the call would hang in a child after `fork`. The calling thread works too,
and between its chunks it sees Ctrl-C.
"""

import _thread
import os
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from pulje._base.arguments import bounded

MAX_THREADS = 1024
Result = TypeVar("Result")


def usable_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_threads(threads: object) -> int | None:
    return None if threads is None else bounded(threads, "threads", 1, MAX_THREADS)


def run_chunks(
    work: Callable[[int], Result],
    chunks: int,
    threads: int | None,
    merge: Callable[[Result], None],
    stop: Callable[[], None] | None = None,
) -> None:
    """Calls `merge(work(i))` for each chunk. Merging is in order, and on the calling thread.

    `stop` tells chunks that are under way on other threads that nobody waits for them any more.
    """
    if chunks > 1 and threads is None:
        threads = usable_cpus()
    if chunks < 2 or threads is None or threads < 2:
        for chunk in range(chunks):
            merge(work(chunk))
    else:
        _Crew(work, chunks, min(threads, chunks)).run(merge, stop)


def _start_threads(function: Callable[[], None], count: int, started: list[int]) -> None:
    """No Python code runs between starting a thread and listing it, so Ctrl-C cannot come between."""
    with suppress(RuntimeError):  # the system allows no more; fewer give the same result
        started.extend(map(_thread.start_new_thread, [function] * count, [()] * count))


class _Crew(Generic[Result]):
    """The threads are started, and talk, only through calls that are written in C.

    Ctrl-C can land anywhere in Python code. Inside a `Condition`, and so inside `Thread.start` and the
    standard pool, it can leave a lock held for ever or be lost.
    """

    def __init__(self, work: Callable[[int], Result], chunks: int, threads: int) -> None:
        self.work = work
        self.chunks = chunks
        self.threads = threads
        self.offered: SimpleQueue[int | None] = SimpleQueue()
        self.finished: SimpleQueue[tuple[int, Result] | BaseException] = SimpleQueue()
        self.gone: SimpleQueue[None] = SimpleQueue()
        self.stopped = False

    def help(self) -> None:
        try:
            while (chunk := self.offered.get()) is not None and not self.stopped:
                self.finished.put((chunk, self.work(chunk)))
        except BaseException as error:
            self.finished.put(error)
        self.offered.put(None)  # sends the next helper home
        self.gone.put(None)

    def run(self, merge: Callable[[Result], None], stop: Callable[[], None] | None) -> None:
        helpers: list[int] = []
        process = os.getpid()
        try:
            _start_threads(self.help, self.threads - 1, helpers)
            self.lead(merge)
        finally:
            self.stopped = True
            self.offered.put(None)
            if stop:
                stop()
            for _ in helpers if os.getpid() == process else ():  # a child that `merge` forked has none
                self.gone.get()

    def lead(self, merge: Callable[[Result], None]) -> None:
        results: dict[int, Result] = {}
        ahead = 8 * self.threads  # bounded, so that a slow merge cannot pile up results
        for chunk in range(min(ahead, self.chunks)):
            self.offered.put(chunk)
        for chunk in range(self.chunks):
            while chunk not in results:
                self.advance(results)
            if chunk + ahead < self.chunks:
                self.offered.put(chunk + ahead)
            merge(results.pop(chunk))

    def advance(self, results: dict[int, Result]) -> None:
        """Collects a helper's chunk, or else does one, or else waits a moment."""
        try:
            chunk = self.offered.get_nowait() if self.finished.empty() else None
        except Empty:
            chunk = None
        if chunk is not None:
            results[chunk] = self.work(chunk)
            return
        try:
            outcome = self.finished.get(timeout=0.05)  # an endless wait would not see Ctrl-C on Windows
        except Empty:
            return
        if isinstance(outcome, BaseException):
            raise outcome
        results[outcome[0]] = outcome[1]
