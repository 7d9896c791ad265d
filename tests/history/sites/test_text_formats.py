"""Winamax, 888poker, partypoker, WPN, Ignition and CoinPoker."""

import io
import random
import re
from collections import Counter
from datetime import datetime
from decimal import Decimal
from itertools import product
from pathlib import Path

import pytest
import site_hands
from fuzz_sites import findings, text_formats, verdict_on
from text_hands import (
    COINPOKER,
    EVERY,
    HANDS,
    IGNITION,
    OLD_WPN,
    PARTY,
    POKER888,
    STACKS,
    UNPOSTED,
    USUAL,
    WINAMAX,
    WPN,
)

from pulje import history
from pulje._cards.card import NAMES
from pulje.history._compiled import read_phrase
from pulje.history._records import Unreadable
from pulje.history._sites.reader import NeedsDecimals, read_amount, read_cards
from pulje.history._sites.winamax import Winamax
from pulje.history._sources import hands_in, pieces, text_pieces
from pulje.history._times import to_utc


def check(text):
    return list(history.check(io.StringIO(text)))


@pytest.mark.parametrize("name", HANDS)
def test_each_hand_is_paid_as_the_site_paid(name):
    verdict = verdict_on(HANDS[name])
    assert (verdict.status, verdict.stacks) == ("ok", STACKS[name])
    assert name not in USUAL or verdict.rake == Decimal("0.60")


@pytest.mark.parametrize("name", USUAL)
def test_another_winner_card_or_amount_is_found(name):
    text = HANDS[name]
    if name == "ignition":
        winner = text.replace("Dealer  [ME] : Hand result", "Big Blind : Hand result")
    else:  # the two swap their cards
        winner = re.sub("As(,? )Ks|Qd(,? )Qc", lambda m: f"Qd{m[1]}Qc" if m[1] else f"As{m[2]}Ks", text)
        winner = winner.replace("[As]", "[Qd]").replace("[Ks]", "[Qc]")
    call = re.sub(r"([Cc]alls \W{0,2})3", r"\g<1>4", text)
    paid = [re.sub(r"12([.,])65", rf"{whole}\g<1>65", text) for whole in (10, 13)]
    for changed in (winner, text.replace("4h", "Qh"), text.replace("4h", "7d"), call, *paid):
        assert changed != text
        assert verdict_on(changed).status in ("mismatch", "illegal")


@pytest.mark.parametrize(
    ("name", "venue", "currency", "zone"),
    [
        ("winamax", "Winamax", "EUR", "UTC"),
        ("888", "888poker", "USD", None),
        ("partypoker", "partypoker", "USD", "EST"),
        ("partypoker with a summary", "partypoker", "USD", "EST"),
        ("wpn", "WPN", "USD", "UTC"),
        ("old wpn", "WPN", "USD", None),
        ("ignition", "Ignition", "USD", None),
        ("coinpoker", "CoinPoker", "USDT", "CET"),
    ],
)
def test_whose_hand_it_is_and_where_and_when(name, venue, currency, zone):
    (hand,) = history.loads(HANDS[name])
    details = hand._details
    assert (hand["venue"], hand["currency"], details.zone or None) == (venue, currency, zone)
    assert (to_utc(details.time, zone) if zone else details.time) == datetime(2024, 3, 9, 21, 5, 7)
    assert hand["_hero"] == hand["players"][2] == ("Hero" if name == "ignition" else "Eva")
    assert hand.get("_anonymous", False) == (name == "ignition")
    assert history.loads(history.dumps(hand))[0]._details[-2:] == details[-2:]


def test_the_hero_of_pokerstars_is_the_one_who_sees_down_cards():
    hands = [history.loads(text)[0] for text in (site_hands.CASH, site_hands.STUD, site_hands.SIDE_POT)]
    assert [hand.get("_hero") for hand in hands] == ["Eva", "Bo", None]


def test_stored_hands_keep_their_hero():
    hands = list(history.read(Path(__file__).parents[2] / "stored" / "0.3" / "sites" / "heroes.phhs"))
    assert [hand._details[-2:] for hand in hands] == [("Eva", False), ("Hero", True)]
    assert [hand.replay().stacks for hand in hands] == [STACKS["winamax"], STACKS["ignition"]]


def test_a_zone_poker_walk_with_an_empty_summary():
    start = IGNITION[: IGNITION.index("Dealer  [ME] : Raises")]
    end = "Dealer  [ME] : Folds\nSmall Blind : Folds\nBig Blind : Hand result $0.75\n*** SUMMARY ***\n\n"
    verdict = verdict_on(start + end)
    assert (verdict.status, verdict.stacks[1], verdict.rake) == ("ok", Decimal("42.35"), 0)


def test_a_tournament_has_its_number_and_no_currency():
    hands = [hand for hand in history.loads(EVERY) if "_tournament" in hand]
    assert [hand["_tournament"] for hand in hands] == ["4411", "55", "66", "67", "68"]
    assert not any("currency" in hand for hand in hands)


@pytest.mark.parametrize(
    "names",
    [
        {"c": "Kreuz", "d": "Karo", "h": "Herz", "s": "Pik"},
        {"c": "t", "d": "d", "h": "c", "s": "p"},
        {"c": "p", "d": "o", "h": "c", "s": "e"},
    ],
)
def test_888_names_the_cards_in_the_clients_language(names):
    text = re.sub(r"\b([2-9AKQ])([cdhs])\b", lambda card: card[1] + names[card[2]], POKER888)
    assert history.loads(text) == history.loads(POKER888)


def test_ignition_without_streets_takes_the_summarys_board():
    assert history.loads(re.sub(r"\*\*\* (FLOP|TURN|RIVER).*\n", "", IGNITION)) == history.loads(IGNITION)


def test_a_line_that_ignition_wrote_four_times_counts_once():
    assert history.loads(re.sub(r".* : (Bets|Hand).*\n", r"\g<0>" * 4, IGNITION)) == history.loads(IGNITION)


def test_only_partypokers_tournaments_may_list_folds_out_of_turn():
    assert (
        verdict_on(
            UNPOSTED,
            ("Mo folds\nAl folds\nEva is all-In  [3,000]", "Mo folds\nEva is all-In  [3,000]\nAl folds"),
        ).status
        == "illegal"
    )
    text = HANDS["888 walk with a dead blind"]
    assert verdict_on(text, ("Eva folds\nIda folds", "Ida folds\nEva folds")).status == "illegal"


@pytest.mark.parametrize("stale", ["", "Seat 2: Al ( $0 USD )\n"])
def test_a_newcomer_on_partypoker_has_no_seat_line(stale):
    text = PARTY.replace("Seat 2: Bo ( $42.10 USD )\n", stale)
    verdict, (hand,) = verdict_on(text), history.loads(text)
    assert (verdict.status, verdict.stacks) == ("ok", (Decimal("49.75"), None, Decimal("67.50")))
    assert (hand["starting_stacks"][1], hand.get("seats")) == (Decimal("inf"), None)
    assert verdict_on(text, ("Bo bets [$3", "Bo is all-In [$3")).stacks[1] == 0
    for change in (
        ("Eva wins", "Bo wins"),
        ("Bo calls [$2", "Bo calls [$1"),
        ("Bo calls [$2", "Bo calls [$2.10"),
    ):
        assert verdict_on(text, change).status == "mismatch"
    assert "has no seat" in verdict_on(text, ("Seat 3: Eva", "Seat 2: Eva"), (stale, "")).reason


def test_without_stakes_the_opener_tells_what_a_short_big_blind_stood_for():
    start = (
        IGNITION[: IGNITION.index("Dealer  [ME] : Raises")]
        .replace("$42.10", "$0.30")
        .replace("$0.25", "$0.20")
    )
    start = re.sub(r"Big Blind : .*\$0.50", "Big Blind : All-in $0.30", start)
    (hand,) = history.loads(start + "Dealer  [ME] : Calls $0.50\nSmall Blind : Folds\n")
    assert hand["blinds_or_straddles"] == [Decimal("0.20"), Decimal("0.50"), 0]


def test_seats_with_large_numbers_keep_their_order():
    text = PARTY.replace("Seat 1:", "Seat 450:").replace("Seat 2:", "Seat 451:")
    assert verdict_on(text).stacks == STACKS["partypoker"]


def test_a_cash_out_on_coinpoker():
    cash_out = "Bo cashed out the hand for ₮1.20 | Cash Out Fee ₮0.02\n"
    verdict = verdict_on(
        COINPOKER,
        ("*** SUMMARY", cash_out * 2 + "*** SUMMARY"),
        ("Seat 3: Eva showed", "Seat 2: Bo showed [Qd Qc] and cashed out for ₮1.20\nSeat 3: Eva showed"),
    )
    assert (verdict.status, verdict.stacks[1]) == ("ok", Decimal("36.80"))


@pytest.mark.parametrize(
    ("text", "old", "new", "reason"),
    [
        (PARTY, "Ida posts", "Al has joined the table.\nAl posts", "the player has no seat"),
        (WINAMAX, "Bo bets 3€", "Bo wagers 3€", "may move chips"),
        (WINAMAX, "Bo bets 3€", "Bo bets 3€ twice", "may move chips"),
        (WINAMAX, "Bo bets 3€", "Bo bets 3.0.0€", "is not an amount"),
        (WINAMAX, "Holdem", "Courchevel", "does not play 'Courchevel'"),
        (POKER888, "Qd, Qc", "Qx, Qy", "language is not known"),
        (COINPOKER, "run once", "run with two boards", "two boards"),
    ],
)
def test_what_is_not_understood_is_named(text, old, new, reason):
    verdict = verdict_on(text, (old, new))
    assert verdict.status == "unreadable"
    assert reason in verdict.reason


def test_formats_may_share_a_file_in_blocks_of_any_size():
    text = EVERY + site_hands.EVERY + OLD_WPN + PARTY.rstrip() + "\n\0\n" + WPN
    whole = check(text)
    assert [verdict.status for verdict in whole] == ["ok"] * (len(HANDS) + len(site_hands.HANDS) + 3)
    for size in (7, 61, 1000):
        blocks = [text[start : start + size] for start in range(0, len(text), size)]
        hands = [hand for piece in text_pieces(None, blocks) for hand in hands_in(piece)]
        assert [(v.name, v.line, v.stacks) for v in whole] == [
            (v.name, v.line, v.stacks) for v in map(history.History.replay, hands)
        ]


@pytest.mark.parametrize("name", USUAL)
def test_a_hand_that_lost_its_header_is_reported(name):
    headless = HANDS[name][HANDS[name].index("Seat ") :]
    assert [verdict.status for verdict in check(HANDS[name] + headless)] == ["ok", "unreadable"]


@pytest.mark.parametrize("name", HANDS)
def test_a_hand_cut_at_any_byte_is_incomplete_or_right(name):
    data = HANDS[name].encode()
    for end in range(data.index(b"Seat"), len(data)):
        (verdict,) = check(data[:end].decode(errors="ignore"))
        assert verdict.status == "incomplete" or (verdict.status, verdict.stacks) == ("ok", STACKS[name]), end


def test_changed_bytes_end_in_verdicts():
    rng, texts = random.Random(1), [text.encode() for text in HANDS.values()]
    for _ in range(400):
        text, other = rng.sample(texts, 2)
        start, source = rng.randrange(len(text)), rng.randrange(len(other))
        text_formats(text[:start] + other[source:][: rng.randrange(40)] + text[start + rng.randrange(40) :])


@pytest.mark.parametrize(
    ("text", "cents"),
    [("$1,234.50", 123450), ("1\xa0234,5 €", 123450), ("1.500", 150000), ("0,25", 25), ("1'000 CHF", 100000)],
)
def test_amounts_in_any_notation(text, cents):
    assert read_amount(text, 2) == cents


def test_the_compiled_cards_are_those_of_the_table():
    for card in NAMES:
        assert (
            read_cards(f" {card}, 2c") == read_cards(f"{card.lower()}  2C") == bytes([NAMES.index(card), 0])
        )
    for text in ("As]", "As] [Kd", "AsKd", "As " * 8):
        with pytest.raises(Unreadable):
            read_cards(text)


def test_the_compiled_amounts_are_those_of_the_pattern(monkeypatch):
    monkeypatch.setattr("pulje.history._sites.reader.plain_chips", lambda *_: None)
    read_amount.cache_clear()

    def quick(text, places):
        reader = Winamax(places)
        player = reader.hand.sit("Bo", 1, 0)
        assert read_phrase(reader, player, f"collected [{text} USD]")
        return player.collected

    def outcome(read, *arguments):
        try:
            return read(*arguments)
        except (Unreadable, NeedsDecimals) as error:
            return type(error)

    digits = ("0", "7", "05", "10", "050", "123", "1234", "123456789")
    for whole, mark, rest, places in product(digits, ("", ",", ".", " ", ",123."), digits, (0, 2, 3)):
        assert outcome(quick, whole + mark + rest, places) == outcome(
            read_amount, whole + mark + rest, places
        )


@pytest.mark.parametrize(
    ("folder", "counts"),
    [
        ("winamax", {"ok": 1480, "unreadable": 3, "mismatch": 2}),
        ("888", {"ok": 1088, "incomplete": 4, "unreadable": 1}),
        ("partypoker", {"ok": 593, "unreadable": 5, "mismatch": 3}),
        ("wpn", {"ok": 118, "unreadable": 14, "incomplete": 1, "mismatch": 1}),
        ("ignition", {"ok": 1106, "unreadable": 2, "illegal": 1, "incomplete": 1}),
        ("coinpoker", {"ok": 202, "mismatch": 2, "unreadable": 1}),
    ],
)
def test_real_hands_and_their_phh(data, folder, counts):
    texts = pieces(data / "more-sites" / folder)
    hands = [hand for piece in texts for hand in hands_in(piece)]
    verdicts = [hand.replay() if isinstance(hand, history.History) else hand for hand in hands]
    assert Counter(verdict.status for verdict in verdicts) == counts
    sample = [hand for hand in hands if isinstance(hand, history.History)]
    sample = [hand for i, hand in enumerate(sample) if i % 10 == 0 or hand.replay().status != "ok"]
    again = history.loads(history.dumps(sample))
    assert [findings(hand.replay()) for hand in again] == [findings(hand.replay()) for hand in sample]
