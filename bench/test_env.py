"""Tables for learning. Each side replays random open actions that it chose beforehand, untimed."""

import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.observation import make_observation

import pulje
from pulje import env

RULES = pulje.Rules(blinds=(5, 10))


def recorded(seats, count, steps):
    """The actions, and the last state, whose first tables are checked against `Play`."""
    tables, rng = env.Tables(RULES, [1000] * seats, count, seed=1), np.random.default_rng(1)
    state, actions = tables.reset(), []
    for _ in range(steps):
        actions.append(((1 + rng.random(state.mask.shape)) * state.mask).argmax(axis=1))
        state = tables.step(actions[-1])
    for i in range(50):
        play = tables.play(i)
        assert state.actor[i] == play.actor
        assert state.observation[i, tables.layout["pot"]] == pytest.approx(play.pot / 1000)
    assert state.done.any()
    return actions, state


def same(state, other):
    return all(np.array_equal(array, getattr(other, name)) for name, array in vars(state).items())


def fresh(seats, count, threads):
    tables = env.Tables(RULES, [1000] * seats, count, seed=1, threads=threads)
    tables.reset()
    return tables


def replay(tables, actions):
    state = tables.state
    for chosen in actions:
        tables.step(chosen, out=state)
    return state


def open_spiel(seats):
    """With pulje's five actions: fold, call, half the pot, the pot and all-in."""
    settings = {
        "betting": "nolimit",
        "bettingAbstraction": "fchpa",
        "numPlayers": seats,
        "numRounds": 4,
        "blind": "10 5" if seats == 2 else "5 10" + " 0" * (seats - 2),
        "firstPlayer": "2 1 1 1" if seats == 2 else "3 1 1 1",
        "numSuits": 4,
        "numRanks": 13,
        "numHoleCards": 2,
        "numBoardCards": "0 3 1 1",
        "stack": " ".join(["1000"] * seats),
    }
    return pyspiel.load_game("universal_poker", settings)


@pytest.mark.parametrize("seats", [2, 6])
def test_stepping(race, seats):
    actions, last = recorded(seats, 1024, 200)
    game, rng, tables = open_spiel(seats), random.Random(1), []
    observation, plays, returns, steps = make_observation(game), [], [], 0
    while steps < 3000:
        state = game.new_initial_state()
        while not state.is_terminal():
            steps += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        plays.append(state.history())  # with the cards, so the peer does not even shuffle
        returns.append(state.returns())

    def theirs():
        results = []
        for history in plays:
            state = game.new_initial_state()
            for action in history:
                if (player := state.current_player()) >= 0:
                    observation.set_from(state, player)
                    state.legal_actions_mask()
                state.apply_action(action)
            results.append(state.returns())
        return results

    def check(state, their_returns):
        assert same(state, last)
        assert their_returns == returns

    race(
        f"A step of one of 1,024 tables, {seats} seats",
        "open-spiel",
        40,
        lambda: replay(tables.pop(), actions),
        theirs,
        check=check,
        items=1024 * len(actions),
        their_items=steps,
        before=lambda: tables.append(fresh(seats, 1024, 1)),
    )


@pytest.mark.parametrize("seats", [2, 6])
def test_two_threads(race, seats):
    actions, last = recorded(seats, 65_536, 10)
    tables = {}

    def check(two, one):
        assert same(two, last)
        assert same(one, last)

    race(
        f"A step of one of 65,536 tables on two threads, {seats} seats",
        "one thread",
        1.7,
        lambda: replay(tables[2], actions),
        lambda: replay(tables[1], actions),
        check=check,
        items=65_536 * len(actions),
        before=lambda: tables.update({threads: fresh(seats, 65_536, threads) for threads in (1, 2)}),
        rounds=7,
    )


def episodes(table, count, choose):
    """PettingZoo's own loop. Gives the decisions taken, and each agent's reward."""
    actions, rewards = [], []
    for episode in range(count):
        table.reset(seed=None if episode else 1)
        for _ in table.agent_iter():
            observation, reward, terminated, truncated, _ = table.last()
            if terminated or truncated:
                rewards.append(reward)
                table.step(None)
            else:
                actions.append(choose(observation["action_mask"]))
                table.step(actions[-1])
    return actions, rewards


@pytest.mark.filterwarnings("ignore")  # the peer's, as it is imported
def test_pettingzoo(race):
    from pettingzoo.classic import texas_holdem_no_limit_v6

    rng = random.Random(1)

    def side(table, count):
        first = episodes(table, count, lambda mask: rng.choice(np.flatnonzero(mask).tolist()))
        assert sum(first[1]) == 0 != max(first[1])

        def run():
            actions = iter(first[0])
            return episodes(table, count, lambda _: next(actions))

        return run, first

    ours, our_first = side(env.aec(RULES, [1000] * 2), 2000)
    theirs, their_first = side(texas_holdem_no_limit_v6.env(), 100)

    def check(*results):
        assert results == (our_first, their_first)

    race(
        "A step of `env.aec`, 2 seats",
        "PettingZoo's no-limit hold'em",
        20,
        ours,
        theirs,
        check=check,
        items=len(our_first[0]),
        their_items=len(their_first[0]),
    )
