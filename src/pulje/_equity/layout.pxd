from libc.stdint cimport uint64_t, uint8_t

from pulje._core.lookup cimport MAX_BOARD, MAX_SEATS
from pulje._core.lookup cimport HandKey, Ranking


cdef struct Combo:
    uint64_t mask
    double weight  # scaled, so that a range's largest is from 1 to 2
    uint8_t high  # of two cards; an Omaha hand has only its mask
    uint8_t low


# A range, or else some known cards and some still to be dealt.
cdef struct Seat:
    HandKey known
    uint8_t cards[7]
    int missing  # the whole hand, for a range
    Combo* combos  # those with the same ranks lie together
    int combo_count


cdef struct Spot:
    Ranking game
    int players
    int hole_size
    Seat seats[MAX_SEATS]
    HandKey board
    uint8_t board_cards[MAX_BOARD]
    int board_missing
    uint64_t live  # the cards that may still be dealt
    int live_count
    int tracked  # the seat whose combinations are scored one by one, or -1
