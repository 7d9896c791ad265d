import pickle
import random
from hashlib import sha256
from importlib.resources import files
from itertools import pairwise

import numpy as np
import pytest
from twins.omaha import better_hands, weight_of

import pulje
from pulje import Range
from pulje._ranges.omaha.text import read_terms

GAMES = ["omaha", "omaha-hilo"]


def order_of(game):
    return (files("pulje._ranges.omaha") / f"{game}.order").read_bytes()


def test_the_orders_never_change():
    """A stored range keeps its percentages as text."""
    assert [sha256(order_of(game)).hexdigest()[:16] for game in GAMES] == [
        "bcc74909283188b0",
        "921854fbec751a3a",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_percentage_takes_the_fewest_classes_that_reach_it(game):
    assert len(better_hands(game)) == 16_432
    for percent in (0, 0.001, 5, 20, 99.99, 100):
        assert 0 <= len(Range(f"{percent}%", game=game)) - 2707.25 * percent < 24


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("text", ["20%", "35%!5%", "50%:A", "10 - 60 %", "60%$ds,(9%,KK)@50", "*!(80%-30%)"])
def test_the_sets_agree_with_the_twin(game, text):
    hands, terms, chance = Range(text, game=game), read_terms(text, 4, game), random.Random(text)
    dealt = [chance.sample(range(52), 4) for _ in range(150)]
    weights = [hands.weight(hand) for hand in dealt]
    assert weights == [weight_of(terms, hand) for hand in dealt]
    assert 0 < sum(weights) < len(dealt)
    assert Range(str(hands), game=game) == hands


@pytest.mark.parametrize("game", GAMES)
def test_the_order_is_by_equity_against_three_random_hands(game):
    hands = np.frombuffer(order_of(game), np.uint8).reshape(-1, 4)[
        [0, 100, 1000, 4000, 8000, 12_000, 16_000, -1]
    ]
    equities = [
        pulje.equity([hand, "random", "random", "random"], game=game, trials=40_000, seed=1).equity[0]
        for hand in hands.tolist()
    ]
    assert all(better > worse for better, worse in pairwise(equities))


@pytest.mark.exhaustive
def test_the_script_agrees_with_equity():
    pytest.importorskip("numpy", "2")
    import order_omaha

    hands = np.uint8([sorted(pulje.parse_cards(hand)) for hand in ("AsAh2s3h", "KsQsJhTd", "2c4d5h7s")])
    tables, chance = order_omaha.strengths(), np.random.default_rng(1)
    deals, *won = sum(order_omaha.play(hands, tables, chance) for _ in range(12))
    for game, pots in zip(GAMES, won, strict=True):
        spots = [[hand, "random", "random", "random"] for hand in hands.tolist()]
        expected = [result.equity[0] for result in pulje.equity_many(spots, game=game, trials=40_000, seed=1)]
        assert pots / deals == pytest.approx(expected, abs=0.015)


def test_a_range_keeps_its_hands_in_the_other_game():
    high, low = (Range("1%", game=game) for game in GAMES)
    assert high != low
    for mixed in (Range(high, game="omaha-hilo"), low | high, high - low):
        assert pickle.loads(pickle.dumps(mixed)) == mixed
    assert Range(high, game="omaha-hilo") == high


def test_equity_reads_percentages_by_its_game():
    for game in GAMES:
        given = [["5%", "QsJsTh9h"], [Range("5%", game=game), "QsJsTh9h"]]
        one, other = pulje.equity_many(given, board="2c7dJh3s4c", game=game)
        assert one == other


def test_larger_hands_have_no_order():
    with pytest.raises(pulje.RangeError, match="hands of 4 cards, not 5"):
        Range("20%", game=pulje.game("omaha", hole_cards=5))
