"""One table behind PettingZoo's interface."""

import copy
import pickle
import random
from pathlib import Path

import numpy as np
import observations as twin
import pytest
from observations import GAMES, random_tables
from plays import act

import pulje
from pulje import IllegalAction, OptionError, Play, Rules, RulesError, env

pytest.importorskip("pettingzoo")


# Its own card games draw the same advice on dicts, and are excused by name. It also imports them.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably", "ignore::DeprecationWarning")
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests(game):
    from pettingzoo.test import api_test, seed_test

    for seed in range(3):
        rules, (stacks,) = random_tables(game, seed, 1)
        api_test(env.aec(rules, stacks))
        seed_test(lambda: env.aec(rules, stacks))  # noqa: B023


@pytest.mark.parametrize("game", GAMES)
def test_every_agent_sees_its_view_and_gets_its_payoff(game):
    for seed in range(6):
        rules, (stacks,) = random_tables(game, seed, 1)
        table, rng = env.aec(rules, stacks, raises=[0.4]), random.Random(seed)
        decks = twin.decks(seed, 0, rules.game, len(stacks))
        for episode in range(3):
            table.reset(seed=None if episode else seed)
            play, rewards = Play(rules, stacks, deck=next(decks)), {}
            for agent in table.agent_iter():
                for seat, other in enumerate(table.possible_agents):
                    seen = table.observe(other)
                    np.testing.assert_allclose(seen["observation"], twin.observation(play.view(seat)), 1e-6)
                    assert table.observation_space(other).contains(seen)
                    mask = twin.mask(play, [0.4]) if seat == play.actor else [0] * 4
                    assert seen["action_mask"].tolist() == mask
                seen, rewards[agent], terminated, _, _ = table.last()
                assert terminated == play.done
                action = None if terminated else rng.choice(np.flatnonzero(seen["action_mask"]))
                if not terminated:
                    assert (agent, table.render()) == (f"player_{play.actor}", str(play))
                    twin.take(play, action, [0.4])
                table.step(action)
            assert tuple(rewards[agent] for agent in table.possible_agents) == play.payoffs


def test_the_observations_are_those_of_tables():
    table, tables = env.aec(Rules(), [100] * 3), env.Tables(Rules(), [100] * 3, 1, seed=5)
    table.reset(seed=5)
    table.step(3)
    assert np.array_equal(table.last()[0]["observation"], tables.step([3]).observation[0])
    assert table.layout == tables.layout


def test_what_is_refused():
    with pytest.raises(RulesError, match="draw game"):
        env.aec(Rules(game="badugi"), [100, 100])
    with pytest.raises(RulesError, match="nobody ever acts"):
        env.aec(Rules(), [1, 1])
    table = env.aec(Rules(), [100, 100])
    table.step(1)
    before = table.render()
    for action, message in [
        (0, "0 is closed"),
        (5, "not one of 0 to 4"),
        (-(10**30), "not one of"),
        (30, "not one"),
    ]:
        with pytest.raises(IllegalAction, match=message):
            table.step(action)
    with pytest.raises(TypeError, match="action must be an integer, not None"):
        table.step(None)
    with pytest.raises(OptionError, match="unknown agent 'player_2'"):
        table.observe("player_2")
    assert table.render() == before
    table.step(4), table.step(0)
    with pytest.raises(IllegalAction, match="the only action is None"):
        table.step(1)
    table.step(None), table.step(None)
    with pytest.raises(IllegalAction, match="call reset"):
        table.step(None)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_clone_carries_on_alike(clone):
    table, other = (env.aec(Rules(), [100] * 3, raises=[1 / 3]) for _ in range(2))
    table.reset(seed=1), other.reset(seed=1)
    for action in (2, 0, 3, 1, None, None, None, "reset", 1):
        for each in (table, other):
            each.reset() if action == "reset" else each.step(action)
        other = clone(other)
        for name in ("agents", "agent_selection", "rewards", "_cumulative_rewards", "terminations"):
            assert getattr(table, name) == getattr(other, name)
        assert table.render() == other.render()
    assert b"._" not in pickle.dumps(table)


def test_a_stored_pickle_carries_on():
    table = env.aec(Rules(), [100] * 3, raises=[1 / 3])
    table.reset(seed=1), table.step(2)
    stored = pickle.loads((Path(__file__).parent.parent / "stored/0.2/aec/table.pickle").read_bytes())
    for each in (table, stored):
        each.step(2)
    assert stored.render() == table.render()


def test_truncating_one_agent_ends_the_episode_for_all():
    table = env.aec(Rules(), [100] * 3)
    table.truncations["player_2"] = True
    table.step(None)
    assert table.truncations == {"player_0": True, "player_1": True}
    table.step(None), table.step(None)
    assert table.agents == []


def test_the_rewards_are_those_of_every_run():
    rules, decks = Rules(runs=3, bomb_pot=True, ante=7), twin.decks(1, 0, pulje.game("holdem"), 2, 3)
    table, rewards = env.aec(rules, [100, 100]), set()
    for episode in range(20):
        table.reset(seed=None if episode else 1)
        table.step(4), table.step(1)
        assert tuple(table.rewards.values()) == act(Play(rules, [100, 100], deck=next(decks)), "a c").payoffs
        rewards.add(table.rewards["player_0"])
    assert len(rewards) > 3


def episode(table):
    names = "agents agent_selection rewards _cumulative_rewards terminations truncations infos"
    return [getattr(table.unwrapped, name) for name in names.split()], table.unwrapped.render()


def leave_alike(table, clone):
    """Each agent steps with None, in the table and in a new clone at every step."""
    while table.agents:
        other = clone(table)
        assert episode(other) == episode(table)
        other.step(None)
        assert episode(other) != episode(table)
        table.step(None)
        assert episode(other) == episode(table)
    assert episode(clone(table)) == episode(table)


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, pickled])
def test_a_clone_keeps_a_truncation(clone):
    table = env.aec(Rules(), [100] * 3)
    table.truncations["player_2"], table.infos["player_1"] = True, {"cause": "time"}
    leave_alike(table, clone)


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_clone_keeps_the_end_that_a_wrapper_gave(clone):
    from pettingzoo.utils import TerminateIllegalWrapper

    table = TerminateIllegalWrapper(env.aec(Rules(), [100] * 2), illegal_reward=-7)
    table.reset(), table.last(), table.step(1), table.last(), table.step(0)
    assert clone(table).rewards == {"player_0": -7, "player_1": 0}
    leave_alike(table, clone)


@pytest.mark.parametrize("seed", [None, 1])
def test_copies_share_their_cards_after_a_reset_only_with_a_seed(seed):
    table = env.aec(Rules(), [100] * 6)
    table.reset(seed=seed)
    workers = [pickled(table) for _ in range(3)]
    assert {worker.render() for worker in workers} == {table.render()}
    for worker in workers:
        worker.reset()
    assert len({worker.render() for worker in workers}) == (1 if seed else 3)


@pytest.mark.parametrize("name", ["0.2/aec/truncated.pickle", "0.3/env/truncated-aec.pickle"])
def test_a_stored_truncation_carries_on(name):
    stored = pickle.loads((Path(__file__).parent.parent / "stored" / name).read_bytes())
    assert stored.truncations == {"player_0": True, "player_1": True}
    leave_alike(stored, pickled)
