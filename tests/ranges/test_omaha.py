import copy
import pickle
import random
import sys
from itertools import combinations, islice, repeat
from math import comb

import pytest
from support import SLOWDOWN, run_python
from twins.omaha import weight_of

import pulje
from pulje import Range
from pulje._ranges.omaha.text import read_terms


def omaha(hands, cards=4):
    return Range(hands, game=pulje.game("omaha", hole_cards=cards))


COUNTS = {
    "*": 270_725, "xxyy": 36_504, "RRON": 82_368, "AA": 6961, "xxyz": 158_184, "RROO": 2808,
    "AA!AAA": 6768, "wxyz": 28_561, "AARR": 432, "AA,KK": 13_886, "AA$ds": 864, "AxKx": 4894,
    "TT+": 34_445, "ss": 69_667, "$1g": 6912, "$0g": 10 * 256, "$2g": 3 * 8 * 256, "$np": comb(13, 4) * 256,
    "{****}": comb(13, 4) * 256, "{$W$W$W$W}": 5 * 256, "AsKsQdJd": 1, "$nt": 270_725 - 13 * 193, "": 0,
}  # fmt: skip


@pytest.mark.parametrize(("text", "count"), COUNTS.items())
def test_counts(text, count):
    assert len(omaha(text)) == count


@pytest.mark.parametrize("cards", [5, 6])
def test_counts_of_longer_hands(cards):
    assert len(omaha("*", cards)) == comb(52, cards)
    assert len(omaha("AA", cards)) == sum(comb(4, aces) * comb(48, cards - aces) for aces in (2, 3, 4))
    assert len(omaha("$np", cards)) == comb(13, cards) * 4**cards
    assert len(omaha("x" * cards, cards)) == 4 * comb(13, cards)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("AKs", "A:Ks"), ("AA**", "AA"), ("*h*h", "hh"), ("random", "*"), ("aakk", "AAKK"), ("A10", "AT"),
        ("A♠ K♠ QD jd", "AsKsQdJd"), ("AA ;\r\nKK,,", "AA,KK"), ("AA – QQ", "QQ+"), ("TT-KK", "KK,QQ,JJ,TT"),
        ("6543-", "6543,5432"), ("KxQx-QxJx", "KxQx,QxJx"), ("[A-Q]2", "A2,K2,Q2"), ("[KK+]22", "AA22,KK22"),
        ("[A,K]s", "As,Ks"), ("[As,h]K", "AsK,Kh*h,hK"), ("AA,KK:ss", "AA,(KK:ss)"), ("A!K:Q", "AQ!K"),
        ("AA!KK$ds", "(AA!KK):xxyy"), ("AA!$ds", "AA!xxyy"), ("AA$DS", "AA:xxyy"), ("$NT", "[K-9]T"),
        ("$s", "xx"), ("$o", "xy"), ("$ss", "xxyz"), ("$op", "RRON"), ("$tp", "RROO"), ("$B$M", "[A-J][T-7]"),
        ("$Z$L", "[6-2][A,2-8]"), ("$F$R$W", "[K-J][T+][A,5-]"), ("ssxx", "ss:(hh,dd,cc)"),
        ("[A,K]RR", "ARR,KRR"), ("AA@0, KK @ 100%", "KK"), ("*,AA@0", "*!AA"), ("{A*}-{K*}", "{A*},{K*}"),
    ],
)  # fmt: skip
def test_two_ways_to_say_it(text, same):
    assert omaha(text) == omaha(same)
    assert hash(omaha(text)) == hash(omaha(same))
    assert omaha(str(omaha(text))) == omaha(text) != omaha("")


PIECES = ["A", "K", "5", "s", "h", "Ks", "*", "x", "y", "Ax", "R", "O", "Ry", "$B", "$Lx", "[A,h]", "[2-5]"]


def random_text(chance, cards, depth=2):
    if depth and chance.random() < 0.6:
        parts = (random_text(chance, cards, depth - 1) for _ in range(2))
        return f"({chance.choice(',:!').join(parts)})"
    pieces = chance.sample(PIECES, chance.randint(1, min(cards, 4)))
    if chance.random() < 0.2:
        pieces[:2] = ["{", *pieces[:2], "}"]
    return "".join(pieces)


def random_range(chance, cards=4):
    terms = [random_text(chance, cards) + chance.choice(["", "@25", "@70", "@0"]) for _ in range(3)]
    text = ", ".join(terms)
    try:
        return text, omaha(text, cards)
    except pulje.RangeError as error:
        if "duplicate" not in str(error):
            raise
        return random_range(chance, cards)


@pytest.mark.parametrize(("cards", "ranges"), [(4, 60), (5, 10), (6, 3)])
def test_the_reference_matches_the_same_hands(cards, ranges):
    chance, found = random.Random(cards), set()
    for _ in range(ranges):
        text, hands = random_range(chance, cards)
        terms = read_terms(text, cards)
        for hand in (chance.sample(range(52), cards) for _ in range(40)):
            assert hands.weight(hand) == weight_of(terms, hand), (text, hand)
            found.add(hand in hands)
    assert found == {True, False}


def test_set_operations_hand_by_hand_and_their_text_reads_back():
    chance = random.Random(1)
    for _ in range(25):
        (_, a), (_, b) = random_range(chance), random_range(chance)
        dead = chance.sample(range(52), 3)
        results = a | b, a & b, a - b, a.without(dead)
        for hand in (chance.sample(range(52), 4) for _ in range(100)):
            one, other = a.weight(hand), b.weight(hand)
            kept = one * {*dead}.isdisjoint(hand)
            expected = [max(one, other), min(one, other), round(max(one - other, 0), 9), kept]
            assert [result.weight(hand) for result in results] == expected
        assert all(omaha(str(result)) == result for result in results)


def test_text_stays_short():
    assert repr(Range("aa, kk", game="omaha") - "ss") == "Range('(AA,KK)!ss', game='omaha')"
    assert repr(omaha("AA", 5) | "AAK") == "Range('AA', game=game('omaha', hole_cards=5))"
    assert str(omaha("AA@50,AAKK").without("2c")) == "AAKK, AA!AAKK!2c@50"


def test_a_long_series_of_operations_still_reads_back():
    def churned(hands):
        for card in range(40):
            hands = (hands | f"AA{pulje.Card(card)}") - f"K{pulje.Card(card)}"
        return hands

    hands = churned(omaha("KKQJ"))
    assert omaha(str(hands)) == hands
    with pytest.raises(pulje.RangeError, match="make it in fewer steps"):
        churned(omaha("Q", 5))


def test_iteration_is_from_the_highest_down_and_makes_the_range_again():
    hands = omaha("AAK,22Q@50")
    listed = list(hands)
    assert listed[0] == (pulje.parse_cards("AsAhAdKs"), 1)
    assert listed == sorted(listed, reverse=True)
    assert len(set(listed)) == len(hands)
    assert omaha(listed) == omaha(dict(listed)) == omaha({"AAK": 1, "22Q": 0.5}) == hands
    assert next(iter(omaha("222233", 6)))[0] == pulje.parse_cards("3s3h2s2h2d2c")


@pytest.mark.parametrize("repeated", [False, True])
def test_a_list_whose_weight_changes_at_every_hand(repeated):
    hands = [*islice(combinations(range(51, 0, -3), 4), 60)]
    weighted = [(hand, number % 4 / 4) for number, hand in enumerate(hands + hands[1:9] * repeated)]
    assert dict(omaha(weighted)) == {hand: weight for hand, weight in dict(weighted).items() if weight}


@pytest.mark.parametrize("game", ["omaha-hilo", pulje.game("omaha", hole_cards=5), "short-deck"], ids=str)
def test_a_range_knows_its_game_and_keeps_it(game):
    hands = Range("AA, KK@12.5", game=game)
    for kept in (pickle.loads(pickle.dumps(hands)), copy.deepcopy(hands), Range(hands), hands | ""):
        assert (kept, kept.game) == (hands, pulje.game(game))
    assert eval(repr(hands), vars(pulje) | {"game": pulje.game}).game == hands.game
    assert b"._" not in pickle.dumps(hands)


def test_ranges_go_together_by_their_number_of_cards():
    assert Range("AA", game="omaha-hilo") == omaha("AA") != Range("AA")
    assert omaha("") != omaha("", 5)
    assert Range(omaha("AA", 5), game="omaha-hilo").game == pulje.game("omaha-hilo", hole_cards=5)
    assert len(Range("random", game="short-deck")) == comb(36, 2)
    for call in (
        lambda: omaha("AA") | Range("AA"),
        lambda: Range("AA") & omaha("AA"),
        lambda: omaha("AA", 5) - omaha("AA"),
        lambda: "AsKs" in omaha("AA"),
        lambda: omaha(Range("AA")),
        omaha("AA").to_array,
        lambda: pulje.solver.equities("2c3c4c", omaha("AA")),
    ):
        with pytest.raises(pulje.CountError, match="cards|two-card"):
            call()
    with pytest.raises(pulje.OptionError, match="stud has no ranges"):
        Range("AA", game="stud")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("AA,KQ?,22", "in 'KQ?', at character 6: expected a comma, got '?'; write * for any card"),
        ("AAKKds", "write $ds"), ("AKo", "for two suits write AxKy"), ("AAXX", "write * for any card"),
        ("AA:0.5", "as in AA@50"),
        ("AA,AKQJT", "in 'AKQJT', at character 4: this names more cards than the 4"),
        ("AsAs", "duplicate card As"), ("AA KK", "a space could part two terms"),
        ("A s", "a suit after a space"), ("101%", "up to 100%"), ("1.2.3%", "write like 15%"),
        ("AA15%", "as in 15%:AA"), ("$3b10i", "'$3b10i' is a list of"), ("AA,$FI12", "'$fi12' is a list of"),
        ("AA$q", "'$q' is no macro"), ("(AA", "the text ends where ')'"), ("AA)", "expected a comma"),
        ("AA!", "the text ends"), ("!AA", "got '!'"), ("[]", "got ']'"), ("{A,K}", "expected '}'"),
        ("AK-Q9", "do not line up"), ("xx+", "plain ranks"), ("$B$B-", "plain ranks"),
        ("(AA@50)", "a weight ends a whole term"), ("AA@x", "cannot read the weight"), ("AA@-1", "negative"),
        ("AA@33,3", "could be one weight"), ("A(K,Q)", "square brackets"), ("A\x1b[2J", "'\\x1b'"),
        ("(" * 33 + "A" + ")" * 33, "32 deep"), ("[" * 10**5, "32 deep"), ("A" * 3_000_001, "3,000,000"),
        (",".join(f"A@{n}.5" for n in range(2001)), "2,000 different weights"),
        (f"[{','.join(a + b for a in '23456789TJQKA' for b in '23456789TJQKA')}]" * 2, "10,000 choices"),
    ],
    ids=lambda value: ascii(value[:20]),
)  # fmt: skip
def test_bad_text_names_the_term_and_its_place(text, problem):
    with pytest.raises(pulje.RangeError) as caught:
        omaha(text)
    assert problem in str(caught.value)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 250


def test_a_range_of_more_hands_than_holdem_takes_is_made_again_from_its_items():
    hands = omaha("QQ+")
    assert len(hands) > 20_000
    assert omaha(dict(hands)) == hands


@pytest.mark.exhaustive
def test_items_without_end():
    with pytest.raises(pulje.RangeError, match="270,725 items at most"):
        omaha(repeat(""))


def test_at_the_limits():
    assert omaha("(" * 32 + "AA" + ")" * 32) == omaha("AA")
    with pytest.raises(pulje.RangeError, match="1,000,000,000 ways"):
        omaha("wxyzRO", 6)


@pytest.mark.skipif(
    sys.platform != "linux" or SLOWDOWN > 1, reason="it reads the memory of a plain Linux build"
)
def test_twenty_million_hands_stay_under_100_mb():
    program = """import pulje
game = pulje.game("omaha", hole_cards=6)
hands = pulje.Range("*, AA@50, KK:xxyy@25", game=game)
pulje.equity([hands, hands - "QQ", "JJ"], game=game, trials=1000)
print(len(hands), open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
    count, kilobytes = map(int, run_python("-c", program).stdout.split())
    assert count == 20_358_520
    assert kilobytes < 100_000
