import dataclasses
import inspect
import itertools
import pickle
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from support import refusal, run_python

import pulje
from pulje import Play, PokerError, Rake, Rules


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"game": "bridge"}, "unknown game"),
        ({"betting": "spread"}, "unknown betting"),
        ({"odd_chip": "suit"}, "unknown odd_chip"),
        ({"blinds": (10, 5)}, "the small and then the big"),
        ({"blinds": (1, 2, 4)}, "two amounts"),
        ({"blinds": (-1, 2)}, "blinds[0] must be 0 to"),
        ({"blinds": (1, 10**17)}, "blinds[1] must be 0 to"),
        ({"blinds": (0, 0)}, "nothing to play for"),
        ({"blinds": itertools.count()}, "more than 10"),
        ({"ante": -1}, "ante must be 0 to"),
        ({"straddles": [10]}, "larger than the blind before it"),
        ({"straddles": [20 * n for n in range(1, 10)]}, "seats 2 to 10"),
        ({"blinds": (), "ante": 1, "big_blind_ante": 5}, "need blinds"),
        ({"betting": "limit"}, "needs bets"),
        ({"betting": "limit", "bets": (20, 10)}, "the small and then the big"),
        ({"betting": "limit", "bets": (0, 10)}, "bets[0] must be 1 to"),
        ({"betting": "limit", "bets": (10, 20), "min_bet": 5}, "min_bet is for"),
        ({"betting": "limit", "bets": (10, 20), "cap": 0}, "cap must be 1 to"),
        ({"bets": (10, 20)}, "bets is for limit"),
        ({"cap": 3}, "cap is for limit"),
        ({"bring_in": 2}, "for the stud games"),
        ({"game": "stud", "blinds": (1, 2)}, "no blinds"),
        ({"game": "stud"}, "nothing to play for"),
        ({"game": "razz", "betting": "limit", "bets": (4, 8), "bring_in": 4}, "less than the smallest bet"),
        ({"blinds": (1, 2), "seat_blinds": [1, 2, 0]}, "not both"),
        ({"seat_blinds": [1, 2, 0], "seat_antes": [1, 1]}, "equally long"),
        ({"seat_posts": [0, 2, 0]}, "seat 1 has both a blind and a post"),
    ],
)
def test_rules_that_contradict_themselves(settings, message):
    with pytest.raises(PokerError, match=re.escape(message)):
        Rules(**settings)


@pytest.mark.parametrize(
    "settings",
    [{"blinds": (0.5, 1)}, {"blinds": 10}, {"blinds": "12"}, {"ante": True}, {"rake": 5}, {"game": 1}],
)
def test_rules_of_the_wrong_type(settings):
    with pytest.raises(TypeError, match="must be"):
        Rules(**settings)


@pytest.mark.parametrize(
    "percent",
    [
        -1,
        101,
        100.5,
        float("nan"),
        float("inf"),
        "five",
        "sNaN",
        1e-7,
        Fraction(1, 3),
        Decimal("1e-999999999"),
    ],
)
def test_a_bad_percentage(percent):
    with pytest.raises(pulje.RulesError, match="percent"):
        Rake(percent=percent)


@pytest.mark.parametrize(
    ("settings", "stacks", "message"),
    [
        ({}, [100, 0], "stacks[1] must be 1 to"),
        ({}, [100, -5], "stacks[1] must be 1 to"),
        ({}, [100, 10**16 + 1], "stacks[1] must be 1 to"),
        ({}, [100, 2**64 + 5], "stacks[1] must be 1 to"),
        ({}, [], "seats 2 to 10 players, got 0"),
        ({}, [100], "seats 2 to 10 players, got 1"),
        ({}, itertools.repeat(5), "more than 10"),
        ({"straddles": [20]}, [100, 100], "need 3 seats"),
        ({"seat_blinds": [0, 0, 4]}, [100, 100], "is for 3 seats"),
    ],
)
def test_bad_stacks(settings, stacks, message):
    assert message in refusal(lambda api: api.Play(Rules(**settings), stacks))


@pytest.mark.parametrize("stacks", [[100.0, 100], [True, 100], ["100", "100"], 100, {0: 5, 1: 5}, b"ab"])
def test_stacks_of_the_wrong_type(stacks):
    assert "must be" in refusal(lambda api: api.Play(Rules(), stacks), TypeError)


def test_numpy_integers_are_chips():
    play = Play(Rules(blinds=np.array([1, 2])), np.array([50, 60]), seed=np.uint8(3))
    play.raise_to(np.int64(6))
    assert (play.stacks, play.holes) == ((48, 54), Play(Rules(), [9, 9], seed=3).holes)


def test_rules_are_immutable_values():
    rules = Rules(game="omaha", betting="pot-limit", blinds=[1, 2], rake=Rake(percent=4.5))
    for change in (lambda: setattr(rules, "ante", 1), lambda: delattr(rules, "ante"), rules.__init__):
        with pytest.raises(AttributeError, match="cannot (assign to|delete) field 'ante'|immutable"):
            change()
    assert len({rules, rules.replace(ante=0), rules.replace(ante=1)}) == 2
    assert rules.game is pulje.game("omaha")
    assert eval(repr(rules), {"Rules": Rules, "Rake": Rake, "Decimal": Decimal}) == rules


def test_the_usual_blinds():
    assert Rules().blinds == (5, 10)
    assert Rules(betting="limit", bets=(2, 4)).blinds == (1, 2)
    assert Rules(game="stud", ante=1).blinds == ()


@pytest.mark.parametrize("keep", [lambda rules: rules, lambda rules: pickle.loads(pickle.dumps(rules))])
def test_replace_works_out_the_usual_blinds_anew(keep):
    usual = keep(Rules(betting="limit", bets=(10, 20)))
    given = keep(Rules(betting="limit", bets=(10, 20), blinds=(5, 10)))
    assert (usual, hash(usual)) == (given, hash(given))
    assert usual.replace(ante=1).replace(bets=(100, 200)).blinds == (50, 100)
    assert given.replace(bets=(100, 200)).blinds == (5, 10)
    assert usual.replace(game="stud", ante=1).blinds == usual.replace(seat_blinds=[0, 0, 4]).blinds == ()


def test_rules_pickle_without_the_core():
    program = """
import pickle, sys
import pulje
from pulje import reference
for game in ("holdem", reference.game("omaha", hole_cards=5)):
    rules = pulje.Rules(game=game)
    assert pickle.loads(pickle.dumps(reference.Play(rules, [50, 50]))).rules == rules.replace()
assert not [name for name in sys.modules if name.startswith("pulje._core.")]
"""
    assert run_python("-c", program).stderr == ""


def test_a_percentage_from_numpy_or_with_a_sign():
    assert Rake(percent=np.float32(4.1)) == Rake(percent="4.1")
    with pytest.raises(pulje.RulesError, match=re.escape("a plain number, such as 5 or 4.5, got '5%'")):
        Rake(percent="5%")
    with pytest.raises(TypeError, match="not bool"):
        Rake(percent=True)


@pytest.mark.parametrize("value", [pulje.Rank(100), pulje.BadugiRank(100), pulje.Card("As")])
def test_a_rank_or_a_card_is_never_chips(value):
    for call in (
        lambda api: api.settle([value, value], [100, 100]),
        lambda api: api.settle([100, 100], [1, 2], bets=[value, 0]),
        lambda api: api.Play(Rules(), [value, 100]),
        lambda api: api.Play(Rules(), [500, 500]).raise_to(value),
        lambda api: Rules(ante=value),
    ):
        assert "must be a number of chips" in refusal(call, TypeError)


@pytest.mark.parametrize(
    ("blinds", "stacks"),
    [((10, 0, 0, 0), (80, 100, 100, 100)), ((5, 10, 20), (95, 90, 70)), ((10, 10), (80, 90))],
)
def test_the_largest_blind_pays_the_big_blind_ante(api, blinds, stacks):
    assert api.Play(Rules(seat_blinds=blinds, big_blind_ante=10), [100] * len(blinds)).stacks == stacks


def test_the_functions_of_dataclasses():
    rules = Rules(game=pulje.game("omaha", hole_cards=5), rake=Rake(percent=5))
    assert dataclasses.replace(rules, ante=1) == rules.replace(ante=1)
    assert [field.name for field in dataclasses.fields(rules)] == list(inspect.signature(Rules).parameters)
    assert dataclasses.asdict(rules)["rake"]["percent"] == 5
