"""Damages stored plays and views, and loads them."""

import copy
import json
from contextlib import suppress

from plays import call_down

from pulje import Play, PokerError, Rules, View

JUNK = [None, True, -1, 0, 1, 2, 51, 10**30, 1.5, float("nan"), "", "As", "ask", "stud", [], [None], [[]], {}]
JUNK += [["fold"], ["run", 2], ["show", 0], ["discard", ["As"]], ["As", "As"], [[0] * 30] * 11]


def damaged(rng, value):
    """A copy in which one value, at any depth, is lost, doubled or junk."""
    if not isinstance(value, list | dict) or not value or rng.random() < 0.1:
        return rng.choice(JUNK)
    value, chance = copy.copy(value), rng.random()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance < 0.1:
        del value[key]
    elif chance < 0.2 and isinstance(value, list):
        value.insert(key, value[key])
    else:
        value[key] = damaged(rng, value[key])
    return value


def load(stored):
    """None where it is refused. Any other play must be one that ends with all its chips."""
    try:
        play = Play.from_dict(stored)
    except PokerError:
        return None
    assert Play.from_dict(play.to_dict()).log == play.log
    assert sum(call_down(play).stacks) + play.settlement.rake == sum(play.starting_stacks)
    return play


def load_view(stored):
    """Any view that is not refused can be sampled."""
    with suppress(PokerError):
        view = View.from_dict(stored)
        assert view.sample(1).view(view.seat) == view


def dicts(data):
    """A target for a fuzzer."""
    stored = None
    with suppress(ValueError, RecursionError):
        stored = json.loads(data)
    load(stored), load_view(stored)


SEEDS = [
    json.dumps(call_down(Play(rules, [50, 10], seed=1).view(0).sample(1)).to_dict()).encode()
    for rules in (Rules(runs="ask"), Rules(game="badugi", muck=True))
]
SEEDS.append(json.dumps(Play.from_dict(json.loads(SEEDS[0])).view(1).to_dict()).encode())
