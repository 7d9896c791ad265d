"""A call that raises does not compile where Numba would drop its exception."""

import numpy as np
import pytest
from support import deals

import pulje
from pulje import native, solver

numba = pytest.importorskip("numba")
pytestmark = pytest.mark.exhaustive  # these test what Numba compiles, which the sanitizer does not see

HANDS = deals(1000, 7)
HANDS[600, 1] = HANDS[600, 0]


def refused(place):
    return pytest.raises(numba.TypingError, match=f"drops exceptions in {place}.*native.rank_cards")


@numba.njit
def rank(row):
    return pulje.rank(row)


def royal_or_less(card):
    return rank((card, 47, 43, 39, 35))


def fill_royal_or_less(card, out):
    out[0] = rank((card, 47, 43, 39, 35))


def test_rank_in_a_prange():
    @numba.njit(parallel=True)
    def rank_all(hands):
        ranks = np.zeros(len(hands))
        for i in numba.prange(len(hands)):
            ranks[i] = pulje.rank(hands[i])
        return ranks

    with refused("prange"):
        rank_all(HANDS)


@pytest.mark.parametrize(
    ("call", "own", "rows"),
    [
        (lambda _, row: rank(row), 0, HANDS),
        (lambda indexer, row: indexer.index(row), solver.Indexer(7), HANDS),
        (lambda showdown, row: showdown.values(row)[0], solver.Showdown("2c7dJh3sKs"), np.ones((2, 1326))),
    ],
    ids=["rank", "index", "values"],
)
def test_a_prange_that_reaches_the_call_through_other_functions(call, own, rows):
    inner = numba.njit(call)
    inner(own, rows[0])  # compiled already, so the loop's compilation never sees its source

    @numba.njit(parallel=True)
    def total(own, rows):
        found = 0.0
        for i in numba.prange(len(rows)):
            found += inner(own, rows[i])
        return found

    with refused("prange"):
        total(own, rows)


def test_a_parallel_function_may_raise_outside_its_loop():
    @numba.njit(parallel=True)
    def margins(own, hands):
        mine, found = pulje.rank(own), np.zeros(len(hands), np.int64)
        for i in numba.prange(len(hands)):
            found[i] = native.rank_cards(hands[i]) - mine
        return found

    ranks = margins(HANDS[0], HANDS) + pulje.rank(HANDS[0])
    assert ranks.tolist() == [0 if i == 600 else pulje.rank(hand) for i, hand in enumerate(HANDS)]
    with pytest.raises(pulje.CardError, match="duplicate card"):
        margins(HANDS[600], HANDS)


def test_parallel_ufuncs():
    with refused("prange and other parallel loops"):
        numba.vectorize(["i8(i8)"], target="parallel")(royal_or_less)
    with refused("prange and other parallel loops"):
        numba.guvectorize(["void(i8, i8[:])"], "()->()", target="parallel")(fill_royal_or_less)


def test_a_ufunc_raises_in_python_and_is_refused_in_compiled_code():
    plain = numba.vectorize(["i8(i8)"])(royal_or_less)
    general = numba.guvectorize(["void(i8, i8[:])"], "()->()")(fill_royal_or_less)
    for ufunc in (plain, general):
        assert ufunc(np.array([51])) == [7462]
        with pytest.raises(pulje.CardError, match="duplicate card Ks"):
            ufunc(np.array([51, 47, 0]))
    for call in (lambda cards: plain(cards) + 1, lambda cards: general(cards, cards.copy())):
        with refused("a ufunc"):
            numba.njit(call)(np.array([51, 47]))


def test_a_cfunc():
    with refused("a cfunc"):
        numba.cfunc("i8(i8)")(royal_or_less)
    assert numba.cfunc("i8(i8)")(lambda card: native.rank_cards((card, 47, 43, 39, 35))).ctypes(51) == 7462


@pytest.mark.filterwarnings("ignore::numba.NumbaExperimentalFeatureWarning")
def test_a_first_class_function():
    raising = numba.njit("i8(i8)")(royal_or_less)
    quiet, same = (
        numba.njit("i8(i8)")(call)
        for call in (lambda card: native.made((card, 0), (1, 2, 3)), lambda card: card)
    )
    first = numba.njit(lambda calls, card: calls[card % 2](card))
    assert first((quiet, same), 52) == -1
    for call in (
        lambda: first((raising, same), 0),
        lambda: numba.njit(lambda card: (raising if card else same)(card))(0),
    ):
        with pytest.raises(TypeError, match="drops exceptions in a first-class function"):
            call()
    assert numba.njit(lambda call: call(51))(raising) == 7462  # alone, it is called directly
