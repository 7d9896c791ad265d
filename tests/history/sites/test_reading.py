"""Telling the format, cutting a file into hands, and text as it really comes."""

import io
import itertools
import random
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from fuzz_sites import SEEDS, findings, read_both_ways
from site_hands import CANCELLED, CASH, CASH_OUT, EVERY, GG_TOURNAMENT, HANDS, SIDE_POT, STACKS

from pulje import HistoryError, history
from pulje.history._sources import hands_in, pieces, text_pieces


def statuses(text):
    return [verdict.status for verdict in read_both_ways(text)]


@pytest.mark.parametrize(
    "saved",
    [
        EVERY.replace("\n", " \r\n").encode("utf-8-sig"),
        EVERY.replace("\n", "\r").encode("cp1252"),
        EVERY.replace("\n", "\r\r\n").encode("utf-16"),
        EVERY.replace("\n\n", "\n").replace("\n\n", "\n").rstrip().encode(),
        EVERY.replace("\n", "\n\t ").encode(),
        b"".join(text.encode("utf-8-sig") for text in HANDS.values()),
        (
            "Transcript for your last 14 hands\n"
            + "".join(f"*********** # 1 **************\n{text}" for text in HANDS.values())
            + "Good luck: 2024\n"
        ).encode(),
    ],
    ids=["windows", "old mac", "notepad", "no blank lines", "indented", "joined", "e-mail"],
)
def test_files_as_people_save_them(saved, tmp_path):
    (tmp_path / "hands").write_bytes(saved)
    assert [verdict.stacks for verdict in history.check(tmp_path / "hands")] == list(STACKS.values())


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_blocks_may_end_anywhere(size):
    text = EVERY.replace("\n", "\r\n")
    blocks = (text[start : start + size] for start in range(0, len(text), size))
    assert list(text_pieces(None, blocks)) == list(text_pieces(None, [EVERY]))


def test_a_file_is_streamed():
    endless = text_pieces(None, itertools.repeat(CASH))
    assert [part.line for _, part in itertools.islice(endless, 3)] == [
        1 + n * CASH.count("\n") for n in range(3)
    ]


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Eva Bo",
            "Bo Bo",
            "Bo: folds",
            "Bo collected",
            "12",
            "Å (x) [As]",
            "Seat 1: Ida",
            "Dealt to",
            "Board",
        ),
        *('Bo said, "', "Poker Hand #1", "*** FLOP ***", "Total pot", "won ($5)", "a\x1b[2J", "Table 'x'"),
    ],
)
def test_any_name(name):
    text = CASH.replace("Eva", name)
    assert statuses(text) == ["ok"]
    assert history.loads(history.dumps(history.loads(text)))[0]["players"] == ["Ida", "Bo", name]


def test_chat_and_noise_between_any_two_lines():
    lines = CASH.strip().split("\n")
    noise = [f'{who} said, "{line}"' for who in ("Bo", "Al [observer]") for line in lines]
    noise += ["Al joins the table at seat #4", "Bo has timed out while disconnected", "Bo is sitting out"]
    noise += ["Bo re-buys and receives 1500 chips for $1", "Eva, Bo split the $5 bounty for eliminating Al"]
    for line in lines[1:]:
        text = CASH.replace(line, "\n".join([*noise, line]), 1)
        assert [verdict.stacks for verdict in read_both_ways(text)] == [STACKS["cash"]], line


@pytest.mark.parametrize(
    "line",
    [
        "Bo: tips the dealer $1",
        "Bo: goes all-in",
        "Al: folds",
        "Bo: bets $2,5",
        "Jackpot pays Bo 5",
        "Bo: bets $1e99",
    ],
)
def test_a_line_that_is_not_understood_is_never_skipped(line):
    first, second = read_both_ways(CASH.replace("Eva: bets", f"{line}\nEva: bets") + SIDE_POT)
    assert (first.status, first.line, first.name, second.status) == ("unreadable", 15, "1000", "ok")
    assert line in first.reason


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("Hold'em No", "Courchevel Pot"), "does not play 'Courchevel'"),
        (("Hold'em No", "Split Hold'em No"), "does not play"),
        (("No Limit", "Pot Limit Pre-Flop, No Limit Post-Flop"), "pot-limit before the flop"),
        (("Rake $0.60", "Rake $0.50 | Tips $0.10"), "who gets 'Tips'"),
        (("| Rake", "Side pot $1. " * 11 + "| Rake"), "not understood"),
        (("Bo: checks", "Bo: checks" + "!" * 2000), "too long"),
        (("Seat 2: Bo ($", "Seat 2: Ida ($"), "this seat or this name"),
        ((" Seat #3 is the button", ""), "where the button is"),
        (("$42.10", "$42000000000000"), "cannot read"),
        (("Bo: checks\n", "Bo: checks\n" * 10_000), "longer than"),
    ],
)
def test_an_unreadable_hand_says_why(change, reason):
    first, second = read_both_ways(CASH.replace(*change) + SIDE_POT)
    assert (first.status, second.status) == ("unreadable", "ok")
    assert reason in first.reason


@pytest.mark.parametrize(
    ("symbol", "currency"),
    [("£", "GBP"), ("₹", "INR"), ("Rs. ", "INR"), ("¥", "CNY"), ("$\xa0", "USD"), ("", None)],
)
def test_currencies(symbol, currency):
    (hand,) = history.loads(CASH.replace("$", symbol).replace(" USD", ""))
    assert (hand.get("currency"), hand.replay().stacks) == (currency, STACKS["cash"])


@pytest.mark.parametrize(
    "start",
    [
        "PokerStars Game",
        "POKERSTARS GAME",
        "PokerStars Zoom Hand",
        "PokerStars Home Game Hand",
        "Acme Poker Hand",
    ],
)
def test_headers(start):
    (hand,) = history.loads(CASH.replace("PokerStars Hand", start).replace(":  Hold", ": {Club (1)}  Hold"))
    assert (hand["venue"], hand.replay().status) == ("Acme Poker" if "Acme" in start else "PokerStars", "ok")


@pytest.mark.parametrize("text", [CASH, GG_TOURNAMENT])
def test_a_hand_cut_anywhere_spoils_no_other(text):
    for end in range(text.index("\n") + 1, text.index("\n", text.index("Total pot")) - 1, 3):
        assert statuses(text[:end]) == ["incomplete"], text[:end]
        assert statuses(text[:end] + SIDE_POT + text[:end] + GG_TOURNAMENT) == ["incomplete", "ok"] * 2, text[
            :end
        ]


def test_a_hand_without_its_header_is_reported():
    headless = CASH.partition("\n")[2]
    assert statuses(headless + CASH + headless + CASH) == ["unreadable", "ok", "unreadable", "ok"]


def test_a_cancelled_hand_is_incomplete_and_makes_no_history():
    assert statuses(CANCELLED + CASH + CASH) == ["incomplete", "ok", "ok"]
    assert [hand.name for hand in history.loads(CANCELLED + CASH)] == ["1000"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "Full Tilt Poker Game #1: Table Ace - $1/$2 - No Limit Hold'em - 1:00:00 ET - 2010/01/01\n",
            "Full Tilt",
        ),
        ("Stage 5, $1/$2\nIda posts big blind $2\n", "text that is from another site, is not in English"),
    ],
)
def test_another_format_is_named(text, name):
    with pytest.raises(HistoryError, match=f"this is {name}.*, which pulje does not read"):
        history.loads(text)


def test_phh_may_quote_a_sites_text():
    (hand,) = history.loads(CASH)
    text = f"# {CASH.splitlines()[0]}\n_source = '''\n{CASH}'''\n{history.dumps(hand)}"
    assert [found.get("_source") for found in history.loads(text)] == [CASH]


def test_a_folder_gives_its_text_files_that_hold_hands(tmp_path):
    texts = {
        "a.TXT": CASH,
        "b.txt": history.dumps(history.loads(SIDE_POT)),
        "c.txt": "",
        "d.txt": "x = 1\nnotes",
    }
    texts |= {"e.txt": "PokerStars Tournament #5, No Limit Hold'em\nBuy-In: $1\n", "f.txt": '{"ohh": {}}'}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "g.txt").write_bytes(b"%PDF-1.4")
    assert [verdict.status for verdict in history.check(tmp_path)] == ["ok", "ok", "unreadable"]
    assert [verdict.reason for verdict in history.check(tmp_path / "e.txt")] == ["there is no hand in it"]
    for name in ("a.TXT", "b.txt", "f.txt"):
        (tmp_path / name).unlink()
    assert "no file with hands" in next(history.check(tmp_path)).reason


def test_threads_read_alike():
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda _: [v.stacks for v in history.check(io.StringIO(EVERY * 5))], range(8))
    assert list(found) == [list(STACKS.values()) * 5] * 8


def test_ctrl_c_ends_a_reading():
    def blocks():
        yield CASH * 3
        signal.raise_signal(signal.SIGINT)
        yield from itertools.repeat(CASH, 1000)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with pytest.raises(KeyboardInterrupt):
            list(text_pieces(None, blocks()))
    finally:
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("target", SEEDS, ids=lambda target: target.__name__)
def test_lines_and_words_that_are_lost_doubled_or_moved(target):
    chance = random.Random(1)
    for _ in range(300):
        gap = chance.choice([b"\n", b" "])
        parts = chance.choice(SEEDS[target]).split(gap)
        for _ in range(chance.randint(1, 2)):
            other, place = (
                chance.choice([parts, chance.choice(SEEDS[target]).split(gap)]),
                chance.randrange(len(parts)),
            )
            parts[place : place + chance.randint(0, 1)] = chance.sample(other, chance.randint(0, 1))
        target(gap.join(parts))


def test_real_hands(data):
    found = Counter()
    for piece in (piece for piece in pieces(data / "sites") if piece[1]):  # a licence is passed over
        (verdict,) = read_both_ways(piece[1].text)
        found[verdict.status] += 1
        for hand in hands_in(piece):
            if isinstance(hand, history.History):
                assert findings(history.loads(history.dumps(hand))[0].replay()) == findings(verdict)
    assert found["ok"] >= 0.98 * found.total() > 0
    assert not found["illegal"]


def test_the_story_tells_a_cash_out():
    assert "Cash-out or insurance, beside the pot: Ida -27.8" in history.loads(CASH_OUT)[0].describe()
