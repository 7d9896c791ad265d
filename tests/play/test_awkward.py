"""Legal Python that nobody should write: it gets an answer or an error, and harms nothing."""

import gc
import pickle
import random
import sys
import threading
import tracemalloc
from contextlib import suppress

import pytest
from plays import FIELDS, act, call_down, play_on, state

import pulje
from pulje import IllegalAction, Play, PokerError, Rake, Rules


class Index:
    def __init__(self, work):
        self.work = work

    def __index__(self):
        return self.work()


def test_objects_made_without_init():
    for blank in (Play.__new__(Play), pulje.View.__new__(pulje.View)):
        for name in dir(blank):
            for arguments in ((), (0,), (None,)):
                with suppress(AttributeError, TypeError, PokerError):
                    getattr(blank, name)(*arguments)
        assert blank.stacks == ()
    with pytest.raises(AttributeError):
        Play(Rules.__new__(Rules), [9, 9])
    with pytest.raises(AttributeError):
        pulje.settle([9, 9], [1, 2], rake=Rake.__new__(Rake))
    empty = Play.__base__()
    assert [name for name in [*FIELDS, "starting_stacks"] if getattr(empty, name)] == []
    with pytest.raises(TypeError, match="never initialized"):
        _ = empty.log


def test_every_way_of_calling_play_is_the_same():
    rules, stacks = Rules(), [99] * 3
    plays = [
        Play(rules, stacks, seed=1),
        Play(rules, stacks, **{"".join("seed"): 1}),
        Play(stacks=stacks, seed=1, rules=rules),
        Play(rules, stacks, seed=1, hole=None),
        type.__call__(Play, rules, stacks, seed=1),
    ]
    assert len({play.log for play in plays}) == 1
    for wrong in (
        lambda: Play(None, stacks),
        lambda: Play(rules, stacks, 1),
        lambda: Play(rules, stacks, sed=1),
    ):
        with pytest.raises(TypeError, match="must be a Rules|positional arguments|argument 'sed'"):
            wrong()


def test_a_second_init_changes_nothing():
    play = act(Play(Rules(), [100] * 3), "30")
    before = state(play)
    play.__init__(Rules(game="stud", ante=1), [5] * 8)
    assert state(play) == before


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"ante": -5}, ValueError),
        ({"ante": 2**63}, OverflowError),
        ({"blinds": (-1, 2**62)}, ValueError),
        ({"min_bet": -1}, ValueError),
    ],
)
def test_rules_that_were_tampered_with(change, error):
    rules = Rules()
    vars(rules).update(change)
    with pytest.raises(error, match="outside its limits|too large"):
        Play(rules, [9, 9])


def test_an_index_that_raises_or_acts():
    play = Play(Rules(), [100] * 3)
    with pytest.raises(ZeroDivisionError):
        play.raise_to(Index(lambda: 1 // 0))
    with pytest.raises(IllegalAction, match="the play is over"):
        play.raise_to(Index(lambda: call_down(play).pot + 20))
    assert sum(play.stacks) == 300


def test_a_list_that_changes_while_it_is_read():
    stacks = [100, Index(lambda: stacks.clear() or 50), 100]
    assert Play(Rules(), stacks).starting_stacks == (100, 50, 100)


JUNK = [
    None,
    -1,
    0,
    2,
    7,
    10**30,
    1.5,
    "c",
    "f",
    "x",
    b"",
    (),
    [],
    [0],
    [0, 0],
    [99],
    [[0]],
    ["c"] * 99,
    {},
    True,
]


def test_a_damaged_pickle_is_refused_or_is_a_legal_play():
    rng, refused = random.Random(1), 0
    for seed in range(1500):
        play = play_on(rng, Play(Rules(game="badugi"), [100] * 3, seed=seed), 8)
        before, damaged = state(play), list(play.__reduce__()[2])
        victim = rng.choice([damaged, damaged[-1]])
        victim[rng.randrange(len(victim))] = rng.choice(JUNK)
        try:
            play.__setstate__(rng.choice([tuple(damaged)] * 9 + [tuple(damaged[1:]), rng.choice(JUNK)]))
        except (PokerError, TypeError) as error:
            refused += 1
            assert isinstance(error, PokerError) or " must be " in str(error)  # noqa: PT017
            assert state(play) == before
        assert sum(call_down(play).stacks) == 300
    assert refused > 1000


def test_a_pickle_from_a_later_release_or_with_bad_rules():
    version, fields = Rules().__getstate__()
    for damaged, message in [
        ((2, fields), "version 2; upgrade pulje"),
        ((version, {}), "damaged"),
        ((version, {**fields, "ante": -1}), "ante must be"),
    ]:
        with pytest.raises(PokerError, match=message):
            Rules.__new__(Rules).__setstate__(damaged)


def test_threads_on_one_play_cannot_corrupt_it():
    plays = [Play(Rules(), [3000] * 6, seed=seed) for seed in range(15)]
    totals = set()

    def meddle():
        for play in plays:
            while not play.done:
                with suppress(IllegalAction):
                    play.raise_to(play.min_raise_to or 0)
                if play.min_raise_to is None:
                    with suppress(IllegalAction):
                        play.call()
                twin = play.copy()
                totals.add(sum(twin.stacks) + twin.pot)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    threads = [threading.Thread(target=meddle) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    sys.setswitchinterval(interval)
    assert totals == {18_000}
    for play in plays:
        again = Play(play.rules, play.starting_stacks)
        again.__setstate__(play.__reduce__()[2])
        assert again.log == play.log


def test_nothing_leaks():
    rules = Rules(rake=Rake(percent=5))

    def work():
        for seed in range(300):
            play = Play(rules, [10**4] * 2, seed=seed, hole=["AsKs", None])
            for _ in range(200 if seed % 50 == 0 else 2):
                play.raise_to(play.min_raise_to)
            for failing in (lambda: Play(rules, [0, 1]), play.check, lambda: pulje.settle([1], [1])):
                with pytest.raises(PokerError):
                    failing()
            play.__setstate__(play.__reduce__()[2])
            str(call_down(play.copy()))
            pickle.loads(pickle.dumps(play.view(0))).sample(seed).__reduce__()
        gc.collect()
        # The interpreter keeps the names of attributes that it has looked up.
        getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
        return tracemalloc.get_traced_memory()[0], sys.getrefcount(rules)

    tracemalloc.start()
    _, (memory, references), (later_memory, later_references) = work(), work(), work()
    tracemalloc.stop()
    assert later_references == references
    assert later_memory - memory < 2000
