"""Ranges as other tools write them."""

import pytest

from pulje import Range, RangeError


@pytest.mark.parametrize(
    ("text", "plain", "combinations", "weight"),
    [
        ("100:KK,AQs,80:AJs,KTs,50:A7s", "KK,AQs,AJs:0.8,KTs:0.8,A7s:0.5", 22, 18.4),
        ("90:random", "random:0.9", 1326, 1193.4),
        ("100: QQ+, 12.5: 99-88, AhKh", "QQ+,99-88:0.125,AhKh:0.125", 31, 19.625),
        ("50:88,AKo", "88:0.5,AKo:0.5", 18, 9),
        ("AA@50,KK", "AA:0.5,KK", 12, 9),
        ("AA @ 1, KK@50%", "AA:0.01,KK:0.5", 12, 3.06),
        ("9s9h+", "9s9h,TsTh,JsJh,QsQh,KsKh,AsAh", 6, 6),
        ("AhJd+", "AhJd,AhQd,AhKd", 3, 3),
        ("AdAc-JdJc,TT", "AdAc,KdKc,QdQc,JdJc,TT", 10, 10),
        ("Th9h-7h6h:0.25", "25%(Th9h,9h8h,8h7h,7h6h)", 4, 1),
        ("KXs", "K2s+", 44, 44),
        ("Axo", "A2o+", 144, 144),
        ("4x", "43,42", 32, 32),
        ("55-", "55-22", 24, 24),
        ("A6s-", "A6s-A2s", 20, 20),
        ("33 -, A3s- 0.5 (32s-)", "33,22,A3s,A2s,32s:0.5", 24, 22),
        ("0.5 (AA), ATs +", "AA:0.5,ATs+", 22, 19),
        ("1.5(AA)", "AA:150%", 6, 9),
        ("40(AA), KK:0.5", "AA:4000%,KK:0.5", 12, 243),
        ("AA:1.0000001,KK", "AA,KK", 12, 12),
        ("99:75", "99:0.75", 6, 4.5),
        ("99:75%", "99:0.75", 6, 4.5),
        ("88:50%, 77:25%, AKs", "88:0.5,77:0.25,AKs", 16, 8.5),
        ("99:75,88:25", "99:0.75,88:0.25", 12, 6),
        ("TT+,99:75,88:25", "TT+,99:0.75,88:0.25", 42, 36),
        ("75:88,AK", "75:0.88,AK", 32, 30.08),
        ("22:22", "22:0.22", 6, 1.32),
    ],
)
def test_a_dialect(text, plain, combinations, weight):
    hands = Range(text)
    assert hands == Range(plain) == Range(str(hands))
    assert (len(hands), sum(dict(hands).values())) == (combinations, pytest.approx(weight))


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("75:88,77", ["'77,75:0.88'", "Equilab", "'88-77:0.75'"]),
        ("99:77", ["'99:0.77'", "'77:0.99'"]),
        ("T9s-", ["T9s-T2s", "T9s-32s"]),
        ("QQ- 88", ["QQ-88", "QQ- and 88"]),
        ("AA:50,KK:1.0000001", ["a percentage or a fraction"]),
        ("AA@0,75", ["could be one weight"]),
        ("50:AA,AK", ["'AK' needs an s or an o"]),
        ("50:AA,15%", ["'15%' is no hand"]),
        ("150:AA", ["up to 100"]),
        ("KK,80:AJs", ["Equilab", "100:"]),
        ("AdAc-JhJc", ["do not line up"]),
        ("QQ + AK", ["cannot read '+'"]),
        ("2Xs", ["cannot read '2Xs'"]),
    ],
)
def test_text_with_two_readings_or_none_is_refused(text, parts):
    with pytest.raises(RangeError) as caught:
        Range(text)
    assert [part for part in parts if part not in str(caught.value)] == []
