"""The worked cases of the betting rules, on the core and on the reference."""

import pytest
from plays import act, call_down, state

from pulje import IllegalAction, Rake, Rules

DEEP = 10_000


@pytest.fixture
def table(api):
    def sit(stacks, script="", hole=None, board=None, **rules):
        return act(api.Play(Rules(**rules), stacks, seed=1, hole=hole, board=board), script)

    return sit


def bounds(play):
    return play.min_raise_to, play.max_raise_to


def test_a_raise_adds_the_largest_full_raise(table):
    assert table([DEEP] * 6, "30 80").min_raise_to == 130
    play = table([DEEP] * 2, blinds=(10, 25))
    for total in (50, 75, 100):
        assert play.min_raise_to == total
        play.raise_to(total)


def test_all_in_for_less(table):
    play = table([29, DEEP, DEEP], "22")
    assert bounds(play) == (29, 29)
    assert act(play, "a").bets == (29, 10, 22)


def test_a_short_all_in_lifts_the_price_and_does_not_reopen(table):
    play = table([DEEP, DEEP, DEEP, 150, DEEP], "c a", blinds=(50, 100))
    assert (play.to_call, play.min_raise_to) == (150, 250)
    act(play, "c c c")
    assert (play.actor, play.to_call, bounds(play)) == (2, 50, (None, None))
    with pytest.raises(IllegalAction, match="does not reopen the betting; seat 2 may call 50 or fold$"):
        play.all_in()


def test_a_check_is_an_action(table):
    play = table([DEEP, 120, DEEP], "c c c  c a", blinds=(50, 100))
    assert (play.actor, play.min_raise_to) == (2, 120)
    assert bounds(act(play, "c")) == (None, None)


def test_short_all_ins_add_up_for_each_player(table):
    play = table([DEEP, 225, DEEP, 300, DEEP], "c c c c c  100 a c a c", blinds=(50, 100))
    assert (play.actor, play.min_raise_to) == (0, 300)
    assert (act(play, "c").actor, play.min_raise_to) == (2, None)


def test_no_raise_that_nobody_could_match(table):
    assert bounds(table([DEEP, 500], "a")) == (None, None)


def test_a_raise_that_covers_every_opponent_may_be_short(table):
    assert table([760, DEEP], "c c 600").min_raise_to == 750
    assert bounds(table([1350, DEEP], "c c 600", betting="limit", bets=(600, 1200))) == (750, 1200)


@pytest.mark.parametrize(
    ("second", "script", "actor", "expected"),
    [
        (15, "c a", 2, 35),
        (30, "20 a c", 0, 50),
        (5, "c a", 2, 20),
        (29, "20 a c", 0, None),
        (9, "c a c", 0, None),
    ],
)
def test_in_limit_half_a_bet_is_a_full_one(table, second, script, actor, expected):
    play = table([DEEP, 20 + second, DEEP], f"c c c {script}", betting="limit", bets=(20, 40))
    assert (play.actor, bounds(play)) == (actor, (expected, expected))


def test_the_cap_counts_the_big_blind(table):
    limit = {"betting": "limit", "blinds": (5, 10), "bets": (10, 20)}
    assert bounds(table([DEEP] * 3, "20 30 40", **limit)) == (None, None)
    assert bounds(table([DEEP] * 3, "c c c 10 20 30", **limit)) == (40, 40)
    assert bounds(table([DEEP] * 3, "c c c c c c", **limit)) == (20, 20)
    assert table([DEEP] * 3, "20 30 40", cap=5, **limit).min_raise_to == 50
    assert table([DEEP] * 3, "20 30 40 50 60", cap=None, **limit).min_raise_to == 70
    assert table([DEEP] * 2, "20 30 40", **limit).min_raise_to is None
    assert table([DEEP] * 3, "f 20 30 40 50", cap_heads_up=False, **limit).min_raise_to == 60
    assert table([DEEP] * 3, "20 30 40 f", cap_heads_up=False, **limit).min_raise_to is None


def test_the_pot_limit(table):
    play = table([DEEP] * 6, betting="pot-limit")
    assert bounds(play) == (20, 35)
    assert act(play, "35").max_raise_to == 120
    assert table([DEEP] * 2, "c c 50", betting="pot-limit", blinds=(25, 50)).max_raise_to == 250


def test_short_blinds_count_as_full_in_the_pot_limit(table):
    assert table([DEEP, 100, DEEP], betting="pot-limit", blinds=(100, 200)).max_raise_to == 700


def test_heads_up_the_button_is_the_small_blind(table):
    play = table([DEEP] * 2)
    assert (play.bets, play.actor) == ((10, 5), 1)
    assert (act(play, "c c").street, play.actor) == ("flop", 0)
    assert table([DEEP] * 2, blinds=(10, 10)).actor == 1


def test_a_short_big_blind_does_not_lower_the_price(table):
    play = table([DEEP, 4, DEEP])
    assert (play.to_call, play.min_raise_to) == (10, 20)


def test_antes_are_dead_and_blinds_are_live(table):
    play = table([100] * 3, ante=2)
    assert (play.pot, play.to_call, act(play, "c").to_call) == (21, 10, 5)


def test_a_short_big_blind_pays_the_blind_before_the_ante(table):
    play = table([100, 14, 100], big_blind_ante=10)
    assert (play.bets, play.stacks, play.pot) == ((5, 10, 0), (95, 0, 100), 19)


RIGGED = {"hole": ["2c7d", "3c8d", "AsAh"], "board": "KdQh9s5c4h"}


def test_any_all_in_player_can_win_the_whole_big_blind_ante(table):
    assert call_down(table([100, 100, 1], big_blind_ante=10, **RIGGED)).stacks[2] == 13


@pytest.mark.parametrize(("trim", "won"), [(True, 3), (False, 9)])
def test_a_player_short_of_the_ante(table, trim, won):
    assert call_down(table([100, 100, 1], ante=4, trim_antes=trim, **RIGGED)).stacks[2] == won


def test_a_straddle_is_live_and_sets_the_raise_size(table):
    play = table([DEEP] * 4, blinds=(1, 2), straddles=[4])
    assert (play.actor, play.min_raise_to) == (3, 8)
    assert (act(play, "c c c").actor, play.legal_actions) == (2, ("fold", "check", "raise_to"))
    assert act(play, "c").min_raise_to == 2


def test_forced_bets_seat_by_seat(table):
    play = table([100] * 4, seat_blinds=[0, 0, 0, 4], ante=4, game="short-deck")
    assert (play.actor, play.to_call, play.pot, play.min_raise_to) == (0, 4, 20, 8)
    play = table([100] * 4, blinds=(2, 4), seat_posts=[0, 0, 0, 4], seat_antes=[0, 0, 0, 2])
    assert (play.actor, act(play, "c").to_call, play.pot) == (2, 0, 16)


TIE = {"blinds": (1, 2), "hole": ["2c3d", "2d3h", "2h3s"], "board": "AsKsQsJsTs"}


def test_the_odd_chip_goes_to_the_highest_bet(table):
    assert call_down(table([50] * 3, "6 f", **TIE)).settlement.payouts == (0, 6, 7)
    assert call_down(table([50] * 3, "c f", **TIE)).settlement.payouts == (0, 3, 2)
    assert call_down(table([50] * 3, "6 f", odd_chip="left-of-button", **TIE)).settlement.payouts == (0, 7, 6)
    assert call_down(table([50] * 3, "6 f", big_blind_ante=2, **TIE)).settlement.payouts == (0, 7, 8)


def test_no_flop_no_drop(table):
    rake = Rake(percent=10, no_flop_no_drop=True)
    assert table([100] * 3, "30 f f", rake=rake).settlement.rake == 0
    assert table([100] * 3, "30 f f", rake=Rake(percent=10)).settlement.rake == 2
    assert table([100] * 3, "a c f", rake=rake).settlement.rake == 21


def test_the_order_of_the_showdown(table):
    to_river = "c c c " * 3
    assert table([100] * 3, to_river + "c 10 20 c c").showdown_order == (2, 0, 1)
    assert table([100] * 3, "c c c  c c c  c 10 c c  c c c").showdown_order == (0, 1, 2)
    assert table([100] * 3, "c c a c c").showdown_order == (1, 2, 0)
    assert table([100] * 3, "f f").showdown_order == ()


def test_the_board_runs_out_when_all_are_all_in(table):
    play = table([4, 3, 2], "c")
    assert (play.done, play.actor, play.street, len(play.board), sum(play.stacks)) == (
        True,
        None,
        "river",
        5,
        9,
    )


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (("raise_to", 39), "raise to 39: that is less than a full bet or raise"),
        (("raise_to", -(10**30)), f"raise to {-(10**30)}: that is less than a full bet or raise"),
        (("raise_to", 1001), "raise to 1001: that is more than the stack"),
        (("raise_to", 2**64 + 40), f"raise to {2**64 + 40}: that is more than the stack"),
        (("check",), "check: there is a bet to call"),
        (("stand_pat",), "stand pat: this is a betting round"),
    ],
)
def test_an_illegal_action_says_what_is_legal(table, action, reason):
    play = table([1000] * 3, blinds=(10, 20))
    before = state(play)
    with pytest.raises(IllegalAction) as caught:
        getattr(play, action[0])(*action[1:])
    assert str(caught.value) == f"cannot {reason}; seat 2 may raise to 40-1000, call 20, or fold"
    assert state(play) == before


def test_nothing_is_legal_after_the_end(table):
    play = table([100] * 3, "f f")
    for action in (play.check, play.call, play.fold, play.all_in, play.check_or_call, play.stand_pat):
        with pytest.raises(IllegalAction, match="the play is over$"):
            action()
    with pytest.raises(IllegalAction, match="the play is over$"):
        play.raise_to(20)
    assert (play.stacks, play.to_call, bounds(play), play.legal_actions) == (
        (95, 105, 100),
        0,
        (None, None),
        (),
    )


@pytest.mark.parametrize("total", [40.0, "40", None, True])
def test_no_float_touches_a_chip(table, total):
    with pytest.raises(TypeError, match="total must be an integer"):
        table([100] * 3).raise_to(total)


def test_the_largest_stacks_do_not_overflow(table):
    most = 10**16
    play = table([most] * 10, "a" + " c" * 9, rake=Rake(percent="99.999999"))
    assert play.settlement.rake == 10 * most - 10**9
    assert sum(play.stacks) == 10**9
