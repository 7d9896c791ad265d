"""Mucking, running it more than once, bomb pots and the open pair."""

import pickle
import random
import threading

import pytest
from plays import BETTING, act, call_down, house_table, play_on
from support import GAME_NAMES

import pulje
from pulje import IllegalAction, OptionError, Rake, Rules, RulesError, history, parse_cards, reference

BOARD = "2c7d9h3s4c"
MUCK = Rules(muck=True)
STUD = Rules(game="stud", betting="limit", bets=(10, 20), ante=1, bring_in=3, open_pair=True)


@pytest.fixture(params=[pulje, reference], ids=["core", "reference"])
def api(request):
    return request.param


def deck(top):
    cards = parse_cards(top)
    return [*cards, *(card for card in range(52) if card not in cards)]


def mucked(play):
    return [seat for seat in play.showdown_order if play.settlement.ranks[seat] is None]


def refusal(call, *arguments):
    with pytest.raises(IllegalAction) as caught:
        call(*arguments)
    return caught.value.code


@pytest.mark.parametrize(
    ("hole", "stacks", "script", "hidden"),
    [
        (["KsKd", "QsQd", "AsAd"], [99, 99, 99], "", [1]),
        (["QsQd", "KsKd", "AsAd"], [99, 99, 99], "", []),  # each leads when its turn comes
        (["KsKd", "KhKc", "QsQd"], [99, 99, 99], "", [2]),  # a tie is shown
        (["QsQd", "KsKd", "AsAd"], [99, 99, 99], "c c c c c c c c c c c 10", [0, 1]),  # the bettor is first
        (["AsAd", "QsQd", "KsKd"], [99, 10, 99], "", [2]),  # an all-in hand is shown
        (["AsAd", "KsKd", "QsQd"], [10, 99, 99], "30 c c", [2]),  # the kings win the side pot
        (["AsAd", "KsKd", "QsQd"], [50, 99, 99], "f a c", []),  # turned up before the last cards
    ],
)
def test_which_hands_are_mucked(api, hole, stacks, script, hidden):
    play, open_play = (
        call_down(act(api.Play(rules, stacks, hole=hole, board=BOARD), script)) for rules in (MUCK, Rules())
    )
    assert mucked(play) == hidden
    assert (play.stacks, play.settlement.pots) == (open_play.stacks, open_play.settlement.pots)


def test_a_hand_that_can_win_the_low_is_shown(api):
    hole = ["9s9dKsKd", "As5dQhQc", "Ah6dJhJc", "TsTdThTc"]
    play = call_down(api.Play(MUCK.replace(game="omaha-hilo"), [99] * 4, hole=hole, board=BOARD))
    assert mucked(play) == [2, 3]
    assert play.settlement.lows[2] is None


def test_a_mucked_hand_leaves_no_trace_for_the_others():
    def everything(view):
        told = history.History.from_play(view)
        return (
            view,
            view.to_dict(),
            str(view),
            pickle.dumps(view),
            dict(told),
            told.describe(),
            view.sample(1).log,
        )

    one, other = (
        call_down(pulje.Play(MUCK, [99] * 2, hole=["KsKd", loser], board=BOARD)) for loser in ("QsQd", "8hJc")
    )
    for seat in (0, None):
        assert everything(one.view(seat)) == everything(other.view(seat))
    assert one.view(1).hole == parse_cards("QsQd")
    assert "Seat 1  ?? ??   89  mucked" in str(one.view(0))


def test_showing_afterwards(api):
    play = api.Play(MUCK, [99] * 3, hole=["KsKd", "QsQd", None], board=BOARD)
    assert refusal(play.show, 0) == "wrong-phase"
    call_down(act(play, "f"))
    assert refusal(play.show, 2) == "folded"
    with pytest.raises(OptionError, match="seat must be 0 to 2"):
        play.show(3)
    play.show(0), play.show(1), play.show(1)
    assert play.settlement.ranks[1] == pulje.rank("QsQd" + BOARD)
    assert pickle.loads(pickle.dumps(play)).settlement == play.settlement
    assert play.to_dict()["actions"][-2:] == [["check_or_call"], ["show", 1]]


def test_a_late_show_comes_last_in_the_log_and_leaves_earlier_views_alone():
    play = act(pulje.Play(Rules(), [99] * 2, hole=["7s2d", None]), "f")
    log, earlier = play.log, play.view(1)
    play.show(0)
    assert play.log[:-1] == log
    assert play.view(1).log[-1].cards == play.view(1).holes[0] == parse_cards("7s2d")
    assert earlier.holes[0] == (None, None)


def test_threads_show_each_hand_once():
    play = call_down(pulje.Play(MUCK, [99] * 9, seed=1))
    threads = [threading.Thread(target=lambda: [play.show(seat) for seat in range(9)]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(event.seat for event in play.log if event.kind == "show") == list(range(9))


TWICE = deck("AsKsAdKd 2c7d9h3s4c Kc8d5h2sJc")


def test_running_it_twice(api):
    play = act(api.Play(Rules(runs=2), [100, 100], deck=TWICE), "a c")
    assert play.stacks == (100, 100)
    assert play.boards == (play.board, parse_cards("Kc8d5h2sJc")) == play.settlement.boards
    assert [run.pots[0].winners for run in play.settlement.runs] == [(0,), (1,)]
    assert play.settlement.describe("da").splitlines()[2:] == [
        "Gennemløb 2, med Kc 8d 5h 2s Jc:",
        "  Pulje på 100: plads 1 vinder 100 med tre konger.",
    ]


def test_rake_comes_first_and_the_earliest_run_gets_the_odd_chip(api):
    play = act(api.Play(Rules(runs=2, rake=Rake(percent=2.5)), [100, 130], deck=TWICE), "a c")
    assert (play.stacks, play.settlement.rake, play.settlement.payouts) == ((98, 127), 5, (98, 127))
    assert "Rake, out of the winnings: 5" in str(play.settlement)


def test_only_the_rest_of_the_board_is_run_again(api):
    play = act(api.Play(Rules(runs=3), [100, 100], board=BOARD, seed=1), "c c a c")
    assert play.board == parse_cards(BOARD)
    assert {board[:3] for board in play.boards} == {parse_cards("2c7d9h")}
    assert len({*sum(play.boards + play.holes, ())}) == 4 + 3 + 3 * 2
    on_the_river = act(api.Play(Rules(runs="ask"), [100, 100]), "c c c c c c a c")
    assert (on_the_river.done, len(on_the_river.boards), on_the_river.settlement.runs) == (True, 1, ())


def test_each_run_is_announced_in_the_log():
    log = act(pulje.Play(Rules(runs=2), [100, 100]), "c c c c a c").log
    assert [(event.kind, event.street, event.amount) for event in log if event.seat is None][2:] == [
        *(("runout", "river", 1), ("board", "river", 0), ("runout", "river", 2), ("board", "river", 0))
    ]


@pytest.mark.parametrize(("cards", "seats", "runs"), [(4, 8, 4), (4, 9, 3), (4, 10, 2), (5, 9, 1)])
@pytest.mark.parametrize("setting", [4, "ask"])
def test_the_deck_limits_the_runs(api, cards, seats, runs, setting):
    play = api.Play(Rules(game=pulje.game("omaha", hole_cards=cards), ante=5, runs=setting), [5] * seats)
    assert play.done == (setting == 4 or runs == 1)
    while not play.done:
        play.run(4)
    assert len(play.boards) == runs


def test_asking_for_runs(api):
    play = api.Play(Rules(runs="ask"), [100, 100, 100, 300])
    assert refusal(play.run, 2) == "wrong-phase"
    act(play, "f a c c")
    assert (play.actor, play.legal_actions, play.to_call, play.boards) == (0, ("run",), 0, ((),))
    assert {refusal(play.fold), refusal(play.check), refusal(play.stand_pat)} == {"wrong-phase"}
    assert {refusal(play.run, times) for times in (0, 5, -1, 10**30)} == {"run-count"}
    with pytest.raises(IllegalAction, match="seat 0 may run it 1-4 times"):
        play.call()
    assert len(call_down(play.copy()).boards) == 1
    for seat, times in ((0, 4), (1, 2), (3, 3)):
        assert play.actor == seat
        play.run(times)
    assert (play.done, len(play.boards)) == (True, 2)


@pytest.mark.parametrize(("blinds", "smallest"), [(None, 25), ((5, 10), 10)])
def test_a_bomb_pot_starts_on_the_flop(api, blinds, smallest):
    play = api.Play(Rules(bomb_pot=True, ante=25, blinds=blinds), [100, 100, 20])
    assert (play.street, len(play.board), play.actor, play.paid) == ("flop", 3, 0, (25, 25, 20))
    assert (play.to_call, play.min_raise_to) == (0, smallest)


def fourth_street(api, stacks=(200, 200), fourth="9d", rules=STUD):
    return act(api.Play(rules, stacks, hole=["AsKs9c" + fourth, "QhJh2c5d"]), "c c")


def test_an_open_pair_allows_either_bet(api):
    play = fourth_street(api)
    assert (play.min_raise_to, play.max_raise_to, play.raise_total(2), play.raise_total(3)) == (
        10,
        20,
        10,
        20,
    )
    with pytest.raises(IllegalAction, match="fixes the size; seat 0 may bet 10 or 20, check, or fold"):
        play.raise_to(15)
    for script, bounds in (("10", (20, 30)), ("20", (40, 40)), ("10 30", (50, 50)), ("c c", (20, 20))):
        after = act(play.copy(), script)
        assert (after.min_raise_to, after.max_raise_to) == bounds
    assert act(fourth_street(api, (19, 200)), "a").bets == (15, 0)
    assert fourth_street(api, fourth="8d").max_raise_to == 10
    assert fourth_street(api, rules=STUD.replace(open_pair=False)).max_raise_to == 10


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"runs": 5}, RulesError, "runs must be 1 to 4"),
        ({"runs": "2"}, RulesError, "runs must be a number from 1 to 4, or 'ask'"),
        ({"runs": True}, TypeError, "runs must be an integer"),
        ({"muck": 1}, TypeError, "muck must be True or False"),
        ({"runs": 2, "game": "badugi"}, RulesError, "runs is for games with a flop"),
        ({"bomb_pot": True, "game": "stud", "ante": 1}, RulesError, "bomb_pot is for games with a flop"),
        ({"bomb_pot": True}, RulesError, "a bomb pot needs an ante"),
        ({"bomb_pot": True, "ante": 1, "blinds": (1, 2), "straddles": [4]}, RulesError, "has only antes"),
        ({"open_pair": True}, RulesError, "open_pair is for limit stud, not no-limit holdem"),
    ],
)
def test_settings_that_are_refused(settings, error, message):
    with pytest.raises(error, match=message):
        Rules(**settings)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_mucking_changes_no_result_and_the_runs_add_up(game):
    for seed in range(100):
        rules, stacks = house_table(random.Random(seed), game, BETTING[seed % 3])
        play, open_play = (
            play_on(random.Random(seed), pulje.Play(rules.replace(muck=muck), stacks, seed=seed))
            for muck in (True, False)
        )
        assert (play.stacks, play.settlement.pots) == (open_play.stacks, open_play.settlement.pots)
        assert sum(play.stacks) + play.settlement.rake == sum(stacks) == sum(play.starting_stacks)
        assert play.payoffs == tuple(
            won - paid for won, paid in zip(play.settlement.payouts, play.paid, strict=True)
        )
        assert not any(pot.shares[seat] for pot in play.settlement.pots for seat in mucked(play))


def test_an_illegal_action_has_a_code(api):
    play = api.Play(Rules(betting="pot-limit"), [200, 200])
    codes = [refusal(play.check), refusal(play.raise_to, 11), refusal(play.all_in), refusal(play.stand_pat)]
    assert codes == ["bet-to-call", "too-small", "too-large", "wrong-phase"]
    assert refusal(act(play, "c").call) == "no-bet"
    assert refusal(call_down(play).fold) == "play-over"
    assert refusal(api.Play(STUD, [99, 99]).fold) == "must-bring-in"
    assert refusal(act(api.Play(Rules(), [99, 99]), "a").raise_to, 200) == "raise-closed"
    draw = act(api.Play(Rules(game="badugi"), [99, 99], hole=["As2d3h4c", None]), "c c")
    assert refusal(draw.discard, "Kd") == "not-in-hand"
    assert pickle.loads(pickle.dumps(IllegalAction("no", code="no-bet"))).code == "no-bet"
