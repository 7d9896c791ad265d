"""Bad input, damaged pickles, threads, Ctrl-C and memory."""

import _thread
import dataclasses
import pickle
import random
import signal
import sys
import threading
import tracemalloc

import numpy as np
import pytest
from observations import random_actions
from plays import call_down
from support import SLOWDOWN, run_python

from pulje import CountError, IllegalAction, OptionError, PokerError, Rules, RulesError, env


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"rules": Rules(game="badugi")}, RulesError, "badugi is a draw game"),
        ({"rules": "holdem"}, TypeError, "rules must be a Rules"),
        ({"stacks": [10, 5]}, RulesError, r"^with the stacks \(10, 5\) nobody ever acts"),
        ({"stacks": [[50, 50], [900, 5]]}, RulesError, "^table 1: with the stacks .* nobody ever acts"),
        ({"rules": Rules(game="stud", ante=50), "stacks": [50, 90]}, RulesError, "nobody ever acts"),
        ({"stacks": [100]}, CountError, "seats 2 to 10 players, got 1"),
        ({"stacks": []}, CountError, "seats 2 to 10 players, got 0"),
        ({"stacks": np.ones((2, 11), int)}, CountError, "seats 2 to 10 players, got 11"),
        ({"stacks": [[50, 50]] * 3}, CountError, r"shape \(seats,\) or \(2, seats\), got \(3, 2\)"),
        ({"stacks": np.ones((2, 2, 2), int)}, CountError, r"got \(2, 2, 2\)"),
        ({"stacks": [[50, 50], [50]]}, CountError, "table 1: 1 stacks, but"),
        ({"stacks": np.array([[50, 50], [50, 0]])}, RulesError, r"table 1: stacks\[1\] must be 1 to"),
        ({"stacks": np.full((2, 2), 10**16 + 1)}, RulesError, r"table 0: stacks\[0\] must be 1 to"),
        ({"stacks": np.full((2, 2), 2**63, np.uint64)}, RulesError, r"table 0: stacks\[0\] must be 1 to"),
        ({"stacks": np.full((2, 2), 50.0)}, TypeError, "stacks must hold integers, not float64"),
        ({"stacks": [50, True]}, TypeError, r"stacks\[1\] must be an integer"),
        ({"stacks": 100}, TypeError, "stacks must be a list"),
        ({"count": 0}, CountError, "count must be 1 to 10,000,000"),
        ({"count": 2.0}, TypeError, "count must be an integer"),
        ({"raises": (1, 1.0)}, OptionError, r"raises must rise, but raises\[1\]"),
        ({"raises": (-1,)}, OptionError, r"raises\[0\] must be a finite number from 0 up"),
        ({"raises": [float("nan")]}, OptionError, "finite number"),
        ({"raises": range(25)}, CountError, "raises has more than 24 entries"),
        ({"raises": 1}, TypeError, "raises must be a list"),
        ({"seed": -1}, OptionError, "seed must be 0 to"),
        ({"threads": 0}, OptionError, "threads must be 1 to"),
    ],
)
def test_tables_that_are_refused(change, error, message):
    with pytest.raises(error, match=message):
        env.Tables(**{"rules": Rules(), "stacks": [100, 100], "count": 2} | change)


@pytest.mark.parametrize(
    ("actions", "totals", "error", "message"),
    [
        ([1, 0, 0], None, IllegalAction, r"^table 1: action 0 is closed; the open ones are \[1, 2, 3, 4\]"),
        ([1, 1, 5], None, IllegalAction, "^table 2: action 5 is not one of 0 to 4"),
        ([-1, 1, 1], None, IllegalAction, "^table 0: action -1 is not one"),
        ([1, 2**32 + 1, 1], None, IllegalAction, "^table 1: action 4294967297 is not one"),
        ([1, 1, 2**70], None, IllegalAction, "^table 2: action .* is not one"),
        ([1, 2, 2], [5, 11, 0], IllegalAction, "^table 1: cannot raise to 11: that is less than a full"),
        ([1, 1, 4], [0, 0, 101], IllegalAction, "^table 2: cannot raise to 101: that is more than the stack"),
        ([2, 1, 1], np.full(3, 2**63, np.uint64), IllegalAction, "^table 0: .* more than the stack"),
        ([1, 1], None, CountError, r"actions must have the shape \(3,\), one for each table, got \(2,\)"),
        ([1, 1, 1], np.zeros((3, 1), int), CountError, "totals must have the shape"),
        (np.ones(3), None, TypeError, "actions must hold integers, not float64"),
        (np.ones(3, bool), None, TypeError, "actions must hold integers, not bool"),
        ([1, True, 1], None, TypeError, r"actions\[1\] must be an integer, not bool"),
        (np.ma.masked_equal([1, 1, 2], 2), None, TypeError, "masked"),
        (1, None, TypeError, "actions must be an array or a list, not int"),
    ],
)
def test_a_refused_step_changes_no_table(actions, totals, error, message):
    tables = env.Tables(Rules(), [100, 100], 3)
    now = tables.step([1] * 3)
    before = pickle.dumps((tables, now))
    with pytest.raises(error, match=message):
        tables.step(actions, totals=totals, out=now)
    assert pickle.dumps((tables, now)) == before


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"observation": np.zeros((3, 133))}, TypeError, "out.observation must be an array of float32"),
        ({"actor": np.zeros(3, ">i8")}, TypeError, "out.actor must be an array of int64"),
        ({"done": [False] * 3}, TypeError, "out.done must be an array of bool, not list"),
        ({"mask": np.zeros((3, 4), bool)}, CountError, r"out.mask must have .* \(3, 5\), got \(3, 4\)"),
        ({"rewards": np.zeros(6, np.int64)}, CountError, "out.rewards must have the shape"),
        ({"rewards": np.zeros((2, 3), np.int64).T}, OptionError, "out.rewards must be .* contiguous"),
        ({"done": np.frombuffer(bytes(3), bool)}, OptionError, "out.done must be writable"),
        ({"actor": np.zeros(25, np.uint8)[1:].view(np.int64)}, OptionError, "out.actor must be .* aligned"),
        ({"mask": (flags := np.zeros((3, 5), bool)), "done": flags[2, 2:]}, OptionError, "share memory"),
        (None, TypeError, "out must be a State, not dict"),
    ],
)  # fmt: skip
def test_an_out_that_does_not_fit_changes_nothing(change, error, message):
    tables = env.Tables(Rules(), [100, 100], 3)
    now = tables.step([1] * 3)
    out = dataclasses.replace(now, **change) if change else vars(now)
    before = pickle.dumps((tables, now))
    for call in (lambda: tables.step([1] * 3, out=out), lambda: tables.reset(out=out)):
        with pytest.raises(error, match=message):
            call()
    assert pickle.dumps((tables, now)) == before
    assert tables.state is now


def test_the_most_raises_and_a_table_that_is_not_there():
    tables = env.Tables(Rules(), [10**4] * 2, 2, raises=range(24))
    assert tables.reset().mask.all()
    tables.step([25, 26])
    assert [tables.play(i).bets[1] for i in range(2)] == [470, 10**4]
    with pytest.raises(OptionError, match="the table must be 0 to 1, got 2"):
        tables.play(2)


def test_a_damaged_pickle_is_refused_or_holds_legal_plays():
    rng, refused = random.Random(1), 0
    tables = env.Tables(Rules(), [[300, 200, 100]] * 2, 2, seed=1)
    for actions in ([2, 1], [1, 3], [0, 2]):
        tables.step(actions)

    def spoil(value):
        if type(value) is list and rng.random() < 0.8:
            return [spoil(value[0]), *value[1:]]
        if type(value) is bytes and rng.random() < 0.8:
            place = rng.randrange(len(value) + 1)
            return (
                value[:place]
                + bytes([rng.choice([0, 1, 40, 255])] * rng.choice([1, 1, 9]))
                + value[place + 1 :]
            )
        return rng.choice(
            [None, -1, 0, 2, 10**30, "x", b"", bytes(64), [], [b""], (1, 0), Rules(game="badugi")]
        )

    for _ in range(1500):
        version, fields, threads = tables.__getstate__()
        name, other = rng.choice(list(fields)), env.Tables.__new__(env.Tables)
        try:
            other.__setstate__((version, fields | {name: spoil(fields[name])}, threads))
        except OptionError as error:
            refused += str(error) == "this pickled Tables is damaged"
        else:
            assert sum(call_down(other.play(0)).payoffs) == other.step([1, 1]).rewards.sum() == 0
    assert refused > 1000
    with pytest.raises(PokerError, match="version 2; upgrade pulje"):
        tables.__setstate__((2, fields, None))
    with pytest.raises(PokerError, match="State is damaged"):
        tables.reset().__setstate__((1, {"observation": ((2,), b"")}))


def test_threads_that_share_tables_take_turns():
    shared, alone = (env.Tables(Rules(), [100] * 3, 1500, seed=1, threads=2) for _ in range(2))
    calls, pots = np.ones(1500, int), []

    def meddle():
        for _ in range(30):
            shared.step(calls)
            pots.append(shared.play(1499).pot)

    threads = [threading.Thread(target=meddle) for _ in range(4)]
    for thread in threads:
        thread.start()
    for _ in range(120):
        alone.step(calls)
    for thread in threads:
        thread.join()
    assert len(pots) == 120
    assert shared.__getstate__() == alone.__getstate__()


def test_a_step_lets_other_threads_run():
    tables, calls, ticks = env.Tables(Rules(), [100] * 2, 50_000, threads=1), np.ones(50_000, int), []
    gate, interval = threading.Lock(), sys.getswitchinterval()
    gate.acquire()
    watcher = threading.Thread(target=lambda: ticks.append(gate.acquire()))
    sys.setswitchinterval(100)  # so that only a release of the GIL lets the watcher in
    try:
        watcher.start()
        gate.release()
        assert any(tables.step(calls) and ticks for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        watcher.join()


def test_a_call_from_inside_a_step_is_refused():
    tables = env.Tables(Rules(), [100] * 2, 1)

    class Meddler:
        def __array__(self, *args, **options):
            return tables.reset().actor

    with pytest.raises(RuntimeError, match="in the middle of a call"):
        tables.step(Meddler())
    tables.step([1])


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_finds_every_table_stepped_or_none(threads):
    tables, calls = env.Tables(Rules(), [100] * 3, 20_000, threads=threads), np.ones(20_000, int)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)

    def step_for_ever(timer):
        timer.start()
        while True:
            tables.step(calls)

    try:
        for round_ in range(8):
            with pytest.raises(KeyboardInterrupt):
                step_for_ever(timer := threading.Timer(0.01 + 0.0007 * round_, _thread.interrupt_main))
            timer.join()
            assert len(set(tables.__getstate__()[1]["decisions"])) == 1
            assert set(tables.state.actor) == {tables.play(0).actor}
    finally:
        signal.signal(signal.SIGINT, previous)


def test_a_step_with_out_allocates_nothing_that_grows_with_the_tables():
    tables = env.Tables(Rules(), [100] * 6, 20_000, threads=1)
    actions = random_actions(np.random.default_rng(1), tables.reset())
    totals = np.zeros_like(actions)
    tracemalloc.start()
    tables.step(actions, totals=totals, out=tables.state)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000


@pytest.mark.skipif(sys.platform != "linux" or SLOWDOWN > 1, reason="it reads the memory that Linux counts")
def test_the_largest_tables_take_under_four_kilobytes_each():
    program = """if True:
        import numpy as np, pulje, pulje.env
        def used(): return 1024 * int(open("/proc/self/status").read().split("VmRSS:")[1].split()[0])
        rules = pulje.Rules(game="stud", ante=1)
        stacks, calls = np.full((100_000, 8), 99), np.ones(100_000, int)
        pulje.env.Tables(rules, stacks[0], 1)
        before = used()
        tables = pulje.env.Tables(rules, stacks, 100_000)
        tables.step(calls)
        print((used() - before) / 100_000)
    """
    assert 2000 < float(run_python("-c", program).stdout) < 4000


def test_pettingzoo_is_needed_only_for_aec():
    program = """if True:
        import sys, pulje
        sys.modules["pettingzoo"] = None
        pulje.env.Tables(pulje.Rules(), [100, 100], 1).step([1])
        pulje.env.aec(pulje.Rules(), [100, 100])
    """
    assert (
        'ImportError: env.aec needs PettingZoo: pip install "pulje[pettingzoo]"'
        in run_python("-c", program).stderr
    )
