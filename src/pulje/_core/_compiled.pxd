# What other folders call.

from libc.stdint cimport uint16_t

from pulje._core.kernels cimport Column, Kernel
from pulje._core.lookup cimport Ranking
from pulje._core.reading cimport CardList
from pulje._core.sweeper cimport Sweeper
from pulje._core.tables cimport LookupTables


cdef const LookupTables* tables() noexcept nogil

# NULL for the portable kernel.
cdef const Kernel* active_kernel() noexcept nogil
cdef const Sweeper* active_sweeper() noexcept nogil

cdef int rank_columns(
    const LookupTables* t, const Kernel* kernel, const Ranking* game, int order, Column* columns, int holes,
    int boards, int count, uint16_t* ranks
) noexcept nogil
cdef int rank_padded_columns(
    const LookupTables* t, const Kernel* kernel, const Ranking* game, int order, Column* columns, int holes,
    int boards, int count, uint16_t* ranks
) noexcept nogil

cdef bint read_plain(const LookupTables* t, object cards, CardList* hand) noexcept
cdef int read_checked(const LookupTables* t, object cards, CardList* hand) except -1


cdef class Ranker:
    cdef Ranking ranking
    cdef readonly object _spec
    cdef type rank_type

    cdef int order(self, bint low) except -1
    cdef int read(self, object hole, object board, CardList* own, CardList* shared, bint suitless) except -1
    cdef int any_rank(self, object hole, object board, int order) except -1
    cdef object rank_object(self, bint low, int number)
    cdef tuple best_cards(self, object hole, object board, bint low)
    cdef tuple plain_winners(self, object holes, object board, int order)
    cdef tuple best_seats(self, object holes, object board, bint low)
