from libc.stdint cimport uint16_t, uint32_t, uint64_t

from pulje._core.limits cimport COMBINATIONS, MAX_SEATS
from pulje._equity.layout cimport Combo
from pulje._equity.sampling.draw cimport Draw


cdef enum:
    MOST_TRACKED = 22
    NO_CARD = MOST_TRACKED  # stands in for a card that is not tracked
    BINS = MOST_TRACKED + 1


# One slot of an alias table.
cdef struct Ticket:
    uint64_t threshold
    uint16_t combos[2]


# The combinations of a range that hold the same tracked cards.
cdef struct Bin:
    double weight
    int start  # in the tickets
    uint32_t last  # their count less one; the count is a power of two


cdef struct Drum:
    const Combo* combos
    uint32_t partners[BINS]  # for each card, the same and later ones that it has a bin with
    Bin bins[BINS][BINS]
    Ticket tickets[2 * COMBINATIONS]


cdef struct Drums:
    int count
    Drum* drums
    uint32_t tracked  # a bit for each tracked card, and one for NO_CARD
    double* totals[MAX_SEATS]  # for each range, by the tracked cards that are free; below 0 for none
    uint64_t discounted
    double discounts[64]


cdef class WeightedDeal(Draw):
    cdef Drums drums
    cdef double* memory
    cdef int steps

    cdef double total(self, int place, uint32_t free) except -2
