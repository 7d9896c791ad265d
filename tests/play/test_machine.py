"""Every game under every betting structure, with short stacks, beside the reference."""

import pickle
import random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from plays import BETTING, call_down, house_table, random_action, random_table, state, take
from support import GAME_NAMES, examples

import pulje
from pulje import IllegalAction, reference

SEEDS = st.integers(0, 2**32)
PLAIN_ACTIONS = ["check", "call", "fold", "all_in", "check_or_call", "stand_pat"]


def outcome(play, action):
    try:
        take(play, action)
    except IllegalAction as error:
        return str(error), error.code
    return None


class Table(RuleBasedStateMachine):
    def __init__(self, game, betting):
        super().__init__()
        self.game, self.betting = game, betting

    @initialize(seed=SEEDS)
    def sit_down(self, seed):
        rules, self.stacks = (random_table, house_table)[seed % 2](
            random.Random(seed), self.game, self.betting
        )
        self.play, self.twin = (api.Play(rules, self.stacks, seed=seed) for api in (pulje, reference))

    def attempt(self, *action):
        before = state(self.play), self.play.log
        refusal = outcome(self.play, action)
        assert refusal == outcome(self.twin, action)
        assert refusal is None or refusal[1] != "illegal"
        assert (refusal is not None) == ((state(self.play), self.play.log) == before)

    @rule(seed=SEEDS)
    def act_legally(self, seed):
        if self.play.done:
            self.sit_down(seed)
        else:
            self.attempt(*random_action(random.Random(seed), self.play))

    @rule(name=st.sampled_from(PLAIN_ACTIONS))
    def try_an_action(self, name):
        if name not in ("all_in", "check_or_call"):
            assert (outcome(self.play.copy(), [name]) is None) == (name in self.play.legal_actions)
        self.attempt(name)

    @rule(total=st.integers(-1, 120))
    def try_a_raise(self, total):
        self.attempt("raise_to", total)

    @rule(cards=st.lists(st.integers(0, 51), max_size=2, unique=True))
    def try_a_discard(self, cards):
        self.attempt("discard", cards)

    @rule(times=st.integers(0, 5))
    def try_to_run_it(self, times):
        self.attempt("run", times)

    @rule(seat=st.integers(0, 1))
    def try_to_show(self, seat):
        assert outcome(self.play, ("show", seat)) == outcome(self.twin, ("show", seat))

    @rule()
    def carry_on_from_a_dict(self):
        stored = self.play.to_dict()
        assert stored == self.twin.to_dict()
        self.play, self.twin = pulje.Play.from_dict(stored), reference.Play.from_dict(stored)

    @rule()
    def a_copy_is_independent_and_ends(self):
        before = state(self.play)
        assert call_down(self.play.copy()).log[: len(self.play.log)] == self.play.log
        assert state(self.play) == before

    @rule()
    def carry_on_from_a_pickle(self):
        loaded = pickle.loads(pickle.dumps(self.play))
        assert loaded.log == self.play.log
        self.play = loaded

    @invariant()
    def chips_are_conserved_and_the_reference_agrees(self):
        play = self.play
        assert sum(play.stacks) + (play.settlement.rake if play.done else play.pot) == sum(self.stacks)
        assert min(play.stacks) >= 0
        assert state(play) == state(self.twin)

    @invariant()
    def the_raise_bounds_are_exact(self):
        least, most = self.play.min_raise_to, self.play.max_raise_to
        if least is None:
            assert all(outcome(self.play, ("raise_to", total)) for total in range(0, 60, 5))
            return
        assert outcome(self.play, ("raise_to", least - 1))
        assert outcome(self.play, ("raise_to", most + 1))
        for total in range(least, most + 1):
            refusal = outcome(self.play.copy(), ("raise_to", total))
            assert refusal is None or (self.play.rules.open_pair and least < total < most)
            if self.play.rules.open_pair:
                assert refusal == outcome(self.twin.copy(), ("raise_to", total))


@pytest.mark.hypothesis
@pytest.mark.parametrize("betting", BETTING)
@pytest.mark.parametrize("game", GAME_NAMES)
def test_any_sequence_of_actions(game, betting):
    run_state_machine_as_test(
        lambda: Table(game, betting), settings=settings(max_examples=examples(4), phases=[Phase.generate])
    )


OPTIONS = [pulje.game("omaha-hilo", hole_cards=6), pulje.game("short-deck", trips_beat_straight=True)]


@pytest.mark.parametrize("table", [random_table, house_table])
@pytest.mark.parametrize("game", [*GAME_NAMES, *OPTIONS], ids=str)
def test_whole_plays_go_as_in_the_reference(game, table):
    for seed in range(60 if table is random_table else 24):
        rng = random.Random(seed)
        rules, stacks = table(rng, game, BETTING[seed % 3])
        play, twin = pulje.Play(rules, stacks, seed=seed), reference.Play(rules, stacks, seed=seed)
        folds = rng.choice([0, 0.2])
        while True:
            assert state(play) == state(twin), (seed, rules)
            if play.done:
                break
            action = random_action(rng, play, folds)
            take(play, action)
            take(twin, action)
