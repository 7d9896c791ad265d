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


def open_spiels_replay(seats):
    """A function that replays random plays, the decisions in them, and what it should return."""
    game, rng = open_spiel(seats), random.Random(1)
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

    return theirs, steps, returns


@pytest.mark.parametrize("seats", [2, 6])
def test_stepping(race, seats):
    (actions, last), tables = recorded(seats, 1024, 200), []
    theirs, steps, returns = open_spiels_replay(seats)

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


@pytest.mark.parametrize("seats", [2, 6])
def test_gymnasium(race, seats):
    """Both sides count every seat's decisions. Only pulje pays for an opponent, a linear policy."""
    rng, asked = np.random.default_rng(1), []

    def opponent(observations, masks):
        asked.append(len(masks))
        return np.exp(observations @ weights)

    envs = env.vector(RULES, [1000] * seats, 4096, opponent=opponent)
    weights = rng.normal(0, 0.1, (*envs.single_observation_space.shape, 5)).astype(np.float32)
    observations, _ = envs.reset(seed=1)
    actions, decisions = [], -sum(asked)
    for _ in range(20):
        decisions += observations.any(axis=1).sum()  # the other rows are of plays that are over
        actions.append(((1 + rng.random((4096, 5))) * envs.action_masks()).argmax(axis=1))
        observations, rewards, *_ = envs.step(actions[-1])
    theirs, steps, returns = open_spiels_replay(seats)

    def ours():
        for chosen in actions:
            result = envs.step(chosen)
        return result

    def check(result, their_returns):
        assert np.array_equal(result[0], observations)
        assert np.array_equal(result[1], rewards)
        assert their_returns == returns

    race(
        f"A decision in `env.vector` with a NumPy opponent, 4,096 tables, {seats} seats",
        "open-spiel",
        20,
        ours,
        theirs,
        check=check,
        items=decisions + sum(asked),
        their_items=steps,
        before=lambda: envs.reset(seed=1),
    )


def users_observation(view):
    """As the manual lays it out, for a game with a board."""
    seats, scale, row = len(view.stacks), max(view.starting_stacks), np.zeros(104, np.float32)
    row[[*view.hole, *(52 + card for card in view.board)]] = 1
    order, streets = [(view.seat + i) % seats for i in range(seats)], ["preflop", "flop", "turn", "river"]
    raises = [(event.seat, event.street) for event in view.log if event.kind in ("bet", "raise")]
    chips = [view.pot, view.to_call, view.min_raise_to or 0, view.max_raise_to or 0, view.rules.blinds[1]]
    chips += [amounts[seat] for amounts in (view.stacks, view.bets, view.paid) for seat in order]
    rest = [street == view.street for street in streets] + [seat == view.seat for seat in range(seats)]
    rest += [amount / scale for amount in chips] + [not view.folded[seat] for seat in order]
    rest += [not view.folded[seat] and not view.stacks[seat] for seat in order]
    rest += [raises.count((seat, street)) for seat in order for street in streets]
    totals = [view.raise_total(0.5), view.raise_total(1), view.max_raise_to]
    mask = [view.to_call > 0, True, *(bool(t) and t not in totals[i + 1 :] for i, t in enumerate(totals))]
    return np.concatenate([row, rest], dtype=np.float32), np.array(mask)


def test_observing_a_view(race):
    """The goal is 3 µs where a user's own function took 47."""
    tables, views = fresh(6, 1024, 1), []
    state = replay(tables, recorded(6, 1024, 20)[0])
    plays = [(tables.play(i), state.actor[i]) for i in range(1024)]

    def new_views():  # a view keeps its log once that is read
        views[:] = [play.view(seat) for play, seat in plays]

    def check(*results):
        for rows in results:
            assert np.allclose([row[0] for row in rows], state.observation)
            assert np.array_equal([row[1] for row in rows], state.mask)

    ours, theirs = (lambda: list(map(env.observe, views))), (lambda: list(map(users_observation, views)))
    work = "`env.observe`, 6 seats"
    race(work, "the same in Python", 47 / 3, ours, theirs, check=check, items=1024, before=new_views)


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
