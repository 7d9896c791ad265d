import io
import math
import statistics
import sys
from collections import Counter

import pytest

import pulje
from pulje import room

RULES = pulje.Rules(blinds=(5, 10))


def caller(view):
    return None


def folder(view):
    return "fold"


def pairs(view):
    """Raises a pair, and calls with the rest."""
    return view.raise_total(1) if view.hole[0] // 4 == view.hole[1] // 4 else None


def test_a_rate_that_can_be_worked_by_hand():
    result = room.match({"folder": folder, "caller": caller}, RULES, 1000, 100, seed=1)
    assert (result.rates, result.stderr) == ({"folder": -75, "caller": 75}, {"folder": 0, "caller": 0})
    assert (result.plays, result.seed, Counter(result.payoffs["folder"])) == (100, 1, {-5: 50, -10: 50})
    assert str(result).splitlines()[1:3] == ["caller  +75.0 +- 0.0", "folder  -75.0 +- 0.0"]


def test_duplicate_deals_cancel_the_luck():
    bots = dict.fromkeys("abc", pairs)
    level = room.match(bots, RULES, 1000, 300, seed=1, duplicate=True)
    assert {*level.rates.values(), *level.stderr.values()} == {0}
    lucky = room.match(bots, RULES, 1000, 300, seed=1)
    assert min(lucky.stderr.values()) > 1
    assert sum(lucky.rates.values()) == pytest.approx(0)


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_no_deal_comes_twice_unless_that_is_asked_for(seats):
    def deals(**options):
        seen = []

        def watcher(view):
            if view.street == "river":
                seen.append((view.seat, view.board))

        bots = dict.fromkeys("abcdef"[1:seats], caller) | {"watcher": watcher}
        room.match(bots, RULES, 1000, 60, seed=3, **options)
        assert Counter(seat for seat, _ in seen) == dict.fromkeys(range(seats), 60 // seats)
        return len({board for _, board in seen})

    assert (deals(), deals(duplicate=True)) == (60, 60 // seats)


def test_a_bot_gains_nothing_by_remembering_the_last_play():
    last = [None]

    def remembering(view):
        """Takes its last hand for the opponent's, and is all-in on a board that it has seen if that wins."""
        if view.street != "river":
            return None
        before, last[0] = last[0], view
        if before and before.board == view.board:
            ahead = pulje.rank([*view.hole, *view.board]) > pulje.rank([*before.hole, *view.board])
            return view.max_raise_to if ahead else None
        return None

    bots = {"remembering": remembering, "caller": caller}
    fair, told = (room.match(bots, RULES, 1000, 400, seed=1, **more) for more in ({}, {"duplicate": True}))
    assert abs(fair.rates["remembering"]) < 3 * fair.stderr["remembering"] < 20
    assert told.rates["remembering"] > 1500


def test_each_bot_gets_each_seat_and_hand_and_every_neighbour():
    seen = []

    def watcher(name):
        return lambda view: seen.append((name, view.seat, view.hole)) if view.street == "river" else None

    result = room.match({name: watcher(name) for name in "abc"}, RULES, 1000, 100, seed=2, duplicate=True)
    assert result.plays == 102
    hands = [Counter(hand[1:] for hand in seen if hand[0] == name) for name in "abc"]
    assert hands[0] == hands[1] == hands[2]
    assert Counter(seat for seat, _ in hands[0].elements()) == {0: 34, 1: 34, 2: 34}
    assert len({tuple(name for name, *_ in seen[at : at + 3]) for at in range(0, len(seen), 3)}) == 6


@pytest.mark.parametrize("duplicate", [True, False])
def test_the_standard_error_is_the_spread_of_the_rate(duplicate):
    bots = {"pairs": pairs, "caller": caller}
    results = [room.match(bots, RULES, 30, 200, duplicate=duplicate, seed=seed) for seed in range(100)]
    claimed = math.sqrt(statistics.fmean(result.stderr["pairs"] ** 2 for result in results))
    assert statistics.stdev(result.rates["pairs"] for result in results) == pytest.approx(claimed, rel=0.2)


def test_the_seed_of_a_result_repeats_it():
    bots = {"pairs": pairs, "caller": caller}
    first, second = (room.match(bots, RULES, 1000, 40) for _ in range(2))
    assert first.seed != second.seed
    assert room.match(bots, RULES, 1000, 40, seed=first.seed) == first
    assert room.match(bots, RULES, 1000, 1).stderr["pairs"] == math.inf


def test_draws_runs_and_stud():
    held = []

    def drawer(view):
        held.append(view.hole)
        return view.hole[:2] if view.drawing else None

    room.match({"a": drawer, "b": caller}, pulje.Rules(game="five-card-draw"), 100, 2, seed=1)
    assert len(set(held[0]) - set(held[2])) == 2

    def gambler(view):
        return 2 if "run" in view.legal_actions else view.max_raise_to

    bots = {"a": gambler, "b": gambler}
    once, twice = (
        room.match(bots, RULES.replace(runs=n), 100, 50, duplicate=False, seed=1) for n in (1, "ask")
    )
    assert twice.payoffs == room.match(bots, RULES.replace(runs=2), 100, 50, seed=1).payoffs != once.payoffs

    def timid(view):
        return "fold" if "fold" in view.legal_actions and view.street != "third street" else None

    stud = pulje.Rules(game="stud", betting="limit", bets=(10, 20), ante=1, bring_in=3)
    result = room.match({"a": timid, "b": caller}, stud, 100, 10, adjust=False, seed=1)
    assert result.rates["a"] == pytest.approx(-40)


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        *[(11, "too-small"), (("raise_to", 10**30), "too-large"), ("cal", "unknown-action")],
        *[(odd, "bad-answer") for odd in ("raise_to", 30.0, True, [30])],
    ],
)
def test_an_illegal_answer_names_the_bot(answer, code):
    with pytest.raises(pulje.IllegalAction, match=r"the bot 'wild' answered .* in play 1: ") as caught:
        room.match({"tame": caller, "wild": lambda view: answer}, RULES, 1000, 10, seed=1)
    assert caught.value.code == code


def test_a_bots_own_error_passes_with_its_name():
    with pytest.raises(ZeroDivisionError) as caught:
        room.match({"tame": caller, "broken": lambda view: 1 / 0}, RULES, 1000, 10)
    assert "the bot 'broken'" in caught.value.__notes__[0]


def test_progress_goes_to_a_function():
    steps = []
    room.match({"a": caller, "b": caller}, RULES, 1000, 5, progress=lambda *step: steps.append(step))
    assert steps == [(2, 6), (4, 6), (6, 6)]


@pytest.mark.parametrize(("terminal", "progress"), [(True, True), (True, False), (False, True)])
def test_a_long_match_shows_a_bar_on_a_terminal(monkeypatch, terminal, progress):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr("pulje._base.terminal.BAR_DELAY", 0)
    room.match({"a": caller, "b": caller}, RULES, 1000, 8, progress=progress)
    assert ("%|" in screen.getvalue()) == (terminal and progress)


@pytest.mark.parametrize(
    ("changes", "kind", "words"),
    [
        ({"bots": [caller, caller]}, TypeError, "must map names to functions"),
        ({"bots": {"a": caller}}, pulje.CountError, "two or more bots"),
        ({"bots": dict.fromkeys("abcdefghijk", caller)}, pulje.CountError, "seats 2 to 10"),
        ({"bots": {"a": caller, "b": None}}, TypeError, "the bot 'b' must be callable"),
        ({"bots": {"a": caller, 2: caller}}, TypeError, "a name must be a string"),
        ({"stack": 0}, pulje.RulesError, "stack must be 1 to"),
        ({"plays": 0}, pulje.OptionError, "plays must be 1 to"),
        ({"duplicate": 1}, TypeError, "True or False"),
        ({"progress": "bar"}, TypeError, "progress"),
    ],
)
def test_bad_matches(changes, kind, words):
    with pytest.raises(kind, match=words):
        room.match(**{"bots": {"a": caller, "b": caller}, "rules": RULES, "stack": 100, "plays": 2} | changes)
