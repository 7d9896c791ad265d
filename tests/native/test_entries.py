"""The same cases from Python, Numba, Cython and C, against the reference and the core."""

import ctypes
import itertools
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from support import deals

import pulje
from pulje import native, reference

pytestmark = pytest.mark.filterwarnings("ignore:The global interpreter lock")
ROOT = Path(__file__).parents[2]
CYTHON = """
from pulje.native cimport Partial, add_card, no_cards, rank_cards, rank_each, rank_omaha, rank_partial
from pulje.native cimport draws, equity, made, rank_omaha_low

def cards(bytes row):
    cdef const unsigned char* start = row
    cdef int count = len(row), rank
    with nogil:
        rank = rank_cards(start, count)
    return rank

def holding(bytes hole, bytes board):
    cdef int own = len(hole), shared = len(board)
    return (
        rank_omaha(hole, own, board, shared), rank_omaha_low(hole, own, board, shared),
        made(hole, own, board, shared), draws(hole, own, board, shared),
        equity(hole, own, board, shared, 2, 5, 7),
    )

def partial(bytes row):
    cdef Partial hand = no_cards()
    for card in row:
        hand = add_card(hand, card if card < 128 else card - 256)
    return rank_partial(hand)

def each(bytes row, bytes last):
    cdef Partial hand = no_cards()
    cdef unsigned short ranks[256]
    for card in row:
        hand = add_card(hand, card)
    return [ranks[i] for i in range(rank_each(hand, last, len(last), ranks))]
"""
C = """
#define PY_SSIZE_T_CLEAN
#include <pulje.h>

static PyObject *cards(PyObject *module, PyObject *row) {
    return PyLong_FromLong(pulje_rank_cards((const uint8_t *)PyBytes_AsString(row), (int)PyBytes_Size(row)));
}

static PyObject *holding(PyObject *module, PyObject *arguments) {
    const uint8_t *hole, *board;
    Py_ssize_t own, shared;
    if (!PyArg_ParseTuple(arguments, "y#y#", &hole, &own, &board, &shared)) return NULL;
#define HOLDING hole, (int)own, board, (int)shared
    return Py_BuildValue("iiiid", pulje_rank_omaha(HOLDING), pulje_rank_omaha_low(HOLDING),
                         pulje_made(HOLDING), pulje_draws(HOLDING), pulje_equity(HOLDING, 2, 5, 7));
}

static PyObject *partial(PyObject *module, PyObject *row) {
    pulje_partial hand = pulje_no_cards();
    for (Py_ssize_t i = 0; i < PyBytes_Size(row); i++)
        hand = pulje_add_card(hand, (int8_t)PyBytes_AsString(row)[i]);
    return PyLong_FromLong(pulje_rank_partial(hand));
}

static PyObject *each(PyObject *module, PyObject *arguments) {
    const uint8_t *row, *last;
    Py_ssize_t held, count;
    uint16_t ranks[256];
    pulje_partial hand = pulje_no_cards();
    if (!PyArg_ParseTuple(arguments, "y#y#", &row, &held, &last, &count)) return NULL;
    while (held--) hand = pulje_add_card(hand, *row++);
    PyObject *list = PyList_New(pulje_rank_each(hand, last, (int)count, ranks));
    while (list && count--) PyList_SetItem(list, count, PyLong_FromLong(ranks[count]));
    return list;
}

static PyMethodDef methods[] = {
    {"each", each, METH_VARARGS},
    {"cards", cards, METH_O}, {"holding", holding, METH_VARARGS}, {"partial", partial, METH_O}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "in_c", NULL, 0, methods};
PyMODINIT_FUNC PyInit_in_c(void) { return pulje_import() < 0 ? NULL : PyModule_Create(&definition); }
"""


def partial(row):
    hand = native.no_cards()
    for card in row:
        hand = native.add_card(hand, card)
    return native.rank_partial(hand)


def each(row, last):
    hand, ranks = native.no_cards(), np.empty(256, np.uint16)
    for card in row:
        hand = native.add_card(hand, card)
    return ranks[: native.rank_each(hand, last, ranks)]


def holding(hole, board):
    high, low = native.rank_omaha(hole, board), native.rank_omaha_low(hole, board)
    return high, low, native.made(hole, board), native.draws(hole, board), native.equity(hole, board, 2, 5, 7)


def in_numba(dtype):
    numba = pytest.importorskip("numba")

    def compiled(function):
        jitted = numba.njit(function)
        return lambda *rows: jitted(*(np.frombuffer(row, dtype) for row in rows))

    return SimpleNamespace(
        cards=compiled(lambda row: native.rank_cards(row)),
        holding=compiled(holding),
        partial=compiled(partial),
        each=compiled(each),
    )


@pytest.fixture(scope="module", params=["Python", "Numba, int8", "Numba, uint8", "Cython", "C"])
def entries(request, built):
    if request.param == "Python":
        return SimpleNamespace(cards=native.rank_cards, holding=holding, partial=partial, each=each)
    if request.param.startswith("Numba"):
        return in_numba(request.param.split()[1])
    if request.param == "Cython":
        return built("in_cython.pyx", CYTHON)
    return built("in_c.c", C)


def or_zero(call, *rows):
    try:
        return call(*map(list, rows))
    except pulje.PokerError:
        return 0


def rows(seed, sizes, count=3000):
    """Some have few suits, and some a card that is repeated or outside the deck."""
    chance = random.Random(seed)
    for _ in range(count):
        row = chance.sample(chance.choice([range(52), range(0, 52, 2)]), chance.choice(sizes))
        if row and chance.random() < 0.2:
            row[chance.randrange(len(row))] = chance.choice([*row, 52, 63, 64, 115, 128, 255])
        yield bytes(row)


def test_five_to_seven_cards(entries):
    given = list(rows(1, [0, 4, 5, 5, 6, 6, 7, 7, 7, 8, 9, 13, 15]))
    expected = [or_zero(pulje.rank, row) for row in given]
    assert list(map(entries.cards, given)) == list(map(entries.partial, given)) == expected
    assert expected[:300] == [or_zero(reference.rank, row) for row in given[:300]]
    assert 1000 < expected.count(0) < 2000


def test_each_last_card(entries):
    last = bytes([*range(54), 64, 128, 255])
    for row in rows(2, [3, 4, 5, 6, 6, 6, 6, 7, 8], 300):
        assert list(entries.each(row, last)) == [or_zero(pulje.rank, [*row, card]) for card in last]
    assert len(entries.each(bytes(range(6)), b"")) == 0


def test_ranks_that_would_not_fit_are_not_written():
    numba, ranks = pytest.importorskip("numba"), np.full(3, 9, np.uint16)

    def call(cards, ranks):
        return native.rank_each(native.no_cards(), cards, ranks)

    for cards in np.arange(4), np.arange(4, dtype=np.uint8), (0, 1, 2, np.uint8(3)):
        assert call(cards, ranks) == numba.njit(call)(cards, ranks) == 0
    assert ranks.tolist() == [9, 9, 9]


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.int64])
def test_ranks_may_overlap_the_cards(dtype):
    numba, hand = pytest.importorskip("numba"), native.no_cards()
    for card in (51, 47, 43, 39, 0, 5):
        hand = native.add_card(hand, card)
    expected = each([51, 47, 43, 39, 0, 5], range(20, 40)).tolist()

    def call(key, mask, cards, ranks):
        return native.rank_each((np.uint64(key), np.uint64(mask)), cards, ranks)

    for run, step, start in itertools.product((call, numba.njit(call)), (1, -1), range(40, 370, 2)):
        memory = np.zeros(500, np.uint8)
        cards, ranks = memory[200:360].view(dtype)[:20][::step], memory[start : start + 40].view(np.uint16)
        cards[:] = range(20, 40)
        assert run(*map(np.uint64, hand), cards, ranks) == 20
        assert ranks.tolist() == expected


def test_omaha(entries):
    given = [
        (row[:own], row[own:]) for own in range(3, 8) for row in rows(own, range(own + 2, own + 7), 1000)
    ]
    expected = [or_zero(pulje.game("omaha").rank, *holding) for holding in given]
    lows = [or_zero(pulje.game("omaha-hilo").rank_low, *cards) or 0 for cards in given]
    assert [entries.holding(*cards)[:2] for cards in given] == list(zip(expected, lows, strict=True))
    assert len(set(expected)) > 600
    assert len(set(lows)) > 30


def test_made_draws_and_equity(entries):
    for number, row in enumerate(rows(8, range(1, 9), 1000)):
        own = 2 if number % 20 else 3
        hole, board = row[:own], row[own:]
        *_, made, draws, equity = entries.holding(hole, board)
        if len(hole) == 2 and or_zero(pulje.rank, row):
            assert (made, draws) == (
                pulje.made(list(hole), list(board)),
                pulje.draws(list(hole), list(board)),
            )
        else:
            assert made == draws == -1
        if len(hole) == 2 and len(row) <= 7 and or_zero(pulje.parse_cards, row):
            assert equity == native.equity(hole, board, 2, 5, 7)
        else:
            assert np.isnan(equity)


@pytest.mark.parametrize(("board", "opponents"), [("", 1), ("Qs7s2d", 9), ("Qs7s2d2c", 2), ("5c6d7h8s9c", 3)])
def test_equity_is_near_that_of_the_main_call(board, opponents):
    expected = pulje.equity(["AsKs", *["random"] * opponents], board, trials=400_000, seed=1).equity[0]
    found = [native.equity((51, 47), pulje.parse_cards(board), opponents, 100_000, seed) for seed in (1, -1)]
    assert found == pytest.approx([expected] * 2, abs=0.006)
    assert found[0] != found[1]


@pytest.mark.parametrize("counts", [(0, 9), (10, 9), (2**32 + 1, 9), (1, 0), (1, 10**7 + 1), (1, -(2**70))])
def test_equity_with_bad_counts(counts):
    assert np.isnan(native.equity((51, 47), (), *counts, 1))


def test_threads(entries):
    hands = deals(20_000, 7)
    with ThreadPoolExecutor(4) as pool:
        parts = pool.map(lambda part: [entries.cards(row.tobytes()) for row in part], np.split(hands, 8))
    assert [rank for part in parts for rank in part] == pulje.rank_many(hands).tolist()


def test_a_made_up_partial_hand_reads_nothing_outside_the_tables():
    chance = random.Random(1)
    keys = [chance.getrandbits(64) & chance.getrandbits(64) for _ in range(20_000)]
    assert all(0 <= native.rank_partial((key, chance.getrandbits(64))) <= 7462 for key in keys)


@pytest.mark.parametrize("call", [lambda: native.rank_cards("AsKsQsJsTs"), lambda: native.add_card(0, 1)])
def test_a_wrong_type_raises_in_python(call):
    with pytest.raises(TypeError, match="must be an integer|partial hand"):
        call()


def test_a_module_for_another_release_fails_at_import(built, monkeypatch):
    path, exports = built("in_c.c", C).__file__, native.__pyx_capi__
    for missing in "lookups_2", "state_redeal":
        monkeypatch.setattr(native, "__pyx_capi__", {key: exports[key] for key in exports.keys() - {missing}})
        with pytest.raises(ImportError, match="another release of pulje; build it again"):
            ctypes.PyDLL(path).PyInit_in_c()


def test_modules_for_0_2_find_nothing():
    assert not hasattr(native, "_TABLE")
    assert not {"no_cards", "add_card", "rank_partial"} & set(native.__pyx_capi__)


def example(language):
    page = (ROOT / "docs" / "native.md").read_text(encoding="utf-8")
    return re.search(rf"^```{language}\n(.*?)^```$", page, re.M | re.S)[1]


def test_the_manuals_examples(built):
    assert built("royal.c", example("c")).rank() == 7462
    flop = pulje.parse_cards("AhKh QhJc2d")
    runouts = combinations(set(range(52)) - set(flop), 2)
    expected = sum(pulje.rank(flop + more).category >= pulje.Category.STRAIGHT for more in runouts)
    assert built("runouts.pyx", example("cython")).straights_or_better(flop) == expected
