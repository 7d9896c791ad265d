import random

import pytest
from plays import random_action

import pulje
from pulje import room

LEVELS = [pulje.Rules(blinds=(5, 10)), pulje.Rules(blinds=(10, 20), big_blind_ante=20)]
MIXED = [
    *LEVELS,
    pulje.Rules(game="razz", betting="limit", bets=(20, 40), ante=4, bring_in=6),
    pulje.Rules(game="omaha-hilo", betting="pot-limit", blinds=(25, 50), runs="ask", muck=True),
    pulje.Rules(game="badugi", betting="limit", bets=(100, 200)),
]


def all_in(stacks, payouts, winner):
    """A tournament after a first play in which everyone is all-in, and which this player wins alone."""
    for seed in range(100):
        game = room.Tournament(LEVELS, [*"ABCD"], stacks, payouts, seed=seed)
        play = game.deal()
        while game.actor:
            game.act(game.actor, "all_in" if play.min_raise_to else "call")
        if play.settlement.pots[0].winners == ("ABCD".index(winner),):
            return game
    raise AssertionError(f"{winner} never wins")


def test_of_players_knocked_out_together_the_larger_stack_places_higher(club):
    game = all_in([200, 100, 400, 300], [50, 30, 20], "C")
    assert list(game.places.items()) == [("C", 1), ("D", 2), ("A", 3), ("B", 4)]
    assert game.prizes == {"C": 50, "D": 30, "A": 20, "B": 0}
    assert (game.done, game.can_deal, game.chips) == (True, False, {"A": 0, "B": 0, "C": 1000, "D": 0})
    assert club.refused(game, "deal").code == "tournament-over"


def test_equal_stacks_share_the_higher_place_and_split_the_prizes():
    game = all_in([100, 300, 100, 300], [50, 30, 15], "D")
    assert game.places == {"D": 1, "B": 2, "A": 3, "C": 3}
    assert game.prizes == {"D": 50, "B": 30, "A": 8, "C": 7}
    game = all_in(100, [50, 30, 20], "B")
    assert (game.places, game.prizes) == (
        {"B": 1, "A": 2, "C": 2, "D": 2},
        {"B": 50, "A": 17, "C": 17, "D": 16},
    )


def test_a_place_is_known_as_soon_as_the_play_ends():
    game = all_in([200, 100, 400, 300], [50, 30, 20], "B")
    assert not game.done
    assert game.places == {name: game.places[name] for name, chips in game.chips.items() if not chips} != {}
    places = game.places
    game.deal()
    assert game.places == game.view(None)["places"] == places


def test_those_who_are_out_owe_no_blinds(club):
    game = all_in([200, 100, 400, 300], [50, 30, 20], "D")
    for _ in range(3):
        game.deal(), club.finish(game)
    assert [seat["owes"] for seat in game.view(None)["seats"]] == ["nothing"] * 4


def test_levels_rise_and_the_last_stays(club):
    game = room.Tournament(LEVELS, ["A", "B"], 1000, [1], plays_per_level=2, seed=1)
    seen = []
    for _ in range(6):
        coming = game.level
        assert game.deal().rules == game.rules == LEVELS[coming]
        club.finish(game)
        seen.append((coming, game.full_history()["level"]))
    assert seen == [(0, 1)] * 2 + [(1, 2)] * 4


def test_an_absent_player_posts_and_folds(club):
    game = room.Tournament(LEVELS[0], [*"ABC"], 100, [1], seed=1)
    game.sit_out("B")
    play = game.deal()
    game.act("C", "call"), game.act("A", "call")
    assert (play.live, game.chips["B"]) == ((0, 2), 90)
    game.sit_out("A")
    assert play.done
    game.sit_in("B"), game.deal()
    assert (game.actor, game.view("A")["seats"][0]["status"]) == ("B", "absent")


def test_an_absent_player_who_is_all_in_is_not_folded(club):
    game = room.Tournament(LEVELS, [*"AB"], [8, 100], [1], seed=1)
    game.sit_out("A"), game.deal()
    assert club.finish(game).live == (0, 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_tournament_pays_out_its_pool(club, seed):
    rng = random.Random(seed)
    names = [*"ABCDEFGH"][: rng.randint(2, 8)]
    payouts = [101, 53, 29, 11][: len(names)]
    game = room.Tournament(MIXED, names, 150, payouts, plays_per_level=rng.randint(1, 3), seed=seed)
    twin = club.restored(game)
    while not game.done:
        if rng.random() < 0.05:
            call = rng.choice(["sit_out", "sit_in", "sit_in"]), rng.choice(names)
        else:
            call = ("act", game.actor, *random_action(rng, game.play)) if game.actor else ("deal",)
        for each in (game, twin):
            getattr(each, call[0])(*call[1:])
        if rng.random() < 0.2:
            twin = club.restored(twin)
        assert sum(game.chips.values()) + (game.play.pot if game.play else 0) == 150 * len(names)
        if game.play and game.play.done:
            assert game.full_history().replay().status == "ok"
            assert twin.view(None) == game.view(None)
    assert twin.to_dict() == game.to_dict()
    assert sum(game.prizes.values()) == sum(payouts)
    places = game.places
    assert places == {name: 1 + sum(other < places[name] for other in places.values()) for name in names}


@pytest.mark.parametrize(
    ("changes", "kind", "words"),
    [
        ({"levels": []}, pulje.CountError, "levels is empty"),
        ({"levels": [LEVELS[0], (10, 20)]}, TypeError, r"levels\[1\]: rules must be a Rules"),
        ({"levels": [pulje.Rules(rake=pulje.Rake(percent=5))]}, pulje.RulesError, "not raked"),
        (
            {"levels": MIXED, "names": [*"ABCDEFGHI"], "seats": 9},
            pulje.CountError,
            r"levels\[2\]: razz seats 2 to 8",
        ),
        ({"names": ["A"]}, pulje.CountError, "2 to 10,000 players, got 1"),
        ({"names": ["A", "B", "A"]}, pulje.OptionError, "two players are called 'A'"),
        ({"names": "AB"}, TypeError, "names must be a list"),
        ({"levels": [pulje.Rules(), pulje.Rules(chip=5)]}, pulje.RulesError, "into chips of 5"),
        ({"levels": pulje.Rules(chip=40)}, pulje.RulesError, "whole chips of 40, got 100"),
        ({"seats": 1}, pulje.CountError, "seats 2 to 10 players, got 1"),
        ({"chips": 0}, pulje.RulesError, "chips must be 1 to"),
        ({"chips": [5, 5, 5]}, pulje.CountError, "each of the 2 players, got 3"),
        ({"chips": 10**16}, pulje.RulesError, "the winner would have more"),
        ({"payouts": [3, 2, 1]}, pulje.CountError, "3 prizes, and only 2 players"),
        ({"payouts": [0.65, 0.35]}, TypeError, r"payouts\[0\] must be an integer"),
        ({"plays_per_level": 0}, pulje.OptionError, "plays_per_level must be 1 to"),
    ],
)
def test_bad_tournaments(changes, kind, words):
    with pytest.raises(kind, match=words):
        room.Tournament(**{"levels": LEVELS, "names": ["A", "B"], "chips": 100, "payouts": [1]} | changes)
