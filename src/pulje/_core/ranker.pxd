from pulje._core.lookup cimport Ranking
from pulje._core.reading cimport Hand


cdef class Ranker:
    cdef Ranking ranking
    cdef readonly object _spec
    cdef type rank_type

    cdef int order(self, bint low) except -1
    cdef int read(self, object hole, object board, Hand* own, Hand* shared, bint suitless) except -1
    cdef int any_rank(self, object hole, object board, int order) except -1
    cdef object rank_object(self, bint low, int number)
    cdef tuple best_cards(self, object hole, object board, bint low)
    cdef tuple plain_winners(self, object holes, object board, int order)
    cdef tuple best_seats(self, object holes, object board, bint low)
