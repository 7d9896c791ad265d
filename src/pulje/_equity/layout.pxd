from libc.stdint cimport uint8_t, uint64_t

from pulje._core.limits cimport MAX_BOARD, MAX_SEATS
from pulje._core.lookup cimport Held, Ranking


cdef struct Combo:
    uint64_t mask
    double weight  # scaled, so that a range's largest is from 1 to 2
    uint8_t high  # of two cards; an Omaha hand has only its mask
    uint8_t low


# A range, or else some known cards and some still to be dealt.
cdef struct Seat:
    Held known
    uint8_t cards[7]
    int missing  # the whole hand, for a range
    Combo* combos  # those with the same ranks lie together
    int combo_count


cdef struct Spot:
    Ranking game
    int players
    int hole_size
    Seat seats[MAX_SEATS]
    Held board
    uint8_t board_cards[MAX_BOARD]
    int board_missing
    uint64_t live  # the cards that may still be dealt
    int live_count
    int tracked  # the seat whose combinations are scored one by one, or -1


cdef class Layout:
    cdef Spot spot
    cdef readonly int weight_exponent
    cdef readonly int ranges
    cdef readonly bint known  # every seat's whole hand
    cdef readonly bint weighted
    cdef bint stopped

    cdef int take(self, int card) except -1
    cdef int read_range(self, Seat* seat, object weights) except -1
    cdef int pause(self) except -1 with gil
