"""A user's own loop, in Numba, Cython and C."""

from math import comb

import numba
import numpy as np
import peer_sval
import pyspiel
import pytest
from extensions import build
from workloads import CALL, HOLDEM, deals, same_order

import pulje
from pulje import native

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
C_LOOPS = """
#define PY_SSIZE_T_CLEAN
#include <pulje.h>

static void rows(const uint8_t *hands, Py_ssize_t size, uint16_t *ranks) {
    for (Py_ssize_t i = 0; i < size / 7; i++) ranks[i] = pulje_rank_cards(hands + 7 * i, 7);
}

static void runouts(const uint8_t *decks, Py_ssize_t size, uint16_t *ranks) {
    for (const uint8_t *deck = decks; deck < decks + size; deck += 52) {
        pulje_partial flop = pulje_no_cards();
        for (int i = 0; i < 5; i++) flop = pulje_add_card(flop, deck[i]);
        for (int i = 5; i < 52; i++) {
            const pulje_partial turn = pulje_add_card(flop, deck[i]);
            for (int j = i + 1; j < 52; j++) *ranks++ = pulje_rank_partial(pulje_add_card(turn, deck[j]));
        }
    }
}

#define FROM_PYTHON(loop) \\
    static PyObject *rank_##loop(PyObject *module, PyObject *arguments) { \\
        Py_buffer cards, ranks; \\
        if (!PyArg_ParseTuple(arguments, "y*w*", &cards, &ranks)) return NULL; \\
        loop(cards.buf, cards.len, ranks.buf); \\
        PyBuffer_Release(&cards); \\
        PyBuffer_Release(&ranks); \\
        Py_RETURN_NONE; \\
    }
FROM_PYTHON(rows)
FROM_PYTHON(runouts)

static PyMethodDef methods[] = {
    {"rank_rows", rank_rows, METH_VARARGS}, {"rank_runouts", rank_runouts, METH_VARARGS}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "c_loops", NULL, 0, methods};
PyMODINIT_FUNC PyInit_c_loops(void) { return pulje_import() < 0 ? NULL : PyModule_Create(&definition); }
"""


class InNumba:
    @staticmethod
    @numba.njit
    def rank_rows(hands, ranks):
        for i in range(len(hands)):
            ranks[i] = pulje.rank(hands[i])

    @staticmethod
    @numba.njit
    def rank_runouts(decks, ranks):
        done = 0
        for deck in decks:
            flop = native.no_cards()
            for i in range(5):
                flop = native.add_card(flop, deck[i])
            for i in range(5, 52):
                turn = native.add_card(flop, deck[i])
                for j in range(i + 1, 52):
                    ranks[done] = native.rank_partial(native.add_card(turn, deck[j]))
                    done += 1


@pytest.fixture(scope="module")
def loops(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loops")
    cython, c = build(folder, "loops.pyx", LOOPS.lstrip()), build(folder, "c_loops.c", C_LOOPS)
    return {"Numba": InNumba, "Cython": cython, "C": c}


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


@pytest.mark.parametrize("language", ["Numba", "Cython", "C"])
def test_rows(race, loops, language):
    work = f"A row of seven cards, in {language}"
    race_loop(race, work, 2, loops[language].rank_rows, peer_sval.rank_rows, deals(100_000, 7), 100_000)


@pytest.mark.parametrize(
    ("call", "language"),
    [("rank_each", "Cython"), ("rank_partial", "Numba"), ("rank_partial", "Cython"), ("rank_partial", "C")],
)
def test_runouts(race, loops, call, language):
    work = f"Each runout of a flop by `{call}`, in {language}"
    loop = getattr(loops[language], "rank_rivers" if call == "rank_each" else "rank_runouts")
    race_loop(race, work, 3, loop, peer_sval.rank_runouts, deals(200, 52), 200 * comb(47, 2))


@numba.njit
def check_down(start, payoffs, cards):
    """Each play's payoffs, and if there is room for them, its cards."""
    for seed in range(len(payoffs)):
        state = start.copy()
        state.redeal(seed, 2)
        while state.actor >= 0:
            state.check_or_call()
        for seat in range(6):
            payoffs[seed, seat] = state.payoff(seat)
        if len(cards):
            for seat in range(6):
                state.hole(seat, cards[seed, 2 * seat :])
            state.board(cards[seed, 12:])
    return payoffs


def test_checking_down(race):
    game, plays = pyspiel.load_game("universal_poker", HOLDEM), 1000
    start = native.State(pulje.Play(pulje.Rules(blinds=(5, 10)), [1000] * 6, seed=1))
    cards = np.empty((plays, 17), np.uint8)
    check_down(start, np.empty((plays, 6), np.int64), cards)
    dealt = cards[:, ::-1].tolist()  # so the peer does not even shuffle

    def theirs():
        results = []
        for deal in dealt:
            state, left = game.new_initial_state(), deal.copy()
            while not state.is_terminal():
                state.apply_action(left.pop() if state.is_chance_node() else CALL)
            results.append(state.returns())
        return results

    race(
        "Six players check down, with a copy and a redeal, in Numba",
        "open-spiel",
        30,
        lambda: check_down(start, np.empty((plays, 6), np.int64), cards[:0]),
        theirs,
        check=np.testing.assert_array_equal,
        items=plays,
    )
