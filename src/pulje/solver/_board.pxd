from pulje._core.lookup cimport Held


cdef int read_board(object cards, bint preflop, Held* board) except -1
cdef void rank_every_hand(const Held* board, short* ranks) noexcept nogil
