from libc.stdint cimport int64_t, uint32_t

from pulje._core.lookup cimport MAX_PAYERS
from pulje._core.lookup cimport lowest_bit


cdef enum:
    FOLDED = -1


cdef struct House:
    int64_t rate
    int64_t cap
    bint no_flop_no_drop
    bint left_of_button  # the odd-chip rule
    bint main_pot_pays  # all the rake, as in format 1
    const int64_t* rakes  # for each pot, where a history states them; or NULL


cdef struct Stakes:
    House house
    int seats
    bint saw_flop
    int64_t dead
    int64_t paid[MAX_PAYERS]
    int64_t largest[MAX_PAYERS]
    int high[MAX_PAYERS]  # FOLDED, or from 0; at least one seat has not folded
    int low[MAX_PAYERS]  # 0 for none


cdef struct SidePot:
    int64_t amount
    int64_t rake
    uint32_t eligible
    uint32_t winners
    uint32_t low_winners


cdef struct Pots:
    int count
    int uncalled_seat
    int64_t uncalled
    int64_t rake
    SidePot at[MAX_PAYERS]


cdef inline int pop_seat(uint32_t* seats) noexcept nogil:
    """Takes out the lowest. A loop over a set mispredicts once, where a test of each seat does so often."""
    cdef int seat = lowest_bit(seats[0])
    seats[0] &= seats[0] - 1
    return seat
