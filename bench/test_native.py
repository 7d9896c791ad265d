"""A user's own loop, in Numba and in Cython."""

from itertools import combinations

import numba
import numpy as np
import pkrbot
import pytest
from extensions import build
from workloads import deals, for_pkrbot, same_order

import pulje

LOOPS = """
# cython: boundscheck=False, wraparound=False
from pulje.native cimport Partial, add_card, no_cards, rank_cards, rank_each, rank_partial

def rank_rows(const unsigned char[:, ::1] hands, unsigned short[::1] ranks):
    cdef Py_ssize_t i
    with nogil:
        for i in range(hands.shape[0]):
            ranks[i] = rank_cards(&hands[i, 0], 7)

def rank_runouts(const unsigned char[:, ::1] decks, unsigned short[::1] ranks):
    cdef Partial flop, turn
    cdef Py_ssize_t row, i, j, done = 0
    with nogil:
        for row in range(decks.shape[0]):
            flop = no_cards()
            for i in range(5):
                flop = add_card(flop, decks[row, i])
            for i in range(5, 52):
                turn = add_card(flop, decks[row, i])
                for j in range(i + 1, 52):
                    ranks[done] = rank_partial(add_card(turn, decks[row, j]))
                    done += 1

def rank_rivers(const unsigned char[:, ::1] decks, unsigned short[::1] ranks):
    cdef Partial flop
    cdef Py_ssize_t row, i, done = 0
    with nogil:
        for row in range(decks.shape[0]):
            flop = no_cards()
            for i in range(5):
                flop = add_card(flop, decks[row, i])
            for i in range(5, 51):
                done += rank_each(add_card(flop, decks[row, i]), &decks[row, i + 1], 51 - i, &ranks[done])
"""


@pytest.fixture(scope="module")
def loops(tmp_path_factory):
    return build(tmp_path_factory.mktemp("loops"), "loops.pyx", LOOPS.lstrip())


@numba.njit
def rank_in_numba(hands, ranks):
    for i in range(len(hands)):
        ranks[i] = pulje.rank(hands[i])


def race_loop(race, work, goal, loop, cards, hands):
    parsed, ranks = for_pkrbot(hands), np.empty(len(hands), np.uint16)
    loop(cards, ranks)
    race(
        work,
        "pkrbot, mapped",
        goal,
        lambda: loop(cards, ranks),
        lambda: list(map(pkrbot.evaluate, parsed)),
        check=lambda _, theirs: same_order(ranks, theirs),
        items=len(hands),
        before=lambda: ranks.fill(0),
    )


def test_numba(race):
    hands = deals(300_000, 7)
    race_loop(race, "`rank` of seven cards, in Numba", 12, rank_in_numba, hands, hands)


def test_cython(race, loops):
    hands = deals(300_000, 7)
    race_loop(race, "`rank_cards` of seven, in Cython", 12, loops.rank_rows, hands, hands)


@pytest.mark.parametrize(("call", "loop"), [("rank_each", "rank_rivers"), ("rank_partial", "rank_runouts")])
def test_runouts(race, loops, call, loop):
    decks = deals(300, 52)
    hands = np.array([[*deck[:5], *more] for deck in decks.tolist() for more in combinations(deck[5:], 2)])
    work = f"Each runout of a flop by `{call}`, in Cython"
    race_loop(race, work, 40, getattr(loops, loop), decks, hands)
