from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from pulje._play.engine.dealer cimport Deck
from pulje._play.engine.table cimport Table
from pulje._play.seating cimport Seating
from pulje.env._table cimport Plan, Running


cdef class Hall:
    cdef readonly object rules
    cdef readonly tuple raises
    cdef readonly dict layout
    cdef readonly Py_ssize_t count
    cdef readonly int seats
    cdef Seating seating  # owns plan.setup
    cdef Plan plan
    cdef int size  # of an observation
    cdef Table opening
    cdef Running* tables
    cdef int action_count
    cdef uint64_t* choices  # for each table, the decision that each open action is
    cdef uint32_t* offered  # for each table, a bit for each open action, and FULL
    cdef int64_t* stacks
    cdef int stride  # of those; 0 where all the tables start alike

    cdef int read_stacks(self, const int64_t[:, ::1] stacks) except -1
    cdef int set_streams(self, bytes streams) except -1
    cdef int seed(self, bytes streams) except -1
    cdef int refuse(self, Py_ssize_t table, object action, int64_t total) except -1
    cdef int load_table(self, Py_ssize_t table, Deck* deck, const uint8_t* cards, object stored) except -1
    cdef object play_at(self, Py_ssize_t table)


cdef enum:
    FULL = 1 << 30  # the table's decisions need more room before the next
