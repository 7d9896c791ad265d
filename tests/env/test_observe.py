"""`observe`, the history, and the tables that stand still or start afresh."""

import copy
import json
import pickle
from pathlib import Path

import numpy as np
import observations
import pytest
from observations import GAMES, random_actions, random_tables
from plays import act, house_table

import pulje
from pulje import env

RULES = pulje.Rules(blinds=(5, 10))
STORED = Path(__file__).parent.parent / "stored" / "0.3" / "env"


def arrays(state):
    return [array.tobytes() for array in vars(state).values()]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_a_view_is_observed_as_its_table_is(game, seed):
    rules, stacks = random_tables(game, seed, 4, house_table)
    options = {"raises": [(0.5, 1), [], [1 / 3, 0.75, 2]][seed % 3], "history": [0, 3, 40][seed // 2]}
    tables, rng = env.Tables(rules, stacks, 4, seed=seed, **options), np.random.default_rng(seed)
    for _ in range(20):
        state = tables.step(random_actions(rng, tables.state))
        for i in range(4):
            observation, mask = env.observe(tables.play(i).view(state.actor[i]), **options)
            assert (observation.dtype, mask.dtype) == (np.float32, np.bool_)
            assert observation.tobytes() == state.observation[i].tobytes()
            assert mask.tobytes() == state.mask[i].tobytes()
        play = tables.play(0)
        view = play.view(rng.integers(len(play.stacks)))
        observation, mask = env.observe(view, **options)
        plain = [*observations.observation(view), *observations.history(view, options["history"])]
        np.testing.assert_allclose(observation, plain, rtol=1e-6)
        assert mask.any() == (view.seat == view.actor)


def test_the_history_tells_when_the_chips_went_in():
    scripts = ["c c 10 c 200 c", "c c 200 c 10 c"]
    views = [act(pulje.Play(RULES, [1000, 1000], seed=1), script).view(0) for script in scripts]
    assert np.array_equal(*(env.observe(view)[0] for view in views))
    assert not np.array_equal(*(env.observe(view, history=2)[0] for view in views))
    assert np.array_equal(env.observe(views[0], history=2)[0][:133], env.observe(views[0])[0])
    assert "history" not in env.Tables(RULES, [100, 100], 1).layout
    assert env.Tables(RULES, [100, 100], 1, history=2).layout["history"] == slice(133, 153)


def test_stored_views_and_their_observations():
    for sample in json.loads((STORED / "observations.json").read_text(encoding="ascii")):
        observation, mask = env.observe(pulje.View.from_dict(sample["view"]), history=sample["history"])
        assert (observation.tobytes().hex(), mask.tolist()) == (sample["observation"], sample["mask"])


def test_a_copy_keeps_its_history():
    tables = env.Tables(RULES, [500] * 3, 5, history=4, seed=1)
    for action in (1, 2, 1):
        state = tables.step([action] * 5)
    assert np.array_equal(pickle.loads(pickle.dumps(tables)).state.observation, state.observation)


def test_what_cannot_be_observed():
    play = pulje.Play(RULES, [100, 100])
    with pytest.raises(TypeError, match="must be a View"):
        env.observe(play)
    with pytest.raises(TypeError):
        env.observe(pulje.View.__new__(pulje.View))
    with pytest.raises(pulje.OptionError, match="spectator"):
        env.observe(play.view(None))
    with pytest.raises(pulje.RulesError, match="draw game"):
        env.observe(pulje.Play(pulje.Rules(game="five-card-draw"), [100, 100]).view(0))
    with pytest.raises(pulje.OptionError, match="history must be 0 to 256"):
        env.observe(play.view(0), history=257)
    with pytest.raises(pulje.OptionError, match="must rise"):
        env.observe(play.view(0), raises=(1, 0.5))
    with pytest.raises(TypeError, match="must be a number"):
        env.observe(play.view(0), raises=(0.5, True))


def test_the_other_tables_stand_still():
    rng = np.random.default_rng(1)
    tables = env.Tables(RULES, [100] * 3, 70, history=2, seed=1)
    for _ in range(30):
        before, where = tables.state, rng.random(70) < 0.5
        actions = random_actions(rng, before)
        moved = copy.copy(tables).step(actions)
        state = tables.step(np.where(where, actions, -9), totals=~where * 1, where=where)
        for name in ("observation", "mask", "actor"):
            assert np.array_equal(getattr(state, name)[where], getattr(moved, name)[where])
            assert np.array_equal(getattr(state, name)[~where], getattr(before, name)[~where])
        assert np.array_equal(state.done, moved.done & where)
        assert np.array_equal(state.rewards, moved.rewards * where[:, None])
    with pytest.raises(TypeError, match="where must hold bools"):
        tables.step(actions, where=np.arange(70))
    with pytest.raises(pulje.CountError, match="where must have the shape"):
        tables.step(actions, where=[True])


@pytest.mark.parametrize("stacks", [[300, 40], [[300, 40], [50, 60], [70, 800]]])
def test_a_reset_with_a_seed_and_stacks_is_as_good_as_new_tables(stacks):
    used, new = env.Tables(RULES, [100, 100], 3), env.Tables(RULES, stacks, 3, seed=7)
    used.step([1, 2, 3])
    assert arrays(used.reset(seed=7, stacks=stacks)) == arrays(new.reset())
    for _ in range(20):
        assert arrays(used.step([1, 1, 1])) == arrays(new.step([1, 1, 1]))
    assert arrays(copy.copy(used).reset()) == arrays(new.reset())
    used.reset(stacks=[100, 90])
    assert used.play(2).starting_stacks == (100, 90)
    assert used.play(2).holes == new.play(2).holes


@pytest.mark.parametrize(
    "options",
    [{"stacks": [5, 5]}, {"stacks": [100] * 3}, {"stacks": [0, 9]}, {"seed": -1}, {"seed": 1, "out": 1}],
)
def test_a_bad_reset_changes_nothing(options):
    tables = env.Tables(RULES, [100, 100], 2, seed=1)
    before = pickle.dumps(tables)
    with pytest.raises((pulje.PokerError, TypeError)):
        tables.reset(**options)
    assert pickle.dumps(tables) == before
