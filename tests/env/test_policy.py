"""A policy as a bot, and the local best response to one."""

import json
import pickle
from collections import Counter

import numpy as np
import pytest
from plays import act

import pulje
from pulje import env, room, solver
from pulje.env._policy import LocalResponse, PolicyPlayer

RULES = pulje.Rules(blinds=(5, 10))
VIEW = pulje.Play(RULES, [1000, 1000], seed=1).view(1)


def calling(observations, masks):
    return np.ones(len(masks), int)


def uniform(observations, masks):
    return masks


def shoving(observations, masks):
    return np.where(masks[:, -1], masks.shape[1] - 1, 1)


def test_a_bot_draws_by_the_probabilities_of_the_open_actions():
    bot = env.bot(
        lambda *_: [[0.1, 0.2, 5, 0.3, 0, 0.4]], raises=(0, 0.01, 1), seed=1
    )  # the first two are one
    counts = Counter(bot(VIEW) for _ in range(4000))
    expected = {"fold": 400, "check_or_call": 800, ("raise_to", 20): 1200, ("raise_to", 1000): 1600}
    assert counts == pytest.approx(expected, abs=90)


@pytest.mark.parametrize("weight", [5e-324, 1e308])
def test_a_bot_never_draws_an_action_without_weight(weight):
    bot = env.bot(lambda *_: [[0, weight, 0, 0, 0]], seed=1)
    assert {bot(VIEW) for _ in range(50)} == {"check_or_call"}


def test_a_bot_sits_at_a_table_across_a_wire():
    table, bot = room.Table(RULES.replace(runs="ask"), 3, seed=1), env.bot(uniform, history=4, seed=1)
    for seat, name in enumerate("abc"):
        table.sit(seat, name, 300)
    while table.can_deal and table.plays < 20:
        table.deal()
        while name := table.actor:
            table.act(name, bot(pulje.View.from_dict(json.loads(json.dumps(table.view(name)))["play"])))
    assert sum(table.chips.values()) == 900 > max(table.chips.values()) - 1 >= 300


def test_a_seeded_bot_pickles():
    bot = env.bot(uniform, seed=1)
    stored = pickle.dumps(bot)
    assert b"._" not in stored
    twin = pickle.loads(stored)
    assert [twin(VIEW) for _ in range(30)] == [bot(VIEW) for _ in range(30)]


@pytest.mark.parametrize(
    ("answer", "kind", "words"),
    [
        ([-1], pulje.IllegalAction, "gave -1 in row 0"),
        ([1.0], TypeError, "integer actions"),
        (None, TypeError, "integer actions"),
        ([[1, 1]], pulje.CountError, r"shape \(1,\) or \(1, 5\)"),
        *(
            ([[odd, 0, 0, 0, 0]], pulje.IllegalAction, "finite probabilities")
            for odd in (0, -1, np.nan, np.inf)
        ),
    ],
)
def test_a_policys_bad_answer(answer, kind, words):
    with pytest.raises(kind, match=words):
        env.bot(lambda *_: answer)(VIEW)


def test_a_bad_setting_is_refused_before_the_bot_sits_down():
    with pytest.raises(pulje.OptionError, match="history must be 0 to 256"):
        env.bot(calling, history=-1)


def test_a_bot_acts_only_in_its_turn():
    with pytest.raises(pulje.IllegalAction, match="not the turn of seat 0"):
        env.bot(calling)(pulje.Play(RULES, [100, 100]).view(0))


def test_the_response_follows_bayes_rule():
    def policy(observations, masks):
        """Raises the pot three times in four with an ace, and once in four without."""
        chance = np.where(observations[:, 48:52].any(axis=1), 0.75, 0.25)
        return np.stack([0 * chance, 1 - chance, 0 * chance, chance, 0 * chance], axis=1)

    play = act(pulje.Play(RULES, [1000, 1000], hole=["KsKd", "7c2d"], board="As9h4c"), "30 c c 60")
    response, view = LocalResponse(PolicyPlayer(policy, (0.5, 1), 0), RULES), play.view(0)
    possible = ~np.isnan(response.equities(view.hole, view.board))
    odds = response.range_in(view, possible)[1]
    assert (odds > 0).sum() == 1081
    assert odds[solver.combo_index("AhQd")] == pytest.approx(9 * odds[solver.combo_index("QhQd")])
    assert odds[solver.combo_index("AsQd")] == odds[solver.combo_index("KsQd")] == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize(("policy", "plays"), [(calling, 300), (uniform, 300), (shoving, 400)])
def test_the_response_crushes_simple_policies(policy, plays):
    result = env.local_best_response(policy, RULES, 200, plays, seed=1)
    assert result.rates["response"] > max(70, 3 * result.stderr["response"])
    assert result.rates["policy"] == pytest.approx(-result.rates["response"])
    assert "lower bound" in str(result)


def test_the_response_in_other_games():
    rules = pulje.Rules(game="short-deck", betting="limit", bets=(10, 20))
    one, other = (env.local_best_response(uniform, rules, 200, 20, history=2, seed=1) for _ in range(2))
    assert one == other
    with pytest.raises(pulje.RulesError, match="hands of two cards"):
        env.local_best_response(calling, pulje.Rules(game="omaha"), 200, 10)
