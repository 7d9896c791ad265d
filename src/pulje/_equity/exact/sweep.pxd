cimport cython

from pulje._core.limits cimport COMBINATIONS
from pulje._equity.exact.duel cimport Duel
from pulje._equity.exact.ladder cimport Runouts


cdef struct Counts:
    double wins[COMBINATIONS]
    double ties[COMBINATIONS]


cdef struct Slice:
    double weights[COMBINATIONS]
    Counts counts


cdef class Sweep:
    cdef Duel duel
    cdef Runouts runouts
    cdef Slice* slices
    cdef int slice_count
    cdef cython.pymutex lock

    cdef void count_runouts(self, int start, int stop, Counts* counts) noexcept nogil
    cdef void fill(self, Duel duel) noexcept nogil
