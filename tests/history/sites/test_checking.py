"""A site's hand is ok only if every cent is where our own showdown puts it."""

import io
import pickle
import re
from decimal import Decimal

import pytest
from fuzz_sites import findings, verdict_on
from site_hands import (
    CAP,
    CASH,
    CASH_OUT,
    HANDS,
    INSURED,
    RUN_THRICE,
    SIDE_POT,
    SPLIT,
    STACKS,
    STARS,
    STUD,
    table,
)

from pulje import HistoryError, history


@pytest.mark.parametrize("name", HANDS)
def test_each_hand_ends_as_the_site_says(name):
    verdict = verdict_on(HANDS[name])
    assert (verdict.status, verdict.stacks, verdict.recorded) == ("ok", STACKS[name], STACKS[name])


@pytest.mark.parametrize("name", HANDS)
def test_a_chip_more_or_less_is_a_mismatch(name):
    text = HANDS[name]
    amounts = list(
        re.finditer(r"(?:collected|calls|Total pot|Rake|Jackpot|pot €|won|bet) ?\(?[$€]?([\d.,]*\d)", text)
    )
    assert len(amounts) > 2
    for found in amounts:
        amount = Decimal(found[1].replace(",", ""))
        chip = Decimal("0.01") if re.search("[$€]", found[0]) else 1
        if ("pot €" in found[0] and "| Main" in text) or ("not awarded" in text and "won" in found[0]):
            continue  # nothing in the text depends on these
        for other in {amount + chip, abs(amount - chip)}:
            changed = f"{text[: found.start(1)]}{other}{text[found.end(1) :]}"
            assert verdict_on(changed).status == "mismatch", (found[0], other)


def test_a_mismatch_names_who_and_how_much():
    verdict = verdict_on(CASH, ("collected $12.65", "collected $12.66"))
    assert verdict.reason == "Eva ends with 67.51, and the rules give 67.50"
    assert (verdict.recorded[2], verdict.stacks[2], verdict.rake) == tuple(
        map(Decimal, ("67.51", "67.5", "0.6"))
    )


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (CASH, [("Eva collected", "Bo collected")]),
        (CASH, [("Qd Qc", "Kd Kc")]),
        (CASH_OUT, [("Qd Qc", "Kd Kc")]),
        (CASH_OUT, [("won ($59)", "won ($59.01)")]),
        (SIDE_POT, [("mucked [Js Jd 9h 4d]", "mucked [Ts Jd 9h 4d]")]),
        (SIDE_POT, [("€9.98", "€9.97"), ("Ida collected €9.97", "Ida collected €9.98")]),
        (SIDE_POT, [("Main pot €19.95. Side pot €19.50", "Main pot €19.93. Side pot €19.52")]),
        (CAP, [("19.63", "x"), ("19.62", "19.63"), ("$x", "$19.62")]),
        (INSURED, [("$57", "$60.01"), ("$79", "$75.99")]),
        (CASH, [("Bo: calls $2", "Bo: checks")]),
    ],
)
def test_another_winner_or_split_is_a_mismatch(text, changes):
    assert verdict_on(text, *changes).status == "mismatch"


def test_the_odd_chip_goes_left_of_the_button():
    odd = [("Mo: posts small blind 25", "Mo: posts small blind 26"), ("242", "243"), ("pot 230", "pot 231")]
    for name, cards, status in (("Ida", "Td 3c", "ok"), ("Bo", "Tc 4c", "mismatch")):
        gets = [
            (f"{name} collected 115", f"{name} collected 116"),
            (f"{cards}] and won (119", f"{cards}] and won (120"),
        ]
        assert verdict_on(SPLIT, *odd, *gets).status == status


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (("Ida: folds\n", ""), "out of turn"),
        (("raises $1 to $1.50", "raises $0.25 to $0.75"), "less than a full"),
        (("[Qd Qc]", "[Qd Kh]"), "Kh is dealt twice"),
        (("shows [As Ks]", "shows [Ad Ks]"), "Ad is not in the hand"),
    ],
)
def test_an_illegal_action(change, rule):
    verdict = verdict_on(CASH, change)
    assert verdict.status == "illegal"
    assert rule in verdict.reason


@pytest.mark.parametrize(
    ("changes", "stack"),
    [
        ([], "41"),
        ([("Uncalled bet ($1) returned to Bo\n", "")], "41"),
        (
            [
                ("Uncalled bet ($1) returned to Bo\n", ""),
                ("$2 ", "$3 "),
                ("d ($2)", "d ($3)"),
                ("big blind $3 ", "big blind $2 "),
            ],
            "41",
        ),
        (
            [
                ("bet ($1)", "bet ($2)"),
                ("collected $2", "collected $1"),
                ("pot $2", "pot $1"),
                ("d ($2)", "d ($1)"),
            ],
            "41",
        ),
    ],
)
def test_the_ways_to_tell_a_walk(changes, stack):
    walk = STARS.format(1, "Hold'em No Limit ($1/$2)") + table(1, "Ida=$40", "Bo=$40").replace(";", "\n")
    walk += "Ida: posts small blind $1\nBo: posts big blind $2 \n*** HOLE CARDS ***\nIda: folds\n"
    walk += "Uncalled bet ($1) returned to Bo\nBo collected $2 from pot\n*** SUMMARY ***\n"
    walk += "Total pot $2 | Rake $0\nSeat 2: Bo (big blind) collected ($2)\n"
    verdict = verdict_on(walk, *changes)
    assert (verdict.status, verdict.stacks) == ("ok", (Decimal(stack), 39))


def test_a_common_card_and_a_short_bring_in():
    names, doors = "ABCDEFGH", ["2c", "3c", "4c", "5c", "6c", "7c", "8c", "9c"]
    lines = [
        STARS.format(1, "Razz Limit (10/20)").strip(),
        *table(0, *(f"{n}=100" for n in names)).split(";"),
    ]
    lines += [*(f"{name}: posts the ante 1" for name in names), "*** 3rd STREET ***"]
    lines += [f"Dealt to {name} [{door}]" for name, door in zip(names, doors, strict=True)]
    lines += ["H: brings in for 2 and is all-in", *(f"{name}: calls 4" for name in names[:-1])]
    for street, suit in zip((4, 5, 6), "dhs", strict=True):
        lines.append(f"*** {street}th STREET ***")
        lines += [f"Dealt to {n} [{door}] [{door[0]}{suit}]" for n, door in zip(names, doors, strict=True)]
        lines += [f"{name}: checks" for name in names[:-1]]
    lines += [
        "*** RIVER *** [Kd]",
        "Dealt to A [2c 2d 2h 2s] [Kd]",
        *(f"{name}: checks" for name in names[:-1]),
        "*** SHOW DOWN ***",
    ]
    lines += ["A: shows [Ac Tc 2c 2d 2h 2s Kd]", *(f"{name}: mucks hand" for name in names[1:])]
    lines += [
        "A collected 38 from pot",
        "*** SUMMARY ***",
        "Total pot 38 | Rake 0",
        "Seat 1: A collected (38)",
    ]
    verdict = verdict_on("\n".join(lines), ("H (100", "H (3"))
    assert (verdict.status, verdict.stacks) == ("ok", (133, *[95] * 6, 0))


@pytest.mark.parametrize("name", HANDS)
def test_as_phh_it_is_the_same_hand(name):
    (hand,) = history.loads(HANDS[name])
    for again in (
        *history.loads(history.dumps(hand)),
        pickle.loads(pickle.dumps(hand)),
        history.History(hand),
    ):
        assert again == hand
        assert findings(again.replay()) == findings(hand.replay())
        assert (again._details[:7], again._hand.result) == (hand._details[:7], hand._hand.result)
        assert (list(again.steps()), again.describe()) == (list(hand.steps()), hand.describe())


def test_the_fields_of_a_hand():
    (hand,) = history.loads(SPLIT)
    expected = {"players": ["Mo", "Ida", "Bo", "Eva"], "seats": [6, 1, 2, 3], "seat_count": 6, "level": 14}
    expected |= {"venue": "PokerStars", "table": "Vega II", "hand": 1002, "_tournament": "77", "year": 2024}
    assert {name: hand[name] for name in expected} == expected
    assert (str(hand["time"]), hand["time_zone_abbreviation"], hand.name) == ("21:05:07", "CET", "1002")
    assert "currency" not in hand
    assert [history.loads(text)[0]["currency"] for text in (SIDE_POT, INSURED)] == ["EUR", "USD"]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"_pulje_chip": 5}, "must be 1, 0.1"),
        ({"_pulje_rake": -1}, "negative"),
        ({"_pulje_outside": [1]}, "has 1 entries"),
        ({"_pulje_pots": []}, "has 0 entries"),
        ({"_pulje_loss_cap": 0}, "more than 0"),
        ({"_pulje_rake_percent": 5}, "not for one that a Play wrote"),
    ],
)
def test_damaged_fields_are_refused(fields, fault):
    with pytest.raises(HistoryError, match=fault):
        history.History({**history.loads(CASH)[0], **fields})


def test_the_story_has_the_rake_and_the_real_stacks():
    story = history.loads(CAP)[0].describe()
    assert "Ida 55.00, Bo 31.50" in story
    assert "0.75" in story


def test_a_play_takes_the_stated_rake():
    assert history.loads(CAP)[0].to_play().stacks == (1963, 1962)
    assert history.loads(SIDE_POT)[0].to_play().settlement.rake == 155
    with pytest.raises(HistoryError, match="the house"):
        history.loads(RUN_THRICE)[0].to_play()
    assert next(history.check(io.StringIO(STUD))).house_rules == ("open-pair",)
