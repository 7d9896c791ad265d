import gc
import os
import sys
from pathlib import Path

import numpy as np
import pytest
from support import SLOWDOWN, deals

import pulje

OMAHA = pulje.game("omaha-hilo")
LIST, TEXT, ROW, ARRAY = [51, 47, 43, 39, 35, 0, 1], "As Ks Qs Js Ts", deals(1, 7)[0], deals(300, 7)
HOLE, BOARD, BAD = [0, 5, 10, 15], [20, 25, 30, 35, 40], [0, 1, 2, 3, 10**6]
BAD_ARRAY, OUT, RANGE = np.vstack([ARRAY, [[0] * 7]]), np.empty(300, np.uint16), pulje.Range("QQ+,AK:0.5")
WATCHED = [LIST, TEXT, ROW, ARRAY, HOLE, BOARD, BAD, BAD[-1], BAD_ARRAY, OUT, RANGE, OMAHA, pulje.rank(LIST)]
VECTOR, INDEXER = RANGE.to_array(), pulje.solver.Indexer(2, 5)
WATCHED += [VECTOR, INDEXER]


def ranking():
    pulje.rank(LIST), pulje.rank(TEXT), pulje.rank(ROW), pulje.compare(LIST, TEXT), pulje.parse_cards(LIST)
    OMAHA.rank(HOLE, BOARD), OMAHA.rank_low(HOLE, BOARD), OMAHA.winners([HOLE], BOARD)
    pulje.best_five(LIST), pulje.winners([LIST])


def refused(call, *arguments, error=pulje.PokerError, **options):
    try:
        call(*arguments, **options)
    except error:
        return
    pytest.fail("the call was not refused")


def refusals():
    refused(pulje.rank, BAD), refused(pulje.rank, HOLE), refused(pulje.rank, None, error=TypeError)
    refused(pulje.rank, ARRAY, error=TypeError)
    refused(pulje.compare, LIST, "As As"), refused(OMAHA.rank, HOLE, LIST)
    refused(pulje.winners, [LIST, LIST])


def batches():
    pulje.rank_many(ARRAY, out=OUT), pulje.compare_many(ARRAY, ARRAY)
    refused(pulje.rank_many, BAD_ARRAY), refused(pulje.rank_many, ARRAY, BOARD)


def equities():
    pulje.equity([RANGE, "AK"], BOARD[:4]), pulje.combo_equity([RANGE, RANGE], BOARD, trials=10)
    pulje.equity(["7d6d", [0, 1]], "9c9d9h9s3c"), refused(pulje.equity, ["7d6d", "7d5d"])
    (
        refused(pulje.equity, ["AA"] * 3),
        refused(pulje.equity, [RANGE, RANGE], BOARD, progress=len, error=TypeError),
    )


def solving():
    pulje.solver.solve(["AA,76s", "KQs"], BOARD, pot=10, stack=20, target=0.5).node("check").values.sum()
    showdown = pulje.solver.Showdown(BOARD)
    showdown.values(VECTOR), showdown.unblocked(VECTOR[::-1]), showdown.values(VECTOR, out=VECTOR.copy())
    pulje.solver.equities(BOARD, VECTOR), pulje.solver.histograms(BOARD, 2), pulje.Range.from_array(VECTOR)
    (
        INDEXER.cards_many(INDEXER.index_many(ARRAY[:9])),
        INDEXER.cards(INDEXER.index(LIST)),
        pulje.solver.Indexer(1),
    )
    refused(showdown.values, -VECTOR), refused(showdown.values, VECTOR, out=OUT, error=TypeError)
    refused(pulje.solver.Showdown, BAD), refused(INDEXER.index_many, BAD_ARRAY)


def resident():
    """Bytes in memory, where the system tells. AddressSanitizer holds on to freed ones."""
    statm = Path("/proc/self/statm")
    if not statm.exists() or "asan" in os.environ.get("LD_PRELOAD", ""):
        return 0
    return int(statm.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def measure():
    gc.collect()
    return [sys.getrefcount(value) for value in WATCHED], sys.getallocatedblocks(), resident()


@pytest.mark.parametrize(
    ("calls", "rounds"),
    [(ranking, 300_000), (refusals, 150_000), (batches, 10_000), (equities, 4000), (solving, 2000)],
)
def test_millions_of_calls_leak_nothing(calls, rounds):
    for _ in range(300):
        calls()
    references, blocks, memory = measure()
    for _ in range(rounds // SLOWDOWN):
        calls()
    references_after, blocks_after, memory_after = measure()
    assert references_after == references
    assert blocks_after - blocks < 200
    assert memory_after - memory < 2_000_000
