from libc.stdint cimport uint32_t

from pulje._play.engine.dealer cimport MOST_DEALT, ROWS, Stacked
from pulje._play.engine.shuffle cimport Stub


cdef enum:
    MAX_STUBS = 32  # the first, and one for each of ten seats in three draws


# Reshuffles cut a play into stubs.
cdef struct Stubs:
    int last
    int left[MAX_STUBS]  # the cards that each did not deal
    # For each place, a bit for each stub from the one that dealt it until its card is shuffled in again.
    uint32_t span[ROWS][MOST_DEALT]


cdef int fit_unseen(const Stubs* stubs, int seats, Stub* chance, Stacked* stacked) noexcept nogil
