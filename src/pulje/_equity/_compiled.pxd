# What other folders call.

cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t, uint8_t

from pulje._core.lookup cimport COMBINATIONS, MAX_BOARD, MAX_SEATS, HandKey, Order, Ranking
from pulje._core.sweeper cimport SortedHands


cdef struct Combo:
    uint64_t mask
    double weight  # scaled, so that a range's largest is from 1 to 2
    uint8_t high  # of two cards; an Omaha hand has only its mask
    uint8_t low


# A range, or else some known cards and some still to be dealt.
cdef struct SeatHands:
    HandKey known
    uint8_t cards[7]
    int missing  # the whole hand, for a range
    Combo* combos  # those with the same ranks lie together
    int combo_count


cdef struct SpotCards:
    Ranking game
    int players
    int hole_size
    SeatHands seats[MAX_SEATS]
    HandKey board
    uint8_t board_cards[MAX_BOARD]
    int board_missing
    int hole_missing  # in all seats
    uint64_t live  # the cards that may still be dealt
    int live_count
    int tracked  # the seat whose combinations are scored one by one, or -1


cdef enum:
    RANK_PAIRS = 91
    MOST_RUNOUTS = 1176  # of a flop
    MOST_SLICES = 70  # of a range's weights: a double's exponents span 2,098 bits


cdef struct RankPair:
    uint8_t high
    uint8_t low
    uint16_t suits  # as in a Piece


# The hands that matter, by their ranks.
cdef struct RankPairs:
    int count
    RankPair pairs[RANK_PAIRS]


cdef struct Runouts:
    int count
    uint8_t cards[MOST_RUNOUTS][2]


cdef enum:
    # A hand as one suit sees it: two ranks outside the suit, one in it and one outside, or two in it.
    KINDS = 91 + 169 + 78
    WIDTH = 352  # as whole vectors


cdef struct WinTable:
    int32_t over[KINDS][WIDTH]


cdef struct HandCounts:
    double wins[COMBINATIONS]
    double ties[COMBINATIONS]


cdef struct WeightSlice:
    double weights[COMBINATIONS]
    HandCounts counts


cdef class Arena:
    cdef void** newest  # each block starts with the address of the one before

    cdef void* allocate(self, size_t size, bint zeroed=*) except NULL


cdef class EquityProblem(Arena):
    cdef SpotCards spot
    cdef readonly int weight_exponent
    cdef readonly int ranges
    cdef readonly bint known  # every seat's whole hand
    cdef readonly bint weighted
    cdef bint stopped

    cdef int take(self, int card) except -1
    cdef int read_range(self, SeatHands* seat, object weights) except -1
    cdef int check_interrupt(self) except -1 with gil


cdef uint64_t deck_without(const HandKey* board) noexcept nogil
cdef void list_hands(RankPairs* hands, const double* one, const double* other) noexcept nogil
cdef void list_runouts(Runouts* runouts, const HandKey* board, uint64_t live) noexcept nogil
cdef HandKey river_of(const HandKey* board, const Runouts* runouts, int number) noexcept nogil
cdef void sort_by_rank(uint32_t* keys, int count) noexcept nogil
cdef void sort_river(
    SortedHands* ranked, const Order* order, const HandKey* board, const RankPairs* hands
) noexcept nogil

cdef double rescale(double* weights) noexcept nogil
cdef bint cut_slice(double* rest, double* top) noexcept nogil


cdef class HeadsUp(Arena):
    cdef const Order* order
    cdef HandKey board
    cdef uint64_t deck  # the cards that hands may hold
    cdef uint64_t live  # those of them that the board may get
    cdef RankPairs hands
    cdef double own[COMBINATIONS]  # the range that is scored, hand by hand
    cdef double against[COMBINATIONS]  # rescaled
    cdef double scale  # which this undoes
    cdef int tracked
    cdef bint shares_only  # half of the ties may be given as wins, and the rest as losses
    # For each hand, the weight of the other range over all runouts. `finish` fills them.
    cdef double wins[COMBINATIONS]
    cdef double ties[COMBINATIONS]
    cdef double losses[COMBINATIONS]
    cdef double met[COMBINATIONS]
    cdef cython.pymutex lock

    cdef int prepare(self) except -1
    cdef void finish(self) noexcept nogil
    cdef int runouts_of_matchup(self) noexcept nogil


cdef class Matchups(HeadsUp):
    cdef WinTable* tables  # each suit's corrections, and last the count by ranks
    cdef int alike[5]  # the first suit that has the same cards left, and so the same corrections

    cdef void wins_of(self, int hand, int32_t* wins, int32_t* losses) noexcept nogil


cdef class RunoutSweep(HeadsUp):
    cdef Runouts runouts
    cdef WeightSlice* slices[MOST_SLICES]
    cdef int slice_count

    cdef void count_runouts(self, int start, int stop, HandCounts* counts) noexcept nogil


cdef HeadsUp every_hand_against(const HandKey* board, const double* weights)
