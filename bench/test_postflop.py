"""The postflop solver against postflop-solver, whose times are known in yardsticks.

A yardstick is the time in which pkrbot ranks a million hands, so it is measured here in the peer's place.
"""

import json
import os
from pathlib import Path

import pkrbot
import pytest
from workloads import deals, for_pkrbot

from pulje import solver

DATA = os.environ.get("PULJE_TEST_DATA")
KNOWN = json.loads(Path(DATA, "solver/spots.json").read_bytes()) if DATA else []
SPOTS = {spot["name"]: spot for spot in KNOWN}
HANDS = 250_000


def solve(spot, threads=1):
    keys = ("players", "board", "pot", "stack", "bets", "raises")
    return solver.solve(**{key: spot[key] for key in keys}, threads=threads)


@pytest.mark.parametrize("name", SPOTS)
def test_to_three_thousandths_of_the_pot(race, name):
    def check(solution, _):
        """Either player can be exploited by up to twice their mean."""
        low, high = spot["value_bounds"]
        assert solution.exploitability <= 0.003
        assert low - 0.006 * spot["pot"] <= solution.ev[0] <= high + 0.006 * spot["pot"]

    spot, street = SPOTS[name], name.partition("-")[0]
    hands = for_pkrbot(deals(HANDS, 7))
    race(
        f"`solver.solve`, {name}",
        "postflop-solver",
        3 if street == "river" else 5,
        lambda: solve(spot),
        lambda: list(map(pkrbot.evaluate, hands)),
        check=check,
        their_items=HANDS / 1e6 / spot["peer"]["yardsticks"],
        rounds={"river": 15, "turn": 5, "flop": 2}[street],
        warm=street == "river",
    )


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@pytest.mark.parametrize("name", [name for name in SPOTS if name in ("turn-1", "flop-2")])
def test_two_threads(race, name):
    def check(two, one):
        assert two == one

    sides = (lambda: solve(SPOTS[name], 2)), lambda: solve(SPOTS[name])
    race(
        f"`solver.solve`, {name}, two threads",
        "one thread",
        1.7,
        *sides,
        check=check,
        rounds=5 if "turn" in name else 2,
    )
