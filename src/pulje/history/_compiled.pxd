# What other folders call.

cimport cython
from libc.stdint cimport uint8_t

from pulje._core.lookup cimport MAX_SEATS
from pulje._play.engine.actions cimport Action


@cython.final
@cython.no_gc
cdef class Actions:
    cdef Action* items
    cdef Py_ssize_t count
    cdef Py_ssize_t capacity
    cdef readonly int seats
    cdef readonly int places
    cdef readonly list texts
    cdef readonly dict commentary
    cdef uint8_t runs_chosen[MAX_SEATS]  # 0 for no answer

    cdef int keep(self, Action action, int places, str text) except -1
    cpdef refine(self, int places)
