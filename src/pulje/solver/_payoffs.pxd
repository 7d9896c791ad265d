cimport cython

from pulje._core.lookup cimport Held
from pulje._core.sweeper cimport Ladder, Payoff, Piece


# The sweeps whose sum, over `divisor`, is one kind of answer.
cdef struct Sweeps:
    Ladder* ladders
    int count
    Payoff payoff
    double divisor


cdef class Payoffs:
    cdef Held board
    cdef Ladder* ladders  # first one where all hands tie, and then each runout's
    cdef Piece* pieces  # of them all
    cdef Sweeps showdown  # before the flop it has no ladders, as there is a matrix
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
