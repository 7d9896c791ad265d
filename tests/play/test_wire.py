"""Actions by name, views as JSON, and samples from ranges."""

import json
import pickle
import random
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from fuzz_dicts import damaged, load_view
from plays import BETTING, act, call_down, house_table, play_on, random_action, state
from support import GAME_NAMES

import pulje
from pulje import Range, reference

RULES = pulje.Rules(blinds=(5, 10))


@pytest.mark.parametrize("kind", [pulje.Play, reference.Play])
@pytest.mark.parametrize("game", ["holdem", "five-card-draw"])
def test_act_takes_every_action_by_name(kind, game):
    rng = random.Random(1)
    for seed in range(10):
        rules, stacks = house_table(rng, game, "no-limit")
        plain, apart, whole = (kind(rules, stacks, seed=seed) for _ in range(3))
        while not plain.done:
            name, *arguments = random_action(rng, plain)
            getattr(plain, name)(*arguments), apart.act(name, *arguments), whole.act([name, *arguments])
        assert state(plain) == state(apart) == state(whole)
    with pytest.raises(pulje.IllegalAction, match="unknown action 'copy'; choose from fold"):
        plain.act("copy")
    with pytest.raises(TypeError, match="raise_to takes one argument, got 0"):
        plain.act("raise_to")
    with pytest.raises(TypeError, match="action must be a string"):
        plain.act(30)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_view_crosses_a_wire(game):
    rng = random.Random(game)
    for seed in range(12):
        play = play_on(
            rng, pulje.Play(*house_table(rng, game, BETTING[seed % 3]), seed=seed), rng.randint(0, 30)
        )
        view = play.view(rng.choice([None, 0, 1]))
        assert pulje.View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
        for _ in range(10):
            load_view(damaged(rng, view.to_dict()))


def test_the_views_of_earlier_releases_cross_it_too():
    stored = Path(__file__).parent.parent / "stored"
    view = pickle.loads((stored / "0.1" / "raked-side-pot" / "View.pickle").read_bytes())
    assert pulje.View.from_dict(view.to_dict()) == view
    sent = json.loads((stored / "0.2" / "view.json").read_text(encoding="ascii"))
    assert pulje.View.from_dict(sent) == act(pulje.Play(RULES, [100, 100], seed=1), "30 c").view(0)


def test_a_damaged_view_is_refused():
    sent = act(pulje.Play(RULES, [100, 100], seed=1), "30 c").view(0).to_dict()
    for key, odd in product(sent, [None, "x", -1, 1.5, [[]], {"a": 1}]):
        if sent[key] != odd:
            with pytest.raises(pulje.PokerError, match="cannot load this View"):
                pulje.View.from_dict(sent | {key: odd})
    for key, odd in product(sent["log"][2], ["x", -1, [["As"]], [""], ["AsKs"], {"a": 1}]):
        with pytest.raises(pulje.PokerError, match="cannot load this View"):
            pulje.View.from_dict(
                sent | {"log": [*sent["log"][:2], sent["log"][2] | {key: odd}, *sent["log"][3:]]}
            )


def test_ranges_are_sampled_at_the_true_odds():
    view = pulje.Play(RULES, [100] * 3, hole=["AsKd", None, None], seed=1).view(0)
    holes = {1: Range("AA, KK:0.25"), 2: Range("AKs, QcQd:0.5")}
    pairs = product(*(hands.without(view.hole) for hands in holes.values()))
    odds = {(frozenset(a), frozenset(b)): x * y for (a, x), (b, y) in pairs if not {*a} & {*b}}
    samples = [view.sample(seed, holes=holes) for seed in range(5000)]
    counts = Counter(tuple(map(frozenset, sample.holes[1:])) for sample in samples)
    assert counts.keys() == odds.keys()
    for hands, weight in odds.items():
        expected = 5000 * weight / sum(odds.values())
        assert abs(counts[hands] - expected) < 4 * expected**0.5
    assert samples[0].view(0) == view
    assert view.sample(0, holes=holes).holes == samples[0].holes


def test_a_wide_omaha_range_keeps_its_weights():
    view = pulje.Play(pulje.Rules(game="omaha"), [100, 100], hole=["2c3d4h5s", None]).view(0)
    hands = Range("*@10, AA", game="omaha")
    aces = len(Range("AA", game="omaha").without(view.hole))
    share = aces / (aces + (194_580 - aces) / 10)
    found = sum(hands.weight(view.sample(seed, holes={1: hands}).holes[1]) == 1 for seed in range(1500))
    assert found / 1500 == pytest.approx(share, abs=0.04)


def test_a_mucked_hand_is_one_of_the_range_that_loses():
    play = call_down(
        pulje.Play(RULES.replace(muck=True), [100, 100], hole=["KsKd", "3c3d"], board="2h7d9cJs4h")
    )
    samples = [play.view(0).sample(seed, holes={1: Range("AA, QQ")}) for seed in range(20)]
    assert all(sample.holes[1] in Range("QQ") for sample in samples)


def test_ranges_that_do_not_fit(monkeypatch):
    monkeypatch.setattr("pulje._play.weighted.MOST_TRIES", 100)
    view = pulje.Play(RULES, [100] * 3, hole=["AsAd", None, None]).view(0)
    for holes, words in [
        ({1: Range("AsKs")}, "leave nothing"),
        ({1: Range("AA"), 2: Range("AA")}, "too few cards"),
        ({1: Range("AA"), 2: "AhKd"}, "leave nothing"),
        ({0: Range("KK")}, "not in this range"),
        ({1: Range("AA", game="omaha")}, "hands of 4 cards"),
    ]:
        with pytest.raises(pulje.PokerError, match=words):
            view.sample(holes=holes)
