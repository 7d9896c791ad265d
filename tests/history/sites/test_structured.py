"""iPoker's XML, PokerNow's CSV and Open Hand History."""

import csv
import io
import re
import tracemalloc
from collections import Counter
from datetime import datetime
from decimal import Decimal
from itertools import chain, repeat

import pytest
from fuzz_sites import findings, verdict_on
from site_hands import CASH
from structured_hands import (
    BLINDS,
    ENTRIES,
    FILES,
    GAME,
    IPOKER,
    OHH,
    POKERNOW,
    SESSION,
    SHOWDOWN,
    log,
    ohh,
    street,
)

from pulje import history
from pulje.history._sources import hands_in, pieces, text_pieces
from pulje.history._times import to_utc

each_format = pytest.mark.parametrize("text", FILES.values(), ids=FILES)


def statuses(text):
    return [verdict.status for verdict in history.check(io.StringIO(text))]


def stacks(text, *changes):
    verdict = verdict_on(text, *changes)
    assert verdict.status == "ok", verdict
    return " ".join(f"{float(stack):g}" for stack in verdict.stacks)


def between(text, start, end):
    return text[text.index(start) : text.index(end)]


@pytest.mark.parametrize(
    ("text", "result", "kept"),
    [
        (IPOKER, "79.5 53 1007", ("iPoker", "77", "EUR", None, "Ida")),
        (POKERNOW, "79.5 53 1007.5", ("PokerNow", "abc1", None, "UTC", "Ida @ i1")),
        (ohh(), "79.5 53 1007", ("Acme", "77", "EUR", "UTC", "Ida")),
    ],
    ids=FILES,
)
def test_a_hand_and_its_details(text, result, kept):
    assert stacks(text) == result
    found = history.loads(text)[0]._details
    assert (found.venue, found.number, found.currency, found.zone, found.hero) == kept
    assert found.time == datetime(2024, 3, 9, 21, 5, 7)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (IPOKER, [('"€7" win="€0"', '"€7" win="€14,00"'), ('win="€14"', 'win="€0"')]),
        (IPOKER, [("DQ CQ", "HK CK")]),
        (IPOKER, [("DQ CQ", "DQ SA")]),
        (IPOKER, [('win="€14"', 'win="€14,51"')]),
        (IPOKER, [('win="€14"', 'win="€12"')]),
        (IPOKER, [('win="€14"', 'win="€14" rakeamount="€0,49"')]),
        (IPOKER, [('sum="€2"', 'sum="€2,01"')]),
        (IPOKER, [('sum="€4"', 'sum="€4,01"')]),
        (POKERNOW, [('Ida @ i1"" collected', 'Eva @ e3"" collected')]),
        (POKERNOW, [("Q♦, Q♣", "K♥, K♣")]),
        (POKERNOW, [("14.50", "14.49")]),
        (POKERNOW, [("calls 3.00", "calls 2.99")]),
        (POKERNOW, [("bets 4.00", "bets 4.01")]),
        (POKERNOW, [("2♣, 10♠ [", "2♣, 9♠ [")]),
        (OHH, [('"player_id": 0, "win', '"player_id": 2, "win')]),
        (OHH, [('"Qd", "Qc"', '"Kh", "Kc"')]),
        (OHH, [('"win_amount": 14', '"win_amount": 13.99')]),
        (OHH, [('"amount": 14.5', '"amount": 14.51')]),
        (OHH, [('"amount": 2', '"amount": 2.01')]),
    ],
    ids=lambda value: "" if isinstance(value, str) else value[0][1],
)
def test_another_winner_card_or_amount_is_caught(text, changes):
    assert verdict_on(text, *changes).status in ("mismatch", "illegal")


@each_format
def test_a_cut_at_any_byte_never_changes_a_result(text):
    right = verdict_on(text).stacks
    for end in range(len(text)):
        hands = [hand for piece in text_pieces("a", [text[:end]]) for hand in hands_in(piece)]
        found = [hand.replay() if isinstance(hand, history.History) else hand for hand in hands]
        assert len(found) == 1 or (not found and end < 600), text[:end]
        assert all(each.stacks in (right, None) and each.status != "illegal" for each in found), text[:end]


@each_format
def test_a_hand_that_is_cut_spoils_no_other(text):
    for end in range(400, len(text), 97):
        assert statuses(f"{text}{text[:end]}\n{text}")[::2] == ["ok", "ok"], text[:end]
    assert statuses(text + text[len(text) // 2 :])[-1] != "ok" or text == POKERNOW


@each_format
def test_blocks_of_any_size_and_any_line_ends(text):
    whole = list(text_pieces("a", [text * 2]))
    assert len(whole) == 2
    text = text.replace("\n", "\r\n") * 2
    for size in (1, 7, 500):
        assert list(text_pieces("a", [text[n : n + size] for n in range(0, len(text), size)])) == whole


@each_format
def test_a_sites_text_that_is_joined_on_is_read_or_reported(text):
    found = list(history.check(io.StringIO(text + CASH)))
    assert [(each.status, each.line) for each in found][1:] == [("ok", text.count("\n") + 1)]
    assert "follows other text" in [*history.check(io.StringIO(CASH + text))][1].reason
    other = OHH if text == IPOKER else IPOKER
    assert statuses(text + other) == ["ok", "unreadable"]
    assert statuses(f"# {other.splitlines()[0]}\n{history.dumps(history.loads(text))}") == ["ok"]


@pytest.mark.parametrize(
    ("start", "hand"), [(SESSION, GAME), ("", OHH), POKERNOW.split("\n", 1)], ids=range(3)
)
def test_memory_does_not_follow_the_number_of_hands(start, hand):
    hand = re.sub(".*shows a.*\n", "", hand)  # so that a log's owner stays unknown
    peaks = []
    for count in (5, 55, 110):
        tracemalloc.start()
        found = text_pieces("a", chain([f"{start}\n"], repeat(hand * 10, count)))
        assert sum(1 for _ in found) == 10 * count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


@pytest.mark.parametrize(
    "changes",
    [
        [("€1.000", "1 000,00€")],
        [("€1.000", "$1,000.00"), ("€0,50", "$0.50")],
        [("€1.000", "1,000kr")],
        [("Holdem NL", "Holdem SL"), ("Bo", "B&o")],
        [("Holdem NL €0,50/€1", "Holdem No limit €0,50/€1 Ante €0")],
        [('dealer="1"', 'dealer="0"'), ("</players>", '<player seat="2" name="" chips="0"/></players>')],
        [('win="€14"', 'win="€14" rakeamount="€0,50"'), (" </game>\n</session>", "")],
        [("DQ CQ", "X X"), ('type="5"', 'type="6"')],
        [("2024-03-09", "09-Mar-2024")],
        [("2024-03-09", "09.03.2024")],
        [("\n", "")],
    ],
)
def test_ipokers_other_forms(changes):
    assert stacks(IPOKER, *changes) == "79.5 53 1007"
    for change in changes:
        assert history.loads(IPOKER.replace(*change))[0]["month"] == 3


def test_only_old_ipoker_clients_count_an_uncalled_bet_as_won():
    fold = ('no="10" player="Eva" type="3"', 'no="10" player="Eva" type="0"'), ('"€7" win="€0"', '"€3"')
    text, old = IPOKER.replace(between(IPOKER, '<round no="4"', "</game>"), ""), ("23.1.1.1", "19.1")
    assert stacks(text, *fold, ("€14", "€6,20")) == "79.5 57 1003.2"
    assert stacks(text, *fold, ("€14", "€10,20"), old) == "79.5 57 1003.2"
    assert verdict_on(text, *fold, ("€14", "€10,20")).status == "mismatch"


def test_an_ipoker_tournament_has_no_stated_blinds_and_no_rake():
    text = IPOKER.replace(" €0,50/€1<", "<").replace("<mode>", "<tournamentname>Spin</tournamentname><mode>")
    assert verdict_on(text).status == "mismatch"
    (hand,) = history.loads(text := text.replace("€14", "14,50"))
    assert (stacks(text), hand["_tournament"], hand.get("currency")) == ("79.5 53 1007.5", "123456789", None)


def test_ipokers_anonymous_tables_name_players_by_seat():
    text = IPOKER.replace("Bo", "Player 3")
    hands = history.loads(text + text.replace("Eva", "Player 6"))
    assert [hand.get("_anonymous") for hand in hands] == [None, True]


def test_ipoker_runs_it_twice():
    rivers = '<round><cards board="board1">D4</cards><cards board="board2">HQ</cards></round>'
    all_in = ('"€60"', '"€7"'), (between(IPOKER, '<round no="4"', "</game>"), rivers)
    assert (
        stacks(IPOKER, *all_in, ('win="€14"', 'win="€7"'), ('"€7" win="€0"', '"€7" win="€7"'))
        == "79.5 7 1000"
    )


def test_ipoker_stud():
    rounds = """<round><action no="1" player="Ida" type="15" sum="1"/>
        <action no="2" player="Bo" type="15" sum="1"/></round>
        <round/><round><cards player="Ida">SA SK D9</cards><cards player="Bo">X X C2</cards>
        <action no="3" player="Bo" type="16" sum="2"/><action no="4" player="Ida" type="5" sum="5"/>
        <action no="5" player="Bo" type="3" sum="3"/></round>
        <round><cards player="Ida">HA</cards><cards player="Bo">C3</cards>
        <action no="6" player="Ida" type="5" sum="5"/><action no="7" player="Bo" type="0" sum="0"/></round>"""
    changes = (between(IPOKER, '<round no="0"', "</game>"), rounds), ("23.1.1.1", ""), ("€14", "17")
    for stakes in (" 5/10", ""):
        assert stacks(IPOKER, *changes, ("Holdem NL €0,50/€1", f"7 Card Stud L{stakes}")) == "1006 74"


def test_no_xml_entity_is_expanded():
    text = IPOKER.replace("<session", '<!DOCTYPE session [<!ENTITY who "Bo">]><session')
    assert statuses(text) == ["ok"]
    assert "undefined entity" in verdict_on(text, ('name="Bo"', 'name="&who;"')).reason


@pytest.mark.parametrize(
    "text",
    [
        log(ENTRIES, newest_first=False),
        log(ENTRIES, delimiter=";"),
        log(ENTRIES, delimiter="\t", quoting=csv.QUOTE_ALL),
        log(ENTRIES.replace("Bo @", 'B" (o, | @')),
        log(ENTRIES.replace('(dealer: "Ida @ i1")', "(dead button)")),
        log(ENTRIES.replace("(No Limit Texas Hold'em)", "No Limit Texas Hold'em").replace(" (id: abc1)", "")),
        log(ENTRIES.replace("shows a A♠, K♠.", 'shows a K♠.\n"Ida @ i1" shows a A♠.')),
        log(ENTRIES.replace("shows a Q♦, Q♣.", "shows a Q♣.")),
        log(ENTRIES.replace('"Eva @ e3" shows a Q♦, Q♣.\n', "")),
        log(f'{ENTRIES}"Bo @ b2" shows a 2♦.\nUndealt cards: [3♦]\nThe player "Al @ a" joined with 5.'),
        POKERNOW.replace("order\n", 'order\n"Game Config Changes\n* Ante: 1 » 2",2024,1\n'),
        POKERNOW.partition("\n")[2],
        "".join(f"{n or ''},{row}\n" for n, row in enumerate(POKERNOW.splitlines())),
        re.sub("(?m)^(.*),(.*,.*)$", r"\2,\1", POKERNOW),
    ],
    ids=range(14),
)
def test_pokernows_other_forms(text):
    assert stacks(text) == "79.5 53 1007.5"


def test_pokernows_forced_bets_and_side_bets():
    def result(*changes):
        entries = ENTRIES
        for change in changes:
            entries = entries.replace(*change)
        return stacks(log(entries))

    bomb = '"Eva @ e3" posts a bet of 3 (bomb pot bet)\n"Ida @ i1" calls 3 (bomb pot bet)\n'
    heads_up = (' | #3 "Bo @ b2" (80.00)', ""), ("14.50", "14")
    assert result((between(ENTRIES, '"Bo @ b2" posts', "Flop"), bomb), *heads_up) == "53 1007"
    missed = (
        'of 1.00\n"Ida @ i1" posts a missing small blind of 0.50\n"Ida @ i1" posts a missed big blind of 1'
    )
    assert result(("of 1.00", missed), ("14.50", "15")) == "79.5 53 1007.5"
    bounty = '"Bo @ b2" paid 2 for the 7-2 bounty to "Ida @ i1"\n"Ida @ i1" collected 2 from the 7-2 bounty'
    assert result(("-- ending", f"{bounty}\n-- ending")) == "77.5 53 1009.5"
    short = ("(60.00)", "(0.75)"), ("of 1.00", "of 0.75 and go all in "), ("raises to 3.00", "calls 1")
    quiet = [(f'"Eva @ e3" {words}\n', "") for words in ("checks", "calls 3.00", "calls 4.00")]
    quiet += [(f'"Ida @ i1" {words}\n', "") for words in ("checks", "bets 4.00")]
    assert result(*short, *quiet, ("14.50", "2")) == "79.5 0 1001.25"


def test_a_logs_owner_is_known_in_every_hand_and_in_its_own_text():
    unshown = ENTRIES.replace(between(ENTRIES, '"Eva @ e3" calls 4', "-- ending"), "")
    unshown = unshown.replace("-- ending", '"Eva @ e3" folds\n"Ida @ i1" collected 6.50 from pot\n-- ending')
    found = [piece[1].text for piece in text_pieces("a", [log(unshown + ENTRIES + unshown) + log(unshown)])]
    hands = [hand for text in found for hand in history.loads(text)]
    assert [hand.get("_hero") for hand in hands] == [*["Ida @ i1"] * 3, None]
    assert ["d dh p3 AsKs" in hand["actions"] for hand in hands] == [True, True, True, False]


def test_open_hand_historys_other_forms():
    assert statuses(f"[{ohh()},{OHH}]") == statuses(OHH.strip() * 2) == ["ok", "ok"]
    assert stacks(re.sub(r": ([0-9.]+)", r': "\1"', OHH)) == "79.5 53 1007"
    changes = ("14.5", "14.500000000000002"), ("1000", "1e3"), ('"rake": 0.5', '"rake": 0.3, "jackpot": 0.2')
    assert stacks(OHH, *changes, ('["Ts"]', '["Kd", "7h", "2c", "10s"]')) == "79.5 53 1007"
    assert verdict_on(OHH, ("1000", "9000000000.01")).stacks[2] == Decimal("9000000007.01")
    assert stacks(OHH, ('"win_amount": 14', '"win_amount": 14, "cashout_amount": 11')) == "79.5 53 1004"
    pots = [{"amount": 14.5, "player_wins": [{"player_id": 0, "win_amount": 14.5}]}]
    text = ohh(tournament=True, tournament_info={"tournament_number": 5}, flags=["Anonymous"], pots=pots)
    (hand,) = history.loads(text)
    assert (hand["_tournament"], hand["_anonymous"], hand.get("currency")) == ("5", True, None)


@pytest.mark.parametrize("text", [POKERNOW, OHH], ids=range(2))
def test_a_time_with_an_offset(text):
    found = history.loads(re.sub("21:05:07[.0-9]*Z", "16:05:07-05:00", text))[0]._details
    assert to_utc(found.time, found.zone) == datetime(2024, 3, 9, 21, 5, 7)


@pytest.mark.parametrize("date", ["25/03/2024", "03/25/2024", "25-Mar-2024", "2024/03/25"])
def test_ipokers_dates(date):
    assert history.loads(IPOKER.replace("2024-03-09", date))[0]._details.time == datetime(
        2024, 3, 25, 21, 5, 7
    )


def test_open_hand_history_straddles_and_runs_it_twice():
    bets = (0, "Straddle", 2), (1, "Fold"), (2, "Raise", 59), (0, "Call", 58)
    boards = ("Flop", "Kd 7h 2c"), ("Turn", "Ts"), ("River", "4d"), ("Flop", "Qh 8h 2d")
    boards += ("Turn", "5c"), ("River", "3d")
    rounds = [street("Preflop", "", *BLINDS, *bets), *(street(*board) for board in boards), SHOWDOWN]
    pots = [{"amount": 120.5, "player_wins": [{"player_id": n, "win_amount": 60.25} for n in (0, 2)]}]
    assert stacks(ohh(rounds=rounds, pots=pots)) == "79.5 60.25 1000.25"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (GAME, "session's header is missing"),
        (IPOKER.replace("Holdem NL", "5 Card Stud L"), "does not play '5 Card Stud'"),
        (IPOKER.replace('type="5"', 'type="55"'), "no action of type '55'"),
        (IPOKER.replace('no="5"', 'no="x"'), "lacks its number"),
        (IPOKER.replace('sum="€2"', 'sum="DP"'), "disconnect protection"),
        (POKERNOW.replace("Flop:", "Flop (second board):"), "two boards"),
        (POKERNOW.replace("bets 4", "wagers 4"), "wagers 4"),
        (POKERNOW[: POKERNOW.index("-- starting")], "start of the hand is missing"),
        ('{"playerId": "a", "gameId": "b", "hands": []}', "PokerNow's JSON"),
        (ohh(game_type="Stud"), "does not read 'NL Stud'"),
        (ohh(players=5), "another type"),
        (OHH.replace('"Bo"', r'"\ud800"'), "another type"),
        (OHH.replace("dealer_seat", "dealer"), "no field or player 'dealer_seat'"),
        (OHH.replace('"Bet"', '"Wager"'), "no action 'Wager'"),
        (OHH.replace('"Bet"', "Bet"), "JSON is damaged"),
        (OHH.replace("1000", "NaN"), "not an amount"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_the_cause_is_named(text, reason):
    assert reason in verdict_on(text).reason


@pytest.mark.parametrize(
    ("folder", "counts"),
    [
        ("ipoker", {"": 1614, "cut-before-deal": 31, "unknown-game": 2, "fixed-size": 1, "out-of-turn": 1}),
        ("pokernow", {"": 4240, "cut-at-start": 1}),
        ("ohh", {"": 790}),
    ],
)
def test_real_hands(data, folder, counts):
    """Every tenth is also read from its own text alone, and from PHH."""
    found = Counter()
    for number, piece in enumerate(pieces(data / "more-sites" / folder)):
        for hand in hands_in(piece):
            verdict = hand.replay() if isinstance(hand, history.History) else hand
            found[verdict._code] += 1
            if verdict is not hand and number % 10 == 0:
                for text in (piece[1].text, history.dumps(hand)):
                    assert findings(history.loads(text)[0].replay()) == findings(verdict)
    assert found == counts
