"""What `_repr_html_` gives."""

from xml.etree import ElementTree

import pulje
from pulje import history
from pulje._base import markup


def text_of(value):
    """The HTML is also well-formed XML, with nothing but text and layout."""
    root = ElementTree.fromstring(value._repr_html_())
    assert {element.tag for element in root.iter()} <= {
        *("div", "span", "b", "i", "small", "code", "table", "thead", "tbody", "tr", "th", "td")
    }
    return "".join(root.itertext())


def dealt():
    return pulje.Play(pulje.Rules(), [50, 100, 200], hole=["AsAh", "KsKh", "QsQh"], board="2c7d9h3s4c")


def test_ranges():
    hands = pulje.Range("AA,AKs:0.5")
    assert text_of(hands).startswith("AA,AKs:0.5AAAKs50%AQs")
    assert hands._repr_html_().count("linear-gradient") == 2
    assert text_of(pulje.Range("AA$ds", game="omaha")) == "AA$ds864 of 270,725 combos"


def test_equities():
    combos = pulje.combo_equity(["AK", "JsJd"], "Ac7h2d3s9c")
    assert (
        text_of(combos.overall) == "PlayerEquityWinsTies0100.00%100.00%0.00%10.00%0.00%0.00%Exact: 12 deals."
    )
    assert text_of(combos).startswith("AAAKs100AQs")
    sampled = text_of(pulje.equity(["As2s3d4d", "random"], game="omaha-hilo", trials=100, seed=7))
    assert sampled.startswith("PlayerEquityHighLowWinsTiesError")
    assert sampled.endswith("100 trials with seed 7.")


def test_a_view_shows_only_its_own_cards():
    play = dealt()
    assert "A♠A♥" in text_of(play)
    for seat, cards in ((1, 2), (None, 0)):
        text = text_of(play.view(seat))
        assert (sum(map(text.count, "♣♦♥♠")), text.count("?")) == (cards, 6 - cards)
        assert text.endswith("Seat 2 may raise to 20-200, call 10, or fold.")


def test_a_settlement_has_a_column_for_each_pot():
    play = dealt()
    while not play.done:
        play.all_in()
    rows = ElementTree.fromstring(play.settlement._repr_html_()).iter("tr")
    assert [[cell.text for cell in row] for row in rows][:3] == [
        [None, "Main pot", "Side pot 1", "Returned", "Payout"],
        ["Seat 0", "150", "0", "0", "150"],
        ["Seat 1", "0", "100", "0", "100"],
    ]
    assert "2♣7♦9♥3♠4♣" in text_of(play)


def test_names_and_remarks_stay_text():
    names = ["<script>alert(1)</script>", 'a"&b', "\0As\0"]
    fields = dict(history.History.from_play(dealt(), players=names))
    fields["actions"] += ["p3 f # <img src=x>", "p3 f"]
    text = text_of(history.History(fields))
    assert all(part in text for part in (*names[:2], "\\x00As\\x00", "<img src=x>", "A♠A♥", "illegal"))
    assert markup.tag("b", "<", title='"') == '<b title="&quot;">&lt;</b>'
