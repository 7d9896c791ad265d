"""A user's own loop, in Numba and in Cython."""

from math import comb

import numba
import numpy as np
import peer_sval
import pytest
from extensions import build
from workloads import deals, same_order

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


def race_loop(race, work, goal, loop, their_loop, cards, hands):
    ranks, their_ranks = np.empty((2, hands), np.uint16)
    race(
        work,
        "sval",
        goal,
        lambda: loop(cards, ranks),
        lambda: their_loop(cards, their_ranks),
        check=lambda _, theirs: same_order(ranks, theirs),
        items=hands,
        before=lambda: ranks.fill(0),
    )


def race_rows(race, work, loop):
    race_loop(race, work, 2, loop, peer_sval.rank_rows, deals(300_000, 7), 300_000)


def test_numba(race):
    race_rows(race, "`rank` of seven cards, in Numba", rank_in_numba)


def test_cython(race, loops):
    race_rows(race, "`rank_cards` of seven, in Cython", loops.rank_rows)


@pytest.mark.parametrize(("call", "loop"), [("rank_each", "rank_rivers"), ("rank_partial", "rank_runouts")])
def test_runouts(race, loops, call, loop):
    work = f"Each runout of a flop by `{call}`, in Cython"
    race_loop(race, work, 3, getattr(loops, loop), peer_sval.rank_runouts, deals(300, 52), 300 * comb(47, 2))
