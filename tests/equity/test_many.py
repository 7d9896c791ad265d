import multiprocessing
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import pulje

SPOTS = [
    ["AhKh", "QsQc"],
    {"players": [pulje.Range("QQ+,AKs:0.5"), "22+"], "board": "2c7dJh"},
    {"players": ["As2s", "random"], "game": pulje.game("omaha-hilo", hole_cards=5), "trials": 5000},
    {"players": ["random"] * 4, "trials": 9000, "seed": 2},
    *({"players": ["AA", "KK"], "board": [0, 5, card]} for card in range(8, 44) for _ in range(10)),
]


@pytest.fixture(scope="module")
def local():
    return pulje.equity_many(SPOTS, seed=1)


def test_each_result_is_that_of_its_own_call(local):
    spots = [spot if isinstance(spot, dict) else {"players": spot} for spot in SPOTS]
    assert local == [pulje.equity(**{"seed": 1, **spot}) for spot in spots]


def test_on_a_process_pool(local):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert pulje.equity_many(iter(SPOTS), seed=1, executor=pool) == local


@pytest.mark.filterwarnings("ignore")  # the cluster's own, on ports and sockets
def test_on_a_dask_cluster(local):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, distributed.Client(cluster) as client:
        assert pulje.equity_many(SPOTS, seed=1, executor=client.get_executor()) == local
        options = {"executor": client.get_executor(), "trials": 1000}
        assert len({pulje.equity_many([["AA", "KK", "random"]], **options)[0].seed for _ in range(30)}) == 30


def test_defaults_and_progress():
    steps = []
    results = pulje.equity_many(
        [["AA", "KK"]] * 3, board=iter([0, 5, 10]), progress=lambda *step: steps.append(step)
    )
    assert results == [pulje.equity(["AA", "KK"], "2c3d4h")] * 3
    assert steps == [(1, 3), (2, 3), (3, 3)]
    assert pulje.equity_many([]) == []


@pytest.mark.parametrize(
    ("spot", "message"),
    [
        (["AA", "XX"], "spot 1: player 1: .*'XX'"),
        (["AA"] * 3, "spot 1: no such deal"),
        ({"players": ["AA", "KK"], "bored": "2c"}, "spot 1: unknown key 'bored'"),
        ({"board": "2c"}, "spot 1: the key 'players' is missing"),
    ],
)
def test_a_bad_spot_is_named(spot, message):
    with ThreadPoolExecutor(1) as pool:
        for executor in (None, pool):
            with pytest.raises(pulje.PokerError, match=message):
                pulje.equity_many([["AA", "KK"], spot], executor=executor)


@pytest.mark.parametrize("options", [{"method": "exact"}, {"trials": 5_000_001}], ids=["exact", "sampled"])
def test_progress_rises_to_its_total_on_the_calling_thread(options):
    steps = []

    def progress(done, total):
        steps.append((done, total, threading.current_thread()))

    pulje.equity(["22+,AT+", "22+,A2s+"], threads=2, progress=progress, **options)
    done, totals, threads = zip(*steps, strict=True)
    assert len(done) > 2
    assert list(done) == sorted(set(done))
    assert set(totals) == {done[-1]}
    assert set(threads) == {threading.current_thread()}


def test_an_error_in_the_callback_ends_a_job_of_any_size():
    def progress(done, total):
        raise LookupError(total)

    before = set(sys._current_frames())
    with pytest.raises(LookupError, match=str(10**12)):
        pulje.equity(["AhKh", "random"], trials=10**12, threads=2, progress=progress)
    for _ in range(3000):  # before Python 3.13 a helper ends just after it has reported back
        if not (left := sys._current_frames().keys() - before):
            break
        time.sleep(0.01)
    assert not left
