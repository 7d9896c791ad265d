"""Runs work in parallel, and returns the results in order: on a caller's executor, or on threads.

Those threads last for one call, since a pool that outlived it would hang in a child after `fork`.
"""

from __future__ import annotations

import _thread
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Generic, TypeVar

from pulje._base.arguments import bounded
from pulje._base.errors import type_name

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

MAX_THREADS = 1024
Task = TypeVar("Task")
Result = TypeVar("Result")


def usable_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_threads(threads: object) -> int | None:
    return None if threads is None else bounded(threads, "threads", 1, MAX_THREADS)


def map_in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], executor: Executor | None, window: int = 1024
) -> Generator[Result, None, None]:
    """`map(work, tasks)`, with at most `window` tasks on the executor at once. Closing it cancels them."""
    if executor is None:
        yield from map(work, tasks)
        return
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures executor, not {type_name(executor)}")
    pending: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(work, task))
            if len(pending) == window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def run_chunks(
    work: Callable[[int], Result],
    chunks: int,
    threads: int | None,
    merge: Callable[[Result], None],
    stop: Callable[[], None] | None = None,
) -> None:
    """Calls `merge(work(i))` for each chunk. Merging is in order, and on the calling thread.

    That thread works too, and sees Ctrl-C between its chunks.
    `stop` tells chunks that are under way on other threads that nobody waits for them any more.
    """
    if (count := min(chunks, threads or usable_cpus()) if chunks > 1 else 1) < 2:
        for chunk in range(chunks):
            merge(work(chunk))
    else:
        pool = WorkerPool(work, chunks, count)
        pool.run(lambda: pool.merge_all(merge), stop)


def run_beside(
    main: Callable[[], None], serve: Callable[[int], None], count: int, stop: Callable[[], None]
) -> None:
    """Runs `main` here, while `count` other threads each run `serve` until `stop` ends them."""
    if not count:
        return main()
    pool = WorkerPool(serve, count, count + 1)
    for number in range(count):
        pool.pending.put(number)
    return pool.run(main, stop)


class WorkerPool(Generic[Result]):
    """The threads are started, and talk, only through calls that are written in C.

    Ctrl-C can land anywhere in Python code. Inside a `Condition`, and so inside `Thread.start` and the
    standard pool, it can leave a lock held for ever or be lost.
    """

    def __init__(self, work: Callable[[int], Result], chunks: int, threads: int) -> None:
        self.work = work
        self.chunks = chunks
        self.threads = threads
        self.pending: SimpleQueue[int | None] = SimpleQueue()
        self.finished: SimpleQueue[tuple[int, Result] | BaseException] = SimpleQueue()
        self.ended: SimpleQueue[None] = SimpleQueue()
        self.stopped = False

    def serve(self) -> None:
        try:
            while (chunk := self.pending.get()) is not None and not self.stopped:
                self.finished.put((chunk, self.work(chunk)))
        except BaseException as error:
            self.finished.put(error)
        self.pending.put(None)  # ends the next worker too
        self.ended.put(None)

    def run(self, main: Callable[[], None], stop: Callable[[], None] | None) -> None:
        workers: list[int] = []
        process, count = os.getpid(), self.threads - 1
        try:
            # No Python code runs between starting a thread and listing it, so Ctrl-C cannot come between.
            with suppress(RuntimeError):  # the system allows no more; fewer give the same result
                workers.extend(map(_thread.start_new_thread, [self.serve] * count, [()] * count))
            main()
        finally:
            self.stopped = True
            self.pending.put(None)
            if stop:
                stop()
            for _ in workers if os.getpid() == process else ():  # a child that `main` forked has none
                self.ended.get()

    def merge_all(self, merge: Callable[[Result], None]) -> None:
        results: dict[int, Result] = {}
        ahead = 8 * self.threads  # bounded, so that a slow merge cannot pile up results
        for chunk in range(min(ahead, self.chunks)):
            self.pending.put(chunk)
        for chunk in range(self.chunks):
            while chunk not in results:
                self.advance(results)
            if chunk + ahead < self.chunks:
                self.pending.put(chunk + ahead)
            merge(results.pop(chunk))

    def advance(self, results: dict[int, Result]) -> None:
        """Collects a worker's chunk, or else does one, or else waits a moment."""
        try:
            chunk = self.pending.get_nowait() if self.finished.empty() else None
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
