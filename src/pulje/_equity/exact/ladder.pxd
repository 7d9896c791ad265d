from libc.stdint cimport uint16_t, uint8_t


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
