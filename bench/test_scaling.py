"""Ten times the work should take ten times as long: a ratio near 1 for each item."""

import pytest
from workloads import checked_down, deals

import pulje
from pulje import history


def batch(size):
    hands = deals(size, 7)
    return lambda: len(pulje.rank_many(hands, threads=1))


def range_text(size):
    text = "AhKh:0.5," * size
    return lambda: len(pulje.Range(text)) * size


def trials(size):
    return lambda: pulje.equity(["AhKh", "QQ+,AK"], trials=size, threads=1).deals


def raises(size):
    def run():
        play = pulje.Play(pulje.Rules(), [10**9] * 2, seed=1)
        for _ in range(size):
            play.raise_to(play.min_raise_to)
        return sum(event.kind == "raise" for event in play.log)

    return run


def histories(size):
    text = history.dumps([checked_down(seed) for seed in range(size)])
    return lambda: sum(hand.replay().status == "ok" for hand in history.loads(text))


@pytest.mark.parametrize(
    ("work", "job", "size"),
    [
        ("rows in a batch", batch, 1_000_000),
        ("terms in a range", range_text, 2000),
        ("trials", trials, 1_000_000),
        ("raises in a play", raises, 1000),
        ("hands in a history", histories, 500),
    ],
    ids=["batch", "range", "trials", "raises", "histories"],
)
def test_ten_times_the_size(race, work, job, size):
    def check(large, small):
        assert (large, small) == (10 * size, size)

    sides = job(10 * size), job(size)
    work = f"{10 * size:,} {work}, each"
    race(work, "a tenth as many", None, *sides, check=check, items=10 * size, their_items=size, rounds=5)
