"""Spreads batches of work over processes, and gives the results back in order."""

from __future__ import annotations

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from pulje._base.errors import OptionError
from pulje._base.threads import usable_cpus

if TYPE_CHECKING:
    from concurrent.futures import Future


MAX_JOBS = 61  # the most that Windows can wait for
_USUAL_JOBS = 8  # one process reads for all, and cannot feed more
Batch = TypeVar("Batch")
Result = TypeVar("Result")


def _start_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _pooled(work: Callable[[Batch], Result], batches: Iterator[Batch], jobs: int) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        # Not forked: the progress bar may have started a thread.
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker)
    except (OSError, NotImplementedError):  # a system without semaphores; one process gives the same results
        yield from map(work, batches)
        return
    pending: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            with _ctrl_c_put_off():  # a worker that is still starting would print a traceback
                pending.append(pool.submit(work, batch))
            if len(pending) > 2 * jobs:  # bounded, so that reading cannot run ahead and fill the memory
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise OptionError("a helper process was killed; --jobs 1 needs none") from None
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    work: Callable[[Batch], Result], batches: Iterator[Batch], jobs: int | None, alone: int
) -> Generator[Result, None, None]:
    """`map(work, batches)`. The first `alone` batches are done in this process, and may be all there is."""
    yield from map(work, islice(batches, alone))
    first = list(islice(batches, 2))
    if jobs is None and len(first) == 2:
        jobs = min(usable_cpus(), _USUAL_JOBS)
    if jobs is None or jobs < 2 or len(first) < 2:
        yield from map(work, chain(first, batches))
    else:
        yield from _pooled(work, chain(first, batches), jobs)
