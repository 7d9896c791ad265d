from libc.stdint cimport uint8_t

from pulje._play.engine.log cimport Log
from pulje._play.engine.table cimport Cards, Discards, Table


cdef void owe_street(Table* t) noexcept nogil
cdef void owe_common_card(Table* t) noexcept nogil
cdef bint cards_owed(const Table* t) noexcept nogil
cdef int place_of(const Cards* cards, int card) noexcept nogil
cdef bint throw(Table* t, Log* log, Discards* pile, const Cards* thrown, Cards hole) noexcept nogil
cdef void release_thrown(Discards* pile, int seat) noexcept nogil


# Inline, as the dealer's loops run one of them for every card.

cdef inline void give(Table* t, int seat, uint8_t card) noexcept nogil:
    cdef Cards* hole = &t.hole[seat]
    if t.owed[seat] <= t.setup.streets[t.street].up:  # a street's up cards come last
        hole.up |= 1 << hole.count
    hole.at[hole.count] = card
    hole.count += 1
    t.owed[seat] -= 1


cdef inline void turn_up(Table* t, uint8_t card) noexcept nogil:
    cdef Cards* board = &t.boards[t.run]
    board.up |= 1 << board.count
    board.at[board.count] = card
    board.count += 1
    t.board_owed -= 1
