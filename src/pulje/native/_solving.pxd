from libc.stdint cimport int64_t, uint8_t


cdef int64_t index(object indexer, const uint8_t* cards, int count) noexcept nogil
cdef int values(object showdown, const void* reach, void* out, bint narrow) noexcept nogil
