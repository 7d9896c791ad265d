"""GGPoker's ways of paying, under its own header and under the one that converters give it."""

import io
import random
import re
from decimal import Decimal
from pathlib import Path

import pytest
from fuzz_sites import verdict_on
from site_hands import GG, HANDS, INSURED, written

from pulje import HistoryError, history

STAKES = "Hold'em No Limit ($0.1/$0.25)"
SEATS = """Table 'Rush7' 6-max Seat #3 is the button
    Seat 1: Al ($25 in chips); Seat 2: Mo ($25 in chips); Seat 3: Cy ($10 in chips)
    Al: posts small blind $0.1; Mo: posts big blind $0.25; *** HOLE CARDS ***;"""
ALL_IN = "Cy: raises $9.75 to $10 and is all-in; Al: folds; Mo: calls $9.75; Cy: shows [Qs Qd];"
SCOOP = (
    INSURED.replace("Kd Kc", "9d 9c")
    .replace("a1 collected $57", "b2 collected $58.28")
    .replace("collected $79", "collected $77.72")
    .replace("won ($57)", "lost")
    .replace("won ($79)", "won ($136)")
)
STORED = Path(__file__).parents[2] / "stored" / "0.3" / "sites" / "marks.phhs"


def tie(mo, cy, fees="Rake $0.75 | Jackpot $0.37 | Bingo $0 | Tax $0", line="", result=None):
    return written(
        GG.format("RC1", STAKES),
        f"""{SEATS}{ALL_IN} Mo: shows [Qh Qc]; *** FLOP *** [3c 8d Th]; *** TURN *** [3c 8d Th] [4s]
        *** RIVER *** [3c 8d Th 4s] [Kd]; {line}; *** SHOWDOWN ***
        Mo collected ${mo} from pot; Cy collected ${cy} from pot
        *** SUMMARY ***; Total pot $20.1 | {fees}; Board [3c 8d Th 4s Kd]
        Seat 2: Mo (big blind) showed [Qh Qc] and won (${mo}) with Queens
        Seat 3: Cy (button) showed [Qs Qd] and {result or f"won (${cy}) with Queens"}""",
    )


def river(end, summary="Seat 2: Mo (big blind) showed [7s 4d] and won ($1.42)", fees="Rake $0.08"):
    return written(
        GG.format("RC2", STAKES),
        f"""{SEATS} Dealt to Al [Ks Kh]; Cy: folds; Al: calls $0.15; Mo: checks
        *** FLOP *** [3c 8d Th]; Al: checks; Mo: checks; *** TURN *** [3c 8d Th] [4s]; Al: checks; Mo: checks
        *** RIVER *** [3c 8d Th 4s] [Kd]; {end}; *** SHOWDOWN ***; Mo collected $1.42 from pot
        *** SUMMARY ***; Total pot $1.5 | {fees}; Board [3c 8d Th 4s Kd]; {summary}""",
    )


@pytest.fixture(params=["Poker Hand #RC", "PokerStars Hand #0"])
def outcome(request):
    def of(text):
        verdict = verdict_on(text.replace("Poker Hand #RC", request.param))
        return " ".join(map(str, verdict.stacks)) if verdict.status == "ok" else verdict.status

    return of


@pytest.mark.parametrize(
    ("mo", "cy", "expected"),
    [
        ("9.49", "9.49", "24.90 24.49 9.49"),
        ("9.36", "9.62", "24.90 24.36 9.62"),
        ("10.05", "8.93", "24.90 25.05 8.93"),
        ("10.06", "8.92", "mismatch"),
        ("9.36", "9.61", "mismatch"),
        ("9.50", "9.49", "mismatch"),
    ],
)
def test_one_winner_may_bear_the_fees(outcome, mo, cy, expected):
    assert outcome(tie(mo, cy)) == expected


def test_a_loser_is_paid_nothing(outcome):
    assert outcome(tie("18.97", "0.01").replace("Qs Qd", "Js Jd")) == "mismatch"


def test_other_sites_split_evenly():
    text = tie("9.36", "9.62", "Rake $1.12").replace("Poker Hand #RC", "PokerStars Hand #")
    assert verdict_on(text).status == "mismatch"


def test_the_odd_cent_may_go_to_any_run():
    text = HANDS["straddles and three runs"].replace("12.34", "12.33")
    assert verdict_on(re.sub(r"(c3 (?:collected |showed .*won \())\$12.33", r"\1$12.34", text)).status == "ok"


@pytest.mark.parametrize(("tax", "cy", "rake"), [("0.02", "9.49", "1.12"), ("0.02", "9.47", "1.14")])
def test_tax_is_taken_from_the_pot_or_not(tax, cy, rake):
    verdict = verdict_on(tie("9.49", cy, f"Rake $0.75 | Jackpot $0.37 | Bingo $0 | Tax ${tax}"))
    assert (verdict.status, verdict.stacks[2], verdict.rake) == ("ok", Decimal(cy), Decimal(rake))


@pytest.mark.parametrize(
    ("line", "result", "expected"),
    [
        ("Receives Cashout ($0.4)", "won ($0) with Queens, EV Cashout ($9.89)", "24.90 24.49 9.89"),
        ("Receives Cashout ($0.4)", "won ($0) with Queens, EV Cashout ($9.88)", "mismatch"),
        ("Receives Cashout ($4)", "won ($9.49) with Queens, EV Cashout ($9.89)", "mismatch"),
        ("Pays Cashout Risk ($1)", "won ($9.49) with Queens, Cashout Risk ($1)", "24.90 24.49 8.49"),
        ("Pays Cashout Risk ($1)", "won ($9.49) with Queens, Cashout Risk ($2)", "mismatch"),
    ],
)
def test_a_cash_out_beside_a_part_of_the_pot(outcome, line, result, expected):
    assert outcome(tie("9.49", "9.49", line=f"Cy: {line}", result=result)) == expected


@pytest.mark.parametrize(
    "end",
    [
        "Al: Bet & Muck $0.5; Mo: calls $0.5; Al: Bet & Muck folds; Mo: shows [7s 4d]",
        "Al: bets $0.5; Mo: calls $0.5; Mo: shows [7s 4d]; Al: folds",
        "Al: Bet & Muck $0.5; Mo: raises $1 to $1.5; Al: Bet & Muck folds; Uncalled bet ($1) returned to Mo",
    ],
)
@pytest.mark.parametrize("summary", ["Seat 1: Al (small blind) folded on the River", "Seat 1: Al mucked"])
def test_even_the_best_hand_may_be_thrown_away(outcome, end, summary):
    assert outcome(river(end, summary)) == "24.25 25.67 10.00"


def test_a_cash_drop(outcome):
    text = tie("10.49", "10.49").replace("$20.1", "$22.1")
    assert outcome(text.replace("Al: posts", "Cash Drop to Pot : total $2\nAl: posts")) == "24.90 25.49 10.49"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (tie("9.36", "9.62"), ["Mo wins 9.36", "Cy wins 9.62"]),
        (INSURED, ["less 3.00 in rake: a1 wins 57.00", "less 1.00 in rake: b2 wins 79.00"]),
        (SCOOP, ["less 1.72 in rake: b2 wins 58.28", "less 2.28 in rake: b2 wins 77.72"]),
    ],
)
def test_the_story_and_the_steps_have_what_the_site_paid(text, lines):
    (hand,) = history.loads(history.dumps(history.loads(text)))
    assert all(line in hand.describe() for line in lines), hand.describe()
    outside = hand.get("_pulje_outside", [0] * 3)
    last = list(hand.steps())[-1]
    assert tuple(map(sum, zip(last.stacks, outside, strict=True))) == hand.replay().stacks


def test_the_story_of_each_run_has_what_the_site_paid():
    text = HANDS["straddles and three runs"].replace("12.34", "12.04")
    (hand,) = history.loads(re.sub(r"(c3 (?:collected |showed .*won \())\$12.33", r"\1$12.63", text))
    assert re.findall(r"of ([\d.]+): (\w+) wins \1", hand.describe()) == [
        ("12.04", "b2"),
        ("12.63", "c3"),
        ("12.33", "b2"),
    ]


@pytest.mark.parametrize("payments", [[58, 77], [137], []])
def test_payments_that_are_not_the_winnings_are_refused(payments):
    with pytest.raises(HistoryError, match="_pulje_payments"):
        history.History({**history.loads(SCOOP)[0], "_pulje_payments": payments})


def test_the_stored_fields_replay_as_they_did():
    uneven, board, cards, scoop = history.check(STORED)
    assert (scoop.status, list(history.read(STORED))[3].describe().count("b2 wins 58.28")) == ("ok", 1)
    assert (uneven.status, uneven.stacks) == ("ok", tuple(map(Decimal, ("24.9", "24.36", "9.62"))))
    assert (board.status, board.reason) == ("mismatch", "the summary has another board than the streets")
    assert (cards.status, cards.reason) == ("mismatch", "the text gives Cy two different hands")


@pytest.fixture(scope="module")
def real(data):
    files = sorted((data / "more-sites" / "ggpoker-2025").iterdir())
    return [hand for file in files for hand in re.split("(?=Poker Hand #)", file.read_text("utf-8-sig"))[1:]]


def statuses(texts):
    return [verdict.status for verdict in history.check(io.StringIO("".join(texts)))]


def test_every_real_hand_is_ok(real):
    assert statuses(real) == ["ok"] * 6946


def spoiled(text, rng):
    """Copies with a wrong winner or a gross error. The summary goes along, so the showdown must tell."""
    play, _, summary = text.partition("*** SUMMARY ***")
    paid = re.findall(r"^(\S+) collected \$([\d.]+) from pot", play, re.M)
    totals = re.search("Total pot.*", summary)[0]
    pot, *fees = map(Decimal, re.findall(r"\$([\d.]+)", totals))
    winner, chips = rng.choice(paid)

    def paying(*changes):
        lines = [f"{name} collected ${amount} from pot\n" for name, amount in changes]
        rest = play.replace(f"{winner} collected ${chips} from pot\n", "".join(lines), 1)
        return f"{rest}*** SUMMARY ***\n{totals}\n\n"

    assert statuses([paying((winner, chips))]) == ["ok"]
    winners, cent = {name for name, _ in paid}, Decimal("0.01")
    if losers := sorted(set(re.findall(r"^Seat \d: (\S+) \(\$", play, re.M)) - winners):
        yield paying((rng.choice(losers), chips))
        yield paying((winner, Decimal(chips) - cent), (rng.choice(losers), cent))
    gross = sum(fees) + 2 * cent
    yield paying((winner, Decimal(chips) + gross))
    if len(winners) > 1 and Decimal(chips) > gross:
        yield paying((winner, Decimal(chips) - gross), (rng.choice(sorted(winners - {winner})), gross))
    yield text.replace(f"Total pot ${pot}", f"Total pot ${pot + gross}")
    yield re.sub(r"Rake \$[\d.]+", f"Rake ${fees[0] + gross}", text)
    yield re.sub(r"(Seat \d: .*(?:won|collected) \(\$)", r"\g<1>1", text, count=1)


def test_a_wrong_winner_or_a_gross_error_in_a_real_hand_is_a_mismatch(real):
    rng = random.Random(1)
    shared = [text for text in real if text.count(" from pot") > 1 or "Cashout" in text]
    assert len(shared) > 50
    for text in shared + rng.sample(real, 200):
        copies = list(spoiled(text, rng))
        assert statuses(copies) == ["mismatch"] * len(copies), text
