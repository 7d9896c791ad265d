cimport cython
from libc.stdint cimport int64_t

from pulje._core.limits cimport MAX_SEATS
from pulje._play.engine.log cimport Log
from pulje._play.engine.pots cimport Stakes
from pulje._play.engine.table cimport Table
from pulje._play.seating cimport Seating


@cython.no_gc
cdef class TableState:
    cdef Table table
    cdef Log log_kept
    # A log only grows, so snapshots and copies share its memory, with no capacity until they get their own.
    cdef object log_memory
    cdef size_t capacity
    cdef int64_t start[MAX_SEATS]
    cdef readonly int _format
    cdef readonly object rules
    cdef Seating seating  # owns table.setup, and never changes

    cdef int sit_down(self, object rules, object stacks) except -1
    cdef int sit_down_like(self, TableState other) except -1
    cdef int post(self) except -1
    cdef bint make_room(self) noexcept
    cdef void take_over(self, TableState other) noexcept
    cdef void keep_format(self, int play_format) noexcept
    cdef void weigh_up(self, Stakes* stakes) noexcept
    cdef TableState snapshot(self)
    cdef tuple events(self, int viewer, size_t first)


cdef tuple holes_of(TableState snapshot, int viewer)
cdef tuple log_of(TableState snapshot, int viewer)


cdef inline bint has_room(TableState state) noexcept:
    """In the log, for one more step. Every action asks, so the usual answer costs no call."""
    return state.log_kept.count + state.seating.room <= state.capacity or state.make_room()
