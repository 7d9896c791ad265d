from libc.stdint cimport uint8_t, uint32_t

from pulje._equity.layout cimport Layout
from pulje._equity.sampling.xoshiro cimport Xoshiro


cdef class Draw:
    cdef Layout layout
    cdef uint32_t seats  # a bit for each that has a range
    cdef readonly bint impossible

    cdef bint attempt(self, Xoshiro* chance, uint8_t* cards) noexcept nogil
