"""Seats, actions and threads at a cash table."""

import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from support import GAME_NAMES

import pulje
from pulje import room

STUD = pulje.Rules(game="stud", betting="limit", bets=(10, 20), ante=1, bring_in=3)
DRAW = pulje.Rules(game="five-card-draw")


def test_a_play_by_name(club):
    table = club.table("ACF")
    play = table.deal()
    assert play is table.play
    assert table.seats == ("A", None, "C", None, None, "F", None, None, None)
    assert repr(table) == "<Table of holdem, 3 seated, play 1, 'F' to act>"
    table.act("F", "raise_to", np.int64(30), turn=table.turn)
    assert (table.actor, table.turn, table.chips) == ("A", 2, {"A": 995, "C": 990, "F": 970})
    table.act("A", "fold"), table.act("C", "fold")
    assert (table.actor, table.can_deal, table.chips) == (None, True, {"A": 995, "C": 990, "F": 1015})
    hand = table.full_history()
    assert [hand[name] for name in ("players", "seats", "seat_count", "hand")] == [[*"ACF"], [1, 3, 6], 9, 1]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_full_table_of_every_game(club, game):
    rules = STUD.replace(game=game) if game in ("stud", "stud-hilo", "razz") else pulje.Rules(game=game)
    seats = len(room.Table(rules).seats)
    assert seats == (8 if rules.bring_in else 9)
    table = club.table("ABCDEFGHI"[:seats], rules)
    for _ in range(3):
        table.deal(), club.finish(table)
        assert table.full_history().replay().status == "ok"
    assert sum(table.chips.values()) == 1000 * seats


def test_a_repeated_message_does_not_fold_the_next_player_nor_the_same_one(club):
    table = club.table("AB")
    table.deal(), table.act("B", "call")
    turn = table.turn
    table.act("A", "check", turn=turn)
    assert table.actor == "A"
    assert club.refused(table, "act", "A", "check", turn=turn).code == "stale-turn"
    turn = table.turn
    table.act("A", "fold", turn=turn)
    table.deal()
    assert table.actor == "A"
    assert club.refused(table, "act", "A", "fold", turn=turn).code == "stale-turn"


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [
        (("act", "A", "fold"), "out-of-turn", "'A' cannot act: 'D' is next"),
        (("act", "Z", "fold"), "not-seated", "'Z' has no seat"),
        (("act", "D", "raise_to", 11), "too-small", "; 'D' may raise to 20-1000, call 10, or fold"),
        (("act", "D", "check"), "bet-to-call", "cannot check"),
        (("act", "D", "copy"), "unknown-action", "choose from fold, check"),
        (("act", "D", "show"), "wrong-phase", "the hand of 'D': the play is not over; 'D' may raise"),
        (("deal",), "in-play", "not over"),
        (("sit", 0, "Z", 5), "seat-taken", "seat 0 is taken by 'A'"),
        (("sit", 5, "B", 5), "name-taken", "'B' already has seat 1"),
        *[((call, "Z"), "not-seated", "'Z'") for call in ("leave", "sit_out", "sit_in", "view", "history")],
        (("add_chips", "Z", 5), "not-seated", "'Z'"),
    ],
)
def test_a_refusal_has_a_code(club, call, code, words):
    table = club.table("ABD")
    table.deal()
    error = club.refused(table, *call)
    assert (type(error), error.code) == (pulje.IllegalAction, code)
    assert words in str(error)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (("act", "D", "raise_to"), TypeError, "raise_to takes one argument, got 0"),
        (("act", "D", "call", 10), TypeError, "call takes no argument"),
        (("act", "D", "raise_to", "30"), TypeError, "total must be an integer"),
        (("act", "D", [30]), TypeError, "action must be a string"),
        (("act", None, "fold"), TypeError, "a name must be a string, not None"),
        (("sit", 9, "Z", 5), pulje.OptionError, "seat must be 0 to 8"),
        (("sit", -1, "Z", 5), pulje.OptionError, "seat must be 0 to 8"),
        (("sit", "Z", 5, 5), TypeError, "seat must be an integer"),
        (("sit", 5, "", 5), pulje.OptionError, "1 to 1,000 characters"),
        (("sit", 5, "\ud800", 5), pulje.OptionError, "surrogate"),
        (("sit", 5, "Z", -5), pulje.RulesError, "chips must be 0 to"),
        (("sit", 5, "Z", 2.5), TypeError, "chips must be an integer"),
        (("add_chips", "A", -1), pulje.RulesError, "chips must be 0 to"),
        (("add_chips", "A", 10**16), pulje.RulesError, "would give 'A' more than"),
    ],
)
def test_bad_arguments(club, call, kind, words):
    table = club.table("ABD")
    table.deal()
    error = club.refused(table, *call)
    assert type(error) is kind
    assert words in str(error)


def test_bad_tables():
    for seats in (1, 9):
        with pytest.raises(pulje.CountError, match=f"stud seats 2 to 8 players, got {seats}"):
            room.Table(STUD, seats)
    with pytest.raises(pulje.CountError, match="stud seats 2 to 8"):
        room.Table(DRAW).rules = STUD
    with pytest.raises(pulje.RulesError, match="seat_blinds is for a single play"):
        room.Table(pulje.Rules(seat_blinds=(5, 10, 0)))
    with pytest.raises(pulje.OptionError, match="seed"):
        room.Table(DRAW, seed=-1)
    with pytest.raises(TypeError, match="must be a Rules"):
        room.Table("holdem")


def test_before_the_first_play(club):
    table = club.table("AB")
    table.sit_out("A")
    assert not table.can_deal
    assert club.refused(table, "deal").code == "too-few-players"
    assert club.refused(table, "act", "A", "fold").code == "play-over"
    assert club.refused(table, "act", "A", "show").code == "play-over"
    assert type(club.refused(table, "history", None)) is pulje.HistoryError
    assert type(club.refused(table, "full_history")) is pulje.HistoryError
    assert (table.view("A")["play"], table.leave("A"), table.chips) == (None, 1000, {"B": 1000})


def test_a_leaver_is_folded_in_turn(club):
    table = club.table("ABC")
    play = table.deal()
    assert table.leave("A") is None
    assert (play.live, club.refused(table, "sit_in", "A").code) == ((0, 1, 2), "leaving")
    table.act("C", "call")
    assert (play.live, table.actor, table.leave("A")) == ((1, 2), "B", None)
    club.finish(table), table.sit_out("A"), table.deal()
    assert (table.lineup, table.leave("A"), table.seats[0]) == (("C", "B"), 995, None)


def test_a_leaver_can_win_unopposed_or_all_in(club):
    table = club.table("AB")
    table.deal(), table.leave("A"), table.act("B", "fold")
    assert table.leave("A") == 1005
    for rules in (DRAW, pulje.Rules(runs="ask")):
        table = club.table("AB", rules)
        table.deal(), table.act("B", "all_in")
        assert table.leave("B") is None
        play = club.finish(table)
        assert (play.live, table.leave("B")) == ((0, 1), play.stacks[1])


def test_a_leaver_who_cannot_fold_yet_brings_in_or_stands_pat(club):
    table = club.table("AB", STUD)
    play = table.deal()
    assert table.leave(leaver := table.actor) is None
    club.finish(table)
    assert (len(play.live), table.leave(leaver)) == (1, 996)
    table = club.table("AB", DRAW)
    play = table.deal()
    table.act("B", "call"), table.act("A", "check"), table.leave("A")
    table.act("B", "discard", table.view("B")["play"]["hole"][:2])
    assert (play.done, table.leave("A")) == (True, 990)


def test_a_player_who_has_folded_leaves_at_once_and_takes_their_cards_along(club):
    table = club.table("ABC")
    table.deal(), table.act("C", "call"), table.act("A", "fold")
    assert table.leave("A") == 995
    club.sit(table, "A", 70)
    for each in (table, club.restored(table)):
        assert each.view("A")["play"] == each.view(None)["play"]
        club.finish(each)
        assert (each.chips["A"], sum(each.chips.values())) == (70, 2075)
        assert club.refused(each, "act", "A", "show").code == "not-dealt-in"


def test_chips_added_and_sitting_out_count_from_the_next_play(club):
    table = club.table("ABC", chips=100)
    play = table.deal()
    table.add_chips("C", 500), table.sit_out("A")
    assert (table.chips["C"], play.max_raise_to) == (600, 100)
    table.act("C", "fold"), table.act("A", "fold")
    assert (table.deal().starting_stacks, table.lineup) == ((600, 105), ("C", "B"))


def test_a_player_with_no_chips_stays_seated(club):
    table = club.table("AB")
    table.deal(), table.act("B", "all_in"), table.act("A", "call")
    loser = min(table.chips, key=table.chips.get)
    assert (table.chips[loser], table.can_deal) == (0, False)
    table.add_chips(loser, 50)
    assert sorted(table.deal().starting_stacks) == [50, 2000]


def test_winnings_beyond_the_limit_of_a_stack_stay_aside(club):
    table = club.table("AB", chips=10**16)
    for _ in range(4):
        table.deal(), table.act(table.actor, "fold")
        assert sum(club.restored(table).chips.values()) == 2 * 10**16


def test_running_it_twice_and_showing(club):
    table = club.table("AB", pulje.Rules(runs="ask"))
    table.deal(), table.act("B", "fold")
    turn = table.turn
    table.act("A", "show", turn=turn)
    assert table.turn == turn + 1
    assert table.view("B")["play"]["holes"][0] == table.view("A")["play"]["hole"]
    play = table.deal()
    table.act("A", "all_in"), table.act("B", "call")
    table.act(table.actor, "run", 3), table.act(table.actor, "run", 2)
    assert len(play.boards) == 2


def test_an_action_on_the_play_itself_counts(club):
    table = club.table("ABC")
    play = table.deal()
    table.leave("A")
    turn = table.turn
    play.call()
    assert (table.actor, table.turn) == ("B", turn + 2)
    play.fold()
    assert table.chips == {"A": 995, "B": 990, "C": 1015}


def test_a_seed_deals_as_the_manual_says(club):
    table = club.table("AB", seed=7)
    for number in (1, 2):
        digest = hashlib.sha256((7).to_bytes(32, "little") + number.to_bytes(8, "little")).digest()
        expected = pulje.Play(table.rules, [50, 50], seed=int.from_bytes(digest, "little"))
        assert table.deal().holes == expected.holes
        club.finish(table)
    assert len({club.table("ABCDEF", seed=None).deal().holes for _ in range(5)}) == 5


def test_threads_share_a_table(club):
    table = club.table("ABC", chips=10**6)
    taken, profits = [], []

    def step():
        with suppress(pulje.IllegalAction):
            turn, name = table.turn, table.actor
            if name:
                table.act(name, "check_or_call", turn=turn)
                taken.append(turn)
            else:
                table.deal()

    def client(_):
        while table.plays < 150:
            step()

    def visitor(name):
        while table.plays < 150:
            club.sit(table, name, 500, post=True), table.add_chips(name, 20), step()
            while (chips := table.leave(name)) is None:
                assert club.restored(table).actor != name
                step()
            profits.append(chips - 520)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(5) as pool:
            jobs = [*(pool.submit(client, n) for n in range(3)), *(pool.submit(visitor, n) for n in "EF")]
            for job in jobs:
                job.result()
    finally:
        sys.setswitchinterval(interval)
    assert len(set(taken)) == len(taken) > 1000
    assert sum(table.chips.values()) + table.play.pot + sum(profits) == 3 * 10**6
