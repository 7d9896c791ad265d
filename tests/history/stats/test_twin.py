"""The columns of random plays, against a tracker in plain Python."""

import io
import random
from math import comb, prod

import pytest
from plays import BETTING, house_table, random_action
from support import GAME_NAMES
from twins.tracker import Tracker

import pulje
from pulje import history, reference
from pulje._equity import all_in
from pulje._equity._compiled import EquityProblem, stud_share

STUD_GAMES = ["stud", "stud-hilo", "razz"]


def tracked(game, seed):
    rng = random.Random(seed)
    rules, stacks = house_table(rng, game, BETTING[seed % 3])
    play = pulje.Play(rules, stacks, seed=seed)
    tracker = Tracker(play, rules.game)
    while not play.done:
        tracker.act(*random_action(rng, play, 0.3))
    return play, tracker


def columns(play, call=history.players):
    return call(io.StringIO(history.dumps(play)))


@pytest.mark.parametrize("game", [*GAME_NAMES, pulje.game("omaha-hilo", hole_cards=5)], ids=str)
def test_players(game, monkeypatch):
    monkeypatch.setattr(all_in, "STUD_TRIALS", 100)
    for seed in range(50):
        play, tracker = tracked(game, seed)
        found, rows = columns(play), tracker.rows()
        assert [{name: found[name][seat] for name in row} for seat, row in enumerate(rows)] == rows, seed
        assert found["ev"].sum() == pytest.approx(-play.settlement.rake, abs=1e-6)
        if prod(comb(45, cards) for cards in tracker.to_come) < 2100 or not tracker.is_adjusted:
            assert found["ev"].tolist() == pytest.approx(tracker.ev(), abs=1e-9), seed


@pytest.mark.parametrize("game", GAME_NAMES)
def test_actions_are_the_log_of_the_play(game):
    for seed in range(20):
        play, _ = tracked(game, seed)
        found = columns(play, history.actions)
        others = ("deal", "board", "run", "runout", "return", "rake", "win")
        events = [event for event in play.log if event.kind not in others]
        assert found["action"].tolist() == [event.kind for event in events]
        assert found["seat"].tolist() == [event.seat for event in events]
        for street, event in zip(found["street"], events, strict=True):
            assert street == event.street or event.kind in ("show", "muck")
        assert found["cards"].tolist() == ["".join(map(str, event.cards)) for event in events]
        assert [found["amount"][found["seat"] == seat].sum() for seat in range(len(play.paid))] == [
            *play.paid
        ]
        assert found["pot"].tolist() == (found["amount"].cumsum() - found["amount"]).tolist()


def test_the_twin_on_the_reference_alone():
    rules = pulje.Rules(game="omaha-hilo", rake=pulje.Rake(percent=5))
    plays = [api.Play(rules, [100, 60, 30], seed=3) for api in (pulje, reference)]
    for play in plays:
        tracker = Tracker(play, reference.game("omaha-hilo"))
        for name in ["check_or_call"] * 6 + ["all_in"] * 3:
            tracker.act(name)
    assert tracker.to_come[0] == 1
    assert columns(plays[0])["ev"].tolist() == pytest.approx(tracker.ev())


@pytest.mark.parametrize("name", STUD_GAMES)
@pytest.mark.parametrize(("to_come", "left"), [(1, 40), (2, 30), (3, 16), (4, 14), (4, 8)])
def test_two_stud_hands_agree_with_counting_each_runout(name, to_come, left):
    for seed in range(3):
        deck, held = random.Random(seed).sample(range(52), 52), 7 - to_come
        holes, dead = [deck[:held], deck[held : 2 * held]], deck[2 * held : 52 - left]
        share = stud_share(EquityProblem(pulje.game(name), 7, holes, [], dead, -1))
        assert share == pytest.approx(pulje.equity(holes, dead=dead, game=name, method="exact").equity[0])


@pytest.mark.parametrize("name", STUD_GAMES)
@pytest.mark.parametrize("seats", [2, 3])
def test_all_in_on_third_street_agrees_with_a_sample(name, seats):
    rules = pulje.Rules(game=name, betting="limit", bets=(200, 400), ante=100, bring_in=50)
    play = pulje.Play(rules, [100] * seats, seed=5)
    sample = pulje.equity([hole[:3] for hole in play.holes], game=name, trials=400_000, seed=1)
    shares = (columns(play)["ev"] + 100) / (100 * seats)
    assert shares.tolist() == pytest.approx(sample.equity, abs=0.003 if seats == 2 else 0.01)
    assert columns(play)["position"].tolist() == [""] * seats


@pytest.mark.parametrize(
    ("game", "holes"),
    [("holdem", [[0], [1]]), ("stud", [[0, 1], [2, 3]]), ("stud", [[0, 1, 2], [3, 4, 5, 6]])],
)
def test_the_sweep_takes_nothing_else(game, holes):
    game = pulje.game(game)
    with pytest.raises(ValueError, match="not two stud hands"):
        stud_share(EquityProblem(game, game.hole_cards, holes, [], [], -1))
