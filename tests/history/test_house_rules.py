"""What some rooms allow is accepted and named. What none allows is not."""

import pickle

import pytest
from hands import phh, verdict

from pulje import HistoryError, history

LIMIT = {
    "variant": "FT",
    "min_bet": None,
    "blinds_or_straddles": [30, 60, 0],
    "small_bet": 60,
    "big_bet": 120,
}
STUD = {"variant": "F7S", "min_bet": None, "blinds_or_straddles": None, "antes": [8, 8], "bring_in": 20}
STUD |= {"small_bet": 40, "big_bet": 80, "starting_stacks": [507, 2493]}
THIRD = "d dh p1 3sQcQd, d dh p2 4d5cKd, p1 cbr 40, p2 cc"
PAIRED = f"{THIRD}, d dh p1 Jd, d dh p2 Kc"
BADUGI = LIMIT | {"variant": "FB", "blinds_or_straddles": [25, 50, 0], "small_bet": 50, "big_bet": 100}
BADUGI |= {"starting_stacks": [25, 1870, 2815]}
SHORT = LIMIT | {"starting_stacks": [1000, 150, 1000]}
COVERED = {"starting_stacks": [1000, 80, 100]}
STRADDLE = {"blinds_or_straddles": [1, 2, 4, 0], "min_bet": 2, "antes": [0] * 4, "starting_stacks": [200] * 4}
BOMB = {"blinds_or_straddles": [0, 0, 0], "antes": [10] * 3, "starting_stacks": [200] * 3}

SHORT_BET = {"starting_stacks": [500, 14, 500]}
FLOP = "p3 cc, p1 cc, p2 cc, d db Ah2h4c, p1 cc, p2 cbr 4"


def fields(table, script):
    seats, cards = len(table.get("starting_stacks", "abc")), 4 if table.get("variant") == "FB" else 2
    deal = [] if "bring_in" in table else [f"d dh p{seat + 1} {'??' * cards}" for seat in range(seats)]
    return table | {"actions": deal + script.split(", "), "finishing_stacks": None}


NEEDED = [
    (STUD, f"{PAIRED}, p2 cbr 80, p1 f", "open-pair", (459, 2541)),
    (STUD, f"{PAIRED}, p2 cbr 40, p1 cbr 120, p2 cbr 200, p1 f", "open-pair", (339, 2661)),
    (STUD | {"big_bet": 200}, f"{PAIRED}, p2 cbr 40, p1 cbr 80, p2 cbr 280, p1 f", "open-pair", (379, 2621)),
    (SHORT, "p3 cbr 120, p1 cc, p2 cbr 150, p3 cbr 180", "completed-all-in", None),
    (SHORT, "p3 cbr 120, p1 cc, p2 cbr 150, p3 cbr 180, p1 cbr 240", "completed-all-in", None),
    (
        SHORT | {"starting_stacks": [999, 130, 999]},
        "p3 cbr 120, p1 cc, p2 cbr 130, p3 cbr 180",
        "completed-all-in",
        None,
    ),
    (BADUGI, "p3 cbr 100, p1 f, p2 f", "folded-all-in", (0, 1820, 2890)),
    (BADUGI, "p3 f, p1 f", "folded-all-in", (0, 1895, 2815)),
    (BADUGI, "p3 cc, p1 f, p2 cc, p2 sd, p3 sd", "folded-all-in", None),
    (
        {"starting_stacks": [99, 4, 99]},
        "p3 cc, p1 cc, p2 f, d db 2c3c4c, p1 cbr 10, p3 f",
        "folded-all-in",
        (113, 0, 89),
    ),
    ({"antes": [3] * 3, "starting_stacks": [99, 99, 3]}, "p3 f, p1 f", "folded-all-in", (91, 110, 0)),
    (COVERED, "p3 cbr 100, p1 cbr 190, p2 f, p3 sm", "uncallable-raise", (1110, 70, 0)),
    ({"starting_stacks": [99, 99, 8]}, "p3 cc, p1 f, p2 cbr 20, p3 sm", "uncallable-raise", (94, 112, 0)),
    (STRADDLE, "p4 cbr 6", "straddle-raise", None),
    (STRADDLE, "p4 cbr 6, p1 cbr 8, p2 f, p3 f, p4 f", "straddle-raise", (212, 198, 196, 194)),
    (SHORT_BET, f"{FLOP}, p3 cbr 10", "short-bet-reopens", None),
    (SHORT_BET, f"{FLOP}, p3 cc, p1 cbr 10, p3 cbr 20", "short-bet-reopens", None),
    (SHORT_BET, f"{FLOP}, p3 cc, p1 cbr 50, p3 f, p2 sm", "short-bet-reopens", (528, 0, 486)),
    (BOMB, "d db Ah2h4c, p1 cbr 20, p2 f, p3 f", "bomb-pot", (220, 190, 190)),
    (
        SHORT | {"starting_stacks": [120, 150, 999]},
        "p3 cbr 120, p1 cc, p2 cbr 150, p3 cbr 180",
        "completed-all-in uncallable-raise",
        None,
    ),
]


@pytest.mark.parametrize(("table", "script", "names", "stacks"), NEEDED)
def test_a_house_rule_is_accepted_and_named(table, script, names, stacks):
    (hand,) = history.loads(phh(**fields(table, script)))
    found = pickle.loads(pickle.dumps(hand.replay()))
    assert (found.status, found.stacks) == ("ok" if stacks else "incomplete", stacks)
    assert found.house_rules == tuple(names.split())
    assert found.house_rules[0] in str(found)
    assert len(list(hand.steps())) > len(hand["actions"])
    assert ("Final stacks" in hand.describe()) == bool(stacks)


@pytest.mark.parametrize(("table", "script"), [case[:2] for case in NEEDED])
@pytest.mark.parametrize(
    "mark", [{"_pulje_format": 2}, {"_pulje_odd_chip": "highest-bet", "_pulje_rake_percent": 0}]
)
def test_a_hand_written_from_a_play_stays_strict(table, script, mark):
    found = verdict(**fields(table, script), **mark)
    assert (found.status, found.house_rules) == ("illegal", ())


@pytest.mark.parametrize(
    ("table", "script"),
    [
        (STUD, f"{THIRD}, d dh p1 Jd, d dh p2 Ac, p2 cbr 80"),
        (STUD, f"{PAIRED}, p2 cbr 60"),
        (STUD, f"{PAIRED}, p2 cbr 80, p1 cbr 120"),
        (STUD | {"variant": "F7S/8"}, f"{PAIRED}, p2 cbr 80"),
        (SHORT, "p3 cbr 120, p1 cc, p2 cbr 150, p3 cbr 170"),
        (SHORT, "p3 cbr 120, p1 cc, p2 cbr 150, p3 cbr 180, p1 cbr 210"),
        ({"starting_stacks": [999, 40, 999]}, "p3 cbr 30, p1 cc, p2 cbr 40, p3 cbr 50"),
        (BADUGI, "p1 f"),
        (BADUGI, "p3 cbr 100, p1 f, p1 f"),
        (BADUGI, "p3 cc, p2 cc, p1 sd, p1 f"),
        ({"starting_stacks": [999, 4, 999]}, "p3 cc, p1 cbr 30, p3 cc, p2 f"),
        ({"starting_stacks": [5, 10, 999]}, "p3 cc, p2 f, p1 f"),
        (COVERED, "p3 cbr 100, p1 cc, p3 f"),
        (COVERED, "p3 cbr 100, p1 cbr 100"),
        (COVERED, "p3 cbr 100, p1 cbr 1001"),
        ({"starting_stacks": [99, 99, 8]}, "p3 cc, p1 f, p2 cbr 100"),
        (STRADDLE, "p4 cbr 5"),
        (STRADDLE, "p4 cbr 7, p1 cbr 9"),
        (STRADDLE, "p4 cbr 8, p1 cbr 10"),
        (SHORT_BET, f"{FLOP}, p3 cc, p1 cbr 9"),
        (SHORT_BET, f"{FLOP}, p3 cc, p1 cbr 10, p3 cbr 19"),
        (
            {"starting_stacks": [500, 24, 500]},
            "p3 cc, p1 cc, p2 cc, d db Ah2h4c, p1 cbr 10, p2 cbr 14, p3 cc, p1 cbr 50",
        ),
        ({}, "d db Ah2h4c"),
        (BOMB, "p1 cc, d db Ah2h4c"),
    ],
)
def test_what_no_room_allows(table, script):
    given = fields(table, script)
    found = verdict(**given)
    assert (found.status, found.action_number) == ("illegal", len(given["actions"]))


def short_big_blind(stack, result):
    actions = "d dh p1 ????, d dh p2 AsAh, d dh p3 KsKh, p3 cc, p1 f, d db 2c7d9h, d db 3s, d db Js"
    table = {"antes": [0, 60, 0], "blinds_or_straddles": [30, 60, 0], "min_bet": 60}
    return table | {
        "starting_stacks": [900, stack, 900],
        "actions": actions.split(", "),
        "finishing_stacks": result,
    }


@pytest.mark.parametrize(
    ("stack", "result", "status", "names"),
    [
        (40, [870, 110, 860], "ok", ()),
        (40, None, "ok", ()),
        (40, [870, 40, 930], "ok", ("ante-first",)),
        (70, [870, 90, 910], "ok", ("ante-first",)),
        (40, [870, 41, 929], "mismatch", ()),
        (120, [870, 120, 930], "mismatch", ()),
    ],
)
def test_the_ante_is_paid_first_only_where_the_result_needs_it(stack, result, status, names):
    (hand,) = history.loads(phh(**short_big_blind(stack, result)))
    found = pickle.loads(pickle.dumps(hand)).replay()
    assert (found.status, found.house_rules) == (status, names)
    if names:
        first, *_, last = hand.steps()
        assert (first.bets[1], list(last.stacks)) == (max(0, stack - 60), result)
        assert f"p2 antes {min(stack, 60)}" in hand.describe()
        assert verdict(**short_big_blind(stack, result), _pulje_format=2).status == "mismatch"
        with pytest.raises(HistoryError, match="ante-first"):
            history.History(
                {**hand, "actions": [a.replace("????", "5c5d") for a in hand["actions"]]}
            ).to_play()


@pytest.mark.parametrize(
    ("ante", "result", "names"), [(0, [750, 450, 750], ()), (200, [800, 150, 1000], ("ante-first",))]
)
def test_a_short_big_blind_may_lower_the_call(ante, result, names):
    actions = ["d dh p1 7c2d", "d dh p2 AsAh", "d dh p3 KsKh", "p3 cc", "p1 cc"]
    actions += [action for cards in ("3c8dJh", "4s", "9d") for action in (f"d db {cards}", "p1 cc", "p3 cc")]
    forced = {"antes": [0, ante, 0], "blinds_or_straddles": [100, 200, 0], "min_bet": 200}
    found = verdict(**forced, starting_stacks=[900, 150, 900], actions=actions, finishing_stacks=result)
    assert (found.status, found.house_rules) == ("ok", (*names, "short-blind-call"))


def test_a_hand_that_needs_none():
    assert verdict().house_rules == verdict(_pulje_odd_chip="highest-bet").house_rules == ()


def test_a_fold_that_ends_the_play_comes_before_the_flop():
    rake = {"_pulje_rake_percent": 10, "_pulje_no_flop_no_drop": True}
    assert verdict(**fields(BADUGI, "p3 f, p1 f"), **rake).rake == 0
