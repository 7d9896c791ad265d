"""`history.players` and `history.actions`, on hands that are worked out by hand."""

import io
import math
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import numpy as np
import pytest
from hands import ACTIONS, changed, phh, phhs
from sessions import lists, scripted, site_hand, tournament_hand
from support import run_python

from pulje import HistoryError, Play, Rules, history
from pulje.history._stats.batches import _layout

CALLS = pytest.mark.parametrize("call", [history.players, history.actions])
RUNOUT = "db 2c7d9h, db 3s, db Js"
UNSEEN = "???? " * 10


def seats(column):
    return [seat for seat, flag in enumerate(column, 1) if flag]


def test_a_hand_from_a_site():
    found = lists(site_hand(41))
    assert found.pop("ev") == pytest.approx([-0.05, 19.35 * 2 / 44 - 10, 19.35 * 42 / 44 - 10])
    same = {"hand": 0, "big_blind": 0.1, "seats": 3, "venue": "PokerStars", "number": "41", "table": "Vega"}
    same |= {"tournament": "", "game": "holdem", "betting": "no-limit", "currency": "USD"}
    same |= {"time": datetime(2024, 3, 2, 1), "could_vpip": True, "three_bet": False}
    same |= {"board": "2c7d9h3sKs", "raises_preflop": 1, "hole_cards": 2, "file": "", "line": 1}
    expected = {name: [value] * 3 for name, value in same.items()} | {
        "player": ["Cy", "Bo", "Ida"],
        "position": ["SB", "BB", "BTN"],
        "seat": [0, 1, 2],
        "cards": ["", "KdKc", "AsAh"],
        "stack": [8, 10, 12.3],
        "net": [-0.05, 9.35, -10],
        "vpip": [False, True, True],
        "pfr": [False, False, True],
        "could_three_bet": [True, True, False],
        "saw_flop": [False, True, True],
        "showdown": [False, True, True],
        "won": [False, True, False],
        "adjusted": [False, True, True],
        "hero": [False, False, True],
        "made_flop": ["", "overpair", "overpair"],
    }
    assert {name: found[name] for name in expected} == expected


def test_its_actions():
    found = lists(site_hand(), history.actions)
    names = ("player", "street", "action", "amount", "total", "to_call", "pot", "stack", "all_in", "board")
    rows = list(zip(*(found[name] for name in names), strict=True))
    assert rows[:9] == [
        ("Cy", "preflop", "blind", 0.05, 0.05, 0, 0, 8, False, ""),
        ("Bo", "preflop", "blind", 0.1, 0.1, 0, 0.05, 10, False, ""),
        ("Ida", "preflop", "raise", 0.3, 0.3, 0.1, 0.15, 12.3, False, ""),
        ("Cy", "preflop", "fold", 0, 0.05, 0.25, 0.45, 7.95, False, ""),
        ("Bo", "preflop", "call", 0.2, 0.3, 0.2, 0.45, 9.9, False, ""),
        ("Bo", "flop", "check", 0, 0, 0, 0.65, 9.7, False, "2c7d9h"),
        ("Ida", "flop", "check", 0, 0, 0, 0.65, 12, False, "2c7d9h"),
        ("Bo", "turn", "bet", 9.7, 9.7, 0, 0.65, 9.7, True, "2c7d9h3s"),
        ("Ida", "turn", "call", 9.7, 9.7, 9.7, 10.35, 12, False, "2c7d9h3s"),
    ]
    assert (found["action"][9:], found["cards"][9:]) == (["show"] * 2, ["KdKc", "AsAh"])
    assert found["street"][9:] == ["turn"] * 2


@pytest.mark.parametrize(
    ("script", "options", "expected"),
    [
        ("3 f, 4 f, 1 f", {}, {"could_vpip": [1, 3, 4], "vpip": [], "won": [2], "saw_flop": []}),
        ("3 f, 4 f, 1 cc, 2 cc, db 2c7d9h, 1 f", {}, {"vpip": [1], "pfr": [], "saw_flop": [1, 2]}),
        (
            "3 cbr 30, 4 cc, 1 cbr 120, 2 cbr 300, 3 f, 4 f, 1 f",
            {},
            {"pfr": [1, 2, 3], "three_bet": [1], "could_three_bet": [1, 4], "showdown": []},
        ),
        ("3 cc, 4 cbr 40, 1 f, 2 f, 3 cbr 99, 4 f", {}, {"three_bet": [3], "could_three_bet": [1, 2, 3]}),
        ("3 cbr 1000, 4 f, 1 f, 2 f", {}, {"pfr": [3], "could_three_bet": []}),
        ("4 cbr 60, 1 f, 2 f, 3 f", {"blinds": (5, 10, 20)}, {"vpip": [4], "pfr": [4], "three_bet": []}),
        ("3 cc, 4 f, 1 f, 2 cc, db 2c7d9h, 2 f", {"blinds": (5, 10, -10)}, {"vpip": [], "won": [3]}),
    ],
    ids=["walk", "limp", "squeeze", "limp-raise", "shove", "straddle", "post"],
)
def test_the_first_round(script, options, expected):
    found = lists(scripted(script, UNSEEN[:20], **options))
    assert {name: seats(found[name]) for name in expected} == expected


@pytest.mark.parametrize(
    ("settings", "limpers"),
    [
        ({"game": "stud", "bring_in": 3}, 1),
        ({"game": "stud", "bring_in": 3}, 0),
        ({"game": "razz", "bring_in": 3}, 2),
        ({"game": "stud-hilo"}, 0),
        ({"blinds": ()}, 0),
    ],
    ids=["after the bring-in", "in its place", "after a call", "no bring-in", "antes only"],
)
def test_without_blinds_the_three_bet_is_the_third_bet(settings, limpers):
    play = Play(Rules(betting="limit", bets=(10, 20), ante=1, **settings), [500] * 6, seed=1)
    for _ in range(limpers):
        play.call()
    raisers = []
    for total in (10, 20, 30, 40):
        raisers.append(play.actor + 1)
        play.raise_to(total)
    while not play.done:
        play.fold()
    found = lists(history.dumps(play))
    assert seats(found["pfr"]) == sorted(raisers)
    assert seats(found["three_bet"]) == seats(found["could_three_bet"]) == [raisers[2]]


def test_a_muck_is_at_the_showdown():
    found = lists(phh(actions=changed(17, "p2 sm")))
    assert (seats(found["showdown"]), seats(found["won"])) == ([1, 2], [1])


def test_a_fold_with_nobody_left_to_bet_against_is_no_showdown():
    text = scripted("2 f", "AsAh KdKc", [3, 100])
    found = lists(text)
    assert (found["net"], found["ev"], seats(found["showdown"])) == ([3, -3], [3, -3], [])
    assert seats(found["saw_flop"]) == []
    assert lists(text, history.actions)["action"] == ["blind", "blind", "fold"]


@pytest.mark.parametrize(
    ("blinds", "first", "names"),
    [
        ((5, 10), 2, "BB SB"),
        ((5, 10), 3, "SB BB BTN"),
        ((5, 10), 3, "SB BB HJ CO BTN"),
        ((5, 10), 3, "SB BB UTG HJ CO BTN"),
        ((5, 10), 3, "SB BB UTG LJ HJ CO BTN"),
        ((5, 10), 3, "SB BB UTG UTG+1 UTG+2 UTG+3 LJ HJ CO BTN"),
        ((5, 10, 20), 4, "SB BB CO BTN"),
        ((10, 10), 3, "SB BB CO BTN"),
        ((0, 10), 3, "SB BB CO BTN"),
        ((10,), 2, "BB HJ CO BTN"),
        ((0, 0, 0, 10), 1, "UTG HJ CO BTN"),
    ],
)
def test_positions(blinds, first, names):
    count = len(names.split())
    folds = ", ".join(f"{(first - 1 + turn) % count + 1} f" for turn in range(count - 1))
    found = lists(scripted(folds, UNSEEN[: 5 * count], blinds=blinds))
    assert (found["position"], found["big_blind"]) == (names.split(), [10] * count)


def test_a_straddle_heads_up_moves_no_position():
    assert _layout(Rules()._spec, (10, 20), 10, 2, True)[:3] == (10, 2, ("BB", "SB"))


def test_a_side_pot_has_its_own_shares_and_the_short_hand_is_dead_there():
    script = "3 cc, 1 cc, 2 cc, db 2c7d9h, 1 cc, 2 cc, 3 cc, db 3s, 1 cbr 990, 2 cc, 3 cc, db Js"
    found = lists(scripted(script, "AsAh KdKc QsQh", [1000, 500, 100]))
    expected = [300 * 38 / 42 + 800 * 40 / 42 - 500, 1100 * 2 / 42 - 500, 300 * 2 / 42 - 100]
    assert found["ev"] == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        phh(),
        scripted(f"3 f, 1 cbr 1000, 2 cc, {RUNOUT}, 1 sm AsAh, 2 sm", "AsAh ???? ????"),
        scripted(
            "3 cc, 1 cc, 2 cc, db 2c7d9h, 1 cc, 2 cc, db 3s, 1 cc, 2 cc, db Js, 1 cc, 2 cc",
            "AsAh KdKc QsQh",
            [99, 99, 10],
        ),
    ],
    ids=["no all-in", "an unknown hand", "the others play on"],
)
def test_ev_is_net(text):
    found = lists(text)
    assert any(found["net"])
    assert (found["ev"], seats(found["adjusted"])) == (found["net"], [])


def test_a_rake_that_only_the_result_shows_comes_off_ev():
    script = "3 f, 1 cc, 2 cc, db 2c7d9h, 1 cc, 2 cc, db 3s, 1 cbr 990, 2 cc, db Js"
    found = lists(scripted(script, "AsAh KdKc KsKh", finishing_stacks=[1970, 0, 1000]))
    assert found["net"] == [970, -1000, 0]
    assert found["ev"] == pytest.approx(
        [1970 * 42 / 44 - 1000, 1970 * 2 / 44 - 1000, 0]
    )  # folded kings are unseen


def test_a_cash_out_is_in_net_and_not_in_ev():
    found = lists(site_hand(cash_out=True))
    assert (found["net"], found["ev"]) == ([-0.05, -9.13, -10], lists(site_hand())["ev"])


def test_unknown_stacks_and_half_chips():
    unknown = phh(starting_stacks=b"[inf, inf, 1000]", finishing_stacks=None, winnings=[133, 0, 0])
    found = lists(unknown)
    assert (found["net"], list(map(math.isnan, found["stack"]))) == ([63, -70, 0], [True, True, False])
    assert math.isnan(lists(unknown, history.actions)["stack"][0])
    script = "3 cc, 1 f, 2 cc, db AdKdQd, 2 cc, 3 cc, db Jd, 2 cc, 3 cc, db Td, 2 cc, 3 cc"
    split = scripted(script, "2s2h 3s3h 4s4h", finishing_stacks=[995, 1002.5, 1002.5])
    assert lists(split)["net"] == [-5, 2.5, 2.5]


@CALLS
def test_a_hand_seen_twice_counts_once(call, tmp_path):
    history.write(tmp_path / "a.phhs", history.loads(site_hand(1)))
    text = site_hand(1) + site_hand(2) + site_hand(1, hero="Hero", seen="Dealt to Cy [5c 4c]") + site_hand(3)
    (tmp_path / "b.txt").write_text(text)
    (tmp_path / "c.phhs").write_text(phhs(phh(), phh()))  # two hands that went alike
    found = call(tmp_path, tmp_path / "c.phhs")
    assert (found.hands, found.duplicates, found.left_out) == (5, 4, {})
    assert dict(zip(found["hand"], found["number"], strict=True)) == dict(enumerate(["1", "2", "3", "", ""]))
    assert set(found["player"]) == {"Ida", "Bo", "Cy", "p1", "p2", "p3"}


def test_other_hands_with_the_same_number_all_count():
    live = {"venue": "The Club", "hand": 1}
    hands = phh(hand=1), phh(hand=1, players=["A", "B", "C"]), phh(**live), scripted("3 f, 1 f", **live)
    assert history.players(io.StringIO(phhs(*hands))).hands == 4


@CALLS
def test_hands_that_are_left_out_are_counted_and_reported(call):
    bad = [phh(actions=ACTIONS[:5]), phh(actions=changed(5, "p1 cbr 15")), phh(min_bet=None)]
    text = phhs(*bad, phh(), *[phh(finishing_stacks=[1080, 920, 1000])] * 2)
    words = r"left out 5 hands \(1 illegal, 1 incomplete, 2 mismatch, 1 unreadable\); the first is hand 1"
    with pytest.warns(UserWarning, match=words) as caught:
        found = call(io.StringIO(text))
    assert caught[0].filename == __file__
    assert found.left_out == {"illegal": 1, "incomplete": 1, "mismatch": 2, "unreadable": 1}
    expected = lists(phh(), call)
    assert all(found[name].tolist() == expected[name] for name in expected.keys() - {"line"})
    assert b"pulje" not in pickle.dumps(found)
    assert list(pickle.loads(pickle.dumps(found))) == list(found)


@CALLS
def test_bad_sources(call, tmp_path):
    with pytest.raises(FileNotFoundError):
        call(tmp_path / "missing.txt")
    with pytest.raises(HistoryError, match="text and not a path"):
        call(phh())
    with pytest.raises(TypeError, match="one by one"):
        call([tmp_path])
    with pytest.warns(UserWarning, match="left out a file: .*no hand in it"):
        assert call(io.StringIO("")).hands == 0


def test_each_kind_of_money_has_its_own_name():
    euros = site_hand(2).replace("$", "€").replace("USD", "EUR")
    play_money = site_hand(3).replace("$", "").replace(" USD", "")
    found = lists(site_hand(1) + euros + play_money + tournament_hand(4))
    assert list(dict.fromkeys(found["currency"])) == ["USD", "EUR", "chips", "tournament chips"]
    assert found["tournament"][-1] == "77"
    assert set(lists(phh(level=3, currency="USD"))["currency"]) == {"tournament chips"}


@CALLS
@pytest.mark.parametrize("package", ["pandas", "polars"])
@pytest.mark.parametrize("texts", [(), (phh(), site_hand(hero="007"))], ids=["empty", "mixed"])
def test_data_frames_take_the_columns_as_they_are(call, package, texts):
    columns = call(*map(io.StringIO, texts))
    frame = pytest.importorskip(package).DataFrame(columns)
    assert (list(frame.columns), len(frame)) == (list(columns), len(columns["hand"]))
    for name, column in columns.items():
        if column.dtype.kind in "OU":
            assert str(frame[name].dtype) in ("str", "object", "String")
            assert frame[name].to_list() == column.tolist()
        else:
            assert frame[name].to_numpy().dtype.kind == column.dtype.kind
            np.testing.assert_array_equal(frame[name].to_numpy(), column)


def test_threads_get_the_same():
    text = "".join(map(site_hand, range(1, 30)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lists, [text] * 4)) == [lists(text)] * 4


def test_numpy_loads_only_when_it_is_needed():
    program = (
        "import sys; from pulje import history; print('numpy' in sys.modules, 'players' in dir(history))"
    )
    assert run_python("-c", program).stdout == "False True\n"
    assert not hasattr(history, "player")


@pytest.mark.filterwarnings("ignore:left out")
@pytest.mark.parametrize("folder", ["histories/wsop-2023", "histories/famous", "sites"])
def test_real_hands_agree_with_their_verdicts(data, folder):
    found, moves = history.players(data / folder), history.actions(data / folder)
    verdicts = [verdict for verdict in history.check(data / folder) if verdict.status == "ok"]
    assert found.hands == moves.hands == len(verdicts)
    ends = [math.nan if stack is None else float(stack) for each in verdicts for stack in each.stacks]
    np.testing.assert_allclose(found["stack"] + found["net"], ends, atol=1e-6)
    # No seat can expect to lose more than it put in, and those with no share expect just what they got.
    first = np.flatnonzero(found["seat"] == 0)
    paid = np.bincount(first[moves["hand"]] + moves["seat"], moves["amount"], len(found["net"]))
    assert (found["ev"] >= -paid - 1e-6)[found["adjusted"]].all()
    assert (found["ev"] == found["net"])[~found["adjusted"]].all()


@pytest.mark.filterwarnings("ignore:left out")
def test_ev_is_what_pokerstars_offers_for_a_cash_out(data):
    offer = re.compile(r"^(.+) cashed out the hand for \D*([\d.]+) \| Cash Out Fee \D*([\d.]+)", re.M)
    compared = 0
    for path in (data / "sites" / "pokerstars").rglob("*.txt"):
        for text in path.read_text(encoding="utf-8", errors="replace").split("PokerStars ")[1:]:
            for player, paid, fee in offer.findall(text):
                found = lists(f"PokerStars {text}")
                row = found["player"].index(player)
                spent = float(paid) - found["net"][row]
                assert found["ev"][row] + spent == pytest.approx(float(paid) + float(fee), abs=0.011)
                compared += 1
    assert compared
