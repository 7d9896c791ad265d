from libc.stdint cimport uint8_t, uint16_t, uint64_t

from pulje._core.lookup cimport Held
from pulje._core.sweeper cimport Ladder
from pulje._core.tables cimport Order


cdef enum:
    RANK_PAIRS = 91
    MOST_RUNOUTS = 1176  # of a flop


cdef struct RankPair:
    uint8_t high
    uint8_t low
    uint16_t suits  # as in a Piece


# The hands that matter, by their ranks.
cdef struct Hands:
    int count
    RankPair pairs[RANK_PAIRS]


cdef struct Runouts:
    int count
    uint8_t cards[MOST_RUNOUTS][2]


cdef uint64_t deck_without(const Held* board) noexcept nogil
cdef void list_hands(Hands* hands, const double* one, const double* other) noexcept nogil
cdef void list_runouts(Runouts* runouts, const Held* board, uint64_t live) noexcept nogil
cdef Held river_of(const Held* board, const Runouts* runouts, int number) noexcept nogil
cdef void build_ladder(
    Ladder* ladder, const Order* order, const Held* board, const Hands* hands
) noexcept nogil
cdef int ways_to_choose(int cards, int chosen) noexcept nogil
