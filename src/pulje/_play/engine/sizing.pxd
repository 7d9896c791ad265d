from libc.stdint cimport int64_t

from pulje._play.engine.table cimport Table


# Of the pot: `whole + part / parts`, where `parts` is a million at most.
cdef struct Share:
    int64_t whole
    int64_t part
    int64_t parts


cdef int64_t raise_total(const Table* t, const Share* share, int64_t least, int64_t most) noexcept nogil
cdef int64_t winnable(const Table* t) noexcept nogil
