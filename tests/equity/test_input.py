import itertools

import numpy as np
import pytest
from support import refusal

import pulje

RIVER = "2c7dJh3s9c"


@pytest.mark.parametrize(
    "hand",
    [
        "ah kh",
        "Ah,Kh",
        "A♥ K♥",
        "hjerter es, hjerter konge",
        "[Ah Kh]",
        ["Ah", "Kh"],
        (50, 46),
        np.array([46, 50]),
    ],
    ids=str,
)
def test_a_hand_in_any_spelling(hand):
    assert pulje.equity([hand, "QQ"], RIVER) == pulje.equity([pulje.Range("AhKh"), "QQ"], RIVER)


@pytest.mark.parametrize(("player", "deals"), [("AK", 16), ("AsAh,QsQh", 2), ("As", 44), (" Random ", 990)])
def test_text_is_a_range_a_part_of_a_hand_or_random(player, deals):
    assert pulje.equity([player, "4c4d"], RIVER).deals == deals


def test_none_is_a_card_that_is_not_known(api):
    play = pulje.Play(pulje.Rules(), [100, 100], hole=["AhKh", None], seed=1)
    spot = {"board": RIVER, "dead": [card for card in range(46) if card % 4 == 2 and card != 38]}
    assert api.equity(play.view(0).holes, **spot) == api.equity(["AhKh", "random"], **spot)
    assert api.equity([["As", None], "4c4d"], RIVER) == api.equity(["As", "4c4d"], RIVER)


def test_a_range_from_the_arrays_of_a_result():
    combos = pulje.combo_equity(["AKs", "QQ"], RIVER)
    assert pulje.Range(zip(combos.cards, combos.weight, strict=True)) == pulje.Range("AKs:0.25")
    with pytest.raises(TypeError, match="item 0: cards must be .* not float64"):
        pulje.Range(np.ones(1326))


@pytest.mark.parametrize("text", ["AKs:33,33, QQ:12,75", "AKs:1,25", "AKs:50,75;QQ"])
def test_a_decimal_comma_is_never_read_as_a_hand(text):
    with pytest.raises(pulje.RangeError, match="write a decimal point"):
        pulje.Range(text)
    assert pulje.Range("AA:1,22,KK:0.5,76") == pulje.Range("AA, 22, KK:0.5, 76")


def test_the_board_and_dead_cards_in_any_spelling():
    expected = pulje.equity(["AK", "QQ"], "2c7dJh", dead="As")
    assert pulje.equity(iter(["AK", "QQ"]), ["2c", "7♦", 38], dead=iter([51])) == expected
    assert pulje.equity(["AK", "QQ"], None, dead=None) == pulje.equity(["AK", "QQ"])


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AhKh", "QQ,XX,22"], {}, "player 1: .*'XX'"),
        (["AhKx", "QQ"], {}, "player 0: .*Kx"),
        (["AhKh", "QQ:-1"], {}, "player 1: .*negative"),
        (["AhKh", "QQ:inf"], {}, "player 1: .*finite"),
        (["AhKh", "QQ:0"], {}, "player 1: the range is empty"),
        (["AhKh", "AhQd"], {}, "duplicate card Ah, in the hand of player 0 and the hand of player 1"),
        (["AhAh", "QQ"], {}, "player 0: duplicate card Ah"),
        (["AhKh", "QQ"], {"board": "Kh2c3d"}, "duplicate card Kh, in the board and the hand of player 0"),
        (["AK", "QQ"], {"board": "2c3d4h", "dead": "2c"}, "duplicate card 2c, in the board and the dead"),
        (["AK", "QQ"], {"board": "2c2c3d"}, "board: duplicate card 2c"),
        (["AA", "KK"], {"board": "AsAhAd"}, r"player 0: no such deal exists.*'AA'.*\(Ad Ah As\)"),
        (["AA", "AA", "AA"], {}, "no such deal exists"),
        (["AA", "AA", "AA"], {"board": RIVER}, "no such deal exists"),
        (["AhKh"], {}, "2 to 10 players, got 1"),
        (["random"] * 11, {}, "2 to 10 players, got more"),
        (["random"] * 8, {"game": "stud"}, "8 players of stud need 56 cards, and 52 are in the deck"),
        (["random"] * 10, {"game": "five-card-draw", "dead": "2c3c4c"}, "need 50 cards, and 49 are left"),
        (["AhKh", "QQ"], {"board": RIVER + "4d"}, "board: a board has 0 to 5 cards, got 6"),
        (["AhKh", "QdQs"], {"board": "2c", "game": "razz"}, "razz has no board"),
        (["AhKhQd", "QQ"], {}, "player 0: a hand has 2 cards at most in holdem, got 3"),
        (["", "QQ"], {}, "player 0: no cards are given; write random"),
        (["AA", "random"], {"game": "stud"}, "player 0: 'AA' is a range, and those are for the games"),
        (["AAxx", "random"], {"game": "razz"}, "player 0: 'AAxx' is a range"),
        (["AhKh", ["QQ", "JJ"]], {}, r"player 1: .*give Range\(...\)"),
        ([[None] * 3, "QQ"], {}, "2 cards at most in holdem, got 3"),
        ([pulje.Range("AA"), "random"], {"game": "stud"}, "player 0: this is a range"),
        (["Ah5h", "QQ"], {"game": "short-deck"}, "player 0: 5h is not in the 36-card deck"),
        (["AK", "22+"], {"game": "short-deck"}, "player 1: the range holds 2c, which is not in the 36-card"),
        (["AK", "QQ"], {"board": "A-K-Q"}, "board: .*suit"),
        (["AK", "QQ"], {"dead": [52]}, "dead: card index 52"),
        (["AK", "QQ"], {"game": "snap"}, "unknown game 'snap'"),
        (["AK", "QQ"], {"method": "guess"}, "choose from auto, exact, sample"),
        (["AK", "QQ"], {"method": "exact", "trials": 10}, "trials means sampling"),
        (["AK", "QQ"], {"trials": 0}, "trials must be 1 to 1,000,000,000,000,000"),
        (["AK", "QQ"], {"trials": 10**15 + 1}, "trials must be"),
        (["AK", "QQ"], {"seed": 1 << 5000}, "4,096 bits at most"),
        (["AK", "QQ"], {"threads": 0}, "threads must be"),
    ],
)
def test_bad_values_name_their_cause(players, options, message):
    with pytest.raises(pulje.PokerError, match=message) as caught:
        pulje.equity(players, **options)
    assert refusal(lambda api: api.equity(players, **options)) == str(caught.value)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        ("AhKh QsQc", {}),
        (None, {}),
        ({"AhKh", "QsQc"}, {}),
        ([None, "QQ"], {}),
        ([1.5, "QQ"], {}),
        ([[50.0, 46], "QQ"], {}),
        (["AK", "QQ"], {"board": 5}),
        (["AK", "QQ"], {"trials": 1e6}),
        (["AK", "QQ"], {"seed": True}),
        (["AK", "QQ"], {"seed": "1"}),
        (["AK", "QQ"], {"progress": "bar"}),
    ],
)
def test_wrong_types(players, options):
    assert refusal(lambda api: api.equity(players, **options), TypeError)


def test_endless_players_and_cards():
    assert "got more" in refusal(lambda api: api.equity(itertools.repeat("random")))
    assert "duplicate" in refusal(lambda api: api.equity([itertools.repeat(0), "QQ"]))


@pytest.mark.parametrize("method", ["auto", "exact", "sample"])
@pytest.mark.parametrize(
    ("players", "dead"),
    [
        (["22+,A2+,K2+"] * 7 + ["AA"] * 3, ""),
        (["TT+,AT+,KT+,QT+,JT"] * 10, "Tc"),  # nineteen cards
        (["A2+"] * 5, ""),
        (["A2+,K2+"] * 9, ""),
        (["88+"] * 8, "8c9cTcJcQcKcAc"),  # cards enough, but one pair a rank
        (["66+"] * 10, "6c7c8c9cTcJcQcKcAc"),
        (["ATs+,KTs+,QTs+,JTs"] * 9, ""),  # two hands a suit
    ],
    ids=range(7),
)
def test_many_ranges_that_allow_no_deal(players, dead, method):
    with pytest.raises(pulje.RangeError, match="no such deal exists"):
        pulje.equity(players, dead=dead, method=method)


def test_weights_that_vanish_are_refused():
    ranges = [pulje.Range({"AA": 1, "KK": 1e-200, "QQ": 1e-200})] * 4
    with pytest.raises(pulje.RangeError, match="weights are too far apart"):
        pulje.equity(ranges, RIVER)
    with pytest.raises(pulje.RangeError, match="too often to sample"):
        pulje.equity(ranges, RIVER, trials=10)


@pytest.mark.parametrize(("players", "game"), [(["random"] * 6, "holdem"), (["random"] * 7, "stud")])
def test_an_exact_job_that_could_never_finish(players, game):
    with pytest.raises(pulje.OptionError, match=r"about \d\.\de\+\d\d deals.*years; sample it instead"):
        pulje.equity(players, game=game, method="exact")


def test_unknown_cards_count_towards_the_size_of_a_hand(api):
    hands = [["Ah", "Kh", "Qd", "Jd", None], ["As", "Ks", "8d", "8c", None]]
    assert api.equity(hands, "2c7dJh3s9s", game="omaha").equity == pytest.approx((0.8246, 0.1754), abs=5e-5)


@pytest.mark.parametrize(
    "call",
    [
        lambda api: api.equity({"AA": 1, "KK": 0.5}),
        lambda api: api.equity([{"Ah": 1, "Kh": 0.5}, "KK"]),
        lambda api: api.winners({"AhKh": "Ida", "QsQc": "Bo"}, RIVER),
        lambda api: api.rank(dict(enumerate([51, 47, 43, 39, 35]))),
    ],
)
def test_a_mapping_is_never_read_by_its_keys(call):
    assert "dict" in refusal(call, TypeError)


@pytest.mark.parametrize(
    ("hands", "same"),
    [
        ("random,AA:0", "KK-66,A6+,K6+,Q6+,J6+,T6+,96+,86+,76"),
        (pulje.Range("random") - "AA", "KK-66,A6+,K6+,Q6+,J6+,T6+,96+,86+,76"),
        (pulje.Range("22+"), "66+"),
        ("KXs,88-,22:0", "K6s+,88-66"),
    ],
)
def test_short_deck_drops_low_cards_that_no_text_names(hands, same):
    ours, expected = (pulje.equity(["AhKh", each], "6c7dJh", game="short-deck") for each in (hands, same))
    assert ours == expected


def test_a_range_with_nothing_in_the_short_deck():
    assert "36-card deck" in refusal(lambda api: api.equity(["AK", pulje.Range("55-")], game="short-deck"))
