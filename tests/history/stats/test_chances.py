"""The columns of chances taken and missed: by hand, and against their twin."""

import io
import random
import warnings

import numpy as np
import pytest
from plays import BETTING, house_table, random_action
from sessions import lists, scripted, site_hand
from support import GAME_NAMES
from twins import player_stats

import pulje
from pulje import history
from pulje.history._sources import hands_in, pieces

FLOP, TURN = "db 2c7dKh", "db 3s"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            "3 f, 4 f, 5 cbr 25, 1 f, 2 f",
            {"could_rfi": [3, 4, 5], "could_steal": [4, 5], "steal": [5], "fold_to_steal": [1, 2]},
        ),
        ("3 cc, 4 cbr 40, 5 f, 1 f, 2 f, 3 f", {"could_rfi": [3], "rfi": [], "could_fold_to_steal": []}),
        (
            "3 f, 4 cbr 25, 5 f, 1 cc, 2 cbr 99, 4 f, 1 f",
            {"could_fold_to_steal": [1], "squeeze": [2], "fold_to_three_bet": [4], "could_four_bet": [1, 4]},
        ),
        (
            "3 cbr 25, 4 cbr 75, 5 cbr 200, 1 f, 2 f, 3 f, 4 f",
            {"four_bet": [5], "could_fold_to_three_bet": []},
        ),
        (
            f"3 cbr 25, 4 cc, 5 f, 1 f, 2 cc, {FLOP}, 2 cc, 3 cbr 50, 4 f, 2 cc, {TURN}, 2 cc, 3 cbr 99, 2 f",
            {
                "cbet": [3],
                "fold_to_cbet": [4],
                "turn_cbet": [3],
                "fold_to_turn_cbet": [2],
                "in_position": [4],
            },
        ),
        (
            f"3 cbr 25, 4 f, 5 f, 1 cc, 2 cc, {FLOP}, 1 cc, 2 cc, 3 cbr 50, 1 cbr 150, 2 f, 3 cc, "
            f"{TURN}, 1 cc, 3 f",
            {
                "check_raise": [1],
                "could_check_raise": [1, 2],
                "could_fold_to_cbet": [1],
                "could_turn_cbet": [],
            },
        ),
        (
            f"3 cbr 25, 4 f, 5 f, 1 f, 2 cc, {FLOP}, 2 cbr 30, 3 f",
            {"could_cbet": [], "could_fold_to_cbet": []},
        ),
    ],
    ids=["steal", "limp", "squeeze", "cold four-bet", "two barrels", "check-raise", "donk bet"],
)
def test_by_hand(script, expected):
    found = lists(scripted(script, "???? " * 5))
    assert {name: (np.flatnonzero(found[name]) + 1).tolist() for name in expected} == expected


def test_the_rake_is_shared_by_what_each_put_in():
    assert lists(site_hand())["rake"] == pytest.approx([0.7 * paid / 20.05 for paid in (0.05, 10, 10)])


def test_names_that_are_only_positions_are_nobodys():
    text = scripted("3 f, 1 f", players=["Small Blind", "Hero", "Dealer"], _hero="Hero", _anonymous=True)
    assert (lists(text)["player"], lists(text)["hero"]) == (["", "Hero", ""], [False, True, False])


def agrees(hand, found, first):
    rows = player_stats.rows(hand, found["position"][first : first + len(hand["starting_stacks"])])
    assert [{name: found[name][first + seat] for name in row} for seat, row in enumerate(rows)] == rows, hand


@pytest.mark.parametrize("game", GAME_NAMES)
def test_random_plays_agree_with_the_twin(game):
    texts = []
    for seed in range(30):
        rng = random.Random(seed)
        play = pulje.Play(*house_table(rng, game, BETTING[seed % 3]), seed=seed)
        while not play.done:
            name, *arguments = random_action(rng, play, 0.05)
            getattr(play, name)(*arguments)
        texts.append(play)
    found = lists(text := history.dumps(texts))
    for hand, first in zip(history.loads(text), np.flatnonzero(np.equal(found["seat"], 0)), strict=True):
        agrees(hand, found, first)


@pytest.mark.parametrize(
    "folder",
    ["sites", *(pytest.param(each, marks=pytest.mark.exhaustive) for each in ("histories", "more-sites"))],
)
def test_real_hands_agree_with_the_twin(data, folder):
    with warnings.catch_warnings(action="ignore"):
        found = {name: column.tolist() for name, column in history.players(data / folder).items()}
    firsts = {
        (found["file"][row], found["line"][row]): row for row in np.flatnonzero(np.equal(found["seat"], 0))
    }
    compared = 0
    for file, part in pieces(data / folder):
        if (first := firsts.pop((file, getattr(part, "line", None)), None)) is not None:
            hand = next(iter(hands_in((file, part))))
            agrees(hand, found, first)
            rows = slice(first, first + found["seats"][first])
            assert sum(found["rake"][rows]) == pytest.approx(float(hand.replay().rake))
            compared += 1
    assert compared > 1000
    assert not firsts


def test_read_takes_several_sources():
    hands = history.read(io.StringIO(site_hand(1)), io.StringIO(site_hand(2)))
    assert [hand.name for hand in hands] == ["1", "2"]
