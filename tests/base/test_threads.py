"""Threads, forks and Ctrl-C."""

import _thread
import os
import signal
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import SLOWDOWN, deals, run_python

import pulje
from pulje._base.threads import run_chunks

posix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and interval timers")


def everything(seed):
    hands = deals(2000, 9, seed)
    play = pulje.Play(pulje.Rules(), [1000] * 4, seed=seed)
    while not play.done:
        play.check_or_call()
    return (
        [pulje.rank(hand).describe() for hand in hands[:, :7].tolist()],
        pulje.rank_many(np.tile(hands[:, :7], (300, 1)), threads=2).tobytes(),
        pulje.game("omaha").rank_many(hands[:, :4], hands[:, 4:]).tobytes(),
        pulje.equity([hands[0, :2], "22+,AT+"], threads=2),
        pulje.equity(["JJ+,AK"] * 5, trials=20_000, seed=seed, threads=2),
        play.stacks,
    )


def test_many_threads_get_right_answers():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(everything, [*range(4)] * 4)) == [*map(everything, range(4))] * 4


def test_many_threads_may_be_the_first_to_call():
    program = """if True:
        import sys, threading, pulje
        sys.setswitchinterval(1e-6)
        calls = [
            lambda: pulje.rank("spar es, Ks Qs Js Ts").describe("da"),
            lambda: pulje.rank("As Ks Qs Js Ts").category,
            lambda: pulje.game("razz").rank("Ac 2d 3h 4s 5c"),
            lambda: pulje.rank_many([[0, 1, 2, 3, 4]]).tolist(),
            lambda: pulje.equity(["AA", "KK"]),
            lambda: pulje.reference.rank("As Ks Qs Js Ts"),
            lambda: pulje.Play(pulje.Rules(), [100, 100], seed=1).holes,
        ] * 2
        start, results = threading.Barrier(len(calls)), {}
        def run(number):
            start.wait()
            results[number] = calls[number]()
        threads = [threading.Thread(target=run, args=[number]) for number in range(len(calls))]
        [thread.start() for thread in threads], [thread.join() for thread in threads]
        assert results == {number: call() for number, call in enumerate(calls)}
    """
    result = run_python("-c", program)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python")
def test_the_gil_stays_off():
    program = """if True:
        import importlib, pkgutil, sys, pulje
        for module in pkgutil.walk_packages(pulje.__path__, "pulje."):
            if module.name.endswith("._compiled"):
                importlib.import_module(module.name)
        print(sys._is_gil_enabled())
    """
    assert run_python("-c", program).stdout == "False\n"


@posix
def test_a_child_forked_after_threaded_work_runs_threaded_work():
    program = """if True:
        import os, numpy as np, pulje
        hands = np.tile(np.arange(7, dtype=np.uint8), (2_000_000, 1))
        def work():
            sampled = pulje.equity(["AhKh", "random"], trials=5_000_000, seed=1, threads=2)
            return pulje.rank_many(hands, threads=2).sum(), sampled, pulje.equity(["22+", "AT+"], threads=2)
        before = work()
        if not (child := os.fork()):
            os._exit(0 if work() == before else 1)
        print(os.waitpid(child, 0)[1])
    """
    assert run_python("-c", program).stdout == "0\n"


@posix
def test_a_child_forked_in_a_callback_can_exit():
    program = """if True:
        import os, signal, sys, pulje
        def progress(done, total):
            if child := os.fork():
                print(os.waitpid(child, 0)[1])
            else:
                signal.alarm(120)
            sys.exit()
        pulje.equity(["AhKh", "random"], trials=10**9, threads=2, progress=progress)
    """
    assert run_python("-c", program).stdout == "0\n"


ENDLESS_ROWS = "np.broadcast_to(np.arange(7, dtype=np.uint8), (2 * 10**9, 7))"
PADDED_ROWS = "np.broadcast_to(np.arange(-1, 6), (50_000, 40_000, 7))"
LONG_CALLS = {
    "padded": f"pulje.rank_many({PADDED_ROWS}, pad=-1, threads=THREADS)",
    "rank_many": f"pulje.rank_many({ENDLESS_ROWS}, threads=THREADS)",
    "compare_many": f"pulje.compare_many({ENDLESS_ROWS}, {ENDLESS_ROWS}, threads=THREADS)",
    "a list of hands": "pulje.rank_many([(0, 1, 2, 3, 4)] * 20_000_000)",
    "sampling": "pulje.equity(['AhKh', 'random'], trials=10**12, threads=THREADS)",
    "colliding ranges": "pulje.equity(['99+,A9+,K9+,Q9+,J9+,T9'] * 10, trials=10**12, threads=THREADS)",
    "exact": "pulje.equity(['random'] * 3, method='exact', threads=THREADS)",
    "exact stud": "pulje.equity(['AsKs', 'QdQh'], game='stud', method='exact', threads=THREADS)",
    "one long chunk": (
        "pulje.equity('AK,AQ QJ T9 87 65 43 A2 KQ JT 98'.split(), '2c3c4d', method='exact', threads=THREADS)"
    ),
    "all matchups": "[pulje.equity(['random'] * 2, dead='2c3d4h', threads=THREADS) for _ in range(99)]",
    "preflop matrices": "[pulje.solver.Showdown('').matrix(threads=THREADS) for _ in range(99)]",
    "a solve": "pulje.solver.solve(['40%'] * 2, '2c7d9h', pot=9, stack=9, bets=[1], threads=THREADS)",
    "flop values": "pulje.solver.Showdown('2c7d9h').values(np.ones((4000, 1326), np.float32))",
    "indices": f"pulje.solver.Indexer(2, 5).index_many({ENDLESS_ROWS}[: 5 * 10**8], threads=THREADS)",
    "an Omaha range": """pulje.Range("wxyzRR:" * 200 + "AA", game=pulje.game("omaha", hole_cards=6))""",
    "Omaha ranges": "pulje.equity(['AA', 'KK'], game='omaha', method='exact', threads=THREADS)",
    "colliding Omaha ranges": "pulje.equity(['$ds'] * 9, game='omaha', trials=10**12, threads=THREADS)",
    "made_many": f"pulje.made_many({ENDLESS_ROWS}[: 10**9, :2], '7c8d9h', threads=THREADS)",
    "many spots": "pulje.equity_many([['AK', 'QQ']] * 10**6)",
}


@posix
@pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS)
def test_ctrl_c_stops_a_long_call(call):
    """The delay is in processor time, which a busy machine does not stretch."""
    program = f"""if True:
        import os, signal, sys, threading, time, numpy as np, pulje
        pulje.equity, pulje.equity_many, pulje.rank_many, pulje.solver
        signal.signal({signal.SIGINT}, signal.default_int_handler)
        def press():
            global pressed
            pressed = time.process_time()
            os.kill(os.getpid(), {signal.SIGINT})
        for THREADS in (1, 2):
            timer = threading.Timer(0.3, press)
            timer.start()
            try:
                {call}
            except KeyboardInterrupt:
                delay = (time.process_time() - pressed) / THREADS
            timer.join()
            for _ in range(3000):  # a helper ends just after it has reported back
                if (threads := len(sys._current_frames())) == 1:
                    break
                time.sleep(0.01)
            print(delay, threads)
    """
    result = run_python("-c", program)
    assert (result.returncode, result.stderr) == (0, "")
    outcomes = map(str.split, result.stdout.splitlines())
    assert [(float(delay) < 0.5 * SLOWDOWN, threads) for delay, threads in outcomes] == [(True, "1")] * 2


@posix
def test_ctrl_c_at_any_moment_is_seen_and_leaves_no_thread_behind():
    """With chunks this short, the interrupt lands in the start of the threads or in their hand-over."""
    program = """if True:
        import faulthandler, signal, sys, time
        from pulje._base.threads import run_chunks
        faulthandler.dump_traceback_later(300, exit=True)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        late = []
        for number in range(1500):
            def work(chunk, call=number):
                time.sleep(0)
                if call != under_way:
                    late.append(call)
            under_way = number
            try:
                signal.setitimer(signal.ITIMER_REAL, (1 + number % 750) * 1e-6)
                run_chunks(work, 10**12, 3, bool)
            except KeyboardInterrupt:
                under_way = None
            while len(sys._current_frames()) > 1:
                time.sleep(0.0001)
        print(late)
    """
    result = run_python("-c", program)
    assert (result.stdout, result.stderr) == ("[]\n", "")


@pytest.mark.parametrize("allowed", [0, 1])
def test_the_result_is_the_same_where_the_system_refuses_threads(monkeypatch, allowed):
    started, really_start = [], _thread.start_new_thread

    def start(*arguments):
        if len(started) == allowed:
            raise RuntimeError("can't start new thread")
        started.append(really_start(*arguments))
        return started[-1]

    monkeypatch.setattr(_thread, "start_new_thread", start)
    squares = []
    run_chunks(lambda chunk: chunk * chunk, 100, 4, squares.append)
    assert (squares, len(started)) == ([chunk * chunk for chunk in range(100)], allowed)


def test_an_error_on_a_helper_thread_reaches_the_caller():
    caller, failed = threading.get_ident(), threading.Event()

    def work(chunk):
        if threading.get_ident() != caller:
            failed.set()
            raise MemoryError
        failed.wait()

    with pytest.raises(MemoryError):
        run_chunks(work, 100, 4, bool)
