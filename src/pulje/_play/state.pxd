cimport cython
from libc.stdint cimport int64_t

from pulje._core.limits cimport MAX_SEATS
from pulje._play.engine.log cimport Entry, Log
from pulje._play.engine.pots cimport Stakes
from pulje._play.engine.table cimport Table
from pulje._play.seating cimport Seating


# Viewers besides the seats.
cdef enum:
    ONLOOKER = -1
    DEALER = -2

cdef enum:
    FIRST_LOG = 84  # entries; most plays need no more


@cython.no_gc
cdef class TableState:
    cdef Table table
    cdef Log log_kept
    cdef size_t capacity
    cdef Entry first_log[FIRST_LOG]
    cdef int64_t start[MAX_SEATS]
    cdef readonly int _format
    cdef readonly object rules
    cdef Seating seating  # owns table.setup, and never changes

    cdef int sit_down(self, object rules, object stacks) except -1
    cdef bint make_room(self, size_t count) noexcept
    cdef bint take_over(self, TableState other) noexcept
    cdef void weigh_up(self, Stakes* stakes) noexcept
    cdef TableState snapshot(self)
    cdef tuple events(self, int viewer, size_t first)
    cdef object view_for(self, int viewer)


cdef inline bint has_room(TableState state) noexcept:
    """In the log, for one more step. Every action asks, so the usual answer costs no call."""
    cdef size_t count = state.log_kept.count
    return count + state.seating.room <= state.capacity or state.make_room(count)
