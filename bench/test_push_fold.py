"""Push or fold has no peer that runs here, so it is timed in yardsticks: pkrbot ranking a million hands."""

import pkrbot
import pytest
from workloads import deals, for_pkrbot

import pulje
from pulje import solver

BB = 1000
FINAL_TABLE = [12, 15, 6, 20, 9, 14, 4, 11, 18]
HANDS = 200_000  # a fifth of a yardstick


@pytest.mark.parametrize(
    ("work", "big_blinds", "payouts", "yardsticks"),
    [
        ("heads-up", [10, 10], None, 4),
        ("nine seats", [10] * 9, None, 70),
        ("nine seats by ICM", FINAL_TABLE, [30, 20, 14, 10, 8, 6, 5, 4, 3], 70),
    ],
)
def test_push_fold(race, work, big_blinds, payouts, yardsticks):
    rules = pulje.Rules(blinds=(BB // 2, BB), big_blind_ante=BB * (len(big_blinds) > 2))
    stacks, hands = [BB * stack for stack in big_blinds], for_pkrbot(deals(HANDS, 7))
    worth = pulje.icm(stacks, payouts) if payouts else stacks

    def check(result, _):
        assert sum(result.values) == pytest.approx(sum(worth))
        for gain, equity, stack in zip(result.exploitability, worth, big_blinds, strict=True):
            assert gain < 0.01 * equity / stack

    race(
        f"`push_fold`, {work}",
        f"{yardsticks} yardsticks",
        1,
        lambda: solver.push_fold(rules, stacks, payouts=payouts, seed=1, threads=1),
        lambda: list(map(pkrbot.evaluate, hands)),
        check=check,
        their_items=HANDS / (yardsticks * 1_000_000),
        rounds=3 if len(stacks) == 2 else 1,
        warm=len(stacks) == 2,
    )
