"""`rank`, `compare`, `winners`, `best_five` and `parse_cards`."""

import array
import copy
import inspect
import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import refusal, run_python

import pulje
from pulje import Card, CardError, Category, CountError, Rank, reference

ROYAL = [51, 47, 43, 39, 35]


def hands(fewest=5, most=7):
    return st.lists(st.integers(0, 51), min_size=fewest, max_size=most, unique=True)


@pytest.mark.parametrize(
    ("board", "holes", "expected"),
    [
        pytest.param("5c6d7h8s9c", ["AdKh", "2d2h"], (0, 1), id="a sixth card breaks no tie"),
        pytest.param("QdJd9dKc6d", ["5dAh", "Qc7d"], (1,), id="flushes go card by card"),
        pytest.param("4d8s4h7d8c", ["7c5s", "Kd6s"], (0,), id="three pairs"),
        pytest.param("6cQcAd6sAc", ["TdJs", "3s3d"], (0, 1), id="the third pair is no kicker"),
        pytest.param("KcKd7h7s2c", ["Kh7d", "2d2h"], (0,), id="two trips"),
        pytest.param("2c3d4h9sKc", ["As5d", "5h6c", "KdKh"], (1,), id="six high beats the wheel"),
        pytest.param("2c3d4h9sKc", ["As5d", "KdKh"], (0,), id="the wheel beats trips"),
        pytest.param("10s Jd Qc 6d 5c", ["9hKs", "9sAh"], (0,), id="10 is a ten"),
        pytest.param(None, ["2c3c4c5c7d", "2d3d4d5d7h", "2h3h4h5h8s"], (2,), id="no board"),
    ],
)
def test_winners(api, board, holes, expected):
    assert api.winners(holes, board=board) == expected
    assert api.winners(iter(holes), board) == expected


@pytest.mark.parametrize(
    ("cards", "category", "best"),
    [
        ("As Ks Qs Js Ts 2d 2c", Category.ROYAL_FLUSH, "As Ks Qs Js Ts"),
        ("Ah 2h 3h 4h 5h 6c", Category.STRAIGHT_FLUSH, "5h 4h 3h 2h Ah"),
        ("9cThJhQhKh2h3h", Category.FLUSH, "Kh Qh Jh Th 3h"),
        ("Qs Ks As 2s 3s", Category.FLUSH, "As Ks Qs 3s 2s"),
        ("3c 2d Ah Ks Qs", Category.HIGH_CARD, "Ah Ks Qs 3c 2d"),
        ("7h Kc 7s Kd 2c Kh 7d", Category.FULL_HOUSE, "Kc Kd Kh 7h 7s"),
        ("4d 8s 4h 7d 8c 7c 5s", Category.TWO_PAIR, "8s 8c 7d 7c 5s"),
    ],
)
def test_category_and_best_five(api, cards, category, best):
    assert api.rank(cards).category is category
    assert api.best_five(cards) == pulje.parse_cards(best)


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        set,
        iter,
        bytes,
        np.array,
        lambda cards: np.array(cards, ">i4"),
        lambda cards: np.array(cards, np.uint8)[::-1],
        lambda cards: list(np.array(cards, np.int16)),
        lambda cards: array.array("i", cards),
        lambda cards: [Card(card) for card in cards],
        lambda _: ["As", 47, Card("Qs"), "js", "10S"],
        lambda _: np.array(["As", "Ks", "Qs", "Js", "Ts"]),
        lambda _: "AsKsQsJsTs",
        lambda _: " as ks,QS, jS 10s ",
    ],
)
def test_every_form_of_cards(api, form):
    rank = api.rank(form(ROYAL))
    assert (type(rank), rank) == (Rank, 7462)
    assert sorted(api.parse_cards(form(ROYAL))) == sorted(ROYAL)
    assert api.compare(form(ROYAL), "2c2d2h2s3c") == 1


@pytest.mark.parametrize(
    ("cards", "kind", "named"),
    [
        ("AcKdKs8s3s As8s", CardError, "duplicate card 8s"),
        ([0, 1, 2, 3, 3], CardError, "duplicate card 2s"),
        *[([0, 1, 2, 4, bad], CardError, str(bad)) for bad in (52, -1, 259, 10**6, 2**32 + 3, 2**64 + 3)],
        ([0, 1, 2, 4, 10**5000], CardError, "bits"),
        (np.array([0, 1, 2, 4, 259]), CardError, "259"),
        (np.array([0, 1, 2, 4, -1], np.int8), CardError, "-1"),
        ([0, 1, 2, 4, np.uint64(2**64 - 1)], CardError, str(2**64 - 1)),
        ("", CountError, "got 0"),
        (range(4), CountError, "got 4"),
        (list(range(8)), CountError, "got 8"),
        (list(range(52)), CountError, "got 52"),
        ("As Ks Qs Js Xs", CardError, "Xs"),
        ("As Ks Qs Js 1s", CardError, "1s"),
        ("As Ks Qs Js Ts\0", CardError, r"\x00"),
        (["As", "Ks", "Qs", "Js", "Ts9s"], CardError, "Ts9s"),
        *[([0, 2, 3, 4, bad], TypeError, "") for bad in (5.0, True, np.True_, None, np.float32(5), [5])],
        (np.arange(5.0), TypeError, "float"),
        (np.arange(10).reshape(5, 2), TypeError, ""),
        (np.ma.array(range(5), mask=[0, 0, 1, 0, 0]), TypeError, ""),
        (None, TypeError, "None"),
        (7462, TypeError, "int"),
    ],
    ids=lambda value: "" if not isinstance(value, str) else None,
)
def test_bad_cards_are_named(cards, kind, named):
    assert named in refusal(lambda api: api.rank(cards), kind)
    assert named in refusal(lambda api: api.best_five(cards), kind)
    assert named in refusal(lambda api: api.winners([cards]), kind)
    assert refusal(lambda api: api.compare(ROYAL, cards), kind).startswith("second hand: ")


@pytest.mark.parametrize("endless", [itertools.count, lambda: itertools.cycle(range(52))])
def test_an_endless_iterator_ends(endless):
    assert refusal(lambda api: api.rank(endless()), CardError)
    assert refusal(lambda api: api.parse_cards(endless()), CardError)
    assert refusal(lambda api: api.winners([card] for card in endless()))
    assert refusal(lambda api: api.winners(([card] for card in endless()), range(48, 52)), CardError)


def test_compare_shares_cards_and_winners_does_not(api):
    assert api.compare("AsKsQsJs9d", "AsKsQsJs9c") == 0
    assert "As, in hands 0 and 1" in refusal(lambda api: api.winners(["AsKs", "AsQd"], "2c3c4d"))
    assert "8s" in refusal(lambda api: api.winners(["As8s"], "AcKdKs8s3s"), CardError)
    assert refusal(lambda api: api.winners([], "2c3c4d"), CountError)
    assert refusal(lambda api: api.winners("AsKs", "2c3c4d"), TypeError)
    assert "no order" in refusal(lambda api: api.winners({"AsKs", "QdQh"}, "2c3c4d"), TypeError)


@given(hands(), st.randoms(use_true_random=False))
def test_card_order_and_the_names_of_suits_change_nothing(hand, random):
    suits = random.sample(range(4), 4)
    renamed = [card & ~3 | suits[card & 3] for card in random.sample(hand, len(hand))]
    assert pulje.rank(renamed) == pulje.rank(hand) == reference.rank(renamed)


@given(hands(fewest=6))
def test_another_card_never_lowers_a_rank(hand):
    assert pulje.rank(hand) >= pulje.rank(hand[:-1])


@given(hands(), hands())
def test_compare_is_antisymmetric(a, b):
    assert pulje.compare(a, b) == -pulje.compare(b, a) == reference.compare(a, b)


def test_cards_and_ranks_are_ints():
    assert (Card("As"), Card("As").rank, Card("As").suit) == (51, 12, 3)
    assert (str(Card(34)), repr(Card(34)), f"{Card(34)}") == ("Th", "Card('Th')", "Th")
    assert (str(Rank(7462)), repr(Rank(7462))) == ("7462", "Rank(7462)")
    for bad in (lambda: Card(52), lambda: Rank(0), lambda: Rank(7463)):
        with pytest.raises(pulje.PokerError):
            bad()


@pytest.mark.parametrize(
    "value", [Card("As"), Rank(12), Category.FLUSH, pulje.rank, pulje.winners, pulje.rank_many, CardError]
)
def test_values_pickle_under_their_public_names(value):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert b"pulje._" not in pickle.dumps(value, protocol)
        assert pickle.loads(pickle.dumps(value, protocol)) == value
    assert repr(copy.deepcopy(value)) == repr(value)


@pytest.mark.parametrize("name", sorted({*filter(str.islower, reference.__all__)} - {"best_response"}))
def test_the_reference_takes_the_same_arguments(name):
    def arguments(api):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(getattr(api, name)).parameters.values()
        ]

    assert arguments(reference) == arguments(pulje)


def test_every_exported_name_loads():
    assert all(getattr(pulje, name) for name in dir(pulje))
    assert not hasattr(pulje, "no_such_name")


@pytest.mark.parametrize(
    ("program", "absent"),
    [
        ("import pulje; pulje.rank('AsKsQsJsTs'); pulje.game('razz').rank(range(7))", "numpy"),
        ("from pulje import reference; reference.rank('AsKsQsJsTs')", "pulje._core"),
    ],
)
def test_only_what_is_needed_loads(program, absent):
    result = run_python("-c", f"{program}; import sys; print({absent!r} in sys.modules)")
    assert result.stdout == "False\n", result.stderr


def test_a_first_rank_loads_only_the_core_and_the_rank_types():
    result = run_python(
        "-c",
        "import sys; before = set(sys.modules); import pulje;"
        "pulje.rank('As Ad 7c 4h 2s') > pulje.rank([0, 1, 2, 3, 4]); print(*set(sys.modules) - before)",
    )
    loaded = {name for name in result.stdout.split() if "cython" not in name}
    assert {name.removesuffix("._compiled") for name in loaded} == {
        "pulje",
        "pulje._core",
        "pulje._orders",
        "pulje._orders.ranks",
    }
