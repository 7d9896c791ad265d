from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import refusal

import pulje
from pulje import Rake, reference


def test_an_uncalled_bet_goes_back_unraked(api):
    settled = api.settle([250, 100], [1, None], rake=Rake(percent=5))
    assert (settled.returned, settled.rake, settled.payouts) == ((150, 0), 10, (340, 0))


def test_no_pot_starts_at_a_folded_amount(api):
    settled = api.settle([10_000] * 3 + [100, 200], [5, 5, 5, None, None])
    assert (len(settled.pots), settled.payouts) == (1, (10_100, 10_100, 10_100, 0, 0))


def test_folded_chips_above_every_live_seat_join_the_last_pot(api):
    assert api.settle([10, 20, 50, 70], [2, 1, None, None]).payouts == (40, 110, 0, 0)


def test_each_pot_is_split_by_itself(api):
    main, side = api.settle([50, 120, 120], [9, 3, 3]).pots
    assert (main.amount, main.eligible, main.winners, main.shares) == (150, (0, 1, 2), (0,), (150, 0, 0))
    assert (side.amount, side.eligible, side.winners, side.shares) == (140, (1, 2), (1, 2), (0, 70, 70))


def test_odd_chips(api):
    paid, ranks = [5, 5, 5, 2], [1, 1, 1, None]
    assert api.settle(paid, ranks).payouts == (7, 5, 5, 0)
    assert api.settle(paid, ranks, bets=[0, 2, 5, 0]).payouts == (5, 5, 7, 0)
    assert api.settle(paid, ranks, bets=[0, 2, 5, 0], odd_chip="left-of-button").payouts == (6, 6, 5, 0)
    assert api.settle([5, 9, 9], [2, 2, 1], bets=[5, 0, 9]).pots[0].shares == (7, 8, 0)


def test_high_and_low(api):
    assert api.settle([5, 5, 5], [2, 1, None], lows=[None, 1, 9]).payouts == (8, 7, 0)
    assert api.settle([20] * 3, [3, 2, 1], lows=[4, 4, None]).payouts == (45, 15, 0)
    main, side = api.settle([10, 30, 30], [1, 3, 2], lows=[7, None, None]).pots
    assert (main.shares, side.shares, side.low_winners) == ((15, 15, 0), (0, 40, 0), ())


def test_the_best_hand_does_not_pay_the_side_pots_rake(api):
    assert api.settle([10, 1000, 1000], [3, 2, 1], rake=Rake(percent=5)).payouts == (29, 1881, 0)


@pytest.mark.parametrize(
    ("paid", "dead", "pots"),
    [
        ([50, 81, 96, 96], 47, [(247, 12), (93, 5), (30, 1)]),
        ([30, 45, 81, 81], 17, [(137, 6), (45, 3), (72, 3)]),
        ([15, 20, 20], 0, [(45, 2), (10, 0)]),
    ],
)
def test_each_pot_pays_what_it_adds_to_the_rake(api, paid, dead, pots):
    settled = api.settle(paid, range(len(paid)), dead=dead, rake=Rake(percent=5))
    assert [(pot.amount, pot.rake) for pot in settled.pots] == pots


def test_one_cap_for_the_play(api):
    settled = api.settle([400, 1000, 1000], [3, 2, 1], rake=Rake(percent=5, cap=30))
    assert ([pot.rake for pot in settled.pots], settled.payouts) == ([30, 0], (1170, 1200, 0))


def test_no_flop_no_drop(api):
    rake = Rake(percent=5, no_flop_no_drop=True)
    assert [api.settle([100, 100], [1, 2], rake=rake, saw_flop=saw).rake for saw in (True, False)] == [10, 0]


def test_dead_chips_go_to_the_main_pot(api):
    assert api.settle([0, 10, 10], [3, 2, 1], dead=7).payouts == (7, 20, 0)


@pytest.mark.parametrize("percent", [4.1, "4.1", Decimal("4.10"), Fraction(41, 10), np.float64(4.1)])
def test_a_percentage_is_exact(api, percent):
    assert api.settle([1500, 1500], [1, 2], rake=Rake(percent=percent)).rake == 123  # floats give 122.99...
    assert api.settle([10**16, 10**16], [1, 2], rake=Rake(percent=percent)).rake == 82 * 10**13


SEAT = st.tuples(
    st.integers(0, 12) | st.integers(0, 10**16),
    st.none() | st.integers(-1, 2) | st.just(10**30),
    st.none() | st.integers(1, 2),
    st.integers(0, 3),
)
RAKE = st.builds(Rake, percent=st.decimals(0, 100, places=6), cap=st.none() | st.integers(0, 9))


@given(
    st.lists(SEAT, min_size=2, max_size=32).filter(lambda seats: any(s[1] is not None for s in seats)),
    st.integers(0, 5),
    st.none() | RAKE,
    st.sampled_from(["highest-bet", "left-of-button"]),
)
def test_every_chip_is_paid_out_as_the_reference_pays_it(seats, dead, rake, odd_chip):
    paid, ranks, lows, bets = zip(*seats, strict=True)
    options = {"lows": lows, "bets": bets, "dead": dead, "rake": rake, "odd_chip": odd_chip}
    settled = pulje.settle(paid, ranks, **options)
    assert settled == reference.settle(paid, ranks, **options)
    assert sum(settled.payouts) + settled.rake == sum(paid) + dead
    assert all(sum(pot.shares) + pot.rake == pot.amount and min(pot.shares) >= 0 for pot in settled.pots)


@pytest.mark.parametrize(
    ("paid", "ranks", "options", "message"),
    [
        ([5, -1], [1, 2], {}, "paid[1] must be 0 to 10,000,000,000,000,000, got -1"),
        ([5, 10**17], [1, 2], {}, "paid[1] must be 0 to"),
        ([5], [1], {}, "2 to 32 seats"),
        (range(10**9), [1], {}, "more than 32"),
        ([5, 5], [1], {}, "ranks has 1 entries, and paid has 2"),
        ([5, 5], [1, 2], {"lows": [1]}, "lows has 1"),
        ([5, 5], [None, None], {}, "every seat has folded"),
        ([5, 5], [pulje.Rank(1), pulje.BadugiRank(1)], {}, "mixes the orders"),
        ([5, 5], [1, 2], {"odd_chip": "suit"}, "unknown odd_chip"),
    ],
)
def test_bad_payments(paid, ranks, options, message):
    assert message in refusal(lambda api: api.settle(paid, ranks, **options))


@pytest.mark.parametrize(
    ("paid", "ranks", "options"),
    [([5.0, 5], [1, 2], {}), ("55", [1, 2], {}), ([5, 5], ["AsKs", 2], {}), ([5, 5], [1, 2], {"rake": 5})],
)
def test_wrong_types(paid, ranks, options):
    assert "must be" in refusal(lambda api: api.settle(paid, ranks, **options), TypeError)


def test_a_settlement_in_words():
    aces, kings = pulje.rank("AsAd9c5h2d"), pulje.rank("KsKd9c5h2d")
    settled = pulje.settle([50, 120, 150], [aces, kings, kings], rake=Rake(percent=5))
    assert str(settled).splitlines() == [
        "Uncalled bet of 30: back to seat 2.",
        "Main pot of 150, less 7 in rake: seat 0 wins 143 with a pair of aces.",
        "Side pot of 140, less 7 in rake: seat 1 wins 66 with a pair of kings; "
        "seat 2 wins 67 with a pair of kings.",
    ]
    danish = settled.describe("da", names=["Bo\x1b", "Ib", "Åse"]).splitlines()
    assert danish[1] == "Hovedpulje på 150, minus 7 i gebyr: Bo\\x1b vinder 143 med et par esser."
    low = pulje.game("razz").rank("As2d3c4h8d")
    assert str(pulje.settle([4, 4], [aces, kings], lows=[low, low])) == (
        "Pot of 8: seat 0 wins 6 with a pair of aces and the low 8-4-3-2-A; "
        "seat 1 wins 2 with the low 8-4-3-2-A."
    )
    with pytest.raises(pulje.CountError, match="each of the 3 seats"):
        settled.describe(names=["Bo"])
