"""Rarer ways to write a hand, and lines that must not be passed over."""

import pytest
from fuzz_sites import read_both_ways
from site_hands import CASH, STACKS, STARS

HAND = (
    STARS.format(7, "Hold'em No Limit ($1/$2 USD)")
    + """\
Table 'Vega' 6-max Seat #4 is the button
Seat 1: Ida ($100 in chips)
Seat 2: Bo ($100 in chips)
Seat 3: Cy ($100 in chips)
Seat 4: Di ($100 in chips)
Ida: posts small blind $1
Bo: posts big blind $2
Di: posts big blind $2
*** HOLE CARDS ***
Cy: raises $4 to $6
Di: folds
Ida: folds
Bo: folds
Uncalled bet ($4) returned to Cy
Cy collected $7 from pot
*** SUMMARY ***
Total pot $7 | Rake $0
Seat 3: Cy collected ($7)
"""
)
POST, UNCALLED = "Di: posts big blind $2\n", "Uncalled bet ($4) returned to Cy\n"


def outcome(text):
    (verdict,) = read_both_ways(text)
    return verdict.status, verdict.stacks


def test_the_rake_so_far_on_the_street_lines():
    text = CASH.replace("Kh]\n", "Kh] {Rake: $0}\n").replace("[9s]\n", "[9s] {Rake: $0.30}\n")
    assert outcome(text) == ("ok", STACKS["cash"])


@pytest.mark.parametrize("ante", ["the ante", "an ante of"])
@pytest.mark.parametrize("uncalled", [UNCALLED, ""])
def test_a_big_blind_ante_is_no_bet_to_match(uncalled, ante):
    text = HAND.replace("Ida: posts", f"Bo: posts {ante} $2\nIda: posts").replace("$7", "$9")
    assert outcome(text.replace(UNCALLED, uncalled)) == ("ok", (99, 96, 107, 98))


@pytest.mark.parametrize(
    "text",
    [
        HAND.replace(POST, "").replace("Ida: posts", POST + "Ida: posts"),
        HAND.replace("$2 USD", "$2 - $6 Cap - USD").replace("to $6", "to $6 and has reached the cap"),
        HAND.replace(UNCALLED, UNCALLED + "Zed9 stands up\nZed9 sits down\nCy wins a Step 2 Ticket\n"),
        HAND.replace("raises $4 to", "raises to"),
        HAND.replace("*** HOLE CARDS ***\n", "").replace("Ida: posts", "*** HOLE CARDS ***\nIda: posts"),
        HAND + "If you have questions, call 555 0100\n",
    ],
)
def test_other_ways_to_tell_the_hand(text):
    assert outcome(text) == ("ok", (99, 98, 105, 98))


@pytest.mark.parametrize(
    "line", ["Bo receives $5 from the jackpot", "Total pot $9 | Rake $2", "Seat 5: Zed collected ($5)"]
)
def test_chips_that_move_below_the_seats_are_not_skipped(line):
    (verdict,) = read_both_ways(f"{HAND}{line}\n")
    assert (verdict.status, verdict.line) == ("unreadable", 20)


def test_a_payment_is_not_taken_for_a_notice():
    (verdict,) = read_both_ways(HAND.replace(UNCALLED, "Bo pays $1 for the time bank now\n" + UNCALLED))
    assert (verdict.status, verdict.line) == ("unreadable", 15)


def test_another_sites_hand_between_two_is_reported():
    verdicts = read_both_ways(f"{HAND}\nStage 5\nAl posts small blind [$1]\n\n{HAND}")
    assert [verdict.status for verdict in verdicts] == ["ok", "unreadable", "ok"]


def test_the_game_of_a_header():
    stakes = "Hold'em No Limit ($1/$2 USD)"
    points = "Tournament #5, 10 FPPs Hold'em No Limit - Level I (1/2)"
    assert outcome(HAND.replace(stakes, points))[0] == "ok"
    (verdict,) = read_both_ways(HAND.replace("Hold'em No Limit", "No Limit Hold'em"))
    assert "names no game" in verdict.reason


@pytest.mark.parametrize(("call", "status"), [("1.99", "mismatch"), ("2", "ok"), ("2.01", "mismatch")])
def test_a_later_raise_hides_no_wrong_call(call, status):
    limped = (
        f"Cy: calls ${call}\nDi: raises $4 to $6\nIda: folds\nBo: folds\nCy: raises $4 to $10\nDi: folds\n"
    )
    text = HAND.replace("Cy: raises $4 to $6\nDi: folds\nIda: folds\nBo: folds\n", limped).replace(
        "$7", "$15"
    )
    assert [verdict.status for verdict in read_both_ways(text)] == [status]
