from itertools import pairwise

import numpy as np
import order_hands
import pytest

import pulje
from pulje import Range
from pulje._ranges.terms import BEST_FIRST


@pytest.mark.parametrize(
    ("percent", "text", "count"),
    [
        (5, "88+,AJs+,KQs,AKo", 70),
        (10, "77+,A9s+,KTs+,QTs+,AJo+,KQo", 136),
        (15, "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo", 200),
        (0, "", 0),
        (0.01, "AA", 6),
        (100 * 12 / 1326, "KK+", 12),
        (100, "random", 1326),
    ],
)
def test_the_best_hands(percent, text, count):
    assert Range.top(percent) == Range(f"{percent}%") == Range(text)
    assert len(Range.top(percent)) == count


def test_percentages_are_terms():
    assert Range("5%-15%") == Range("15% - 5%") == Range("5-15 %") == Range.top(15) - Range.top(5)
    assert Range("10%:0.5, 22") == Range("10%@50,22") == Range("[50]10%[/50] 22") == Range("50%(10%), 22")
    assert Range("top 15%") == Range("AA, Top 15 %") == Range.top(15)
    assert Range("10%:0.5").weight("AsAh") == 0.5
    assert pulje.equity(["5%", "AhKh"], "2c7dJh") == pulje.equity([Range.top(5), "AhKh"], "2c7dJh")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("22,5%", "could be one percentage, or two terms"),
        ("AKs:33,3%", "could be one percentage"),
        ("AA 50%", "could be a weight, or the best hands"),
        ("AA top 50%", "could be a weight, or the best hands"),
        ("50% AA", "could be a weight, or the best hands"),
        ("-5%", "as the best hands"),
        ("AA%", "as the best hands"),
    ],
)
def test_a_percentage_that_could_mean_something_else(text, problem):
    with pytest.raises(pulje.RangeError, match=problem):
        Range(text)


def test_bad_percentages():
    for percent in (-1, 100.5, float("nan"), 10**400):
        with pytest.raises(pulje.RangeError, match="0 to 100"):
            Range.top(percent)
    for percent in ("15", None, True):
        with pytest.raises(TypeError, match="must be a number"):
            Range.top(percent)
    with pytest.raises(pulje.RangeError, match="order of hold'em"):
        pulje.equity(["5%", "AhKh"], game="short-deck")


def test_the_order_is_that_of_the_script():
    order = BEST_FIRST.split()
    assert sorted(order) == sorted(order_hands.HANDS)
    found = [order_hands.against_three(hand, 100_000) for hand in order]
    assert all(one > other - 6 * error for (one, error, _), (other, _, _) in pairwise(found))


def test_the_scripts_exact_count_of_a_river():
    hole, board = pulje.parse_cards("As7h"), pulje.parse_cards("Ad7c5c5dKc")
    sampled = pulje.equity([hole, *["random"] * 3], board, trials=2_000_000, seed=1)
    (exact,) = order_hands.river_equities(hole, np.array([board], np.uint8))
    assert exact == pytest.approx(sampled.equity[0], abs=4 * sampled.stderr[0])
