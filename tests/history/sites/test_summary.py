"""A summary must agree with its hand, and may be short or cut off."""

import pytest
from fuzz_sites import read_both_ways, verdict_on
from site_hands import CAP, CASH, CASH_OUT, HANDS, RUN_THRICE, SIDE_POT, STACKS, STUD

from pulje import HistoryError, history

WINNER = "showed [As Ks] and won ($12.65) with a pair of Kings"


@pytest.mark.parametrize(
    ("text", "change", "reason"),
    [
        (CASH, (WINNER, "folded on the River"), "says that Eva folded"),
        (
            CASH,
            ("showed [Qd Qc] and lost with a pair of Queens", "folded before Flop"),
            "says that Bo folded",
        ),
        (CASH, ("showed [As Ks]", "showed [Ad Ks]"), "gives Eva two different hands"),
        (CASH, ("showed [Qd Qc]", "showed [Qd Qh]"), "gives Bo two different hands"),
        (STUD, ("showed [As Ah", "showed [As Ad"), "gives Bo two different hands"),
        (SIDE_POT, ("HOLE CARDS ***", "HOLE CARDS ***\nDealt to Eva [Js Jd 9h 4c]"), "gives Eva two"),
        (CASH, ("showed [As Ks]", "showed [As As]"), "gives Eva two different hands"),
        (CASH, ("showed [Qd Qc]", "showed [Qc Qc]"), "gives Bo two different hands"),
        (STUD, ("showed [As Ah", "showed [As As"), "gives Bo two different hands"),
        (CASH, ("TURN *** [2c 7d Kh]", "TURN *** [2c 7d Kd]"), "a street repeats another board"),
        (CASH, ("[2c 7d Kh 9s] [4h]", "[2c 7d Kh] [9d] [4h]"), "a street repeats another board"),
        (CASH, ("[2c 7d Kh 9s] [4h]", "[2c 7d Kh] [4h]"), "a street repeats another board"),
        (CAP, ("[Qh 3d 3c 5s] [8h]", "[2c 7d Kh 9s] [8h]"), "a street repeats another board"),
        (CASH, ("Board [2c", "Board [3c"), "another board"),
        (CASH, ("Board [2c 7d", "Board [2d 7c"), "another board"),
        (CASH, ("Board [2c 7d Kh 9s 4h", "Board [2c 7d Kh 9s"), "another board"),
        (HANDS["posts"], ("Board [2c 7d Kh", "Board [2c 7d Kh 9s"), "another board"),
        (CAP, ("FIRST Board [2c", "FIRST Board [2d"), "another board"),
        (RUN_THRICE, ("SECOND Board [Qh", "SECOND Board [Qs"), "another board"),
        (CASH, ("Seat 3: Eva (button)", "Seat 3: Bo (button)"), "another player in the seat of Eva"),
    ],
)
def test_a_summary_that_contradicts_its_hand(text, change, reason):
    verdict = verdict_on(text, change)
    assert (verdict.status, verdict.field) == ("mismatch", "_pulje_contradiction")
    assert reason in verdict.reason
    assert (
        history.loads(history.dumps(history.loads(text.replace(*change))))[0].replay().reason
        == verdict.reason
    )


@pytest.mark.parametrize("change", [("showed [As Ks]", "showed [Ks As]"), ("showed [Qd Qc]", "showed [Qc]")])
def test_cards_in_another_order_or_in_part_are_the_same(change):
    assert verdict_on(CASH, change).status == "ok"


@pytest.mark.parametrize("shows", ["Ida: shows [As Ks] (Kings)\n", ""])
def test_a_player_who_cashed_out_did_not_fold(shows):
    text = CASH_OUT.replace("*** HOLE CARDS ***", "*** HOLE CARDS ***\nDealt to Ida [As Ks]")
    text = text.replace("Ida: shows [As Ks] (Kings)\n", shows)
    line = "showed [As Ks] and won ($59) with Kings (pot not awarded as player cashed out)"
    assert verdict_on(text, (line, "folded on the River")).status == "mismatch"


def test_a_tournament_states_no_rake():
    verdict = verdict_on(
        HANDS["a level that lags"],
        ("5,000 from", "4,980 from"),
        ("(5,000)", "(4,980)"),
        ("pot 5,000", "pot 5,000 | Rake 20"),
    )
    assert (verdict.status, verdict.reason) == ("mismatch", "a tournament's pot pays no rake")


def test_a_run_may_be_named_on_a_line_of_its_own():
    assert verdict_on(CAP, (" Board [", "\nBoard [")).status == "ok"


@pytest.mark.parametrize("mark", ["", "p4 cards", "p1", "cards p1", True])
def test_a_damaged_contradiction_is_refused(mark):
    with pytest.raises(HistoryError, match="_pulje_contradiction must be"):
        history.History({**history.loads(CASH)[0], "_pulje_contradiction": mark})


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_summary_without_seats(end):
    text = CASH[: CASH.index("\nBoard")] + end
    assert (verdict_on(text).status, verdict_on(text).stacks) == ("ok", STACKS["cash"])
    assert verdict_on(text, ("Eva collected", "Bo collected")).status == "mismatch"
    assert verdict_on(text, ("$12.65", "$12")).status == ("mismatch" if end else "incomplete")


@pytest.mark.parametrize("name", HANDS)
def test_a_hand_cut_in_its_summary_is_incomplete_or_right(name):
    text = HANDS[name]
    for end in range(text.index("*** SUMMARY"), len(text)):
        (verdict,) = read_both_ways(text[:end])
        assert (verdict.status, verdict.stacks) in {("incomplete", None), ("ok", STACKS[name])}, text[:end]


TWO_POTS = SIDE_POT[: SIDE_POT.index("won (€29.48)")] + "won (€19.50) with Kings, and won (€9.98) with Kings"


@pytest.mark.parametrize("text", [CAP.rstrip(), RUN_THRICE.rstrip(), TWO_POTS])
@pytest.mark.parametrize("then", ["", "\n", "\n\n" + CASH])
def test_a_last_line_may_lose_some_of_several_payments(text, then):
    for end in range(text.rindex("\n"), len(text)):
        assert {verdict.status for verdict in read_both_ways(text[:end] + then)} == {"ok"}, text[:end]
