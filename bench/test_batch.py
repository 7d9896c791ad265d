"""`rank_many`, on one thread and on two."""

import ctypes

import numpy as np
import peer_sval
import pkrbot
import pytest
from donksolver import _native
from workloads import deals, for_pkrbot, same_order

import pulje
from pulje._core import _compiled as kernels

ROWS = 1_000_000


@pytest.fixture(scope="module")
def hands():
    return deals(ROWS, 7)


@pytest.fixture(params=kernels.available())
def kernel(request):
    before = kernels.kernel()
    kernels.use(request.param)
    yield request.param
    kernels.use(before)


def race_sval(race, work, goal, array):
    race(
        work,
        "sval",
        goal,
        lambda: pulje.rank_many(array, threads=1),
        lambda: peer_sval.rank_rows(array, np.empty(ROWS, np.uint16)),
        check=same_order,
        items=ROWS,
    )


def test_a_million_rows(race, hands, kernel):
    goal = 8 if kernel == kernels.available()[0] else None
    race_sval(race, f"`rank_many`, a million 7-card rows, {kernel} kernel", goal, hands)


def test_wide_integers(race, hands):
    race_sval(race, "`rank_many`, the same as int64", None, hands.astype(np.int64))


def test_a_native_batch_entry(race, hands):
    """donksolver's private entry, which checks nothing. Both sides get the int32 that it needs."""
    array, theirs = hands.astype(np.int32), np.empty(ROWS, np.uint32)
    cards, ranks = (
        each.ctypes.data_as(ctypes.POINTER(np.ctypeslib.as_ctypes_type(each.dtype)))
        for each in (array, theirs)
    )
    race(
        "`rank_many`, the same as int32",
        "donksolver's batch entry",
        None,
        lambda: pulje.rank_many(array, threads=1),
        lambda: _native.lib.ds_eval_batch(cards, ROWS, 7, ranks),
        check=lambda ours, _: same_order(ours, theirs),
        items=ROWS,
    )


@pytest.mark.parametrize("dtype", ["int8", "int64"])
def test_padded_rows(race, hands, dtype):
    whole, rng = hands.astype(dtype), np.random.default_rng(1)
    padded = np.where(rng.permuted(np.arange(7) < rng.integers(0, 3, (ROWS, 1)), axis=1), -1, whole)
    expected = [pulje.rank([card for card in row if card >= 0]) for row in padded.tolist()]
    race(
        f"`rank_many`, a million padded {dtype} rows of 5 to 7",
        "the same rows, unpadded",
        1 / 1.5,
        lambda: pulje.rank_many(padded, pad=-1, threads=1),
        lambda: pulje.rank_many(whole, threads=1),
        check=lambda ours, _: np.testing.assert_array_equal(ours, expected),
        items=ROWS,
    )


@pytest.mark.parametrize(("rows", "goal"), [(1, 1), (8, 1.5), (256, 25)])
def test_small_batches(race, hands, rows, goal):
    starts = range(0, min(256_000, 8000 * rows), rows)
    arrays = [hands[start : start + rows] for start in starts]
    lists = [for_pkrbot(array) for array in arrays]
    rank_many, evaluate = pulje.rank_many, pkrbot.evaluate
    race(
        f"`rank_many`, {rows} row{'s' * (rows > 1)} a call",
        "pkrbot, in a loop",
        goal,
        lambda: [rank_many(array) for array in arrays],
        lambda: [[evaluate(hand) for hand in parsed] for parsed in lists],
        check=lambda ours, theirs: same_order(np.ravel(ours), np.ravel(theirs)),
        items=len(starts),
        rounds=20,
    )


def test_two_threads(race):
    array = deals(20 * ROWS, 7)
    race(
        "`rank_many`, 20 million rows, two threads",
        "one thread",
        1.7,
        lambda: pulje.rank_many(array, threads=2),
        lambda: pulje.rank_many(array, threads=1),
        check=np.testing.assert_array_equal,
        items=len(array),
        rounds=30,
    )
