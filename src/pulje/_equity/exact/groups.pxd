from libc.stdint cimport uint8_t, uint16_t, uint64_t

from pulje._core.tables cimport Tables
from pulje._equity.layout cimport Seat, Spot


cdef struct Group:
    uint64_t counts  # of the cards to come, four bits a rank
    int start  # in a range's combinations
    int stop


cdef struct Holding:
    uint64_t mask
    double weight
    uint8_t patterns[4]  # for each suit, which of the group's ranks have it
    uint16_t high  # the ranks, where the board is complete or the game has none
    uint16_t low


cdef int list_groups(const Spot* spot, const Seat* seat, Group* groups) noexcept nogil
cdef int list_holdings(
    const Tables* t, const Spot* spot, const Seat* seat, const Group* group, Holding* holdings
) noexcept nogil
