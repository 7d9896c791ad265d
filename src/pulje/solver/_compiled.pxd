# What other folders call.

cimport cython
from libc.stdint cimport int64_t, uint8_t

from pulje._core.lookup cimport HandKey
from pulje._core.sweeper cimport SortedHands, Piece
from pulje.solver._isomorphism cimport Scheme
from pulje.solver._payoffs cimport Sweeps


cdef int64_t index_of(const Scheme* scheme, const uint8_t* cards) noexcept nogil


cdef class Numbering:
    cdef Scheme scheme
    cdef readonly tuple _groups


cdef class Payoffs:
    cdef HandKey board
    cdef SortedHands* rivers  # first one where all hands tie, and then each runout's
    cdef Piece* pieces  # of them all
    cdef Sweeps showdown  # before the flop it has no rivers, as there is a matrix
    cdef Sweeps fold
    cdef object margins  # that matrix, once it is needed
    cdef const float* margin_rows
    cdef cython.pymutex lock

    cdef const float* preflop_margins(self) noexcept nogil
    cdef int keep_margins(self, object threads) except -1
    cdef void pay(self, const Sweeps* sweeps, const void* reach, void* out, bint narrow) noexcept nogil
    cdef bint pay_rows(self, const Sweeps* sweeps, const Py_buffer* reach, const Py_buffer* out) except -1
    cdef object pay_plain(self, const Sweeps* sweeps, object reach, object out)


cdef bint are_weights(const void* weights, Py_ssize_t vectors, bint narrow) noexcept nogil
