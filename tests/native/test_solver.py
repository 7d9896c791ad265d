import gc
import sys
import weakref

import dense
import numpy as np
import pytest
from support import deals

import pulje
from pulje import native, solver

numba = pytest.importorskip("numba")

CYTHON = """
cimport pulje.native as native

def index(indexer, row):
    cdef bytes cards = bytes([card & 255 for card in map(int, row)])
    cdef const unsigned char* first = cards
    cdef int count = len(cards)
    cdef long long found
    with nogil:
        found = native.index(indexer, first, count)
    return found

def values(showdown, reach, out):
    cdef size_t given = reach.ctypes.data, result = out.ctypes.data
    cdef int size = reach.itemsize, status
    with nogil:
        if size == 4:
            status = native.values_float(showdown, <float*>given, <float*>result)
        else:
            status = native.values_double(showdown, <double*>given, <double*>result)
    return status

def unblocked(showdown, reach, out):
    cdef size_t given = reach.ctypes.data, result = out.ctypes.data
    if reach.itemsize == 4:
        return native.unblocked_float(showdown, <float*>given, <float*>result)
    return native.unblocked_double(showdown, <double*>given, <double*>result)
"""

C = """
#include <Python.h>
#include <pulje.h>

static PyObject *index_of(PyObject *module, PyObject *arguments) {
    PyObject *indexer, *result;
    Py_buffer row;
    if (!PyArg_ParseTuple(arguments, "Oy*", &indexer, &row)) return NULL;
    result = PyLong_FromLongLong(pulje_index(indexer, row.buf, (int)row.len));
    PyBuffer_Release(&row);
    return result;
}

static PyObject *values(PyObject *module, PyObject *arguments) {
    PyObject *showdown;
    Py_buffer reach, out;
    int status;
    if (!PyArg_ParseTuple(arguments, "Oy*w*", &showdown, &reach, &out)) return NULL;
    Py_BEGIN_ALLOW_THREADS
    if (reach.len == 1326 * sizeof(float)) status = pulje_values_float(showdown, reach.buf, out.buf);
    else status = pulje_values_double(showdown, reach.buf, out.buf);
    Py_END_ALLOW_THREADS
    PyBuffer_Release(&reach);
    PyBuffer_Release(&out);
    return PyLong_FromLong(status);
}

static PyObject *unblocked(PyObject *module, PyObject *arguments) {
    PyObject *showdown;
    Py_buffer reach, out;
    if (!PyArg_ParseTuple(arguments, "Oy*w*", &showdown, &reach, &out)) return NULL;
    const int status = reach.itemsize == 4 ? pulje_unblocked_float(showdown, reach.buf, out.buf)
                                           : pulje_unblocked_double(showdown, reach.buf, out.buf);
    PyBuffer_Release(&reach);
    PyBuffer_Release(&out);
    return PyLong_FromLong(status);
}

static PyMethodDef methods[] = {
    {"index", index_of, METH_VARARGS}, {"values", values, METH_VARARGS},
    {"unblocked", unblocked, METH_VARARGS}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "solving_in_c", NULL, 0, methods};

PyMODINIT_FUNC PyInit_solving_in_c(void) { return pulje_import() < 0 ? NULL : PyModule_Create(&definition); }
"""


class InNumba:
    index = staticmethod(numba.njit(nogil=True)(lambda indexer, row: native.index(indexer, row)))
    values = staticmethod(numba.njit(nogil=True)(lambda showdown, a, b: native.values(showdown, a, b)))
    unblocked = staticmethod(numba.njit(lambda showdown, a, b: native.unblocked(showdown, a, b)))


@pytest.fixture(scope="module", params=["Python", "Numba", "Cython", "C"])
def entries(request, built):
    if request.param in ("Python", "Numba"):
        return native if request.param == "Python" else InNumba
    return built("solving_in_c.c", C) if request.param == "C" else built("solving.pyx", CYTHON)


def test_index(entries):
    indexer, rows = solver.Indexer(4, 5), deals(200, 9)
    assert [entries.index(indexer, row) for row in rows] == indexer.index_many(rows).tolist()
    for bad in (range(8), range(10), range(44, 53), [0, *range(8)], [*range(8), 0], [255, *range(8)]):
        assert entries.index(indexer, np.array(bad, np.uint8)) == -1


@pytest.mark.parametrize("board", ["", "2h7hJc3d", "2h7hJc3d9h"])
def test_values(entries, board):
    showdown = solver.Showdown(board)
    for dtype in (np.float32, np.float64):
        reach, out = dense.vector(1).astype(dtype), np.ones(1326, dtype)
        assert entries.unblocked(showdown, reach, out) == 0
        assert np.array_equal(out, showdown.unblocked(reach))
        assert entries.unblocked(showdown, -reach, out) == -1
        assert entries.values(showdown, reach, out) == 0
        assert np.array_equal(out, showdown.values(reach))
        assert entries.values(showdown, reach, reach) == 0
        assert np.array_equal(out, reach)
        assert entries.values(showdown, np.full(1326, np.nan, dtype), out) == -1
        assert np.array_equal(out, reach)


def test_another_object_is_refused(entries):
    calls = [
        lambda: entries.index(solver.Showdown("2c3c4c"), np.arange(2, dtype=np.uint8)),
        lambda: entries.values(solver.Indexer(2), np.ones(1326), np.ones(1326)),
    ]
    for call in calls:
        if entries in (native, InNumba):
            with pytest.raises((TypeError, numba.TypingError)):
                call()
        else:
            assert call() == -1


@pytest.mark.exhaustive
def test_numba_has_the_methods_and_they_raise():
    index = numba.njit(lambda indexer, row: indexer.index(row))
    values = numba.njit(lambda showdown, reach: showdown.values(reach))
    into = numba.njit(lambda showdown, reach, out: showdown.values(reach, out=out))
    indexer, showdown, reach = solver.Indexer(2, 1), solver.Showdown("2h7hJc3d9h"), dense.vector(1)
    assert (
        index(indexer, (51, 3, 8)) == index(indexer, np.array([8, 3, 51])[::-1]) == indexer.index((51, 3, 8))
    )
    assert np.array_equal(values(showdown, reach), showdown.values(reach))
    assert np.array_equal(into(showdown, reach[::-1], np.ones((1326, 2))[:, 0]), showdown.values(reach[::-1]))
    for row, error in (
        ((0, 1, 256), "256 is outside"),
        ((0, -1, 2), "-1 is outside"),
        ((0, 1, 0), "duplicate"),
    ):
        with pytest.raises(pulje.CardError, match=error):
            index(indexer, row)
    with pytest.raises(pulje.CountError, match="got 2"):
        index(indexer, (0, 1))
    with pytest.raises(pulje.RangeError, match=r"reach\[0\].* is negative"):
        values(showdown, -reach)
    with pytest.raises(pulje.CountError, match="1325"):
        values(showdown, reach[1:])


def test_numba_counts_its_references_and_keeps_a_global():
    indexer = solver.Indexer(2)
    same, count = numba.njit(lambda value: value), sys.getrefcount(indexer)
    assert all(same(indexer) is indexer for _ in range(10))
    gc.collect()
    assert sys.getrefcount(indexer) == count

    def compiled(frozen):
        return numba.njit("int64(int64)")(lambda card: frozen.index((card, 0))), weakref.ref(frozen)

    call, alive = compiled(solver.Indexer(2))
    assert (call(51), alive()) == (indexer.index((51, 0)), indexer)


def test_numba_has_the_rest_of_the_solver():
    @numba.njit
    def class_of(indexer, index):
        cards = indexer.cards(index)
        return indexer.size, indexer.count(index), cards, solver.combo_index(cards[:2])

    indexer = solver.Indexer(2, 3)
    for index in 0, 54321, indexer.size - 1:
        size, count, cards, combo = class_of(indexer, index)
        assert (size, count, tuple(cards)) == (indexer.size, indexer.count(index), indexer.cards(index))
        assert combo == solver.combo_index(cards[:2])
    for index in -1, indexer.size:
        with pytest.raises(pulje.OptionError, match=f"0 to {indexer.size - 1:,}, got"):
            class_of(indexer, index)
    with pytest.raises(pulje.CountError, match="expected 2 cards, got 1"):
        class_of(solver.Indexer(1), 0)
    showdown, reach = solver.Showdown("2h7hJc"), dense.vector(1)
    unblocked = numba.njit(lambda showdown, reach: showdown.unblocked(reach))
    assert np.array_equal(unblocked(showdown, reach), showdown.unblocked(reach))
