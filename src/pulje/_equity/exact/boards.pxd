from libc.stdint cimport uint16_t, uint32_t, uint64_t

from pulje._core.limits cimport MAX_BOARD, MAX_SEATS
from pulje._core.lookup cimport LAST_BOARD_SLOT, RANK_MASK, SUIT_BITS, Held
from pulje._core.tables cimport Tables
from pulje._equity.layout cimport Spot
from pulje._equity.tally cimport Score, Tally


cdef enum:
    RANK_SHIFT = 16  # a best hand is its rank, above a bit for each seat that holds it
    HOLDERS = (1 << RANK_SHIFT) - 1
    MOST_RUNOUTS = 1287  # five of thirteen ranks
    LANE = 21  # bits enough for the 1,712,304 boards that two hands can get


cdef struct Runout:
    uint64_t key
    uint32_t ways  # to give these ranks suits
    uint32_t ranks


cdef struct Runouts:
    int counts[MAX_BOARD + 1]
    Runout by_size[MAX_BOARD + 1][MOST_RUNOUTS]


cdef struct Boards:
    Tally tally
    Held holes[MAX_SEATS]
    int pair_count
    int pair_columns[MAX_SEATS][15]  # where each two hole cards lie in a row of the Omaha table
    uint32_t best[LAST_BOARD_SLOT + 1]  # by a board's ranks: the best hand without a flush
    uint16_t low_winners[LAST_BOARD_SLOT + 1]
    Runouts first
    Runouts second


cdef inline uint64_t count_by_rank(uint64_t cards) noexcept nogil:
    """Four bits a rank."""
    cdef uint64_t counts = 0, suit
    cdef int _
    for _ in range(4):
        suit = cards & RANK_MASK
        suit = (suit | suit << 24) & 0x000000FF000000FFULL
        suit = (suit | suit << 12) & 0x000F000F000F000FULL
        suit = (suit | suit << 6) & 0x0303030303030303ULL
        counts += (suit | suit << 3) & 0x1111111111111111ULL
        cards >>= SUIT_BITS
    return counts


cdef inline uint32_t better(uint32_t best, uint32_t rank, int seat) noexcept nogil:
    """The best rank so far, above a bit for each seat that holds it."""
    cdef uint32_t entry = rank << RANK_SHIFT | 1u << seat
    return max(best, entry) | (best | entry) & -<uint32_t>(best >> RANK_SHIFT == rank)


cdef void score_by_ranks(
    const Tables* t, const Spot* spot, Boards* boards, uint64_t live, Score* scores
) noexcept nogil
cdef void correct_for_suit(
    const Tables* t, const Spot* spot, Boards* boards, const uint64_t* holes, uint64_t live, int suit,
    Score* scores
) noexcept nogil
