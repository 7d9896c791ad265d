from libc.stdint cimport uint8_t

from pulje._play.engine.table cimport Cards, Table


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
