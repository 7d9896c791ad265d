import contextlib
import copy
import datetime
import os
import pickle
import random
import tracemalloc
import warnings
from decimal import Decimal

import pytest
from hands import FIELDS, phh
from plays import act, call_down, house_table, play_on, random_action, random_table, take

import pulje
from pulje import HistoryError, Play, Rake, Rules, history
from pulje.history import History
from pulje.history._phh.fields import CODES

VARIANTS = {code: played for played, code in CODES.items()}

WRITTEN = """\
variant = "FT"
ante_trimming_status = false
antes = [1, 3]
blinds_or_straddles = [5, 10]
small_bet = 10
big_bet = 20
starting_stacks = [100, 200]
actions = [
  "d dh p1 AsAh",
  "d dh p2 KdKc",
  "p2 cbr 20",
  "p1 cc",
  "d db 2c7d9h",
  "p1 cbr 10",
  "p2 f",
]
finishing_stacks = [120, 179]
_pulje_format = 2
_pulje_odd_chip = "highest-bet"
_pulje_rake_percent = 4.5
_pulje_rake_cap = 3
_pulje_no_flop_no_drop = false
_pulje_cap = 4
_pulje_cap_heads_up = true
_pulje_ante = 1
_pulje_trim_antes = true
"""


def test_the_stored_format():
    rules = Rules(betting="limit", bets=(10, 20), ante=1, big_blind_ante=2, rake=Rake(percent=4.5, cap=3))
    play = act(Play(rules, [100, 200], hole=["AsAh", "KdKc"], board="2c7d9h"), "20 c 10 f")
    assert history.dumps(play) == WRITTEN
    assert history.loads(WRITTEN)[0].replay().status == "ok"


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_plays_survive_writing_and_reading(variant):
    plays = []
    for seed in range(120):
        rng = random.Random(seed)
        play = Play(*random_table(rng, *VARIANTS[variant]), seed=seed)
        plays.append(play_on(rng, play, rng.choice([10**6, 10**6, rng.randrange(20)])))
    for play, hand in zip(plays, history.loads(history.dumps(plays)), strict=True):
        found, *_, last = hand.replay(), *hand.steps()
        assert hand == History.from_play(play)
        assert (found.status, found.stacks) == (("ok", play.stacks) if play.done else ("incomplete", None)), (
            found
        )
        assert (last.stacks, last.actor, last.max_raise_to) == (play.stacks, play.actor, play.max_raise_to)
        assert (last.holes, last.board) == (play.holes, play.board)
        assert History.from_play(play.view(0)).replay().status == found.status
        assert hand.describe("da") != hand.describe()


@pytest.mark.parametrize("variant", VARIANTS)
def test_any_order_of_actions_gets_a_verdict(variant):
    rng = random.Random(variant)
    for seed in range(100):
        table = (random_table, house_table)[seed % 2]
        play = play_on(rng, Play(*table(rng, *VARIANTS[variant]), seed=seed))
        fields = dict(History.from_play(rng.choice([play, play.view(None)])))
        actions = fields["actions"]
        for _ in range(rng.randint(1, 3)):
            move = rng.choice(["sm", "sm -", "sm As??", "f", "cc", "sd"])
            extra = f"p{rng.randint(1, len(play.stacks))} {move}"
            place = rng.choice([len(actions) - 1, rng.randrange(len(actions))])
            actions[place : place + rng.randint(0, 1)] = [rng.choice([extra, extra, rng.choice(actions)])]
        found = History(fields).replay()
        assert found.stacks is None or sum(found.stacks) + found.rake == sum(play.starting_stacks)
        assert History(fields).describe()
        with contextlib.suppress(HistoryError):
            assert sum(call_down(History(fields).to_play()).payoffs) <= 0


def away_from_the_cases_that_differ(rng, play):
    """Only full raises, never after a short all-in, and in amounts that split evenly."""
    action = random_action(rng, play, folds=0.3 if play.to_call else 0)
    if action[0] == "discard":
        return "discard", action[1][:2]
    if action[0] == "raise_to":
        total, reach = play.max_raise_to, play.bets[play.actor] + play.stacks[play.actor]
        if play.rules.bets and total == reach:
            return ("check_or_call",)
        return "raise_to", total
    return action


@pytest.mark.parametrize("variant", VARIANTS)
def test_pokerkit_reads_what_we_write(variant):
    pokerkit = pytest.importorskip("pokerkit")
    (game, betting), unit = VARIANTS[variant], 1440
    stakes = {"bring_in": unit} if variant in ("F7S", "F7S/8", "FR") else {"blinds": (unit, 2 * unit)}
    if betting == "limit":
        stakes["bets"] = (2 * unit, 4 * unit)
    rules = Rules(game=game, betting=betting, ante=unit, odd_chip="left-of-button", **stakes)
    for seed in range(40):
        rng = random.Random(seed)
        play = Play(rules, [unit * rng.randint(4, 40) for _ in range(rng.randint(2, 4))], seed=seed)
        while not play.done:
            take(play, away_from_the_cases_that_differ(rng, play))
        if any(play.settlement.lows) and not all(pot.low_winners for pot in play.settlement.pots):
            continue
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it would rather have shuffled by itself
            *_, last = pokerkit.HandHistory.loads(history.dumps(play))
        assert (last.status, tuple(last.stacks)) == (False, play.stacks), seed


def test_text_is_escaped_and_comes_back_unchanged():
    names = ['"]\nvariant = "FR"\n[2]\n', "O'Neil\\ ''' \"\"\" # \r\n\t", "\0\x1b[2J\x7f\x9b\u202e Åse 🂡"]
    extra = {"_a b\x9b": {"x.y": [{"z": names}]}, "time": datetime.time(1, 2, 3), "_odds": 0.1}
    hand = History.from_play(Play(Rules(), [50] * 3), players=names, **extra)
    text = history.dumps([hand, hand])
    assert text.replace("\n", "").isprintable()
    assert history.loads(text) == [hand, hand]
    assert (hand["players"], hand["_odds"]) == (names, Decimal("0.1"))
    assert hand.describe().replace("\n", "").isprintable()


def test_fields_that_cannot_be_written():
    play, endless = Play(Rules(), [50] * 2), []
    endless += [endless] * 50
    for fields, error, message in [
        ({"players": ["a"]}, HistoryError, "players has 1 entries"),
        ({"time": "12:34"}, HistoryError, "time must be a time"),
        ({"actions": []}, HistoryError, "comes from the play"),
        ({"author": "\ud800"}, HistoryError, "lone surrogate"),
        ({"_x": endless}, HistoryError, "nested more than 32"),
        ({"_x": "x" * 10**6}, HistoryError, "longer than"),
        ({"_x": None}, TypeError, "'_x' holds None"),
    ]:
        with pytest.raises(error, match=message):
            History.from_play(play, **fields)


def test_writing_files(tmp_path):
    play = call_down(Play(Rules(), [50] * 3, seed=1))
    history.write(tmp_path / "one.phh", [play])
    history.write(tmp_path / "one.phhs", play)
    history.write(tmp_path / "two.phhs", iter([play, History(FIELDS)]))
    assert [(each.name, each.status) for each in history.check(tmp_path)] == [
        (name, "ok") for name in (None, "1", "1", "2")
    ]


@pytest.mark.parametrize(
    "settings", [{}, {"ante": 10**16, "big_blind_ante": 10**16}, {"blinds": (1, 10**16)}]
)
@pytest.mark.parametrize("seats", [2, 10])
def test_the_largest_plays(settings, seats):
    for first in ("f", "a"):
        play = Play(Rules(**settings), [10**16] * seats, seed=1)
        call_down(play if play.done else act(play, first))
        found = history.loads(history.dumps(play))[0].replay()
        assert (found.status, found.stacks) == ("ok", play.stacks)


def test_writing_streams(tmp_path):
    play = call_down(Play(Rules(), [50] * 3, seed=1))

    def peak(hands):
        tracemalloc.start()
        history.write(tmp_path / "hands.phhs", (play for _ in range(hands)))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1000) < 50_000 + peak(100)


def test_a_file_may_be_written_from_itself_and_a_source_keeps_its_own_errors(tmp_path):
    history.write(path := tmp_path / "hands.phhs", [History(FIELDS)] * 300)
    history.write(path, history.read(path))
    with pytest.raises(FileNotFoundError, match="missing.phh"):
        history.write(path, history.read(tmp_path / "missing.phh"))
    assert list(history.read(path)) == [History(FIELDS)] * 300


def test_a_failed_write_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    (path := tmp_path / "hands.phh").write_text("old")
    good, bad = Play(Rules(), [50] * 2), Play(Rules(blinds=(1, 1)), [10**6] * 2)
    for _ in range(50_000):
        bad.raise_to(bad.min_raise_to)
    for hands, message in (
        (bad, "more than 50,000"),
        ([good, good], "holds one hand"),
        ([], "holds one hand"),
    ):
        with pytest.raises(HistoryError, match=message):
            history.write(path, hands)
    monkeypatch.setattr(os, "fsync", lambda _: os.stat(tmp_path / "gone"))
    with pytest.raises(FileNotFoundError):
        history.write(path, good)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["hands.phh"])


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_value_pickles_under_its_public_name(protocol):
    (hand,) = history.loads("[a]\n" + phh(min_bet=0.5))
    values = [hand, hand.replay(), list(hand.steps())[-1], history.check]
    pickled = pickle.dumps(values, protocol)
    assert pickle.loads(pickled) == copy.deepcopy(values) == list(map(copy.copy, values)) == values
    assert pickle.loads(pickled)[0].replay() == values[1]
    assert b"pulje._" not in pickled
    assert b"history._" not in pickled


def test_a_common_card_where_given_cards_were_never_dealt():
    rules = pulje.Rules(game="stud", betting="limit", bets=(10, 20), ante=1, bring_in=3)
    cards = iter(range(52))
    play = pulje.Play(
        rules, [500] * 8, hole=[[next(cards) for _ in range(6 + (seat < 3))] for seat in range(8)]
    )
    while not play.done:
        play.fold() if play.actor < 6 and "fold" in play.legal_actions else play.check_or_call()
    assert len(play.board) == 1
    assert history.loads(history.dumps(play))[0].replay().status == "ok"
