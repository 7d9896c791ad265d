"""Rules, plays, views and settlements as JSON."""

import json
import pickle
import random
from pathlib import Path

import pytest
import stored_values
from fuzz_dicts import damaged, load
from plays import BETTING, act, call_down, house_table, play_on, state
from support import GAME_NAMES

import pulje
from pulje import OptionError, Play, PokerError, Rake, Rules, history, reference

STORED = Path(__file__).parent.parent / "stored"
GAMES = [*GAME_NAMES, pulje.game("omaha", hole_cards=5), pulje.game("short-deck", trips_beat_straight=True)]


def through_json(value):
    stored = value.to_dict()
    loaded = json.loads(json.dumps(stored))
    assert repr(loaded) == repr(stored)  # so it has no tuple, card or rank
    return loaded


def any_play(game, seed):
    rng = random.Random(seed)
    rules, stacks = house_table(rng, game, BETTING[seed % 3])
    deck, first = rng.sample(rules.game.deck, len(rules.game.deck)), rules._spec.streets[0]
    hole = [[None, *deck[1 : first.down + first.up]], *[None] * (len(stacks) - 1)]
    cards = rng.choice([{}, {"seed": seed}, {"deck": deck}, {"hole": hole}])
    play = play_on(rng, Play(rules, stacks, **cards), rng.choice([0, 5, 20, 1000]))
    if play.done:
        play.show(rng.choice(play.live))
    return play.view(0).sample() if seed % 5 == 0 else play


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_loaded_play_goes_on_as_the_original_would(game):
    for seed in range(40):
        play = any_play(game, seed)
        loaded = Play.from_dict(through_json(play))
        assert (loaded.rules, loaded.to_dict()) == (play.rules, play.to_dict())
        assert through_json(loaded.view(0)) == through_json(pickle.loads(pickle.dumps(play.view(0))))
        assert play_on(random.Random(seed), loaded).log == play_on(random.Random(seed), play).log


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_views_dict_is_the_same_whatever_the_hidden_cards_are(game):
    changed = 0
    for seed in range(30):
        play = any_play(game, seed)
        for seat in (None, 1):
            other = play.view(seat).sample(seed)
            assert other.view(seat).to_dict() == play.view(seat).to_dict()
            changed += other.holes != play.holes
    assert changed > 20


def test_a_views_dict():
    stored = act(Play(Rules(), [99, 99], hole=["AsKd", None]), "30").view(0).to_dict()
    assert (stored["hole"], stored["holes"][1], stored["to_call"]) == (["As", "Kd"], [None, None], 20)
    assert stored["log"][-1] == {"kind": "raise", "street": "preflop", "seat": 1, "amount": 30, "cards": []}
    assert Rules.from_dict(stored["rules"]) == Rules()


def test_loaded_rules_know_whether_their_blinds_were_given():
    for rules in (Rules(), Rules(blinds=(5, 10), rake=Rake(percent="0.000001", cap=3))):
        loaded, limit = Rules.from_dict(through_json(rules)), {"betting": "limit", "bets": (20, 40)}
        assert (loaded, loaded.replace(**limit)) == (rules, rules.replace(**limit))


def test_a_play_that_ended_by_the_first_rake_rule_keeps_its_stacks():
    old = pickle.loads((STORED / "0.1" / "raked-side-pot" / "Play.pickle").read_bytes())
    for api in (pulje, reference):
        assert api.Play.from_dict(through_json(old)).stacks == (1910, 0, 0)
    assert history.History.from_play(old).to_play().stacks == (1910, 0, 0)


GOOD = act(Play(Rules(), [99, 99], seed=1), "30 c").to_dict()


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        (json.dumps(GOOD), "expected a dict, not str; read JSON with json.loads first"),
        (Rules().to_dict(), "the key 'rules' is missing"),
        (GOOD | {"format": 2, "more": 1}, "it is of format 2, and this release reads 1; upgrade pulje"),
        (GOOD | {"more": 1}, "unknown key 'more'"),
        (GOOD | {"seed": 1}, "seed must be a string of 64"),
        (GOOD | {"seed": "f" * 64}, "do not lead to its holes"),
        (GOOD | {"actions": GOOD["actions"][:1]}, "do not lead to its stacks"),
        (GOOD | {"actions": [["raise_to", 11]]}, "cannot raise to 11"),
        (GOOD | {"actions": [["copy"]]}, "unknown action"),
        (GOOD | {"starting_stacks": [99, 99.5]}, r"stacks\[1\] must be an integer"),
        (GOOD | {"rules": GOOD["rules"] | {"blinds": [1, 2]}}, "are not the default ones"),
    ],
    ids=range(11),
)
def test_damage_is_named(stored, message):
    for api in (pulje, reference):
        with pytest.raises(PokerError, match=f"cannot load this Play: .*{message}"):
            api.Play.from_dict(stored)


def test_any_damage_is_refused_or_leaves_a_play_by_the_rules():
    rng, refused = random.Random(1), 0
    for seed in range(130):
        stored = any_play(GAMES[seed % len(GAMES)], seed).to_dict()
        refused += sum(load(damaged(rng, stored)) is None for _ in range(30))
    assert refused > 3000


def test_the_reference_does_not_load_a_sample():
    with pytest.raises(OptionError, match="does not play on from a sample"):
        reference.Play.from_dict(Play(Rules(), [99, 99]).view(0).sample().to_dict())


def test_what_was_stored_is_what_it_was():
    folder, plays = STORED / "0.2" / "house", stored_values.house_plays()
    stored = json.loads((folder / "dicts.json").read_text(encoding="ascii"))
    pickled = pickle.loads((folder / "plays.pickle").read_bytes())
    hands = list(history.read(folder / "hands.phhs"))
    for play, dicts, (kept, view), hand in zip(plays, stored, pickled, hands, strict=True):
        for loaded in (Play.from_dict(dicts["play"]), kept):
            assert (loaded.rules, loaded.log) == (play.rules, play.log)
            assert call_down(loaded).log == call_down(play.copy()).log
        assert view == play.view(0)
        assert dicts["view"].items() <= view.to_dict().items()
        assert hand.replay().status == ("ok" if play.done else "incomplete")
        assert state(hand.to_play()) == state(play)
