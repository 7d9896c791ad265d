"""ICM. pokerkit goes through every order of finish, so its nine players stand in for a large field too."""

import math
import random

import pytest
from pokerkit import calculate_icm

import pulje

PRIZES = [30, 20, 14, 10, 8, 6, 5, 4, 3]


def fields(count, players):
    rng = random.Random(players)
    return [[round(rng.lognormvariate(10, 0.8)) for _ in range(players)] for _ in range(count)]


def test_a_final_table(race):
    tables = fields(2000, 9)

    def ours():
        return [pulje.icm(stacks, PRIZES) for stacks in tables]

    def theirs():
        return calculate_icm(PRIZES, tables[0])

    def check(our_equities, their_equities):
        assert our_equities[0] == pytest.approx(their_equities, rel=1e-9)
        assert all(math.isclose(sum(equities), 100) for equities in our_equities)

    work = "`icm`, nine players and nine prizes"
    race(work, "pokerkit", 10_000, ours, theirs, check=check, items=len(tables), their_items=1, rounds=5)


@pytest.mark.parametrize(("players", "paid", "goal"), [(1000, 150, 2), (2000, 2000, None)])
def test_a_large_field(race, players, paid, goal):
    (stacks,), (nine,) = fields(1, players), fields(1, 9)
    prizes = [1000 / place for place in range(1, paid + 1)]

    def ours():
        return pulje.icm(stacks, prizes)

    def theirs():
        return calculate_icm(PRIZES, nine)

    def check(our_equities, their_equities):
        assert math.fsum(our_equities) == pytest.approx(math.fsum(prizes), rel=1e-12)
        by_stack = [equity for _, equity in sorted(zip(stacks, our_equities, strict=True))]
        assert by_stack == sorted(our_equities)
        assert pulje.icm(nine, PRIZES) == pytest.approx(their_equities, rel=1e-9)

    work = f"`icm`, {players:,} players and {paid:,} prizes"
    race(work, "pokerkit's nine and nine", goal, ours, theirs, check=check, rounds=5)
