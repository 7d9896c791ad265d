"""The same cases from Python, Numba, Cython and C, against the reference and the core."""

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

def cards(bytes row):
    cdef const unsigned char* start = row
    cdef int count = len(row), rank
    with nogil:
        rank = rank_cards(start, count)
    return rank

def omaha(bytes hole, bytes board):
    return rank_omaha(hole, len(hole), board, len(board))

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

static PyObject *omaha(PyObject *module, PyObject *arguments) {
    const uint8_t *hole, *board;
    Py_ssize_t own, shared;
    if (!PyArg_ParseTuple(arguments, "y#y#", &hole, &own, &board, &shared)) return NULL;
    return PyLong_FromLong(pulje_rank_omaha(hole, (int)own, board, (int)shared));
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
    {"cards", cards, METH_O}, {"omaha", omaha, METH_VARARGS}, {"partial", partial, METH_O}, {NULL}};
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
    return list(ranks[: native.rank_each(hand, last, ranks)])


def in_numba(dtype):
    numba = pytest.importorskip("numba")

    def compiled(function):
        jitted = numba.njit(function)
        return lambda *rows: jitted(*(np.frombuffer(row, dtype) for row in rows))

    return SimpleNamespace(
        cards=compiled(lambda row: native.rank_cards(row)),
        omaha=compiled(lambda hole, board: native.rank_omaha(hole, board)),
        partial=compiled(partial),
        each=compiled(each),
    )


@pytest.fixture(
    scope="module", params=["Python", "Numba, int8", "Numba, uint8", "Cython", "C", "C, by the first header"]
)
def entries(request, built):
    if request.param == "Python":
        return SimpleNamespace(cards=native.rank_cards, omaha=native.rank_omaha, partial=partial, each=each)
    if request.param.startswith("Numba"):
        return in_numba(request.param.split()[1])
    if request.param == "Cython":
        return built("in_cython.pyx", CYTHON)
    first = (ROOT / "tests" / "stored" / "0.2" / "pulje.h").as_posix()
    return built("in_c.c", C if request.param == "C" else C.replace("<pulje.h>", f'"{first}"'))


def or_zero(call, *rows):
    try:
        return call(*map(list, rows))
    except pulje.PokerError:
        return 0


def rows(seed, sizes):
    """Some have few suits, and some a card that is repeated or outside the deck."""
    chance = random.Random(seed)
    for _ in range(3000):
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
    for row in list(rows(2, [3, 4, 5, 6, 6, 6, 6, 7, 8]))[:300]:
        assert entries.each(row, last) == [or_zero(pulje.rank, [*row, card]) for card in last]
    assert entries.each(bytes(range(6)), b"") == []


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
    expected = each([51, 47, 43, 39, 0, 5], range(20, 40))

    def call(key, mask, cards, ranks):
        return native.rank_each((np.uint64(key), np.uint64(mask)), cards, ranks)

    for run, step, start in itertools.product((call, numba.njit(call)), (1, -1), range(40, 370, 2)):
        memory = np.zeros(500, np.uint8)
        cards, ranks = memory[200:360].view(dtype)[:20][::step], memory[start : start + 40].view(np.uint16)
        cards[:] = range(20, 40)
        assert run(*map(np.uint64, hand), cards, ranks) == 20
        assert ranks.tolist() == expected


def test_omaha(entries):
    given = [(row[:own], row[own:]) for own in (3, 4, 5, 6, 7) for row in rows(own, range(own + 2, own + 7))]
    expected = [or_zero(pulje.game("omaha").rank, *holding) for holding in given]
    assert [entries.omaha(*holding) for holding in given] == expected
    assert len(set(expected)) > 1000


def test_threads(entries):
    hands = deals(20_000, 7)
    with ThreadPoolExecutor(4) as pool:
        parts = pool.map(lambda part: [entries.cards(row.tobytes()) for row in part], np.split(hands, 8))
    assert [rank for part in parts for rank in part] == pulje.rank_many(hands).tolist()


def test_a_made_up_partial_hand_reads_nothing_outside_the_tables():
    chance = random.Random(1)
    masks = [chance.getrandbits(64) & chance.getrandbits(64) | 7 << 61 for _ in range(20_000)]
    assert all(0 <= native.rank_partial((chance.getrandbits(64), mask)) <= 7462 for mask in masks)


@pytest.mark.parametrize("call", [lambda: native.rank_cards("AsKsQsJsTs"), lambda: native.add_card(0, 1)])
def test_a_wrong_type_raises_in_python(call):
    with pytest.raises(TypeError, match="must be an integer|partial hand"):
        call()


def test_a_module_that_needs_a_later_table_fails_at_import(built):
    header = Path(pulje.get_include(), "pulje.h").read_text(encoding="utf-8")
    later = re.sub(r"(PULJE_TABLE_VERSION) \d+", r"\1 99", header)
    with pytest.raises(ImportError, match="built for version 99 .* upgrade pulje"):
        built("in_c.c", C.replace("#include <pulje.h>", later))


def example(language):
    page = (ROOT / "docs" / "native.md").read_text(encoding="utf-8")
    return re.search(rf"^```{language}\n(.*?)^```$", page, re.M | re.S)[1]


def test_the_manuals_examples(built):
    assert built("royal.c", example("c")).rank() == 7462
    flop = pulje.parse_cards("AhKh QhJc2d")
    runouts = combinations(set(range(52)) - set(flop), 2)
    expected = sum(pulje.rank(flop + more).category >= pulje.Category.STRAIGHT for more in runouts)
    assert built("runouts.pyx", example("cython")).straights_or_better(flop) == expected
