"""Times pulje and a peer in turns, and prints the ratios as a table. No benchmark fails on its time."""

import math
import os
import platform
import time
from pathlib import Path

import pytest

import pulje

ROWS = []

# NumPy is a peer too: on one thread, and with the kernel that it picks itself. It reads these when imported.
os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
for setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(setting, None)


def pytest_sessionstart(session):
    if Path(__file__).parent.parent / "src" in Path(pulje.__file__).parents:
        raise pytest.UsageError('benchmark the installed wheel: pip install ".[bench]"')


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
        if seconds >= size or unit == "ns":
            return f"{seconds / size:.3g} {unit}".replace("1e+03", "1000")
    return None


def times(ratio):
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.3g}x"


@pytest.fixture
def race(benchmark):
    """`ours` and `theirs` do the same `items` of work. Each side's best round counts.

    `their_items` is for a peer that does another amount, and may be a function of its result.
    `before` runs untimed ahead of each round, and `check(our_result, their_result)` after it.
    With `warm`, each side has an untimed turn first, as the other has just emptied the processor's caches.
    """

    def run(
        work,
        against,
        goal,
        ours,
        theirs,
        *,
        check,
        items=1,
        their_items=None,
        rounds=15,
        before=None,
        warm=False,
    ):
        results = {}
        their_best = math.inf

        def their_turn():
            nonlocal their_best
            results.clear()  # so that neither side pays for freeing the last round
            if before:
                before()
            if warm:
                theirs()
            start = time.perf_counter()
            results["theirs"] = theirs()
            seconds = time.perf_counter() - start
            done = their_items(results["theirs"]) if callable(their_items) else their_items or items
            their_best = min(their_best, seconds / done)
            if warm:
                ours()

        def our_turn():
            results["ours"] = ours()

        def verify():
            check(results["ours"], results["theirs"])

        benchmark.pedantic(our_turn, setup=their_turn, teardown=verify, rounds=rounds)
        our_time, their_time = benchmark.stats.stats.min / items, their_best
        benchmark.extra_info.update(against=against, goal=goal, ratio=their_time / our_time)
        ROWS.append((work, against, our_time, their_time, goal))

    return run


def pytest_terminal_summary(terminalreporter):
    write = terminalreporter.write_line
    write(f"\npulje {pulje.__version__}, {pulje.kernel()} kernel, Python {platform.python_version()}\n")
    write("| Work | Against | pulje | Peer | Ratio | Goal |")
    write("|---|---|--:|--:|--:|--:|")
    for work, against, ours, theirs, goal in ROWS:
        ratio = theirs / ours
        goals = goal if isinstance(goal, tuple) else [goal] if goal else []
        verdict = "; ".join(times(least) + ("" if ratio >= least else ", missed") for least in goals)
        write(f"| {work} | {against} | {duration(ours)} | {duration(theirs)} | {times(ratio)} | {verdict} |")
