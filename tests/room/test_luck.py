"""A match that is adjusted for luck, and one on an executor."""

import random
import statistics
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from plays import act

import pulje
from pulje import bots, room
from pulje._play._compiled import luck_between

RULES = pulje.Rules(blinds=(5, 10))


def shover(view):
    """With two high cards; or else it folds, so its folded cards are low ones."""
    if min(view.hole[:2]) >= 24:
        return view.max_raise_to
    return "fold" if view.to_call and "fold" in view.legal_actions else None


def chaser(view):
    """Acts on the cards that have just come."""
    last = (view.board or view.hole)[-1]
    if "run" in view.legal_actions:
        return "run", 2
    if last >= 36:
        return view.raise_total(0.5)
    return "fold" if last < 12 and view.to_call and "fold" in view.legal_actions else None


@pytest.mark.parametrize(
    ("rules", "stacks"),
    [
        (RULES, [200, 40, 120, 300]),
        (RULES.replace(runs=3, rake=pulje.Rake(percent=5)), [200, 40, 120]),
        (RULES.replace(runs="ask"), [200, 40, 120]),
        (pulje.Rules(game="omaha-hilo", betting="pot-limit"), [200, 40, 120, 300]),
        (pulje.Rules(game="omaha", bomb_pot=True, ante=10), [10, 40, 120]),
        (pulje.Rules(game="stud", betting="limit", bets=(10, 20), ante=2, bring_in=3), [200, 25, 60, 90]),
        (pulje.Rules(game="razz", betting="limit", bets=(10, 20), ante=2), [2, 2, 2, 2, 2, 40, 60, 90]),
    ],
)
def test_luck_has_no_bias_with_side_pots(rules, stacks):
    """The first cards are the same throughout, so that seats cannot cancel each other's bias."""
    game, players = rules.game, [bots.caller, shover, chaser]
    for deal in range(3):
        rng = random.Random(deal)
        size = game.hole_cards if game.board_cards else 3
        cards = rng.sample(range(52), size * len(stacks))
        hole, lucks, payoffs = [cards[at : at + size] for at in range(0, len(cards), size)], [], []
        for seed in range(800):
            play = pulje.Play(rules, stacks, hole=hole, seed=seed)
            start = play.copy()
            while not play.done:
                answer = players[(play.actor + deal) % 3](play.view(play.actor)) or "check_or_call"
                play.act(("raise_to", answer) if isinstance(answer, int) else answer)
            lucks.append(luck_between(start, play))
            payoffs.append(play.payoffs)
        assert (abs(np.mean(lucks, axis=0)) <= 4 * np.std(lucks, axis=0) / 800**0.5).all()
        assert np.var(np.subtract(payoffs, lucks), axis=0).sum() <= np.var(payoffs, axis=0).sum()


def test_an_all_in_is_worth_its_equity_with_the_folded_cards_dead():
    hole, values = ["KsKd", "AhQh", "AsAc"], []
    for seed in range(1000):
        play = pulje.Play(RULES, [1000] * 3, hole=hole, seed=seed)
        values.append(-luck_between(play.copy(), act(play, "f a c"))[1] + play.payoffs[1])
    equity = pulje.equity(hole[:2], dead=hole[2]).equity[1]
    assert statistics.fmean(values) == pytest.approx(2000 * equity - 1000, abs=15)
    assert pulje.equity(hole[:2]).equity[1] > equity + 0.1


def pushing(view):
    high, low = sorted((card // 4 for card in view.hole), reverse=True)
    return "all_in" if high == low or high + low >= (10 if view.seat else 15) else "fold"


def test_it_halves_the_error_of_push_or_fold_and_keeps_the_chips():
    players = {"a": pushing, "b": pushing}
    adjusted, plain = (room.match(players, RULES, 100, 6000, adjust=on, seed=1) for on in (True, False))
    assert adjusted.stderr["a"] < plain.stderr["a"] / 2
    assert abs(adjusted.rates["a"]) < 3 * adjusted.stderr["a"]
    assert (adjusted.adjusted, plain.adjusted, adjusted.payoffs) == (True, False, plain.payoffs)
    assert statistics.fmean(plain.payoffs["a"]) * 10 == pytest.approx(plain.rates["a"])


def test_a_draw_game_is_left_as_it_is_and_says_so():
    players, rules = {"a": bots.random(), "b": bots.caller}, pulje.Rules(game="five-card-draw")
    result = room.match(players, rules, 100, 50, seed=1)
    assert result == room.match(players, rules, 100, 50, adjust=False, seed=1)
    assert "Not adjusted" in str(result)


def match_on(executor):
    players = {"caller": bots.caller, "random": bots.random(), "equity": bots.by_equity(2)}
    return room.match(players, RULES, 300, 45, executor=executor, seed=1)


def test_executors_give_the_same_result():
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert match_on(threads) == match_on(processes) == match_on(None)
    with pytest.raises(TypeError, match="executor must be"):
        match_on(4)


def test_dask_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    with distributed.Client(
        processes=False, n_workers=1, dashboard_address=None, protocol="inproc"
    ) as client:
        assert match_on(client.get_executor()) == match_on(client) == match_on(None)


def test_random_bots_do_not_repeat_each_other_or_themselves():
    same = bots.random(1)
    result = room.match({"a": same, "b": same}, RULES, 1000, 400, duplicate=True, seed=1)
    assert result.stderr["a"] > 0
    assert len(set(map(abs, result.payoffs["a"][::2]))) > 5
