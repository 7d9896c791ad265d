cimport cython
from libc.stdint cimport int32_t, uint16_t, uint64_t

from pulje._core.limits cimport COMBINATIONS
from pulje._equity.exact.duel cimport Duel


cdef enum:
    # A hand as one suit sees it: two ranks outside the suit, one in it and one outside, or two in it.
    KINDS = 91 + 169 + 78
    WIDTH = 352  # as whole vectors


cdef struct Wins:
    int32_t over[KINDS][WIDTH]


cdef class Matchups:
    cdef Duel duel
    cdef Wins* wins  # each suit's corrections, and last the count by ranks
    cdef int alike[5]  # the first suit that has the same cards left, and so the same corrections
    cdef cython.pymutex lock

    cdef void wins_of(self, int hand, int32_t* wins, int32_t* losses) noexcept nogil
    cdef void fill(self, Duel duel) noexcept nogil
