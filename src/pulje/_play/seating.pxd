cimport cython

from pulje._core.ranker cimport Ranker
from pulje._play.engine.table cimport Setup


@cython.final
@cython.no_gc
cdef class Seating:
    cdef Setup setup
    cdef Ranker ranker
    cdef tuple street_names
    cdef size_t room  # the most entries that one step can log, which may be a whole play

    cdef int read_streets(self, object rules) except -1
    cdef int read_forced_bets(self, object rules, object forced) except -1


cdef Seating seating_for(object rules, int seats)
