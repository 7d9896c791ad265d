"""What users stored with any release opens whole in this one."""

import copy
import json
import pickle
import pickletools
import re
from pathlib import Path

import pytest
import stored_values

import pulje
from pulje import env, history, native, reference, room, solver

RELEASES = sorted((Path(__file__).parent / "stored").iterdir())
PICKLES = [path for release in RELEASES for path in sorted(release.glob("*.pickle"))]
VALUES = stored_values.values()
MEANT = {release: stored_values.values(release.name) for release in RELEASES}
RAKED = RELEASES[0] / "raked-side-pot"


def content(value):
    """What tells two values apart, for those that have no equality of their own."""
    if isinstance(value, Exception):
        return value.args
    if isinstance(value, pulje.Play | reference.Play):
        play = value.copy()
        while not play.done:
            play.check_or_call()
        return value.stacks, value.actor, play.board, play.stacks
    if isinstance(value, env.Tables):
        tables = copy.copy(value)
        return [content(tables.step([1, 1])) for _ in range(30)]
    if isinstance(value, solver.PushFold):  # the last bits of a sum differ between machines
        gains = [{hand: round(gain, 6) for hand, gain in value.gain(*c).items()} for c in value.choices]
        ranges = {choice: value.range(*choice) for choice in value.choices}
        return value.rules, value.stacks, [round(worth, 6) for worth in value.values], ranges, gains
    if isinstance(value, env.State):
        return [(array.dtype, array.tolist()) for array in vars(value).values()]
    return value


def same(a, b):
    return type(a) is type(b) and content(a) == content(b)


@pytest.mark.parametrize("path", PICKLES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_pickle_is_what_it_was(path):
    assert same(pickle.loads(path.read_bytes()), MEANT[path.parent][path.stem])


def test_a_stored_value_keeps_what_equality_leaves_out():
    def loaded(release, name):
        return pickle.loads((RELEASES[release] / f"{name}.pickle").read_bytes())

    assert loaded(1, "omaha.Range").game == VALUES["omaha.Range"].game
    assert loaded(1, "high-low.Equity").low == VALUES["high-low.Equity"].low
    assert loaded(0, "Equity").low is None


@pytest.mark.parametrize("protocol", [0, 1])
def test_the_manuals_unpickler_loads_a_view_in_an_old_protocol(protocol):
    page = (Path(__file__).parent.parent / "docs" / "compatibility.md").read_text(encoding="utf-8")
    program = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], program)
    with (RELEASES[1] / "old-protocols" / f"views-{protocol}.pickle").open("rb") as file:
        views = program["ViewUnpickler"](file).load()
    play = pulje.Play(pulje.Rules(), [100, 100], seed=1)
    first = play.view(0)
    play.all_in(), play.call()
    assert views == [first, play.view(None)]


def test_every_public_type_has_a_stored_pickle():
    modules = [pulje, env, history, reference, solver]
    types = {
        value
        for module in modules
        for name in module.__all__
        if isinstance(value := getattr(module, name), type)
    }
    assert types == {type(VALUES[path.stem]) for path in PICKLES}


@pytest.mark.parametrize("name", VALUES)
def test_every_value_copies_and_pickles_without_naming_a_private_module(name):
    value = VALUES[name]
    assert same(copy.copy(value), value)
    assert same(copy.deepcopy(value), value)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        data = pickle.dumps(value, protocol)
        assert same(pickle.loads(data), value)
        words = [word for _, word, _ in pickletools.genops(data) if isinstance(word, str)]
        assert [word for word in words if re.match(r"(pulje|numpy)[\w.]*\._", word)] == []


def releases_with(name):
    """A release has samples only of the formats that it added or changed."""
    found = [release for release in RELEASES if (release / name).exists()]
    return pytest.mark.parametrize("release", found, ids=lambda path: path.name)


@releases_with("numbers.json")
def test_numbers_and_a_seeds_deal(release):
    assert json.loads((release / "numbers.json").read_text(encoding="ascii")) == stored_values.numbers()


@releases_with("hands.phhs")
def test_a_written_history(release):
    hands = list(history.read(release / "hands.phhs"))
    assert [hand.replay().status for hand in hands] == ["ok", "ok", "ok", "incomplete"]
    assert [hand.replay().stacks for hand in hands[:3]] == [
        play.stacks for play in stored_values.plays(release.name)[:3]
    ]
    assert list(hands[0]["players"]) == ["Åse", 'Bo "B"', "Eva\n"]


def stored(name):
    return pickle.loads((RAKED / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", ["Play", "reference.Play", "View"])
def test_a_play_that_ended_by_the_first_rake_rule_keeps_its_stacks(name):
    play = stored(name)
    for kept in (play, copy.copy(play), copy.deepcopy(play), pickle.loads(pickle.dumps(play))):
        assert (kept.stacks, kept.settlement.payouts) == ((1910, 0, 0),) * 2
        if name != "reference.Play":
            for text in (history.dumps(kept), history.dumps(kept if name == "View" else kept.view(0))):
                found = history.loads(text)[0].replay()
                assert (found.status, found.stacks) == ("ok", (1910, 0, 0))


def test_a_history_by_the_first_rake_rule_keeps_its_stacks():
    for hand in (*history.read(RAKED / "hand.phh"), stored("history.History")):
        for kept in (hand, *history.loads(history.dumps(hand)), pickle.loads(pickle.dumps(hand))):
            assert (kept.replay().status, kept.replay().stacks) == ("ok", (1910, 0, 0))
        assert history.History({**hand, "_pulje_format": 2}).replay().stacks == (1881, 0, 29)


@pytest.mark.parametrize("name", ["unfinished.Play", "unfinished.reference.Play"])
def test_a_play_that_had_no_result_yet_ends_by_the_rule_of_today(name):
    play = stored(name)
    play.call()
    assert play.stacks == pickle.loads(pickle.dumps(play)).stacks == (1881, 0, 29)


def test_the_rules_of_an_old_play_make_new_plays():
    old = stored("Play")
    play = pulje.Play(old.rules, old.starting_stacks, hole=old.holes, board=old.board)
    play.call(), play.all_in(), play.call()
    assert play.stacks == (1881, 0, 29)


@pytest.mark.parametrize(
    "module", [pulje, env, history, native, reference, room, solver], ids=lambda module: module.__name__
)
def test_functions_and_classes_pickle_under_public_names(module):
    for name in module.__all__:
        if callable(value := getattr(module, name)):
            assert b"._" not in pickle.dumps(value), name
            assert pickle.loads(pickle.dumps(value)) is value
