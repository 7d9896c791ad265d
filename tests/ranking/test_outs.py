import random

import pytest
from support import refusal

import pulje
from pulje import reference


@pytest.mark.parametrize(
    ("hands", "board", "options", "outs"),
    [
        (["AhKh", "QsQc"], "2h7hJc", {}, ["As Ad Ac Ks Kd Kc Qh Jh Th 9h 8h 6h 5h 4h 3h", ""]),
        (["AhKh", "JsJd"], "2h7hJc3s", {"dead": "4h5h"}, ["Qh Th 9h 8h 6h", ""]),
        (["AhKh", "AdKd"], "2h7hJc", {}, ["Qh Jh Th 9h 8h 6h 5h 4h 3h", ""]),
        (["AhQh", "AdKd", "AcKc"], "2s7sJs3d", {}, ["Qs Qd Qc", "", ""]),
        (["AhKh", "QsQc"], "2h7hJc3s4d", {}, ["", ""]),
        (["Ah7d", "KsKc"], "Kd8c9sJh", {"game": "short-deck"}, ["Ts Th Td Tc 6s 6h 6d 6c", ""]),
        (["AhAd2c2d", "KsKc9c9d"], "Kh7h8h3s", {"game": "omaha"}, ["As Ac", ""]),
        # A low wins half of the pot back, which is no lead. A wheel scoops.
        (["As2d9c9d", "KsKcQhQd"], "Kh3c4dJs", {"game": "omaha-hilo"}, ["5s 5h 5d 5c", ""]),
    ],
)
def test_outs(api, hands, board, options, outs):
    assert api.outs(hands, board, **options) == tuple(map(pulje.parse_cards, outs))


@pytest.mark.parametrize(
    "game",
    [*map(pulje.game, ["holdem", "short-deck", "omaha-hilo"]), pulje.game("omaha", hole_cards=5)],
    ids=str,
)
def test_the_reference_agrees(game):
    chance = random.Random(1)
    for players, board in ((2, 3), (3, 4), (3, 3)):
        deck = chance.sample(game.deck, 30)
        hands = [[deck.pop() for _ in range(game.hole_cards)] for _ in range(players)]
        found = pulje.outs(hands, deck[:board], dead=deck[-3:], game=game)
        assert found == reference.outs(hands, deck[:board], dead=deck[-3:], game=game)


@pytest.mark.parametrize(
    ("hands", "board", "options", "problem"),
    [
        (["AhKh"], "2c3c4c", {}, "two or more"),
        (["AhKh", "QsQc"], "", {}, "3 to 5 cards"),
        (["AhKh", "AhQc"], "2c3c4c", {}, "duplicate card Ah"),
        (["AhKh", "QsQc"], "2c3c4c", {"dead": "Qs"}, "dead: duplicate card Qs"),
        (["AhKh", "QsQc"], "2c3c4c", {"game": "stud"}, "stud has no board"),
    ],
)
def test_bad_input(hands, board, options, problem):
    assert problem in refusal(lambda api: api.outs(hands, board, **options))
