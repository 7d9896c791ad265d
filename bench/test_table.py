"""The table, driven action by action from Python."""

import os
import random
import subprocess
import sys

import pokers
import pyspiel
import pytest
from workloads import CALL, HOLDEM

import pulje

PLAYS = 2000
RULES = pulje.Rules(blinds=(5, 10))
STACKS = [1000] * 6


def cards_of(seed):
    """A seed's cards, last first, for open-spiel to pop. It numbers them as pulje does."""
    play = pulje.Play(RULES, STACKS, seed=seed)
    while not play.done:
        play.check_or_call()
    return [int(card) for card in sum(play.holes, ()) + play.board][::-1]


def test_checking_down(race):
    game = pyspiel.load_game("universal_poker", HOLDEM)
    deals = [cards_of(seed) for seed in range(PLAYS)]  # so the peer does not even shuffle

    def ours():
        results = []
        for seed in range(PLAYS):
            play = pulje.Play(RULES, STACKS, seed=seed)
            while not play.done:
                play.check_or_call()
            results.append(play.stacks)
        return results

    def theirs():
        results = []
        for deal in deals:
            state, cards = game.new_initial_state(), deal.copy()
            while not state.is_terminal():
                state.apply_action(cards.pop() if state.is_chance_node() else CALL)
            results.append(state.returns())
        return results

    def check(our_stacks, their_returns):
        assert our_stacks == [tuple(1000 + won for won in returns) for returns in their_returns]

    race("Six players check down, a play", "open-spiel", 6, ours, theirs, check=check, items=PLAYS)


def test_acting_at_random(race):
    """Both sides make the same choices: a fifth fold to a bet, a fifth raise the least, the rest call."""
    kinds = pokers.ActionEnum
    fold, call, check, bet = (
        pokers.Action(kind, 10 * (kind == kinds.Raise))
        for kind in (kinds.Fold, kinds.Call, kinds.Check, kinds.Raise)
    )

    def is_free(state):
        """To pokers, the big blind's check is a call."""
        return state.current_player == 1 and state.min_bet == 10 and state.stage == pokers.Stage.Preflop

    def ours():
        chance, won = random.Random(1).random, []
        for seed in range(PLAYS):
            play = pulje.Play(RULES, STACKS, seed=seed)
            while not play.done:
                roll = chance()
                if roll > 0.8:
                    play.raise_to(play.min_raise_to)
                elif roll < 0.2 and play.to_call:
                    play.fold()
                else:
                    play.check_or_call()
            won.append(play.stacks)
        return won, chance()

    def theirs():
        chance, won = random.Random(1).random, []
        for seed in range(PLAYS):
            state = pokers.State.from_seed(n_players=6, button=5, sb=5, bb=10, stake=1000, seed=seed)
            while not state.final_state:
                roll = chance()
                if roll > 0.8:
                    state = state.apply_action(bet)
                elif kinds.Call in state.legal_actions:
                    state = state.apply_action(fold if roll < 0.2 and not is_free(state) else call)
                else:
                    state = state.apply_action(check)
            won.append(state)
        return won, chance()

    def verify(our_result, their_result):
        assert {sum(stacks) for stacks in our_result[0]} == {6000}
        assert all(state.status == pokers.StateStatus.Ok for state in their_result[0])
        assert our_result[1] == their_result[1]  # so both took equally many actions

    race("Six players act at random, a play", "pokers", 10, ours, theirs, check=verify, items=PLAYS, rounds=8)


def test_copying(race):
    play, cards = pulje.Play(RULES, STACKS, seed=0), cards_of(0)
    state = pyspiel.load_game("universal_poker", HOLDEM).new_initial_state()
    for _ in range(9):  # to the middle of the flop
        play.check_or_call()
        while state.is_chance_node():
            state.apply_action(cards.pop())
        state.apply_action(CALL)

    def copies(copy):
        def run():
            for _ in range(20_000):
                last = copy()
            return last

        return run

    def check(ours, theirs):
        assert (ours.log, ours.actor) == (play.log, theirs.current_player())

    work = "`copy()` in mid-play"
    race(work, "open-spiel `clone()`", 3, copies(play.copy), copies(state.clone), check=check, items=20_000)


def start(script, *python):
    command = [*python, "-c", script]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(process, count):
    print(count, file=process.stdin, flush=True)
    return process.stdout.readline()


PLAIN = """
import random, sys, pulje
rules, stacks = pulje.Rules(), [1000] * 6
def check_down(play, chance):
    while not play.done:
        play.check_or_call()
def act_at_random(play, chance):
    while not play.done:
        roll = chance()
        if roll > 0.8 and play.min_raise_to:
            play.raise_to(play.min_raise_to)
        elif roll < 0.2:
            play.fold()
        else:
            play.check_or_call()
def copy_and_view(play, chance):
    play.copy().view(0)
for count in sys.stdin:
    chance, total = random.Random(1).random, 0
    for seed in range(int(count)):
        play = pulje.Play(rules, stacks, seed=seed)
        {work}(play, chance)
        total += play.stacks[seed % 6]
    print(total, flush=True)
"""


@pytest.mark.parametrize("work", ["check_down", "act_at_random", "copy_and_view"])
def test_a_plain_play_is_no_slower(race, work):
    """PULJE_BENCH_BASE_PYTHON names an interpreter that has an earlier build. Each side is a process."""
    if not (base_python := os.environ.get("PULJE_BENCH_BASE_PYTHON")):
        pytest.skip("PULJE_BENCH_BASE_PYTHON does not name an interpreter with an earlier build")
    script = PLAIN.format(work=work)

    def check(ours, theirs):
        assert int(ours) == int(theirs)

    with start(script, sys.executable) as new, start(script, base_python, "-I") as base:
        ours, theirs = lambda: ask(new, 5000), lambda: ask(base, 5000)
        name = f"A plain `Play`: {work.replace('_', ' ')}"
        race(name, "an earlier build", 1, ours, theirs, check=check, items=5000, rounds=60)


def test_sampling(race):
    play = pulje.Play(RULES, STACKS, seed=0)
    for _ in range(9):  # to the middle of the flop
        play.check_or_call()
    view = play.view(play.actor)

    def ours():
        for seed in range(10_000):
            last = view.sample(seed)
        return last

    def theirs():
        for seed in range(10_000):
            last = pulje.Play(RULES, STACKS, seed=seed)
        return last

    def check(sample, _):
        assert sample.view(view.seat) == view
        assert sample.holes != play.holes

    race(
        "`view.sample()` on the flop, six seats",
        "a new `Play`",
        1 / 3,
        ours,
        theirs,
        check=check,
        items=10_000,
    )
