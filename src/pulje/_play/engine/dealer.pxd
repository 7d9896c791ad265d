from libc.stdint cimport uint8_t

from pulje._play.engine.shuffle cimport Stub
from pulje._play.engine.table cimport Cards, Discards


cdef enum:
    BOARD_ROW = 10  # after those of the seats
    ROWS = 11
    MOST_DEALT = 20  # to one seat: a hand, and three more in triple draw; or four boards


# Cards to pick out of the stub, so that a play can be dealt again: a row for each seat, in the order dealt.
cdef struct Stacked:
    uint8_t cards[ROWS][MOST_DEALT]
    uint8_t count[ROWS]
    uint8_t dealt[ROWS]
    bint spoilt  # one was not in the stub


cdef struct Deck:
    Stub stub
    Discards discards
    Cards given[ROWS]  # each that is known is dealt in its turn, in place of one from the stub
    Stacked* stacked  # usually NULL
