from libc.stdint cimport int64_t

from pulje._play.engine.sizing cimport Share


cdef int plain_stacks(object stacks, int64_t* start) except -1
cdef Share share_of(object fraction) except *
