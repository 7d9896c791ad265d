# What other folders call.

cimport cython
from libc.stdint cimport int32_t, uint64_t

from pulje._core.lookup cimport COMBINATIONS
from pulje._core.lookup cimport HandKey
from pulje._core.sweeper cimport SortedHands
from pulje._core.lookup cimport Order
from pulje._equity.exact.ladder cimport Hands, Runouts
from pulje._equity.exact.matchups cimport Wins
from pulje._equity.exact.sweep cimport Counts, Slice
from pulje._equity.layout cimport Seat, Spot


cdef class EquityProblem:
    cdef Spot spot
    cdef readonly int weight_exponent
    cdef readonly int ranges
    cdef readonly bint known  # every seat's whole hand
    cdef readonly bint weighted
    cdef bint stopped

    cdef int take(self, int card) except -1
    cdef int read_range(self, Seat* seat, object weights) except -1
    cdef int pause(self) except -1 with gil


cdef uint64_t deck_without(const HandKey* board) noexcept nogil
cdef void list_hands(Hands* hands, const double* one, const double* other) noexcept nogil
cdef void list_runouts(Runouts* runouts, const HandKey* board, uint64_t live) noexcept nogil
cdef HandKey river_of(const HandKey* board, const Runouts* runouts, int number) noexcept nogil
cdef void sort_river(
    SortedHands* ranked, const Order* order, const HandKey* board, const Hands* hands
) noexcept nogil
cdef int ways_to_choose(int cards, int chosen) noexcept nogil

cdef double rescale(double* weights) noexcept nogil
cdef bint cut_slice(double* rest, double* top) noexcept nogil


cdef class Duel:
    cdef const Order* order
    cdef HandKey board
    cdef uint64_t deck  # the cards that hands may hold
    cdef uint64_t live  # those of them that the board may get
    cdef Hands hands
    cdef double own[COMBINATIONS]  # the range that is scored, hand by hand
    cdef double against[COMBINATIONS]  # rescaled
    cdef double scale  # which this undoes
    cdef int tracked
    cdef bint shares_only  # half of the ties may be given as wins, and the rest as losses
    # For each hand, the weight of the other range over all runouts. A Sweep or Matchups fills them.
    cdef double wins[COMBINATIONS]
    cdef double ties[COMBINATIONS]
    cdef double losses[COMBINATIONS]
    cdef double met[COMBINATIONS]

    cdef int runouts_of_matchup(self) noexcept nogil


cdef Duel every_hand_against(const HandKey* board, const double* weights)


cdef class Matchups:
    cdef Duel duel
    cdef Wins* wins  # each suit's corrections, and last the count by ranks
    cdef int alike[5]  # the first suit that has the same cards left, and so the same corrections
    cdef cython.pymutex lock

    cdef void wins_of(self, int hand, int32_t* wins, int32_t* losses) noexcept nogil
    cdef void fill(self, Duel duel) noexcept nogil


cdef class Sweep:
    cdef Duel duel
    cdef Runouts runouts
    cdef Slice* slices
    cdef int slice_count
    cdef cython.pymutex lock

    cdef void count_runouts(self, int start, int stop, Counts* counts) noexcept nogil
    cdef void fill(self, Duel duel) noexcept nogil
