import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import pulje
from pulje import env

gymnasium = pytest.importorskip("gymnasium")
wrappers = pytest.importorskip("gymnasium.wrappers.vector")
RULES = pulje.Rules(blinds=(5, 10))


def calling(observations, masks):
    return np.ones(len(masks), int)


def folding(observations, masks):
    return masks.argmax(axis=1)


def run(envs, steps, seed=1):
    """The learner acts at random. Gives what each step returned."""
    rng, results = np.random.default_rng(seed), []
    for _ in range(steps):
        masks = envs.unwrapped.action_masks()
        results.append(envs.step(((1 + rng.random(masks.shape)) * masks).argmax(axis=1)))
    return results


def flat(results):
    return [array.tobytes() for result in results for array in result[:4]]


@pytest.mark.parametrize(("game", "seats"), [("holdem", 2), ("omaha-hilo", 6), ("stud", 8)])
def test_gymnasiums_contract(game, seats):
    rules = pulje.Rules(game=game, betting="limit", bets=(10, 20), ante=1)
    envs = env.vector(rules, [200] * seats, 32, history=3)
    assert isinstance(envs, gymnasium.vector.VectorEnv)
    assert envs.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.NEXT_STEP
    observations, info = envs.reset(seed=1)
    assert observations in envs.observation_space
    assert envs.np_random_seed == 1
    assert envs.action_space.sample(mask=tuple(info["action_mask"])) in envs.action_space
    ended, seat = np.zeros(32, bool), observations[:, envs.layout["position"]].argmax(axis=1)
    for observations, rewards, terminated, truncated, info in run(envs, 60):
        assert observations in envs.observation_space
        assert (rewards.dtype, terminated.dtype, truncated.dtype) == (np.float64, np.bool_, np.bool_)
        assert not (truncated | terminated & ended).any()
        assert not rewards[~terminated].any()
        assert info["action_mask"][:, 1].all()
        now = observations[:, envs.layout["position"]].argmax(axis=1)
        assert np.array_equal(now[~ended & ~terminated], seat[~ended & ~terminated])
        assert not observations[terminated].any()
        ended, seat = terminated, now
    assert len(set(seat)) > 1
    envs.close()


def test_every_play_counts_also_one_that_is_won_without_acting():
    envs = env.vector(RULES, [100, 100], 1000, opponent=folding, seed=1)
    observations, _ = envs.reset()
    big_blind = ~observations.any(axis=1)
    assert 400 < big_blind.sum() < 600
    _, rewards, terminated, *_ = envs.step(np.where(big_blind, 1, 4))
    assert terminated.all()
    assert np.array_equal(rewards, np.where(big_blind, 5, 10))


def test_the_rewards_are_the_plays_own():
    envs = env.vector(RULES, [100, 100], 50, opponent=calling, seed=1)
    tables = env.Tables(RULES, [100, 100], 50, seed=1)
    tables.reset()
    seats = envs.reset()[0][:, envs.layout["position"]].argmax(axis=1)
    rewards = [envs.step([1] * 50)[1] for _ in range(4)][-1]
    payoffs = [tables.step([1] * 50).rewards for _ in range(8)][-1]
    assert rewards.any()
    assert np.array_equal(rewards, payoffs[range(50), seats])


def test_the_opponent_may_raise_for_long_and_keep_what_it_saw():
    seen = []

    def raising(observations, masks):
        seen.append((observations, observations.copy()))
        return np.where(masks[:, 2], 2, 1)

    envs = env.vector(RULES, [3000] * 3, 70, opponent=raising, raises=(0,), seed=1)
    envs.reset()
    _, rewards, terminated, *_ = envs.step(envs.action_masks().argmax(axis=1))
    assert terminated.all()
    assert set(rewards) == {0, -5, -10}
    assert len(seen) > 290
    assert all(np.array_equal(*pair) for pair in seen)


def test_under_gymnasiums_wrappers():
    envs = wrappers.RecordEpisodeStatistics(env.vector(RULES, [100] * 3, 8))
    envs = wrappers.DictInfoToList(wrappers.NormalizeReward(wrappers.NormalizeObservation(envs)))
    plain = env.vector(RULES, [100] * 3, 8)
    envs.reset(seed=3), plain.reset(seed=3)
    returns = [info["episode"]["r"] for *_, infos in run(envs, 40) for info in infos if "episode" in info]
    assert returns == [reward for _, rewards, ended, *_ in run(plain, 40) for reward in rewards[ended]] != []


def test_seeds_and_copies():
    one, other = (
        env.vector(RULES, [100] * 3, 16, history=2),
        env.vector(RULES, [100] * 3, 16, history=2, seed=5),
    )
    assert not np.array_equal(copy.copy(one).reset()[0], copy.copy(one).reset()[0])
    assert np.array_equal(one.reset(seed=5)[0], other.reset()[0])
    assert flat(run(one, 9)) == flat(run(other, 9))
    stored = pickle.dumps(one)
    assert b"pulje.env._" not in stored
    assert flat(run(pickle.loads(stored), 20)) == flat(run(one, 20))
    with pytest.raises(pulje.OptionError, match="reset_mask"):
        other.reset(options={"reset_mask": np.arange(16) < 4})


def test_a_stored_environment_plays_on():
    envs = env.vector(RULES, [100, 80, 60], 4, history=2, seed=1)
    envs.reset(), run(envs, 3)
    stored = pickle.loads((Path(__file__).parent.parent / "stored/0.3/env/vector.pickle").read_bytes())
    assert flat(run(stored, 10)) == flat(run(envs, 10))


def test_bad_actions_change_nothing_and_a_failed_opponent_needs_a_reset():
    answers = [calling]
    envs = env.vector(RULES, [100, 100], 20, opponent=lambda *seen: answers[0](*seen), seed=1)
    with pytest.raises(pulje.IllegalAction, match="call reset"):
        envs.step([1] * 20)
    envs.reset()
    with pytest.raises(pulje.IllegalAction, match=r"table \d+: action 0 is closed"):
        envs.step([0] * 20)
    envs.step([1] * 20)
    answers[0] = lambda observations, masks: np.full(len(masks), 7)
    with pytest.raises(pulje.IllegalAction, match="the policy gave 7 in row 0"):
        envs.step([1] * 20)
    with pytest.raises(pulje.IllegalAction, match="call reset"):
        envs.step([1] * 20)
    with pytest.raises(TypeError, match="policy must be a function"):
        env.vector(RULES, [100, 100], 1, opponent="random")
