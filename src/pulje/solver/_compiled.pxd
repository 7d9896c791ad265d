# What other folders call.

cimport cython
from libc.stdint cimport int64_t, uint16_t, uint64_t, uint8_t

from pulje._core.lookup cimport HandKey
from pulje._core.sweeper cimport Payoff, SortedHands
from pulje._equity._compiled cimport Arena


cdef enum:
    MOST_CARDS = 9


# The deals whose four suits have these shapes, the largest first.
cdef struct SuitPattern:
    uint64_t shapes  # 16 bits each
    uint64_t start  # its first index
    uint64_t strides[4]  # the same for the suits of a run: those with equal shapes
    uint8_t run_left[4]  # how many suits the run has from this one on
    uint16_t repeats[3]  # where the table for that many starts
    uint16_t in_run[3]  # a mask that keeps the holding, or where there is no run makes it 0


cdef struct IndexScheme:
    int groups
    int cards
    int sizes[MOST_CARDS]
    uint64_t packed_sizes  # four bits each, the first lowest
    uint64_t size
    int pattern_count
    SuitPattern* patterns
    uint16_t* slots  # finds a pattern by the hash of its shapes
    int slot_bits


# The sweeps whose sum, over `divisor`, is one kind of answer.
cdef struct Sweeps:
    SortedHands* rivers
    int count
    Payoff payoff
    double divisor


cdef int64_t index_of(const IndexScheme* scheme, const uint8_t* cards) noexcept nogil
cdef int count_of(const IndexScheme* scheme, uint64_t index) noexcept nogil
cdef void cards_of(const IndexScheme* scheme, uint64_t index, uint8_t* cards) noexcept nogil


cdef class Numbering(Arena):
    cdef IndexScheme scheme
    cdef readonly tuple _groups


cdef class Payoffs(Arena):
    cdef HandKey board
    cdef SortedHands* rivers  # first one where all hands tie, and then each runout's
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
