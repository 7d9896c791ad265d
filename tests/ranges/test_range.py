import copy
import itertools
import math
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pulje
from pulje import Card, Range, RangeError, reference
from pulje._ranges.text import MAX_RANGE_TEXT

RANKS = "23456789TJQKA"
EVERY = list(itertools.combinations(range(52), 2))


def hand_of(cards):
    low, high = sorted(map(Card, cards))
    kind = "" if high.rank == low.rank else "s" if high.suit == low.suit else "o"
    return RANKS[high.rank] + RANKS[low.rank] + kind


HANDS = sorted({hand_of(cards) for cards in EVERY})


def spelled_out(names, weight=1.0):
    """What iteration should give, worked out without the parser."""
    return {(high, low): weight for low, high in EVERY if hand_of((low, high)) in names.split()}


any_weight = st.sampled_from([1, 1, 0.5, 0.07, 2.5]) | st.floats(0, allow_infinity=False)
terms = st.sampled_from([*HANDS, *(f"{hand}+" for hand in HANDS), "random"]) | st.sampled_from(EVERY)
weighted = st.dictionaries(terms, any_weight, max_size=12).map(Range)
unweighted = st.lists(terms, max_size=8).map(Range)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("22+", "22 33 44 55 66 77 88 99 TT JJ QQ KK AA"),
        ("ATs+", "ATs AJs AQs AKs"),
        ("AJo+", "AJo AQo AKo"),
        ("KJ+", "KJs KJo KQs KQo"),
        ("AK", "AKs AKo"),
        ("QQ-88", "QQ JJ TT 99 88"),
        ("88-QQ", "QQ JJ TT 99 88"),
        ("A5s-A2s", "A5s A4s A3s A2s"),
        ("A2o - A3o", "A3o A2o"),
        ("T9s-65s", "T9s 98s 87s 76s 65s"),
        ("J9-T8", "J9s J9o T8s T8o"),
        ("AKs-AKs", "AKs"),
        ("98s+", "98s T9s JTs QJs KQs AKs"),
        ("97s+", "97s 98s"),
        ("AKs+, AA+", "AKs AA"),
        ("QQ,,AKs,", "QQ AKs"),
        ("\ufeff QQ;\r\n\taks\u00a0KAO\n", "QQ AKs AKo"),
        ("1010–JJ, A10s, 109S", "TT JJ ATs T9s"),
        ("", ""),
    ],
)
def test_hands(text, names):
    assert dict(Range(text)) == spelled_out(names)


@pytest.mark.parametrize(
    ("text", "size"),
    [("AJo+", 36), ("QQ+,KK", 18), ("AKs-87s,A2s+", 72), ("random", 1326), ("RANDOM, 72o:0", 1314)],
)
def test_each_combination_counts_once(text, size):
    assert len(Range(text)) == size


@pytest.mark.parametrize(
    "text", ["AhTh", "thah", "AH10H", "A♥10♥", "A♥️T♡", "Ah Th", "♥A♥10", "🂱🂺", "Th Ah: 1,"]
)
def test_one_combination(text):
    assert list(Range(text)) == [((Card("Ah"), Card("Th")), 1.0)]


@pytest.mark.parametrize(
    ("text", "names", "weight"),
    [
        ("AQs:0.75", "AQs", 0.75),
        ("AQs:.67", "AQs", 0.67),
        ("AQs:75%", "AQs", 0.75),
        ("AQs : 7 %", "AQs", 0.07),
        ("AQs:1e-5", "AQs", 1e-5),
        ("AQs:250%", "AQs", 2.5),
        ("A5s:50", "A5s", 0.5),
        ("A5s:1", "A5s", 1.0),
        ("A5s-A4s:0.5, 66:0,55:0.5", "A5s A4s 55", 0.5),
        ("[25%]AKs[/25%]", "AKs", 0.25),
        ("[50]A5s, A4s[/50]", "A5s A4s", 0.5),
        ("[ 50.0 ] A5s [/50],[50]22[/50%]", "A5s 22", 0.5),
        ("[1]AA[/1]", "AA", 0.01),
        ("40%(ATs+)", "ATs AJs AQs AKs", 0.4),
        ("40% (AA, KK), 0.4(QQ)", "AA KK QQ", 0.4),
    ],
)
def test_weights(text, names, weight):
    assert dict(Range(text)) == spelled_out(names, weight)


def test_a_group_ends_at_its_closing_mark():
    assert Range("AA,[50]KK[/50],QQ,25%(JJ)TT") == Range("AA,KK:0.5,QQ,JJ:0.25,TT")


def test_the_last_weight_counts():
    assert dict(Range("QQ+,KK:0.5")) == spelled_out("QQ AA") | spelled_out("KK", 0.5)
    assert Range("KK:0.5,QQ+") == Range("QQ+,KK:0.5,QQ+") == Range(["KK:0.5", "QQ+"]) == Range("QQ+")
    assert Range(["QQ+", "KK:0"]) == Range("QQ,AA")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("QQ,XX,22", "cannot read 'XX'"),
        ("AKx", "cannot read 'AKx'"),
        ("-QQ", "cannot read '-QQ'"),
        ("QQ++", "cannot read 'QQ++'"),
        ("AhKh++", "cannot read 'AhKh++'"),
        ("22-55-88", "cannot read '22-55-88'"),
        ("random -72o", "cannot read '-72o'"),
        ("AA\x1b[2J", "'[2J' lacks its closing bracket"),
        ("A\x07", r"cannot read 'A\x07'"),
        ("AAs", "a pair takes no s or o, but 'AAs'"),
        ("115%", "cannot read '115%' as the best hands"),
        ("AhAh", "duplicate card Ah in 'AhAh'"),
        ("Ah,Kh", "'Ah' has 1"),
        ("Ah Kh Qs Qd", "'Ah' has 1"),
        ("AhKhQsQd", "'AhKhQsQd' has 4"),
        ("AKs-A2o", "the ends of 'AKs-A2o'"),
        ("AKs-T7s", "the ends of 'AKs-T7s'"),
        ("AA-AK", "the ends of 'AA-AK'"),
        ("AA:-0.5", "'AA:-0.5' is negative"),
        ("[-5]AA[/-5]", "'[-5]' is negative"),
        ("AA:nan", "'AA:nan' is not finite"),
        ("AA:inf%", "'AA:inf%' is not finite"),
        ("AA:1e999", "'AA:1e999' is not finite"),
        ("AA:1e-999", "'AA:1e-999' is too close to 0"),
        ("AA:", "cannot read the weight in 'AA:'"),
        ("AA:1_0", "cannot read the weight in 'AA:1_0'"),
        ("(AA)", "'(' needs a weight before it"),
        ("AA:0.5:0.5", "cannot read the weight in 'AA:0.5:0.5'"),
        ("AA,:0.5", "':0.5' has no hand"),
        ("AKs:0,75", "':0,75' could be one weight, or a weight and another hand"),
        ("AA:50,KK:1", "'AA:50' gives its weight as a percentage, so 'KK:1' could be"),
        ("[50]AA", "'[50]' opens a group that is never closed"),
        ("40%(AA", "'40%(' opens a group that is never closed"),
        ("AA[/50]", "'[/50]' closes a group that was never opened"),
        ("[50]AA[/25]", "'[/25]' does not close '[50]'"),
        ("[50]AA)", "')' does not close '[50]'"),
        ("[50]AA,[25]KK[/25][/50]", "'[25]' opens a group inside '[50]'"),
        ("[50]AA:0.5[/50]", "'AA:0.5' has a weight of its own"),
    ],
)
def test_bad_text_is_named(text, message):
    with pytest.raises(RangeError) as caught:
        Range(text)
    assert message in str(caught.value)


PIECES = [
    *"AKT2sohd+-:%[]()/,. \n0159e♥İ²٣",
    "random",
    "AA",
    "AKs",
    "Ah",
    "10",
    "[50]",
    "[/50]",
    ":0.5",
    "nan",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(), max_size=10))
def test_any_text_is_read_or_refused(texts):
    for text in texts:
        try:
            hands = Range(text)
        except RangeError:
            continue
        assert all(0 < weight < math.inf for _, weight in hands)
        assert Range(str(hands)) == hands


def test_a_solvers_export_fits_many_times():
    generator = random.Random(1)
    weights = {(high, low): generator.random() for low, high in EVERY}
    text = "".join(f"{Card(high)}{Card(low)}: {weight},\n" for (high, low), weight in weights.items())
    assert dict(Range(text * 20)) == weights


def test_limits():
    assert len(Range("random," * (MAX_RANGE_TEXT // 7))) == 1326
    with pytest.raises(RangeError, match="the limit is 1,000,000"):
        Range(" " * (MAX_RANGE_TEXT + 1))
    with pytest.raises(RangeError, match="20,000 items at most"):
        Range(itertools.repeat("AA"))
    with pytest.raises(RangeError, match=r"cannot read 'A{40}'\.\.\."):
        Range("A" * MAX_RANGE_TEXT)


@pytest.mark.parametrize(
    ("hands", "text"),
    [
        ({"AKs": 0.5, (51, 50): 2, "QQ": 0, ("2c", "2d"): np.float32(1)}, "AKs:0.5,AsAh:200%,2c2d"),
        (["AhKh", "QQ+", (0, 1), ["Ts", "9s"], ("As", 0)], "AhKh,QQ+,2c2d,Ts9s,As2c"),
        ([("AA", 1), ("AhKh", 0.5), ((0, 1), 1)], "AA,AhKh:0.5,2c2d"),
        (np.array([[51, 50], [0, 4]], np.uint8), "AsAh,3c2c"),
        (Range("QQ+"), "QQ+"),
        ([], ""),
    ],
)
def test_made_from_mappings_and_iterables(hands, text):
    assert Range(hands) == Range(text)


@pytest.mark.parametrize(
    ("hands", "kind", "message"),
    [
        (None, TypeError, "not None"),
        ([51, 50], TypeError, "item 0"),
        ({"AA": "0.5"}, TypeError, "weight of 'AA' must be a number"),
        ({"AA": None}, TypeError, "weight of 'AA' must be a number"),
        ({"AA": -1}, RangeError, "weight of 'AA' is negative"),
        ({"AA": math.nan}, RangeError, "not finite"),
        ({"AA": 10**400}, RangeError, "not finite"),
        ({"AA:0.5": 0.5}, RangeError, "a weight of its own"),
        (["AA", "XX"], RangeError, "item 1: cannot read 'XX'"),
        ([(0, 0)], pulje.CardError, "duplicate card 2c"),
        ([(0, 52)], pulje.CardError, "52"),
        ([(0, 1, 2)], pulje.CountError, "two cards, got 3"),
    ],
)
def test_bad_items_are_named(hands, kind, message):
    with pytest.raises(kind, match=message):
        Range(hands)


def test_membership_and_weight():
    hands = Range("AKs:0.5")
    assert all(cards in hands for cards in ("AhKh", "K♠ A♠", ["Ad", "Kd"], (48, 44)))
    assert "AhKd" not in hands
    assert (hands.weight("AhKh"), hands.weight("AhKd")) == (0.5, 0)
    for bad in ("AKs", "AK", "Ah", "AhAh", "AhKhQh"):
        with pytest.raises(pulje.PokerError):
            hands.__contains__(bad)
    with pytest.raises(TypeError):
        hands.__contains__(None)


def test_iteration_gives_cards_from_the_top():
    assert repr(list(Range("2c2d:0.5,KhAh"))) == (
        "[((Card('Ah'), Card('Kh')), 1.0), ((Card('2d'), Card('2c')), 0.5)]"
    )


def test_dead_cards():
    assert Range("AA:0.5,AKs").without("As Ah Kd") == Range("AdAc:0.5,AcKc")
    assert not Range("AA").without([51, 50, 49])
    with pytest.raises(pulje.CardError, match="suit"):
        Range("AA").without("A")


def test_weights_in_set_operations():
    one, other = Range("AA,KK:0.5,QQ:0.25"), Range("AA:0.7,KK,JJ")
    assert one | other == one.union(other) == Range("AA,KK,QQ:0.25,JJ")
    assert one & other == one.intersection(other) == Range("AA:0.7,KK:0.5")
    assert one - other == one.difference(other) == Range("AA:0.3,QQ:0.25")
    assert one - "AA:0.7" - "AA:0.3" == one.difference(["AA"]) == Range("KK:0.5,QQ:0.25")
    with pytest.raises(TypeError):
        one | 1


@given(unweighted, unweighted)
def test_unweighted_ranges_are_sets(one, other):
    assert set(one | other) == set(one) | set(other)
    assert set(one & other) == set(one) & set(other)
    assert set(one - other) == set(one) - set(other)


@given(weighted, weighted, weighted)
def test_set_laws_hold_with_weights(a, b, c):
    assert (a | b, a & b) == (b | a, b & a)
    assert a | (a & b) == a == a & (a | b)
    assert a & (b | c) == (a & b) | (a & c)
    assert (a - b) | a == a
    assert a - (a | b) == Range()


@pytest.mark.parametrize(
    "text",
    ["QQ+,AK", "22+,A2s+,ATo+,KTs+,QJs", "TT-77:0.5,A5s-A2s,98s,AhKd:0.25", "random:0.5", "AA:250%", ""],
)
def test_the_text_form_is_compact(text):
    assert str(Range(list(Range(text)))) == text
    assert repr(Range(text)) == f"Range({text!r})"


@given(weighted)
def test_every_form_reads_back_equal(hands):
    twins = [Range(str(hands)), Range(dict(hands)), Range(iter(hands)), pickle.loads(pickle.dumps(hands))]
    for twin in (*twins, copy.copy(hands), copy.deepcopy(hands)):
        assert twin == hands
        assert hash(twin) == hash(hands)


def test_a_range_is_a_value():
    assert reference.Range is Range
    assert Range("AA") != Range("AA:0.5")
    assert Range("AA") != "AA"
    with pytest.raises(AttributeError):
        Range("AA").name = "aces"


def test_pickles_name_the_public_class_and_a_version():
    stored = b"cpulje\nRange\np0\n(tRp1\n(I1\nVQQ+,AKs:0.5\np2\ntp3\nb."
    assert pickle.dumps(Range("QQ+,AKs:0.5"), 0) == stored
    assert pickle.loads(stored) == Range("QQ+,AKs:0.5")
    with pytest.raises(RangeError, match="later release"):
        pickle.loads(stored.replace(b"I1", b"I2"))
