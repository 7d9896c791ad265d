from libc.stdint cimport uint64_t

from pulje._core.limits cimport COMBINATIONS
from pulje._core.lookup cimport Held
from pulje._core.tables cimport Order
from pulje._equity.exact.ladder cimport Hands


cdef class Duel:
    cdef const Order* order
    cdef Held board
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


cdef Duel every_hand_against(const Held* board, const double* weights)
