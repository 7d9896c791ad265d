"""Push or fold has no peer that runs here, so it is timed in yardsticks: pkrbot ranking a million hands."""

import pkrbot
import pytest
from workloads import deals, for_pkrbot

import pulje
from pulje import solver

BB = 1000
HANDS = 200_000  # a fifth of a yardstick


@pytest.mark.parametrize(
    ("work", "big_blinds", "yardsticks"),
    [
        ("heads-up", [10, 10], 4),
        ("nine seats", [10] * 9, 70),
    ],
)
def test_push_fold(race, work, big_blinds, yardsticks):
    rules = pulje.Rules(blinds=(BB // 2, BB), big_blind_ante=BB * (len(big_blinds) > 2))
    stacks, hands = [BB * stack for stack in big_blinds], for_pkrbot(deals(HANDS, 7))

    def check(result, _):
        assert sum(result.values) == pytest.approx(sum(stacks))
        assert max(result.exploitability) < 0.01 * BB

    race(
        f"`push_fold`, {work}",
        f"{yardsticks} yardsticks",
        1,
        lambda: solver.push_fold(rules, stacks, seed=1, threads=1),
        lambda: list(map(pkrbot.evaluate, hands)),
        check=check,
        their_items=HANDS / (yardsticks * 1_000_000),
        rounds=3 if len(stacks) == 2 else 1,
    )
