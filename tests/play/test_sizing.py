"""`live`, `paid`, `winnable`, `raise_total` and `payoffs`; and hands that are partly given."""

import pickle
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from plays import BETTING, act, call_down, random_action, random_table, state, take
from support import GAME_NAMES, refusal

import pulje
from pulje import Card, Rake, Rules, reference

FRACTIONS = [0, 0.29, 1 / 3, 0.5, 1, 2.75, 999.999, 2**31, 1e300]


def test_a_short_stack_wins_only_what_it_matches(api):
    rules = Rules(ante=1, big_blind_ante=7, rake=Rake(percent=10))
    play = act(
        api.Play(rules, [41, 500, 500, 500], hole=["AsAh", "2c7d", "KsKh", None], board="3d8hJc4s9d"), "100 f"
    )
    assert (play.live, play.paid, play.payoffs) == ((0, 1, 2), (6, 18, 101, 1), None)
    assert play.winnable == 41 + 11 + 41 + 1 + 7
    assert play.raise_total(1) is None
    act(play, "c f")
    assert (play.paid, play.payoffs, play.winnable) == ((41, 18, 101, 1), (50, -18, -41, -1), 0)


@pytest.mark.parametrize(
    ("fraction", "total"),
    [
        *[(0, 40), (0.5, 170), (1, 320), (np.int8(1), 320), (np.float32(0.5), 170), (10**400, 1000)],
        *[(0.41, 143), (Decimal("0.41"), 143), (1 / 3, 120), (Fraction(1, 3), 120), (0.333, 119)],
    ],
)
def test_a_fraction_of_the_pot(api, fraction, total):
    play = act(api.Play(Rules(ante=120), [1130] * 2), "c c 20")
    assert (play.pot + play.to_call, play.raise_total(fraction)) == (300, total)


@pytest.mark.parametrize("fraction", [-0.5, float("nan"), float("inf"), Decimal("nan"), "1", None, True, [1]])
def test_what_is_no_fraction(fraction):
    call = lambda api: api.Play(Rules(), [99] * 2).raise_total(fraction)  # noqa: E731
    assert refusal(call, (pulje.OptionError, TypeError)).startswith("fraction must be a")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_plays_views_and_the_reference_agree(game):
    for seed in range(12):
        rng = random.Random(seed)
        rules, stacks = random_table(rng, game, BETTING[seed % 3])
        stacks = [stack * rng.choice([1, 10**13]) for stack in stacks]
        play, twin = pulje.Play(rules, stacks, seed=seed), reference.Play(rules, stacks, seed=seed)
        while not play.done:
            tellers = play, twin, play.view(None), pickle.loads(pickle.dumps(play.view(0)))
            assert len({(t.live, t.paid, t.winnable, *map(t.raise_total, FRACTIONS)) for t in tellers}) == 1
            action = random_action(rng, play)
            take(play, action), take(twin, action)
        assert sum(play.payoffs) == -play.settlement.rake


def test_single_cards_are_left_open():
    hole = [["As", None], [None, Card("Kd")], [None, None]]
    plays = [pulje.Play(Rules(), [99] * 3, hole=hole, seed=seed) for seed in range(600)]
    assert {(play.holes[0][0], play.holes[1][1]) for play in plays} == {(Card("As"), Card("Kd"))}
    assert len({play.holes[0][1] for play in plays}) == 50
    assert "duplicate card As" in refusal(lambda api: api.Play(Rules(), [9] * 2, hole=[["As", None]] * 2))
    assert "2 cards, got 3" in refusal(lambda api: api.Play(Rules(), [9] * 2, hole=[[None] * 3, None]))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_hands_with_gaps_are_dealt_as_in_the_reference(game):
    for seed in range(10):
        rng = random.Random(seed)
        rules, stacks = random_table(rng, game, BETTING[seed % 3])
        deck, size = rng.sample(rules.game.deck, len(rules.game.deck)), rules.game.hole_cards
        hole = [[deck.pop() if rng.random() < 0.25 else None for _ in range(size)] for _ in stacks]
        hole[3:] = [hand[:6] for hand in hole[3:]]  # stud must have the cards to go round
        plays = [api.Play(rules, stacks, hole=hole, seed=seed) for api in (pulje, reference)]
        ended = [state(call_down(play)) for play in (*pickle.loads(pickle.dumps(plays)), *plays)]
        assert ended == [ended[0]] * 4
        for given, held in zip(hole, plays[0].holes, strict=True):
            assert all(card in (None, dealt) for card, dealt in zip(given, held, strict=False))


def test_a_fraction_from_a_network():
    play = pulje.Play(Rules(blinds=(25, 50)), [10_000] * 2)
    for percent in range(50, 300):
        sizes = np.float32(percent / 100), np.array(percent / 100), np.array(percent / 100, np.float32)
        assert {play.raise_total(size) for size in sizes} == {50 + percent}
